"""Puzzles written one a line, with ids, ratings, solutions or comments beside them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isqrt

from sudoku_core.formats.captions import title_beside
from sudoku_core.formats.cells import (
    BLANKS,
    CELL_COUNTS,
    DIGITS,
    SYMBOLS,
    miscounted,
    plain,
    size_for,
    value_of,
)
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.lines import FIELD
from sudoku_core.formats.pairing import without_solutions
from sudoku_core.formats.separated import LONGEST_ROW, read_separated

_NUMBER = re.compile(r"[-+]?\d+\.\d+(e-?\d+)?|\d+([-.])\d\d?\2\d+")
_NOT_SYMBOLS = str.maketrans("", "", SYMBOLS)
_CANDIDATE_STRING = 729


def read_list_line(number: int, text: str, list_cells: int = 0) -> list[Finding]:
    """Return the puzzles that a line holds whole, or the fault in one that is clearly meant.

    `list_cells` is the size of the puzzle on the line before, if there was one.
    """
    body = plain(text)
    if len(body) < 16:
        return []
    if "s=" in body or "bd=" in body:
        from sudoku_core.formats.links import read_links

        if findings := read_links(number, body):
            return findings
    # A comment may repeat the puzzle, but in `Puzzle #3: ...` the sign starts no comment.
    before = body.partition("#")[0]
    if len(before) - len(before.translate(_NOT_SYMBOLS)) >= 9:
        body = before
    fields = list(FIELD.finditer(body))
    runs = [field for field in fields if len(field[0]) > 11 and _is_cells(field[0])]
    whole = [run for run in runs if _is_whole(run[0])]
    size = max((len(field[0]) for field in whole), default=0)
    longest = max((run[0] for run in runs), key=len, default="")
    if whole and (size >= 81 or len(longest) <= size + 4):
        return _read_fields(number, text, fields, [f for f in whole if len(f[0]) == size])
    if findings := read_separated(number, body):
        return findings
    if len(longest) > LONGEST_ROW or (list_cells and len(longest) > 11):
        return [_damaged(number, text, fields, list_cells)]
    return []


def read_fragment(number: int, text: str, list_cells: int) -> Finding | None:
    """Return the fault in a line of text that holds the remains of a puzzle, if it does."""
    fields = list(FIELD.finditer(plain(text).partition("#")[0]))
    for word in (field[0] for field in fields if _is_cells(field[0])):
        if word.isdigit():
            is_puzzle = len(word) >= (9 if list_cells else 17) and "0" in word
        else:
            is_puzzle = len(word) >= (5 if list_cells else 8) and word.count(".") >= len(word) / 3
        if is_puzzle and (list_cells or word.strip(".")):
            return _damaged(number, text, fields, list_cells)
    return None


def read_stump(number: int, text: str, previous: str, list_cells: int) -> Finding | None:
    """Return the fault in a line of a list that stops just after its puzzle should have begun."""
    start = next((f.start() for f in FIELD.finditer(previous) if _is_whole(f[0])), 0)
    stump = plain(text)[start:].rstrip()
    if previous.count(",") > 12:  # a cell a field
        stump = stump.replace(",", "").replace(" ", "")
    if not stump or stump.strip(".0123456789"):
        return None
    if start:
        is_puzzle = text[start - 1] == previous[start - 1]
    else:  # a number may count the puzzles, and a 0 may end them
        is_puzzle = len(stump) < 4 and stump != "0"
        is_puzzle &= stump[0] in ".0" or ".." in stump or "," in text
    cause = miscounted(len(stump), list_cells)
    return Finding(number, cause=cause, title=title_beside(text[:start], "")) if is_puzzle else None


def read_field(number: int, field: str, expected: int = 81) -> Finding:
    """Return the puzzle in a field that must hold one."""
    if len(field) == _CANDIDATE_STRING:
        groups = [field[at : at + 9] for at in range(0, len(field), 9)]
        pairs = (pair for group in groups for pair in zip(group, DIGITS, strict=True))
        if all(symbol in (digit, ".", "0") for symbol, digit in pairs):
            return from_cells([re.sub("[.0]", "", group) or "." for group in groups], [number])
    if len(field) == 81 or (len(field) in CELL_COUNTS and size_for(field) ** 2 <= len(field)):
        return from_cells(field, [number])
    cause = miscounted(len(field), 81 if size_for(field) == 9 else expected)
    strays = field.translate(_NOT_SYMBOLS)
    if strays and cause.startswith("puzzle"):
        cause += f", and holds {strays[0]!r}"
    return Finding(number, cause=cause)


def _is_whole(field: str) -> bool:
    if len(field) not in CELL_COUNTS or field.strip(SYMBOLS):
        return False
    return len(field) == 81 or size_for(field) <= isqrt(len(field))


def _is_cells(field: str) -> bool:
    """Say whether a field is a run of cells, allowing for slips, and no number, date or rule."""
    strays = field.translate(_NOT_SYMBOLS)
    if len(field) in (256, 625) and len(strays) < 0.7 * len(field) and field.isascii():
        return bool(field.strip(BLANKS[1:]))
    is_number = len(field) < 30 and _NUMBER.fullmatch(field) and field.strip(".-1234")
    if len(strays) > len(field) / 10 or is_number:
        return False
    return not field.strip(".0") or any(digit in field for digit in DIGITS)


def _damaged(number: int, text: str, fields: Sequence[re.Match[str]], list_cells: int) -> Finding:
    runs = [field for field in fields if _is_cells(field[0])]
    # Prefer a field with blanks, since the longest may be the solution.
    field = max(
        runs, key=lambda run: (len(run[0]) > 16 and bool({*run[0]} & {*BLANKS}), len(run[0]))
    )
    finding = read_field(number, field[0], list_cells or 81)
    return finding._replace(title=title_beside(text[: field.start()], ""))


def _read_fields(
    number: int, text: str, fields: Sequence[re.Match[str]], whole: Sequence[re.Match[str]]
) -> list[Finding]:
    title = title_beside(text[: whole[0].start()], text[whole[-1].end() :])
    findings = [from_cells(field[0], [number], title) for field in whole]
    first = findings[0]
    if first.grid and first.grid.is_full():
        if text[: whole[0].start()].strip(' "') in (",", ";"):  # an empty field, then its solution
            return [Finding(number, cause=miscounted(0, len(whole[0][0])))]
        for field in fields:
            if field.start() < whole[0].start() and _is_cut_from(field[0], whole[0][0]):
                finding = read_field(number, field[0], len(whole[0][0]))
                if finding.grid:
                    finding = Finding(number, cause=miscounted(len(field[0]), len(whole[0][0])))
                return [finding._replace(title=title_beside(text[: field.start()], ""))]
    return without_solutions(findings)


def _is_cut_from(field: str, solution: str) -> bool:
    """Say whether a field before a complete grid is its damaged puzzle, and not an id."""
    if not _is_cells(field):
        return False
    if len(field) > 20 or not field.strip(".") or field.count(".") > 1 or field.startswith("."):
        return True
    pairs = zip(field, solution, strict=False)
    agrees = all(symbol == digit for symbol, digit in pairs if value_of(symbol))
    return len(field) > 6 and agrees
