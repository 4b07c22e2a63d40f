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


def cage_lines(line, place, first=1):
    cells = [place.format(row + first, col + first) for row, col in A.shape.cells]
    return [line.format(total, " ".join(cells[3 * n : 3 * n + 3])) for n, total in enumerate(SUMS)]


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize(
    ("line", "place"),
    [
        ("{0} {1}", "{},{}"),
        ("{1} {0} +", "{} {}"),
        ("{1} = {0}", "r{}c{}"),
        ("{0}: {1}", "({}, {})"),
    ],
)
def test_a_killer_may_have_a_cage_a_line(line, place, first):
    [from_map] = grids("\n".join([*in_rows(CAGES), " ".join(map(str, SUMS))]))
    [record] = records("\n".join(["Monday", *cage_lines(line, place, first)]))
    assert (record.grid, record.title) == (from_map, "Monday")


@pytest.mark.parametrize(
    ("second", "message"),
    [
        (["15 1,4 1,5 1,3"], "line 2: r1c3 is in two cages"),
        (["15 1,4 1,5 1,16"], "line 2: r1c16 is off the board"),
        (["15 1,4 1,5 1"], "line 2: expected a sum, and a row and a column for each cell"),
        ([], "line 1: no cage has 3 cells: r1c4, r1c5 and r1c6"),
    ],
)
def test_a_slip_in_a_list_of_cages_is_named(second, message):
    lines = cage_lines("{0} {1}", "{},{}")
    lines[1:2] = second
    assert grids("\n".join(lines)) == [f"test, {message}"]


def test_cages_that_multiply_are_not_read_as_sums():
    assert all(record.error for record in records("\n".join(cage_lines("{1} {0} *", "{} {}"))))


@pytest.mark.parametrize("between", ["", " "])
def test_a_25x25_in_letters_is_refused_for_its_size(between):
    rows = (
        between.join(ascii_letters[26 + (row + col) % 25] if col % 2 else "_" for col in range(25))
        for row in range(25)
    )
    [message] = grids("\n".join(rows))
    assert message.startswith("test, line 1: 25x25 grids are not supported")
