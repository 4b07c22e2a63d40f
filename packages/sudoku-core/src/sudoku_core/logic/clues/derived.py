"""Clues that no setter wrote: the rule of 45, and a jigsaw's leftovers."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from heapq import nlargest
from itertools import permutations, product

from sudoku_core.logic.bits import each, union
from sudoku_core.logic.clues.clue import Clue
from sudoku_core.logic.clues.sums import SumClue
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.names import Names

_MOST_CELLS = 10  # in a derived sum, filled ones included
_MOST_BOXES = 4  # that are added up together
_MOST_LEFTOVERS = 6  # on either side


class AreaSum(SumClue):
    """What some houses add up to, less the cages that are `counted` as lying inside them.

    An *innie* is a cell of the houses outside those cages, and has weight 1. An *outie* is a cell
    of those cages outside the houses, and has weight -1, or 1 if there are no innies.
    """

    def __init__(
        self, geo: Geometry, houses: Sequence[int], innies: int, outies: int, counted: int
    ) -> None:
        self.houses, self.innies, self.outies, self._counted = houses, innies, outies, counted
        self._whole = len(houses) * sum(geo.digits)
        sign = 1 if innies else -1
        weights = dict.fromkeys(each(innies), 1) | dict.fromkeys(each(outies), -sign)
        super().__init__(geo, weights, sign * (self._whole - counted), "")

    @property
    def words(self) -> str:
        """How the sum comes about, and what it is."""
        say, is_one = Names(self.geo), len(self.houses) == 1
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
        houses = Names(self.geo).houses(self.houses)
        return f"{self._demand()} (by the rule of {sum(self.geo.digits)} in {houses})"

    def _demand(self) -> str:
        say = Names(self.geo)
        if not (self.innies and self.outies):
            return f"{say.cells(self.mask)} must make {self.total}"
        gap = f"{abs(self.total)} {'more' if self.total > 0 else 'less'} than"
        gap = gap if self.total else "the same as"
        return f"{say.cells(self.innies)} must make {gap} {say.cells(self.outies)}"


def area_sums(geo: Geometry, sums: Iterable[SumClue]) -> list[AreaSum]:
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


class Leftovers(Clue):
    """Some lines and as many regions have the same digits in the cells that they do not share."""

    def __init__(self, geo: Geometry, lines: Sequence[int], regions: Sequence[int]) -> None:
        self.houses, self._lines, self._regions = lines, lines, regions
        across, within = (union(geo.houses[h] for h in own) for own in (lines, regions))
        self._innies, self._outies = across & ~within, within & ~across
        super().__init__(geo, (*each(self._innies), *each(self._outies)))
        self.cost *= geo.size

    @property
    def words(self) -> str:
        """How the two sets of cells come about."""
        say = Names(self.geo)
        return (
            f"the digits of {say.houses(self._lines)} are those of {say.houses(self._regions)}. "
            f"Take away the cells that they share: {self._demand()}"
        )

    @property
    def gist(self) -> str:
        """The two sets of cells, and the lines that give them."""
        return f"{self._demand()} (the leftovers of {Names(self.geo).houses(self._lines)})"

    def _demand(self) -> str:
        say = Names(self.geo)
        return f"{say.cells(self._innies)} must hold the same digits as {say.cells(self._outies)}"

    def narrowed(self, options: list[int]) -> Sequence[int]:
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


def leftovers(geo: Geometry) -> list[Leftovers]:
    """Return the leftovers of each run of lines, against the regions that lie most inside it."""
    found: dict[int, Leftovers] = {}
    for lines in _runs(geo) if geo.shape.regions else ():
        area = union(geo.houses[line] for line in lines)
        shares = {region: (geo.houses[region] & area).bit_count() for region in geo.boxes}
        regions = nlargest(len(lines), shares, key=shares.__getitem__)
        outside = area.bit_count() - sum(shares[region] for region in regions)
        if len(regions) == len(lines) and 0 < outside <= _MOST_LEFTOVERS:
            clue = Leftovers(geo, lines, regions)
            found.setdefault(clue.mask, clue)
    return sorted(found.values(), key=lambda clue: len(clue.cells))
