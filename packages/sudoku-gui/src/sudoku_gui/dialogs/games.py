"""The ways to another game: a new one, a daily one, or an unfinished one."""

from __future__ import annotations

import calendar
import tkinter as tk
from collections.abc import Callable
from functools import partial
from itertools import chain
from tkinter import ttk

from sudoku_core import SudokuError, printable
from sudoku_core.desk import DAY_LEGEND, LEVELS, STYLE_TITLES, Calendar, caption_of, picture_of
from sudoku_core.drawing import Scene
from sudoku_core.generating import sample, variants
from sudoku_gui.board import BoardCanvas
from sudoku_gui.dialogs.base import Dialog, Form, Picker, tell
from sudoku_gui.look.theme import Theme
from sudoku_gui.shell import Shell
from sudoku_gui.widgets import Choice, enable, select, set_text

_METHODS = {"remove": "Thinning a full grid", "add": "Adding to an empty one"}


def new_game(shell: Shell) -> None:
    form = Form(shell, "New game")
    band, size = form.level(across=1)
    for row, name in enumerate(band.buttons):
        about = ttk.Label(band, text=LEVELS[name], padding=(form.px(10), 0))
        about.grid(row=row, column=1, sticky="w")
        about.bind("<Button-1>", partial(_press, band.buttons[name]))
        band.buttons[name].bind("<Double-Button-1>", lambda _: form.buttons["Start"].invoke())
    main = form.fields
    form.begin_second_page()
    style = form.choice("Givens", STYLE_TITLES, shell.settings.style, across=1)
    method = form.choice("Made by", _METHODS, "remove", across=1)

    def describe(chosen: tuple[str, ...]) -> None:
        trouble = form.limit(chosen)
        rules.configure(
            text=trouble or kinds.description, style="Bad.TLabel" if trouble else "TLabel"
        )
        enable(form.buttons["Start"], not trouble)

    def start() -> None:
        choices = {"difficulty": band.value, "size": size.value, "style": style.value}
        shell.desk.remember(**choices, variants=kinds.chosen)
        shell.desk.new_game(method=method.value)

    main.pack_forget()
    kinds = Kinds(form.body, shell.theme, shell.settings.variants, describe)
    rules = ttk.Label(form.body, wraplength=form.px(760))
    rules.pack(side="bottom", anchor="w", pady=(form.px(6), 0))
    kinds.pack(side="left", anchor="n", padx=(0, form.px(18)))
    main.pack(side="left", anchor="n")
    actions = {"Cancel": None, "Daily puzzles…": partial(Dailies, shell), "Start": start}
    form.limit(kinds.chosen)
    form.open(actions, focus=band.buttons[band.value])
    describe(kinds.chosen)


def _press(button: ttk.Radiobutton, _: object) -> None:
    button.invoke()


_CLASSIC = ""
_SIDE = 78
_ROWS = 3
_ABOUT_CLASSIC = "No digit repeats in a row, a column or a box."


