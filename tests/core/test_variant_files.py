"""The details of other programs' files on which a puzzle's meaning hangs."""

import io
import json

import pytest

from sudoku_core import Grid, read_records
from sudoku_core.rules import Diagonal, ExtraRegion


def fpuzzles(changes):
    rows = [[changes.get((row, col), {}) for col in range(4)] for row in range(4)]
    return Grid.parse(json.dumps({"size": 4, "grid": rows}))


def test_a_solvers_digit_in_f_puzzles_is_no_given():
    grid = fpuzzles({(0, 0): {"value": 1, "given": True}, (0, 1): {"value": 2}})
    assert grid.rows[0] == (1, 0, 0, 0)


def test_a_region_that_lost_a_cell_still_allows_no_repeat():
    assert fpuzzles({(0, 0): {"region": None}}).shape.rules == (ExtraRegion("r1c2 r2c1 r2c2"),)


def test_a_killer_string_with_diagonals_has_both():
    cells = ":".join(str(10 * 256 + row) for row in range(4) for _ in range(4))
    rules = Grid.parse(f"2x2:d:k:{cells}:").shape.rules
    assert {Diagonal(rising=False), Diagonal(rising=True)} <= set(rules)


@pytest.mark.parametrize("open_edges", ["ze", "zd"])
def test_the_z_in_solos_walls_is_25_or_26_open_edges(open_edges):
    # Each row is a region: all 30 edges within rows are open, and the 30 between them are walls.
    grid = Grid.parse(f"6j:1_2zh,{open_edges}{'_' * 30}")
    assert grid.rows[0] == (1, 2, 0, 0, 0, 0)
    assert grid.shape.peers(0, 0) == Grid.parse(f"6j:1_2zh,zd{'_' * 30}").shape.peers(0, 0)


def test_a_move_in_solos_saved_game_names_the_column_first():
    fields = {
        "SAVEFILE": "Simon Tatham's Portable Puzzle Collection",
        "GAME": "Solo",
        "PARAMS": "2x2",
        "DESC": "1_2n",
        "STATEPOS": "2",
        "MOVE": "R3,0,4",
    }
    text = "".join(f"{key:8}:{len(value)}:{value}\n" for key, value in fields.items())
    (record,) = read_records(io.BytesIO(text.encode()), keep_marks=True)
    assert record.entries.rows[0] == (1, 2, 0, 4)
