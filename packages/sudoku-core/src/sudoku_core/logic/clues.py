"""A variant's clues for logic: those that the setter wrote, and those that follow from houses.

Houses hold every digit once, so some houses add up to a known total, and two sets of as many houses
hold the same digits. Taking away the cages and other sums leaves a clue about a few cells.
"""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from heapq import nlargest, nsmallest
from itertools import chain, combinations, permutations, product
from typing import NamedTuple

from sudoku_core.board.bits import each, mask_of, union
from sudoku_core.board.clues import AllowedClue, AutomatonClue, Clue, PairsClue, SumClue, clues_of
from sudoku_core.board.shape import layout
from sudoku_core.logic.geometry import NATIVE, Geometry, ruled_out
from sudoku_core.logic.position import Position
from sudoku_core.logic.wording import Wording

_MOST_CELLS = 10  # in a derived sum, filled ones included
_MOST_BOXES = 4  # that are added up together
_MOST_LEFTOVERS = 6  # on either side
_MOST_BALANCES = 200  # of each kind, those with the fewest cells
_LARGEST_BALANCED = 9  # board on which rows are set against columns
_MOST_CHAINED_CELLS, _MOST_CHAINED = 32, 2048  # what the C chains have room for


class Clues:
    """The clues of one shape: its `cages`, its other `rules`, and those derived from them."""

    def __init__(self, geo: Geometry) -> None:
        self._geo = geo
        self.written = clues_of(layout(geo.shape))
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
    def area_sums(self) -> list[AreaSum]:
        """The innies and outies that the rule of 45 gives."""
        return _area_sums(self._geo, self._sums)

    @cached_property
    def leftovers(self) -> list[SameDigits]:
        """A jigsaw's leftovers."""
        return _leftovers(self._geo)

    @cached_property
    def house_sums(self) -> list[Clue]:
        """What is left of neighbouring houses, once sums of any kind are taken away."""
        known = {clue.mask for clue in self.area_sums}
        found = _balances(self._geo, self._sums, ((area, ()) for area in _areas(self._geo)))
        return [clue for clue in found if clue.mask not in known]

    @cached_property
    def equivalences(self) -> list[Clue]:
        """The same for some rows set against some columns."""
        geo, size = self._geo, self._geo.size
        if size > _LARGEST_BALANCED or not self.written:
            return []
        halves = (mask_of(each(half)) for half in range(1, 1 << (size + 1) // 2))
        mirrored = {half | mask_of(size - 1 - at for at in each(half)) for half in halves}
        runs = {(1 << end) - (1 << start) for start, end in combinations(range(size + 1), 2)}
        sets = [
            list(each(lines)) for lines in sorted(mirrored | runs) if 1 < lines.bit_count() < size
        ]
        pairs = ((rows, [size + at for at in columns]) for rows, columns in product(sets, sets))
        known = {clue.mask for clue in (*self.area_sums, *self.house_sums)}
        return [clue for clue in _balances(geo, self._sums, pairs) if clue.mask not in known]


@lru_cache(maxsize=4)
def clues_in(geo: Geometry) -> Clues:
    """Return a shape's clues. They remember much, so few are kept."""
    return Clues(geo)


def plainly_ruled_out(position: Position) -> int:
    """Return what the written clues rule out, each from the digits that are placed in it."""
    if not position.geo.ruled_cells:
        return 0
    bare, clues = position.bare, clues_in(position.geo).written
    return union([clue.ruled_out(bare) for clue in clues]) & bare & ~position.placed


def narrowed(position: Position) -> Position:
    """Return a position as a player sees it, without what its clues plainly rule out."""
    gone = plainly_ruled_out(position)
    return position.after(0, gone) if gone & position.open else position


@lru_cache(maxsize=1)
def widened(position: Position) -> Position:
    """Return a position in which what its clues plainly rule out is still to be noticed."""
    if not (gone := plainly_ruled_out(position)):
        return position
    back = gone & ~ruled_out(position.geo.seen, position.placed)
    return Position(position.geo, position.open | back, position.placed, position.solution)


def least_loss(clue: Clue, state: int, lost: int, gone: int) -> int:
    """Return a few of a state's `lost` candidates without which a clue rules out those `gone`."""
    lost &= clue.span
    every_digit = clue.span // clue.mask
    for back in chain((every_digit << cell for cell in clue.cells), (1 << c for c in each(lost))):
        if lost & back and not gone & ~clue.ruled_out(state & ~(lost & ~back)):
            lost &= ~back
    return lost


class AreaSum(SumClue):
    """What some houses add up to, less the cages that are `counted` as lying inside them.

    An *innie* is a cell of the houses outside those cages, and has weight 1. An *outie* is a cell
    of those cages outside the houses, and has weight -1, or 1 if there are no innies.
    """

    def __init__(
        self, geo: Geometry, houses: Sequence[int], innies: int, outies: int, counted: int
    ) -> None:
        self.houses, self.innies, self.outies, self._counted = houses, innies, outies, counted
        self._say, self._house_total = Wording(geo), sum(geo.digits)
        self._whole = len(houses) * self._house_total
        sign = 1 if innies else -1
        weights = dict.fromkeys(each(innies), 1) | dict.fromkeys(each(outies), -sign)
        super().__init__(geo.size, geo.peers, weights, sign * (self._whole - counted), "")

    @property
    def words(self) -> str:
        """How the sum comes about, and what it is."""
        say, is_one = self._say, len(self.houses) == 1
        it, adds = ("it", "adds") if is_one else ("them", "add")
        if not self.outies:
            cages, rest = f"wholly inside {it}", "what is left"
        elif not self.innies:
            cages, rest = f"that cover {it}", "what sticks out"
        else:
            cages = f"that cover {it} but for {say.cells(self.innies)}"
            rest = "what is left, against what sticks out"
        return (
            f"{say.houses(self.houses)} {adds} up to {self._whole}, and the cages {cages} to "
            f"{self._counted}. Count {rest}: {self._demand()}"
        )

    @property
    def gist(self) -> str:
        """The sum, and the houses that give it."""
        houses = self._say.houses(self.houses)
        return f"{self._demand()} (by the rule of {self._house_total} in {houses})"

    def _demand(self) -> str:
        say = self._say
        if not (self.innies and self.outies):
            return f"{say.cells(self.mask)} must make {self.total}"
        gap = f"{abs(self.total)} {'more' if self.total > 0 else 'less'} than"
        gap = gap if self.total else "the same as"
        return f"{say.cells(self.innies)} must make {gap} {say.cells(self.outies)}"


class Balance(AreaSum):
    """Some houses less some others, with sums of any kind added or taken away."""

    def __init__(self, geo: Geometry, total: _Total) -> None:
        self._more, self._less, self._clues = total.more, total.less, total.clues
        houses = (*total.more, *total.less)
        counted = len(houses) * sum(geo.digits) - total.total
        super().__init__(geo, houses, total.plus, total.minus, counted)

    @property
    def words(self) -> str:
        """How the sum comes about, and what it is."""
        say, more, less = self._say, len(self._more), len(self._less)
        start = f"the digits of {say.houses(self._more)} add up to {more * self._house_total}"
        if less:
            start += (
                f", and those of {say.houses(self._less)} to {less * self._house_total}. Set the "
                "one against the other, and leave out the cells that they share"
            )
        sums = "; ".join(clue.words for clue in self._clues)
        return f"{start}. Now use these sums: {sums}. Count what is left: {self._demand()}"

    @property
    def gist(self) -> str:
        """The sum, and the houses that give it."""
        against = f" against {self._say.houses(self._less)}" if self._less else ""
        return f"{self._demand()} (by adding up {self._say.houses(self._more)}{against})"


class _Total(NamedTuple):
    """The cells of `plus`, less those of `minus`, make a total. The rest says how that is known."""

    plus: int
    minus: int
    total: int
    more: tuple[int, ...] = ()
    less: tuple[int, ...] = ()
    clues: tuple[Clue, ...] = ()


def _balances(
    geo: Geometry, sums: list[SumClue], starts: Iterable[tuple[Sequence[int], Sequence[int]]]
) -> list[Clue]:
    """Take houses from houses, and then each box or sum that leaves fewer cells."""
    whole, terms = sum(geo.digits), []
    for clue in sums:
        if set(clue.weights.values()) <= {1, -1}:
            plus = mask_of(cell for cell in clue.cells if clue.weights[cell] > 0)
            terms.append(_Total(plus, clue.mask ^ plus, clue.total, clues=(clue,)))
    boxes = [_Total(geo.houses[box], 0, whole, (box,)) for box in geo.boxes]
    found: dict[int, _Total] = {}
    rings: dict[int, _Total] = {}
    for more, less in starts:
        plus, minus = (union(geo.houses[house] for house in own) for own in (more, less))
        total = whole * (len(more) - len(less))
        start = _Total(plus & ~minus, minus & ~plus, total, tuple(more), tuple(less))
        own = _reduced(_reduced(start, terms), boxes) if less else _reduced(start, terms)
        if less and (boxed := _reduced(start, boxes)) != start:
            own = min(own, _reduced(boxed, terms), key=_size)
            if not boxed.total and _is_ruled(geo, boxed):
                rings.setdefault(boxed.plus | boxed.minus, boxed)
        if 0 < _size(own) <= _MOST_CHAINED_CELLS and own.clues:
            found.setdefault(own.plus | own.minus, own)
    return [
        *(SameDigits(geo, own.more, own.less) for own in rings.values()),
        *(Balance(geo, own) for own in nsmallest(_MOST_BALANCES, found.values(), key=_size)),
    ]


def _size(total: _Total) -> int:
    return (total.plus | total.minus).bit_count()


def _is_ruled(geo: Geometry, total: _Total) -> bool:
    """Say whether rules bind all of just one side, as they do for Phistomefel's ring."""
    ruled = sorted((side & geo.ruled_cells).bit_count() for side in (total.plus, total.minus))
    return 0 < _size(total) <= min(_MOST_CHAINED_CELLS, 2 * ruled[1]) and ruled[0] < ruled[1]


def _reduced(start: _Total, terms: list[_Total]) -> _Total:
    plus, minus, total, more, less, clues = start
    for term in terms:
        cells = term.plus | term.minus
        if 2 * (cells & (plus | minus)).bit_count() <= cells.bit_count():
            continue
        if not (term.plus & plus or term.minus & minus):
            added, taken, total, more = term.plus, term.minus, total + term.total, more + term.more
        elif not (term.plus & minus or term.minus & plus):
            added, taken, total, less = term.minus, term.plus, total - term.total, less + term.more
        else:
            continue
        plus, minus = (plus & ~taken) | (added & ~minus), (minus & ~added) | (taken & ~plus)
        clues += term.clues
    return _Total(plus, minus, total, more, less, clues)


def _area_sums(geo: Geometry, sums: Iterable[SumClue]) -> list[AreaSum]:
    """Return the innies and outies of runs of lines, of neighbouring boxes, and of extra houses."""
    cages, covered = [], 0
    for cage in sorted(sums, key=lambda cage: not cage.is_cage):
        if set(cage.weights.values()) == {1} and not cage.mask & covered:
            cages.append((cage.mask, cage.total))
            covered |= cage.mask
    found: dict[tuple[int, int], AreaSum] = {}
    for houses in _areas(geo) if cages else ():
        area = union(geo.houses[house] for house in houses)
        touching = [
            ((cells & area).bit_count(), cells, total) for cells, total in cages if cells & area
        ]
        for least_share in (1, 0, 0.5):  # of a cage inside the area, for it to be counted
            taken = [(c, total) for own, c, total in touching if own >= least_share * c.bit_count()]
            cells = union(cells for cells, _ in taken)
            sides = area & ~cells, cells & ~area
            if taken and 0 < (area ^ cells).bit_count() <= _MOST_CELLS and sides not in found:
                found[sides] = AreaSum(geo, houses, *sides, sum(total for _, total in taken))
    return list(found.values())


def _areas(geo: Geometry) -> list[Sequence[int]]:
    """Return the sets of houses that a solver adds up, smallest first."""
    areas: list[Sequence[int]] = [*_runs(geo), *([house] for house in geo.extras)]
    reach = {box: _beside(geo, geo.houses[box]) for box in geo.boxes}
    blocks = {frozenset([box]) for box in geo.boxes}
    for _ in range(_MOST_BOXES):
        areas += sorted(map(sorted, blocks))
        blocks = {
            block | {box}
            for block, box in product(blocks, geo.boxes)
            if box not in block and any(reach[own] & geo.houses[box] for own in block)
        }
    return sorted(areas, key=len)


def _runs(geo: Geometry) -> list[range]:
    """Return each run of neighbouring rows or columns, short of the whole board."""
    return [
        lines[start : start + count]
        for count in range(1, geo.size)
        for lines in (geo.rows, geo.columns)
        for start in range(geo.size - count + 1)
    ]


def _beside(geo: Geometry, cells: int) -> int:
    """Return the cells to the left, the right, above and below these."""
    left, right = geo.houses[geo.columns[0]], geo.houses[geo.columns[-1]]
    return (
        ((cells & ~left) >> 1) | ((cells & ~right) << 1) | (cells >> geo.size) | (cells << geo.size)
    )


class SameDigits(Clue):
    """Some houses and as many others have the same digits in the cells that they do not share."""

    def __init__(self, geo: Geometry, houses: Sequence[int], others: Sequence[int]) -> None:
        self.houses, self._others, self._say = houses, others, Wording(geo)
        counts = [
            sum(house in houses for house in own) - sum(house in others for house in own)
            for own in geo.houses_of
        ]
        self._innies, self._outies = (
            mask_of(cell for cell, count in enumerate(counts) if count == sign) for sign in (1, -1)
        )
        super().__init__(geo.size, geo.peers, (*each(self._innies), *each(self._outies)), "")

    @property
    def words(self) -> str:
        """How the two sets of cells come about."""
        say = self._say
        return (
            f"the digits of {say.houses(self.houses)} are those of {say.houses(self._others)}. "
            f"Take away the cells that they share: {self._demand()}"
        )

    @property
    def gist(self) -> str:
        """The two sets of cells, and the houses that give them."""
        return f"{self._demand()} (the leftovers of {self._say.houses(self.houses)})"

    def _demand(self) -> str:
        say = self._say
        return f"{say.cells(self._innies)} must hold the same digits as {say.cells(self._outies)}"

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


def _leftovers(geo: Geometry) -> list[SameDigits]:
    """Return the leftovers of each run of lines, against the regions that lie most inside it."""
    found: dict[int, SameDigits] = {}
    for lines in _runs(geo) if geo.shape.regions else ():
        area = union(geo.houses[line] for line in lines)
        shares = {region: (geo.houses[region] & area).bit_count() for region in geo.boxes}
        regions = nlargest(len(lines), shares, key=shares.__getitem__)
        outside = area.bit_count() - sum(shares[region] for region in regions)
        if len(regions) == len(lines) and 0 < outside <= _MOST_LEFTOVERS:
            clue = SameDigits(geo, lines, regions)
            found.setdefault(clue.mask, clue)
    return sorted(found.values(), key=lambda clue: len(clue.cells))


def chained(clues: Iterable[Clue]) -> tuple[Clue, ...]:
    """Return those of some clues that a chain can go through."""
    fitting = (
        clue
        for clue in clues
        if len(clue.cells) <= _MOST_CHAINED_CELLS and not isinstance(clue, AllowedClue)
    )
    return tuple(fitting)[:_MOST_CHAINED]


def productive(position: Position, clues: Sequence[Clue]) -> Sequence[Clue]:
    """Return all those of some derived clues that may rule something out."""
    if not NATIVE:
        return clues
    return [clues[at] for at in NATIVE.narrowing(position, native_clues(tuple(clues)))]


@lru_cache(maxsize=8)
def native_clues(clues: tuple[Clue, ...]) -> object:
    """Return some clues for the C chains, or None if there are none."""
    return NATIVE.clues(clues[0].size, tuple(map(_packed, clues))) if clues else None


@lru_cache(maxsize=_MOST_CHAINED)
def _packed(clue: Clue) -> bytes:
    """Return a clue's kind, its number of cells, its cells and its data, as clues.c reads them."""
    cells: Sequence[int] = clue.cells
    data: list[int] = []
    if isinstance(clue, SumClue):
        cells = [clue.cells[at] for _, group in clue.groups for at in group]
        kind, data = 0, [clue.total, len(clue.groups)]
        data += [number for weight, group in clue.groups for number in (weight, len(group))]
    elif isinstance(clue, PairsClue):
        kind, data, free = 1, [clue.all_differ], [(2 << clue.size) - 2] * (clue.size + 1)
        for fits, other in product(clue.fits, range(len(cells))):
            data += fits.get(other, free)
    elif isinstance(clue, AutomatonClue):
        kind, data = 2, [clue.counts_digits, len(clue.rule.transitions)]
        for state, row in enumerate(clue.rule.transitions):
            data += [state in clue.rule.accepting, *row]
    else:
        kind = 3
    return array("i", [kind, len(cells), *cells, *data]).tobytes()
