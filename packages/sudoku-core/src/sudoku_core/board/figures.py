"""The few figures that every picture is made of. A painter knows these, and nothing of Sudoku.

Lengths are in cells. A point is `(x, y)` from the board's top left corner, so the middle of r1c1
is `(0.5, 0.5)`. A palette turns each figure's `role` into a colour.
"""

from __future__ import annotations

from collections.abc import Iterable
from math import dist

import attrs

Point = tuple[float, float]

DIGIT_WIDTH = 0.57
"""How wide a digit is, as a share of its label's size. Painters choose their type to match."""


def middle(*cells: tuple[int, int]) -> Point:
    """Return the middle of a cell, or the point midway between several."""
    rows, cols = zip(*cells, strict=True)
    return sum(cols) / len(cells) + 0.5, sum(rows) / len(cells) + 0.5


def towards(start: Point, end: Point, length: float) -> Point:
    """Return the point that lies `length` from `start` on the way to `end`."""
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def _point(point: Iterable[float]) -> Point:
    x, y = point
    return x, y


def _points(points: Iterable[Iterable[float]]) -> tuple[Point, ...]:
    return tuple(map(_point, points))


def _cells(cells: Iterable[Iterable[int]]) -> tuple[tuple[int, int], ...]:
    return tuple((row, col) for row, col in cells)


@attrs.frozen(cache_hash=True)
class Tint:
    """Fills some cells, each up to `inset` from its edges."""

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_cells)
    role: str = "rule"
    inset: float = 0.0


@attrs.frozen(cache_hash=True)
class Outline:
    """Runs round a group of cells, `inset` from its edge.

    It stays out of a `gap` of some width and height in the first cell's top left corner.
    """

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_cells)
    role: str = "rule"
    width: float = 0.02
    inset: float = 0.0
    dashed: bool = False
    gap: Point = attrs.field(default=(0.0, 0.0), converter=_point)


@attrs.frozen(cache_hash=True)
class Line:
    """Joins points, with round ends and corners."""

    points: tuple[Point, ...] = attrs.field(converter=_points)
    role: str = "rule"
    width: float = 0.04
    dashed: bool = False


@attrs.frozen(cache_hash=True)
class Arrow:
    """A line with a head at its last point."""

    points: tuple[Point, ...] = attrs.field(converter=_points)
    role: str = "rule"
    width: float = 0.04
    dashed: bool = False


@attrs.frozen(cache_hash=True)
class Dot:
    """A disc. A `hollow` one is a ring `width` thick, filled with the role `inside`, if any."""

    at: Point = attrs.field(converter=_point)
    role: str = "rule"
    radius: float = 0.1
    hollow: bool = False
    width: float = 0.025
    inside: str | None = "paper"


@attrs.frozen(cache_hash=True)
class Label:
    """Text whose middle is `at`, in type of this `size`."""

    at: Point = attrs.field(converter=_point)
    text: str
    role: str = "rule"
    size: float = 0.25
    bold: bool = False


Figure = Tint | Outline | Line | Arrow | Dot | Label
"""Any figure."""
