import csv
from random import Random
from statistics import fmean, median

import pytest

from sudoku_core import Grid, MultipleSolutionsError, NoSolutionError, Puzzle, generate
from sudoku_core.logic import DIFFICULTIES, TECHNIQUES, explain, rate
from sudoku_core.logic.levels import level_of
from sudoku_core.logic.solves import rate_block
from sudoku_core.logic.techniques.chains import length_surcharge
from sudoku_core.solving.shuffling import disguised
from tests.support import shared_data


@pytest.mark.parametrize(
    ("top", "level"), list(zip([1.2, 2.3, 3.8, 5.4, 7.4], DIFFICULTIES, strict=False))
)
def test_a_level_includes_its_top_rating(top, level):
    assert level_of(top) == level
    assert level_of(top + 0.1) == DIFFICULTIES[DIFFICULTIES.index(level) + 1]


def test_the_techniques_are_in_order():
    ratings = [technique.rating for technique in TECHNIQUES.values()]
    assert ratings == sorted(ratings)


def test_longer_proofs_cost_ever_less_a_statement():
    lengths = [6, 7, 8, 9, 10, 11, 14, 15, 18, 19, 26, 27]
    assert list(map(length_surcharge, lengths)) == [0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6]


def test_a_rating_is_that_of_the_hardest_step_explained():
    for seed in range(20):
        puzzle = generate(seed)
        step, rating = max(explain(puzzle), key=lambda step: step.rating), rate(puzzle)
        assert (rating.rating, rating.hardest) == (step.rating, step.technique)
        assert rating.difficulty == level_of(step.rating)


def test_a_shuffled_copy_keeps_its_level():
    rng = Random(1)
    for seed in range(40, 70):
        givens = generate(seed, shape=rng.choice([6, 9, 9])).givens
        copy = disguised(rng, givens)
        assert copy != givens
        assert rate(copy).difficulty == rate(givens).difficulty


def test_a_puzzle_a_grid_and_text_rate_alike():
    puzzle = generate(2)
    assert rate(puzzle) == rate(puzzle.givens) == rate(puzzle.givens.to_line())


@pytest.mark.parametrize("function", [rate, explain])
def test_an_improper_puzzle_is_refused(function):
    with pytest.raises(MultipleSolutionsError):
        function(Grid.empty())
    with pytest.raises(NoSolutionError):
        function("11..............")


def test_a_full_grid_takes_no_steps_and_no_time():
    solution = generate(1).solution
    assert explain(solution) == ()
    assert (rate(solution).rating, rate(solution).expected_seconds) == (0, 0)


def test_expected_times_grow_with_the_size_and_the_level():
    def typical(size, level):
        puzzles = (generate(seed, shape=size, difficulty=level) for seed in range(5))
        return median(rate(puzzle).expected_seconds for puzzle in puzzles)

    kinds = [(4, "beginner"), (6, "beginner"), (9, "beginner"), (9, "easy"), (9, "expert")]
    seconds = [typical(*kind) for kind in kinds]
    assert seconds == sorted(seconds)
    assert 20 < seconds[0] < 60
    assert 100 < seconds[2] < 400
    assert 600 < seconds[4] < 1800


def test_ratings_agree_with_sukaku_explainer():
    rows = [line.split() for line in shared_data("rated.txt").read_text().splitlines()[::18]]
    pairs = [(rate(line).rating, float(rating)) for line, rating in rows]
    assert fmean(ours == theirs for ours, theirs in pairs) > 0.96
    assert fmean(level_of(ours) == level_of(theirs) for ours, theirs in pairs) > 0.98


def test_expected_times_are_near_those_of_players():
    rows = list(csv.DictReader(shared_data("human-times.csv").read_text().splitlines()))[::10]
    ratios = [rate(Puzzle(r["puzzle"])).expected_seconds / float(r["mean_seconds"]) for r in rows]
    assert 0.9 < median(ratios) < 1.15
    assert median(abs(ratio - 1) for ratio in ratios) < 0.22


def test_a_block_rates_as_its_puzzles_do_but_leaves_the_improper_and_the_extreme():
    puzzles = [generate(seed).givens for seed in range(60)]
    block = "".join(f"{grid.to_line()}\n" for grid in [*puzzles, Grid.empty()]).encode()
    ratings = [rating if rating.rating <= 7.4 else None for rating in map(rate, puzzles)]
    assert rate_block(block) == [*ratings, None]
    assert {rating and rating.difficulty for rating in ratings} >= {"easy", "hard", "expert", None}
