"""Areas of a board: a killer's cages, and a jigsaw's regions.

Most divisions of a board into regions have no solution, and a search can take long to show it. So
they are bent around a grid that is already full: two of them trade cells that hold the same digit.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from math import ceil, isqrt, sqrt
from random import Random
from typing import Any

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.grid import Grid
from sudoku_core.rules import Cage
from sudoku_core.solving.chance import shuffled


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


_LARGEST = 6
_COVER = 0.65  # the share of the board that cages take up at most, beside other clues
_LONGEST_OUTLINE = 12  # of a cage: five cells in any shape, or six that do not straggle


def cages(solution: Grid, rng: Random, richness: float) -> list[Cage]:
    """Cut the whole grid into cages. The greater the `richness`, the smaller they are."""
    return _cut(solution, rng, solution.shape.cells, richness)


def some_cages(solution: Grid, rng: Random, richness: float) -> list[Cage]:
    """Return cages here and there, which leave other kinds of clue something to say."""
    every = shuffled(rng, [cage for cage in cages(solution, rng, 0.9) if len(cage.cells) > 1])
    return every[: round(_COVER * richness * len(every))]


def joins(solution: Grid, rules: Sequence[Any]) -> Iterator[tuple[tuple[Cage, ...], list[Cage]]]:
    """Yield each two cages that could be one, and that one."""
    at = {cell: number for number, cage in enumerate(rules) for cell in cage.cells}
    touching = {(at[cell], at.get(other, -1)) for cell in at for other in beside(cell)}
    for one, other in ((rules[a], rules[b]) for a, b in sorted(touching) if a < b):
        if _is_fit(solution, cells := one.cells + other.cells):
            yield (one, other), [_cage(solution, cells)]


def recut(solution: Grid, rng: Random, rules: Sequence[Any], cell: Cell) -> list[Cage]:
    """Return the cages, with those at and beside a cell cut again into small ones."""
    near = {cell, *beside(cell)}
    kept = [cage for cage in rules if near.isdisjoint(cage.cells)]
    freed = [own for cage in rules if cage not in kept for own in cage.cells]
    return kept + _cut(solution, rng, freed, 1)


def _cut(solution: Grid, rng: Random, cells: Iterable[Cell], richness: float) -> list[Cage]:
    free = dict.fromkeys(shuffled(rng, sorted(cells)))
    areas: list[list[Cell]] = []
    while free:
        # Starting in the tightest corner leaves few cells stranded.
        area = [min(free, key=lambda cell: contacts(cell, free))]
        del free[area[0]]
        wanted = 2 + int(rng.random() * (1.5 + 5 * (1 - richness)))
        while len(area) < wanted:
            around = [other for own in area for other in beside(own) if other in free]
            fitting = [cell for cell in around if _is_fit(solution, [*area, cell])]
            if not fitting:
                break
            area.append(max(fitting, key=lambda cell: contacts(cell, area) + 1.5 * rng.random()))
            del free[area[-1]]
        areas.append(area)
    for lone in areas:
        if len(lone) == 1:
            hosts = [a for a in areas if contacts(lone[0], a) and _is_fit(solution, a + lone)]
            if hosts:
                min(hosts, key=len).append(lone.pop())
    return [_cage(solution, area) for area in areas if area]


def _is_fit(solution: Grid, cells: Collection[Cell]) -> bool:
    return (
        len(cells) <= min(_LARGEST, solution.shape.size - 1)
        and len({solution[cell] for cell in cells}) == len(cells)
        and perimeter(cells) <= _LONGEST_OUTLINE
    )


def _cage(solution: Grid, cells: Collection[Cell]) -> Cage:
    return Cage(cells, sum(solution[cell] for cell in cells))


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
