"""Random choices that a seed fixes, and Sudoku's symmetries: a grid's disguises and its one form.

Of a generator's methods, Python promises only that `random()` keeps its numbers for a seed.

Two grids are equivalent if one becomes the other by renaming the digits, reordering the bands, the
stacks and the lines within each, and, where boxes are square, swapping rows with columns.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from numbers import Integral
from random import Random
from typing import TypeVar

from sudoku_core.engines import classic
from sudoku_core.errors import GridError, OptionError
from sudoku_core.grid import Grid, GridLike, as_grid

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
    places = [row + col for row in rows for col in cols]
    if shape.solution:
        shape = shape.credited(solution=[names[shape.solution[at]] for at in places])
    return Grid([names[grid.cells[at]] for at in places], shape)


def canonical(grid: GridLike) -> Grid:
    """Return the grid that stands for all those equivalent to this one, on any engine.

    It has no setter's solution. A variant has other symmetries, and raises `GridError`.
    """
    grid = _plain(grid, "has a canonical form")
    form = classic.current().canonical(grid.shape.box_rows, grid.shape.box_cols, bytes(grid.cells))
    return Grid(form, grid.shape.credited(solution=()) if grid.shape.solution else grid.shape)


def canonical_block(block: bytes) -> bytes:
    """Return the canonical form of each line of a block, such as `solve_block` takes."""
    cells = classic.checked_block(block).translate(classic.TO_DIGITS, b"\n")
    text = classic.current().canonical(3, 3, cells).translate(classic.TO_LINES)
    return b"".join([text[at : at + 81] + b"\n" for at in range(0, len(text), 81)])


def shuffle(grid: GridLike, seed: Seed = None) -> Grid:
    """Return a random grid that is equivalent to this one. A seed always picks the same symmetry.

    So a puzzle and its solution stay a pair under one seed. A variant raises `GridError`.
    """
    rng = chance(str(seed) if isinstance(seed, Integral) else seed)
    return disguised(rng, _plain(grid, "can be shuffled"))


class Repeats:
    """Remembers puzzles, to tell one that is an earlier one again, perhaps in disguise.

    Only a classic grid has disguises, which are the grids equivalent to it.
    """

    def __init__(self) -> None:
        self._seen: set[Hashable] = set()

    def is_new(
        self, grid: Grid, solution: Grid | None = None, *, even_disguised: bool = True
    ) -> bool:
        """Say whether a puzzle repeats none so far, and if so remember it.

        From 9x9 up, to share a `solution` is to repeat. Smaller boards have so few puzzles that
        their disguises count only with `even_disguised`.
        """
        form = canonical(grid).to_line().encode() if grid.shape.is_classic else grid
        marks: set[Hashable] = {form}
        is_small = grid.shape.size < 9
        if is_small or solution:
            marks.add(solution.cells if solution and not is_small else grid)
        if not self._seen.isdisjoint([grid] if is_small and not even_disguised else marks):
            return False
        self._seen |= marks
        return True

    def in_block(self, block: bytes) -> list[int]:
        """Remember a block's lines, and return the places of those that are repeats."""
        places = []
        for place, form in enumerate(canonical_block(block).split()):
            if form in self._seen:
                places.append(place)
            self._seen.add(form)
        return places


def _plain(value: GridLike, what: str) -> Grid:
    grid = as_grid(value)
    if variant := grid.shape.variant:
        raise GridError(f"only a classic grid {what}, and this one is a variant ({variant})")
    return grid
