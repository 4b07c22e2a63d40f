"""`sudoku solve`: the solutions, in step with the input."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, islice
from typing import TYPE_CHECKING, Any

import attrs
import click

from sudoku_cli.batch import Batch, Bulk, Failure, Job, Report, around, failing, failures_in
from sudoku_cli.destination import Destination, destination_options, write_text
from sudoku_cli.inputs import Item, as_puzzle, complaint, records_in
from sudoku_cli.lines import VERDICTS
from sudoku_cli.options import batch_command, method_option
from sudoku_cli.output import warn
from sudoku_core import Grid, OptionError, Record, SudokuError, printable
from sudoku_core.errors import MultipleSolutionsError, NoSolutionError, TimeLimitError
from sudoku_core.formats import Block
from sudoku_core.grid import SYMBOLS
from sudoku_core.notation.grids import in_rows
from sudoku_core.solving import all_solutions, count_and_solve, solve_block

if TYPE_CHECKING:
    from sudoku_core.solving.searching import Method

_WORDS = {Failure.NONE: VERDICTS[0], Failure.SEVERAL: VERDICTS[2]}


@batch_command("solve", {"More options": "--limit --method"})
@destination_options
@click.option("--all", "is_all", is_flag=True, help="Print every solution, as each is found.")
@click.option(
    "--candidates",
    is_flag=True,
    help="Print the digits that some solution has in each cell. --to boxed shows them as a grid.",
)
@click.option(
    "--limit",
    type=click.IntRange(1, 10**18),
    metavar="N",
    help="Do as --all, but stop after N solutions of each puzzle.",
)
@method_option
def command(
    to: str | None,
    output: str | None,
    is_all: bool,
    candidates: bool,
    limit: int | None,
    method: Method,
    **shared: Any,
) -> None:
    """Print the solution of each puzzle.

    A puzzle that has no answer leaves a # line in its place. CSV and JSON have each puzzle beside
    its solution.

    \b
    Examples:
      sudoku solve puzzle.sdk --to boxed
      sudoku solve big-list.txt --jobs 2 -o solutions.csv
      sudoku solve .4.....1....4... --all
      sudoku solve .4.....1....4... --candidates --to boxed
    """
    is_all = is_all or limit is not None
    if candidates and (is_all or method == "stack"):
        raise OptionError("--candidates cannot go with --all, --limit or --method stack")
    if is_all:
        shared["jobs"] = 1  # a worker would keep all the solutions of a puzzle in memory
    with Batch(**shared) as batch:
        destination = Destination(batch, to, output)
        destination.format = destination.format or "line"  # even for a variant
        kind = _Candidates if candidates else _SolveAll if is_all else _Solve
        results = batch.run(kind(destination.has_columns, method, limit))
        if candidates and destination.format in ("line", "grid", "boxed"):
            texts = (_candidates_text(own, destination.format) for own in records_in(results))
            write_text(batch, destination.path, texts)
        else:
            destination.write(map(as_puzzle, results))
        if bad := batch.failures[Failure.NONE] + batch.failures[Failure.SEVERAL]:
            some = "1 puzzle does" if bad == 1 else f"{bad:,} puzzles do"
            wanted = "a solution" if is_all or candidates else "exactly one solution"
            warn(f"{some} not have {wanted}; `sudoku check` says why")


class _Solve(Job[Item]):
    """Gives each puzzle's only solution or, for a table, the puzzle with that beside it."""

    is_native = True
    column = "solution"

    def __init__(self, is_table: bool, method: Method, limit: int | None) -> None:
        self._is_table, self.method, self._limit = is_table, method, limit
        self.block_size = 4096 if type(self) is _Solve and method == "auto" else 1

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        count, solution = count_and_solve(grid, method=self.method)
        if count > 1:
            raise MultipleSolutionsError
        if solution is None:
            raise NoSolutionError
        yield self._solved(record, solution)

    def answer_block(self, block: Block) -> Bulk[Item] | None:
        return Bulk(lambda run, _: self._of_block(run)) if self.block_size > 1 else None

    def _of_block(self, block: Block) -> Iterator[Item | Report]:
        counts, data = solve_block(block.data)
        yield from failures_in(counts)
        if self._is_table:
            solutions: list[object] = [*data.decode().split()]
            own = block.columns.get(self.column)  # which stays where there is no other
            for row in failing(counts):
                solutions[row] = own[row] if own else None
            yield block.with_columns({self.column: solutions})
            return
        solved = Block(data, block.source, block.line, titles=block.titles)
        for at in around(failing(counts), len(block)):
            if isinstance(at, slice):
                yield solved.part(at.start, at.stop)
            else:
                title = block.titles[at] if block.titles else ""
                record = Record(None, None, block.source, block.line + at, title)
                yield Record(None, complaint(record, VERDICTS[counts[at]]))

    def failed(self, record: Record, error: SudokuError) -> Iterator[Item | Report]:
        failure = Failure.of(error)
        words = _WORDS.get(failure)
        fault = complaint(record, words or str(error))
        yield Report("" if words else str(fault), failure)  # a bad list gets one message in all
        if self._is_table and record.grid:
            yield record.with_columns({self.column: None})
        else:
            yield Record(None, fault)

    def _solved(self, record: Record, solution: Grid) -> Item:
        if self._is_table:
            return record.with_columns({self.column: solution.to_line()})
        assert record.grid is not None
        grid = record.grid.with_cells(solution.cells)
        return Record(grid, None, record.source, record.line, record.title, scan=record.scan)


class _SolveAll(_Solve):
    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        solution = None
        try:
            for solution in islice(all_solutions(grid, method=self.method), self._limit):
                yield self._solved(record, solution)
        except TimeLimitError:
            raise TimeLimitError("the time limit cut the list of solutions short") from None
        if solution is None:
            raise NoSolutionError


class _Candidates(_Solve):
    column = "candidates"

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        from sudoku_core.solving import true_candidates

        marked = attrs.evolve(record, candidates=true_candidates(grid))
        yield record.with_columns({self.column: _packed(marked)}) if self._is_table else marked


def _packed(record: Record) -> str:
    """Return each cell as a character for each digit, which is a dot where it cannot stand."""
    assert record.grid is not None
    digits = record.grid.shape.digits
    return "".join(SYMBOLS[d] if d in own else "." for own in record.candidates for d in digits)


def _candidates_text(record: Record, format: str | None) -> str:
    if record.grid is None:
        return f"# {printable(str(record.error))}\n"
    if format == "line":
        return f"{_packed(record)}\n"
    cells = ["".join(SYMBOLS[digit] for digit in sorted(own)) for own in record.candidates]
    shape = record.grid.shape
    widths = [max(map(len, cells[col :: shape.size])) for col in range(shape.size)]
    rows = in_rows([*map(str.ljust, cells, cycle(widths))], shape)
    return "".join(f"{row.rstrip()}\n" for row in [*rows, ""])
