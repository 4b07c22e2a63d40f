import pickle

import pytest

from sudoku_core import FormatError, MultipleSolutionsError, NoSolutionError, Puzzle
from tests.playing import EASY
from tests.support import ROOT

EXAMPLES = ROOT / "examples" / "puzzles"


def test_a_file_with_one_solution_gives_its_givens_and_that_solution():
    puzzle = Puzzle.from_file(EXAMPLES / "valid.txt")
    assert puzzle.solution.is_solved()
    assert all(g in (0, s) for g, s in zip(puzzle.givens.cells, puzzle.solution.cells, strict=True))


@pytest.mark.parametrize(
    ("name", "error"),
    [
        ("unsolvable.txt", NoSolutionError),
        ("ambiguous.txt", MultipleSolutionsError),
        ("absent.txt", FormatError),
    ],
)
def test_other_files_raise_their_own_error_with_the_files_name(name, error):
    with pytest.raises(error, match=name):
        Puzzle.from_file(EXAMPLES / name)


def test_a_repeated_given_is_named():
    with pytest.raises(NoSolutionError, match="9 is repeated in row 1, at r1c1 and r1c2"):
        Puzzle(EASY.givens.place(0, 0, 9))


def test_puzzles_and_errors_cross_processes():
    assert pickle.loads(pickle.dumps(EASY)).solution == EASY.solution
    assert (
        str(pickle.loads(pickle.dumps(FormatError("short", "a.txt", 3)))) == "a.txt, line 3: short"
    )
