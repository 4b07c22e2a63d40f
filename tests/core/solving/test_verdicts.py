"""A puzzle with rules that were not read gets a verdict only where they cannot matter."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from sudoku_core import (
    Grid,
    MultipleSolutionsError,
    Puzzle,
    Record,
    Shape,
    count_many,
    count_solutions,
    diagnose,
    explain,
    rate,
    solve,
    solve_many,
)
from sudoku_core.errors import UnknownVerdictError
from sudoku_core.rules import Fog, Prose, Unread
from sudoku_core.solving import (
    all_solutions,
    as_read,
    conflicting_clues,
    count_and_solve,
    is_minimal,
    judge,
    minimize,
    spare_givens,
    spare_rules,
    true_candidates,
)
from tests.support import shared_data

NONE, ONE, SEVERAL = "11..............", ".4.....1....42..", ".4.............."
RIGHT, OTHER = "1432234131244213", "2431134232144123"
PROSE, KEY = Prose("Digits on a grey line are prime."), Unread("the key `thermo`")


def published(line, *rules, solution=""):
    shape = Shape.of_size(4, rules=rules).credited(solution=map(int, solution))
    return Grid(Grid.parse(line).cells, shape)


@pytest.mark.parametrize(
    ("grid", "solutions", "by_the_rest"),
    [
        (published(NONE), 0, 0),
        (published(SEVERAL, Fog("r1c1"), solution=RIGHT), 2, 2),
        (published(ONE, KEY, solution=RIGHT), 1, 1),
        (published(ONE, PROSE), 1, 1),
        (published(ONE, KEY), None, 1),
        (published(ONE, PROSE, KEY), None, 1),
        (published(ONE, PROSE, solution=OTHER), None, 1),
        (published(SEVERAL, PROSE, solution=RIGHT), None, 2),
        (published(NONE, PROSE), None, 0),
    ],
)
@pytest.mark.parametrize("method", ["auto", "stack"])
def test_the_verdict_follows_from_what_is_unread(grid, solutions, by_the_rest, method):
    verdict = judge(grid, method=method)
    assert (verdict.solutions, verdict.solutions_as_read) == (solutions, by_the_rest)
    assert (bool(verdict.unread), verdict.notice) == (solutions is None, "")
    assert count_solutions(as_read(grid)) == by_the_rest
    assert diagnose(grid).solutions == solutions


@pytest.mark.parametrize(
    "call",
    [
        *(count_solutions, solve, count_and_solve, all_solutions, Puzzle, rate, explain),
        *(is_minimal, minimize, spare_givens, spare_rules, true_candidates, conflicting_clues),
        lambda grid: count_solutions(grid, 1),
        lambda grid: solve(grid, candidates=[{int(digit)} for digit in RIGHT]),
        lambda grid: list(count_many([grid])),
        lambda grid: list(solve_many([grid])),
        lambda grid: rate(Puzzle.as_published(grid)),
        lambda grid: Puzzle.from_record(Record(grid, source="a.txt")),
    ],
)
def test_no_call_answers_for_a_puzzle_that_was_partly_read(call):
    with pytest.raises(UnknownVerdictError, match=r"rules in prose .* more than one") as caught:
        call(published(SEVERAL, PROSE))
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.unread, error.solutions_as_read) == (("rules in prose",), 2)


def test_a_batch_gives_its_results_up_to_the_unknown_one():
    with ThreadPoolExecutor(1) as executor:
        counts = count_many([ONE, NONE, published(ONE, KEY)], executor=executor)
        assert (next(counts), next(counts)) == (1, 0)
        with pytest.raises(UnknownVerdictError):
            next(counts)


def test_an_unknown_verdict_blames_nothing():
    diagnosis = diagnose(published(NONE, KEY))
    assert (diagnosis.details, diagnosis.cells, diagnosis.repairs) == ((), (), ())
    assert str(diagnosis) == (
        "The verdict is not known: the key `thermo` could not be read, "
        "and the other rules give no solution."
    )


@pytest.mark.parametrize(
    ("solution", "words"),
    [(OTHER, "it has 2 in r2c4, where 1 is given"), ("4" + RIGHT[1:], "4 is repeated in row 1")],
)
def test_a_setters_solution_that_breaks_the_rules_is_reported(solution, words):
    grid = published(ONE, solution=solution)
    assert words in judge(grid).notice
    assert diagnose(grid).details == (judge(grid).notice,)
    assert Puzzle(grid).solution.to_line() == RIGHT


def test_prose_may_make_a_given_spare():
    with pytest.raises(UnknownVerdictError, match="whether the puzzle is minimal"):
        is_minimal(published(ONE, PROSE))
    assert not is_minimal(published(RIGHT, PROSE))


def test_a_published_puzzle_is_played_on_its_setters_word():
    trusted = Puzzle.as_published(published(SEVERAL, PROSE, solution=OTHER))
    assert (trusted.is_proven, trusted.solution.to_line()) == (False, OTHER)
    assert Puzzle.as_published(published(ONE, PROSE)).is_proven
    for grid in (published(SEVERAL, PROSE), published(ONE, PROSE, solution=OTHER)):
        assert not Puzzle.as_published(grid).has_solution
        with pytest.raises(UnknownVerdictError):
            _ = Puzzle.as_published(grid).solution
    with pytest.raises(MultipleSolutionsError):
        Puzzle.as_published(published(SEVERAL, solution=RIGHT))


def test_no_published_puzzle_with_rules_in_prose_gets_a_wrong_verdict_or_any_blame():
    lines = (shared_data("variants") / "cosmetic.jsonl").read_text(encoding="utf-8").splitlines()
    for record in map(json.loads, lines):
        found = diagnose(record["text"])
        assert found.solutions in (None, 1), record["id"]
        assert found.details == found.cells == ()
        if found.solutions:
            assert list(solve(record["text"]).cells) == record["solution"]
