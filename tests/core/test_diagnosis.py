import random

import pytest

from sudoku_core import Cell, Grid, count_solutions, diagnose, generate


def slipped(seed, size):
    """Return a puzzle with one given changed so that it has no solution, and the cell."""
    givens, chance = generate(seed, shape=size).givens, random.Random(seed)
    while True:
        cell = chance.choice([cell for cell in givens.shape.cells if givens[cell]])
        grid = givens.place(*cell, chance.choice(givens.shape.digits))
        if count_solutions(grid) == 0:
            return grid, cell, givens[cell]


def mending(grid, cells):
    changes = ((cell, digit) for cell in cells for digit in range(grid.shape.size + 1))
    return {(cell, d) for cell, d in changes if count_solutions(grid.place(*cell, d)) == 1}


def test_a_good_puzzle_needs_no_details():
    diagnosis = diagnose(generate(1).givens.to_line())
    assert (diagnosis.solutions, diagnosis.details, diagnosis.cells) == (1, (), ())
    assert str(diagnosis) == "The puzzle has exactly one solution."


def test_repeated_givens_are_named_with_their_house():
    diagnosis = diagnose(Grid.empty().place(0, 0, 7).place(0, 8, 7))
    assert diagnosis.solutions == 0
    assert diagnosis.details == ("7 is repeated in row 1, at r1c1 and r1c9.",)
    assert diagnosis.cells == (Cell(0, 0), Cell(0, 8))


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("seed", range(4))
def test_with_no_solution_the_repairs_are_all_the_single_changes_that_work(seed, size):
    grid, cell, digit = slipped(seed, size)
    diagnosis = diagnose(grid, seconds=60)
    assert set(diagnosis.repairs) == mending(grid, [c for c in grid.shape.cells if grid[c]])
    assert (cell, digit) in diagnosis.repairs
    assert str(cell) in str(diagnosis)


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("seed", range(3))
def test_with_several_solutions_the_repairs_are_all_the_givens_that_settle_it(seed, size):
    givens = generate(seed, shape=size).givens
    grid = givens.place(*next(cell for cell in givens.shape.cells if givens[cell]), 0)
    diagnosis = diagnose(grid, seconds=60)
    assert set(diagnosis.repairs) == mending(grid, [c for c in grid.shape.cells if not grid[c]])
    first, second = diagnosis.alternatives
    for solution in (first, second):
        assert solution.is_solved()
        assert all(grid[cell] in (0, solution[cell]) for cell in grid.shape.cells)
    assert diagnosis.cells == tuple(c for c in grid.shape.cells if first[c] != second[c]) != ()
    assert str(diagnosis.repairs[0]) in diagnosis.details[-1]


def test_the_given_that_restores_a_symmetry_comes_first():
    givens = generate(1, symmetry="rotate180").givens
    cells = (cell for cell in reversed(givens.shape.cells) if givens[cell])
    cell = next(cell for cell in cells if count_solutions(givens.place(*cell, 0)) == 2)
    repairs = diagnose(givens.place(*cell, 0), seconds=60).repairs
    assert repairs[0].cell == cell != min(repairs).cell


def test_a_given_that_can_simply_go_comes_before_one_that_must_change():
    repairs = diagnose(".4.....1....42.2").repairs
    assert [str(repair) for repair in repairs] == ["r4c4=3", "r4c4=0", "r4c2=3"]


def test_an_empty_grid_gets_a_set_of_givens_with_none_to_spare():
    diagnosis = diagnose(Grid.empty())
    grid = Grid.empty()
    for cell, digit in diagnosis.additions:
        grid = grid.place(*cell, digit)
    assert count_solutions(grid) == 1
    assert all(count_solutions(grid.place(*cell, 0)) == 2 for cell, _ in diagnosis.additions)
    assert "needs at least 17" in diagnosis.details[0]


def test_running_out_of_time_is_said():
    diagnosis = diagnose(slipped(1, 9)[0], seconds=0)
    assert not diagnosis.is_complete
    assert diagnosis.details[-1] == "Not every given was tried in the time allowed."


def test_a_grid_full_of_repeats_gets_a_short_text():
    diagnosis = diagnose(Grid([1] * 81))
    assert len(diagnosis.conflicts) == 27
    assert len(diagnosis.details) == 6
