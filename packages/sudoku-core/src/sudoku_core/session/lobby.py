"""Opens games, new and stored, with the player's choices."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from functools import partial
from typing import Any

from sudoku_core.errors import OptionError
from sudoku_core.generating import daily, difficulties, generate
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.plugins.discovery import Plugins
from sudoku_core.puzzle import Puzzle
from sudoku_core.session.session import Session
from sudoku_core.storage.settings import Settings, changed
from sudoku_core.storage.store import Store
from sudoku_core.text import printable


class Lobby:
    """Holds the store, the plugins, and the `choices` that the next game will have.

    Unless it is `remembering`, it starts from the default choices, so that a script repeats.
    """

    def __init__(self, store: Store, *, remembering: bool = True) -> None:
        self.store = store
        self.plugins = Plugins.load()
        self._warnings = list(self.plugins.problems)
        stored = store.settings()
        self.choices = stored if remembering else Settings(tidy_notes=stored.tidy_notes)
        for kind in ("feedback", "scoring"):
            name = getattr(self.choices, kind)
            try:
                self.use(**{kind: name})
            except OptionError:
                self._warnings.append(f"your {kind} {name!r} is not installed; using the default")
                self.use(**{kind: getattr(Settings(), kind)})

    def use(self, **choices: Any) -> None:
        """Change choices for this run alone, or raise `OptionError`. None changes nothing."""
        changes = {name: value for name, value in choices.items() if value is not None}
        if "feedback" in changes:
            self.plugins.strategy(changes["feedback"])
        if "scoring" in changes:
            self.plugins.policy(changes["scoring"])
        self.choices = changed(self.choices, changes)

    def remember(self, **choices: Any) -> None:
        """Change choices for this run and later ones."""
        self.use(**choices)
        self.store.remember(**choices)

    def usual_difficulty(self, size: int | None = None) -> str:
        """Return the hardest band, up to the chosen one, that a size or the chosen size has."""
        return _within_reach(self.choices.difficulty, size or self.choices.size)

    def recipe(
        self,
        *,
        difficulty: str | None = None,
        size: int | None = None,
        method: str | None = None,
        seed: int | None = None,
    ) -> Callable[[], Puzzle]:
        """Return a picklable call that makes a new puzzle. The choices fill in what is not given.

        With a seed the defaults do, so that it means the same puzzle whatever was played last.
        """
        usual = self.choices if seed is None else Settings()
        size = size or usual.size
        band = difficulty or _within_reach(usual.difficulty, size)
        return partial(generate, seed, method=method or "remove", shape=size, difficulty=band)

    def todays(self) -> tuple[Callable[[], Puzzle], str]:
        """Return a picklable call that makes the daily puzzle, and its title."""
        today = datetime.date.today()
        return partial(daily, today), f"Daily {today}"

    def begin(self, puzzle: Puzzle, title: str = "") -> Session:
        """Begin a game. It has yet to be given its rating."""
        return Session(
            puzzle,
            feedback=self.choices.feedback,
            scoring=self.choices.scoring,
            title=title,
            store=self.store,
            plugins=self.plugins,
            rate_later=True,
        )

    def resume(self, game_id: int | None = None) -> Session:
        """Open a stored game, by default the latest unfinished one."""
        return Session.resume(self.store, game_id, plugins=self.plugins)

    def go_on(self, puzzle: Puzzle, title: str = "") -> Session:
        """Go on with an unfinished game of a puzzle, or else begin one."""
        unfinished = self.store.unfinished(puzzle)
        return self.resume(unfinished[0].id) if unfinished else self.begin(puzzle, title)

    def take_warnings(self, session: Session | None = None) -> list[str]:
        """Return what went wrong with plugins, the store or a session, once."""
        warnings = [*self._warnings, *(session or self.store).take_warnings()]
        self._warnings.clear()
        return [printable(warning) for warning in warnings]


def _within_reach(difficulty: str, size: int) -> str:
    bands, limit = difficulties(size), DIFFICULTIES.index(difficulty)
    return next((band for band in reversed(bands) if DIFFICULTIES.index(band) <= limit), bands[0])
