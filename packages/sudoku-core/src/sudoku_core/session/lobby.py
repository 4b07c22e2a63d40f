"""Opens games, new and stored, with the player's choices."""

from __future__ import annotations

import datetime
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from sudoku_core.errors import OptionError
from sudoku_core.generating import daily, difficulties, generate
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.plugins.discovery import Plugins
from sudoku_core.puzzle import Puzzle
from sudoku_core.session.result import Result, result_of
from sudoku_core.session.session import Session
from sudoku_core.storage.dailies import daily_of, daily_title
from sudoku_core.storage.settings import Settings, changed
from sudoku_core.storage.store import Store, daily_games, has_played, keep_untouched, number_of
from sudoku_core.storage.summary import Summary
from sudoku_core.text import printable, unknown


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

    @property
    def newcomer(self) -> bool:
        """Whether the first words are due: no move was ever made, and `welcome` is still on."""
        return self.choices.welcome and not has_played(self.store)

    @property
    def titles(self) -> dict[str, str]:
        """The words to show for the names of the installed plugins, for `History.table`."""
        return {}

    @property
    def daily_kinds(self) -> tuple[str, ...]:
        """The kinds of daily puzzle: one for each level."""
        return difficulties()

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
        seed: int | str | None = None,
        style: str | None = None,
        givens: int | tuple[int, int] | str | None = None,
        variants: Iterable[str] | None = None,
    ) -> Callable[[], Puzzle]:
        """Return a picklable call that makes a new puzzle. The choices fill in what is not given.

        With a seed the defaults do, so that it means the same puzzle whatever was played last.
        The style is then `minimal`, as it is for `generate`. With `givens` the chosen level is
        not used, since it may not have puzzles with that many.
        """
        usual = self.choices if seed is None else Settings(style="minimal")
        size = size or usual.size
        if difficulty is None and givens is None:
            difficulty = _within_reach(usual.difficulty, size)
        request: dict[str, Any] = {"style": style or usual.style, "givens": givens}
        if variants := tuple(usual.variants if variants is None else variants):
            request["variants"] = variants
        return partial(
            generate, seed, method=method or "remove", shape=size, difficulty=difficulty, **request
        )

    def todays(self) -> tuple[Callable[[], Puzzle], str]:
        """Return a picklable call that makes the daily puzzle of no set level, and its title."""
        today = datetime.date.today()
        return partial(daily, today), f"Daily {today}"

    def daily(
        self, kind: str | None = None, date: datetime.date | None = None
    ) -> tuple[Callable[[], Puzzle], str]:
        """Return a picklable call that makes a daily puzzle, and its title.

        It is today's, at the chosen level, unless a `kind` or a past `date` is given.
        """
        kind, date = self._daily_kind(kind), date or datetime.date.today()
        if date > datetime.date.today():
            raise OptionError(f"the puzzle for {date} is not out yet")
        return partial(daily, date, kind), daily_title(kind, date)

    def calendar(self, kind: str | None = None) -> dict[datetime.date, Summary]:
        """Return the daily games of a kind, or of any, by date: a day's win, or else its latest."""
        days: dict[datetime.date, Summary] = {}
        for game in daily_games(self.store):
            own, date = daily_of(game.title) or (None, None)
            if date and kind in (own, None) and not (date in days and days[date].won):
                days[date] = game
        return dict(sorted(days.items()))

    def daily_game(
        self, kind: str | None = None, date: datetime.date | None = None
    ) -> Summary | None:
        """Return the stored game of the puzzle that `daily` would make, won or unfinished."""
        return self.calendar(self._daily_kind(kind)).get(date or datetime.date.today())

    def begin(self, puzzle: Puzzle, title: str = "", *, keep: bool = False) -> Session:
        """Begin a game. It has yet to be given its rating.

        With `keep` it is among the unfinished games before any move, as a typed-in puzzle must be.
        """
        session = Session(
            puzzle,
            feedback=self.choices.feedback,
            scoring=self.choices.scoring,
            title=title,
            store=self.store,
            plugins=self.plugins,
            rate_later=True,
        )
        if keep:
            keep_untouched(self.store, puzzle)
        return session

    def resume(self, game_id: int | None = None) -> Session:
        """Open a stored game, by default the latest unfinished one."""
        return Session.resume(self.store, game_id, plugins=self.plugins)

    def go_on(self, puzzle: Puzzle, title: str = "") -> Session:
        """Go on with an unfinished game of a puzzle, or else begin one. A won daily opens won."""
        games = self.store.unfinished(puzzle)
        if not games and daily_of(title):
            dailies = (game for game in daily_games(self.store) if game.title == title)
            games = [game for game in dailies if game.won and game.givens == puzzle.givens]
        return self.resume(games[0].id) if games else self.begin(puzzle, title)

    def result(self, session: Session) -> Result | None:
        """Return how a game stands among the player's wins, or None if it is not one of them."""
        if not session.game.solved:
            return None
        history = self.store.history()
        game_id = number_of(self.store, session._autosave.saved.uid)
        win = next((win for win in history.wins if win.id == game_id), None)
        return result_of(win, history, datetime.date.today()) if win else None

    def take_warnings(self, session: Session | None = None) -> list[str]:
        """Return what went wrong with plugins, the store or a session, once."""
        warnings = [*self._warnings, *(session or self.store).take_warnings()]
        self._warnings.clear()
        return [printable(warning) for warning in warnings]

    def _daily_kind(self, kind: str | None) -> str:
        if kind is not None and kind not in self.daily_kinds:
            raise unknown("daily puzzle", kind, self.daily_kinds)
        return kind or self.usual_difficulty(9)


def _within_reach(difficulty: str, size: int) -> str:
    bands, limit = difficulties(size), DIFFICULTIES.index(difficulty)
    return next((band for band in reversed(bands) if DIFFICULTIES.index(band) <= limit), bands[0])
