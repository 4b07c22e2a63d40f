"""Keeps one game in step with the store, which other windows may be writing too."""

from __future__ import annotations

import json
from collections.abc import Callable
from contextlib import suppress
from sqlite3 import Connection

import attrs

from sudoku_core.errors import StorageError
from sudoku_core.storage import attempts, games, merging
from sudoku_core.storage.games import Saved, Unreadable
from sudoku_core.storage.store import Store, database_of, row_of


class Autosave:
    """Holds the current game. With no store it is held in memory alone."""

    def __init__(self, store: Store | None, saved: Saved, warn: Callable[[str], None]) -> None:
        self._database = database_of(store) if store else None
        self._warn = warn
        self.saved = saved
        if self._database and saved.id is None:
            with suppress(StorageError):
                self.saved = self._database.run(lambda db: games.begin(db, saved), write=True)

    @classmethod
    def load(cls, store: Store, game_id: int, warn: Callable[[str], None]) -> Autosave:
        """Open a stored game. One that cannot be replayed is kept, but taken off the list."""
        run = database_of(store).run
        try:
            saved, looked = run(lambda db: _loaded(db, store, game_id))
        except Unreadable:
            damaged = "UPDATE games SET state = 'damaged' WHERE id = ? AND state != 'won'"
            run(lambda db: db.execute(damaged, [row_of(db, store, game_id)["id"]]), write=True)
            raise
        if looked:
            saved = run(lambda db: _with_clocks_of_looks(db, saved), write=True)
        return cls(store, saved, warn)

    def commit(self, changed: Saved) -> bool:
        """Store a change. If another window moved first, take its game instead and say False."""

        def store(db: Connection) -> tuple[Saved, bool]:
            if stored := games.append(db, changed):
                return stored, True
            ahead = self._ahead(db)
            return (ahead, False) if ahead else (games.put(db, changed), True)

        saved, stored = changed, True
        if self._database:
            with suppress(StorageError):
                saved, stored = self._database.run(store, write=True)
        if saved.uid != changed.uid:
            self._warn("This game went on elsewhere too, so it is now saved as a copy.")
        self.saved = saved
        return stored

    def keep_clock(self, seconds: float) -> bool:
        """Store the clock, and say whether another window's moves have come in."""
        if self.saved.game.solved:
            if self._database:
                self._database.retry()
            return False
        self.saved = attrs.evolve(self.saved, seconds=seconds)
        if self._set("seconds = max(seconds, ?)", seconds):
            return False
        # An untouched game whose row a later look took over has nothing to put back.
        if games.is_attempt(self.saved.game) or self._has_row():
            return not self.commit(self.saved)
        return False

    def mark_restarted(self) -> None:
        """Take the game off the unfinished list. It is kept."""
        self._set("state = replace(state, 'open', ?)", "restarted")

    def keep_missed(self, techniques: list[str]) -> None:
        """Store what the game's review found."""
        self._set("missed = ?", json.dumps(techniques))

    def _set(self, assignment: str, value: object) -> bool:
        """Change a column of the game's row, and say whether no one else has moved in it."""

        def change(db: Connection) -> bool:
            if row := games.own_row(db, self.saved):
                db.execute(f"UPDATE games SET {assignment} WHERE id = ?", [value, row["id"]])
                self.saved = attrs.evolve(self.saved, id=row["id"])  # an outage can change it
            return row is not None

        with suppress(StorageError):
            return not self._database or self._database.run(change, write=True)
        return True

    def _has_row(self) -> bool:
        assert self._database
        return self._database.run(lambda db: merging.find(db, self.saved.uid)) is not None

    def _ahead(self, db: Connection) -> Saved | None:
        """Return the stored game, if it has every turn that the player has seen here, and more."""
        row, game = merging.find(db, self.saved.uid), self.saved.game
        with suppress(Unreadable):
            if row and row["turns"] > len(game.log):
                stored = games.load(db, row)
                if stored.game.log[: len(game.log)] == game.log:
                    return stored
        return None


def _loaded(db: Connection, store: Store, game_id: int) -> tuple[Saved, bool]:
    """Return a game, and whether its puzzle has been looked at elsewhere while it was open."""
    row = row_of(db, store, game_id)
    looked = row["state"] != "won" and any(look["seconds"] for look in attempts.looks(db, row))
    return games.load(db, row), looked


def _with_clocks_of_looks(db: Connection, saved: Saved) -> Saved:
    """Move the time spent studying a fresh copy of the puzzle onto the game's own clock."""
    if row := games.own_row(db, saved):
        for look in attempts.looks(db, row):
            saved = attrs.evolve(saved, seconds=saved.seconds + look["seconds"])
            db.execute("UPDATE games SET seconds = 0.0 WHERE id = ?", [look["id"]])
        db.execute("UPDATE games SET seconds = ? WHERE id = ?", [saved.seconds, row["id"]])
    return saved
