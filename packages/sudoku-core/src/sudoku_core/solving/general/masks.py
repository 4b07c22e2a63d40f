"""Sets as integers: digit `d` is bit `d - 1`, and the cell at place `i` is bit `i`."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache


def digit_mask(digits: Iterable[int]) -> int:
    """Return the mask of some different digits."""
    return sum(1 << digit - 1 for digit in digits)


def cell_mask(cells: Iterable[int]) -> int:
    """Return the mask of some different cells."""
    return sum([1 << cell for cell in cells])


def members(mask: int) -> list[int]:
    """Return the places of the set bits, lowest first."""
    places = []
    while mask:
        lowest = mask & -mask
        places.append(lowest.bit_length() - 1)
        mask ^= lowest
    return places


@cache
def digits_in(mask: int) -> tuple[int, ...]:
    """Do as `members` for a mask of digits, which are few enough to keep the answers."""
    return tuple(members(mask))


def is_single(mask: int) -> bool:
    """Say whether a mask has at most one member."""
    return not mask & mask - 1
