"""Help: every key, and what the mouse does."""

from __future__ import annotations

from collections.abc import Iterable
from tkinter import ttk

from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.keys import shown
from sudoku_gui.shell import Shell

_COLUMNS = 3
_BOARD_KEYS = (
    ("Arrows, click", "Select a cell"),
    ("Shift+arrows", "Select several; or drag"),
    ("1 to 9", "Write with the pen"),
    ("Shift+digit", "Note"),
    ("Ctrl+digit", "Centre note"),
    ("Alt+digit", "Colour"),
    ("Right-click", "Note; on the pad, highlight"),
    ("Double-click", "Enter a lone note"),
    ("", "or select matching digits"),
    ("PgUp, PgDn", "Scroll a long hint"),
    ("Escape", "Close, or go back"),
    ("F10", "Open the menus"),
)


def show(shell: Shell, commands: Iterable[tuple[str, str]]) -> None:
    """List the board's keys, and each command's key and label."""
    dialog = Dialog(shell, "Keys and mouse")
    # Plain keys first, so that those for play stand together.
    keys = [*_BOARD_KEYS, *sorted(commands, key=lambda pair: "Ctrl" in pair[0])]
    for number, (chord, label) in enumerate(keys):
        part, row = divmod(number, -(-len(keys) // _COLUMNS))
        key = ttk.Label(dialog.body, text=shown(chord), style="Name.TLabel")
        key.grid(row=row, column=2 * part, sticky="w", pady=dialog.px(2))
        meaning = ttk.Label(dialog.body, text=label, font=shell.theme.small)
        meaning.grid(row=row, column=2 * part + 1, sticky="w", padx=(dialog.px(8), dialog.px(18)))
    dialog.open({"Close": None})
