"""What the stored games add up to: times, scores, streaks and progress."""

from __future__ import annotations

import datetime
from collections import Counter, defaultdict
from itertools import groupby
from statistics import median

import attrs

from sudoku_core.logic import DIFFICULTIES, TECHNIQUES
from sudoku_core.shape import Shape
from sudoku_core.text import counted, format_time, printable

_HEADINGS = (
    "Puzzle",
    "Feedback",
    "Scoring",
    "Won",
    "Best time",
    "Typical",
    "Best score",
    "Typical",
)


@attrs.frozen(kw_only=True)
class Summary:
    """One stored game. `mode` is the most revealing feedback strategy used in it."""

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

    def __str__(self) -> str:
        name = " ".join(filter(None, (self.difficulty, str(self.shape))))
        name = f"{printable(self.title)} ({name})" if self.title else name.capitalize()
        left = f", {counted(self.blanks_left, 'cell')} left" if self.blanks_left else ""
        return f"{name}{left}, {format_time(self.seconds)}, {self.day}"


@attrs.frozen(kw_only=True)
class Standing:
    """The first attempts of one kind. Typical is the median; a best time had no cell hinted."""

    shape: Shape
    difficulty: str | None
    mode: str
    scoring: str
    won: int
    best_seconds: float | None
    typical_seconds: float
    best_score: int | None
    typical_score: int | None


@attrs.frozen
class History:
    """The won games, oldest first."""

    wins: tuple[Summary, ...]

    @property
    def ranked(self) -> tuple[Summary, ...]:
        """The wins that were a puzzle's first attempt."""
        return tuple(win for win in self.wins if win.attempt == 1)

    @property
    def standings(self) -> tuple[Standing, ...]:
        """Best and typical figures by size, difficulty, feedback and scoring."""
        bands = (*DIFFICULTIES, None)
        groups = defaultdict(list)
        for win in self.ranked:
            band = bands.index(win.difficulty) if win.difficulty in bands else len(bands)
            groups[-win.shape.size, band, win.mode, win.scoring].append(win)
        return tuple(_standing(groups[key]) for key in sorted(groups))

    @property
    def most_missed(self) -> str | None:
        """The technique that was most often open while the player was stuck."""
        missed = Counter(name for win in self.wins for name in win.missed if name in TECHNIQUES)
        return missed.most_common(1)[0][0] if missed else None

    def streaks(self, today: datetime.date) -> tuple[int, int]:
        """Return the current and the longest run of days with a win. Today may be yet to come."""
        days = sorted({win.day.toordinal() for win in self.wins})
        runs = [
            [day for _, day in run]
            for _, run in groupby(enumerate(days), key=lambda pair: pair[1] - pair[0])
        ]
        current = len(runs[-1]) if runs and today.toordinal() - runs[-1][-1] <= 1 else 0
        return current, max(map(len, runs), default=0)

    def progress(self, points: int) -> tuple[tuple[datetime.date, float], ...]:
        """Return the ranked wins' times as fractions of par: at most `points` medians, dated."""
        wins = self.ranked
        count = min(points, len(wins))
        spans = [wins[n * len(wins) // count : (n + 1) * len(wins) // count] for n in range(count)]
        return tuple(
            (span[-1].day, median(win.seconds / win.par_seconds for win in span)) for span in spans
        )

    def headline(self, today: datetime.date) -> str:
        """Return the wins and the streaks as a sentence."""
        current, longest = self.streaks(today)
        streak = f"Streak: {counted(current, 'day')} (longest {longest})"
        return f"{counted(len(self.wins), 'game')} won. {streak}."

    def table(self) -> tuple[tuple[str, ...], ...]:
        """Return the standings as text, under a row of headings."""
        return (_HEADINGS, *map(_row, self.standings))


def _standing(wins: list[Summary]) -> Standing:
    scores = [win.score for win in wins if win.score is not None]
    return Standing(
        shape=wins[0].shape,
        difficulty=wins[0].difficulty,
        mode=wins[0].mode,
        scoring=wins[0].scoring,
        won=len(wins),
        best_seconds=min((win.seconds for win in wins if not win.hinted), default=None),
        typical_seconds=median(win.seconds for win in wins),
        best_score=max(scores, default=None),
        typical_score=round(median(scores)) if scores else None,
    )


def _row(standing: Standing) -> tuple[str, ...]:
    times = (standing.best_seconds, standing.typical_seconds)
    scores = (standing.best_score, standing.typical_score)
    names = (
        f"{standing.shape} {standing.difficulty or 'unrated'}",
        standing.mode,
        standing.scoring,
    )
    return (
        *map(printable, names),
        f"{standing.won:,}",
        *("-" if seconds is None else format_time(seconds) for seconds in times),
        *("-" if score is None else f"{score:,}" for score in scores),
    )
