"""Supposing that one candidate is true or false, and following what that forces."""

from __future__ import annotations

from typing import NamedTuple

from sudoku_core.logic.geometry import each
from sudoku_core.logic.marks import Marks


class Trace(NamedTuple):
    """The part of a supposition's consequences that one conclusion rests on."""

    forced: list[tuple[int, int]]  # candidates that turn true, latest first, each with its need
    true: int
    false: int

    @property
    def size(self) -> int:
        """The number of statements in it."""
        return self.true.bit_count() + self.false.bit_count()


def unmet_needs(marks: Marks, *, cells: bool = True) -> dict[int, int]:
    """Return, by the index of a kind of need, the anchors of those that are still to be met."""
    kinds = enumerate(marks.geo.kinds)
    return {index: kind.tally(marks.open)[0] for index, kind in kinds if index or cells}


class Supposition:
    """What turns true and false, round by round, once `true` is placed or `false` removed."""

    def __init__(self, marks: Marks, true: int = 0, false: int = 0) -> None:
        self.marks = marks
        false |= marks.geo.ruled_out(true) & marks.open
        self.true, self.false = [true], [false]  # by round
        self.left = [marks.open ^ false]  # by round: the candidates that survive it
        self.dead_ends: list[int] = []  # needs that have lost every candidate
        self._first_kind = 0

    def follow_links(self) -> Supposition:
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

    def follow_singles(self, unmet: dict[int, int]) -> Supposition:
        """Place every single among the `unmet_needs`, until none is left or one is a dead end."""
        kinds, known = self.marks.geo.kinds, self.true[0]
        self._first_kind = min(unmet)
        while True:
            left, true = self.left[-1], 0
            for index, anchors in unmet.items():
                kind = kinds[index]
                some, one = kind.tally(left)
                if some != anchors:
                    self.dead_ends += [kind.pattern << anchor for anchor in each(anchors ^ some)]
                true |= one * kind.pattern
            true &= left & ~known
            if self.dead_ends or not true:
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

    def _add_round(self, true: int) -> None:
        false = self.marks.geo.ruled_out(true) & self.left[-1]
        self.true.append(true)
        self.false.append(false)
        self.left.append(self.left[-1] ^ false)

    def trace(self, true: int = 0, false: int = 0) -> Trace:
        """Work back from some conclusions to the supposition, reusing statements where it can."""
        rivals, needs_of, open_ = self.marks.geo.rivals, self.marks.geo.needs_of, self.marks.open
        forced = []
        for round_ in range(len(self.true) - 1, 0, -1):
            placed = self.true[round_]
            for candidate in each(false & self.false[round_]):
                causes = rivals[candidate] & placed
                if not causes & true:
                    true |= causes & -causes
            left = self.left[round_ - 1]
            for candidate in each(true & placed):
                own, unused = 1 << candidate, open_ & ~false
                _, need = min(
                    [
                        ((need & unused).bit_count(), need)
                        for need in needs_of[candidate][self._first_kind :]
                        if need & left == own
                    ]
                )
                forced.append((candidate, need))
                false |= need & open_ ^ own
        return Trace(forced, true | self.true[0], false)
