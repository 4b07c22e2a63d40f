"""Rules about the digits along a line."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, groupby, pairwise
from operator import eq, le, lt
from typing import ClassVar

import attrs

from sudoku_core.board import figures
from sudoku_core.board.cell import Cell, as_group
from sudoku_core.board.constraints import Automaton, Constraint, Distinct, Pairs, Sum
from sudoku_core.board.figures import Dot, Figure, Label, Line, Point, middle, towards
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules import base
from sudoku_core.rules.base import RING, Groups, as_number, ring, spelt, written
from sudoku_core.text import listed

__all__ = ["Nabner", "Palindrome", "Renban", "SlowThermometer", "Thermometer", "Whispers"]
__all__ += ["Entropic", "GroupLine", "Modular", "ParityLine", "SameDifference", "SequenceLine"]
__all__ += ["Arrow", "Between", "DoubleArrow", "Lockout", "RegionSum", "SumLine", "Zipper"]

_LONGEST_PILL = 4


@attrs.frozen
class OnLine(base.BuiltIn):
    """A rule about a line of cells. Its name is its role, and its `letter` marks it."""

    gesture = "path"
    letter: ClassVar[str]

    cells: tuple[Cell, ...] = attrs.field(converter=base.as_line, repr=written)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(_path(self.cells), self.name, 0.2)
        yield from self._tags(shape, self.letter)

    def _tags(self, shape: Shape, letter: str) -> Iterator[Figure]:
        """Mark the line with a letter, which tells its kind without colour.

        It stands between two cells, clear of digits, near each end, and where no other rule passes.
        """
        cells, others = self.cells, (getattr(rule, "cells", ()) for rule in shape.rules)
        taken = {middle(*step) for other in others if other != cells for step in pairwise(other)}
        cages = (getattr(rule, "cells", ()) for rule in shape.rules if rule.name == "cage")
        taken |= {(cage[0].col, cage[0].row) for cage in cages if cage}  # where its sum stands
        places = [middle(*step) for step in pairwise(cells)]
        free = [place for place in places if place not in taken] or places
        if not free:  # a line of one cell
            free = [(cells[0].col + 0.5, cells[0].row + 0.15)]
        for place in (free[0], free[-1]) if len(free) > 3 else [free[(len(free) - 1) // 2]]:
            yield Dot(place, f"letter-disc:{self.name}", 0.16)
            yield Label(place, letter, "letter", 0.23, bold=True)

    def _between_rings(self) -> Iterator[Figure]:
        yield Line(_path(self.cells, RING, RING), self.name, 0.07)
        yield from (ring(self.cells[0], self.name), ring(self.cells[-1], self.name))

    def _taking_turns(self, size: int, groups: Groups, words: str) -> Iterator[Constraint]:
        """Yield what gives any run of as many cells as there are groups a digit of each."""
        group_of = {digit: group for group in groups for digit in group}

        def apart(a: int, b: int) -> bool:
            return a in group_of and b in group_of and group_of[a] != group_of[b]

        for step in range(1, len(groups)):
            couples = zip(self.cells, self.cells[step:], strict=False)
            yield from Pairs.each(couples, size, apart, words)

    def _against_ends(
        self, size: int, gap: int, fits: Callable[[int, int, int], bool], words: str
    ) -> Automaton:
        """Return the constraint that the ends differ by `gap`, and that the inside `fits` them."""

        def step(ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
            if len(ends) == 2:
                return ends if fits(*ends, digit) else None
            is_apart = not ends or abs(digit - ends[0]) >= gap
            return tuple(sorted((*ends, digit))) if is_apart else None

        ends_first = (self.cells[0], self.cells[-1], *self.cells[1:-1])
        return Automaton.of(ends_first, size, tuple[int, ...](), step, lambda _: True, words)


def _path(cells: Sequence[Cell], start: float = 0, end: float = 0) -> list[Point]:
    """Return the middles of some cells, less so much at the `start` and at the `end`."""
    points = [middle(cell) for cell in cells]
    if len(points) > 1:
        first, last = towards(points[0], points[1], start), towards(points[-1], points[-2], end)
        return [first, *points[1:-1], last]
    return points


class Thermometer(OnLine):
    """Digits rise from the first cell, which has the bulb."""

    variant = "thermo"
    description = "Digits rise along a thermometer, from its bulb."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"digits must rise along the thermometer from {self.cells[0]}"
        yield Distinct(self.cells, f"the thermometer from {self.cells[0]}", self.name)
        yield from Pairs.each(pairwise(self.cells), shape.size, lt, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(_path(self.cells), self.name, 0.28)
        yield Dot(middle(self.cells[0]), self.name, 0.38)


class SlowThermometer(OnLine):
    description = "Digits rise or stay the same along a thermometer with a hollow bulb."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"digits must not fall along the thermometer from {self.cells[0]}"
        return Pairs.each(pairwise(self.cells), shape.size, le, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(_path(self.cells, RING + 0.02), "thermometer", 0.2)
        yield ring(self.cells[0], "thermometer", width=0.1)


class Palindrome(OnLine):
    letter = "P"
    description = "A grey line (P, palindrome) reads the same from either end."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line from {self.cells[0]} must read the same from either end"
        mirrored = zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False)
        return Pairs.each(mirrored, shape.size, eq, words)


class Renban(OnLine):
    letter = "R"
    description = "A purple line (R, renban) holds consecutive digits in any order, once each."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield (group := Distinct(self.cells, f"the renban line from {self.cells[0]}", self.name))
        if (length := len(group.cells)) < shape.size:
            words = f"{group.place} must hold {length} consecutive digits"
            couples = combinations(group.cells, 2)
            yield from Pairs.each(couples, shape.size, lambda a, b: abs(a - b) < length, words)


class Nabner(OnLine):
    letter = "N"
    description = "No two digits on a yellow line (N, nabner) are equal or consecutive."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield (group := Distinct(self.cells, f"the nabner line from {self.cells[0]}", self.name))
        words = f"no two digits on {group.place} may be consecutive"
        couples = combinations(group.cells, 2)
        yield from Pairs.each(couples, shape.size, lambda a, b: abs(a - b) != 1, words)


@attrs.frozen
class Whispers(OnLine):
    """Neighbours on the line differ by `gap` or more: by default half the side, rounded up."""

    letter = "W"

    gap: int | None = attrs.field(default=None, converter=attrs.converters.optional(as_number))

    @property
    def description(self) -> str:
        gap = "half the largest digit (5 on a 9x9)" if self.gap is None else self.gap
        return f"Neighbours on a green line (W, whispers) differ by at least {gap}."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        gap = (shape.size + 1) // 2 if self.gap is None else self.gap
        words = f"neighbours on the line from {self.cells[0]} must differ by at least {gap}"
        return Pairs.each(pairwise(self.cells), shape.size, lambda a, b: abs(a - b) >= gap, words)


class Entropic(OnLine):
    letter = "E"
    description = "Any three successive digits on a peach line (E) mix low, middle and high."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"any three cells in a row from {self.cells[0]} must be low, middle and high"
        return self._taking_turns(shape.size, base.thirds(shape.size), words)


class Modular(OnLine):
    letter = "M"
    description = (
        "Any three successive digits on a teal line (M) leave different remainders divided by 3."
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"any three cells in a row from {self.cells[0]} must differ in their remainder on 3"
        return self._taking_turns(shape.size, base.by_remainder(shape.size, 3), words)


class ParityLine(OnLine):
    letter = "O"
    description = "Odd and even digits take turns along a red line (O)."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"odd and even must take turns along the line from {self.cells[0]}"
        return self._taking_turns(shape.size, base.by_remainder(shape.size, 2), words)


@attrs.frozen
class GroupLine(OnLine):
    """The setter's own `groups` of digits take turns, as low, middle and high do in `Entropic`."""

    letter = "G"

    groups: Groups = attrs.field(converter=base.as_groups)

    @property
    def description(self) -> str:
        return f"Digits from {spelt(self.groups)} take turns along an orange line (G)."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        digits = [digit for group in self.groups for digit in group]
        if len(self.groups) < 2 or len(set(digits)) < len(digits):
            raise GridError("a line needs two or more groups that share no digit")
        words = f"{spelt(self.groups)} must take turns along the line from {self.cells[0]}"
        return self._taking_turns(shape.size, self.groups, words)


