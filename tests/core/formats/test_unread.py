"""What a source says about a puzzle is read as a rule, or keeps its verdict from being known."""

import io
import json
import re
from itertools import product

import pytest

from sudoku_core import (
    FormatError,
    Grid,
    OptionError,
    Shape,
    count_solutions,
    read,
    read_records,
    rules,
)
from sudoku_core.formats import to_text
from sudoku_core.solving.verdict import judge
from tests.core.formats.spellings import givens, grids, in_rows, marks, puzzle, records, table

A, SOLVED = givens(1), puzzle(1).solution
LINE, TABLE = A.to_line(), "\n".join(table(".")(A)) + "\n"
DIAGONAL = A.with_rules(rules.Diagonal(), rules.Diagonal(rising=True))


def as_json(**keys):
    return json.dumps({"puzzle": LINE, **keys})


def as_csv(**columns):
    return f"puzzle,{','.join(columns)}\n" + f"{LINE},{','.join(columns.values())}\n" * 5


@pytest.mark.parametrize(
    "text",
    [
        as_json(variant="diagonal"),
        as_json(type="Sudoku X"),
        as_json(variant="\uff38"),
        as_json(diagonal=True),
        as_json(isX=True),
        f"# variant: diagonal\n{TABLE}",
        as_json(rules=["diagonal"]),
        as_json(constraints={"diagonal": True, "antiKnight": False}),
        json.dumps({"variant": "x", "puzzles": [LINE, LINE]}),
        f'<sudoku variant="diagonal"><grid>{LINE}</grid></sudoku>',
        f'variant = "diagonal"\ngrid = {[*map(list, A.rows)]}',
        f"Variant: diagonal\n{TABLE}",
        f"{TABLE}\nvariant: diagonal\n",
        "variant: diagonal\n" + f"{LINE}\n" * 5,
        f"{LINE}\nvariant: diagonal\n" * 3,
        as_csv(variant="diagonal"),
        as_csv(diagonal="yes"),
        f"{LINE} # variant: diagonal\n" * 5,
    ],
    ids=lambda text: text.replace(LINE, "")[:40],
)
def test_a_known_variants_name_is_read(text):
    assert set(grids(text)) == {DIAGONAL}


@pytest.mark.parametrize(
    "text",
    [
        as_json(variant="wheels"),
        as_json(variant="killer"),
        as_json(variant=2),
        as_json(dots=[[0, 1, 10]]),
        as_json(thermo=[[0, 1, 2]]),
        as_json(constraints=[{"type": "thermo", "cells": ["r1c1", "r1c2"]}]),
        as_json(cages=[{"sum": 3, "cells": [[0, 0], [0, 1]]}]),
        as_json(shapes=[[[0, 0], [0, 1]]]),
        as_json(extra={"lines": ["R1C1-R1C2"]}),
        json.dumps([A.rows, [[[0, 0], [0, 1]]]]),
        json.dumps([[{"value": d, "parity": "odd" * (d == 0)} for d in row] for row in A.rows]),
        f"<s><grid>{LINE}</grid><thermo>1 2 3</thermo></s>",
        f"{TABLE}cage(12,[(1,1),(1,2)]).\n",
        f"{TABLE}foo(12,[(1,1),(1,2)]).\n",
        f"thermo: r1c1 r1c2 r1c3\n{TABLE}",
        f"{TABLE}r1c1 < r1c2\n",
        f"{LINE}\narrows = [\n  [0, 1, 2],\n]\n",
        f"grid:\n{TABLE}cages:\n- sum: 17\n  cells: [0, 1]\n",
        as_json(dots=[{"a": 0, "b": 1}]),
        as_json(clues={"top": [1, 2]}),
        as_json(level={"thermo": [[0, 1]]}),
        as_json(userConstraints=[{"type": "thermo"}]),
        as_json(relations=["A1<A2"]),
        f"{TABLE}thermo 11 12 13\n",
        f"{TABLE}even r1c1\n",
        f"{TABLE}target_sum = {[*range(3, 40)]};\n",
        f"{TABLE}A1 > A2\n",
        f"{TABLE}Killer cages:\n12 0 1\n",
        f"{TABLE}\n" + "12\n0 0\n0 1\n" * 3,
        as_csv(thermo="0 1 2"),
        as_csv(kind="killer"),
        as_csv(extra="r1c1 r1c2"),
        f"{LINE} thermo r1c1 r1c2\n" * 5,
        f"{LINE} variant: wheels\n",
        f"{TABLE}sum(1,2,3)=12\n",
        as_json(type="Miracle Sudoku"),
        as_json(hints=[{"type": "thermo", "cells": [1, 2]}]),
        as_csv(hints="Digits on a line must increase."),
        as_json(colors=[[0, 1, 2], [3, 4, 5]]),
        as_json(colors={"red": ["r1c1", "r1c2"]}),
    ],
    ids=lambda text: text.replace(LINE, "").replace(TABLE, "")[:40],
)
def test_a_rule_that_is_not_understood_leaves_the_verdict_unknown(text):
    for record in records(text):
        assert record.grid.cells == A.cells
        assert (judge(record).solutions, judge(record).solutions_as_read) == (None, 1)
    assert set(read(io.BytesIO(text.encode()), as_read=True)) == {A}


