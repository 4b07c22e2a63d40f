"""Fish: n houses whose places for a digit lie in n other houses, perhaps but for some fins."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.logic.techniques.subsets import locked_sets, transposed
from sudoku_core.logic.wording import NUMBERS
from sudoku_core.watching import check_in


class _Fish(NamedTuple):
    bases: list[int]  # the houses that each need the digit
    covers: list[int]  # the crossing houses that it must then fill
    body: int
    fins: int
    losers: int


def plain(size: int, position: Position) -> Iterator[Finding]:
    """Find an X-wing, a swordfish or a jellyfish."""
    geo = position.geo
    for digit in geo.digits:
        for in_rows in (True, False):
            for bases, covers in locked_sets(_spots(geo, position.places[digit], in_rows), size):
                fish = _fish(geo, position.places[digit], in_rows, bases, covers)
                yield Finding(0, geo.at(digit, fish.losers), partial(_prove, position, digit, fish))


def finned(size: int, position: Position) -> Iterator[Finding]:
    """Find a fish that has a few extra places, all in one box."""
    for digit in position.geo.digits:
        for fish in _finned(position.geo, position.places[digit], size):
            yield Finding(
                0, position.geo.at(digit, fish.losers), partial(_prove, position, digit, fish)
            )


def franken(position: Position) -> Iterator[Finding]:
    """Find a fish in any houses, smallest first."""
    geo = position.geo
    for size in range(2, 5 if geo.size <= 9 else 4):
        for digit in geo.digits:
            for fish in _frankens(geo, position.places[digit], size):
                prove = partial(_prove_franken, position, digit, fish)
                yield Finding(0, geo.at(digit, fish.losers), prove, size - 2)


@lru_cache(maxsize=128)
def _spots(geo: Geometry, places: int, in_rows: bool) -> tuple[int, ...]:
    """Return, for each row or for each column, the crossing lines where it has one of `places`."""
    size = geo.size
    by_row = tuple([(places >> (row * size)) & ((1 << size) - 1) for row in range(size)])
    return by_row if in_rows else transposed(by_row)[:size]


@lru_cache(maxsize=256)
def _finned(geo: Geometry, places: int, size: int) -> list[_Fish]:
    found = []
    for in_rows in (True, False):
        lines = [spot if spot.bit_count() > 1 else 0 for spot in _spots(geo, places, in_rows)]
        width = geo.shape.box_cols if in_rows else geo.shape.box_rows
        chutes = [((1 << width) - 1) << start for start in range(0, geo.size, width)]
        narrow = [at for at, spot in enumerate(lines) if 0 < spot.bit_count() < size + width]
        for bases in combinations(narrow, size):
            crossed = union(lines[base] for base in bases)
            # The fins lie in one box, so every spot outside its band or stack must be covered.
            for chute in chutes if size < crossed.bit_count() < size + width else ():
                room = size - (crossed & ~chute).bit_count()
                for inside in combinations(each(crossed & chute), room) if room > 0 else ():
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


@lru_cache(maxsize=256)
def _frankens(geo: Geometry, places: int, size: int) -> list[_Fish]:
    """Find the cells that would leave some houses' places to be covered by one house too few."""
    found: list[_Fish] = []
    for cell in each(_impossible(geo, places)):
        check_in()
        left = places & ~geo.peers[cell] & ~(1 << cell)
        houses = [
            (house, left & cells)
            for house, cells in enumerate(geo.houses)
            if left & cells and not has(cells, cell)
        ]
        if shortage := next(_shortages(geo, houses, size, size - 1, [], 0), None):
            bases, covers = shortage
            in_bases = places & union(geo.houses[house] for house in bases)
            fins = in_bases & ~left
            losers = places & geo.seeing(fins)
            if fins and all(losers != fish.losers for fish in found):
                found.append(_Fish(bases, covers, in_bases & left, fins, losers))
    return found


@lru_cache(maxsize=64)
def _impossible(geo: Geometry, places: int) -> int:
    """Return the places that are in no way to put a digit in every house that lacks it."""

    def fill(left: int, houses: list[int], cell: int) -> int:
        left &= ~geo.peers[cell]
        houses = [cells for cells in houses if not has(cells, cell)]
        if not houses:
            return left
        fewest = min([left & cells for cells in houses], key=int.bit_count)
        return next(filter(None, (fill(left, houses, other) for other in each(fewest))), 0)

    possible, lacking = 0, [cells for cells in geo.houses if cells & places]
    for cell in each(places):
        if not has(possible, cell):
            possible |= fill(places, lacking, cell)
    return places & ~possible


def _shortages(
    geo: Geometry, houses: list[tuple[int, int]], size: int, most: int, bases: list[int], cells: int
) -> Iterator[tuple[list[int], list[int]]]:
    """Yield `size` houses with no place in common, and at `most` so many that hold their places."""
    covers = _covering(geo, cells, most)
    if covers is not None and len(bases) == size:
        yield bases, covers
    elif covers is not None:
        for at, (house, own) in enumerate(houses):
            if not own & cells:
                yield from _shortages(
                    geo, houses[at + 1 :], size, most, [*bases, house], cells | own
                )


def _covering(geo: Geometry, cells: int, most: int) -> list[int] | None:
    if not cells:
        return []
    for house in geo.houses_of[first(cells)] if most else ():
        if (rest := _covering(geo, cells & ~geo.houses[house], most - 1)) is not None:
            return [house, *rest]
    return None


def _prove_franken(position: Position, digit: int, fish: _Fish) -> Proof:
    geo, say, bases = position.geo, position.say, position.say.houses(fish.bases)
    return Proof(
        f"Look at where {digit} can go in {bases}.",
        f"without {say.cells(fish.fins)}, {bases} would need {NUMBERS[len(fish.bases)]} separate "
        f"{digit}s, all within {say.houses(fish.covers)}, where there is room for only "
        f"{NUMBERS[len(fish.covers)]}. So {say.true(geo.at(digit, fish.fins))}, and a cell that "
        f"{say.sees} each of them cannot be {digit}.",
        fish.bases + fish.covers,
        geo.at(digit, fish.body | fish.fins),
        reads=geo.at(digit, union(geo.houses[house] for house in fish.bases)),
    )


def _prove(position: Position, digit: int, fish: _Fish) -> Proof:
    say = position.say
    bases, covers = say.houses(fish.bases), say.houses(fish.covers)
    count = NUMBERS[len(fish.bases)]
    line, cross = ("row", "column") if fish.bases[0] in position.geo.rows else ("column", "row")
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
        position.geo.at(digit, fish.body | fish.fins),
        reads=position.geo.at(digit, union(position.geo.houses[house] for house in fish.bases)),
    )
