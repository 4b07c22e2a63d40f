"""A shape as plain numbers, which is all that the two general engines are told.

A model can be given constraints that follow from the others. They change no answer, but they
shorten the search.

Sets are integers here: digit `d` is bit `d - 1`, and the cell at place `i` is bit `i`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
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
# A derived sum pays if it is short, or if its total is close to the least or most that it can be.
_SHORT = 6
_LONGEST = 16
_TIGHT = 12
_MOST_PIECES = 256  # more sums than cells would take long to combine, and need no help
# How many merged sums are pursued at a time, how many are kept, and the slack that they may have.
_BEAM = 12
_MOST_MERGED = 8
_LOOSEST_MERGED = 20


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
                self._add_group(cells)
        for constraint, cells in placed:
            check_in()
            match constraint:
                case Sum(total=total, weights=weights):
                    terms = dict.fromkeys(weights, 0)
                    for cell, weight in zip(cells, weights, strict=True):
                        terms[weight] |= 1 << cell
                    self._add_sum(terms, total)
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

    def _copy(self) -> Model:
        other = object.__new__(Model)
        vars(other).update({name: copy(value) for name, value in vars(self).items()})
        return other

    def _add_group(self, cells: Numbers) -> None:
        """Demand different digits in some cells."""
        group, peers = mask_of(cells), self.peers
        self.groups.append(group)
        for cell in cells:
            peers[cell] |= group ^ 1 << cell
        if len(cells) > self.size:
            self.cages.append(_IMPOSSIBLE)
        elif len(cells) == self.size and group not in self.houses:
            self.houses = [*self.houses, group][:_MOST_HOUSES]

    def _add_sum(self, terms: dict[int, int], total: int) -> None:
        """Demand a total of some sets of cells. Each is listed under its weight."""
        parts = [(part, weight) for weight, whole in terms.items() for part in self._split(whole)]
        if len(parts) == 1 and abs(sign := parts[0][1]) == 1:
            sets = _sets_by_total(self.size, parts[0][0].bit_count()).get(sign * total, ())
            self.cages.append(CageSets(parts[0][0], sets))
        elif parts:
            self.equations.append(Equation(parts, total))
        elif total:
            self.cages.append(_IMPOSSIBLE)

    def _split(self, whole: int) -> list[int]:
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

    def with_local_facts(self) -> Model:
        """Return a model with the constraints that are quick to find."""
        model = self._copy()
        bands = _bands(model.size)
        model._add_hidden_houses(bands)
        model._add_lines()
        model._add_innies_and_outies(bands)
        model.equations.sort(key=lambda equation: len(equation.parts))  # the cheapest run first
        return model

    def _add_hidden_houses(self, bands: list[int]) -> None:
        """Where extra houses fill all but one house's worth of a band, the rest is a house too.

        A windoku's four windows hide five more houses in this way.
        """
        for _ in range(2):
            extra = self.houses[3 * self.size :]
            for rest in bands if extra else ():
                for house in extra:
                    rest ^= house if house & rest == house else 0
                if rest.bit_count() == self.size and rest not in self.houses:
                    self._add_group(tuple(each(rest)))

    def _add_lines(self) -> None:
        """Make a cage of each group whose cells are all tied by one table, as on a renban."""
        for group in self.groups if self.arcs else ():
            cells = tuple(each(group))
            tables = {self.arcs.get(couple) for couple in combinations(cells, 2)}
            if 2 < len(cells) < self.size and len(tables) == 1 and (table := tables.pop()):
                self.cages.append(CageSets(group, _sets_under(table, len(cells))))

    def _add_innies_and_outies(self, bands: list[int]) -> None:
        """Take the known sums from the total of some whole houses: the rule of 45.

        What is left of the houses are the innies, and what sticks out of them the outies.
        """
        if not 0 < len(self.sums) <= _MOST_PIECES:
            return
        size, seen = self.size, {(piece, 0) for piece in self.sums}
        others = self.houses[2 * size :]
        # Two regions say more than each alone only if some sum lies in both.
        touched = {own: {piece for piece in self.sums if piece & own} for own in others[:size]}
        couples = [
            one | other
            for one, other in combinations(touched, 2)
            if not one & other and not touched[one].isdisjoint(touched[other])
        ]
        for region in dict.fromkeys([*bands, *others, *couples]):
            for taken, known in _ways_to_cover(region, self.sums):
                if (region ^ taken).bit_count() > _LONGEST:
                    continue
                innies, outies = region & ~taken, taken & ~region
                total = region.bit_count() * (size + 1) // 2 - known
                if outies > innies:
                    innies, outies, total = outies, innies, -total
                if (innies, outies) not in seen:
                    seen.add((innies, outies))
                    if self._pays(innies, outies, total):
                        self._add_sum({1: innies, -1: outies}, total)

    def _pays(self, plus: int, minus: int, total: int) -> bool:
        count = (plus | minus).bit_count()
        if count <= _SHORT:
            return True
        offset = abs(2 * total - (plus.bit_count() - minus.bit_count()) * (self.size + 1))
        return offset >= 2 * count and self._reach(plus) + self._reach(minus) - offset <= 2 * _TIGHT

    def _reach(self, whole: int) -> int:
        """Return the difference between the most and the least that a set can add up to."""
        counts = map(int.bit_count, self._split(whole))
        return sum([count * (self.size - count) for count in counts])

    def with_merged_sums(self) -> Model:
        """Return a model with sums of sums that are tighter than their parts.

        Two high diagonals that cross the same boxes compete for the high digits there, which
        neither shows alone. A beam search finds such sets among the sums whose digits may repeat.
        """
        model, size = self._copy(), self.size
        loose = {own: total for own, total in self.sums.items() if len(self._split(own)) > 1}

        def slack(whole: int, total: int) -> int:
            return (self._reach(whole) - abs(2 * total - whole.bit_count() * (size + 1))) // 2

        pieces = sorted((slack(*piece), *piece) for piece in loose.items())[:_BEAM]
        beam, found = pieces, []
        while beam:
            merged = {
                whole | piece: (total + more, own + other)
                for own, whole, total in beam
                for other, piece, more in pieces
                if not whole & piece
            }
            scored = [(slack(whole, total), whole, total) for whole, (total, _) in merged.items()]
            beam = sorted(entry for entry in scored if entry[0] < merged[entry[1]][1])[:_BEAM]
            found += beam
        for own, whole, total in sorted(found)[:_MOST_MERGED]:
            if own <= _LOOSEST_MERGED:
                model._add_sum({1: whole}, total)
        return model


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


@cache
def _bands(size: int) -> list[int]:
    """Return the runs of rows, and of columns, that reach an edge or are no wider than a box."""
    row, column = (1 << size) - 1, mask_of(range(0, size**2, size))
    return [
        sum(line << step * at for at in range(start, stop))
        for line, step in ((row, size), (column, 1))
        for start, stop in combinations(range(size + 1), 2)
        if start == 0 or stop == size or (stop - start) ** 2 <= size
    ]


@lru_cache(maxsize=64)
def _sets_under(table: Numbers, count: int) -> Numbers:
    """Return the sets of so many digits in which every two can go together, in either order."""
    sets = [0]
    for _ in range(count):
        sets = [
            digits | 1 << new
            for digits in sets
            for new in range(digits.bit_length(), len(table))
            if all(table[new] >> old & 1 or table[old] >> new & 1 for old in each(digits))
        ]
    return tuple(sets)


def _ways_to_cover(region: int, sums: dict[int, int]) -> Iterator[tuple[int, int]]:
    """Yield the cells and total of the sums inside a region, mostly inside it, and touching it."""
    inside, mostly, partly = list[int](), list[int](), list[int]()
    for piece in sums:
        if common := piece & region:
            if common == piece:
                inside.append(piece)
            else:
                (mostly if 2 * common.bit_count() > piece.bit_count() else partly).append(piece)
    taken = known = 0
    for more in filter(None, (inside, mostly, partly)):
        for piece in more:
            if not piece & taken:
                taken |= piece
                known += sums[piece]
        yield taken, known
