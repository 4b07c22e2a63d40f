"""Paints a picture as PNG, with Pillow. It draws with hard edges, so we draw large and shrink."""

from __future__ import annotations

import io
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from math import dist

import pymupdf_fonts  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from sudoku_core.board.figures import Point, towards
from sudoku_core.drawing import Inks, Picture, paint

_DRAWN_WIDTH = 3000  # pixels; a picture near this width is smooth enough as it is
_DIGIT_HEIGHT = 0.714  # in Noto Sans


class _PngPen:
    def __init__(self, image: Image.Image, origin: Point, cell: float) -> None:
        self._draw, self._origin, self._cell = ImageDraw.Draw(image), origin, cell

    def _pixel(self, point: Point) -> Point:
        return (point[0] - self._origin[0]) * self._cell, (point[1] - self._origin[1]) * self._cell

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self._draw.polygon(list(map(self._pixel, corners)), colour)

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        for piece in _dashes(points, dash) if dash else pairwise(points):
            self._draw.line(
                list(map(self._pixel, piece)), colour, max(1, round(width * self._cell))
            )
        for point in () if dash else points:
            self.disc(point, width / 2, colour, colour, 0)

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        (x, y), reach = self._pixel(at), max(0, radius * self._cell - 0.5)
        box = (x - reach, y - reach, x + reach, y + reach)
        self._draw.ellipse(box, inside, edge, round(width * self._cell))

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        baseline = self._pixel((at[0], at[1] + _DIGIT_HEIGHT * size / 2))
        font = _font(max(1, round(size * self._cell)), bold)
        self._draw.text(baseline, " ".join(text.split()), colour, font, anchor="ms")


def png_of(picture: Picture, inks: Inks, width: int) -> bytes:
    """Return a picture as a PNG file. One that has no colour is stored in greys."""
    bounds, factor = picture.bounds, min(4, max(1, round(_DRAWN_WIDTH / width)))
    height = round(width * bounds.height / bounds.width)
    colours = {inks[figure.role] for figure in picture.figures}
    mode = "L" if all(colour[1:3] * 3 == colour[1:] for colour in colours) else "RGB"
    image = Image.new(mode, (width * factor, height * factor), inks["paper"])
    pen = _PngPen(image, (bounds.left, bounds.top), image.width / bounds.width)
    for figure in picture.figures:
        paint(figure, pen, inks)
    output = io.BytesIO()
    image.reduce(factor).save(output, "PNG", dpi=(300, 300))
    return output.getvalue()


def _dashes(points: Sequence[Point], dash: float) -> Iterator[tuple[Point, Point]]:
    start_at = 0.0  # of the next dash, along this segment; below 0 if it began before a corner
    for start, end in pairwise(points):
        length = dist(start, end)
        while start_at < length:
            ends = max(0, start_at), min(length, start_at + dash)
            yield towards(start, end, ends[0]), towards(start, end, ends[1])
            if start_at + dash > length:
                break
            start_at += 2 * dash
        start_at -= length


@lru_cache(maxsize=32)
def _font(pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(io.BytesIO(_typeface(bold)), pixels)


@cache
def _typeface(bold: bool) -> bytes:
    return bytes(pymupdf_fonts.myfont("notosbo" if bold else "notos"))
