"""Puzzles in JSON and array literals, at any depth and under any key."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence

from sudoku_core.errors import FormatError
from sudoku_core.formats.cells import CELL_COUNTS, is_cell, miscounted, plain, size_for
from sudoku_core.formats.columns import PUZZLE_NAMES, SOLUTION, TITLE_NAMES
from sudoku_core.formats.decoding import Cursor
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.limits import MAX_DEPTH, MAX_DOCUMENT, MAX_LINE, TOO_LARGE
from sudoku_core.formats.lines import Kind, classify, is_row, split_cells
from sudoku_core.formats.lists import read_field, read_fragment, read_list_line
from sudoku_core.formats.literals import literal_end, literal_start, parse_literal
from sudoku_core.formats.rows import usual
from sudoku_core.formats.tables import check_rows, read_tables
from sudoku_core.shape import SIZES

_CUT_SHORT = "the bracket that opens here is never closed; is the text cut short?"
_LAST_LINE = re.compile(r"\n[\]}].*\n|\n(?=[\nA-Za-z=])")
_VARIABLE = re.compile(r"(\w+)[\[\]\d ]*=[^=]*$")
_PROGRESS = re.compile(r"(?i)candidate|notes|pencil|marks|cages|regions|moves|history|colou?r")
_PLAIN_NAMES = {*PUZZLE_NAMES, "", "rows", "data", "cells", "value", "values", "grids", "boards"}
_GIVEN_FLAGS = ("given", "isGiven", "fixed", "isFixed", "locked", "readonly", "readOnly", "initial")


def read_literals(
    number: int, text: str, start: int | None, cursor: Cursor, title: str
) -> Iterator[Finding]:
    """Yield the puzzles of the literals that start in a line, taking more lines as they need."""
    while start is not None:
        variable = _VARIABLE.search(text[max(start - 80, 0) : start])
        if variable and variable[1].lower() not in _PLAIN_NAMES:
            title = variable[1]
        text = text[start:]
        if (value := _json_line(text)) is not None:
            yield from _search(value, number, title)
            return
        end = literal_end(text, number)
        if end is None and _is_cut_record(text, cursor):
            yield Finding(number, cause=_CUT_SHORT)
            return
        if end is None:
            text, end = _take_lines(text, number, cursor)
        last = None
        for last in _search(parse_literal(text[:end], number), number, title):
            yield last
        if end is None:
            if last is None or last.grid:
                yield Finding(number, cause=_CUT_SHORT)
            return
        number += text.count("\n", 0, end)
        text, title = text[end : end + MAX_LINE], ""
        start = literal_start(text)


def _json_line(text: str) -> object:
    """The quick way for a list of JSON lines, where every value has the same line number."""
    if text.count("[") + text.count("{") > MAX_DEPTH:
        return None
    try:
        return json.loads(text)
    except ValueError:
        return None


def _is_cut_record(text: str, cursor: Cursor) -> bool:
    """Say whether an unclosed line is one of many JSON lines, and must not swallow the rest."""
    following = cursor.peek(4096).split("\n")[:2]
    return following[0][:2] == text[:2] and all(
        _json_line(line) is not None for line in following if line
    )


def _take_lines(text: str, number: int, cursor: Cursor) -> tuple[str, int | None]:
    """Return the lines up to the literal's closing bracket, and the place of that bracket."""
    size = 2048
    while True:
        more = cursor.peek(size)
        is_all = len(more) < size
        whole = f"{text}\n{more if is_all else more[: more.rfind(chr(10)) + 1]}"
        end = literal_end(whole, number)
        if end is not None or is_all:
            if end is not None:
                stop = whole.index("\n", end) + 1
            else:  # leave what follows the damaged literal for the next reader
                last = _LAST_LINE.search(whole, len(text))
                stop = last.end() if last else len(whole)
            cursor.skip(stop - len(text) - 1)
            return whole[:stop].removesuffix("\n"), end
        if size + len(text) > MAX_DOCUMENT:
            raise FormatError(TOO_LARGE, line=number)
        size = min(size * 8, MAX_DOCUMENT + 1 - len(text))


def _search(value: object, line: int, title: str) -> Iterator[Finding]:
    line = getattr(value, "line", line)
    if isinstance(value, dict):
        yield from _search_fields(value, line, title)
    elif isinstance(value, str):
        for finding in _read_string(value, line):
            yield finding._replace(title=finding.title or title)
    elif isinstance(value, list):
        found = _read_array(value, line)
        # Where a bracket was left open, the grids that follow have ended up among the rows.
        inner = [item for item in value if not _row(item)] if found and not found.grid else []
        strays = [finding for item in inner for finding in _search(item, line, "")]
        if found:
            yield (Finding(line, cause=_CUT_SHORT) if strays else found)._replace(title=title)
            yield from strays
        else:
            for item in value:
                yield from _search(item, line, title)


