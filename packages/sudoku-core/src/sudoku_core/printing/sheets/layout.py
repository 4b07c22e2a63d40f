"""Where things stand on a page, in points from its bottom left corner."""

from __future__ import annotations

import attrs

from sudoku_core.printing.sheets.paper import MM

PER_PAGE = (1, 2, 4, 6)
"""The numbers of puzzles that a page can hold."""

_WIDEST_MARGIN = 16 * MM  # clear of what an office printer cannot reach, and of a hole punch
_NARROWEST_MARGIN = 11 * MM  # the page number stays a quarter inch from the trim
_FOOTER = 12
_BETWEEN = 24  # the least room between two grids in a row
_PADDING = 14  # the least room above and below a row of grids
_LARGE_TYPE = 18


@attrs.frozen
class Slot:
    """The square of one grid, with room over it for a caption in type of `type_size`."""

    left: float
    bottom: float
    side: float
    type_size: float

    @property
    def right(self) -> float:
        return self.left + self.side

    @property
    def top(self) -> float:
        return self.bottom + self.side


@attrs.frozen
class Page:
    """A sheet of paper: a header over a rule, rows of grids, and a page number.

    A book loses a `gutter` in its binding, which is at the left of a page with an odd `number`.
    """

    width: float
    height: float
    gutter: float = 0
    large_print: bool = False
    number: int = 1

    @property
    def _margin(self) -> float:
        return min(_WIDEST_MARGIN, max(_NARROWEST_MARGIN, 0.08 * min(self.width, self.height)))

    @property
    def is_right_hand(self) -> bool:
        return self.number % 2 == 1

    @property
    def left(self) -> float:
        return self._margin + (self.gutter if self.is_right_hand else 0)

    @property
    def right(self) -> float:
        return self.width - self._margin - (0 if self.is_right_hand else self.gutter)

    @property
    def room(self) -> float:
        """The width between the margins."""
        return self.width - 2 * self._margin - self.gutter

    @property
    def heading_size(self) -> float:
        return min(22, max(_LARGE_TYPE if self.large_print else 13, self.width / 27))

    @property
    def text_size(self) -> float:
        """The size of type for sentences and page numbers."""
        return 14 if self.large_print else min(10, max(8, self.width / 55))

    @property
    def rule(self) -> float:
        """The height of the rule under the header."""
        return self.height - self._margin - 1.36 * self.heading_size

    @property
    def foot(self) -> float:
        """The baseline of the page number."""
        return self._margin - _FOOTER

    def slots(self, count: int, taken: float = 0) -> list[Slot]:
        """Return the places of `count` equal grids, in reading order and evenly spread.

        They stay clear of the height that is `taken` under the header.
        """
        top = self.rule - taken
        height = top - self._margin

        def side_in(columns: int, caption: float) -> float:
            rows = count // columns
            return min(
                (self.room - (columns - 1) * _BETWEEN) / columns,
                (height - (rows + 1) * _PADDING) / rows - caption,
            )

        columns = max(
            (n for n in range(1, count + 1) if count % n == 0), key=lambda n: side_in(n, 16)
        )
        type_size = _LARGE_TYPE if self.large_print else min(15, 6 + side_in(columns, 16) / 48)
        rows, caption = count // columns, 1.5 * type_size
        side = side_in(columns, caption)
        across = min((self.room - columns * side) / max(columns - 1, 1), 2 * _BETWEEN)
        down = (height - rows * (side + caption)) / (rows + 1)
        left = self.left + (self.room - columns * side - (columns - 1) * across) / 2
        return [
            Slot(
                left + column * (side + across),
                top - (row + 1) * (down + caption + side),
                side,
                type_size,
            )
            for row in range(rows)
            for column in range(columns)
        ]


def gutter_for(puzzles: int) -> float:
    """Return what a binding takes. It grows with the book, past what print on demand asks for."""
    return min(6 + 0.025 * puzzles, 18) * MM
