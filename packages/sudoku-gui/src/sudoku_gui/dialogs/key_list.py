"""Help: every key."""

from __future__ import annotations

from tkinter import ttk
from typing import TYPE_CHECKING

from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.keys import shown

if TYPE_CHECKING:
    from sudoku_gui.app import App

_BOARD_KEYS = (
    ("Arrows", "Move"),
    ("Shift+arrows", "Select several cells"),
    ("1 to 9", "Enter a digit"),
    ("Shift+digit", "Note"),
    ("Ctrl+digit", "Centre note"),
    ("Alt+digit", "Colour"),
    ("Space", "Next tool"),
    ("N", "Digits or notes"),
    ("PgUp, PgDn", "Scroll a long hint"),
    ("Escape", "Close, or go back"),
    ("F10", "Open the menus"),
)


def show(app: App) -> None:
    dialog = Dialog(app, "Keys")
    commands = ((command.keys.split()[0], command.label.rstrip("…")) for command in app.commands)
    # Plain keys first, so that those for play stand together.
    keys = [*_BOARD_KEYS, *sorted(commands, key=lambda pair: "Ctrl" in pair[0])]
    for number, (chord, label) in enumerate(keys):
        half, row = divmod(number, (len(keys) + 1) // 2)
        key = ttk.Label(dialog.body, text=shown(chord), style="Bold.TLabel")
        key.grid(row=row, column=2 * half, sticky="w", pady=dialog.px(1))
        meaning = ttk.Label(dialog.body, text=label, padding=(dialog.px(12), 0, dialog.px(24), 0))
        meaning.grid(row=row, column=2 * half + 1, sticky="w")
    dialog.open({"Close": None})
