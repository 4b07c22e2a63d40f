"""What the variants draw on a full grid: cages, a jigsaw's regions, lines and dots.

A cage or a region is an *area*, which is a mask of cells. Lines and dots keep clear of each other.

Most divisions of a board into regions have no solution, and a search can take long to show it. So
they are bent around a grid that is already full: two of them trade cells that hold the same digit.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, product
from math import ceil, isqrt, sqrt
from random import Random
from typing import Any

from sudoku_core.board.bits import each, first, mask_of, union
from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule, Shape, layout
from sudoku_core.grid import Grid
from sudoku_core.rules import Arrow, Cage, Difference, Ratio, Thermometer
from sudoku_core.rules.base import neighbours, of_kind
from sudoku_core.rules.lines import OnLine
from sudoku_core.solving.shuffling import pick, shuffled

Path = tuple[Cell, ...]

_LARGEST_CAGE = 6
_LONGEST_OUTLINE = 12  # of a cage: five cells in any shape, or six that do not straggle
_CAGED = 0.65  # the share of the board that cages take up at most, beside other clues
_ROUNDS = 4  # in each, every two regions may trade once
_SLACK = 1.5  # how much longer than the shortest possible a region's outline may be
# Clockwise, so the even ones are straight and the odd ones diagonal.
_HEADINGS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_MOST_BENDS = 2
_SHORTEST = 3  # cells, with the bulb
_LINED = 0.62  # the share of the board that lines take up at most
_DOTTED = 0.85  # the share of the possible dots; with more, the easy steps solve nearly any grid


class _Plane:
    """Which cells of a board share a side."""

    def __init__(self, size: int) -> None:
        self._size, self.whole = size, (1 << size**2) - 1
        self._not_first = self.whole ^ mask_of(range(0, size**2, size))  # of a row

    def around(self, area: int) -> int:
        """Return the cells outside an area that touch it."""
        size, inner = self._size, self._not_first
        spread = area << 1 & inner | (area & inner) >> 1 | area << size | area >> size
        return spread & self.whole & ~area

    def outline(self, area: int) -> int:
        """Return the length of an area's outline. The shorter it is, the more compact the area."""
        across, down = area << 1 & area & self._not_first, area << self._size & area
        return 4 * area.bit_count() - 2 * (across.bit_count() + down.bit_count())

    def is_connected(self, area: int) -> bool:
        """Say whether an area is in one piece."""
        reached = area & -area
        while more := self.around(reached) & area:
            reached |= more
        return reached == area


_plane = cache(_Plane)


def cages(solution: Grid, rng: Random, richness: float) -> list[Cage]:
    """Cut the whole grid into cages. The greater the `richness`, the smaller they are."""
    return _cut(solution, rng, _plane(solution.shape.size).whole, richness)


def some_cages(solution: Grid, rng: Random, richness: float) -> list[Cage]:
    """Return cages here and there, which leave other kinds of clue something to say."""
    every = shuffled(rng, [cage for cage in cages(solution, rng, 0.9) if len(cage.cells) > 1])
    return every[: round(_CAGED * richness * len(every))]


def joins(solution: Grid, rules: Sequence[Any]) -> Iterator[tuple[tuple[Cage, ...], list[Cage]]]:
    """Yield each two cages that could be one, and that one."""
    plane, areas = _plane(solution.shape.size), [_area(solution, cage.cells) for cage in rules]
    for at, one in enumerate(areas):
        around = plane.around(one)
        for cage, other in zip(rules[:at], areas, strict=False):
            if around & other and _is_fit(solution, one | other):
                yield (cage, rules[at]), [_cage(solution, one | other)]


def recut(solution: Grid, rng: Random, rules: Sequence[Any], cell: Cell) -> list[Cage]:
    """Return the cages, with those at and beside a cell cut again into small ones."""
    own = _area(solution, [cell])
    near = own | _plane(solution.shape.size).around(own)
    areas = [(cage, _area(solution, cage.cells)) for cage in rules]
    freed = union(area for _, area in areas if area & near)
    return [cage for cage, area in areas if not area & near] + _cut(solution, rng, freed, 1)


