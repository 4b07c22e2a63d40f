"""Words for masks of cells, houses, digits and candidates."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.logic.geometry import Geometry, each, first
from sudoku_core.text import listed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


class Names:
    """Names the parts of one shape of board, as a sentence does."""

    def __init__(self, geo: Geometry) -> None:
        self._geo = geo

    def cell(self, cell: int) -> str:
        """Return `r4c7`."""
        return str(self._geo.shape.cells[cell])

    def cells(self, cells: int, last: str = "and") -> str:
        """Return `r4c7 and r4c9`."""
        return listed(map(self.cell, each(cells)), last)

    def digits(self, digits: int, last: str = "and") -> str:
        """Return `2, 5 and 7`."""
        return listed(each(digits), last)

    def house(self, house: int) -> str:
        """Return `row 4`."""
        return str(self._geo.shape.houses[house])

    def houses(self, houses: Iterable[int]) -> str:
        """Return `rows 2 and 6`, or `row 2 and box 5` for houses of several kinds."""
        named = [self._geo.shape.houses[house] for house in sorted(set(houses))]
        kind = named[0].kind
        if len(named) == 1 or any(house.kind != kind for house in named):
            return listed(named)
        plural = "boxes" if kind == "box" else f"{kind}s"
        return f"{plural} {listed(house.index + 1 for house in named)}"

    def holds(self, candidate: int, verb: str = "is") -> str:
        """Return `r4c7 is 5`."""
        digit, cell = self._geo.split(candidate)
        return f"{self.cell(cell)} {verb} {digit}"

    def shared_house(self, cells: int) -> str:
        """Return the name of a house that holds all these cells."""
        return self.house(self._geo.houses_holding(cells)[0])

    def box_of(self, cells: int) -> str:
        """Return the name of the box of the first of these cells."""
        return self.house(self._geo.houses_of[first(cells)][2])
