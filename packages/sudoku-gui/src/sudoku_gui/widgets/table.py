"""Lists with columns."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import zip_longest
from tkinter import ttk

from sudoku_gui.look.theme import Theme


class Table(ttk.Frame):
    """Rows of text under headings, of which one may be chosen.

    The widths of the `columns` add up to the width that the table asks for.
    """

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
        self._theme = theme
        self._headings = self._longest = [heading for heading, _ in columns]
        self.tree.bind("<Configure>", lambda _: self._share_width())
        for key, end in (("<Home>", 0), ("<End>", -1)):
            self.tree.bind(key, partial(self._go_to_end, end))

    def fill(self, rows: Iterable[Sequence[object]]) -> None:
        texts = [[str(value) for value in row] for row in rows]
        self.tree.delete(*self.tree.get_children())
        for number, row in enumerate(texts):
            self.tree.insert("", "end", f"row{number}", values=row)
        columns = zip_longest(*texts, [""] * len(self._headings), fillvalue="")
        self._longest = [max(column, key=len) for column in columns]
        self._share_width()

    def _share_width(self) -> None:
        """Fit the columns to their texts. Tk would cut the last ones off in a narrow window."""
        theme, room = self._theme, self.tree.winfo_width()
        if room <= 1:
            return  # not laid out yet; <Configure> will come
        needs = [
            max(theme.small.measure(heading), theme.text.measure(text)) + theme.px(10)
            for heading, text in zip(self._headings, self._longest, strict=False)
        ]
        spare = max(0, room - sum(needs)) // len(needs)
        # Narrow columns are served first, so that only the widest are ever cut.
        for served, number in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            width = needs[number] + spare
            width = width if spare else min(width, room // (len(needs) - served))
            self.tree.column(number, width=max(1, width))
            room -= width

    def _go_to_end(self, end: int, _: object) -> None:
        if count := len(self.tree.get_children()):
            self.choose(end % count)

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
