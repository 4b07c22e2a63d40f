"""What a win says: the time against par and against the player's best, and the streaks."""

from __future__ import annotations

import datetime

import attrs

from sudoku_core.storage.dailies import daily_of
from sudoku_core.storage.history import History, league
from sudoku_core.storage.summary import Summary
from sudoku_core.text import counted, format_time


@attrs.frozen(kw_only=True)
class Result:
    """A win among the player's others.

    `best_seconds` is the best time of its kind before it, if there was one. `ranked` says that it
    was a first attempt, and `helped` that it took help. `daily_streak` is 0 unless it was a daily.
    """

    seconds: float
    par_seconds: float
    best_seconds: float | None
    ranked: bool
    helped: bool
    streak: int
    daily_streak: int

    @property
    def record(self) -> bool:
        """Whether it set the best time of its kind."""
        beaten = self.best_seconds is None or self.seconds < self.best_seconds
        return self.ranked and not self.helped and beaten

    @property
    def lines(self) -> tuple[str, ...]:
        """The result in a few short sentences."""
        return tuple(filter(None, (self._against_par(), self._against_best(), self._streak())))

    def _against_par(self) -> str:
        time, par = format_time(self.seconds), format_time(self.par_seconds)
        lead = int(self.par_seconds) - int(self.seconds)  # of the times as they are shown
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
        return f"{yours}A game with help sets no best time." if self.helped else yours.strip()

    def _streak(self) -> str:
        if self.daily_streak:
            return f"Daily streak: {counted(self.daily_streak, 'day')}."
        return f"Streak: {counted(self.streak, 'day')}." if self.streak else ""


def result_of(win: Summary, history: History, today: datetime.date) -> Result:
    """Return the result of one of a history's wins."""
    earlier = History(history.wins[: history.wins.index(win)]).ranked
    rivals = (game for game in earlier if league(game) == league(win) and not game.helped)
    daily = daily_of(win.title)
    return Result(
        seconds=win.seconds,
        par_seconds=win.par_seconds,
        best_seconds=min((game.seconds for game in rivals), default=None),
        ranked=win.attempt == 1,
        helped=win.helped,
        streak=history.streaks(today)[0],
        daily_streak=history.daily_streaks(today, daily[0])[0] if daily else 0,
    )