def test_the_setters_solution_settles_a_puzzle_with_an_unread_rule():
    assert count_solutions(as_json(thermo=[[0, 1]], solution=SOLVED.to_line())) == 1


HINTS = [
    "# {name}\n{line}\n",
    "# {name}\n{table}",
    "// This is a {name} sudoku\n{table}",
    "{table}# {name}\n",
    "{name} sudoku, no. 3\n{table}",
    f"{LINE}\n" * 5 + "# {name}\n" + "{line}\n" * 5,
    "{name} {line}\n",
    f"p1 {LINE}\n" * 50 + "{name} {line}\n",
    "{line} {name}\n",
    f"{LINE},easy\n" * 50 + "{line},{name}\n",
    f"{LINE} # No 7\n" * 50 + "{line} # {name}\n",
]
UNLISTED = [
    '{{"puzzle": "{line}", "type": "{name}"}}',
    "puzzle,kind\n" + f"{LINE},easy\n" * 50 + "{line},{name}\n",
    "Type: {name}\n{table}",
]


@pytest.mark.parametrize(
    ("form", "name"),
    [*product(HINTS, ["anti-knight", "x", "Killer"]), *product(UNLISTED, ["wheelbarrow"])],
    ids=lambda text: text.replace(LINE, "")[-24:],
)
def test_what_may_name_a_variant_matters_only_if_the_digits_do_not_settle_it(form, name):
    def verdict(grid):
        rows = "\n".join(table(".")(grid)) + "\n"
        *others, last = records(form.format(name=name, line=grid.to_line(), table=rows))
        assert all(own.grid == A for own in others if own.grid.cells != grid.cells)
        return judge(last).solutions

    assert (verdict(Grid("1" + "." * 80)), verdict(givens(2))) == (None, 1)


def test_records_that_say_the_same_keep_their_own_setters_and_solutions():
    rows = [
        f"{puzzle(n).givens.to_line()},{puzzle(n).solution.to_line()},{n},foo,y" for n in (1, 2)
    ]
    found = grids("\n".join(["puzzle,solution,author,type,diagonal", *rows]))
    assert [(own.shape.author, own.shape.solution, own.shape.prose) for own in found] == [
        (str(n), puzzle(n).solution.cells, "foo") for n in (1, 2)
    ]


def test_a_heading_holds_until_the_next_title():
    found = grids(f"# anti-king\n{TABLE}\n{TABLE}\n# Monday\n{TABLE}\nWindoku\n{TABLE}")
    assert [own.shape.prose for own in found] == ["anti-king", "anti-king", "", "Windoku"]


