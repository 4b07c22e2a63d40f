"""A dialog of labelled fields."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Collection, Mapping
from tkinter import ttk
from typing import TypeVar

from sudoku_core import SudokuError, printable, sentence
from sudoku_core.generating import difficulties, sizes, variants
from sudoku_core.logic import DIFFICULTIES
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action, Choice, enable

T = TypeVar("T")

_USUAL_SIDE = 9


class Form(Dialog):
    def __init__(self, shell: Shell, title: str) -> None:
        super().__init__(shell, title)
        self.say(title, "Heading.TLabel")
        self.fields = ttk.Frame(self.body)
        self.fields.pack(fill="x")
        self._rows: dict[tk.Widget, ttk.Label] = {}
        self.variants: tuple[str, ...] = ()

    def choice(
        self,
        label: str,
        options: Mapping[T, str],
        value: T,
        changed: Action = lambda: None,
        across: int | None = None,
    ) -> Choice[T]:
        choice = Choice(self.fields, self.shell.theme, options, value, changed, across=across)
        self._add(label, choice, "w")
        return choice

    def entry(self, label: str, text: str) -> tuple[ttk.Entry, tk.StringVar]:
        variable = tk.StringVar(self.shell.root, text)
        entry = ttk.Entry(self.fields, textvariable=variable, font=self.shell.theme.text)
        self._add(label, entry, "ew")
        return entry, variable

    def kinds(self) -> Choice[str]:
        """Add a choice of one variant, or of none. It must be followed by `level`."""
        titles = {"": "Classic", **{name: printable(own.title) for name, own in variants().items()}}
        kind: Choice[str] = self.choice(
            "Kind", titles, "", lambda: self.limit((kind.value,) if kind.value else ()), across=5
        )
        return kind

    def level(self, across: int | None = None) -> tuple[Choice[str], Choice[int]]:
        """Add a difficulty and a size. Only those that the chosen variants can have are open."""
        settings, sides = self.shell.settings, sizes()
        names = {name: name.capitalize() for name in DIFFICULTIES}
        self._band = self.choice("Level", names, settings.difficulty, across=across)
        self._size = self.choice(
            "Size",
            {side: f"{side}x{side}" for side in sides},
            settings.size if settings.size in sides else _USUAL_SIDE,
            lambda: self.limit(self.variants),
            across=across and 5,
        )
        self.limit(self.variants)
        return self._band, self._size

    def limit(self, chosen: tuple[str, ...]) -> str:
        """Close what some variants cannot have. If that is everything, return the reason."""
        self.variants = chosen
        try:
            sides = [side for side in sizes(chosen) if side in self._size.buttons]
            if not sides:
                return "These kinds have no size in common."
            _open(self._size, sides, _USUAL_SIDE if _USUAL_SIDE in sides else sides[-1])
            bands = difficulties(self._size.value, chosen)
            _open(self._band, bands, bands[-1])
        except SudokuError as error:
            return sentence(error)
        return ""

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
        self._rows[field] = ttk.Label(self.fields, text=label)
        self._rows[field].grid(
            row=row, column=0, sticky="nw", padx=(0, self.px(14)), pady=self.px(12)
        )
        field.grid(row=row, column=1, sticky=sticky, pady=self.px(3))


def _open(choice: Choice[T], values: Collection[T], fallback: T) -> None:
    for value, button in choice.buttons.items():
        enable(button, value in values)
    if choice.value not in values:
        choice.set(fallback)
