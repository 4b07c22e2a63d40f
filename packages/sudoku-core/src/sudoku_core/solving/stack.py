"""The textbook search: depth first, on an explicit stack. It is written to be read.

It never looks ahead, so it can spend hours on a sparse grid whose contradiction lies in the last
rows. The engines are tested against it.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Literal, NamedTuple

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid, GridLike, as_grid


class StackEvent(NamedTuple):
    """One action of the stack method, with the grid and the stack's height after it.

    `cell` is the one that was filled last, or None for the puzzle itself.
    """

    action: Literal["push", "pop", "dead end", "solution"]
    grid: Grid
    cell: Cell | None
    height: int

    def __str__(self) -> str:
        what = "the puzzle" if self.cell is None else f"{self.cell}={self.grid[self.cell]}"
        return f"{self.action} {what}, stack of {self.height}"


def trace(grid: GridLike) -> Iterator[StackEvent]:
    """Run the stack method, and yield all that it does. The smallest solution comes first."""
    grid = as_grid(grid)
    if not grid.is_valid():
        return
    # Each entry is a copy of the grid, with the cell that was filled last.
    stack: list[tuple[Grid, Cell | None]] = [(grid, None)]
    yield StackEvent("push", grid, None, len(stack))
    while stack:
        grid, last = stack.pop()  # After a dead end, this is the step back.
        yield StackEvent("pop", grid, last, len(stack))
        empty = first_empty_cell(grid)
        if empty is None:
            yield StackEvent("solution", grid, last, len(stack))
            continue
        # The candidates are the digits that fit the row, the column, the box and any other rule.
        candidates = grid.candidates(*empty)
        if not candidates:
            yield StackEvent("dead end", grid, last, len(stack))
        # The last one pushed is the first one tried, so push the largest first.
        for digit in sorted(candidates, reverse=True):
            fuller = grid.place(*empty, digit)
            stack.append((fuller, empty))
            yield StackEvent("push", fuller, empty, len(stack))


def first_empty_cell(grid: Grid) -> Cell | None:
    """Return the first blank in reading order."""
    return None if grid.is_full() else grid.shape.cells[grid.cells.index(0)]
