"""How hard a puzzle is."""

from __future__ import annotations

import attrs

from sudoku_core.grid import Grid
from sudoku_core.logic.bands import band_of
from sudoku_core.logic.climbing import allowed_rungs, climb, hardest
from sudoku_core.logic.explaining import proven
from sudoku_core.logic.ladder import LADDER
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.pace import expected_seconds, looks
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
    givens = proven(puzzle).givens
    path = list(climb(Marks.of_grid(givens), allowed_rungs(unique=True, friendly=False)))
    if not path:  # A full grid asks nothing of anyone.
        return Rating(0.0, "beginner", LADDER[0].technique.name, 0)
    peak = hardest(path)
    positions = (deduction.marks for deduction in path)
    seconds = expected_seconds(givens.cells.count(0), looks(positions), peak.rating)
    return Rating(peak.rating, band_of(peak.rating), peak.technique.name, seconds)
