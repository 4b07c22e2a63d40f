"""Solving as far as some techniques go, for those that make puzzles."""

from __future__ import annotations

from math import inf
from typing import NamedTuple

from sudoku_core.grid import Grid
from sudoku_core.logic.catalogue import METHODS, Method
from sudoku_core.logic.explaining import step_of
from sudoku_core.logic.levels import CEILINGS
from sudoku_core.logic.position import Position
from sudoku_core.logic.solves import Deduction, Solve
from sudoku_core.logic.step import Step
from sudoku_core.watching import check_in

__all__ = ["Attempt", "Position", "attempt", "bypassed_at", "first_use", "reach"]

_SLOW = ("rule-clash", "clue-pair", "house-sums", "set-equivalence", "short-rule-chain")
_CHEAP = 3.0  # the rating up to which it pays to ask a technique for all that it finds


class Attempt(NamedTuple):
    """How far a solve got, and what it took."""

    end: Position
    rating: float
    hardest: str
    used: frozenset[str]
    expected_seconds: int


def attempt(
    grid: Grid, ceiling: float = inf, *, friendly: bool = False, last: str | None = None
) -> Attempt:
    """Solve up to a ceiling, or up to the `last` technique, and with no nested chain."""
    solve = _solve(grid, ceiling, friendly, last).finish()
    used = frozenset(solve.used)
    return Attempt(solve.position, solve.peak, solve.hardest, used, solve.expected_seconds)


def _solve(grid: Grid, ceiling: float, friendly: bool, last: str | None) -> Solve:
    return Solve(Position.of_grid(grid), ceiling, friendly=friendly, nested=False, last=last)


def first_use(grid: Grid, technique: str, *, friendly: bool) -> Step:
    """Return the first step with a technique in a solve that has one."""
    solve = _solve(grid, inf, friendly, None)
    return step_of(next(found for found in solve if found.technique.name == technique))


def bypassed_at(grid: Grid, technique: str, *, friendly: bool = False) -> float:
    """Return the rating of the hardest easier step that is taken where a technique is open."""
    find = next(method.find for method in METHODS if method.technique.name == technique)
    for found in sorted(_solve(grid, inf, friendly, technique), key=lambda found: -found.rating):
        if found.rating > CEILINGS["beginner"] and next(find(found.position), None):
            return found.rating
    return 0


def reach(start: Grid | Position, level: str, goal: int = -1, *, slow: bool = True) -> Position:
    """Take a level's steps until none is left, or the cells of `goal` are filled.

    Only the end matters, so all that a cheap technique finds is taken at once. No step takes the
    grid to have one solution, so a solved end proves that it has.
    """
    position = Position.of_grid(start) if isinstance(start, Grid) else start
    ceiling = CEILINGS[level]
    allowed = Solve(position, ceiling, unique=False, nested=False).methods
    methods = sorted((m for m in allowed if slow or m.technique.name not in _SLOW), key=_cost)
    while position.empty & goal:
        check_in()
        place = remove = 0
        for method in methods:
            for finding in method.find(position):
                if Deduction(position, method.technique, finding).rating > ceiling:
                    break
                place, remove = place | finding.place, remove | finding.remove
                if method.turn > _CHEAP:
                    break
            if place or remove:
                break
        else:
            break
        position = position.after(place, remove)
    return position


def _cost(method: Method) -> int:
    """Put the singles first, which cost least to find, and the slow techniques last."""
    name = method.technique.name
    return 0 if "single" in name else 2 if name in _SLOW else 1
