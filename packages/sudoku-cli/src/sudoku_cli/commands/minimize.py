"""`sudoku minimize`: take away the givens that a puzzle can do without."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

import attrs
import click

from sudoku_cli.batch.answers import time_limit_option
from sudoku_cli.batch.jobs import jobs_option
from sudoku_cli.batch.searches import Watch, watched_pool
from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.inputs import PuzzleCommand, complaint, files_argument, records, size_option
from sudoku_cli.output import warn
from sudoku_core import PuzzleError, Record
from sudoku_core.solving import TimeLimitError, map_in_order, minimize


@click.command("minimize", cls=PuzzleCommand)
@files_argument
@destination_options
@time_limit_option
@size_option
@jobs_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    to: str | None,
    output: str | None,
    time_limit: float | None,
    jobs: int,
) -> None:
    """Take away the givens that a puzzle can do without.

    They are tried in reading order. The result is minimal, and has the same solution and rules. A
    puzzle that is unreadable, or has no solution or several, leaves a # line in its place.

    \b
    Examples:
      sudoku minimize puzzles.txt -o minimal.txt
      sudoku minimize 1432234131244213
    """
    destination = Destination.chosen(to, output, files)
    statuses = set[int]()

    def results() -> Iterator[Record]:
        with watched_pool(jobs) as (executor, watch):
            work = partial(_minimized, time_limit, watch)
            for record, status in map_in_order(work, records(files), executor, 4 * jobs, chunk=1):
                statuses.add(status)
                if record.error or record.notice:
                    warn(complaint(record) if record.error else f"{record.place}: {record.notice}")
                yield record
        if destination.path and 0 not in statuses:
            ctx.exit(max(statuses, default=2))  # before an existing file is replaced by complaints

    destination.write(results())
    ctx.exit(max(statuses, default=0))


def _minimized(seconds: float | None, watch: Watch, record: Record) -> tuple[Record, int]:
    """Return the record to write, and the exit status that it asks for."""
    if record.grid is None:
        return record, 2
    try:
        with watch.search(record) as show:
            grid = minimize(record.grid, seconds=seconds, progress=show)
    except (PuzzleError, TimeLimitError) as error:
        failure = Record(None, record.fault(str(error)), title=record.title)
        return failure, 1 if isinstance(error, PuzzleError) else 2
    return attrs.evolve(record, grid=grid), 0
