"""Locked candidates: a digit that one house confines to where it crosses another.

Pointing goes from a box to a line, and claiming from a line to a box. The direct forms are those
that leave a hidden single at once, so they need no pencil marks. A jigsaw's region, a
diagonal or any other extra house counts as a box.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product

from sudoku_core.logic.bits import first
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.names import NUMBERS
from sudoku_core.logic.searches.sets import locks


def pointing(marks: Marks) -> Iterator[Finding]:
    """Find a digit whose places in a box lie on one line."""
    return _eliminations(marks, from_line=False)


def claiming(marks: Marks) -> Iterator[Finding]:
    """Find a digit whose places on a line lie in one box."""
    return _eliminations(marks, from_line=True)


def direct_pointing(marks: Marks) -> Iterator[Finding]:
    """Find pointing that leaves the digit one place in another box."""
    return _placements(marks, from_line=False)


def direct_claiming(marks: Marks) -> Iterator[Finding]:
    """Find claiming that leaves the digit one place on a parallel line."""
    return _placements(marks, from_line=True)


def common_peers(marks: Marks) -> Iterator[Finding]:
    """Find a cell that sees all of a digit's places in a house, though by different rules."""
    for digit in marks.geo.digits:
        for house, losers in _overlooked(marks.geo, marks.places[digit]):
            yield Finding(0, marks.geo.at(digit, losers), partial(_prove_seen, marks, digit, house))


@lru_cache(maxsize=64)
def _overlooked(geo: Geometry, places: int) -> list[tuple[int, int]]:
    return [
        (house, losers)
        for house, cells in enumerate(geo.houses)
        if (places & cells).bit_count() > 1 and (losers := places & geo.seeing(places & cells))
    ]


@lru_cache(maxsize=32)
def _crossings(geo: Geometry, from_line: bool) -> list[bytes]:
    """Return the bases and covers that share several cells: along rows, columns, and neither."""
    blocks, found = range(geo.boxes.start, geo.extras.stop), []
    for kind in (geo.rows, geo.columns) if from_line else (geo.rows, geo.columns, blocks):
        pairs = sorted(
            (first(shared), (other, block) if from_line else (block, other))
            for other, block in product(kind, blocks)
            if other != block and (shared := geo.houses[other] & geo.houses[block]).bit_count() > 1
        )
        found.append(bytes(house for _, pair in pairs for house in pair))
    return [crossings for crossings in found if crossings]


def _eliminations(marks: Marks, from_line: bool) -> Iterator[Finding]:
    geo = marks.geo
    for crossings in _crossings(geo, from_line):
        for digit, base, cover in locks(marks, crossings):
            losers = marks.places[digit] & geo.houses[cover] & ~geo.houses[base]
            yield Finding(0, geo.at(digit, losers), partial(_prove, marks, digit, base, cover))


def _placements(marks: Marks, from_line: bool) -> Iterator[Finding]:
    geo = marks.geo
    for crossings in _crossings(geo, from_line):
        for digit, base, cover in locks(marks, crossings):
            places = marks.places[digit]
            losers = places & geo.houses[cover] & ~geo.houses[base]
            for house in geo.kind_of(base):
                cells = geo.houses[house]
                if cells & losers and (left := places & cells & ~losers).bit_count() == 1:
                    prove = partial(_prove_direct, marks, digit, base, cover, house)
                    yield Finding(geo.at(digit, left), 0, prove)


def _prove(marks: Marks, digit: int, base: int, cover: int) -> Proof:
    geo, say = marks.geo, marks.say
    cells = marks.places[digit] & geo.houses[base]
    all_ = "Both" if cells.bit_count() == 2 else f"All {NUMBERS[cells.bit_count()]}"
    return Proof(
        f"Look at where {digit} can go in {say.house(base)}.",
        f"in {say.house(base)}, {digit} can only go in {say.cells(cells, 'or')}. {all_} are in "
        f"{say.house(cover)}, so no other cell of {say.house(cover)} can be {digit}.",
        [base, cover],
        geo.at(digit, cells),
    )


def _prove_direct(marks: Marks, digit: int, base: int, cover: int, house: int) -> Proof:
    proof = _prove(marks, digit, base, cover)
    return proof._replace(
        where=f"Look at {marks.say.houses([base, house])}.",
        reason=f"{proof.reason} That leaves {digit} one place in {marks.say.house(house)}.",
        houses=[base, house, cover],
    )


def _prove_seen(marks: Marks, digit: int, house: int) -> Proof:
    geo, say = marks.geo, marks.say
    cells = marks.places[digit] & geo.houses[house]
    return Proof(
        f"Look at where {digit} can go in {say.house(house)}.",
        f"in {say.house(house)}, {digit} can only go in {say.cells(cells, 'or')}. So a cell "
        f"that sees each of them, by whatever rule, cannot be {digit}.",
        [house],
        geo.at(digit, cells),
    )
