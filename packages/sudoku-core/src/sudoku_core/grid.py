"""An immutable grid of digits, and the rules that it can keep or break."""

from __future__ import annotations

from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.houses import House, is_distinct
from sudoku_core.board.shape import SIZES, Shape, layout
from sudoku_core.errors import GridError
from sudoku_core.text import listed, printable

if TYPE_CHECKING:
    from sudoku_core.board.constraints import Constraint

_SHAPE_BY_CELL_COUNT = {size * size: Shape.of_size(size) for size in SIZES}
SYMBOLS = ".123456789ABCDEFG"
"""A character for a blank and for each digit, so that a grid of any size fits on a line."""
TO_TEXT = bytes.maketrans(bytes(range(len(SYMBOLS))), SYMBOLS.encode())


@attrs.frozen
class Conflict:
    """A digit that stands more than once in a house."""

    digit: int
    house: House
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.digit} is repeated in {self.house}, at {listed(self.cells)}"


@attrs.frozen
class Violation:
    """A broken rule: what is wrong, in words, and the cells whose digits break it."""

    text: str
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return self.text


@attrs.frozen(init=False, repr=False, getstate_setstate=False)
class Grid:
    """Digits in reading order, 0 for a blank, on a `shape` that has the houses and the rules.

    With no shape, the number of cells tells a classic 4x4, 6x6 or 9x9. A grid is always
    well-formed, but its digits may break the rules. `grid[row, col]` counts from 0.
    """

    cells: tuple[int, ...]
    shape: Shape

    def __init__(self, cells: Iterable[int], shape: Shape | None = None) -> None:
        digits = tuple(cells)
        if shape is None:
            shape = _SHAPE_BY_CELL_COUNT.get(len(digits))
            if shape is None:
                counts = listed(_SHAPE_BY_CELL_COUNT, "or")
                raise GridError(f"a grid with no shape has {counts} cells, not {len(digits)}")
        elif not isinstance(shape, Shape):
            raise GridError(f"expected a Shape, such as Shape.of_size(16), not {shape!r:.40}")
        elif len(digits) != shape.size**2:
            raise GridError(f"a {shape} grid has {shape.size**2} cells, not {len(digits)}")
        try:
            packed = bytes(digits)
        except (TypeError, ValueError):
            packed = None
        if packed is None or max(packed) > shape.size:
            cell, digit = next(
                (cell, digit)
                for cell, digit in zip(shape.cells, digits, strict=True)
                if not (hasattr(digit, "__index__") and 0 <= digit <= shape.size)
            )
            raise GridError(f"{cell} holds {digit!r}; expected 1 to {shape.size}, or 0 for a blank")
        object.__setattr__(self, "cells", tuple(packed))
        object.__setattr__(self, "shape", shape)

    def __getstate__(self) -> dict[str, Any]:
        if self.shape == _SHAPE_BY_CELL_COUNT.get(len(self.cells)):
            return {"cells": self.cells}
        return {"cells": self.cells, "shape": self.shape}

    def __setstate__(self, state: dict[str, Any]) -> None:
        Grid.__init__(self, **state)

    @classmethod
    def parse(cls, text: str) -> Grid:
        """Read one grid from text in any readable format, or raise `FormatError`."""
        from sudoku_core.formats import parse_grid

        return parse_grid(text)

    @classmethod
    def empty(cls, shape: Shape | None = None) -> Grid:
        """Return a grid of blanks, 9x9 unless a shape is given."""
        return cls(bytes((shape or Shape()).size ** 2), shape)

    def with_cells(self, cells: Iterable[int]) -> Grid:
        """Return a grid of other digits on the same shape."""
        return Grid(cells, self.shape)

    @property
    def rows(self) -> tuple[tuple[int, ...], ...]:
        """The digits, row by row."""
        size = self.shape.size
        return tuple(self.cells[start : start + size] for start in range(0, size * size, size))

    @property
    def filled(self) -> int:
        """The number of cells that hold a digit."""
        return len(self.cells) - self.cells.count(0)

    def __getitem__(self, cell: tuple[int, int]) -> int:
        return self.cells[self.shape.index(*cell)]

    # Without this, Python would iterate by calling __getitem__ with 0, 1, 2...
    __iter__ = None

    def place(self, row: int, col: int, digit: int) -> Grid:
        """Return a copy with `digit` in the cell; 0 blanks it. The rules are not checked."""
        index = self.shape.index(row, col)
        return self.with_cells((*self.cells[:index], digit, *self.cells[index + 1 :]))

    def fits_row(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's row holds `digit`."""
        return self._fits(row, col, digit, "row")

    def fits_column(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's column holds `digit`."""
        return self._fits(row, col, digit, "column")

    def fits_box(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's box or region holds `digit`."""
        return self._fits(row, col, digit, "box", "region")

    def _fits(self, row: int, col: int, digit: int, *kinds: str) -> bool:
        self._check(digit)
        houses = (house for house in self.shape.houses_of(row, col) if house.kind in kinds)
        others = (cell for house in houses for cell in house.cells if cell != (row, col))
        return all(self[cell] != digit for cell in others)

    def _check(self, digit: int) -> None:
        shape = self.shape
        if digit not in shape.digits:
            raise GridError(f"{digit!r} is not a digit of a {shape} grid; use 1 to {shape.size}")

    def is_valid_move(self, row: int, col: int, digit: int) -> bool:
        """Say whether `digit` would break no rule in this cell, ignoring the cell's own."""
        self._check(digit)
        return digit in self.candidates(row, col)

    def candidates(self, row: int, col: int) -> frozenset[int]:
        """Return the digits that no peer of the cell holds, and that break no other rule."""
        shape, tables = self.shape, layout(self.shape)
        index = shape.index(row, col)
        left = frozenset(shape.digits).difference([self.cells[p] for p in tables.peers[index]])
        for constraint in tables.checks_of[index]:
            left = frozenset(d for d in left if self._keeps(constraint, {index: d}))
        return left

    def _keeps(self, constraint: Constraint, supposing: dict[int, int]) -> bool:
        indexes = layout(self.shape).indexes(constraint.cells)
        digits = [supposing.get(index, self.cells[index]) for index in indexes]
        return constraint.allows(digits, self.shape.size)

    def conflicts(self) -> tuple[Conflict, ...]:
        """Return every repeat: in rows, in columns, in boxes, then in cages and the like."""
        tables = layout(self.shape)
        found = []
        for house, members in tables.groups:
            digits = [self.cells[cell] for cell in members if self.cells[cell]]
            if len(set(digits)) == len(digits):
                continue
            for digit in sorted({digit for digit in digits if digits.count(digit) > 1}):
                cells = tuple(tables.cells[cell] for cell in members if self.cells[cell] == digit)
                found.append(Conflict(digit, house, cells))
        return tuple(found)

    def violations(self) -> tuple[Violation, ...]:
        """Return every broken rule: the repeats, then the others.

        A rule is broken as soon as no way to fill its own blanks would keep it.
        """
        repeats = (Violation(str(conflict), conflict.cells) for conflict in self.conflicts())
        broken: dict[str, set[Cell]] = {}
        for constraint in self.shape.constraints:
            is_repeat = is_distinct(constraint) and len(constraint.cells) <= self.shape.size
            if not is_repeat and not self._keeps(constraint, {}):
                broken.setdefault(constraint.words, set()).update(constraint.cells)
        return (*repeats, *(self._violation(words, cells) for words, cells in broken.items()))

    def _violation(self, words: str, cells: set[Cell]) -> Violation:
        filled = tuple(sorted(cell for cell in cells if self[cell]))
        if not filled:
            return Violation(f"no digits can keep a rule: {printable(words)}", tuple(sorted(cells)))
        if len(filled) > 2:
            culprits = f"the digits in {listed(filled)}"
        else:
            culprits = listed(f"the {self[cell]} in {cell}" for cell in filled)
        breaks = "breaks" if len(filled) == 1 else "break"
        return Violation(f"{culprits} {breaks} a rule: {printable(words)}", filled)

    def is_valid(self) -> bool:
        """Say whether no rule is broken. A valid grid may still have no solution."""
        return not self.violations()

    def is_full(self) -> bool:
        """Say whether every cell holds a digit."""
        return 0 not in self.cells

    def is_solved(self) -> bool:
        """Say whether the grid is full and valid."""
        return self.is_full() and self.is_valid()

    def to_line(self) -> str:
        """Return the digits as one line, with `.` for a blank and `A` to `G` for 10 to 16.

        The line does not hold the rules.
        """
        return bytes(self.cells).translate(TO_TEXT).decode("ascii")

    def __repr__(self) -> str:
        if self.shape == _SHAPE_BY_CELL_COUNT.get(len(self.cells)):
            return f"Grid.parse({self.to_line()!r})"
        return f"Grid({list(self.cells)}, {self.shape!r})"

    def __str__(self) -> str:
        shape = self.shape
        boxed = not shape.regions and shape.box_rows > 1
        high, wide = (shape.box_rows, shape.box_cols) if boxed else (shape.size, shape.size)
        boxes = range(0, shape.size, wide)
        rule = "-+-".join("-" * (2 * wide - 1) for _ in boxes)
        lines = []
        for number, row in enumerate(self.rows):
            if number and number % high == 0:
                lines.append(rule)
            texts = [SYMBOLS[digit] for digit in row]
            lines.append(" | ".join(" ".join(texts[at : at + wide]) for at in boxes))
        return "\n".join(lines)

    def __array__(self, dtype: object = None, copy: bool | None = None) -> Any:
        """Give NumPy the rows. Only NumPy calls this, so it is there to import."""
        return import_module("numpy").array(self.rows, dtype=dtype)

    def _repr_svg_(self) -> str:
        from sudoku_core.printing import to_svg

        return to_svg(self)
