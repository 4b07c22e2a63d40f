"""Areas of a board, as sets of cells: which touch, and how compact they are."""

from __future__ import annotations

from collections.abc import Collection

from sudoku_core.board.cell import Cell


def beside(cell: Cell) -> tuple[Cell, ...]:
    """Return the four cells that share a side with one. Some may be off the board."""
    row, col = cell
    return Cell(row - 1, col), Cell(row, col - 1), Cell(row, col + 1), Cell(row + 1, col)


def contacts(cell: Cell, area: Collection[Cell]) -> int:
    """Return how many of a cell's sides touch an area."""
    return sum(other in area for other in beside(cell))


def perimeter(area: Collection[Cell]) -> int:
    """Return the length of an area's outline. The shorter it is, the more compact the area."""
    return sum(4 - contacts(cell, area) for cell in area)


def is_connected(area: Collection[Cell]) -> bool:
    """Say whether an area is in one piece."""
    reached = [min(area)]
    for cell in reached:  # it grows as cells are found
        reached += [other for other in beside(cell) if other in area and other not in reached]
    return len(reached) == len(area)
