"""Layouts that differ from a plain table by more than the spelling of a row."""

import json
from string import ascii_letters

import pytest

from sudoku_core import Grid, Shape, rules
from tests.core.formats.spellings import TABLES, cells, givens, grids, puzzle, records, table

A, B = givens(1), givens(2)
LINE, SOLVED = A.to_line(), puzzle(1).solution.to_line()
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


GROUPS = [(total, A.shape.cells[3 * n : 3 * n + 3]) for n, total in enumerate(SUMS)]
KILLER = A.with_rules(*(rules.Cage(own, total) for total, own in GROUPS))
PAIRS = [(total, [*map(list, own)]) for total, own in GROUPS]
ROWS = "\n".join(in_rows(LINE))


def each_cage(form, place="({}, {})", between=", "):
    return "".join(
        form.format(n=n, sum=total, cells=between.join(place.format(*c) for c in own))
        for n, (total, own) in enumerate(GROUPS)
    )


def beside(**keys):
    return json.dumps({"board": A.rows, **keys}, indent=1)


KILLERS = {
    "facts": f"{ROWS}\n\n" + each_cage("cage({sum},[{cells}]).\n"),
    "cages first": each_cage("{sum} 3 {cells}\n", "{} {}", " ") + ROWS,
    "ids": f"{ROWS}\n" + each_cage("Cage {n}: sum {sum}, cells {cells}\n\n"),
    "a cell a line": f"{ROWS}\n\n" + each_cage("{sum}\n{cells}\n", "{},{}", "\n"),
    "counts": f"{ROWS}\n\n9 27\n" + each_cage("{sum} 3\n{cells}\n", "{} {}", "\n"),
    "one line": each_cage("{sum}:{cells}|", "{}{}", ",") + f"\n\n{ROWS}",
    "slashes": f"{ROWS}\n\n" + each_cage("{sum}/{cells}\n", "{},{}", "/"),
    "comments": f"{ROWS}\n" + each_cage("# cage {n}\n{sum} {cells}\n"),
    "calls": f"{ROWS}\ncages = [\n" + each_cage("  Cage({sum}, [{cells}]),\n") + "]",
    "sums apart": beside(cages=[own for _, own in PAIRS], sums=SUMS),
    "two lines each": f"{ROWS}\n\n" + each_cage("{sum}\n{cells}\n"),
    "packed places": f"{ROWS}\n\n" + each_cage("{sum}: {cells}\n", "{}{}", " "),
    "python": f"grid = {[*map(list, A.rows)]}\ncages = [\n"
    + each_cage("({sum}, [{cells}]),\n")
    + "]",
    "yaml": f"grid: {LINE}\ncages:\n"
    + each_cage("  - sum: {sum}\n    cells: [{cells}]\n", "[{}, {}]"),
    "toml": f'grid = "{LINE}"\n' + each_cage("[[area]]\nat = [{cells}]\nis = {sum}\n", "[{}, {}]"),
    "xml": f"<k><grid>{LINE}</grid>"
    + each_cage('<cage sum="{sum}">{cells}</cage>', '<c x="{1}" y="{0}"/>', "")
    + "</k>",
    "json pairs": beside(cages=PAIRS),
    "json objects": beside(groups=[{"cells": own, "id": 1, "total": n + 0.0} for n, own in PAIRS]),
    "json indexes": beside(
        cages=[{"sum": n, "cells": [9 * r + c for r, c in own]} for n, own in PAIRS]
    ),
    "json by name": beside(
        cages={f"c{n}": {"sum": s, "cells": own} for n, (s, own) in enumerate(PAIRS)}
    ),
    "map on a line": f"{LINE}\n{''.join(CAGES)} {' '.join(map(str, SUMS))}",
    "solution below the sums": "\n".join(
        [ROWS, "", *in_rows(CAGES), " ".join(map(str, SUMS)), *in_rows(SOLVED, " ")]
    ),
    "json map": beside(cages=[at // 3 for at in range(81)], sums=SUMS),
    "givens in the map": "\n".join(
        in_rows([f"{own}C{at // 3}" for at, own in enumerate(LINE)], " ")
    )
    + each_cage("\nC{n}:{sum}"),
}


@pytest.mark.parametrize("kind", KILLERS)
def test_groups_that_tile_the_board_and_add_up_are_cages(kind):
    assert grids(KILLERS[kind]) == [KILLER]


def test_givens_beside_cages_with_a_wrong_sum_get_no_verdict():
    text = KILLERS["facts"].replace(f"cage({SUMS[0]},", "cage(44,", 1)
    assert grids(text) == [
        "test, line 11: the cages cover the board, but have no sums that add up to 405"
    ]


REGIONS = [(at // 27 * 3 + at % 9 // 3) if at not in (2, 12) else (at == 2) + 0 for at in range(81)]
LETTERS = "".join(ascii_letters[own] for own in REGIONS)
MEMBERS = [[[*divmod(at, 9)] for at in range(81) if REGIONS[at] == own] for own in range(9)]


@pytest.mark.parametrize(
    "text",
    [
        f"{ROWS}\n" + "\n".join(map(str, MEMBERS)),
        f"solve({MEMBERS},\n{[*map(list, A.rows)]}).",
        beside(areas=MEMBERS),
        beside(regions=LETTERS),
        json.dumps([{"value": d, "region": own} for d, own in zip(A.cells, REGIONS, strict=True)]),
        f"puzzle,regions\n{LINE},{''.join(map(str, REGIONS))}\n",
        f"{LINE} {LETTERS}",
        "\n".join(["# Jigsaw no. 3", "Regions", *in_rows(LETTERS), "Givens", ROWS]),
        "\n".join(map("   ".join, zip(in_rows(LINE, " "), in_rows(LETTERS, " "), strict=True))),
        "\n---\n".join(in_rows([*map("{}:{}".format, LINE, REGIONS)], " ")),
    ],
    ids=range(10),
)
def test_groups_that_tile_the_board_evenly_are_regions(text):
    assert grids(text) == [Grid(A.cells, Shape(regions=REGIONS))]


def test_a_map_of_regions_alone_is_called_a_map():
    [message] = grids("\n".join(in_rows([str(own + 1) for own in REGIONS])))
    assert "map of regions" in message


def test_a_large_grid_in_letters_may_have_spaces_for_blanks():
    rows = (" ".join(" abcdefghijklmnop"[d] for d in row) for row in LARGE.rows)
    lines = [f"| {' | '.join(row[at : at + 7] for at in range(0, 32, 8))} |" for row in rows]
    assert grids("\n".join(lines)) == [LARGE]


@pytest.mark.parametrize("gap", ["X", " "])
def test_a_samurai_is_refused_once_by_name(gap):
    def is_inside(row, col):
        return (6 <= row < 15 and 6 <= col < 15) or (
            row not in range(9, 12) and col not in range(9, 12)
        )

    rows = (
        "".join(LINE[(9 * r + c) % 81] if is_inside(r, c) else gap for c in range(21))
        for r in range(21)
    )
    [message] = grids("\n".join(rows))
    assert "samurai" in message


@pytest.mark.parametrize("as_json", [False, True])
def test_cells_may_be_named_by_a_letter_and_a_digit(as_json):
    cages = [(total, [f"{'ABCDEFGHJ'[r]}{c + 1}" for r, c in own]) for total, own in GROUPS]
    lines = [ROWS, "", *(f"{'+'.join(own)}={total}" for total, own in cages)]
    [record] = records(beside(cages=cages) if as_json else "\n".join(lines))
    assert record.grid == KILLER
    assert "the letter was taken for its row" in record.notice


def test_a_map_of_cages_needs_no_board():
    text = json.dumps({"cages": [at // 3 for at in range(81)], "sums": SUMS})
    assert grids(text) == [Grid.empty(KILLER.shape)]


@pytest.mark.parametrize("key", ["layout", "colors", "box"])
def test_a_map_of_regions_is_known_under_any_name(key):
    regions, line = "aaabcabbccdbcddd", "1..............2"
    cells = [{"value": digit, key: own} for digit, own in zip(line, regions, strict=True)]
    jigsaw = Grid(Grid(line).cells, Shape.of_size(4, regions=regions))
    assert grids(json.dumps({"puzzle": line, key: regions})) == [jigsaw]
    assert grids(json.dumps(cells)) == [jigsaw]


@pytest.mark.parametrize(
    "number", [lambda r, c: r, lambda r, c: c, lambda r, c: r // 3 * 3 + c // 3]
)
def test_cells_that_number_their_houses_make_no_jigsaw(number):
    cells = [{"value": A[cell], "house": number(*cell)} for cell in A.shape.cells]
    assert grids(json.dumps(cells)) == [A]


def test_toml_may_stand_in_markdown():
    tables = "".join(f"[[sudoku]]\nrow = {list(row)}\n" for row in A.rows)
    assert grids(f"Try this:\n```toml\n{tables}```\n") == [A]
