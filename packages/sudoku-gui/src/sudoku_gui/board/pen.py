"""Paints figures on a Tk canvas.

On X11 the canvas smooths only text. So circles are small pictures with soft edges, and a slanting
line lies on a paler and wider one, which hides its steps.
"""

from __future__ import annotations

import struct
import tkinter as tk
import zlib
from collections.abc import Sequence
from itertools import chain, pairwise
from math import dist, hypot
from typing import Any

from sudoku_core.drawing import DIGIT_WIDTH, Figure, paint
from sudoku_gui.board.viewport import Viewport
from sudoku_gui.look.palette import mix
from sudoku_gui.look.theme import Theme

Point = tuple[float, float]

_BROAD = 6  # pixels; the round end of a wider line would show its steps
_SMALL = 0.25  # cells
_PALE = 90  # the distance in RGB from the paper, within which a disc's edge is hard to make out
_SAMPLE = 100  # pixels; the height of the line on which a digit's width is measured


class CanvasPen:
    """A pen for one size of cell and one palette. Its circles last only as long as it does."""

    def __init__(self, canvas: tk.Canvas, theme: Theme, at: Viewport) -> None:
        self._canvas, self._theme, self._at = canvas, theme, at
        self._inks = theme.palette.board
        self._line_height = at.cell * DIGIT_WIDTH * _SAMPLE / theme.fitted(_SAMPLE).measure("0")
        self._circles: dict[tuple[object, ...], tk.PhotoImage] = {}
        self._items: list[int] = []
        self._tag = ""

    def paint(self, figure: Figure) -> list[int]:
        """Paint a figure over all others, and return its items, which have its role as a tag."""
        self._items, self._tag = [], figure.role
        paint(figure, self, self._inks)
        return self._items

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        pixels = list(map(self._at.pixel, corners))
        if len(pixels) == 4 and _is_square(pixels):
            self._create("rectangle", pixels[::2], fill=colour, width=0)
        else:
            self._create("polygon", pixels, fill=colour, outline=self._pale(colour))

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        pixels, wide = list(map(self._at.pixel, points)), max(1, round(width * self._at.cell))
        if wide >= _BROAD:  # Only an even width has its middle where a circle's is.
            wide = 2 * round(width * self._at.cell / 2)
        style: dict[str, Any] = {"capstyle": "round"}
        if dash:
            style = {"dash": (min(255, max(2, round(dash * self._at.cell))),) * 2}
        elif wide < _BROAD and _is_square(pixels):
            style = {"capstyle": "projecting", "joinstyle": "miter"}
        # A pale line's steps do not show, but a paler edge would, as where it enters a bulb.
        is_strong = not self._is_pale(colour)
        if is_strong and wide > 1 and not _is_square(pixels):
            self._create("line", pixels, fill=self._pale(colour), width=wide + 1, **style)
        self._create("line", pixels, fill=colour, width=wide, **style)
        for point in points if is_strong and wide >= _BROAD and not dash else ():
            self.disc(point, wide / 2 / self._at.cell, colour, colour, 0)

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        cell = self._at.cell
        if inside == edge and radius <= _SMALL and self._is_pale(edge):
            # Its steps do not show, and a picture costs a round trip to the X server at each paint.
            (x, y), reach = self._at.pixel(at), round(radius * cell)
            self._create(
                "oval", [(x - reach, y - reach), (x + reach, y + reach)], fill=edge, width=0
            )
            return
        key = (round(radius * cell, 1), inside, edge, width and max(1.0, round(width * cell, 1)))
        if key not in self._circles:
            self._circles[key] = tk.PhotoImage(master=self._canvas, data=_circle(*key))
        self._create("image", [self._at.pixel(at)], image=self._circles[key])

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        font = self._theme.fitted(size * self._line_height, bold)
        self._create("text", [self._at.pixel(at)], text=text, font=font.name, fill=colour)

    def _is_pale(self, colour: str) -> bool:
        return dist(bytes.fromhex(colour[1:]), bytes.fromhex(self._inks["paper"][1:])) < _PALE

    def _pale(self, colour: str) -> str:
        return mix(self._inks["paper"], colour, 0.4)

    def _create(self, kind: str, pixels: list[tuple[int, int]], **options: Any) -> None:
        # Straight to Tcl: tkinter's `create_text` and the like take twice as long.
        words: list[object] = ["create", kind, *chain(*pixels), "-tags", (self._tag,)]
        for name, value in options.items():
            words += f"-{name}", value
        self._items.append(int(self._canvas.tk.call(str(self._canvas), *words)))


def _is_square(pixels: list[tuple[int, int]]) -> bool:
    return all(x0 == x1 or y0 == y1 for (x0, y0), (x1, y1) in pairwise(pixels))


def _circle(radius: float, inside: str | None, edge: str, width: float) -> bytes:
    """Return a PNG of a circle, in which each pixel is as opaque as it is covered."""
    half = int(max(0, radius)) + 1
    rim, core = bytes.fromhex(edge[1:]), bytes.fromhex((inside or edge)[1:])
    solid = core + (b"\xff" if inside else b"\0")

    def pixel(distance: float) -> bytes:
        within = min(1, max(0, radius - width + 0.5 - distance))
        if within == 1:
            return solid
        covered = min(1, max(0, radius + 0.5 - distance)) - (0 if inside else within)
        blend = (round(a + (b - a) * within) for a, b in zip(rim, core, strict=True))
        return bytes([*blend, round(255 * covered)])

    quarter = [[pixel(hypot(x + 0.5, y + 0.5)) for x in range(half)] for y in range(half)]
    rows = [b"\0" + b"".join([*reversed(row), *row]) for row in quarter]
    chunks = (
        b"IHDR" + struct.pack(">2I5B", 2 * half, 2 * half, 8, 6, 0, 0, 0),
        b"IDAT" + zlib.compress(b"".join([*reversed(rows), *rows])),
        b"IEND",
    )
    framed = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)
