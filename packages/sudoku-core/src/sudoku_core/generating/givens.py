"""How many givens a puzzle has: reading a request for a number, and adding givens to reach it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random

from sudoku_core.errors import OptionError
from sudoku_core.generating.basic import shuffled
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.shape import Shape

Givens = int | tuple[int, int] | str
"""A number of givens, the fewest and the most, or either as text: `30` or `28-32`."""

# Exhaustive searches have shown that no classic puzzle has fewer givens.
_FEWEST = {4: 4, 6: 8, 9: 17}


def wanted_counts(givens: Givens) -> range:
    """Return the numbers of givens that a request allows."""
    ends = list(givens) if isinstance(givens, tuple | list) else [givens]
    if isinstance(givens, str) and re.fullmatch(r"\s*\d{1,4}\s*(-\s*\d{1,4}\s*)?", givens):
        ends = [int(end) for end in givens.split("-")]
    numbers = [int(end) for end in ends if isinstance(end, Integral)]
    if len(numbers) != len(ends) or len(ends) not in (1, 2) or numbers[0] > numbers[-1]:
        raise OptionError(f"givens are a number or a rising range, such as 28-32, not {givens!r}")
    return range(numbers[0], numbers[-1] + 1)


def possible_counts(shape: Shape, groups: Sequence[bytes]) -> list[int]:
    """Return the numbers of givens that whole groups add up to, and that a puzzle can have."""
    totals = {0}
    for group in groups:
        totals |= {total + len(group) for total in totals}
    return sorted(total for total in totals if _FEWEST[shape.size] <= total < shape.size**2)


def padded(
    rng: Random, puzzle: Puzzle, groups: Sequence[bytes], most: int, suits: Callable[[Grid], bool]
) -> Puzzle:
    """Give more of the solution, a group of cells at a time, wherever the result still `suits`."""
    grid, solution = puzzle.givens, puzzle.solution
    blank = shuffled(rng, [group for group in groups if not grid.cells[group[0]]])
    # The small groups come last, to make up an exact number.
    for group in sorted(blank, key=len, reverse=True):
        if grid.filled + len(group) <= most:
            cells = bytearray(grid.cells)
            for cell in group:
                cells[cell] = solution.cells[cell]
            if suits(fuller := grid.with_cells(cells)):
                grid = fuller
    return proven(grid, solution)
