"""The classic engine in Python: an exact cover, packed so that a whole position is one integer.

A *constraint* must be met exactly once: each cell takes a digit, and each house takes each digit.
It owns a field of `size + 1` bits: one for each candidate that could still meet it, and above them
a flag that stays set while it is unmet. A candidate is in four constraints, so it has four bits.

The flags stop a borrow from crossing into the next field. One subtraction therefore acts on all the
constraints at once, and finds every naked and hidden single on the board.

A grid here is `bytes`, a digit a cell and 0 for a blank.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from math import isqrt
from typing import NamedTuple

from sudoku_core.board.shape import Shape, layout

# Dead ends in a row that the plain search may meet before it is taken to be lost.
_PATIENCE = 1000
_RESTART_PATIENCE = 30
_SOLUTIONS_PER_TICK = 1024

Tick = Callable[[int], object]
"""What a long count calls now and then, with the solutions so far. It may raise."""

Placement = tuple[int, int, int]
"""What a position keeps once a digit is placed, then the cell and the digit."""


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

    by_bit: list[Placement] = []
    for candidates in constraints:
        by_bit.append((0, 0, 0))  # A flag's place, which is never looked up.
        by_bit += [(keep[cell][digit], cell, digit) for cell, digit in candidates]
    return Cover(size, flags, empty, by_bit, keep, bits)


def search(cells: bytes, limit: int, tick: Tick | None = None) -> tuple[int, bytes | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    tables = cover(len(cells))
    position = tables.empty
    for cell, digit in enumerate(cells):
        if digit:
            if not position & tables.bits[cell][digit]:
                return 0, None
            position &= tables.keep[cell][digit]
    return _search_from(tables, position, cells, limit, tick)


def thin(solution: bytes, groups: Sequence[bytes]) -> bytes:
    """Blank each group of cells in turn, unless that would let in a second solution."""
    tables = cover(len(solution))
    keeps = [tables.keep[cell][digit] for cell, digit in enumerate(solution)]
    # later[i] is the position given by the cells that no group up to the i-th touches.
    position = tables.empty
    for cell in set(range(len(solution))).difference(*groups):
        position &= keeps[cell]
    later = []
    for group in reversed(groups):
        later.append(position)
        for cell in group:
            position &= keeps[cell]

    givens, kept = bytearray(solution), tables.empty
    for group in groups:
        position = kept & later.pop()
        # A second solution would have to differ from the first in one of these cells.
        if any(
            _search_from(tables, position ^ tables.bits[cell][solution[cell]], solution, 1)[0]
            for cell in group
        ):
            for cell in group:
                kept &= keeps[cell]
        else:
            for cell in group:
                givens[cell] = 0
    return bytes(givens)


def _search_from(
    tables: Cover, position: int, cells: bytes, limit: int, tick: Tick | None = None
) -> tuple[int, bytes | None]:
    """Search plainly; if that gets lost, start again and again, led by where it failed."""
    patience = _RESTART_PATIENCE
    failures: dict[int, int] = {}
    result = _explore(tables, position, cells, limit, _PATIENCE, None, tick)
    while result is None:
        result = _explore(tables, position, cells, limit, patience, failures, tick)
        patience *= 2
    return result


def _explore(
    tables: Cover,
    position: int,
    cells: bytes,
    limit: int,
    patience: int,
    failures: dict[int, int] | None,
    tick: Tick | None,
) -> tuple[int, bytes | None] | None:
    """Search depth first. Give up, with None, after `patience` dead ends in a row."""
    size, flags, by_bit = tables.size, tables.flags, tables.by_bit
    # A step back needs no undoing here: the next path writes over the cells of the last.
    digits = bytearray(cells)
    count, solution, dead_ends = 0, None, 0
    stack = [(position, 0)]
    while stack:
        position, forced = stack.pop()
        while True:
            while forced:
                keep, cell, digits[cell] = by_bit[forced.bit_length()]
                position &= keep
                forced &= keep

            unmet = position & flags
            if not unmet:
                count, dead_ends = count + 1, 0
                solution = solution or bytes(digits)
                if count == limit:
                    return count, solution
                if tick and count % _SOLUTIONS_PER_TICK == 0:
                    tick(count)
                break

            # `x & (x - 1)` drops the lowest candidate, and takes the flag if there is none.
            ones = unmet >> size
            rest = position & (position - ones)
            if rest & flags != unmet:
                dead_ends += 1
                if dead_ends > patience:
                    return None
                if failures is not None:
                    flag = (unmet ^ rest & flags).bit_length()
                    failures[flag] = failures.get(flag, 0) + 1
                break
            rest &= rest - ones
            singles = unmet ^ rest & flags
            if singles:
                forced = position & (singles - (singles >> size))
                continue

            flag = _most_failed(position, size, failures) if failures else 0
            while not flag:
                rest &= rest - ones
                flag = (unmet ^ rest & flags).bit_length()
            start = flag - 1 - size
            options = position >> start & (1 << size) - 1
            while others := options & options - 1:
                stack.append((position, (options ^ others) << start))
                options = others
            forced = options << start
    return count, solution


def _most_failed(position: int, size: int, failures: dict[int, int]) -> int:
    """Return the flag of the unmet constraint with the fewest candidates per failure, or 0."""
    best, best_score, field = 0, 0.5, (2 << size) - 1
    for flag, failed in failures.items():
        options = (position >> flag - 1 - size & field).bit_count() - 1
        if options > 0 and (score := (failed + 1) / options) > best_score:
            best, best_score = flag, score
    return best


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
