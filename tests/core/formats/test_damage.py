"""Damage is reported with its line and cause, and spoils no other record."""

import io
import json
import random
import re
import tracemalloc

import pytest

from sudoku_core import read_records
from sudoku_core.formats import Block, read_blocks
from sudoku_core.solving.verdict import judge
from tests.core.formats.spellings import (
    LINES,
    TABLES,
    givens,
    grids,
    puzzle,
    records,
    spelled,
    table,
)

A, B, C = (givens(seed) for seed in (1, 2, 3))
LINE, SOLVED = B.to_line(), puzzle(2).solution.to_line()


def last_digit(text):
    return [match.start() for match in re.finditer(r"[1-9\uff11-\uff19]", text)][-1]


SLIPS = {
    "a doubled cell": lambda text, at: text[:at] + text[at] + text[at:],
    "a stray letter": lambda text, at: f"{text[:at]}q{text[at + 1 :]}",
    "cut short": lambda text, at: text[: len(text) // 2],
    "a dropped row": lambda text, at: None,
    "a doubled row": lambda text, at: f"{text}\n{text}",
}


@pytest.mark.parametrize("slip", SLIPS)
@pytest.mark.parametrize("style", TABLES)
def test_a_damaged_table_is_reported_and_its_neighbours_read(style, slip):
    blocks = [TABLES[style](grid) for grid in (A, B, C)]
    row = [at for at, line in enumerate(blocks[1]) if re.search(r"[1-9\uff11-\uff19]", line)][4]
    damaged = SLIPS[slip](blocks[1][row], last_digit(blocks[1][row]))
    blocks[1][row : row + 1] = [] if damaged is None else [damaged]
    for gap in ("empty line", "title", "rule"):
        first, *middle, last = records(spelled(blocks, gap))
        assert (first.grid, last.grid) == (A, C), gap
        assert middle, gap
        assert all(record.error for record in middle), gap
        assert len(blocks[0]) < middle[0].line < last.line


@pytest.mark.parametrize("slip", ["a doubled cell", "a stray letter", "cut short"])
@pytest.mark.parametrize("style", LINES)
def test_a_damaged_line_is_one_bad_record(style, slip):
    lines = [LINES[style](puzzle(seed).givens, puzzle(seed).solution) for seed in (1, 2, 3)]
    at = last_digit(lines[1] if style == "json object" else lines[1][:70])
    lines[1] = lines[1][:at] if slip == "cut short" else SLIPS[slip](lines[1], at)
    first, bad, last = records("\n".join(lines))
    assert (first.grid, bad.grid, last.grid) == (A, None, C)
    assert (bad.error.source, bad.error.line) == ("test", 2)


@pytest.mark.parametrize("prefix", ["", "p17 "])
@pytest.mark.parametrize("blank", ".0")
def test_a_line_cut_at_any_place_is_never_a_puzzle(blank, prefix):
    line = LINE.replace(".", blank)
    for length in (*range(2, 40), *range(40, 81, 8)):
        for rest in ("", f" {SOLVED}") if length > 6 else ("",):
            text = f"{prefix}{A.to_line()}\n{prefix}{line[:length]}{rest}\n{prefix}{C.to_line()}\n"
            assert grids(text) == [A, f"test, line 2: puzzle has {length} cells, expected 81", C]


def test_the_first_line_of_a_list_is_no_title_if_it_is_a_puzzle_cut_short():
    text = f"p1 ..5..\np2 {LINE}\n"
    assert grids(text) == ["test, line 1: puzzle has 5 cells, expected 81", B]


def test_a_line_of_separated_cells_that_stops_at_once_is_reported():
    line = ",".join(map(str, B.cells))
    assert grids(f"{line}\n5,3\n{line}") == [B, "test, line 2: puzzle has 2 cells, expected 81", B]


def test_a_small_puzzle_after_a_large_one_is_suspect():
    text = f"{LINE}\n{givens(1, 4).to_line()}"
    assert "cut short" in records(f"{text}\n")[1].notice
    assert grids(text)[1] == "test, line 2: puzzle has 16 cells, expected 81"


ROWS = table(".")(B)
SOLVED_ROWS = table(".")(puzzle(2).solution)
SPACED = table("0", " ")(B)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([*SPACED[:3], SPACED[3][2:], *SPACED[4:]], "line 4: row 4 has 8 cells, expected 9"),
        ([*ROWS[:8], "x" + ROWS[8][1:]], "line 9: r9c1 holds 'x'; the other blanks are '.'"),
        (["12" + SPACED[0][1:], *SPACED[1:]], "line 1: r1c1 holds '12'"),
        (["1 0 0 0", "0 5 0 0", "0 0 0 0", "0 0 0 0"], "line 2: r2c2 holds '5'; expected 1 to 4"),
        ([row[:-1] + "," for row in table("0", ",")(B)], "line 1: row 1 has 8 cells"),
        ([*ROWS[:8], *table(".")(C)], "line 1: grid has 17 rows"),
        ([*ROWS[:7], "", *SOLVED_ROWS], "line 1: grid has 7 rows, expected 9"),
        (["Grid 01", ROWS[0]], "line 2: grid has 1 row, expected 9"),
        ([LINE + LINE], "line 1: puzzle has 162 cells, expected 81"),
        ([f"{' '.join(ROWS)[:-1]} 5"], "line 1: puzzle has 80 cells"),
        (["quizzes,solutions", f",{SOLVED}"], "line 2: puzzle has 0 cells"),
        (["quizzes,solutions", "4.3002E+78,8.64371E+80"], "line 2: a spreadsheet has rounded"),
        ([json.dumps({"puzzle": None, "solution": SOLVED})], "line 1: puzzle has 0 cells"),
        ([json.dumps(B.cells[:80])], "line 1: puzzle has 80 cells"),
        (["[", *(f"{list(row)}," for row in B.rows[:5])], "line 2: grid has 5 rows"),
        (["<opensudoku>", f'<game data="{LINE[:30]}'], "line 2: the XML is damaged or cut short"),
        ([f'<opensudoku><game data="{LINE[1:]}"/></opensudoku>'], "line 1: puzzle has 80 cells"),
        (["https://sudokuexchange.com/play/?s=abc"], "line 1: in the link, puzzle has 12 cells"),
        ([f"https://www.sudokuwiki.org/sudoku.htm?bd={'0g' * 81}"], "old packed form"),
        ([f",{SOLVED}"], "line 1: puzzle has 0 cells"),
        ([".1G.P" * 5] * 25, "line 1: 25x25 grids are not supported"),
        ([json.dumps([[0, 11, 0, 3, 25] * 5] * 25)], "line 1: 25x25 grids are not supported"),
        ([LINE + LINE[:19]], "line 1: puzzle has 100 cells, expected 81"),
        (["version https://git-lfs.github.com/spec/v1", "size 11166"], "Git LFS pointer"),
        (["Nothing but 2 lines", "of prose, from 1999."], "test: no puzzle found"),
        ([], "no puzzle found: it is empty"),
        (['<!DOCTYPE a [<!ENTITY b "c">]>', "<opensudoku/>"], "entity declarations"),
        (["[" * 33 + "]" * 33], "deeper than the limit of 32"),
        (["<opensudoku>" + "<a>" * 32], "deeper than the limit of 32"),
        (["1" * 65_537], "longer than the limit of 65,536"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_names_the_line_and_the_cause(lines, message):
    [record] = records("\n".join(lines))
    assert record.grid is None
    assert message in str(record.error)


def test_a_lost_band_does_not_pass_the_next_grid_off_as_part_of_this_one():
    blocks = [TABLES["triples in bands"](grid) for grid in (A, B, C)]
    del blocks[1][4:8]
    found = records(spelled(blocks))
    assert any(record.error for record in found)
    assert all(record.error or record.notice or record.grid in (A, C) for record in found)


def test_a_row_lost_early_in_a_long_gapless_file_shifts_no_grid_in_silence():
    lines = [row for grid in (A, B, C) * 100 for row in table(".")(grid)]
    found = grids("\n".join(lines))
    assert found == [A, B, C] * 100
    del lines[30]
    assert all(own.error or own.notice for own in records("\n".join(lines)) if own.line > 30)


def test_a_solution_beside_a_puzzle_with_a_slip_is_still_no_record():
    cell = next(cell for cell in B.shape.cells if B[cell])
    slipped = B.place(*cell, B[cell] % 9 + 1)
    [record] = records(f"{slipped.to_line()},{SOLVED}")
    assert record.grid == slipped
    assert f"in {cell}, where {slipped[cell]} is given" in judge(record).notice


def test_a_document_that_stops_after_a_whole_puzzle_is_still_reported():
    assert grids(f'[\n"{LINE}",\n') == [
        B,
        "test, line 1: the bracket that opens here is never closed; is the text cut short?",
    ]


def test_what_is_no_text_file_gives_one_error(tmp_path):
    (tmp_path / "noise").write_bytes(random.Random(1).randbytes(2000))
    (tmp_path / "list.7z").write_bytes(b"7z\xbc\xaf\x27\x1c")
    (tmp_path / "empty").mkdir()
    causes = {"noise": "binary", "list.7z": "7z", "empty": "no files", "missing": "no such file"}
    for name, cause in causes.items():
        [record] = read_records(tmp_path / name)
        assert cause in record.error.cause
        assert record.error.source == str(tmp_path / name)


class Endless(io.RawIOBase):
    """A stream that repeats itself for ever, and counts what was taken."""

    def __init__(self, start, unit):
        self.waiting, self.unit, self.taken = start.encode(), unit.encode(), 0

    def read(self, size):
        data, self.waiting = self.waiting or self.unit * (size // len(self.unit)), b""
        self.taken += len(data)
        return data


@pytest.mark.parametrize(
    ("start", "unit", "cause"),
    [
        ("", "1", "line is longer"),
        ("[", "0,", "larger than the limit of 16 MB"),
        ("[\n", f'"{LINE}",\n', "larger than the limit of 16 MB"),
        ("<opensudoku>\n", f'<game data="{LINE}"/>\n', "larger than the limit of 16 MB"),
    ],
    ids=["line", "json line", "json", "xml"],
)
def test_endless_input_is_refused_at_its_limit(start, unit, cause):
    stream = Endless(start, unit)
    [record] = read_records(stream)
    assert cause in record.error.cause
    assert stream.taken < 17_000_000


@pytest.mark.parametrize(
    "unit",
    [
        f"{LINE}\n",
        f"7,{LINE}\n",
        f'{{"puzzle": "{LINE}"}}\n',
        f"{list(map(list, B.rows))}\n",
        "\n".join(ROWS) + "\n",
        "\n".join(TABLES["triples in bands"](B)) + "\n\n",
    ],
    ids=["bare", "csv", "json lines", "literals", "rows", "bands"],
)
def test_lists_and_tables_stream(unit):
    stream = Endless("", unit)
    found = read_records(stream)
    assert [next(found).grid for _ in range(300)] == [B] * 300
    assert stream.taken < 1_000_000


@pytest.mark.parametrize("comments", [1980, 1990])
def test_a_grid_at_the_end_of_an_instalment_is_not_lost(comments):
    assert grids("\n".join([*ROWS, *(f"# {n}" for n in range(comments)), *ROWS, ""])) == [B, B]


def test_memory_does_not_grow_with_the_length_of_a_list():
    stream = Endless("", f"{LINE}\n")
    tracemalloc.start()
    count = 0
    for block in read_blocks(stream):
        if (count := count + len(block)) > 300_000:
            break
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5_000_000


def test_a_block_stops_at_a_line_of_the_right_length_that_is_no_puzzle():
    lines = [LINE, LINE, f"{LINE[:40]}\n{LINE[:40]}", LINE, f"é{LINE[1:]}", LINE]
    items = list(read_blocks(io.BytesIO("\n".join(lines).encode())))
    assert [(item.line, isinstance(item, Block) and len(item)) for item in items] == [
        *[(1, 2), (3, False), (4, False), (5, False), (6, False), (7, False)]
    ]


def test_no_exception_comes_out_of_mangled_input():
    chance = random.Random(3)
    texts = [spelled([spell(givens(1, size))]) for spell in TABLES.values() for size in (4, 9)]
    texts += [spell(B, puzzle(2).solution) for spell in LINES.values()]
    texts += [f'<opensudoku><game data="{LINE}"/></opensudoku>', f"id,puzzle\n1,{LINE}"]
    scraps = [*"\n\n ,;|.019[]{}\"'#-+:=\t<>&xu\0²٣", "null", "?s=", "?bd=S9B", "[Puzzle]\n"]
    for _ in range(350):
        data = bytearray(chance.choice(texts).encode())
        for _ in range(chance.choice([1, 3, 20])):
            at = chance.randrange(len(data) + 1)
            scrap = chance.choice([chance.choice(scraps), chance.choice(texts)[:40], ""])
            data[at : at + chance.choice([0, 1, 1, 30])] = scrap.encode()
        found = records(bytes(data))
        assert found
        assert all((record.grid is None) != (record.error is None) for record in found)
