"""The next step in a position, and a whole solve made of such steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import takewhile
from math import inf
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, union
from sudoku_core.logic.catalogue import BASIC, TRIAL, Method, Technique, in_turn
from sudoku_core.logic.clues import chained, clues_in
from sudoku_core.logic.geometry import NATIVE
from sudoku_core.logic.levels import CEILINGS
from sudoku_core.logic.position import Finding, Position
from sudoku_core.logic.techniques.forcing import forcing_chain
from sudoku_core.watching import check_in

# `benchmarks/rating.py` fits these three to players' times.
SECONDS_A_CELL = 2.0
SECONDS_A_LOOK = 0.7
RATING_POWER = 0.23
# A variant's clue draws the eye, so its step costs this for each point of rating. It is a guess.
LOOKS_A_RULE = 3.0

_BASIC_NUMBERS = {technique.name: number for number, technique in enumerate(BASIC)}
_SINGLES = 3  # the first basic techniques, which cost less to try than to ask C about
_FIRST_FAMILY = 4.0  # the turn from which a later technique may have the easier step
_MOST_NESTED = 40  # searches for a nested chain in a 9x9 variant; a larger board gets fewer
_MOST_TRIALS = 3  # on such boards, or with no nested chains, before trials stand in for all chains


class Deduction(NamedTuple):
    """A finding, with the position that it was found in and the technique that found it."""

    position: Position
    technique: Technique
    finding: Finding

    @property
    def rating(self) -> float:
        """The technique's rating, with this instance's surcharge."""
        return (round(self.technique.rating * 10) + self.finding.surcharge) / 10

    def result(self) -> Position:
        """Return the position that follows."""
        return self.position.after(self.finding.place, self.finding.remove)


class Solve:
    """A position that moves on a step at a time, with what its steps have taken so far.

    A rating takes the methods in turn, as Sukaku Explainer does. A `friendly` solve also has the
    unrated ones, and takes the lowest-rated step short of the forcing chains. It ends at a step
    above the `ceiling`.
    """

    def __init__(
        self,
        position: Position,
        ceiling: float = inf,
        *,
        unique: bool = True,
        friendly: bool = False,
        nested: bool = True,
        last: str | None = None,
    ) -> None:
        geo = position.geo
        self.position, self._ceiling, self.friendly = position, ceiling, friendly
        is_variant = bool(geo.shape.constraints or geo.shape.regions)
        self._plan = _plan(is_variant, unique, friendly, nested, ceiling, last)
        self.methods = self._plan.methods
        self.peak, self.hardest = 0.0, BASIC[0].name  # A full grid asks nothing of anyone.
        self.peak_before_trial = 0.0
        self.used: set[str] = set()
        self._empty_cells, self._looks = geo.area - position.placed.bit_count(), 0.0
        self._is_limited = not (geo.is_ordinary and nested)
        self._searches_left = inf if geo.is_ordinary else _MOST_NESTED * min(1, 9 / geo.size) ** 3
        self._trials = 0
        self._leads: list[tuple[Method, int]] = []  # what the last nested search also refuted

    @property
    def expected_seconds(self) -> int:
        """The time that a typical player takes over the steps so far."""
        return expected_seconds(self._empty_cells, self._looks, self.peak)

    def __iter__(self) -> Iterator[Deduction]:
        while deduction := self.next():
            self.take(deduction)
            yield deduction

    def finish(self) -> Solve:
        """Take every step, leaving the basic ones to C."""
        while True:
            if NATIVE:
                self._take_basic()
                if self._plan.is_all_basic:
                    return self
            if not (deduction := self.next()):
                return self
            self.take(deduction)

    def next(self) -> Deduction | None:
        """Return the step to take now, if there is one."""
        if not self.position.open:
            return None
        check_in()
        has_given_up = self._is_limited and self._trials >= _MOST_TRIALS
        found = self._easiest(CEILINGS["hard"] if has_given_up else inf) or self._nested()
        if not found and self.methods[-1].technique is TRIAL:
            found = self._first(self.methods[-1])
        return found if found and found.rating <= self._ceiling else None

    def take(self, deduction: Deduction) -> None:
        """Move on by a step."""
        technique, finding = deduction.technique, deduction.finding
        self._note(deduction.rating, technique)
        self._trials += technique is TRIAL
        rule_looks = LOOKS_A_RULE * deduction.rating
        self._looks += rule_looks if technique.for_variants else looks_in(self.position)
        self.position = self.position.after(finding.place, finding.remove)

    def _note(self, rating: float, technique: Technique) -> None:
        self.used.add(technique.name)
        if rating > self.peak:
            self.peak, self.hardest = rating, technique.name
        if TRIAL.name not in self.used:
            self.peak_before_trial = self.peak

    def _take_basic(self) -> None:
        start, ceiling = self.position, round(min(self._ceiling, TRIAL.rating) * 10)
        open_, placed, tenths, hardest, used, self._looks = NATIVE.take_basic(
            start, start.placed, self._plan.basic_tenths, ceiling, self._looks
        )
        if used:
            self.position = Position(start.geo, open_, placed, start.solution)
            self.used.update(BASIC[number].name for number in each(used))
            self._note(tenths / 10, BASIC[hardest])

    def _first(self, method: Method) -> Deduction | None:
        finding = next(method.find(self.position), None)
        return finding and Deduction(self.position, method.technique, finding)

    def _easiest(self, last_turn: float) -> Deduction | None:
        best, best_key = None, (last_turn, inf)
        for method, number in self._plan.quick:
            if method.turn > best_key[0]:
                break
            if (method.turn, method.technique.rating) >= best_key:
                continue
            if number >= _SINGLES and number < self.position.first_basic:
                continue
            if found := self._first(method):
                turn = method.turn
                if self.friendly or method.technique.for_variants:
                    turn = max(turn, min(found.rating, CEILINGS["expert"]))
                if (turn, found.rating) < best_key:
                    best, best_key = found, (turn, found.rating)
        return best

    def _nested(self) -> Deduction | None:
        """Return a nested chain. Any will do that is no harder than an earlier step."""
        position = self.position
        while self._leads:
            method, candidate = self._leads.pop(0)
            if method.nested and has(position.open, candidate):
                for finding in forcing_chain(method.nested, position, [candidate]):
                    found = Deduction(position, method.technique, finding)
                    if found.rating <= self.peak:
                        return found
        for method in () if self._trials else self._plan.nested:
            has_clues = bool(position.geo.ruled_cells and chained(clues_in(position.geo).written))
            if method.technique.for_variants != has_clues or self._searches_left <= 0:
                continue
            self._searches_left -= 1
            if findings := list(method.find(position)):
                self._leads = [(method, first(own.remove)) for own in findings[1:] if own.remove]
                return Deduction(position, method.technique, findings[0])
        return None


class _Plan(NamedTuple):
    methods: Sequence[Method]
    quick: list[tuple[Method, int]]  # each with its number among the basic ones, or else -1
    nested: list[Method]
    basic_tenths: bytes  # the rating of each basic technique that C may take, or else 0
    is_all_basic: bool


@lru_cache(maxsize=256)
def _plan(
    is_variant: bool, unique: bool, friendly: bool, nested: bool, ceiling: float, last: str | None
) -> _Plan:
    methods = [
        method
        for method in in_turn(friendly)
        if (is_variant or not method.technique.for_variants)
        and (unique or not method.technique.needs_unique)
        and (nested or method.nested is None)
    ]
    if last:
        ceiling = min(ceiling, max(own.turn for own in methods if own.technique.name == last))
    methods = [method for method in methods if method.turn <= ceiling]
    leading = [
        method.technique
        for method in takewhile(lambda own: own.technique.name in _BASIC_NUMBERS, methods)
        if not friendly or method.turn < _FIRST_FAMILY
    ]
    return _Plan(
        methods,
        [
            (method, _BASIC_NUMBERS.get(method.technique.name, -1))
            for method in methods
            if not method.nested and method.technique is not TRIAL
        ],
        [method for method in methods if method.nested],
        bytes(round(own.rating * 10) * (own in leading) for own in BASIC),
        len(leading) == len(methods),
    )


def looks_in(position: Position) -> float:
    """Estimate how many cells a player looks at to find a step in a position.

    People are slow where few hidden singles are open and many cells are empty, whatever the hardest
    technique is.
    """
    geo = position.geo
    in_boxes = union(tally.lone(position.open) for tally in geo.in_boxes)
    in_lines = (geo.in_row.lone(position.open) | geo.in_column.lone(position.open)) & ~in_boxes
    # Players scan boxes first, so a single that shows only on a line counts half.
    chances = 1 + in_boxes.bit_count() + in_lines.bit_count() / 2
    return (position.geo.area - position.placed.bit_count()) / chances


def expected_seconds(empty_cells: int, looks: float, rating: float) -> int:
    """Return the time to find and enter every digit."""
    seconds = SECONDS_A_CELL * empty_cells + SECONDS_A_LOOK * looks
    return round(seconds * float(rating**RATING_POWER))
