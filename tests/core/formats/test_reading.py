"""Every usual way to write a puzzle down reads as that puzzle."""

import json
import shutil
import subprocess
from itertools import product

import pytest

from sudoku_core import FormatError, Grid, read, read_records
from tests.core.formats.spellings import (
    GAPS,
    LINES,
    TABLES,
    givens,
    grids,
    in_rows,
    marks,
    puzzle,
    records,
    spelled,
    table,
)
from tests.support import shared_data

A, B = givens(1), givens(2)
LINE, OTHER, SOLVED = A.to_line(), B.to_line(), puzzle(1).solution.to_line()
ZEROS = LINE.replace(".", "0")
PACKED = spelled([table(".")(A)])
PACKED_SOLUTION = spelled([table(".")(puzzle(1).solution)])
ROWS = [list(row) for row in A.rows]


@pytest.mark.parametrize("style", TABLES)
def test_tables_read_whatever_stands_between_them(style):
    for size, gap in product([4, 6, 9], GAPS):
        wanted = [givens(seed, size) for seed in (1, 2, 3)]
        assert grids(spelled(map(TABLES[style], wanted), gap)) == wanted, (size, gap)


@pytest.mark.parametrize("size", [4, 6, 9])
@pytest.mark.parametrize("style", LINES)
def test_lists_read_a_puzzle_a_line(style, size):
    puzzles = [puzzle(seed, size) for seed in (1, 2, 3)]
    found = records("\n".join(LINES[style](own.givens, own.solution) for own in puzzles))
    assert [(record.grid, record.line) for record in found] == [
        (own.givens, line) for line, own in enumerate(puzzles, 1)
    ]


@pytest.mark.parametrize("style", TABLES)
def test_a_solution_below_its_puzzle_is_no_record(style):
    assert grids(spelled(map(TABLES[style], [A, puzzle(1).solution, B]))) == [A, B]


@pytest.mark.parametrize("first", [B, Grid.empty(), puzzle(1).solution])
def test_a_complete_grid_that_solves_nothing_is_a_record(first):
    wanted = [first, puzzle(1).solution]
    assert grids(spelled(map(table("."), wanted))) == wanted


@pytest.mark.parametrize("blank", "0. ")
def test_a_cell_a_line_is_read_and_a_lost_cell_is_reported(blank):
    column = [*LINE.replace(".", blank)]
    assert grids("\n".join(["Monday", *column, "", *OTHER.replace(".", blank), ""])) == [A, B]
    (short,) = records("\n".join([*column[1:], ""]))
    assert "80 cells" in short.error.cause
    assert grids("\n".join([*column * 60, ""])) == [A] * 60


@pytest.mark.parametrize("word", ["n/a", "inf", "#DIV/0!", "#N/A"])
@pytest.mark.parametrize("cell", [(0, 0), (4, 5), (8, 8)])
def test_a_word_in_a_spreadsheets_cell_is_named(word, cell):
    rows = [list(map(str, row)) for row in A.rows]
    rows[cell[0]][cell[1]] = word
    (record,) = records("\n".join(map(";".join, rows)))
    assert record.error.line == cell[0] + 1
    assert f"r{cell[0] + 1}c{cell[1] + 1} holds {word!r}" in record.error.cause


def test_every_line_of_a_bare_list_is_a_record():
    assert grids(f"{LINE}\n{SOLVED}\n") == [A, puzzle(1).solution]
    assert grids(f"{LINE}\n" * 9) == [A] * 9


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_and_line_end_reads(encoding, end):
    [record] = records(f"Grille d\u2019été\n{PACKED}".replace("\n", end), encoding)
    assert (record.grid, record.title, record.line) == (A, "Grille d\u2019été", 2)


