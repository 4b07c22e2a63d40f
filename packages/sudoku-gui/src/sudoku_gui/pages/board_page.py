"""What most pages share: a board that follows the mouse, with a panel beside it."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable
from tkinter import ttk

from sudoku_core import Cell
from sudoku_gui.board import BoardCanvas
from sudoku_gui.keys import Key
from sudoku_gui.shell import Page, Shell
from sudoku_gui.widgets import Prose

_PANEL_WIDTHS = (300, 390)  # the least and the most


class BoardPage(Page):
    """The `panel` holds a `heading`, and `prose` that each page packs where it belongs."""

    def __init__(self, shell: Shell, heading: str = "") -> None:
        super().__init__(shell)
        px = self.px
        self._squares, self._is_wide = 1, False
        self.panel = ttk.Frame(self)
        self.panel.pack_propagate(False)
        self.board = BoardCanvas(self, shell.theme)
        self.panel.pack(side="right", fill="y")
        self.board.pack(side="left", fill="both", expand=True)
        self.heading = ttk.Label(self.panel, text=heading, style="Heading.TLabel")
        if heading:
            self.heading.pack(anchor="w", padx=px(2), pady=(0, px(6)))
        self.prose = Prose(self.panel, shell.theme)
        self.bind("<Configure>", lambda _: self._share_width())
        shell.theme.follow(self, lambda _: self._share_width())

    def pack_prose(self) -> None:
        self.prose.pack(fill="both", expand=True, padx=self.px(2), pady=self.px(4))

    def show_beside(self, square: tk.Widget, shown: bool) -> None:
        """Show or hide a second square, as large as the board and to its left."""
        if self._squares != 1 + shown:
            self._squares = 1 + shown
            if shown:
                square.pack(before=self.board, side="left", fill="both", expand=True)
            else:
                square.pack_forget()
            self._share_width()

    def widen(self, is_wide: bool) -> None:
        """Give the panel its greatest width even at the board's cost, or stop doing so."""
        if is_wide != self._is_wide:
            self._is_wide = is_wide
            self._share_width()

    def on_key(self, key: Key) -> bool:
        if pages := {"Prior": -1, "Next": 1}.get(key.name):
            self.prose.scroll(pages)
            return True
        return super().on_key(key)

    def _share_width(self) -> None:
        """Give the panel what the square board leaves, and keep the two together in the middle."""
        px, body = self.px, self.shell.body
        spare = body.winfo_width() - self._squares * body.winfo_height()
        wanted = max(spare, self._is_wide * body.winfo_width() * 2 // 5)
        width = max(px(_PANEL_WIDTHS[0]), min(wanted, px(_PANEL_WIDTHS[1])))
        self.panel.configure(width=width, padding=(px(8), px(14), px(14), px(10)))
        self.board.pack_configure(padx=(px(4), 0), pady=(px(2), px(8)))
        self.heading.configure(wraplength=width - px(28))
        self.configure(padding=(max(0, spare - width) // 2, 0))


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
