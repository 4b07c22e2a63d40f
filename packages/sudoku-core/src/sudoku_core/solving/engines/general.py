"""The general engine, set up once for a shape and then asked any number of questions.

Digits here are a sequence in reading order with 0 for a blank, and `masks` are each cell's
candidates, with digit `d` as bit `d - 1`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache, partial
from itertools import chain
from sys import maxsize
from time import monotonic
from typing import NamedTuple, Protocol

from sudoku_core.board.constraints import Constraint
from sudoku_core.board.shape import Shape
from sudoku_core.solving.engines import classic
from sudoku_core.solving.engines.deriving import with_local_facts, with_merged_sums
from sudoku_core.solving.engines.model import (
    Advance,
    CageSets,
    Equation,
    Machine,
    Model,
    Numbers,
    Style,
)
from sudoku_core.watching import Progress, check_in

try:
    import sudoku_core.solving._general as extension
except ImportError:  # the install had no compiler
    _HAS_EXTENSION = False
else:
    _HAS_EXTENSION = True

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


class GeneralEngine(Protocol):
    """A general engine that has loaded a model."""

    def start(self, masks: list[int], style: Style) -> Advance:
        """Start a search from each cell's candidates."""


class NativeEngine:
    """A model, loaded into the engine in C."""

    def __init__(self, model: Model) -> None:
        peers = b"".join([own.to_bytes(32, "little") for own in model.peers])
        arcs = tuple((*cells, supports) for cells, supports in sorted(model.arcs.items()))
        filters = tuple(map(_numbered, model.filters()))
        houses = tuple(model.houses.values())
        self._model = extension.load(model.size, peers, houses, arcs, filters)

    def start(self, masks: list[int], style: Style) -> Advance:
        """Start a search from each cell's candidates."""
        return partial(extension.advance, extension.start(self._model, masks, style))


def _numbered(own: CageSets | Equation | Machine) -> tuple[int, Numbers, Numbers]:
    """Return a filter's kind, cells and numbers, as native/general/reading.c takes them."""
    if isinstance(own, CageSets):
        return 0, own.cells, own.sets
    if isinstance(own, Equation):
        return 1, own.cells, (own.total, *own.weights, *own.sizes)
    check_in()
    accepts = [state in own.accepting for state in range(len(own.transitions))]
    return 2, own.cells, (own.remembers, *chain.from_iterable(own.transitions), *accepts)


def engine_class() -> Callable[[Model], GeneralEngine]:
    """Return the engine in C, unless it is missing or turned off, and else the one in Python."""
    if _HAS_EXTENSION and classic.current() is not classic.PYTHON:
        return NativeEngine
    from sudoku_core.solving.engines.general_python import PythonEngine

    return PythonEngine


class Outcome(NamedTuple):
    """The solutions that were counted, and the last. `is_settled` is false if work ran out."""

    solutions: int
    solution: bytes | None
    is_settled: bool
    work: int


class Solver:
    """Questions about a shape's houses and its constraints, or else some other `constraints`.

    Both engines give the same answers for the same work.
    """

    def __init__(
        self,
        shape: Shape,
        engine: Callable[[Model], GeneralEngine] | None = None,
        *,
        constraints: Iterable[Constraint] | None = None,
    ) -> None:
        self._load = engine or engine_class()
        self._model = Model(shape, shape.constraints if constraints is None else constraints)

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
        run = _Run(limit, work)
        run.begin(self._plain.start(start, self._style(seed=seed)), _PLAIN_WORK)
        if run.goes_on:
            model = self._model
            # Cages have no sums to merge, and gain too little from probes to start again.
            only_cages = model.cages and not (model.equations or model.arcs or model.machines)
            patience = maxsize if only_cages else _LOCAL_WORK
            run.begin(self._local.start(start, self._style()), patience)
        if run.goes_on:
            run.begin(self._thorough.start(start, self._style(thorough=True)), maxsize)
        return run.outcome

    def fill(self, seed: int, *, work: int = maxsize) -> Outcome:
        """Look for a random full grid, which depends on the seed alone.

        An early guess can be hopeless, so it starts again and again, each time for longer.
        """
        run = _Run(1, work)
        while run.goes_on:
            style = self._style(seed=seed + (run.outcome.work << 32))
            patience = _FILL_WORK + run.outcome.work // 4
            run.begin(self._local.start(self._model.start, style), patience)
        return run.outcome

    def solutions(
        self, digits: Sequence[int], masks: Sequence[int] | None = None
    ) -> Iterator[bytes]:
        """Yield every solution."""
        search = self._thorough.start(self._start(digits, masks), self._style(thorough=True))
        run = _Run(1, maxsize)
        run.begin(search, maxsize)
        while run.outcome.solutions == run.limit and run.outcome.solution:
            yield run.outcome.solution
            run.report(0)
            run.limit += 1
            run.advance(search, 0, maxsize)

    def _style(self, *, thorough: bool = False, seed: int | None = None) -> Style:
        model = self._model
        has_sums = bool(model.equations or model.cages)
        swaps = thorough and not (has_sums or model.arcs or model.machines)
        # The multiplier spreads seeds that lie close together.
        state = 0 if seed is None else (seed + 1) * 0x9E3779B97F4A7C15 % 2**64 % _SEEDS + 1
        return Style(_HOUSE_TENTHS_WITH_SUMS if has_sums else _HOUSE_TENTHS, thorough, swaps, state)

    def _start(self, digits: Sequence[int], masks: Sequence[int] | None) -> list[int]:
        start = self._model.start
        if masks:
            start = [own & mask for own, mask in zip(start, masks, strict=True)]
        return [own & 1 << d - 1 if d else own for own, d in zip(start, digits, strict=True)]

    @cached_property
    def _plain(self) -> GeneralEngine:
        return self._load(self._model)

    @cached_property
    def _local_model(self) -> Model:
        return with_local_facts(self._model)

    @cached_property
    def _local(self) -> GeneralEngine:
        return self._load(self._local_model)

    @cached_property
    def _thorough(self) -> GeneralEngine:
        return self._load(with_merged_sums(self._local_model))


class _Run:
    """The work on one question, which several searches may share. The last one has the answer."""

    def __init__(self, limit: int, work: int) -> None:
        self.limit, self._work = limit, work
        self.outcome = Outcome(0, None, False, 0)

    @property
    def goes_on(self) -> bool:
        return not self.outcome.is_settled and self.outcome.work < self._work

    def begin(self, search: Advance, work: int) -> None:
        """Give a fresh search so much work after its first position, or what is left."""
        before = self.outcome.work
        self.advance(search, before, min(1 + work, self._work - before))

    def advance(self, search: Advance, before: int, stop: int) -> None:
        """Search up to `stop` pops, in stretches of a few hundredths of a second.

        They leave Ctrl-C a way in. Where they end has no effect on the search.
        """
        pops, stretch = self.outcome.work - before, 16
        while True:
            begun = monotonic()
            pops, height, count, solution, is_over = search(min(stop, pops + stretch), self.limit)
            self.outcome = Outcome(count, solution, is_over or count == self.limit, before + pops)
            if not self.outcome.is_settled:
                self.report(height)
            if self.outcome.is_settled or pops >= stop:
                return
            stretch = stretch * 2 if monotonic() - begun < _STRETCH_SECONDS else stretch // 2 + 1

    def report(self, height: int) -> None:
        count, _, _, pops = self.outcome
        check_in(Progress(pops + height, pops, count))


@lru_cache(maxsize=16)
def solver_of(shape: Shape) -> Solver:
    """Return a shape's solver. Those of the last few shapes are kept."""
    return Solver(shape)
