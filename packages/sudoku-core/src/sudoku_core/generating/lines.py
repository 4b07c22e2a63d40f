"""Thermometers, arrows and dots that are true of a full grid, and keep clear of each other."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from random import Random

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule
from sudoku_core.grid import Grid
from sudoku_core.rules import Arrow, Difference, Ratio, Thermometer
from sudoku_core.rules.base import neighbours, of_kind
from sudoku_core.rules.lines import OnLine
from sudoku_core.solving.chance import shuffled

Path = tuple[Cell, ...]

# Clockwise, so the even ones are straight and the odd ones diagonal.
_HEADINGS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_MOST_BENDS = 2
_SHORTEST = 3  # cells, with the bulb
_COVER = 0.62  # the share of the board that lines take up at most
_DOTTED = 0.85  # the share of the possible dots; with more, the easy steps solve nearly any grid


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
    drawn, room = _drawn(solution), _COVER * richness * len(solution.cells)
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
