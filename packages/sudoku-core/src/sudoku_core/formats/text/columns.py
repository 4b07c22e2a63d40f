"""CSV with a puzzle a record, where a header says which column is which."""

from __future__ import annotations

import re
from typing import NamedTuple

from sudoku_core.formats.grids.cells import (
    SHEET_ERROR,
    SYMBOLS,
    from_cells,
    is_bare,
    packed_grid,
    plain,
)
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.grids.names import (
    MASK,
    PUZZLE_NAMES,
    RULES,
    TITLE_NAMES,
    rules_unread,
    unguarded,
)
from sudoku_core.formats.text.lists import ROUNDED, read_field

_MOST_WORDS = 4  # in a column's name; more are a sentence with a comma in it


class Header(NamedTuple):
    """The columns of a CSV list."""

    delimiter: str
    width: int
    puzzle: slice
    title: int | None
    notice: str = ""

    def read(self, text: str, size: int | None, expected: int) -> Found | None:
        """Return the record in a line, or None if the line does not have these columns."""
        fields = _split(text, self.delimiter)
        if len(fields) < self.puzzle.stop or any(fields[self.width :]) or not any(fields):
            return None
        title = fields[self.title] if self.title is not None and self.title < len(fields) else ""
        if size in (None, 9) and is_bare(field := fields[self.puzzle.start]):  # as most are
            return Found(packed_grid(field), "", unguarded(title), self.notice, tie=Tie.APART)
        cells = [plain(field) for field in fields[self.puzzle]]
        field = cells[0].removeprefix("'").removeprefix('="').removesuffix('"')
        if len(cells) > 1:
            found = from_cells(cells) if len(fields) == self.width else None
        elif re.fullmatch(SHEET_ERROR, field):
            found = Found(cause=f"the puzzle's column holds {field!r}")
        elif len(field.strip(SYMBOLS)) > 1 and re.search(r"[\s\[|/,:]", field):
            # It is written out in rows or brackets, or is a link, which other readers know.
            found = read_field(field, size) if ROUNDED.fullmatch(field) else None
        else:
            found = read_field(field, size, expected)
        if found is None:
            return None
        return found._replace(title=unguarded(title), tie=Tie.APART).noting(self.notice)


def read_header(text: str) -> Header | None:
    """Return the columns that a line names, if it names a puzzle's among several."""
    delimiter = max(",;\t|", key=text.count)
    names = [re.findall("[a-z]+", field.lower()) for field in _split(text, delimiter)]
    title = _column(names, TITLE_NAMES)
    # An id, then a column for each cell, and perhaps a rating.
    if len(names) - 81 in (1, 2) and (title == 0 or not names[0]):
        return Header(delimiter, len(names), slice(1, 1 + 81), 0)
    if sum(map(bool, names)) < 2 and "".join(map("".join, names)) not in PUZZLE_NAMES:
        return None  # a title in a spreadsheet's cell
    if len(names) < 2 or max(map(len, names)) > _MOST_WORDS or re.search(r"[\d.]{4}", text):
        return None
    others = {*TITLE_NAMES, "solution", "solutions", "solved", "rating"}
    puzzle = _column([words * others.isdisjoint(words) for words in names], PUZZLE_NAMES)
    if puzzle is None:
        return None
    if title is None and puzzle > 0 and not names[0]:
        title = 0
    others = {word for column, words in enumerate(names) if column != puzzle for word in words}
    if "regions" in others or any(map(MASK.fullmatch, others - {"givens", "clues"})):
        return None  # read as a plain list, a puzzle is joined to the grids beside it
    rules = [word for words in names for word in words if RULES.fullmatch(word)]
    return Header(delimiter, len(names), slice(puzzle, puzzle + 1), title, rules_unread(rules))


def _column(names: list[list[str]], wanted: tuple[str, ...]) -> int | None:
    found = (column for word in wanted for column, words in enumerate(names) if word in words)
    return next(found, None)


def _split(text: str, delimiter: str) -> list[str]:
    if '"' not in text:
        return [field.strip() for field in text.split(delimiter)]
    import csv

    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:
        return []
    return [field.strip() for field in fields]
