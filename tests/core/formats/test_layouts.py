"""Layouts that differ from a plain table by more than the spelling of a row."""

from string import ascii_letters

import pytest

from sudoku_core import Grid, Shape
from tests.core.formats.spellings import TABLES, cells, givens, grids, puzzle, records, table

A, B = givens(1), givens(2)
LINE = A.to_line()
PATTERN = [(at // 16 * 4 + at // 64 + at) % 16 + 1 for at in range(256)]
LARGE = Grid([digit * (at % 3 > 0) for at, digit in enumerate(PATTERN)], Shape.of_size(16))


@pytest.mark.parametrize(("style", "between"), [("spaced zeros", "    "), ("empty fields", ",,")])
def test_grids_may_stand_side_by_side(style, between):
    rows = zip(TABLES[style](A), TABLES[style](B), strict=True)
    assert grids("\n".join(map(between.join, rows))) == [A, B]


@pytest.mark.parametrize("labels", ["ABCDEFGHI", "123456789"])
def test_labels_may_stand_on_both_sides(labels):
    rows = zip(
        labels,
        TABLES["boxed"](A)[1:4] + TABLES["boxed"](A)[5:8] + TABLES["boxed"](A)[9:12],
        strict=True,
    )
    assert grids("\n".join(f"{label} {row} {label}" for label, row in rows)) == [A]


@pytest.mark.parametrize("margin", ["", ",,"])
def test_a_large_grid_may_have_empty_fields(margin):
    assert grids("\n".join(margin + ",".join(row) for row in cells(LARGE, ""))) == [LARGE]


def test_bars_may_stand_between_empty_fields():
    assert grids("\n".join(table("", ",", ",|,")(A))) == [A]


def test_pencil_marks_of_a_4x4_are_no_packed_rows():
    [record] = records("1 2 34 34\n34 34 1 2\n2 1 34 34\n34 34 2 1\n")
    assert record.grid == Grid.parse("12....1221....21")


def test_a_hash_beside_a_puzzle_is_no_damaged_puzzle():
    assert grids(f"{'0e1234567890123456789' * 2} {LINE}") == [A]


def test_groups_of_uneven_length_are_reported_even_if_the_cells_add_up():
    groups = ["".join(row) for row in cells(A, ".")]
    groups[3:5] = groups[3][:-1], groups[3][-1] + groups[4]
    assert grids(" ".join(groups)) == ["test, line 1: the cells come in uneven groups"]


CAGES = [ascii_letters[at // 3] for at in range(81)]
SUMS = [sum(puzzle(1).solution.cells[at : at + 3]) for at in range(0, 81, 3)]


def in_rows(labels, between=""):
    return [between.join(labels[at : at + 9]) for at in range(0, 81, 9)]


def test_a_killers_givens_may_stand_beside_its_map():
    sums = " ".join(map("{}={}".format, ascii_letters, SUMS))
    [below] = grids("\n".join([*in_rows(LINE), "", "Cages:", *in_rows(CAGES), sums]))
    beside = map(" ".join, zip(in_rows(LINE), in_rows(CAGES), strict=True))
    assert grids("\n".join([*beside, sums])) == [below]
    assert (below.cells, len(below.shape.rules)) == (A.cells, 27)


def test_a_map_in_numbers_may_start_like_a_row_of_givens():
    labels = [str(at // 3 + 1) for at in range(81)]
    [grid] = grids("\n".join([*in_rows(labels, " "), "", " ".join(map(str, SUMS))]))
    assert len(grid.shape.rules) == 27


def test_rules_under_a_key_of_yaml_are_not_passed_over_in_silence():
    lines = [
        "grid:",
        *(f"- {list(row)}" for row in A.rows),
        "cages:",
        "- sum: 17",
        "  cells: [0, 1]",
    ]
    assert grids("\n".join(lines)) == [
        A,
        "test, line 11: `cages` could not be read, so any verdict ignores the rules there",
    ]