def _cut(solution: Grid, rng: Random, free: int, richness: float) -> list[Cage]:
    plane, digits = _plane(solution.shape.size), solution.cells
    places = _places(solution)
    largest = min(_LARGEST_CAGE, solution.shape.size - 1)
    areas = []
    while free:
        cell = first(free)  # sweeping the board leaves few cells stranded
        area, able = 1 << cell, free & ~places[digits[cell]]
        for _ in range(min(2 + int(rng.random() * (1.5 + 5 * (1 - richness))), largest) - 1):
            near = [
                cell
                for cell in each(plane.around(area) & able)
                if plane.outline(area | 1 << cell) <= _LONGEST_OUTLINE
            ]
            if near:
                cell = pick(rng, near)
                area, able = area | 1 << cell, able & ~places[digits[cell]]
        areas.append(area)
        free ^= area
    for lone in [area for area in areas if area.bit_count() == 1]:
        around = plane.around(lone)
        hosts = [area for area in areas if area & around and _is_fit(solution, area | lone)]
        if hosts and lone in areas:
            areas[areas.index(min(hosts, key=int.bit_count))] |= lone
            areas.remove(lone)
    return [_cage(solution, area) for area in areas]


def _places(solution: Grid) -> list[int]:
    """Return, by digit, the cells that hold it."""
    places = [0] * (solution.shape.size + 1)
    for cell, digit in enumerate(solution.cells):
        places[digit] |= 1 << cell
    return places


def _is_fit(solution: Grid, area: int) -> bool:
    size, count = solution.shape.size, area.bit_count()
    return (
        count <= min(_LARGEST_CAGE, size - 1)
        and len({solution.cells[cell] for cell in each(area)}) == count
        and _plane(size).outline(area) <= _LONGEST_OUTLINE
    )


def _area(solution: Grid, cells: Iterable[Cell]) -> int:
    size = solution.shape.size
    return mask_of(row * size + col for row, col in cells)


def _cage(solution: Grid, area: int) -> Cage:
    names, members = solution.shape.cells, list(each(area))
    return Cage([names[cell] for cell in members], sum([solution.cells[cell] for cell in members]))