class SequenceLine(OnLine):
    name = "sequence"
    letter = "Q"
    description = "Digits along a brown line (Q, sequence) rise or fall by one constant step, or 0."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line from {self.cells[0]} must rise or fall by one constant step"
        for three in zip(self.cells, self.cells[1:], self.cells[2:], strict=False):
            yield Sum(three, 0, words, (1, -2, 1))


class SameDifference(OnLine):
    letter = "D"
    description = "All neighbours on a turquoise line (D) differ by the same amount."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        # A state is the last digit, and then the difference.
        def step(state: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
            if not state:
                return (digit,)
            gap = abs(digit - state[0])
            return (digit, gap) if state[1:] in ((), (gap,)) else None

        words = f"all neighbours on the line from {self.cells[0]} must differ by the same amount"
        yield Automaton.of(self.cells, shape.size, tuple[int, ...](), step, lambda _: True, words)


class Between(OnLine):
    """The digits inside the line lie strictly between those at its ends."""

    description = "Digits on a plain line between two circles lie between the circled digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line's digits must lie between those of {self.cells[0]} and {self.cells[-1]}"
        yield self._against_ends(shape.size, 0, lambda low, high, own: low < own < high, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return self._between_rings()


@attrs.frozen
class Lockout(OnLine):
    """The ends differ by `gap` or more, and no digit inside equals either or lies between them."""

    gap: int | None = attrs.field(default=None, converter=attrs.converters.optional(as_number))

    @property
    def description(self) -> str:
        gap = "half the largest digit (4 on a 9x9)" if self.gap is None else self.gap
        ends = f"Two diamonds joined by a line differ by at least {gap}"
        return f"{ends}, and each digit on the line is above both or below both."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        gap = shape.size // 2 if self.gap is None else self.gap
        ends = f"{self.cells[0]} and {self.cells[-1]} must differ by at least {gap}"
        words = f"{ends}, and their line's digits must lie outside them"
        yield self._against_ends(shape.size, gap, lambda low, high, d: d < low or d > high, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(_path(self.cells, RING, RING), self.name, 0.1)
        corners = ((0.46, 0), (0, 0.46), (-0.46, 0), (0, -0.46), (0.46, 0))
        for x, y in (middle(self.cells[0]), middle(self.cells[-1])):
            yield Line([(x + right, y + down) for right, down in corners], self.name, 0.05)


@attrs.frozen
class Arrow(OnLine):
    """The line's cells after the first add up to the `bulb`, which is by default that first cell.

    A bulb of several cells is a decimal number, in reading order.
    """

    description = "Digits along an arrow add up to the number in its circle, and may repeat."

    bulb: tuple[Cell, ...] = attrs.field(converter=as_group, repr=written)

    @bulb.default
    def _first_cell(self) -> tuple[Cell, ...]:
        return self.cells[:1]

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        start, *shaft = self.cells
        shape.index(*start)
        if not shaft or not 0 < len(self.bulb) <= _LONGEST_PILL:
            needs = f"a shaft, and a bulb of 1 to {_LONGEST_PILL} cells"
            raise GridError(f"the one at {start} needs {needs}")
        places = [-(10**power) for power in reversed(range(len(self.bulb)))]
        words = f"the arrow to {shaft[-1]} must add up to the number in {listed(self.bulb)}"
        yield Sum((*shaft, *self.bulb), 0, words, [1] * len(shaft) + places)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        # The head stops short of the last cell's middle, where its digit stands.
        yield figures.Arrow(_path(self.cells, RING, 0.17), self.name, 0.045)
        if len(self.bulb) == 1:
            yield ring(self.bulb[0], self.name)
        else:
            yield Line(_path(self.bulb), self.name, 2 * RING)
            yield Line(_path(self.bulb), "paper", 2 * (RING - 0.045))
            # These do not show. They keep the notes inside the pill, as a bulb's circle does.
            yield from (ring(cell, "paper", RING - 0.05) for cell in self.bulb)


class DoubleArrow(OnLine):
    description = (
        "Digits on a thin red line (+) add up to the sum of the two circled digits at its ends."
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        ends = (self.cells[0], self.cells[-1])
        words = f"the line between {listed(ends)} must add up to their sum"
        yield _same_sum(self.cells[1:-1], ends, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield from (*self._between_rings(), *self._tags(shape, "+"))


class Zipper(OnLine):
    letter = "Z"
    description = (
        "On a lavender line (Z, zipper), digits equally far from the middle add up to the same: "
        "the middle digit, if there is one."
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        cells, half = self.cells, len(self.cells) // 2
        parts = [(cells[at], cells[-1 - at]) for at in reversed(range(half))]
        innermost, *others = [cells[half : half + 1], *parts] if len(cells) % 2 else parts
        for part in others:
            words = f"{listed(part)} must add up to the same as {listed(innermost)}"
            yield _same_sum(part, innermost, words)


class RegionSum(OnLine):
    letter = "S"
    description = "Each stretch of a blue line (S) within one box adds up to the same."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        by_box = groupby(self.cells, lambda cell: shape.houses_of(*cell)[2:])
        visits = [tuple(cells) for _, cells in by_box]
        if len(visits) > 1 and self.cells[0] == self.cells[-1]:  # a loop ends in its first visit
            visits[0] = visits.pop()[:-1] + visits[0]
        # The shortest stretch bounds the sum best, so each other one is held against it.
        shortest, *others = sorted(visits, key=len)
        for visit in others:
            words = f"the line must add up to the same in {listed(visit)} as in {listed(shortest)}"
            yield _same_sum(visit, shortest, words)


def _same_sum(left: Sequence[Cell], right: Sequence[Cell], words: str) -> Sum:
    return Sum((*left, *right), 0, words, [1] * len(left) + [-1] * len(right))


@attrs.frozen
class SumLine(OnLine):
    """The line divides into runs that each add up to `total`."""

    letter = "T"

    total: int = attrs.field(default=10, converter=as_number)

    @property
    def description(self) -> str:
        return f"An olive line (T) divides into runs of digits that each add up to {self.total}."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        def step(run: int, digit: int) -> int | None:
            return (run + digit) % self.total if run + digit <= self.total else None

        words = f"the line from {self.cells[0]} must divide into runs that add up to {self.total}"
        yield Automaton.of(self.cells, shape.size, 0, step, lambda run: run == 0, words)
