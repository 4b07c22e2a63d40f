"""The techniques in order. Ratings are Sukaku Explainer's, but for those that it does not rate."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

import attrs

from sudoku_core.logic.bands import band_of
from sudoku_core.logic.marks import Finder
from sudoku_core.logic.techniques import locked, singles, subsets, trial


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

    @property
    def difficulty(self) -> str:
        """The band of its simplest form."""
        return band_of(self.rating)


class Rung(NamedTuple):
    """A technique and the function that finds it."""

    technique: Technique
    find: Finder


def _rung(rating: float, title: str, find: Finder, summary: str, **flags: bool) -> Rung:
    name = title.lower().replace(" in a ", " ").replace(" ", "-")
    return Rung(Technique(name, title, rating, summary, **flags), find)


# fmt: off
LADDER = (
    _rung(1.0, "Full house", singles.full_house,
          "A row, column or box has one empty cell left."),
    _rung(1.2, "Hidden single in a box", singles.hidden_single_in_box,
          "A digit has one place left in a box."),
    _rung(1.5, "Hidden single in a line", singles.hidden_single_in_line,
          "A digit has one place left in a row or a column."),
    _rung(1.7, "Direct pointing", locked.direct_pointing,
          "A box keeps a digit on one line, which leaves it one place in another box."),
    _rung(1.9, "Direct claiming", locked.direct_claiming,
          "A line keeps a digit in one box, which leaves it one place on another line."),
    _rung(2.0, "Direct hidden pair", partial(subsets.direct_hidden, 2),
          "Two digits fill two cells of a house, which leaves a third digit one place."),
    _rung(2.3, "Naked single", singles.naked_single,
          "A cell has one candidate left."),
    _rung(2.5, "Direct hidden triple", partial(subsets.direct_hidden, 3),
          "Three digits fill three cells of a house, which leaves a fourth digit one place."),
    _rung(2.6, "Pointing", locked.pointing,
          "A digit's places in a box lie on one line, so the rest of the line loses it."),
    _rung(2.8, "Claiming", locked.claiming,
          "A digit's places on a line lie in one box, so the rest of the box loses it."),
    _rung(3.0, "Naked pair", partial(subsets.naked, 2),
          "Two cells of a house have the same two candidates, so its other cells lose them."),
    _rung(3.4, "Hidden pair", partial(subsets.hidden, 2),
          "Two digits have the same two places in a house, so those cells hold nothing else."),
    _rung(3.6, "Naked triple", partial(subsets.naked, 3),
          "Three cells of a house have three candidates in all, so its other cells lose them."),
    _rung(4.0, "Hidden triple", partial(subsets.hidden, 3),
          "Three digits have three places in a house, so those cells hold nothing else."),
    _rung(5.0, "Naked quad", partial(subsets.naked, 4),
          "Four cells of a house have four candidates in all, so its other cells lose them."),
    _rung(5.4, "Hidden quad", partial(subsets.hidden, 4),
          "Four digits have four places in a house, so those cells hold nothing else."),
    _rung(10.0, "Trial and error", trial.trial_and_error,
          "No pattern applies, so a digit is tried and everything after it is searched."),
)
# fmt: on

RUNGS = {rung.technique.name: rung for rung in LADDER}

TECHNIQUES: Mapping[str, Technique] = MappingProxyType(
    {name: rung.technique for name, rung in RUNGS.items()}
)
"""Every technique by its name, easiest first."""
