"""Whether a draft can be solved at a level, and whether it needs that level.

A rating takes the easiest step, one at a time. Here only the end matters, so every step that a
technique finds is taken at once. No step assumes one solution, so a finished solve proves that.
"""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from functools import cache

from sudoku_core.grid import Grid
from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES
from sudoku_core.logic.climbing import Deduction, allowed_rungs
from sudoku_core.logic.marks import Finding, Marks
from sudoku_core.logic.technique import Rung
from sudoku_core.solving.solver import solver_of

_GLANCE = 200  # positions, in a search for a second solution that may save a slow solve
_PROOF = 20_000  # positions, in a search that must settle the matter
_CHEAP = 3.0  # the rating up to which it pays to ask a technique for all that it finds


class Verdict(Enum):
    """How a draft stands to a level."""

    EASIER = "the level below solves it"
    RIGHT = "it needs the level"
    STUCK = "the level does not solve it, or it has several solutions"


def judge(grid: Grid, level: str, goal: int = -1) -> Verdict:
    """Solve a grid at a level. It is enough to fill the cells of `goal`, if that is a mask."""
    rank = DIFFICULTIES.index(level)
    if level == "extreme":
        outcome = solver_of(grid.shape).count(grid.cells, work=_PROOF)
        if not outcome.is_settled or outcome.solutions > 1:
            return Verdict.STUCK
    elif rank > 1 and solver_of(grid.shape).count(grid.cells, work=_GLANCE).solutions > 1:
        return Verdict.STUCK
    marks = Marks.of_grid(grid)
    if rank:
        marks = followed(marks, DIFFICULTIES[rank - 1], goal)
        if not marks.empty & goal:
            return Verdict.EASIER
    if level != "extreme" and followed(marks, level, goal).empty & goal:
        return Verdict.STUCK
    return Verdict.RIGHT


def is_harder_than(grid: Grid, level: str) -> bool:
    """Say whether a level's steps leave a grid unsolved."""
    return not followed(Marks.of_grid(grid), level).solved


def has_several_solutions(grid: Grid) -> bool:
    """Say whether a search of limited length finds two."""
    return solver_of(grid.shape).count(grid.cells, work=_PROOF).solutions > 1


def followed(marks: Marks, level: str, goal: int = -1) -> Marks:
    """Take a level's steps until none is left, or the cells of `goal` are filled."""
    ceiling = CEILINGS[level]
    rungs = _in_working_order(allowed_rungs(unique=False, friendly=False, shape=marks.geo.shape))
    while marks.empty & goal:
        place = remove = 0
        for rung in rungs:
            for finding in _findings(marks, rung, ceiling):
                place, remove = place | finding.place, remove | finding.remove
            if place or remove:
                break
        else:
            break
        marks = marks.after(place, remove)
    return marks


def _findings(marks: Marks, rung: Rung, ceiling: float) -> Iterator[Finding]:
    if rung.technique.rating <= ceiling:
        for finding in rung.find(marks):
            if finding.surcharge and Deduction(marks, rung.technique, finding).rating > ceiling:
                return
            yield finding
            if rung.technique.rating > _CHEAP:
                return


@cache
def _in_working_order(rungs: tuple[Rung, ...]) -> list[Rung]:
    """Put the singles first, which cost least to find."""
    return sorted(rungs, key=lambda rung: "single" not in rung.technique.name)
