"""The named levels of the rating scale."""

from __future__ import annotations

CEILINGS = {
    "beginner": 1.2,
    "easy": 2.3,
    "medium": 3.8,
    "hard": 5.4,
    "expert": 7.4,
    "extreme": float("inf"),
}
"""The highest rating of each level."""

DIFFICULTIES = tuple(CEILINGS)
"""The levels, easiest first."""


def level_of(rating: float) -> str:
    """Return the level that a rating falls in."""
    return next(level for level, ceiling in CEILINGS.items() if rating <= ceiling)
