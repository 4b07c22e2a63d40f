"""Where a board's cells lie among the characters, and how it shares the terminal."""

from __future__ import annotations

from bisect import bisect_right
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import accumulate
from math import dist

import attrs

from sudoku_core import Cell, Shape
from sudoku_core.drawing import Figure, Label

CLUE_WIDTH = 4
# The columns and lines inside a cell. Of those that hold all of its notes, the first is best.
_CELLS = ((7, 3), (5, 2), (7, 2), (9, 2), (5, 1), (7, 1), (9, 1), (3, 1))
_NARROWEST_PANEL = 22
_WIDEST_PANEL = 46
_PROSE_PANEL = 34, 22  # a panel this wide and high has room for the words under its pad
_PANEL_HEIGHT = 15
_TALL_PANEL = 32
_MOST_LINES_BELOW = 8
_PROSE_WIDTH = 79


@lru_cache(maxsize=8)
def figures_of(shape: Shape) -> list[Figure]:
    """Return the figures of the rules that were read. A setter's own drawings are left out."""
    figures: list[Figure] = []
    for rule in shape.as_read.rules:
        with suppress(Exception):  # a plugin's rule can raise anything; it is still told in words
            figures += list(rule.figures(shape))
    return figures


@attrs.frozen(slots=False)
class Measure:
    """A board with cells of some size. Unless it is `ruled`, only its boxes have lines.

    Each side that has clues outside the grid has a margin for them.
    """

    shape: Shape
    cell_width: int
    cell_height: int
    ruled: bool = True
    numbered: bool = True

    @cached_property
    def _margins(self) -> tuple[int, int, int, int]:
        """The room for outside clues: to the left, above, to the right and below."""
        size, labels = self.shape.size, (f for f in figures_of(self.shape) if isinstance(f, Label))
        xs, ys = zip((0.0, 0.0), *(label.at for label in labels), strict=True)
        left, right = CLUE_WIDTH * (min(xs) < 0), CLUE_WIDTH * (max(xs) > size)
        return left, min(ys) < 0, right, max(ys) > size

    @cached_property
    def lefts(self) -> tuple[int, ...]:
        """Where each column starts, and where one more would."""
        margin = len(str(self.shape.size)) + 1 if self.numbered else 0
        return self._starts(margin + self._margins[0], self.cell_width, self.shape.box_cols)

    @cached_property
    def tops(self) -> tuple[int, ...]:
        """Where each row starts, and where one more would."""
        return self._starts(self.numbered + self._margins[1], self.cell_height, self.shape.box_rows)

    @property
    def width(self) -> int:
        return self.lefts[-1] + self._margins[2]

    @property
    def height(self) -> int:
        return self.tops[-1] + self._margins[3]

    def middle(self, row: int) -> int:
        """Return the line that a row's digits stand on."""
        return self.tops[row] + (self.cell_height - 1) // 2

    def cell_at(self, x: int, y: int) -> Cell | None:
        """Return the cell at a place on the board. A line belongs to the cell before it."""
        if not (self.lefts[0] - 1 <= x < self.lefts[-1] and self.tops[0] - 1 <= y < self.tops[-1]):
            return None
        return Cell(max(bisect_right(self.tops, y), 1) - 1, max(bisect_right(self.lefts, x), 1) - 1)

    def note_places(self) -> dict[tuple[int, int], int]:
        """Return the digit noted at each line and column of a cell, if notes have fixed places."""
        shape, width, height = self.shape, self.cell_width, self.cell_height
        if height == 1 or shape.size > width * height:
            return {}
        if shape.box_rows > height or 2 * shape.box_cols - 1 > width:
            return {divmod(digit - 1, width): digit for digit in shape.digits}
        left, down = (width + 1) // 2 - shape.box_cols, 2 if shape.box_rows == 2 < height else 1
        places = {digit: divmod(digit - 1, shape.box_cols) for digit in shape.digits}
        return {(down * row, left + 2 * col): digit for digit, (row, col) in places.items()}

    def note_at(self, x: int, y: int) -> int:
        """Return the digit whose note's place is nearest, or 0 if notes have no fixed places."""
        cell, places = self.cell_at(x, y), self.note_places()
        if not (cell and places):
            return 0
        place = (y - self.tops[cell.row], x - self.lefts[cell.col])
        return places[min(places, key=lambda other: dist(place, other))]

    def has_line(self, before: int, box: int) -> bool:
        """Say whether a line stands `before` a row or a column, where boxes span so many."""
        boxed = not self.shape.regions and self.shape.box_rows > 1
        return self.ruled or before % (box if boxed else self.shape.size) == 0

    def _starts(self, margin: int, cell: int, box: int) -> tuple[int, ...]:
        ruled = accumulate(int(self.has_line(at, box)) for at in range(self.shape.size + 1))
        return tuple(margin + at * cell + lines for at, lines in enumerate(ruled))


@lru_cache(maxsize=8)
def measures(shape: Shape) -> list[Measure]:
    """Return the ways to draw a board for play, the best first. A jigsaw needs all its lines."""
    cells = sorted(_CELLS, key=lambda cell: -min(cell[0] * cell[1], shape.size))
    ruled = [Measure(shape, *cell) for cell in cells]
    ruled += [Measure(shape, width, 1, numbered=False) for width in (5, 3) if shape.rules]
    return ruled if shape.regions else [*ruled, *(Measure(shape, w, 1, False) for w in (5, 3))]


@attrs.frozen
class Layout:
    """The sizes of the parts, in characters.

    The words have some lines `below` the board. With none, they stand in the panel.
    """

    board: Measure
    gap: int
    panel_width: int
    panel_height: int
    below: int

    @property
    def width(self) -> int:
        return self.board.width + self.gap + self.panel_width

    @property
    def height(self) -> int:
        return self.panel_height + self.below + 1  # the last line names the keys


def smallest(shape: Shape) -> Layout:
    """Return the layout that needs the least room."""
    return _least(measures(shape)[-1])


@lru_cache(maxsize=8)
def fit(shape: Shape, columns: int, lines: int) -> Layout | None:
    """Return the layout with the best board that fits a terminal, or None if it is too small."""
    for board in measures(shape):
        least = _least(board)
        gap = 1 + (columns > least.width)
        width = min(columns - board.width - gap, _WIDEST_PANEL)
        if width >= _PROSE_PANEL[0] and lines > max(least.panel_height, _PROSE_PANEL[1]):
            return Layout(board, gap, width, max(board.height, min(lines - 1, _TALL_PANEL)), 0)
        if least.width <= columns and least.height <= lines:
            width = min(width, max(_NARROWEST_PANEL + 4, _PROSE_WIDTH - board.width - gap))
            below = min(lines - least.panel_height - 1, _MOST_LINES_BELOW)
            return Layout(board, gap, width, least.panel_height, below)
    return None


def _least(board: Measure) -> Layout:
    height = max(board.height, _PANEL_HEIGHT + 4 * (board.shape.size > 9))  # for a larger pad
    return Layout(board, 1, _NARROWEST_PANEL, height, 2 if board.ruled else 1)