def test_a_rule_far_down_a_table_is_not_lost_among_its_plain_neighbours():
    lines = [f"{n},{LINE},{'thermo 1 2' if n == 700 else f'batch {n}'}\n" for n in range(1000)]
    found = records("id,puzzle,about\n" + "".join(lines))
    assert [record.title for record in found if record.grid != A] == ["700"]


@pytest.mark.parametrize(
    "text",
    [
        as_json(id="killer-7", date="2024-05-06", rating=2.5, difficulty="Killer"),
        as_json(rules="Normal sudoku rules apply.", variant="classic", cages=[], size=[9, 9]),
        as_json(symmetry="diagonal", source="A book of killers", tags=["easy", "daily"]),
        as_json(moves=[[0, 0], [0, 1]], url="https://sudokupad.app/abcdef"),
        as_json(type="daily", hints=["Look at r1c1, r1c2"], colors=[[255, 128, 0]]),
        as_json(type="Sudoku", hints=3, colors=[[0] * 9] * 9),
        f"killer-7 {LINE} Arrowhead\n{LINE} Killer Application\n{LINE} # X-Wing\n",
        f"{LINE} ED=11.9/1.2/1.2\n{LINE} 4.2 XY-Wing r1c1,r2c2\n",
        f"[Easy]\n{TABLE}Rating(SE)=7.2\n",
        as_csv(who="Ann", level="3", hash="0" * 32),
        f"Diagonal symmetry\n{TABLE}# hint: r1c1 r1c2\n",
        f"# Thermopylae\n# No. 7, by Max\n{TABLE}",
        as_csv(type="17-clue", kind="very hard", category="wheelbarrow"),
        f"{TABLE}There is a naked pair in r1c1, r1c2 and then it is easy\n",
    ],
    ids=lambda text: text.replace(LINE, "")[:40],
)
def test_a_label_is_no_rule(text):
    assert set(grids(text)) == {A}


@pytest.mark.parametrize("form", [as_json(rules="{}"), f"{TABLE}{{}}\n", f"Rules: {{}}\n{TABLE}"])
def test_rules_in_words_are_kept_as_prose(form):
    words = "Digits along each marked diagonal must be prime."
    [grid] = grids(form.replace("{}", words))
    assert (grid.shape.prose, count_solutions(grid)) == (words, 1)


@pytest.mark.parametrize(
    "data",
    [
        {"lines": [[[0, 0], [0, 1]]], "metadata": {"solution": SOLVED.to_line()}},
        {"clues": [{"at": n, "is": "x"} for n in range(30)], "solution": SOLVED.rows},
        {"layers": [{"path": "M0 0L1 1"}] * 20, "values": SOLVED.cells},
        [
            {"value": digit, "how": ("typed", "set")[at % 2]}
            for at, digit in enumerate(SOLVED.cells)
        ],
    ],
)
def test_a_full_grid_among_data_that_was_not_understood_is_no_puzzle(data):
    [record] = records(json.dumps(data))
    assert "full grid" in record.error.cause


@pytest.mark.parametrize("others", [("User", "Calculated"), ("User", "User")])
def test_only_cells_whose_origin_is_given_are_the_puzzle(others):
    origins = ["Given" if digit else others[at % 2] for at, digit in enumerate(A.cells)]
    cells = map('<cell value="{}" origin="{}"/>'.format, SOLVED.cells, origins)
    assert grids(f"<game>{''.join(cells)}</game>") == [A]


def test_the_candidates_of_a_pencil_grid_are_its_puzzle():
    words = [f"{digit}{digit % 9 + 1}".replace("91", "19") for digit in SOLVED.cells]
    words[0] = str(SOLVED.cells[0])
    [grid] = grids(in_rows(words))
    assert (count_solutions(Grid(grid.cells)), count_solutions(grid)) == (2, 1)
    assert judge(grid).solution.cells == SOLVED.cells
    assert grids(in_rows(marks(A))) == [A]


