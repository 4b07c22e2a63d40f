"""Patterns that would give a puzzle two solutions, and so cannot come about in a proven one.

The candidates that stand in the way are the pattern's extras, and one of them must be true. These
arguments use only empty cells, so they hold whichever of the filled ones were givens. In a variant
they use only cells that no rule binds beyond its houses, since a swap could break such a rule.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, mask_of, picked, union
from sudoku_core.logic.geometry import Geometry, ruled_out
from sudoku_core.logic.position import Finding, Position, Proof, simplest_first
from sudoku_core.logic.techniques.subsets import tight_sets
from sudoku_core.logic.wording import NUMBERS

_LOOP_SURCHARGES = {4: 0, 6: 0, 8: 1}  # by cells, above the rectangle's or the loop's own rating
_LONGEST_LOOP_SURCHARGE = 4
_LARGEST_SUBSET = 8  # any that a 9x9 can have; larger boards have too many to try


class _Escape(NamedTuple):
    """What follows from one of the extras being true."""

    remove: int
    why: Callable[[], str]
    helpers: int = 0  # the cells that form a naked subset with the extras
    size: int = 0  # of that subset or of the hidden one beside it, less one


def unique_rectangle(position: Position) -> Iterator[Finding]:
    """Find four cells in two rows, two columns and two boxes that two digits could swap in."""
    return simplest_first(_loop_findings(position, rectangles=True))


def unique_loop(position: Position) -> Iterator[Finding]:
    """Find six or more cells that two digits could swap in."""
    return simplest_first(_loop_findings(position, rectangles=False))


def hidden_rectangle(position: Position) -> Iterator[Finding]:
    """Find a candidate that would force the other three corners of such a rectangle."""
    geo, places = position.geo, position.places
    for one, other in combinations(geo.digits, 2):
        for a, b, c, d in _rectangles(geo, places[one] & places[other] & ~geo.ruled_cells):
            sides = (1 << a) | (1 << d), (1 << b) | (1 << c)
            for near, far in (sides, sides[::-1]):
                corners = geo.at(one, near) | geo.at(other, far)
                for start in each(corners):
                    if len(forced := _forced_corners(position, corners, start)) == 3:
                        prove = partial(_prove_hidden, position, corners, start, forced)
                        yield Finding(0, 1 << start, prove)


def _rectangles(geo: Geometry, cells: int) -> Iterator[tuple[int, int, int, int]]:
    """Yield the corners of each rectangle that has two of them in every house it touches."""
    houses_of = _house_masks(geo)
    for a, d in combinations(each(cells), 2):
        shift = d % geo.size - a % geo.size
        b, c = a + shift, d - shift
        is_whole = shift > 0 and b != d and has(cells, b) and has(cells, c)
        if is_whole and houses_of[a] + houses_of[d] == houses_of[b] | houses_of[c]:
            yield a, b, c, d


def _forced_corners(position: Position, corners: int, start: int) -> list[tuple[int, int]]:
    """Return the corners that follow from one as singles, in order, each with its choice."""
    geo, true = position.geo, 1 << start
    forced: list[tuple[int, int]] = []
    while True:
        left = position.open & ~ruled_out(geo.seen, true)
        singles = (
            (corner, choice)
            for corner in each(corners & ~true)
            for choice in geo.choices_of[corner]
            if (choice & left) == 1 << corner
        )
        if not (single := next(singles, None)):
            return forced
        forced.append(single)
        true |= 1 << single[0]


def _prove_hidden(
    position: Position, corners: int, start: int, forced: list[tuple[int, int]]
) -> Proof:
    geo, say = position.geo, position.say
    cells, digits = geo.cells_of(corners), geo.digits_of(corners)
    boxes = sorted({geo.box_of(cell) for cell in each(cells)})
    singles = "; then ".join(f"{say.true(1 << c)} ({say.last_of(own)})" for c, own in forced)
    return Proof(
        f"Look for cells that share two candidates in {say.houses(boxes)}.",
        f"suppose {say.true(1 << start)}. Then {singles}. Now {say.digits(digits)} could swap "
        "places in these four cells, and the puzzle would have two solutions. It has only one.",
        boxes,
        geo.across(digits, cells),
        reads=union(choice for _, choice in forced),
    )


def bug(position: Position) -> Iterator[Finding]:
    """Find a board where, but for a few extras, every cell and digit has exactly two options."""
    geo, extras = position.geo, 0
    wide = geo.cells_of(position.open) & ~mask_of(position.pairs)
    if not 0 < wide.bit_count() <= geo.size or position.empty & geo.ruled_cells:
        return
    for digit in geo.digits:
        for house in geo.houses:
            here = position.places[digit] & house
            if here.bit_count() > 2 and (here & wide).bit_count() == 1:
                extras |= geo.at(digit, here & wide)
    grave = position.open & ~extras
    choices = (choice for candidate in each(position.open) for choice in geo.choices_of[candidate])
    if not extras or any((choice & grave).bit_count() != 2 for choice in choices):
        return
    if extras.bit_count() == 1:
        yield Finding(extras, 0, partial(_prove_bug, position, extras, None))
        return
    yield from simplest_first(
        Finding(
            0, way.remove, partial(_prove_bug, position, extras, way), 1 + way.helpers.bit_count()
        )
        for way in _escapes(position, extras)
    )


def _loop_findings(position: Position, rectangles: bool) -> Iterator[Finding]:
    geo = position.geo
    for cells, pair in _loops(position):
        size = cells.bit_count()
        extras = position.open & (cells * geo.every_digit) & ~geo.across(pair, cells)
        for way in _escapes(position, extras) if extras and (size == 4) == rectangles else ():
            surcharge = _LOOP_SURCHARGES.get(size, _LONGEST_LOOP_SURCHARGE)
            surcharge += min(way.size, 3)
            prove = partial(_prove_loop, position, cells, pair, extras, way)
            yield Finding(0, way.remove, prove, surcharge)


@lru_cache(maxsize=1)
def _loops(position: Position) -> list[tuple[int, int]]:
    """Return the cells and digits of each pattern that has two cells in every house it touches."""
    geo, options, found = position.geo, position.options, []
    houses_of = _house_masks(geo)

    def grow(cells: int, sides: tuple[int, int], roofs: int, extras: int) -> None:
        # Cells alternate between two sides, and each house choices a cell of both.
        unpaired = sides[0] ^ sides[1]
        if not unpaired:
            found.append((cells, pair))
            return
        house = first(unpaired)
        side = has(sides[0], house)
        for cell in each(usable & geo.houses[house] & ~cells):
            more = options[cell] & ~pair
            now_roofs, now_extras = roofs + bool(more), extras | more
            # Past two cells with extras, nothing follows unless the extras are all one digit.
            if not houses_of[cell] & sides[side] and (now_roofs < 3 or now_extras.bit_count() < 2):
                taken = sides[side] | houses_of[cell]
                now = (sides[0], taken) if side else (taken, sides[1])
                grow(cells | (1 << cell), now, now_roofs, now_extras)

    started = geo.ruled_cells
    for start in position.pairs:
        pair = options[start]
        usable = position.places[first(pair)] & position.places[pair.bit_length() - 1] & ~started
        if usable.bit_count() > 3 and has(usable, start):
            grow(1 << start, (houses_of[start], 0), 0, 0)
        started |= 1 << start
    return found


@lru_cache(maxsize=16)
def _house_masks(geo: Geometry) -> list[int]:
    return [mask_of(houses) for houses in geo.houses_of]


def _escapes(position: Position, extras: int) -> Iterator[_Escape]:
    geo = position.geo
    cells, digits = geo.cells_of(extras), geo.digits_of(extras)
    others = position.open & (cells * geo.every_digit) & ~extras
    if cells.bit_count() == 1:
        yield _Escape(others, partial(_why_one_cell, position, cells, digits))
        return
    if digits.bit_count() == 1 and (
        remove := position.open & geo.across(digits, geo.seeing(cells))
    ):
        yield _Escape(remove, partial(_why_one_digit, position, extras))
    for house in geo.houses_holding(cells):
        for digit in each(geo.digits_of(others) & ~digits) if cells.bit_count() == 2 else ():
            remove = others & ~geo.at(digit, cells)
            if (position.places[digit] & geo.houses[house]) == cells and remove:
                yield _Escape(remove, partial(_why_locked, position, cells, digits, digit, house))
        if digits.bit_count() > 1:
            yield from _subset_escapes(position, cells, digits, house)


def _subset_escapes(position: Position, cells: int, digits: int, house: int) -> Iterator[_Escape]:
    """Treat the extras as one more cell of the house, and find a naked subset with it."""
    geo = position.geo
    rest = list(each(geo.houses[house] & ~cells))
    masks = (digits, *[position.options[cell] for cell in rest])
    for size in range(digits.bit_count(), _LARGEST_SUBSET + 1):
        for chosen, used in tight_sets(masks, size, size):
            if not chosen & 1:
                continue
            helpers = picked(rest, chosen >> 1)
            remove = position.open & geo.across(used, geo.houses[house] & ~cells & ~helpers)
            if remove:
                why = partial(_why_subset, position, cells, digits, helpers, used, house)
                others = sum(map(bool, masks)) - size
                yield _Escape(remove, why, helpers, min(size - 1, others))


def _why_one_cell(position: Position, cells: int, digits: int) -> str:
    return f"So {position.say.cells(cells)} must be {position.say.digits(digits, 'or')}."


def _why_one_digit(position: Position, extras: int) -> str:
    digit, _ = position.geo.split(first(extras))
    say = position.say
    return f"So {say.true(extras)}, and a cell that {say.sees} each of them cannot be {digit}."


def _why_locked(position: Position, cells: int, digits: int, digit: int, house: int) -> str:
    say = position.say
    return (
        f"So one of {say.cells(cells)} is {say.digits(digits, 'or')}. They are also the only "
        f"places for {digit} in {say.house(house)}, so the other one is {digit}."
    )


def _why_subset(
    position: Position, cells: int, digits: int, helpers: int, used: int, house: int
) -> str:
    say = position.say
    return (
        f"So one of {say.cells(cells)} is {say.digits(digits, 'or')}. That cell and "
        f"{say.cells(helpers)} are {NUMBERS[used.bit_count()]} cells that use up "
        f"{say.digits(used)}, so the rest of {say.house(house)} cannot have those digits."
    )


def _prove_loop(position: Position, cells: int, pair: int, extras: int, way: _Escape) -> Proof:
    geo, say = position.geo, position.say
    boxes = sorted({geo.box_of(cell) for cell in each(cells)})
    return Proof(
        f"Look for cells that share two candidates in {say.houses(boxes)}.",
        f"if {say.cells(cells)} were all {say.digits(pair, 'or')}, the two digits could swap "
        f"places and the puzzle would have two solutions. It has only one. {way.why()}",
        boxes,
        geo.across(pair, cells) | extras | (position.open & (way.helpers * geo.every_digit)),
        reads=union(geo.houses[h] for c in each(cells) for h in geo.houses_of[c]) * geo.every_digit,
    )


def _prove_bug(position: Position, extras: int, way: _Escape | None) -> Proof:
    geo, say = position.geo, position.say
    cells = geo.cells_of(extras)
    houses = "row, column and box" if geo.shape.is_classic else "house"
    named = " and ".join(f"{d} at {say.cell(cell)}" for d, cell in map(geo.split, each(extras)))
    return Proof(
        "Look for the empty cells that have more than two candidates.",
        f"without {named}, every empty cell would have two candidates, and every digit two places "
        f"in each {houses} that lacks it. Such a board has two solutions or none, but "
        f"this puzzle has exactly one. {way.why() if way else 'So that candidate must be true.'}",
        [geo.box_of(cell) for cell in each(cells)],
        extras | (position.open & (way.helpers * geo.every_digit) if way else 0),
    )
