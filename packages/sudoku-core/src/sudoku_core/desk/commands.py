"""Every command of the game, with its label, its keys and its place in the menus.

A row added here is in the window's menus, in both lists of keys, and in the plain game by its name.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from sudoku_core.desk import dialogs
from sudoku_core.desk.desk import Desk
from sudoku_core.desk.forms import Action, Form
from sudoku_core.play import (
    BackToCheckpoint,
    Check,
    Checkpoint,
    FillNotes,
    FillSingles,
    Move,
    Pen,
    Redo,
    Reveal,
    Rewind,
    TidyNotes,
    Undo,
)

Test = Callable[[Desk], bool]


def _always(_: Desk) -> bool:
    return True


class Command(NamedTuple):
    """Something to do at a desk. Running one that is not `possible` is the frontend's mistake.

    `keys` are chords with spaces between them, and the first is the one to show. Where commands
    share a chord, the first that is possible takes it. One with neither a `run` nor a `dialog` is
    each frontend's own to carry out, or to leave out. A `switch` names the setting that it turns on
    and off. One that `is_move` needs no screen, so the plain game has it too; it may be a help, or
    work `in_cells`.
    """

    label: str
    keys: str = ""
    possible: Test = _always
    run: Callable[[Desk], object] | None = None
    dialog: Callable[[Desk], Form] | None = None
    switch: str = ""
    is_move: bool = False
    is_help: bool = False
    in_cells: bool = False


def actions(desk: Desk, own: Mapping[str, Action]) -> dict[str, Action]:
    """Return what each command does, by name, for a frontend that has some of its `own`."""

    def do(command: Command) -> None:
        if command.run:
            command.run(desk)
        elif command.dialog and desk.show:
            desk.show(command.dialog(desk))

    shared = (pair for pair in COMMANDS.items() if pair[1].run or pair[1].dialog)
    return {**{name: partial(do, command) for name, command in shared}, **own}


def _visible(desk: Desk) -> bool:
    return desk.visible


def _writable(desk: Desk) -> bool:
    return desk.writable


def _explainable(desk: Desk) -> bool:
    return desk.writable and desk.view.can_hint


def _paused(desk: Desk) -> bool:
    return not desk.empty and desk.view.paused


def _unsolved(desk: Desk) -> bool:
    return desk.visible and not desk.view.solved


def _solved(desk: Desk) -> bool:
    return desk.visible and desk.view.solved


def _offered(desk: Desk) -> bool:
    return bool(desk.waiting) and not desk.digit  # with a digit chosen, Enter writes it


def _lost(desk: Desk) -> bool:
    return _unsolved(desk) and desk.view.lost and not desk.playing_on


def _chain(desk: Desk) -> bool:
    return bool(desk.walk and desk.walk.links)


def _move(label: str, keys: str, move: Move, when: Test = _always) -> Command:
    return Command(
        label, keys, lambda d: d.writable and when(d), lambda d: d.play(move), is_move=True
    )


def _help(label: str, keys: str, move: Callable[[Desk], Move], when: Test = _writable) -> Command:
    def run(desk: Desk) -> None:
        desk.take_help(f"{label}?", move(desk))

    return Command(label, keys, when, run, is_move=True, is_help=True)


def _in_cells(command: Command) -> Command:
    return command._replace(is_move=True, in_cells=True)


def _switch(label: str, name: str, keys: str = "") -> Command:
    def flip(desk: Desk) -> None:
        desk.remember(**{name: not getattr(desk.settings, name)})

    return Command(label, keys, run=flip, switch=name)


def _pen(label: str, pen: Pen) -> Command:
    return Command(label, "", _writable, lambda d: d.take_pen(pen))


def _turn_pen(way: int, desk: Desk) -> None:
    desk.take_pen(desk.pens[(desk.pens.index(desk.pen) + way) % len(desk.pens)])


def _turn_digit(way: int, desk: Desk) -> None:
    desk.choose_digit((desk.digit + way) % (desk.view.shape.size + 1))


def _select_all(desk: Desk) -> None:
    desk.spread(desk.view.shape.cells)


def _digits_or_notes(desk: Desk) -> None:
    desk.take_pen(Pen.NOTE if desk.pen is Pen.DIGIT else Pen.DIGIT)


MENUS: Mapping[str, tuple[Mapping[str, Command], ...]] = {
    "Game": (
        {
            "continue": Command("Continue", "Enter", _offered, lambda d: d.resume(d.waiting[0].id)),
            "next-game": Command("Next puzzle", "Enter", _solved, Desk.next_game),
            "new-game": Command("New game…", "Ctrl+N"),
            "daily": Command("Daily puzzles…", "Ctrl+D"),
            "unfinished": Command("Unfinished games…", "Ctrl+U", dialog=dialogs.unfinished),
            "restart": Command("Restart…", "Ctrl+R", _visible, Desk.restart),
        },
        {
            "type-in": Command("Type in a puzzle", "Ctrl+E"),
            "set": Command("Set a puzzle"),
            "edit": Command("Edit this puzzle", "Ctrl+Shift+E", _visible),
            "open": Command("Open…", "Ctrl+O"),
            "recent": Command("Open a recent file…"),
        },
        {
            "export": Command("Export the puzzle…", "Ctrl+S", _visible),
            "print": Command("Print sheets…", "Ctrl+P"),
            "back-up": Command("Back up my games…"),
            "restore": Command("Restore from a backup…"),
        },
        {"quit": Command("Quit", "Ctrl+Q")},
    ),
    "Edit": (
        {
            "undo": _move("Undo", "Ctrl+Z U", Undo(), lambda d: d.view.can_undo),
            "redo": _move("Redo", "Ctrl+Y R Ctrl+Shift+Z", Redo(), lambda d: d.view.can_redo),
            "erase": _in_cells(Command("Erase", "Delete Backspace", _writable, Desk.erase)),
            "select-all": Command("Select all", "Ctrl+A", _writable, _select_all),
        },
        {
            "copy": Command("Copy the puzzle", "Ctrl+C", _visible),
            "copy-digits": Command("Copy with my digits", "Ctrl+Shift+C", _visible),
            "copy-link": Command("Copy as a link", "Ctrl+L", _visible),
            "paste": Command("Paste a puzzle, a link or a picture", "Ctrl+V"),
        },
    ),
    "Play": (
        {
            "hint": Command("Hint", "H ?", _writable, Desk.hint),
            "link-on": Command("Next link", ".", _chain, lambda d: d.follow(1)),
            "link-back": Command("Previous link", ",", _chain, lambda d: d.follow(-1)),
        },
        {
            "check-cell": _in_cells(_help("Check cell", "V", lambda d: Check(d.selection.cells))),
            "check": _help("Check puzzle", "Shift+V", lambda _: Check()),
            "reveal": _in_cells(_help("Reveal cell", "A", lambda d: Reveal(d.selection.cursor))),
            "rewind": _help("Back to the first mistake", "B", lambda _: Rewind()),
            "singles": _help("Fill in the singles", "S", lambda _: FillSingles(), _explainable),
            "steps": Command("Show the open steps", "O", _explainable, lambda d: d.look_ahead()),
            "path": Command(
                "Show the solving path", "W", _explainable, lambda d: d.look_ahead(whole=True)
            ),
        },
        {
            "pause": Command("Pause", "P", _unsolved, lambda d: d.set_paused(True)),
            "resume": Command("Resume", "P Space Enter", _paused, lambda d: d.set_paused(False)),
            "play-on": Command("Play on", "Enter", _lost, Desk.play_on),
        },
        {
            "rules": Command("This puzzle's rules", "L", _visible, dialog=dialogs.rules),
            "score": Command("Explain the score", "I", _visible, dialog=dialogs.score),
            "modes": Command("Feedback and scoring…", "M", dialog=dialogs.modes),
        },
    ),
    "Tools": (
        {
            "notes-pen": Command("Digits or notes", "N", _writable, _digits_or_notes),
            "next-pen": Command("Next pen", "Space Tab", _writable, partial(_turn_pen, 1)),
            "previous-pen": Command(
                "Previous pen", "Shift+Space Shift+Tab", _writable, partial(_turn_pen, -1)
            ),
            "corner-pen": _pen("Write corner marks", Pen.CORNER),
            "centre-pen": _pen("Write centre marks", Pen.CENTRE),
            "colour-pen": _pen("Colour cells", Pen.COLOUR),
            "letter-pen": _pen("Write letters", Pen.LETTER),
            "line-pen": _pen("Draw lines and crosses", Pen.LINE),
        },
        {
            "fill": _move("Fill in all notes", "F", FillNotes()),
            "tidy": _move("Tidy notes", "T", TidyNotes()),
            "stamp": Command("Enter the chosen digit or lone note", "Enter", _writable, Desk.stamp),
            "next-digit": Command("Highlight next digit", "]", _writable, partial(_turn_digit, 1)),
            "previous-digit": Command(
                "Highlight previous digit", "[", _writable, partial(_turn_digit, -1)
            ),
        },
        {
            "checkpoint": _move("Set a checkpoint", "C", Checkpoint()),
            "return": _move(
                "Back to the checkpoint",
                "Shift+C",
                BackToCheckpoint(),
                lambda d: d.view.checkpoints > 0,
            ),
        },
    ),
    "Settings": (
        {
            "more-tools": _switch("Show more tools", "more_tools"),
            "digit-first": _switch("Digit first, then click cells", "digit_first", "D"),
            "tidy-notes": _switch("Tidy notes as I play", "tidy_notes"),
        },
        {
            "highlight-digit": _switch("Highlight the selected digit", "highlight_digit"),
            "highlight-houses": _switch("Highlight its row, column and box", "highlight_houses"),
            "highlight-pairs": _switch(
                "Highlight cells with two candidates", "highlight_pairs", "X"
            ),
            "coordinates": _switch("Number the rows and columns", "show_coordinates"),
            "colour-letters": _switch("Help with colours: add letters", "colour_letters"),
        },
        {
            "show-clock": _switch("Show the clock", "show_clock"),
            "show-score": _switch("Show the score", "show_score"),
            "animate": _switch("Celebrate a win with an animation", "animate"),
            "resume-at-launch": _switch("Go on with the last game at launch", "resume_at_launch"),
            "theme": Command("Theme…", dialog=dialogs.theme),
        },
    ),
    "Learn": (
        {
            "help": Command("How to play", "F1"),
            "keys": Command("Keys and commands", "K"),
        },
        {
            "review": Command("Review this game", "Ctrl+G", _solved),
            "practice": Command("Practise a technique…", "Ctrl+T"),
            "history": Command("History", "Ctrl+H Ctrl+Shift+H"),
        },
    ),
}
"""The commands of each menu by name, in the sections that a line parts."""

COMMANDS: Mapping[str, Command] = {
    name: command
    for sections in MENUS.values()
    for section in sections
    for name, command in section.items()
}
"""All the commands by name."""

SWITCHES: Mapping[str, str] = {own.switch: own.label for own in COMMANDS.values() if own.switch}
"""The settings that are on or off, with their labels."""
