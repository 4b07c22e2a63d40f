"""The store that a frontend opens."""

from __future__ import annotations

import json
from collections.abc import Callable
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self, TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.puzzle import Puzzle
from sudoku_core.storage import games
from sudoku_core.storage.database import Database
from sudoku_core.storage.history import History, Summary
from sudoku_core.storage.settings import Settings, changed, settings_from

T = TypeVar("T")

FILE_NAME = "games.sqlite3"


class Store:
    """Saved games, history and settings in `folder`. Several programs may share it.

    Trouble with the disk never raises: it leaves one warning, and play goes on.
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        self._warnings: list[str] = []
        self._unsaved: dict[str, str] = {}
        self._database = Database(Path(folder) / FILE_NAME, self._warnings.append)

    def take_warnings(self) -> list[str]:
        """Return what the player should be told, once."""
        warnings, self._warnings[:] = list(self._warnings), []
        return warnings

    def unfinished(self, puzzle: Puzzle | None = None) -> list[Summary]:
        """Return the games to go on with, of one puzzle or of all, the latest first."""
        line = puzzle.givens.to_line() if puzzle else None
        return (self._tried(lambda db: games.summaries(db, "open", line)) or [])[::-1]

    def history(self) -> History:
        """Return the won games."""
        return History(tuple(self._tried(lambda db: games.summaries(db, "won")) or ()))

    def settings(self) -> Settings:
        """Return the remembered settings."""
        stored = self._tried(lambda db: db.execute("SELECT * FROM settings").fetchall()) or []
        return settings_from({**dict(stored), **self._unsaved})

    def remember(self, **changes: Any) -> Settings:
        """Change the named settings and no others, and return them all."""
        checked = changed(Settings(), changes)
        self._unsaved |= {name: json.dumps(getattr(checked, name)) for name in changes}
        replace = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        if self._tried(lambda db: db.executemany(replace, self._unsaved.items()), write=True):
            self._unsaved.clear()
        return self.settings()

    def close(self) -> None:
        """Release the file."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _tried(self, work: Callable[[Connection], T], write: bool = False) -> T | None:
        try:
            return self._database.run(work, write=write)
        except StorageError:
            return None


def database_of(store: Store) -> Database:
    """Return a store's file, for the autosave."""
    return store._database
