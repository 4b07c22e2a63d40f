"""What each key does. The menu and the help are made from the same table."""

from __future__ import annotations

from functools import partial

from sudoku_cli.game.fullscreen.dialogs import choices, games, reading
from sudoku_cli.game.fullscreen.dialogs.base import Action, Choice, Chooser, Dialog
from sudoku_cli.game.fullscreen.dialogs.daily import Calendar
from sudoku_core.desk import COMMANDS, Desk, suggestions
from sudoku_core.play import Pen

DIGIT_KEYS = "123456789ABCDEFG"
PEN_KEYS = {Pen.DIGIT: "d", Pen.NOTE: "n", Pen.CENTRE: "c", Pen.COLOUR: "o"}

_STEPS = {
    ("left", "h"): (0, -1),
    ("down", "j"): (1, 0),
    ("up", "k"): (-1, 0),
    ("right", "l"): (0, 1),
}
_FRENCH_DIGITS = "&é\"'(-è_ç"  # the top row of an AZERTY keyboard, without Shift
_SAME_AS = {
    **dict.fromkeys(("0", "à", ".", "delete", "backspace"), "x"),
    **dict.fromkeys(("U", "ctrl+r", "ctrl+y"), "r"),
    "f1": "i",
    "ctrl+a": "a",
    # These two give way on a board that has 13 and 15.
    "D": "T",
    "F": "M",
}
_SUGGESTED = {"link-back": "<", "link-on": ">", "go-on": "y", "play-on": "y", "restart": "R"}
_HINT_STAGES = {1: "why", 2: "the move"}

# A terminal sends the letter and not the key, so Cyrillic is read by its usual layout.
_LATIN = "qwertyuiop[]asdfghjklzxcvbnmQWERTYUIOPASDFGHJKLZXCVBNM<><>"
_CYRILLIC = "йцукенгшщзхъфывапролдячсмитьЙЦУКЕНГШЩЗФЫВАПРОЛДЯЧСМИТЬБЮбю"
_UKRAINIAN = {"і": "s", "І": "S", "ї": "]"}  # noqa: RUF001
_BY_PLACE = dict(zip(_CYRILLIC, _LATIN, strict=True)) | _UKRAINIAN


def by_place(key: str) -> str:
    """Return the name that a key has on a Latin keyboard."""
    held, plus, last = key.rpartition("+")
    return f"{held}{plus}{_BY_PLACE.get(last, last)}"


def actions(desk: Desk, leave: Action) -> dict[str, Action]:
    """Return the action of each key, by its character or else by Textual's name for it."""
    table = {choice.key: choice.do for choice in _commands(desk, leave)}
    table |= {other: table[key] for other, key in _SAME_AS.items()}
    table |= {"m": partial(_menu, desk, leave), "escape": desk.escape}
    table["tab"] = partial(_run, desk, "next-pen")
    table["shift+tab"] = partial(_run, desk, "previous-pen")
    table["enter"] = partial(_run, desk, "next-game", "stamp")
    table["y"] = partial(_run, desk, "go-on", "play-on")
    if desk.empty:
        return table
    for (arrow, letter), step in _STEPS.items():
        table[arrow] = table[letter] = partial(desk.step, *step)
        table[f"shift+{arrow}"] = partial(desk.step, *step, extend=True)
    for keys in (DIGIT_KEYS[: max(desk.view.shape.size, 9)], _FRENCH_DIGITS):
        table |= {key: partial(desk.press, digit) for digit, key in enumerate(keys, 1)}
    return table


def offered(desk: Desk) -> list[tuple[str, str]]:
    """Return the keys to name on the last line, the most useful first."""
    always = [("m", "menu"), ("i", "help"), ("q", "quit")]
    if desk.empty:
        return [("N", "new game"), ("g", "unfinished games"), *always]
    if desk.view.solved:
        return [("enter", "next puzzle"), ("N", "new game"), ("v", "score"), *always]
    if desk.view.paused:
        return [("p", "go on"), *always]
    first = [(_SUGGESTED[name], COMMANDS[name].label.lower()) for name in suggestions(desk)]
    if desk.study:
        return [("down", "next step"), *first, ("escape", "back to the game"), *always]
    if (hint := desk.view.hint) and hint.stage in _HINT_STAGES:
        first.insert(0, ("?", _HINT_STAGES[hint.stage]))
    usual = [("?", "hint"), ("N", "new game"), ("u", "undo"), ("x", "erase"), ("p", "pause")]
    if not desk.view.shape.is_classic:
        usual.insert(1, ("V", "rules"))
    return [*first, *always, *(pair for pair in usual if pair[0] not in dict(first))]


def _run(desk: Desk, *names: str) -> None:
    """Run the first of some commands that is possible."""
    for name in names:
        if COMMANDS[name].possible(desk):
            COMMANDS[name].run(desk)
            return


def _commands(desk: Desk, leave: Action) -> list[Choice]:
    def named(key: str, name: str) -> tuple[str, str, Action]:
        return key, COMMANDS[name].label, partial(_run, desk, name)

    def in_game(action: Action) -> Action:
        return lambda: action() if desk.visible else None

    def pen(pen: Pen, label: str) -> tuple[str, str, Action]:
        return PEN_KEYS[pen], label, partial(desk.take_pen, pen)

    sections: dict[str, list[tuple[str, str, Action]]] = {
        "Games": [
            ("i", "How to play, and the keys", lambda: reading.Help(_commands(desk, leave))),
            ("N", "New game", partial(games.new_game, desk)),
            ("T", "Daily puzzles", partial(Calendar, desk)),
            ("g", "Unfinished games", partial(games.unfinished, desk)),
            ("R", "Restart this puzzle", in_game(partial(games.restart, desk))),
            ("V", "The rules of this puzzle", in_game(partial(reading.rules, desk))),
            ("v", "The score, explained", in_game(partial(reading.score, desk))),
            named("p", "pause"),
            ("q", "Quit; the game is kept", leave),
        ],
        "Choices": [
            ("M", "Feedback mode", partial(choices.modes, desk, "feedback")),
            ("S", "Scoring", partial(choices.modes, desk, "scoring")),
            ("s", "Settings", partial(choices.settings, desk)),
            named("z", "digit-first"),
        ],
        "Writing": [
            pen(Pen.DIGIT, "Write digits"),
            named("n", "notes"),
            pen(Pen.CENTRE, "Write centre notes"),
            pen(Pen.COLOUR, "Colour cells, or the highlighted digit's notes"),
            named("x", "erase"),
            named("u", "undo"),
            named("r", "redo"),
            named("a", "select-all"),
        ],
        "Tools": [
            named("f", "fill-notes"),
            named("t", "tidy-notes"),
            named("]", "next-digit"),
            named("[", "previous-digit"),
            named("P", "pairs"),
            named("K", "checkpoint"),
            named("J", "back-to-checkpoint"),
        ],
        "Helps": [
            named("?", "hint"),
            named(">", "link-on"),
            named("<", "link-back"),
            named("b", "rewind"),
            named("I", "fill-singles"),
            named("w", "open-steps"),
            named("W", "path"),
        ],
    }
    return [
        Choice(label, do, key=key, heading="" if at else heading)
        for heading, commands in sections.items()
        for at, (key, label, do) in enumerate(commands)
    ]


def _menu(desk: Desk, leave: Action) -> Dialog:
    return Chooser("Menu", _commands(desk, leave))
