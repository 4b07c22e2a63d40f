"""Locked candidates and subsets: a few options that use up all there is.

Pointing goes from a box to a line, and claiming from a line to a box; a region, a diagonal or any
other extra house counts as a box. A subset is n cells of a house with only n digits (naked), or n
digits with n cells (hidden). The direct forms leave a hidden single at once, so need no notes.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudoku_core.board.bits import each, has, picked, union
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.logic.wording import NUMBERS


def locked(from_line: bool, position: Position) -> Iterator[Finding]:
    """Find a digit whose places in one house all lie in another."""
    for digit, base, cover, losers in _locks(position, from_line):
        prove = partial(_prove_locked, position, digit, base, cover)
        yield Finding(0, position.geo.at(digit, losers), prove)


def direct_locked(from_line: bool, position: Position) -> Iterator[Finding]:
    """Find locked candidates that leave the digit one place in another house of the same kind."""
    geo = position.geo
    for digit, base, cover, losers in _locks(position, from_line):
        for house in geo.kind_of(base):
            cells = geo.houses[house]
            left = position.places[digit] & cells & ~losers
            if cells & losers and left.bit_count() == 1:
                prove = partial(_prove_direct_locked, position, digit, base, cover, house)
                yield Finding(geo.at(digit, left), 0, prove)


def _locks(position: Position, from_line: bool) -> Iterator[tuple[int, int, int, int]]:
    houses, digits = position.geo.houses, list(enumerate(position.places))
    for base, covers in _covers(position.geo, from_line):
        several = [(d, places) for d, places in digits if (places & houses[base]).bit_count() > 1]
        for cover, outside, beyond in covers:
            for digit, places in several:
                if not places & outside and places & beyond:
                    yield digit, base, cover, places & beyond


@lru_cache(maxsize=32)
def _covers(geo: Geometry, from_line: bool) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """Return each base with the houses that cross it, and the cells of each alone."""
    lines, houses = 2 * geo.size, list(enumerate(geo.houses))
    return [
        (base, [(h, own & ~c, c & ~own) for h, c in houses if 1 < (own & c).bit_count() < geo.size])
        for base, own in (houses[:lines] if from_line else houses[lines:])
    ]


def common_peers(position: Position) -> Iterator[Finding]:
    """Find a cell that sees all of a digit's places in a house, though by different rules."""
    for digit in position.geo.digits:
        for house, losers in _overlooked(position.geo, position.places[digit]):
            yield Finding(
                0, position.geo.at(digit, losers), partial(_prove_seen, position, digit, house)
            )


@lru_cache(maxsize=64)
def _overlooked(geo: Geometry, places: int) -> list[tuple[int, int]]:
    return [
        (house, losers)
        for house, cells in enumerate(geo.houses)
        if (places & cells).bit_count() > 1 and (losers := places & geo.seeing(places & cells))
    ]


# A step changes few houses, so most answers are still good at the next step.
@lru_cache(maxsize=8192)
def tight_sets(masks: tuple[int, ...], size: int, width: int) -> list[tuple[int, int]]:
    """Return each way to take `size` masks, none empty, that have `width` bits in all.

    It comes as a mask of their positions, with their union, and the lowest such mask is first.
    """
    narrow = [(1 << at, mask) for at, mask in enumerate(masks) if 0 < mask.bit_count() <= width]
    found = []

    def extend(below: int, left: int, chosen: int, bits: int) -> None:
        for index in range(left - 1, below):
            own, mask = narrow[index]
            count = (bits | mask).bit_count()
            if left > 1 and count <= width:
                extend(index, left - 1, chosen | own, bits | mask)
            elif count == width:
                found.append((chosen | own, bits | mask))

    extend(len(narrow), size, 0, 0)
    return found


