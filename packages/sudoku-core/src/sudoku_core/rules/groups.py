"""Rules that forbid a repeat: cages, diagonals, extra regions and chess moves."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import takewhile

import attrs

from sudoku_core.board.constraints import Constraint, Distinct, Sum
from sudoku_core.board.figures import DIGIT_WIDTH, Figure, Label, Line, Outline, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.cells import Quadruple
from sudoku_core.rules.fields import Everywhere, OnGroup, as_optional_number, neighbours, of_kind
from sudoku_core.rules.marks import shaded

_SUM_SIZE = 0.26


@attrs.frozen
class Cage(OnGroup):
    """A killer's cage: different digits, which add up to `total` if it has one."""

    name = "cage"
    variant = "killer"
    description = "Digits in a dashed cage do not repeat, and add up to the number in its corner."

    total: int | None = attrs.field(default=None, converter=as_optional_number)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        place = f"the cage at {self.cells[0]}"
        yield Distinct(self.cells, place, "cage")
        if self.total:
            yield Sum(self.cells, self.total, f"{place} must add up to {self.total}")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        gap = (0.0, 0.0)
        if self.total:
            label, right = self._sum(shape)
            gap = (right, 0.33)
            yield label
        yield Outline(self.cells, "cage", 0.016, inset=0.09, dashed=True, gap=gap)

    def _sum(self, shape: Shape) -> tuple[Label, float]:
        """Return the sum's label, and how far into the cell the sums in its corner reach.

        They stand side by side if several cages begin there, and after a circle on that corner.
        """
        row, col = self.cells[0]
        sharing = [c for c in of_kind(shape, Cage) if c.cells[0] == (row, col) and c.total]
        circles = (middle(*rule.cells) for rule in of_kind(shape, Quadruple))
        left, digit = 0.28 if (col, row) in circles else 0.08, DIGIT_WIDTH * _SUM_SIZE

        def reach(cages: Iterable[Cage]) -> float:
            return left + digit * sum(len(str(cage.total)) + 0.5 for cage in cages)

        text = str(self.total)
        x = col + reach(takewhile(self.__ne__, sharing)) + digit * len(text) / 2
        return Label((x, row + 0.18), text, "clue", _SUM_SIZE, bold=True), reach(sharing)


@attrs.frozen
class Diagonal:
    """No repeat on the diagonal from the top left, or if `rising` from the bottom left."""

    name = "diagonal"
    variant = "x"
    description = "Digits do not repeat on a marked diagonal."

    rising: bool = attrs.field(default=False, converter=bool)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        rows = range(shape.size)[::-1] if self.rising else range(shape.size)
        place = f"the {'rising' if self.rising else 'falling'} diagonal"
        yield Distinct([(row, col) for col, row in enumerate(rows)], place, "diagonal")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        near, far = 0.05, shape.size - 0.05  # inside the frame
        left, right = (far, near) if self.rising else (near, far)
        yield Line([(near, left), (far, right)], "diagonal", 0.04)


@attrs.frozen
class ExtraRegion(OnGroup):
    """No repeat in some more cells. Four square ones make a windoku."""

    name = "extra-region"
    description = "Digits do not repeat in a shaded region."

    @property
    def variant(self) -> str:
        """`windoku` for a block of cells, which is a window."""
        rows, cols = (range(min(side), max(side) + 1) for side in zip(*self.cells, strict=True))
        is_block = len(self.cells) == len(rows) * len(cols) and min(len(rows), len(cols)) > 1
        return "windoku" if is_block else self.name

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Distinct(self.cells, f"the shaded region at {self.cells[0]}", self.name)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return shaded(self.cells)


@attrs.frozen
class DisjointGroups(Everywhere):
    """No repeat among the cells that have the same position in their boxes."""

    name = "disjoint-groups"
    description = "A digit does not stand in the same position in two boxes."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        boxes = [house.cells for house in shape.houses[2 * shape.size :]]
        if not boxes:
            raise GridError("the board has no boxes")
        for number, cells in enumerate(zip(*boxes, strict=True), 1):
            yield Distinct(cells, f"position {number} of the boxes", "position")


@attrs.frozen
class AntiKnight(Everywhere):
    """No repeat a knight's move apart."""

    name = "anti-knight"
    description = "Cells a chess knight's move apart hold different digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        for couple in neighbours(shape, (1, -2), (1, 2), (2, -1), (2, 1)):
            yield Distinct(couple, "cells a knight's move apart", "knight")


@attrs.frozen
class AntiKing(Everywhere):
    """No repeat in cells that touch at a corner."""

    name = "anti-king"
    description = "Cells that touch at a corner hold different digits."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        for couple in neighbours(shape, (1, -1), (1, 1)):
            yield Distinct(couple, "cells that touch at a corner", "king")
