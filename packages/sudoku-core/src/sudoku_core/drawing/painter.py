"""Turns each figure into the four things that a canvas, SVG or PDF has to draw."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import atan2, degrees, dist
from typing import Protocol

import attrs

from sudoku_core.board.figures import (
    DIGIT_WIDTH,
    Arrow,
    Border,
    Dot,
    Figure,
    Label,
    Line,
    Outline,
    Patch,
    Path,
    Point,
    Text,
    Tint,
    towards,
)
from sudoku_core.drawing.geometry import Box, boxes_of, edge_of, joined, loops_of, turned
from sudoku_core.drawing.inks import INKS, Inks

_DIGIT_HEIGHT = 0.74  # as a share of the type's size
_LEAST_DASH = 0.02
SUM_SIZE = 0.23


class Painter(Protocol):
    """Four ways to draw. Lengths are in cells, and colours are such as `#1f5fc4`.

    Only a setter's drawings need more: colours with an opacity, as `#1f5fc480`, and turned
    text, for which `write` gets a last argument: the degrees clockwise about its point.
    """

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        """Fill a polygon."""

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        """Draw a line with round ends, or with `dash` in dashes and gaps of that length."""

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        """Draw a circle whose outermost `width` is its edge. With no `inside` it is open."""

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        """Write a line of text, with the middle of its digits and capitals `at` a point."""


@attrs.frozen(cache_hash=True)
class Block:
    """Fills a box, which need not be a cell."""

    box: Box
    role: str


Drawn = Figure | Block
"""What a picture holds."""


def paint(figure: Drawn, painter: Painter, inks: Inks) -> None:
    """Paint a figure with a painter."""
    if not isinstance(figure, Drawn):
        raise TypeError(f"{figure!r:.30} is not a figure")
    colour = inks[figure.role]
    match figure:
        case Label():
            painter.write(figure.at, figure.text, colour, figure.size, figure.bold)
        case Tint():
            for box in boxes_of(figure):
                painter.fill(box.corners, colour)
        case Outline():
            width = figure.width * inks.weights.get(figure.role, 1)
            for loop in loops_of(figure):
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
        case Path():
            _paint_path(figure, painter)
        case Patch():
            _paint_patch(figure, painter)
        case Text():
            _paint_text(figure, painter)
        case Border():
            for part in parts_of(figure):
                paint(part, painter, inks)
        case Block():
            painter.fill(figure.box.corners, colour)


def parts_of(border: Border) -> Iterator[Figure]:
    """Yield a setter's border as the figures that our own cages are made of."""
    if not border.cells:
        return
    outline = Outline(border.cells, border.role, border.width, border.inset, border.dashed)
    if border.fill:
        yield Path(joined(loops_of(outline)), "", fill=border.fill)
    if (text := " ".join(border.label.split())) and border.ink:
        (row, col), wide = border.cells[0], DIGIT_WIDTH * SUM_SIZE * len(text)
        outline = attrs.evolve(outline, gap=(min(0.1 + wide, 1 - border.inset), 0.3))
        yield Label((col + 0.06 + wide / 2, row + 0.17), text, border.ink, SUM_SIZE)
    if border.role:
        yield outline


@lru_cache(maxsize=8192)
def extent(figure: Drawn) -> Box | None:
    """Return the box that holds all that a figure paints, if it paints anything."""
    ruler = _Ruler()
    paint(figure, ruler, INKS["light"])
    return Box.holding(ruler.points) if ruler.points else None


def is_square(figure: Drawn) -> bool:
    """Say whether a figure is made of upright rectangles, or so thin that it may be."""
    if isinstance(figure, Line) and figure.width <= 0.07 and len(set(figure.points)) > 1:
        return all(x == u or y == v for (x, y), (u, v) in pairwise(figure.points))
    return isinstance(figure, Block | Tint | Outline)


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


def _paint_path(path: Path, painter: Painter) -> None:
    points = list(path.points)
    if path.fill and len(points) > 2:
        painter.fill(points, path.fill)
    if not (path.role and path.width and len(points) > 1):
        return
    before = next((point for point in reversed(points) if point != points[-1]), None)
    if path.head and before:
        # The head is part of the same stroke, or it would show through a translucent shaft.
        x, y = tip = towards(points[-1], before, path.width)
        heading, reach = degrees(atan2(y - before[1], x - before[0])), 0.7 * path.head
        left, right = turned([(-reach, -reach), (-reach, reach)], tip, heading)
        points[-1:] = [tip, left, tip, right]
    painter.stroke(points, path.role, path.width, path.dash and max(_LEAST_DASH, path.dash))


def _paint_patch(patch: Patch, painter: Painter) -> None:
    border = min(patch.border, patch.width / 2, patch.height / 2) if patch.role else 0
    if not (patch.width and patch.height and (patch.fill or border)):
        return
    if patch.width == patch.height <= 2 * patch.rounding + 0.001:
        edge = patch.role if border else patch.fill
        painter.disc(patch.at, patch.width / 2, patch.fill or None, edge, border)
        return
    if patch.fill:
        painter.fill(edge_of(patch, border / 2), patch.fill)
    if border:
        painter.fill(joined([edge_of(patch), edge_of(patch, border)[::-1]]), patch.role)


def _paint_text(text: Text, painter: Painter) -> None:
    lines = text.text.splitlines() if text.role and text.size else []
    for number, line in enumerate(lines):
        if not line.strip():
            continue
        half = DIGIT_WIDTH * text.size * len(line) / 2
        x = half * {"start": 1, "middle": 0, "end": -1}[text.anchor]
        y = text.size * (number - (len(lines) - 1) / 2)
        if text.ground:
            behind = Box.around(x, y, half, text.size / 2)
            painter.fill(turned(behind.corners, text.at, text.angle), text.ground)
        [at] = turned([(x, y)], text.at, text.angle)
        angle = [text.angle] if text.angle else []
        painter.write(at, line, text.role, text.size, text.bold, *angle)


class _Ruler:
    """A painter that only collects the furthest points that it is asked to reach."""

    def __init__(self) -> None:
        self.points: list[Point] = []

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self.points += corners

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        self.points += Box.holding(points).grown(width / 2).corners

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        self.points += Box.around(*at, radius, radius).corners

    def write(
        self, at: Point, text: str, colour: str, size: float, bold: bool, angle: float = 0.0
    ) -> None:
        box = Box.around(0, 0, DIGIT_WIDTH * size * len(text) / 2, _DIGIT_HEIGHT * size / 2)
        self.points += turned(box.corners, at, angle)
