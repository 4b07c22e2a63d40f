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
from sudoku_core.solving.engines.classic import engine_name
from sudoku_core.solving.engines.general import solver_of

_GLANCE = 200  # positions, in a search for a second solution that may save a slow solve
_PROOF = 20_000  # positions, in a search that must settle the matter
_CHEAP = 3.0  # the rating up to which it pays to ask a technique for all that it finds
_SLOW = ("rule-clash", "short-rule-chain")


class LevelVerdict(Enum):
    """How a draft stands to a level."""

    EASIER = "the level below solves it"
    RIGHT = "it needs the level"
    STUCK = "the level does not solve it, or it has several solutions"


def judge(grid: Grid, level: str, goal: int = -1, is_thorough: bool = True) -> LevelVerdict:
    """Solve a grid at a level. It is enough to fill the cells of `goal`, if that is a mask.

    Unless it `is_thorough`, it may be stuck for want of a slow technique.
    """
    if level == "extreme":
        if not is_proven(grid):
            return LevelVerdict.STUCK
    elif level not in DIFFICULTIES[:2] and _is_plainly_ambiguous(grid):
        return LevelVerdict.STUCK
    marks = Marks.of_grid(grid)
    if level != DIFFICULTIES[0]:
        marks = followed(marks, _below(level), goal, is_thorough=is_thorough)
        if not marks.empty & goal:
            return LevelVerdict.EASIER
    if level != "extreme" and followed(marks, level, goal, is_thorough=is_thorough).empty & goal:
        return LevelVerdict.STUCK
    return LevelVerdict.RIGHT


def needs(grid: Grid, level: str) -> bool:
    """Say whether the level below this one leaves a grid unsolved."""
    return level == DIFFICULTIES[0] or not followed(Marks.of_grid(grid), _below(level)).solved


def is_proven(grid: Grid) -> bool:
    """Say whether a search of limited length shows that there is one solution."""
    outcome = solver_of(grid.shape).count(grid.cells, work=_PROOF)
    return outcome.is_settled and outcome.solutions == 1


def has_several_solutions(grid: Grid) -> bool:
    """Say whether a search of limited length finds two."""
    return solver_of(grid.shape).count(grid.cells, work=_PROOF // 4).solutions > 1


def followed(marks: Marks, level: str, goal: int = -1, *, is_thorough: bool = True) -> Marks:
    """Take a level's steps until none is left, or the cells of `goal` are filled."""
    ceiling = CEILINGS[level]
    ladder = allowed_rungs(unique=False, friendly=False, shape=marks.geo.shape)
    rungs = _in_working_order(ladder, is_thorough)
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
def _in_working_order(rungs: tuple[Rung, ...], with_slow_ones: bool) -> list[Rung]:
    """Put the singles first, which cost least to find, and the slow techniques last."""
    singles = [rung for rung in rungs if "single" in rung.technique.name]
    slow = [rung for rung in rungs if rung.technique.name in _SLOW]
    others = [rung for rung in rungs if rung not in singles + slow]
    return singles + others + slow * with_slow_ones


def _is_plainly_ambiguous(grid: Grid) -> bool:
    """Save a solve that is bound to stick. In Python, the search would cost more than it saves."""
    if engine_name() == "python":
        return False
    return solver_of(grid.shape).count(grid.cells, work=_GLANCE).solutions > 1


def _below(level: str) -> str:
    return DIFFICULTIES[DIFFICULTIES.index(level) - 1]
