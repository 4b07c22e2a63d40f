"""Chains of one digit, through houses where its places fall into just two halves.

A half is one cell, or a group of cells where a line crosses a box. Chains of two links have names
of their own, by the houses that they use. Simple colouring follows all the links at once.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from sudoku_core.board.bits import each, first
from sudoku_core.logic.geometry import Geometry, in_c
from sudoku_core.logic.position import Claim, Finding, Position, Proof, Story, simplest_first
from sudoku_core.logic.techniques.chains import StrongLink, length_surcharge, prove_chain

DigitLink = tuple[int, int, int]
"""The cells of a half, those of the other half, and their house."""

_Chain = tuple[tuple[DigitLink, ...], int]


# Tenths above 5.4. From five links on, the scale starts a loop at 6.5 and an open chain at 6.6.
_FOUR_LINKS, _LONG_LOOP, _LONG_OPEN = 4, 11, 12
_LONGEST = 8  # links; larger boards have longer chains, but far too many to list

_Links = tuple[DigitLink, ...]


def two_links(name: str, position: Position) -> Iterator[Finding]:
    """Find the chains of two links that go by this name."""
    for own_name, digit, links, losers in _short_chains(position):
        if own_name == name:
            yield _finding(position, digit, links, losers, 0)


def x_chain(length: int, position: Position) -> Iterator[Finding]:
    """Find a chain of three or of four links."""
    surcharge = _FOUR_LINKS * (length - 3)
    return simplest_first(
        _finding(position, digit, links, losers, surcharge + _variety(position.geo, links))
        for digit, links, losers in digit_chains(position, length, length, True)
    )


def long_x_chain(position: Position) -> Iterator[Finding]:
    """Find a chain of five links or more, none of them grouped."""
    return simplest_first(_long_chains(position))


@lru_cache(maxsize=1)
def _short_chains(position: Position) -> list[tuple[str, int, _Links, int]]:
    chains = digit_chains(position, 2, 2, True)
    return [(_name(position.geo, links), digit, links, losers) for digit, links, losers in chains]


def _long_chains(position: Position) -> Iterator[Finding]:
    geo = position.geo
    for digit, links, losers in digit_chains(position, 5, min(geo.size - 1, _LONGEST), False):
        (head, _, _), (_, tail, _) = links[0], links[-1]
        if geo.seeing(head) & tail:
            surcharge = _LONG_LOOP + length_surcharge(2 * len(links))
        else:
            surcharge = _LONG_OPEN + length_surcharge(2 * len(links) + 2)
        yield _finding(position, digit, links, losers, surcharge)


def _grouped(links: _Links) -> list[DigitLink]:
    return [(start, end, house) for start, end, house in links if (start | end).bit_count() > 2]


def _name(geo: Geometry, links: _Links) -> str:
    kinds = {geo.kind_of(house) for _, _, house in links}
    if grouped := _grouped(links):
        is_rectangle = len(grouped) == 1 and len(kinds) == 2 and _is_cross(geo, *grouped[0])
        return "empty rectangle" if is_rectangle else "grouped"
    if kinds - {geo.rows, geo.columns}:
        return "turbot fish"
    return "skyscraper" if len(kinds) == 1 else "kite"


def _is_cross(geo: Geometry, start: int, end: int, house: int) -> bool:
    """Say whether the house is a box, with one half on a row and the other on a column."""

    def lies_on(lines: range, half: int) -> bool:
        return not half & ~geo.houses[geo.house_among(lines, first(half))]

    return house in geo.boxes and any(
        lies_on(geo.rows, one) and lies_on(geo.columns, other)
        for one, other in ((start, end), (end, start))
    )


def _variety(geo: Geometry, links: _Links) -> int:
    """Return the tenths that a chain costs for groups, or for mixing kinds of house."""
    if _grouped(links):
        return 3
    kinds, lines = {geo.kind_of(house) for _, _, house in links}, {geo.rows, geo.columns}
    return bool(kinds - lines) + (lines <= kinds)


def _finding(position: Position, digit: int, links: _Links, losers: int, surcharge: int) -> Finding:
    return Finding(
        0, position.geo.at(digit, losers), partial(_prove, position, digit, links), surcharge
    )


def _prove(position: Position, digit: int, links: _Links) -> Proof:
    at, houses = partial(position.geo.at, digit), position.geo.houses
    chain = [StrongLink(at(start), at(end), at(houses[house])) for start, end, house in links]
    return prove_chain(position, chain)


@in_c
def digit_chains(
    position: Position, shortest: int, longest: int, grouped: bool
) -> list[tuple[int, tuple[DigitLink, ...], int]]:
    """Return the digit, links and losing cells of each useful chain of so many links.

    Unless it may be `grouped`, each half is one cell.
    """
    return [
        (digit, links, losers)
        for digit in position.geo.digits
        for length in range(shortest, longest + 1)
        for links, losers in _links_of(position.geo, position.places[digit], grouped).chains(length)
    ]


class _DigitLinks:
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


# A step changes few digits, so most links are still good at the next step.
_links_of = lru_cache(maxsize=64)(_DigitLinks)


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


class _Cluster(NamedTuple):
    colours: list[int]  # two sets of cells
    pairs: list[tuple[int, int]]  # the cells that each house joins, in the order of colouring
    houses: list[int]


def simple_colouring(position: Position) -> Iterator[Finding]:
    """Find a colour that clashes with itself, or a cell that sees both colours."""
    geo, found = position.geo, []
    for digit in geo.digits:
        for cluster in _clusters(geo, position.places[digit]):
            one, other = cluster.colours
            clashing = [colour for colour in (one, other) if colour & _seen_by(geo, colour)]
            trapped = position.places[digit] & _seen_by(geo, one) & _seen_by(geo, other)
            losers = clashing[0] if clashing else trapped
            if losers and len(cluster.pairs) > 2:
                prove = partial(
                    _prove_colouring, position, digit, cluster, losers if clashing else 0
                )
                found.append((len(cluster.pairs), Finding(0, geo.at(digit, losers), prove)))
    return (finding for _, finding in sorted(found, key=lambda entry: entry[0]))


def _clusters(geo: Geometry, places: int) -> Iterator[_Cluster]:
    left = places
    while left:
        cluster = _Cluster([left & -left, 0], [], [])
        queue = [(first(left), 0)]
        left &= left - 1
        for cell, colour in queue:
            for house in geo.houses_of[cell]:
                other = places & geo.houses[house] & ~(1 << cell)
                if other.bit_count() == 1 and other & left:
                    left ^= other
                    cluster.colours[1 - colour] |= other
                    cluster.pairs.append((1 << cell, other))
                    cluster.houses.append(house)
                    queue.append((first(other), 1 - colour))
        yield cluster


def _seen_by(geo: Geometry, cells: int) -> int:
    seen = 0
    for cell in each(cells):
        seen |= geo.peers[cell]
    return seen


def _prove_colouring(position: Position, digit: int, cluster: _Cluster, clashing: int) -> Proof:
    geo, say = position.geo, position.say
    one, other = cluster.colours
    if clashing:
        cell = first(clashing & _seen_by(geo, clashing))
        clash = (1 << cell) | (1 << first(clashing & geo.peers[cell]))
        outcome = (
            f"But {say.cells(clash)} have the same colour and are both in "
            f"{say.shared_house(clash)}, so that colour cannot be {digit}."
        )
    else:
        outcome = f"So a cell that {say.sees} a cell of each colour cannot be {digit}."
    houses = "rows, columns and boxes" if geo.shape.is_classic else "houses"
    preamble = f"{digit} has just two places in each of {say.houses(cluster.houses)}."
    colours = "The opposite supposition turns each of these round, which makes two colours."
    return Proof(
        f"Look at the {houses} where {digit} has just two places.",
        f"{preamble} Give the two opposite colours each time: {say.cells(one)} in one colour, and "
        f"{say.cells(other)} in the other. All the cells of one colour are {digit}, and none of "
        f"the other. {outcome}",
        cluster.houses,
        geo.at(digit, one | other),
        links=[(geo.at(digit, start), geo.at(digit, end), True) for start, end in cluster.pairs],
        story=Story(preamble, [_claims(position, digit, cluster)], f"{colours} {outcome}"),
        reads=geo.at(digit, geo.all_cells),
    )


def _claims(position: Position, digit: int, cluster: _Cluster) -> list[Claim]:
    """Colour the cluster a cell at a time, supposing that the first colour is the true one."""
    geo, say = position.geo, position.say
    root = geo.at(digit, cluster.pairs[0][0])
    claims = [Claim(say.supposing(root, true=True), root, True)]
    for (start, end), house in zip(cluster.pairs, cluster.houses, strict=True):
        cause, effect = geo.at(digit, start), geo.at(digit, end)
        if end & cluster.colours[0]:
            why = say.last_of(geo.at(digit, geo.houses[house]))
            claims.append(Claim(f"Then {say.true(effect)} ({why}).", effect, True, cause))
        else:
            claims.append(Claim(say.excluded(cause, effect), effect, False, cause))
    return claims
