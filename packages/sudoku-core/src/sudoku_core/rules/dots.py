"""Rules about two cells side by side: dots, X and V, signs, and what their absence means."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from operator import lt
from typing import ClassVar

import attrs

from sudoku_core.board.cell import Cell, CellsLike, as_group
from sudoku_core.board.constraints import Constraint, Pairs
from sudoku_core.board.figures import Dot, Figure, Label, Line, middle, towards
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GridError
from sudoku_core.rules.base import BuiltIn, as_number, neighbours, of_kind, written
from sudoku_core.text import listed

__all__ = ["XV", "Difference", "Inequality", "Ratio"]
__all__ += ["AllRatios", "AllSums", "AllXV", "NonConsecutive"]

LETTERS = {"X": 10, "V": 5}


def _as_couple(values: CellsLike) -> tuple[Cell, ...]:
    if len(cells := as_group(values)) != 2:
        raise GridError(f"a mark between cells needs two of them, not {len(cells)}")
    return cells


@attrs.frozen
class _OnEdge(BuiltIn):
    gesture = "edge"

    cells: tuple[Cell, ...] = attrs.field(converter=_as_couple, repr=written)


class _Kropki(_OnEdge):
    variant = "kropki"

    def caveat(self, shape: Shape) -> str:
        """Say that a missing dot means nothing, unless another rule gives it a meaning."""
        is_all_shown = any(rule.name in ("non-consecutive", "all-ratios") for rule in shape.rules)
        return "" if is_all_shown else "Not every possible dot need be shown."

    def _dot(self, inside: str, ink: str, text: str) -> Iterator[Figure]:
        at = middle(*self.cells)
        yield Dot(at, "dot-edge", 0.14 if text else 0.11, hollow=True, width=0.02, inside=inside)
        if text:
            yield Label(at, text, ink, 0.19, bold=True)


@attrs.frozen
class Difference(_Kropki):
    """A white dot: the two digits differ by `value`."""

    title = "White dot"

    value: int = attrs.field(default=1, converter=as_number)

    @property
    def description(self) -> str:
        if self.value == 1:
            return "Digits on either side of a plain white dot differ by 1."
        return "Digits on either side of a white dot with a number differ by that number."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        words = f"{listed(self.cells)} must differ by {self.value}"
        return Pairs.each([self.cells], shape.size, lambda a, b: abs(a - b) == self.value, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return self._dot("white-dot", "black-dot", "" if self.value == 1 else str(self.value))


@attrs.frozen
class Ratio(_Kropki):
    """A black dot: one digit is `value` times the other."""

    title = "Black dot"

    value: int = attrs.field(default=2, converter=as_number)

    @property
    def description(self) -> str:
        if self.value == 2:
            return "At a plain black dot, one digit is twice the other."
        return "At a black dot with a number, one digit is that many times the other."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        times = "twice" if self.value == 2 else f"{self.value} times"
        words = f"one of {listed(self.cells)} must be {times} the other"
        return Pairs.each([self.cells], shape.size, lambda a, b: _ratio(a, b) == self.value, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        return self._dot("black-dot", "white-dot", "" if self.value == 2 else str(self.value))


@attrs.frozen
class XV(_OnEdge):
    title = "X or V"
    description = "Digits on either side of an X add up to 10, and of a V to 5."
    choices: ClassVar = {"total": LETTERS}

    total: int = attrs.field(converter=as_number)

    def caveat(self, shape: Shape) -> str:
        is_all_shown = any(rule.name in ("all-xv", "all-sums") for rule in shape.rules)
        return "" if is_all_shown else "Not every possible X or V need be shown."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        if self.total not in LETTERS.values():
            raise GridError(f"an X is 10 and a V is 5; there is no mark for {self.total}")
        words = f"{listed(self.cells)} must add up to {self.total}"
        return Pairs.each([self.cells], shape.size, lambda a, b: a + b == self.total, words)

    def figures(self, shape: Shape) -> Iterator[Figure]:
        yield Dot(middle(*self.cells), "paper", 0.14)
        yield Label(middle(*self.cells), "X" if self.total == 10 else "V", "clue", 0.27, bold=True)


@attrs.frozen
class Inequality(_OnEdge):
    """The first cell in reading order is less than the second, or if `sign` is `>`, greater."""

    description = "A sign between two cells points at the smaller digit."
    choices: ClassVar = {"sign": {"<": "<", ">": ">"}}

    sign: str = "<"

    def _ends(self) -> Sequence[Cell]:
        if self.sign not in ("<", ">"):
            raise GridError(f"a sign is < or >, not {self.sign!r:.9}")
        return self.cells if self.sign == "<" else self.cells[::-1]

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        less, greater = self._ends()
        return Pairs.each([(less, greater)], shape.size, lt, f"{less} must be less than {greater}")

    def figures(self, shape: Shape) -> Iterator[Figure]:
        (less, greater), edge = map(middle, self._ends()), middle(*self.cells)
        tip, (x, y) = towards(edge, less, 0.08), towards(edge, greater, 0.08)
        across, along = 1.5 * (y - edge[1]), 1.5 * (x - edge[0])
        yield Line([(x - across, y + along), tip, (x + across, y - along)], "clue", 0.035)


class _Negative(BuiltIn):
    """A rule about the neighbours that have no mark between them."""

    depends_on_others = True


class NonConsecutive(_Negative):
    description = "Digits side by side with no dot between them do not differ by 1."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        return _unmarked(shape, _Kropki, lambda a, b: abs(a - b) != 1, "differ by 1")


class AllRatios(_Negative):
    """Neighbours with no dot stand in none of the ratios that the puzzle uses, by default 2."""

    title = "All black dots are shown"
    variant = "kropki"
    description = "Every possible black dot is shown, unless a white one stands in its place."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        ratios = sorted({rule.value for rule in of_kind(shape, Ratio)} or {2})
        barred = "stand in the ratio " + listed((f"1:{ratio}" for ratio in ratios), "or")
        return _unmarked(shape, _Kropki, lambda a, b: _ratio(a, b) not in ratios, barred)


class AllXV(_Negative):
    title = "All X and V are shown"
    variant = "xv"
    description = "Digits side by side with no X or V between them add up to neither 10 nor 5."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        return _unmarked(shape, XV, lambda a, b: a + b not in (10, 5), "add up to 10 or 5")


@attrs.frozen
class AllSums(_Negative):
    """Neighbours with no X or V do not add up to `total`: every X is shown, or every V."""

    title = "All of one letter are shown"
    variant = "xv"
    choices: ClassVar = {"total": LETTERS}

    total: int = attrs.field(converter=as_number)

    @property
    def description(self) -> str:
        return f"Digits side by side with no X or V between them do not add up to {self.total}."

    def constraints(self, shape: Shape) -> Iterator[Constraint]:
        return _unmarked(shape, XV, lambda a, b: a + b != self.total, f"add up to {self.total}")


def _ratio(a: int, b: int) -> float:
    return max(a, b) / min(a, b)


def _unmarked(
    shape: Shape, mark: type, test: Callable[[int, int], bool], barred: str
) -> Iterator[Constraint]:
    """Yield what makes the neighbours with no such `mark` between them pass a `test`."""
    marked = {rule.cells for rule in of_kind(shape, mark)}
    couples = (couple for couple in neighbours(shape) if couple not in marked)
    words = f"neighbours with no {'X or V' if mark is XV else 'dot'} must not {barred}"
    return Pairs.each(couples, shape.size, test, words)
