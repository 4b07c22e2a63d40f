"""Every technique, with its rating, its search and its turn in a solve.

The ratings of the rated classic techniques are Sukaku Explainer's. The others are our own, set
beside classic ones that take a like effort.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from operator import attrgetter
from types import MappingProxyType
from typing import Any, NamedTuple

import attrs

from sudoku_core.logic.levels import level_of
from sudoku_core.logic.position import Finding, Position
from sudoku_core.logic.techniques import chains, covers, forcing, rules, uniqueness, wings
from sudoku_core.logic.techniques.forcing import Kind

Finder = Callable[[Position], Iterator[Finding]]
"""A search: it yields what it finds in a position, lowest surcharge first."""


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
        """The level of its simplest form."""
        return level_of(self.rating)


class Deduction(NamedTuple):
    """A finding, with its position, its technique, and that one's rating with the surcharge."""

    position: Position
    technique: Technique
    rating: float
    finding: Finding


class Method(NamedTuple):
    """One search for a technique's steps: a finder, or the forcing chains of one kind."""

    technique: Technique
    search: Finder | Kind
    turn: float

    def find(
        self, position: Position, starts: list[int] | None = None, is_hint: bool = False
    ) -> Iterator[Deduction]:
        """Yield its steps, simplest first. The options are those of `forcing_chain`."""
        technique, search, _ = self
        if isinstance(search, Kind):
            search = partial(forcing.forcing_chain, search, starts=starts, is_hint=is_hint)
        for finding in search(position):
            rating = (round(technique.rating * 10) + finding.surcharge) / 10
            yield Deduction(position, technique, rating, finding)


def _classic(
    rating: float, name: str, title: str, search: Finder | Kind, summary: str, **more: Any
) -> Method:
    """Its `turn` is its rating, unless Sukaku Explainer tries it sooner or later."""
    turn = more.pop("turn", rating)
    return Method(Technique(name, title, rating, summary, **more), search, turn)


_unrated, _variant = partial(_classic, rated=False), partial(_classic, for_variants=True)
_unique = partial(_classic, needs_unique=True)
_direct_locked = partial(covers.locked, is_direct=True)
_direct_hidden = partial(covers.hidden, is_direct=True)
_finned = partial(covers.fish, is_finned=True)

