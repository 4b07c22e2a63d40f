import pickle

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sudoku_core import (
    SIZES,
    Cell,
    FormatError,
    Grid,
    GridError,
    Shape,
    format_time,
    printable,
    rules,
)
from tests.playing import EASY, SIX, SMALL

grids = st.sampled_from(SIZES).flatmap(
    lambda size: st.lists(
        st.one_of(st.just(0), st.integers(0, size)), min_size=size**2, max_size=size**2
    ).map(Grid)
)


@pytest.mark.parametrize(
    ("cell", "fits"),
    [((0, 8), (False, True, True)), ((8, 0), (True, False, True)), ((1, 1), (True, True, False))],
)
def test_each_part_of_the_move_check_looks_at_its_own_house(cell, fits):
    grid = Grid.empty().place(0, 0, 5)
    assert (grid.fits_row(*cell, 5), grid.fits_column(*cell, 5), grid.fits_box(*cell, 5)) == fits
    assert not grid.is_valid_move(*cell, 5)
    assert grid.is_valid_move(*cell, 4)


def test_the_move_check_ignores_the_cells_own_digit():
    assert Grid.empty().place(4, 4, 5).is_valid_move(4, 4, 5)


def test_a_6x6_box_is_two_rows_of_three():
    grid = Grid.empty(Shape.of_size(6)).place(0, 0, 1)
    assert not grid.fits_box(1, 2, 1)
    assert grid.fits_box(2, 1, 1)
    assert [str(house) for house in grid.shape.houses_of(2, 3)] == ["row 3", "column 4", "box 4"]


@given(grids)
def test_conflicts_are_the_cells_that_fail_the_move_check(grid):
    clashing = {cell for conflict in grid.conflicts() for cell in conflict.cells}
    cells = [cell for cell in grid.shape.cells if grid[cell]]
    assert clashing == {cell for cell in cells if not grid.is_valid_move(*cell, grid[cell])}
    assert grid.is_valid() == (not clashing)
    seen = {grid[peer] for peer in grid.shape.peers(1, 2)}
    assert grid.candidates(1, 2) == set(grid.shape.digits) - seen


def test_a_conflict_names_its_cells_and_house():
    grid = Grid.empty().place(0, 0, 7).place(0, 5, 7)
    assert list(map(str, grid.conflicts())) == ["7 is repeated in row 1, at r1c1 and r1c6"]


def test_only_a_full_valid_grid_is_solved():
    assert EASY.solution.is_solved()
    assert not EASY.givens.is_solved()
    assert not Grid([1] * 16).is_solved()


@pytest.mark.parametrize("puzzle", [EASY, SIX, SMALL])
def test_a_grid_is_a_value_that_prints_as_its_own_code(puzzle):
    grid = puzzle.givens
    assert eval(repr(grid)) == Grid.parse(str(grid)) == pickle.loads(pickle.dumps(grid)) == grid
    assert len({grid, Grid(grid.cells), grid.place(3, 3, 4)}) == 2
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        grid.cells = ()


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Grid([0] * 80), "not 80"),
        (lambda: Grid([0] * 15 + [5]), "r4c4 holds 5"),
        (lambda: Grid([-1] + [0] * 15), "r1c1 holds -1"),
        (lambda: Grid(["1"] * 16), "r1c1 holds '1'"),
        (lambda: Grid.empty()[9, 0], "r10c1 is outside"),
        (lambda: Grid.empty()[0, -1], "outside"),
        (lambda: Grid.empty().is_valid_move(0, 0, 10), "10 is not a digit"),
        (lambda: Shape.of_size(17), "17x17 grids are not supported"),
        (lambda: Shape(5, 4), "not supported"),
        (lambda: Cell.parse("a1"), "r4c7"),
    ],
)
def test_what_cannot_exist_is_refused_with_its_place(make, words):
    with pytest.raises(GridError, match=words):
        make()


def test_cells_count_from_0_in_code_and_from_1_in_text():
    assert Cell.parse("R4C7") == (3, 6)
    assert str(Cell(3, 6)) == "r4c7"


def test_printable_disarms_controls_and_keeps_letters():
    assert printable("é\x1b[2J\n\u202eж\udcff") == "é\\x1b[2J\\n\\u202eж\\udcff"


def test_times_read_like_a_clock():
    assert [format_time(s) for s in (0, 59.9, 247, 3847)] == ["0:00", "0:59", "4:07", "1:04:07"]


def test_text_and_cell_names_work_as_one_would_guess(tmp_path):
    grid = Grid("1...............")
    assert grid == Grid(str(grid)) == Grid([1, *[0] * 15])
    assert (grid["r1c1"], grid["R2C1"]) == (1, 0)
    for index in (0, (0, 0, 0), slice(2)):
        with pytest.raises(GridError, match=r"grid\[row, col\]"):
            grid[index]
    (path := tmp_path / "several.txt").write_text(f"{grid}\n")
    assert Grid.from_file(path) == grid
    with pytest.raises(FormatError, match="no such file"):
        Grid.from_file(tmp_path / "missing.txt")


def test_a_rule_can_be_added_and_shows_in_print_and_in_the_candidates():
    grid = Grid.empty().with_rules(rules.Cage("r1c1 r1c2", 4))
    assert str(grid).endswith("\n\nThe cage at r1c1 must add up to 4. (r1c1 r1c2)")
    assert grid.candidates(0, 0) == {1, 3}
