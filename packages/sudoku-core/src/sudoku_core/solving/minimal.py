"""Minimal puzzles: those that would have a second solution without any one of their givens."""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_core.arguments import GridLike, as_grid
from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid
from sudoku_core.solving.single import has_classic_engine, only_solution, search_packed, solver_for
from sudoku_core.solving.watching import OnProgress, Progress, watcher


def spare_givens(
    grid: GridLike, *, seconds: float | None = None, progress: OnProgress | None = None
) -> tuple[Cell, ...]:
    """Return the cells of the givens that could each be taken away alone.

    A grid that does not have exactly one solution raises a `PuzzleError`. `seconds` and `progress`
    are as for `count_solutions`.
    """
    return tuple(_spare(as_grid(grid), watcher(seconds, progress), together=False))


def is_minimal(
    grid: GridLike, *, seconds: float | None = None, progress: OnProgress | None = None
) -> bool:
    """Say whether a puzzle needs every one of its givens. See `spare_givens`."""
    return not any(_spare(as_grid(grid), watcher(seconds, progress), together=False))


def minimize(
    grid: GridLike, *, seconds: float | None = None, progress: OnProgress | None = None
) -> Grid:
    """Take away each given, in reading order, that the puzzle can then do without.

    The result is minimal and has the same solution. Its rules all stay. See `spare_givens`.
    """
    grid = as_grid(grid)
    for cell in _spare(grid, watcher(seconds, progress), together=True):
        grid = grid.place(*cell, 0)
    return grid


def _spare(grid: Grid, watch: OnProgress | None, *, together: bool) -> Iterator[Cell]:
    """Yield each given that can go: alone, or `together` with those that came before it."""
    only_solution(grid, watch)
    is_classic, digits = has_classic_engine(grid.shape), bytearray(grid.cells)
    for at, digit in enumerate(grid.cells):
        if digit:
            if watch:
                watch(Progress(0, 0, 0))
            digits[at] = 0
            if is_classic:
                is_spare = search_packed(bytes(digits), 2)[0] == 1
            else:  # a second solution would have to differ in this cell
                is_spare = (
                    not solver_for(grid.shape).other(digits, at, digit, watch=watch).solutions
                )
            digits[at] = 0 if is_spare and together else digit
            if is_spare:
                yield grid.shape.cells[at]
