"""Subsets: n cells of a house with only n digits (naked), or n digits with n cells (hidden)."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.logic.masks.names import NUMBERS
from sudoku_core.logic.searches.sets import hidden_sets, naked_sets


def naked(size: int, marks: Marks) -> Iterator[Finding]:
    """Find cells of a house that hold only as many digits as there are cells."""
    geo = marks.geo
    for house, cells, digits in naked_sets(marks, size):
        remove = marks.open & geo.across(digits, geo.houses[house] & ~cells)
        yield Finding(0, remove, partial(_prove_naked, marks, house, cells, digits))


def hidden(size: int, marks: Marks) -> Iterator[Finding]:
    """Find digits that have only as many places in a house as there are digits."""
    geo = marks.geo
    for house, cells, digits in hidden_sets(marks, size):
        remove = marks.open & (cells * geo.every_digit) & ~geo.across(digits, cells)
        yield Finding(0, remove, partial(_prove_hidden, marks, house, cells, digits))


def direct_hidden(size: int, marks: Marks) -> Iterator[Finding]:
    """Find a hidden subset that leaves another digit one place in the same house."""
    geo = marks.geo
    for house, cells, digits in hidden_sets(marks, size):
        rest = geo.houses[house] & ~cells
        for digit, places in enumerate(marks.places):
            if places & cells and (places & rest).bit_count() == 1:
                prove = partial(_prove_direct, marks, house, cells, digits, digit)
                yield Finding(geo.at(digit, places & rest), 0, prove)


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
