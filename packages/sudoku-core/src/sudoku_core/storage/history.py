"""Stored games as lists show them, and what they add up to: times, scores and streaks."""

from __future__ import annotations

import datetime
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from statistics import median

import attrs

from sudoku_core import logic
from sudoku_core.board.shape import Shape
from sudoku_core.grid import Grid
from sudoku_core.play.board_state import in_sight
from sudoku_core.play.protocols import NamedValues, named_values, title_from
from sudoku_core.play.view import kind_words
from sudoku_core.storage.games import grid_of, shape_of
from sudoku_core.storage.tables import BAD_VALUE, Row
from sudoku_core.text import counted, format_time, printable

_KIND_HEADINGS = ("Puzzle", "Feedback", "Scoring")
_HEADINGS = (*_KIND_HEADINGS, "Won", "Best time", "Typical time", "Best score", "Typical score")
_BANDS = (*logic.DIFFICULTIES, None)
_DAILY_TITLE = re.compile(r"Daily (?:([a-z]+) )?(\d{4}-\d\d-\d\d)")
# The share of its cells that a puzzle must leave blank to set a best time. No dealt one has less.
_LEAST_BLANK = 1 / 3
_LEAST_BLANK_OF_CLASSIC = {"beginner": 36 / 81, **dict.fromkeys(logic.DIFFICULTIES[1:], 42 / 81)}


def daily_of(title: str) -> tuple[str, datetime.date] | None:
    """Return the kind and the date of the daily puzzle that has this title, if one has."""
    if match := _DAILY_TITLE.fullmatch(title):
        with suppress(ValueError):
            date = datetime.date.fromisoformat(match[2])
            # Some stored titles name no kind. Their level went by the day of the week.
            return match[1] or ("easy" if date.weekday() < 5 else "medium"), date
    return None


@attrs.frozen(kw_only=True)
class Summary:
    """One stored game. `mode` is the most revealing feedback strategy used in it.

    `shape` is the bare board of its size, and `variant` names its other rules, if it has any.
    `helped` says that it took any hint or other help, and `hinted` counts the cells that hints
    filled. `settings` are the plugin settings that it began with. A `lost` game is never `won`.
    A `short` puzzle had fewer blanks than any that is dealt at its level. Unlike the `id`, the
    `uid` names the game in every copy of the store.
    """

    id: int
    title: str
    shape: Shape
    difficulty: str | None
    attempt: int
    mode: str
    scoring: str
    day: datetime.date
    seconds: float
    par_seconds: float
    blanks_left: int
    hinted: int
    score: int | None
    missed: tuple[str, ...]
    variant: str = ""
    settings: NamedValues = ()
    helped: bool = False
    won: bool = False
    lost: bool = False
    moved: bool = True
    short: bool = False
    uid: str = attrs.field(default="", repr=False, eq=False)
    # The givens, the board, the solution and the shape, as they are stored.
    _texts: tuple[str, ...] = attrs.field(default=(), repr=False, eq=False)

    @classmethod
    def of(cls, row: Row) -> Summary:
        """Return the summary of a row. This replays no move and compiles no rule."""
        givens, shape = row["puzzle"], shape_of(row["puzzle"])
        least = _LEAST_BLANK
        if shape.size == 9 and not row["variant"]:
            least = _LEAST_BLANK_OF_CLASSIC.get(row["difficulty"], least)
        same = ("id", "uid", "title", "difficulty", "attempt", "mode", "scoring", "seconds")
        return cls(
            **{name: row[name] for name in (*same, "blanks_left", "hinted", "score", "variant")},
            shape=shape,
            day=datetime.date.fromisoformat(row["day"]),
            par_seconds=row["par"] * givens.count("."),
            missed=tuple(json.loads(row["missed"] or "[]")),
            settings=named_values(json.loads(row["settings"])),
            helped=bool(row["helped"]),
            won=row["state"] == "won" and not row["lost"],
            lost=bool(row["lost"]),
            moved=bool(row["moved"]),
            short=givens.count(".") / len(givens) < least,
            texts=(givens, row["board"] or givens, row["solution"] or givens, row["shape"]),
        )

    @property
    def daily(self) -> tuple[str, datetime.date] | None:
        """Its kind and its date, if it is a daily puzzle."""
        return daily_of(self.title)

    @property
    def sets_a_time(self) -> bool:
        """Whether its time can be a best time."""
        return self.attempt == 1 and not (self.helped or self.short)

    @property
    def givens(self) -> Grid:
        """The puzzle, with its regions and rules, but nothing that lies under fog."""
        return self._pictures()[0]

    @property
    def grid(self) -> Grid:
        """The same, with the player's entries."""
        return self._pictures()[1]

    def _pictures(self) -> tuple[Grid, Grid]:
        with suppress(*BAD_VALUE):  # a picture is not worth an error
            *lines, rules = self._texts
            shape = shape_of(lines[0], rules)
            givens, board, solution = (grid_of(line, shape) for line in lines)
            entries = (cell for cell in shape.cells if board[cell] and not givens[cell])
            givens = in_sight(givens, [cell for cell in entries if board[cell] == solution[cell]])
            return givens, givens.with_cells(board.cells)
        blank = Grid([0] * len(self.shape.cells), self.shape)
        return blank, blank

    def __str__(self) -> str:
        name = kind_words(self.difficulty, self.shape, self.variant)
        name = f"{printable(self.title)} ({name.lower()})" if self.title else name
        lost = ", lost" if self.lost else ""
        left = f", {counted(self.blanks_left, 'cell')} left" if self.blanks_left else ""
        return f"{name}{lost}{left}, {format_time(self.seconds)}, {self.day}"


