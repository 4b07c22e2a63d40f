"""Random choices that a seed fixes on every version of Python.

Of a generator's methods, Python promises only that `random()` keeps its numbers for a seed.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral
from random import Random
from typing import TypeVar

from sudoku_core.errors import OptionError
from sudoku_core.grid import Grid

T = TypeVar("T")
Seed = int | str | None


def chance(seed: Seed) -> Random:
    """Return the stream of random numbers that a seed stands for."""
    if seed is None:
        return Random()
    if isinstance(seed, str):
        # Random() encodes a text in this way too, but fails on a command line's stray bytes.
        return Random(seed.encode(errors="surrogatepass"))
    if not isinstance(seed, Integral):
        raise OptionError(f"a seed is a whole number or a text, not {seed!r}")
    # Random() drops a number's sign, which would make two seeds one.
    return Random(str(seed) if seed < 0 else int(seed))


def shuffled(rng: Random, items: Iterable[T]) -> list[T]:
    """Return the items in a random order."""
    draw = rng.random
    return sorted(items, key=lambda _: draw())


def pick(rng: Random, items: Sequence[T]) -> T:
    """Return one of the items."""
    return items[int(rng.random() * len(items))]


def disguised(rng: Random, grid: Grid) -> Grid:
    """Return a grid with the same logic: digits renamed, lines reordered, perhaps transposed."""
    shape = grid.shape

    def lines(width: int) -> list[int]:
        starts = shuffled(rng, range(0, shape.size, width))
        return [start + line for start in starts for line in shuffled(rng, range(width))]

    rows, cols = [row * shape.size for row in lines(shape.box_rows)], lines(shape.box_cols)
    names = [0, *shuffled(rng, shape.digits)]
    if shape.box_rows == shape.box_cols and rng.random() < 0.5:
        rows, cols = cols, rows
    return grid.with_cells([names[grid.cells[row + col]] for row in rows for col in cols])
