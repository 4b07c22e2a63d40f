"""Paints pictures as SVG, from which resvg also makes every PNG and the window's smooth layers.

An SVG has no ids and no style sheet, because those of one picture would act on the others in the
same web page or notebook.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from pathlib import Path
from unicodedata import east_asian_width

import attrs

from sudoku_core.board.figures import Label, Point
from sudoku_core.board.shape import Shape
from sudoku_core.drawing.backdrop import rules_line
from sudoku_core.drawing.board import Picture, draw
from sudoku_core.drawing.geometry import Box
from sudoku_core.drawing.inks import INKS, Inks
from sudoku_core.drawing.painter import Drawn, paint
from sudoku_core.drawing.scene import GridParts, Scene, StepParts

_CELL = 60  # user units
_GRID_SCALE = 0.6  # with no candidates to read, a smaller picture will do
_LETTERS_A_LINE = 66
_MOST_LINES = 200


def grid_svg(
    grid: GridParts, *, coordinates: bool = True, rules: bool = True, title: str = ""
) -> str:
    """Return a picture of a grid, in black and white but for a setter's own colours.

    The `title` is written only with a setter's name, since most others are a file's labels.
    """
    scene, shape = Scene.of_grid(grid), grid.shape
    name = " ".join(filter(None, (str(shape), shape.variant, "Sudoku")))
    digits = "".join(".123456789ABCDEFG"[square.digit] for square in scene.squares)
    picture = _captioned(draw(scene, coordinates=coordinates), shape, rules, title)
    cell = _CELL * _GRID_SCALE
    return svg_of(picture.figures, picture.bounds, INKS["print"], cell, f"{name}: {digits}")


def step_svg(step: StepParts, *, coordinates: bool = True, rules: bool = True) -> str:
    """Return a picture of a step on the board before it, as the window draws it."""
    scene = Scene.of_step(step)
    picture = _captioned(draw(scene, coordinates=coordinates), scene.shape, rules)
    return svg_of(picture.figures, picture.bounds, INKS["light"], _CELL, step.text)


def svg_of(
    figures: Iterable[Drawn], bounds: Box, inks: Inks, cell: float, description: str = ""
) -> str:
    """Return an SVG document of what lies within some bounds, with `cell` pixels to a cell.

    With a `description`, for those who cannot see it, it is a whole picture and stands on paper.
    """
    pen = _SvgPen()
    for figure in figures:
        paint(figure, pen, inks)
    groups = (
        f"<g {style}>{''.join(element for _, element in run)}</g>"
        for style, run in groupby(pen.elements, lambda pair: pair[0])
    )
    x, y, width, height = map(_units, (bounds.left, bounds.top, bounds.width, bounds.height))
    head = (
        f"<title>{_text(description)}</title>"
        f'<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{inks["paper"]}"/>'
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'width="{round(bounds.width * cell)}" height="{round(bounds.height * cell)}" '
        f'viewBox="{x} {y} {width} {height}" role="img" text-anchor="middle" '
        'stroke-linejoin="round" font-family="Helvetica,Arial,sans-serif">'
        f"{head if description else ''}{''.join(groups)}</svg>"
    )


def rasterised(svg: str, width: int | None = None, ground: str | None = None) -> bytes:
    """Return one of our own SVGs as a PNG, transparent unless it is given a `ground`.

    Text is in Noto Sans on any machine, and the system's fonts supply what that lacks.
    """
    from resvg_py import svg_to_bytes

    if "<text" not in svg:
        return svg_to_bytes(svg, width=width, background=ground, skip_system_fonts=True)

    from tempfile import TemporaryDirectory

    with TemporaryDirectory() as folder:  # resvg reads fonts only from files
        for code in ("notos", "notosbo"):
            Path(folder, f"{code}.ttf").write_bytes(bundled_font(code))
        return svg_to_bytes(
            svg,
            width=width,
            background=ground,
            font_dirs=[folder],
            skip_system_fonts=svg.isascii(),
            style_sheet="text { font-family: 'Noto Sans' }",
        )


def bundled_font(code: str) -> bytes:
    """Return one of the fonts that the `pdf` extra brings, such as `notos`."""
    import pymupdf_fonts  # type: ignore[import-untyped]

    return bytes(pymupdf_fonts.myfont(code))


def _captioned(picture: Picture, shape: Shape, rules: bool, title: str = "") -> Picture:
    """Return a picture with the setter's name and the rules under it, if they are wanted."""
    credit = f"{title or 'Sudoku'} by {shape.author}" if shape.author else ""
    paragraphs = [credit, *(shape.prose or rules_line(shape)).splitlines()] if rules else []
    lines = [
        (line, number == 0) for number, text in enumerate(paragraphs) for line in _wrapped(text)
    ][:_MOST_LINES]
    if not lines:
        return picture
    bounds = picture.bounds
    x, size = bounds.middle[0], bounds.width / 36
    labels = (
        Label((x, bounds.bottom + 1.35 * size * number), line, "clue", size, is_credit)
        for number, (line, is_credit) in enumerate(lines, 1)
    )
    bottom = bounds.bottom + 1.35 * size * (len(lines) + 0.7)
    writing = (*picture.writing, *labels)
    return attrs.evolve(picture, writing=writing, bounds=bounds._replace(bottom=bottom))


