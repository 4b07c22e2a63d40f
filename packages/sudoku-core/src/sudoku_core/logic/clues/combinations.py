"""All the combinations of different digits that some cells can hold, worked out at once.

A combination is a set of digits, so it is also a number below 2 ** size. A set of combinations is
then one integer, with a bit for each. Adding a digit to all that lack it is a mask and a shift.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache

from sudoku_core.logic.bits import each, mask_of

NOTHING_YET = 1
"""The set whose only combination is the empty one."""


class Combinations:
    """The tables for one size of board."""

    def __init__(self, size: int) -> None:
        self.lacking = [0] * (size + 1)  # by digit: the combinations without it
        self.adding_to = [NOTHING_YET] + [0] * (size * (size + 1) // 2)  # by total
        every = NOTHING_YET
        for digit in range(1, size + 1):
            shift = 1 << (digit - 1)
            self.lacking = [lacking | (lacking << shift) for lacking in self.lacking]
            self.lacking[digit] = every
            every |= every << shift
            for total in range(len(self.adding_to) - 1, digit - 1, -1):
                self.adding_to[total] |= self.adding_to[total - digit] << shift
        self._moves = lru_cache(maxsize=1024)(self._find_moves)

    def _find_moves(self, digits: int) -> list[tuple[int, int, int]]:
        return [(1 << digit, self.lacking[digit], 1 << (digit - 1)) for digit in each(digits)]

    def forward(self, options: Sequence[int]) -> list[int]:
        """Return the combinations that fill no cell, the first, the first two, and so on."""
        layers = [NOTHING_YET]
        for digits in options:
            before, after = layers[-1], 0
            for _, lacking, shift in self._moves(digits):
                after |= (before & lacking) << shift
            layers.append(after)
        return layers

    def backward(self, options: Sequence[int], layers: Sequence[int], wanted: int) -> list[int]:
        """Return each cell's digits that lead to one of the `wanted` combinations."""
        kept = [0] * len(options)
        for at in range(len(options) - 1, -1, -1):
            before, useful = layers[at], 0
            for own, lacking, shift in self._moves(options[at]):
                if sources := (wanted >> shift) & lacking & before:
                    useful |= sources
                    kept[at] |= own
            wanted = useful
        return kept

    def totals(self, combinations: int, count: int) -> list[int]:
        """Return what these combinations of `count` digits add up to, least first."""
        least, size = count * (count + 1) // 2, len(self.lacking) - 1
        possible = range(least, least + count * (size - count) + 1)
        return [total for total in possible if combinations & self.adding_to[total]]

    def common(self, combinations: int) -> int:
        """Return the digits that all these combinations have."""
        digits = range(1, len(self.lacking))
        return mask_of(digit for digit in digits if not combinations & self.lacking[digit])


@cache
def combinations_for(size: int) -> Combinations:
    """Return the tables for one size of board."""
    return Combinations(size)
