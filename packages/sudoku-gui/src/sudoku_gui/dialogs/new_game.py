"""Asks what kind of puzzle to make."""

from __future__ import annotations

from functools import partial
from tkinter import ttk

from sudoku_core.desk import LEVELS, STYLE_TITLES
from sudoku_gui.dialogs.daily import Calendar
from sudoku_gui.dialogs.form import Form
from sudoku_gui.dialogs.kinds import Kinds
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import enable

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

    def describe(chosen: tuple[str, ...]) -> None:
        trouble = form.limit(chosen)
        rules.configure(
            text=trouble or kinds.description, style="Bad.TLabel" if trouble else "TLabel"
        )
        enable(form.buttons["Start"], not trouble)

    def start() -> None:
        choices = {"difficulty": band.value, "size": size.value, "style": style.value}
        shell.desk.remember(**choices, variants=kinds.chosen)
        shell.desk.new_game(method=method.value)

    form.fields.pack_forget()
    kinds = Kinds(form.body, shell.theme, shell.settings.variants, describe)
    rules = ttk.Label(form.body, wraplength=form.px(760))
    rules.pack(side="bottom", anchor="w", pady=(form.px(6), 0))
    kinds.pack(side="left", anchor="n", padx=(0, form.px(18)))
    form.fields.pack(side="left", anchor="n")
    actions = {"Cancel": None, "Daily puzzles…": partial(Calendar, shell), "Start": start}
    form.limit(kinds.chosen)
    form.open(actions, focus=band.buttons[band.value])
    describe(kinds.chosen)


def _press(button: ttk.Radiobutton, _: object) -> None:
    button.invoke()
