from random import Random

import pytest

from sudoku_core import Grid, GridError, NoSolutionError, OptionError, Shape, count_solutions, solve
from sudoku_core.engines import classic
from tests.core.solving import agreement, grids
from tests.core.solving.grids import EMPTY, PIGEONHOLES, REPEATED, UNIQUE, cells_of
from tests.support import shared_data

METHODS = ["auto", "stack"]


@pytest.mark.parametrize("method", METHODS)
def test_the_empty_4x4_has_288_solutions(method):
    assert count_solutions(Grid.empty(Shape.of_size(4)), limit=1000, method=method) == 288


def test_the_6x6_grids_with_a_fixed_top_row_are_all_counted():
    # There are 28,200,960 grids, and 720 ways to order the top row.
    assert count_solutions(Grid([1, 2, 3, 4, 5, 6] + [0] * 30), limit=10**6) == 28_200_960 // 720


@pytest.mark.parametrize("limit", [1, 2, 3, 17, 5000])
def test_counting_stops_at_the_limit(engine, limit):
    assert count_solutions(EMPTY, limit) == limit


def test_the_limit_is_two_by_default_and_may_be_huge(engine):
    assert count_solutions(EMPTY) == 2
    assert count_solutions(UNIQUE, limit=10**30) == 1


@pytest.mark.parametrize("method", METHODS)
def test_a_repeated_given_means_no_solution_without_a_search(engine, method):
    assert count_solutions("." * 79 + "99", method=method) == 0
    with pytest.raises(NoSolutionError, match="1 is repeated in row 1"):
        solve(REPEATED, method=method)


def test_solve_keeps_the_givens_and_fills_the_rest(engine):
    for line in (UNIQUE, EMPTY):
        assert grids.completes(solve(line).cells, cells_of(line))


def test_the_stack_method_tries_small_digits_first():
    assert solve(Grid.empty(Shape.of_size(4)), method="stack").to_line() == "1234341221434321"


@pytest.mark.parametrize(("size", "fewest", "most"), [(4, 2, 8), (6, 11, 20), (9, 40, 48)])
def test_the_engines_agree_with_the_stack_method(engine, size, fewest, most):
    rng, seen = Random(size), set()
    for turn in range(24):
        cells = grids.partial(rng, rng.randint(fewest, most), size)
        grid = Grid(grids.mistyped(rng, cells, size) if turn % 3 == 0 else cells)
        count = count_solutions(grid, limit=10, method="stack")
        assert count_solutions(grid, limit=10) == count
        if count == 1:
            assert solve(grid) == solve(grid, method="stack")
        seen.add(min(count, 2))
    assert seen == {0, 1, 2}


@pytest.mark.parametrize(
    "check", [agreement.check_search, agreement.check_block, agreement.check_generation]
)
def test_the_engines_agree_with_each_other(engine, check):
    check(engine)


def test_restarts_lose_no_solution_and_count_none_twice(monkeypatch):
    counted = agreement.counted_grids()
    monkeypatch.setattr(classic, "_PATIENCE", 0)
    monkeypatch.setattr(classic, "_RESTART_PATIENCE", 1)
    for cells, count in counted:
        assert classic.search(cells, max(agreement.LIMITS))[0] == count


def test_a_contradiction_that_no_single_shows_is_found_in_any_disguise(engine):
    rng = Random(3)
    for _ in range(20):
        assert count_solutions(Grid(grids.disguised(rng, cells_of(PIGEONHOLES)))) == 0


def test_the_shared_traps_get_their_verdicts_in_any_disguise(engine):
    rng = Random(4)
    for line in shared_data("traps.txt").read_text().splitlines()[1:]:
        text, verdict = line.split()[:2]
        for cells in (cells_of(text), *(grids.disguised(rng, cells_of(text)) for _ in range(5))):
            assert count_solutions(Grid(cells)) == int(verdict), line


def test_the_shared_counts_are_exact(engine):
    for line in shared_data("solution-counts.txt").read_text().splitlines():
        text, count, *solution = line.split(":")
        assert count_solutions(text, limit=10_000) == int(count)
        if count == "1":
            assert [solve(text).to_line()] == solution


@pytest.mark.parametrize("limit", [0, -1, 1.5, "2", None])
def test_a_limit_that_is_not_a_count_is_refused(limit):
    with pytest.raises(OptionError, match="limit"):
        count_solutions(UNIQUE, limit)


def test_an_unknown_method_lists_the_known_ones():
    with pytest.raises(OptionError, match="auto or stack"):
        solve(UNIQUE, method="dlx")


def test_something_that_is_no_grid_is_refused():
    with pytest.raises(GridError, match="not int"):
        count_solutions(5)
