"""`sudoku solve` and `sudoku minimize`: an answer for each puzzle, in step with the input."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any, Literal

import attrs
import click

from sudoku_cli import datasets
from sudoku_cli.batch import Batch, Failure, Report, around, batch_command, failing, failures_in
from sudoku_cli.destination import OUTPUT, TO, PuzzleWriter
from sudoku_cli.inputs import Item, as_puzzle, complaint, record_at
from sudoku_cli.lines import VERDICTS
from sudoku_cli.options import ENGINE, option
from sudoku_cli.output import warn
from sudoku_core import Grid, OptionError, Record, SudokuError, printable, solving
from sudoku_core.errors import MultipleSolutionsError, NoSolutionError, TimeLimitError
from sudoku_core.formats import Block, records_in
from sudoku_core.grid import SYMBOLS
from sudoku_core.notation.grids import in_rows


@batch_command(
    TO,
    OUTPUT,
    option("--all", "Print every solution, as each is found."),
    option("--candidates", "Print the digits that some solution has in each cell."),
    "More options",
    option("--limit N", "Do as --all, but stop after N of each.", click.IntRange(1, 10**18)),
    ENGINE,
)
def solve_command(batch: Batch, candidates: bool, limit: int | None, **asked: Any) -> None:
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
    is_all = asked["all"] or limit is not None
    if candidates and (is_all or asked["method"] == "stack"):
        raise OptionError("--candidates cannot go with --all, --limit or --method stack")
    writer = PuzzleWriter(batch, asked["to"], asked["output"])
    writer.format = writer.format or "line"  # even for a variant
    kind = _Candidates if candidates else _SolveAll if is_all else _Solve
    if is_all:
        batch.jobs = 1  # a worker would keep all the solutions of a puzzle in memory
    results = batch.run(kind(writer.has_columns, asked["method"], limit))
    if candidates and writer.format in ("line", "grid", "boxed"):
        writer.write_text(_candidates_text(own, writer.format) for own in records_in(results))
    else:
        writer.write(map(as_puzzle, results))
    if bad := batch.failures[Failure.NONE] + batch.failures[Failure.SEVERAL]:
        some = "1 puzzle does" if bad == 1 else f"{bad:,} puzzles do"
        wanted = "a solution" if is_all or candidates else "exactly one solution"
        warn(f"{some} not have {wanted}; `sudoku check` says why")


class _Solve(datasets.AddColumns):
    """Gives each puzzle's only solution or, for a table, the puzzle with that beside it."""

    leaves_gaps = True
    unspoken = (Failure.NONE, Failure.SEVERAL)  # a bad list gets one message in all
    column = "solution"

    def __init__(self, is_table: bool, method: Literal["auto", "stack"], limit: int | None) -> None:
        super().__init__([self.column], is_table)
        self.method, self.limit = method, limit
        self.block_size = self.block_size if type(self) is _Solve and method == "auto" else 1

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        count, solution = solving.count_and_solve(grid, method=self.method)
        if solution is None or count > 1:
            raise MultipleSolutionsError(VERDICTS[2]) if count else NoSolutionError
        yield self._solved(record, solution)

    def answer_block(self, block: Block) -> Iterator[Item | Report]:
        if self.is_table:
            yield from super().answer_block(block)
            return
        counts, data = solving.solve_block(block.data)
        yield from failures_in(counts)
        solved = Block(data, block.source, block.line, titles=block.titles)
        for at in around(failing(counts), len(block)):
            if isinstance(at, slice):
                yield solved.part(at.start, at.stop)
            else:
                yield Record(None, complaint(record_at(block, at), VERDICTS[counts[at]]))

    def failed_in(self, block: Block, counts: bytes) -> Iterator[Item | Report]:
        yield from failures_in(counts)

    def failed(self, record: Record, error: SudokuError) -> Iterator[Item | Report]:
        is_none = isinstance(error, NoSolutionError)
        return super().failed(record, NoSolutionError(VERDICTS[0]) if is_none else error)

    def _solved(self, record: Record, solution: Grid) -> Item:
        if self.is_table:
            return record.with_columns({"solution": solution.to_line()})
        assert record.grid is not None
        grid = record.grid.with_cells(solution.cells)
        return Record(grid, None, record.source, record.line, record.title, scan=record.scan)


class _SolveAll(_Solve):
    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        solution = None
        try:
            for solution in islice(solving.all_solutions(grid, method=self.method), self.limit):
                yield self._solved(record, solution)
        except TimeLimitError:
            raise TimeLimitError("the time limit cut the list of solutions short") from None
        if solution is None:
            raise NoSolutionError


class _Candidates(_Solve):
    column = "candidates"

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        marked = attrs.evolve(record, candidates=solving.true_candidates(grid))
        yield record.with_columns({"candidates": _packed(marked)}) if self.is_table else marked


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


@batch_command(TO, OUTPUT)
def minimize_command(batch: Batch, to: str | None, output: str | None) -> None:
    """Take away the givens and rules that a puzzle can do without.

    The givens are tried in reading order, and then the rules. The result is minimal, and has the
    same solution. A puzzle that has no answer leaves a # line in its place, or keeps its row of a
    table.

    \b
    Examples:
      sudoku minimize puzzles.txt -o minimal.txt
      sudoku minimize 1432234131244213
    """
    writer = PuzzleWriter(batch, to, output)
    writer.write(batch.run(_Minimize((), writer.has_columns)))


class _Minimize(datasets.AddColumns):
    is_native, block_size, leaves_gaps = False, 1, True

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        least = solving.minimize(grid)
        record = datasets.replaced(record, least)
        rated = datasets.values_of(least, [own for own in datasets.RATED if own in record.columns])
        yield attrs.evolve(record, columns={**record.columns, **rated})
