"""The loop of `rate` and `explain`: each puzzle is proven and put into words, by any worker."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import click

from sudoku_cli.batch.jobs import pool
from sudoku_cli.batch.proving import label
from sudoku_cli.inputs import complaint
from sudoku_cli.output import warn
from sudoku_core import Grid, Puzzle, PuzzleError, Record
from sudoku_core.formats import to_text
from sudoku_core.logic import Board
from sudoku_core.solving import map_in_order

Report = Callable[[Record, Puzzle | Board], str]
"""Gives the text for a puzzle, or for a position that was kept. It may raise `PuzzleError`."""


def grid_of(start: Puzzle | Board) -> Grid:
    """Return the digits that a solve starts from."""
    return start.grid if isinstance(start, Board) else start.givens


def json_line(record: Record, start: Puzzle | Board, **fields: object) -> str:
    """Return one line of JSON: the digits, a variant's name and link, the fields and the origin."""
    grid = grid_of(start)
    kind = grid.shape.variant
    variant = {"variant": kind, "link": to_text(grid, "link").strip()} if kind else {}
    origin = {"source": record.source, "line": record.line}
    title = {"title": record.title} if record.title else {}
    return json.dumps({"puzzle": grid.to_line(), **variant, **fields, **origin, **title})


class _Outcome(NamedTuple):
    text: str
    warnings: list[str]
    exit_status: int


def report_each(report: Report, records: Iterable[Record], jobs: int, between: str = "") -> int:
    """Print each record's report in order, warn of the bad ones, and return the exit status."""
    exit_status, before = 0, ""
    with pool(jobs) as executor:
        for outcome in map_in_order(partial(_outcome, report), records, executor, chunk=64):
            for warning in outcome.warnings:
                warn(warning)
            if outcome.text:
                click.echo(before + outcome.text)
                before = between
            exit_status = max(exit_status, outcome.exit_status)
    return exit_status


def _outcome(report: Report, record: Record) -> _Outcome:
    if record.grid is None:
        return _Outcome("", [str(complaint(record))], 2)
    warnings = [f"{record.place}: {record.notice}"] if record.notice else []
    try:
        return _Outcome(report(record, _start(record, record.grid)), warnings, 0)
    except PuzzleError as error:
        return _Outcome("", [*warnings, f"{label(record)}: {error}"], 1)


def _start(record: Record, givens: Grid) -> Puzzle | Board:
    if not (record.entries or record.candidates):
        return Puzzle(givens)
    board = Board.from_grid(record.entries or givens)
    return board.without(
        (*cell, digit)
        for cell, listed in zip(board.grid.shape.cells, record.candidates, strict=False)
        for digit in (board.candidates(*cell) - listed if listed else ())
    )