def test_a_title_in_any_script_or_code_page_leaves_its_grid_readable():
    assert records(f"été 月\n{PACKED}" * 2)[0].title == "été 月"
    assert grids(f"数独\n{PACKED}", "shift_jis") == grids(PACKED.replace(".", "·"), "cp1252") == [A]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        (f"Grid 01\n{PACKED}", "Grid 01"),
        (f"Test 2.5, of 2024\n9\n{PACKED}", "Test 2.5, of 2024"),
        (f"3\n{PACKED}", ""),
        (f"2024-01-05\n{PACKED}", "2024-01-05"),
        (f"10234\n{PACKED}", "10234"),
        (f"=== Level 1 ===\n{PACKED}", "Level 1"),
        (f"# 157 - hard\n{PACKED}# {LINE}\n", "157 - hard"),
        (f"#AAnn\n#DA gentle one\n#B03-08-2006\n{PACKED}", "A gentle one"),
        (f"[Puzzle]\n{PACKED}[State]\n{OTHER}\n[Colours]\n{PACKED}", ""),
        (f"{PACKED}\nI001\nE450023\n", ""),
        (f"{PACKED}Solution:\n{SOLVED}\n", ""),
        (f"00a7 {LINE} 2.5", "00a7"),
        (f"{LINE} 2.5", ""),
        (f"{LINE} #Easy", "Easy"),
        (f"{LINE}  (Fata Morgana)", "Fata Morgana"),
        (f"{LINE},Thread-01,ann,95532", "Thread-01"),
        (f"Puzzle: {LINE}\nSolution: {SOLVED}\n", ""),
        (f"quizzes,solutions\n{ZEROS},{SOLVED}", ""),
        (f"id,puzzle,clues\n7,{LINE},25\nTotal,,25\n", "7"),
        (f"solution;puzzle\n{SOLVED};{ZEROS}", ""),
        (f"{SOLVED},{ZEROS}", ""),
        (f'Game No.,Sudoku Puzzle,Time\n"1, 2",{LINE},0.65', "1, 2"),
        (f"id,{','.join(f'c{n}' for n in range(81))}\n7,{','.join(ZEROS)}", "7"),
        (f'id,puzzle\n1,"{ROWS}"', "1"),
        (LINE.replace(".", " "), ""),
        (json.dumps({"name": "First", "data": ROWS}, indent=2), "First"),
        (json.dumps({"hard": [LINE]}), "hard"),
        (json.dumps(PACKED.split()), ""),
        (json.dumps({"grid": PACKED}), ""),
        (json.dumps({"current": puzzle(2).givens.rows, "puzzle": ROWS}), ""),
        (json.dumps([[{"value": d or 5, "given": d > 0} for d in row] for row in ROWS]), ""),
        (f"void main() {{\n  int[][] one = {ROWS}; // it's [here\n}}", "one"),
        (f"<opensudoku><name>Mine</name><game data='{ZEROS}'/></opensudoku>", "Mine"),
        (f"https://sudokuexchange.com/play/?d=2&s={ZEROS}&i=1", ""),
        (f"See [this](https://www.sudokuwiki.org/sudoku.htm?bd={LINE}).", ""),
    ],
    ids=lambda value: value[:20],
)
def test_titles_are_kept_and_their_digits_are_no_cells(text, title):
    assert [(record.grid, record.title) for record in records(text)] == [(A, title)]


@pytest.mark.parametrize("title", ["#2 Tuesday,", "#2 ", "#hard ", "#hard;"])
def test_a_title_that_starts_with_a_hash_is_no_comment(title):
    assert grids(f"Monday {LINE}\n{title}{OTHER}\n# {LINE}\n") == [A, B]


def test_a_lone_title_with_a_hash_keeps_its_puzzle_but_a_commented_puzzle_stays_out():
    comments = ["#", "#C ", "#C", "# was ", "#Puzzle: ", "#Uhttp://sudokuwiki.org/sudoku.htm?bd="]
    found = records(f"#Monday {LINE}\n" + "".join(f"{start}{OTHER}\n" for start in comments))
    assert [(record.grid, record.title) for record in found] == [(A, "Monday")]


@pytest.mark.parametrize(
    "form", ["p1 {} 2.5", "7,{},Easy", "{} # No 7", "{}\tED\t1.2", "a;{}", "{},{solved},Easy"]
)
def test_a_later_line_of_a_list_reads_as_the_first_does(form):
    first, second = records(f"{form.format(LINE, solved=SOLVED)}\n" * 2)
    assert (second.grid, second.title, second.line) == (A, first.title, 2)


def test_a_note_under_a_grid_does_not_name_the_next():
    assert [record.title for record in records(f"{PACKED}solved\n\n{PACKED}")] == ["", ""]


def test_empty_rows_around_a_spreadsheet_grid_are_margins():
    text = spelled([TABLES["empty fields"](B)])
    assert grids(f"My puzzle,,,,,,,,\n,,,,,,,,\n{text},,,,,,,,\n") == [B]


