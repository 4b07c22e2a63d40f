"""Asks what kind of puzzle to make."""

from __future__ import annotations

from functools import partial
from tkinter import ttk

from sudoku_core.desk import LEVELS, STYLE_TITLES
from sudoku_gui.dialogs.daily import Calendar
from sudoku_gui.dialogs.form import Form
from sudoku_gui.shell import Shell

_METHODS = {"remove": "Thinning a full grid", "add": "Adding to an empty one"}


def show(shell: Shell) -> None:
    form = Form(shell, "New game")
    band, size = form.level(across=1)
    for row, name in enumerate(band.buttons):
        about = ttk.Label(band, text=LEVELS[name], padding=(form.px(10), 0))
        about.grid(row=row, column=1, sticky="w")
        about.bind("<Button-1>", partial(_press, band.buttons[name]))
        band.buttons[name].bind("<Double-Button-1>", lambda _: form.buttons["Start"].invoke())
    style = form.choice("Givens", STYLE_TITLES, shell.settings.style)
    method = form.choice("Made by", _METHODS, "remove")
    form.tuck_away(style, method)

    def start() -> None:
        shell.desk.remember(difficulty=band.value, size=size.value, style=style.value)
        shell.desk.new_game(method=method.value)

    actions = {"Cancel": None, "Daily puzzles…": partial(Calendar, shell), "Start": start}
    form.open(actions, focus=band.buttons[band.value])


def _press(button: ttk.Radiobutton, _: object) -> None:
    button.invoke()
