"""Words for masks of cells, houses, digits and candidates, and paragraphs of them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from sudoku_core.board.bits import each, first
from sudoku_core.board.shape import is_distinct, layout
from sudoku_core.logic.geometry import Geometry
from sudoku_core.text import listed, printable

MOST_WORDS = 80  # in a paragraph
NUMBERS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen"),
)


class Wording:
    """Names the parts of one shape of board, as a sentence does."""

    def __init__(self, geo: Geometry) -> None:
        self._geo = geo
        self.cell = [str(cell) for cell in geo.shape.cells]  # by index, as is `house`
        self.house = [str(house) for house in geo.named_houses]
        self.box = "region" if geo.shape.regions else "box"
        self.sees = "shares a row, column or box with" if geo.shape.is_classic else "sees"

    def cells(self, cells: int, last: str = "and") -> str:
        """Return `r4c7 and r4c9`."""
        return listed([self.cell[cell] for cell in each(cells)], last)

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
        named = [self._geo.named_houses[house] for house in indexes]
        kind = named[0].kind
        if len(named) == 1 or indexes[-1] in self._geo.extras or named[-1].kind != kind:
            return listed(named)
        plural = "boxes" if kind == "box" else f"{kind}s"
        return f"{plural} {listed(house.index + 1 for house in named)}"

    def box_of(self, candidates: int) -> str:
        """Return the name of the box of the first of some cells or candidates."""
        return self.house[self._geo.box_of(candidates)]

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

    def emptied(self, choice: int) -> str:
        """Say that a choice has lost every candidate."""
        geo, house = self._geo, self._geo.house_of_choice(choice)
        if house is None:
            return f"{self.cell[first(choice)]} has no candidate left"
        return f"{geo.digit_of(choice)} has no place left in {self.house[house]}"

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


wording = lru_cache(maxsize=16)(Wording)
"""The words for one shape."""


def in_paragraphs(text: str) -> list[str]:
    """Split a long text between its sentences or clauses."""
    if text.count(" ") < MOST_WORDS:
        return [text]
    pieces = [
        piece
        for clause in re.split(r"(?<=[.;]) ", text)
        for piece in (re.split("(?<=,) ", clause) if len(clause.split()) > MOST_WORDS else [clause])
    ]
    return [" ".join(pieces[run]) for run in runs(pieces, MOST_WORDS)]


def run_on(paragraphs: Sequence[str]) -> str:
    """Return some paragraphs as one if they are short enough, or else on a line each."""
    text = " ".join(paragraphs)
    return text if text.count(" ") < MOST_WORDS and "\n" not in text else "\n".join(paragraphs)


def runs(texts: list[str], most_words: int) -> Iterator[slice]:
    """Split some texts into runs of at most so many words."""
    start = words = 0
    for at, text in enumerate(texts):
        if at > start and words + len(text.split()) > most_words:
            yield slice(start, at)
            start, words = at, 0
        words += len(text.split())
    yield slice(start, None)
