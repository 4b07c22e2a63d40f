"""A puzzle on one line whose cells are separated: one by one, by boxes or by rows."""

from __future__ import annotations

import re
from collections import Counter
from math import isqrt

from sudoku_core.board.shape import SMALLEST
from sudoku_core.formats.grids.cells import (
    DIGITS,
    LABELLED_ROW,
    SYMBOLS,
    WIDEST,
    from_cells,
    from_line,
    is_cell,
    is_large,
    value_of,
)
from sudoku_core.formats.grids.companions import join_neighbours
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.grids.marks import MARKS, is_rising
from sudoku_core.formats.text.captions import FIELD, title_beside

LONGEST_ROW = WIDEST + 2  # a line with no more cells may be a table's row, with two labels
_CELL_WORDS = 0.7  # the share of a line's words that are cells, beside an id, a name and a rating
_MOST_COLUMNS = 12  # in a list; with more delimiters, each cell has a field


def read_separated(body: str, size: int | None, expected: int) -> list[Found]:
    """Return the puzzle in a line, or its fault; nothing if the line is something else."""
    words = _words(body)
    # Spaces are the blanks of 81 characters, unless they part 41 cells.
    if len(body) == 81 and not body.strip(f" {DIGITS}") and len(words) != 41:
        is_marks = len(words) == 9 and _is_row(words)
        return [] if is_marks else [from_cells(body.replace(" ", "."))]
    if _is_row(words):
        return []
    if len(words) == 81 and all(map(MARKS.fullmatch, words)) and not all(map(is_cell, words)):
        return [from_cells(words)]
    singles = [is_cell(word) or (len(words) >= 10**2 and is_large(word)) for word in words]
    lengths = (1 if single else len(word) for word, single in zip(words, singles, strict=True))
    [(width, _)] = Counter(lengths).most_common(1)
    # A box or a row may have gained or lost a few cells. Other words are an id or a rating.
    fits = singles if width == 1 else [_is_group(word, width) for word in words]
    if sum(fits) < max(SMALLEST - 1, _CELL_WORDS * len(words)):
        return []
    first, last = fits.index(True), len(words) - fits[::-1].index(True)
    parts = words[first:last]
    cells = parts if width == 1 else list("".join(parts))
    if not any(value_of(cell) or is_large(cell) for cell in cells) and {*cells} - {".", "0"}:
        return []  # a rule
    halves = [cells[:81], cells[81:]] if len(cells) == 2 * 81 else [cells]  # with its solution
    founds = join_neighbours([from_line(half, size, expected) for half in halves])
    if width > 1 and {*map(len, parts)} != {width} and founds[0].grid:
        founds = [Found(cause="the cells come in uneven groups")]
    # Empty fields at the ends may be a spreadsheet's margins.
    is_long = ",".join(cells).strip(",").count(",") >= LONGEST_ROW
    title = title_beside(" ".join(words[:first]), " ".join(["", *words[last:]]))
    return [found._replace(title=title) for found in founds if found.grid or is_long]


def _is_row(words: list[str]) -> bool:
    """Say whether words are too few for a puzzle, as numbers or as groups of candidates."""
    widths = {*map(len, words)}
    if max(widths, default=0) <= 2 and len(words) <= LONGEST_ROW:
        return len(words) != SMALLEST**2
    is_4x4 = widths == {len(words)} == {SMALLEST}
    is_marks = all(is_rising(word) and "." not in word for word in words[1:-1])
    return len(words) <= LABELLED_ROW and is_marks and not is_4x4


def _is_group(word: str, width: int) -> bool:
    return abs(len(word) - width) <= max(width // 3, 1) and not word.strip(SYMBOLS)


def _words(body: str) -> list[str]:
    """Return a line's fields if each cell has one, since some may be empty; or else its words."""
    delimiter = max(",;\t", key=body.count)
    if body.count(delimiter) < _MOST_COLUMNS:
        return FIELD.findall(body)
    # Dots may stand between the rows, unless they are blanks or decimal points.
    rows = body.strip().removesuffix(".").split(".")
    has_dotted_cells = re.search(rf"{delimiter} ?\.|\. ?{delimiter}|\d\.0{delimiter}.\.0", body)
    if not has_dotted_cells and all(row.count(delimiter) >= SMALLEST - 1 for row in rows[1:-1]):
        body = delimiter.join(rows)
    fields = body.split(delimiter)
    words = [own.rpartition("(")[2].partition(")")[0].strip(" \"'") for own in fields]
    if words[-1] == "" and (isqrt(len(words) - 1) ** 2 == len(words) - 1 or words.count("") == 1):
        words.pop()  # a final comma
    return words
