"""The rules of a size as an exact cover, packed so that a whole position is one integer.

A *constraint* must be met exactly once: each cell takes a digit, and each house takes each digit.
It owns a field of `size + 1` bits: one for each candidate that could still meet it, and above them
a flag that stays set while it is unmet. A candidate is in four constraints, so it has four bits.

The flags stop a borrow from crossing into the next field. One subtraction therefore acts on all the
constraints at once, and finds every naked and hidden single on the board.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from sudoku_core.board.shape import Shape, layout


class Placement(NamedTuple):
    """A digit in a cell. `position & keep` is the position after it."""

    keep: int
    cell: int
    digit: int


class Cover(NamedTuple):
    """The tables of one size."""

    size: int
    flags: int  # the flag of every constraint
    empty: int  # the position of an empty grid
    by_bit: list[Placement]  # indexed by `bit_length()`, which counts from 1
    keep: list[list[int]]  # by cell and digit; a blank keeps everything
    bits: list[list[int]]  # by cell and digit: the candidate's own four bits


@cache
def cover(cell_count: int) -> Cover:
    """Return the tables for grids of so many cells, computed once."""
    size = round(cell_count**0.5)
    tables, width = layout(Shape.of_size(size)), size + 1
    digits = range(1, size + 1)
    # The cells' constraints come last, in the highest bits, where the search looks first.
    constraints = [
        [(cell, digit) for cell in house] for house in tables.members for digit in digits
    ]
    constraints += [[(cell, digit) for digit in digits] for cell in range(cell_count)]
    empty = (1 << len(constraints) * width) - 1

    bits = [[0] * width for _ in range(cell_count)]
    for number, candidates in enumerate(constraints):
        for bit, (cell, digit) in enumerate(candidates, number * width):
            bits[cell][digit] |= 1 << bit

    flags = 0
    keep = [[empty] * width for _ in range(cell_count)]
    for number, candidates in enumerate(constraints):
        flag = 1 << number * width + size
        flags |= flag
        unaffected = empty ^ flag ^ sum(bits[cell][digit] for cell, digit in candidates)
        for cell, digit in candidates:
            keep[cell][digit] &= unaffected

    placements = [
        [Placement(mask, cell, digit) for digit, mask in enumerate(masks)]
        for cell, masks in enumerate(keep)
    ]
    by_bit = []
    for candidates in constraints:
        by_bit.append(placements[0][0])  # A flag's place, which is never looked up.
        by_bit += [placements[cell][digit] for cell, digit in candidates]
    return Cover(size, flags, empty, by_bit, keep, bits)
