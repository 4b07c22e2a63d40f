"""How long a typical player takes.

People are slow where few hidden singles are open and many cells are empty, whatever the hardest
technique is. `benchmarks/rating.py` fits the three constants to players' times.
"""

from __future__ import annotations

from sudoku_core.logic.bits import union
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.twins import twinned

SECONDS_A_CELL = 2.0
SECONDS_A_LOOK = 0.7
RATING_POWER = 0.23
# A variant's clue draws the eye, so its step costs this for each point of rating. It is a guess.
LOOKS_A_RULE = 3.0


@twinned
def looks_in(marks: Marks) -> float:
    """Estimate how many cells a player looks at to find a step in a position."""
    geo = marks.geo
    in_boxes = union(tally.lone(marks.open) for tally in geo.in_boxes)
    in_lines = (geo.in_row.lone(marks.open) | geo.in_column.lone(marks.open)) & ~in_boxes
    # Players scan boxes first, so a single that shows only on a line counts half.
    chances = 1 + in_boxes.bit_count() + in_lines.bit_count() / 2
    return (marks.geo.area - marks.placed.bit_count()) / chances


def expected_seconds(empty_cells: int, looks_needed: float, rating: float) -> int:
    """Return the time to find and enter every digit."""
    seconds = SECONDS_A_CELL * empty_cells + SECONDS_A_LOOK * looks_needed
    return round(seconds * float(rating**RATING_POWER))