def test_a_variant_can_be_added_by_name():
    def found(text, *names):
        return list(read_records(io.BytesIO(text.encode()), variants=names))

    assert [own.grid for own in found(f"{LINE}\n" * 5, "x")] == [DIAGONAL] * 5
    assert "no windows" in found(givens(1, 6).to_line(), "windoku")[0].error.cause
    with pytest.raises(OptionError, match="unknown variant 'wheels'"):
        found(LINE, "wheels")


def test_a_line_that_hodokus_library_comments_out_is_not_read():
    assert grids(f"#:0100:1:{givens(2).to_line()}:::\n:0100:1:{LINE}:::\n") == [A]


@pytest.mark.parametrize("row", [0, 3, 8])
def test_a_sheets_row_with_a_hash_is_no_comment(row):
    lines = table("", ";")(givens(2))
    lines[row] = "#7;" + lines[row].partition(";")[2]
    [record] = records("\n".join([";" * 8, *lines, ";" * 8]))
    assert (record.error.line, "holds '#7'" in record.error.cause) == (row + 2, True)


def test_ksudokus_cliques_are_regions_and_its_cells_run_down_the_columns():
    cliques = "".join(
        f'<clique size="4">{own}</clique>'
        for own in ("0 1 2 4", "3 5 6 7", "8 9 12 13", "10 11 14 15")
    )
    [grid] = grids(
        f'<ksudoku><game><puzzle><graph order="4" type="custom">{cliques}</graph>'
        "<values>_c______________</values></puzzle></game></ksudoku>"
    )
    assert grid == Grid("....2...........", Shape.of_size(4, regions="AACC ABCC ABDD BBDD"))


def test_ksudokus_cages_have_their_sums_as_values_and_their_cells_as_text():
    cages = '<cage operator="4" value="3" size="2">0 1 </cage><cage value="4" size="1">4 </cage>'
    graph = f'<graph order="4" type="custom" specific-type="KillerSudoku">{cages}</graph>'
    [grid] = grids(
        f"<ksudoku><game><puzzle>{graph}<values>{'_' * 16}</values></puzzle></game></ksudoku>"
    )
    assert grid.shape.rules == (rules.Cage("r1c1 r2c1", 3), rules.Cage("r1c2", 4))


def test_a_statement_between_two_grids_belongs_to_the_one_that_it_touches():
    other = "\n".join(table(".")(givens(2))) + "\n"
    assert grids(f"{other}\nvariant: x\n{TABLE}") == [givens(2), DIAGONAL]
    assert grids(f"{TABLE}variant: x\n\n{other}") == [DIAGONAL, givens(2)]


def test_every_statement_above_a_list_holds_and_one_below_it_is_reported():
    both = DIAGONAL.with_rules(rules.AntiKing())
    assert grids(f"rules: x\nrules: anti-king\n{TABLE}") == [both]
    assert {*grids(f"{TABLE}\nvariant: x\n" + f"{LINE}\n" * 900)[1:]} == {DIAGONAL}
    assert "line 6: 'variant' stands below a list" in grids(f"{LINE}\n" * 5 + "variant: x\n")[-1]


@pytest.mark.parametrize("rule", ["variant: anti-knight", "Digits on a line must increase."])
@pytest.mark.parametrize(
    "puzzles", [f"{TABLE}\n" * 3, "id,puzzle\n" + f"1,{LINE}\n" * 3 + "\n"], ids=["grids", "csv"]
)
def test_a_rule_below_grids_or_a_table_is_not_taken_for_the_last_puzzles_alone(puzzles, rule):
    assert "stands below a list" in grids(f"{puzzles}{rule}\n")[-1]


def test_grids_that_each_have_a_rule_below_them_keep_it():
    assert grids(f"{TABLE}variant: x\n\n" * 3) == [DIAGONAL] * 3


