"""Lists with columns."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Sequence
from tkinter import ttk

from sudoku_gui.look.theme import Theme


class Table(ttk.Frame):
    """Rows of text under headings, of which one may be chosen."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, columns: Sequence[tuple[str, int]], lines: int
    ) -> None:
        super().__init__(parent, style="Card.TFrame", padding=theme.px(6))
        names = [str(number) for number in range(len(columns))]
        self.tree = ttk.Treeview(self, columns=names, height=lines, selectmode="browse")
        self.tree.configure(show="headings")
        for name, (heading, width) in zip(names, columns, strict=True):
            self.tree.heading(name, text=heading, anchor="w")
            self.tree.column(name, width=theme.px(width), minwidth=theme.px(20))
        bar = ttk.Scrollbar(self, command=self.tree.yview, takefocus=False)
        self.tree.configure(yscrollcommand=bar.set)
        bar.pack(side="right", fill="y")
        self.tree.pack(fill="both", expand=True)
        self._widths = [width for _, width in columns]
        self.tree.bind("<Configure>", self._share_width)

    def _share_width(self, event: tk.Event[ttk.Treeview]) -> None:
        """Keep the columns in proportion. Tk would cut the last ones off in a narrow window."""
        for number, width in enumerate(self._widths):
            self.tree.column(number, width=max(1, event.width * width // sum(self._widths)))

    def fill(self, rows: Iterable[Sequence[object]]) -> None:
        self.tree.delete(*self.tree.get_children())
        for number, row in enumerate(rows):
            self.tree.insert("", "end", f"row{number}", values=[str(value) for value in row])

    def on_click(self, chosen: Callable[[int], object]) -> None:
        """Report clicks on rows, and leave the keyboard where it is."""

        def click(event: tk.Event[ttk.Treeview]) -> str:
            if row := self.tree.identify_row(event.y):
                chosen(self.tree.index(row))
            return "break"

        self.tree.configure(takefocus=False)
        self.tree.bind("<Button-1>", click)

    @property
    def chosen(self) -> int | None:
        selection = self.tree.selection()
        return self.tree.index(selection[0]) if selection else None

    def choose(self, number: int) -> None:
        self.tree.selection_set(f"row{number}")
        self.tree.focus(f"row{number}")
        self.tree.see(f"row{number}")
