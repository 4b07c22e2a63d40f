"""The level that is printed over a puzzle."""

from __future__ import annotations

from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES, band_of
from sudoku_core.logic.climbing import allowed_rungs, climb
from sudoku_core.logic.marks import Marks
from sudoku_core.puzzle import Puzzle


def difficulty_of(puzzle: Puzzle) -> str:
    """Return the band that `rate` gives, without the slow search for steps of the top band."""
    *_, last_but_one, top = DIFFICULTIES
    marks, hardest = Marks.of_grid(puzzle.givens), 0.0
    rungs = allowed_rungs(unique=True, friendly=False)
    for deduction in climb(marks, rungs, CEILINGS[last_but_one]):
        marks, hardest = deduction.result(), max(hardest, deduction.rating)
    return top if marks.open else band_of(hardest)