DOTS = [[1, 1, 1, 2, 0], [1, 1, 2, 1, 0], [3, 3, 3, 4, 1]]
DOT_ROWS = "1 1 1 2 0\n1 1 2 1 0\n3 3 3 4 1\n"


@pytest.mark.parametrize(
    "spelled",
    [
        lambda line: json.dumps({"puzzle": line, "points": DOTS}),
        lambda line: json.dumps({"puzzle": line, "more": {"north": [0, 3, 0, 2, 0]}}),
        lambda line: f'puzzle,north\n{line},"[0, 3, 0, 2, 0]"\n',
        lambda line: f"id,puzzle,north\n1,{line},0 3 0 2 0\n",
        lambda line: f"{line}\nnorth: 0 3 0 2 0\n",
        lambda line: f"n=9;\ninput={[int(own) for own in line]};\nC=3;\npoints={DOTS};\n",
        lambda line: f"points = {DOTS}\ngrid = {[int(own) for own in line]}\n",
        lambda line: f"grid = {[int(own) for own in line]}\nways = [(0, 1), (1, 0)]\n",
        lambda line: f"{DOT_ROWS}\n{line}\n",
    ],
)
def test_numbers_of_no_known_meaning_are_unread_unless_the_digits_settle_the_puzzle(spelled):
    def read(line):
        [grid] = [own.grid for own in records(spelled(line.replace(".", "0"))) if own.grid]
        return grid

    assert judge(read("1" + "." * 80)).solutions is None
    assert read(LINE) == Grid(LINE)


def test_regions_in_brackets_may_touch_the_last_row_of_a_small_grid():
    shape = Shape.of_size(4, regions="AACC ABCC ABDD BBDD")
    regions = (" ".join(f"({r},{c})" for r, c in own.cells) for own in shape.houses[8:])
    text = "1 0 0 0\n0 0 0 0\n0 0 2 0\n0 3 0 0\n" + "\n".join(regions)
    assert grids(text) == [Grid("1.........2..3..", shape)]


def nested(cells, *lengths):
    for length in reversed(lengths):
        cells = [cells[at : at + length] for at in range(0, len(cells), length)]
    return json.dumps(cells)


@pytest.mark.parametrize("lengths", [(9,), (3, 3), (3, 9), (3, 3, 3)])
def test_nested_lists_may_be_rows_or_boxes(lengths):
    grid = Grid(SOLVED.to_line()[:36] + LINE[36:])
    by_boxes = [grid[cell] for box in grid.shape.houses[18:] for cell in box.cells]
    assert grids(nested([*grid.cells], *lengths)) == grids(nested(by_boxes, *lengths)) == [grid]


def test_lists_of_three_that_make_no_puzzle_either_way_get_no_verdict():
    assert "may be rows or boxes" in grids(nested([1] + [0] * 80, 3, 3))[0]


def test_the_numbers_of_indented_json_stay_numbers():
    [record] = records(json.dumps({"puzzle": LINE, "n": 300, "rating": -2.5}, indent=1))
    assert record.columns == {"puzzle": LINE, "n": 300, "rating": -2.5}


def test_a_key_may_give_the_height_of_the_boxes():
    assert Grid(json.dumps({"puzzle": "1" + "." * 35, "boxHeight": 3})).shape == Shape(3, 2)


@pytest.mark.parametrize(
    "words", ["Killer Sudoku", "[Killer]", "Sudoku X", "Digits on a line must increase."]
)
def test_words_above_a_grid_that_name_a_rule_matter_only_if_the_digits_do_not_settle_it(words):
    [sparse] = records(f"{words}\n" + ". . . . . . . . 1\n" + ". . . . . . . . .\n" * 8)
    [settled] = records(f"{words}\n{TABLE}")
    assert (judge(sparse).solutions, judge(settled).solutions) == (None, 1)


