"""How many givens a puzzle has: reading a request for a number, and adding givens to reach it."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from numbers import Integral
from random import Random

from sudoku_core.board.shape import Shape
from sudoku_core.errors import OptionError
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.solving.chance import shuffled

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


def fewest_givens(shape: Shape) -> int:
    """Return a number of givens below which a board has no puzzle."""
    # With two digits missing from the givens, they could change places.
    return _FEWEST.get(shape.size, shape.size - 1) if shape.is_classic else 0


def possible_counts(groups: Sequence[bytes], fewest: int) -> list[int]:
    """Return the numbers from `fewest` that whole groups add up to, short of a full grid."""
    totals = {0}
    for group in groups:
        totals |= {total + len(group) for total in totals}
    return sorted(total for total in totals - {max(totals)} if total >= fewest)


def why_not(counts: range, possible: Sequence[int]) -> str | None:
    """Say why none of the wanted numbers of givens is possible, if none is."""
    if any(count in counts for count in possible):
        return None
    if possible[0] < counts[0] < possible[-1]:
        return "that symmetry has no pattern of so many"
    return f"such a puzzle has from {possible[0]} to {possible[-1]}"


def with_givens(request: str, counts: range | None) -> str:
    """Return a request's description, with its numbers of givens at the end."""
    ends = dict.fromkeys((counts[0], counts[-1])) if counts else ()
    joint = " and" if request.endswith(" symmetry") else " with"
    return f"{request}{joint} {' to '.join(map(str, ends))} givens" if ends else request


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
