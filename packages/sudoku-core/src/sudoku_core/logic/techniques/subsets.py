"""Subsets: n cells of a house with only n digits (naked), or n digits with n cells (hidden)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudoku_core.logic.geometry import each
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.logic.names import NUMBERS
from sudoku_core.logic.sets import picked, tight_sets


def naked(size: int, marks: Marks) -> Iterator[Finding]:
    """Find cells of a house that hold only as many digits as there are cells."""
    geo = marks.geo
    for house, options in enumerate(marks.by_house):
        for chosen, digits in tight_sets(options).locked[size]:
            cells = picked(geo.members[house], chosen)
            remove = marks.open & geo.across(digits, geo.houses[house] & ~cells)
            if remove and all(options[position].bit_count() > 1 for position in each(chosen)):
                yield Finding(0, remove, partial(_prove_naked, marks, house, cells, digits))


def hidden(size: int, marks: Marks) -> Iterator[Finding]:
    """Find digits that have only as many places in a house as there are digits."""
    for house, cells, digits, remove in _hidden_sets(size, marks):
        yield Finding(0, remove, partial(_prove_hidden, marks, house, cells, digits))


def direct_hidden(size: int, marks: Marks) -> Iterator[Finding]:
    """Find a hidden subset that leaves another digit one place in the same house."""
    geo = marks.geo
    for house, cells, digits, remove in _hidden_sets(size, marks):
        for digit in each(geo.digits_of(remove)):
            left = marks.places[digit] & geo.houses[house] & ~cells
            if left.bit_count() == 1:
                prove = partial(_prove_direct, marks, house, cells, digits, digit)
                yield Finding(geo.at(digit, left), 0, prove)


def _hidden_sets(size: int, marks: Marks) -> Iterator[tuple[int, int, int, int]]:
    """Yield a house, the cells, the digits, and the other candidates of those cells."""
    geo = marks.geo
    for house, options in enumerate(marks.by_house):
        # A hidden subset is what a naked one leaves of the house.
        locked, _, (empty, missing) = tight_sets(options)
        rest = empty.bit_count() - size
        for others, taken in locked[rest] if rest > 0 else ():
            cells, digits = picked(geo.members[house], empty & ~others), missing & ~taken
            remove = marks.open & geo.across(taken, cells)
            if (
                remove
                and digits.bit_count() == size
                and all((marks.places[digit] & cells).bit_count() > 1 for digit in each(digits))
            ):
                yield house, cells, digits, remove


def _prove_naked(marks: Marks, house: int, cells: int, digits: int) -> Proof:
    say = marks.say
    count = NUMBERS[cells.bit_count()]
    return Proof(
        f"Look at the candidates in {say.house(house)}.",
        f"{say.cells(cells)} can only be {say.digits(digits, 'or')}. These {count} cells use up "
        f"those {count} digits, so no other cell of {say.house(house)} can have them.",
        [house],
        marks.open & marks.geo.across(digits, cells),
    )


def _prove_hidden(marks: Marks, house: int, cells: int, digits: int) -> Proof:
    say = marks.say
    count = NUMBERS[cells.bit_count()]
    return Proof(
        f"Look at where the missing digits of {say.house(house)} can go.",
        f"in {say.house(house)}, {say.digits(digits)} can only go in {say.cells(cells)}. "
        f"These {count} digits fill those {count} cells, so no other digit can go there.",
        [house],
        marks.open & marks.geo.across(digits, cells),
    )


def _prove_direct(marks: Marks, house: int, cells: int, digits: int, digit: int) -> Proof:
    proof = _prove_hidden(marks, house, cells, digits)
    outcome = f"That leaves {digit} one place in {marks.say.house(house)}."
    return proof._replace(reason=f"{proof.reason} {outcome}")
