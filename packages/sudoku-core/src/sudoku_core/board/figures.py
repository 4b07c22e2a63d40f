"""The few figures that every picture is made of. A painter knows these, and nothing of Sudoku.

Lengths are in cells. A point is `(x, y)` from the board's top left corner, so the middle of r1c1
is `(0.5, 0.5)`. A palette turns each figure's `role` into a colour. A role may also be a colour
itself, as `#rrggbb` or, with its opacity, `#rrggbbaa`.

Our rules and plugins say what they show, and leave the order and the shades to the drawing. A
setter's drawings are `SetterFigure`s, which are painted exactly as they are given.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from math import dist, floor
from typing import Literal, get_args

import attrs

from sudoku_core.board.cell import Cell, as_cells, as_point, as_points

Point = tuple[float, float]

Anchor = Literal["start", "middle", "end"]
Layer = Literal["under", "middle", "over"]
"""Under the player's colours, between those and the grid's lines, or over the grid's lines."""

_FURTHEST = 1000  # cells or degrees
_LONGEST_TEXT = 2000  # characters
_COLOURS = {"black": "#000", "white": "#fff", "red": "#f00", "green": "#008000", "blue": "#00f"}

DIGIT_WIDTH = 0.57
"""How wide a digit is, as a share of its label's size. Painters choose their type to match."""


def middle(*cells: tuple[int, int]) -> Point:
    """Return the middle of a cell, or the point midway between several."""
    rows, cols = zip(*cells, strict=True)
    return sum(cols) / len(cells) + 0.5, sum(rows) / len(cells) + 0.5


def cell_at(point: Point) -> Cell:
    """Return the cell that a point lies in, on the board or off it."""
    return Cell(floor(point[1]), floor(point[0]))


def towards(start: Point, end: Point, length: float) -> Point:
    """Return the point that lies `length` from `start` on the way to `end`."""
    share = length / (dist(start, end) or 1)
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


@attrs.frozen(cache_hash=True)
class Tint:
    """Fills some cells, each up to `inset` from its edges."""

    cells: tuple[Cell, ...] = attrs.field(converter=as_cells)
    role: str = "rule"
    inset: float = 0.0


@attrs.frozen(cache_hash=True)
class Outline:
    """Runs round a group of cells, `inset` from its edge.

    It stays out of a `gap` of some width and height in the first cell's top left corner.
    """

    cells: tuple[Cell, ...] = attrs.field(converter=as_cells)
    role: str = "rule"
    width: float = 0.02
    inset: float = 0.0
    dashed: bool = False
    gap: Point = attrs.field(default=(0.0, 0.0), converter=as_point)


@attrs.frozen(cache_hash=True)
class _Stroke:
    points: tuple[Point, ...] = attrs.field(converter=as_points)
    role: str = "rule"
    width: float = 0.04
    dashed: bool = False


class Line(_Stroke):
    """Joins points, with round ends and corners."""


class Arrow(_Stroke):
    """A line with a head at its last point."""


@attrs.frozen(cache_hash=True)
class Dot:
    """A disc. A `hollow` one is a ring `width` thick, filled with the role `inside`, if any."""

    at: Point = attrs.field(converter=as_point)
    role: str = "rule"
    radius: float = 0.1
    hollow: bool = False
    width: float = 0.025
    inside: str | None = "paper"


@attrs.frozen(cache_hash=True)
class Label:
    """Text whose middle is `at`, in type of this `size`."""

    at: Point = attrs.field(converter=as_point)
    text: str
    role: str = "rule"
    size: float = 0.25
    bold: bool = False


def _number(value: float) -> float:
    if not abs(number := float(value)) <= _FURTHEST:
        raise ValueError(f"{number:g} is no length, place or angle in a drawing")
    return round(number, 4)


def _length(value: float) -> float:
    return max(0.0, _number(value))


def _place(point: Iterable[float]) -> Point:
    return as_point(map(_number, point))


def _places(points: Iterable[Iterable[float]]) -> tuple[Point, ...]:
    return tuple(map(_place, points))


def _text(text: str) -> str:
    if not isinstance(text, str) or len(text) > _LONGEST_TEXT:
        raise ValueError(f"a drawing's text is at most {_LONGEST_TEXT:,} characters")
    return text


def colour(value: object, opacity: float = 1.0) -> str:
    """Return a web page's colour in one spelling, or "" if it is unseen. An unknown one is grey."""
    if not value or (text := "".join(str(value).lower().split())) in ("", "none", "transparent"):
        return ""
    channels: list[float] = [128, 128, 128, 255]
    if match := re.fullmatch("#([0-9a-f]{3,4}|(?:[0-9a-f]{2}){3,4})", _COLOURS.get(text, text)):
        digits = match[1] if len(match[1]) > 4 else "".join(2 * digit for digit in match[1])
        channels = [*bytes.fromhex(digits), 255]
    elif match := re.fullmatch(r"rgba?\((\d+),(\d+),(\d+)(?:,(\d*\.?\d+))?\)", text[:40]):
        channels = [*map(int, match.groups()[:3]), 255 * float(match[4] or 1)]
    channels[3] *= max(0.0, opacity)
    digits = bytes([round(min(255, channel)) for channel in channels[:4]]).hex()
    return "" if digits.endswith("00") else f"#{digits.removesuffix('ff')}"


