"""Sudoku's symmetries: the one form that equivalent grids share, and a random one of them.

Two grids are equivalent if one becomes the other by renaming the digits, reordering the bands, the
stacks and the lines within each, and, where boxes are square, swapping rows with columns.
"""

from __future__ import annotations

from operator import index

from sudoku_core.arguments import GridLike, as_grid
from sudoku_core.errors import GridError, OptionError
from sudoku_core.grid import TO_TEXT, Grid
from sudoku_core.solving.chance import disguised
from sudoku_core.solving.engines import classic
from sudoku_core.solving.engines.lines import TO_DIGITS, checked_block


def canonical(grid: GridLike) -> Grid:
    """Return the grid that stands for all those equivalent to this one, on any engine.

    A grid with rules or irregular regions has other symmetries, and raises `GridError`.
    """
    grid = _plain(grid, "has a canonical form")
    box = grid.shape.box_rows, grid.shape.box_cols
    return grid.with_cells(classic.current().canonical(*box, bytes(grid.cells)))


def canonical_block(block: bytes) -> bytes:
    """Return the canonical form of each line of a block, such as `solve_block` takes."""
    cells = checked_block(block).translate(TO_DIGITS, b"\n")
    text = classic.current().canonical(3, 3, cells).translate(TO_TEXT)
    return b"".join([text[at : at + 81] + b"\n" for at in range(0, len(text), 81)])


def shuffle(grid: GridLike, seed: int | str | None = None) -> Grid:
    """Return a random grid that is equivalent to this one. A seed always picks the same symmetry.

    So a puzzle and its solution stay a pair under one seed. A variant raises `GridError`.
    """
    from random import Random

    grid = _plain(grid, "can be shuffled")
    if not (seed is None or isinstance(seed, str) or hasattr(seed, "__index__")):
        raise OptionError(f"a seed is a whole number or text, not {seed!r}")
    text = seed if seed is None or isinstance(seed, str) else str(index(seed))
    return disguised(Random(text and text.encode(errors="surrogatepass")), grid)


def _plain(value: GridLike, what: str) -> Grid:
    grid = as_grid(value)
    if variant := grid.shape.variant:
        raise GridError(f"only a classic grid {what}, and this one is a variant ({variant})")
    return grid
