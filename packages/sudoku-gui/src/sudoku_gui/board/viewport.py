"""From a picture's lengths to the canvas's pixels, and from a click back to a cell or a note."""

from __future__ import annotations

from math import dist

import attrs

from sudoku_core import Cell
from sudoku_core.drawing import Picture, Scene, note_place


@attrs.frozen
class Viewport:
    """The board's top left corner and a cell's side. They are whole pixels, to keep lines sharp."""

    left: int
    top: int
    cell: int
    scene: Scene = attrs.field(eq=False, repr=False)

    @classmethod
    def fitting(cls, scene: Scene, picture: Picture, width: int, height: int) -> Viewport:
        """Centre the largest picture that fits."""
        left, top, right, bottom = picture.bounds
        cell = max(2, int(min((width - 2) / (right - left), (height - 2) / (bottom - top))))
        x, y = (width - (left + right) * cell) / 2, (height - (top + bottom) * cell) / 2
        return cls(round(x), round(y), cell, scene)

    def pixel(self, point: tuple[float, float]) -> tuple[int, int]:
        return self.left + round(point[0] * self.cell), self.top + round(point[1] * self.cell)

    def box(self, cell: Cell) -> tuple[int, int, int, int]:
        return *self.point(cell, 0, 0), *self.point(cell, 1, 1)

    def point(self, cell: Cell, across: float = 0.5, down: float = 0.5) -> tuple[int, int]:
        """Return a place in a cell, given as fractions of its side."""
        return self.pixel((cell.col + across, cell.row + down))

    def note(self, cell: Cell, digit: int) -> tuple[int, int]:
        return self.pixel(note_place(self.scene, cell, digit))

    def place(self, x: int, y: int) -> tuple[float, float]:
        """Return the point at a pixel, in cells from the board's top left corner."""
        return (x - self.left) / self.cell, (y - self.top) / self.cell

    def half_cell(self, x: int, y: int) -> tuple[int, int]:
        """Return the nearest middle, edge or corner, as a row and a column in half cells."""
        across, down = self.place(x, y)
        return round(2 * down), round(2 * across)

    def cell_at(self, x: int, y: int) -> Cell | None:
        row, col = (y - self.top) // self.cell, (x - self.left) // self.cell
        size = self.scene.shape.size
        return Cell(row, col) if 0 <= row < size and 0 <= col < size else None

    def note_at(self, cell: Cell, x: int, y: int) -> int:
        """Return the digit whose place is nearest. Where places move, only notes have one."""
        shape, notes = self.scene.shape, self.scene[cell].notes
        digits = sorted(notes) if notes and shape.size > 9 else shape.digits
        return min(digits, key=lambda digit: dist(self.note(cell, digit), (x, y)))
