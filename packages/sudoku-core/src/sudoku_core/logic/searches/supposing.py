"""Supposing that one candidate is true or false, and following what that forces."""

from __future__ import annotations

import math
from typing import NamedTuple, Self

from sudoku_core.logic.bits import each
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.geometry import ruled_out
from sudoku_core.logic.masks.tally import Tally


class Trace(NamedTuple):
    """The part of a supposition's consequences that one conclusion rests on."""

    forced: list[tuple[int, int]]  # candidates that turn true, latest first, each with its need
    true: int
    false: int

    @property
    def size(self) -> int:
        """The number of statements in it."""
        return self.true.bit_count() + self.false.bit_count()


def unmet_needs(marks: Marks, *, cells: bool = True) -> dict[Tally, int]:
    """Return, for each tally, the anchors of its needs that are still to be met."""
    geo = marks.geo
    tallies = (geo.in_cell, *geo.in_houses) if cells else geo.in_houses
    return {tally: tally.count(marks.open)[0] for tally in tallies}


class Supposition:
    """What turns true and false, round by round, once `true` is placed or `false` removed."""

    def __init__(self, marks: Marks, true: int = 0, false: int = 0) -> None:
        self.marks = marks
        false |= ruled_out(marks.geo.clashes, true) & marks.open
        self.true, self.false = [true], [false]  # by round
        self.left = [marks.open ^ false]  # by round: the candidates that survive it
        self.dead_ends: list[int] = []  # needs that have lost every candidate
        self._uses_cells = True

    def follow_links(self) -> Self:
        """Follow plain chains: only needs that had two candidates to begin with force anything."""
        partners, known = self.marks.partners, self.true[0]
        while True:
            true = 0
            for candidate in each(self.false[-1]):
                true |= partners.get(candidate, 0)
            true &= self.left[-1] & ~known
            if not true:
                return self
            known |= true
            self._add_round(true)

    def follow_singles(self, unmet: dict[Tally, int], rounds: float = math.inf) -> Self:
        """Place every single among the `unmet_needs`, until none is left or one is a dead end.

        It also stops once it has so many `rounds` after the supposition's own.
        """
        known = sum(self.true)
        self._uses_cells = self.marks.geo.in_cell in unmet
        while True:
            left, true = self.left[-1], 0
            for tally, anchors in unmet.items():
                some, one = tally.count(left)
                if some != anchors:
                    self.dead_ends += tally.needs(anchors ^ some)
                true |= one * tally.outline
            true &= left & ~known
            if self.dead_ends or not true or len(self.true) > rounds:
                break
            known |= true
            self._add_round(true)
        if clashing := self.true[-1] & self.false[-1]:
            # Tell of one single leaving no room for the other, never of placing both.
            self.dead_ends = [
                need
                for need in self.dead_ends
                if need & clashing and (need & self.left[-2]).bit_count() == 1
            ]
        return self

    def _add_round(self, true: int, false: int = 0) -> None:
        false |= ruled_out(self.marks.geo.clashes, true) & self.left[-1]
        self.true.append(true)
        self.false.append(false)
        self.left.append(self.left[-1] ^ false)

    def grounds(self, round_: int, false: int) -> int:
        """Return the earlier falsehoods behind those of a round that placed nothing."""
        return 0

    def trace(self, true: int = 0, false: int = 0) -> Trace:
        """Work back from some conclusions to the supposition, reusing statements where it can."""
        clashes, needs_of, open_ = self.marks.geo.clashes, self.marks.geo.needs_of, self.marks.open
        forced, skipped = [], 0 if self._uses_cells else 1
        for round_ in range(len(self.true) - 1, 0, -1):
            placed = self.true[round_]
            if not placed:
                false |= self.grounds(round_, false)
                continue
            for candidate in each(false & self.false[round_]):
                causes = clashes[candidate] & placed
                if not causes & true:
                    true |= causes & -causes
            left = self.left[round_ - 1]
            for candidate in each(true & placed):
                own, unused = 1 << candidate, open_ & ~false
                _, need = min(
                    [
                        ((need & unused).bit_count(), need)
                        for need in needs_of[candidate][skipped:]
                        if (need & left) == own
                    ]
                )
                forced.append((candidate, need))
                false |= (need & open_) ^ own
        return Trace(forced, true | self.true[0], false)
