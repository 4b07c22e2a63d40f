"""Locked candidates: a digit that one house confines to where it crosses another.

Pointing goes from a box to a line, and claiming from a line to a box. The direct forms are those
that leave a hidden single at once, so they need no pencil marks.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sudoku_core.logic.geometry import each
from sudoku_core.logic.marks import Finding, Marks, Proof


class _Lock(NamedTuple):
    digit: int
    base: int  # the house that confines the digit
    cover: int  # the house whose other cells lose it


def pointing(marks: Marks) -> Iterator[Finding]:
    """Find a digit whose places in a box lie on one line."""
    return _eliminations(marks, _locks(marks, from_box=True))


def claiming(marks: Marks) -> Iterator[Finding]:
    """Find a digit whose places on a line lie in one box."""
    return _eliminations(marks, _locks(marks, from_box=False))


def direct_pointing(marks: Marks) -> Iterator[Finding]:
    """Find pointing that leaves the digit one place in another box."""
    return _placements(marks, _locks(marks, from_box=True))


def direct_claiming(marks: Marks) -> Iterator[Finding]:
    """Find claiming that leaves the digit one place on a parallel line."""
    return _placements(marks, _locks(marks, from_box=False))


def _locks(marks: Marks, from_box: bool) -> Iterator[_Lock]:
    geo = marks.geo
    for kind, in_line in enumerate((geo.in_row, geo.in_column)):
        # One bit for each digit that is open where a line crosses a box.
        crossings = geo.in_crossing[kind].tally(marks.open)[0]
        only_in_box, only_in_line = geo.in_box.lone(crossings), in_line.lone(crossings)
        for crossing in each(
            only_in_box & ~only_in_line if from_box else only_in_line & ~only_in_box
        ):
            digit, cell = geo.split(crossing)
            line, box = geo.houses_of[cell][kind], geo.houses_of[cell][2]
            lock = _Lock(digit, box, line) if from_box else _Lock(digit, line, box)
            if (marks.places[digit] & geo.houses[lock.base]).bit_count() > 1:
                yield lock


def _eliminations(marks: Marks, locks: Iterator[_Lock]) -> Iterator[Finding]:
    geo = marks.geo
    for lock in locks:
        losers = marks.places[lock.digit] & geo.houses[lock.cover] & ~geo.houses[lock.base]
        yield Finding(0, geo.at(lock.digit, losers), partial(_prove, marks, lock))


def _placements(marks: Marks, locks: Iterator[_Lock]) -> Iterator[Finding]:
    geo = marks.geo
    for lock in locks:
        places, cover = marks.places[lock.digit], geo.houses[lock.cover]
        start = lock.base - lock.base % geo.size
        for house in range(start, start + geo.size):
            here = places & geo.houses[house]
            if here & cover and (here & ~cover).bit_count() == 1:
                single = geo.at(lock.digit, here & ~cover)
                yield Finding(single, 0, partial(_prove_direct, marks, lock, house))


def _prove(marks: Marks, lock: _Lock) -> Proof:
    geo, say = marks.geo, marks.say
    cells = marks.places[lock.digit] & geo.houses[lock.base]
    base, cover = say.house(lock.base), say.house(lock.cover)
    return Proof(
        f"Look at where {lock.digit} can go in {base}.",
        f"in {base}, {lock.digit} can only go in {say.cells(cells, 'or')}. "
        f"{'Both' if cells.bit_count() == 2 else 'All three'} are in {cover}, "
        f"so no other cell of {cover} can be {lock.digit}.",
        [lock.base, lock.cover],
        geo.at(lock.digit, cells),
    )


def _prove_direct(marks: Marks, lock: _Lock, house: int) -> Proof:
    proof = _prove(marks, lock)
    return proof._replace(
        where=f"Look at {marks.say.houses([lock.base, house])}.",
        reason=f"{proof.reason} That leaves {lock.digit} one place in {marks.say.house(house)}.",
        houses=[lock.base, house, lock.cover],
    )
