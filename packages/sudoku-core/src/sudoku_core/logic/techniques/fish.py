"""Fish: n lines whose places for a digit lie on n crossing lines, perhaps but for a fin."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from sudoku_core.logic.bits import each, mask_of, union
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.names import NUMBERS
from sudoku_core.logic.searches.sets import fish_sets, spots


class _Fish(NamedTuple):
    bases: list[int]  # the lines that each need the digit
    covers: list[int]  # the crossing lines that it must then fill
    body: int
    fins: int
    losers: int


def plain(size: int, marks: Marks) -> Iterator[Finding]:
    """Find an X-wing, a swordfish or a jellyfish."""
    geo = marks.geo
    for digit, in_rows, bases, covers in fish_sets(marks, size):
        fish = _fish(geo, marks.places[digit], in_rows, bases, covers)
        yield Finding(0, geo.at(digit, fish.losers), partial(_prove, marks, digit, fish))


def finned(size: int, marks: Marks) -> Iterator[Finding]:
    """Find a fish that has a few extra places, all in one box."""
    for digit in marks.geo.digits:
        for fish in _finned(marks.geo, marks.places[digit], size):
            yield Finding(0, marks.geo.at(digit, fish.losers), partial(_prove, marks, digit, fish))


@lru_cache(maxsize=256)
def _finned(geo: Geometry, places: int, size: int) -> list[_Fish]:
    found = []
    for in_rows in (True, False):
        lines = [spot if spot.bit_count() > 1 else 0 for spot in spots(geo, places, in_rows)]
        width = geo.shape.box_cols if in_rows else geo.shape.box_rows
        chutes = [((1 << width) - 1) << start for start in range(0, geo.size, width)]
        narrow = [at for at, spot in enumerate(lines) if 0 < spot.bit_count() < size + width]
        for bases in combinations(narrow, size):
            crossed = union(lines[base] for base in bases)
            # The fins lie in one box, so every spot outside its band or stack must be covered.
            for chute in chutes if size < crossed.bit_count() < size + width else ():
                spare = size - (crossed & ~chute).bit_count()
                for inside in combinations(each(crossed & chute), spare) if spare > 0 else ():
                    covers = (crossed & ~chute) | mask_of(inside)
                    if all(lines[base] & covers for base in bases):
                        found.append(_fish(geo, places, in_rows, mask_of(bases), covers))
    return [fish for fish in found if fish.losers]


def _fish(geo: Geometry, places: int, in_rows: bool, bases: int, covers: int) -> _Fish:
    lines, crossing = (geo.rows, geo.columns) if in_rows else (geo.columns, geo.rows)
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
            f"that {say.sees} the fin can be. If not, these {filled}, and no other cell of "
            f"{covers} can be {digit}. So a cell that is ruled out both ways cannot be {digit}."
        )
    else:
        reason = f"{confined}. These {filled}. So no other cell of {covers} can be {digit}."
    return Proof(
        f"Look at where {digit} can go in {bases}.",
        reason,
        fish.bases + fish.covers,
        marks.geo.at(digit, fish.body | fish.fins),
    )
