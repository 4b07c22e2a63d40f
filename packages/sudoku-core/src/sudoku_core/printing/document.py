"""A PDF in the making: text, lines and pictures are placed on pages, and then painted."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

import attrs

from sudoku_core.board.figures import Point
from sudoku_core.drawing import INKS, Picture, paint
from sudoku_core.printing.fonts import Font, Fonts, noto_sans
from sudoku_core.printing.language import Language
from sudoku_core.printing.layout import Page, Slot

if TYPE_CHECKING:
    from reportlab.pdfgen.canvas import Canvas

BLACK, GREY, PALE, WHITE = "#000000", "#4d4d4d", "#999999", "#ffffff"

_LEADING = 1.35  # the distance between the lines of a paragraph, in type sizes
_HEAVY = 0.045  # of a cell: the edge of a box is at least so wide


class Sheet(NamedTuple):
    """One side of a page, and the steps that paint it. One with no `section` has no number."""

    section: str | None
    steps: list[Callable[[Pen], object]]


class Document:
    """Pages that are filled one after another. `y` is how far down the last one is filled.

    In placing text, an `align` of 0 puts its start at `x`, of 0.5 its middle, and of 1 its end.
    """

    def __init__(self, paper: Page, fonts: Fonts, title: str, words: Language) -> None:
        self.page, self.fonts, self.title, self.words = paper, fonts, title, words
        self.sheets: list[Sheet] = []
        self.y = 0.0

    def new_page(self, section: str | None = None) -> None:
        """Begin a page under the title and the name of its section. With None it is bare."""
        self.sheets.append(Sheet(section, []))
        page = self.page = self.page.numbered(len(self.sheets))
        self.y = page.rule
        if section is not None:
            size = page.heading_size
            baseline, small = page.rule + 0.4 * size, max(0.64 * size, page.text_size)
            taken = min(self.fonts.regular.width(section, small), 0.6 * page.room)
            room = page.room - taken - 18 * bool(section)
            self.fitted((page.left, baseline), self.title, room, size, bold=True)
            self.fitted((page.right, baseline), section, 0.6 * page.room, small, align=1)
            self.line(page.left, page.right, page.rule)

    def end_part(self) -> None:
        """In a book, add a blank page if the next part would start on a left-hand one."""
        if self.page.gutter and len(self.sheets) % 2:
            self.new_page()

    def make_room(self, height: float) -> None:
        """Begin another page like this one, unless so much of its height is left."""
        if self.y - height < self.page.margin and self.y < self.page.rule:
            self.new_page(self.sheets[-1].section)

    def text(self, at: Point, text: str, size: float, bold: bool = False, align: float = 0) -> None:
        self.add(lambda pen: pen.set(at, text, self.fonts[bold], size, align))

    def fitted(
        self, at: Point, text: str, room: float, size: float, bold: bool = False, align: float = 0
    ) -> None:
        """Place text within `room`, on one or two lines of which the last stands `at` a point."""
        (x, y), least = at, self.page.least_type
        lines, size = self.fonts[bold].fit(text, room, max(size, least), max(0.66 * size, least))
        for number, line in enumerate(lines, 1):
            above = (len(lines) - number) * 1.2 * size
            self.text((x, y + above), line, size, bold=bold, align=align)

    def height_of(self, paragraphs: Sequence[str], size: float, indent: float = 0) -> float:
        """Return how far `paragraph` goes down for these."""
        wrap, room = self.fonts.regular.wrap, self.page.room - indent
        return size * sum(0.4 + _LEADING * len(wrap(own, room, size)) for own in paragraphs)

    def paragraph(
        self, text: str, size: float, *, bold: bool = False, indent: float = 0, align: float = 0
    ) -> None:
        """Go on down the page with some text, and onto another page if need be."""
        self.y -= 0.4 * size
        for line in self.fonts[bold].wrap(text, self.page.room - indent, size):
            self.make_room(_LEADING * size)
            self.y -= _LEADING * size
            x = self.page.left + indent + align * (self.page.room - indent)
            self.text((x, self.y), line, size, bold=bold, align=align)

    def line(self, left: float, right: float, y: float, colour: str = BLACK) -> None:
        self.add(lambda pen: pen.stroke([(left, y), (right, y)], colour, 0.5, 0))

    def picture(self, slot: Slot, drawn: Callable[[], Picture], inks: str = "print") -> None:
        """Place a picture as large as a slot holds. It is drawn only when the page is painted."""
        self.add(lambda pen: pen.show(drawn(), slot, inks))

    def add(self, step: Callable[[Pen], object]) -> None:
        self.sheets[-1].steps.append(step)

    def painted(self, author: str, progress: Callable[[float], object]) -> bytes:
        """Return the file. A book's pages are numbered in the corner that a thumb finds."""
        from reportlab.pdfgen.canvas import Canvas

        output, font = io.BytesIO(), self.fonts.regular
        canvas = Canvas(
            output,
            pagesize=self.page.size,
            # Or the file would name a font that it does not embed. The stubs have the wrong type.
            initialFontName=font.name,  # type: ignore[arg-type]
            invariant=True,  # no date or random id, so that the same set gives the same file
            lang=self.words.code,
        )
        canvas.setTitle(font.typeset(self.title))
        canvas.setAuthor(font.typeset(author))
        canvas.setSubject("")
        canvas.setCreator("sudoku-core")
        last = None
        for number, (section, steps) in enumerate(self.sheets, 1):
            page = self.page.numbered(number)
            pen = Pen(canvas, page, self.fonts)
            for step in steps:
                step(pen)
            if section not in (None, last):
                last = section
                canvas.bookmarkPage(str(number))
                canvas.addOutlineEntry(font.typeset(section or self.title), str(number))
            if section is not None:
                text = str(number) if page.gutter else f"{number} / {len(self.sheets)}"
                align = number % 2 if page.gutter else 0.5
                at = page.left + align * page.room, page.margin - 12
                pen.set(at, text, font, page.text_size, align, GREY)
            canvas.showPage()
            progress(number / len(self.sheets))
        canvas.save()
        return output.getvalue()


