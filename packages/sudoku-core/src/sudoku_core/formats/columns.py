"""CSV with a puzzle a record, where a header says which column is which."""

from __future__ import annotations

import re
from typing import NamedTuple

from sudoku_core.formats.cells import SYMBOLS, plain
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.lists import read_field

PUZZLE_NAMES = (
    *("puzzle", "puzzles", "quiz", "quizzes", "question", "problem", "mission", "unsolved"),
    *("initial", "start", "original", "givens", "clues", "board", "grid", "sudoku"),
)
TITLE_NAMES = ("title", "name", "label", "id", "no", "number", "index")
SOLUTION = re.compile(r"(?i)solution|(?<!un)solved|answer")
# A spreadsheet runs a field that starts with one of these, unless an apostrophe comes first.
FORMULA_STARTS = ("=", "+", "-", "@", "'")


class Header(NamedTuple):
    """The columns of a CSV list."""

    delimiter: str
    width: int
    puzzle: slice
    title: int | None

    def read(self, number: int, text: str, expected: int) -> Finding | None:
        """Return the record in a line, or None if the line does not have these columns."""
        fields = _split(text, self.delimiter)
        if len(fields) < self.puzzle.stop or any(fields[self.width :]):
            return None
        title = fields[self.title] if self.title is not None and self.title < len(fields) else ""
        if title.startswith("'") and title[1:].startswith(FORMULA_STARTS):
            title = title[1:]
        cells = [plain(field) for field in fields[self.puzzle]]
        if len(cells) > 1:
            return from_cells(cells, [number], title) if len(fields) == self.width else None
        field = cells[0].removeprefix("'").removeprefix('="').removesuffix('"')
        if re.fullmatch(r"\d[.,]\d+[Ee]\+\d\d", field):
            cause = f"a spreadsheet has rounded the puzzle to {field}; keep that column as text"
            return Finding(number, cause=cause, title=title)
        if len(field.strip(SYMBOLS)) > 1 and re.search(r"[\s\[|/,]", field):
            return None  # written out in rows or brackets, which other readers know
        return read_field(number, field, expected)._replace(title=title)


def read_header(text: str) -> Header | None:
    """Return the columns that a line names, if it names a puzzle's."""
    delimiter = max(",;\t|", key=text.count)
    names = [re.findall("[a-z]+", field.lower()) for field in _split(text, delimiter)]
    title = _column(names, TITLE_NAMES)
    if len(names) in (82, 83) and (title == 0 or not names[0]):  # an id, then a cell a column
        return Header(delimiter, len(names), slice(1, 82), 0)
    if any(len(words) > 4 for words in names) or re.search(r"[\d.]{4}", text):
        return None
    others = {*TITLE_NAMES, "solution", "solutions", "solved", "rating"}
    puzzle = _column([words * others.isdisjoint(words) for words in names], PUZZLE_NAMES)
    if puzzle is None or (len(names) == 1 and len(names[0]) > 1):
        return None
    if title is None and puzzle > 0 and not names[0]:
        title = 0
    return Header(delimiter, len(names), slice(puzzle, puzzle + 1), title)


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
