"""Rules about the digits along a line."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from operator import eq, le, lt
from typing import ClassVar

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Automaton, Constraint, Distinct, Pairs, Sum
from sudoku_core.board.figures import Dot, Figure, Line, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.base import (
    RING,
    Groups,
    OnLine,
    as_groups,
    as_optional_number,
    between_rings,
    by_remainder,
    path,
    spelt,
    thirds,
)


class Thermometer(OnLine):
    """Digits rise from the first cell, which has the bulb."""

    name = "thermometer"
    variant = "thermo"
    description = "Digits rise along a thermometer, from its bulb."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"digits must rise along the thermometer from {self.cells[0]}"
        yield Distinct(self.cells, f"the thermometer from {self.cells[0]}", self.name)
        yield from Pairs.each(pairwise(self.cells), shape.size, lt, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(path(self.cells), self.name, 0.28)
        yield Dot(middle(self.cells[0]), self.name, 0.38)


class SlowThermometer(OnLine):
    """Digits never fall from the first cell on."""

    name = "slow-thermometer"
    description = "Digits rise or stay the same along a thermometer with a hollow bulb."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"digits must not fall along the thermometer from {self.cells[0]}"
        return Pairs.each(pairwise(self.cells), shape.size, le, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(path(self.cells, RING + 0.02), "thermometer", 0.2)
        yield Dot(middle(self.cells[0]), "thermometer", RING, hollow=True, width=0.1, inside=None)


class Palindrome(OnLine):
    """The line reads the same from either end."""

    name = "palindrome"
    letter = "P"
    description = "A grey line (P, palindrome) reads the same from either end."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line from {self.cells[0]} must read the same from either end"
        mirrored = zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False)
        return Pairs.each(mirrored, shape.size, eq, words)


class Renban(OnLine):
    """The line holds consecutive digits, in any order."""

    name = "renban"
    letter = "R"
    description = "A purple line (R, renban) holds consecutive digits in any order, once each."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        place = f"the renban line from {self.cells[0]}"
        yield (group := Distinct(self.cells, place, self.name))
        if (length := len(group.cells)) < shape.size:
            words = f"{place} must hold {length} consecutive digits"
            couples = combinations(group.cells, 2)
            yield from Pairs.each(couples, shape.size, lambda a, b: abs(a - b) < length, words)


class Nabner(OnLine):
    """No two digits on the line are equal or consecutive."""

    name = "nabner"
    letter = "N"
    description = "No two digits on a yellow line (N, nabner) are equal or consecutive."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        place = f"the nabner line from {self.cells[0]}"
        yield (group := Distinct(self.cells, place, self.name))
        words = f"no two digits on {place} may be consecutive"
        couples = combinations(group.cells, 2)
        yield from Pairs.each(couples, shape.size, lambda a, b: abs(a - b) != 1, words)


@attrs.frozen
class Whispers(OnLine):
    """Neighbours on the line differ by `gap` or more: by default half the side, rounded up."""

    name = "whispers"
    letter = "W"

    gap: int | None = attrs.field(default=None, converter=as_optional_number)

    @property
    def description(self) -> str:
        """One sentence for the player."""
        gap = "half the largest digit (5 on a 9x9)" if self.gap is None else self.gap
        return f"Neighbours on a green line (W, whispers) differ by at least {gap}."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        gap = (shape.size + 1) // 2 if self.gap is None else self.gap
        words = f"neighbours on the line from {self.cells[0]} must differ by at least {gap}"
        return Pairs.each(pairwise(self.cells), shape.size, lambda a, b: abs(a - b) >= gap, words)


class _TakingTurns(OnLine):
    """Groups of digits take turns: any run of as many cells as there are groups has one of each."""

    demand: ClassVar[str]

    def _groups(self, size: int) -> Groups:
        raise NotImplementedError

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        groups = self._groups(shape.size)
        group_of = {digit: group for group in groups for digit in group}

        def apart(a: int, b: int) -> bool:
            return a in group_of and b in group_of and group_of[a] != group_of[b]

        steps = range(1, len(groups))
        couples = (c for step in steps for c in zip(self.cells, self.cells[step:], strict=False))
        words = self.demand.format(start=self.cells[0], groups=spelt(groups))
        return Pairs.each(couples, shape.size, apart, words)


class Entropic(_TakingTurns):
    """Any three cells in a row hold a low, a middle and a high digit."""

    name = "entropic"
    letter = "E"
    description = "Any three successive digits on a peach line (E) mix low, middle and high."
    demand = "any three cells in a row from {start} must be low, middle and high"

    def _groups(self, size: int) -> Groups:
        return thirds(size)


class Modular(_TakingTurns):
    """Any three cells in a row leave three different remainders when divided by 3."""

    name = "modular"
    letter = "M"
    description = (
        "Any three successive digits on a teal line (M) leave different remainders divided by 3."
    )
    demand = "any three cells in a row from {start} must differ in their remainder on 3"

    def _groups(self, size: int) -> Groups:
        return by_remainder(size, 3)


class ParityLine(_TakingTurns):
    """Odd and even digits take turns."""

    name = "parity-line"
    letter = "O"
    description = "Odd and even digits take turns along a red line (O)."
    demand = "odd and even must take turns along the line from {start}"

    def _groups(self, size: int) -> Groups:
        return by_remainder(size, 2)


@attrs.frozen
class GroupLine(_TakingTurns):
    """The setter's own `groups` of digits take turns, as low, middle and high do in `Entropic`."""

    name = "group-line"
    letter = "G"
    demand = "{groups} must take turns along the line from {start}"

    groups: Groups = attrs.field(converter=as_groups)

    @property
    def description(self) -> str:
        return f"Digits from {spelt(self.groups)} take turns along an orange line (G)."

    def _groups(self, size: int) -> Groups:
        digits = [digit for group in self.groups for digit in group]
        if len(self.groups) < 2 or len(set(digits)) < len(digits):
            raise GridError("a line needs two or more groups that share no digit")
        return self.groups


