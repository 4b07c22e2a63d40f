"""A board's tables as bit masks, so that one integer operation looks at the whole board.

A set of cells has a bit a cell, in reading order. A set of candidates is one such plane for each
digit, end to end: 729 bits on a 9x9 board. A set of digits has bit 1 for the digit 1, and so on.

A *need* is a set of candidates of which exactly one is true: the digits of one cell, or the places
of one digit in one house. A *house* holds every digit, so a diagonal is one; a small cage is not.
"""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import product

from sudoku_core.board.constraints import Constraint, Distinct, Pairs, Sum
from sudoku_core.board.shape import Shape, layout
from sudoku_core.logic.bits import each, first, mask_of, union
from sudoku_core.logic.masks.tally import Tally, tilings
from sudoku_core.logic.masks.twins import NATIVE

_MOST_HOUSES = 128  # what the C searches have room for; any further ones only make peers


class Geometry:
    """The masks of one shape. Cells, houses and candidates are known by their index.

    The houses come in one order: `rows`, `columns`, `boxes` (or a jigsaw's regions), and the
    `extras` that rules make. Each of those is a range of indexes, and stands for that kind.
    """

    def __init__(self, shape: Shape) -> None:
        tables, size = layout(shape), shape.size
        self.shape, self.size, self.area, self.digits = shape, size, size**2, shape.digits
        self.all_cells = (1 << self.area) - 1
        self.every_digit = mask_of(range(0, size**3, self.area))  # times cells: their candidates
        self.peers = tuple(mask_of(cells) for cells in tables.peers)

        own = len(shape.houses)
        groups = [(house, mask_of(cells)) for house, cells in tables.groups]
        taken = {cells for _, cells in groups[:own]}
        extras = {c: house for house, c in groups[own:] if c.bit_count() == size and c not in taken}
        groups = [*groups[:own], *((house, c) for c, house in extras.items())][:_MOST_HOUSES]
        self.named_houses = tuple(house for house, _ in groups)
        self.houses = tuple(cells for _, cells in groups)
        self.members = tuple(tuple(each(cells)) for cells in self.houses)
        self.rows, self.columns = range(size), range(size, 2 * size)
        self.boxes, self.extras = range(2 * size, own), range(own, len(groups))
        self.houses_of: list[list[int]] = [[] for _ in range(self.area)]
        for house, cells in enumerate(self.members):
            for cell in cells:
                self.houses_of[cell].append(house)

        self.in_cell, self.in_row, self.in_column, in_box = tilings(shape.box_rows, shape.box_cols)
        self.has_regular_boxes = bool(self.boxes) and not shape.regions
        self.in_boxes = (in_box,) if self.has_regular_boxes else self._tallies(self.boxes)
        self.in_extras = self._tallies(self.extras)
        # Where several needs would serve a proof, it takes the first that a player would see.
        self.in_houses = (*self.in_boxes, self.in_row, self.in_column, *self.in_extras)

    def _tallies(self, houses: range) -> tuple[Tally, ...]:
        return tuple(
            Tally([cell - cells[0] for cell in cells], [0], self.every_digit << cells[0])
            for cells in (self.members[house] for house in houses)
        )

    @cached_property
    def needs(self) -> tuple[int, ...]:
        """Every need: the cells', and then the houses'."""
        tallies = (self.in_cell, *self.in_houses)
        return tuple(need for tally in tallies for need in tally.needs(tally.anchors))

    @cached_property
    def needs_of(self) -> list[list[int]]:
        """By candidate: its cell's need, and then those of its houses."""
        found: list[list[int]] = [[] for _ in range(self.area * self.size)]
        for need in self.needs:
            for candidate in each(need):
                found[candidate].append(need)
        return found

    @cached_property
    def rivals(self) -> tuple[int, ...]:
        """By candidate: the other digits of its cell, and the same digit in the cell's peers."""
        return tuple(
            ((self.every_digit << cell) | (peers << plane)) ^ (1 << (plane + cell))
            for plane in range(0, self.area * self.size, self.area)
            for cell, peers in enumerate(self.peers)
        )

    @cached_property
    def clashes(self) -> tuple[int, ...]:
        """By candidate: its rivals, and whatever a rule between two cells forbids beside it."""
        clashes = list(self.rivals)
        for constraint in self.shape.constraints:
            for one, other in self.forbidden_by(constraint):
                clashes[one] |= 1 << other
                clashes[other] |= 1 << one
        return tuple(clashes)

    def forbidden_by(self, constraint: Constraint) -> list[tuple[int, int]]:
        """Return the pairs of candidates that break a table of pairs or a sum of two cells."""
        if not isinstance(constraint, Pairs | Sum) or len(constraint.cells) != 2:
            return []
        one, other = self.indexes(constraint)
        return [
            ((a - 1) * self.area + one, (b - 1) * self.area + other)
            for a, b in product(self.digits, repeat=2)
            if not constraint.allows((a, b), self.size)
        ]

    @cached_property
    def ruled_cells(self) -> int:
        """The cells that are bound by more than their houses."""
        spans = ((rule, mask_of(self.indexes(rule))) for rule in self.shape.constraints)
        return union(
            c for rule, c in spans if not (isinstance(rule, Distinct) and c in self.houses)
        )

    @cached_property
    def native(self) -> object:
        """The same tables for the C searches."""
        sides = (self.size, len(self.boxes))
        return NATIVE.tables(*sides, self.houses, self.peers, self.needs, self.clashes)

    def indexes(self, constraint: Constraint) -> tuple[int, ...]:
        """Return a constraint's cells, in its order."""
        return layout(self.shape).indexes(constraint.cells)

    def kind_of(self, house: int) -> range:
        """Return the houses of the same kind: `rows`, `columns`, `boxes` or `extras`."""
        if house in self.rows:
            return self.rows
        if house in self.columns:
            return self.columns
        return self.boxes if house in self.boxes else self.extras

    def house_among(self, kind: range, cell: int) -> int:
        """Return a cell's house of one kind, or its row if it has none."""
        houses = self.houses_of[cell]
        return next((house for house in houses if house in kind), houses[0])

    def box_of(self, cell: int) -> int:
        """Return a cell's box or region, or its row if it has none."""
        return self.house_among(self.boxes, cell)

    def at(self, digit: int, cells: int) -> int:
        """Return one digit in some cells, as candidates."""
        return cells << ((digit - 1) * self.area)

    def across(self, digits: int, cells: int) -> int:
        """Return each of some digits in each of some cells, as candidates."""
        return sum([self.at(digit, cells) for digit in each(digits)])

    def split(self, candidate: int) -> tuple[int, int]:
        """Return a candidate's digit and cell."""
        plane, cell = divmod(candidate, self.area)
        return plane + 1, cell

    def cells_of(self, candidates: int) -> int:
        """Return the cells that hold any of these candidates."""
        return self.in_cell.count(candidates)[0]

    def digits_of(self, candidates: int) -> int:
        """Return the digits among these candidates."""
        digits, digit = 0, 2
        while candidates:
            if candidates & self.all_cells:
                digits |= digit
            candidates, digit = candidates >> self.area, digit << 1
        return digits

    def seeing(self, cells: int) -> int:
        """Return the cells that see every one of these."""
        common = self.all_cells
        while cells:
            cell = cells.bit_length() - 1
            common &= self.peers[cell]
            cells ^= 1 << cell
        return common

    def house_of_need(self, need: int) -> int | None:
        """Return the house of a digit's need, or None if the need is a cell's."""
        cells = self.cells_of(need)
        return self.houses.index(cells) if cells.bit_count() > 1 else None

    def houses_holding(self, cells: int) -> list[int]:
        """Return the houses that hold all these cells."""
        return [house for house in self.houses_of[first(cells)] if not cells & ~self.houses[house]]


def ruled_out(by_candidate: tuple[int, ...], candidates: int) -> int:
    """Return the `rivals` or the `clashes` of all these candidates."""
    out = 0
    while candidates:
        candidate = candidates.bit_length() - 1
        out |= by_candidate[candidate]
        candidates ^= 1 << candidate
    return out


@lru_cache(maxsize=16)
def geometry(shape: Shape) -> Geometry:
    """Return the masks of a shape. Each variant has a shape of its own, so few are kept."""
    return Geometry(shape)
