"""The techniques in order. Ratings are Sukaku Explainer's, but for those that it does not rate."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

import attrs

from sudoku_core.logic.bands import band_of
from sudoku_core.logic.marks import Finder
from sudoku_core.logic.techniques import (
    chains,
    colouring,
    fish,
    forcing,
    locked,
    singles,
    subsets,
    trial,
    uniqueness,
    wings,
    x_chains,
)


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
    _rung(3.2, "X-wing", partial(fish.plain, 2),
          "Two lines keep a digit on two crossing lines, so the rest of those lose it."),
    _rung(3.4, "Hidden pair", partial(subsets.hidden, 2),
          "Two digits have the same two places in a house, so those cells hold nothing else."),
    _rung(3.6, "Naked triple", partial(subsets.naked, 3),
          "Three cells of a house have three candidates in all, so its other cells lose them."),
    _rung(3.8, "Swordfish", partial(fish.plain, 3),
          "Three lines keep a digit on three crossing lines, so the rest of those lose it."),
    _rung(4.0, "Hidden triple", partial(subsets.hidden, 3),
          "Three digits have three places in a house, so those cells hold nothing else."),
    _rung(4.0, "Skyscraper", partial(x_chains.two_links, "skyscraper"),
          "Two parallel lines have two places each for a digit, and one end of each is level."),
    _rung(4.1, "Two-string kite", partial(x_chains.two_links, "kite"),
          "A row and a column have two places each for a digit, and two ends share a box."),
    _rung(4.1, "Turbot fish", partial(x_chains.two_links, "turbot fish"),
          "A box and another house have two places each for a digit, and two ends meet."),
    _rung(4.2, "XY-wing", wings.xy_wing,
          "Whichever of its two digits a cell takes, one of two others takes a third."),
    _rung(4.3, "Empty rectangle", partial(x_chains.two_links, "empty rectangle"),
          "A box keeps a digit on one row and one column, beside a line with two places."),
    _rung(4.3, "Finned X-wing", partial(fish.finned, 2),
          "An X-wing with extra places in one box, which still clears cells of that box.",
          rated=False),
    _rung(4.3, "Grouped turbot fish", partial(x_chains.two_links, "grouped"),
          "Two links of one digit, where a few cells of a box and a line act as one."),
    _rung(4.4, "XYZ-wing", wings.xyz_wing,
          "A cell of three candidates and two cells of two cannot all avoid one digit."),
    _rung(4.4, "W-wing", wings.w_wing,
          "Two cells with the same two candidates cannot both take the same one of them.",
          rated=False),
    _rung(4.5, "Unique rectangle", uniqueness.unique_rectangle,
          "Four cells must not end up with two digits that could swap places.",
          needs_unique=True),
    _rung(4.5, "Simple colouring", colouring.simple_colouring,
          "A digit's either-or pairs split its cells into two colours, and one is true.",
          rated=False),
    _rung(4.6, "Unique loop", uniqueness.unique_loop,
          "Six or more cells must not end up with two digits that could swap places.",
          needs_unique=True),
    _rung(5.0, "Naked quad", partial(subsets.naked, 4),
          "Four cells of a house have four candidates in all, so its other cells lose them."),
    _rung(5.2, "Jellyfish", partial(fish.plain, 4),
          "Four lines keep a digit on four crossing lines, so the rest of those lose it."),
    _rung(5.2, "Finned swordfish", partial(fish.finned, 3),
          "A swordfish with extra places in one box, which still clears cells of that box.",
          rated=False),
    _rung(5.4, "Hidden quad", partial(subsets.hidden, 4),
          "Four digits have four places in a house, so those cells hold nothing else."),
    _rung(5.4, "X-chain", x_chains.x_chain,
          "Three or more links of one digit show that one end of the chain holds it."),
    _rung(5.5, "WXYZ-wing", partial(wings.large_wing, 4),
          "Four cells with four digits in all cannot do without one of them."),
    _rung(5.6, "BUG", uniqueness.bug,
          "The board must not come down to two options everywhere (a bivalue universal grave).",
          needs_unique=True),
    _rung(5.8, "Finned jellyfish", partial(fish.finned, 4),
          "A jellyfish with extra places in one box, which still clears cells of that box.",
          rated=False),
    _rung(6.2, "VWXYZ-wing", partial(wings.large_wing, 5),
          "Five cells with five digits in all cannot do without one of them."),
    _rung(6.5, "XY-chain", chains.xy_chain,
          "Cells of two candidates force one another in turn."),
    _rung(6.6, "UVWXYZ-wing", partial(wings.large_wing, 6),
          "Six cells with six digits in all cannot do without one of them."),
    _rung(7.0, "Alternating chain", chains.alternating_chain,
          "Links of any digits and cells show that one end of the chain is true."),
    _rung(7.5, "Nishio", forcing.nishio,
          "Placing a digit would leave that same digit no place in some house."),
    _rung(8.0, "Cell forcing chain", forcing.cell_chains,
          "Every candidate of a cell leads to the same conclusion."),
    _rung(8.0, "Region forcing chain", forcing.region_chains,
          "Every place for a digit in a house leads to the same conclusion."),
    _rung(8.5, "Dynamic forcing chain", forcing.dynamic_chain,
          "A supposition forces one single after another, until they clash."),
    _rung(11.0, "Trial and error", trial.trial_and_error,
          "No pattern applies, so a digit is tried and everything after it is searched."),
)
# fmt: on

RUNGS = {rung.technique.name: rung for rung in LADDER}

TECHNIQUES: Mapping[str, Technique] = MappingProxyType(
    {name: rung.technique for name, rung in RUNGS.items()}
)
"""Every technique by its name, easiest first."""
