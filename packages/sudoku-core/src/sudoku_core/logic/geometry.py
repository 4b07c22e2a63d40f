"""A board's tables as bit masks, so that one integer operation looks at the whole board.

A set of cells has a bit a cell, in reading order. A set of candidates is one such plane for each
digit, end to end: 729 bits on a 9x9 board. A set of digits has bit 1 for the digit 1, and so on.

A *need* is a set of candidates of which exactly one is true: the digits of one cell, or the places
of one digit in one house.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache

from sudoku_core.shape import Shape, layout


def each(mask: int) -> Iterator[int]:
    """Yield the positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def first(mask: int) -> int:
    """Return the position of the lowest set bit."""
    return (mask & -mask).bit_length() - 1


def mask_of(positions: Iterable[int]) -> int:
    """Return the mask that has these bits set."""
    mask = 0
    for position in positions:
        mask |= 1 << position
    return mask


class Needs:
    """All the needs of one kind, such as every digit in every row, counted at once.

    They all have the same pattern of bits, so shifts can gather each onto its lowest bit, its
    anchor. The pattern is a run of near offsets, repeated at some far offsets.
    """

    def __init__(self, near: range, far: range, total: int) -> None:
        self._near, self._far = tuple(near[1:]), tuple(far[1:])
        self.pattern = mask_of(step + leap for step in near for leap in far)
        self.anchors = 0
        left = (1 << total) - 1
        while left:
            anchor = left & -left
            self.anchors |= anchor
            left ^= anchor * self.pattern

    def tally(self, bits: int) -> tuple[int, int]:
        """Return the anchors of the needs that hold any of `bits`, and of those that hold one."""
        some, several = bits, 0
        for shift in self._near:
            moved = bits >> shift
            several |= some & moved
            some |= moved
        run_some, run_several = some, several
        for shift in self._far:
            moved = run_some >> shift
            several |= run_several >> shift | some & moved
            some |= moved
        some &= self.anchors
        return some, some ^ some & several

    def lone(self, bits: int) -> int:
        """Return those of `bits` that are alone in their need."""
        return self.tally(bits)[1] * self.pattern & bits


class Geometry:
    """The masks of one shape. Cells, houses and candidates are known by their index."""

    def __init__(self, shape: Shape) -> None:
        tables = layout(shape)
        size, high, wide = shape.size, shape.box_rows, shape.box_cols
        area, total = size**2, size**3
        self.shape, self.size, self.area = shape, size, area
        self.digits = shape.digits
        self.all_cells = (1 << area) - 1
        self.every_digit = mask_of(range(0, total, area))  # times cells: all their candidates

        self.rows, self.columns, self.boxes = (
            range(at * size, at * size + size) for at in range(3)
        )
        self.members, self.houses_of = tables.members, tables.houses_of
        self.houses = tuple(mask_of(cells) for cells in tables.members)
        self.peers = tuple(mask_of(cells) for cells in tables.peers)

        self.in_cell = Needs(range(0, area * high, area), range(0, total, area * high), total)
        self.in_row = Needs(range(wide), range(0, size, wide), total)
        self.in_column = Needs(range(0, size * high, size), range(0, area, size * high), total)
        self.in_box = Needs(range(wide), range(0, size * high, size), total)
        self.kinds = (self.in_cell, self.in_box, self.in_row, self.in_column)
        # Not needs, but counted alike: where a row crosses a box, and where a column does.
        self.in_crossing = (
            Needs(range(wide), range(1), total),
            Needs(range(0, size * high, size), range(1), total),
        )

        # By candidate: its cell, box, row and column as needs, and all that it rules out.
        self.needs_of = tuple(
            (
                self.every_digit << cell,
                self.houses[box] << plane,
                self.houses[row] << plane,
                self.houses[column] << plane,
            )
            for plane in range(0, total, area)
            for cell, (row, column, box) in enumerate(tables.houses_of)
        )
        self.rivals = tuple(
            (cell | box | row | column) ^ 1 << candidate
            for candidate, (cell, box, row, column) in enumerate(self.needs_of)
        )

    def at(self, digit: int, cells: int) -> int:
        """Return one digit in some cells, as candidates."""
        return cells << (digit - 1) * self.area

    def across(self, digits: int, cells: int) -> int:
        """Return each of some digits in each of some cells, as candidates."""
        return sum(self.at(digit, cells) for digit in each(digits))

    def split(self, candidate: int) -> tuple[int, int]:
        """Return a candidate's digit and cell."""
        plane, cell = divmod(candidate, self.area)
        return plane + 1, cell

    def cells_of(self, candidates: int) -> int:
        """Return the cells that hold any of these candidates."""
        return self.in_cell.tally(candidates)[0]

    def digits_of(self, candidates: int) -> int:
        """Return the digits among these candidates."""
        return mask_of(d for d in self.digits if candidates & self.at(d, self.all_cells))

    def seeing(self, cells: int) -> int:
        """Return the cells that see every one of these."""
        common = self.all_cells
        while cells:
            cell = cells.bit_length() - 1
            common &= self.peers[cell]
            cells ^= 1 << cell
        return common

    def ruled_out(self, candidates: int) -> int:
        """Return all that these candidates rule out, when every one of them is true."""
        out, rivals = 0, self.rivals
        while candidates:
            candidate = candidates.bit_length() - 1
            out |= rivals[candidate]
            candidates ^= 1 << candidate
        return out

    def house_of_need(self, need: int) -> int | None:
        """Return the house of a digit's need, or None if the need is a cell's."""
        cells = self.cells_of(need)
        return self.houses.index(cells) if cells.bit_count() > 1 else None

    def houses_holding(self, cells: int) -> list[int]:
        """Return the houses that hold all these cells: a row or a column before a box."""
        return [house for house in self.houses_of[first(cells)] if not cells & ~self.houses[house]]


@cache
def geometry(shape: Shape) -> Geometry:
    """Return the masks of a shape, computed once."""
    return Geometry(shape)
