"""The on-screen digits."""

from __future__ import annotations

import math
import tkinter as tk
from collections.abc import Callable, Mapping
from functools import partial
from tkinter import ttk
from typing import NamedTuple

from sudoku_core import Shape
from sudoku_core.play import COLOURS
from sudoku_gui.keys import letter_of
from sudoku_gui.look.theme import Theme

Press = Callable[[int], object]


class _Face(NamedTuple):
    text: str
    style: str
    caption: str = ""
    chosen: bool = False


class DigitPad(ttk.Frame):
    """A button a digit, laid out like the notes of a cell, each with how many are left.

    A right click calls `choose`. The pad keeps its height whatever it shows.
    """

    def __init__(
        self, parent: tk.Misc, theme: Theme, press: Press, choose: Press | None = None
    ) -> None:
        super().__init__(parent)
        self._theme, self._press, self._choose = theme, press, choose or press
        self.buttons: dict[int, ttk.Button] = {}
        self.counts: dict[int, ttk.Label] = {}
        self._faces: dict[int, _Face] = {}
        self._across = self._rows = 3
        theme.follow(self, lambda _: self._fit())

    def show_digits(
        self, shape: Shape, remaining: Mapping[int, int] | None = None, chosen: int = 0
    ) -> None:
        faces = {}
        for digit in shape.digits:
            left = remaining[digit] if remaining else None
            caption = "" if left is None else f"{left} left" if left else "done"
            caption = " · ".join(filter(None, (letter_of(digit), caption)))
            style = f"{'Spent.' * (left == 0)}{'Counted.' * bool(caption)}Pad.TButton"
            faces[digit] = _Face(str(digit), style, caption, digit == chosen)
        across = math.ceil(math.sqrt(shape.size))
        self._rows = math.ceil(shape.size / across)
        self._show(faces, across)

    def show_colours(self, chosen: int = 0) -> None:
        faces = {
            number: _Face(letter, f"Colour{number - 1}.Pad.TButton", chosen=number == chosen)
            for number, letter in enumerate(COLOURS, 1)
        }
        self._show(faces, 3)

    def _show(self, faces: dict[int, _Face], across: int) -> None:
        if (len(faces), across) != (len(self._faces), self._across):
            self._lay_out(len(faces), across)
        for number, face in faces.items():
            if self._faces.get(number) != face:
                button, count = self.buttons[number], self.counts[number]
                button.configure(text=face.text, style=face.style)
                count.configure(text=face.caption)
                for widget in (button, count):
                    widget.state(["selected" if face.chosen else "!selected"])
                if face.caption:
                    count.place(relx=0.5, rely=1, y=-self._theme.px(2), anchor="s")
                else:
                    count.place_forget()
        self._faces = faces

    def _lay_out(self, count: int, across: int) -> None:
        for button in self.buttons.values():
            button.place_forget()  # never destroyed: a key on its way to it would be lost
        self._faces, self._across = {}, across
        rows, gap = math.ceil(count / across), self._theme.px(2)
        for number in range(1, count + 1):
            button = self.buttons.get(number) or self._add(number)
            row, column = divmod(number - 1, across)
            button.place(relx=column / across, rely=row / rows, x=gap, y=gap)
            button.place(relwidth=1 / across, relheight=1 / rows, width=-2 * gap, height=-2 * gap)
        self._fit()

    def _add(self, number: int) -> ttk.Button:
        button = ttk.Button(self, takefocus=False, command=partial(self._press, number))
        label = ttk.Label(button, style="Count.TLabel", padding=0)
        label.bind("<Button-1>", partial(_call, self._press, number))
        for widget in (button, label):
            widget.bind("<<ContextMenu>>", partial(_call, self._choose, number))
        for event, state in (("<Enter>", "active"), ("<Leave>", "!active")):
            button.bind(event, partial(_set_state, label, state))
        self.buttons[number], self.counts[number] = button, label
        return button

    def _fit(self) -> None:
        pitch = 49 if self._theme.cramped else 54
        self.configure(height=self._theme.px(pitch) * self._rows)


def _call(press: Press, number: int, _: object) -> None:
    press(number)


def _set_state(label: ttk.Label, state: str, _: object) -> None:
    label.state([state])