def plain_regions(size: int) -> list[int]:
    """Return compact regions for a side that has no boxes: a snake's path, cut into lengths."""
    height, cells = isqrt(size - 1) + 1, Shape.of_size(size).cells

    def along(cell: Cell) -> tuple[int, int, int]:
        band = cell.row // height
        return band, -cell.col if band % 2 else cell.col, cell.row

    snake = sorted(cells, key=along)
    return [snake.index(cell) // size for cell in cells]


def bent_regions(solution: Grid, rng: Random) -> list[int]:
    """Return the regions of a full grid, bent as far as its digits allow."""
    size, digits, places = solution.shape.size, solution.cells, _places(solution)
    plane, regions = _plane(size), _regions(solution.shape)
    longest = _SLACK * 2 * ceil(2 * sqrt(size))
    couples = [(one, other) for one in range(size) for other in range(one)]
    unmoved = plane.whole
    for _ in range(_ROUNDS):
        for one, other in shuffled(rng, couples):
            if not (offered := plane.around(regions[one]) & regions[other] & unmoved):
                continue
            wanted = plane.around(regions[other]) & regions[one] & unmoved
            for cell in shuffled(rng, each(offered)):
                if not (partner := wanted & places[digits[cell]]):
                    continue
                traded = partner | 1 << cell
                results = regions[one] ^ traded, regions[other] ^ traded
                if all(
                    plane.outline(own) <= longest and plane.is_connected(own) for own in results
                ):
                    regions[one], regions[other] = results
                    unmoved ^= traded
                    break
    numbers = {cell: number for number, region in enumerate(regions) for cell in each(region)}
    return [numbers[cell] for cell in range(size**2)]


def is_irregular(shape: Shape) -> bool:
    """Say whether a board looks like a jigsaw: its regions are in one piece, and few are blocks."""
    regions = [house.cells for house in shape.houses[2 * shape.size :]]
    blocks = sum(
        len({row for row, _ in cells}) * len({col for _, col in cells}) == shape.size
        for cells in regions
    )
    is_whole = all(map(_plane(shape.size).is_connected, _regions(shape)))
    return is_whole and blocks <= 1 + shape.size // 12


def _regions(shape: Shape) -> list[int]:
    return [mask_of(cells) for cells in layout(shape).members[2 * shape.size :]]


def thermometers(solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Return thermometers, the longer and straighter ones first."""
    paths = _paths(solution, lambda digits: digits[-2] < digits[-1], longest=7)
    return [Thermometer(path) for path in _untangled(solution, rng, paths, richness)]


def arrows(solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Return arrows of two to four cells beyond the bulb."""
    paths = _paths(solution, lambda digits: sum(digits[1:]) <= digits[0], longest=5)
    exact = (p for p in paths if sum(solution[cell] for cell in p[1:]) == solution[p[0]])
    return [Arrow(path) for path in _untangled(solution, rng, exact, richness)]


def dots(solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Return a share of the possible dots. None lies on a line, or touches its bulb."""
    found: list[Rule] = []
    drawn, bulbs = _drawn(solution), {line.cells[0] for line in of_kind(solution.shape, OnLine)}
    for couple in shuffled(rng, neighbours(solution.shape)):
        low, high = sorted(solution[cell] for cell in couple)
        if drawn.isdisjoint(_steps(couple)) and bulbs.isdisjoint(couple):
            if high == 2 * low:
                found.append(Ratio(couple))
            elif high == low + 1:
                found.append(Difference(couple))
    return found[: round(_DOTTED * richness * len(found))]


def _paths(solution: Grid, fits: Callable[[list[int]], bool], longest: int) -> Iterator[Path]:
    """Yield the tidy paths whose digits fit all along: few bends, none sharp, no doubling back."""
    digits = dict[tuple[int, int], int](zip(solution.shape.cells, solution.cells, strict=True))

    def onward(path: Path, read: list[int], heading: int, bends: int) -> Iterator[Path]:
        (row, col), (down, right) = path[-1], _HEADINGS[heading]
        digit = digits.get(place := (row + down, col + right))
        if not digit or not fits(read := [*read, digit]):
            return
        if any(abs(place[0] - row) + abs(place[1] - col) == 1 for row, col in path[:-1]):
            return
        path = (*path, Cell(*place))
        if len(path) >= _SHORTEST:
            yield path
        turns = () if bends == _MOST_BENDS else (-1, 1) if heading % 2 else (-2, -1, 1, 2)
        for turn in (0, *turns) if len(path) < longest else ():
            yield from onward(path, read, (heading + turn) % 8, bends + bool(turn))

    for start, heading in product(solution.shape.cells, range(8)):
        yield from onward((start,), [digits[start]], heading, 0)


def _untangled(solution: Grid, rng: Random, paths: Iterator[Path], richness: float) -> list[Path]:
    """Choose paths that neither meet nor cross each other, or the lines that the board has."""

    def appeal(path: Path) -> float:
        slanted = sum(a.row != b.row and a.col != b.col for a, b in pairwise(path))
        return len(path) - 0.6 * slanted + 1.5 * rng.random()

    taken = {cell for line in of_kind(solution.shape, OnLine) for cell in line.cells}
    drawn, room = _drawn(solution), _LINED * richness * len(solution.cells)
    chosen = []
    for path in sorted(paths, key=appeal, reverse=True):
        if room > 0 and taken.isdisjoint(path) and drawn.isdisjoint(_steps(path)):
            chosen.append(path)
            taken.update(path)
            drawn |= _steps(path)
            room -= len(path)
    return chosen


def _drawn(solution: Grid) -> set[tuple[int, int]]:
    return {step for line in of_kind(solution.shape, OnLine) for step in _steps(line.cells)}


def _steps(path: Sequence[Cell]) -> set[tuple[int, int]]:
    """Return twice the middle of each step. Steps that cross have the same middle."""
    return {(a.row + b.row, a.col + b.col) for a, b in pairwise(path)}
