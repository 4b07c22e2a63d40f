"""Help: every key."""

from __future__ import annotations

from collections.abc import Iterable
from tkinter import ttk

from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.keys import shown
from sudoku_gui.shell import Shell

_BOARD_KEYS = (
    ("Arrows", "Move"),
    ("Shift+arrows", "Select several cells"),
    ("1 to 9", "Enter a digit"),
    ("Shift+digit", "Note"),
    ("Ctrl+digit", "Centre note"),
    ("Alt+digit", "Colour"),
    ("Space", "Next pen"),
    ("N", "Digits or notes"),
    ("PgUp, PgDn", "Scroll a long hint"),
    ("Escape", "Close, or go back"),
    ("F10", "Open the menus"),
)


def show(shell: Shell, commands: Iterable[tuple[str, str]]) -> None:
    """List the board's keys, and each command's key and label."""
    dialog = Dialog(shell, "Keys")
    # Plain keys first, so that those for play stand together.
    keys = [*_BOARD_KEYS, *sorted(commands, key=lambda pair: "Ctrl" in pair[0])]
    for number, (chord, label) in enumerate(keys):
        half, row = divmod(number, (len(keys) + 1) // 2)
        key = ttk.Label(dialog.body, text=shown(chord), style="Bold.TLabel")
        key.grid(row=row, column=2 * half, sticky="w", pady=dialog.px(1))
        meaning = ttk.Label(dialog.body, text=label, padding=(dialog.px(12), 0, dialog.px(24), 0))
        meaning.grid(row=row, column=2 * half + 1, sticky="w")
    dialog.open({"Close": None})