@attrs.frozen
class Pen:
    """A painter, in points up the page or else in a picture's cells from its `corner` down.

    Lines and fills are written as PDF's own operators, which is far quicker.
    """

    canvas: Canvas
    page: Page
    fonts: Fonts
    corner: Point | None = None
    cell: float = 1

    def show(self, picture: Picture, slot: Slot, inks: str) -> None:
        bounds, cell = picture.bounds, slot.side / picture.side
        left = slot.left + slot.side / 2 - cell * bounds.middle[0]
        pen = attrs.evolve(self, corner=(left, slot.top + cell * bounds.top), cell=cell)
        self.canvas.saveState()
        # A setter's drawing may reach far beyond the picture, so it is clipped.
        self.canvas.addLiteral(f"{pen._path(bounds.corners)} W n 1 j")
        for figure in picture.figures:
            paint(figure, pen, INKS[inks])
        self.canvas.restoreState()

    def set(
        self, at: Point, text: str, font: Font, size: float, align: float, colour: str = BLACK
    ) -> None:
        """Set a line of text on a baseline, in points."""
        if line := font.typeset(text):
            self.canvas.addLiteral(self._ink("fill", colour))
            font.draw(self.canvas, at[0] - align * font.width(line, size), at[1], line, size)

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self.canvas.addLiteral(f"{self._ink('fill', colour)} {self._path(corners)} f")

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        ends = f"[{dash * self.cell:.2f}] 0 d 0 J" if dash else "[] 0 d 1 J"
        ink, wide = self._ink("stroke", colour), self._width(width)
        self.canvas.addLiteral(f"{ink} {wide:.2f} w {ends} {self._path(points)} S")

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        inks = f"{self._ink('fill', inside or edge)} {self._ink('stroke', edge)}"
        wide = width and self._width(width)
        self.canvas.addLiteral(f"{inks} {wide or 1:.2f} w [] 0 d")
        middle = radius * self.cell - wide / 2
        self.canvas.circle(*self._place(at), middle, stroke=bool(wide), fill=bool(inside))

    def write(
        self, at: Point, text: str, colour: str, size: float, bold: bool, angle: float = 0.0
    ) -> None:
        # Digits keep the typeface that the drawing was measured for, which has a bold weight.
        font, (x, y) = (noto_sans() if text.isascii() else self.fonts)[bold], self._place(at)
        points = max(size * self.cell, self.page.least_type)
        if angle:
            self.canvas.saveState()
            self.canvas.translate(x, y)
            self.canvas.rotate(-angle)
            x = y = 0
        self.set((x, y - font.digit_height * points / 2), text, font, points, 0.5, colour)
        if angle:
            self.canvas.restoreState()

    def _place(self, point: Point) -> Point:
        if self.corner is None:
            return point
        return self.corner[0] + point[0] * self.cell, self.corner[1] - point[1] * self.cell

    def _path(self, points: Sequence[Point]) -> str:
        first, *rest = ("{:.2f} {:.2f}".format(*self._place(point)) for point in points)
        return " ".join([f"{first} m", *(f"{point} l" for point in rest)])

    def _width(self, width: float) -> float:
        """Where a grid's thin lines are widened, heavy ones are too, to stand out still."""
        is_heavy = self.corner and width >= _HEAVY
        return max(width * self.cell, self.page.least_line * (2 if is_heavy else 1))

    def _ink(self, use: str, colour: str) -> str:
        """Set a colour's opacity, and return its operator. A grey takes only black ink."""
        red, green, blue, opacity = (value / 255 for value in bytes.fromhex(f"{colour[1:]}ff")[:4])
        (self.canvas.setFillAlpha if use == "fill" else self.canvas.setStrokeAlpha)(opacity)
        ink = f"{red:.2f} g" if red == green == blue else f"{red:.2f} {green:.2f} {blue:.2f} rg"
        return ink if use == "fill" else ink.upper()
