"""What a technique reads, a position as bit masks, and what it gives back, a finding."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from sudoku_core.board.bits import each
from sudoku_core.grid import Grid
from sudoku_core.logic.geometry import NATIVE, Geometry, Wording, geometry, of_any


class Position:
    """A position: its open candidates and its placed digits, both as sets of candidates.

    Only trial and error reads `solution`, in place of a search. It is 0 where it is not known.
    """

    def __init__(self, geo: Geometry, open_: int, placed: int, solution: int = 0) -> None:
        self.geo, self.open, self.placed, self.solution = geo, open_, placed, solution
        self.empty = geo.all_cells & ~geo.cells_of(placed)  # the cells that hold no digit
        self.state = placed | open_  # as a clue reads it
        self.bare = placed | (self.empty * geo.every_digit)  # the same with no candidate lost

    @classmethod
    def of_grid(cls, grid: Grid, solution: Grid | None = None) -> Position:
        """Return the position with every candidate that the grid's digits allow."""
        geo, placed = geometry(grid.shape), _digits(grid)
        open_ = (geo.all_cells * geo.every_digit) & ~(placed | of_any(geo.seen, placed))
        return cls(geo, open_, placed, _digits(solution) if solution else 0)

    def after(self, place: int, remove: int) -> Position:
        """Return the position once some candidates are placed and others removed."""
        gone = place | remove | of_any(self.geo.seen, place)
        return Position(self.geo, self.open & ~gone, self.placed | place, self.solution)

    def with_open(self, candidates: int) -> Position:
        """Return the same digits with other open candidates."""
        return Position(self.geo, candidates, self.placed, self.solution)

    def to_grid(self) -> Grid:
        """Return the placed digits."""
        area, digits = self.geo.area, bytearray(self.geo.area)
        for candidate in each(self.placed):
            digits[candidate % area] = candidate // area + 1
        return Grid(digits, self.geo.shape)

    def within(self, cells: int) -> int:
        """Return the open candidates of some cells."""
        return self.open & (cells * self.geo.every_digit)

    @property
    def solved(self) -> bool:
        """Whether every cell holds a digit."""
        return not self.empty

    @property
    def say(self) -> Wording:
        """Words for this board's cells, houses and digits."""
        return self.geo.say

    @cached_property
    def native(self) -> object:
        """The open candidates for the C searches."""
        return NATIVE.position(self.geo.native, self.open)

    @cached_property
    def first_basic(self) -> int:
        """How many of the basic techniques are known to have no step here."""
        return int(NATIVE.first_basic(self, self.placed)) if NATIVE else 0

    @cached_property
    def places(self) -> list[int]:
        """By digit: the cells where it is a candidate."""
        geo = self.geo
        return [0, *[(self.open >> (at * geo.area)) & geo.all_cells for at in range(geo.size)]]

    @cached_property
    def options(self) -> list[int]:
        """By cell: its candidate digits."""
        if NATIVE:
            return list(NATIVE.options_of(self))
        # Slicing the binary text transposes the planes far faster than a loop over bits.
        text, area = f"{self.open:0{self.geo.size**3}b}", self.geo.area
        return [int(text[start::area], 2) << 1 for start in reversed(range(area))]

    @cached_property
    def by_house(self) -> list[tuple[int, ...]]:
        """By house: the candidate digits of each of its cells."""
        options = self.options
        return [tuple([options[cell] for cell in cells]) for cells in self.geo.members]

    def cells_with(self, count: int) -> list[int]:
        """Return the cells that have so many candidates."""
        return [cell for cell, digits in enumerate(self.options) if digits.bit_count() == count]


def _digits(grid: Grid) -> int:
    area = len(grid.cells)
    return sum([1 << ((digit - 1) * area + cell) for cell, digit in enumerate(grid.cells) if digit])


class Claim(NamedTuple):
    """A sentence of a chain: some candidates are true or false, because of the `cause` ones."""

    text: str
    candidates: int
    true: bool
    cause: int = 0


class Proof(NamedTuple):
    """Why a finding holds: the words, and the masks and indexes of what to draw.

    A chain's `branches` each start with a supposition. It needs a `reason` only where that is
    shorter than its `preamble`, branches and `conclusion`.
    """

    where: str
    reason: str
    houses: Sequence[int]
    candidates: int
    reads: int = -1  # it holds however many candidates come back, but for these
    cells: int = 0  # beyond those of the candidates
    links: Sequence[tuple[int, int, bool]] = ()  # from, to, and whether it is strong
    sightlines: Sequence[tuple[int, int]] = ()  # a placed digit, and the cells that it rules out
    groups: Sequence[int] = ()  # the cells of each almost locked set
    preamble: str = ""
    branches: Sequence[Sequence[Claim]] = ()
    conclusion: str = ""


class Finding(NamedTuple):
    """Candidates to place and to remove. The proof is put into words only if it is shown."""

    place: int
    remove: int
    prove: Callable[[], Proof]
    surcharge: int = 0  # tenths above the technique's own rating, for a long or large instance
    # Given some of `remove` and an earlier position's candidates, a proof that reads less.
    prove_part: Callable[[int, int], Proof] | None = None
    reads: int | None = None  # its proof's, where that is known without the words


def simplest_first(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Order findings by surcharge, and then by how much they remove."""
    return iter(sorted(findings, key=lambda found: (found.surcharge, -found.remove.bit_count())))
