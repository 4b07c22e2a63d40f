"""How a board fits a terminal."""

from __future__ import annotations

import attrs

from sudoku_core import Cell, Shape

PANEL_WIDTH = 22
PANEL_HEIGHT = 18
GAP = 2
_BARS = 2  # the heading and the line of keys
_WIDEST_TEXT = 78
# The columns and lines inside a cell, roomiest first, with the lines kept for messages.
_CELLS = ((7, 3, 3), (5, 2, 3), (5, 1, 2), (3, 1, 2))
_MOST_MESSAGE_LINES = 6


@attrs.frozen
class Layout:
    """The sizes of the parts of the screen, in characters."""

    shape: Shape
    cell_width: int
    cell_height: int
    message_lines: int

    @property
    def board_width(self) -> int:
        return self.shape.size * (self.cell_width + 1) + 1

    @property
    def board_height(self) -> int:
        return self.shape.size * (self.cell_height + 1) + 1

    @property
    def width(self) -> int:
        return self.board_width + GAP + PANEL_WIDTH

    @property
    def height(self) -> int:
        return max(self.board_height, PANEL_HEIGHT) + self.message_lines + _BARS

    def text_width(self, columns: int) -> int:
        """Return the width of the heading, the messages and the keys in a terminal."""
        return max(self.width, min(columns, _WIDEST_TEXT))

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a place on the board. A line belongs to the cell before it."""
        if not (0 <= x < self.board_width and 0 <= y < self.board_height):
            return None
        return Cell(max(y - 1, 0) // (self.cell_height + 1), max(x - 1, 0) // (self.cell_width + 1))


def smallest(shape: Shape) -> Layout:
    """Return the layout that needs the least room."""
    return Layout(shape, *_CELLS[-1])


def fit(shape: Shape, columns: int, lines: int) -> Layout | None:
    """Return the roomiest layout that fits a terminal, or None if it is too small."""
    for cell in _CELLS:
        layout = Layout(shape, *cell)
        if layout.width <= columns and layout.height <= lines:
            spare = lines - layout.height
            message_lines = min(layout.message_lines + spare, _MOST_MESSAGE_LINES)
            return attrs.evolve(layout, message_lines=message_lines)
    return None
