"""Keeps one game in step with the store, which other windows may be writing too."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

import attrs

from sudoku_core.errors import StorageError
from sudoku_core.storage import games
from sudoku_core.storage.games import Saved
from sudoku_core.storage.store import Store, database_of


class Autosave:
    """Holds the current game. With no store, or a failing one, it is held in memory alone."""

    def __init__(self, store: Store | None, saved: Saved, warn: Callable[[str], None]) -> None:
        self._database = database_of(store) if store else None
        self._warn = warn
        self.saved = saved
        if self._database and saved.id is None:
            with suppress(StorageError):
                self.saved = self._database.run(lambda db: games.begin(db, saved), write=True)

    @classmethod
    def load(cls, store: Store, game_id: int, warn: Callable[[str], None]) -> Autosave:
        return cls(store, database_of(store).run(lambda db: games.load(db, game_id)), warn)

    def commit(self, changed: Saved) -> bool:
        """Store a change. If another window moved first, take its game instead and say False.

        Turns that could not be stored earlier go along, so nothing is lost once there is room.
        """
        if self._database:
            with suppress(StorageError):
                stored = self._database.run(lambda db: games.append(db, changed), write=True)
                if stored is None and self._caught_up():
                    return False
                if stored is None:
                    stored = self._database.run(lambda db: games.insert(db, changed), write=True)
                    self._warn("This game went on elsewhere too, so it is now saved as a copy.")
                changed = stored
        self.saved = changed
        return True

    def keep_clock(self, seconds: float) -> bool:
        """Store the clock, and say whether another window's moves have come in."""
        saved = self.saved = attrs.evolve(self.saved, seconds=seconds)
        if self._database:
            with suppress(StorageError):
                if saved.turns < len(saved.game.log):
                    return not self.commit(saved)
                ahead = self._database.run(lambda db: games.keep_clock(db, saved), write=True)
                return ahead and self._caught_up()
        return False

    def mark_restarted(self) -> None:
        if self._database:
            with suppress(StorageError):
                self._database.run(lambda db: games.mark_restarted(db, self.saved), write=True)

    def keep_missed(self, techniques: list[str]) -> None:
        if self._database:
            with suppress(StorageError):
                self._database.run(
                    lambda db: games.keep_missed(db, self.saved, techniques), write=True
                )

    def _caught_up(self) -> bool:
        """Take the stored game, unless it lacks a turn that the player has seen here."""
        game_id, log = self.saved.id, self.saved.game.log
        assert self._database
        assert game_id
        try:
            stored = self._database.run(lambda db: games.load(db, game_id))
        except StorageError:
            return False
        if stored.game.log[: len(log)] != log:
            return False
        self.saved = stored
        return True
