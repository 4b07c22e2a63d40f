"""Lines that no reader took, but that hold what is left of a listed puzzle."""

from __future__ import annotations

import re

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.formats.grids.cells import from_line, plain
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.limits import MAX_LINE
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.sources.decoding import Cursor
from sudoku_core.formats.text.captions import FIELD, title_beside
from sudoku_core.formats.text.lines import LineKind, TextLine, classify
from sudoku_core.formats.text.lists import cut_short, is_cells

_MAY_BE_STUMP = pattern(r"(\.\.\d*|00\d+|\d{5}|\.\d\.)\.*$")
_AFTER_AN_ID = pattern(r"[\s,;][\d.]{81}")
# The shortest words that are taken for what is left of a puzzle, outside a list and in one.
_SHORTEST_ZEROS = (SMALLEST**2 + 1, 9)  # an id may have 16 digits
_SHORTEST_DOTS = (8, 5)  # a version or a section may be 1.2.3.4
_LONGEST_COUNT = 4  # digits in a line that gives the number of puzzles


def read_remains(
    line: TextLine, listed: str, side: int, cursor: Cursor, size: int | None
) -> Found | None:
    """Return the fault in a line, if it has one. `listed` is the last line of a list above it."""
    stump = None
    if listed:
        stump = _stump(line.text, listed, side)
        if stump and len(line.cells) in SIZES:  # with a row below it, it starts a table
            width = len(classify(0, _below(cursor)).cells)
            stump = None if SMALLEST <= width <= LARGEST else stump
    elif line.kind is LineKind.PROSE and _MAY_BE_STUMP.search(line.text[-81:]):
        # Only a list's second line shows that its first was a puzzle cut short, and no title.
        stump = (
            _stump(line.text, below, 9) if _AFTER_AN_ID.search(below := _below(cursor)) else None
        )
    if stump or line.kind is not LineKind.PROSE:
        return stump
    return _in_prose(line.text, size, bool(listed))


def _below(cursor: Cursor) -> str:
    return next(cursor.ahead(), "")[:MAX_LINE]


def _in_prose(text: str, size: int | None, in_list: bool) -> Found | None:
    """Return the fault in a line of prose that holds the remains of a puzzle, if it does."""
    for field in FIELD.finditer(plain(text).partition("#")[0]):
        word = field[0]
        if word.isdigit():
            is_puzzle = len(word) >= _SHORTEST_ZEROS[in_list] and "0" in word
        else:  # over a third of a puzzle's cells are blank
            is_puzzle = _SHORTEST_DOTS[in_list] <= len(word) <= 3 * word.count(".")
        if is_puzzle and is_cells(word) and word.strip("."):
            return from_line(word, size or 9)._replace(title=title_beside(text[: field.start()]))
    return None


def _stump(text: str, neighbour: str, side: int) -> Found | None:
    """Return the fault in a line that stops soon after where its neighbour's puzzle starts."""
    start = next((own.start() for own in FIELD.finditer(neighbour) if len(own[0]) == side**2), 0)
    stump = plain(text)[start:].rstrip()
    if neighbour.count(",") >= side**2 - 1:  # a cell a field
        stump = re.sub("[, ]", "", stump)
    if not stump or stump.strip(".0123456789"):
        return None
    if start:
        is_puzzle = text[start - 1] == neighbour[start - 1]
    else:  # a number may count the puzzles, and a 0 may end them
        is_puzzle = len(stump) > _LONGEST_COUNT or not re.fullmatch(r"0|[1-9][\d.]*", text.strip())
    return cut_short(stump, side, text[:start]) if is_puzzle else None
