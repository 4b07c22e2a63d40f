"""How the board, the panel and the words share a terminal."""

from __future__ import annotations

from functools import lru_cache

import attrs

from sudoku_cli.game.fullscreen.board import Measure, measures
from sudoku_core import Shape

NARROWEST_PANEL = 22
_WIDEST_PANEL = 46
_PROSE_PANEL = 34, 22  # a panel this wide and high has room for the words under its pad
_PANEL_HEIGHT = 15
_TALL_PANEL = 32
_MOST_LINES_BELOW = 8
_PROSE_WIDTH = 79


@attrs.frozen
class Layout:
    """The sizes of the parts, in characters.

    The words have some lines `below` the board. With none, they stand in the panel.
    """

    board: Measure
    gap: int
    panel_width: int
    panel_height: int
    below: int

    @property
    def width(self) -> int:
        return self.board.width + self.gap + self.panel_width

    @property
    def height(self) -> int:
        return self.panel_height + self.below + 1  # the last line names the keys


def smallest(shape: Shape) -> Layout:
    """Return the layout that needs the least room."""
    return _least(measures(shape)[-1])


@lru_cache(maxsize=8)
def fit(shape: Shape, columns: int, lines: int) -> Layout | None:
    """Return the layout with the best board that fits a terminal, or None if it is too small."""
    for board in measures(shape):
        least = _least(board)
        gap = 1 + (columns > least.width)
        width = min(columns - board.width - gap, _WIDEST_PANEL)
        if width >= _PROSE_PANEL[0] and lines > max(least.panel_height, _PROSE_PANEL[1]):
            return Layout(board, gap, width, max(board.height, min(lines - 1, _TALL_PANEL)), 0)
        if least.width <= columns and least.height <= lines:
            width = min(width, max(NARROWEST_PANEL + 4, _PROSE_WIDTH - board.width - gap))
            below = min(lines - least.panel_height - 1, _MOST_LINES_BELOW)
            return Layout(board, gap, width, least.panel_height, below)
    return None


def _least(board: Measure) -> Layout:
    height = max(board.height, _PANEL_HEIGHT + 4 * (board.shape.size > 9))  # for a larger pad
    return Layout(board, 1, NARROWEST_PANEL, height, 2 if board.ruled else 1)
