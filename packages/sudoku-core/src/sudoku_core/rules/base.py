"""What the built-in rules are made of: checked fields, bases, and figures that they share.

A rule that adds no field to its base needs no decorator: it inherits all that `attrs` made.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from operator import index
from typing import Any, ClassVar

import attrs

from sudoku_core.board.cell import LARGEST, Cell, CellsLike, as_cell, as_cells, as_group
from sudoku_core.board.constraints import Automaton
from sudoku_core.board.figures import Dot, Figure, Label, Line, Point, middle, towards
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError

RING = 0.4
"""The radius of a circle round a digit."""

Groups = tuple[tuple[int, ...], ...]
"""Groups of digits, such as the low, the middle and the high ones."""

_LONGEST_LINE = LARGEST**2
_LARGEST_CLUE = 10_000


def written(cells: Iterable[Cell]) -> str:
    """Return cells as the text that makes them again."""
    return repr(" ".join(map(str, cells)))


def as_number(value: int, largest: int = _LARGEST_CLUE) -> int:
    """Return a clue's number, or raise `GridError`."""
    if not hasattr(value, "__index__") or not 0 <= index(value) <= largest:
        raise GridError(f"a clue is a whole number from 0 to {largest:,}, not {value!r:.20}")
    return index(value)


def as_optional_number(value: int | None) -> int | None:
    """Return a clue's number, or None if it has none."""
    return None if value is None else as_number(value)


def as_digits(values: Iterable[int]) -> tuple[int, ...]:
    """Return some digits in order, with their repeats."""
    return tuple(sorted(map(as_number, values)))


def as_groups(groups: Iterable[Iterable[int]] | str) -> Groups:
    """Return groups of digits, given as lists or as text such as `"123 456 789"`."""
    if isinstance(groups, str):
        if not "".join(groups.split()).isdecimal():
            raise GridError(f"write groups of digits as in '123 456 789', not {groups!r:.20}")
        groups = [map(int, word) for word in groups.split()]
    return tuple(sorted(map(as_digits, groups)))


def thirds(size: int) -> Groups:
    """Return the low, the middle and the high digits, as evenly as symmetry allows."""
    outer, digits = round(size / 3), tuple(range(1, size + 1))
    return digits[:outer], digits[outer:-outer], digits[-outer:]


def by_remainder(size: int, divisor: int) -> Groups:
    """Return the digits that leave each remainder."""
    return tuple(tuple(range(first, size + 1, divisor)) for first in range(1, divisor + 1))


def spelt(groups: Groups) -> str:
    """Return groups of digits as a sentence has them: `{1, 2}, {3, 4}`."""
    return ", ".join(f"{{{', '.join(map(str, group))}}}" for group in groups)


def counting(
    cells: Sequence[Cell], size: int, digit: int, counts: Sequence[int], words: str
) -> Automaton:
    """Return the constraint that the number of cells with a digit is one of `counts`."""

    def step(count: int, met: int) -> int | None:
        return count if met != digit else count + 1 if count < max(counts) else None

    return Automaton.of(cells, size, 0, step, counts.__contains__, words)


def both_or_neither(position: int, digit: int, pointer: int, target: int) -> bool:
    """Test a cell that points at `digit` against the cell at one `position` of their house.

    The converse holds too, as a digit stands once in a house.
    """
    return (pointer == position) == (target == digit)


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

    gesture: ClassVar[str] = "switch"

    def figures(self, shape: Shape) -> Iterable[Figure]:
        """Return what shows the rule on this board."""
        return ()


@attrs.frozen
class OnCell:
    """A rule about one cell."""

    gesture: ClassVar[str] = "cell"

    cell: Cell = attrs.field(converter=as_cell, repr=lambda cell: written([cell]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The rule's cell, as other rules give theirs."""
        return (self.cell,)


@attrs.frozen
class OnGroup:
    """A rule about some cells, in no order."""

    gesture: ClassVar[str] = "cells"

    cells: tuple[Cell, ...] = attrs.field(converter=as_some, repr=written)


@attrs.frozen
class OnLine:
    """A rule about a line of cells. Its name is its role, and its `letter` marks it."""

    gesture: ClassVar[str] = "path"
    name: ClassVar[str]
    letter: ClassVar[str]

    cells: tuple[Cell, ...] = attrs.field(converter=as_line, repr=written)

    def figures(self, shape: Shape) -> Iterable[Figure]:
        """Return what shows the rule on this board."""
        yield Line(path(self.cells), self.name, 0.2)
        yield from tags(self.cells, shape, self.letter, self.name)


def ring(cell: Cell, role: str) -> Dot:
    """Return a circle round a cell's digit, through which the cell's tint shows."""
    return Dot(middle(cell), role, RING, hollow=True, width=0.045, inside=None)


def path(cells: Sequence[Cell], start: float = 0, end: float = 0) -> list[Point]:
    """Return the middles of some cells, less so much at the `start` and at the `end`."""
    points = [middle(cell) for cell in cells]
    if len(points) > 1:
        points[0], points[-1] = (
            towards(points[0], points[1], start),
            towards(points[-1], points[-2], end),
        )
    return points


def between_rings(cells: Sequence[Cell], role: str) -> Iterator[Figure]:
    """Yield a line with a circle at each end."""
    yield Line(path(cells, RING, RING), role, 0.07)
    yield from (ring(cells[0], role), ring(cells[-1], role))


def tags(cells: Sequence[Cell], shape: Shape, letter: str, role: str) -> Iterator[Figure]:
    """Mark a line with a letter, which tells its kind without colour.

    It stands between two cells, clear of digits, near each end, and where no other rule passes.
    """
    others = (getattr(rule, "cells", ()) for rule in shape.rules)
    taken = {middle(*step) for other in others if other != cells for step in pairwise(other)}
    cages = (getattr(rule, "cells", ()) for rule in shape.rules if rule.name == "cage")
    taken |= {(cage[0].col, cage[0].row) for cage in cages if cage}  # where its sum stands
    places = [middle(*step) for step in pairwise(cells)]
    free = [place for place in places if place not in taken] or places
    if not free:  # a line of one cell
        free = [(cells[0].col + 0.5, cells[0].row + 0.15)]
    for place in (free[0], free[-1]) if len(free) > 3 else [free[(len(free) - 1) // 2]]:
        yield Dot(place, f"letter-disc:{role}", 0.16)
        yield Label(place, letter, "letter", 0.23, bold=True)
