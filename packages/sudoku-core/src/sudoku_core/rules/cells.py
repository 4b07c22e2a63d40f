"""Rules that a mark in a cell stands for, or a clue in a cell just outside the grid."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import eq, gt, lt
from string import ascii_lowercase
from typing import ClassVar

import attrs

from sudoku_core.board.cell import Cell, as_group, webs
from sudoku_core.board.constraints import Allowed, Automaton, Constraint, Pairs, Sum
from sudoku_core.board.figures import Arrow, Dot, Figure, Label, Line, Outline, Tint, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules import base
from sudoku_core.rules.base import OnCell, OnGroup, as_digits, as_line, of_kind, written
from sudoku_core.text import listed

__all__ = ["Clone", "Even", "Maximum", "Minimum", "Odd", "PencilMarks", "Quadruple"]
__all__ += ["BoxIndexer", "ColumnIndexer", "CountingCircles", "RowIndexer"]
__all__ += ["LittleKiller", "NumberedRoom", "Sandwich", "Skyscraper", "XSum"]

_SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
_DIAGONALS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}
_TIMES = {0: "not at all", 1: "once"}


class Odd(OnCell):
    variant = "odd-even"
    description = "A grey circle holds an odd digit."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Allowed(self.cells, shape.digits[::2], f"{self.cell} must be odd")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Dot(middle(self.cell), "parity", 0.38)


class Even(OnCell):
    variant = "odd-even"
    description = "A grey square holds an even digit."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Allowed(self.cells, shape.digits[1::2], f"{self.cell} must be even")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Tint(self.cells, "parity", inset=0.14)


@attrs.frozen
class PencilMarks(OnCell):
    description = "A cell with small printed digits holds one of them."

    digits: tuple[int, ...] = attrs.field(converter=as_digits)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        yield Allowed(self.cells, self.digits, f"{self.cell} must be {listed(self.digits, 'or')}")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        x, y = middle(self.cell)
        text = (" " if shape.size > 9 else "").join(map(str, self.digits))
        yield Label((x, y + 0.36), text, "clue", min(0.2, 1.5 / max(1, len(text))))


class _Extreme(OnCell):
    depends_on_others = True
    greater: ClassVar[bool]

    def _beaten(self, shape: Shape) -> list[Cell]:
        marked = {rule.cell for rule in of_kind(shape, type(self))}
        around = (Cell(self.cell.row + down, self.cell.col + right) for down, right in _SIDES)
        return [cell for cell in around if shape.holds(cell) and cell not in marked]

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


class Maximum(_Extreme):
    """The cell is greater than each one beside it that is no maximum itself."""

    description = "A cell whose arrows point outwards is greater than the cells that they point at."
    greater = True


class Minimum(_Extreme):
    """The cell is less than each one beside it that is no minimum itself."""

    description = "A cell whose arrows point inwards is less than the cells that they come from."
    greater = False


@attrs.frozen
class Quadruple(OnGroup):
    """The cells round a corner hold these `digits`, repeats counted."""

    description = "The digits in a circle on a corner stand in the cells round it."
    gesture = "corner"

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


def shaded(cells: Sequence[Cell]) -> list[Figure]:
    """Return a shaded area. Its edge keeps it apart from one that it touches."""
    return [Tint(cells, "shade"), Outline(cells, "shade-edge", 0.02, inset=0.05)]


def _initial(cell: Cell, letter: str, role: str) -> Label:
    """Return a small letter in a cell's top right corner, which a cage's sum leaves free."""
    return Label((cell.col + 0.83, cell.row + 0.18), letter, role, 0.19, bold=True)


@attrs.frozen
class Clone(base.BuiltIn):
    """Each of `cells` holds the same digit as its counterpart in `twins`."""

    description = "Shaded areas with the same small letter hold the same digits in the same places."
    gesture = "cells"

    cells: tuple[Cell, ...] = attrs.field(converter=as_line, repr=written)
    twins: tuple[Cell, ...] = attrs.field(converter=as_line, repr=written)

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if len(self.cells) != len(self.twins):
            raise GridError(f"the area at {self.cells[0]} and its copy differ in size")
        words = f"the areas at {self.cells[0]} and {self.twins[0]} must hold the same digits"
        return Pairs.each(zip(self.cells, self.twins, strict=True), shape.size, eq, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        # An area with several copies is several rules, which must agree on one letter.
        copies = ([as_group(own.cells), as_group(own.twins)] for own in of_kind(shape, Clone))
        families = enumerate(sorted(webs(copies), key=min))
        number = next((number for number, own in families if as_group(self.cells) in own), 0)
        for area in (self.cells, self.twins):
            yield from shaded(as_group(area))
            yield _initial(min(area), ascii_lowercase[number % len(ascii_lowercase)], "rule")


class CountingCircles(OnGroup):
    description = "A digit in a thin circle says how many such circles hold that digit."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        # The digits that are used add up to the number of circles, and none comes twice in a house.
        spread = zip(*(shape.houses_of(*cell) for cell in self.cells), strict=False)
        digits, total = range(1, min(len(set(own)) for own in spread) + 1), len(self.cells)
        for digit in shape.digits:
            sums = {0}
            for other in set(digits) - {digit}:
                sums |= {own + other for own in sums}
            possible = [n for n in (0, digit) if total - n in sums and n <= len(digits)]
            counts = possible or [total + 1]
            times = listed((_TIMES.get(n, f"{n} times") for n in counts), "or")
            words = f"the {total} circles must hold the digit {digit} {times}"
            yield base.counting(self.cells, shape.size, digit, counts, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return (base.ring(cell, "clue", width=0.015) for cell in self.cells)


class _Indexer(OnGroup):
    """A digit V at position P of its house puts P at position V."""

    variant = "indexer"
    within: ClassVar[tuple[str, ...]]

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        for cell in self.cells:
            house = next((h for h in shape.houses_of(*cell) if h.kind in self.within), None)
            if house is None:
                raise GridError(f"{cell} is in no box")
            own = house.cells.index(cell) + 1
            words = f"{cell} must give the position of the {own} in {house}"
            yield from base.pointing(cell, house.cells, own, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Tint(self.cells, self.name)
        yield from (_initial(cell, self.name[0].upper(), "letter") for cell in self.cells)


class ColumnIndexer(_Indexer):
    description = "A red cell (C) in column X says in which column of its row the X stands."
    within = ("row",)


class RowIndexer(_Indexer):
    description = "A blue cell (R) in row X says in which row of its column the X stands."
    within = ("column",)


class BoxIndexer(_Indexer):
    description = "A green cell (B) at position X of its box says at which one the X stands."
    within = ("box", "region")


@attrs.frozen
class _Clue(OnCell):
    gesture = "outside"

    value: int = attrs.field(converter=base.as_number)

    def _seen(self, shape: Shape, down: int, right: int) -> list[Cell]:
        """Return the cells that the clue looks at, the nearest first."""
        (row, col), steps = self.cell, range(1, shape.size + 1)
        cells = list(takewhile(shape.holds, (Cell(row + down * n, col + right * n) for n in steps)))
        if not cells or shape.holds(self.cell):
            raise GridError(f"a clue in {self.cell} does not look into the grid from its edge")
        return cells

    def _facing(self, shape: Shape) -> tuple[list[Cell], str]:
        """Return the row or column that the clue faces, and its name with the clue's side."""
        row, col = self.cell
        if row in range(shape.size):
            side, right = ("left", 1) if col < 0 else ("right", -1)
            return self._seen(shape, 0, right), f"row {row + 1} from the {side}"
        side, down = ("top", 1) if row < 0 else ("bottom", -1)
        return self._seen(shape, down, 0), f"column {col + 1} from the {side}"

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Label(middle(self.cell), str(self.value), "clue", 0.42)


