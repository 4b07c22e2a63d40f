"""A puzzle on one line whose cells are separated: one by one, by boxes or by rows."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from sudoku_core.formats.captions import title_beside
from sudoku_core.formats.cells import (
    CELL_COUNTS,
    DIGITS,
    SYMBOLS,
    is_cell,
    is_marks,
    miscounted,
    size_for,
)
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.lines import FIELD
from sudoku_core.formats.pairing import without_solutions

# A line with no more cells than this may be a row of a table, even of a 25x25 one with labels.
LONGEST_ROW = 27
_MOST_WORDS_IN_A_ROW = 11


def read_separated(number: int, body: str) -> list[Finding]:
    """Return the puzzle in a line, or its fault; nothing if the line is something else."""
    words = _words(body)
    if len(words) <= _MOST_WORDS_IN_A_ROW and all(map(_is_pencilled, words[1:-1] or words)):
        return []
    if len(body) == 81 and not body.strip(f" {DIGITS}") and len(words) != 41:
        return [from_cells(body.replace(" ", "."), [number])]
    if len(words) == 81 and sum(map(is_marks, words)) > 1:
        return [from_cells(words, [number])]

    width = Counter(1 if is_cell(word) else len(word) for word in words).most_common(1)[0][0]
    places = [place for place, word in enumerate(words) if _is_part(word, width)]
    if len(places) < max(3, 0.7 * len(words)):
        return []
    first, last = places[0], places[-1] + 1
    parts = words[first:last]
    cells = parts if width == 1 else list("".join(parts))
    if not any(map(str.isdigit, cells)) and {*cells} != {"."}:
        return []  # a rule
    title = title_beside(" ".join(words[:first]), " ".join(["", *words[last:]]))
    is_even = width == 1 or all(len(part) == width for part in parts)
    if is_even and _is_whole(cells):
        size = min(len(cells), 81)
        grids = (cells[start : start + size] for start in range(0, len(cells), size))
        return without_solutions([from_cells(grid, [number], title) for grid in grids])
    is_marks_row = len(words) <= _MOST_WORDS_IN_A_ROW and {*cells} <= {*DIGITS} and len(cells) < 70
    if len(cells) <= LONGEST_ROW or is_marks_row:
        return []
    cause = miscounted(len(cells)) if len(cells) != 81 else "the cells come in uneven groups"
    return [Finding(number, cause=cause, title=title)]


def _words(body: str) -> list[str]:
    delimiter = max(",;\t", key=body.count)
    if body.count(delimiter) < 12:
        return FIELD.findall(body)
    rows = body.strip().removesuffix(".").split(".")
    if len(rows) > 1 and all(row.count(delimiter) >= 3 for row in rows[1:-1]) and rows[0]:
        is_blank = re.search(rf"{delimiter} ?\.|\. ?{delimiter}", body)
        body = body if is_blank else delimiter.join(rows)  # dots between the rows
    words = [word.strip(" \"'()") for word in body.split(delimiter)]
    if words[-1] == "" and (len(words) - 1 in CELL_COUNTS or words.count("") == 1):
        words.pop()  # a final comma
    return words


def _is_part(word: str, width: int) -> bool:
    """Say whether a word is of the puzzle, and no id or rating beside it."""
    if width == 1:
        return is_cell(word)
    return abs(len(word) - width) <= width // 3 + (width < 3) and not word.strip(SYMBOLS)


def _is_whole(cells: Sequence[str]) -> bool:
    if len(cells) in (81, 2 * 81):  # perhaps with its solution
        return True
    fits = len(cells) in CELL_COUNTS and size_for(cells) ** 2 <= len(cells)
    return fits and all(map(is_cell, cells))


def _is_pencilled(word: str) -> bool:
    digits = list(word.removeprefix("u"))
    return len(word) == 1 or (is_marks(word) and digits == sorted(digits))
