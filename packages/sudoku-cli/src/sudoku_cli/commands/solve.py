"""`sudoku solve`: the solutions, in step with the input."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

import click

from sudoku_cli.answers import VERDICTS, Answer, Method, answers, method_option
from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.inputs import PuzzleCommand, complaint, files_argument, place
from sudoku_cli.jobs import jobs_option
from sudoku_cli.output import warn
from sudoku_core import FormatError, Grid, Record
from sudoku_core.formats import Block

_FAILURE = re.compile(rb"[^\x01]")


@click.command("solve", cls=PuzzleCommand)
@files_argument
@destination_options
@jobs_option
@method_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    to: str | None,
    output: str | None,
    jobs: int,
    method: Method,
) -> None:
    """Print the solution of each puzzle.

    FILE is a file in any known format, - or nothing for standard input, or the puzzle itself. A
    puzzle that is unreadable, or has no solution or several, leaves a # line in its place.

    \b
    Examples:
      sudoku solve puzzle.sdk --to boxed
      sudoku solve big-list.txt --jobs 2 -o solutions.txt
      sudoku solve .4.....1....42..
    """
    destination = Destination.chosen(to, output, files)
    solutions = _Solutions(answers(files, method, jobs, to_stdout=not destination.path))

    def items() -> Iterator[Record | Block]:
        yield from solutions
        if destination.path and not solutions.has_puzzles:
            ctx.exit(2)  # before an existing file is replaced by complaints

    destination.write(items())
    if solutions.failures:
        some = "1 puzzle does" if solutions.failures == 1 else f"{solutions.failures:,} puzzles do"
        warn(f"{some} not have exactly one solution; `sudoku check` says why")
    ctx.exit(2 if solutions.has_errors else 1 if solutions.failures else 0)


class _Solutions:
    """What to write for each answer, and a tally of what went wrong."""

    def __init__(self, answers: Iterable[Answer]) -> None:
        self._answers = answers
        self.has_puzzles = False
        self.has_errors = False
        self.failures = 0

    def __iter__(self) -> Iterator[Record | Block]:
        for item, counts, solutions in self._answers:
            self.has_puzzles |= bool(counts)
            if isinstance(item, Block):
                yield from self._of_block(Block(solutions, item.source, item.line), counts)
            else:
                yield self._of_record(item, counts, solutions)

    def _of_block(self, solved: Block, counts: bytes) -> Iterator[Record | Block]:
        start = 0
        for failure in _FAILURE.finditer(counts) if 0 in counts or 2 in counts else ():
            at = failure.start()
            yield solved.part(start, at)
            yield self._failure(Record(None, None, solved.source, solved.line + at), counts[at])
            start = at + 1
        yield solved.part(start, len(solved))

    def _of_record(self, record: Record, counts: bytes, solution: bytes) -> Record:
        if not counts:
            self.has_errors = True
            warn(complaint(record))
            return Record(None, complaint(record))
        if record.notice:
            warn(f"{place(record)}: {record.notice}")
        if counts[0] != 1:
            return self._failure(record, counts[0])
        grid = Grid.parse(solution.decode().rstrip())
        return Record(grid, None, record.source, record.line, record.title)

    def _failure(self, record: Record, count: int) -> Record:
        self.failures += 1
        title = f" ({record.title})" if record.title else ""
        return Record(None, FormatError(VERDICTS[count] + title, record.source, record.line))
