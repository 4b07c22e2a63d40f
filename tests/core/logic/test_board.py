import attrs
import pytest

from sudoku_core import Grid, GridError, generate
from sudoku_core.logic import Board, Candidate, next_step

SMALL = Grid.parse("1..4.4.....3.3..")


@pytest.mark.parametrize("size", [4, 6, 9])
def test_an_empty_cell_starts_with_what_its_peers_allow(size):
    grid = generate(1, shape=size).givens
    board = Board.from_grid(grid)
    for cell in grid.shape.cells:
        assert board.candidates(*cell) == (set() if grid[cell] else grid.candidates(*cell))


def test_eliminations_outlast_later_placements():
    board = Board.from_grid(SMALL).without([Candidate(3, 3, 1), Candidate(0, 0, 2)])
    assert board.candidates(3, 3) == {2}
    step = attrs.evolve(next_step(board), placements=(Candidate(0, 1, 2),))
    assert board.after(step).grid[0, 1] == 2
    assert board.after(step).candidates(0, 2) == {3}
    assert board.after(step).candidates(3, 3) == {2}


@pytest.mark.parametrize("candidate", [(0, 4, 1), (0, 1, 5), (0, 1, 0)])
def test_a_candidate_off_the_board_is_refused(candidate):
    with pytest.raises(GridError):
        Board.from_grid(SMALL).without([candidate])


def test_a_step_names_the_setter_of_its_own_puzzle():
    for author in ("Ann", "Ben", ""):
        grid = Grid(SMALL.cells, SMALL.shape.credited(author))
        assert next_step(grid).board.grid.shape.author == author


def test_a_board_prints_as_the_code_that_makes_it():
    board = Board.from_grid(SMALL).without([(3, 3, 1)])
    assert eval(repr(board)) == board


def test_the_candidate_grid_tells_digits_from_candidates():
    assert str(Board.from_grid(SMALL).without([(0, 1, 2)])).splitlines() == [
        "     c1  c2    c3  c4",
        "   +---------+---------+",
        "r1 | [1] -   | 23  [4] |",
        "r2 | 23  [4] | 123 12  |",
        "   +---------+---------+",
        "r3 | 24  12  | 124 [3] |",
        "r4 | 24  [3] | 124 12  |",
        "   +---------+---------+",
    ]


@pytest.mark.parametrize(
    ("eliminations", "move"),
    [
        ([(0, 0, 2), (0, 1, 2)], "Remove 2 from r1c1 and r1c2."),
        ([(0, 0, 2), (0, 0, 3), (0, 1, 2), (0, 1, 3)], "Remove 2 and 3 from r1c1 and r1c2."),
        ([(0, 0, 2), (0, 0, 3), (1, 1, 4)], "Remove 2 and 3 from r1c1; 4 from r2c2."),
    ],
)
def test_a_move_groups_its_eliminations(eliminations, move):
    step = next_step(Board.from_grid(SMALL))
    removed = tuple(Candidate(*candidate) for candidate in eliminations)
    assert attrs.evolve(step, placements=(), eliminations=removed).move == move
