"""Stored games as a list or a calendar shows them."""

from __future__ import annotations

import datetime

from sudoku_core.drawing import Scene
from sudoku_core.play import Square
from sudoku_core.storage import History, Summary
from sudoku_core.text import counted, format_time, printable

DAY_LEGEND = "✓ solved    … begun    ✗ lost"
"""What the signs of `day_sign` mean."""


def picture_of(game: Summary) -> Scene:
    """Return a stored game's board, for a thumbnail."""
    givens, grid = game.givens, game.grid
    squares = tuple(Square(cell, grid[cell], bool(givens[cell])) for cell in grid.shape.cells)
    return Scene(shape=givens.shape, squares=squares)


def caption_of(game: Summary) -> tuple[str, str, str]:
    """Return three short lines under a stored game's picture: its name, its kind and its state."""
    kind = " ".join(filter(None, (game.difficulty, str(game.shape), game.variant)))
    name, kind = printable(game.title), printable(kind).capitalize()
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
