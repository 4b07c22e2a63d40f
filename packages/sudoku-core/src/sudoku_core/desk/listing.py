"""Games as they are offered: the kinds of a new one, stored ones in a list, and the calendar."""

from __future__ import annotations

import calendar
import datetime
from collections.abc import Mapping

from sudoku_core.drawing import Scene
from sudoku_core.play import Pen, Square
from sudoku_core.play.view import kind_words
from sudoku_core.session import Lobby
from sudoku_core.storage import History, Summary
from sudoku_core.text import counted, format_time, printable

LEVELS: Mapping[str, str] = {
    "beginner": "A good first puzzle. Every step is easy to spot.",
    "easy": "Like a newspaper's easy one. No notes needed.",
    "medium": "Needs a closer look, and a few notes help.",
    "hard": "Needs notes, and patterns among them.",
    "expert": "Needs chains of reasoning across the grid.",
    "extreme": "Needs long, branching chains. Bring time.",
}
"""What each difficulty is like to play."""

STYLE_TITLES: Mapping[str, str] = {
    "newspaper": "Like a newspaper's",
    "minimal": "As few as possible",
}
"""The styles of puzzle, by how many givens they have."""

THEMES: Mapping[str, str] = {"system": "Follow the system", "light": "Light", "dark": "Dark"}
"""The themes, with their labels."""

PENS: Mapping[Pen, str] = {
    Pen.DIGIT: "Digit",
    Pen.NOTE: "Note",
    Pen.CENTRE: "Centre",
    Pen.COLOUR: "Colour",
    Pen.CORNER: "Corner",
    Pen.LETTER: "Letter",
    Pen.LINE: "Line",
}
"""The pens, with their labels."""

DAY_LEGEND = "✓ solved    … begun    ✗ lost"

_EARLIEST = datetime.date(2000, 1, 1)
_WEEKS = 6  # the most that a month touches


def picture_of(game: Summary) -> Scene:
    """Return a stored game's board, for a thumbnail. Cells under fog are blank."""
    givens, grid = game.givens, game.grid
    fog = givens.shape.fogged()
    squares = tuple(
        Square(cell, fogged=True) if cell in fog else Square(cell, grid[cell], bool(givens[cell]))
        for cell in grid.shape.cells
    )
    return Scene(shape=givens.shape, squares=squares)


def caption_of(game: Summary) -> tuple[str, str, str]:
    """Return three short lines about a stored game: its name, its kind and its state."""
    name, kind = (
        printable(game.title),
        printable(kind_words(game.difficulty, game.shape, game.variant)),
    )
    state = f"{'Lost, ' * game.lost}{game.blanks_left} left, {format_time(game.seconds)}"
    return name or kind, kind if name else f"{game.day.day} {game.day:%b %Y}", state


def day_sign(game: Summary | None) -> str:
    """Return the sign beside a day in a calendar, or "" if its puzzle was not begun."""
    return "" if game is None else "✓" if game.won else "✗" if game.lost else "…"


def day_words(day: datetime.date, today: datetime.date, game: Summary | None) -> str:
    """Say how a day's puzzle stands."""
    name = "Today" if day == today else f"{day:%A} {day.day} {day:%B}"
    if game is None:
        return f"{name}: not played yet."
    if game.won:
        return f"{name}: solved in {format_time(game.seconds)}."
    left = f"{counted(game.blanks_left, 'cell')} left after {format_time(game.seconds)}"
    return f"{name}: {'lost, with ' * game.lost}{left}."


def streak_words(history: History, today: datetime.date, kind: str) -> str:
    """Say how long the player has kept up one kind of daily puzzle."""
    current, longest = history.daily_streaks(today, kind)
    if not longest:
        return "Solve a puzzle on its day to begin a streak."
    return f"Streak: {counted(current, 'day')}. Longest: {counted(longest, 'day')}."


class Calendar:
    """The daily puzzles of one `kind`, with a chosen `day`. `games` has those that were begun."""

    def __init__(self, lobby: Lobby, kind: str | None = None) -> None:
        self._lobby, self._history = lobby, lobby.store.history()
        self.kinds = lobby.daily_kinds
        self.today = self.day = datetime.date.today()
        self.choose(kind or lobby.usual_difficulty(9, ()))

    def choose(self, kind: str) -> None:
        """Turn to another kind of daily puzzle."""
        self.kind, self.games = kind, self._lobby.calendar(kind)
        self.streak = streak_words(self._history, self.today, kind)

    def step(self, days: int) -> None:
        """Choose a day so many later, or earlier, but none that is yet to come."""
        self.day = max(_EARLIEST, min(self.day + datetime.timedelta(days), self.today))

    def turn(self, months: int) -> None:
        """Choose the same day of another month."""
        year, month = divmod(12 * self.day.year + self.day.month - 1 + months, 12)
        last = calendar.monthrange(year, month + 1)[1]
        self.step((datetime.date(year, month + 1, min(self.day.day, last)) - self.day).days)

    def weeks(self) -> list[list[datetime.date | None]]:
        """Return the chosen month as six weeks, with None for the days of other months."""
        first = self.day.replace(day=1)
        days = [first + datetime.timedelta(at - first.weekday()) for at in range(7 * _WEEKS)]
        own = [day if day.month == first.month else None for day in days]
        return [own[at : at + 7] for at in range(0, len(own), 7)]

    def sign(self, day: datetime.date) -> str:
        """Return the sign beside a day."""
        return day_sign(self.games.get(day))

    def about(self, day: datetime.date) -> str:
        """Say how a day's puzzle stands."""
        return day_words(day, self.today, self.games.get(day))
