"""Boxes and outlines: the plane geometry that figures need."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import cos, floor, radians, sin
from typing import NamedTuple

from sudoku_core.board.figures import Outline, Patch, Point, Tint

_Corner = tuple[int, int]
_ARC_STEPS = 10  # in a rounded corner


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

    def cells(self) -> Iterator[tuple[int, int]]:
        """Yield the row and column of each cell that it reaches, on the board or off it."""
        left, top, right, bottom = map(floor, self)
        return product(range(top, bottom + 1), range(left, right + 1))

    def common(self, other: Box) -> Box:
        """Return what two boxes that meet have in common."""
        near, far = map(max, self[:2], other[:2]), map(min, self[2:], other[2:])
        return Box(*near, *far)


def turned(points: Iterable[Point], hub: Point, angle: float) -> list[Point]:
    """Return points that are given from a `hub`, after a clockwise turn about it in degrees."""
    c, s = cos(radians(angle)), sin(radians(angle))
    return [(hub[0] + x * c - y * s, hub[1] + x * s + y * c) for x, y in points]


def edge_of(patch: Patch, inset: float = 0) -> list[Point]:
    """Return the polygon that runs clockwise round a patch, `inset` from its edge."""
    across, down = (max(0, side / 2 - inset) for side in (patch.width, patch.height))
    rx, ry = (min(half, max(0, patch.rounding - inset)) for half in (across, down))
    points = []
    for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        for step in range(_ARC_STEPS + 1 if rx else 1):
            turn = radians(90 * (quarter + step / _ARC_STEPS))
            points.append((x * (across - rx) + rx * cos(turn), y * (down - ry) + ry * sin(turn)))
    return turned(points, patch.at, patch.angle)


def joined(loops: Sequence[Sequence[Point]]) -> list[Point]:
    """Return several loops as one polygon, in which those that run the other way are holes."""
    return [point for loop in loops for point in (*loop, loop[0], loops[0][0])]


def boxes_of(tint: Tint) -> list[Box]:
    """Return a box for each of a tint's cells, or just one if they make a rectangle."""
    boxes = [Box(col, row, col + 1, row + 1).grown(-tint.inset) for row, col in tint.cells]
    if len(boxes) > 1 and not tint.inset:
        whole = Box.holding(corner for box in boxes for corner in (box[:2], box[2:]))
        return [whole] if whole.width * whole.height == len(boxes) else boxes
    return boxes


@lru_cache(maxsize=512)
def loops_of(outline: Outline) -> list[list[Point]]:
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
