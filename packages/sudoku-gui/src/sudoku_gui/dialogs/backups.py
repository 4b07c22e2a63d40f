"""Backs up the games, the history and the settings to one file, and merges such a file back."""

from __future__ import annotations

import datetime

from sudoku_core import printable
from sudoku_gui.dialogs import files
from sudoku_gui.dialogs.base import tell
from sudoku_gui.shell import Shell

_KINDS = [("Sudoku backups", "*.sqlite3")]


def back_up(shell: Shell) -> None:
    name = f"sudoku-{datetime.date.today()}.sqlite3"
    if path := files.ask_save(shell, "Back up your games", name, _KINDS):
        shell.lobby.store.backup(path)
        shell.banner.offer(f"Your games, history and settings are in {printable(path)}.")


def restore(shell: Shell) -> None:
    if path := files.ask_open(shell, "Restore from a backup", _KINDS):
        count = shell.lobby.store.restore(path)
        added = f"Games added or taken further: {count:,}." if count else "It held no other games."
        tell(shell, "The backup is merged in", added, "Nothing that you had was overwritten.")
        shell.page.on_show()
