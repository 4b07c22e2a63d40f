"""What each key does. The menu and the key list are made from the same table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from sudoku_cli.game.fullscreen import menus
from sudoku_cli.game.fullscreen.board import HINT_SIGN
from sudoku_cli.game.fullscreen.dialogs import Choice, Chooser, Dialog, Report
from sudoku_cli.game.wording import MARKS
from sudoku_core.desk import COMMANDS, Desk
from sudoku_core.play import Pen

Action = Callable[[], object]
"""Does something. If it returns a dialog, that is shown."""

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
}


def actions(desk: Desk, leave: Action) -> dict[str, Action]:
    """Return the action of each key, by its character or else by Textual's name for it."""
    table = {choice.key: choice.do for choice in _commands(desk, leave)}
    table |= {other: table[key] for other, key in _SAME_AS.items()}
    table |= {"m": partial(_menu, desk, leave), "escape": desk.escape}
    table["tab"] = partial(_run, desk, "next-pen")
    for (arrow, letter), step in _STEPS.items():
        table[arrow] = table[letter] = partial(desk.step, *step)
        table[f"shift+{arrow}"] = partial(desk.step, *step, extend=True)
    for digit, french in enumerate(_FRENCH_DIGITS, 1):
        table[str(digit)] = table[french] = partial(desk.press, digit)
    return table


def _run(desk: Desk, name: str) -> None:
    if COMMANDS[name].possible(desk):
        COMMANDS[name].run(desk)


def _commands(desk: Desk, leave: Action) -> list[Choice]:
    def named(key: str, name: str) -> tuple[str, str, Action]:
        return key, COMMANDS[name].label, partial(_run, desk, name)

    commands: list[tuple[str, str, Action]] = [
        ("i", "List the keys and the signs", partial(_key_list, desk, leave)),
        ("N", "New game", partial(menus.new_game, desk)),
        named("D", "daily"),
        ("g", "Unfinished games", partial(menus.unfinished, desk)),
        ("R", "Restart this puzzle", partial(menus.restart, desk)),
        ("F", "Choose the feedback", partial(menus.feedback, desk)),
        ("S", "Choose the scoring", partial(menus.scoring, desk)),
        ("s", "Settings", partial(menus.settings, desk)),
        ("v", "The score's parts, and the review", partial(menus.result, desk, leave)),
        named("?", "hint"),
        named("b", "rewind"),
        named("f", "fill-notes"),
        named("t", "tidy-notes"),
        ("d", "Write digits", partial(desk.take_pen, Pen.DIGIT)),
        named("n", "notes"),
        ("c", "Write centre notes", partial(desk.take_pen, Pen.CENTRE)),
        ("o", "Colour cells", partial(desk.take_pen, Pen.COLOUR)),
        named("x", "erase"),
        named("u", "undo"),
        named("r", "redo"),
        named("p", "pause"),
        ("q", "Quit; the game is kept", leave),
    ]
    return [Choice(label, do, key=key) for key, label, do in commands]


def _menu(desk: Desk, leave: Action) -> Dialog:
    return Chooser("Menu", _commands(desk, leave))


def _key_list(desk: Desk, leave: Action) -> Dialog:
    rows = [
        ("Arrows, hjkl", "Move; or click a cell"),
        ("Shift+arrows", "Select several cells; or drag"),
        ("1 to 9", "Write with the pen; Tab changes the pen"),
        ("Space", "Read on in a long message"),
        ("Esc", "Back to one cell; stop waiting"),
        ("Ctrl-Z", "Pause, and go to the shell"),
        ("m", "Menu"),
        *((choice.key, choice.label) for choice in _commands(desk, leave)[1:]),
        ("", ""),
        ("Bold digit", "A given"),
        ("¹²³  ₁₂₃  …", "Notes, centre notes, more in the side panel"),
        *((f"5{mark.sign}", word.capitalize()) for mark, word in MARKS.items()),
        (HINT_SIGN, "The cell below is part of the hint"),
        ("5 (3)", "On the pad: three more 5s to place"),
    ]
    return Report("Keys and signs", [f"{key:<14}{label}" for key, label in rows])
