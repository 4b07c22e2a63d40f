"""Rules about groups of cells: cages, diagonals, extra regions, chess moves and 2x2 squares."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import product, takewhile
from typing import ClassVar

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Automaton, Constraint, Distinct, Sum
from sudoku_core.board.figures import DIGIT_WIDTH, Figure, Label, Line, Outline, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules import base
from sudoku_core.rules.base import BuiltIn, Groups, OnGroup, as_number, of_kind, spelt
from sudoku_core.rules.cells import Quadruple, shaded

__all__ = ["Cage", "ExtraRegion", "LookAndSay", "Product", "SumCage"]
__all__ += ["AntiKing", "AntiKnight", "Diagonal", "DisjointGroups", "GlobalEntropy"]

_SUM_SIZE = 0.26


class _Fenced(OnGroup):
    """A rule that is drawn as a dashed cage, with a label in its corner."""

    sign: ClassVar[str] = ""

    @property
    def label(self) -> str:
        """Its total and the `sign` of its kind, or nothing if it has no total."""
        total = getattr(self, "total", None)
        return f"{total or 0}{self.sign}" if total or self.sign else ""

    def figures(self, shape: Shape) -> Iterator[Figure]:
        gap = (0.0, 0.0)
        if self.label:
            # Labels stand side by side if several cages begin in a cell, and after a circle there.
            row, col = self.cells[0]
            sharing = [c for c in of_kind(shape, _Fenced) if c.cells[0] == (row, col) and c.label]
            circles = (middle(*rule.cells) for rule in of_kind(shape, Quadruple))
            left, digit = 0.28 if (col, row) in circles else 0.08, DIGIT_WIDTH * _SUM_SIZE

            def reach(cages: Iterable[_Fenced]) -> float:
                return left + digit * sum(len(cage.label) + 0.5 for cage in cages)

            before = takewhile(lambda cage: cage != self, sharing)
            x, gap = col + reach(before) + digit * len(self.label) / 2, (reach(sharing), 0.33)
            yield Label((x, row + 0.18), self.label, "sum", _SUM_SIZE, bold=True)
        yield Outline(self.cells, "cage", 0.016, inset=0.09, dashed=True, gap=gap)


@attrs.frozen
class Cage(_Fenced):
    """A killer's cage: different digits, which add up to `total` if it has one."""

    title = "Killer cage"
    variant = "killer"
    description = "Digits in a dashed cage do not repeat, and add up to the number in its corner."

    total: int | None = attrs.field(default=None, converter=attrs.converters.optional(as_number))

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        place = f"the cage at {self.cells[0]}"
        yield Distinct(self.cells, place, "cage")
        if self.total:
            yield Sum(self.cells, self.total, f"{place} must add up to {self.total}")


@attrs.frozen
class SumCage(_Fenced):
    title = "Cage with repeats"
    sign = "+"
    description = "Digits in a cage marked + add up to its number, and may repeat."

    total: int = attrs.field(converter=as_number)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"the cage at {self.cells[0]} must add up to {self.total}"
        yield Sum(self.cells, self.total, words)


def _as_product(value: int) -> int:
    if not (number := as_number(value, 10**9)):
        raise GridError("no digits multiply to 0")
    return number


@attrs.frozen
class Product(_Fenced):
    title = "Product cage"
    sign = "x"
    description = "Digits in a cage marked x multiply to its number, and may repeat."

    total: int = attrs.field(converter=_as_product)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        def step(left: int, digit: int) -> int | None:
            return None if left % digit else left // digit

        words = f"the cage at {self.cells[0]} must multiply to {self.total}"
        yield Automaton.of(self.cells, shape.size, self.total, step, lambda left: left == 1, words)


@attrs.frozen
class LookAndSay(_Fenced):
    title = "Look-and-say cage"
    description = 'A cage marked with quotes lists counts and digits: "2105" is two 1s and no 5.'

    clue: str

    @property
    def label(self) -> str:
        return f'"{self.clue}"'

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if not self.clue.isdecimal() or len(self.clue) % 2:
            raise GridError(f"a clue is pairs of a count and a digit, not {self.clue!r:.20}")
        for count, digit in zip(self.clue[::2], self.clue[1::2], strict=True):
            words = f"the cage at {self.cells[0]} must hold {count} of the digit {digit}"
            yield base.counting(self.cells, shape.size, int(digit), [int(count)], words)


@attrs.frozen
class Diagonal(BuiltIn):
    """No repeat on the diagonal from the top left, or if `rising` from the bottom left."""

    variant = "x"
    description = "Digits do not repeat on a marked diagonal."
    choices: ClassVar = {"rising": {"falling": False, "rising": True}}

    rising: bool = attrs.field(default=False, converter=bool)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        rows = range(shape.size)[::-1] if self.rising else range(shape.size)
        place = f"the {'rising' if self.rising else 'falling'} diagonal"
        yield Distinct([(row, col) for col, row in enumerate(rows)], place, "diagonal")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        near, far = 0.05, shape.size - 0.05  # inside the frame
        left, right = (far, near) if self.rising else (near, far)
        yield Line([(near, left), (far, right)], "diagonal", 0.04)


class ExtraRegion(OnGroup):
    description = "Digits do not repeat in a shaded region."

    @property
    def variant(self) -> str:
        """`windoku` for a block of cells, which is a window."""
        rows, cols = (range(min(side), max(side) + 1) for side in zip(*self.cells, strict=True))
        is_block = len(self.cells) == len(rows) * len(cols) and min(len(rows), len(cols)) > 1
        return "windoku" if is_block else self.name

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Distinct(self.cells, f"the shaded region at {self.cells[0]}", self.name)

    def figures(self, shape: Shape) -> Iterable[Figure]:
        return shaded(self.cells)


class DisjointGroups(BuiltIn):
    description = "A digit does not stand in the same position in two boxes."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        boxes = [house.cells for house in shape.houses[2 * shape.size :]]
        if not boxes:
            raise GridError("the board has no boxes")
        for number, cells in enumerate(zip(*boxes, strict=True), 1):
            yield Distinct(cells, f"position {number} of the boxes", "position")


class AntiKnight(BuiltIn):
    description = "Cells a chess knight's move apart hold different digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        for couple in base.neighbours(shape, (1, -2), (1, 2), (2, -1), (2, 1)):
            yield Distinct(couple, "cells a knight's move apart", "knight")


class AntiKing(BuiltIn):
    description = "Cells that touch at a corner hold different digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        for couple in base.neighbours(shape, (1, -1), (1, 1)):
            yield Distinct(couple, "cells that touch at a corner", "king")


@attrs.frozen
class GlobalEntropy(BuiltIn):
    """Every 2x2 square holds a digit of each of the `groups`: by default low, middle and high."""

    groups: Groups = attrs.field(default=(), converter=base.as_groups)

    @property
    def description(self) -> str:
        if self.groups:
            return f"Every 2x2 square holds a digit from each of {spelt(self.groups)}."
        return "Every 2x2 square holds a low, a middle and a high digit."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        groups = self.groups or base.thirds(shape.size)
        if len(groups) > 4:
            raise GridError(f"four cells cannot hold {len(groups)} groups of digits")

        def step(missing: Groups, digit: int) -> Groups:
            return tuple(group for group in missing if digit not in group)

        for row, col in product(range(shape.size - 1), repeat=2):
            square = product((row, row + 1), (col, col + 1))
            words = f"the 2x2 square at {Cell(row, col)} must hold one of each of {spelt(groups)}"
            yield Automaton.of(square, shape.size, groups, step, lambda left: not left, words)
