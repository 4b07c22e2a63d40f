"""The store that a frontend opens."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import closing, suppress
from os import PathLike
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self, TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.puzzle import Puzzle
from sudoku_core.storage import games, merging, puzzles, rows
from sudoku_core.storage.file import backups
from sudoku_core.storage.file.database import Database
from sudoku_core.storage.history import History
from sudoku_core.storage.rows import BAD_VALUE, GameRow
from sudoku_core.storage.settings import Settings, changed, settings_from
from sudoku_core.storage.summary import Summary, summary_of

T = TypeVar("T")

FILE_NAME = "games.sqlite3"

_UNFINISHED = "(state = 'open' OR (state = 'untouched' AND kept))"


class Store:
    """Saved games, history and settings in `folder`. Several programs may share it.

    Trouble with the disk never stops play. Each outage leaves one warning, and all that happened
    during it is stored once it can be.
    """

    def __init__(self, folder: str | PathLike[str]) -> None:
        self._warnings: list[str] = []
        self._database = Database(Path(folder) / FILE_NAME, self._warnings.append)
        # A game's number can change when an outage ends, but a list on the screen must stay true.
        self._listed: dict[int, str] = {}

    def take_warnings(self) -> list[str]:
        """Return what the player should be told, once."""
        self._database.retry()
        warnings, self._warnings[:] = list(self._warnings), []
        return warnings

    def unfinished(self, puzzle: Puzzle | None = None) -> list[Summary]:
        """Return the games to go on with, of one puzzle or of all, the latest first."""
        for row in self._rows(f"{_UNFINISHED} AND board IS NULL"):
            self._draw_board(row["uid"])
        if puzzle is None:
            return self._summaries(_UNFINISHED)[::-1]
        own = puzzles.columns(puzzle)
        where = f"{_UNFINISHED} AND puzzle = ? AND shape_key = ?"
        return self._summaries(where, own["puzzle"], own["shape_key"])[::-1]

    def history(self) -> History:
        """Return the won games and the lost ones."""
        ended = self._summaries("state = 'won' OR lost")
        wins = tuple(game for game in ended if game.won)
        return History(wins, tuple(game for game in ended if game.lost))

    def delete(self, game_id: int) -> None:
        """Take a game off the unfinished list. It still counts as an attempt at its puzzle."""
        delete = "UPDATE games SET state = replace(state, 'open', 'deleted'), kept = 0 WHERE id = ?"
        self._database.run(
            lambda db: db.execute(delete, [row_of(db, self, game_id)["id"]]), write=True
        )

    def settings(self) -> Settings:
        """Return the remembered settings."""
        stored = self._tried(lambda db: db.execute("SELECT name, value FROM settings").fetchall())
        return settings_from(dict(stored or []))

    def remember(self, **changes: Any) -> Settings:
        """Change the named settings and no others, and return them all."""
        checked = changed(Settings(), changes)
        values = [(name, json.dumps(getattr(checked, name))) for name in changes]
        replace = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self._tried(lambda db: db.executemany(replace, values), write=True)
        return self.settings()

    def backup(self, path: str | PathLike[str]) -> None:
        """Write all games, the history and the settings to a new file, or raise `StorageError`."""
        with closing(self._database.copy()) as copy:
            backups.write(copy, Path(path))

    def restore(self, path: str | PathLike[str]) -> int:
        """Merge a backup into the store, and count the games that it added or took further.

        Nothing that the store has is overwritten. Trouble raises `StorageError`.
        """
        with closing(backups.read(Path(path), self._warnings.append)) as backup:
            return self._database.run(
                lambda db: merging.merge(backup, db, newer=False), write=True, or_fail=True
            )

    def close(self) -> None:
        """Release the file."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _summaries(self, where: str, *values: object) -> list[Summary]:
        """Return the games that meet a condition, oldest first."""
        found = []
        for row in self._rows(f"({where}) ORDER BY updated, id", *values):
            with suppress(*BAD_VALUE):  # a game whose puzzle is unreadable cannot be listed
                if (summary := summary_of(row)).par_seconds:
                    found.append(summary)
                    self._listed[row["id"]] = row["uid"]
        return found

    def _rows(self, where: str, *values: object) -> list[GameRow]:
        return self._tried(lambda db: rows.select(db, where, *values)) or []

    def _draw_board(self, uid: str) -> None:
        """Replay a game that was stored without its board, so that no later list has to."""

        def draw(db: Connection) -> None:
            for row in rows.select(db, "uid = ?", uid):
                board, blanks = row["puzzle"], row["blanks_left"]
                with suppress(games.Unreadable):
                    board = games.load(db, row).game.grid.to_line()
                    blanks = board.count(".")
                update = "UPDATE games SET board = ?, blanks_left = ? WHERE id = ?"
                db.execute(update, [board, blanks, row["id"]])

        self._tried(draw, write=True)

    def _tried(self, work: Callable[[Connection], T], write: bool = False) -> T | None:
        try:
            return self._database.run(work, write=write)
        except StorageError:
            return None


def database_of(store: Store) -> Database:
    """Return a store's file, for the autosave."""
    return store._database


def row_of(db: Connection, store: Store, game_id: int) -> GameRow:
    """Return the game that a store last listed under a number, or raise `StorageError`."""
    found = rows.select(db, "uid = ?", store._listed[game_id]) if game_id in store._listed else []
    if not found and 0 <= game_id < 2**63:
        found = rows.select(db, "id = ?", game_id)
    if not found or found[0]["state"] == "deleted":
        raise StorageError(f"there is no saved game {game_id}")
    return found[0]


def number_of(store: Store, uid: str) -> int | None:
    """Return the number that a game has in the store's lists at present."""
    return next((row["id"] for row in store._rows("uid = ?", uid)), None)


def daily_games(store: Store) -> list[Summary]:
    """Return the finished and unfinished games that may be dailies, oldest first."""
    return store._summaries("title GLOB 'Daily *' AND state IN ('open', 'won')")


def has_played(store: Store) -> bool:
    """Say whether a move was ever made."""
    return bool(store._rows("state != 'untouched' LIMIT 1"))
