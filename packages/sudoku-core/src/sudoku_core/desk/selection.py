"""The selected cells of a board."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape


class Selection:
    """A `cursor`, and the `cells` that are selected with it."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.cursor = Cell(0, 0)
        self.cells = frozenset([self.cursor])

    def select(self, cell: Cell, extend: bool = False) -> None:
        """Move the cursor to a cell. With `extend`, the cells selected so far stay selected."""
        self.cursor = cell
        self.cells = frozenset([cell, *(self.cells if extend else ())])

    def spread(self, cells: Iterable[Cell]) -> None:
        """Select some cells along with the cursor's."""
        self.cells = frozenset([self.cursor, *cells])

    def step(self, down: int, right: int, extend: bool = False) -> None:
        """Move the cursor, round the edges."""
        row, col, size = self.cursor.row + down, self.cursor.col + right, self.shape.size
        self.select(Cell(row % size, col % size), extend)

    def advance(self, cells: int) -> None:
        """Move the cursor in reading order, and stop at either end."""
        index = self.shape.index(*self.cursor) + cells
        self.select(self.shape.cells[max(0, min(index, len(self.shape.cells) - 1))])
