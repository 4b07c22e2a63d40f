"""A board's tables as bit masks, so that one operation looks at the whole board, and their names.

A set of cells has a bit a cell, in reading order. A set of candidates is one such plane for each
digit, end to end: 729 bits on a 9x9 board. A set of digits has bit 1 for the digit 1, and so on.

A *choice* is a set of candidates of which exactly one is true: the digits of one cell, or the
places of one digit in one house. A *house* holds every digit, so a diagonal is one; a small cage is
not.
"""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from importlib import import_module
from itertools import product
from typing import Any, TypeVar

from sudoku_core.board.bits import each, first, mask_of, transposed, union
from sudoku_core.board.cell import Cell
from sudoku_core.board.clues import Clue, clues_of
from sudoku_core.board.constraints import Constraint
from sudoku_core.board.evidence import Candidate as Candidate
from sudoku_core.board.shape import Shape, is_distinct, layout
from sudoku_core.text import listed, printable

Search = TypeVar("Search", bound=Callable[..., object])

_MOST_HOUSES = 128  # what the C searches have room for; any further ones only make peers

NATIVE: Any = None
"""The searches in C, from `native/logic/`, or None on an install without them."""

if os.environ.get("SUDOKU_PURE", "") in ("", "0"):
    with suppress(ImportError):
        NATIVE = import_module("sudoku_core.logic._native")
NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)


def in_c(search: Search) -> Search:
    """Replace a search by the C function of the same name, which returns the same list."""
    return getattr(NATIVE, search.__name__, search)


