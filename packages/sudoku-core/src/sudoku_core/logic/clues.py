"""A variant's clues for logic: those that the setter wrote, and those that follow from houses.

Houses hold every digit once, so some houses add up to a known total, and two sets of as many houses
hold the same digits. Taking away the cages and other sums leaves a clue about a few cells.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest, nsmallest
from itertools import chain, combinations, permutations, product
from typing import NamedTuple

from sudoku_core.board.bits import each, mask_of, union
from sudoku_core.board.clues import Clue, SumClue, clues_of
from sudoku_core.board.shape import layout
from sudoku_core.logic.geometry import Geometry, of_any
from sudoku_core.logic.position import Position

_MOST_CELLS = 10  # in the innies and outies of cages, filled ones included
_MOST_BOXES = 4  # that are added up together
_MOST_LEFTOVERS = 6  # on either side
_MOST_BALANCES = 200  # of each kind, those with the fewest cells
_LARGEST_BALANCED = 9  # board on which rows are set against columns
MOST_CHAINED_CELLS = 32  # what the C chains have room for


class _Balance(NamedTuple):
    """The cells of `plus`, less those of `minus`, make a total.

    That comes of taking the houses of `less` from those of `more`, and then using some `clues`.
    """

    plus: int
    minus: int
    total: int
    more: tuple[int, ...] = ()
    less: tuple[int, ...] = ()
    clues: tuple[Clue, ...] = ()

    @property
    def cells(self) -> int:
        """The cells of both sides."""
        return self.plus | self.minus

    def size(self) -> int:
        """Return the number of its cells."""
        return self.cells.bit_count()

    def reduced(self, terms: list[_Balance]) -> _Balance:
        """Add or take away each of some others that leaves fewer cells."""
        plus, minus, total, more, less, clues = self
        for term in terms:
            cells = term.plus | term.minus
            if 2 * (cells & (plus | minus)).bit_count() <= cells.bit_count():
                continue
            if not (term.plus & plus or term.minus & minus):
                added, taken, total, more = *term[:2], total + term.total, more + term.more
            elif not (term.plus & minus or term.minus & plus):
                taken, added, total, less = *term[:2], total - term.total, less + term.more
            else:
                continue
            plus, minus = (plus & ~taken) | (added & ~minus), (minus & ~added) | (taken & ~plus)
            clues += term.clues
        return _Balance(plus, minus, total, more, less, clues)


class Clues:
    """The clues of one shape: its `cages`, its other `rules`, and those derived from them."""

    def __init__(self, geo: Geometry) -> None:
        self._geo = geo
        self.written = clues_of(layout(geo.shape)) if geo.ruled_cells else []
        self._sums = [clue for clue in self.written if isinstance(clue, SumClue)]
        self.cages = [clue for clue in self._sums if clue.is_cage]
        self.rules = [clue for clue in self.written if clue not in self.cages]

    @cached_property
    def crossings(self) -> list[tuple[Clue, int]]:
        """Each written clue with each house that it has several cells of, but not all."""
        return [
            (clue, house)
            for clue, (house, cells) in product(self.written, enumerate(self._geo.houses))
            if 1 < (clue.mask & cells).bit_count() < self._geo.size
        ]

    @cached_property
    def neighbours(self) -> dict[Clue, list[Clue]]:
        """By written clue: the others that share a cell with it, or several cells of a house."""
        near = {clue: {h for own, h in self.crossings if own is clue} for clue in self.written}
        return {
            clue: [c for c in near if c is not clue and (c.mask & clue.mask or near[c] & houses)]
            for clue, houses in near.items()
        }

    @cached_property
    def area_sums(self) -> list[HouseSum]:
        """The innies and outies that the rule of 45 gives."""
        geo, cages, covered = self._geo, [], 0
        for cage in sorted(self._sums, key=lambda cage: not cage.is_cage):
            if cage.is_plain and not cage.mask & covered:
                cages.append(cage)
                covered |= cage.mask
        found: dict[tuple[int, int], HouseSum] = {}
        for houses in _areas(geo) if cages else ():
            area, whole = geo.cells_in(houses), len(houses) * sum(geo.digits)
            shares = {c: (c.mask & area).bit_count() / len(c.cells) for c in cages if c.mask & area}
            for least_share in (1, 0, 0.5):  # of a cage inside the area, for it to be counted
                taken = [cage for cage, share in shares.items() if share >= least_share]
                cells = sum([cage.mask for cage in taken])
                sides = area & ~cells, cells & ~area
                if taken and 0 < (area ^ cells).bit_count() <= _MOST_CELLS and sides not in found:
                    total = whole - sum([cage.total for cage in taken])
                    found[sides] = HouseSum(geo, _Balance(*sides, total, houses))
        return list(found.values())

    @cached_property
    def leftovers(self) -> list[SameDigits]:
        """What is left of each run of a jigsaw's lines, against the regions most inside it."""
        geo, found = self._geo, dict[int, _Balance]()
        for lines in _runs(geo) if geo.shape.regions and geo.boxes else ():
            area = geo.cells_in(lines)
            shares = {region: (geo.houses[region] & area).bit_count() for region in geo.boxes}
            own = _difference(geo, lines, nlargest(len(lines), shares, key=shares.__getitem__))
            if not own.total and 0 < own.plus.bit_count() <= _MOST_LEFTOVERS:
                found.setdefault(own.cells, own)
        return [SameDigits(geo, own) for own in sorted(found.values(), key=_Balance.size)]

    @cached_property
    def house_sums(self) -> list[Clue]:
        """What is left of neighbouring houses, once sums of any kind are taken away."""
        starts = (_difference(self._geo, houses, ()) for houses in _areas(self._geo))
        return self._balanced(starts, self.area_sums)

    @cached_property
    def equivalences(self) -> list[Clue]:
        """The same for some rows set against some columns."""
        geo, size = self._geo, self._geo.size
        if size > _LARGEST_BALANCED or not self.written:
            return []
        halves = range(1, 1 << (size + 1) // 2)
        mirrored = {half | mask_of(size - 1 - at for at in each(half)) for half in halves}
        runs = {(1 << end) - (1 << start) for start, end in combinations(range(size + 1), 2)}
        sets = [lines for lines in sorted(mirrored | runs) if 1 < lines.bit_count() < size]
        starts = (_difference(geo, each(a), each(b << size)) for a, b in product(sets, sets))
        return self._balanced(starts, [*self.area_sums, *self.house_sums])

    def _balanced(self, starts: Iterable[_Balance], known: Iterable[Clue]) -> list[Clue]:
        """Return the new clues that are left, once each box or sum has made some starts smaller."""
        geo, sums = self._geo, []
        for clue in self._sums:
            if set(clue.weights.values()) <= {1, -1}:
                plus = mask_of(cell for cell in clue.cells if clue.weights[cell] > 0)
                sums.append(_Balance(plus, clue.mask ^ plus, clue.total, clues=(clue,)))
        boxes = [_difference(geo, [box], ()) for box in geo.boxes]
        found, rings = dict[int, _Balance](), dict[int, _Balance]()
        for start in starts:
            own = start.reduced(sums + boxes if start.less else sums)
            if start.less and (boxed := start.reduced(boxes)) != start:
                own = min(own, boxed.reduced(sums), key=_Balance.size)
                # Phistomefel's ring needs no sum, but rules must bind all of just one side.
                fewer, ruled = sorted((side & geo.ruled_cells).bit_count() for side in boxed[:2])
                is_small = boxed.size() <= min(MOST_CHAINED_CELLS, 2 * ruled)
                if not boxed.total and fewer < ruled and is_small:
                    rings.setdefault(boxed.cells, boxed)
            if 0 < own.size() <= MOST_CHAINED_CELLS and own.clues:
                found.setdefault(own.cells, own)
        smallest = nsmallest(_MOST_BALANCES, found.values(), key=_Balance.size)
        masks = {clue.mask for clue in known}
        same = [SameDigits(geo, own) for own in rings.values() if own.cells not in masks]
        return [*same, *(HouseSum(geo, own) for own in smallest if own.cells not in masks)]


clues_in = lru_cache(maxsize=4)(Clues)
"""The clues of a `Geometry`. They remember much, so few are kept."""


def _difference(geo: Geometry, more: Iterable[int], less: Iterable[int]) -> _Balance:
    """Take some houses from some others."""
    more, less = tuple(more), tuple(less)
    plus, minus, total = geo.cells_in(more), geo.cells_in(less), sum(geo.digits)
    return _Balance(plus & ~minus, minus & ~plus, total * (len(more) - len(less)), more, less)


def _areas(geo: Geometry) -> list[tuple[int, ...]]:
    """Return the sets of houses that a solver adds up, smallest first."""
    left, right = geo.houses[geo.columns[0]], geo.houses[geo.columns[-1]]
    beside = {}
    for box in geo.boxes:
        own = geo.houses[box]
        near = ((own & ~left) >> 1) | ((own & ~right) << 1) | (own >> geo.size) | (own << geo.size)
        beside[box] = [other for other in geo.boxes if near & geo.houses[other]]
    areas = [*_runs(geo), *((house,) for house in geo.extras)]
    blocks = {frozenset([box]) for box in geo.boxes}
    for count in range(1, _MOST_BOXES + 1):
        areas += sorted(tuple(sorted(block)) for block in blocks if len(block) == count)
        blocks = {block | {other} for block in blocks for box in block for other in beside[box]}
    return sorted(areas, key=len)


def _runs(geo: Geometry) -> list[tuple[int, ...]]:
    """Return each run of neighbouring rows or columns, short of the whole board."""
    return [
        tuple(lines[start : start + count])
        for count, lines in product(range(1, geo.size), (geo.rows, geo.columns))
        for start in range(geo.size - count + 1)
    ]


class HouseSum(SumClue):
    """What some houses add up to, less the sums that are counted as lying inside them.

    An *innie* is a cell of the houses outside those sums, and has weight 1. An *outie* is a cell
    of those sums outside the houses, and has weight -1, or 1 if there are no innies. A balance that
    names no clues is the rule of 45, which counts only cages.
    """

    def __init__(self, geo: Geometry, balance: _Balance) -> None:
        self._geo, self._balance, self.houses = geo, balance, balance.more + balance.less
        self.innies, self.outies, sign = balance.plus, balance.minus, 1 if balance.plus else -1
        weights = dict.fromkeys(each(self.innies), 1) | dict.fromkeys(each(self.outies), -sign)
        super().__init__(geo.size, geo.peers, weights, sign * balance.total, "")

    @property
    def words(self) -> str:
        """How the sum comes about, and what it is."""
        say, (_, _, total, more, less, clues) = self._geo.say, self._balance
        it, adds = ("it", "adds") if len(more) == 1 else ("them", "add")
        house = sum(self._geo.digits)
        whole = len(more) * house
        if clues:
            start = f"the digits of {say.houses(more)} add up to {whole}"
            if less:
                start += f", and those of {say.houses(less)} to {len(less) * house}. Set the one "
                start += "against the other, and leave out the cells that they share"
            sums = "; ".join(clue.words for clue in clues)
            return f"{start}. Now use these sums: {sums}. Count what is left: {self._demand()}"
        cages, rest = f"that cover {it}", "what sticks out"
        if not self.outies:
            cages, rest = f"wholly inside {it}", "what is left"
        elif self.innies:
            cages += f" but for {say.cells(self.innies)}"
            rest = "what is left, against what sticks out"
        start = f"{say.houses(more)} {adds} up to {whole}, and the cages {cages} to {whole - total}"
        return f"{start}. Count {rest}: {self._demand()}"

    @cached_property
    def gist(self) -> str:
        """The sum, and the houses that give it."""
        say, (*_, more, less, clues) = self._geo.say, self._balance
        method = "adding up" if clues else f"the rule of {sum(self._geo.digits)} in"
        against = f" against {say.houses(less)}" if less else ""
        return f"{self._demand()} (by {method} {say.houses(more)}{against})"

    def _demand(self) -> str:
        say = self._geo.say
        if not (self.innies and self.outies):
            return f"{say.cells(self.mask)} must make {self.total}"
        gap = f"{abs(self.total)} {'more' if self.total > 0 else 'less'} than"
        gap = gap if self.total else "the same as"
        return f"{say.cells(self.innies)} must make {gap} {say.cells(self.outies)}"


class SameDigits(Clue):
    """Some houses and as many others have the same digits in the cells that they do not share."""

    def __init__(self, geo: Geometry, balance: _Balance) -> None:
        say, self.houses = geo.say, balance.more
        innies, outies = say.cells(balance.plus), say.cells(balance.minus)
        demand = f"{innies} must hold the same digits as {outies}"
        self.gist = f"{demand} (the leftovers of {say.houses(balance.more)})"
        words = f"the digits of {say.houses(balance.more)} are those of {say.houses(balance.less)}"
        words += f". Take away the cells that they share: {demand}"
        super().__init__(geo.size, geo.peers, (*each(balance.plus), *each(balance.minus)), words)

    def narrowed(self, options: Sequence[int]) -> Sequence[int]:
        """Keep each digit as often on one side as it can be on the other."""
        kept, half = list(options), len(options) // 2
        sides = range(half), range(half, len(options))
        for (one, other), digit in product(permutations(sides), each(union(options))):
            own = 1 << digit
            certain = sum(options[at] == own for at in one)
            places = [at for at in other if options[at] & own]
            if len(places) < certain:
                return [0] * len(options)
            if len(places) == certain:
                for at in one:
                    kept[at] &= own if options[at] == own else ~own
                for at in places:
                    kept[at] &= own
        return kept


@lru_cache(maxsize=2)
def plain_losses(geo: Geometry, bare: int) -> dict[Clue, int]:
    """Return what each written clue rules out, from the digits that are placed in it alone."""
    return {clue: gone for clue in clues_in(geo).written if (gone := clue.ruled_out(bare))}


def narrowed(position: Position) -> Position:
    """Return a position as a player sees it, without what its clues plainly rule out."""
    gone = union(plain_losses(position.geo, position.bare).values())
    return position.with_open(position.open & ~gone) if gone & position.open else position


def widened(position: Position) -> Position:
    """Return a position in which what its clues plainly rule out is still to be noticed."""
    back = union(plain_losses(position.geo, position.bare).values()) & position.bare
    back &= ~(position.placed | of_any(position.geo.seen, position.placed))
    return position.with_open(position.open | back)


def least_loss(clue: Clue, state: int, lost: int, gone: int) -> int:
    """Return a few of a state's `lost` candidates without which a clue rules out those `gone`."""
    lost &= clue.span
    every_digit = clue.span // clue.mask
    for back in chain((every_digit << cell for cell in clue.cells), (1 << c for c in each(lost))):
        if lost & back and not gone & ~clue.ruled_out(state & ~(lost & ~back)):
            lost &= ~back
    return lost
