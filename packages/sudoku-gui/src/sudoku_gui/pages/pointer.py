"""Turns the mouse's doings on a board into calls that name cells."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable

from sudoku_core import Cell
from sudoku_gui.board.canvas import BoardCanvas

Point = Callable[[Cell, int], object]
"""Takes a cell, and the digit whose note stands nearest to the pointer."""


def follow_pointer(
    board: BoardCanvas,
    click: Point,
    *,
    extend: Point | None = None,
    double: Point | None = None,
    right: Point | None = None,
) -> None:
    """Bind a click, and those of a drag or a click that extends, a double and a right click."""
    last: Cell | None = None

    def bind(sequence: str, call: Point, dragging: bool = False) -> None:
        def on_event(event: tk.Event[tk.Canvas]) -> None:
            nonlocal last
            board.focus_set()
            cell = board.at.cell_at(event.x, event.y)
            if cell:
                crossed = _way(last, cell) if dragging and last else [cell]
                last = cell
                for each in crossed:
                    call(each, board.at.note_at(each, event.x, event.y))

        board.bind(sequence, on_event)

    bind("<Button-1>", click)
    if extend:
        on_mac = board.tk.call("tk", "windowingsystem") == "aqua"
        for held in ("Shift", "Command" if on_mac else "Control"):
            bind(f"<{held}-Button-1>", extend)
            bind(f"<{held}-Double-Button-1>", extend)
        bind("<B1-Motion>", extend, dragging=True)
    if double:
        bind("<Double-Button-1>", double)
    if right:
        bind("<<ContextMenu>>", right)  # whichever button is the right one on this system


def _way(start: Cell, end: Cell) -> list[Cell]:
    """Return the cells that a drag has entered. Tk merges motions, so a quick one skips some."""
    down, across = end.row - start.row, end.col - start.col
    if down and across:
        return [end]
    count = abs(down + across)
    return [
        Cell(start.row + down * step // count, start.col + across * step // count)
        for step in range(1, count + 1)
    ]
