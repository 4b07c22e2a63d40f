"""A killer's cages: cutting a full grid into them, joining two, and cutting a part again."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from random import Random
from typing import Any

from sudoku_core.board.cell import Cell
from sudoku_core.generating.setting.areas import beside, contacts, perimeter
from sudoku_core.grid import Grid
from sudoku_core.rules import Cage
from sudoku_core.solving.chance import shuffled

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
