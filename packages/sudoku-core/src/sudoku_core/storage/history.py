"""What the stored games add up to: times, scores, streaks and progress."""

from __future__ import annotations

import datetime
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from itertools import groupby
from statistics import median

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.logic import DIFFICULTIES, TECHNIQUES
from sudoku_core.play.setting import title_from
from sudoku_core.storage.dailies import daily_of
from sudoku_core.storage.settings import NamedValues
from sudoku_core.storage.summary import Summary as Summary  # old pickles look for it here
from sudoku_core.text import counted, format_time, printable

_HEADINGS = (
    "Puzzle",
    "Feedback",
    "Scoring",
    "Won",
    "Best time",
    "Typical time",
    "Best score",
    "Typical score",
)
_BANDS = (*DIFFICULTIES, None)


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
            groups[league(win)].append(win)
        return tuple(_standing(groups[key]) for key in sorted(groups))

    @property
    def most_missed(self) -> str | None:
        """The technique that was most often open while the player was stuck."""
        missed = Counter(name for win in self.wins for name in win.missed if name in TECHNIQUES)
        return missed.most_common(1)[0][0] if missed else None

    def streaks(self, today: datetime.date) -> tuple[int, int]:
        """Return the current and the longest run of days with a win. Today may be yet to come."""
        return _streaks((win.day for win in self.wins), today)

    def daily_streaks(self, today: datetime.date, kind: str | None = None) -> tuple[int, int]:
        """Return the same for days whose daily puzzle, of a kind or of any, was won on the day."""
        dailies = ((daily, win.day) for win in self.wins if (daily := daily_of(win.title)))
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


def league(game: Summary) -> tuple[str, int, int, str, str, str]:
    """Return what games must share to be ranked together. It sorts as the table does."""
    band = _BANDS.index(game.difficulty) if game.difficulty in _BANDS else len(_BANDS)
    return game.variant, -game.shape.size, band, game.mode, game.scoring, repr(game.settings)


def _streaks(dates: Iterable[datetime.date], today: datetime.date) -> tuple[int, int]:
    # A date ahead of today came from a wrong clock, or from further east. It counts once it comes.
    days = sorted({date.toordinal() for date in dates if date <= today})
    runs = [
        [day for _, day in run]
        for _, run in groupby(enumerate(days), key=lambda pair: pair[1] - pair[0])
    ]
    current = len(runs[-1]) if runs and today.toordinal() - runs[-1][-1] <= 1 else 0
    return current, max(map(len, runs), default=0)


def _standing(wins: list[Summary]) -> Standing:
    scores = [win.score for win in wins if win.score is not None]
    return Standing(
        shape=wins[0].shape,
        difficulty=wins[0].difficulty,
        mode=wins[0].mode,
        scoring=wins[0].scoring,
        won=len(wins),
        best_seconds=min((win.seconds for win in wins if not win.helped), default=None),
        typical_seconds=median(win.seconds for win in wins),
        best_score=max(scores, default=None),
        typical_score=round(median(scores)) if scores else None,
        variant=wins[0].variant,
        settings=wins[0].settings,
    )


def _row(standing: Standing, title: Callable[[str], str]) -> tuple[str, ...]:
    times = (standing.best_seconds, standing.typical_seconds)
    scores = (standing.best_score, standing.typical_score)
    kind = (str(standing.shape), standing.variant, standing.difficulty or "unrated")
    settings = ", ".join(f"{title(name)}: {value}" for name, value in standing.settings)
    names = (
        " ".join(filter(None, kind)),
        title(standing.mode) + (f" ({settings})" if settings else ""),
        title(standing.scoring),
    )
    return (
        *map(printable, names),
        f"{standing.won:,}",
        *("-" if seconds is None else format_time(seconds) for seconds in times),
        *("-" if score is None else f"{score:,}" for score in scores),
    )
