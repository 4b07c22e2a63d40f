"""Whether a draft is a puzzle, worked out in the background after each change."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sudoku_core.desk.editing.draft import Draft, reach
from sudoku_core.diagnosis import Diagnosis, diagnose
from sudoku_core.errors import GridError, TimeLimitError
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.session import Workers
from sudoku_core.solving import count_and_solve
from sudoku_core.text import counted

SECONDS = 2  # for a verdict that nobody asked for

_COUNT, _DIAGNOSE = "count a draft", "diagnose a draft"


class Verdict(NamedTuple):
    """A grid's `solutions`: 0, 1 with its `puzzle`, 2 for several, or None if time ran out."""

    grid: Grid
    solutions: int | None
    puzzle: Puzzle | None = None


def verdict_on(grid: Grid, seconds: float | None = None) -> Verdict:
    """Count a grid's solutions, within a time if one is given."""
    try:
        count, solution = count_and_solve(grid, seconds=seconds)
    except TimeLimitError:
        return Verdict(grid, None)
    return Verdict(grid, count, proven(grid, solution) if solution and count == 1 else None)


class Judge:
    """Keeps the `verdict` on the latest draft, and a `diagnosis` once that is worth telling.

    Each is None until a worker has found it, and `changed` is called then. `givens` is None while
    the draft makes no grid.
    """

    def __init__(self, workers: Workers, changed: Callable[[], object]) -> None:
        self._workers, self._changed = workers, changed
        self._draft: Draft | None = None
        self.givens: Grid | None = None
        self.verdict: Verdict | None = None
        self.diagnosis: Diagnosis | None = None

    def follow(self, draft: Draft) -> None:
        """Turn to a draft. Changes that come while a count runs are caught up with in one go."""
        if draft is self._draft:
            return
        self._draft, before = draft, self.givens
        try:
            self.givens = None if draft.is_blank else draft.givens()
        except GridError:
            self.givens = None
        if self.givens != before:
            self.verdict = self.diagnosis = None
            self._count()

    def full_count(self) -> Callable[[], Verdict] | None:
        """Return a picklable count with no time limit, if the grid's verdict is not yet known."""
        is_known = self.verdict is not None and self.verdict.solutions is not None
        return partial(verdict_on, self.givens) if self.givens and not is_known else None

    def take(self, verdict: Verdict) -> None:
        """Take in a verdict, unless the draft has changed since it was asked for."""
        if verdict.grid != self.givens:
            self._count()
            return
        if self.verdict and self.verdict.solutions is not None:
            return
        self.verdict = verdict
        # Half a puzzle always has many solutions, and where they differ would only distract.
        if verdict.solutions == 0 or (verdict.solutions == 2 and self._seems_whole()):
            self._workers.start(_DIAGNOSE, partial(diagnose, verdict.grid), self._diagnosed)
        else:
            self._workers.cancel(_DIAGNOSE)
        self._changed()

    def rest(self) -> None:
        """Stop all work, until the next `follow`."""
        self._workers.cancel(_COUNT, _DIAGNOSE)
        self._draft = self.givens = self.verdict = self.diagnosis = None

    def _count(self) -> None:
        if self.givens and _COUNT not in self._workers.busy:
            self._workers.start(_COUNT, partial(verdict_on, self.givens, SECONDS), self.take)

    def _diagnosed(self, diagnosis: Diagnosis) -> None:
        if diagnosis.grid == self.givens:
            self.diagnosis = diagnosis
            self._changed()

    def _seems_whole(self) -> bool:
        """Say whether the typing has reached the last row, or caged every cell."""
        draft = self._draft
        assert draft
        last = draft.board.size - 1
        return any(cell.row == last for cell in draft.digits) or not uncaged(draft)


def uncaged(draft: Draft) -> int:
    """Count the cells that are in no cage."""
    return draft.board.size**2 - len({cell for cage in draft.cages for cell in cage.cells})


def slips_in_cages(draft: Draft) -> Iterator[str]:
    """Yield a sentence for each cage that no digits could fill."""
    size = draft.board.size
    for cage in draft.cages:
        name, count = f"The cage at {cage.cells[0]}", len(cage.cells)
        sums = reach(count, size)
        if count > size:
            yield f"{name} has {count} cells, but there are only {size} digits."
        elif cage.total and cage.total not in sums:
            span = f"{sums[0]} to {sums[-1]}" if len(sums) > 1 else sums[0]
            yield f"{name} has {counted(count, 'cell')}, which can make {span}, not {cage.total}."
