"""The input of commands that need proper puzzles. The rest is reported, and sets the status."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_cli.inputs import complaint
from sudoku_cli.output import warn
from sudoku_core import Puzzle, PuzzleError, Record, printable


def prove_each(records: Iterable[Record]) -> tuple[list[tuple[Record, Puzzle]], int]:
    """Return the records with exactly one solution, each with its puzzle, and the exit status."""
    puzzles, status = [], 0
    for record in records:
        if record.grid is None:
            warn(complaint(record))
            status = 2
            continue
        if record.notice:
            warn(f"{record.place}: {record.notice}")
        try:
            puzzles.append((record, Puzzle(record.grid)))
        except PuzzleError as error:
            warn(f"{label(record)}: {error}")
            status = max(status, 1)
    return puzzles, status


def label(record: Record) -> str:
    """Return a record's place and title, fit for a terminal."""
    return printable(record.place + (f" ({record.title})" if record.title else ""))
