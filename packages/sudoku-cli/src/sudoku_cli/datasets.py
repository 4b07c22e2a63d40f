"""Data sets: the columns that tell more about each puzzle, and equivalent forms of puzzles."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import count, pairwise
from typing import Any

import attrs
import click

from sudoku_cli.batch import Job, Report
from sudoku_cli.destination import Destination
from sudoku_cli.inputs import Item, records_in
from sudoku_cli.options import names_in
from sudoku_core import Grid, GridError, OptionError, Record, SudokuError
from sudoku_core.formats import Block

RATED = ("rating", "difficulty", "hardest", "expected_seconds")  # the fields of a `Rating`
COLUMNS = ("solution", "givens", *RATED)

with_option = click.option(
    "--with",
    "columns",
    multiple=True,
    callback=lambda _, __, lists: names_in(lists, COLUMNS),
    metavar="COLUMNS",
    help=f"Add columns to CSV or JSON, with commas between: {', '.join(COLUMNS)}.",
)
distinct_option = click.option(
    "--distinct",
    is_flag=True,
    help="Leave out a puzzle that an earlier one becomes by relabelling, turning and swapping.",
)


def with_columns(record: Record, values: Any) -> Item:
    return (record, values) if values else record  # type: ignore[return-value]


def make_table(destination: Destination, columns: Sequence[str]) -> None:
    """See that a destination has room for columns. With no format named, it is CSV."""
    if columns and destination.format is None:
        destination.format = "csv"
    if columns and not destination.has_columns:
        raise OptionError(
            f"the {destination.format} format has no columns; choose csv, json or jsonl"
        )
    destination.columns = columns


class AddColumns(Job[Item]):
    """Gives each puzzle with some of the `COLUMNS`. One that fails has them empty."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self.block_size = 16 if names else 4096

    def answer(self, record: Record, grid: Grid) -> Iterator[Item]:
        yield with_columns(record, values_of(grid, self._names))

    def answer_block(self, block: Block) -> Iterable[Item] | None:
        return None if self._names else [block]

    def failed(self, record: Record, error: SudokuError) -> Iterator[Item | Report]:
        yield from super().failed(record, error)
        if grid := record.position:
            values = {name: grid.filled if name == "givens" else None for name in self._names}
            yield with_columns(record, values)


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
        values |= {name: getattr(rating, name) for name in RATED}
    return {name: values[name] for name in names}


def in_canonical_form(items: Iterable[Item]) -> Iterator[Item]:
    """Yield each puzzle in the form that it shares with all that are equivalent to it."""
    from sudoku_core.solving import canonical, canonical_block

    for item in items:
        if isinstance(item, Block):
            yield attrs.evolve(item, data=canonical_block(item.data))
        else:
            yield _changed(item, canonical)


def shuffled(items: Iterable[Item], seed: str) -> Iterator[Record]:
    """Yield an equivalent of each puzzle. The seed and its place in the list decide which."""
    from sudoku_core.solving import shuffle

    places = count(1)
    for record in records_in(items):
        yield _changed(record, lambda grid: shuffle(grid, f"{seed} {next(places)}"))


def _changed(record: Record, change: Callable[[Grid], Grid]) -> Record:
    try:
        return attrs.evolve(record, grid=record.grid and change(record.grid))
    except GridError as error:
        raise GridError(f"{record.place}: {error}") from None


def without_equivalents(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the first puzzle of each kind. Two variants are of a kind only if they are equal."""
    from sudoku_core.solving import Repeats

    repeats = Repeats()
    for item in items:
        if isinstance(item, Block):
            places = repeats.in_block(item.data)
            for before, after in pairwise([-1, *places, len(item)]):
                if after > before + 1:
                    yield item.part(before + 1, after)
        elif (grid := item.position) is None or repeats.is_new(grid):
            yield item
