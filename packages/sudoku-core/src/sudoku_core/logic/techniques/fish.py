"""Fish: n houses whose places for a digit lie in n other houses, perhaps but for some fins."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, product

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.logic.techniques.subsets import locked_sets, transposed
from sudoku_core.logic.wording import NUMBERS
from sudoku_core.watching import check_in

_Fish = tuple[list[int], list[int], int]
"""The houses that each need the digit, those that it must then fill, and the cells of the fins."""


def in_lines(size: int, position: Position, is_finned: bool = False) -> Iterator[Finding]:
    """Find an X-wing, a swordfish or a jellyfish, or one with a few extra places in one box."""
    geo = position.geo
    for digit, in_rows in product(geo.digits, (True, False)):
        places = position.places[digit]
        lines, crossing = (geo.rows, geo.columns) if in_rows else (geo.columns, geo.rows)
        spots = _spots(geo.size, places, in_rows)
        width = geo.shape.box_cols if in_rows else geo.shape.box_rows
        for rows, columns in _finned(spots, size, width) if is_finned else locked_sets(spots, size):
            bases, covers = [lines[at] for at in each(rows)], [crossing[at] for at in each(columns)]
            in_bases, in_covers = places & geo.cells_in(bases), places & geo.cells_in(covers)
            fins = in_bases & ~in_covers
            if losers := in_covers & ~in_bases & geo.seeing(fins):
                prove = partial(_prove, position, digit, bases, covers, fins)
                yield Finding(0, geo.at(digit, losers), prove)


@lru_cache(maxsize=128)
def _spots(size: int, places: int, in_rows: bool) -> tuple[int, ...]:
    """Return, for each row or for each column, the crossing lines where it has one of `places`."""
    by_row = tuple([(places >> (row * size)) & ((1 << size) - 1) for row in range(size)])
    return by_row if in_rows else transposed(by_row)[:size]


@lru_cache(maxsize=256)
def _finned(spots: tuple[int, ...], size: int, width: int) -> list[tuple[int, int]]:
    """Return some lines, and as many that cross all their spots outside one band or stack."""
    chutes = [((1 << width) - 1) << start for start in range(0, len(spots), width)]
    narrow = [at for at, own in enumerate(spots) if 1 < own.bit_count() < size + width]
    found = []
    for bases in combinations(narrow, size):
        crossed = union(spots[base] for base in bases)
        for chute in chutes if size < crossed.bit_count() < size + width else ():
            room = size - (crossed & ~chute).bit_count()
            for inside in combinations(each(crossed & chute), room) if room > 0 else ():
                covers = (crossed & ~chute) | mask_of(inside)
                if all(spots[base] & covers for base in bases):
                    found.append((mask_of(bases), covers))
    return found


def franken(position: Position) -> Iterator[Finding]:
    """Find a fish in any houses, smallest first."""
    geo = position.geo
    for size, digit in product(range(2, 5 if geo.size <= 9 else 4), geo.digits):
        for losers, fish in _frankens(geo, position.places[digit], size).items():
            prove = partial(_prove, position, digit, *fish)
            yield Finding(0, geo.at(digit, losers), prove, size - 2)


@lru_cache(maxsize=256)
def _frankens(geo: Geometry, places: int, size: int) -> dict[int, _Fish]:
    """Find the cells that would leave some houses' places to be covered by one house too few."""

    def grow(bases: list[int], cells: int, others: list[int]) -> Iterator[_Fish]:
        covers = _covering(geo, cells, size - 1)
        if covers is not None and len(bases) == size:
            yield bases, covers, places & geo.cells_in(bases) & ~left
        elif covers is not None:
            for at, house in enumerate(others):
                if not (own := left & geo.houses[house]) & cells:
                    yield from grow([*bases, house], cells | own, others[at + 1 :])

    found: dict[int, _Fish] = {}
    for cell in each(_impossible(geo, places)):
        check_in()
        left = places & ~geo.peers[cell] & ~(1 << cell)
        houses = [h for h, cells in enumerate(geo.houses) if left & cells and not has(cells, cell)]
        if (fish := next(grow([], 0, houses), None)) and (fins := fish[2]):
            found.setdefault(places & geo.seeing(fins), fish)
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


def _covering(geo: Geometry, cells: int, most: int) -> list[int] | None:
    if not cells:
        return []
    for house in geo.houses_of[first(cells)] if most else ():
        if (rest := _covering(geo, cells & ~geo.houses[house], most - 1)) is not None:
            return [house, *rest]
    return None


def _prove(position: Position, digit: int, bases: list[int], covers: list[int], fins: int) -> Proof:
    geo, say, count = position.geo, position.say, NUMBERS[len(bases)]
    needy, filled = say.houses(bases), say.houses(covers)
    line, cross = ("row", "column") if bases[0] in geo.rows else ("column", "row")
    confined = f"in {needy}, {digit} can only go in {filled}"
    demand = f"{count} {line}s need {count} {digit}s, one in each of those {cross}s"
    if len(covers) < len(bases):
        reason = (
            f"without {say.cells(fins)}, {needy} would need {count} separate {digit}s, all within "
            f"{filled}, where there is room for only {NUMBERS[len(covers)]}. So "
            f"{say.true(geo.at(digit, fins))}, and a cell that {say.sees} each of them cannot be "
            f"{digit}."
        )
    elif fins:
        reason = (
            f"{confined}, or in the fin at {say.cells(fins)}. If {say.true(geo.at(digit, fins))}, "
            f"no cell that {say.sees} the fin can be. If not, these {demand}, and no other cell of "
            f"{filled} can be {digit}. So a cell that is ruled out both ways cannot be {digit}."
        )
    else:
        reason = f"{confined}. These {demand}. So no other cell of {filled} can be {digit}."
    reads = geo.at(digit, geo.cells_in(bases))
    return Proof(say.look_for(digit, *bases), reason, bases + covers, reads & position.open, reads)
