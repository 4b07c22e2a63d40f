"""Rows of buttons, and changes to a widget that cost nothing when nothing changes."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk

from sudoku_gui.look.theme import Theme

Action = Callable[[], object]
Actions = Mapping[str, Action]  # by label


class ButtonRow(ttk.Frame):
    """A row of equal buttons that leave the keyboard with the board."""

    def __init__(
        self, parent: tk.Misc, theme: Theme, actions: Actions | None = None, accent: str = ""
    ) -> None:
        super().__init__(parent)
        self._gap = theme.px(2)
        self.buttons: dict[str, ttk.Button] = {}
        self._made: list[ttk.Button] = []  # never destroyed: a key on its way to one would be lost
        self.show(actions or {}, accent)

    def show(self, actions: Actions, accent: str = "") -> None:
        """Show these actions. Nothing is laid out again unless the labels differ."""
        self._actions = actions
        if list(actions) == list(self.buttons):
            return
        self._made += (
            ttk.Button(self, takefocus=False) for _ in range(len(self._made), len(actions))
        )
        for column, button in enumerate(self._made):
            button.grid_forget()
            self.columnconfigure(column, weight=0, uniform="")
        self.buttons = {}
        self.configure(height=1)  # an emptied frame would keep its height
        for column, label in enumerate(actions):
            style = "Row.Accent.TButton" if label == accent else "Row.TButton"
            button = self.buttons[label] = self._made[column]
            button.configure(text=label, style=style, command=partial(self._press, label))
            button.grid(row=0, column=column, sticky="ew", padx=self._gap, pady=self._gap)
            self.columnconfigure(column, weight=1, uniform="button")

    def _press(self, label: str) -> None:
        self._actions[label]()


def enable(widget: ttk.Widget, enabled: bool) -> None:
    if widget.instate(["disabled"]) == enabled:
        widget.state(["!disabled" if enabled else "disabled"])


def set_text(widget: ttk.Label | ttk.Button, text: str) -> None:
    """Change a text only if it differs, since any change lays the whole panel out again."""
    if str(widget.cget("text")) != text:
        widget.configure(text=text)
