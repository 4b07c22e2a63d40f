"""A jigsaw's regions.

Most divisions of a board have no solution, and a search can take long to show it. So the regions
are bent around a grid that is already full: two of them trade cells that hold the same digit.
"""

from __future__ import annotations

from math import ceil, isqrt, sqrt
from random import Random

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.generating.setting.areas import contacts, is_connected, perimeter
from sudoku_core.grid import Grid
from sudoku_core.solving.chance import shuffled

_ROUNDS = 4  # in each, every two regions may trade once
_SLACK = 1.5  # how much longer than the shortest possible a region's outline may be


def plain_regions(size: int) -> list[int]:
    """Return compact regions for a side that has no boxes: a snake's path, cut into lengths."""
    height = isqrt(size - 1) + 1

    def along(cell: Cell) -> tuple[int, int, int]:
        band = cell.row // height
        return band, -cell.col if band % 2 else cell.col, cell.row

    cells = Shape.of_size(size).cells
    regions = {cell: place // size for place, cell in enumerate(sorted(cells, key=along))}
    return [regions[cell] for cell in cells]


def bent_regions(solution: Grid, rng: Random) -> list[int]:
    """Return the regions of a full grid, bent as far as its digits allow."""
    shape = solution.shape
    regions = [set(house.cells) for house in shape.houses[2 * shape.size :]]
    longest = _SLACK * 2 * ceil(2 * sqrt(shape.size))
    couples = [(one, other) for at, one in enumerate(regions) for other in regions[:at]]
    moved: set[Cell] = set()
    for _ in range(_ROUNDS):
        for one, other in shuffled(rng, couples):
            offered = {solution[cell]: cell for cell in other - moved if contacts(cell, one)}
            for cell in shuffled(rng, sorted(one - moved)) if offered else ():
                if solution[cell] not in offered:
                    continue
                traded = {cell, offered[solution[cell]]}
                results = one ^ traded, other ^ traded
                if all(perimeter(area) <= longest and is_connected(area) for area in results):
                    one ^= traded
                    other ^= traded
                    moved |= traded
                    break
    numbers = {cell: number for number, region in enumerate(regions) for cell in region}
    return [numbers[cell] for cell in shape.cells]


def is_irregular(shape: Shape) -> bool:
    """Say whether a board looks like a jigsaw: its regions are in one piece, and few are blocks."""
    regions = [house.cells for house in shape.houses[2 * shape.size :]]
    blocks = sum(
        len({row for row, _ in cells}) * len({col for _, col in cells}) == shape.size
        for cells in regions
    )
    return all(map(is_connected, regions)) and blocks <= 1 + shape.size // 12
