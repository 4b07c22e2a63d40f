"""The techniques that variants add. Their ratings are our own, set beside like classic ones."""

from __future__ import annotations

import math
from collections.abc import Mapping
from functools import partial
from types import MappingProxyType

from sudoku_core.logic.ladder import LADDER
from sudoku_core.logic.technique import Technique
from sudoku_core.logic.technique import rung as classic_rung
from sudoku_core.logic.techniques import areas, locked, rule_chains, rules, singles

rung = partial(classic_rung, for_variants=True)
_SHORT_CHAIN = 4  # rounds

# fmt: off
_ADDED = (
    rung(1.2, "last-cell", "Last cell", rules.last_cell,
         "A cage or another rule has one empty cell left, and one digit for it."),
    rung(1.5, "hidden-single-extra", "Hidden single", singles.hidden_single_in_extra,
         "A digit has one place left on a diagonal or in another extra house."),
    rung(1.6, "cage-combinations", "Cage combinations", partial(rules.plain, True),
         "Few sets of digits make a cage's sum, so its cells lose the other digits."),
    rung(1.6, "rule-limits", "Limits of a rule", partial(rules.plain, False),
         "A rule and the digits placed in it leave no room for a digit in one of its cells."),
    rung(1.8, "rule-of-45", "Rule of 45", areas.lone_innie,
         "The cages of some houses leave one cell over, an innie or outie, whose digit follows."),
    rung(2.3, "cage-candidates", "Cage candidates", partial(rules.with_candidates, True),
         "No way to fill a cage from its candidates has a digit in one of its cells."),
    rung(2.3, "rule-candidates", "Candidates of a rule", partial(rules.with_candidates, False),
         "No way to keep a rule with its candidates has a digit in one of its cells."),
    rung(2.3, "required-digit", "Required digit", rules.required_digit,
         "A cage or another rule must have a digit, so a cell that sees all its places loses it."),
    rung(2.7, "innies-outies", "Innies and outies", partial(areas.innies, False),
         "The cages of some houses leave a few cells over, which act as a cage of their own."),
    rung(2.9, "common-peers", "Common peers", locked.common_peers,
         "A cell sees all of a digit's places in a house, though by different rules."),
    rung(3.1, "locked-digit", "Locked digit", rules.locked_digit,
         "A house keeps a digit inside a cage or another rule, which leaves that fewer ways."),
    rung(3.3, "leftovers", "Leftovers", areas.leftover_digits,
         "Some lines and as many regions have the same digits in the cells they do not share."),
    rung(3.9, "innie-outie-difference", "Innies against outies", partial(areas.innies, True),
         "The cages of some houses give the difference between cells inside and cells outside."),
    rung(4.4, "rule-clash", "Clash with a rule", partial(rule_chains.rule_chain, 1),
         "A digit would at once break a rule, or make one empty a cell or a house."),
    rung(6.8, "short-rule-chain", "Short rule chain", partial(rule_chains.rule_chain, _SHORT_CHAIN),
         "A digit leads to a clash after a few rules and singles."),
    rung(9.5, "rule-forcing-chain", "Rule forcing chain", partial(rule_chains.rule_chain, math.inf),
         "A digit leads to a clash after any number of rules and singles."),
)
# fmt: on

VARIANT_LADDER = tuple(sorted((*LADDER, *_ADDED), key=lambda own: own.technique.rating))

ALL_RUNGS = {own.technique.name: own for own in VARIANT_LADDER}

ALL_TECHNIQUES: Mapping[str, Technique] = MappingProxyType(
    {name: own.technique for name, own in ALL_RUNGS.items()}
)
"""Every technique by its name, easiest first: those of `TECHNIQUES`, and those of variants."""
