"""The geometry of each figure, as the four things that a canvas, SVG or PDF has to draw."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from math import cos, dist, floor, radians, sin
from typing import NamedTuple, Protocol

import attrs

from sudoku_core.board import figures
from sudoku_core.board.figures import DIGIT_WIDTH, Arrow, Figure, Label, Line, Outline, Point, Tint
from sudoku_core.drawing.inks import INKS, Inks

SUM_SIZE = 0.23
_DIGIT_HEIGHT = 0.74  # as a share of the type's size
_LEAST_DASH = 0.02
_ARC_STEPS = 10  # in a rounded corner

_Pair = tuple[int, int]


class Box(NamedTuple):
    """An upright rectangle."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, across: float, down: float) -> Box:
        return cls(x - across, y - down, x + across, y + down)

    @classmethod
    def holding(cls, points: Iterable[Point]) -> Box:
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs), max(ys))

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def corners(self) -> list[Point]:
        left, top, right, bottom = self
        return [(left, top), (right, top), (right, bottom), (left, bottom)]

    def grown(self, by: float) -> Box:
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def cells(self) -> Iterator[_Pair]:
        """Yield the row and column of each cell that it reaches, on the board or off it."""
        left, top, right, bottom = map(floor, self)
        return product(range(top, bottom + 1), range(left, right + 1))

    def is_within(self, cells: frozenset[_Pair]) -> bool:
        return all(cell in cells for cell in self.cells())

    def common(self, other: Box) -> Box:
        """Return what two boxes that meet have in common."""
        near, far = map(max, self[:2], other[:2]), map(min, self[2:], other[2:])
        return Box(*near, *far)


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
            for row, col in figure.cells:
                painter.fill(Box(col, row, col + 1, row + 1).grown(-figure.inset).corners, colour)
        case Block():
            painter.fill(figure.box.corners, colour)
        case Outline():
            width = figure.width * inks.weights.get(figure.role, 1)
            for loop in _loops_of(figure):
                painter.stroke(loop, colour, width, _dash(figure))
        case figures.Dot(hollow=True):
            inside = None if figure.inside is None else inks[figure.inside]
            painter.disc(figure.at, figure.radius, inside, colour, figure.width)
        case figures.Dot():
            painter.disc(figure.at, figure.radius, colour, colour, 0)
        case Line() | Arrow() if len(set(figure.points)) < 2:
            for point in figure.points[:1]:
                painter.disc(point, figure.width / 2, colour, colour, 0)
        case Line():
            painter.stroke(figure.points, colour, figure.width, _dash(figure))
        case Arrow():
            _paint_arrow(figure, painter, colour)
        case figures.Path():
            _paint_path(figure, painter)
        case figures.Patch():
            _paint_patch(figure, painter)
        case figures.Text():
            _paint_text(figure, painter)
        case figures.Border():
            for part in parts_of(figure):
                paint(part, painter, inks)


def parts_of(border: figures.Border) -> Iterator[Figure]:
    """Yield a setter's border as the figures that our own cages are made of."""
    outline = Outline(border.cells, border.role, border.width, border.inset, border.dashed)
    if border.fill:
        yield figures.Path(_joined(_loops_of(outline)), "", fill=border.fill)
    if (text := " ".join(border.label.split())) and border.ink and border.cells:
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


def is_lit(figure: Drawn, fog: frozenset[_Pair]) -> bool:
    """Say whether a figure may reach out of the fog. To touch a lit cell is not enough."""
    if isinstance(figure, Tint | Outline | figures.Border):
        return not fog.issuperset(figure.cells)
    box = extent(figure)
    return bool(box and not box.grown(-min(0.02, box.width / 3, box.height / 3)).is_within(fog))


def is_square(figure: Drawn) -> bool:
    """Say whether a figure is made of upright rectangles, or so thin that it may be."""
    if isinstance(figure, Line) and figure.width <= 0.07 and len(set(figure.points)) > 1:
        return all(x == u or y == v for (x, y), (u, v) in pairwise(figure.points))
    return isinstance(figure, Block | Tint | Outline)


def _dash(figure: Outline | Line | Arrow) -> float:
    return max(0.06, 2 * figure.width) if figure.dashed else 0


