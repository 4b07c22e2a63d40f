"""How a board is divided into houses, and the tables that say which cells share them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import cache, cached_property, lru_cache
from math import isqrt
from typing import TYPE_CHECKING, TypeGuard, cast

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import GridError
from sudoku_core.text import counted, printable

if TYPE_CHECKING:
    from sudoku_core.board.constraints import Constraint, Distinct

Regions = tuple[int | None, ...]
"""For each cell in reading order, its region's number, or None if it is in no region."""


def usual_box(size: int) -> tuple[int, int]:
    """Return the rows and columns of the squarest box, lying flat. A prime side has whole rows."""
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


@cache
def boxes(box_rows: int, box_cols: int) -> Regions:
    """Return the regions that boxes make. A box that is a whole row or column adds nothing."""
    size = box_rows * box_cols
    if size in (box_rows, box_cols):
        return (None,) * size**2
    return tuple(
        row // box_rows * box_rows + col // box_cols for row in range(size) for col in range(size)
    )


def numbered(labels: Iterable[Hashable], size: int) -> Regions:
    """Number a map's regions in reading order, or raise `GridError` for an impossible map."""
    marks = list("".join(labels.split()) if isinstance(labels, str) else labels)
    if all(isinstance(row, Iterable) for row in marks) and len(marks) == size:
        marks = [mark for row in marks for mark in cast("Iterable[Hashable]", row)]
    if len(marks) != size**2:
        raise GridError(f"the region map has {counted(len(marks), 'cell')}, expected {size**2}")
    sizes = Counter(mark for mark in marks if mark is not None)
    for mark, count in sizes.items():
        if count != size:
            first = Cell(*divmod(marks.index(mark), size))
            raise GridError(f"the region at {first} has {counted(count, 'cell')}, expected {size}")
    numbers = {mark: number for number, mark in enumerate(sizes)}
    return tuple(None if mark is None else numbers[mark] for mark in marks)


def box_behind(regions: Regions, size: int) -> tuple[int, int] | None:
    """Return the box that makes these very regions, if one does."""
    shapes = ((rows, size // rows) for rows in range(1, size) if size % rows == 0)
    return next((box for box in shapes if boxes(*box) == regions), None)


@attrs.frozen
class House:
    """Cells in which no digit repeats.

    Its `kind` is `row`, `column`, `box` or `region`, or in a conflict a rule's own, such as `cage`
    or `diagonal`, which has words for its `place`. Boxes and regions count in reading order.
    """

    kind: str
    index: int
    cells: tuple[Cell, ...] = attrs.field(repr=False)
    place: str = attrs.field(default="", repr=False)

    def __str__(self) -> str:
        return self.place or f"{self.kind} {self.index + 1}"


class Tables:
    """A shape's tables for inner loops, where a cell or a house is just its index.

    `houses` are the rows, the columns and the boxes or regions. `members` has each one's cells,
    and `houses_of` each cell's houses in that order. The rest follow from `constraints`.
    """

    def __init__(
        self, regions: Regions, houses: tuple[House, ...], constraints: Sequence[Constraint] = ()
    ) -> None:
        self.size, self.regions = isqrt(len(regions)), regions
        self.cells, self.houses, self.constraints = _lines(self.size)[0], houses, constraints
        self.on_board = frozenset(self.cells)

    def indexes(self, cells: Sequence[Cell]) -> tuple[int, ...]:
        """Return the places of some cells in reading order."""
        return tuple([row * self.size + col for row, col in cells])

    @cached_property
    def members(self) -> tuple[tuple[int, ...], ...]:
        """By house: its cells."""
        return tuple(self.indexes(house.cells) for house in self.houses)

    @cached_property
    def houses_of(self) -> tuple[tuple[int, ...], ...]:
        """By cell: its row, its column, and its box or region if it has one."""
        size = self.size
        return tuple(
            (row, size + col) if region is None else (row, size + col, 2 * size + region)
            for (row, col), region in zip(self.cells, self.regions, strict=True)
        )

    @cached_property
    def groups(self) -> tuple[tuple[House, tuple[int, ...]], ...]:
        """Every place where no digit may repeat, with its cells: the houses, then the rules'."""
        groups, counts = list(zip(self.houses, self.members, strict=True)), Counter[str]()
        for own in filter(is_distinct, self.constraints):
            group = House(own.kind, counts[own.kind], own.cells, printable(own.place))
            groups.append((group, self.indexes(own.cells)))
            counts[own.kind] += 1
        return tuple(groups)

    @cached_property
    def peers(self) -> tuple[tuple[int, ...], ...]:
        """By cell: the others that share a group with it."""
        seen: list[set[int]] = [set() for _ in self.cells]
        for _, members in self.groups:
            for cell in members:
                seen[cell].update(members)
        return tuple(tuple(sorted(others - {cell})) for cell, others in enumerate(seen))

    @cached_property
    def constraints_of(self) -> tuple[tuple[Constraint, ...], ...]:
        """By cell: the constraints on it."""
        found: list[list[Constraint]] = [[] for _ in self.cells]
        for constraint in self.constraints:
            for cell in set(self.indexes(constraint.cells)):
                found[cell].append(constraint)
        return tuple(map(tuple, found))

    @cached_property
    def checks_of(self) -> tuple[tuple[Constraint, ...], ...]:
        """By cell: the constraints on it that its peers do not already cover."""
        return tuple(tuple(c for c in own if not is_distinct(c)) for own in self.constraints_of)


@lru_cache(maxsize=64)
def bare_tables(regions: Regions, kind: str) -> Tables:
    """Return the tables of a board with no rules, whose regions are houses of some `kind`."""
    cells, lines = _lines(isqrt(len(regions)))
    members: dict[int, list[Cell]] = {}
    for cell, region in zip(cells, regions, strict=True):
        if region is not None:
            members.setdefault(region, []).append(cell)
    return Tables(regions, (*lines, *(House(kind, at, tuple(own)) for at, own in members.items())))


@cache
def _lines(size: int) -> tuple[tuple[Cell, ...], tuple[House, ...]]:
    cells = tuple(Cell(row, col) for row in range(size) for col in range(size))
    rows = (House("row", row, cells[row * size : (row + 1) * size]) for row in range(size))
    columns = (House("column", col, cells[col::size]) for col in range(size))
    return cells, (*rows, *columns)


def is_distinct(constraint: Constraint) -> TypeGuard[Distinct]:
    """Say whether a constraint only forbids repeats."""
    return hasattr(constraint, "place")  # a classic grid starts sooner without the class itself
