"""Why a grid is no puzzle, and which slip in copying it may be to blame."""

from __future__ import annotations

import time
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import attrs

from sudoku_core.grid import Conflict, Grid
from sudoku_core.shape import Cell
from sudoku_core.solving import search
from sudoku_core.text import counted, listed

VERDICTS = (
    "The puzzle has no solution.",
    "The puzzle has exactly one solution.",
    "The puzzle has more than one solution.",
)
# No puzzle of each size has one solution with fewer givens.
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}
_LOOKALIKES = ({1, 7}, {2, 7}, {3, 5}, {3, 8}, {4, 9}, {6, 8}, {6, 9})
_SHOWN = 4


class Change(NamedTuple):
    """A digit for a cell; 0 takes its given away. It prints as `r4c7=5`."""

    cell: Cell
    digit: int

    def __str__(self) -> str:
        return f"{self.cell}={self.digit}"


@attrs.frozen
class Diagnosis:
    """What is wrong with a grid, as data and in words.

    `solutions` is 0, 1 or 2 for several. `conflicts` are the repeated givens. Each of `repairs`
    alone leaves exactly one solution, the likeliest first: with no solution they remove or change
    a given, and with several they add one. `alternatives` are two solutions that differ little,
    and `additions` are givens that together leave only the first. `is_complete` is false if time
    ran out before every repair was tried.
    """

    grid: Grid
    solutions: int
    conflicts: tuple[Conflict, ...] = ()
    repairs: tuple[Change, ...] = ()
    alternatives: tuple[Grid, ...] = ()
    additions: tuple[Change, ...] = ()
    is_complete: bool = True

    @property
    def verdict(self) -> str:
        """One short sentence."""
        return VERDICTS[self.solutions]

    @property
    def differences(self) -> tuple[Cell, ...]:
        """The cells in which the `alternatives` differ."""
        cells = self.grid.shape.cells if self.alternatives else ()
        return tuple(cell for cell in cells if len({grid[cell] for grid in self.alternatives}) > 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells to mark: the repeats, the differences, or else the suspect givens."""
        repeats = [cell for conflict in self.conflicts for cell in conflict.cells]
        suspects = list(dict.fromkeys(repair.cell for repair in self.repairs))[:_SHOWN]
        return tuple(dict.fromkeys(repeats or self.differences or suspects))

    @property
    def details(self) -> tuple[str, ...]:
        """A few sentences that say where to look."""
        if self.solutions == 1:
            return ()
        return tuple(self._about_several() if self.solutions else self._about_none())

    def __str__(self) -> str:
        return " ".join((self.verdict, *self.details))

    def _about_none(self) -> Iterator[str]:
        yield from (f"{conflict}." for conflict in self.conflicts[:_SHOWN])
        if len(self.conflicts) > _SHOWN:
            yield f"There {_are(len(self.conflicts) - _SHOWN, 'more repeat')}."
        digits: dict[Cell, list[int]] = {}
        for cell, digit in self.repairs:
            digits.setdefault(cell, []).append(digit)
        for cell in list(digits)[:_SHOWN]:
            given = f"the {self.grid[cell]} at {cell}"
            others = listed(filter(None, digits[cell]), "or")
            if 0 in digits[cell]:
                yield f"Removing {given}, or changing it to {others}, gives one solution."
            else:
                yield f"Changing {given} to {others} gives one solution."
        if len(digits) > _SHOWN:
            yield f"So does a change at {listed(list(digits)[_SHOWN:], 'or')}."
        if not digits and not self.conflicts:
            yield "No digit is repeated, but the givens contradict each other."
        if not self.is_complete:
            yield "Not every given was tried in the time allowed."
        elif not digits and self.grid.filled >= _FEWEST_GIVENS[self.grid.shape.size]:
            yield "No change to a single given mends it: look for two slips, or a shifted row."

    def _about_several(self) -> Iterator[str]:
        fewest = _FEWEST_GIVENS[self.grid.shape.size]
        if self.grid.filled < fewest:
            givens = counted(self.grid.filled, "given")
            yield f"It has {givens}, and a {self.grid.shape} puzzle needs at least {fewest}."
        if cells := self.differences:
            first, second = (grid[cells[0]] for grid in self.alternatives)
            yield (
                f"Two solutions differ only at {_some(cells, 8, 'and')}: "
                f"{cells[0]} can be {first} or {second}."
            )
        if self.repairs:
            yield f"One more given would make it unique: {_some(self.repairs, _SHOWN, 'or')}."
        elif self.additions:
            yield f"These givens together would make it unique: {listed(self.additions)}."


def _are(count: int, noun: str) -> str:
    return f"{'is' if count == 1 else 'are'} {counted(count, noun)}"


def _some(items: Sequence[object], most: int, last: str) -> str:
    if len(items) <= most + 1:
        return listed(items, last)
    return listed([*items[:most], f"{len(items) - most} others"], last)


def diagnose(grid: Grid | str, *, seconds: float = 0.5) -> Diagnosis:
    """Return a grid's verdict and, if it is no puzzle, what would mend it.

    The search for repairs stops after about `seconds`, with those that it has found.
    """
    grid = Grid.parse(grid) if isinstance(grid, str) else grid
    count, solution = search(grid, 2)
    if count == 1:
        return Diagnosis(grid, 1)
    deadline = time.monotonic() + seconds
    conflicts = grid.conflicts()
    alternatives = _two_solutions(grid, solution) if solution else ()
    repairs: list[Change] = []
    is_complete = True
    for repair in _single_additions(grid) if solution else _single_changes(grid, conflicts):
        if repair:
            repairs.append(repair)
        if time.monotonic() > deadline:
            is_complete = False
            break
    additions = _additions(grid, alternatives[0]) if alternatives else ()
    ranked = _likeliest_first(grid, repairs)
    return Diagnosis(grid, count, conflicts, ranked, alternatives, additions, is_complete)


def _count(grid: Grid) -> int:
    return search(grid, 2)[0]


def _blanks(grid: Grid) -> list[Cell]:
    return [cell for cell, digit in zip(grid.shape.cells, grid.cells, strict=True) if not digit]


def _single_changes(grid: Grid, conflicts: Sequence[Conflict]) -> Iterator[Change | None]:
    """Yield each removal or change that leaves one solution, and None after a search in vain."""
    if grid.filled < _FEWEST_GIVENS[grid.shape.size]:
        return
    for cell in grid.shape.cells:
        if not grid[cell] or any(cell not in conflict.cells for conflict in conflicts):
            continue
        without = grid.place(*cell, 0)
        count, solution = search(without, 2)
        yield None
        if count == 1 and solution:
            yield from (Change(cell, 0), Change(cell, solution[cell]))
        elif count:
            for digit in sorted(without.candidates(*cell) - {grid[cell]}):
                yield Change(cell, digit) if _count(grid.place(*cell, digit)) == 1 else None


def _single_additions(grid: Grid) -> Iterator[Change | None]:
    """Yield each further given that leaves one solution, and None after a search in vain."""
    if grid.filled + 1 < _FEWEST_GIVENS[grid.shape.size]:
        return
    known: set[Grid] = set()
    for cell in _blanks(grid):
        for digit in sorted(grid.candidates(*cell)):
            if sum(solution[cell] == digit for solution in known) > 1:
                continue  # two solutions have it already
            count, solution = search(grid.place(*cell, digit), 2)
            known.update([solution] if solution else [])
            yield Change(cell, digit) if count == 1 else None


def _two_solutions(grid: Grid, solution: Grid) -> tuple[Grid, ...]:
    """Fill in all of one solution that leaves a choice, so that the other is close to it."""
    for cell in _blanks(grid):
        fuller = grid.place(*cell, solution[cell])
        if _count(fuller) > 1:
            grid = fuller
    cell = _blanks(grid)[0]
    digits = sorted(grid.candidates(*cell) - {solution[cell]})
    others = (search(grid.place(*cell, digit), 1)[1] for digit in digits)
    return tuple(sorted((solution, next(filter(None, others))), key=Grid.to_line))


def _additions(grid: Grid, solution: Grid) -> tuple[Change, ...]:
    """Return givens that leave only `solution`, none of them spare."""
    added = []
    while _count(grid) > 1:
        cell = max(_blanks(grid), key=lambda cell: len(grid.candidates(*cell)))
        grid = grid.place(*cell, solution[cell])
        added.append(cell)
    for cell in added[:-1]:
        if _count(without := grid.place(*cell, 0)) == 1:
            grid = without
    return tuple(Change(cell, grid[cell]) for cell in sorted(added) if grid[cell])


def _likeliest_first(grid: Grid, repairs: list[Change]) -> tuple[Change, ...]:
    """Put first what restores a symmetry, then spare givens, then digits easily mixed up."""
    spare = {cell for cell, digit in repairs if not digit}
    was_symmetrical = _is_symmetrical(grid)

    def oddness(repair: Change) -> tuple[bool, bool, bool]:
        cell, digit = repair
        restores = not was_symmetrical and _is_symmetrical(grid.place(*cell, digit))
        is_near = abs(digit - grid[cell]) == 1 or {digit, grid[cell]} in _LOOKALIKES
        return not restores, cell not in spare, not (is_near and grid[cell])

    return tuple(sorted(repairs, key=oddness))


def _is_symmetrical(grid: Grid) -> bool:
    """Say whether the givens keep their pattern in a half turn or a mirror."""
    pattern = [[bool(digit) for digit in row] for row in grid.rows]
    mirrored = [row[::-1] for row in pattern]
    return pattern in (mirrored[::-1], mirrored, pattern[::-1])
