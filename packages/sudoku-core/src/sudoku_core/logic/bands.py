"""The named bands of the rating scale."""

from __future__ import annotations

import math

CEILINGS = {
    "beginner": 1.2,
    "easy": 2.3,
    "medium": 3.8,
    "hard": 5.4,
    "expert": 7.4,
    "extreme": math.inf,
}
"""The highest rating of each band."""

DIFFICULTIES = tuple(CEILINGS)
"""The bands, easiest first."""


def band_of(rating: float) -> str:
    """Return the band that a rating falls in."""
    return next(band for band, ceiling in CEILINGS.items() if rating <= ceiling)
