"""How hard a puzzle is."""

from __future__ import annotations

import math

import attrs

from sudoku_core.arguments import GridLike
from sudoku_core.grid import Grid
from sudoku_core.logic.bands import band_of
from sudoku_core.logic.board import Board
from sudoku_core.logic.climbing import Ascent, allowed_rungs, climb
from sudoku_core.logic.explaining import start_of
from sudoku_core.logic.ladder import LADDER, TECHNIQUES
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.twins import twinned
from sudoku_core.logic.pace import LOOKS_A_RULE, expected_seconds, looks_in

_SCANNED = 3  # full houses, and hidden singles in boxes and in lines


@attrs.frozen
class Rating:
    """The rating of a puzzle's hardest step, its band, its technique, and a typical time."""

    rating: float
    difficulty: str
    hardest: str
    expected_seconds: int
    over: bool = attrs.field(default=False, repr=False)

    @property
    def text(self) -> str:
        """The number as it is shown: `4.2`, or `over 9.3`."""
        return f"over {self.rating}" if self.over else str(self.rating)


def rate(puzzle: Board | GridLike, *, nested: bool = True) -> Rating:
    """Rate a puzzle or a position on the Sudoku Explainer scale, or raise a `PuzzleError`."""
    start = start_of(puzzle)
    peak, technique, looks_needed, _ = _survey(start, math.inf, unique=True)
    seconds = expected_seconds(start.empty.bit_count(), looks_needed, peak)
    return Rating(peak, band_of(peak), technique, seconds)


def rating_up_to(grid: Grid, ceiling: float, *, unique: bool = True) -> tuple[float, Marks]:
    """Solve by steps up to a ceiling; return the hardest one's rating, and where they end.

    The grid needs more than the ceiling unless the end is solved. Without `unique`, no step takes
    it to have one solution, so a solved end proves that it has.
    """
    peak, _, _, end = _survey(Marks.of_grid(grid), ceiling, unique)
    return peak, end


def _survey(marks: Marks, ceiling: float, unique: bool) -> tuple[float, str, float, Marks]:
    """Return the first hardest step's rating and technique, the solve's looks, and its end."""
    geo = marks.geo
    rungs = allowed_rungs(unique=unique, friendly=False, shape=geo.shape)
    leading = zip(rungs, LADDER[:_SCANNED], strict=False)
    scanned = sum(own is plain and own.technique.rating <= ceiling for own, plain in leading)
    ascent = Ascent(geo, rungs[scanned:], ceiling)
    peak, name, total = 0.0, LADDER[0].technique.name, 0.0  # A full grid asks nothing of anyone.
    while True:
        open_, placed, top, total = scan(marks, scanned, total)
        if top >= 0:
            marks = Marks(geo, open_, placed, marks.solution)
            if (single := LADDER[top].technique).rating > peak:
                peak, name = single.rating, single.name
        deduction = ascent.step(marks) if marks.open else None
        if not deduction:
            return peak, name, total, marks
        if deduction.rating > peak:
            peak, name = deduction.rating, deduction.technique.name
        if deduction.technique.name in TECHNIQUES:
            total += looks_in(marks)
        else:
            total += LOOKS_A_RULE * deduction.rating
        marks = deduction.result()


@twinned
def scan(marks: Marks, rungs: int, total: float) -> tuple[int, int, int, float]:
    """Climb the first few rungs of the classic ladder, where most of a solve's steps are.

    Return the open and the placed candidates, the highest rung used or -1, and the looks so far.
    """
    top, techniques = -1, [own.technique for own in LADDER[:rungs]]
    for deduction in climb(marks, LADDER[:rungs]):
        top, total = max(top, techniques.index(deduction.technique)), total + looks_in(marks)
        marks = deduction.result()
    return marks.open, marks.placed, top, total
