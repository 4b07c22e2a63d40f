"""An immutable grid of digits, and the rules that it can keep or break."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from sudoku_core.errors import GridError
from sudoku_core.shape import SIZES, Cell, House, Shape, layout
from sudoku_core.text import listed

_SHAPE_BY_CELL_COUNT = {size * size: Shape.of_size(size) for size in SIZES}
TO_TEXT = bytes.maketrans(bytes(range(10)), b".123456789")


@attrs.frozen
class Conflict:
    """A digit that stands more than once in a house."""

    digit: int
    house: House
    cells: tuple[Cell, ...]

    def __str__(self) -> str:
        return f"{self.digit} is repeated in {self.house}, at {listed(self.cells)}"


@attrs.frozen(init=False, repr=False)
class Grid:
    """Digits in reading order, 0 for a blank. The number of cells decides the shape.

    A grid is always well-formed, but its digits may conflict. `grid[row, col]` counts from 0.
    """

    cells: tuple[int, ...]

    def __init__(self, cells: Iterable[int]) -> None:
        digits = tuple(cells)
        shape = _SHAPE_BY_CELL_COUNT.get(len(digits))
        if shape is None:
            raise GridError(
                f"a grid has {listed(_SHAPE_BY_CELL_COUNT, 'or')} cells, not {len(digits)}"
            )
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

    @classmethod
    def parse(cls, text: str) -> Grid:
        """Read one grid from text in any readable format, or raise `FormatError`."""
        from sudoku_core.formats import parse_grid

        return parse_grid(text)

    @classmethod
    def empty(cls, shape: Shape | None = None) -> Grid:
        """Return a grid of blanks, 9x9 unless a shape is given."""
        return cls(bytes((shape or Shape()).size ** 2))

    @property
    def shape(self) -> Shape:
        """The grid's size and houses."""
        return _SHAPE_BY_CELL_COUNT[len(self.cells)]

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
        return Grid((*self.cells[:index], digit, *self.cells[index + 1 :]))

    def fits_row(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's row holds `digit`."""
        return self._fits(0, row, col, digit)

    def fits_column(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's column holds `digit`."""
        return self._fits(1, row, col, digit)

    def fits_box(self, row: int, col: int, digit: int) -> bool:
        """Say whether no other cell of this cell's box holds `digit`."""
        return self._fits(2, row, col, digit)

    def is_valid_move(self, row: int, col: int, digit: int) -> bool:
        """Say whether `digit` fits the row, the column and the box, ignoring the cell's own."""
        return (
            self.fits_row(row, col, digit)
            and self.fits_column(row, col, digit)
            and self.fits_box(row, col, digit)
        )

    def _fits(self, kind: int, row: int, col: int, digit: int) -> bool:
        shape = self.shape
        if digit not in shape.digits:
            raise GridError(f"{digit!r} is not a digit of a {shape} grid; use 1 to {shape.size}")
        index, tables = shape.index(row, col), layout(shape)
        house = tables.members[tables.houses_of[index][kind]]
        return not any(self.cells[other] == digit and other != index for other in house)

    def candidates(self, row: int, col: int) -> frozenset[int]:
        """Return the digits that no peer of the cell holds."""
        shape = self.shape
        peers = layout(shape).peers[shape.index(row, col)]
        return frozenset(shape.digits).difference(self.cells[peer] for peer in peers)

    def conflicts(self) -> tuple[Conflict, ...]:
        """Return every repeat: those in rows, then in columns, then in boxes."""
        tables = layout(self.shape)
        found = []
        for house, members in zip(tables.houses, tables.members, strict=True):
            digits = [self.cells[cell] for cell in members if self.cells[cell]]
            if len(set(digits)) == len(digits):
                continue
            for digit in sorted({digit for digit in digits if digits.count(digit) > 1}):
                cells = tuple(tables.cells[cell] for cell in members if self.cells[cell] == digit)
                found.append(Conflict(digit, house, cells))
        return tuple(found)

    def is_valid(self) -> bool:
        """Say whether no house repeats a digit. A valid grid may still have no solution."""
        return not self.conflicts()

    def is_full(self) -> bool:
        """Say whether every cell holds a digit."""
        return 0 not in self.cells

    def is_solved(self) -> bool:
        """Say whether the grid is full and valid."""
        return self.is_full() and self.is_valid()

    def to_line(self) -> str:
        """Return the digits as one line, with `.` for a blank."""
        return bytes(self.cells).translate(TO_TEXT).decode("ascii")

    def __repr__(self) -> str:
        return f"Grid.parse({self.to_line()!r})"

    def __str__(self) -> str:
        shape = self.shape
        boxes = range(0, shape.size, shape.box_cols)
        rule = "-+-".join("-" * (2 * shape.box_cols - 1) for _ in boxes)
        lines = []
        for number, row in enumerate(self.rows):
            if number and number % shape.box_rows == 0:
                lines.append(rule)
            texts = [str(digit or ".") for digit in row]
            lines.append(" | ".join(" ".join(texts[at : at + shape.box_cols]) for at in boxes))
        return "\n".join(lines)

    def _repr_svg_(self) -> str:
        from sudoku_core.printing import to_svg

        return to_svg(self)
