"""Rules under which parts of a line add up to the same."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

import attrs

from sudoku_core.board import figures
from sudoku_core.board.cell import Cell, as_group
from sudoku_core.board.constraints import Automaton, Constraint, Sum
from sudoku_core.board.figures import Figure, Line
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.base import RING, OnLine, as_number, between_rings, path, ring, tags, written
from sudoku_core.text import listed

_LONGEST_PILL = 4
_LARGEST_RUN = 200


@attrs.frozen
class Arrow(OnLine):
    """The line's cells after the first add up to the `bulb`, which is by default that first cell.

    A bulb of several cells is a decimal number, in reading order.
    """

    name = "arrow"
    description = "Digits along an arrow add up to the number in its circle, and may repeat."

    bulb: tuple[Cell, ...] = attrs.field(
        default=attrs.Factory(lambda arrow: arrow.cells[:1], takes_self=True),
        converter=as_group,
        repr=written,
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        shape.index(*self.cells[0])
        shaft = self.cells[1:]
        if not shaft or not 0 < len(self.bulb) <= _LONGEST_PILL:
            raise GridError(
                f"the one at {self.cells[0]} needs a shaft, "
                f"and a bulb of 1 to {_LONGEST_PILL} cells"
            )
        places = [-(10**power) for power in reversed(range(len(self.bulb)))]
        words = f"the arrow to {shaft[-1]} must add up to the number in {listed(self.bulb)}"
        yield Sum((*shaft, *self.bulb), 0, words, [1] * len(shaft) + places)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        # The head stops short of the last cell's middle, where its digit stands.
        yield figures.Arrow(path(self.cells, RING, 0.17), self.name, 0.045)
        if len(self.bulb) == 1:
            yield ring(self.bulb[0], self.name)
        else:
            yield Line(path(self.bulb), self.name, 2 * RING)
            yield Line(path(self.bulb), "paper", 2 * (RING - 0.045))
            # These do not show. They keep the notes inside the pill, as a bulb's circle does.
            yield from (attrs.evolve(ring(c, "paper"), radius=RING - 0.05) for c in self.bulb)


class DoubleArrow(OnLine):
    """The inside of the line adds up to the sum of its two ends."""

    name = "double-arrow"
    description = (
        "Digits on a thin red line (+) add up to the sum of the two circled digits at its ends."
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        ends = (self.cells[0], self.cells[-1])
        words = f"the line between {listed(ends)} must add up to their sum"
        yield Sum.equal(self.cells[1:-1], ends, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield from between_rings(self.cells, self.name)
        yield from tags(self.cells, shape, "+", self.name)


class Zipper(OnLine):
    """Cells equally far from the middle share one sum, which the middle cell holds if any."""

    name = "zipper"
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
            yield Sum.equal(part, innermost, words)


class RegionSum(OnLine):
    """Each visit of the line to a box adds up to the same."""

    name = "region-sum"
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
            yield Sum.equal(visit, shortest, words)


def _as_run(total: int) -> int:
    return as_number(total, _LARGEST_RUN)


@attrs.frozen
class SumLine(OnLine):
    """The line divides into runs that each add up to `total`."""

    name = "sum-line"
    letter = "T"

    total: int = attrs.field(default=10, converter=_as_run)

    @property
    def description(self) -> str:
        return f"An olive line (T) divides into runs of digits that each add up to {self.total}."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        def step(run: int, digit: int) -> int | None:
            return (run + digit) % self.total if run + digit <= self.total else None

        words = f"the line from {self.cells[0]} must divide into runs that add up to {self.total}"
        yield Automaton.of(self.cells, shape.size, 0, step, lambda run: run == 0, words)
