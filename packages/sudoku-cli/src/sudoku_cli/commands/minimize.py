"""`sudoku minimize`: take away the clues that a puzzle can do without."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import attrs

from sudoku_cli import datasets
from sudoku_cli.batch import Batch, Job, Report
from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.inputs import Item, complaint
from sudoku_cli.options import batch_command
from sudoku_core import Grid, Record, SudokuError
from sudoku_core.solving import minimize


@batch_command("minimize")
@destination_options
def command(to: str | None, output: str | None, **shared: Any) -> None:
    """Take away the givens and rules that a puzzle can do without.

    The givens are tried in reading order, and then the rules. The result is minimal, and has the
    same solution. A puzzle that has no answer leaves a # line in its place, or keeps its row of a
    table.

    \b
    Examples:
      sudoku minimize puzzles.txt -o minimal.txt
      sudoku minimize 1432234131244213
    """
    with Batch(**shared) as batch:
        destination = Destination(batch, to, output)
        destination.write(batch.run(_Minimize(destination.has_columns)))


class _Minimize(Job[Item]):
    def __init__(self, is_table: bool) -> None:
        self._is_table = is_table

    def answer(self, record: Record, grid: Grid) -> Iterator[Item]:
        least = minimize(grid)
        record = datasets.replaced(record, least)
        if rated := [name for name in datasets.RATED if name in record.columns]:
            record = attrs.evolve(
                record, columns={**record.columns, **datasets.values_of(least, rated)}
            )
        yield record

    def failed(self, record: Record, error: SudokuError) -> Iterator[Item | Report]:
        yield from super().failed(record, error)
        keeps_row = self._is_table and record.grid
        yield record if keeps_row else Record(None, complaint(record, str(error)))
