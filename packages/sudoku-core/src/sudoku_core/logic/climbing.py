"""Going up the ladder: the easiest deduction in a position, and a whole solve made of them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from sudoku_core.logic.ladder import LADDER, Rung, Technique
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


def climb(marks: Marks, rungs: Sequence[Rung], ceiling: float = math.inf) -> Iterator[Deduction]:
    """Yield the easiest deduction again and again, until the board is full or none is left."""
    while marks.open and (deduction := easiest(marks, rungs, ceiling)):
        yield deduction
        marks = deduction.result()


def hardest(path: Iterable[Deduction]) -> Deduction:
    """Return the first of the highest-rated deductions of a solve."""
    return max(path, key=lambda deduction: deduction.rating)
