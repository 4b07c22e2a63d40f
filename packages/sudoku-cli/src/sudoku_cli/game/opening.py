"""The game that `sudoku play` begins with."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any, NamedTuple

import click

from sudoku_cli.inputs import ARGUMENT, STANDARD_INPUT, complaint, records
from sudoku_cli.output import warn
from sudoku_core.desk import Desk
from sudoku_core.desk.opening import Playable, prove
from sudoku_core.formats import nth_record
from sudoku_core.session import Lobby

Waiting = Callable[[str], AbstractContextManager[object]]
"""Surrounds slow work, with a label for its progress."""


class Chosen(NamedTuple):
    """A puzzle that was read, and what to tell the player about it."""

    playable: Playable
    title: str
    remarks: list[str]
    has_file: bool


def read(file: str, number: int | None, waiting: Waiting, **reading: Any) -> Chosen:
    """Return a puzzle of a file, or end the command with why it cannot be played."""
    wanted, found = number or 1, records([file], **reading)
    record = nth_record(found, wanted)
    more = next(found, None) is not None
    if record.grid is None:
        raise complaint(record)
    with waiting("proving the puzzle"):
        proof = prove(record)
    if not isinstance(proof, Playable):
        warn(f"{record.place}: {proof.verdict}")
        for detail in filter(None, (*proof.details, record.notice)):
            warn(detail)
        raise click.exceptions.Exit(1)

    name = "" if record.source in (ARGUMENT, STANDARD_INPUT) else Path(file).name
    title = record.title or (f"{name} #{wanted}".strip() if more or wanted > 1 else name)
    remarks = [f"Note: {record.notice}."] if record.notice else []
    if more and number is None:
        remarks.append("The file holds more puzzles; --number picks another.")
    return Chosen(proof, title, remarks, bool(name))


def begin_chosen(desk: Desk, chosen: Chosen) -> None:
    """Begin a puzzle that was read. One that has no file of its own is kept before any move."""
    puzzle, position = chosen.playable
    desk.begin(puzzle, chosen.title, keep=not chosen.has_file, **position)
    desk.remarks += chosen.remarks


def begin_new(desk: Desk, lobby: Lobby, recipe: Mapping[str, Any], waiting: Waiting) -> None:
    """Make a puzzle. Its kind becomes the usual one for the rest of the run."""
    make = lobby.recipe(**recipe)
    lobby.use(**{name: recipe.get(name) for name in ("difficulty", "size", "style", "variants")})
    with waiting("making a puzzle"):
        puzzle = make()
    desk.take(lobby.begin(puzzle), offer=True)


def begin_daily(desk: Desk, lobby: Lobby, kind: str | None, waiting: Waiting) -> None:
    if lobby.daily_game(kind):
        desk.daily(kind)
        return
    make, title = lobby.daily(kind)
    with waiting("making today's puzzle"):
        puzzle = make()
    desk.take(lobby.go_on(puzzle, title))


def apply_options(desk: Desk, feedback: str | None, scoring: str | None, settings: bool) -> None:
    """Give a stored game the options that it can take, and name those that it cannot."""
    desk.change_modes(feedback)
    if scoring and scoring != desk.view.scoring:
        desk.remarks.append("This game was begun with another scoring policy, and keeps it.")
    own, asked = dict(desk.view.settings), desk.settings.plugin_settings
    if settings and any(own.get(name, value) != value for name, value in asked):
        desk.remarks.append("This game was begun with other settings, and keeps them.")
