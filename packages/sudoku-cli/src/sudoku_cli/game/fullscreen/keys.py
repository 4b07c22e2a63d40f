"""What each key does. The menu and the key list are made from the same table."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from sudoku_cli.game.fullscreen import menus
from sudoku_cli.game.fullscreen.board import HINT_SIGN
from sudoku_cli.game.fullscreen.desk import Desk
from sudoku_cli.game.fullscreen.dialogs import Choice, Chooser, Dialog, Report
from sudoku_cli.game.wording import MARKS
from sudoku_core.play import FillNotes, Pen, Redo, Rewind, TidyNotes, Undo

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
    table |= {"m": partial(_menu, desk, leave), "tab": desk.next_pen, "escape": desk.escape}
    for (arrow, letter), step in _STEPS.items():
        table[arrow] = table[letter] = partial(desk.step, *step)
        table[f"shift+{arrow}"] = partial(desk.step, *step, extend=True)
    for digit, french in enumerate(_FRENCH_DIGITS, 1):
        table[str(digit)] = table[french] = partial(desk.write, digit)
    return table


def _commands(desk: Desk, leave: Action) -> list[Choice]:
    commands: list[tuple[str, str, Action]] = [
        ("i", "List the keys and the signs", partial(_key_list, desk, leave)),
        ("N", "New game", partial(menus.new_game, desk)),
        ("D", "Daily puzzle", desk.daily),
        ("g", "Unfinished games", partial(menus.unfinished, desk)),
        ("R", "Restart this puzzle", partial(menus.restart, desk)),
        ("F", "Choose the feedback", partial(menus.feedback, desk)),
        ("S", "Choose the scoring", partial(menus.scoring, desk)),
        ("s", "Settings", partial(menus.settings, desk)),
        ("v", "The score's parts, and the review", partial(menus.result, desk, leave)),
        ("?", "Hint: where, then why, then the move", desk.hint),
        ("b", "Back to before the first mistake", partial(desk.play, Rewind())),
        ("f", "Fill in all notes", partial(desk.play, FillNotes())),
        ("t", "Tidy the notes", partial(desk.play, TidyNotes())),
        ("d", "Write digits", partial(desk.take_pen, Pen.DIGIT)),
        ("n", "Write notes", partial(desk.take_pen, Pen.NOTE)),
        ("c", "Write centre notes", partial(desk.take_pen, Pen.CENTRE)),
        ("o", "Colour cells", partial(desk.take_pen, Pen.COLOUR)),
        ("x", "Erase", desk.erase),
        ("u", "Undo", partial(desk.play, Undo())),
        ("r", "Redo", partial(desk.play, Redo())),
        ("p", "Pause, or go on", lambda: desk.set_paused(not desk.view.paused)),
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
        ("Esc", "Back to one cell and to digits"),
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
