"""Puzzles written one a line, with ids, ratings, solutions or comments beside them."""

from __future__ import annotations

import re

from sudoku_core.board.shape import SMALLEST
from sudoku_core.formats.grids.cells import (
    BLANKS,
    DIGITS,
    NOT_SYMBOLS,
    from_cells,
    from_line,
    is_large,
    miscounted,
    packed_grid,
    plain,
    value_of,
    without_decimals,
)
from sudoku_core.formats.grids.companions import is_map, join_neighbours, solves
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.text.captions import FIELD, title_beside
from sudoku_core.formats.text.separated import LONGEST_ROW, read_separated

ROUNDED = pattern(r"\b\d[.,]\d{1,20}[Ee]\+[6-8]\d\b")  # 81 digits, after a spreadsheet
_FEWEST_CELLS = SMALLEST**2
# A 9x9 with blanks, among words that are too short to be anything but an id, a name or a rating.
_PLAIN_ENTRY = pattern(
    r"(\w{1,15}[ \t,;]+|)"
    r"((?=\d*[.0])[0-9.]{81})"
    r"(?:[ \t,;]([1-9]{81}))?"  # its solution
    r"((?:[ \t,;]+[\w.]{1,15})*(?:[ \t]*#[\w ]*)?)"
)
_NUMBER = pattern(r"[-+]?\d{1,12}\.\d{1,18}(e-?\d+)?", r"\d+([-.])\d\d?\2\d+")  # or a date
_GLUED = pattern(r"[\d.]{60}")  # most of a puzzle, which lost the separator before its name
_HASH = pattern(r"(?!\d+$)[^\W_]{1,64}")  # SHA-256 is the longest in use
_CANDIDATES = pattern("(?:{}){{81}}".format("".join(f"[{digit}.0]" for digit in DIGITS)))
_STRAYS = 0.1  # the share of a field's symbols that may be slips
_LONGEST_ID = 20  # digits, as in a 64-bit number
_BY_CHANCE = 6  # so many digits of an id may agree with a solution


def read_plain(text: str, number: int) -> Found | None:
    """The quick way for the commonest kind of line. `read_line` would give the same."""
    if not (entry := _PLAIN_ENTRY.fullmatch(text)):
        return None
    before, cells, solution, after = entry.groups()
    grid = packed_grid(cells)
    if solution and not solves(packed_grid(solution), grid):
        return None
    return Found(
        grid, "", title_beside(before, after), "", number, range(number, number + 1), Tie.LISTED
    )


def read_line(text: str, size: int | None, expected: int = 9) -> list[Found]:
    """Return the puzzles that a line holds whole, and the faults in those that are clearly meant.

    `expected` is the side of the puzzle on the line before.
    """
    if len(text) < _FEWEST_CELLS:
        return []
    text = without_decimals(text.replace("…", "..."))  # so that places in `text` and `body` agree
    body = plain(text)
    # A comment may repeat the puzzle, but in `Puzzle #3: ...` no row of cells comes before it.
    before = body.partition("#")[0]
    if len(before) - len(before.translate(NOT_SYMBOLS)) >= 9:
        body = before
    fields = list(FIELD.finditer(body))
    long = (field for field in fields if len(field[0]) >= _FEWEST_CELLS and is_cells(field[0]))
    runs = {field: read_field(field[0], size, expected) for field in long}
    whole = max((len(field[0]) for field, found in runs.items() if found.grid), default=0)
    longest = max((len(field[0]) for field in runs), default=0)
    if not whole:
        if rounded := ROUNDED.search(body):
            return [read_field(rounded[0], size)]
        if (separated := read_separated(body, size, expected)) or longest <= LONGEST_ROW:
            return separated
    if whole < 81 and longest > whole + SMALLEST:  # an id of 16 digits beside a damaged 9x9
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
    if len(field) == 9 * 81 and _CANDIDATES.fullmatch(field):  # nine places for each cell
        return from_cells([re.sub("[.0]", "", own) or "." for own in re.findall(".{9}", field)])
    if ROUNDED.fullmatch(field):
        return Found(cause=f"a spreadsheet has rounded the puzzle to {field}; keep it as text")
    return from_line(field, size, expected)


def is_cells(field: str) -> bool:
    """Say whether a field is a run of cells, allowing for slips, and no number, date or rule."""
    strays = field.translate(NOT_SYMBOLS)
    if len(field) >= 10**2 and sum(map(is_large, strays)) >= (1 - _STRAYS) * len(strays) > 0:
        return True
    if _NUMBER.fullmatch(field) and field.strip(".-1234"):  # with small digits, it may be a 4x4
        return False
    if len(strays) > _STRAYS * len(field):
        return bool(_GLUED.search(field))
    return not field.strip(".0") or any(digit in field for digit in DIGITS)


def _is_meant(field: str, whole: int) -> bool:
    """Say whether a field of the wrong length is a damaged puzzle, not an id or a solution."""
    has_blanks = any(blank in field for blank in BLANKS) and bool(field.strip("."))
    return has_blanks and len(field) > LONGEST_ROW and not (whole and _HASH.fullmatch(field))


def _lost_puzzle(
    text: str, fields: list[re.Match[str]], solution: re.Match[str], side: int
) -> Found | None:
    """Return the fault if what stands before a complete grid is its puzzle, cut short or gone."""
    if text[: solution.start()].strip(' "') in (",", ";"):
        return cut_short("", side, "")
    for field in fields[: fields.index(solution)]:
        word = field[0]
        agrees = all(a == b for a, b in zip(word, solution[0], strict=False) if value_of(a))
        has_dots = word.count(".") > 1 or word.startswith(".")
        if is_cells(word) and (has_dots or len(word) > (_BY_CHANCE if agrees else _LONGEST_ID)):
            return cut_short(word, side, text[: field.start()])
    return None


def cut_short(cells: str, side: int, before: str) -> Found:
    """Return the fault for too few cells, with the title that stands before them."""
    return Found(cause=miscounted(len(cells), side), title=title_beside(before))