@attrs.frozen
class LittleKiller(_Clue):
    """A diagonal adds up to `value`. Its `direction` is `UL`, `UR`, `DL` or `DR`."""

    description = "Digits on the diagonal that an arrow outside points along add up to its number."
    choices: ClassVar = {
        "direction": {"down right": "DR", "down left": "DL", "up right": "UR", "up left": "UL"}
    }

    direction: str

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if self.direction not in _DIAGONALS:
            raise GridError(f"a direction is {listed(_DIAGONALS, 'or')}, not {self.direction!r:.9}")
        cells = self._seen(shape, *_DIAGONALS[self.direction])
        words = f"the diagonal from {cells[0]} to {cells[-1]} must add up to {self.value}"
        yield Sum(cells, self.value, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        (x, y), (down, right) = middle(self.cell), _DIAGONALS[self.direction]
        yield Label((x, y), str(self.value), "clue", 0.36)
        yield Arrow([(x + right * far, y + down * far) for far in (0.22, 0.45)], "clue", 0.025)


class Sandwich(_Clue):
    description = "A plain number outside is the sum of the digits between the 1 and the largest."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        # A state is the number of crusts met, and the sum since the first.
        def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
            crusts, total = state
            if digit in (1, shape.size):
                is_right = crusts == 0 or (crusts == 1 and total == self.value)
                return (crusts + 1, 0) if is_right else None
            if crusts != 1:
                return state
            return (1, total + digit) if total + digit <= min(self.value, most) else None

        most = sum(shape.digits[1:-1])
        cells, place = self._facing(shape)
        house = place.partition(" from")[0]
        words = f"{house} must add up to {self.value} between its 1 and its {shape.size}"
        yield Automaton.of(cells, shape.size, (0, 0), step, lambda state: state == (2, 0), words)


class XSum(_Clue):
    description = "A circled number outside is the sum of the first X digits; X is the nearest."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        # A state is how many digits are still to be added, and what they must make.
        def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
            if state == (0, 0):
                return state
            count, total = (digit if state == start else state[0]) - 1, state[1] - digit
            return (count, total) if count <= total <= count * shape.size else None

        start = (-1, self.value)
        cells, place = self._facing(shape)
        words = f"the first X digits of {place}, X being the first, must add up to {self.value}"
        yield Automaton.of(cells, shape.size, start, step, lambda state: state == (0, 0), words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Dot(middle(self.cell), "clue", 0.38, hollow=True, width=0.02)
        yield from super().figures(shape)


class Skyscraper(_Clue):
    description = "A boxed number outside counts the digits that are higher than all before them."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        # A state is the highest digit so far, and how many were seen.
        def step(state: tuple[int, int], digit: int) -> tuple[int, int] | None:
            highest, seen = state
            if digit <= highest:
                return None if digit == highest else state
            return (digit, seen + 1) if seen < self.value else None

        cells, place = self._facing(shape)
        words = f"{place} must show {self.value} rising above all before them"
        end = (shape.size, self.value)
        yield Automaton.of(cells, shape.size, (0, 0), step, lambda state: state == end, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Outline(self.cells, "clue", 0.02, inset=0.16)
        yield from super().figures(shape)


class NumberedRoom(_Clue):
    description = (
        "An underlined number outside is the digit in the Nth cell from it; N is the nearest digit."
    )

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if self.value not in shape.digits:
            raise GridError(f"the digits of a {shape} grid are 1 to {shape.size}")
        cells, place = self._facing(shape)
        words = f"the first digit of {place} must say where its {self.value} stands"
        return base.pointing(cells[0], cells, self.value, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        x, y = middle(self.cell)
        yield Line([(x - 0.2, y + 0.26), (x + 0.2, y + 0.26)], "clue", 0.02)
        yield from super().figures(shape)
