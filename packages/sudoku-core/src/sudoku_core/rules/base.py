"""What the built-in rules are made of: bases, checked fields, and what several of them demand.

A rule that adds no field to its base needs no decorator: it inherits all that `attrs` made.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import index
from typing import Any, ClassVar

import attrs

from sudoku_core.board.cell import LARGEST, Cell, CellsLike, as_cell, as_cells, as_group
from sudoku_core.board.constraints import Automaton, Constraint, Pairs
from sudoku_core.board.figures import Dot, Figure, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError

RING = 0.4
"""The radius of a circle round a digit."""

Groups = tuple[tuple[int, ...], ...]
"""Groups of digits, such as the low, the middle and the high ones."""


def written(cells: Iterable[Cell]) -> str:
    """Return cells as the text that makes them again."""
    return repr(" ".join(map(str, cells)))


def as_number(value: int, largest: int = 10_000) -> int:
    """Return a clue's number, or raise `GridError`."""
    if not hasattr(value, "__index__") or not 0 <= index(value) <= largest:
        raise GridError(f"a clue is a whole number from 0 to {largest:,}, not {value!r:.20}")
    return index(value)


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


def as_line(values: CellsLike) -> tuple[Cell, ...]:
    """Return the cells of a line, in its order."""
    if not 0 < len(cells := as_cells(values)) <= LARGEST**2:
        raise GridError(f"a line has from 1 to {LARGEST**2} cells, not {len(cells):,}")
    return cells


def _as_some(values: CellsLike) -> tuple[Cell, ...]:
    if not (cells := as_group(values)):
        raise GridError("a rule needs at least one cell")
    return cells


@attrs.frozen
class BuiltIn:
    """A built-in rule. With no other base, it holds all over the board, and nothing shows it.

    Its `name` follows its class's, so `AntiKing` is stored as `anti-king`. Its `description` is
    also its docstring, unless a programmer needs to know more than a player.
    """

    name: ClassVar[str]
    gesture: ClassVar[str] = "switch"

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls) and cls.__module__.startswith("sudoku_core."):
            cls.name = "-".join(re.findall("XV|[A-Z][a-z]*", cls.__name__)).lower()
        cls.__doc__ = cls.__doc__ or vars(cls).get("description")

    def figures(self, shape: Shape) -> Iterable[Figure]:
        """Return what shows the rule on this board."""
        return ()


@attrs.frozen
class OnCell(BuiltIn):
    """A rule about one cell."""

    gesture = "cell"

    cell: Cell = attrs.field(converter=as_cell, repr=lambda cell: written([cell]))

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The rule's cell, as other rules give theirs."""
        return (self.cell,)


@attrs.frozen
class OnGroup(BuiltIn):
    """A rule about some cells, in no order."""

    gesture = "cells"

    cells: tuple[Cell, ...] = attrs.field(converter=_as_some, repr=written)


@attrs.frozen
class KeptRule:
    """A plugin's rule as it was stored. `fields` are its own, as pairs of a name and a value."""

    name: str
    fields: tuple[tuple[str, Any], ...]
    variant: str
    description: str
    demands: tuple[Constraint, ...] = attrs.field(repr=False)
    shows: tuple[Figure, ...] = attrs.field(repr=False)
    remark: str = attrs.field(default="", repr=False)

    @property
    def cells(self) -> Any:
        """Its field of that name, by which rules are sorted and told, as it was before storing."""
        return dict(self.fields).get("cells", ())

    def caveat(self, shape: Shape) -> str:
        return self.remark

    def constraints(self, shape: Shape) -> Iterable[Constraint]:
        return self.demands

    def figures(self, shape: Shape) -> Iterable[Figure]:
        return self.shows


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


def pointing(pointer: Cell, house: Sequence[Cell], digit: int, words: str) -> Iterator[Constraint]:
    """Yield what makes one cell of a house give the position of a digit in it."""
    for position, cell in enumerate(house, 1):
        # The converse holds too, as a digit stands once in a house.
        def agree(own: int, other: int, position: int = position) -> bool:
            return (own == position) == (other == digit)

        if cell != pointer or position != digit:
            yield from Pairs.each([(pointer, cell)], len(house), agree, words)


def neighbours(shape: Shape, *steps: tuple[int, int]) -> Iterator[tuple[Cell, Cell]]:
    """Yield the couples of cells that lie one of these steps apart, by default side by side."""
    for cell in shape.cells:
        for down, right in steps or ((0, 1), (1, 0)):
            if shape.holds(other := Cell(cell.row + down, cell.col + right)):
                yield cell, other


def of_kind(shape: Shape, *kinds: type) -> list[Any]:
    """Return a shape's rules of some classes."""
    return [rule for rule in shape.rules if isinstance(rule, kinds)]


def ring(cell: Cell, role: str, radius: float = RING, width: float = 0.045) -> Dot:
    """Return a circle round a cell's digit, through which the cell's tint shows."""
    return Dot(middle(cell), role, radius, hollow=True, width=width, inside=None)
