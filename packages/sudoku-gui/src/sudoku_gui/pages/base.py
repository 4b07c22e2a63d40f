"""What every page has, and the layout that most share: a board, with a panel beside it."""

from __future__ import annotations

from tkinter import ttk
from typing import TYPE_CHECKING

from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.keys import Key

if TYPE_CHECKING:
    from sudoku_gui.app import App

_PANEL_WIDTH = 284


class Page(ttk.Frame):
    def __init__(self, app: App) -> None:
        super().__init__(app.body)
        self.app, self.px = app, app.theme.px

    def on_show(self) -> None:
        """The page has come into view."""

    def on_hide(self) -> None:
        """Another page is taking its place."""

    def on_key(self, key: Key) -> bool:
        """Handle a key, and say whether it meant anything here."""
        if key.name == "Escape":
            self.back()
        return key.name == "Escape"

    def back(self) -> None:
        self.app.show(type(self.app.play))


class BoardPage(Page):
    def __init__(self, app: App, heading: str = "") -> None:
        super().__init__(app)
        px = self.px
        self.panel = ttk.Frame(self, width=px(_PANEL_WIDTH), padding=(0, px(14), px(16), px(14)))
        self.panel.pack_propagate(False)
        self.panel.pack(side="right", fill="y")
        self.board = BoardCanvas(self, app.theme)
        self.board.pack(fill="both", expand=True)
        self.heading = ttk.Label(self.panel, text=heading, style="Heading.TLabel")
        if heading:
            self.heading.pack(anchor="w", padx=px(2), pady=(0, px(6)))
