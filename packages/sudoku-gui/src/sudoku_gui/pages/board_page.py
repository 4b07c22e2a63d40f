"""The layout that most pages share: a board, with a panel beside it."""

from __future__ import annotations

from tkinter import ttk

from sudoku_gui.board.canvas import BoardCanvas
from sudoku_gui.shell import Page, Shell

_PANEL_WIDTH = 284


class BoardPage(Page):
    def __init__(self, shell: Shell, heading: str = "") -> None:
        super().__init__(shell)
        px = self.px
        self.panel = ttk.Frame(self, width=px(_PANEL_WIDTH), padding=(0, px(14), px(16), px(14)))
        self.panel.pack_propagate(False)
        self.panel.pack(side="right", fill="y")
        self.board = BoardCanvas(self, shell.theme)
        self.board.pack(fill="both", expand=True)
        self.heading = ttk.Label(self.panel, text=heading, style="Heading.TLabel")
        if heading:
            self.heading.pack(anchor="w", padx=px(2), pady=(0, px(6)))
