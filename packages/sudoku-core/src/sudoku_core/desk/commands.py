"""Every command of the game, with its label, its keys and its place in the menus.

A row added here is in the window's menus, in both lists of keys, and in the plain game by its name.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from sudoku_core import play
from sudoku_core.desk import dialogs
from sudoku_core.desk.desk import USUAL_PENS, Desk
from sudoku_core.desk.forms import Action, Form
from sudoku_core.desk.showing import PENS
from sudoku_core.play import BackToCheckpoint, Check, Move, Pen, Redo, Reveal, Undo

# The states of a desk in which some command is possible.
_STATES: Mapping[str, Callable[[Desk], object]] = {
    "any": lambda desk: True,
    "visible": lambda desk: desk.visible,
    "writable": lambda desk: desk.writable,
    "provable": lambda desk: desk.writable and desk.view.can_hint,
    "undoable": lambda desk: desk.writable and desk.view.can_undo,
    "redoable": lambda desk: desk.writable and desk.view.can_redo,
    "checkpoint": lambda desk: desk.writable and desk.view.checkpoints,
    "paused": lambda desk: not desk.empty and desk.view.paused,
    "unsolved": lambda desk: desk.visible and not desk.view.solved,
    "solved": lambda desk: desk.visible and desk.view.solved,
    "lost": lambda desk: _STATES["unsolved"](desk) and desk.view.lost and not desk.playing_on,
    "offer": lambda desk: desk.waiting and not desk.digit,  # a chosen digit takes Enter
    "chain": lambda desk: desk.walk and desk.walk.links,
}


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
    state: str = "any"
    run: Callable[[Desk], object] | None = None
    dialog: Callable[[Desk], Form] | None = None
    switch: str = ""
    is_move: bool = False
    is_help: bool = False
    in_cells: bool = False

    def possible(self, desk: Desk) -> bool:
        """Say whether the desk is in the `state` that this command needs."""
        return bool(_STATES[self.state](desk))


def actions(desk: Desk, own: Mapping[str, Action]) -> dict[str, Action]:
    """Return what each command does, by name. The frontend has its `own`, `daily` among them."""

    def show(dialog: Callable[..., Form], *arguments: object) -> None:
        if desk.show:
            desk.show(dialog(desk, *arguments))

    runs = {name: partial(it.run, desk) for name, it in COMMANDS.items() if it.run}
    forms = {name: partial(show, it.dialog) for name, it in COMMANDS.items() if it.dialog}
    return {**runs, **forms, "new-game": partial(show, dialogs.new_game, own["daily"]), **own}


def _move(label: str, keys: str, move: Move, state: str = "writable") -> Command:
    return Command(label, keys, state, lambda desk: desk.play(move), is_move=True)


def _help(label: str, keys: str, move: Callable[[Desk], Move], state: str = "writable") -> Command:
    def run(desk: Desk) -> None:
        own = move(desk)
        desk.ask_about_help(f"{label}?", own, partial(desk.play, own))

    return Command(label, keys, state, run, is_move=True, is_help=True)


def _in_cells(command: Command) -> Command:
    return command._replace(is_move=True, in_cells=True)


def _switch(label: str, name: str, keys: str = "") -> Command:
    def flip(desk: Desk) -> None:
        desk.remember(**{name: not getattr(desk.settings, name)})

    return Command(label, keys, run=flip, switch=name)


def _tool(label: str, keys: str, run: Callable[..., object], *arguments: object) -> Command:
    return Command(label, keys, "writable", lambda desk: run(desk, *arguments))


def _turn_pen(desk: Desk, way: int) -> None:
    pens = tuple(PENS) if desk.all_tools else USUAL_PENS
    desk.take_pen(pens[(pens.index(desk.pen) + way) % len(pens)])


def _turn_digit(desk: Desk, way: int) -> None:
    desk.choose_digit((desk.digit + way) % (desk.view.shape.size + 1))


def _digits_or_notes(desk: Desk) -> None:
    desk.take_pen(Pen.NOTE if desk.pen is Pen.DIGIT else Pen.DIGIT)


MENUS: Mapping[str, tuple[Mapping[str, Command], ...]] = {
    "Game": (
        {
            "continue": Command("Continue", "Enter", "offer", lambda d: d.resume(d.waiting[0].id)),
            "next-game": Command("Next puzzle", "Enter", "solved", Desk.next_game),
            "new-game": Command("New game…", "Ctrl+N"),
            "daily": Command("Daily puzzles…", "Ctrl+D"),
            "unfinished": Command("Unfinished games…", "Ctrl+U", dialog=dialogs.unfinished),
            "restart": Command("Restart…", "Ctrl+R", "visible", Desk.restart),
        },
        {
            "type-in": Command("Type in a puzzle", "Ctrl+E"),
            "set": Command("Set a puzzle"),
            "edit": Command("Edit this puzzle", "Ctrl+Shift+E", "visible"),
            "open": Command("Open…", "Ctrl+O"),
            "recent": Command("Open a recent file…"),
        },
        {
            "export": Command("Export the puzzle…", "Ctrl+S", "visible"),
            "print": Command("Print sheets…", "Ctrl+P"),
            "back-up": Command("Back up my games…"),
            "restore": Command("Restore from a backup…"),
        },
        {"quit": Command("Quit", "Ctrl+Q")},
    ),
    "Edit": (
        {
            "undo": _move("Undo", "Ctrl+Z U", Undo(), "undoable"),
            "redo": _move("Redo", "Ctrl+Y R Ctrl+Shift+Z", Redo(), "redoable"),
            "erase": _in_cells(_tool("Erase", "Delete Backspace", Desk.erase)),
            "select-all": _tool("Select all", "Ctrl+A", lambda d: d.spread(d.view.shape.cells)),
        },
        {
            "copy": Command("Copy the puzzle", "Ctrl+C", "visible"),
            "copy-digits": Command("Copy with my digits", "Ctrl+Shift+C", "visible"),
            "copy-link": Command("Copy as a link", "Ctrl+L", "visible"),
            "paste": Command("Paste a puzzle, a link or a picture", "Ctrl+V"),
        },
    ),
    "Play": (
        {
            "hint": _tool("Hint", "H ?", Desk.hint),
            "link-on": Command("Next link", ".", "chain", lambda d: d.follow(1)),
            "link-back": Command("Previous link", ",", "chain", lambda d: d.follow(-1)),
        },
        {
            "check-cell": _in_cells(_help("Check cell", "V", lambda d: Check(d.selection.cells))),
            "check": _help("Check puzzle", "Shift+V", lambda _: Check()),
            "reveal": _in_cells(_help("Reveal cell", "A", lambda d: Reveal(d.selection.cursor))),
            "rewind": _help("Back to the first mistake", "B", lambda _: play.Rewind()),
            "singles": _help("Fill in the singles", "S", lambda _: play.FillSingles(), "provable"),
            "steps": Command("Show the open steps", "O", "provable", Desk.look_ahead),
            "path": Command("Show the solving path", "W", "provable", lambda d: d.look_ahead(True)),
        },
        {
            "pause": Command("Pause", "P", "unsolved", lambda d: d.set_paused(True)),
            "resume": Command("Resume", "P Space Enter", "paused", lambda d: d.set_paused(False)),
            "play-on": Command("Play on", "Enter", "lost", Desk.play_on),
        },
        {
            "rules": Command("This puzzle's rules", "L", "visible", dialog=dialogs.rules),
            "score": Command("Explain the score", "I", "visible", dialog=dialogs.score),
            "modes": Command("Feedback and scoring…", "M", dialog=dialogs.modes),
        },
    ),
    "Tools": (
        {
            "notes-pen": _tool("Digits or notes", "N", _digits_or_notes),
            "next-pen": _tool("Next pen", "Space Tab", _turn_pen, 1),
            "previous-pen": _tool("Previous pen", "Shift+Space Shift+Tab", _turn_pen, -1),
            "corner-pen": _tool("Write corner marks", "", Desk.take_pen, Pen.CORNER),
            "centre-pen": _tool("Write centre marks", "", Desk.take_pen, Pen.CENTRE),
            "colour-pen": _tool("Colour cells", "", Desk.take_pen, Pen.COLOUR),
            "letter-pen": _tool("Write letters", "", Desk.take_pen, Pen.LETTER),
            "line-pen": _tool("Draw lines and crosses", "", Desk.take_pen, Pen.LINE),
        },
        {
            "fill": _move("Fill in all notes", "F", play.FillNotes()),
            "tidy": _move("Tidy notes", "T", play.TidyNotes()),
            "stamp": _tool("Enter the chosen digit or lone note", "Enter", Desk.stamp),
            "next-digit": _tool("Highlight next digit", "]", _turn_digit, 1),
            "previous-digit": _tool("Highlight previous digit", "[", _turn_digit, -1),
        },
        {
            "checkpoint": _move("Set a checkpoint", "C", play.Checkpoint()),
            "return": _move("Back to the checkpoint", "Shift+C", BackToCheckpoint(), "checkpoint"),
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
            "review": Command("Review this game", "Ctrl+G", "solved"),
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
