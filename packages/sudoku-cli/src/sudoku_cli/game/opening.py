"""The game that `sudoku play` begins with."""

from __future__ import annotations

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import click

from sudoku_cli.game.lobby import Lobby
from sudoku_cli.inputs import ARGUMENT, STANDARD_INPUT, complaint, records
from sudoku_cli.output import warn
from sudoku_core import SIZES, Puzzle, PuzzleError, Session, diagnose
from sudoku_core.desk import position_of
from sudoku_core.formats import nth_record
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.storage import Summary

_QUICKLY_MADE = DIFFICULTIES[:3]


class Opening(NamedTuple):
    """A game, what to tell the player about it, and the unfinished games to offer beside it."""

    session: Session
    remarks: list[str]
    waiting: list[Summary]


class Chosen(NamedTuple):
    """A puzzle that was read. `position` has the keywords for `Lobby.begin`."""

    puzzle: Puzzle
    title: str
    remarks: list[str]
    position: dict[str, Any]
    has_file: bool


def read(file: str, number: int | None, size: int | None, keep_marks: bool) -> Chosen:
    """Return a puzzle of a file, or end the command with why it cannot be played."""
    wanted, found = number or 1, records([file], size=size, keep_marks=keep_marks)
    record = nth_record(found, wanted)
    more = next(found, None) is not None
    if record.grid is None:
        raise complaint(record)
    try:
        puzzle, position = position_of(record)
    except PuzzleError:
        diagnosis = diagnose(record.grid)
        warn(f"{record.place}: {diagnosis.verdict}")
        for detail in filter(None, (*diagnosis.details, record.notice)):
            warn(detail)
        raise click.exceptions.Exit(1) from None

    name = "" if record.source in (ARGUMENT, STANDARD_INPUT) else Path(file).name
    title = record.title or (f"{name} #{wanted}".strip() if more or wanted > 1 else name)
    remarks = [f"Note: {record.notice}."] if record.notice else []
    if more and number is None:
        remarks.append("The file holds more puzzles; --number picks another.")
    return Chosen(puzzle, title, remarks, position, bool(name))


def of_file(lobby: Lobby, chosen: Chosen) -> Opening:
    """Begin a puzzle that was read. One that has no file of its own is kept before any move."""
    earlier = lobby.store.unfinished(chosen.puzzle)
    keep = not (chosen.has_file or earlier)
    session = lobby.begin(chosen.puzzle, chosen.title, keep=keep, **chosen.position)
    begun = [game for game in earlier if game.grid != game.givens]
    return Opening(session, chosen.remarks, begun[:1])


def of_stored(
    lobby: Lobby,
    session: Session,
    feedback: str | None,
    scoring: str | None = None,
    has_settings: bool = False,
) -> Opening:
    """Give a game that may be stored the options that it can take, and name the others."""
    view, remarks = session.view(), []
    if feedback and not view.solved:
        view = session.choose_feedback(feedback)
    if scoring and scoring != view.scoring:
        remarks.append("This game was begun with another scoring policy, and keeps it.")
    own = dict(view.settings)
    if has_settings and any(own.get(n, v) != v for n, v in lobby.choices.plugin_settings):
        remarks.append("This game was begun with other settings, and keeps them.")
    return Opening(session, remarks, [])


def of_new(lobby: Lobby, recipe: Mapping[str, Any]) -> Opening:
    """Make a puzzle. Its kind becomes the usual one for the rest of the run."""
    make = lobby.recipe(**recipe)
    kind = ("difficulty", "size", "style", "variants")
    lobby.use(**{name: recipe.get(name) for name in kind})
    usual = lobby.choices
    is_quick = usual.difficulty in _QUICKLY_MADE and usual.size in SIZES and not usual.variants
    if not is_quick and sys.stderr.isatty():
        warn("making a new puzzle...")
    waiting = lobby.store.unfinished()
    return Opening(lobby.begin(make()), [], waiting)
