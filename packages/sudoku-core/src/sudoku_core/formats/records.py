"""What reading gives: a grid or an error, with where it was found and what stood beside it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import TYPE_CHECKING, Any, TypeVar

import attrs

from sudoku_core.errors import FormatError
from sudoku_core.grid import Grid
from sudoku_core.notation.found import Found, Run, each_found

if TYPE_CHECKING:
    from sudoku_core.pictures import Scan

Value = TypeVar("Value")


@attrs.frozen
class Record:
    """One puzzle of a file: its `grid`, or else the `error` that kept it from being read.

    `source` and `line` (from 1) say where the grid starts or the fault is. `title` is the puzzle's
    name or id, and `notice` a caveat about how it was read; each is "" where there is none.

    `grid` has the givens alone. With `keep_marks`, a saved game or a position also gives `entries`,
    the grid with the player's digits in it, and `candidates`, the digits that each cell lists, in
    reading order and empty where it lists none. A grid from a picture or a PDF has its `scan`,
    and its `line` is its number among the grids there. A row of a table has all its `columns` by
    name, and `puzzle_column` names the one that holds the puzzle.
    """

    grid: Grid | None
    error: FormatError | None = None
    source: str = ""
    line: int = 1
    title: str = ""
    notice: str = ""
    entries: Grid | None = attrs.field(default=None, kw_only=True, repr=False)
    candidates: tuple[frozenset[int], ...] = attrs.field(default=(), kw_only=True, repr=False)
    scan: Scan | None = attrs.field(default=None, kw_only=True, repr=False)
    columns: Mapping[str, Any] = attrs.field(factory=dict, kw_only=True, repr=False, hash=False)
    puzzle_column: str = attrs.field(default="puzzle", kw_only=True, repr=False)

    @property
    def setter(self) -> str:
        """The name of the puzzle's setter, or ""."""
        return self.grid.shape.author if self.grid else ""

    @property
    def place(self) -> str:
        """Where it is, as messages say it: `list.txt, line 3` or `photo.jpg, grid 1`."""
        return f"{self.source}, {'grid' if self.scan else 'line'} {self.line}"

    def fault(self, cause: str) -> FormatError:
        """Return an error that names this record's place, if it has a source."""
        if self.scan:  # a picture has no lines
            return FormatError(cause, self.place)
        return FormatError(cause, self.source, self.line) if self.source else FormatError(cause)

    @property
    def position(self) -> Grid | None:
        """The grid with its entries, and with a rule for each cell that lost a candidate."""
        grid = self.entries or self.grid
        if grid is None or not self.candidates:
            return grid
        from sudoku_core.rules import PencilMarks

        marks = [
            PencilMarks(cell, sorted(digits))
            for cell, digits in zip(grid.shape.cells, self.candidates, strict=True)
            if digits and not grid[cell] and not digits >= grid.candidates(*cell)
        ]
        return grid.with_rules(*marks)

    def with_columns(self, values: Mapping[str, object]) -> Record:
        """Return it with more columns. Only a `solution` takes the place of one that it has."""
        return attrs.evolve(self, columns=_added(self.columns, values))


class Block(Run):
    """Consecutive lines that each hold a classic 9x9, with its title and columns beside it."""

    __slots__ = ()

    def records(self) -> Iterator[Record]:
        """Yield a record for each puzzle."""
        return (record_of(found, self.source) for found in each_found(self))

    def with_columns(self, values: Mapping[str, Sequence[object]]) -> Block:
        """Return it with more columns, as `Record.with_columns` does."""
        return attrs.evolve(self, columns=_added(self.columns, values))


def _added(columns: Mapping[str, Value], values: Mapping[str, Value]) -> dict[str, Value]:
    added = dict(columns)
    for name, value in values.items():
        if name == "solution":
            added[name] = added[name] if value is None and name in added else value
        else:
            names = (f"{name}_{number}" if number > 1 else name for number in count(1))
            added[next(own for own in names if own not in added)] = value
    return added


def record_of(found: Found, source: str, *, keep_marks: bool = False) -> Record:
    """Return the record for a puzzle or a fault that was read from a source."""
    grid = Grid(found.cells, found.shape) if found.cells else None
    has_entries = (
        keep_marks and len(found.placed) == len(found.cells) and found.placed != found.cells
    )
    return Record(
        grid,
        None if grid else FormatError(found.cause, source, found.line or None),
        *(source, found.line or 1, found.title, found.notice if grid else ""),
        entries=Grid(found.placed, found.shape) if has_entries else None,
        candidates=found.candidates if keep_marks and grid else (),
        columns=found.columns or {},
        puzzle_column=found.puzzle_column,
    )
