"""Going up the ladder: the easiest deduction in a position, and a whole solve made of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from sudoku_core.board.shape import Shape
from sudoku_core.logic.bands import CEILINGS, band_of
from sudoku_core.logic.ladder import LADDER, LAST_RESORT
from sudoku_core.logic.marks import Finding, Marks
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.technique import Rung, Technique

_MOST_CHAINS = 400
_PRICES = {"rule-forcing-chain": 8, LAST_RESORT: 100}  # in plain chains; the last follows a failure


class Deduction(NamedTuple):
    """A finding, with the position that it was found in and the technique that found it."""

    marks: Marks
    technique: Technique
    finding: Finding

    @property
    def rating(self) -> float:
        """The technique's rating, with this instance's surcharge."""
        return (round(self.technique.rating * 10) + self.finding.surcharge) / 10

    def result(self) -> Marks:
        """Return the position that follows."""
        return self.marks.after(self.finding.place, self.finding.remove)


def allowed_rungs(*, unique: bool, friendly: bool, shape: Shape | None = None) -> tuple[Rung, ...]:
    """Return a shape's ladder, with or without the uniqueness techniques and the unrated ones."""
    return _rungs(unique, friendly, bool(shape and (shape.rules or shape.regions)))


@cache
def _rungs(unique: bool, friendly: bool, is_variant: bool) -> tuple[Rung, ...]:
    ladder: Sequence[Rung] = LADDER
    if is_variant:  # a classic game starts sooner without these
        from sudoku_core.logic.variant_ladder import VARIANT_LADDER

        ladder = VARIANT_LADDER
    return tuple(
        own
        for own in ladder
        if (unique or not own.technique.needs_unique) and (friendly or own.technique.rated)
    )


def easiest(marks: Marks, rungs: Sequence[Rung], ceiling: float = math.inf) -> Deduction | None:
    """Return the lowest-rated deduction up to the ceiling. The lower rung wins a tie."""
    best = None
    for technique, find in rungs:
        if technique.rating > ceiling:
            break
        finding = next(find(marks), None)
        if finding and (found := Deduction(marks, technique, finding)).rating <= ceiling:
            best, ceiling = found, found.rating - 0.05
    return best


def alternatives(marks: Marks, rungs: Sequence[Rung]) -> Iterator[Deduction]:
    """Yield the easiest deduction, and then each next easiest that adds something to those before.

    Chains abound in any position, so the search stops after `hard` or the easiest one's own band.
    """
    simplest = easiest(marks, rungs) if marks.open else None
    if not simplest:
        return
    yield simplest
    top = max(CEILINGS["hard"], CEILINGS[band_of(simplest.rating)])
    streams = [
        map(partial(Deduction, marks, technique), find(marks))
        for technique, find in rungs
        if technique.rating <= top and technique.name != LAST_RESORT
    ]
    reached = simplest.result()
    for deduction in merge(*streams, key=attrgetter("rating")):
        place, remove = deduction.finding.place, deduction.finding.remove
        if deduction.rating > top:
            return
        if (place | remove) & reached.open:
            yield deduction
            reached = reached.after(place, remove)


def climb(marks: Marks, rungs: Sequence[Rung], ceiling: float = math.inf) -> Iterator[Deduction]:
    """Yield the easiest deduction again and again, until the board is full or none is left."""
    ascent = Ascent(marks.geo, rungs, ceiling)
    while marks.open and (deduction := ascent.step(marks)):
        yield deduction
        marks = deduction.result()


class Ascent:
    """One solve's way up a ladder, which gives up on chains when it has needed too many.

    A hard killer or 16x16 could take hundreds of slow searches. Its steps above `hard` are counted,
    so it ends alike on every machine; past the limit, trial and error stands in for them.
    """

    def __init__(self, geo: Geometry, rungs: Sequence[Rung], ceiling: float) -> None:
        self._rungs, self._ceiling = rungs, ceiling
        self._chains_left = math.inf if geo.shape.is_classic and geo.size <= 9 else _MOST_CHAINS

    def step(self, marks: Marks) -> Deduction | None:
        """Return the easiest deduction that is still allowed."""
        deduction = easiest(marks, self._rungs, self._ceiling)
        if deduction and deduction.technique.rating > CEILINGS["hard"]:
            self._chains_left -= _PRICES.get(deduction.technique.name, 1)
            if self._chains_left <= 0:
                self._rungs = [
                    own
                    for own in self._rungs
                    if own.technique.rating <= CEILINGS["hard"] or own.technique.name == LAST_RESORT
                ]
        return deduction


def hardest(path: Iterable[Deduction]) -> Deduction:
    """Return the first of the highest-rated deductions of a solve."""
    return max(path, key=lambda deduction: deduction.rating)
