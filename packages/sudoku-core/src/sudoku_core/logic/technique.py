"""A technique as users see it, and as the ladder holds it."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from sudoku_core.logic.bands import band_of
from sudoku_core.logic.marks import Finder


@attrs.frozen
class Technique:
    """A way of making progress. `rating` is that of its simplest form.

    One that is not `rated` serves hints and practice alone; its rating only places it among the
    others. One that `needs_unique` holds only in a puzzle that has exactly one solution.
    """

    name: str
    title: str
    rating: float
    summary: str
    rated: bool = True
    needs_unique: bool = False
    for_variants: bool = False

    @property
    def difficulty(self) -> str:
        """The band of its simplest form."""
        return band_of(self.rating)


class Rung(NamedTuple):
    """A technique and the function that finds it."""

    technique: Technique
    find: Finder


def rung(rating: float, name: str, title: str, find: Finder, summary: str, **flags: bool) -> Rung:
    """Return a rung from its row in a ladder."""
    return Rung(Technique(name, title, rating, summary, **flags), find)
