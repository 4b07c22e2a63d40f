"""A dialog of labelled fields."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Mapping
from tkinter import ttk
from typing import TypeVar

from sudoku_core import SIZES
from sudoku_core.generating import difficulties
from sudoku_core.logic import DIFFICULTIES
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action, Choice, enable

T = TypeVar("T")


class Form(Dialog):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title)
        self.say(title, "Heading.TLabel")
        self._fields = ttk.Frame(self.body)
        self._fields.pack(fill="x")
        self._rows: dict[tk.Widget, ttk.Label] = {}

    def choice(
        self,
        label: str,
        options: Mapping[T, str],
        value: T,
        changed: Action = lambda: None,
        across: int | None = None,
    ) -> Choice[T]:
        choice = Choice(self._fields, self.shell.theme, options, value, changed, across=across)
        self._add(label, choice, "w")
        return choice

    def entry(self, label: str, text: str) -> tuple[ttk.Entry, tk.StringVar]:
        variable = tk.StringVar(self.shell.root, text)
        entry = ttk.Entry(self._fields, textvariable=variable, font=self.shell.theme.text)
        self._add(label, entry, "ew")
        return entry, variable

    def level(self, across: int | None = None) -> tuple[Choice[str], Choice[int]]:
        """Add a difficulty and a size. Only the bands that the size can reach are open."""

        def limit() -> None:
            bands = difficulties(size.value)
            for name, button in band.buttons.items():
                enable(button, name in bands)
            if band.value not in bands:
                band.set(self.shell.lobby.usual_difficulty(size.value))

        settings = self.shell.settings
        names = {name: name.capitalize() for name in DIFFICULTIES}
        band = self.choice("Level", names, settings.difficulty, across=across)
        sizes = {side: f"{side}x{side}" for side in sorted({*SIZES, settings.size})}
        size = self.choice("Size", sizes, settings.size, limit)
        limit()
        return band, size

    def tuck_away(self, *fields: tk.Widget) -> None:
        """Hide fields that few need behind a button."""

        def show(shown: bool) -> None:
            for field in fields:
                self.reveal(field, shown)
            if shown:
                more.destroy()

        more = ttk.Button(self.footer, text="More options", style="Flat.TButton")
        more.configure(command=lambda: show(True))
        more.pack(side="left")
        show(False)

    def reveal(self, field: tk.Widget, shown: bool) -> None:
        for widget in (field, self._rows[field]):
            if shown:
                widget.grid()
            else:
                widget.grid_remove()

    def _add(self, label: str, field: tk.Widget, sticky: str) -> None:
        row = len(self._rows)
        self._rows[field] = ttk.Label(self._fields, text=label)
        self._rows[field].grid(
            row=row, column=0, sticky="nw", padx=(0, self.px(14)), pady=self.px(12)
        )
        field.grid(row=row, column=1, sticky=sticky, pady=self.px(3))
