"""Where the twin guesses.

A candidate's *cost* estimates how much of the search is left once it is placed. It is learnt from
the last few times that it was: the more candidates that struck, the lower the cost, and a dead end
costs next to nothing. A search must try every digit of some cell, or every place of a digit in
some house, so it takes the cell or house whose costs add up to least. Of those options it
tries the dearest first, which leaves the most room for a solution.

A `Style` sets the rest. A house's sum counts for `house_tenths` tenths of a cell's. With `probes`,
every candidate is tried once before the first real guess, to measure its cost, and later tries move
that cost more slowly. With a `seed`, the guess among the options is random. `swaps` says that the
rules treat all digits alike: if a guess then finds no solution, neither would any other digit that
has just the same places.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from sudoku_core.solving.general.board import TwinBoard
from sudoku_core.solving.general.masks import digits_in, is_single, members

FIRST_COST = 600
DEAD_END_COST = 1
_DEAREST = 2047  # sixteen costs add up within 15 bits
_HALF_LIFE = 22  # striking so many candidates halves the cost


class TwinGuess(NamedTuple):
    """A digit, counted from 0, in a cell."""

    cell: int
    digit: int


def cost_of(struck: int) -> int:
    """Return the cost of a guess that struck so many candidates. Integers keep the twins equal."""
    halvings, rest = divmod(struck, _HALF_LIFE)
    return 1 + (_DEAREST - 1 - rest * (_DEAREST // 2) // _HALF_LIFE >> halvings)


def options(
    board: TwinBoard, costs: list[list[int]], houses: Iterable[int], house_tenths: int
) -> list[TwinGuess]:
    """Return the digits of the cheapest cell, or the places of a digit in a house."""
    least, cell = min(
        (sum([costs[cell][digit] for digit in digits_in(mask)]), cell)
        for cell, mask in enumerate(board.masks)
        if not is_single(mask)
    )
    best = [TwinGuess(cell, digit) for digit in digits_in(board.masks[cell])]
    least *= 10
    for house in houses:
        for digit, places in enumerate(board.places):
            if not is_single(spots := places & house):
                cells = members(spots)
                if (own := house_tenths * sum([costs[cell][digit] for cell in cells])) < least:
                    least, best = own, [TwinGuess(cell, digit) for cell in cells]
    return best
