"""How hard a puzzle is."""

from __future__ import annotations

import attrs

from sudoku_core.grid import Grid
from sudoku_core.logic.bands import band_of
from sudoku_core.logic.climbing import allowed_rungs, climb
from sudoku_core.logic.explaining import proven
from sudoku_core.logic.ladder import LADDER
from sudoku_core.logic.marks import Marks
from sudoku_core.puzzle import Puzzle


@attrs.frozen
class Rating:
    """The rating of a puzzle's hardest step, its band, its technique, and a typical time."""

    rating: float
    difficulty: str
    hardest: str
    expected_seconds: int


def rate(puzzle: Puzzle | Grid | str) -> Rating:
    """Rate a puzzle on the Sudoku Explainer scale, or raise a `PuzzleError`."""
    marks = Marks.of_grid(proven(puzzle).givens)
    path = list(climb(marks, allowed_rungs(unique=True, friendly=False)))
    if not path:
        return Rating(0.0, "beginner", LADDER[0].technique.name, 0)
    hardest = max(path, key=lambda deduction: deduction.rating)
    seconds = round(sum(5 * deduction.rating for deduction in path))
    return Rating(hardest.rating, band_of(hardest.rating), hardest.technique.name, seconds)
