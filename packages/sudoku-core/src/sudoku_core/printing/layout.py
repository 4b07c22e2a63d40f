"""Sizes of paper, and where things stand on a page, in points from its bottom left corner."""

from __future__ import annotations

import re
from typing import NamedTuple

from sudoku_core.errors import OptionError

MM = 72 / 25.4  # points
_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0}
_NAMED = {"a4": "210x297mm", "letter": "8.5x11in", "a5": "148x210mm"}
_LENGTH = r"([0-9]{1,5}(?:\.[0-9]{1,5})?)"
_MEASURE = re.compile(f"{_LENGTH}[x\N{MULTIPLICATION SIGN}]{_LENGTH}({'|'.join(_UNITS)})")
_SHORTEST, _LONGEST = 100, 1000  # millimetres

PAPERS = tuple(_NAMED)
"""The sizes of paper that have a name. Any other is given by measure, such as `6x9in`."""

PER_PAGE = (1, 2, 4, 6)
"""The numbers of puzzles that a page can hold."""

MAX_PUZZLES = 5000
"""The most puzzles that one PDF holds."""

_WIDEST_MARGIN = 16 * MM  # clear of what an office printer cannot reach, and of a hole punch
_NARROWEST_MARGIN = 11 * MM  # the page number stays a quarter inch from the trim
_BETWEEN = 24  # the least room between two grids in a row
_PADDING = 14  # the least room above and below a row of grids
_LARGE_TYPE = 18


def paper_size(paper: str) -> tuple[float, float]:
    """Return a paper's width and height in points, or raise `OptionError`."""
    name = "".join(str(paper).lower().split())
    match = _MEASURE.fullmatch(_NAMED.get(name, name))
    if not match:
        raise OptionError(
            f"unknown paper {paper!r:.40}; choose {', '.join(PAPERS)}, "
            "or a width and a height such as 6x9in or 148x210mm"
        )
    width, height = (float(side) * _UNITS[match[3]] for side in match.groups()[:2])
    if not all(_SHORTEST <= round(side / MM) <= _LONGEST for side in (width, height)):
        raise OptionError(f"a page's sides are from {_SHORTEST} to {_LONGEST:,} mm, not {name}")
    return width, height


class Slot(NamedTuple):
    """The square of one grid, with room over it for a caption in type of `type_size`."""

    left: float
    top: float
    side: float
    type_size: float


class Page:
    """A sheet of paper: a header over a `rule`, rows of grids, and a page number.

    A book loses a `gutter` in its binding, which is at the left of a page with an odd `number`.
    `room` is the width between the margins, and `text_size` is for sentences and page numbers.
    """

    def __init__(
        self, size: tuple[float, float], gutter: float = 0, large: bool = False, number: int = 1
    ) -> None:
        self.size, self.gutter, self.large_print = size, gutter, large
        self.width, self.height = size
        self.margin = min(_WIDEST_MARGIN, max(_NARROWEST_MARGIN, 0.08 * min(size)))
        self.room = self.width - 2 * self.margin - gutter
        self.left = self.margin + gutter * (number % 2)
        self.right = self.left + self.room
        self.heading_size = min(22, max(_LARGE_TYPE if large else 13, self.width / 27))
        self.text_size = 14 if large else min(10, max(8, self.width / 55))
        self.rule = self.height - self.margin - 1.36 * self.heading_size
        # These are what large print promises, print on demand takes, or a photocopier keeps.
        self.least_type = 14 if large else 7 if gutter else 0
        self.least_line = 0.75 if gutter or large else 0.35

    def numbered(self, number: int) -> Page:
        return Page(self.size, self.gutter, self.large_print, number)

    def slots(self, count: int, top: float) -> list[Slot]:
        """Return the places of `count` equal grids, in reading order and evenly spread.

        They stay under the height `top`.
        """
        height = top - self.margin

        def side_in(columns: int, caption: float) -> float:
            rows = count // columns
            widest = (self.room - (columns - 1) * _BETWEEN) / columns
            return min(widest, (height - (rows + 1) * _PADDING) / rows - caption)

        divisors = (n for n in range(1, count + 1) if count % n == 0)
        columns = max(divisors, key=lambda n: side_in(n, 16))
        type_size = _LARGE_TYPE if self.large_print else min(15, 6 + side_in(columns, 16) / 48)
        rows, caption = count // columns, 1.5 * type_size
        side = side_in(columns, caption)
        across = min((self.room - columns * side) / max(columns - 1, 1), 2 * _BETWEEN)
        down = (height - rows * (side + caption)) / (rows + 1)
        left = self.left + (self.room - columns * side - (columns - 1) * across) / 2
        lefts = [left + column * (side + across) for column in range(columns)]
        tops = [top + side - row * (down + caption + side) for row in range(1, rows + 1)]
        return [Slot(x, y, side, type_size) for y in tops for x in lefts]
