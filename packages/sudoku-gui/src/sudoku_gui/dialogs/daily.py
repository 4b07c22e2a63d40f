"""The daily puzzles: a calendar of each level's days, with the streak."""

from __future__ import annotations

import calendar
import datetime
import tkinter as tk
from functools import partial
from tkinter import ttk

from sudoku_core.desk import DAY_LEGEND, day_sign, day_words, streak_words
from sudoku_gui.dialogs.base import Dialog
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Choice, enable, set_text

_WEEKS = 6  # the most that a month touches
_DAYS_BY_KEY = {"Left": -1, "Right": 1, "Up": -7, "Down": 7}
_STYLES = {None: "TButton", True: "Colour0.TButton", False: "Colour1.TButton"}  # by whether won
_EARLIEST = datetime.date(2000, 1, 1)


class Calendar(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Daily puzzles")
        px, lobby = self.px, shell.lobby
        self.today = self.day = datetime.date.today()
        self._history = lobby.store.history()
        self.say("Daily puzzles", "Heading.TLabel")
        kinds = {kind: kind.capitalize() for kind in lobby.daily_kinds}
        self.kind = Choice(self.body, shell.theme, kinds, lobby.usual_difficulty(9), self._load)
        self.kind.pack(fill="x")
        self._streak = self.say("", "Bold.TLabel", width=520)

        self._sheet = sheet = ttk.Frame(self.body, takefocus=True)
        sheet.pack(fill="x")
        self._month = ttk.Label(sheet, style="Bold.TLabel")
        self._month.grid(row=0, column=1, columnspan=5)
        self._turns = {}
        for column, way, arrow, key in ((0, -1, "Earlier", "Prior"), (6, 1, "Later", "Next")):
            turn = partial(self._turn, way)
            self._turns[way] = ttk.Button(sheet, text=arrow, command=turn, style="Flat.TButton")
            self._turns[way].configure(takefocus=False)
            self._turns[way].grid(row=0, column=column, sticky="ew")
            self.bind(f"<{key}>", turn)
        for column, name in enumerate(calendar.day_abbr):
            ttk.Label(sheet, text=name, style="Faint.TLabel").grid(row=1, column=column)
            sheet.columnconfigure(column, weight=1, uniform="day")
        self._days = [ttk.Button(sheet, takefocus=False) for _ in range(7 * _WEEKS)]
        for number, button in enumerate(self._days):
            week, column = divmod(number, 7)
            button.grid(row=2 + week, column=column, sticky="ew", padx=px(2), pady=px(2))
            button.bind("<Double-Button-1>", self._on_double_click)
        for key, days in _DAYS_BY_KEY.items():
            sheet.bind(f"<{key}>", partial(self._step, days))
        self._about = self.say("", width=520)
        ttk.Label(self.footer, text=DAY_LEGEND, style="Faint.TLabel").pack(side="left")

        self._load()
        self.open({"Cancel": None, "Play": self._play}, focus=sheet)
        self._draw()

    def _load(self) -> None:
        self._kind = self.kind.value
        self._games = self.shell.lobby.calendar(self._kind)
        set_text(self._streak, streak_words(self._history, self.today, self._kind))
        self._draw()

    def _play(self) -> None:
        self.shell.desk.daily(self._kind, self.day)

    def _go_to(self, day: datetime.date) -> None:
        self.day = max(_EARLIEST, min(day, self.today))
        self._sheet.focus_set()
        self._draw()

    def _step(self, days: int, _: object) -> None:
        self._go_to(self.day + datetime.timedelta(days))

    def _turn(self, way: int, _: object = None) -> None:
        year, month = divmod(12 * self.day.year + self.day.month - 1 + way, 12)
        last = calendar.monthrange(year, month + 1)[1]
        self._go_to(datetime.date(year, month + 1, min(self.day.day, last)))

    def _on_double_click(self, event: tk.Event[ttk.Button]) -> None:
        if event.widget.instate(["selected"]):
            self.buttons["Play"].invoke()

    def _draw(self) -> None:
        first = self.day.replace(day=1)
        set_text(self._month, f"{first:%B %Y}")
        enable(self._turns[1], first < self.today.replace(day=1))
        for number, button in enumerate(self._days):
            day = first + datetime.timedelta(number - first.weekday())
            game = self._games.get(day)
            style = _STYLES[game.won if game else None]
            is_open = day.month == first.month and day <= self.today
            button.configure(
                text=f"{day.day} {day_sign(game)}".strip() if day.month == first.month else " ",
                style=style if is_open else "Unused.TButton",
                command=partial(self._go_to, day),
            )
            enable(button, is_open)
            button.state(["selected" if day == self.day else "!selected"])
        game = self._games.get(self.day)
        set_text(self._about, day_words(self.day, self.today, game))
        if self.buttons:
            verb = "Play" if not game else "Go on" if game.blanks_left else "See the result"
            set_text(self.buttons["Play"], verb)
