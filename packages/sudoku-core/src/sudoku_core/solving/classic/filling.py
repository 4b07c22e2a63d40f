"""Fill an empty grid as a list of random numbers directs. The C engine does exactly the same."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from math import isqrt

from sudoku_core.board.shape import Shape, layout


def fill(draws: Sequence[float]) -> bytes:
    """Return the first full grid of a search in reading order, with a draw in [0, 1) a cell.

    The draw picks which of the cell's candidates is tried first; the others follow in a ring.
    """
    size = isqrt(len(draws))
    houses_of, digits_outside = layout(Shape.of_size(size)).houses_of, _digits_outside(size)
    used, cells = [0] * (3 * size), bytearray(len(draws))

    def complete(cell: int) -> bool:
        if cell == len(cells):
            return True
        row, col, box = houses_of[cell]
        before = used[row], used[col], used[box]
        digits = digits_outside[before[0] | before[1] | before[2]]
        first = int(draws[cell] * len(digits))
        for digit in digits[first:] + digits[:first]:
            bit = 1 << digit - 1
            used[row], used[col], used[box] = before[0] | bit, before[1] | bit, before[2] | bit
            if complete(cell + 1):
                cells[cell] = digit
                return True
        used[row], used[col], used[box] = before
        return False

    complete(0)
    return bytes(cells)


@cache
def _digits_outside(size: int) -> list[tuple[int, ...]]:
    return [
        tuple(digit + 1 for digit in range(size) if not mask >> digit & 1)
        for mask in range(1 << size)
    ]
