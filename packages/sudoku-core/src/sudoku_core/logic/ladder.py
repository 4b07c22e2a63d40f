"""The techniques in order. Ratings are Sukaku Explainer's, but for those that it does not rate."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from types import MappingProxyType

from sudoku_core.logic.technique import Rung, Technique, rung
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

__all__ = ["LADDER", "LAST_RESORT", "RUNGS", "TECHNIQUES", "Rung", "Technique"]

# Saved games and histories hold the names, so a name never changes. A title may be reworded.
# fmt: off
LADDER = (
    rung(1.0, "full-house", "Full house", singles.full_house,
         "A row, column or box has one empty cell left."),
    rung(1.2, "hidden-single-box", "Hidden single in a box", singles.hidden_single_in_box,
         "A digit has one place left in a box."),
    rung(1.5, "hidden-single-line", "Hidden single in a line", singles.hidden_single_in_line,
         "A digit has one place left in a row or a column."),
    rung(1.7, "direct-pointing", "Direct pointing", locked.direct_pointing,
         "A box keeps a digit on one line, which leaves it one place in another box."),
    rung(1.9, "direct-claiming", "Direct claiming", locked.direct_claiming,
         "A line keeps a digit in one box, which leaves it one place on another line."),
    rung(2.0, "direct-hidden-pair", "Direct hidden pair", partial(subsets.direct_hidden, 2),
         "Two digits fill two cells of a house, which leaves a third digit one place."),
    rung(2.3, "naked-single", "Naked single", singles.naked_single,
         "A cell has one candidate left."),
    rung(2.5, "direct-hidden-triple", "Direct hidden triple", partial(subsets.direct_hidden, 3),
         "Three digits fill three cells of a house, which leaves a fourth digit one place."),
    rung(2.6, "pointing", "Pointing", locked.pointing,
         "A digit's places in a box lie on one line, so the rest of the line loses it."),
    rung(2.8, "claiming", "Claiming", locked.claiming,
         "A digit's places on a line lie in one box, so the rest of the box loses it."),
    rung(3.0, "naked-pair", "Naked pair", partial(subsets.naked, 2),
         "Two cells of a house have the same two candidates, so its other cells lose them."),
    rung(3.2, "x-wing", "X-wing", partial(fish.plain, 2),
         "Two lines keep a digit on two crossing lines, so the rest of those lose it."),
    rung(3.4, "hidden-pair", "Hidden pair", partial(subsets.hidden, 2),
         "Two digits have the same two places in a house, so those cells hold nothing else."),
    rung(3.6, "naked-triple", "Naked triple", partial(subsets.naked, 3),
         "Three cells of a house have three candidates in all, so its other cells lose them."),
    rung(3.8, "swordfish", "Swordfish", partial(fish.plain, 3),
         "Three lines keep a digit on three crossing lines, so the rest of those lose it."),
    rung(4.0, "hidden-triple", "Hidden triple", partial(subsets.hidden, 3),
         "Three digits have three places in a house, so those cells hold nothing else."),
    rung(4.0, "skyscraper", "Skyscraper", partial(x_chains.two_links, "skyscraper"),
         "Two parallel lines have two places each for a digit, and one end of each is level."),
    rung(4.1, "two-string-kite", "Two-string kite", partial(x_chains.two_links, "kite"),
         "A row and a column have two places each for a digit, and two ends share a box."),
    rung(4.1, "turbot-fish", "Turbot fish", partial(x_chains.two_links, "turbot fish"),
         "A box and another house have two places each for a digit, and two ends meet."),
    rung(4.2, "xy-wing", "XY-wing", wings.xy_wing,
         "Whichever of its two digits a cell takes, one of two others takes a third."),
    rung(4.3, "empty-rectangle", "Empty rectangle", partial(x_chains.two_links, "empty rectangle"),
         "A box keeps a digit on one row and one column, beside a line with two places."),
    rung(4.3, "finned-x-wing", "Finned X-wing", partial(fish.finned, 2),
         "An X-wing with extra places in one box, which still clears cells of that box.",
         rated=False),
    rung(4.3, "grouped-turbot-fish", "Grouped turbot fish", partial(x_chains.two_links, "grouped"),
         "Two links of one digit, where a few cells of a box and a line act as one."),
    rung(4.4, "xyz-wing", "XYZ-wing", wings.xyz_wing,
         "A cell of three candidates and two cells of two cannot all avoid one digit."),
    rung(4.4, "w-wing", "W-wing", wings.w_wing,
         "Two cells with the same two candidates cannot both take the same one of them.",
         rated=False),
    rung(4.5, "unique-rectangle", "Unique rectangle", uniqueness.unique_rectangle,
         "Four cells must not end up with two digits that could swap places.",
         needs_unique=True),
    rung(4.5, "simple-colouring", "Simple colouring", colouring.simple_colouring,
         "A digit's either-or pairs split its cells into two colours, and one is true.",
         rated=False),
    rung(4.6, "unique-loop", "Unique loop", uniqueness.unique_loop,
         "Six or more cells must not end up with two digits that could swap places.",
         needs_unique=True),
    rung(5.0, "naked-quad", "Naked quad", partial(subsets.naked, 4),
         "Four cells of a house have four candidates in all, so its other cells lose them."),
    rung(5.2, "jellyfish", "Jellyfish", partial(fish.plain, 4),
         "Four lines keep a digit on four crossing lines, so the rest of those lose it."),
    rung(5.2, "finned-swordfish", "Finned swordfish", partial(fish.finned, 3),
         "A swordfish with extra places in one box, which still clears cells of that box.",
         rated=False),
    rung(5.4, "hidden-quad", "Hidden quad", partial(subsets.hidden, 4),
         "Four digits have four places in a house, so those cells hold nothing else."),
    rung(5.4, "x-chain", "X-chain", x_chains.x_chain,
         "Three or more links of one digit show that one end of the chain holds it."),
    rung(5.5, "wxyz-wing", "WXYZ-wing", partial(wings.large_wing, 4),
         "Four cells with four digits in all cannot do without one of them."),
    rung(5.6, "bug", "BUG", uniqueness.bug,
         "The board must not come down to two options everywhere (a bivalue universal grave).",
         needs_unique=True),
    rung(5.8, "finned-jellyfish", "Finned jellyfish", partial(fish.finned, 4),
         "A jellyfish with extra places in one box, which still clears cells of that box.",
         rated=False),
    rung(6.2, "vwxyz-wing", "VWXYZ-wing", partial(wings.large_wing, 5),
         "Five cells with five digits in all cannot do without one of them."),
    rung(6.5, "xy-chain", "XY-chain", chains.xy_chain,
         "Cells of two candidates force one another in turn."),
    rung(6.6, "uvwxyz-wing", "UVWXYZ-wing", partial(wings.large_wing, 6),
         "Six cells with six digits in all cannot do without one of them."),
    rung(7.0, "alternating-chain", "Alternating chain", chains.alternating_chain,
         "Links of any digits and cells show that one end of the chain is true."),
    rung(7.5, "nishio", "Nishio", forcing.nishio,
         "Placing a digit would leave that same digit no place in some house."),
    rung(8.0, "cell-forcing-chain", "Cell forcing chain", forcing.cell_chains,
         "Every candidate of a cell leads to the same conclusion."),
    rung(8.0, "region-forcing-chain", "Region forcing chain", forcing.region_chains,
         "Every place for a digit in a house leads to the same conclusion."),
    rung(8.5, "dynamic-forcing-chain", "Dynamic forcing chain", forcing.dynamic_chain,
         "A supposition forces one single after another, until they clash."),
    rung(11.0, "trial-and-error", "Trial and error", trial.trial_and_error,
         "No pattern applies, so a digit is tried and everything after it is searched."),
)
# fmt: on

LAST_RESORT = "trial-and-error"

RUNGS = {own.technique.name: own for own in LADDER}

TECHNIQUES: Mapping[str, Technique] = MappingProxyType(
    {name: own.technique for name, own in RUNGS.items()}
)
"""Every technique of classic Sudoku by its name, easiest first."""
