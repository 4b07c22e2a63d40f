"""A puzzle's givens: the patterns that they can keep, how many there are, and adding more."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from numbers import Integral
from random import Random

from sudoku_core.errors import OptionError
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, trusted
from sudoku_core.solving.chance import shuffled

Givens = int | tuple[int, int] | range | str
"""A number of givens, the fewest and the most, or either as text: `30` or `28-32`."""

# Where each symmetry sends a row and a column, when `last` is the last row's number.
_IMAGES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, col, last: (row, col),
    "rotate180": lambda row, col, last: (last - row, last - col),
    "rotate90": lambda row, col, last: (col, last - row),
    "mirror": lambda row, col, last: (row, last - col),
    "flip": lambda row, col, last: (last - row, col),
    "diagonal": lambda row, col, last: (col, row),
}
SYMMETRIES = tuple(_IMAGES)
"""A half turn, a quarter turn, left to right (`mirror`), top to bottom (`flip`), or diagonal."""


@cache
def orbits(size: int, symmetry: str) -> tuple[bytes, ...]:
    """Return the groups of cells, as indexes, that are all given or all blank."""
    found = set()
    for row, col in product(range(size), repeat=2):
        orbit = set()
        while (index := row * size + col) not in orbit:
            orbit.add(index)
            row, col = _IMAGES[symmetry](row, col, size - 1)
        found.add(bytes(sorted(orbit)))
    return tuple(sorted(found))


def wanted_counts(givens: Givens | None) -> range | None:
    """Return the numbers of givens that a request allows."""
    if givens is None or (isinstance(givens, range) and givens and givens.step > 0):
        return givens
    ends: list[object] = list(givens) if isinstance(givens, tuple | list) else [givens]
    if isinstance(givens, str) and re.fullmatch(r"\s*\d{1,4}\s*(-\s*\d{1,4}\s*)?", givens):
        ends = [int(end) for end in givens.split("-")]
    numbers = [int(end) for end in ends if isinstance(end, Integral)]
    if len(numbers) != len(ends) or len(ends) not in (1, 2) or numbers[0] > numbers[-1]:
        raise OptionError(f"givens are a number or a rising range, such as 28-32, not {givens!r}")
    return range(numbers[0], numbers[-1] + 1)


def possible_counts(groups: Sequence[bytes], fewest: int) -> list[int]:
    """Return the numbers from `fewest` that whole groups add up to, short of a full grid."""
    totals = {0}
    for group in groups:
        totals |= {total + len(group) for total in totals}
    return sorted(total for total in totals - {max(totals)} if total >= fewest)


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
    return trusted(grid, solution)
