"""The daily puzzles: a calendar of each level's days, with the streak."""

from __future__ import annotations

import calendar
import datetime

from rich.segment import Segment
from rich.style import Style

from sudoku_cli.game.fullscreen.dialogs.base import Choice, Dialog
from sudoku_cli.game.fullscreen.lines import BOLD, Line, button, wrapped
from sudoku_cli.game.fullscreen.palette import Palette
from sudoku_core.desk import DAY_LEGEND, Desk, day_sign, day_words, streak_words

_DAYS_BY_KEY = {"left": -1, "h": -1, "right": 1, "l": 1, "up": -7, "k": -7, "down": 7, "j": 7}
_EARLIEST = datetime.date(2000, 1, 1)
_WEEKS = 6  # the most that a month touches


class Calendar(Dialog):
    """Arrows choose a day, and Tab a level."""

    def __init__(self, desk: Desk) -> None:
        foot = [
            Choice("play", lambda: desk.daily(self._kind, self._day), key="enter"),
            Choice("level", lambda: self._next_kind(1), key="tab"),
            Choice("earlier", lambda: self._turn(-1), key="pageup"),
            Choice("later", lambda: self._turn(1), key="pagedown"),
        ]
        super().__init__("Daily puzzles", foot)
        self._lobby, self._history = desk.lobby, desk.lobby.store.history()
        self._today = self._day = datetime.date.today()
        self._choose(desk.lobby.usual_difficulty(9, ()))

    def press(self, key: str) -> object:
        if key in self._lobby.daily_kinds:
            return self._choose(key)
        if key == "shift+tab":
            return self._next_kind(-1)
        if key in _DAYS_BY_KEY:
            return self._go_to(self._day + datetime.timedelta(_DAYS_BY_KEY[key]))
        if key[1:].isdigit() and key[0] == "#":  # a click on a day, and a second click plays it
            day = self._day.replace(day=int(key[1:]))
            return self.press("enter") if day == self._day else self._go_to(day)
        return super().press(key)

    def body(self, width: int, height: int, palette: Palette) -> list[Line]:
        muted, chosen = Style(color=palette.muted), Style(color=palette.accent, reverse=True)
        kinds = [
            Segment(
                f" {kind.capitalize()} ", (chosen if kind == self._kind else muted) + button(kind)
            )
            for kind in self._lobby.daily_kinds
        ]
        weeks = calendar.monthcalendar(self._day.year, self._day.month)
        return [
            *wrapped(kinds, width),
            *wrapped([Segment(streak_words(self._history, self._today, self._kind))], width),
            [],
            [Segment(f"{self._day:%B %Y}".center(35), BOLD)],
            [Segment("".join(f" {name[:3]:<4}" for name in calendar.day_abbr), muted)],
            *([self._square(day, palette) for day in week] for week in weeks),
            *[[]] * (_WEEKS - len(weeks)),
            [Segment(day_words(self._day, self._today, self._games.get(self._day)), BOLD)],
            [Segment(DAY_LEGEND, muted)],
        ]

    def _square(self, number: int, palette: Palette) -> Segment:
        if not number:
            return Segment(" " * 5)
        day = self._day.replace(day=number)
        game = self._games.get(day)
        text = f"{number:>3}{day_sign(game):<2}"
        if day > self._today:
            return Segment(text, Style(color=palette.thick_line, dim=True))
        ink = palette.text if game is None else palette.good if game.won else palette.hint
        return Segment(text, Style(color=ink, reverse=day == self._day) + button(f"#{number}"))

    def _choose(self, kind: str) -> Dialog:
        self._kind, self._games = kind, self._lobby.calendar(kind)
        return self

    def _next_kind(self, way: int) -> Dialog:
        kinds = self._lobby.daily_kinds
        return self._choose(kinds[(kinds.index(self._kind) + way) % len(kinds)])

    def _turn(self, months: int) -> Dialog:
        year, month = divmod(12 * self._day.year + self._day.month - 1 + months, 12)
        last = calendar.monthrange(year, month + 1)[1]
        return self._go_to(datetime.date(year, month + 1, min(self._day.day, last)))

    def _go_to(self, day: datetime.date) -> Dialog:
        self._day = max(_EARLIEST, min(day, self._today))
        return self
