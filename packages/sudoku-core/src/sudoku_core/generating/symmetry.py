"""The patterns that a puzzle's givens can keep."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from itertools import product

from sudoku_core.board.shape import Shape
from sudoku_core.text import unknown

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


def orbits(shape: Shape, symmetry: str) -> tuple[bytes, ...]:
    """Return the groups of cells, as indexes, that are all given or all blank."""
    return _orbits(shape.size, symmetry)


@cache
def _orbits(size: int, symmetry: str) -> tuple[bytes, ...]:
    if symmetry not in _IMAGES:
        raise unknown("symmetry", symmetry, SYMMETRIES)
    found = set()
    for row, col in product(range(size), repeat=2):
        orbit = set()
        while (index := row * size + col) not in orbit:
            orbit.add(index)
            row, col = _IMAGES[symmetry](row, col, size - 1)
        found.add(bytes(sorted(orbit)))
    return tuple(sorted(found))
