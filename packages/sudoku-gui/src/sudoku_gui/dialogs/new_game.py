"""Asks what kind of puzzle to make."""

from __future__ import annotations

from typing import TYPE_CHECKING

from sudoku_gui.dialogs.form import Form

if TYPE_CHECKING:
    from sudoku_gui.app import App


def show(app: App) -> None:
    form = Form(app, "New game")
    band, size = form.level()
    methods = {"remove": "Thinning a full grid", "add": "Adding to an empty one"}
    method = form.choice("Made by", methods, "remove")

    def start() -> None:
        app.remember(difficulty=band.value, size=size.value)
        app.games.new(size.value, band.value, method.value)

    actions = {"Cancel": None, "Daily puzzle": app.games.daily, "Start": start}
    form.open(actions, focus=band.buttons[band.value])
