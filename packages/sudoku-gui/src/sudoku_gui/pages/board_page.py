"""What most pages share: a board that follows the mouse, with a panel beside it."""

from __future__ import annotations

import tkinter as tk
from functools import partial

from sudoku_gui.board import BoardCanvas
from sudoku_gui.keys import Key
from sudoku_gui.shell import Page, Shell
from sudoku_gui.widgets import Prose, on

_PANEL_WIDTHS = (300, 390)  # the least and the most


class BoardPage(Page):
    """A `board`, and `prose` for the panel."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._squares, self._is_wide = 1, False
        self.panel.pack_configure(fill="y", expand=False)
        self.board = BoardCanvas(self, self.theme)
        self.board.pack(side="left", fill="both", expand=True)
        self.prose = Prose(self.panel, self.theme)
        self.follow_pointer(self.board)
        on(self, "<Configure>", self._share_width)
        self.theme.follow(self, self._share_width)

    def on_pointer(self, gesture: str, x: float, y: float) -> None:
        """Follow the mouse at a place, which is in cells from the board's top left corner.

        The gesture is `press`, `extend` (with Shift), `double`, `drag`, `release` or `right`.
        """

    def on_key(self, key: Key) -> bool:
        if pages := {"Prior": -1, "Next": 1}.get(key.name):
            self.prose.scroll(pages)
        return bool(pages) or super().on_key(key)

    def follow_pointer(self, canvas: tk.Canvas) -> None:
        """Bind the mouse on the board, or on a canvas whose cells lie as the board's do."""

        def report(gesture: str, event: tk.Event[tk.Canvas]) -> None:
            self.focus_set()
            self.on_pointer(gesture, *self.board.at.place(event.x, event.y))

        gestures = {"Button-1": "press", "Double-Button-1": "double", "<ContextMenu>": "right"}
        gestures |= {"B1-Motion": "drag", "ButtonRelease-1": "release"}
        for held in ("Shift", "Command" if self.theme.system == "aqua" else "Control"):
            gestures |= {f"{held}-Button-1": "extend", f"{held}-Double-Button-1": "extend"}
        for event, gesture in gestures.items():
            canvas.bind(f"<{event}>", partial(report, gesture))

    def make_room(self, squares: int = 1, is_wide: bool = False) -> None:
        """Leave room for so many boards. A panel that `is_wide` may grow at their cost."""
        if (squares, is_wide) != (self._squares, self._is_wide):
            self._squares, self._is_wide = squares, is_wide
            self._share_width()

    def _share_width(self) -> None:
        """Give the panel what the square board leaves, and keep the two together in the middle."""
        px, body = self.px, self.shell.body
        spare = body.winfo_width() - self._squares * body.winfo_height()
        wanted = max(spare, self._is_wide * body.winfo_width() * 2 // 5)
        width = max(px(_PANEL_WIDTHS[0]), min(wanted, px(_PANEL_WIDTHS[1])))
        self.panel.configure(width=width, padding=(px(8), px(12), px(14), px(10)))
        self.board.pack_configure(padx=(px(4), 0), pady=(px(2), px(8)))
        self.configure(padding=(max(0, spare - width) // 2, 0))
