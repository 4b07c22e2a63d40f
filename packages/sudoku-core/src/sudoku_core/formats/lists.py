"""Puzzles written one a line, with ids, ratings, solutions or comments beside them."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isqrt

from sudoku_core.formats.cells import (
    BLANKS,
    CELL_COUNTS,
    DIGITS,
    SYMBOLS,
    is_cell,
    is_marks,
    miscounted,
    plain,
    size_for,
    value_of,
)
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.pairing import differences, solves

_SEPARATORS = " \t,;:|\"'`#=&/()[]<>"
_FIELD = re.compile(rf"[^\s{re.escape(_SEPARATORS)}]+")
_NUMBER = re.compile(r"[-+]?\d+\.\d+(e-?\d+)?|\d+([-.])\d\d?\2\d+")
_NOT_SYMBOLS = str.maketrans("", "", SYMBOLS)
# Anything shorter may be a row of a table, even a 25x25 one.
_LONGEST_ROW = 27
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
    fields = list(_FIELD.finditer(body))
    whole = [field for field in fields if _is_whole(field[0])]
    size = max((len(field[0]) for field in whole), default=0)
    longest = max((field[0] for field in fields if _is_cells(field[0])), key=len, default="")
    if whole and (size >= 81 or len(longest) <= size + 4):
        return _read_fields(number, text, fields, [f for f in whole if len(f[0]) == size])
    if findings := _read_spread(number, body):
        return findings
    if len(longest) > _LONGEST_ROW or (list_cells and len(longest) > 11):
        return [_damaged(number, text, fields, list_cells)]
    return []


def read_fragment(number: int, text: str, list_cells: int) -> Finding | None:
    """Return the fault in a line of text that holds the remains of a puzzle, if it does."""
    fields = list(_FIELD.finditer(plain(text).partition("#")[0]))
    for word in (field[0] for field in fields if _is_cells(field[0])):
        if word.isdigit():
            is_puzzle = len(word) >= (9 if list_cells else 17) and "0" in word
        else:
            is_puzzle = len(word) >= (5 if list_cells else 8) and word.count(".") >= len(word) / 3
        if is_puzzle and (list_cells or word.strip(".")):
            return _damaged(number, text, fields, list_cells)
    return None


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
    if len(field) not in CELL_COUNTS or field.strip(SYMBOLS) or not _is_cells(field):
        return False
    return len(field) == 81 or size_for(field) <= isqrt(len(field))


def _is_cells(field: str) -> bool:
    """Say whether a field is a run of cells, allowing for slips, and no number, date or rule."""
    strays = field.translate(_NOT_SYMBOLS)
    if len(field) in (256, 625) and len(strays) < 0.7 * len(field) and field.isascii():
        return bool(field.strip(BLANKS[1:]))
    if len(strays) > len(field) / 10 or (len(field) < 30 and _NUMBER.fullmatch(field)):
        return False
    return not field.strip(".0") or any(digit in field for digit in DIGITS)


def _damaged(number: int, text: str, fields: Sequence[re.Match[str]], list_cells: int) -> Finding:
    runs = [field for field in fields if _is_cells(field[0])]
    # Prefer a field with blanks, since the longest may be the solution.
    field = max(
        runs, key=lambda run: (len(run[0]) > 16 and bool({*run[0]} & {*BLANKS}), len(run[0]))
    )
    finding = read_field(number, field[0], list_cells or 81)
    return finding._replace(title=_title(text[: field.start()], ""))


def _read_fields(
    number: int, text: str, fields: Sequence[re.Match[str]], whole: Sequence[re.Match[str]]
) -> list[Finding]:
    title = _title(text[: whole[0].start()], text[whole[-1].end() :])
    findings = [from_cells(field[0], [number], title) for field in whole]
    first = findings[0]
    if first.grid and first.grid.is_full():
        for field in fields:
            if field.start() < whole[0].start() and _is_cut_from(field[0], whole[0][0]):
                finding = read_field(number, field[0], len(whole[0][0]))
                if finding.grid:
                    finding = Finding(number, cause=miscounted(len(field[0]), len(whole[0][0])))
                return [finding._replace(title=_title(text[: field.start()], ""))]
    return _without_solutions(findings)


def _is_cut_from(field: str, solution: str) -> bool:
    """Say whether a field before a complete grid is its damaged puzzle, and not an id."""
    if not _is_cells(field):
        return False
    if len(field) > 20 or not field.strip(".") or field.count(".") > 1 or field.startswith("."):
        return True
    pairs = zip(field, solution, strict=False)
    agrees = all(symbol == digit for symbol, digit in pairs if value_of(symbol))
    return len(field) > 6 and agrees


def _without_solutions(findings: list[Finding]) -> list[Finding]:
    """Of the grids on one line, leave out those that solve their neighbour."""
    kept = findings[:1]
    for finding in findings[1:]:
        last = kept[-1]
        if finding.grid and finding.grid.is_full() and not last.grid:
            continue
        if finding.grid and last.grid:
            if solves(last.grid, finding.grid) or finding.grid == last.grid:
                kept[-1] = finding
                continue
            lost = differences(last.grid, finding.grid)
            # A slip or two in the puzzle does not make its solution a second puzzle.
            if finding.grid.is_full() and len(lost) <= last.grid.filled // 10 and last.grid.filled:
                if lost:
                    cell = last.grid.shape.cells[lost[0]]
                    kept[-1] = last._replace(notice=f"the solution beside it differs at {cell}")
                continue
        kept.append(finding)
    return kept


def _title(before: str, after: str) -> str:
    """Return the id before a puzzle and the name after it; a bare rating is no name."""
    name = after.strip(" \t,;:|\"'`#=])>")
    if after.lstrip("\"'")[:1] in (",", ";", "\t") and "#" not in after:
        delimiter = after.lstrip("\"'")[0]
        name = next((part for part in name.split(delimiter) if _has_letter(part)), "").strip(' "')
    if name.startswith("(") and "(" not in name[1:]:
        name = name[1:]
    elif name.count("(") > name.count(")"):
        name += ")"
    parts = ("" if "://" in before else before.strip(_SEPARATORS + "."), name * _has_letter(name))
    return " ".join(filter(None, parts))


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _read_spread(number: int, body: str) -> list[Finding]:
    """Read a line whose cells are separated: one by one, by boxes or by rows."""
    if len(body) == 81 and not body.strip(f" {DIGITS}") and _has_holes(body):
        return [from_cells(body.replace(" ", "."), [number])]
    delimiter = max(",;\t", key=body.count)
    if body.count(delimiter) >= 12:
        rows = body.strip().removesuffix(".").split(".")
        if len(rows) > 3 and not re.search(
            rf"{delimiter} ?\.{delimiter}|\d\.0{delimiter}\d\.0", body
        ):
            body = delimiter.join(rows)  # dots between the rows
        words = [word.strip(" \"'()") for word in body.split(delimiter)]
        if words[-1] == "" and (len(words) - 1 in CELL_COUNTS or words.count("") == 1):
            words.pop()
    else:
        words = _FIELD.findall(body)
    if len(words) <= 11 and all(_is_pencilled(word) for word in words[1:-1]):
        return []  # a row of a table
    width = max(set(lengths := [len(word) or 1 for word in words]), key=lengths.count, default=0)
    if len(words) == 81 and sum(map(is_marks, words)) > 1:
        return [from_cells(words, [number])]

    def is_part(word: str) -> bool:
        return is_cell(word) if width == 1 else len(word) > 1 and not word.strip(SYMBOLS)

    places = [place for place, word in enumerate(words) if is_part(word)]
    if not places or len(places) < 0.8 * len(words):
        return []
    parts = words[places[0] : places[-1] + 1]
    cells = parts if width == 1 else list("".join(parts))
    if (
        not any(cell.isdigit() or cell == "." for cell in cells)
        or len({*cells} & {"-", "."}) == len({*cells}) > 1
    ):
        return []
    title = _title(" ".join(words[: places[0]]), " ".join(["", *words[places[-1] + 1 :]]))
    is_even = width == 1 or all(len(part) == width for part in parts)
    if is_even and len(cells) == 2 * 81:
        return _without_solutions(
            [from_cells(half, [number], title) for half in (cells[:81], cells[81:])]
        )
    if is_even and len(cells) in CELL_COUNTS and size_for(cells) ** 2 <= len(cells):
        if all(map(is_cell, cells)) or len(cells) == 81:
            return [from_cells(cells, [number], title)]
    is_marks_row = len(words) <= 11 and {*cells} <= {*DIGITS} and len(cells) < 70
    if len(cells) <= _LONGEST_ROW or is_marks_row or len(parts) < 3:
        return []
    cause = miscounted(len(cells)) if len(cells) != 81 else "the cells come in uneven groups"
    return [Finding(number, cause=cause, title=title)]


def _is_pencilled(word: str) -> bool:
    return len(word) == 1 or (is_marks(word) and list(word.lstrip("u")) == sorted(word.lstrip("u")))


def _has_holes(body: str) -> bool:
    """Tell a puzzle with spaces for blanks from a row of pencil marks that is as long."""
    words = body.split()
    return len(words) > 1 and (len(words) > 11 or any(list(w) != sorted(set(w)) for w in words))
