"""Rows of buttons, and changes to a widget that cost nothing when nothing changes."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from tkinter import ttk

from sudoku_gui.look.theme import Theme

Action = Callable[[], object]
Actions = Mapping[str, Action]  # by label


def button_row(
    parent: tk.Misc, theme: Theme, actions: Actions, accent: str = ""
) -> tuple[ttk.Frame, dict[str, ttk.Button]]:
    """Return a row of equal buttons that leave the keyboard with the board."""
    row, buttons = ttk.Frame(parent), {}
    for column, (label, action) in enumerate(actions.items()):
        style = "Accent.TButton" if label == accent else "TButton"
        button = buttons[label] = ttk.Button(row, text=label, command=action, style=style)
        button.configure(takefocus=False, padding=(0, theme.px(7)))
        button.grid(row=0, column=column, sticky="ew", padx=theme.px(2), pady=theme.px(2))
        row.columnconfigure(column, weight=1, uniform="button")
    return row, buttons


def enable(widget: ttk.Widget, enabled: bool) -> None:
    if widget.instate(["disabled"]) == enabled:
        widget.state(["!disabled" if enabled else "disabled"])


def set_text(widget: ttk.Label | ttk.Button, text: str) -> None:
    """Change a text only if it differs, since any change lays the whole panel out again."""
    if str(widget.cget("text")) != text:
        widget.configure(text=text)