_is_layer = attrs.validators.in_(get_args(Layer))


@attrs.frozen(cache_hash=True)
class Path:
    """A setter's line through some points, in the colour `role`, with round ends and corners.

    `fill` colours what it encloses. `dash` is the length of its dashes and gaps, and `head` that of
    the two strokes of an arrow's head at its last point.
    """

    points: tuple[Point, ...] = attrs.field(converter=_places)
    role: str = attrs.field(default="#000000", converter=colour)
    width: float = attrs.field(default=0.03, converter=_length)
    fill: str = attrs.field(default="", converter=colour)
    dash: float = attrs.field(default=0.0, converter=_length)
    head: float = attrs.field(default=0.0, converter=_length)
    layer: Layer = attrs.field(default="middle", validator=_is_layer)

    def arrowhead(self) -> list[Point]:
        """Return the end of one wing, the tip and the end of the other, if it has a head."""
        before = next((point for point in reversed(self.points) if point != self.points[-1]), None)
        if not (self.head and before):
            return []
        x, y = tip = towards(self.points[-1], before, self.width)
        back = towards(tip, before, 0.7 * self.head)
        dx, dy = back[0] - x, back[1] - y
        return [(x + dx - dy, y + dy + dx), tip, (x + dx + dy, y + dy - dx)]


@attrs.frozen(cache_hash=True)
class Patch:
    """A setter's rectangle round the point `at`, whose outermost `border` has the colour `role`.

    Its corners have the radius `rounding`, which stops at half of each side: half the shorter side
    makes a disc or a pill, and half the longer an ellipse. It is turned clockwise by `angle`
    degrees.
    """

    at: Point = attrs.field(converter=_place)
    width: float = attrs.field(converter=_length)
    height: float = attrs.field(converter=_length)
    fill: str = attrs.field(default="", converter=colour)
    role: str = attrs.field(default="", converter=colour)
    border: float = attrs.field(default=0.03, converter=_length)
    rounding: float = attrs.field(default=0.0, converter=_length)
    angle: float = attrs.field(default=0.0, converter=_number)
    layer: Layer = attrs.field(default="under", validator=_is_layer)


@attrs.frozen(cache_hash=True)
class Text:
    """A setter's text of one or more lines, whose `anchor` is `at`, turned clockwise by `angle`.

    The middle of its digits is level with `at`. `ground` colours a rectangle behind it.
    """

    at: Point = attrs.field(converter=_place)
    text: str = attrs.field(converter=_text)
    role: str = attrs.field(default="#000000", converter=colour)
    size: float = attrs.field(default=0.375, converter=_length)
    angle: float = attrs.field(default=0.0, converter=_number)
    anchor: Anchor = attrs.field(default="middle", validator=attrs.validators.in_(get_args(Anchor)))
    ground: str = attrs.field(default="", converter=colour)
    layer: Layer = attrs.field(default="over", validator=_is_layer)


def _board_cells(cells: Iterable[Iterable[int]]) -> tuple[tuple[int, int], ...]:
    return tuple(sorted({(int(_number(row)), int(_number(col))) for row, col in cells}))


@attrs.frozen(cache_hash=True)
class Border:
    """A setter's line round some cells, `inset` from their edge: by default, a cage's.

    The `label` stands in the first cell's corner, in the colour `ink`. `fill` colours the inside.
    """

    cells: tuple[tuple[int, int], ...] = attrs.field(converter=_board_cells)
    label: str = attrs.field(default="", converter=_text)
    role: str = attrs.field(default="#000000", converter=colour)
    ink: str = attrs.field(default="#000000", converter=colour)
    fill: str = attrs.field(default="", converter=colour)
    width: float = attrs.field(default=0.02, converter=_length)
    inset: float = attrs.field(default=0.08, converter=_number)
    dashed: bool = attrs.field(default=True, converter=bool)
    layer: Layer = attrs.field(default="middle", validator=_is_layer)


SetterFigure = Path | Patch | Text | Border
"""A part of a setter's own drawing. It is checked when made, and a colour of "" is none."""

Figure = Tint | Outline | Line | Arrow | Dot | Label | SetterFigure
"""Any figure."""


def is_blank(figure: Figure) -> bool:
    """Say whether a figure shows nothing on white paper. Setters use such ones to hide things."""
    colours = {figure.role[:7], getattr(figure, "fill", "")[:7]}
    return colours <= {"", "#ffffff"} and not getattr(figure, "label", "")
