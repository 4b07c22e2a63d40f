"""Paints a picture as SVG.

It has no ids and no style sheet, because those of one picture would act on the others in the same
web page or notebook.
"""

from __future__ import annotations

from collections.abc import Sequence
from html import escape
from itertools import groupby

from sudoku_core.board.figures import Point
from sudoku_core.drawing import Inks, Picture, paint

_CELL = 60  # user units


class _SvgPen:
    """Collects elements, each after the attributes that it may share with its neighbours."""

    def __init__(self) -> None:
        self.elements: list[tuple[str, str]] = []

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self.elements.append((f'fill="{colour}"', f'<path d="{_path(corners)}z"/>'))

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        ends = f'stroke-dasharray="{_units(dash)}"' if dash else 'stroke-linecap="round"'
        style = f'fill="none" stroke="{colour}" stroke-width="{_units(width)}" {ends}'
        self.elements.append((style, f'<path d="{_path(points)}"/>'))

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        style = f'fill="{inside or "none"}" stroke="{edge}" stroke-width="{_units(width)}"'
        x, y, middle = map(_units, (*at, radius - width / 2))
        self.elements.append((style, f'<circle cx="{x}" cy="{y}" r="{middle}"/>'))

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        style = f'font-size="{_units(size)}" fill="{colour}"' + ' font-weight="bold"' * bold
        # Not every viewer knows dominant-baseline, so the baseline is worked out here.
        x, y = _units(at[0]), _units(at[1] + 0.355 * size)
        self.elements.append((style, f'<text x="{x}" y="{y}">{_text(text)}</text>'))


def svg_of(picture: Picture, inks: Inks, description: str, scale: float) -> str:
    """Return a picture as an SVG document, with its `description` for those who cannot see it."""
    pen = _SvgPen()
    for figure in picture.figures:
        paint(figure, pen, inks)
    groups = (
        f"<g {style}>{''.join(element for _, element in run)}</g>"
        for style, run in groupby(pen.elements, lambda pair: pair[0])
    )
    bounds = picture.bounds
    x, y, width, height = map(_units, (bounds.left, bounds.top, bounds.width, bounds.height))
    shown = [round(side * _CELL * scale) for side in (bounds.width, bounds.height)]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{shown[0]}" height="{shown[1]}" '
        f'viewBox="{x} {y} {width} {height}" role="img" text-anchor="middle" '
        'stroke-linejoin="round" font-family="Helvetica,Arial,sans-serif">'
        f"<title>{_text(description)}</title>"
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{inks["paper"]}"/>'
        f"{''.join(groups)}</svg>"
    )


def _units(cells: float) -> str:
    return f"{round(cells * _CELL, 1):g}"


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{_units(x)} {_units(y)}" for x, y in points)


def _text(text: str) -> str:
    return escape("".join(char for char in text if char.isprintable()), quote=False)