@pytest.mark.parametrize("beside", [{"holes": [1, 5, 7]}, {"mask": "zzab"}])
def test_a_solution_beside_what_may_be_its_puzzle_is_no_puzzle(beside):
    [record] = records(json.dumps({"solution": SOLVED.to_line(), **beside}))
    assert "its puzzle is in a form that is not known" in str(record.error)


def test_the_entries_of_an_unfinished_save_are_told_by_their_origin():
    origins = (
        "Puzzle" if own else ("User", "Calculated")[at % 2] for at, own in enumerate(A.cells)
    )
    digits = (own or SOLVED.cells[at] * (at < 40) for at, own in enumerate(A.cells))
    cells = map('<cell value="{}" origin="{}"/>'.format, digits, origins)
    assert grids(f"<save>{''.join(cells)}</save>") == [A]


def test_an_error_in_an_old_workbook_is_no_blank():
    error_cell = b"\x05\x02\x08\0" + bytes(6) + b"\x2a\x01"
    [record] = read_records(io.BytesIO(b"\xd0\xcf\x11\xe0" + bytes(20) + error_cell))
    assert "a cell holds an error" in str(record.error)


def test_a_long_text_with_no_puzzle_is_refused_but_titles_between_puzzles_are_not():
    assert "5,000 lines with no puzzle" in grids("Some words\nand more\n" * 2501)[-1]
    assert grids(("Some words\nand more\n" * 1260 + TABLE) * 2) == [A, A]


def test_a_column_of_sizes_and_counts_above_a_grid_lists_no_cells():
    assert grids(f"9\n3\n3\n1\n32\n0\n{TABLE}") == [A]


@pytest.mark.parametrize("words", ["diagonal", "3.4,anti-knight", "Digits on a line must increase"])
def test_a_rule_after_one_puzzle_of_a_list_holds_for_it_alone(words):
    found = grids(f"{LINE} easy\n" * 50 + f"{LINE} {words}\n{LINE} easy\n")
    assert [own.shape.prose for own in found] == [""] * 50 + [words, ""]


def test_cells_may_have_their_regions_after_a_colon():
    regions = "111122112222333344334444555566556666"
    digits = givens(1, 6).cells
    cells = [*map("{}:{}".format, digits, regions)]
    text = "".join(" ".join(cells[at : at + 6]) + "\n" for at in range(0, 36, 6))
    assert grids(text) == [Grid(digits, Shape.of_size(6, regions=[own[-1] for own in cells]))]
    assert "row 6 has 5 cells, expected 6" in grids(text[:-4])[0]


CAGES = [[(row, col + at) for at in range(3)] for row in range(9) for col in (0, 3, 6)]
SUMS = [sum(SOLVED[cell] for cell in cage) for cage in CAGES]
MAP = in_rows([f"c{at // 3}" for at in range(81)])


@pytest.mark.parametrize(
    "cell", [lambda r, c: f"{r + 1}{c + 1}", lambda r, c: f" {chr(97 + r)}{c}"]
)
def test_a_cages_cells_may_run_together_or_count_columns_from_zero(cell):
    lines = [f"{SUMS[at]} {''.join(cell(*own) for own in CAGES[at])}\n" for at in range(27)]
    assert grids(TABLE + "\n" + "".join(lines)) == [A.with_rules(*map(rules.Cage, CAGES, SUMS))]


