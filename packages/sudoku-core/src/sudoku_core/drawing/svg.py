"""Paints pictures as SVG, from which resvg also makes every PNG and the window's smooth layers.

An SVG has no ids and no style sheet, because those of one picture would act on the others in the
same web page or notebook.
"""

from __future__ import annotations

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import groupby, islice
from pathlib import Path
from unicodedata import east_asian_width

from sudoku_core.board.evidence import Evidence, GridParts
from sudoku_core.board.figures import Label, Point
from sudoku_core.board.shape import Shape
from sudoku_core.drawing.board import draw
from sudoku_core.drawing.inks import INKS, Inks
from sudoku_core.drawing.painter import Box, Drawn, paint
from sudoku_core.drawing.scene import Scene

_CELL = 60  # user units
_GRID_CELL = 36  # pixels; with no candidates to read, a smaller picture will do
_LETTERS_A_LINE = 66
_MOST_LINES = 200


def whole_svg(
    subject: GridParts | Evidence, coordinates: bool = True, rules: bool = True, title: str = ""
) -> str:
    """Return a picture of a grid or a step, as `printing.to_svg` describes it."""
    if isinstance(subject, Evidence):
        scene, inks, cell, description = Scene.of_step(subject), "light", _CELL, str(subject)
    else:
        scene, inks, cell, shape = Scene.of_grid(subject), "print", _GRID_CELL, subject.shape
        digits = "".join(".123456789ABCDEFG"[square.digit] for square in scene.squares)
        description = " ".join(filter(None, (str(shape), shape.variant, "Sudoku:", digits)))
    picture = draw(scene, coordinates=coordinates)
    figures, bounds, size = list(picture.figures), picture.bounds, picture.bounds.width / 36
    y = bounds.bottom
    for line, is_credit in islice(_caption(scene.shape, title), _MOST_LINES if rules else 0):
        y += 1.35 * size
        figures.append(Label((bounds.middle[0], y), line, "clue", size, is_credit))
        bounds = bounds._replace(bottom=y + 0.945 * size)
    return svg_of(figures, bounds, INKS[inks], cell, description)


def _caption(shape: Shape, title: str) -> Iterator[tuple[str, bool]]:
    """Yield the lines of the setter's name and of the rules, each with whether it is the name.

    The `title` is written only with a setter's name, since most others are a file's labels.
    """
    credit = f"{title or 'Sudoku'} by {shape.author}" if shape.author else ""
    rules = shape.prose or ("" if shape.needs_no_telling else " ".join(shape.sentences))
    for number, text in enumerate([credit, *rules.splitlines()]):
        # A capital or a letter of East Asia takes more room.
        width = sum(2 if east_asian_width(c) in "WF" else 1.3 if c.isupper() else 1 for c in text)
        for line in textwrap.wrap(text, round(_LETTERS_A_LINE * len(text) / width)) if text else ():
            yield line, number == 0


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
