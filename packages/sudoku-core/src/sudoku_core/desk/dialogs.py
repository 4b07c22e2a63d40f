"""The dialogs that frontends share, and the words and pictures in which games are offered."""

from __future__ import annotations

import calendar
import datetime
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from sudoku_core.desk.desk import Desk
from sudoku_core.desk.forms import (
    Action,
    Field,
    Form,
    Option,
    Paragraph,
    asking,
    listing,
    with_delete,
)
from sudoku_core.desk.showing import heading_of, rules_in_full, score_of
from sudoku_core.drawing import Scene
from sudoku_core.errors import SudokuError
from sudoku_core.generating import difficulties, sample, sizes, variants
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.play.view import Square, kind_words
from sudoku_core.plugins import FeedbackStrategy, ScoringPolicy, Setting
from sudoku_core.session.lobby import DAILY_KINDS, Lobby
from sudoku_core.storage import History, Summary
from sudoku_core.text import counted, format_time, printable, sentence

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

DAY_LEGEND = "✓ solved    … begun    ✗ lost"

_METHODS = {"remove": "Thinning a full grid", "add": "Adding to an empty one"}
_MODES = {
    "feedback": "A change holds at once. A game ranks under its most revealing feedback.",
    "scoring": "A change holds for new games, and for this one until its first move.",
}
_EARLIEST = datetime.date(2000, 1, 1)
_WEEKS = 6  # the most that a month touches


def _options(labels: Mapping[Any, str]) -> list[Option]:
    return [Option(value, label) for value, label in labels.items()]


def rules(desk: Desk) -> Form:
    """Return all the rules of the puzzle in play."""
    title, about = heading_of(desk.view)
    return Form(title, [Paragraph(about, "faint"), *rules_in_full(desk.view)])


def score(desk: Desk) -> Form:
    """Return the score's parts, the rules that give them, and a won game's review in short."""
    parts, (policy, *rest) = score_of(desk.view), desk.view.score_help
    told = max(len(parts) - 1, 0)  # sentences that would only repeat the parts
    summary = desk.review.summary if desk.review else ()
    return Form("Your score", [*parts, *map(Paragraph, (policy, *rest[told:], *summary))])


def leave(desk: Desk, end: Action, save_elsewhere: Action) -> None:
    """Go on to the `end`, but ask first if there are moves that could not be stored."""
    advice = (
        "Stay, and they are saved as soon as that is possible. Or save them in a file on another "
        "disk, and restore that later."
    )
    buttons = {"Stay": None, "Quit and lose them": end, "Save elsewhere…": save_elsewhere}
    if (cause := desk.unsaved()) and desk.show:
        words = [Paragraph(sentence(cause)), Paragraph(advice)]
        desk.show(Form("Your moves are not saved", words, buttons))
    else:
        end()


def theme(desk: Desk) -> Form:
    """Return the choice of a theme."""
    field, now = Field("theme", "Theme", _options(THEMES)), desk.settings.theme
    return asking("Theme", field, now, "Use it", lambda name: desk.remember(theme=name))


def modes(desk: Desk) -> Form:
    """Return the choice of the feedback and the scoring, each with its plugin's settings."""
    plugins, usual = desk.lobby.plugins, desk.settings
    game = usual if desk.empty or desk.view.solved else desk.view
    settings = dict(usual.plugin_settings) | dict(getattr(game, "settings", ()))
    values: dict[str, Any] = {"feedback": game.feedback, "scoring": usual.scoring}
    offers: dict[str, Sequence[FeedbackStrategy | ScoringPolicy]]
    offers = {"feedback": plugins.strategies, "scoring": plugins.policies}

    def field_for(setting: Setting) -> Field:
        name, labels = f"set {setting.name}", {own: printable(str(own)) for own in setting.choices}
        labels = {True: "On", False: "Off"} if isinstance(setting.default, bool) else labels
        values.setdefault(name, settings.get(setting.name, setting.default))
        about = setting.description if labels else f"{setting.description} Type {setting.takes}."
        return Field(name, setting.title, _options(labels), about.strip())

    def fields() -> Iterator[Field]:
        for kind, about in _MODES.items():
            options = [Option(o.name, plugins.title(o), o.description) for o in offers[kind]]
            yield Field(kind, kind.capitalize(), options, about)
            yield from map(field_for, plugins.settings(values[kind]))

    def use() -> None:
        list(fields())  # gives the settings of a plugin that was just chosen their values
        in_use = plugins.settings(values["feedback"], values["scoring"])
        chosen = {own.name: own.read(values[f"set {own.name}"]) for own in in_use}
        picked = {kind: values[kind] for kind in _MODES}
        if picked["scoring"] == usual.scoring:  # which the game in play need not have
            del picked["scoring"]
        desk.say()
        desk.remember(**picked, plugin_settings=chosen)
        desk.change_modes(**picked, settings=chosen)

    return Form("Feedback and scoring", (), {"Cancel": None, "Use these": use}, fields, values)


