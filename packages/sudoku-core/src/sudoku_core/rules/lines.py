"""Rules about the digits along a line."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, pairwise
from operator import eq, le, lt

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Automaton, Constraint, Distinct, Pairs
from sudoku_core.board.figures import Dot, Figure, Line, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.fields import OnLine, as_optional_number
from sudoku_core.rules.marks import RING, between_rings, path


@attrs.frozen
class Thermometer(OnLine):
    """Digits rise from the first cell, which has the bulb."""

    name = "thermometer"
    variant = "thermo"
    description = "Digits rise along a thermometer, from its bulb."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"digits must rise along the thermometer from {self.cells[0]}"
        yield from Pairs.each(pairwise(self.cells), shape.size, lt, words)
        yield Distinct(self.cells, f"the thermometer from {self.cells[0]}", self.name)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Line(path(self.cells), self.name, 0.28)
        yield Dot(middle(self.cells[0]), self.name, 0.38)


@attrs.frozen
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


@attrs.frozen
class Palindrome(OnLine):
    """The line reads the same from either end."""

    name = "palindrome"
    letter = "P"
    description = "A line marked P reads the same from either end."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the line from {self.cells[0]} must read the same from either end"
        mirrored = zip(self.cells[: len(self.cells) // 2], reversed(self.cells), strict=False)
        return Pairs.each(mirrored, shape.size, eq, words)


@attrs.frozen
class Renban(OnLine):
    """The line holds consecutive digits, in any order."""

    name = "renban"
    letter = "R"
    description = "A line marked R (renban) holds consecutive digits in any order, with no repeat."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        place = f"the renban line from {self.cells[0]}"
        yield (group := Distinct(self.cells, place, self.name))
        if (length := len(group.cells)) < shape.size:
            words = f"{place} must hold {length} consecutive digits"
            couples = combinations(group.cells, 2)
            yield from Pairs.each(couples, shape.size, lambda a, b: abs(a - b) < length, words)


@attrs.frozen
class Nabner(OnLine):
    """No two digits on the line are equal or consecutive."""

    name = "nabner"
    letter = "N"
    description = "No two digits on a line marked N (nabner) are equal or consecutive."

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
        return f"Neighbours on a line marked W (whispers) differ by at least {gap}."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        gap = (shape.size + 1) // 2 if self.gap is None else self.gap
        words = f"neighbours on the line from {self.cells[0]} must differ by at least {gap}"
        return Pairs.each(pairwise(self.cells), shape.size, lambda a, b: abs(a - b) >= gap, words)


@attrs.frozen
class Entropic(OnLine):
    """Any three cells in a row hold a low, a middle and a high digit."""

    name = "entropic"
    letter = "E"
    description = "Any three successive digits on a line marked E mix low, middle and high."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        third, left_over = divmod(shape.size, 3)
        if left_over:
            raise GridError(f"the digits of a {shape} grid do not fall into thirds")

        def apart(a: int, b: int) -> bool:
            return (a - 1) // third != (b - 1) // third

        words = f"any three cells in a row from {self.cells[0]} must be low, middle and high"
        return Pairs.each(_within_two(self.cells), shape.size, apart, words)


@attrs.frozen
class Modular(OnLine):
    """Any three cells in a row leave three different remainders when divided by 3."""

    name = "modular"
    letter = "M"
    description = (
        "Any three successive digits on a line marked M leave different remainders divided by 3."
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"any three cells in a row from {self.cells[0]} must differ in their remainder on 3"
        return Pairs.each(_within_two(self.cells), shape.size, lambda a, b: a % 3 != b % 3, words)


@attrs.frozen
class Between(OnLine):
    """The digits inside the line lie strictly between those at its ends."""

    name = "between"
    description = "Digits on a plain line between two circles lie between the circled digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        def step(ends: tuple[int, ...], digit: int) -> tuple[int, ...] | None:
            if len(ends) < 2:
                return tuple(sorted((*ends, digit)))
            return ends if ends[0] < digit < ends[1] else None

        first, last, inside = self.cells[0], self.cells[-1], self.cells[1:-1]
        words = f"the line's digits must lie between those of {first} and {last}"
        start: tuple[int, ...] = ()
        yield Automaton.of((first, last, *inside), shape.size, start, step, lambda _: True, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return between_rings(self.cells, self.name)


def _within_two(cells: tuple[Cell, ...]) -> list[tuple[Cell, Cell]]:
    return [*pairwise(cells), *zip(cells, cells[2:], strict=False)]
