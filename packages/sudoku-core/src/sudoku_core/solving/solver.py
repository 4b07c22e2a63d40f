"""The general engine, set up once for a shape and then asked any number of questions.

Digits here are a sequence in reading order with 0 for a blank, and `masks` are each cell's
candidates, with digit `d` as bit `d - 1`.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from sys import maxsize
from typing import NamedTuple

from sudoku_core.shape import Shape
from sudoku_core.solving.general import twin
from sudoku_core.solving.general.model import Model
from sudoku_core.solving.watching import OnProgress, Progress

_STRETCH = 64


class Outcome(NamedTuple):
    """The solutions that were counted, and the last. `is_settled` is false if work ran out."""

    solutions: int
    solution: bytes | None
    is_settled: bool
    work: int


class Solver:
    """Questions about one shape. Both engines give the same answers for the same work."""

    def __init__(self, shape: Shape) -> None:
        self._model = Model(shape)
        self._rules = twin.Rules(self._model)

    def count(
        self,
        digits: Sequence[int],
        limit: int = 2,
        *,
        masks: Sequence[int] | None = None,
        work: int = maxsize,
        seed: int = 0,
        watch: OnProgress | None = None,
    ) -> Outcome:
        """Count solutions up to `limit`, visiting at most `work` positions.

        A `seed` other than 0 makes the order of the guesses random.
        """
        search, pops = self._search(digits, masks, seed), 0
        while True:
            pushes, pops, count, solution, is_over = search.advance(
                min(work, pops + _STRETCH), limit
            )
            is_settled = is_over or count == limit
            if is_settled or pops >= work:
                return Outcome(count, solution, is_settled, pops)
            if watch:
                watch(Progress(pushes, pops, count))

    def fill(self, seed: int, *, work: int = maxsize) -> Outcome:
        """Look for a random full grid, which depends on the seed alone."""
        blanks = bytes(len(self._model.start))
        return self.count(blanks, 1, work=work, seed=seed % 2147483646 + 1)

    def other(
        self, digits: Sequence[int], cell: int, digit: int, *, work: int = maxsize
    ) -> Outcome:
        """Look for a solution that does not have `digit` in a blank `cell`."""
        masks = [-1] * len(digits)
        masks[cell] = ~(1 << digit - 1)
        return self.count(digits, 1, masks=masks, work=work)

    def solutions(
        self,
        digits: Sequence[int],
        *,
        masks: Sequence[int] | None = None,
        watch: OnProgress | None = None,
    ) -> Iterator[bytes]:
        """Yield every solution."""
        search, pops, given, is_over = self._search(digits, masks, 0), 0, 0, False
        while not is_over:
            pushes, pops, count, solution, is_over = search.advance(pops + _STRETCH, given + 1)
            if solution and count > given:
                given = count
                yield solution
            if watch and not is_over:
                watch(Progress(pushes, pops, count))

    def _search(self, digits: Sequence[int], masks: Sequence[int] | None, seed: int) -> twin.Search:
        start = self._model.start
        if masks:
            start = [own & mask for own, mask in zip(start, masks, strict=True)]
        start = [own & 1 << d - 1 if d else own for own, d in zip(start, digits, strict=True)]
        return twin.Search(self._rules, start, seed)


@lru_cache(maxsize=16)
def solver_of(shape: Shape) -> Solver:
    """Return a shape's solver. Those of the last few shapes are kept."""
    return Solver(shape)
