"""Chains of one digit, through houses where its places fall into just two halves.

A half is one cell, or a group of cells where a line crosses a box. Chains of two links have names
of their own, by the houses that they use.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudoku_core.logic.bits import first
from sudoku_core.logic.marks import Finding, Marks, Proof, simplest_first
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.searches.webs import DigitLink, digit_chains
from sudoku_core.logic.techniques.links import StrongLink, length_surcharge, prove_chain

# Tenths above 5.4. From five links on, the scale starts a loop at 6.5 and an open chain at 6.6.
_FOUR_LINKS, _LONG_LOOP, _LONG_OPEN = 4, 11, 12
_LONGEST = 8  # links; larger boards have longer chains, but far too many to list

_Links = tuple[DigitLink, ...]


def two_links(name: str, marks: Marks) -> Iterator[Finding]:
    """Find the chains of two links that go by this name."""
    for own_name, digit, links, losers in _short_chains(marks):
        if own_name == name:
            yield _finding(marks, digit, links, losers, 0)


def x_chain(marks: Marks) -> Iterator[Finding]:
    """Find a chain of three links or more."""
    for length, surcharge in ((3, 0), (4, _FOUR_LINKS)):
        yield from simplest_first(
            _finding(marks, digit, links, losers, surcharge + _variety(marks.geo, links))
            for digit, links, losers in digit_chains(marks, length, length, True)
        )
    yield from simplest_first(_long_chains(marks))


@lru_cache(maxsize=1)
def _short_chains(marks: Marks) -> list[tuple[str, int, _Links, int]]:
    chains = digit_chains(marks, 2, 2, True)
    return [(_name(marks.geo, links), digit, links, losers) for digit, links, losers in chains]


def _long_chains(marks: Marks) -> Iterator[Finding]:
    """Find the chains of five links or more, none of them grouped."""
    geo = marks.geo
    for digit, links, losers in digit_chains(marks, 5, min(geo.size - 1, _LONGEST), False):
        (head, _, _), (_, tail, _) = links[0], links[-1]
        if geo.seeing(head) & tail:
            surcharge = _LONG_LOOP + length_surcharge(2 * len(links))
        else:
            surcharge = _LONG_OPEN + length_surcharge(2 * len(links) + 2)
        yield _finding(marks, digit, links, losers, surcharge)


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


def _finding(marks: Marks, digit: int, links: _Links, losers: int, surcharge: int) -> Finding:
    return Finding(0, marks.geo.at(digit, losers), partial(_prove, marks, digit, links), surcharge)


def _prove(marks: Marks, digit: int, links: _Links) -> Proof:
    at, houses = partial(marks.geo.at, digit), marks.geo.houses
    chain = [StrongLink(at(start), at(end), at(houses[house])) for start, end, house in links]
    return prove_chain(marks, chain)
