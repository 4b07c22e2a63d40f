"""Patterns that would give a puzzle two solutions, and so cannot come about in a proven one.

The candidates that stand in the way are the pattern's extras, and one of them must be true. These
arguments use only empty cells, so they hold whichever of the filled ones were givens. In a variant
they use only cells that no rule binds beyond its houses, since a swap could break such a rule.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, mask_of, picked, union
from sudoku_core.logic.geometry import NUMBERS, of_all, of_any
from sudoku_core.logic.position import Finding, Position, Proof, simplest_first
from sudoku_core.logic.techniques.covers import tight_sets

_LOOP_SURCHARGES = {4: 0, 6: 0, 8: 1}  # by cells, above the rectangle's or the loop's own rating
_LONGEST_LOOP_SURCHARGE = 4
_LARGEST_SUBSET = 8  # any that a 9x9 can have; larger boards have too many to try
_TWO_SOLUTIONS = "the puzzle would have two solutions. It has only one."


class _Escape(NamedTuple):
    """What follows from one of the extras being true."""

    remove: int
    why: str
    helpers: int = 0  # the cells that form a naked subset with the extras
    size: int = 0  # of that subset or of the hidden one beside it, less one


def unique_loop(is_rectangle: bool, position: Position) -> Iterator[Finding]:
    """Find four cells that two digits could swap in, or else six or more."""
    found = []
    for cells, pair in _loops(position):
        size, extras = cells.bit_count(), position.within(cells) & ~position.geo.across(pair, cells)
        for way in _escapes(position, extras) if extras and (size == 4) == is_rectangle else ():
            surcharge = _LOOP_SURCHARGES.get(size, _LONGEST_LOOP_SURCHARGE) + min(way.size, 3)
            prove = partial(_prove_loop, position, cells, pair, way)
            found.append(Finding(0, way.remove, prove, surcharge))
    return simplest_first(found)


@lru_cache(maxsize=1)
def _loops(position: Position) -> list[tuple[int, int]]:
    """Return the cells and digits of each pattern that has two cells in every house it touches."""
    geo, options, houses_of, found = position.geo, position.options, position.geo.house_masks, []

    def grow(cells: int, sides: tuple[int, int], roofs: int, extras: int) -> None:
        # Cells alternate between two sides, and each house needs a cell of both.
        if not (unpaired := sides[0] ^ sides[1]):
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
    for start in position.cells_with(2):
        pair = options[start]
        usable = of_all(position.places, pair) & ~started
        if usable.bit_count() > 3 and has(usable, start):
            grow(1 << start, (houses_of[start], 0), 0, 0)
        started |= 1 << start
    return found


def _escapes(position: Position, extras: int) -> Iterator[_Escape]:
    geo, say = position.geo, position.say
    cells, digits = geo.cells_of(extras), geo.digits_of(extras)
    others, either = position.within(cells) & ~extras, say.digits(digits, "or")
    if cells.bit_count() == 1:
        yield _Escape(others, f"So {say.cells(cells)} must be {either}.")
        return
    if digits.bit_count() == 1 and (remove := position.open & of_all(geo.seen, extras)):
        outcome = f"a cell that {say.sees} each of them cannot be {either}"
        yield _Escape(remove, f"So {say.true(extras)}, and {outcome}.")
    one_of, count = f"So one of {say.cells(cells)} is {either}.", digits.bit_count()
    for house in geo.houses_holding(cells):
        name, rest = say.house[house], geo.houses[house] & ~cells
        for digit in each(geo.digits_of(others) & ~digits) if cells.bit_count() == 2 else ():
            remove = others & ~geo.at(digit, cells)
            if (position.places[digit] & geo.houses[house]) == cells and remove:
                why = f"They are also the only places for {digit} in {name}"
                yield _Escape(remove, f"{one_of} {why}, so the other one is {digit}.")
        # The extras act as one more cell of the house, which may complete a naked subset.
        masks = (digits, *[position.options[cell] for cell in each(rest)])
        for size in range(count, _LARGEST_SUBSET + 1) if count > 1 else ():
            for chosen, used in tight_sets(masks, size, size):
                helpers = picked(list(each(rest)), chosen >> 1)
                if chosen & 1 and (remove := position.open & geo.across(used, rest & ~helpers)):
                    why = f"{one_of} That cell and {say.cells(helpers)} are {NUMBERS[size]} cells "
                    why += f"that use up {say.digits(used)}, so the rest of {name} cannot have "
                    why += "those digits."
                    yield _Escape(remove, why, helpers, min(size - 1, sum(map(bool, masks)) - size))


def _prove_loop(position: Position, cells: int, pair: int, way: _Escape) -> Proof:
    geo, say = position.geo, position.say
    swap = f"if {say.cells(cells)} were all {say.digits(pair, 'or')}, the two digits could swap"
    reason = f"{swap} places and {_TWO_SOLUTIONS} {way.why}"
    reads = union(geo.cells_in(geo.houses_of[cell]) for cell in each(cells)) * geo.every_digit
    return _proof(position, cells, reason, position.within(cells | way.helpers), reads)


def _proof(position: Position, cells: int, reason: str, candidates: int, reads: int) -> Proof:
    boxes = sorted({position.geo.box_of(1 << cell) for cell in each(cells)})
    where = f"Look for cells that share two candidates in {position.say.houses(boxes)}."
    return Proof(where, reason, boxes, candidates, reads)


def hidden_rectangle(position: Position) -> Iterator[Finding]:
    """Find a candidate that would force the other three corners of a unique rectangle."""
    geo, places, houses_of = position.geo, position.places, position.geo.house_masks
    for one, other in combinations(geo.digits, 2):
        cells = places[one] & places[other] & ~geo.ruled_cells
        for a, d in combinations(each(cells), 2):
            shift = d % geo.size - a % geo.size
            b, c = a + shift, d - shift
            is_whole = shift > 0 and b != d and has(cells, b) and has(cells, c)
            if is_whole and houses_of[a] + houses_of[d] == houses_of[b] | houses_of[c]:
                for near, far in permutations([mask_of((a, d)), mask_of((b, c))]):
                    yield from _forcing_corners(position, geo.at(one, near) | geo.at(other, far))


def _forcing_corners(position: Position, corners: int) -> Iterator[Finding]:
    """Find each of four candidates from which the others follow as singles."""
    geo = position.geo
    choices = [(1 << own, choice) for own in each(corners) for choice in geo.choices_of(own)]
    for start in each(corners):
        forced = {1 << start: 0}  # in order, each with its choice
        for _ in range(3):
            left = position.open & ~of_any(geo.seen, union(forced))
            singles = ((c, own) for c, own in choices if c not in forced and (left & own) == c)
            if not (single := next(singles, None)):
                break
            forced.update([single])
        else:
            yield Finding(0, 1 << start, partial(_prove_hidden, position, forced))


def _prove_hidden(position: Position, forced: dict[int, int]) -> Proof:
    geo, say, (start, *others) = position.geo, position.say, forced
    cells, digits = geo.cells_of(union(forced)), geo.digits_of(union(forced))
    singles = "; then ".join(say.forced(corner, forced[corner]) for corner in others)
    reason = (
        f"suppose {say.true(start)}. Then {singles}. Now {say.digits(digits)} could swap places in "
        f"these four cells, and {_TWO_SOLUTIONS}"
    )
    return _proof(position, cells, reason, geo.across(digits, cells), union(forced.values()))


def bug(position: Position) -> Iterator[Finding]:
    """Find a board where, but for a few extras, every cell and digit has exactly two options."""
    geo, extras = position.geo, 0
    wide = geo.cells_of(position.open) & ~mask_of(position.cells_with(2))
    if not 0 < wide.bit_count() <= geo.size or position.empty & geo.ruled_cells:
        return
    for digit, house in product(geo.digits, geo.houses):
        here = position.places[digit] & house
        if here.bit_count() > 2 and (here & wide).bit_count() == 1:
            extras |= geo.at(digit, here & wide)
    grave, prove = position.open & ~extras, partial(_prove_bug, position, extras)
    choices = (choice for candidate in each(position.open) for choice in geo.choices_of(candidate))
    if not extras or any((choice & grave).bit_count() != 2 for choice in choices):
        return
    if extras.bit_count() == 1:
        yield Finding(extras, 0, partial(prove, _Escape(0, "So that candidate must be true.")))
        return
    yield from simplest_first(
        Finding(0, way.remove, partial(prove, way), 1 + way.helpers.bit_count())
        for way in _escapes(position, extras)
    )


def _prove_bug(position: Position, extras: int, way: _Escape) -> Proof:
    geo, say = position.geo, position.say
    houses = "row, column and box" if geo.shape.is_classic else "house"
    named = " and ".join(f"{c // geo.area + 1} at {say.cell[c % geo.area]}" for c in each(extras))
    reason = f"without {named}, every empty cell would have two candidates, and every digit two "
    reason += f"places in each {houses} that lacks it. Such a board has two solutions or none, "
    reason += f"but this puzzle has exactly one. {way.why}"
    where = "Look for the empty cells that have more than two candidates."
    boxes = [geo.box_of(1 << cell) for cell in each(geo.cells_of(extras))]
    return Proof(where, reason, boxes, extras | position.within(way.helpers))
