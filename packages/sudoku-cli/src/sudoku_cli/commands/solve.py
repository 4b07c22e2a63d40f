"""`sudoku solve`: the solutions, in step with the input."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import click

from sudoku_cli.batch.answers import (
    Answer,
    Method,
    Question,
    answers,
    method_option,
    time_limit_option,
)
from sudoku_cli.batch.jobs import jobs_option
from sudoku_cli.batch.searches import Watch
from sudoku_cli.batch.verdicts import verdict
from sudoku_cli.destination import Destination, Item, destination_options
from sudoku_cli.inputs import (
    PuzzleCommand,
    complaint,
    files_argument,
    reading_options,
    records,
    with_grid,
)
from sudoku_cli.output import warn
from sudoku_core import FormatError, Grid, Record
from sudoku_core.formats import Block
from sudoku_core.solving import TimeLimitError, all_solutions

_FAILURE = re.compile(rb"[^\x01]")


@click.command(
    "solve",
    cls=PuzzleCommand,
    sections={"More options": "--limit --time-limit --size --keep-marks --method"},
)
@files_argument
@destination_options
@click.option("--all", "is_all", is_flag=True, help="Print every solution, as each is found.")
@click.option(
    "--limit",
    type=click.IntRange(1, 10**18),
    metavar="N",
    help="Do as --all, but stop after N solutions of each puzzle.",
)
@time_limit_option
@reading_options
@jobs_option
@method_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    to: str | None,
    output: str | None,
    is_all: bool,
    limit: int | None,
    time_limit: float | None,
    jobs: int,
    method: Method,
) -> None:
    """Print the solution of each puzzle.

    FILE is a file in any known format, - or nothing for standard input, or the puzzle itself. A
    puzzle that is unreadable, or has no solution or several, leaves a # line in its place. A .csv
    or .json file named by -o has each puzzle beside its solution.

    \b
    Examples:
      sudoku solve puzzle.sdk --to boxed
      sudoku solve big-list.txt --jobs 2 -o solutions.csv
      sudoku solve .4.....1....42..
      sudoku solve .4.....1....4... --all
    """
    destination = Destination.chosen(to, output, files)
    question = Question(2, method, time_limit)
    is_table = bool(destination.path and destination.has_columns and not to)
    solutions = _Solutions(question, is_table=is_table, to_stdout=not destination.path)

    def items() -> Iterator[Item]:
        if is_all or limit:
            yield from solutions.every(records(files), limit)
        else:
            yield from solutions.only(
                answers(files, question, jobs, to_stdout=not destination.path)
            )
        if destination.path and not solutions.has_puzzles:
            ctx.exit(2)  # before an existing file is replaced by complaints

    destination.write(items(), ["solution"] if is_table else [])
    if solutions.failures:
        some = "1 puzzle does" if solutions.failures == 1 else f"{solutions.failures:,} puzzles do"
        wanted = "a solution" if is_all or limit else "exactly one solution"
        warn(f"{some} not have {wanted}; `sudoku check` says why")
    ctx.exit(2 if solutions.has_errors else 1 if solutions.failures else 0)


class _Solutions:
    """What to write for each puzzle, and a tally of what went wrong."""

    def __init__(self, question: Question, *, is_table: bool, to_stdout: bool) -> None:
        self._question, self._is_table, self._to_stdout = question, is_table, to_stdout
        self.has_puzzles = False
        self.has_errors = False
        self.failures = 0

    def only(self, found: Iterable[Answer]) -> Iterator[Item]:
        """Yield the solution of each puzzle that has just one."""
        for item, counts, lines, solution, _ in found:
            if isinstance(item, Block):
                assert isinstance(counts, bytes)
                yield from self._of_block(item, Block(lines, item.source, item.line), counts)
            elif unreadable := self._opened(item):
                yield unreadable
            elif solution and counts[0] == 1:
                yield self._solved(item, solution)
            else:
                yield self._failure(item, counts[0])

    def every(self, puzzles: Iterable[Record], limit: int | None) -> Iterator[Item]:
        """Yield all the solutions of each puzzle."""
        for record in puzzles:
            if unreadable := self._opened(record):
                yield unreadable
            elif grid := record.position:
                yield from self._every_of(record, grid, limit)

    def _every_of(self, record: Record, grid: Grid, limit: int | None) -> Iterator[Item]:
        _, method, seconds, _ = self._question
        solution = None
        try:
            watching = Watch().search(record, is_told=method == "stack", to_stdout=self._to_stdout)
            with watching as show:
                found = all_solutions(grid, method=method, seconds=seconds, progress=show)
                for solution in islice(found, limit):
                    yield self._solved(record, solution)
        except TimeLimitError:
            yield self._error(_noted(record, f"the list was cut short after {seconds:g} s"))
        else:
            yield from [] if solution else [self._failure(record, 0)]

    def _of_block(self, puzzles: Block, solved: Block, counts: bytes) -> Iterator[Item]:
        self.has_puzzles = True
        start = 0
        for failure in _FAILURE.finditer(counts) if 0 in counts or 2 in counts else ():
            at = failure.start()
            yield from self._run(puzzles.part(start, at), solved.part(start, at))
            yield self._failure(Record(None, None, solved.source, solved.line + at), counts[at])
            start = at + 1
        yield from self._run(puzzles.part(start, len(solved)), solved.part(start, len(solved)))

    def _run(self, puzzles: Block, solved: Block) -> Iterable[Item]:
        if not self._is_table:
            return [solved]
        values = ({"solution": line} for line in solved.data.decode().split())
        return zip(puzzles.records(), values, strict=True)

    def _opened(self, record: Record) -> Record | None:
        """Show a record's notice, or return what stands for one that could not be read."""
        if record.grid is None:
            return self._error(complaint(record))
        if record.notice:
            warn(f"{record.place}: {record.notice}")
        self.has_puzzles = True
        return None

    def _solved(self, record: Record, solution: Grid) -> Item:
        if self._is_table:
            return record, {"solution": solution.to_line()}
        grid = record.grid.with_cells(solution.cells) if record.grid else solution  # less its marks
        return with_grid(record, grid)

    def _failure(self, record: Record, count: int | None) -> Record:
        error = _noted(record, verdict(count, self._question))
        if count is None:
            return self._error(error)
        self.failures += 1
        return Record(None, error)

    def _error(self, error: FormatError) -> Record:
        self.has_errors = True
        warn(error)
        return Record(None, error)


def _noted(record: Record, words: str) -> FormatError:
    title = f" ({record.title})" if record.title else ""
    return record.fault(words + title)
