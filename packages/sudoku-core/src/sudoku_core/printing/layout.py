"""Where things stand on a page, in points from its bottom left corner."""

from __future__ import annotations

import attrs

_MM = 72 / 25.4
_PAPER_SIZES = {"a4": (210 * _MM, 297 * _MM), "letter": (612.0, 792.0)}
_COLUMNS = {1: 1, 2: 1, 4: 2, 6: 2, 12: 3}  # by the number of grids on a page

PAPERS = tuple(_PAPER_SIZES)
"""The paper sizes that sheets come in."""
PER_PAGE = (1, 2, 4, 6)
"""The numbers of puzzles that a page can hold."""

_MARGIN = 16 * _MM  # clear of what an office printer cannot reach, and of a hole punch
_HEADER = 30
_FOOTER = 12
_GUTTER = 24
_PADDING = 16  # the least room above and below a row of grids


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
    """A sheet of paper: a header over a rule, rows of grids, and a page number."""

    width: float
    height: float

    @classmethod
    def of(cls, paper: str) -> Page:
        return cls(*_PAPER_SIZES[paper])

    @property
    def left(self) -> float:
        return _MARGIN

    @property
    def right(self) -> float:
        return self.width - _MARGIN

    @property
    def rule(self) -> float:
        """The height of the rule under the header."""
        return self.height - _MARGIN - _HEADER

    @property
    def foot(self) -> float:
        """The baseline of the page number."""
        return _MARGIN - _FOOTER

    def slots(self, count: int) -> list[Slot]:
        """Return the places of `count` equal grids, in reading order and evenly spread."""
        columns = _COLUMNS[count]
        rows = count // columns
        type_size = {1: 15, 2: 13, 12: 9}.get(count, 11)
        caption = 1.5 * type_size
        width, height = self.right - self.left, self.rule - _MARGIN
        side = min(
            (width - (columns - 1) * _GUTTER) / columns,
            (height - (rows + 1) * _PADDING) / rows - caption,
        )
        across = min((width - columns * side) / max(columns - 1, 1), 2 * _GUTTER)
        down = (height - rows * (side + caption)) / (rows + 1)
        left = (self.width - columns * side - (columns - 1) * across) / 2
        return [
            Slot(
                left + column * (side + across),
                self.rule - (row + 1) * (down + caption + side),
                side,
                type_size,
            )
            for row in range(rows)
            for column in range(columns)
        ]


def answers_per_page(count: int) -> int:
    """Return how many answers share a page: nobody writes in them, so they can be small."""
    return 6 if count <= 6 else 12
