"""A shape as plain numbers, which is all that the two general engines are told.

Sets are integers here: digit `d` is bit `d - 1`, and the cell at place `i` is bit `i`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from copy import copy
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from sudoku_core.board.bits import digit_mask, each, mask_of, peer_masks
from sudoku_core.board.constraints import Allowed, Automaton, Constraint, Distinct, Pairs, Sum
from sudoku_core.board.shape import Shape, layout
from sudoku_core.watching import check_in

Numbers = tuple[int, ...]
Advance = Callable[[int, int], tuple[int, int, int, bytes | None, bool]]
"""A search. Call it to go on until it has made so many pops in all, or found so many solutions.

It returns its pops, its stack's height, its count, its last solution and whether it is over.
"""

_FEW = 6  # cells
_MOST_HOUSES = 64  # the C engine keeps a set of houses in one word


class Style(NamedTuple):
    """How a search guesses.

    A house's cost counts for `house_tenths` tenths of a cell's. With `probes`, every candidate is
    tried once before the first real guess, to measure its cost, and later tries move that cost more
    slowly. With a `seed`, the guess among the options is random. `swaps` says that the rules treat
    all digits alike: if a guess then finds no solution, neither would any other digit that has just
    the same places. With `any_steps`, the C engine need not take those of the Python one.
    """

    house_tenths: int
    probes: bool = False
    swaps: bool = False
    any_steps: bool = False
    seed: int = 0


class CageSets(NamedTuple):
    """Cells that see each other, whose digits are together one of `sets`."""

    mask: int
    sets: Numbers


class Equation(NamedTuple):
    """A sum of `parts`. Each is some cells that see each other, and their weight."""

    parts: list[tuple[int, int]]
    total: int


class Machine(NamedTuple):
    """An automaton. It `remembers` the digits that it has read if its cells see each other."""

    cells: Numbers
    transitions: tuple[Numbers, ...]
    accepting: Numbers
    remembers: bool


_IMPOSSIBLE = CageSets(1, ())  # a cell that can make no set


class Model:
    """What the houses and some constraints demand.

    A set of cells is a mask here, unless it is called `cells`.
    By cell, `start` has its digits and `peers` the cells that it sees. `groups` are the sets with
    no repeat, and `houses` those that hold every digit. `arcs` has, for a source and a target, the
    digits that each of the source's leaves in the target. `sums` has the total for each set that
    is added up plainly.
    """

    def __init__(self, shape: Shape, constraints: Iterable[Constraint]) -> None:
        tables = layout(shape)
        self.size = shape.size
        self.start = [(1 << self.size) - 1] * self.size**2
        self.houses, self.peers = map(list, _houses_and_peers(tables.members))
        self.groups = self.houses.copy()
        self.arcs: dict[tuple[int, int], Numbers] = {}
        self.sums: dict[int, int] = {}
        self.cages: list[CageSets] = []
        self.equations: list[Equation] = []
        self.machines: list[Machine] = []

        placed = [(own, tables.indexes(own.cells)) for own in constraints]
        for constraint, cells in placed:  # the others depend on which cells see each other
            if isinstance(constraint, Distinct):
                self.add_group(cells)
        for constraint, cells in placed:
            check_in()
            match constraint:
                case Sum(total=total, weights=weights):
                    terms = dict.fromkeys(weights, 0)
                    for cell, weight in zip(cells, weights, strict=True):
                        terms[weight] |= 1 << cell
                    self.add_sum(terms, total)
                    if list(terms) == [1]:
                        self.sums[terms[1]] = total
                case Allowed(digits=digits):
                    for cell in cells:
                        self.start[cell] &= digit_mask(digits)
                case Pairs(allowed=allowed):
                    self._add_pairs(cells[0], cells[1], allowed)
                case Automaton(transitions=rows, accepting=accepting) if cells:
                    differ = all(self.peers[a] >> b & 1 for a, b in combinations(cells, 2))
                    self.machines.append(Machine(cells, rows, tuple(accepting - {-1}), differ))
                case Automaton(accepting=accepting) if 0 not in accepting:
                    self.cages.append(_IMPOSSIBLE)

    def copy(self) -> Model:
        """Return a model that can be added to, while this one stays as it is."""
        other = object.__new__(Model)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    def add_group(self, cells: Numbers) -> None:
        """Demand different digits in some cells."""
        group, peers = mask_of(cells), self.peers
        self.groups.append(group)
        for cell in cells:
            peers[cell] |= group ^ 1 << cell
        if len(cells) > self.size:
            self.cages.append(_IMPOSSIBLE)
        elif len(cells) == self.size and group not in self.houses:
            self.houses = [*self.houses, group][:_MOST_HOUSES]

    def add_sum(self, terms: dict[int, int], total: int) -> None:
        """Demand a total of some sets of cells. Each is listed under its weight."""
        parts = [(part, weight) for weight, whole in terms.items() for part in self.split(whole)]
        if len(parts) == 1 and abs(sign := parts[0][1]) == 1:
            sets = _sets_by_total(self.size, parts[0][0].bit_count()).get(sign * total, ())
            self.cages.append(CageSets(parts[0][0], sets))
        elif parts:
            self.equations.append(Equation(parts, total))
        elif total:
            self.cages.append(_IMPOSSIBLE)

    def split(self, whole: int) -> list[int]:
        """Divide a set into parts whose cells see each other. A long one's are the largest."""
        parts, rest = [], whole
        while able := rest:
            before = rest
            while able:
                cell = able.bit_length() - 1
                rest, able = rest ^ 1 << cell, able & self.peers[cell]
            parts.append(before ^ rest)
        if len(parts) < 2 or whole.bit_count() <= _FEW:
            return parts
        parts, groups = [], self.groups
        while groups := [part for group in groups if (part := group & whole).bit_count() > 1]:
            parts.append(max(groups, key=int.bit_count))
            whole ^= parts[-1]
        return parts + [1 << cell for cell in each(whole)]

    def _add_pairs(self, first: int, second: int, allowed: frozenset[tuple[int, int]]) -> None:
        tables = _supports(allowed, self.size, bool(self.peers[first] >> second & 1))
        for cells, supports in zip([(first, second), (second, first)], tables, strict=True):
            known = self.arcs.get(cells)
            self.arcs[cells] = tuple(map(int.__and__, known, supports)) if known else supports


@lru_cache(maxsize=16)
def _houses_and_peers(houses: tuple[Numbers, ...]) -> tuple[Iterable[int], Iterable[int]]:
    return dict.fromkeys(map(mask_of, houses)), peer_masks(houses, len(houses[0]) ** 2)


@lru_cache(maxsize=256)
def _supports(allowed: frozenset[tuple[int, int]], size: int, differ: bool) -> list[Numbers]:
    forth, back = [0] * size, [0] * size
    for first, second in allowed:
        if first != second or not differ:
            forth[first - 1] |= 1 << second - 1
            back[second - 1] |= 1 << first - 1
    return [tuple(forth), tuple(back)]


@cache
def _sets_by_total(size: int, count: int) -> dict[int, Numbers]:
    found: dict[int, list[int]] = {}
    for digits in combinations(range(1, size + 1), count):
        found.setdefault(sum(digits), []).append(digit_mask(digits))
    return {total: tuple(sets) for total, sets in found.items()}
