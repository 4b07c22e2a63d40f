"""The general engine, set up once for a shape and then asked any number of questions.

Digits here are a sequence in reading order with 0 for a blank, and `masks` are each cell's
candidates, with digit `d` as bit `d - 1`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from sys import maxsize
from time import monotonic
from typing import NamedTuple

from sudoku_core.board.constraints import Constraint
from sudoku_core.board.shape import Shape
from sudoku_core.engines import classic
from sudoku_core.engines.model import Advance, Model, Style
from sudoku_core.watching import Progress, check_in

Start = Callable[[list[int], Style], Advance]
"""An engine that has loaded a model. It starts a search from each cell's candidates."""
Load = Callable[[Model], Start]

# Most questions are easy, so a search starts plainly. After so much work it starts again with
# constraints that take longer to derive.
_PLAIN_WORK = 100
_LOCAL_WORK = 800
_FILL_WORK = 500
# Sums deduce most when cells are filled, so with them a guess in a house must promise more.
_HOUSE_TENTHS = 8
_HOUSE_TENTHS_WITH_SUMS = 20
_SEEDS = 2**31 - 2
_STRETCH_SECONDS = 0.02


def native_engine(model: Model) -> Start:
    """Load a model into the engine in C."""
    from sudoku_core.engines._general import advance, load, start

    filters = model.cages, model.equations, model.machines
    loaded = load(model.size, model.peers, model.houses, sorted(model.arcs.items()), *filters)
    return lambda masks, style: partial(advance, start(loaded, masks, style))


def best_engine(model: Model) -> Start:
    """Load a model into the engine in C, or into the one in Python if that is missing or off."""
    if classic.current() is not classic.PYTHON:
        with suppress(ImportError):
            return native_engine(model)
    from sudoku_core.engines.general_python import PythonEngine

    return PythonEngine(model)


class Outcome(NamedTuple):
    """The solutions that were counted, and the last. `is_settled` is false if work ran out."""

    solutions: int
    solution: bytes | None
    is_settled: bool
    work: int


class Solver:
    """Questions about a shape's houses and its constraints, or else some other `constraints`.

    Under a cap on their work, both engines take the same steps.
    """

    def __init__(
        self, shape: Shape, load: Load = best_engine, constraints: list[Constraint] | None = None
    ) -> None:
        model = Model(shape, shape.constraints if constraints is None else constraints)
        self._model, self._load = model, load
        has_sums, has_others = model.equations or model.cages, model.arcs or model.machines
        # Cages have no sums to merge, and gain too little from probes to start again.
        self._only_cages = bool(model.cages) and not (model.equations or has_others)
        self._tenths = _HOUSE_TENTHS_WITH_SUMS if has_sums else _HOUSE_TENTHS
        self._probing = Style(self._tenths, probes=True, swaps=not (has_sums or has_others))

    def count(
        self,
        digits: Sequence[int],
        limit: int = 2,
        *,
        masks: Sequence[int] | None = None,
        work: int = maxsize,
        seed: int | None = None,
    ) -> Outcome:
        """Count solutions up to `limit`, and give up after visiting about `work` positions.

        With a `seed`, the first guesses are random, so that similar questions get other solutions.
        """
        start = self._start(digits, masks)
        done = _run(self._plain(start, self._seeded(seed)), limit, 0, work, _PLAIN_WORK)
        if not done.is_settled and done.work < work:
            style = Style(self._tenths, any_steps=self._only_cages and work == maxsize)
            patience = work if self._only_cages else _LOCAL_WORK
            done = _run(self._local(start, style), limit, done.work, work, patience)
        if not done.is_settled and done.work < work:
            done = _run(self._thorough(start, self._probing), limit, done.work, work)
        return done

    def fill(self, seed: int, *, work: int = maxsize) -> Outcome:
        """Look for a random full grid, which depends on the seed alone.

        An early guess can be hopeless, so it starts again and again, each time for longer.
        """
        done = Outcome(0, None, False, 0)
        while not done.is_settled and done.work < work:
            search = self._local(self._model.start, self._seeded(seed + (done.work << 32)))
            done = _run(search, 1, done.work, work, _FILL_WORK + done.work // 4)
        return done

    def solutions(self, digits: Sequence[int], masks: list[int] | None = None) -> Iterator[bytes]:
        search, found = self._thorough(self._start(digits, masks), self._probing), 0
        while (done := _run(search, found + 1)).solutions > found and done.solution:
            yield done.solution
            found += 1
            check_in(Progress(done.work, done.work, found))

    def _seeded(self, seed: int | None) -> Style:
        # The multiplier spreads seeds that lie close together.
        state = 0 if seed is None else (seed + 1) * 0x9E3779B97F4A7C15 % 2**64 % _SEEDS + 1
        return Style(self._tenths, seed=state)

    def _start(self, digits: Sequence[int], masks: Sequence[int] | None) -> list[int]:
        start = self._model.start
        if masks:
            start = [own & mask for own, mask in zip(start, masks, strict=True)]
        return [own & 1 << d - 1 if d else own for own, d in zip(start, digits, strict=True)]

    @cached_property
    def _plain(self) -> Start:
        return self._load(self._model)

    @cached_property
    def _local_model(self) -> Model:
        return self._model.with_local_facts()

    @cached_property
    def _local(self) -> Start:
        return self._load(self._local_model)

    @cached_property
    def _thorough(self) -> Start:
        return self._load(self._local_model.with_merged_sums())


def _run(
    search: Advance, limit: int, before: int = 0, cap: int = maxsize, patience: int = maxsize
) -> Outcome:
    """Search until it settles, until the work in all reaches `cap`, or for `patience` positions.

    It works in stretches of a few hundredths of a second, which leave Ctrl-C a way in. Where they
    end has no effect on the search.
    """
    stop, pops, stretch = min(1 + patience, cap - before), search(0, 0)[0], 16
    while True:
        begun = monotonic()
        pops, height, count, solution, is_over = search(min(stop, pops + stretch), limit)
        if is_over or count == limit:
            return Outcome(count, solution, True, before + pops)
        check_in(Progress(before + pops + height, before + pops, count))
        if pops >= stop:
            return Outcome(count, solution, False, before + pops)
        stretch = stretch * 2 if monotonic() - begun < _STRETCH_SECONDS else stretch // 2 + 1


solver_of = lru_cache(maxsize=16)(Solver)
"""A shape's solver. Those of the last few shapes are kept."""
