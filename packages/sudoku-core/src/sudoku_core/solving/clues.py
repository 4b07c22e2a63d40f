"""A setter's questions: what is still possible, which clues could go, and which conflict.

A clue is a given or a rule. Each question takes `seconds` and `progress`, as `judge` does.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, Unpack

import attrs

from sudoku_core.board.bits import digit_mask
from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule
from sudoku_core.engines.general import Solver
from sudoku_core.errors import PuzzleError, UnknownVerdictError
from sudoku_core.grid import Grid, GridLike, as_grid, rule_words
from sudoku_core.solving import verdict
from sudoku_core.solving.verdict import Limits
from sudoku_core.text import listed, sentence
from sudoku_core.watching import check_in, watching

_WORK_TO_REFUTE = 20_000  # positions, before some clues are taken not to conflict on their own
_NAMED = 12  # clues in a sentence


def true_candidates(grid: GridLike, **limits: Unpack[Limits]) -> tuple[frozenset[int], ...]:
    """Return, for each cell in reading order, the digits that some solution has there.

    A grid with no solution raises `NoSolutionError`.
    """
    with watching(**limits):
        grid = verdict.understood(as_grid(grid))
        solver, size = verdict.solver_for(grid.shape), grid.shape.size
        first = solver.count(grid.cells, 1).solution
        if first is None:
            raise verdict.no_solution(grid)
        # Each solution proves a candidate in every cell, and each failure helps later searches.
        proven, possible = [{digit} for digit in first], [-1] * len(first)
        for cell in (cell for cell, given in enumerate(grid.cells) if not given):
            while len(proven[cell]) < size:
                check_in()
                own = digit_mask(proven[cell])
                masks = [*possible[:cell], ~own, *possible[cell + 1 :]]
                seed = cell * size + len(proven[cell])
                solution = solver.count(grid.cells, 1, masks=masks, seed=seed).solution
                if solution is None:
                    possible[cell] = own
                    break
                for digits, digit in zip(proven, solution, strict=True):
                    digits.add(digit)
        return tuple(map(frozenset, proven))


def spare_givens(grid: GridLike, **limits: Unpack[Limits]) -> tuple[Cell, ...]:
    """Return the cells of the givens that could each be taken away alone.

    A grid that is not known to have exactly one solution raises a `PuzzleError`.
    """
    with watching(**limits):
        grid, solution = _proven(grid)
        return tuple(c for c in grid.shape.cells if grid[c] and _without(c, grid, solution))


def spare_rules(grid: GridLike, **limits: Unpack[Limits]) -> tuple[Rule, ...]:
    """Return the rules that could each be taken away alone. See `spare_givens`."""
    with watching(**limits):
        grid, solution = _proven(grid)
        return tuple(rule for rule in grid.shape.as_read.rules if _without(rule, grid, solution))


def is_minimal(grid: GridLike, **limits: Unpack[Limits]) -> bool:
    """Say whether a puzzle needs every one of its givens and rules. See `spare_givens`.

    If it seems to, but has rules that were not read, this raises `UnknownVerdictError`.
    """
    with watching(**limits):
        grid, solution = _proven(grid)
        if any(_without(clue, grid, solution) for clue in _clues(grid)):
            return False
    if unread := grid.shape.unread:
        doubt = f"it is not known whether the puzzle is minimal: {listed(unread)} could not be read"
        raise UnknownVerdictError(doubt, unread, 1)
    return True


def minimize(grid: GridLike, **limits: Unpack[Limits]) -> Grid:
    """Take away each given in reading order, and then each rule, that the puzzle can do without.

    The result is minimal and has the same solution. See `spare_givens`.
    """
    with watching(**limits):
        grid, solution = _proven(grid)
        while True:
            before = grid.shape
            for clue in _clues(grid):
                grid = _without(clue, grid, solution) or grid
            # Under a rule such as "all dots are shown", to take a dot away says something new.
            if set(grid.shape.constraints) <= set(before.constraints):
                return grid


def _proven(value: GridLike) -> tuple[Grid, Grid]:
    grid = as_grid(value)
    solution = verdict.only_solution(grid)
    return solution.with_cells(grid.cells), solution


def _clues(grid: Grid) -> list[Cell | Rule]:
    return [*(cell for cell in grid.shape.cells if grid[cell]), *grid.shape.as_read.rules]


def _without(clue: Cell | Rule, grid: Grid, solution: Grid) -> Grid | None:
    """Return a puzzle less one clue, unless it then has another solution than its own."""
    check_in()
    if isinstance(clue, Cell):
        poorer = grid.place(*clue, 0)
        if not verdict.has_classic_engine(grid.shape):
            masks = [-1] * len(grid.cells)
            masks[grid.shape.index(*clue)] = ~digit_mask([grid[clue]])  # another one differs here
            return None if verdict.search(poorer, 1, masks=masks)[0] else poorer
    else:
        rules = list(grid.shape.rules)
        rules.remove(clue)
        poorer = Grid(grid.cells, attrs.evolve(grid.shape, rules=rules))
    count, found = verdict.search(poorer, 2)
    return poorer if count == 1 and found and found.cells == solution.cells else None


class Clues(NamedTuple):
    """Some of a `grid`'s `givens` and `rules` that conflict. They print as a sentence."""

    grid: Grid
    givens: tuple[Cell, ...]
    rules: tuple[Rule, ...]

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells to mark: the givens, and those of each rule that has a place."""
        ruled = (cell for rule in self.rules for cell in getattr(rule, "cells", ()))
        return tuple(dict.fromkeys((*self.givens, *ruled)))

    def __str__(self) -> str:
        clues = [rule_words(rule, self.grid.shape) for rule in self.rules]
        clues += [f"{cell} is {self.grid[cell]}" for cell in self.givens]
        if len(clues) < 2:
            culprit = f"this rule: {clues[0]}" if clues else "these regions"
            return sentence(f"no full grid can keep {culprit}")
        if len(clues) > _NAMED + 1:
            clues[_NAMED:] = [f"and {len(clues) - _NAMED} more"]
        return sentence(f"these clues conflict: {'; '.join(clues)}")


def conflicting_clues(grid: GridLike, **limits: Unpack[Limits]) -> Clues:
    """Return few of a grid's clues that together have no solution.

    Without any one of them the others have a solution, unless it would take a long search to tell.
    A grid that has a solution raises a `PuzzleError`.
    """
    with watching(**limits):
        grid = as_grid(grid)
        if verdict.search(verdict.understood(grid), 1)[0]:
            raise PuzzleError("the puzzle has a solution, so no clues conflict")
        shape = grid.shape.as_read
        # Each rule keeps the meaning that it has among all the others.
        constraints = [tuple(rule.constraints(shape)) for rule in shape.rules]

        @lru_cache(maxsize=1)
        def solver(rules: tuple[int, ...]) -> Solver:
            return Solver(shape, constraints=[own for at in rules for own in constraints[at]])

        def conflict(givens: Sequence[int], rules: Sequence[int]) -> bool:
            check_in()
            digits = [digit if cell in givens else 0 for cell, digit in enumerate(grid.cells)]
            outcome = solver(tuple(rules)).count(digits, 1, work=_WORK_TO_REFUTE)
            return outcome.is_settled and not outcome.solutions

        givens = [cell for cell, digit in enumerate(grid.cells) if digit]
        rules = list(range(len(constraints)))
        for broken in grid.violations()[:1]:  # the plainest conflict lies within its cells
            own = [shape.index(*cell) for cell in broken.cells if grid[cell]]
            givens = own if conflict(own, rules) else givens
        rules = _fewest(rules, lambda rest: conflict(givens, rest))
        givens = _fewest(givens, lambda rest: conflict(rest, rules))
        cells = tuple(shape.cells[cell] for cell in givens)
        return Clues(grid, cells, tuple(shape.rules[at] for at in rules))


def _fewest(items: list[int], is_enough: Callable[[list[int]], bool]) -> list[int]:
    """Drop all the items that can go: first in long runs, and last one by one."""
    run = len(items)
    while run:
        start = 0
        while start < len(items):
            if is_enough(rest := items[:start] + items[start + run :]):
                items = rest
            else:
                start += run
        run //= 2
    return items
