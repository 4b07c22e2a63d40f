"""Turns each figure into the four things that a canvas, SVG, PDF or PNG has to draw."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import dist
from typing import Protocol

from sudoku_core.board.figures import Arrow, Dot, Figure, Label, Line, Outline, Point, Tint, towards
from sudoku_core.drawing.inks import Inks

_Corner = tuple[int, int]


class Painter(Protocol):
    """Four ways to draw. Lengths are in cells, and colours are such as `#1f5fc4`."""

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        """Fill a polygon."""

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        """Draw a line with round ends, or with `dash` in dashes and gaps of that length."""

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        """Draw a circle whose outermost `width` is its edge. With no `inside` it is open."""

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        """Write a line of text, with the middle of its digits and capitals `at` a point."""


def paint(figure: Figure, painter: Painter, inks: Inks) -> None:
    """Paint a figure with a painter."""
    colour = inks[figure.role]
    match figure:
        case Label():
            painter.write(figure.at, figure.text, colour, figure.size, figure.bold)
        case Tint():
            for corners in _blocks(figure):
                painter.fill(corners, colour)
        case Outline():
            width = figure.width * inks.weights.get(figure.role, 1)
            for loop in _loops(figure):
                painter.stroke(loop, colour, width, _dash(figure))
        case Dot(hollow=True):
            inside = None if figure.inside is None else inks[figure.inside]
            painter.disc(figure.at, figure.radius, inside, colour, figure.width)
        case Dot():
            painter.disc(figure.at, figure.radius, colour, colour, 0)
        case Line() | Arrow() if len(set(figure.points)) < 2:
            for point in figure.points[:1]:
                painter.disc(point, figure.width / 2, colour, colour, 0)
        case Line():
            painter.stroke(figure.points, colour, figure.width, _dash(figure))
        case Arrow():
            shaft, head = _arrow(figure)
            painter.stroke(shaft, colour, figure.width, _dash(figure))
            painter.fill(head, colour)


def _dash(figure: Outline | Line | Arrow) -> float:
    return max(0.06, 2 * figure.width) if figure.dashed else 0


def _arrow(arrow: Arrow) -> tuple[list[Point], list[Point]]:
    """Return an arrow's shaft, which ends inside the head, and the corners of its head."""
    *shaft, tip = arrow.points
    length = 0.07 + 2.6 * arrow.width
    while len(shaft) > 1 and dist(shaft[-1], tip) < length:
        shaft.pop()
    x, y = towards(tip, shaft[-1], length)
    across, down = 0.42 * (tip[1] - y), 0.42 * (x - tip[0])
    head = [tip, (x + across, y + down), (x - across, y - down)]
    return [*shaft, towards(tip, shaft[-1], 0.8 * length)], head


def _blocks(tint: Tint) -> Iterator[list[Point]]:
    """Yield a tint's rectangles. Cells that meet share one, so that no seam shows between them."""
    bottoms: dict[tuple[int, int, int], int] = {}  # the top of a block, by its bottom and sides
    runs = ((row, col, col + 1) for row, col in tint.cells) if tint.inset else _runs(tint.cells)
    for row, left, right in runs:
        bottoms[row + 1, left, right] = row if tint.inset else bottoms.pop((row, left, right), row)
    inset = tint.inset
    for (bottom, left, right), top in bottoms.items():
        x0, y0, x1, y1 = left + inset, top + inset, right - inset, bottom - inset
        yield [(x0, y0), (x1, y0), (x1, y1), (x0, y1)]


def _runs(cells: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Yield the row, and the left and right edges, of each unbroken run of cells."""
    numbered = enumerate(sorted(set(cells)))
    for (row, _), run in groupby(numbered, lambda pair: (pair[1][0], pair[1][1] - pair[0])):
        cols = [col for _, (_, col) in run]
        yield row, cols[0], cols[-1] + 1


@lru_cache(maxsize=512)
def _loops(outline: Outline) -> list[list[Point]]:
    """Return the lines round a group and round its holes. A closed one ends where it began."""
    cells, inset = set(outline.cells), outline.inset
    # Each edge is a corner and a heading, and has the group on its right.
    edges: set[tuple[_Corner, _Corner]] = set()
    for row, col in cells:
        corners = ((col, row), (col + 1, row), (col + 1, row + 1), (col, row + 1))
        for corner, (dx, dy) in zip(corners, ((1, 0), (0, 1), (-1, 0), (0, -1)), strict=True):
            if (row - dx, col + dy) not in cells:
                edges.add((corner, (dx, dy)))
    loops, left = [], set(edges)
    while left:
        edge = min(left, key=lambda edge: (edge[0][::-1], edge[1]))
        loop: list[Point] = []
        while edge in left:
            left.remove(edge)
            (x, y), (dx, dy) = edge
            x, y = x + dx, y + dy
            # Turning right first keeps apart two cells that touch only at a corner.
            ex, ey = next(way for way in ((-dy, dx), (dx, dy), (dy, -dx)) if ((x, y), way) in edges)
            if (ex, ey) != (dx, dy):
                loop.append((x - inset * (dy + ey), y + inset * (dx + ex)))
            edge = ((x, y), (ex, ey))
        loops.append([loop[-1], *loop])
    if loops and any(outline.gap):
        (row, col), (wide, high) = min(cells), outline.gap
        loops[0][0], loops[0][-1] = (col + wide, row + inset), (col + inset, row + high)
    return loops
