"""The geometry of a board: its cells, its houses, and which cells see each other."""

from __future__ import annotations

import re
from functools import cache
from typing import Literal, NamedTuple

import attrs

from sudoku_core.errors import GridError
from sudoku_core.text import listed

_BOXES = {4: (2, 2), 6: (2, 3), 9: (3, 3)}
SIZES = tuple(_BOXES)
"""The sides that a grid can have."""


def unsupported(size: int) -> str:
    """Return the cause for a side that no grid has."""
    known = listed((f"{side}x{side}" for side in SIZES), "or")
    return f"{size}x{size} grids are not supported; use {known}"


class Cell(NamedTuple):
    """A place on the board. It counts from 0 in code, and prints from 1 as `r4c7`."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.col + 1}"

    @classmethod
    def parse(cls, text: str) -> Cell:
        """Read `r4c7` notation."""
        match = re.fullmatch(r"r([1-9])c([1-9])", text.strip().lower())
        if not match:
            raise GridError(f"{text!r} is not a cell; write row 4, column 7 as r4c7")
        return cls(int(match[1]) - 1, int(match[2]) - 1)


@attrs.frozen
class House:
    """A row, column or box: cells that hold each digit once. Boxes count in reading order."""

    kind: Literal["row", "column", "box"]
    index: int
    cells: tuple[Cell, ...] = attrs.field(repr=False)

    def __str__(self) -> str:
        return f"{self.kind} {self.index + 1}"


@attrs.frozen(repr=False)
class Shape:
    """The size of a board, given by the rows and columns of one box: 4x4, 6x6 or 9x9."""

    box_rows: int = 3
    box_cols: int = 3

    def __attrs_post_init__(self) -> None:
        box = (self.box_rows, self.box_cols)
        if box not in _BOXES.values() or not all(type(side) is int for side in box):
            known = listed((f"{rows}x{cols}" for rows, cols in _BOXES.values()), "or")
            raise GridError(f"boxes of {box[0]!r}x{box[1]!r} are not supported; use {known}")

    @classmethod
    def of_size(cls, size: int) -> Shape:
        """Return the shape whose side is `size`."""
        if size not in _BOXES:
            raise GridError(unsupported(size))
        return cls(*_BOXES[size])

    def __repr__(self) -> str:
        return f"Shape({self.box_rows}, {self.box_cols})"

    def __str__(self) -> str:
        return f"{self.size}x{self.size}"

    @property
    def size(self) -> int:
        """The number of rows, of columns, of boxes and of digits."""
        return self.box_rows * self.box_cols

    @property
    def digits(self) -> range:
        """The digits that fill the board."""
        return range(1, self.size + 1)

    @property
    def cells(self) -> tuple[Cell, ...]:
        """Every cell, in reading order."""
        return layout(self).cells

    @property
    def houses(self) -> tuple[House, ...]:
        """The rows, then the columns, then the boxes."""
        return layout(self).houses

    def index(self, row: int, col: int) -> int:
        """Return a cell's place in reading order, or raise `GridError` if it is off the board."""
        size = self.size
        if not (isinstance(row, int) and isinstance(col, int)):
            raise GridError(f"a row and a column are whole numbers, not {row!r} and {col!r}")
        if not (0 <= row < size and 0 <= col < size):
            raise GridError(f"{Cell(row, col)} is outside the {self} grid")
        return row * size + col

    def houses_of(self, row: int, col: int) -> tuple[House, ...]:
        """Return a cell's row, column and box."""
        tables = layout(self)
        return tuple(tables.houses[house] for house in tables.houses_of[self.index(row, col)])

    def peers(self, row: int, col: int) -> tuple[Cell, ...]:
        """Return the other cells of a cell's row, column and box."""
        tables = layout(self)
        return tuple(tables.cells[peer] for peer in tables.peers[self.index(row, col)])


class Tables(NamedTuple):
    """A shape's tables for inner loops, where a cell or a house is just its index."""

    cells: tuple[Cell, ...]
    houses: tuple[House, ...]
    members: tuple[tuple[int, ...], ...]  # by house: its cells
    houses_of: tuple[tuple[int, int, int], ...]  # by cell: its row, column and box
    peers: tuple[tuple[int, ...], ...]  # by cell


@cache
def layout(shape: Shape) -> Tables:
    """Return the tables of a shape, computed once."""
    size = shape.size
    cells = tuple(Cell(row, col) for row in range(size) for col in range(size))
    boxes_across = size // shape.box_cols
    houses_of = tuple(
        (row, size + col, 2 * size + row // shape.box_rows * boxes_across + col // shape.box_cols)
        for row, col in cells
    )
    members = tuple(
        tuple(cell for cell, own in enumerate(houses_of) if house in own)
        for house in range(3 * size)
    )
    kinds: tuple[Literal["row", "column", "box"], ...] = ("row", "column", "box")
    houses = tuple(
        House(kinds[house // size], house % size, tuple(cells[cell] for cell in own))
        for house, own in enumerate(members)
    )
    peers = tuple(
        tuple(sorted({*members[row], *members[col], *members[box]} - {cell}))
        for cell, (row, col, box) in enumerate(houses_of)
    )
    return Tables(cells, houses, members, houses_of, peers)