class Kinds(ttk.Frame):
    """The arrow keys choose a kind. While combining they move among the kinds, and Space picks."""

    def __init__(
        self,
        parent: tk.Misc,
        theme: Theme,
        chosen: tuple[str, ...],
        changed: Callable[[tuple[str, ...]], object],
    ) -> None:
        super().__init__(parent)
        px, self._changed, self._known = theme.px, changed, variants()
        self.chosen = tuple(name for name in chosen if name in self._known)
        self._at = self.chosen[0] if self.chosen else _CLASSIC
        titles = {_CLASSIC: "Classic", **{name: own.title for name, own in self._known.items()}}
        across = -(-len(titles) // _ROWS)
        self._sheet = sheet = ttk.Frame(self, takefocus=True)
        sheet.pack()
        self.tiles: dict[str, ttk.Frame] = {}
        for number, (name, title) in enumerate(titles.items()):
            tile = self.tiles[name] = ttk.Frame(sheet, style="Tile.TFrame", padding=px(5))
            tile.grid(row=number // across, column=number % across, sticky="ew")
            sheet.columnconfigure(number % across, uniform="tile")
            picture = BoardCanvas(tile, theme, side=_SIDE, thumbnail=True)
            picture.show(_picture(name, picture.scene))
            caption = ttk.Label(tile, text=printable(title), font=theme.small)
            picture.pack()
            caption.pack()
            for widget in (tile, picture, caption):
                widget.bind("<Button-1>", partial(self._pick, name))
        for key, step in {"Left": -1, "Right": 1, "Up": -across, "Down": across}.items():
            sheet.bind(f"<{key}>", partial(self._step, step))
        sheet.bind("<space>", lambda _: self._pick(self._at))
        for event in ("<FocusIn>", "<FocusOut>"):
            sheet.bind(event, lambda _: self._draw())

        self._combining = tk.BooleanVar(self, len(self.chosen) > 1)
        combine = ttk.Checkbutton(self, text="Combine several", variable=self._combining)
        combine.configure(style="Toolbutton", command=self._on_combine)
        combine.pack(fill="x", padx=px(2), pady=px(2))
        self._draw()

    @property
    def description(self) -> str:
        """The rules of the kind that was last pointed at."""
        return printable(self._known[self._at].description) if self._at else _ABOUT_CLASSIC

    def _pick(self, name: str, _: object = None) -> None:
        picked = {name} ^ set(self.chosen) if name and self._combining.get() else {name}
        self._at, self.chosen = name, tuple(known for known in self._known if known in picked)
        self._sheet.focus_set()
        self._announce()

    def _step(self, step: int, _: object) -> None:
        names = list(self.tiles)
        self._at = names[(names.index(self._at) + step) % len(names)]
        if self._combining.get():
            self._announce()
        else:
            self._pick(self._at)

    def _on_combine(self) -> None:
        if not self._combining.get():
            self._pick(self.chosen[-1] if self.chosen else _CLASSIC)

    def _announce(self) -> None:
        self._draw()
        self._changed(self.chosen)

    def _draw(self) -> None:
        has_keys = self._sheet.instate(["focus"])
        for name, tile in self.tiles.items():
            states = {
                "selected": name in (self.chosen or (_CLASSIC,)),
                "alternate": has_keys and name == self._at,
            }
            tile.state([state if on else f"!{state}" for state, on in states.items()])


def _picture(name: str, blank: Scene) -> Scene:
    try:
        return Scene.of_grid(sample((name,) if name else ()))
    except SudokuError:  # a plugin's rule; it says what is wrong if it is chosen
        return blank


_DAYS_BY_KEY = {"Left": -1, "Right": 1, "Up": -7, "Down": 7}
_STYLES = {None: "TButton", True: "Colour0.TButton", False: "Colour1.TButton"}  # by whether won


class Dailies(Dialog):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell, "Daily puzzles")
        px, days = self.px, Calendar(shell.lobby)
        self.days = days
        self.say("Daily puzzles", "Heading.TLabel")
        kinds = {kind: kind.capitalize() for kind in days.kinds}
        self.kind = Choice(self.body, shell.theme, kinds, days.kind, self._choose_kind)
        self.kind.pack(fill="x")
        self._streak = self.say("", "Bold.TLabel", width=520)

        self._sheet = sheet = ttk.Frame(self.body, takefocus=True)
        sheet.pack(fill="x")
        self._month = ttk.Label(sheet, style="Bold.TLabel")
        self._month.grid(row=0, column=1, columnspan=5)
        self._turns = {}
        for column, way, arrow, key in ((0, -1, "Earlier", "Prior"), (6, 1, "Later", "Next")):
            turn = partial(self._go, days.turn, way)
            self._turns[way] = ttk.Button(sheet, text=arrow, command=turn, style="Flat.TButton")
            self._turns[way].configure(takefocus=False)
            self._turns[way].grid(row=0, column=column, sticky="ew")
            self.bind(f"<{key}>", turn)
        for column, name in enumerate(calendar.day_abbr):
            ttk.Label(sheet, text=name, style="Faint.TLabel").grid(row=1, column=column)
            sheet.columnconfigure(column, weight=1, uniform="day")
        self._buttons = [ttk.Button(sheet, takefocus=False) for _ in chain(*days.weeks())]
        for number, button in enumerate(self._buttons):
            week, column = divmod(number, 7)
            button.grid(row=2 + week, column=column, sticky="ew", padx=px(2), pady=px(2))
            button.bind("<Double-Button-1>", self._on_double_click)
        for key, count in _DAYS_BY_KEY.items():
            sheet.bind(f"<{key}>", partial(self._go, days.step, count))
        self._about = self.say("", width=520)
        ttk.Label(self.footer, text=DAY_LEGEND, style="Faint.TLabel").pack(side="left")

        self._draw()
        self.open({"Cancel": None, "Play": lambda: shell.desk.daily(days.kind, days.day)}, sheet)
        self._draw()

    def _choose_kind(self) -> None:
        self.days.choose(self.kind.value)
        self._draw()

    def _go(self, move: Callable[[int], object], count: int, _: object = None) -> None:
        move(count)
        self._sheet.focus_set()
        self._draw()

    def _on_double_click(self, event: tk.Event[ttk.Button]) -> None:
        if event.widget.instate(["selected"]):
            self.buttons["Play"].invoke()

    def _draw(self) -> None:
        days = self.days
        set_text(self._streak, days.streak)
        set_text(self._month, f"{days.day:%B %Y}")
        enable(self._turns[1], days.day < days.today.replace(day=1))
        for button, day in zip(self._buttons, chain(*days.weeks()), strict=True):
            button.configure(text=f"{day.day} {days.sign(day)}".strip() if day else " ")
            if day and day <= days.today:
                game, go = days.games.get(day), partial(self._go, days.step, (day - days.day).days)
                button.configure(style=_STYLES[game.won if game else None], command=go)
            else:
                button.configure(style="Unused.TButton")
            enable(button, day is not None and day <= days.today)
            select(button, day == days.day)
        set_text(self._about, days.about(days.day))
        if self.buttons:
            game = days.games.get(days.day)
            verb = "Play" if not game else "Go on" if game.blanks_left else "See the result"
            set_text(self.buttons["Play"], verb)


def unfinished(shell: Shell, first: int = 0) -> None:
    def delete(number: int) -> None:
        shell.desk.delete(games[number])
        if len(games) > 1:
            unfinished(shell, min(number, len(games) - 2))

    title, games = "Unfinished games", shell.store.unfinished()
    if not games:
        tell(shell, title, "There are none. A game is kept from its first move.")
        return
    picker = Picker(shell, title, (("Game", 190), ("", 150), ("", 130)), map(caption_of, games))
    picker.add_picture(lambda number: picture_of(games[number]), thumbnail=True)
    warning = "Your moves in it cannot be brought back."
    picker.add_delete("Delete this game?", lambda number: f"{games[number]}. {warning}", delete)
    picker.offer("Go on", lambda number: shell.desk.resume(games[number].id), first)
