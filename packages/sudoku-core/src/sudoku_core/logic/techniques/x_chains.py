"""Chains of one digit, through houses where its places fall into just two halves.

A half is one cell, or a group of cells where a line crosses a box. Chains of two links have names
of their own, by the houses that they use.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.links import StrongLink, length_surcharge, prove_chain
from sudoku_core.logic.marks import Finding, Marks, Proof, simplest_first

# Tenths above 5.4. From five links on, the scale starts a loop at 6.5 and an open chain at 6.6.
_FOUR_LINKS, _LONG_LOOP, _LONG_OPEN = 4, 11, 12


class _Link(NamedTuple):
    start: int  # cells
    end: int
    house: int
    grouped: bool


class _Chain(NamedTuple):
    links: tuple[_Link, ...]
    losers: int


def two_links(name: str, marks: Marks) -> Iterator[Finding]:
    """Find the chains of two links that go by this name."""
    for digit in marks.geo.digits:
        for chain in _web(marks.geo, marks.places[digit], grouped=True).chains(2):
            if _name(marks.geo, chain) == name:
                yield _finding(marks, digit, chain, 0)


def x_chain(marks: Marks) -> Iterator[Finding]:
    """Find a chain of three links or more."""
    geo = marks.geo
    for length, surcharge in ((3, 0), (4, _FOUR_LINKS)):
        yield from simplest_first(
            _finding(marks, digit, chain, surcharge + _variety(geo, chain))
            for digit in geo.digits
            for chain in _web(geo, marks.places[digit], grouped=True).chains(length)
        )
    yield from simplest_first(_long_chains(marks))


def _long_chains(marks: Marks) -> Iterator[Finding]:
    """Find the chains of five links or more, none of them grouped."""
    geo = marks.geo
    for digit in geo.digits:
        web = _web(geo, marks.places[digit], grouped=False)
        for length in range(5, geo.size):
            for chain in web.chains(length):
                if geo.seeing(chain.links[0].start) & chain.links[-1].end:
                    surcharge = _LONG_LOOP + length_surcharge(2 * length)
                else:
                    surcharge = _LONG_OPEN + length_surcharge(2 * length + 2)
                yield _finding(marks, digit, chain, surcharge)


class _Web:
    """One digit's links, and which can follow which."""

    def __init__(self, geo: Geometry, places: int, grouped: bool) -> None:
        self._links = [link for link in _links(geo, places) if grouped or not link.grouped]
        self._sees_start = [geo.seeing(link.start) & places for link in self._links]
        sees_end = [geo.seeing(link.end) & places for link in self._links]
        starts = [(index, link.start) for index, link in enumerate(self._links)]
        self._next = [
            [
                index
                for index, start in starts
                if start & seen == start and not self._links[index].end & (link.start | link.end)
            ]
            for link, seen in zip(self._links, sees_end, strict=True)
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
        self, links: tuple[_Link, ...], index: int, targets: int, used: int, left: int
    ) -> Iterator[_Chain]:
        link = self._links[index]
        targets &= self._reach[left][index] & ~(link.start | link.end)
        if not targets or used & (link.start | link.end):
            return
        links, used = (*links, link), used | link.start | link.end
        if left:
            for following in self._next[index]:
                yield from self._extend(links, following, targets, used, left - 1)
        elif links[0].start < link.end:  # Each chain is met from both ends.
            yield _Chain(links, targets)


# A step changes few digits, so most webs are still good at the next step.
_web = lru_cache(maxsize=64)(_Web)


def _links(geo: Geometry, places: int) -> Iterator[_Link]:
    seen = set()
    for house, cells in enumerate(geo.houses):
        here = places & cells
        count = here.bit_count()
        if count == 2 and here not in seen:
            seen.add(here)
            halves = [here & -here]
        elif count > 2:
            halves = _groups(geo, house, here)
        else:
            continue
        for half in halves:
            yield _Link(half, here ^ half, house, count > 2)
            yield _Link(here ^ half, half, house, count > 2)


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


def _name(geo: Geometry, chain: _Chain) -> str:
    grouped = [link for link in chain.links if link.grouped]
    kinds = {link.house // geo.size for link in chain.links}
    if len(grouped) == 1 and grouped[0].house in geo.boxes and len(kinds) == 2:
        return "empty rectangle" if _is_cross(geo, grouped[0]) else "grouped"
    if grouped:
        return "grouped"
    if any(link.house in geo.boxes for link in chain.links):
        return "turbot fish"
    return "skyscraper" if len(kinds) == 1 else "kite"


def _is_cross(geo: Geometry, link: _Link) -> bool:
    """Say whether one half of a box lies on a row and the other on a column."""
    start, end = ({h // geo.size for h in geo.houses_holding(half)} for half in link[:2])
    return (0 in start and 1 in end) or (1 in start and 0 in end)


def _variety(geo: Geometry, chain: _Chain) -> int:
    """Return the tenths that a chain costs for groups, or for mixing kinds of house."""
    if any(link.grouped for link in chain.links):
        return 3
    kinds = {link.house // geo.size for link in chain.links}
    return (2 in kinds) + ({0, 1} <= kinds)


def _finding(marks: Marks, digit: int, chain: _Chain, surcharge: int) -> Finding:
    remove = marks.geo.at(digit, chain.losers)
    return Finding(0, remove, partial(_prove, marks, digit, chain), surcharge)


def _prove(marks: Marks, digit: int, chain: _Chain) -> Proof:
    at, houses = partial(marks.geo.at, digit), marks.geo.houses
    links = [
        StrongLink(at(link.start), at(link.end), at(houses[link.house])) for link in chain.links
    ]
    return prove_chain(marks, links)
