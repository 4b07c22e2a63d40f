"""The input of commands that need proper puzzles. The rest is reported, and sets the status."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sudoku_cli.inputs import complaint
from sudoku_cli.output import warn
from sudoku_core import Puzzle, PuzzleError, Record, printable


class ProvenPuzzles:
    """The puzzles that have exactly one solution, each with its record."""

    def __init__(self, records: Iterable[Record]) -> None:
        self._records = records
        self.exit_status = 0

    def __iter__(self) -> Iterator[tuple[Record, Puzzle]]:
        for record in self._records:
            if record.grid is None:
                warn(complaint(record))
                self.exit_status = 2
                continue
            if record.notice:
                warn(f"{record.place}: {record.notice}")
            try:
                yield record, Puzzle(record.grid)
            except PuzzleError as error:
                warn(f"{label(record)}: {error}")
                self.exit_status = max(self.exit_status, 1)


def label(record: Record) -> str:
    """Return a record's place and title, fit for a terminal."""
    return printable(record.place + (f" ({record.title})" if record.title else ""))
