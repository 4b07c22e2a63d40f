"""A board's tables as bit masks, so that one integer operation looks at the whole board.

A set of cells has a bit a cell, in reading order. A set of candidates is one such plane for each
digit, end to end: 729 bits on a 9x9 board. A set of digits has bit 1 for the digit 1, and so on.

A *choice* is a set of candidates of which exactly one is true: the digits of one cell, or the
places of one digit in one house. A *house* holds every digit, so a diagonal is one; a small cage is
not.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cache, cached_property, lru_cache
from importlib import import_module
from itertools import product
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from sudoku_core.board.bits import each, first, mask_of, peer_masks, union
from sudoku_core.board.houses import is_distinct
from sudoku_core.board.shape import Shape, layout

if TYPE_CHECKING:
    from sudoku_core.board.constraints import Constraint

Search = TypeVar("Search", bound=Callable[..., object])

_MOST_HOUSES = 128  # what the C searches have room for; any further ones only make peers


def _load_native() -> Any:
    if os.environ.get("SUDOKU_PURE", "") not in ("", "0"):
        return None
    try:
        return import_module("sudoku_core.logic._native")
    except ImportError:
        return None


NATIVE = _load_native()
"""The searches in C, from `native/logic/`, or None on an install without them."""


def in_c(search: Search) -> Search:
    """Replace a search by the C function of the same name, which returns the same list."""
    faster: Search = getattr(NATIVE, search.__name__) if NATIVE else search
    return faster


class Geometry:
    """The masks of one shape. Cells, houses and candidates are known by their index.

    The houses come in one order: `rows`, `columns`, `boxes` (or a jigsaw's regions), and the
    `extras` that rules make. Each of those is a range of indexes, and stands for that kind.
    """

    def __init__(self, shape: Shape) -> None:
        tables, size = layout(shape), shape.size
        self.shape, self.size, self.area, self.digits = shape, size, size**2, shape.digits
        self.is_ordinary = shape.is_classic and size <= 9  # so every search of it ends soon
        self.all_cells = (1 << self.area) - 1
        self.every_digit = mask_of(range(0, size**3, self.area))  # times cells: their candidates
        self.peers = tuple(peer_masks((cells for _, cells in tables.groups), self.area))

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
        # Where several choices would serve a proof, it takes the first that a player would see.
        self.in_houses = (*self.in_boxes, self.in_row, self.in_column, *self.in_extras)

    def _tallies(self, houses: range) -> tuple[Tally, ...]:
        return tuple(
            Tally([cell - cells[0] for cell in cells], [0], self.every_digit << cells[0])
            for cells in (self.members[house] for house in houses)
        )

    def choice(self, number: int) -> int:
        """Return a choice by its number: the cells' come first, then each house's by digit."""
        if number < self.area:
            return self.every_digit << number
        house, plane = divmod(number - self.area, self.size)
        return self.houses[house] << (plane * self.area)

    def choice_numbers(self, candidate: int) -> list[int]:
        """Return the choices of a candidate: its cell, box, row, column and any other houses."""
        plane, cell = divmod(candidate, self.area)
        houses = sorted(self.houses_of[cell], key=lambda house: house not in self.boxes)
        return [cell, *[self.area + house * self.size + plane for house in houses]]

    @cached_property
    def choices_of(self) -> list[list[int]]:
        """By candidate: the masks of its choices."""
        choices = list(map(self.choice, range(self.area + len(self.houses) * self.size)))
        return [[choices[n] for n in self.choice_numbers(c)] for c in range(self.size**3)]

    @cached_property
    def seen(self) -> tuple[int, ...]:
        """By candidate: the other digits of its cell, and the same digit in the cell's peers."""
        own = [(self.every_digit << cell, 1 << cell) for cell in range(self.area)]
        return tuple(
            [
                digits ^ ((peers | cell) << plane)
                for plane in range(0, self.area * self.size, self.area)
                for (digits, cell), peers in zip(own, self.peers, strict=True)
            ]
        )

    @cached_property
    def clashes(self) -> tuple[int, ...]:
        """By candidate: those that it sees, and those that a rule of two cells forbids with it."""
        clashes = list(self.seen)
        for one, other in self._forbidden:
            clashes[one] |= 1 << other
            clashes[other] |= 1 << one
        return tuple(clashes)

    @cached_property
    def _forbidden(self) -> list[tuple[int, int]]:
        return [pair for rule in self.shape.constraints for pair in self.forbidden_by(rule)]

    def forbidden_by(self, constraint: Constraint) -> list[tuple[int, int]]:
        """Return the pairs of candidates that break a constraint of two cells."""
        if len(set(constraint.cells)) != 2 or len(constraint.cells) != 2 or is_distinct(constraint):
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
        return union(c for rule, c in spans if not (is_distinct(rule) and c in self.houses))

    @cached_property
    def native(self) -> object:
        """The same tables for the C searches."""
        houses = (self.size, len(self.boxes), self.houses)
        return NATIVE.tables(*houses, self.peers, self.ruled_cells, self._forbidden)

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

    def house_of_choice(self, choice: int) -> int | None:
        """Return the house of a digit's choice, or None if the choice is a cell's."""
        cells = self.cells_of(choice)
        return self.houses.index(cells) if cells.bit_count() > 1 else None

    def houses_holding(self, cells: int) -> list[int]:
        """Return the houses that hold all these cells."""
        return [house for house in self.houses_of[first(cells)] if not cells & ~self.houses[house]]


def ruled_out(by_candidate: tuple[int, ...], candidates: int) -> int:
    """Return what any of these candidates has in a table, such as `seen` or `clashes`."""
    out = 0
    while candidates:
        candidate = candidates.bit_length() - 1
        out |= by_candidate[candidate]
        candidates ^= 1 << candidate
    return out


def ruled_out_by_each(by_candidate: tuple[int, ...], candidates: int) -> int:
    """Return what every one of these candidates has in a table."""
    out = -1
    for candidate in each(candidates):
        out &= by_candidate[candidate]
    return out


@lru_cache(maxsize=16)
def geometry(shape: Shape) -> Geometry:
    """Return the masks of a shape. Each variant has a shape of its own, so few are kept."""
    return Geometry(shape)


class Tally:
    """Counts the candidates of all choices of one outline, such as every digit in every row.

    Shifts gather each choice onto its lowest bit, its anchor. The outline is a run of `near`
    offsets from there, repeated at some `far` offsets. Both start with 0.
    """

    def __init__(self, near: Sequence[int], far: Sequence[int], anchors: int) -> None:
        self._near, self._far = tuple(near[1:]), tuple(far[1:])
        self.outline = mask_of(step + leap for step in near for leap in far)
        self.anchors = anchors

    def count(self, bits: int) -> tuple[int, int]:
        """Return the anchors of the choices that hold any of `bits`, and of those that hold one."""
        some, several = bits, 0
        for shift in self._near:
            moved = bits >> shift
            several |= some & moved
            some |= moved
        run_some, run_several = some, several
        for shift in self._far:
            moved = run_some >> shift
            several |= (run_several >> shift) | (some & moved)
            some |= moved
        some &= self.anchors
        return some, some ^ (some & several)

    def lone(self, bits: int) -> int:
        """Return those of `bits` that are alone in their choice."""
        return (self.count(bits)[1] * self.outline) & bits


class Tilings(NamedTuple):
    """The tallies of a board with regular boxes. Each covers every candidate once."""

    cells: Tally
    rows: Tally
    columns: Tally
    boxes: Tally


@cache
def tilings(high: int, wide: int) -> Tilings:
    """Return the tallies of a board whose boxes have so many rows and columns."""
    size = high * wide
    area, total = size**2, size**3

    def tiling(near: range, far: range) -> Tally:
        outline, anchors, left = Tally(near, far, 0).outline, 0, (1 << total) - 1
        while left:
            anchor = left & -left
            anchors |= anchor
            left ^= anchor * outline
        return Tally(near, far, anchors)

    return Tilings(
        cells=tiling(range(0, area * high, area), range(0, total, area * high)),
        rows=tiling(range(wide), range(0, size, wide)),
        columns=tiling(range(0, size * high, size), range(0, area, size * high)),
        boxes=tiling(range(wide), range(0, size * high, size)),
    )
