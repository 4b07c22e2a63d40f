"""Clues outside the grid. Each stands in a `cell` of row or column 0, or one past the last."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import ClassVar

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Automaton, Constraint, Sum
from sudoku_core.board.figures import Arrow, Dot, Figure, Label, Line, Outline, middle
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.base import OnCell, as_number, pointing
from sudoku_core.text import listed

__all__ = ["LittleKiller", "NumberedRoom", "Sandwich", "Skyscraper", "XSum"]

_DIAGONALS = {"UL": (-1, -1), "UR": (-1, 1), "DL": (1, -1), "DR": (1, 1)}


@attrs.frozen
class _Clue(OnCell):
    gesture = "outside"

    value: int = attrs.field(converter=as_number)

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
        return pointing(cells[0], cells, self.value, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        x, y = middle(self.cell)
        yield Line([(x - 0.2, y + 0.26), (x + 0.2, y + 0.26)], "clue", 0.02)
        yield from super().figures(shape)
