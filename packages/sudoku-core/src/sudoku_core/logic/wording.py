"""Words for masks of cells, houses, digits and candidates."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.board.bits import each, first, mask_of
from sudoku_core.board.houses import is_distinct
from sudoku_core.board.shape import layout
from sudoku_core.logic.geometry import Geometry
from sudoku_core.text import listed, printable

NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)


class Wording:
    """Names the parts of one shape of board, as a sentence does."""

    def __init__(self, geo: Geometry) -> None:
        self._geo = geo

    @property
    def box(self) -> str:
        """What the board's boxes are called."""
        return "region" if self._geo.shape.regions else "box"

    @property
    def sees(self) -> str:
        """What a cell does to its peers."""
        return "shares a row, column or box with" if self._geo.shape.is_classic else "sees"

    def cell(self, cell: int) -> str:
        """Return `r4c7`."""
        return str(self._geo.shape.cells[cell])

    def cells(self, cells: int, last: str = "and") -> str:
        """Return `r4c7 and r4c9`."""
        return listed(map(self.cell, each(cells)), last)

    def digits(self, digits: int, last: str = "and") -> str:
        """Return `2, 5 and 7`."""
        return listed(each(digits), last)

    def either(self, digits: int) -> str:
        """Return `2, 5 or 7`, or `3 to 8` for a long run."""
        low, high = first(digits), digits.bit_length() - 1
        is_run = high - low + 1 == digits.bit_count() > 3
        return f"{low} to {high}" if is_run else self.digits(digits, "or")

    def house(self, house: int) -> str:
        """Return `row 4`."""
        return str(self._geo.named_houses[house])

    def houses(self, houses: Iterable[int]) -> str:
        """Return `rows 2 and 6`, or `row 2 and box 5` for houses of several kinds."""
        indexes = sorted(set(houses))
        named = [self._geo.named_houses[house] for house in indexes]
        kind = named[0].kind
        is_mixed = indexes[-1] in self._geo.extras or any(house.kind != kind for house in named)
        if len(named) == 1 or is_mixed:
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

    def lacking(self, candidates: int) -> str:
        """Return `r4c7 is not 2 or 5; r4c8 is not 5`."""
        geo = self._geo
        return "; ".join(
            f"{self.cell(cell)} is not " + self.either(geo.digits_of(candidates & geo.choice(cell)))
            for cell in each(geo.cells_of(candidates))
        )

    def last_of(self, choice: int) -> str:
        """Say why the last candidate of a choice is true."""
        house = self._geo.house_of_choice(choice)
        return (
            "its only digit left"
            if house is None
            else f"the only place left in {self.house(house)}"
        )

    def confined(self, choice: int, left: int) -> str:
        """Say which candidates a choice has left."""
        geo, house = self._geo, self._geo.house_of_choice(choice)
        cells, digits = self.cells(geo.cells_of(left), "or"), self.either(geo.digits_of(left))
        if house is None:
            return f"{cells} can only be {digits}"
        return f"in {self.house(house)}, {digits} can only go in {cells}"

    def emptied(self, choice: int) -> str:
        """Say that a choice has lost every candidate."""
        geo, house = self._geo, self._geo.house_of_choice(choice)
        if house is None:
            return f"{self.cells(geo.cells_of(choice))} has no candidate left"
        return f"{self.digits(geo.digits_of(choice))} has no place left in {self.house(house)}"

    def supposing(self, candidates: int, true: bool) -> str:
        """Return `Suppose r4c7 is 5.`"""
        return f"Suppose {self.true(candidates) if true else self.false(candidates)}."

    def excluded(self, cause: int, candidates: int) -> str:
        """Say, as a sentence, that some candidates are false because `cause` is true."""
        geo = self._geo
        cells, (digit, _) = geo.cells_of(cause | candidates), geo.split(first(cause))
        if cells.bit_count() == 1:
            return f"So {self.lacking(candidates)}."
        houses = geo.houses_holding(cells)
        why = f"{self.house(houses[0])} has its {digit}" if houses else f"in sight of that {digit}"
        return f"So {self.false(candidates)} ({self.rule_between(cause, candidates) or why})."

    def rule_between(self, one: int, other: int) -> str:
        """Return the rule by which two candidates clash, or nothing if no rule is needed."""
        geo = self._geo
        cells, pair = geo.cells_of(one | other), {first(one), first(other)}
        is_seen = geo.seen[first(one)] & other
        if cells.bit_count() != 2 or (is_seen and geo.houses_holding(cells)):
            return ""
        for rule in layout(geo.shape).constraints_of[first(cells)]:
            if is_seen and is_distinct(rule):
                if not cells & ~mask_of(geo.indexes(rule)):
                    return printable(rule.words)
            elif pair in map(set, geo.forbidden_by(rule)):
                return printable(rule.words)
        return ""

    def shared_house(self, cells: int) -> str:
        """Return the name of a house or a rule's group that holds all these peers."""
        groups = layout(self._geo.shape).groups
        return next(str(group) for group, own in groups if not cells & ~mask_of(own))

    def box_of(self, cells: int) -> str:
        """Return the name of the box of the first of these cells."""
        return self.house(self._geo.box_of(first(cells)))
