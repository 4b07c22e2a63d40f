"""What a technique reads (the pencil marks, as bits) and what it gives back (a finding)."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from sudoku_core.grid import Grid
from sudoku_core.logic.geometry import Geometry, each, geometry, mask_of
from sudoku_core.logic.names import Names


class Marks:
    """A position: its open candidates and its placed digits, both as sets of candidates."""

    def __init__(self, geo: Geometry, open_: int, placed: int) -> None:
        self.geo, self.open, self.placed = geo, open_, placed

    @classmethod
    def of_grid(cls, grid: Grid) -> Marks:
        """Return the position with every candidate that the grid's digits allow."""
        geo = geometry(grid.shape)
        digits = mask_of((d - 1) * geo.area + cell for cell, d in enumerate(grid.cells) if d)
        return cls(geo, geo.all_cells * geo.every_digit, 0).after(digits, 0)

    def after(self, place: int, remove: int) -> Marks:
        """Return the position once some candidates are placed and others removed."""
        gone = place | remove | self.geo.ruled_out(place)
        return Marks(self.geo, self.open & ~gone, self.placed | place)

    def to_grid(self) -> Grid:
        """Return the placed digits."""
        return Grid(max(digits.bit_length() - 1, 0) for digits in self._by_cell(self.placed))

    @property
    def solved(self) -> bool:
        """Whether every cell holds a digit."""
        return self.placed.bit_count() == self.geo.area

    @property
    def say(self) -> Names:
        """Words for this board's cells, houses and digits."""
        return Names(self.geo)

    @cached_property
    def places(self) -> list[int]:
        """By digit: the cells where it is a candidate."""
        geo = self.geo
        return [0, *(self.open >> plane * geo.area & geo.all_cells for plane in range(geo.size))]

    @cached_property
    def options(self) -> list[int]:
        """By cell: its candidate digits."""
        return self._by_cell(self.open)

    @cached_property
    def by_house(self) -> list[tuple[int, ...]]:
        """By house: the candidate digits of each of its cells."""
        options = self.options
        return [tuple([options[cell] for cell in cells]) for cells in self.geo.members]

    @cached_property
    def pairs(self) -> list[int]:
        """The cells that have exactly two candidates."""
        return [cell for cell, digits in enumerate(self.options) if digits.bit_count() == 2]

    @cached_property
    def partners(self) -> dict[int, int]:
        """By candidate: those that are true if it is false, being the only other of a need."""
        open_, partners = self.open, {}
        for candidate in each(open_):
            found = 0
            for need in self.geo.needs_of[candidate]:
                if (both := need & open_).bit_count() == 2:
                    found |= both
            if found:
                partners[candidate] = found ^ 1 << candidate
        return partners

    def _by_cell(self, candidates: int) -> list[int]:
        # Slicing the binary text transposes the planes far faster than a loop over bits.
        area = self.geo.area
        text = f"{candidates:0{area * self.geo.size}b}"
        return [int(text[start::area], 2) << 1 for start in range(area - 1, -1, -1)]


class Claim(NamedTuple):
    """A sentence of a chain: some candidates are true or false, because of the `cause` ones."""

    text: str
    candidates: int
    true: bool
    cause: int = 0


class Story(NamedTuple):
    """A chain told a claim at a time. Each branch starts with its supposition."""

    preamble: str
    branches: Sequence[Sequence[Claim]]
    conclusion: str


class Proof(NamedTuple):
    """Why a finding holds: the words, and the masks and indexes of what to draw."""

    where: str
    reason: str
    houses: Sequence[int] = ()
    candidates: int = 0
    cells: int = 0  # beyond those of the candidates
    links: Sequence[tuple[int, int, bool]] = ()  # from, to, and whether it is strong
    story: Story | None = None
    sightlines: Sequence[tuple[int, int]] = ()  # a placed digit, and the cells that it rules out


class Finding(NamedTuple):
    """Candidates to place and to remove. The proof is put into words only if it is shown."""

    place: int
    remove: int
    prove: Callable[[], Proof]
    surcharge: int = 0  # tenths above the technique's own rating, for a long or large instance


def simplest_first(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Order findings by surcharge, and then by how much they remove."""
    return iter(sorted(findings, key=lambda found: (found.surcharge, -found.remove.bit_count())))


Finder = Callable[[Marks], Iterator[Finding]]
"""A technique: yields what it finds in a position, lowest surcharge first."""
