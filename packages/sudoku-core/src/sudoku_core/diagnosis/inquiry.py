"""The searches behind a diagnosis."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import attrs

from sudoku_core.arguments import GridLike, as_grid
from sudoku_core.board.cell import Cell
from sudoku_core.diagnosis.report import Change, Diagnosis, fewest_givens
from sudoku_core.grid import Grid
from sudoku_core.solving.single import has_classic_engine, search
from sudoku_core.solving.watching import TimeLimitError

_LOOKALIKES = ({1, 7}, {2, 7}, {3, 5}, {3, 8}, {4, 9}, {6, 8}, {6, 9})


def diagnose(grid: GridLike, *, seconds: float = 0.5) -> Diagnosis:
    """Return a grid's verdict and, if it is no puzzle, what would mend it.

    Once the verdict is known, the search for the rest stops after about `seconds`, with what it
    has found.
    """
    grid = as_grid(grid)
    count, solution = search(grid, 2)
    if count == 1:
        return Diagnosis(grid, 1)
    inquiry = _Inquiry(grid, time.monotonic() + seconds)
    with suppress(TimeLimitError):
        if solution:
            inquiry.into_several(solution)
        else:
            inquiry.into_none()
        inquiry.note(is_complete=True)
    repairs = _likeliest_first(grid, inquiry.repairs)
    return attrs.evolve(inquiry.found, solutions=count, repairs=repairs)


class _Inquiry:
    """What has been found about a grid. Any search may raise `TimeLimitError` and so end it."""

    def __init__(self, grid: Grid, deadline: float) -> None:
        self._grid, self._deadline = grid, deadline
        self._is_quick = has_classic_engine(grid.shape)
        self.found = Diagnosis(grid, 0, grid.conflicts(), is_complete=False)
        self.repairs: list[Change] = []

    def note(self, **findings: Any) -> None:
        self.found = attrs.evolve(self.found, **findings)

    def into_none(self) -> None:
        self._collect(self._single_changes())
        if not self.repairs and not self._grid.violations():
            self._find_suspects()

    def into_several(self, solution: Grid) -> None:
        self.note(alternatives=self._two_solutions(solution))
        self.note(additions=self._additions(self.found.alternatives[0]))
        self._collect(self._single_additions())

    def _collect(self, repairs: Iterator[Change | None]) -> None:
        for repair in repairs:
            self.repairs += [repair] if repair else []
            self._check_time()

    def _check_time(self, _: object = None) -> None:
        if time.monotonic() >= self._deadline:
            raise TimeLimitError

    def _search(self, grid: Grid) -> tuple[int, Grid | None]:
        if self._is_quick:  # a classic grid's two solutions are always worth the moment they take
            return search(grid, 2)
        self._check_time()
        return search(grid, 2, self._check_time)

    def _count(self, grid: Grid) -> int:
        return self._search(grid)[0]

    def _single_changes(self) -> Iterator[Change | None]:
        """Yield each removal or change that leaves one solution, and None for a search in vain."""
        grid, violations = self._grid, self._grid.violations()
        if grid.filled < fewest_givens(grid.shape):
            return
        for cell in grid.shape.cells:
            if not grid[cell] or any(cell not in violation.cells for violation in violations):
                continue
            without = grid.place(*cell, 0)
            count, solution = self._search(without)
            yield None
            if count == 1 and solution:
                yield from (Change(cell, 0), Change(cell, solution[cell]))
            elif count:
                for digit in sorted(without.candidates(*cell) - {grid[cell]}):
                    is_unique = self._count(grid.place(*cell, digit)) == 1
                    yield Change(cell, digit) if is_unique else None

    def _find_suspects(self) -> None:
        shape = self._grid.shape
        for at, rule in enumerate(shape.rules):
            others = attrs.evolve(shape, rules=shape.rules[:at] + shape.rules[at + 1 :])
            if self._count(Grid(self._grid.cells, others)):
                self.note(suspects=(*self.found.suspects, rule))

    def _single_additions(self) -> Iterator[Change | None]:
        """Yield each further given that leaves one solution, and None after a search in vain."""
        grid = self._grid
        if grid.filled + 1 < fewest_givens(grid.shape):
            return
        known: set[tuple[int, ...]] = set()
        for cell in _blanks(grid):
            at = grid.shape.index(*cell)
            for digit in sorted(grid.candidates(*cell)):
                if sum(digits[at] == digit for digits in known) > 1:
                    continue  # two solutions have it already
                count, solution = self._search(grid.place(*cell, digit))
                known.update([solution.cells] if solution else [])
                yield Change(cell, digit) if count == 1 else None

    def _two_solutions(self, solution: Grid) -> tuple[Grid, ...]:
        """Fill in all of one solution that leaves a choice, so that the other is close to it."""
        grid = self._grid
        for cell in _blanks(grid):
            fuller = grid.place(*cell, solution[cell])
            if self._count(fuller) > 1:
                grid = fuller
        cell = _blanks(grid)[0]
        digits = sorted(grid.candidates(*cell) - {solution[cell]})
        others = (search(grid.place(*cell, digit), 1)[1] for digit in digits)
        return tuple(sorted((solution, next(filter(None, others))), key=Grid.to_line))

    def _additions(self, solution: Grid) -> tuple[Change, ...]:
        """Return givens that leave only `solution`, none of them spare."""
        grid, added = self._grid, []
        while self._count(grid) > 1:
            cell = max(_blanks(grid), key=lambda cell: len(grid.candidates(*cell)))
            grid = grid.place(*cell, solution[cell])
            added.append(cell)
        for cell in added[:-1]:
            if self._count(without := grid.place(*cell, 0)) == 1:
                grid = without
        return tuple(Change(cell, grid[cell]) for cell in sorted(added) if grid[cell])


def _blanks(grid: Grid) -> list[Cell]:
    return [cell for cell, digit in zip(grid.shape.cells, grid.cells, strict=True) if not digit]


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
