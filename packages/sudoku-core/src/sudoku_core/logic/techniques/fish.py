"""Fish: n lines whose places for a digit lie on n crossing lines, perhaps but for a fin."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from sudoku_core.logic.geometry import Geometry, each, mask_of
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.logic.names import NUMBERS, SEES
from sudoku_core.logic.sets import tight_sets


class _Fish(NamedTuple):
    bases: list[int]  # the lines that each need the digit
    covers: list[int]  # the crossing lines that it must then fill
    body: int
    fins: int
    losers: int


def plain(size: int, marks: Marks) -> Iterator[Finding]:
    """Find an X-wing, a swordfish or a jellyfish."""
    for digit in marks.geo.digits:
        for fish in _plain(marks.geo, marks.places[digit], size):
            yield Finding(0, marks.geo.at(digit, fish.losers), partial(_prove, marks, digit, fish))


def finned(size: int, marks: Marks) -> Iterator[Finding]:
    """Find a fish that has a few extra places, all in one box."""
    for digit in marks.geo.digits:
        for fish in _finned(marks.geo, marks.places[digit], size):
            yield Finding(0, marks.geo.at(digit, fish.losers), partial(_prove, marks, digit, fish))


@lru_cache(maxsize=256)
def _plain(geo: Geometry, places: int, size: int) -> list[_Fish]:
    return [
        fish
        for lines, crossing, spots in _directions(geo, places)
        for bases, covers in tight_sets(spots).locked[size]
        if (fish := _fish(geo, places, lines, bases, crossing, covers)).losers
    ]


@lru_cache(maxsize=256)
def _finned(geo: Geometry, places: int, size: int) -> list[_Fish]:
    found = []
    for lines, crossing, spots in _directions(geo, places):
        width = geo.shape.box_cols if lines == geo.rows else geo.shape.box_rows
        chutes = [(1 << width) - 1 << start for start in range(0, geo.size, width)]
        for bases in combinations([at for at, spot in enumerate(spots) if spot], size):
            union = 0
            for base in bases:
                union |= spots[base]
            # The fins lie in one box, so every spot outside its band or stack must be covered.
            for chute in chutes if union.bit_count() > size else ():
                spare = size - (union & ~chute).bit_count()
                for inside in combinations(each(union & chute), spare) if spare > 0 else ():
                    covers = union & ~chute | mask_of(inside)
                    if all(spots[base] & covers for base in bases):
                        found.append(_fish(geo, places, lines, mask_of(bases), crossing, covers))
    return [fish for fish in found if fish.losers]


@lru_cache(maxsize=64)
def _directions(geo: Geometry, places: int) -> list[tuple[range, range, tuple[int, ...]]]:
    """Return the lines, those that cross them, and each line's spots if it has several."""
    size = geo.size
    text = f"{places:0{geo.area}b}"
    by_row = [places >> row * size & (1 << size) - 1 for row in range(size)]
    by_column = [int(text[size - 1 - col :: size], 2) for col in range(size)]
    return [
        (lines, crossing, tuple([spot if spot & spot - 1 else 0 for spot in spots]))
        for lines, crossing, spots in (
            (geo.rows, geo.columns, by_row),
            (geo.columns, geo.rows, by_column),
        )
    ]


def _fish(
    geo: Geometry, places: int, lines: range, bases: int, crossing: range, covers: int
) -> _Fish:
    base_lines = [lines[at] for at in each(bases)]
    cover_lines = [crossing[at] for at in each(covers)]
    in_bases = places & sum([geo.houses[line] for line in base_lines])
    in_covers = places & sum([geo.houses[line] for line in cover_lines])
    fins = in_bases & ~in_covers
    losers = in_covers & ~in_bases & geo.seeing(fins)
    return _Fish(base_lines, cover_lines, in_bases & in_covers, fins, losers)


def _prove(marks: Marks, digit: int, fish: _Fish) -> Proof:
    say = marks.say
    bases, covers = say.houses(fish.bases), say.houses(fish.covers)
    count = NUMBERS[len(fish.bases)]
    line, cross = ("row", "column") if fish.bases[0] in marks.geo.rows else ("column", "row")
    confined = f"in {bases}, {digit} can only go in {covers}"
    filled = f"{count} {line}s need {count} {digit}s, one in each of those {cross}s"
    if fish.fins:
        fins = say.cells(fish.fins, "or")
        reason = (
            f"{confined}, or in the fin at {say.cells(fish.fins)}. If {fins} is {digit}, no cell "
            f"that {SEES} the fin can be. If not, these {filled}, and no other cell of {covers} "
            f"can be {digit}. So a cell that is ruled out both ways cannot be {digit}."
        )
    else:
        reason = f"{confined}. These {filled}. So no other cell of {covers} can be {digit}."
    return Proof(
        f"Look at where {digit} can go in {bases}.",
        reason,
        fish.bases + fish.covers,
        marks.geo.at(digit, fish.body | fish.fins),
    )
