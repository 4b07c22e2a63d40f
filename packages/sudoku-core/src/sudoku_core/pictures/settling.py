"""From the chances in each cell to one grid. The rules may change a doubtful cell, and no other."""

from __future__ import annotations

from math import log

from sudoku_core.board.shape import Shape
from sudoku_core.grid import Grid
from sudoku_core.pictures.digits import SURE, Cells
from sudoku_core.solving import count_solutions

_LEAST_CHANCE = 0.003
_MOST_TRIES = 300


def confirmed(grid: Grid, cells: Cells, doubts: list[int]) -> set[int]:
    """Return the doubtful digits that a sound puzzle's others lead to. None may be a mere blot."""
    is_sound = count_solutions(grid) == 1
    inked = (at for at in doubts if grid.cells[at] and cells.chances[at, 0] < 1 - SURE)
    return {at for at in inked if is_sound and count_solutions(without(grid, [at])) == 1}


def without(grid: Grid, cells: list[int]) -> Grid:
    return grid.with_cells(0 if cell in cells else own for cell, own in enumerate(grid.cells))


def clashing(grid: Grid) -> set[int]:
    return {grid.shape.index(*cell) for clash in grid.conflicts() for cell in clash.cells}


def likeliest(cells: Cells, shape: Shape) -> Grid:
    """Return the grid as it looks, with a blank for what cannot be read."""
    return Grid((cells.kinds * (cells.kinds <= shape.size)).tolist(), shape)


def repaired(grid: Grid, cells: Cells, doubts: list[int]) -> Grid:
    """Return the likeliest reading that has one solution, or the grid itself if none is near."""
    readings = [(0.0, tuple(grid.cells))]  # each with its cost
    for cell in doubts:
        chances = cells.chances[cell, : cells.size + 1].tolist()
        # A blank is always an option, but the last one for a mark that cannot be read.
        chances[0] = max(chances[0] * (cells.kinds[cell] <= cells.size), _LEAST_CHANCE)
        readings = sorted(
            (cost - log(chance), (*digits[:cell], digit, *digits[cell + 1 :]))
            for digit, chance in enumerate(chances)
            if chance >= _LEAST_CHANCE
            for cost, digits in readings
        )[:_MOST_TRIES]
    grids = (grid.with_cells(digits) for _, digits in readings)
    return next((own for own in grids if count_solutions(own) == 1), grid)