@lru_cache(maxsize=8192)
def locked_sets(masks: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    """Return the tight sets of masks with several bits that take a bit from some other mask."""
    several = tuple([mask if mask.bit_count() > 1 else 0 for mask in masks])
    return [
        (chosen, bits)
        for chosen, bits in tight_sets(several, size, size)
        if bits & union(mask for at, mask in enumerate(masks) if not has(chosen, at))
    ]


@lru_cache(maxsize=2048)
def transposed(masks: tuple[int, ...]) -> tuple[int, ...]:
    """Return, for each bit, the positions of the masks that have it."""
    turned = [0] * (len(masks) + 1)
    for at, mask in enumerate(masks):
        for bit in each(mask):
            turned[bit] |= 1 << at
    return tuple(turned)


def naked(size: int, position: Position) -> Iterator[Finding]:
    """Find cells of a house that hold only as many digits as there are cells."""
    geo = position.geo
    for house, options in enumerate(position.by_house):
        for chosen, digits in locked_sets(options, size):
            cells = picked(geo.members[house], chosen)
            remove = position.open & geo.across(digits, geo.houses[house] & ~cells)
            yield Finding(0, remove, partial(_prove_naked, position, house, cells, digits))


def _hidden_sets(position: Position, size: int) -> Iterator[tuple[int, int, int]]:
    for house, options in enumerate(position.by_house):
        for digits, chosen in locked_sets(transposed(options), size):
            yield house, picked(position.geo.members[house], chosen), digits


def hidden(size: int, position: Position) -> Iterator[Finding]:
    """Find digits that have only as many places in a house as there are digits."""
    geo = position.geo
    for house, cells, digits in _hidden_sets(position, size):
        remove = position.open & (cells * geo.every_digit) & ~geo.across(digits, cells)
        yield Finding(0, remove, partial(_prove_hidden, position, house, cells, digits))


def direct_hidden(size: int, position: Position) -> Iterator[Finding]:
    """Find a hidden subset that leaves another digit one place in the same house."""
    geo = position.geo
    for house, cells, digits in _hidden_sets(position, size):
        rest = geo.houses[house] & ~cells
        for digit, places in enumerate(position.places):
            if places & cells and (places & rest).bit_count() == 1:
                prove = partial(_prove_direct_hidden, position, house, cells, digits, digit)
                yield Finding(geo.at(digit, places & rest), 0, prove)


def _prove_naked(position: Position, house: int, cells: int, digits: int) -> Proof:
    say = position.say
    count = NUMBERS[cells.bit_count()]
    return Proof(
        f"Look at the candidates in {say.house(house)}.",
        f"{say.cells(cells)} can only be {say.digits(digits, 'or')}. These {count} cells use up "
        f"those {count} digits, so no other cell of {say.house(house)} can have them.",
        [house],
        position.open & position.geo.across(digits, cells),
        reads=(cells * position.geo.every_digit) & ~position.geo.across(digits, cells),
    )


def _prove_hidden(position: Position, house: int, cells: int, digits: int) -> Proof:
    say = position.say
    count = NUMBERS[cells.bit_count()]
    return Proof(
        f"Look at where the missing digits of {say.house(house)} can go.",
        f"in {say.house(house)}, {say.digits(digits)} can only go in {say.cells(cells)}. "
        f"These {count} digits fill those {count} cells, so no other digit can go there.",
        [house],
        position.open & position.geo.across(digits, cells),
        reads=position.geo.across(digits, position.geo.houses[house] & ~cells),
    )


def _prove_direct_hidden(
    position: Position, house: int, cells: int, digits: int, digit: int
) -> Proof:
    proof = _prove_hidden(position, house, cells, digits)
    outcome = f"That leaves {digit} one place in {position.say.house(house)}."
    reads = proof.reads | position.geo.at(digit, position.geo.houses[house] & ~cells)
    return proof._replace(reason=f"{proof.reason} {outcome}", reads=reads)


def _prove_locked(position: Position, digit: int, base: int, cover: int) -> Proof:
    geo, say = position.geo, position.say
    cells = position.places[digit] & geo.houses[base]
    all_ = "Both" if cells.bit_count() == 2 else f"All {NUMBERS[cells.bit_count()]}"
    return Proof(
        f"Look at where {digit} can go in {say.house(base)}.",
        f"in {say.house(base)}, {digit} can only go in {say.cells(cells, 'or')}. {all_} are in "
        f"{say.house(cover)}, so no other cell of {say.house(cover)} can be {digit}.",
        [base, cover],
        geo.at(digit, cells),
        reads=geo.at(digit, geo.houses[base] & ~geo.houses[cover]),
    )


def _prove_direct_locked(
    position: Position, digit: int, base: int, cover: int, house: int
) -> Proof:
    geo, proof = position.geo, _prove_locked(position, digit, base, cover)
    return proof._replace(
        where=f"Look at {position.say.houses([base, house])}.",
        reason=f"{proof.reason} That leaves {digit} one place in {position.say.house(house)}.",
        houses=[base, house, cover],
        reads=proof.reads | geo.at(digit, geo.houses[house] & ~geo.houses[cover]),
    )


def _prove_seen(position: Position, digit: int, house: int) -> Proof:
    geo, say = position.geo, position.say
    cells = position.places[digit] & geo.houses[house]
    return Proof(
        f"Look at where {digit} can go in {say.house(house)}.",
        f"in {say.house(house)}, {digit} can only go in {say.cells(cells, 'or')}. So a cell "
        f"that sees each of them, by whatever rule, cannot be {digit}.",
        [house],
        geo.at(digit, cells),
        reads=geo.at(digit, geo.houses[house]),
    )
