"""A shape as plain numbers, which is all that the two general engines are told."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from sudoku_core.constraints import Allowed, Automaton, Distinct, Pairs, Sum
from sudoku_core.shape import Shape, layout
from sudoku_core.solving.general.masks import cell_mask, digit_mask

Cells = tuple[int, ...]


class Arc(NamedTuple):
    """A digit `d` in `source` leaves the digits `supports[d - 1]` in `target`."""

    source: int
    target: int
    supports: tuple[int, ...]


class Cage(NamedTuple):
    """Cells that see each other, whose digits are together one of `sets`."""

    cells: Cells
    sets: tuple[int, ...]


class Equation(NamedTuple):
    """A weighted sum, in parts. The cells of a part have one weight, and see each other."""

    total: int
    parts: tuple[tuple[int, Cells], ...]


class Machine(NamedTuple):
    """An automaton over cells."""

    cells: Cells
    transitions: tuple[tuple[int, ...], ...]
    accepting: frozenset[int]


class Model:
    """What a shape demands.

    `start` has each cell's digits, and `peers` the cells that it sees. `houses` are the masks of
    the groups that hold every digit.
    """

    def __init__(self, shape: Shape) -> None:
        tables = layout(shape)
        self.size = shape.size
        self.start = [(1 << self.size) - 1] * self.size**2
        self.peers = [0] * self.size**2
        self.houses: list[int] = []
        self.arcs: list[Arc] = []
        self.cages: list[Cage] = []
        self.equations: list[Equation] = []
        self.machines: list[Machine] = []

        placed = [(each, tables.indexes(each.cells)) for each in shape.constraints]
        for cells in (*tables.members, *(own for kind, own in placed if type(kind) is Distinct)):
            self.add_group(cells)
        for constraint, cells in placed:
            match constraint:
                case Allowed(digits=digits):
                    for cell in cells:
                        self.start[cell] &= digit_mask(digits)
                case Pairs(allowed=allowed):
                    forth, back = _supports(allowed, self.size)
                    self.arcs += Arc(cells[0], cells[1], forth), Arc(cells[1], cells[0], back)
                case Sum(total=total, weights=weights):
                    self.add_sum(zip(cells, weights, strict=True), total)
                case Automaton(transitions=transitions, accepting=accepting):
                    if cells:
                        self.machines.append(Machine(cells, transitions, accepting))
                    elif 0 not in accepting:
                        self.refute()

    def refute(self) -> None:
        """Record that there is no solution."""
        self.start[0] = 0

    def add_group(self, cells: Sequence[int]) -> None:
        """Demand different digits in some cells."""
        group = cell_mask(cells)
        for cell in cells:
            self.peers[cell] |= group ^ 1 << cell
        if len(cells) > self.size:
            self.refute()
        elif len(cells) == self.size and group not in self.houses:
            self.houses.append(group)

    def add_sum(self, terms: Iterable[tuple[int, int]], total: int) -> None:
        """Demand that cells, each with its weight, add up to a total."""
        parts: list[tuple[int, list[int]]] = []
        for cell, weight in terms:
            for own, cells in parts:
                if own == weight and all(self.peers[cell] >> other & 1 for other in cells):
                    cells.append(cell)
                    break
            else:
                parts.append((weight, [cell]))
        if len(parts) == 1 and parts[0][0] == 1:
            cells = parts[0][1]
            sets = _sets_by_total(self.size, len(cells)).get(total, ())
            self.cages.append(Cage(tuple(cells), sets))
        elif parts:
            self.equations.append(Equation(total, tuple((w, tuple(own)) for w, own in parts)))
        elif total:
            self.refute()


@lru_cache(maxsize=256)
def _supports(allowed: frozenset[tuple[int, int]], size: int) -> tuple[Cells, Cells]:
    forth, back = [0] * size, [0] * size
    for first, second in allowed:
        forth[first - 1] |= 1 << second - 1
        back[second - 1] |= 1 << first - 1
    return tuple(forth), tuple(back)


@cache
def _sets_by_total(size: int, count: int) -> dict[int, tuple[int, ...]]:
    found: dict[int, list[int]] = {}
    for digits in combinations(range(1, size + 1), count):
        found.setdefault(sum(digits), []).append(digit_mask(digits))
    return {total: tuple(sets) for total, sets in found.items()}
