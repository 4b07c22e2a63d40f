"""What reading a picture gives."""

from __future__ import annotations

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid


@attrs.frozen(kw_only=True)
class Scan:
    """One grid of a picture. `grid` has every full-size digit, and no pencil marks.

    `confidence` has a number from 0 to 1 for each cell. The `doubtful` cells should be checked
    against the `picture`, which is the grid alone, straightened, as a PNG. `notice` names them,
    with any other caveat. `entries` are the digits that look like a player's. `page` counts from 1.
    """

    grid: Grid
    confidence: tuple[float, ...] = attrs.field(repr=False)
    doubtful: tuple[Cell, ...]
    entries: tuple[Cell, ...]
    notice: str
    page: int
    picture: bytes = attrs.field(repr=False)

    @property
    def givens(self) -> Grid:
        """The puzzle: the grid without the player's entries."""
        cells = zip(self.grid.shape.cells, self.grid.cells, strict=True)
        return self.grid.with_cells(0 if cell in self.entries else digit for cell, digit in cells)
