"""The few figures that every picture is made of. A painter knows these, and nothing of Sudoku.

Lengths are in cells. A point is `(x, y)` from the board's top left corner, so the middle of r1c1
is `(0.5, 0.5)`. A palette turns each figure's `role` into a colour.
"""

from __future__ import annotations

from collections.abc import Iterable

import attrs

Point = tuple[float, float]


def middle(*cells: tuple[int, int]) -> Point:
    """Return the middle of a cell, or the point midway between several."""
    rows, cols = zip(*cells, strict=True)
    return sum(cols) / len(cells) + 0.5, sum(rows) / len(cells) + 0.5


def _point(point: Iterable[float]) -> Point:
    x, y = point
    return x, y


def _points(points: Iterable[Iterable[float]]) -> tuple[Point, ...]:
    return tuple(map(_point, points))


def _cells(cells: Iterable[Iterable[int]]) -> tuple[tuple[int, int], ...]:
    return tuple((row, col) for row, col in cells)


@attrs.frozen
class Tint:
    """Fills some cells, each up to `inset` from its edges."""

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_cells)
    role: str = "rule"
    inset: float = 0.0


@attrs.frozen
class Outline:
    """Runs round a group of cells, `inset` from its edge."""

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_cells)
    role: str = "rule"
    width: float = 0.02
    inset: float = 0.0
    dashed: bool = False


@attrs.frozen
class Line:
    """Joins points, with round ends and corners."""

    points: tuple[Point, ...] = attrs.field(converter=_points)
    role: str = "rule"
    width: float = 0.04
    dashed: bool = False


@attrs.frozen
class Arrow:
    """A line with a head at its last point."""

    points: tuple[Point, ...] = attrs.field(converter=_points)
    role: str = "rule"
    width: float = 0.04
    dashed: bool = False


@attrs.frozen
class Dot:
    """A disc. A `hollow` one is a ring that hides what lies under it."""

    at: Point = attrs.field(converter=_point)
    role: str = "rule"
    radius: float = 0.1
    hollow: bool = False


@attrs.frozen
class Label:
    """Text whose middle is `at`, in letters `size` high."""

    at: Point = attrs.field(converter=_point)
    text: str
    role: str = "rule"
    size: float = 0.25


Figure = Tint | Outline | Line | Arrow | Dot | Label
"""Any figure."""