class Geometry:
    """The masks of one shape. Cells, houses and candidates are known by their index.

    The houses come in one order: `rows`, `columns`, `boxes` (or a jigsaw's regions), and the
    `extras` that rules make. Each of those is a range of indexes, and stands for that kind.
    """

    def __init__(self, shape: Shape) -> None:
        tables, size = layout(shape), shape.size
        self.shape, self.size, self.area, self.digits = shape, size, size**2, shape.digits
        self.is_variant = bool(shape.constraints or shape.regions)
        self.is_ordinary = shape.is_classic and size <= 9  # so every search of it ends soon
        self.all_cells = (1 << self.area) - 1
        self.every_digit = mask_of(range(0, size**3, self.area))  # times cells: their candidates
        self.peers = tuple(tables.peer_masks)

        groups = [(house, mask_of(cells)) for house, cells in tables.groups if len(cells) == size]
        own = len(shape.houses)
        taken = {cells for _, cells in groups[:own]}
        extras = {cells: (house, cells) for house, cells in groups[own:] if cells not in taken}
        groups = [*groups[:own], *extras.values()][:_MOST_HOUSES]
        self.named_houses = tuple(house for house, _ in groups)
        self.houses = tuple(cells for _, cells in groups)
        self.members = tuple(tuple(each(cells)) for cells in self.houses)
        self.rows, self.columns = range(size), range(size, 2 * size)
        self.boxes, self.extras = range(2 * size, own), range(own, len(groups))
        self.kinds = (self.boxes, self.rows, self.columns, self.extras)
        self.house_masks = transposed(self.houses, self.area)  # by cell: the set of its houses
        self.houses_of = [list(each(houses)) for houses in self.house_masks]

        self.in_cell = Tally(self.every_digit, self.all_cells)
        self._folds = [self.area << power for power in range((size - 1).bit_length())]
        self._tallies = {kind: self._tallies_of(kind) for kind in self.kinds}
        self._planes = [self.at(digit, self.all_cells) for digit in self.digits]
        self.say = Wording(self)

    def _tallies_of(self, kind: range) -> list[Tally]:
        starts = [self.members[house][0] for house in kind]
        outlines = [self.houses[house] >> self.members[house][0] for house in kind]
        # Houses of one outline are counted together, unless they may overlap.
        if kind != self.extras and len(set(outlines)) == 1:
            return [Tally(outlines[0], self.every_digit * mask_of(starts))]
        return list(map(Tally, outlines, [self.every_digit << start for start in starts]))

    def lone(self, kind: range, candidates: int) -> int:
        """Return those of some candidates that are alone with their digit in a house of a kind."""
        return union([tally.lone(candidates) for tally in self._tallies[kind]])

    def choice(self, number: int) -> int:
        """Return a choice by its number: the cells' come first, then each house's by digit."""
        if number < self.area:
            return self.every_digit << number
        house, plane = divmod(number - self.area, self.size)
        return self.houses[house] << (plane * self.area)

    def choices_of(self, candidate: int) -> list[int]:
        """Return the choices of a candidate: its cell, row, column, box and any other houses."""
        cell = candidate % self.area
        in_houses = [self.houses[house] << (candidate - cell) for house in self.houses_of[cell]]
        return [self.every_digit << cell, *in_houses]

    @cached_property
    def seen(self) -> tuple[int, ...]:
        """By candidate: the other digits of its cell, and the same digit in the cell's peers."""
        cells = [(self.choice(cell), peers | (1 << cell)) for cell, peers in enumerate(self.peers)]
        planes = range(0, self.area * self.size, self.area)
        return tuple([digits ^ (near << plane) for plane in planes for digits, near in cells])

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
        one, other = layout(self.shape).indexes(constraint.cells)
        return [
            ((a - 1) * self.area + one, (b - 1) * self.area + other)
            for a, b in product(self.digits, repeat=2)
            if not constraint.allows((a, b), self.size)
        ]

    def bound_by(self, constraint: Constraint) -> int:
        """Return the cells of a constraint."""
        return mask_of(layout(self.shape).indexes(constraint.cells))

    @cached_property
    def ruled_cells(self) -> int:
        """The cells that are bound by more than their houses."""
        spans = ((rule, self.bound_by(rule)) for rule in self.shape.constraints)
        return union(c for rule, c in spans if not (is_distinct(rule) and c in self.houses))

    @cached_property
    def native(self) -> object:
        """The same tables for the C searches."""
        houses = (self.size, len(self.boxes), self.houses)
        return NATIVE.tables(*houses, self.peers, self.ruled_cells, self._forbidden)

    def clues(self) -> list[Clue]:
        """Return the clues that the setter wrote."""
        return clues_of(layout(self.shape)) if self.ruled_cells else []

    def kind_of(self, house: int) -> range:
        """Return the houses of the same kind: `rows`, `columns`, `boxes` or `extras`."""
        return next(kind for kind in self.kinds if house in kind)

    def box_of(self, candidates: int) -> int:
        """Return the box or region of the first of some cells or candidates, or else its row."""
        houses = self.houses_of[first(candidates) % self.area]
        return next((house for house in houses if house in self.boxes), houses[0])

    def at(self, digit: int, cells: int) -> int:
        """Return one digit in some cells, as candidates."""
        return cells << ((digit - 1) * self.area)

    def across(self, digits: int, cells: int) -> int:
        """Return each of some digits in each of some cells, as candidates."""
        return sum([self.at(digit, cells) for digit in each(digits)])

    def digit_of(self, candidates: int) -> int:
        """Return the lowest digit among these candidates."""
        return first(candidates) // self.area + 1

    def digits_of(self, candidates: int) -> int:
        """Return the digits among these candidates."""
        return sum([2 << at for at, plane in enumerate(self._planes) if candidates & plane])

    def cells_of(self, candidates: int) -> int:
        """Return the cells that hold any of these candidates."""
        for shift in self._folds:
            candidates |= candidates >> shift
        return candidates & self.all_cells

    def named(self, cells: int) -> tuple[Cell, ...]:
        """Return a mask of cells as values."""
        return tuple(map(self.shape.cells.__getitem__, each(cells)))

    def unpack(self, candidates: int) -> tuple[Candidate, ...]:
        """Return a mask of candidates as values, in reading order."""
        cells, area = self.shape.cells, self.area
        return tuple(sorted([Candidate(*cells[c % area], c // area + 1) for c in each(candidates)]))

    def cells_in(self, houses: Iterable[int]) -> int:
        """Return the cells of some houses."""
        return union([self.houses[house] for house in houses])

    def seeing(self, cells: int) -> int:
        """Return the cells that see every one of these."""
        return of_all(self.peers, cells) & self.all_cells

    def house_of_choice(self, choice: int) -> int | None:
        """Return the house of a digit's choice, or None if the choice is a cell's."""
        cells = self.cells_of(choice)
        return self.houses.index(cells) if cells.bit_count() > 1 else None

    def houses_holding(self, cells: int) -> list[int]:
        """Return the houses that hold all these cells."""
        return [house for house in self.houses_of[first(cells)] if not cells & ~self.houses[house]]


geometry = lru_cache(maxsize=16)(Geometry)
"""The masks of a shape. Each variant has a shape of its own, so few are kept."""


@lru_cache(maxsize=2)
def plain_losses(geo: Geometry, bare: int) -> dict[Clue, int]:
    """Return what each written clue rules out, from the digits that are placed in it alone."""
    return {clue: gone for clue in geo.clues() if (gone := clue.ruled_out(bare))}


def of_any(table: Sequence[int], members: int) -> int:
    """Return what any member of a set has in a table, such as `peers`, `seen` or `clashes`."""
    found = 0
    while members:
        member = members.bit_length() - 1
        found |= table[member]
        members ^= 1 << member
    return found


def of_all(table: Sequence[int], members: int) -> int:
    """Return what every member of a set has in a table."""
    found = -1
    while members:
        member = members.bit_length() - 1
        found &= table[member]
        members ^= 1 << member
    return found


class Tally:
    """Counts the candidates of all choices of one outline, such as every digit in every row.

    Shifts gather each choice onto its lowest bit, its anchor.
    """

    def __init__(self, outline: int, anchors: int) -> None:
        self._outline, self._anchors, self._shifts = outline, anchors, list(each(outline))[1:]

    def lone(self, bits: int) -> int:
        """Return those of `bits` that are alone in their choice."""
        some, several = bits, 0
        for shift in self._shifts:
            moved = bits >> shift
            several |= some & moved
            some |= moved
        return ((self._anchors & (some ^ several)) * self._outline) & bits


class Wording:
    """Names the parts of one board in a sentence. `cell` and `house` go by index."""

    def __init__(self, geo: Geometry) -> None:
        self._geo, self.cell, self.house = geo, geo.shape.cells, geo.named_houses
        self.box = "region" if geo.shape.regions else "box"
        self.sees = "shares a row, column or box with" if geo.shape.is_classic else "sees"

    def cells(self, cells: int, last: str = "and") -> str:
        """Return `r4c7 and r4c9`."""
        return listed(self._geo.named(cells), last)

    def digits(self, digits: int, last: str = "and") -> str:
        """Return `2, 5 and 7`."""
        return listed(each(digits), last)

    def either(self, digits: int) -> str:
        """Return `2, 5 or 7`, or `3 to 8` for a long run."""
        low, high = first(digits), digits.bit_length() - 1
        is_run = high - low + 1 == digits.bit_count() > 3
        return f"{low} to {high}" if is_run else self.digits(digits, "or")

    def houses(self, houses: Iterable[int]) -> str:
        """Return `rows 2 and 6`, or `row 2 and box 5` for houses of several kinds."""
        indexes = sorted(set(houses))
        named = [self.house[house] for house in indexes]
        kind = named[0].kind
        if len(named) == 1 or indexes[-1] in self._geo.extras or named[-1].kind != kind:
            return listed(named)
        plural = "boxes" if kind == "box" else f"{kind}s"
        return f"{plural} {listed(house.index + 1 for house in named)}"

    def look_for(self, digit: int, *houses: int) -> str:
        """Return the first stage of a hint about one digit."""
        return f"Look at where {digit} can go in {self.houses(houses)}."

    def true(self, candidates: int) -> str:
        """Return `r4c7 is 5`, or `r4c7 or r4c8 is 5` for one digit in several cells."""
        geo = self._geo
        return f"{self.cells(geo.cells_of(candidates), 'or')} is {geo.digit_of(candidates)}"

    def false(self, candidates: int) -> str:
        """Return `r4c7 is not 5`, or `r4c7 and r4c8 are not 5`."""
        geo, verb = self._geo, "is" if candidates.bit_count() == 1 else "are"
        return f"{self.cells(geo.cells_of(candidates))} {verb} not {geo.digit_of(candidates)}"

    def lacking(self, candidates: int) -> str:
        """Return `r4c7 is not 2 or 5; r4c8 is not 5`."""
        geo = self._geo
        return "; ".join(
            f"{self.cell[cell]} is not {self.either(geo.digits_of(candidates & geo.choice(cell)))}"
            for cell in each(geo.cells_of(candidates))
        )

    def in_order(self, candidates: int) -> str:
        """Return `5-2-7` for one candidate in each of some cells."""
        area = self._geo.area
        in_order = sorted(each(candidates), key=lambda candidate: candidate % area)
        return "-".join(str(candidate // area + 1) for candidate in in_order)

    def confined(self, choice: int, left: int) -> str:
        """Say which candidates a choice has among those `left`."""
        geo, house, left = self._geo, self._geo.house_of_choice(choice), left & choice
        cells, digits = self.cells(geo.cells_of(left), "or"), self.either(geo.digits_of(left))
        if house is None:
            return f"{cells} can only be {digits}"
        return f"in {self.house[house]}, {digits} can only go in {cells}"

    def forced(self, candidates: int, choice: int) -> str:
        """Say that the last candidates of a choice are true, and why."""
        if (house := self._geo.house_of_choice(choice)) is None:
            return f"{self.true(candidates)} (its only digit left)"
        places = "place" if candidates.bit_count() == 1 else "places"
        return f"{self.true(candidates)} (the only {places} left in {self.house[house]})"

    def supposing(self, candidates: int, true: bool) -> str:
        """Return `Suppose r4c7 is 5.`"""
        return f"Suppose {self.true(candidates) if true else self.false(candidates)}."

    def excluded(self, cause: int, candidates: int) -> str:
        """Say, as a sentence, that some candidates are false because `cause` is true."""
        geo = self._geo
        cells, digit = geo.cells_of(cause | candidates), geo.digit_of(cause)
        if cells.bit_count() == 1:
            return f"So {self.lacking(candidates)}."
        is_seen = geo.seen[first(cause)] & candidates
        if is_seen and (houses := geo.houses_holding(cells)):
            return f"So {self.false(candidates)} ({self.house[houses[0]]} has its {digit})."
        pair, rules = {first(cause), first(candidates)}, layout(geo.shape).constraints_of
        for rule in rules[first(cells)] if cells.bit_count() == 2 else ():
            differs = is_seen and is_distinct(rule) and not cells & ~geo.bound_by(rule)
            if differs or pair in map(set, geo.forbidden_by(rule)):
                return f"So {self.false(candidates)} ({printable(rule.words)})."
        return f"So {self.false(candidates)} (in sight of that {digit})."
