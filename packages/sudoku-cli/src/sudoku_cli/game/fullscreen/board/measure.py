"""Where a board's cells lie among the characters."""

from __future__ import annotations

from bisect import bisect_right
from functools import cached_property
from math import dist

import attrs

from sudoku_core import Cell, Shape

# The columns and lines inside a cell. Of those that hold all of its notes, the first is best.
_CELLS = ((7, 3), (5, 2), (7, 2), (9, 2), (5, 1), (7, 1), (9, 1), (3, 1))


@attrs.frozen(slots=False)
class Measure:
    """A board with cells of some size. Unless it is `ruled`, only its boxes have lines."""

    shape: Shape
    cell_width: int
    cell_height: int
    ruled: bool = True
    numbered: bool = True

    @cached_property
    def lefts(self) -> tuple[int, ...]:
        """Where each column starts, and where one more would."""
        margin = len(str(self.shape.size)) + 1 if self.numbered else 0
        return self._starts(margin, self.cell_width, self.shape.box_cols)

    @cached_property
    def tops(self) -> tuple[int, ...]:
        """Where each row starts, and where one more would."""
        return self._starts(self.numbered, self.cell_height, self.shape.box_rows)

    @property
    def width(self) -> int:
        return self.lefts[-1]

    @property
    def height(self) -> int:
        return self.tops[-1]

    def has_line_above(self, row: int) -> bool:
        return self._has_line(row, self.shape.box_rows)

    def has_line_before(self, col: int) -> bool:
        return self._has_line(col, self.shape.box_cols)

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a place on the board. A line belongs to the cell before it."""
        if not (self.lefts[0] - 1 <= x < self.width and self.tops[0] - 1 <= y < self.height):
            return None
        return Cell(max(bisect_right(self.tops, y), 1) - 1, max(bisect_right(self.lefts, x), 1) - 1)

    def note_places(self) -> dict[tuple[int, int], int]:
        """Return the digit noted at each line and column of a cell, if notes have fixed places."""
        shape, width, height = self.shape, self.cell_width, self.cell_height
        if height == 1 or shape.size > width * height:
            return {}
        if shape.box_rows > height or 2 * shape.box_cols - 1 > width:
            return {divmod(digit - 1, width): digit for digit in shape.digits}
        left, down = (width + 1) // 2 - shape.box_cols, 2 if shape.box_rows == 2 < height else 1
        places = {digit: divmod(digit - 1, shape.box_cols) for digit in shape.digits}
        return {(down * row, left + 2 * col): digit for digit, (row, col) in places.items()}

    def note_at(self, x: int, y: int) -> int:
        """Return the digit whose note's place is nearest, or 0 if notes have no fixed places."""
        cell, places = self.cell_at(x, y), self.note_places()
        if not (cell and places):
            return 0
        place = (y - self.tops[cell.row], x - self.lefts[cell.col])
        return places[min(places, key=lambda other: dist(place, other))]

    def _has_line(self, before: int, box: int) -> bool:
        boxed = not self.shape.regions and self.shape.box_rows > 1
        return self.ruled or before % (box if boxed else self.shape.size) == 0

    def _starts(self, margin: int, cell: int, box: int) -> tuple[int, ...]:
        starts, at = [], margin
        for number in range(self.shape.size + 1):
            at += self._has_line(number, box)
            starts.append(at)
            at += cell
        return tuple(starts)


def measures(shape: Shape) -> list[Measure]:
    """Return the ways to draw a board for play, the best first. A jigsaw needs all its lines."""
    cells = sorted(_CELLS, key=lambda cell: -min(cell[0] * cell[1], shape.size))
    ruled = [Measure(shape, *cell) for cell in cells]
    return ruled if shape.regions else [*ruled, *(Measure(shape, w, 1, False) for w in (5, 3))]
