"""Data sets: equivalent forms of puzzles, and the columns that tell more about each."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

import attrs
import click

from sudoku_cli.inputs import expanded
from sudoku_core import Grid, GridError, Puzzle, PuzzleError, Record
from sudoku_core.formats import Block

Item = TypeVar("Item", bound=Grid | Record | Block)

# These columns are the fields of a `Rating`.
_RATED = ("rating", "difficulty", "hardest", "expected_seconds")
COLUMNS = ("solution", "givens", *_RATED)

distinct_option = click.option(
    "--distinct",
    is_flag=True,
    help="Leave out a puzzle that an earlier one becomes by relabelling, turning and swapping.",
)


def in_canonical_form(items: Iterable[Record | Block]) -> Iterator[Record | Block]:
    """Yield each puzzle in the form that it shares with all that are equivalent to it."""
    from sudoku_core.solving import canonical, canonical_block

    for item in items:
        if isinstance(item, Block):
            yield attrs.evolve(item, data=canonical_block(item.data))
        else:
            yield _changed(item, canonical)


def shuffled(items: Iterable[Record | Block], seed: str) -> Iterator[Record]:
    """Yield an equivalent of each puzzle. The seed and its place in the list decide which."""
    from sudoku_core.solving import shuffle

    places = count(1)
    for record in expanded(items):
        yield _changed(record, lambda grid: shuffle(grid, f"{seed} {next(places)}"))


def without_equivalents(items: Iterable[Item]) -> Iterator[Item | Block]:
    """Yield the first puzzle of each kind. Two variants are of a kind only if they are equal."""
    from sudoku_core.solving import canonical, canonical_block

    seen: set[Hashable] = set()

    def is_new(key: Hashable) -> bool:
        before = len(seen)
        seen.add(key)
        return len(seen) > before

    for item in items:
        if isinstance(item, Block):
            start = 0
            for at, form in enumerate(canonical_block(item.data).split()):
                if not is_new(form):
                    yield item.part(start, at)
                    start = at + 1
            yield item.part(start, len(item))
        elif grid := item.grid if isinstance(item, Record) else item:
            assert isinstance(grid, Grid)
            if is_new(canonical(grid).to_line().encode() if grid.shape.is_classic else grid):
                yield item


def with_columns(names: Sequence[str], record: Record) -> tuple[Record, dict[str, object], str]:
    """Return a record with its values, and why some are missing if they are. Workers run this."""
    assert record.grid is not None
    values: dict[str, object] = {"givens": record.grid.filled}
    try:
        if {*names} != {"givens"}:
            puzzle = Puzzle(record.grid)
            values["solution"] = puzzle.solution.to_line()
        if not {*names}.isdisjoint(_RATED):
            from sudoku_core import rate

            rating = rate(puzzle)
            values |= {name: getattr(rating, name) for name in _RATED}
    except PuzzleError as error:
        return record, values, str(error)
    return record, values, ""


def _changed(record: Record, change: Callable[[Grid], Grid]) -> Record:
    try:
        return attrs.evolve(record, grid=record.grid and change(record.grid))
    except GridError as error:
        raise GridError(f"{record.place}: {error}") from None
