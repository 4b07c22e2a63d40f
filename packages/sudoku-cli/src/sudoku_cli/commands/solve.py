"""`sudoku solve`, and the columns that it and other commands add to a table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from typing import Any, Literal

import attrs
import click

import sudoku_core
from sudoku_cli.batch import Batch, Failure, Item, Job, Report, around, batch_command, failing
from sudoku_cli.destination import OUTPUT, TO, PuzzleWriter
from sudoku_cli.options import ENGINE, option, refuse
from sudoku_cli.output import VERDICTS, complaint, warn
from sudoku_core import Grid, Record, errors, logic, printable, solving
from sudoku_core.formats import Block, records_in
from sudoku_core.grid import SYMBOLS
from sudoku_core.notation.grids import in_rows

RATED = ("rating", "difficulty", "hardest", "expected_seconds")  # the fields of a `Rating`
_COLUMNS = ("solution", "givens", *RATED)


def _columns_in(_: click.Context, __: click.Parameter, texts: Sequence[str]) -> list[str]:
    names = [name.strip().lower() for text in texts for name in text.split(",")]
    if unknown := [name for name in names if name not in _COLUMNS]:
        raise click.BadParameter(f"{unknown[0]!r} is not one of {', '.join(_COLUMNS)}.")
    return list(dict.fromkeys(names))


_WITH = f"Add columns to CSV or JSON, with commas between: {', '.join(_COLUMNS)}."
DATA_SETS = (
    "Data sets",
    option("--with COLUMNS columns", _WITH, multiple=True, callback=_columns_in),
    option("--distinct", "Leave out a puzzle that is an earlier one, relabelled or rearranged."),
)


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
    refuse("--candidates", "--all, --limit, --method stack")
    writer = PuzzleWriter(batch, asked["to"], asked["output"])
    writer.format = writer.format or "line"  # even for a variant
    if is_all := asked["all"] or limit is not None:
        batch.jobs = 1  # a worker would keep all the solutions of a puzzle in memory
    kind = _Candidates if candidates else _SolveAll if is_all else _Solve
    results = batch.run(kind(writer.has_columns, asked["method"], limit))
    if candidates and writer.format in ("line", "grid", "boxed"):
        writer.write_text(_candidates_text(own, writer.format) for own in records_in(results))
    else:
        writer.write(map(as_puzzle, results))
    if bad := batch.failures[Failure.NONE] + batch.failures[Failure.SEVERAL]:
        some = "1 puzzle does" if bad == 1 else f"{bad:,} puzzles do"
        wanted = "a solution" if is_all or candidates else "exactly one solution"
        warn(f"{some} not have {wanted}; `sudoku check` says why")


def as_puzzle(item: Item) -> Item:
    """Make givens of a position's entries, and rules of its candidates."""
    if isinstance(item, Record) and (item.entries or item.candidates):
        return attrs.evolve(item, grid=item.position, entries=None, candidates=())
    return item


class AddColumns(Job[Item]):
    """Gives each puzzle with some of the `_COLUMNS`. One that fails has them empty, in a table."""

    is_native, block_size = True, 4096
    leaves_gaps = False
    """Whether a puzzle that has no row to keep leaves a # line in its place."""

    def __init__(self, names: Sequence[str], is_table: bool = True) -> None:
        self.names, self.is_table = names, is_table
        if {*names} & {*RATED}:
            self.is_native, self.block_size = False, 256

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        yield record.with_columns(values_of(grid, self.names))

    def answer_block(self, block: Block) -> Iterator[Item | Report]:
        columns: dict[str, list[object]] = {}
        odd: list[int] = []
        if "givens" in self.names:
            columns["givens"] = [81 - line.count(b".") for line in block.data.split()]
        if "solution" in self.names:
            counts, solutions = solving.solve_block(block.data)
            columns["solution"], odd = [*solutions.decode().split()], failing(counts)
        if not self.is_native:
            ratings = logic.rate_block(block.data)
            odd = [at for at, rating in enumerate(ratings) if rating is None]  # bad, or too hard
            columns |= {name: [own and _rated(own, name) for own in ratings] for name in RATED}

        def results(run: Block, span: slice) -> Iterator[Item]:
            yield run.with_columns({name: columns[name][span] for name in self.names})

        return self.apart(block, odd, results)

    def failed(self, record: Record, error: errors.SudokuError) -> Iterator[Item | Report]:
        yield from super().failed(record, error)
        if self.is_table and (grid := record.position):
            values = {name: grid.filled if name == "givens" else None for name in self.names}
            yield record.with_columns(values)
        elif self.leaves_gaps:
            yield Record(None, complaint(record, error))


def values_of(grid: Grid, names: Sequence[str]) -> dict[str, object]:
    """Return some of a puzzle's `_COLUMNS`, or raise a `PuzzleError`."""
    values: dict[str, object] = {"givens": grid.filled}
    if {*names} - {"givens"}:
        puzzle = sudoku_core.Puzzle(grid)
        values["solution"] = puzzle.solution.to_line()
    if {*names} & {*RATED}:
        rating = logic.rate(puzzle)
        values |= {name: _rated(rating, name) for name in RATED}
    return {name: values[name] for name in names}


def _rated(rating: logic.Rating, name: str) -> object:
    return rating.text if name == "rating" and rating.over else getattr(rating, name)


class _Solve(AddColumns):
    """Gives each puzzle's only solution or, for a table, the puzzle with that beside it."""

    leaves_gaps = True
    unspoken = (Failure.NONE, Failure.SEVERAL)  # a bad list gets one message in all
    column = "solution"

    def __init__(self, is_table: bool, method: Literal["auto", "stack"], limit: int | None) -> None:
        super().__init__([self.column], is_table)
        self.method, self.limit = method, limit
        self.block_size = self.block_size if type(self) is _Solve and method == "auto" else 1

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        found, solution = solving.count_and_solve(grid, method=self.method)
        if solution is None or found > 1:
            raise errors.MultipleSolutionsError(VERDICTS[2]) if found else errors.NoSolutionError
        yield self._solved(record, solution)

    def answer_block(self, block: Block) -> Iterator[Item | Report]:
        counts, data = solving.solve_block(block.data)
        yield from self.failures_in(counts)
        if self.is_table:  # a puzzle that fails keeps its own solution, if it has one
            own = block.columns.get("solution") or [None] * len(block)
            rows = zip(counts, data.decode().split(), own, strict=True)
            yield block.with_columns({"solution": [new if n == 1 else old for n, new, old in rows]})
            return
        solved = Block(data, block.source, block.line, titles=block.titles)
        for at in around(failing(counts), len(block)):
            if isinstance(at, slice):
                yield solved.part(at.start, at.stop)
            else:
                title = block.titles[at] if block.titles else ""
                place = Record(None, None, block.source, block.line + at, title)
                yield Record(None, complaint(place, VERDICTS[counts[at]]))

    def failed(self, record: Record, error: errors.SudokuError) -> Iterator[Item | Report]:
        is_none = isinstance(error, errors.NoSolutionError)
        return super().failed(record, errors.NoSolutionError(VERDICTS[0]) if is_none else error)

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
        except errors.TimeLimitError:
            raise errors.TimeLimitError("the time limit cut the list of solutions short") from None
        if solution is None:
            raise errors.NoSolutionError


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
