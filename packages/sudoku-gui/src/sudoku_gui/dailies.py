"""The calendar of daily puzzles, and the choice of a new game that leads to it."""

from __future__ import annotations

import calendar
import datetime
from functools import partial
from itertools import chain

from sudoku_core.desk import DAY_LEGEND, Calendar, Form, dialogs
from sudoku_gui.keys import ARROWS
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Button, Buttons, Choice, Label, on


def new_game(shell: Shell) -> None:
    shell.ask(dialogs.new_game(shell.desk, partial(choose_day, shell)))


def choose_day(shell: Shell) -> None:
    days, theme = Calendar(shell.lobby), shell.theme
    buttons = {"Cancel": None, "Play": lambda: shell.desk.daily(days.kind, days.day)}
    dialog = shell.dialog(Form("Daily puzzles", (), buttons))

    def go(months: int, count: int) -> None:
        days.turn(months)
        days.step(count)
        sheet.focus_set()
        draw()

    def button_for(day: datetime.date | None) -> Button:
        if not day or day > days.today:
            return Button(str(day.day) if day else " ", style="Flat")
        game, choose = days.games.get(day), partial(go, 0, (day - days.day).days)
        style = "" if not game else "Won" if game.won else "Begun"
        return Button(f"{day.day} {days.sign(day)}".strip(), choose, style, day == days.day)

    def draw() -> None:
        choose, is_past = days.choose, days.day < days.today.replace(day=1)
        kinds.show([Button(k.title(), partial(choose, k), "", k == days.kind) for k in days.kinds])
        streak.show(days.streak)
        earlier = Button("Earlier", partial(go, -1, 0), "Faint.Flat")
        later = Button("Later", partial(go, 1, 0) if is_past else None, "Faint.Flat")
        turns.show([earlier, Button(f"{days.day:%B %Y}", style="Bold.Flat"), later])
        sheet.show([*map(button_for, chain(*days.weeks()))], across=7)
        about.show(days.about(days.day))
        game = days.games.get(days.day)
        verb = "Play" if not game else "Go on" if game.blanks_left else "See the result"
        dialog.default.configure(text=verb)

    def on_double_click(number: int) -> None:
        if sheet.shown[number].chosen:
            dialog.default.invoke()

    kinds = Choice(dialog.body, theme, draw, even=False)
    kinds.pack(fill="x")
    streak = dialog.say("", "Bold", 520)
    turns, week, sheet = (Buttons(dialog.body, theme, draw) for _ in range(3))
    week.show([Button(name, style="Bold.Flat") for name in calendar.day_abbr])
    for rows in (turns, week, sheet):
        rows.pack(fill="x")
    about = dialog.say("", width=520)
    Label(dialog.footer, "Faint", DAY_LEGEND).pack(side="left")
    draw()
    sheet.configure(takefocus=True)
    for key, (down, right) in ARROWS.items():
        on(sheet, f"<{key}>", go, 0, 7 * down + right)
    on(dialog, "<Prior>", go, -1, 0)
    on(dialog, "<Next>", go, 1, 0)
    for number, widget in enumerate(sheet.widgets):
        on(widget, "<Double-Button-1>", on_double_click, number)
    dialog.open(sheet)
