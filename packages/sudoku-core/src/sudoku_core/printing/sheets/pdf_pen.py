"""Paints a picture on a ReportLab page."""

from __future__ import annotations

from collections.abc import Sequence

from reportlab.pdfgen.canvas import Canvas

from sudoku_core.board.figures import Point
from sudoku_core.drawing import INKS, Picture, paint
from sudoku_core.printing.sheets.layout import Slot
from sudoku_core.printing.sheets.lettering import bold as bold_font
from sudoku_core.printing.sheets.lettering import regular

_HAIRLINE = 0.35  # points; a press or a photocopier may lose a thinner line


class _PdfPen:
    """Lines and fills are written as PDF's own operators, which is many times as fast."""

    def __init__(self, canvas: Canvas, left: float, top: float, cell: float) -> None:
        self._canvas, self._left, self._top, self._cell = canvas, left, top, cell

    def _place(self, point: Point) -> Point:
        return self._left + point[0] * self._cell, self._top - point[1] * self._cell

    def _path(self, points: Sequence[Point]) -> str:
        first, *rest = ("{:.2f} {:.2f}".format(*self._place(point)) for point in points)
        return " l ".join([f"{first} m {rest[0]}", *rest[1:]]) + " l"

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self._canvas.addLiteral(f"{_grey(colour)} g {self._path(corners)} f")

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        ends = f"[{dash * self._cell:.2f}] 0 d 0 J" if dash else "[] 0 d 1 J"
        wide = max(_HAIRLINE, width * self._cell)
        self._canvas.addLiteral(f"{_grey(colour)} G {wide:.2f} w {ends} {self._path(points)} S")

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        wide = width and max(_HAIRLINE, width * self._cell)
        self._canvas.addLiteral(f"{_grey(inside or edge)} g {_grey(edge)} G {wide:.2f} w [] 0 d")
        middle = radius * self._cell - wide / 2
        self._canvas.circle(*self._place(at), middle, stroke=bool(wide), fill=bool(inside))

    def write(self, at: Point, text: str, colour: str, size: float, bold: bool) -> None:
        font, (x, y), points = (
            bold_font() if bold else regular(),
            self._place(at),
            size * self._cell,
        )
        line = text if text.isascii() and text.isdigit() else font.typeset(text)
        self._canvas.addLiteral(f"{_grey(colour)} g")
        left, baseline = x - font.width(line, points) / 2, y - font.digit_height * points / 2
        font.draw(self._canvas, left, baseline, line, points)


def paint_in(canvas: Canvas, slot: Slot, picture: Picture) -> None:
    """Paint a picture in black and greys, as large as a slot holds, in the middle of its top."""
    bounds = picture.bounds
    cell = slot.side / max(bounds.width, bounds.height)
    left = slot.left + (slot.side - cell * (bounds.left + bounds.right)) / 2
    pen = _PdfPen(canvas, left, slot.top + cell * bounds.top, cell)
    canvas.saveState()
    canvas.setLineJoin(1)
    for figure in picture.figures:
        paint(figure, pen, INKS["print"])
    canvas.restoreState()


def _grey(colour: str) -> str:
    return f"{int(colour[1:3], 16) / 255:.2f}"
