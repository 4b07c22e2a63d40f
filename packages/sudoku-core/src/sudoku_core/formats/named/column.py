"""Grids written a cell a line, as some programs read them and as YAML dumps nested lists."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice

from sudoku_core.formats.grids.cells import from_cells, is_cell, miscounted, plain
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.table import Spot

_MOST_LINES = 100_000
_MOST_EMPTY_LINES = 2  # between rows or grids
_FEWEST_CELLS = 6**2 + 1  # a shorter column may be a list of numbers


def read(spot: Spot) -> Iterator[Found]:
    """Yield the grids of the cells that start here, if they are more than a 6x6 has."""
    if _cell(spot.previous) is not None:
        return
    cells: dict[int, str] = {}
    for number, line in enumerate(chain([spot.text], islice(spot.cursor.ahead(), _MOST_LINES))):
        if (cell := _cell(line)) is not None:
            cells[number] = cell
        elif line or not cells or number - next(reversed(cells)) > _MOST_EMPTY_LINES:
            break
    side = spot.size or 9
    if len(cells) < min(side**2, _FEWEST_CELLS):
        return
    spot.cursor.skip_lines(max(cells))
    texts, lines = list(cells.values()), [spot.number + number for number in cells]
    if len(cells) % side**2:
        yield Found(cause=f"with a cell a line, the {miscounted(len(cells), side)}")
        return
    for at in range(0, len(cells), side**2):
        yield from_cells(texts[at : at + side**2], lines[at : at + side**2 : side])


def _cell(line: str) -> str | None:
    text = plain(line[:40]).strip()
    while text.startswith("- "):
        text = text[2:].strip()
    return text if line and (is_cell(text) or (len(text) == 1 and text.isalpha())) else None