NUMBERED = in_rows([str(at // 3) for at in range(81)])
PLACES = [" ".join(f"{row} {col}" for row, col in cage) for cage in CAGES]
LISTED = " ".join(map(str, SUMS)) + "\n"
NAMED = "".join(f"c{at} = {total}\n" for at, total in enumerate(SUMS))
SPREAD = in_rows([str(SUMS[at // 3]) for at in range(81)])
CORNERS = in_rows([str(SUMS[at // 3] * (at % 3 == 0)) for at in range(81)])


def side_by_side(left, right):
    return "".join(map("{}   {}\n".format, left.splitlines(), right.splitlines()))


def a_row_a_cell(header, row):
    cells = (
        row.format(r=at // 9 + 1, c=at % 9 + 1, d=d or "", n=at // 3, sum=SUMS[at // 3])
        for at, d in enumerate(A.cells)
    )
    return "\n".join([header, *cells, ""])


KILLERS = {
    "sums above": f"{LINE}\n{LISTED}\n{MAP}",
    "sums above numbers": f"{LISTED}\n{NUMBERED}\n{TABLE}",
    "named sums above": f"{TABLE}\nSums:\n{NAMED}Cages:\n{MAP}",
    "grid of sums below": f"{TABLE}\n{MAP}\n{SPREAD}",
    "grid of sums above": f"{SPREAD}\n{NUMBERED}\n{TABLE}",
    "givens between": f"{MAP}\n{TABLE}\n{SPREAD}",
    "a sum in each corner": f"{NUMBERED}\n{CORNERS}\n{TABLE}",
    "corners in a sheet": f"{TABLE}\n{MAP}\n" + re.sub(r"\b0", "", CORNERS).replace(" ", ","),
    "side by side": f"{TABLE}\n{side_by_side(MAP, SPREAD)}",
    "corners at the side": f"{TABLE}\n{side_by_side(CORNERS, MAP)}",
    "json": as_json(cages=MAP.split(), sums=[*map(int, CORNERS.split())]),
    "two variables": f"{TABLE}cages = {[*map(str.split, MAP.splitlines())]}\nsums = {SUMS}\n",
    "variables of cells": f"{TABLE}int[] sums = {SUMS};\n\nint[][][] cages = {CAGES};\n",
    "a table of sums": f"{TABLE}\n{NUMBERED}\ncage,sum\n" + re.sub("c| =", "", NAMED),
    "counted cells": f"{TABLE}\n27\n" + "".join(map("{} 3\n{}\n".format, SUMS, PLACES)),
    "a row a cell": a_row_a_cell("row,col,value,cage,sum", "{r},{c},{d},{n},{sum}"),
    "other names": a_row_a_cell("cage_sum;cage_id;y;x;given", "{sum};K{n};{r};{c};{d}"),
    "cells without givens": TABLE + a_row_a_cell("row,col,cage,sum", "{r},{c},{n},{sum}"),
}


@pytest.mark.parametrize("kind", KILLERS)
def test_a_maps_sums_may_stand_on_any_side_of_it(kind):
    assert grids(KILLERS[kind]) == [A.with_rules(*map(rules.Cage, CAGES, SUMS))]


def test_a_table_may_have_a_row_for_each_cell():
    assert grids(a_row_a_cell("id,row,column,digit,note", "7,{r},{c},{d},")) == [A]
    [bad] = grids(a_row_a_cell("row,col,value,box", "{r},1,{d},1"))
    assert "given twice" in bad


@pytest.mark.parametrize(
    "text",
    [
        f"{TABLE}\n{SPREAD}",
        f"{SPREAD}\n\n{TABLE}",
        f"{TABLE}\n{MAP}",
        f"{TABLE}\n{MAP}\n{SPREAD.replace('17', '18', 1)}",
        a_row_a_cell("row,col,value,cage", "{r},{c},{d},{n}"),
    ],
    ids=["sums below", "sums above", "no sums", "sums that disagree", "a table with no sums"],
)
def test_givens_beside_cages_that_were_refused_get_no_verdict(text):
    [record] = [own for own in records(text) if own.grid]
    assert (record.grid.cells, judge(record).solutions) == (A.cells, None)


OPEN = "12" + "." * 79
OPEN_TABLE = in_rows(OPEN)


@pytest.mark.parametrize(
    "text",
    [
        OPEN_TABLE + "\n" + "12 0 0 0 1 1 1\n7 4 4 4 5\n20 7 7 7 8 8 8\n" * 2,
        OPEN_TABLE + "\nrows: 10 2 3 0 0 0 2 3 4\n",
        OPEN_TABLE.replace("1 2", "1<2"),
        OPEN.replace(".", "e", 5).replace(".", "o", 5),
        f"x_sudoku = {[*map(int, OPEN.replace('.', '0'))]}",
        f"<hypersudoku><grid>{OPEN}</grid></hypersudoku>",
        json.dumps({"puzzle": OPEN, "top": [10, 2, 3, 0, 0, 0, 2, 3, 4]}),
        json.dumps({"puzzle": OPEN, "about": "Adjacent numbers never sum to 10."}),
        json.dumps({"puzzle": OPEN, "type": "easy, quirky"}),
        json.dumps({"puzzle": OPEN, "type": '["classic"] quirky'}),
    ],
)
def test_what_may_be_clues_keeps_an_open_puzzle_from_being_blamed(text):
    assert judge(records(text)[0]).solutions is None


def test_yaml_may_list_several_rules_or_several_puzzles():
    both = DIAGONAL.with_rules(rules.AntiKing())
    assert grids(f"puzzle: {LINE}\nconstraints:\n  - diagonal\n  - anti-king\n") == [both]
    assert grids(f"- puzzle: {LINE}\n- variant: diagonal\n  puzzle: {LINE}\n") == [A, DIAGONAL]


@pytest.mark.parametrize("flag", ["isStatic", "disabled", "isInitialValue"])
def test_a_save_may_have_other_names_for_its_givens(flag):
    cells = [{"value": SOLVED.cells[at], flag: bool(own)} for at, own in enumerate(A.cells)]
    assert grids(json.dumps(cells)) == [A]


def test_a_solution_beside_a_puzzle_in_code_is_no_puzzle():
    [message] = grids(json.dumps({"puzzle": "c1d3b945d7b3c8", "solution": SOLVED.to_line()}))
    assert "a form that is not known" in message


def test_cages_drawn_with_arrows_are_refused_by_name():
    [message] = grids("17 < < 12 < < 16 < <\n^ 9 < ^ 14 < 11 < 3\n" * 4 + "8 < < 22 < < 15 < <\n")
    assert "signs such as < and ^" in message


@pytest.mark.parametrize(
    "row",
    [
        {"puzzle": OPEN, "x": True},
        {"puzzle": OPEN, "lines": [[0, 1, 2], [10, 11]]},
        {"puzzle": OPEN, "options": {"diagonal": True}},
        {"id": 1, "text": LINE, "solutions": 1, "solution": [*SOLVED.cells]},
    ],
    ids=["flag", "cells", "object", "odd names"],
)
def test_an_object_says_the_same_as_a_row_of_csv(row):
    [record] = records(json.dumps(row))
    [again] = grids(to_text(record, "csv"))
    assert (again, again.shape.solution) == (record.grid, record.grid.shape.solution)


NINE = "111223333111223333111222223444555666444555666444555666777888999777888999777888999"


@pytest.mark.parametrize(
    "text",
    [
        f"{NINE}\n" + f"{OPEN}\n" * 4,
        f"{OPEN}\n{NINE}\n" * 4,
        in_rows(NINE) + f"\n{OPEN_TABLE}" * 4,
        json.dumps({"layout": NINE, "puzzles": [{"grid": OPEN}] * 4}),
    ],
    ids=["above a list", "by turns", "above tables", "json"],
)
def test_every_puzzle_of_a_file_gets_its_regions(text):
    assert grids(text) == [Grid(OPEN, Shape(regions=NINE))] * 4


def test_a_damaged_puzzle_casts_no_doubt_on_its_neighbours():
    assert grids(f"{TABLE}\n{TABLE[2:]}\n{TABLE}")[::2] == [A, A]


def test_a_grid_is_made_from_a_record_or_raises_its_error():
    good, bad = records(f"{LINE}\n{LINE[1:]}\n")
    assert Grid(good) == A
    with pytest.raises(FormatError, match="80 cells"):
        Grid(bad)
