from pathlib import Path

import numpy as np
import pytest

from sudoku_core import (
    FormatError,
    Grid,
    GridError,
    Puzzle,
    PuzzleError,
    Record,
    Shape,
    SudokuError,
    count_many,
    count_solutions,
)
from sudoku_core.grid import as_grid
from sudoku_core.puzzle import proven
from tests.playing import EASY, SIX

GRID = EASY.givens
SPELLINGS = {
    "puzzle": EASY,
    "text": GRID.to_line(),
    "rows": [list(row) for row in GRID.rows],
    "flat": list(GRID.cells),
    "array": np.array(GRID.rows, dtype=np.uint8),
    "floats": np.array(GRID.rows, dtype=float),
    "rows of NumPy integers": list(np.array(GRID.rows)),
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_whatever_stands_for_a_grid_is_taken(name):
    assert as_grid(SPELLINGS[name]) == GRID
    assert Puzzle(SPELLINGS[name]) == EASY


def test_rows_tell_a_large_size():
    assert as_grid(np.zeros((16, 16), int)) == Grid.empty(Shape.of_size(16))


def test_numpy_gets_the_rows():
    assert np.asarray(SIX.givens).tolist() == [list(row) for row in SIX.givens.rows]
    assert np.asarray(SIX, dtype=np.int8).dtype == np.int8


def test_numpy_integers_pass_as_integers():
    row, col, digit = np.array([0, 2, 4])
    assert Grid.empty().place(row, col, digit)[row, col] == 4
    assert Shape.of_size(np.int64(6)) == Shape(np.int64(2), 3) == SIX.shape


@pytest.mark.parametrize(
    ("value", "words"),
    [
        (None, "not NoneType"),
        ([[0] * 9] * 8 + [[0] * 8], "row 9 has 8 cells, expected 9"),
        ([[0.5] * 4] * 4, "r1c1 holds 0.5"),
        (np.zeros((2, 9, 9)), "2x2 grids are not supported"),
    ],
)
def test_anything_else_is_refused_with_its_cause(value, words):
    with pytest.raises(GridError, match=words):
        as_grid(value)


def test_a_stored_solution_is_checked_though_not_searched_for():
    assert proven(GRID, EASY.solution).solution == EASY.solution
    other = Grid([digit % 9 + 1 for digit in EASY.solution.cells])
    for wrong in (other, GRID, SIX.solution):
        with pytest.raises(PuzzleError):
            proven(GRID, wrong)


def test_a_record_stands_for_its_grid_or_its_error():
    assert as_grid(Record(GRID)) == GRID
    with pytest.raises(FormatError, match="line 3: too short"):
        as_grid(Record(None, FormatError("too short", "a.txt", 3)))


@pytest.mark.parametrize("path", ["valid.txt", "my puzzles/a.csv", Path("valid.txt"), __file__])
@pytest.mark.parametrize("call", [count_solutions, Puzzle, count_many])
def test_a_path_is_called_a_path(call, path):
    with pytest.raises(SudokuError, match=r"is a path, not a puzzle; Grid\.from_file"):
        call(path)


def test_a_guessed_keyword_is_answered_with_the_right_one():
    with pytest.raises(TypeError, match="no argument time_limit=; write seconds="):
        count_solutions(GRID, time_limit=1)