@attrs.frozen(kw_only=True)
class Standing:
    """The won first attempts of one kind. Typical is the median; a best time took no help."""

    shape: Shape
    difficulty: str | None
    mode: str
    scoring: str
    won: int
    best_seconds: float | None
    typical_seconds: float
    best_score: int | None
    typical_score: int | None
    variant: str = ""
    settings: NamedValues = ()


@attrs.frozen(kw_only=True)
class Result:
    """A win among the player's others.

    `best_seconds` is the best time of its kind before it, if there was one. `ranked` says that it
    was a first attempt, `helped` that it took help, and `short` that its puzzle was nearly full.
    `daily_streak` is 0 but for a daily. `par_seconds` is 0 if it was unrated, helped or short.
    """

    seconds: float
    par_seconds: float
    best_seconds: float | None
    ranked: bool
    helped: bool
    streak: int
    daily_streak: int
    short: bool = False

    @property
    def record(self) -> bool:
        """Whether it set the best time of its kind."""
        beaten = self.best_seconds is None or self.seconds < self.best_seconds
        return self.ranked and not (self.helped or self.short) and beaten

    @property
    def lines(self) -> tuple[str, ...]:
        """The result in a few short sentences."""
        return tuple(filter(None, (self._against_par(), self._against_best(), self._streak())))

    def _against_par(self) -> str:
        time, par = format_time(self.seconds), format_time(self.par_seconds)
        lead = int(self.par_seconds) - int(self.seconds)  # of the times as they are shown
        if not self.par_seconds:
            return f"Your time is {time}."
        if lead == 0:
            return f"{time} is right on par."
        side = "under" if lead > 0 else "over"
        return f"{time} is {format_time(abs(lead))} {side} par ({par})."

    def _against_best(self) -> str:
        best = "" if self.best_seconds is None else format_time(self.best_seconds)
        if self.record:
            return f"A new best time! It was {best}." if best else "Your first time to beat."
        yours = f"Your best is {best}. " if best else ""
        if not self.ranked:
            return f"{yours}Only a puzzle's first attempt ranks."
        if self.short:
            return f"{yours}A puzzle with so few blanks sets no best time."
        return f"{yours}A game with help sets no best time." if self.helped else yours.strip()

    def _streak(self) -> str:
        if self.daily_streak:
            return f"Daily streak: {counted(self.daily_streak, 'day')}."
        return f"Streak: {counted(self.streak, 'day')}." if self.streak else ""


