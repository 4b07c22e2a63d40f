"""Opens games, new and stored, with the player's choices."""

from __future__ import annotations

import datetime
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from sudoku_core import OptionError, Puzzle, Session, daily, generate, printable
from sudoku_core.generating import difficulties
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.plugins import Plugins
from sudoku_core.storage import Settings, Store

Recipe = Callable[[], Puzzle]
"""Makes a puzzle. It can be pickled, to run in another process."""


class Lobby:
    """Holds the store, the plugins, and the `choices` that the next game will have.

    Unless it is `remembering`, a game starts from the defaults, so that a script is repeatable.
    """

    def __init__(self, store: Store, *, remembering: bool) -> None:
        self.store = store
        self.plugins = Plugins.load()
        self.warned = False
        self._warnings = list(self.plugins.problems)
        self._method = "remove"
        stored = store.settings()
        self.choices = stored if remembering else Settings(tidy_notes=stored.tidy_notes)
        for kind in ("feedback", "scoring"):
            name, default = getattr(self.choices, kind), getattr(Settings(), kind)
            try:
                self.use(**{kind: name})
            except OptionError:
                self._warnings.append(f"your {kind} {name!r} is not installed; using the default")
                self.use(**{kind: default})

    def use(self, method: str | None = None, **choices: Any) -> None:
        """Change choices for this run alone, or raise `OptionError`. None changes nothing."""
        changes = {name: value for name, value in choices.items() if value is not None}
        if "feedback" in changes:
            self.plugins.strategy(changes["feedback"])
        if "scoring" in changes:
            self.plugins.policy(changes["scoring"])
        self.choices = attrs.evolve(self.choices, **changes)
        self._method = method or self._method

    def remember(self, **choices: Any) -> None:
        """Change choices for this run and later ones."""
        self.use(**choices)
        self.store.remember(**choices)

    def reachable_difficulty(self) -> str:
        """Return the hardest band, up to the chosen one, that the chosen size has."""
        bands = difficulties(self.choices.size)
        limit = DIFFICULTIES.index(self.choices.difficulty)
        return next((b for b in reversed(bands) if DIFFICULTIES.index(b) <= limit), bands[0])

    def recipe(self, difficulty: str, seed: int | None = None, size: int | None = None) -> Recipe:
        """Return what makes a new puzzle, by default of the chosen size."""
        shape = size or self.choices.size
        return partial(generate, seed, method=self._method, shape=shape, difficulty=difficulty)

    def begin(self, puzzle: Puzzle, title: str = "") -> Session:
        """Begin a game. It has yet to be rated."""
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
        """Go on with a stored game, by default the latest."""
        return Session.resume(self.store, game_id, plugins=self.plugins)

    def go_on(self, puzzle: Puzzle, title: str) -> Session:
        """Go on with an unfinished game of a puzzle, or else begin one."""
        unfinished = self.store.unfinished(puzzle)
        return self.resume(unfinished[0].id) if unfinished else self.begin(puzzle, title)

    def take_warnings(self, session: Session | None = None) -> list[str]:
        """Return what went wrong with plugins or the store, once."""
        warnings = [*self._warnings, *(session or self.store).take_warnings()]
        self._warnings.clear()
        self.warned |= bool(warnings)
        return [printable(warning) for warning in warnings]

    def farewell(self, session: Session) -> list[str]:
        """Say how to go on, if the game is surely saved and there is something to go on with."""
        if self.warned or not self.store.unfinished(session.game.puzzle) or session.game.solved:
            return []
        return ["Saved. Go on with: sudoku play --resume"]


def todays_puzzle() -> tuple[Recipe, str]:
    """Return what makes the daily puzzle, and its title."""
    today = datetime.date.today()
    return partial(daily, today), f"Daily {today}"
