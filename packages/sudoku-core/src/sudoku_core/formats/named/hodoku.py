"""HoDoKu's library lines, and the shorter `puzzle:removed candidates` that forums pass on."""

from __future__ import annotations

import re
from collections.abc import Iterator

from sudoku_core.formats.grids.cells import from_line
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.table import Spot

_LINE = re.compile(
    r"(?::(?P<technique>\d{4}[-\w]*):\w*:)?(?<![\w.+])"
    r"(?P<cells>(?:\+[1-9]|[\d.]){60,99})(?![\w.+])(?::(?P<removed>[1-9]{3}(?: [1-9]{3})*)\b)?"
)


def read(spot: Spot) -> Iterator[Found]:
    """Yield the position. `+` marks an entry, and a candidate is its digit, row and column."""
    if not (line := _LINE.search(spot.text, 0, 1000)) or (
        len(line["cells"]) == 81 and "+" in line["cells"]
    ):
        return  # there, `+` is the blank
    cells, removed = line["cells"], (line["removed"] or "").split()
    if not (line["technique"] or "+" in cells or len(removed) > 1):
        return  # one number after a puzzle may be anything
    found = from_line(re.sub(r"\+.", ".", cells), 9)
    found = found._replace(title=line["technique"] or "", tie=Tie.APART)
    if found.grid and (placed := from_line(cells.replace("+", ""), 9).grid):
        candidates = (
            frozenset(
                d for d in placed.candidates(row, col) if f"{d}{row + 1}{col + 1}" not in removed
            )
            if not placed[row, col]
            else frozenset()
            for row, col in placed.shape.cells
        )
        found = found._replace(placed=placed, candidates=tuple(candidates) if removed else ())
    yield found
