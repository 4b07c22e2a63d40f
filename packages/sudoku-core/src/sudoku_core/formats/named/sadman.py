"""The sections that follow `[Puzzle]` in a .sdk file. They look like grids, but hold no givens."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile

from sudoku_core.formats.grids.cells import from_line
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.table import Spot


def read_section(spot: Spot) -> Iterator[Found]:
    """Yield a companion for all up to the next puzzle; that of `[State]` has the entries."""
    ahead = takewhile(
        lambda line: line[:1] != "#" and "[puzzle]" not in line.lower(), spot.cursor.ahead()
    )
    lines = list(ahead)
    spot.cursor.skip_lines(len(lines))
    cells = "".join(takewhile(lambda line: "[" not in line, map(str.strip, lines)))
    grid = from_line(cells, None).grid if "state" in spot.text.lower() else None
    yield Found(grid, tie=Tie.COMPANION)
