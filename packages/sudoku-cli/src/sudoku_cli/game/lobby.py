"""The core's lobby, with the words that a terminal game ends on."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from functools import partial

from sudoku_core import Session
from sudoku_core.session import Lobby as CoreLobby


class Lobby(CoreLobby):
    """Keeps the warnings that it gave, since the game may then not be saved."""

    warned: tuple[str, ...] = ()

    def take_warnings(self, session: Session | None = None) -> list[str]:
        warnings = super().take_warnings(session)
        self.warned += tuple(warnings)
        return warnings

    def daily_opener(
        self, kind: str | None, date: datetime.date | None = None
    ) -> Callable[[], Session]:
        """Return a call that opens a daily puzzle. If it has no stored game, it is made first."""
        if game := self.daily_game(kind, date):
            return partial(self.resume, game.id)
        make, title = self.daily(kind, date)
        return partial(self.go_on, make(), title)

    def farewell(self, session: Session) -> list[str]:
        """Say how to go on, if the game is surely saved and there is something to go on with."""
        if self.warned or not self.store.unfinished(session.game.puzzle) or session.game.solved:
            return []
        return ["Saved. Go on with: sudoku play --resume"]