# Other games


def new_game(desk: Desk, dailies: Action) -> Form:
    """Return the choice of a new puzzle. `dailies` opens the frontend's calendar."""
    kind = ("difficulty", "size", "variants", "style")
    values = {"method": "remove", **{name: getattr(desk.settings, name) for name in kind}}
    method = Field("method", "Made by", _options(_METHODS), rare=True)

    def start() -> None:
        desk.remember(**{name: values[name] for name in kind})
        desk.new_game(method=values["method"])

    buttons = {"Cancel": None, "Daily puzzles…": dailies, "Start": start}
    return Form("New game", (), buttons, lambda: [*kind_fields(values), method], values)


def kind_fields(values: dict[str, Any]) -> list[Field]:
    """Return the fields for a puzzle's `difficulty`, `size`, `variants` and `style`.

    A size or a level that the variants cannot have gives way to the nearest, and so do earlier
    variants to a later one that they cannot be combined with.
    """
    chosen = values["variants"]
    while not (sides := _sizes_of(chosen)):
        chosen = chosen[1:]
    size = min(sides, key=lambda side: abs(side - values["size"]))
    levels, wanted = difficulties(size, chosen), DIFFICULTIES.index(values["difficulty"])
    level = min(levels, key=lambda own: abs(DIFFICULTIES.index(own) - wanted))
    values.update(variants=chosen, size=size, difficulty=level)
    kinds = [Option("", "Classic", "No digit repeats in a row, a column or a box.", _sample)]
    for name, title, about in variants().values():
        kinds.append(Option(name, printable(title), printable(about), partial(_sample, name)))
    bands = [Option(own, own.title(), LEVELS[own], closed=own not in levels) for own in LEVELS]
    boards = [Option(n, f"{n}x{n}", closed=n not in sides) for n in sorted({*sizes(), *sides})]
    return [
        Field("difficulty", "Level", bands),
        Field("size", "Size", boards),
        Field("variants", "Rules", kinds, several=True),
        Field("style", "Givens", _options(STYLE_TITLES), rare=True),
    ]


def _sizes_of(chosen: tuple[str, ...]) -> tuple[int, ...]:
    try:
        return sizes(chosen)
    except SudokuError:
        return ()


def _sample(*names: str) -> Scene | None:
    try:
        return Scene.of_grid(sample(names))
    except SudokuError:  # a plugin's rule may have no small example
        return None


def unfinished(desk: Desk, first: int = 0) -> Form:
    """Return the unfinished games, to go on with or to delete."""
    title, games = "Unfinished games", desk.lobby.store.unfinished()
    if not games:
        return Form(title, [Paragraph("There are none. A game is kept from its first move.")])

    def picture(game: Summary) -> Scene | None:
        return None if desk.plays(game) and not desk.visible else picture_of(game)

    def delete(game: Summary) -> Form | None:
        desk.delete(game)
        return unfinished(desk, games.index(game)) if len(games) > 1 else None

    rows = [
        Option(game, name, " · ".join(rest), partial(picture, game))
        for game, (name, *rest) in zip(games, map(caption_of, games), strict=True)
    ]
    start = games[min(first, len(games) - 1)]
    form = listing(title, "Game", rows, "Go on", lambda game: desk.resume(game.id), start)
    return with_delete(form, lambda game: f"{game}. Your moves in it will be lost.", delete)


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
    name, kind = printable(game.title), kind_words(game.difficulty, game.shape, game.variant)
    state = f"{'Lost, ' if game.lost else ''}{game.blanks_left} left, {format_time(game.seconds)}"
    return name or kind, kind if name else f"{game.day.day} {game.day:%b %Y}", state


# The calendar of daily puzzles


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
    return f"{name}: {'lost, with ' if game.lost else ''}{left}."


def streak_words(history: History, today: datetime.date, kind: str) -> str:
    """Say how long the player has kept up one kind of daily puzzle."""
    current, longest = history.daily_streaks(today, kind)
    if not longest:
        return "Solve a puzzle on its day to begin a streak."
    return f"Streak: {counted(current, 'day')}. Longest: {counted(longest, 'day')}."


class Calendar:
    """The daily puzzles of one `kind`, with a chosen `day`. `games` has those that were begun."""

    def __init__(self, lobby: Lobby, kind: str | None = None) -> None:
        self._store, self._history, self.kinds = lobby.store, lobby.store.history(), DAILY_KINDS
        self.today = self.day = datetime.date.today()
        self.choose(lobby.daily_kind(kind))

    def choose(self, kind: str) -> None:
        """Turn to another kind of daily puzzle."""
        self.kind, self.games = kind, self._store.dailies(kind)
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

    def about(self, day: datetime.date) -> str:
        """Say how a day's puzzle stands."""
        return day_words(day, self.today, self.games.get(day))
