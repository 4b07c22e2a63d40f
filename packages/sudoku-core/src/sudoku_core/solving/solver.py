"""The general engine, set up once for a shape and then asked any number of questions.

Digits here are a sequence in reading order with 0 for a blank, and `masks` are each cell's
candidates, with digit `d` as bit `d - 1`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from sys import maxsize
from time import monotonic
from typing import NamedTuple, Protocol

from sudoku_core.shape import Shape
from sudoku_core.solving import engines
from sudoku_core.solving.general.deriving import with_local_facts, with_merged_sums
from sudoku_core.solving.general.model import Advance, Model, Style
from sudoku_core.solving.watching import OnProgress, Progress

# Most questions are easy, so a search starts plainly. After so much work it starts again with
# constraints that take longer to derive.
_PLAIN_WORK = 100
_LOCAL_WORK = 2000
_FIRST_FILL_WORK = 500
# Sums deduce most when cells are filled, so with them a guess in a house must promise more.
_HOUSE_TENTHS = 8
_HOUSE_TENTHS_WITH_SUMS = 20
_SEEDS = 2**31 - 2
_STRETCH_SECONDS = 0.02


class Engine(Protocol):
    """A general engine that has loaded a model."""

    def start(self, masks: list[int], style: Style) -> Advance:
        """Start a search from each cell's candidates."""


def engine_class() -> Callable[[Model], Engine]:
    """Return the engine in C, unless it is missing or turned off, and else its twin."""
    if engines.current() is not engines.PYTHON:
        try:
            from sudoku_core.solving.general import native
        except ImportError:
            pass
        else:
            return native.Engine
    from sudoku_core.solving.general import twin

    return twin.Engine


class Outcome(NamedTuple):
    """The solutions that were counted, and the last. `is_settled` is false if work ran out."""

    solutions: int
    solution: bytes | None
    is_settled: bool
    work: int


class Solver:
    """Questions about one shape. Both engines give the same answers for the same work."""

    def __init__(self, shape: Shape, engine: Callable[[Model], Engine] | None = None) -> None:
        self._load = engine or engine_class()
        self._model = model = Model(shape)
        self._tenths = _HOUSE_TENTHS_WITH_SUMS if model.equations or model.cages else _HOUSE_TENTHS

    def count(
        self,
        digits: Sequence[int],
        limit: int = 2,
        *,
        masks: Sequence[int] | None = None,
        work: int = maxsize,
        watch: OnProgress | None = None,
    ) -> Outcome:
        """Count solutions up to `limit`, and give up after visiting about `work` positions."""
        start, spent = self._start(digits, masks), 0
        for engine, probes, most in self._stages():
            search = engine.start(start, Style(self._tenths, probes, 0))
            outcome = _run(search, limit, spent, min(work, spent + most), watch)
            if outcome.is_settled or (spent := outcome.work) >= work:
                break
        return outcome

    def fill(self, seed: int, *, work: int = maxsize) -> Outcome:
        """Look for a random full grid, which depends on the seed alone.

        An early guess can be hopeless, so it starts again and again, each time for longer.
        """
        spent, most = 0, _FIRST_FILL_WORK
        while True:
            style = Style(
                self._tenths, False, (seed + most) * 0x9E3779B97F4A7C15 % 2**64 % _SEEDS + 1
            )
            search = self._local.start(self._model.start, style)
            outcome = _run(search, 1, spent, min(work, spent + most), None)
            if outcome.is_settled or (spent := outcome.work) >= work:
                return outcome
            most += most // 2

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
        search = self._thorough.start(self._start(digits, masks), Style(self._tenths, True, 0))
        count = 0
        while (outcome := _run(search, count + 1, 0, maxsize, watch)).solution:
            if outcome.solutions == count:
                return
            count = outcome.solutions
            yield outcome.solution
            if watch:
                watch(Progress(outcome.work, outcome.work, count))

    def _start(self, digits: Sequence[int], masks: Sequence[int] | None) -> list[int]:
        start = self._model.start
        if masks:
            start = [own & mask for own, mask in zip(start, masks, strict=True)]
        return [own & 1 << d - 1 if d else own for own, d in zip(start, digits, strict=True)]

    def _stages(self) -> Iterator[tuple[Engine, bool, int]]:
        yield self._plain, False, _PLAIN_WORK
        yield self._local, False, _LOCAL_WORK
        yield self._thorough, True, maxsize

    @cached_property
    def _plain(self) -> Engine:
        return self._load(self._model)

    @cached_property
    def _local_model(self) -> Model:
        return with_local_facts(self._model)

    @cached_property
    def _local(self) -> Engine:
        return self._load(self._local_model)

    @cached_property
    def _thorough(self) -> Engine:
        return self._load(with_merged_sums(self._local_model))


def _run(search: Advance, limit: int, spent: int, work: int, watch: OnProgress | None) -> Outcome:
    """Search in stretches of a few hundredths of a second, which leave Ctrl-C a way in.

    Where the stretches end has no effect on the search.
    """
    pops, stretch = search(0, 0)[0], 16
    while True:
        begun = monotonic()
        pops, height, count, solution, is_over = search(min(work - spent, pops + stretch), limit)
        is_settled = is_over or count == limit
        if is_settled or spent + pops >= work:
            return Outcome(count, solution, is_settled, spent + pops)
        if watch:
            watch(Progress(spent + pops + height, spent + pops, count))
        stretch = stretch * 2 if monotonic() - begun < _STRETCH_SECONDS else stretch // 2 + 1


@lru_cache(maxsize=16)
def solver_of(shape: Shape) -> Solver:
    """Return a shape's solver. Those of the last few shapes are kept."""
    return Solver(shape)