# Saved games and histories hold the names, so a name never changes. A title may be reworded.
# fmt: off
_FIRST_METHODS = (
    _classic(1.0, "full-house", "Full house", covers.full_house,
        "A row, column or box has one empty cell left."),
    _classic(1.2, "hidden-single-box", "Hidden single in a box",
        partial(covers.hidden_single, "boxes"),
        "A digit has one place left in a box."),
    _variant(1.2, "last-cell", "Last cell", partial(rules.last_cell, "written"),
        "A cage or another rule has one empty cell left, and one digit for it."),
    _classic(1.5, "hidden-single-line", "Hidden single in a line",
        partial(covers.hidden_single, "lines"),
        "A digit has one place left in a row or a column."),
    _variant(1.5, "hidden-single-extra", "Hidden single", partial(covers.hidden_single, "extras"),
        "A digit has one place left on a diagonal or in another extra house."),
    _variant(1.6, "cage-combinations", "Cage combinations", partial(rules.plain, "cages"),
        "Few sets of digits make a cage's sum, so its cells lose the other digits."),
    _variant(1.6, "rule-limits", "Limits of a rule", partial(rules.plain, "rules"),
        "A rule and the digits placed in it leave no room for a digit in one of its cells."),
    _classic(1.7, "direct-pointing", "Direct pointing", partial(_direct_locked, "boxes"),
        "A box keeps a digit on one line, which leaves it one place in another box."),
    _variant(1.8, "rule-of-45", "Rule of 45", partial(rules.last_cell, "area_sums"),
        "The cages of some houses leave one cell over, an innie or outie, whose digit follows."),
    _classic(1.9, "direct-claiming", "Direct claiming", partial(_direct_locked, "lines"),
        "A line keeps a digit in one box, which leaves it one place on another line."),
    _classic(2.0, "direct-hidden-pair", "Direct hidden pair", partial(_direct_hidden, 2),
        "Two digits fill two cells of a house, which leaves a third digit one place."),
    _classic(2.3, "naked-single", "Naked single", covers.naked_single,
        "A cell has one candidate left."),
    _variant(2.3, "cage-candidates", "Cage candidates", partial(rules.with_candidates, "cages"),
        "No way to fill a cage from its candidates has a digit in one of its cells."),
    _variant(2.3, "rule-candidates", "Candidates of a rule",
        partial(rules.with_candidates, "rules"),
        "No way to keep a rule with its candidates has a digit in one of its cells."),
    _variant(2.3, "required-digit", "Required digit", rules.required_digit,
        "A cage or another rule must have a digit, so a cell that sees all its places loses it."),
    _classic(2.5, "direct-hidden-triple", "Direct hidden triple", partial(_direct_hidden, 3),
        "Three digits fill three cells of a house, which leaves a fourth digit one place."),
    _classic(2.6, "pointing", "Pointing", partial(covers.locked, "boxes"),
        "A digit's places in a box lie on one line, so the rest of the line loses it."),
    _variant(2.7, "innies-outies", "Innies and outies", partial(rules.innies, False),
        "The cages of some houses leave a few cells over, which act as a cage of their own."),
    _classic(2.8, "claiming", "Claiming", partial(covers.locked, "lines"),
        "A digit's places on a line lie in one box, so the rest of the box loses it."),
    _variant(2.9, "common-peers", "Common peers", covers.common_peers,
        "A cell sees all of a digit's places in a house, though by different rules."),
    _classic(3.0, "naked-pair", "Naked pair", partial(covers.naked, 2),
        "Two cells of a house have the same two candidates, so its other cells lose them."),
    _variant(3.1, "locked-digit", "Locked digit", rules.locked_digit,
        "A house keeps a digit inside a cage or another rule, which leaves that fewer ways."),
    _classic(3.2, "x-wing", "X-wing", partial(covers.fish, 2),
        "Two lines keep a digit on two crossing lines, so the rest of those lose it."),
    _variant(3.3, "leftovers", "Leftovers", partial(rules.derived, "leftovers"),
        "Some lines and as many regions have the same digits in the cells they do not share."),
    _classic(3.4, "hidden-pair", "Hidden pair", partial(covers.hidden, 2),
        "Two digits have the same two places in a house, so those cells hold nothing else."),
    _classic(3.6, "naked-triple", "Naked triple", partial(covers.naked, 3),
        "Three cells of a house have three candidates in all, so its other cells lose them."),
    _classic(3.8, "swordfish", "Swordfish", partial(covers.fish, 3),
        "Three lines keep a digit on three crossing lines, so the rest of those lose it."),
    _variant(3.9, "innie-outie-difference", "Innies against outies", partial(rules.innies, True),
        "The cages of some houses give the difference between cells inside and cells outside."),
    _classic(4.0, "hidden-triple", "Hidden triple", partial(covers.hidden, 3),
        "Three digits have three places in a house, so those cells hold nothing else."),
    _classic(4.0, "skyscraper", "Skyscraper", partial(chains.two_links, "skyscraper"),
        "Two parallel lines have two places each for a digit, and one end of each is level."),
    _classic(4.1, "two-string-kite", "Two-string kite", partial(chains.two_links, "kite"),
        "A row and a column have two places each for a digit, and two ends share a box.", turn=4.0),
    _classic(4.1, "turbot-fish", "Turbot fish", partial(chains.two_links, "turbot"),
        "A box and another house have two places each for a digit, and two ends meet.", turn=4.0),
    _classic(4.2, "xy-wing", "XY-wing", partial(wings.pincers, 2),
        "Whichever of its two digits a cell takes, one of two others takes a third."),
    _classic(4.3, "empty-rectangle", "Empty rectangle", partial(chains.two_links, "rectangle"),
        "A box keeps a digit on one row and one column, beside a line with two places.", turn=4.0),
    _unrated(4.3, "finned-x-wing", "Finned X-wing", partial(_finned, 2),
        "An X-wing with extra places in one box, which still clears cells of that box."),
    _classic(4.3, "grouped-turbot-fish", "Grouped turbot fish",
        partial(chains.two_links, "grouped"),
        "Two links of one digit, where a few cells of a box and a line act as one.", turn=4.0),
    _classic(4.4, "xyz-wing", "XYZ-wing", partial(wings.pincers, 3),
        "A cell of three candidates and two cells of two cannot all avoid one digit."),
    _unrated(4.4, "w-wing", "W-wing", wings.w_wing,
        "Two cells with the same two candidates cannot both take the same one of them."),
    _variant(4.4, "rule-clash", "Clash with a rule", Kind.CLASH,
        "A digit would at once break a rule, or make one empty a cell or a house."),
    _unique(4.5, "unique-rectangle", "Unique rectangle", partial(uniqueness.unique_loop, True),
        "Four cells must not end up with two digits that could swap places."),
    _unrated(4.5, "simple-colouring", "Simple colouring", chains.simple_colouring,
        "A digit's either-or pairs split its cells into two colours, and one is true."),
    _unique(4.6, "unique-loop", "Unique loop", partial(uniqueness.unique_loop, False),
        "Six or more cells must not end up with two digits that could swap places.", turn=4.5),
    _variant(4.6, "clue-pair", "Two clues together", rules.clue_pair,
        "Some of the few ways to fill one clue leave no way, or fewer ways, to fill another."),
    _unique(4.7, "hidden-rectangle", "Hidden rectangle", uniqueness.hidden_rectangle,
        "A digit in one corner would force two digits that could swap in all four.", rated=False),
    _classic(5.0, "naked-quad", "Naked quad", partial(covers.naked, 4),
        "Four cells of a house have four candidates in all, so its other cells lose them."),
    _classic(5.2, "jellyfish", "Jellyfish", partial(covers.fish, 4),
        "Four lines keep a digit on four crossing lines, so the rest of those lose it."),
    _unrated(5.2, "finned-swordfish", "Finned swordfish", partial(_finned, 3),
        "A swordfish with extra places in one box, which still clears cells of that box."),
    _classic(5.4, "hidden-quad", "Hidden quad", partial(covers.hidden, 4),
        "Four digits have four places in a house, so those cells hold nothing else."),
    _classic(5.4, "x-chain", "X-chain", partial(chains.x_chain, 3),
        "Three or more links of one digit show that one end of the chain holds it."),
    _classic(5.5, "wxyz-wing", "WXYZ-wing", partial(wings.large_wing, 4),
        "Four cells with four digits in all cannot do without one of them."),
    _unique(5.6, "bug", "BUG", uniqueness.bug,
        "The board must not come down to two options everywhere (a bivalue universal grave)."),
    _variant(5.6, "house-sums", "Sums over houses", partial(rules.derived, "house_sums"),
        "Some houses, less the arrows, cages and other sums in them, leave a sum of a few cells."),
    _unrated(5.8, "finned-jellyfish", "Finned jellyfish", partial(_finned, 4),
        "A jellyfish with extra places in one box, which still clears cells of that box."),
    _classic(6.2, "vwxyz-wing", "VWXYZ-wing", partial(wings.large_wing, 5),
        "Five cells with five digits in all cannot do without one of them."),
    _classic(6.2, "aligned-pair-exclusion", "Aligned pair exclusion",
        partial(wings.aligned_exclusion, 2),
        "Every way to fill two cells with some digit would empty a cell that sees both.",
        turn=6.21),
    _variant(6.4, "set-equivalence", "Set equivalence", partial(rules.derived, "equivalences"),
        "Some rows set against some columns and boxes leave two sets of cells that must match."),
    _classic(6.5, "xy-chain", "XY-chain", chains.xy_chain,
        "Cells of two candidates force one another in turn."),
    _classic(6.6, "uvwxyz-wing", "UVWXYZ-wing", partial(wings.large_wing, 6),
        "Six cells with six digits in all cannot do without one of them.", turn=6.4),
    _variant(6.8, "short-rule-chain", "Short rule chain", Kind.SHORT_RULES,
        "A digit leads to a clash after a few rules and singles."),
    _unrated(6.9, "als-xz", "ALS-XZ", partial(chains.als_chain, 2),
        "Two almost locked sets cannot both have one digit, so one of them has another."),
    _classic(7.0, "alternating-chain", "Alternating chain", chains.alternating_chain,
        "Links of any digits and cells show that one end of the chain is true.", turn=6.5),
    _unrated(7.1, "grouped-chain", "Grouped chain", chains.grouped_chain,
        "An alternating chain or loop in which a few cells of a house act as one."),
    _unrated(7.2, "franken-fish", "Franken fish", covers.franken_fish,
        "A fish whose houses may be boxes as well as rows and columns."),
    _unrated(7.2, "als-xy-wing", "ALS-XY-wing", partial(chains.als_chain, 3),
        "Three almost locked sets in a row show that one of the outer two has a digit."),
    _unrated(7.3, "als-chain", "ALS chain", partial(chains.als_chain, 0),
        "An alternating chain that runs through almost locked sets."),
    _unrated(7.4, "death-blossom", "Death blossom", chains.death_blossom,
        "Each candidate of a cell makes an almost locked set rule out the same candidate."),
    _classic(7.5, "tuvwxyz-wing", "TUVWXYZ-wing", partial(wings.large_wing, 7),
        "Seven cells with seven digits in all cannot do without one of them."),
    _classic(7.5, "aligned-triple-exclusion", "Aligned triple exclusion",
        partial(wings.aligned_exclusion, 3),
        "Every way to fill three cells with some digit would empty a cell that sees them.",
        turn=7.51),
    _classic(7.5, "nishio", "Nishio", Kind.NISHIO,
        "Placing a digit would leave that same digit no place in some house.", turn=7.52),
    _classic(8.0, "cell-forcing-chain", "Cell forcing chain", partial(forcing.multiple_chain, True),
        "Every candidate of a cell leads to the same conclusion."),
    _classic(8.0, "region-forcing-chain", "Region forcing chain",
        partial(forcing.multiple_chain, False),
        "Every place for a digit in a house leads to the same conclusion."),
    _classic(8.5, "dynamic-forcing-chain", "Dynamic forcing chain", Kind.DYNAMIC,
        "A supposition forces one single after another, until they clash."),
    _classic(9.0, "dynamic-chain-plus", "Dynamic chain with patterns", Kind.PLUS,
        "A dynamic forcing chain that also uses locked candidates, pairs and X-wings."),
    _classic(9.5, "nested-forcing-chain", "Nested forcing chain", Kind.NESTED_SIMPLE,
        "A dynamic forcing chain in which some steps are forcing chains themselves."),
    _variant(9.5, "rule-forcing-chain", "Rule forcing chain", Kind.RULES,
        "A digit leads to a clash after any number of rules and singles.", turn=8.8),
    _variant(10.5, "nested-rule-chain", "Nested rule chain", Kind.NESTED_RULES,
        "A chain through the rules in which some steps are such chains themselves."),
    _classic(11.0, "trial-and-error", "Trial and error", forcing.trial_and_error,
        "No pattern applies, so a digit is tried and everything after it is searched.", turn=12),
)
# fmt: on

TECHNIQUES: Mapping[str, Technique] = MappingProxyType(
    {method.technique.name: method.technique for method in _FIRST_METHODS}
)
"""Every technique by its name, easiest first."""

TRIAL = TECHNIQUES["trial-and-error"]

METHODS = (
    *_FIRST_METHODS,
    Method(TECHNIQUES["x-chain"], partial(chains.x_chain, 4), 5.8),
    Method(TECHNIQUES["x-chain"], partial(chains.x_chain, 5), 6.5),
    Method(TECHNIQUES["rule-forcing-chain"], Kind.RULES_PLUS, 8.9),
    Method(TECHNIQUES["nested-forcing-chain"], Kind.NESTED_MULTIPLE, 10),
    Method(TECHNIQUES["nested-forcing-chain"], Kind.NESTED_DYNAMIC, 10.6),
    Method(TECHNIQUES["nested-forcing-chain"], Kind.NESTED_PLUS, 11),
)

BASIC = [
    method.technique
    for method in sorted(METHODS, key=attrgetter("turn"))
    if method.technique.rated and not method.technique.for_variants
][:28]
"""The techniques up to the hidden quad, which `native/logic/basic.c` takes by itself."""
