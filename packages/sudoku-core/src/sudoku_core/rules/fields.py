"""What the built-in rules are made of: checked fields, and the bases that hold them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from operator import index
from typing import Any, ClassVar

import attrs

from sudoku_core.board.cell import LARGEST, Cell, CellsLike, as_cell, as_cells, as_group
from sudoku_core.board.figures import Figure, Line
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.marks import path, tags

_LONGEST_LINE = LARGEST**2
_LARGEST_CLUE = 10_000


def written(cells: Iterable[Cell]) -> str:
    """Return cells as the text that makes them again."""
    return repr(" ".join(map(str, cells)))


def as_number(value: int) -> int:
    """Return a clue's number, or raise `GridError`."""
    if not hasattr(value, "__index__") or not 0 <= index(value) <= _LARGEST_CLUE:
        raise GridError(f"a clue is a whole number from 0 to {_LARGEST_CLUE:,}, not {value!r:.20}")
    return index(value)


def as_optional_number(value: int | None) -> int | None:
    """Return a clue's number, or None if it has none."""
    return None if value is None else as_number(value)


def as_digits(values: Iterable[int]) -> tuple[int, ...]:
    """Return some digits in order, with their repeats."""
    return tuple(sorted(map(as_number, values)))


def as_some(values: CellsLike) -> tuple[Cell, ...]:
    """Return a group of at least one cell."""
    if not (cells := as_group(values)):
        raise GridError("a rule needs at least one cell")
    return cells


def as_line(values: CellsLike) -> tuple[Cell, ...]:
    """Return the cells of a line, in its order."""
    if not 0 < len(cells := as_cells(values)) <= _LONGEST_LINE:
        raise GridError(f"a line has from 1 to {_LONGEST_LINE} cells, not {len(cells):,}")
    return cells


def as_couple(values: CellsLike) -> tuple[Cell, ...]:
    """Return the two cells of a dot."""
    if len(cells := as_group(values)) != 2:
        raise GridError(f"a mark between cells needs two of them, not {len(cells)}")
    return cells


def neighbours(shape: Shape, *steps: tuple[int, int]) -> Iterator[tuple[Cell, Cell]]:
    """Yield the couples of cells that lie one of these steps apart, by default side by side."""
    for cell in shape.cells:
        for down, right in steps or ((0, 1), (1, 0)):
            other = Cell(cell.row + down, cell.col + right)
            if other.row in range(shape.size) and other.col in range(shape.size):
                yield cell, other


def of_kind(shape: Shape, *kinds: type) -> list[Any]:
    """Return a shape's rules of some classes."""
    return [rule for rule in shape.rules if isinstance(rule, kinds)]


@attrs.frozen
class Everywhere:
    """A rule for the whole board, which nothing on the board shows."""

    def figures(self, shape: Shape) -> Iterable[Figure]:
        """Return what shows the rule on this board."""
        return ()


@attrs.frozen
class OnCell:
    """A rule about one cell."""

    cell: Cell = attrs.field(converter=as_cell, repr=lambda cell: written([cell]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The rule's cell, as other rules give theirs."""
        return (self.cell,)


@attrs.frozen
class OnGroup:
    """A rule about some cells, in no order."""

    cells: tuple[Cell, ...] = attrs.field(converter=as_some, repr=written)


@attrs.frozen
class OnLine:
    """A rule about a line of cells. Its name is its role, and its `letter` marks it."""

    name: ClassVar[str]
    letter: ClassVar[str]

    cells: tuple[Cell, ...] = attrs.field(converter=as_line, repr=written)

    def figures(self, shape: Shape) -> Iterable[Figure]:
        """Return what shows the rule on this board."""
        yield Line(path(self.cells), self.name, 0.2)
        yield from tags(self.cells, shape, self.letter, self.name)
