"""The selected cells of a board, by mouse and by keyboard."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

from sudoku_core import Cell
from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.keys import Key

_STEPS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}


class Selection:
    """A cursor, and with `several` the other cells that a drag or Shift has added."""

    def __init__(self, board: BoardCanvas, changed: Callable[[], object], several: bool) -> None:
        self._board, self._changed, self._several = board, changed, several
        self.cursor = Cell(0, 0)
        self.cells = frozenset([self.cursor])
        board.bind("<Button-1>", lambda event: self._point(event, add=False))
        for adding in ("<Shift-Button-1>", "<Control-Button-1>", "<B1-Motion>"):
            board.bind(adding, lambda event: self._point(event, add=True))

    def reset(self) -> None:
        self.cursor = Cell(0, 0)
        self.cells = frozenset([self.cursor])

    def move_to(self, cell: Cell, add: bool = False) -> None:
        self.cursor = cell
        self.cells = frozenset([cell, *(self.cells if add and self._several else ())])
        self._changed()

    def advance(self, cells: int) -> None:
        """Move in reading order, stopping at either end."""
        shape = self._board.scene.shape
        index = shape.index(*self.cursor) + cells
        self.move_to(shape.cells[max(0, min(index, len(shape.cells) - 1))])

    def on_key(self, key: Key) -> bool:
        """Follow an arrow key, round the edges, and say whether it was one."""
        if key.name not in _STEPS:
            return False
        (down, across), size = _STEPS[key.name], self._board.scene.shape.size
        self.move_to(
            Cell((self.cursor.row + down) % size, (self.cursor.col + across) % size), add=key.shift
        )
        return True

    def _point(self, event: tk.Event[tk.Canvas], add: bool) -> None:
        self._board.focus_set()
        cell = self._board.at.cell_at(event.x, event.y)
        if cell and not self._board.scene.cover and not (add and cell == self.cursor):
            self.move_to(cell, add)
