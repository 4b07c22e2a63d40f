"""What the keys and the pointer pick out on a board: cells, or a line for the pen."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from math import dist

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape

# In cells: how far a cell's middle reaches, and how near the pen must come to a point.
_MIDDLE, _NEAR = 0.3, 0.42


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


def way(start: Cell, end: Cell) -> Iterator[Cell]:
    """Yield the cells that a drag enters. A quick one is reported only now and then."""
    while start != end:
        start = Cell(*(at + (to > at) - (to < at) for at, to in zip(start, end, strict=True)))
        yield start


class Stroke:
    """A drag of the pen, as `points`: rows and columns in half cells.

    It joins the middles of cells if it begins near one, and else their corners. Its `spot` is the
    middle of the cell or the edge where it began.
    """

    def __init__(self, size: int, x: float, y: float) -> None:
        self._last = 2 * size
        across, down = abs(x % 1 - 0.5), abs(y % 1 - 0.5)
        self._odd = max(across, down) < _MIDDLE
        on_side, on_top = not self._odd and across > down, not self._odd and across <= down
        self.spot = (self._nearest(y, odd=not on_top), self._nearest(x, odd=not on_side))
        self.points = [(self._nearest(y, self._odd), self._nearest(x, self._odd))]

    def reach(self, x: float, y: float) -> bool:
        """Follow the pen to a place, and say whether that made the line longer."""
        end = self._nearest(y, self._odd), self._nearest(x, self._odd)
        # Only a pen that comes near a point takes it, so that a line can run slantwise.
        if end == self.points[-1] or dist(end, (2 * y, 2 * x)) > 2 * _NEAR:
            return False
        while self.points[-1] != end:  # a quick drag skips some
            row, col = self.points[-1]
            self.points.append((_towards(row, end[0]), _towards(col, end[1])))
        return True

    def _nearest(self, place: float, odd: bool) -> int:
        return max(int(odd), min(2 * round(place - odd / 2) + odd, self._last - odd))


def _towards(start: int, end: int) -> int:
    return start + max(-2, min(end - start, 2))
