"""The on-screen digits."""

from __future__ import annotations

import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk

from sudoku_core.play import COLOURS
from sudoku_gui.look.theme import Theme
from sudoku_gui.widgets.buttons import enable


class DigitPad(ttk.Frame):
    """A button a digit, each with how many remain."""

    def __init__(self, parent: tk.Misc, theme: Theme, press: Callable[[int], object]) -> None:
        super().__init__(parent)
        self.buttons: dict[int, ttk.Button] = {}
        self.counts: dict[int, ttk.Label] = {}
        self._shown: dict[int, tuple[str, str, str] | None] = {}
        for digit in range(1, 10):
            button = ttk.Button(self, takefocus=False, command=partial(press, digit))
            row, column = divmod(digit - 1, 3)
            button.grid(row=row, column=column, sticky="nsew", padx=theme.px(2), pady=theme.px(2))
            self.columnconfigure(column, weight=1, uniform="digit")
            count = ttk.Label(button, style="Count.TLabel", padding=0)
            count.bind("<Button-1>", partial(self._on_count, button))
            for event, state in (("<Enter>", "active"), ("<Leave>", "!active")):
                button.bind(event, partial(self._on_hover, count, state))
            self.buttons[digit], self.counts[digit] = button, count

    def show_digits(self, digits: range, remaining: Mapping[int, int] | None = None) -> None:
        for digit in self.buttons:
            left = remaining.get(digit) if remaining else None
            style = "Spent.Pad.TButton" if left == 0 else "Pad.TButton"
            face = (str(digit), style, "" if left is None else str(left))
            self._show(digit, face if digit in digits else None)

    def show_colours(self) -> None:
        faces = {n + 1: (letter, f"Colour{n}.Pad.TButton", "") for n, letter in enumerate(COLOURS)}
        for digit in self.buttons:
            self._show(digit, faces.get(digit))

    def _show(self, digit: int, face: tuple[str, str, str] | None) -> None:
        if self._shown.get(digit, ()) == face:
            return
        self._shown[digit] = face
        text, style, left = face or (" ", "Unused.Pad.TButton", "")
        self.buttons[digit].configure(text=text, style=style)
        enable(self.buttons[digit], face is not None)
        self.counts[digit].configure(text=left)
        if left:
            self.counts[digit].place(relx=0.93, rely=0.1, anchor="ne")
        else:
            self.counts[digit].place_forget()

    def _on_count(self, button: ttk.Button, _: object) -> None:
        button.invoke()

    def _on_hover(self, count: ttk.Label, state: str, _: object) -> None:
        count.state([state])