def _search_fields(fields: dict[str, object], line: int, title: str) -> Iterator[Finding]:
    by_name = {name.lower(): value for name, value in fields.items()}
    names = (by_name.get(name) for name in TITLE_NAMES)
    title = next((str(name) for name in names if isinstance(name, str | int)), title)
    for name in PUZZLE_NAMES:
        value = by_name.get(name)
        # Beside a puzzle that is called so, other grids are its solution or a player's progress.
        if isinstance(value, str) and (findings := _read_named(value, name, line)):
            yield from (finding._replace(title=title, apart=True) for finding in findings)
            return
        if (
            name == "puzzle"
            and name in by_name
            and any(map(SOLUTION.search, by_name))
            and not isinstance(value, list | dict)
        ):
            yield read_field(line, str(value or ""))._replace(title=title)
            return
        if isinstance(value, list | dict) and name != "puzzles":
            findings = list(_search(value, line, title))
            if findings:
                yield from findings
                return
    found = False
    for is_last_resort in (False, True):
        for key, value in fields.items():
            name = key.partition("\n")[0]
            if bool(SOLUTION.search(name)) != is_last_resort or _PROGRESS.search(name):
                continue
            if name.lower() in (*TITLE_NAMES, "error"):
                continue
            is_plain = name.lower() in _PLAIN_NAMES
            for finding in _search(value, line, title if title or is_plain else name):
                found = True
                yield finding
        if found:
            return


def _read_named(text: str, name: str, line: int) -> list[Finding]:
    """Read the string under a key that names a puzzle."""
    line = getattr(text, "line", line)
    if len(text) == 81 and " " not in text:
        return [read_field(line, plain(text))]
    findings = _read_string(text, line)
    if not findings and name == "puzzle" and (len(text) in CELL_COUNTS or not text.strip(".0")):
        return [read_field(line, text)]
    return findings


def _read_string(text: str, line: int) -> list[Finding]:
    if not 8 <= len(text) <= MAX_LINE:
        return []
    if "\n" in text.strip():
        findings, _ = read_tables([classify(*pair) for pair in enumerate(text.split("\n"))])
        return [finding._replace(line=line) for finding in findings]
    if findings := read_list_line(line, text):
        return findings
    fragment = read_fragment(line, text, 0)
    return [fragment] if fragment else []


def _read_array(items: Sequence[object], line: int) -> Finding | None:
    """Return the grid that a list is, flat or in rows; None if it is something else."""
    if len(items) < 2 or len(items) > 625:
        return None
    cells = _cells(items)
    if cells and is_row(cells):
        if len(cells) == 81 or (len(cells) in CELL_COUNTS and size_for(cells) ** 2 <= len(cells)):
            return from_cells(cells, [line]) if sum(map(is_cell, cells)) > len(cells) / 2 else None
        if len(cells) > 36 and all(map(is_cell, cells)):
            return Finding(line, cause=miscounted(len(cells)))
    rows = [_row(item) for item in items]
    width = usual(map(len, rows))
    is_table = sum(map(_is_mostly_cells, rows)) > len(rows) / 2
    if not is_table or width < 4 or (width not in SIZES and len(rows) not in (*SIZES, width)):
        return None
    is_small = all(size_for(row) == 4 and all(map(is_cell, row)) for row in rows)
    if width > 25 or (width == 16 and is_small):
        return None  # whole puzzles
    return check_rows(rows, [getattr(item, "line", line) for item in items])


def _is_mostly_cells(row: Sequence[str]) -> bool:
    return sum(map(is_cell, row)) > len(row) / 3


def _row(item: object) -> tuple[str, ...]:
    if isinstance(item, list):
        return _cells(item)
    if not isinstance(item, str) or len(item) > 200:
        return ()
    if len(item) in SIZES and not item.strip(" 123456789"):
        return tuple(item.replace(" ", "."))
    return split_cells(plain(item)) if classify(0, item).kind is Kind.ROW else ()


def _cells(items: Sequence[object]) -> tuple[str, ...]:
    """Return the text of each item, or nothing if the items are no cells."""
    cells = []
    for item in items:
        if isinstance(item, dict) and "value" in item:
            flags = [item[flag] for flag in _GIVEN_FLAGS if flag in item]
            is_entry = any(flag in (False, "false") for flag in flags)
            item = None if is_entry or item.get("editable") in (True, "true") else item["value"]
        if isinstance(item, list | dict):
            return ()
        text = plain(str(item)).strip()
        cells.append(text[0] if len(text) == 2 and text[1] == "." and text[0].isdigit() else text)
    return tuple(cells)