def test_a_grid_whose_first_row_and_column_count_up_keeps_them():
    rows = [[(row * 3 + row // 3 + col) % 9 + 1 for col in range(9)] for row in range(9)]
    grid = Grid(digit for row in sorted(rows) for digit in row)
    for style in ("spaced zeros", "boxed", "letter labels", "spreadsheet"):
        assert grids(spelled([TABLES[style](grid)])) == [grid], style


@pytest.mark.parametrize("row", ["12.3.4567", "1234.5.67", "1.2.34", "123.56", "12.4"])
def test_a_row_that_looks_like_a_date_or_a_number_is_a_row(row):
    rows = [row] + ["." * len(row)] * (len(row) - 1)
    assert grids("\n".join(rows)) == [Grid.parse("".join(rows))]


def test_a_line_that_looks_like_a_number_is_a_puzzle():
    assert grids("1234341.21434321\n") == [Grid.parse("1234341.21434321")]


def test_rows_that_lost_their_trailing_spaces_come_with_a_notice():
    [record] = records("\n".join(row.rstrip() for row in table(" ")(B)))
    assert record.grid == B
    assert "short" in record.notice


def test_sudokuexchange_short_form_counts_the_blanks_after_a_digit():
    assert grids("https://sudokuexchange.com/play/?s=p2Doooooooooooo") == [
        Grid.parse("1.....23." + "." * 72)
    ]


def test_sudokuwiki_packed_form_keeps_only_the_givens():
    pairs = (f"0{digit}" if digit else ("0c", "2s")[at % 2] for at, digit in enumerate(A.cells))
    assert grids(f"https://www.sudokuwiki.org/sudoku.htm?bd=S9B{''.join(pairs)}") == [A]


@pytest.mark.parametrize(("version", "notes"), [(1, "-|"), (4, "0|0|"), (5, "0|0|0|")])
def test_an_opensudoku_export_gives_the_cells_that_are_not_editable(version, notes):
    cells = "".join(f"{digit or 3}|{notes}{int(not digit)}|" for digit in A.cells)
    game = f'<game data="version: {version}\n{cells}"/>'
    [record] = records(f'<opensudoku version="2"><folder name="Mine">{game}</folder></opensudoku>')
    assert (record.grid, record.title) == (A, "Mine")


def test_pencil_marks_give_the_placed_digits():
    words = marks(A)
    # A lone candidate that a peer still lists, and a player's entry.
    lone, entry = [at for at, word in enumerate(words) if len(word) > 3][:2]
    words[lone], words[entry] = words[lone][0], f"u{words[entry][0]}"
    string = "".join(digit if digit in word else "." for word in marks(A) for digit in "123456789")
    for text in (in_rows(words), " ".join(words), string):
        [record] = records(text)
        assert (record.grid, record.notice) == (A, "")


def test_a_simple_sudoku_clipboard_is_one_puzzle():
    cell = next(cell for cell in A.shape.cells if not A[cell])
    progress = A.place(*cell, puzzle(1).solution[cell])
    both = spelled(map(TABLES["star frame"], [A, progress]))
    assert grids(f"{both}\n{in_rows(marks(progress))}") == [A]
    [saved] = records(both)
    assert saved.grid == A
    assert "progress" in saved.notice


@pytest.mark.skipif(not shutil.which("qqwing"), reason="qqwing is not installed")
@pytest.mark.parametrize("style", ["--one-line", "--compact", "--readable", "--csv"])
def test_qqwing_output_reads_without_its_solutions(style):
    command = ["qqwing", "--solve", "--puzzle", "--solution", "--stats", style]
    output = subprocess.check_output(command, input=f"{LINE}\n{OTHER}\n", text=True)
    assert grids(output) == [A, B]


def test_parse_takes_any_form_but_only_one_puzzle():
    assert Grid.parse(LINE) == Grid.parse(str(A)) == Grid.parse(f" {ZEROS}\n") == A
    with pytest.raises(FormatError, match="more than one puzzle"):
        Grid.parse(f"{LINE}\n{OTHER}")
    with pytest.raises(FormatError, match="puzzle has 36 cells, expected 81"):
        Grid.parse("9" + LINE[:35])


def test_read_is_lazy_and_raises_at_the_first_bad_record(tmp_path):
    path = tmp_path / "list.txt"
    path.write_text(f"{LINE}\n{LINE[:80]}\n{OTHER}\n")
    found = read(path)
    assert next(found) == A
    with pytest.raises(FormatError) as caught:
        next(found)
    assert str(caught.value) == f"{path}, line 2: puzzle has 80 cells, expected 81"


def test_the_shared_samples_read_as_labelled():
    for sample in json.loads(shared_data("files.json").read_text()):
        found = list(read_records(shared_data("files") / sample["file"]))
        lines = [record.grid and record.grid.to_line() for record in found]
        assert lines == (sample.get("puzzles") or [None] * len(found)), sample["file"]
