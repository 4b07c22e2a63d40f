"""Rules that a mark in a cell stands for."""

from __future__ import annotations

from collections.abc import Iterator
from operator import eq, gt, lt
from string import ascii_lowercase
from typing import ClassVar

import attrs

from sudoku_core.board.cell import Cell, as_group
from sudoku_core.board.constraints import Allowed, Automaton, Constraint, Pairs
from sudoku_core.board.figures import Dot, Figure, Label, Line, Tint, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.fields import OnCell, OnGroup, as_digits, as_line, of_kind, written
from sudoku_core.rules.marks import initial, shaded
from sudoku_core.text import listed

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))


@attrs.frozen
class Odd(OnCell):
    """The cell holds an odd digit."""

    name = "odd"
    variant = "odd-even"
    description = "A grey circle holds an odd digit."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Allowed(self.cells, shape.digits[::2], f"{self.cell} must be odd")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Dot(middle(self.cell), "parity", 0.38)


@attrs.frozen
class Even(OnCell):
    """The cell holds an even digit."""

    name = "even"
    variant = "odd-even"
    description = "A grey square holds an even digit."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Allowed(self.cells, shape.digits[1::2], f"{self.cell} must be even")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Tint(self.cells, "parity", inset=0.14)


@attrs.frozen
class PencilMarks(OnCell):
    """The cell holds one of the `digits` that the setter wrote in it."""

    name = "pencil-marks"
    description = "A cell with small printed digits holds one of them."

    digits: tuple[int, ...] = attrs.field(converter=as_digits)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Allowed(self.cells, self.digits, f"{self.cell} must be {listed(self.digits, 'or')}")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        x, y = middle(self.cell)
        text = (" " if shape.size > 9 else "").join(map(str, self.digits))
        yield Label((x, y + 0.36), text, "clue", min(0.2, 1.5 / max(1, len(text))))


@attrs.frozen
class _Extreme(OnCell):
    name: ClassVar[str]
    greater: ClassVar[bool]

    def _beaten(self, shape: Shape) -> list[Cell]:
        marked = {rule.cell for rule in of_kind(shape, type(self))}
        around = (Cell(self.cell.row + down, self.cell.col + right) for down, right in _SIDES)
        inside = (cell for cell in around if min(cell) >= 0 and max(cell) < shape.size)
        return [cell for cell in inside if cell not in marked]

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        shape.index(*self.cell)
        words = f"{self.cell} must be {'greater' if self.greater else 'less'} than its neighbours"
        couples = ((self.cell, other) for other in self._beaten(shape))
        return Pairs.each(couples, shape.size, gt if self.greater else lt, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Tint(self.cells, "shade")
        x, y = middle(self.cell)
        tip, back = (0.47, 0.39) if self.greater else (0.39, 0.47)
        for other in self._beaten(shape):
            dx, dy = other.col - self.cell.col, other.row - self.cell.row
            wings = [(x + dx * back + dy * side, y + dy * back + dx * side) for side in (-0.1, 0.1)]
            yield Line([wings[0], (x + dx * tip, y + dy * tip), wings[1]], "clue", 0.025)


@attrs.frozen
class Maximum(_Extreme):
    """The cell is greater than each one beside it that is no maximum itself."""

    name = "maximum"
    description = "A cell whose arrows point outwards is greater than the cells that they point at."
    greater = True


@attrs.frozen
class Minimum(_Extreme):
    """The cell is less than each one beside it that is no minimum itself."""

    name = "minimum"
    description = "A cell whose arrows point inwards is less than the cells that they come from."
    greater = False


@attrs.frozen
class Quadruple(OnGroup):
    """The cells round a corner hold these `digits`, repeats counted."""

    name = "quadruple"
    description = "The digits in a circle on a corner stand in the cells round it."

    digits: tuple[int, ...] = attrs.field(converter=as_digits)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if len(self.digits) > 4 or not set(self.digits).issubset(shape.digits):
            raise GridError(f"a circle holds up to four digits from 1 to {shape.size}")

        def step(missing: tuple[int, ...], digit: int) -> tuple[int, ...]:
            at = missing.index(digit) if digit in missing else len(missing)
            return missing[:at] + missing[at + 1 :]

        words = f"{listed(self.cells)} must hold {listed(self.digits)}"
        yield Automaton.of(self.cells, shape.size, self.digits, step, lambda left: not left, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        x, y = middle(*self.cells)
        yield Dot((x, y), "dot-edge", 0.26, hollow=True, width=0.02)
        rows = [row for row in (self.digits[:2], self.digits[2:]) if row]
        for number, row in enumerate(rows):
            at = (x, y + (number - (len(rows) - 1) / 2) * 0.19)
            yield Label(at, " ".join(map(str, row)), "clue", 0.19 if shape.size <= 9 else 0.14)


@attrs.frozen
class Clone:
    """Each of `cells` holds the same digit as its counterpart in `twins`."""

    name = "clone"
    description = "Shaded areas with the same small letter hold the same digits in the same places."

    cells: tuple[Cell, ...] = attrs.field(converter=as_line, repr=written)
    twins: tuple[Cell, ...] = attrs.field(converter=as_line, repr=written)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if len(self.cells) != len(self.twins):
            raise GridError(f"the area at {self.cells[0]} and its copy differ in size")
        words = f"the areas at {self.cells[0]} and {self.twins[0]} must hold the same digits"
        return Pairs.each(zip(self.cells, self.twins, strict=True), shape.size, eq, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        # An area with several copies is several rules, which must agree on one letter.
        families: list[set[tuple[Cell, ...]]] = []
        for clone in of_kind(shape, Clone):
            areas = {as_group(clone.cells), as_group(clone.twins)}
            related = [family for family in families if family & areas]
            families = [*(f for f in families if f not in related), areas.union(*related)]
        families.sort(key=min)
        number = next((n for n, own in enumerate(families) if as_group(self.cells) in own), 0)
        for area in (self.cells, self.twins):
            yield from shaded(as_group(area))
            yield initial(min(area), ascii_lowercase[number % len(ascii_lowercase)])
