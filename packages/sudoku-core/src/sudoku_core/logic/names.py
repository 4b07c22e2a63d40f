"""Words for masks of cells, houses, digits and candidates."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.logic.geometry import Geometry, each, first
from sudoku_core.text import listed

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
SEES = "shares a row, column or box with"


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

    def true(self, candidates: int) -> str:
        """Return `r4c7 is 5`, or `r4c7 or r4c8 is 5` for one digit in several cells."""
        digit, _ = self._geo.split(first(candidates))
        return f"{self.cells(self._geo.cells_of(candidates), 'or')} is {digit}"

    def false(self, candidates: int) -> str:
        """Return `r4c7 is not 5`, or `r4c7 and r4c8 are not 5`."""
        digit, _ = self._geo.split(first(candidates))
        verb = "is" if candidates.bit_count() == 1 else "are"
        return f"{self.cells(self._geo.cells_of(candidates))} {verb} not {digit}"

    def last_of(self, need: int) -> str:
        """Say why the last candidate of a need is true."""
        house = self._geo.house_of_need(need)
        return (
            "its only digit left"
            if house is None
            else f"the only place left in {self.house(house)}"
        )

    def supposing(self, candidates: int, true: bool) -> str:
        """Return `Suppose r4c7 is 5.`"""
        return f"Suppose {self.true(candidates) if true else self.false(candidates)}."

    def excluded(self, cause: int, candidates: int) -> str:
        """Say, as a sentence, that some candidates are false because `cause` is true."""
        geo = self._geo
        cells = geo.cells_of(cause | candidates)
        if cells.bit_count() == 1:
            return f"So {self.false(candidates)}."
        digit, _ = geo.split(first(cause))
        houses = geo.houses_holding(cells)
        why = f"{self.house(houses[0])} has its {digit}" if houses else f"in sight of that {digit}"
        return f"So {self.false(candidates)} ({why})."

    def shared_house(self, cells: int) -> str:
        """Return the name of a house that holds all these cells."""
        return self.house(self._geo.houses_holding(cells)[0])

    def box_of(self, cells: int) -> str:
        """Return the name of the box of the first of these cells."""
        return self.house(self._geo.houses_of[first(cells)][2])
