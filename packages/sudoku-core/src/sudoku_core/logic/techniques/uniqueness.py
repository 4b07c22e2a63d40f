"""Patterns that would give a puzzle two solutions, and so cannot come about in a proven one.

The candidates that stand in the way are the pattern's extras, and one of them must be true. These
arguments use only empty cells, so they hold whichever of the filled ones were givens. In a variant
they use only cells that no rule binds beyond its houses, since a swap could break such a rule.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from sudoku_core.logic.bits import each, first, has, mask_of, picked
from sudoku_core.logic.marks import Finding, Marks, Proof, simplest_first
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.names import NUMBERS
from sudoku_core.logic.searches.sets import tight_sets

_LOOP_SURCHARGES = {4: 0, 6: 0, 8: 1}  # by cells, above the rectangle's or the loop's own rating
_LONGEST_LOOP_SURCHARGE = 4
_LARGEST_SUBSET = 8  # any that a 9x9 can have; larger boards have too many to try


class _Escape(NamedTuple):
    """What follows from one of the extras being true."""

    remove: int
    why: Callable[[], str]
    helpers: int = 0  # the cells that form a naked subset with the extras


def unique_rectangle(marks: Marks) -> Iterator[Finding]:
    """Find four cells in two rows, two columns and two boxes that two digits could swap in."""
    return simplest_first(_loop_findings(marks, rectangles=True))


def unique_loop(marks: Marks) -> Iterator[Finding]:
    """Find six or more cells that two digits could swap in."""
    return simplest_first(_loop_findings(marks, rectangles=False))


def bug(marks: Marks) -> Iterator[Finding]:
    """Find a board where, but for a few extras, every cell and digit has exactly two options."""
    geo, extras = marks.geo, 0
    wide = geo.cells_of(marks.open) & ~mask_of(marks.pairs)
    if not 0 < wide.bit_count() <= geo.size or marks.empty & geo.ruled_cells:
        return
    for digit in geo.digits:
        for house in geo.houses:
            here = marks.places[digit] & house
            if here.bit_count() > 2 and (here & wide).bit_count() == 1:
                extras |= geo.at(digit, here & wide)
    grave = marks.open & ~extras
    needs = (need for candidate in each(marks.open) for need in geo.needs_of[candidate])
    if not extras or any((need & grave).bit_count() != 2 for need in needs):
        return
    if extras.bit_count() == 1:
        yield Finding(extras, 0, partial(_prove_bug, marks, extras, None))
        return
    yield from simplest_first(
        Finding(0, way.remove, partial(_prove_bug, marks, extras, way), 1 + way.helpers.bit_count())
        for way in _escapes(marks, extras)
    )


def _loop_findings(marks: Marks, rectangles: bool) -> Iterator[Finding]:
    geo = marks.geo
    for cells, pair in _loops(marks):
        size = cells.bit_count()
        extras = marks.open & (cells * geo.every_digit) & ~geo.across(pair, cells)
        for way in _escapes(marks, extras) if extras and (size == 4) == rectangles else ():
            surcharge = _LOOP_SURCHARGES.get(size, _LONGEST_LOOP_SURCHARGE)
            surcharge += min(way.helpers.bit_count(), 3)
            prove = partial(_prove_loop, marks, cells, pair, extras, way)
            yield Finding(0, way.remove, prove, surcharge)


@lru_cache(maxsize=1)
def _loops(marks: Marks) -> list[tuple[int, int]]:
    """Return the cells and digits of each pattern that has two cells in every house it touches."""
    geo, options, found = marks.geo, marks.options, []
    houses_of = _house_masks(geo)

    def grow(cells: int, sides: tuple[int, int], roofs: int, extras: int) -> None:
        # Cells alternate between two sides, and each house needs a cell of both.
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
    for start in marks.pairs:
        pair = options[start]
        usable = marks.places[first(pair)] & marks.places[pair.bit_length() - 1] & ~started
        if usable.bit_count() > 3 and has(usable, start):
            grow(1 << start, (houses_of[start], 0), 0, 0)
        started |= 1 << start
    return found


@lru_cache(maxsize=16)
def _house_masks(geo: Geometry) -> list[int]:
    return [mask_of(houses) for houses in geo.houses_of]


def _escapes(marks: Marks, extras: int) -> Iterator[_Escape]:
    geo = marks.geo
    cells, digits = geo.cells_of(extras), geo.digits_of(extras)
    others = marks.open & (cells * geo.every_digit) & ~extras
    if cells.bit_count() == 1:
        yield _Escape(others, partial(_why_one_cell, marks, cells, digits))
        return
    if digits.bit_count() == 1 and (remove := marks.open & geo.across(digits, geo.seeing(cells))):
        yield _Escape(remove, partial(_why_one_digit, marks, extras))
    for house in geo.houses_holding(cells):
        for digit in each(geo.digits_of(others) & ~digits) if cells.bit_count() == 2 else ():
            remove = others & ~geo.at(digit, cells)
            if (marks.places[digit] & geo.houses[house]) == cells and remove:
                yield _Escape(remove, partial(_why_locked, marks, cells, digits, digit, house))
        if digits.bit_count() > 1:
            yield from _subset_escapes(marks, cells, digits, house)


def _subset_escapes(marks: Marks, cells: int, digits: int, house: int) -> Iterator[_Escape]:
    """Treat the extras as one more cell of the house, and find a naked subset with it."""
    geo = marks.geo
    rest = list(each(geo.houses[house] & ~cells))
    masks = (digits, *[marks.options[cell] for cell in rest])
    for size in range(digits.bit_count(), _LARGEST_SUBSET + 1):
        for chosen, used in tight_sets(masks, size, 0):
            if not chosen & 1:
                continue
            helpers = picked(rest, chosen >> 1)
            remove = marks.open & geo.across(used, geo.houses[house] & ~cells & ~helpers)
            if remove:
                why = partial(_why_subset, marks, cells, digits, helpers, used, house)
                yield _Escape(remove, why, helpers)


def _why_one_cell(marks: Marks, cells: int, digits: int) -> str:
    return f"So {marks.say.cells(cells)} must be {marks.say.digits(digits, 'or')}."


def _why_one_digit(marks: Marks, extras: int) -> str:
    digit, _ = marks.geo.split(first(extras))
    say = marks.say
    return f"So {say.true(extras)}, and a cell that {say.sees} each of them cannot be {digit}."


def _why_locked(marks: Marks, cells: int, digits: int, digit: int, house: int) -> str:
    say = marks.say
    return (
        f"So one of {say.cells(cells)} is {say.digits(digits, 'or')}. They are also the only "
        f"places for {digit} in {say.house(house)}, so the other one is {digit}."
    )


def _why_subset(marks: Marks, cells: int, digits: int, helpers: int, used: int, house: int) -> str:
    say = marks.say
    return (
        f"So one of {say.cells(cells)} is {say.digits(digits, 'or')}. That cell and "
        f"{say.cells(helpers)} are {NUMBERS[used.bit_count()]} cells that use up "
        f"{say.digits(used)}, so the rest of {say.house(house)} cannot have those digits."
    )


def _prove_loop(marks: Marks, cells: int, pair: int, extras: int, way: _Escape) -> Proof:
    geo, say = marks.geo, marks.say
    boxes = sorted({geo.box_of(cell) for cell in each(cells)})
    return Proof(
        f"Look for cells that share two candidates in {say.houses(boxes)}.",
        f"if {say.cells(cells)} were all {say.digits(pair, 'or')}, the two digits could swap "
        f"places and the puzzle would have two solutions. It has only one. {way.why()}",
        boxes,
        geo.across(pair, cells) | extras | (marks.open & (way.helpers * geo.every_digit)),
    )


def _prove_bug(marks: Marks, extras: int, way: _Escape | None) -> Proof:
    geo, say = marks.geo, marks.say
    cells = geo.cells_of(extras)
    houses = "row, column and box" if geo.shape.is_classic else "house"
    named = " and ".join(f"{d} at {say.cell(cell)}" for d, cell in map(geo.split, each(extras)))
    return Proof(
        "Look for the empty cells that have more than two candidates.",
        f"without {named}, every empty cell would have two candidates, and every digit two places "
        f"in each {houses} that lacks it. Such a board has two solutions or none, but "
        f"this puzzle has exactly one. {way.why() if way else 'So that candidate must be true.'}",
        [geo.box_of(cell) for cell in each(cells)],
        extras | (marks.open & (way.helpers * geo.every_digit) if way else 0),
    )
