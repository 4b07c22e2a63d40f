"""Data sets: the columns that tell more about each puzzle, and equivalent forms of puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING

import attrs

from sudoku_cli.batch import Job, Report, around, failing
from sudoku_cli.inputs import Item, complaint, record_at
from sudoku_cli.options import option, some_of
from sudoku_core import Grid, GridError, MultipleSolutionsError, PuzzleError, Record, SudokuError
from sudoku_core.formats import Block, records_in
from sudoku_core.solving import solve_block
from sudoku_core.solving.verdict import no_solution, only_solution

if TYPE_CHECKING:
    from sudoku_core.logic import Rating

RATED = ("rating", "difficulty", "hardest", "expected_seconds")  # the fields of a `Rating`
COLUMNS = ("solution", "givens", *RATED)

_WITH = f"Add columns to CSV or JSON, with commas between: {', '.join(COLUMNS)}."
OPTIONS = (
    "Data sets",
    option("--with COLUMNS columns", _WITH, **some_of(COLUMNS)),
    option("--distinct", "Leave out a puzzle that is an earlier one, relabelled or rearranged."),
)


class AddColumns(Job[Item]):
    """Gives each puzzle with some of the `COLUMNS`. One that fails has them empty, in a table."""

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
        counts, odd = b"\1" * len(block), []
        if "givens" in self.names:
            columns["givens"] = [81 - line.count(b".") for line in block.data.split()]
        if {*self.names} - {"givens"}:
            counts, solutions = solve_block(block.data)
            columns["solution"], own = [*solutions.decode().split()], block.columns.get("solution")
            for at in failing(counts):
                columns["solution"][at] = own[at] if own else None
        if not self.is_native:
            from sudoku_core.logic.solves import rate_block

            good, lines = [at for at, n in enumerate(counts) if n == 1], block.data.splitlines(True)
            rated = dict(zip(good, rate_block(b"".join(lines[at] for at in good)), strict=True))
            odd = [at for at in good if rated[at] is None]  # too hard to be rated in bulk
            ratings = [rated.get(at) for at in range(len(block))]
            columns |= {name: [own and _rated(own, name) for own in ratings] for name in RATED}

        def results(run: Block, span: slice) -> Iterator[Item | Report]:
            yield from self.failed_in(run, counts[span])
            yield run.with_columns({name: columns[name][span] for name in self.names})

        return self.apart(block, odd, results)

    def failed_in(self, block: Block, counts: bytes) -> Iterator[Item | Report]:
        """Tell of a block's puzzles that do not have exactly one solution."""
        several = MultipleSolutionsError("the puzzle has more than one solution")
        for at in failing(counts):
            error = several if counts[at] else no_solution(Grid(block.found(at).cells))
            yield from super().failed(record_at(block, at), error)

    def failed(self, record: Record, error: SudokuError) -> Iterator[Item | Report]:
        yield from super().failed(record, error)
        if self.is_table and (grid := record.position):
            values = {name: grid.filled if name == "givens" else None for name in self.names}
            yield record.with_columns(values)
        elif self.leaves_gaps:
            yield Record(None, complaint(record, error))


def values_of(grid: Grid, names: Sequence[str]) -> dict[str, object]:
    """Return some of a puzzle's `COLUMNS`, or raise a `PuzzleError`."""
    values: dict[str, object] = {"givens": grid.filled}
    if {*names} - {"givens"}:
        from sudoku_core import Puzzle

        puzzle = Puzzle(grid)
        values["solution"] = puzzle.solution.to_line()
    if {*names} & {*RATED}:
        from sudoku_core import rate

        rating = rate(puzzle)
        values |= {name: _rated(rating, name) for name in RATED}
    return {name: values[name] for name in names}


def _rated(rating: Rating, name: str) -> object:
    return rating.text if name == "rating" and rating.over else getattr(rating, name)


def replaced(record: Record, grid: Grid) -> Record:
    """Return a record with another puzzle. The columns that told of the old one are renewed."""
    assert record.grid is not None
    old_solution = record.grid.shape.solution
    old_line = old_solution and record.grid.with_cells(old_solution).to_line()
    solution = None
    if old_solution or "solution" in record.columns:
        with suppress(PuzzleError):
            solution = only_solution(grid)

    def renewed(name: str, value: object) -> object:
        if name == "solution" or value == old_line:
            return solution and solution.to_line()
        if name in ("givens", "clues") and str(value).isdigit():
            return grid.filled
        return None if name == "candidates" else value

    shape = grid.shape.credited(record.setter, solution.cells if solution else ())
    columns = {name: renewed(name, value) for name, value in record.columns.items()}
    grid = Grid(grid.cells, shape)
    return attrs.evolve(record, grid=grid, entries=None, candidates=(), columns=columns)


def in_canonical_form(items: Iterable[Item]) -> Iterator[Item]:
    """Yield each puzzle in the form that it shares with all that are equivalent to it."""
    from sudoku_core.solving import canonical, canonical_block

    for item in items:
        if isinstance(item, Block) and (block := _replaced_all(item, canonical_block(item.data))):
            yield block
        else:
            yield from (_changed(record, canonical) for record in records_in([item]))


def _replaced_all(block: Block, data: bytes) -> Block | None:
    """Do as `replaced` for equivalent puzzles, or return None if that needs a look at each."""
    if not block.solutions:
        is_plain = block.columns.keys().isdisjoint(("solution", "candidates"))
        return attrs.evolve(block, data=data) if is_plain else None
    counts, solutions = solve_block(data)
    old, new = block.solutions.decode().split(), solutions.decode().split()
    columns = {name: new if [*own] == old else own for name, own in block.columns.items()}
    is_plain = not failing(counts) and "candidates" not in columns
    return (
        attrs.evolve(block, data=data, solutions=solutions, columns=columns) if is_plain else None
    )


def shuffled(items: Iterable[Item], seed: str) -> Iterator[Record]:
    """Yield an equivalent of each puzzle. The seed and its place in the list decide which."""
    from sudoku_core.solving import shuffle

    places = count(1)
    for record in records_in(items):
        yield _changed(record, lambda grid: shuffle(grid, f"{seed} {next(places)}"))


def _changed(record: Record, change: Callable[[Grid], Grid]) -> Record:
    try:
        return replaced(record, change(record.grid)) if record.grid else record
    except GridError as error:
        raise GridError(f"{record.place}: {error}") from None


def without_equivalents(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the first puzzle of each kind. Two variants are of a kind only if they are equal."""
    from sudoku_core.solving import Repeats

    repeats = Repeats()
    for item in items:
        if isinstance(item, Block):
            runs = around(repeats.in_block(item.data), len(item))
            yield from (item.part(run.start, run.stop) for run in runs if isinstance(run, slice))
        elif (grid := item.position) is None or repeats.is_new(grid):
            yield item
