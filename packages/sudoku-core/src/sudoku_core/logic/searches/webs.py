"""The search for chains of one digit, through houses where its places fall into two halves."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.twins import twinned

DigitLink = tuple[int, int, int]
"""The cells of a half, those of the other half, and their house."""

_Chain = tuple[tuple[DigitLink, ...], int]


@twinned
def digit_chains(
    marks: Marks, shortest: int, longest: int, grouped: bool
) -> list[tuple[int, tuple[DigitLink, ...], int]]:
    """Return the digit, links and losing cells of each useful chain of so many links.

    Unless it may be `grouped`, each half is one cell.
    """
    return [
        (digit, links, losers)
        for digit in marks.geo.digits
        for length in range(shortest, longest + 1)
        for links, losers in _web(marks.geo, marks.places[digit], grouped).chains(length)
    ]


class _Web:
    """One digit's links, and which can follow which."""

    def __init__(self, geo: Geometry, places: int, grouped: bool) -> None:
        self._links = list(_links(geo, places, grouped))
        self._sees_start = [geo.seeing(start) & places for start, _, _ in self._links]
        sees_end = [geo.seeing(end) & places for _, end, _ in self._links]
        self._next = [
            [
                index
                for index, (start, end, _) in enumerate(self._links)
                if (start & seen) == start and not end & (own_start | own_end)
            ]
            for (own_start, own_end, _), seen in zip(self._links, sees_end, strict=True)
        ]
        # By length less one, then by link: the cells that see the end of a chain starting there.
        self._reach = [sees_end]
        self._chains: dict[int, list[_Chain]] = {}

    def chains(self, length: int) -> list[_Chain]:
        """Return the chains of so many links that remove something."""
        if length not in self._chains:
            while len(self._reach) < length:
                self._reach.append([self._reach_after(following) for following in self._next])
            self._chains[length] = [
                chain
                for index, seen in enumerate(self._sees_start)
                if seen & self._reach[length - 1][index]
                for chain in self._extend((), index, seen, 0, length - 1)
            ]
        return self._chains[length]

    def _reach_after(self, following: list[int]) -> int:
        reach, cells = self._reach[-1], 0
        for index in following:
            cells |= reach[index]
        return cells

    def _extend(
        self, links: tuple[DigitLink, ...], index: int, targets: int, used: int, left: int
    ) -> Iterator[_Chain]:
        start, end, _ = link = self._links[index]
        targets &= self._reach[left][index] & ~(start | end)
        if not targets or used & (start | end):
            return
        links, used = (*links, link), used | start | end
        if left:
            for following in self._next[index]:
                yield from self._extend(links, following, targets, used, left - 1)
        elif links[0][0] < end:  # Each chain is met from both ends.
            yield links, targets


# A step changes few digits, so most webs are still good at the next step.
_web = lru_cache(maxsize=64)(_Web)


def _links(geo: Geometry, places: int, grouped: bool) -> Iterator[DigitLink]:
    seen = set()
    for house, cells in enumerate(geo.houses):
        here = places & cells
        count = here.bit_count()
        if count == 2 and here not in seen:
            seen.add(here)
            halves = [here & -here]
        elif count > 2 and grouped:
            halves = _groups(geo, house, here)
        else:
            continue
        for half in halves:
            yield half, here ^ half, house
            yield here ^ half, half, house


@lru_cache(maxsize=4096)
def _groups(geo: Geometry, house: int, here: int) -> list[int]:
    """Return one half of each way to split a house's places between two crossing houses."""
    if geo.houses_holding(here) != [house]:
        return []  # They are locked in one crossing, which a simpler technique deals with.
    halves = {min(here & cells, here & ~cells) for cells in geo.houses} - {0}
    return [
        half
        for half in sorted(halves)
        if len(geo.houses_holding(half)) > 1 and len(geo.houses_holding(here ^ half)) > 1
    ]
