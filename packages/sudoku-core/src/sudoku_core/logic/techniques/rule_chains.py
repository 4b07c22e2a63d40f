"""Forcing chains that use the rules: suppose a digit, and ask the clues and the singles in turn."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from typing import Self

from sudoku_core.logic.bits import each, first, has, union
from sudoku_core.logic.clues.clue import Clue
from sudoku_core.logic.clues.gathering import clues_of
from sudoku_core.logic.marks import Claim, Finding, Marks, Proof, Story
from sudoku_core.logic.masks.tally import Tally
from sudoku_core.logic.searches.supposing import Supposition, Trace, unmet_needs
from sudoku_core.logic.techniques.forcing import links_of, round_claims
from sudoku_core.text import sentence

# The effort of one search is counted, never timed, so that a step is the same on every machine.
# This much takes a second or two. A round costs as much as narrowing a clue of a few cells.
_MOST_EFFORT, _A_ROUND = 400_000, 5
_MOST_EMPTY = 4  # of the innies and outies that a chain uses
_COMPARED = 4  # chains of any length, of which the shortest is told first


def rule_chain(rounds: float, marks: Marks) -> Iterator[Finding]:
    """Find a candidate that clashes within so many rounds, the shortest of a few at a time."""
    failures = _failures(rounds, marks)
    while few := list(islice(failures, _COMPARED if rounds == math.inf else 1)):
        for supposed in sorted(few, key=lambda supposed: len(supposed.true)):
            yield Finding(0, supposed.true[0], partial(_prove, supposed))


def _failures(rounds: float, marks: Marks) -> Iterator[_RuleSupposition]:
    """Yield the suppositions that a rule helps to refute, in cells with few digits first."""
    geo, clues, empty = marks.geo, clues_of(marks.geo), marks.empty
    sums = [clue for clue in clues.area_sums if (clue.mask & empty).bit_count() <= _MOST_EMPTY]
    usable = [clue for clue in (*clues.written, *sums, *clues.leftovers) if clue.mask & empty]
    if not usable:
        return
    unmet, harmless, effort = unmet_needs(marks), 0, 0
    for candidate in sorted(
        each(marks.open), key=lambda c: marks.options[c % geo.area].bit_count()
    ):
        if has(harmless, candidate):
            continue
        supposed = _RuleSupposition(marks, 1 << candidate).follow_rules(usable, unmet, rounds)
        if not (supposed.broken or supposed.dead_ends):
            harmless |= sum(supposed.true) if rounds == math.inf else 0
        elif supposed.broken or supposed.rulings or len(supposed.true) == 1:
            yield supposed
        effort += supposed.effort + _A_ROUND * len(supposed.true)
        if effort > _MOST_EFFORT * min(1, (9 / geo.size) ** 2):  # Larger boards have longer masks.
            return


class _RuleSupposition(Supposition):
    """A supposition with rounds of another kind too, in which clues rule candidates out."""

    def __init__(self, marks: Marks, true: int) -> None:
        super().__init__(marks, true)
        self.rulings: dict[int, list[tuple[Clue, int]]] = {}  # by round: what each clue ruled out
        self.broken: Clue | None = None
        self.effort = 0

    def follow_rules(self, clues: list[Clue], unmet: dict[Tally, int], rounds: float) -> Self:
        """Go on until a need is empty, a clue is broken, nothing follows, or the rounds are up."""
        asked = self.marks.open
        self.follow_singles(unmet, 0)
        while not self.dead_ends and len(self.true) <= rounds and (news := asked ^ self.left[-1]):
            asked = self.left[-1]
            self._ask([clue for clue in clues if clue.span & news])
            if self.broken:
                break
            self.follow_singles(unmet, rounds)
        return self

    def _ask(self, clues: list[Clue]) -> None:
        state, rulings, false = self.left[-1] | self.marks.placed, [], 0
        for clue in clues:
            self.effort += clue.cost
            gone = clue.ruled_out(state)
            if gone == clue.span:
                self.broken = clue
                return
            if gone := gone & ~false:
                rulings.append((clue, gone))
                false |= gone
        if false:
            self.rulings[len(self.true)] = rulings
            self._add_round(0, false)

    def grounds(self, round_: int, false: int) -> int:
        """Return the earlier falsehoods that this round's clues need, to rule out `false` ones."""
        rulings = self.rulings[round_]
        return union(
            self.needed(clue, round_, gone & false) for clue, gone in rulings if gone & false
        )

    def needed(self, clue: Clue, round_: int, gone: int) -> int:
        """Return a few of the falsehoods before a round that make a clue rule out these."""
        marks = self.marks
        state, lost = marks.open | marks.placed, marks.open & clue.span & ~self.left[round_ - 1]
        whole_cells = [marks.geo.every_digit << cell for cell in clue.cells]
        for spared in (*whole_cells, *(1 << candidate for candidate in each(lost))):
            if lost & spared and not gone & ~clue.ruled_out(state & ~(lost & ~spared)):
                lost &= ~spared
        return lost


def _prove(supposed: _RuleSupposition) -> Proof:
    marks, clue = supposed.marks, supposed.broken
    geo, say = marks.geo, marks.say
    if clue:
        trace = supposed.trace(false=supposed.needed(clue, len(supposed.true), clue.span))
        clash, cells = f"But {clue.gist}, and now there is no way to do that", clue.mask
    else:
        traces = [
            (supposed.trace(false=need & marks.open), need) for need in supposed.dead_ends[:3]
        ]
        trace, need = min(traces, key=lambda entry: entry[0].size)
        clash, cells = f"Now {say.emptied(need)}", 0
    claims = list(_claims(supposed, trace))
    # The reason leaves out what a digit plainly does to its own houses.
    told = [
        c.text
        for c in claims[1:]
        if c.true or not c.cause or say.rule_between(c.cause, c.candidates)
    ]
    rulings = chain.from_iterable(supposed.rulings.values())
    cells |= union(ruling.mask for ruling, gone in rulings if gone & trace.false)
    start, conclusion = supposed.true[0], f"{clash}, so the supposition is wrong."
    box = geo.box_of(first(geo.cells_of(start)))
    return Proof(
        f"Try out a candidate in {say.house(box)}, and see what the rules make of it.",
        " ".join([f"suppose {say.true(start)}.", *told, conclusion]),
        [box],
        union(claim.candidates for claim in claims),
        cells,
        links=links_of(claims),
        story=Story("follow a supposition until it ends in a clash.", [claims], conclusion),
    )


def _claims(supposed: _RuleSupposition, trace: Trace) -> Iterator[Claim]:
    """Yield a trace in order, but for the digits that a filled cell loses only to narrow a clue."""
    geo, say = supposed.marks.geo, supposed.marks.say
    linked = union(need for _, need in trace.forced)
    for round_ in range(len(supposed.true)):
        for claim in round_claims(supposed, trace, round_):
            is_own_cell = geo.cells_of(claim.cause) == geo.cells_of(claim.candidates)
            if claim.true or claim.candidates & linked or not is_own_cell:
                yield claim
        for ruling, gone in supposed.rulings.get(round_, ()):
            if used := gone & trace.false:
                yield Claim(sentence(f"{ruling.gist}, so {say.lacking(used)}"), used, False)
