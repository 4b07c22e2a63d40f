"""One of a few options."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Mapping
from functools import partial
from tkinter import ttk
from typing import Generic, TypeVar

from sudoku_gui.look.theme import Theme
from sudoku_gui.widgets.buttons import Action

T = TypeVar("T")


class Choice(ttk.Frame, Generic[T]):
    """Buttons, so many `across`, of which one is chosen. Tab reaches it, and arrows choose."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        labels: Mapping[T, str],
        value: T,
        changed: Action = lambda: None,
        *,
        flat: bool = False,
        across: int | None = None,
    ) -> None:
        super().__init__(parent)
        self._values, self._changed, self._flat = list(labels), changed, flat
        self._index = tk.IntVar(self)
        self.buttons: dict[T, ttk.Radiobutton] = {}
        for index, (option, label) in enumerate(labels.items()):
            button = self.buttons[option] = ttk.Radiobutton(
                self,
                text=label,
                value=index,
                variable=self._index,
                command=partial(self._on_click, option),
                style="Flat.Toolbutton" if flat else "Toolbutton",
            )
            row, column = divmod(index, across or len(labels))
            button.grid(row=row, column=column, sticky="ew", padx=theme.px(2), pady=theme.px(2))
            self.columnconfigure(column, weight=1, uniform="choice" if flat or across else "")
            for key, step in (("Left", -1), ("Up", -1), ("Right", 1), ("Down", 1)):
                button.bind(f"<{key}>", partial(self._on_arrow, step))
        self.set(value)

    @property
    def value(self) -> T:
        return self._values[self._index.get()]

    def set(self, value: T) -> None:
        self._index.set(self._values.index(value))
        for option, button in self.buttons.items():
            button.configure(takefocus=option == value and not self._flat)

    def choose(self, value: T) -> None:
        self.set(value)
        self._changed()

    def step(self, step: int = 1) -> None:
        """Choose the next option that is enabled, round the ends."""
        open_ = [value for value, button in self.buttons.items() if button.instate(["!disabled"])]
        self.choose(open_[(open_.index(self.value) + step) % len(open_)])

    def _on_click(self, value: T) -> None:
        self.choose(value)
        if not self._flat:
            self.buttons[value].focus_set()

    def _on_arrow(self, step: int, _: object) -> str:
        self.step(step)
        self.buttons[self.value].focus_set()
        return "break"