def _paint_arrow(arrow: Arrow, painter: Painter, colour: str) -> None:
    """Paint a shaft that ends inside a solid head."""
    *shaft, tip = arrow.points
    length = 0.07 + 2.6 * arrow.width
    while len(shaft) > 1 and dist(shaft[-1], tip) < length:
        shaft.pop()
    (x, y), end = (figures.towards(tip, shaft[-1], share * length) for share in (1, 0.8))
    across, down = 0.42 * (tip[1] - y), 0.42 * (x - tip[0])
    painter.stroke([*shaft, end], colour, arrow.width, _dash(arrow))
    painter.fill([tip, (x + across, y + down), (x - across, y - down)], colour)


def _paint_path(path: figures.Path, painter: Painter) -> None:
    if path.fill and len(path.points) > 2:
        painter.fill(path.points, path.fill)
    if path.role and path.width and len(path.points) > 1:
        # The head is part of the same stroke, or it would show through a translucent shaft.
        points = (*path.points[:-1], head[1], *head) if (head := path.arrowhead()) else path.points
        painter.stroke(points, path.role, path.width, path.dash and max(_LEAST_DASH, path.dash))


def _paint_patch(patch: figures.Patch, painter: Painter) -> None:
    border = min(patch.border, patch.width / 2, patch.height / 2) if patch.role else 0
    if not (patch.width and patch.height and (patch.fill or border)):
        return
    if patch.width == patch.height <= 2 * patch.rounding + 0.001:
        edge = patch.role if border else patch.fill
        painter.disc(patch.at, patch.width / 2, patch.fill or None, edge, border)
        return
    if patch.fill:
        painter.fill(_edge_of(patch, border / 2), patch.fill)
    if border:
        painter.fill(_joined([_edge_of(patch, 0), _edge_of(patch, border)[::-1]]), patch.role)


def _paint_text(text: figures.Text, painter: Painter) -> None:
    lines = text.text.splitlines() if text.role and text.size else []
    angle = [text.angle] if text.angle else []
    for number, line in enumerate(lines):
        half = DIGIT_WIDTH * text.size * len(line) / 2
        x = half * {"start": 1, "middle": 0, "end": -1}[text.anchor]
        y = text.size * (number - (len(lines) - 1) / 2)
        behind = Box.around(x, y, half, text.size / 2).corners
        at, *ground = _turned([(x, y), *behind], text.at, text.angle)
        if line.strip():
            if text.ground:
                painter.fill(ground, text.ground)
            painter.write(at, line, text.role, text.size, False, *angle)


def _turned(points: Iterable[Point], hub: Point, angle: float) -> list[Point]:
    """Return points that are given from a `hub`, after a clockwise turn about it in degrees."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return [(hub[0] + x * c - y * s, hub[1] + x * s + y * c) for x, y in points]


def _edge_of(patch: figures.Patch, inset: float) -> list[Point]:
    """Return the polygon that runs clockwise round a patch, `inset` from its edge."""
    across, down = (max(0, side / 2 - inset) for side in (patch.width, patch.height))
    rx, ry = (min(half, max(0, patch.rounding - inset)) for half in (across, down))
    points = []
    for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for step in range(_ARC_STEPS + 1 if rx else 1):
            turn = radians(90 * (quarter + step / _ARC_STEPS))
            points.append((x * (across - rx) + rx * cos(turn), y * (down - ry) + ry * sin(turn)))
    return _turned(points, patch.at, patch.angle)


def _joined(loops: Sequence[Sequence[Point]]) -> list[Point]:
    """Return several loops as one polygon, in which those that run the other way are holes."""
    return [point for loop in loops for point in (*loop, loop[0], loops[0][0])]


@lru_cache(maxsize=512)
def _loops_of(outline: Outline) -> list[list[Point]]:
    """Return the lines round a group and round its holes. A closed one ends where it began."""
    cells, inset = set(outline.cells), outline.inset
    # Each edge is a corner and a heading, and has the group on its right.
    edges: set[tuple[_Pair, _Pair]] = set()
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
        self.points += _turned(box.corners, at, angle)
