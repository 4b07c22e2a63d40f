"""Puzzles written one a line, with ids, ratings, solutions or comments beside them."""

from __future__ import annotations

import re

from sudoku_core.formats.grids.cells import (
    BLANKS,
    DIGITS,
    NOT_SYMBOLS,
    from_cells,
    from_line,
    is_large,
    miscounted,
    plain,
    value_of,
    without_decimals,
)
from sudoku_core.formats.grids.companions import is_map, join_neighbours
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.text.captions import FIELD, title_beside
from sudoku_core.formats.text.separated import LONGEST_ROW, read_separated

ROUNDED = re.compile(r"\b\d[.,]\d+[Ee]\+[6-8]\d\b")  # 81 digits, after a spreadsheet
_NUMBER = re.compile(r"[-+]?\d+\.\d+(e-?\d+)?|\d+([-.])\d\d?\2\d+")
_GLUED = re.compile(r"[\d.]{60}")


def read_line(text: str, size: int | None, expected: int) -> list[Found]:
    """Return the puzzles that a line holds whole, and the faults in those that are clearly meant.

    `expected` is the side of the puzzle on the line before.
    """
    if len(text) < 16:
        return []
    text = without_decimals(text.replace("…", "..."))  # so that places in `text` and `body` agree
    body = plain(text)
    # A comment may repeat the puzzle, but in `Puzzle #3: ...` the sign starts no comment.
    before = body.partition("#")[0]
    if len(before) - len(before.translate(NOT_SYMBOLS)) >= 9:
        body = before
    fields = list(FIELD.finditer(body))
    long = (field for field in fields if len(field[0]) >= 16 and _is_cells(field[0]))
    runs = {field: read_field(field[0], size, expected) for field in long}
    whole = max((len(field[0]) for field, found in runs.items() if found.grid), default=0)
    longest = max((len(field[0]) for field in runs), default=0)
    if not whole:
        if rounded := ROUNDED.search(body):
            return [read_field(rounded[0], size)]
        if (separated := read_separated(body, size, expected)) or longest <= LONGEST_ROW:
            return separated
    if whole < 81 and longest > whole + 4:  # an id of 16 digits beside a damaged 9x9
        whole = 0
    meant = [field for field in runs if len(field[0]) == whole or _is_meant(field[0], whole)]
    meant = meant or [field for field in runs if len(field[0]) == longest][:1]
    grid = runs[meant[0]].grid
    if grid and grid.is_full() and (lost := _lost_puzzle(text, fields, meant[0], grid.shape.size)):
        return [lost]
    founds, end = [runs[field] for field in meant], meant[-1].end()
    for field in fields:
        if len(field[0]) == whole and field not in runs and is_map(field[0]):  # regions, in letters
            founds.append(Found(cause="a map of regions has no givens", rows=[field[0]]))
            end = max(end, field.end())
    title = title_beside(text[: meant[0].start()], text[end:] if whole else "")
    return [found._replace(title=title) for found in join_neighbours(founds)]


def read_field(field: str, size: int | None, expected: int = 9) -> Found:
    """Return the puzzle in a field that must hold one."""
    if len(field) == 9 * 81:  # each cell's nine candidates, present or not
        groups = [field[at : at + 9] for at in range(0, len(field), 9)]
        if all(
            own in (d, ".", "0") for group in groups for own, d in zip(group, DIGITS, strict=True)
        ):
            return from_cells([re.sub("[.0]", "", group) or "." for group in groups])
    if len(field) < 30 and ROUNDED.fullmatch(field):
        return Found(cause=f"a spreadsheet has rounded the puzzle to {field}; keep it as text")
    return from_line(field, size, expected)


def read_remains(text: str, size: int | None, in_list: bool) -> Found | None:
    """Return the fault in a line of prose that holds the remains of a puzzle, if it does."""
    for field in FIELD.finditer(plain(text).partition("#")[0]):
        word = field[0]
        # A list is reason to suspect shorter words, which elsewhere are ids and leader dots.
        if word.isdigit():
            is_puzzle = len(word) >= (9 if in_list else 17) and "0" in word
        else:
            is_puzzle = len(word) >= (5 if in_list else 8) and word.count(".") >= len(word) / 3
        if is_puzzle and _is_cells(word) and word.strip("."):
            title = title_beside(text[: field.start()], "")
            return from_line(word, size or 9)._replace(title=title)
    return None


def read_stump(text: str, neighbour: str, side: int) -> Found | None:
    """Return the fault in a line that stops soon after where its neighbour's puzzle starts."""
    fields = FIELD.finditer(neighbour)
    start = next((field.start() for field in fields if len(field[0]) == side**2), 0)
    stump = plain(text)[start:].rstrip()
    if neighbour.count(",") > 12:  # a cell a field
        stump = stump.replace(",", "").replace(" ", "")
    if not stump or stump.strip(".0123456789"):
        return None
    if start:
        is_puzzle = text[start - 1] == neighbour[start - 1]
    else:  # a number may count the puzzles, and a 0 may end them
        is_number = len(stump) < 5 and re.fullmatch(r"0|[1-9]\d*(\.\d+)?", text.strip())
        is_puzzle = not is_number
    title = title_beside(text[:start], "")
    return Found(cause=miscounted(len(stump), side), title=title) if is_puzzle else None


def _is_cells(field: str) -> bool:
    """Say whether a field is a run of cells, allowing for slips, and no number, date or rule."""
    strays = field.translate(NOT_SYMBOLS)
    if len(field) >= 100 and sum(map(is_large, strays)) >= 0.9 * len(strays) > 0:
        return True
    if len(field) < 30 and _NUMBER.fullmatch(field) and field.strip(".-1234"):
        return False
    if len(strays) > len(field) / 10:  # it may have lost the separator before its name
        return bool(_GLUED.search(field))
    return not field.strip(".0") or any(digit in field for digit in DIGITS)


def _is_meant(field: str, whole: int) -> bool:
    """Say whether a field of the wrong length is a damaged puzzle, not an id or a solution."""
    has_blanks = any(blank in field for blank in BLANKS) and bool(field.strip("."))
    is_hash = len(field) <= 64 and field.isalnum() and not field.isdigit()
    return has_blanks and len(field) > LONGEST_ROW and not (whole and is_hash)


def _lost_puzzle(
    text: str, fields: list[re.Match[str]], solution: re.Match[str], side: int
) -> Found | None:
    """Return the fault if what stands before a complete grid is its puzzle, cut short or gone."""
    if text[: solution.start()].strip(' "') in (",", ";"):
        return Found(cause=miscounted(0, side))
    for field in fields[: fields.index(solution)]:
        word = field[0]
        agrees = all(a == b for a, b in zip(word, solution[0], strict=False) if value_of(a))
        has_dots = word.count(".") > 1 or word.startswith(".")
        if _is_cells(word) and (has_dots or len(word) > 20 or (len(word) > 6 and agrees)):
            title = title_beside(text[: field.start()], "")
            return Found(cause=miscounted(len(word), side), title=title)
    return None
