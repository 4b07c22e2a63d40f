"""The top of the scale: chains with patterns or other chains inside them."""

import re
from functools import cache
from statistics import fmean

import pytest

from sudoku_core import Puzzle, TimeLimitError
from sudoku_core.logic import Candidate, explain, rate
from sudoku_core.logic.geometry import NATIVE
from sudoku_core.watching import watching
from tests.core.logic.test_steps import assert_sound, choices_of, clash, open_candidates
from tests.support import shared_data

pytestmark = pytest.mark.skipif(not NATIVE, reason="nested chains need the C searches")

# Arto Inkala's "AI Escargot", which Sudoku Explainer rates 10.5.
NESTED = "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3.."


@cache
def nested_steps():
    return explain(NESTED)


def replay(board, inferences, false):
    """Check each link against what has been stated, and return all that is then false."""
    true, false = set(), set(false)
    for inference in inferences:
        if link := inference.link:
            assert set(link.start) <= (false if link.strong else true), inference.text
            if link.strong:
                assert any(own - false <= {*link.end} for own in choices_of(board, link.end[0]))
            else:
                assert all(clash(board.grid.shape, *link.start, end) for end in link.end)
        (true if inference.true else false).update(inference.candidates)
    return false | {c for c in open_candidates(board) for t in true if c.cell == t.cell and c != t}


def test_a_nested_solve_is_sound_and_states_all_that_it_relies_on():
    puzzle = Puzzle(NESTED)
    steps, rating = nested_steps(), rate(puzzle)
    assert (rating.hardest, rating.over) == ("nested-forcing-chain", False)
    assert rating.rating == max(step.rating for step in steps) == pytest.approx(10.5, abs=0.21)
    assert {"dynamic-chain-plus", "nested-forcing-chain"} <= {step.technique for step in steps}
    for step in steps:
        assert_sound(step, puzzle.solution)
        assert all(len(paragraph.split()) <= 80 for paragraph in step.text.splitlines())
        if step.rating < 9 or "wrong" not in step.conclusion:
            continue
        false = replay(step.board, step.branches[0].inferences, ())
        stated = [
            Candidate(int(r) - 1, int(c) - 1, int(d)) for r, c, d in SIDE.findall(step.reason)
        ]
        assert set(stated) == {b.inferences[-1].candidates[0] for b in step.branches[1:]} & set(
            stated
        )
        assert any(own <= false for c in false for own in choices_of(step.board, c))
        for side in step.branches[1:]:
            replay(step.board, side.inferences, false)


SIDE = re.compile(r"r(\d)c(\d) is not (\d) \(by a side chain\)")


def test_without_nested_chains_the_rating_is_only_a_bound():
    rating = rate(NESTED, nested=False)
    assert (rating.text, rating.difficulty, rating.over) == ("over 9.3", "extreme", True)


def test_a_nested_search_reports_progress_and_keeps_a_time_limit():
    with pytest.raises(TimeLimitError), watching(0.02):
        explain(NESTED)

    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), watching(progress=interrupt):
        explain(Puzzle(NESTED))


def test_the_hardest_ratings_are_near_the_published_ones():
    rows = map(str.split, shared_data("rated-hardest.txt").read_text().splitlines()[:80:10])
    assert fmean(abs(rate(line).rating - float(label)) < 0.21 for line, label, _ in rows) >= 0.9
