"""Asks what kind of puzzle to make."""

from __future__ import annotations

from collections.abc import Callable

from sudoku_gui.dialogs.form import Form
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Action


def show(shell: Shell, new: Callable[[int, str, str], object], daily: Action) -> None:
    form = Form(shell, "New game")
    band, size = form.level()
    methods = {"remove": "Thinning a full grid", "add": "Adding to an empty one"}
    method = form.choice("Made by", methods, "remove")

    def start() -> None:
        shell.remember(difficulty=band.value, size=size.value)
        new(size.value, band.value, method.value)

    actions = {"Cancel": None, "Daily puzzle": daily, "Start": start}
    form.open(actions, focus=band.buttons[band.value])
