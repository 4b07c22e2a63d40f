"""Going up the ladder: the easiest deduction in a position, and a whole solve made of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, partial
from heapq import merge
from operator import attrgetter
from typing import NamedTuple

from sudoku_core.logic.bands import CEILINGS, band_of
from sudoku_core.logic.ladder import LADDER, LAST_RESORT, Rung, Technique
from sudoku_core.logic.marks import Finding, Marks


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


@cache
def allowed_rungs(*, unique: bool, friendly: bool) -> tuple[Rung, ...]:
    """Return the ladder, with or without the uniqueness techniques and the unrated ones."""
    return tuple(
        rung
        for rung in LADDER
        if (unique or not rung.technique.needs_unique) and (friendly or rung.technique.rated)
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
    while marks.open and (deduction := easiest(marks, rungs, ceiling)):
        yield deduction
        marks = deduction.result()


def hardest(path: Iterable[Deduction]) -> Deduction:
    """Return the first of the highest-rated deductions of a solve."""
    return max(path, key=lambda deduction: deduction.rating)
