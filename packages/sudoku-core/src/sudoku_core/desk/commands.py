"""The commands that take no argument, by name. A frontend gives them keys, buttons and menus."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple

from sudoku_core.desk.desk import Desk
from sudoku_core.play import (
    BackToCheckpoint,
    Checkpoint,
    FillNotes,
    FillSingles,
    Move,
    Pen,
    Redo,
    Rewind,
    TidyNotes,
    Undo,
)

Test = Callable[[Desk], bool]


class Command(NamedTuple):
    """Something to do at a desk: its `label`, how to `run` it, and whether it is `possible`."""

    label: str
    run: Callable[[Desk], object]
    possible: Test


def _always(_: Desk) -> bool:
    return True


def _visible(desk: Desk) -> bool:
    return desk.visible


def _writable(desk: Desk) -> bool:
    return desk.writable


def _unsolved(desk: Desk) -> bool:
    return not desk.empty and not desk.view.solved


def _chain(desk: Desk) -> bool:
    return bool(desk.walk and desk.walk.links)


def _move(label: str, move: Move, when: Test = _always) -> Command:
    return Command(label, lambda d: d.play(move), lambda d: d.writable and when(d))


def _switch(label: str, name: str) -> Command:
    return Command(
        label, lambda d: d.remember(**{name: not getattr(d.lobby.choices, name)}), _always
    )


def _turn_pen(label: str, way: int) -> Command:
    pens = list(Pen)
    return Command(
        label, lambda d: d.take_pen(pens[(pens.index(d.hand.pen) + way) % len(pens)]), _writable
    )


def _turn_digit(label: str, way: int) -> Command:
    return Command(
        label, lambda d: d.choose_digit((d.hand.digit + way) % (d.view.shape.size + 1)), _writable
    )


def _digits_or_notes(desk: Desk) -> None:
    desk.take_pen(Pen.NOTE if desk.hand.pen is Pen.DIGIT else Pen.DIGIT)


SWITCHES: Mapping[str, str] = {
    "digit_first": "Digit first: choose a digit, then click cells",
    "tidy_notes": "Tidy notes as I play",
    "highlight_digit": "Highlight the selected digit",
    "highlight_houses": "Highlight its row, column and box",
    "highlight_pairs": "Highlight cells with two candidates",
    "show_clock": "Show the clock",
    "show_score": "Show the score",
    "animate": "Celebrate a win with an animation",
    "resume_at_launch": "Go on with the last game at launch",
}
"""The settings that are on or off, with their labels."""

COMMANDS: Mapping[str, Command] = {
    "undo": _move("Undo", Undo(), lambda d: d.view.can_undo),
    "redo": _move("Redo", Redo(), lambda d: d.view.can_redo),
    "erase": Command("Erase", Desk.erase, _writable),
    "select-all": Command("Select all", Desk.select_all, _writable),
    "stamp": Command("Chosen digit or lone note", Desk.stamp, _writable),
    "next-pen": _turn_pen("Next pen", 1),
    "previous-pen": _turn_pen("Previous pen", -1),
    "notes": Command("Digits or notes", _digits_or_notes, _writable),
    "next-digit": _turn_digit("Highlight the next digit", 1),
    "previous-digit": _turn_digit("Highlight the previous digit", -1),
    "digit-first": _switch("Digit first", "digit_first"),
    "pairs": _switch("Highlight two candidates", "highlight_pairs"),
    "fill-notes": _move("Fill in all notes", FillNotes()),
    "tidy-notes": _move("Tidy notes", TidyNotes()),
    "fill-singles": _move("Fill in the singles", FillSingles()),
    "checkpoint": _move("Set a checkpoint", Checkpoint()),
    "back-to-checkpoint": _move(
        "Back to the checkpoint", BackToCheckpoint(), lambda d: d.view.checkpoints > 0
    ),
    "hint": Command("Hint", Desk.hint, _writable),
    "link-back": Command("Previous link", lambda d: d.follow(-1), _chain),
    "link-on": Command("Next link", lambda d: d.follow(1), _chain),
    "open-steps": Command("Show the steps open now", lambda d: d.look_ahead(False), _writable),
    "path": Command("Show the solving path", lambda d: d.look_ahead(True), _writable),
    "rewind": _move("Back to the first mistake", Rewind()),
    "pause": Command("Pause", lambda d: d.set_paused(not d.view.paused), _unsolved),
    "play-on": Command("Play on", Desk.play_on, lambda d: d.visible and d.view.lost),
    "restart": Command("Restart", Desk.restart, _visible),
    "next-game": Command("Next puzzle", Desk.next_game, lambda d: d.visible and d.view.solved),
    "go-on": Command(
        "Go on with it", lambda d: d.resume(d.waiting[0].id), lambda d: bool(d.waiting)
    ),
    "daily": Command("Daily puzzle", Desk.daily, _always),
}
"""The commands by name. Running one that is not `possible` is the frontend's mistake."""
