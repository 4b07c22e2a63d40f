"""Where things are on the canvas. Cells are whole pixels, so that every line is sharp."""

from __future__ import annotations

import attrs

from sudoku_core import Cell, Shape

Box = tuple[int, int, int, int]


@attrs.frozen
class Geometry:
    shape: Shape
    left: int
    top: int
    cell: int

    @classmethod
    def fitting(cls, shape: Shape, width: int, height: int, margin: int) -> Geometry:
        """Centre the largest board that leaves `margin` on every side."""
        cell = max(4, (min(width, height) - 2 * margin) // shape.size)
        side = cell * shape.size
        return cls(shape, (width - side) // 2, (height - side) // 2, cell)

    def box(self, first: Cell, last: Cell | None = None, inset: int = 0) -> Box:
        """Return the rectangle around the cells from `first` to `last`."""
        last = last or first
        return (
            self.left + first.col * self.cell + inset,
            self.top + first.row * self.cell + inset,
            self.left + (last.col + 1) * self.cell - inset,
            self.top + (last.row + 1) * self.cell - inset,
        )

    def point(self, cell: Cell, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """Return a place in a cell, given as fractions of its side."""
        return (
            round(self.left + (cell.col + across) * self.cell),
            round(self.top + (cell.row + down) * self.cell),
        )

    def note(self, cell: Cell, digit: int) -> tuple[int, int]:
        """Return a note's fixed place: the digits stand like the cells of a box."""
        down, across = divmod(digit - 1, self.shape.box_cols)
        return self.point(
            cell,
            0.5 + (across - (self.shape.box_cols - 1) / 2) * 0.84 / self.shape.box_cols,
            0.5 + (down - (self.shape.box_rows - 1) / 2) * 0.87 / self.shape.box_rows,
        )

    def cell_at(self, x: int, y: int) -> Cell | None:
        row, col = (y - self.top) // self.cell, (x - self.left) // self.cell
        size = self.shape.size
        return Cell(row, col) if 0 <= row < size and 0 <= col < size else None

    def note_at(self, cell: Cell, x: int, y: int) -> int:
        """Return the digit whose fixed place is nearest."""
        return min(
            self.shape.digits, key=lambda d: abs(complex(*self.note(cell, d)) - complex(x, y))
        )