@attrs.frozen
class History:
    """The won games and the lost ones, oldest first."""

    wins: tuple[Summary, ...]
    losses: tuple[Summary, ...] = ()

    @property
    def ranked(self) -> tuple[Summary, ...]:
        """The wins that were a puzzle's first attempt."""
        return tuple(win for win in self.wins if win.attempt == 1)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Best and typical figures by variant, size, difficulty, plugins and their settings."""
        groups = defaultdict(list)
        for win in self.ranked:
            groups[_group(win)].append(win)
        return tuple(_standing(groups[key]) for key in sorted(groups))

    @property
    def most_missed(self) -> str | None:
        """The technique that was most often open while the player was stuck."""
        names = (name for win in self.wins for name in win.missed)
        missed = Counter(name for name in names if name in logic.TECHNIQUES)
        return missed.most_common(1)[0][0] if missed else None

    def result(self, win: Summary, today: datetime.date) -> Result:
        """Return how one of the wins stands among those before it."""
        earlier = (game for game in self.wins[: self.wins.index(win)] if game.sets_a_time)
        times = (game.seconds for game in earlier if _group(game) == _group(win))
        return Result(
            seconds=win.seconds,
            par_seconds=win.par_seconds if win.difficulty and not (win.helped or win.short) else 0,
            best_seconds=min(times, default=None),
            ranked=win.attempt == 1,
            helped=win.helped,
            short=win.short,
            streak=self.streaks(today)[0],
            daily_streak=self.daily_streaks(today, win.daily[0])[0] if win.daily else 0,
        )

    def streaks(self, today: datetime.date) -> tuple[int, int]:
        """Return the current and the longest run of days with a win. Today may be yet to come."""
        return _streaks((win.day for win in self.wins), today)

    def daily_streaks(self, today: datetime.date, kind: str | None = None) -> tuple[int, int]:
        """Return the same for days whose daily puzzle, of a kind or of any, was won on the day."""
        dailies = ((daily, win.day) for win in self.wins if (daily := win.daily))
        days = (date for (own, date), day in dailies if day == date and kind in (own, None))
        return _streaks(days, today)

    def progress(self, points: int) -> tuple[tuple[datetime.date, float], ...]:
        """Return the ranked wins' times as fractions of par: at most `points` medians, dated."""
        wins = self.ranked
        count = min(points, len(wins))
        spans = [wins[n * len(wins) // count : (n + 1) * len(wins) // count] for n in range(count)]
        return tuple(
            (span[-1].day, median(win.seconds / win.par_seconds for win in span)) for span in spans
        )

    def headline(self, today: datetime.date) -> str:
        """Return the wins, the losses and the streaks as one line."""
        streaks = {"Streak": self.streaks(today)}
        if any(daily := self.daily_streaks(today)):
            streaks["Daily streak"] = daily
        runs = (
            f"{name}: {counted(now, 'day')} (longest {most})."
            for name, (now, most) in streaks.items()
        )
        lost = f", {len(self.losses):,} lost" if self.losses else ""
        return f"{counted(len(self.wins), 'game')} won{lost}. {' '.join(runs)}"

    def table(self, titles: Mapping[str, str] | None = None) -> tuple[tuple[str, ...], ...]:
        """Return the standings as text, under a row of headings.

        Plugins and their settings go by their names, or by `titles` if it is given.
        """

        def title(name: str) -> str:
            return name if titles is None else titles.get(name) or title_from(name)

        return (_HEADINGS, *(_row(standing, title) for standing in self.standings))


def _group(game: Summary) -> tuple[str, int, int, str, str, str]:
    """Return what games must share to be ranked together. It sorts as the table does."""
    band = _BANDS.index(game.difficulty) if game.difficulty in _BANDS else len(_BANDS)
    return game.variant, -game.shape.size, band, game.mode, game.scoring, repr(game.settings)


def _streaks(dates: Iterable[datetime.date], today: datetime.date) -> tuple[int, int]:
    # A date ahead of today came from a wrong clock, or from further east. It counts once it comes.
    runs, now = dict[int, int](), today.toordinal()  # each run's length, by its last day
    for day in sorted({date.toordinal() for date in dates if date <= today}):
        runs[day] = runs.get(day - 1, 0) + 1
    return runs.get(now) or runs.get(now - 1, 0), max(runs.values(), default=0)


def _standing(wins: list[Summary]) -> Standing:
    scores = [win.score for win in wins if win.score is not None]
    kind = ("shape", "variant", "difficulty", "mode", "scoring", "settings")
    return Standing(
        **{name: getattr(wins[0], name) for name in kind},
        won=len(wins),
        best_seconds=min((win.seconds for win in wins if win.sets_a_time), default=None),
        typical_seconds=median(win.seconds for win in wins),
        best_score=max(scores, default=None),
        typical_score=round(median(scores)) if scores else None,
    )


def _row(standing: Standing, title: Callable[[str], str]) -> tuple[str, ...]:
    times = (standing.best_seconds, standing.typical_seconds)
    scores = (standing.best_score, standing.typical_score)
    kind = kind_words(None, standing.shape, standing.variant)
    settings = ", ".join(f"{title(name)}: {value}" for name, value in standing.settings)
    names = (
        f"{kind} {standing.difficulty or 'unrated'}",
        title(standing.mode) + (f" ({settings})" if settings else ""),
        title(standing.scoring),
    )
    return (
        *map(printable, names),
        f"{standing.won:,}",
        *("-" if seconds is None else format_time(seconds) for seconds in times),
        *("-" if score is None else f"{score:,}" for score in scores),
    )
