"""Saved games, positions, and the files of courses and programs."""

import io
import json
import pickle

import pytest

from sudoku_core import count_solutions, read_records
from sudoku_core.rules import PencilMarks
from tests.core.formats.spellings import (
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

A, SOLVED = givens(1), puzzle(1).solution
OPEN = [cell for cell in A.shape.cells if not A[cell]]
PLAYED = A.place(*OPEN[0], SOLVED[OPEN[0]]).place(*OPEN[9], SOLVED[OPEN[9]])
MASK = A.with_cells(map(bool, A.cells))
FLAGS = [[bool(digit) for digit in row] for row in A.rows]
UNFLAGS = [[not flag for flag in row] for row in FLAGS]
TRIPLES = [(row + 1, col + 1, A[row, col]) for row, col in A.shape.cells if A[row, col]]
SOLO = "_".join(str(digit or "a") for digit in A.cells)


def position(text):
    [record] = read_records(io.BytesIO(text.encode()), keep_marks=True)
    return record


def tables(*found):
    return spelled(map(table("0", " "), found))


def cells(make):
    return [make(cell, PLAYED[cell], bool(A[cell])) for cell in A.shape.cells]


SAVES = {
    "mask": tables(PLAYED, MASK),
    "mask first": tables(MASK, PLAYED),
    "solution, then mask": tables(PLAYED, SOLVED, MASK),
    "lines": f"{PLAYED.to_line()}\n{MASK.to_line()}\n",
    "titled progress": f"{tables(A)}Current state\n{tables(PLAYED)}",
    "sdk": f"[Puzzle]\n{tables(A)}[State]\n{PLAYED.to_line()}\n[Colours]\n{tables(MASK)}",
    "letters": tables(PLAYED) + "".join("".join("FT"[f] for f in row) + "\n" for row in FLAGS),
    "columns": f"board,mask\n{PLAYED.to_line()},{MASK.to_line()}\n",
    "places": json.dumps({"board": PLAYED.rows, "fixed": [c for c in A.shape.cells if A[c]]}),
    "kinds": json.dumps(cells(lambda _, d, given: {"value": d, "type": ("user", "clue")[given]})),
    "flags": json.dumps({"board": PLAYED.rows, "fixed": FLAGS}),
    "editable": json.dumps({"editable": UNFLAGS, "values": PLAYED.rows}, indent=1),
    "two boards": json.dumps({"board": PLAYED.rows, "originalBoard": A.rows, "s": SOLVED.rows}),
    "objects": json.dumps(cells(lambda _, digit, given: {"digit": digit, "readOnly": given})),
    "gnome": json.dumps(
        {
            "cells": [
                own
                for own in cells(
                    lambda *c: dict(zip(("position", "value", "fixed"), c, strict=True))
                )
                if own["value"]
            ]
        }
    ),
    "xml": "<game>{}</game>".format(
        "".join(cells(lambda _, digit, given: f'<cell value="{digit}" locked="{given}"/>'))
    ),
    "opensudoku": '<opensudoku version="3"><folder>'
    '<game cells_data="version: 4&#10;{}"/></folder></opensudoku>'.format(
        "".join(cells(lambda _, digit, given: f"{digit}|0|0|{int(not given)}|"))
    ),
    "hodoku": "".join(cells(lambda _, d, given: str(d) if given else f"+{d}" if d else ".")),
    "solo": f"SAVEFILE:1:S\nGAME    :4:Solo\nPARAMS  :3:3x3\nDESC    :1:{SOLO}\nSTATEPOS:1:3\n"
    + "".join(f"MOVE    :6:R{c.col},{c.row},{SOLVED[c]}\n" for c in (OPEN[0], OPEN[9], OPEN[5])),
}


@pytest.mark.parametrize("kind", SAVES)
def test_a_save_gives_its_givens_and_keeps_the_entries_apart(kind):
    assert [(record.grid, record.entries) for record in records(SAVES[kind])] == [(A, None)]
    record = position(SAVES[kind])
    assert (record.grid, record.entries, record.position) == (A, PLAYED, PLAYED)


def test_a_grid_that_extends_another_gets_a_notice():
    [alone] = records(tables(A, PLAYED))
    assert (alone.grid, "progress" in alone.notice) == (A, True)
    for text in (tables(givens(2), A, PLAYED), f"{A.to_line()}\n{PLAYED.to_line()}\n"):
        *_, first, second = records(text)
        assert (first.grid, second.grid, "progress" in second.notice) == (A, PLAYED, True)


def test_removed_candidates_are_kept_only_on_request():
    cell = max(OPEN, key=lambda own: len(A.candidates(*own)))
    first, second, *left = sorted(A.candidates(*cell))
    removed = " ".join(f"{digit}{cell.row + 1}{cell.col + 1}" for digit in (first, second))
    text = f":0100:1:{A.to_line()}:{removed}:::"
    assert records(text)[0].position == A
    record = position(text)
    assert (record.grid, record.notice) == (A, "")
    assert record.position.shape.rules == (PencilMarks(cell, left),)
    assert pickle.loads(pickle.dumps(record)) == record


def test_the_tags_in_a_forums_pencil_grid_are_no_cells():
    words = marks(A)
    for tag, at in zip("*#-a", (A.shape.index(*cell) for cell in OPEN[::7]), strict=False):
        words[at] = tag + words[at]
    record = position(in_rows(words))
    assert record.grid == A
    assert record.candidates[A.shape.index(*OPEN[0])] == A.candidates(*OPEN[0])


def rows(between, start="", end="", blank="0"):
    return [start + between.join(str(d or blank) for d in row) + end for row in A.rows]


CODE = {
    "yaml": "\n".join(["grid:", *rows(", ", "  - [", "]")]),
    "yaml strings": "\n".join(["grid:", *rows("", '  - "', '"', ".")]),
    "yaml blocks": "\n".join(["grid:", *rows("\n  - ", "- - ")]),
    "minizinc": "n = 9;\nstart = [|\n" + "\n".join(rows(", ", end="|", blank="_")) + "];",
    "array2d": "x = array2d(1..9, 1..9, [\n" + "\n".join(rows(",", end=",")) + "]);",
    "matlab": "% a puzzle\nG = [" + "\n".join(rows(" ", end="; ...")) + "\n];",
    "r": "m <- matrix(c(" + "\n".join(rows(",", end=",")).rstrip(",") + "), 9)",
    "assignments": "\n".join(f"p[{n}] = {row}" for n, row in enumerate(rows(", ", "[", "];"))),
    "latex": "\n".join(rows(" & ", end=r" \\", blank=" ")),
    "triples": "row,col,value\n" + "".join(f"{r},{c},{d}\n" for r, c, d in TRIPLES),
    "triples from 0": "".join(f"{r - 1} {c - 1} {d}\n" for r, c, d in TRIPLES),
    "named cells": "".join(f"r{r}c{c}={d}\n" for r, c, d in TRIPLES),
    "yaml nulls": "\n".join(rows("\n  - ", "- - ", blank="null")),
    "answer first": f"answer:\n{tables(SOLVED)}puzzle:\n{tables(A)}",
    "remainders": f"f() {{\n g = {[*map(list, A.rows)]};\n if (a) {{ b = c % 3; }}\n}}",
    "facts": " ".join(f"clue({r},{c},{d})." for r, c, d in TRIPLES),
    "dict": f"clues = { {(r, c): d for r, c, d in TRIPLES} }",
    "json triples": json.dumps({"clues": TRIPLES}),
    "matlab triples": "B = [" + "\n".join(f"{r} {c} {d}" for r, c, d in TRIPLES) + "];",
    "xml rows": "<grid>\n" + "\n".join(rows("</c><c>", "<row><c>", "</c></row>", "")) + "</grid>",
    "xml cells": "<s>{}</s>".format(
        "".join(f'<cell row="{r}" col="{c}">{d}</cell>' for r, c, d in TRIPLES)
    ),
    "ksudoku": '<ksudoku><game><puzzle><graph order="9" type="sudoku"/>'
    "<values>{}</values></puzzle></game></ksudoku>".format(
        "".join("_bcdefghij"[A[col, row]] for row, col in A.shape.cells)
    ),
}


@pytest.mark.parametrize("kind", CODE)
def test_the_files_of_courses_and_programs_read(kind):
    assert grids(CODE[kind]) == [A]


def test_a_second_puzzle_under_another_key_is_not_dropped():
    assert grids(json.dumps({"board": A.rows, "spare": givens(2).rows})) == [A, givens(2)]
    assert grids(json.dumps({"board": A.rows, "initial": A.rows, "id": "0" * 20})) == [A]


def test_more_shared_samples_read_as_labelled():
    for sample in json.loads(shared_data("more-files.json").read_text()):
        found = list(read_records(shared_data("more-files") / sample["file"]))
        wanted = sample["puzzles"]
        if sample["file"] in ("export_v3.opensudoku", "solo_url.txt"):  # their labels are mirrored
            wanted = [wanted[0], "".join(wanted[0][col::9] for col in range(9))]
            assert [own.grid.to_line() in wanted for own in found] == [True]
            continue
        assert [own.grid.to_line() for own in found if own.grid] == wanted, sample["file"]
        reported = [own.line for own in found if own.error]
        assert reported == [sample["report_line"]] if "report_line" in sample else not reported


def test_the_shared_faulty_files_give_their_puzzles_and_verdicts():
    for sample in json.loads(shared_data("faults.json").read_text()):
        if "solutions" in sample and "two_files" not in sample["file"]:
            [record] = read_records(shared_data("faults") / sample["file"])
            assert [record.grid.to_line()] == sample["puzzles"], sample["file"]
            assert count_solutions(record) == sample["solutions"], sample["file"]