def _wrapped(text: str) -> list[str]:
    """Break a paragraph into lines. A capital or a letter of East Asia takes more room."""
    width = sum(2 if east_asian_width(c) in "WF" else 1.3 if c.isupper() else 1 for c in text)
    return textwrap.wrap(text, round(_LETTERS_A_LINE * len(text) / width)) if text else []


class _SvgPen:
    """Collects elements, each after the attributes that it may share with its neighbours."""

    def __init__(self) -> None:
        self.elements: list[tuple[str, str]] = []

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self.elements.append((_ink("fill", colour), f'<path d="{_path(corners)}z"/>'))

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        ends = f'stroke-dasharray="{_units(dash)}"' if dash else 'stroke-linecap="round"'
        style = f'fill="none" {_ink("stroke", colour)} stroke-width="{_units(width)}" {ends}'
        self.elements.append((style, f'<path d="{_path(points)}"/>'))

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        inks = f"{_ink('fill', inside or 'none')} {_ink('stroke', edge)}"
        x, y, middle = map(_units, (*at, radius - width / 2))
        circle = f'<circle cx="{x}" cy="{y}" r="{middle}"/>'
        self.elements.append((f'{inks} stroke-width="{_units(width)}"', circle))

    def write(
        self, at: Point, text: str, colour: str, size: float, bold: bool, angle: float = 0.0
    ) -> None:
        style = f'font-size="{_units(size)}" {_ink("fill", colour)}' + ' font-weight="bold"' * bold
        # Not every viewer knows dominant-baseline, so the baseline is worked out here.
        x, y = _units(at[0]), _units(at[1] + 0.355 * size)
        turn = f' transform="rotate({angle:g} {x} {_units(at[1])})"' if angle else ""
        self.elements.append((style, f'<text x="{x}" y="{y}"{turn}>{_text(text)}</text>'))


def _ink(use: str, colour: str) -> str:
    """Return the attributes for a colour. Not every viewer reads eight hex digits."""
    opacity = f' {use}-opacity="{int(colour[7:], 16) / 255:.2f}"' if colour[7:] else ""
    return f'{use}="{colour[:7]}"{opacity}'


def _units(cells: float) -> str:
    return f"{round(cells * _CELL, 2):g}"


def _path(points: Sequence[Point]) -> str:
    return "M" + " ".join(f"{_units(x)} {_units(y)}" for x, y in points)


def _text(text: str) -> str:
    return escape("".join(char for char in text if char.isprintable()), quote=False)
