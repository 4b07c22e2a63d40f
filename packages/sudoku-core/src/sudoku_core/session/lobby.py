"""Opens games, new and stored, with the player's choices."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from sudoku_core.errors import OptionError
from sudoku_core.generating import Recipe, daily, difficulties, make, sizes
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.plugins import Plugins
from sudoku_core.puzzle import Puzzle
from sudoku_core.session.session import Session
from sudoku_core.storage import Settings, Store, Summary
from sudoku_core.storage.history import Result as Result
from sudoku_core.text import printable, unknown

DAILY_KINDS = (*DIFFICULTIES, "killer")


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
        for kind in ("feedback", "scoring", "variants"):
            name = getattr(self.choices, kind)
            try:
                self.use(**{kind: name})
            except OptionError:
                what = f"variant {' '.join(name)!r}" if kind == "variants" else f"{kind} {name!r}"
                self._warnings.append(f"your {what} is not installed; using the default")
                self.use(**{kind: getattr(Settings(), kind)})

    @property
    def titles(self) -> dict[str, str]:
        """The words to show for installed plugins and their settings, for `History.table`."""
        settings = {setting.name: setting.title for setting in self.plugins.settings()}
        return settings | {offer.name: self.plugins.title(offer) for offer in self.plugins.offers}

    def use(self, **choices: Any) -> None:
        """Change choices for this run alone, or raise `OptionError`. None changes nothing.

        `plugin_settings` is a mapping or some `NAME=VALUE` texts, for the chosen strategy and
        policy. The settings that it does not name stay as they are.
        """
        given = choices.pop("plugin_settings", None) or ()
        changes = {name: value for name, value in choices.items() if value is not None}
        chosen = self.choices.changed(**changes)
        if "feedback" in changes:
            self.plugins.strategy(chosen.feedback)
        if "scoring" in changes:
            self.plugins.policy(chosen.scoring)
        if changes.get("variants"):
            sizes(chosen.variants)  # refuses an unknown name
        values = self.plugins.read_settings(given, chosen.feedback, chosen.scoring)
        self.choices = chosen.changed(plugin_settings=dict(chosen.plugin_settings) | values)

    def remember(self, **choices: Any) -> None:
        """Change choices for this run and later ones. `plugin_settings` may be any plugin's."""
        values = self.plugins.read_settings(choices.pop("plugin_settings", None) or ())
        self.use(**choices)
        if values:
            own = dict(self.choices.plugin_settings)
            self.choices = self.choices.changed(plugin_settings=own | values)
            choices["plugin_settings"] = dict(self.store.settings().plugin_settings) | values
        self.store.remember(**choices)

    def recipe(
        self,
        *,
        size: int | None = None,
        variants: Iterable[str] | None = None,
        seed: int | str | None = None,
        **options: Any,
    ) -> Callable[[], Puzzle]:
        """Return a picklable call that makes a new puzzle. The choices fill in what is not given.

        With a seed the defaults do, so that it means the same puzzle whatever was played last.
        With `givens` the chosen level is not used, since it may not have puzzles with that many.
        The other `options` are those of `generate`: `difficulty`, `style` and `method`.
        """
        usual = self.choices if seed is None else Settings()
        names = usual.variants if variants is None else usual.changed(variants=variants).variants
        if names and (size or usual.size) not in sizes(names):  # what was not given gives way
            if size is None:
                size = Settings().size
            elif variants is None:
                names = ()
        size = size or usual.size
        if options.get("difficulty") is None and options.get("givens") is None:
            levels, limit = difficulties(size, names), DIFFICULTIES.index(usual.difficulty)
            easier = [level for level in levels if DIFFICULTIES.index(level) <= limit]
            options["difficulty"] = easier[-1] if easier else levels[0]
        options["style"] = options.get("style") or usual.style
        return partial(make, Recipe(shape=size, variants=names, **options), seed)

    def daily_kind(self, kind: str | None) -> str:
        """Return one of `DAILY_KINDS`, by default the chosen level, or raise `OptionError`."""
        if kind is not None and kind not in DAILY_KINDS:
            raise unknown("daily puzzle", kind, DAILY_KINDS)
        return kind or self.choices.difficulty

    def daily(
        self, kind: str | None = None, date: datetime.date | None = None
    ) -> tuple[Callable[[], Puzzle], str]:
        """Return a picklable call that makes a daily puzzle, and its title.

        It is today's, at the chosen level, unless a `kind` or a past `date` is given.
        """
        kind, date = self.daily_kind(kind), date or datetime.date.today()
        if date > datetime.date.today():
            raise OptionError(f"the puzzle for {date} is not out yet")
        title = f"Daily {kind} {date}"
        if begun := self.store.daily_puzzle(kind, date):
            return partial(Puzzle.as_published, begun), title
        if kind not in DIFFICULTIES:
            return partial(daily, date, variants=[kind]), title
        return partial(daily, date, kind), title

    def daily_game(
        self, kind: str | None = None, date: datetime.date | None = None
    ) -> Summary | None:
        """Return the stored game of the puzzle that `daily` would make, won or unfinished."""
        return self.store.dailies(self.daily_kind(kind)).get(date or datetime.date.today())

    def begin(self, puzzle: Puzzle, title: str = "", **start: Any) -> Session:
        """Begin a game that has yet to be rated. The keywords are those of `Session`."""
        start |= {"feedback": self.choices.feedback, "scoring": self.choices.scoring}
        start |= {"plugins": self.plugins, "settings": self._plugin_settings()}
        return Session(puzzle, title=title, store=self.store, rate_later=True, **start)

    def resume(self, game_id: int | None = None) -> Session:
        """Open a stored game, by default the first of the unfinished ones."""
        settings = self._plugin_settings()
        return Session.resume(self.store, game_id, plugins=self.plugins, settings=settings)

    def result(self, session: Session) -> Result | None:
        """Return how a game stands among the player's wins, or None if it is not one of them."""
        if not session.game.solved:
            return None
        history = self.store.history()
        win = next((win for win in history.wins if win.uid == session.saved.uid), None)
        return history.result(win, datetime.date.today()) if win else None

    def take_warnings(self, session: Session | None = None) -> list[str]:
        """Return what went wrong with plugins, the store or a session, once."""
        own, self._warnings = self._warnings, []
        return [*map(printable, own), *(session or self.store).take_warnings()]

    def _plugin_settings(self) -> dict[str, object]:
        """Return the chosen values, but for those that a changed plugin would refuse."""
        values: dict[str, object] = dict(self.choices.plugin_settings)
        for setting in self.plugins.settings(self.choices.feedback, self.choices.scoring):
            try:
                setting.read(values.get(setting.name, setting.default))
            except OptionError as error:
                self._warnings.append(f"{error}; using the default")
                del values[setting.name]
        self.choices = self.choices.changed(plugin_settings=values)
        return values