class SequenceLine(OnLine):
    """The digits go up or down the line by one constant step, which may be 0."""

    name = "sequence"
    letter = "Q"
    description = "Digits along a brown line (Q, sequence) rise or fall by one constant step, or 0."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line from {self.cells[0]} must rise or fall by one constant step"
        for three in zip(self.cells, self.cells[1:], self.cells[2:], strict=False):
            yield Sum(three, 0, words, (1, -2, 1))


class SameDifference(OnLine):
    """All neighbours on the line differ by the same amount, upwards or downwards."""

    name = "same-difference"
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
        start: tuple[int, ...] = ()
        yield Automaton.of(self.cells, shape.size, start, step, lambda _: True, words)


class Between(OnLine):
    """The digits inside the line lie strictly between those at its ends."""

    name = "between"
    description = "Digits on a plain line between two circles lie between the circled digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line's digits must lie between those of {self.cells[0]} and {self.cells[-1]}"
        yield _against_ends(self.cells, shape, 0, lambda low, high, d: low < d < high, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return between_rings(self.cells, self.name)


@attrs.frozen
class Lockout(OnLine):
    """The ends differ by `gap` or more, by default half the side, and lock out what lies between.

    No digit inside the line equals either end or lies between them.
    """

    name = "lockout"

    gap: int | None = attrs.field(default=None, converter=as_optional_number)

    @property
    def description(self) -> str:
        gap = "half the largest digit (4 on a 9x9)" if self.gap is None else self.gap
        return (
            f"Two diamonds joined by a line differ by at least {gap}, "
            "and each digit on the line is above both or below both."
        )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        gap = shape.size // 2 if self.gap is None else self.gap
        words = (
            f"{self.cells[0]} and {self.cells[-1]} must differ by at least {gap}, "
            "and their line's digits must lie outside them"
        )
        yield _against_ends(self.cells, shape, gap, lambda low, high, d: d < low or d > high, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(path(self.cells, RING, RING), self.name, 0.1)
        corners = ((0.46, 0), (0, 0.46), (-0.46, 0), (0, -0.46), (0.46, 0))
        for x, y in (middle(self.cells[0]), middle(self.cells[-1])):
            yield Line([(x + right, y + down) for right, down in corners], self.name, 0.05)


def _against_ends(
    cells: Sequence[Cell], shape: Shape, gap: int, fits: Callable[[int, int, int], bool], words: str
) -> Automaton:
    """Return the constraint that a line's ends differ by `gap`, and that its inside `fits` them."""

    def step(ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
        if len(ends) == 2:
            return ends if fits(*ends, digit) else None
        return tuple(sorted((*ends, digit))) if not ends or abs(digit - ends[0]) >= gap else None

    start: tuple[int, ...] = ()
    ends_first = (cells[0], cells[-1], *cells[1:-1])
    return Automaton.of(ends_first, shape.size, start, step, lambda _: True, words)
