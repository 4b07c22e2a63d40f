"""The textbook search: depth first, on an explicit stack. It is written to be read.

It never looks ahead, so it can spend hours on a sparse grid whose contradiction lies in the last
rows. The engines are tested against it.
"""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_core.grid import Grid
from sudoku_core.shape import Cell


def solutions(grid: Grid) -> Iterator[Grid]:
    """Yield every solution, the smallest in reading order first."""
    if not grid.is_valid():
        return
    # Each entry is a copy of the grid, with the row and column that were filled last.
    stack = [(grid, 0, 0)]
    while stack:
        grid, row, col = stack.pop()  # After a dead end, this is the step back.
        empty = first_empty_cell(grid, row, col)
        if empty is None:
            yield grid
            continue
        row, col = empty
        # The candidates are the digits that fit the row, the column and the box. The last one
        # pushed is the first one tried, so push the largest first.
        for digit in sorted(grid.candidates(row, col), reverse=True):
            stack.append((grid.place(row, col, digit), row, col))


def first_empty_cell(grid: Grid, row: int, col: int) -> Cell | None:
    """Return the first blank in reading order, from this row and column on."""
    for cell in grid.shape.cells[grid.shape.index(row, col) :]:
        if grid[cell] == 0:
            return cell
    return None
