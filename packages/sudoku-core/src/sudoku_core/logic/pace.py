"""How long a typical player takes.

People are slow where few hidden singles are open and many cells are empty, whatever the hardest
technique is. `benchmarks/rating.py` fits the three constants to players' times.
"""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.logic.marks import Marks

SECONDS_A_CELL = 2.0
SECONDS_A_LOOK = 0.7
RATING_POWER = 0.23


def looks(positions: Iterable[Marks]) -> float:
    """Estimate how many cells a player looks at to find a step in each of these positions."""
    total = 0.0
    for marks in positions:
        geo = marks.geo
        in_boxes = geo.in_box.lone(marks.open)
        in_lines = (geo.in_row.lone(marks.open) | geo.in_column.lone(marks.open)) & ~in_boxes
        # Players scan boxes first, so a single that shows only on a line counts half.
        chances = 1 + in_boxes.bit_count() + in_lines.bit_count() / 2
        total += (geo.area - marks.placed.bit_count()) / chances
    return total


def expected_seconds(empty_cells: int, looks_needed: float, rating: float) -> int:
    """Return the time to find and enter every digit."""
    seconds = SECONDS_A_CELL * empty_cells + SECONDS_A_LOOK * looks_needed
    return round(seconds * float(rating**RATING_POWER))
