"""Solving as far as some techniques go."""

from __future__ import annotations

import math
from typing import NamedTuple

from sudoku_core.grid import Grid
from sudoku_core.logic.climbing import Deduction, allowed_rungs, climb
from sudoku_core.logic.ladder import RUNGS
from sudoku_core.logic.levels import CEILINGS
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.pace import expected_seconds
from sudoku_core.logic.rating import _survey
from sudoku_core.logic.step import Step
from sudoku_core.logic.telling import step_of

Position = Marks
_PLAIN = ("full-house", "last-cell", "cage-combinations", "rule-limits")


class Attempt(NamedTuple):
    """How far a solve got, and what it took."""

    end: Position
    rating: float
    hardest: str
    used: frozenset[str]
    expected_seconds: int


def _path(grid: Grid, ceiling: float, friendly: bool, last: str | None) -> list[Deduction]:
    rungs = allowed_rungs(unique=True, friendly=friendly, shape=grid.shape)
    rungs = rungs[: rungs.index(RUNGS[last]) + 1] if last else rungs
    return list(climb(Marks.of_grid(grid), rungs, ceiling))


def attempt(
    grid: Grid, ceiling: float = math.inf, *, friendly: bool = False, last: str | None = None
) -> Attempt:
    """Take the easiest step until the grid is full or no step is left."""
    start = Marks.of_grid(grid)
    peak, name, looks, end = _survey(start, ceiling, True)
    seconds = expected_seconds(start.empty.bit_count(), looks, peak)
    path = _path(grid, ceiling, friendly, last)
    if path and (friendly or last):
        top = max(path, key=lambda found: found.rating)
        peak, name, end = top.rating, top.technique.name, path[-1].result()
    return Attempt(end, peak, name, frozenset(found.technique.name for found in path), seconds)


def first_use(grid: Grid, technique: str) -> Step:
    """Return the first step with a technique that hints give."""
    path = _path(grid, math.inf, True, None)
    return step_of(next(found for found in path if found.technique.name == technique))


def bypassed_at(grid: Grid, technique: str, *, friendly: bool = False) -> float:
    """Return the rating of the hardest easier step that is taken where a technique is open."""
    path = _path(grid, math.inf, friendly, technique)
    for found in sorted(path, key=lambda found: -found.rating):
        if found.rating > CEILINGS["beginner"] and next(RUNGS[technique].find(found.marks), None):
            return found.rating
    return 0


def reach(start: Grid | Position, level: str, goal: int = -1, *, slow: bool = True) -> Position:
    """Take a level's steps until none is left, or the cells of `goal` are filled."""
    marks = Marks.of_grid(start) if isinstance(start, Grid) else start
    rungs = [
        own
        for own in allowed_rungs(unique=False, friendly=False, shape=marks.geo.shape)
        if (level != "plain" or own.technique.name in _PLAIN or "single" in own.technique.name)
        and (slow or own.technique.name not in ("rule-clash", "short-rule-chain"))
    ]
    for found in climb(marks, rungs, CEILINGS.get(level, CEILINGS["easy"])):
        marks = found.result()
        if not marks.empty & goal:
            break
    return marks
