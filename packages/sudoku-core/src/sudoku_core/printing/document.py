"""A PDF in the making: text, lines and pictures are placed on pages, and then painted."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence

import attrs
from reportlab.pdfgen.canvas import Canvas

from sudoku_core.board.figures import Point
from sudoku_core.drawing import INKS, Picture, paint
from sudoku_core.printing.fonts import LEADING, Font, Fonts, noto_sans
from sudoku_core.printing.layout import Page, Slot

QUIET = 0.3
"""The grey of what is not to stand out."""

_HEAVY = 0.045  # of a cell: the edge of a box is at least so wide


@attrs.define
class Sheet:
    """One side of a page, with the `section` that it is in, and the steps that paint it."""

    section: str
    is_numbered: bool
    steps: list[Callable[[Canvas], object]] = attrs.Factory(list)


class Document:
    """Pages that are filled one after another. `y` is how far down the last one is filled."""

    def __init__(self, paper: Page, fonts: Fonts, title: str) -> None:
        self.page, self.fonts, self.title = paper, fonts, title
        self.sheets: list[Sheet] = []
        self.y = 0.0

    def font(self, bold: bool = False) -> Font:
        return self.fonts.bold if bold else self.fonts.regular

    def new_page(self, section: str | None = None) -> None:
        """Begin a page under the title and the name of its section. With None it is bare."""
        self.sheets.append(Sheet(section or "", section is not None))
        page = self.page = attrs.evolve(self.page, number=len(self.sheets))
        self.y = page.rule
        if section is not None:
            size = page.heading_size
            baseline, small = page.rule + 0.4 * size, max(0.64 * size, page.text_size)
            taken = min(self.font().width(section, small), 0.6 * page.room) + 18 * bool(section)
            self.fitted(page.left, baseline, self.title, page.room - taken, size, bold=True)
            self.fitted(page.right, baseline, section, 0.6 * page.room, small, align=1)
            self.line(page.left, page.right, page.rule)

    def end_part(self) -> None:
        """In a book, add a blank page if the next part would start on a left-hand one."""
        if self.page.gutter and len(self.sheets) % 2:
            self.new_page()

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        *,
        bold: bool = False,
        grey: float = 0,
        align: float = 0,
    ) -> None:
        """Place a line of text. With an `align` of 0.5 its middle is at `x`, and of 1 its end."""
        font = self.font(bold)
        line = font.typeset(text)
        left = x - align * font.width(line, size)

        def step(canvas: Canvas) -> None:
            canvas.setFillGray(grey)
            font.draw(canvas, left, y, line, size)

        self.sheets[-1].steps += [step] if line else []

    def fitted(
        self,
        x: float,
        y: float,
        text: str,
        room: float,
        size: float,
        *,
        bold: bool = False,
        align: float = 0,
    ) -> None:
        """Place text within `room`, on one or two lines of which the last stands at `y`."""
        font, least = self.font(bold), self.page.least_type
        lines, size = font.fit(font.typeset(text), room, max(size, least), max(0.66 * size, least))
        for number, line in enumerate(lines, 1):
            self.text(x, y + (len(lines) - number) * 1.2 * size, line, size, bold=bold, align=align)

    def lines_of(self, text: str, size: float, indent: float = 0, bold: bool = False) -> list[str]:
        font = self.font(bold)
        return font.wrap(font.typeset(text), self.page.room - indent, size)

    def height_of(self, paragraphs: Sequence[str], size: float, indent: float = 0) -> float:
        """Return how far `paragraph` goes down for these."""
        return size * sum(0.4 + LEADING * len(self.lines_of(p, size, indent)) for p in paragraphs)

    def paragraph(
        self, text: str, size: float, *, bold: bool = False, indent: float = 0, align: float = 0
    ) -> None:
        """Go on down the page with some text, and onto another page if need be."""
        self.y -= 0.4 * size
        for line in self.lines_of(text, size, indent, bold):
            self.make_room(LEADING * size)
            self.y -= LEADING * size
            x = self.page.left + indent + align * (self.page.room - indent)
            self.text(x, self.y, line, size, bold=bold, align=align)

    def make_room(self, height: float) -> None:
        """Begin another page like this one, unless so much of its height is left."""
        if self.y - height < self.page.bottom and self.y < self.page.rule:
            last = self.sheets[-1]
            self.new_page(last.section if last.is_numbered else None)

    def line(self, left: float, right: float, y: float, grey: float = 0) -> None:
        width = max(0.5, self.page.least_line)

        def step(canvas: Canvas) -> None:
            canvas.setStrokeGray(grey)
            canvas.setLineWidth(width)
            canvas.line(left, y, right, y)

        self.sheets[-1].steps.append(step)

    def dot(self, x: float, y: float, radius: float, filled: bool) -> None:
        width = max(0.5, self.page.least_line)

        def step(canvas: Canvas) -> None:
            canvas.setStrokeGray(QUIET)
            canvas.setFillGray(QUIET if filled else 1)
            canvas.setLineWidth(width)
            canvas.circle(x, y, radius, fill=1)

        self.sheets[-1].steps.append(step)

    def picture(self, slot: Slot, drawn: Callable[[], Picture], inks: str = "print") -> None:
        """Place a picture as large as a slot holds. It is drawn only when the page is painted."""
        page = self.page

        def step(canvas: Canvas) -> None:
            picture = drawn()
            bounds = picture.bounds
            cell = slot.side / max(bounds.width, bounds.height)
            left = slot.left + (slot.side - cell * (bounds.left + bounds.right)) / 2
            pen = _Pen(canvas, page, self.fonts, (left, slot.top + cell * bounds.top), cell)
            canvas.saveState()
            frame = canvas.beginPath()  # a setter's drawing may reach far beyond it
            high = cell * bounds.height
            frame.rect(left + cell * bounds.left, slot.top - high, cell * bounds.width, high)
            canvas.clipPath(frame, stroke=0)
            canvas.setLineJoin(1)
            for figure in picture.figures:
                paint(figure, pen, INKS[inks])
            canvas.restoreState()

        self.sheets[-1].steps.append(step)

    def painted(self, author: str, language: str, progress: Callable[[float], object]) -> bytes:
        """Return the file. A book's pages are numbered in the corner that a thumb finds."""
        output = io.BytesIO()
        canvas = Canvas(
            output,
            pagesize=(self.page.width, self.page.height),
            # Or the file would name a font that it does not embed. The stubs have the wrong type.
            initialFontName=self.font().name,  # type: ignore[arg-type]
            invariant=True,  # no date or random id, so that the same set gives the same file
            lang=language,
        )
        canvas.setTitle(self.font().typeset(self.title))
        canvas.setAuthor(self.font().typeset(author))
        canvas.setSubject("")
        canvas.setCreator("sudoku-core")
        section = None
        for number, sheet in enumerate(self.sheets, 1):
            for step in sheet.steps:
                step(canvas)
            if sheet.is_numbered:
                if sheet.section != section:
                    section = sheet.section
                    canvas.bookmarkPage(str(number))
                    canvas.addOutlineEntry(self.font().typeset(section or self.title), str(number))
                self._number(canvas, attrs.evolve(self.page, number=number))
            canvas.showPage()
            progress(number / len(self.sheets))
        canvas.save()
        return output.getvalue()

    def _number(self, canvas: Canvas, page: Page) -> None:
        text = str(page.number) if page.gutter else f"{page.number} / {len(self.sheets)}"
        free = page.room - self.font().width(text, page.text_size)
        left = page.left + free * (page.is_right_hand if page.gutter else 0.5)
        canvas.setFillGray(QUIET)
        self.font().draw(canvas, left, page.foot, text, page.text_size)


class _Pen:
    """A painter. Lines and fills are written as PDF's own operators, which is far quicker."""

    def __init__(self, canvas: Canvas, page: Page, fonts: Fonts, at: Point, cell: float) -> None:
        self._canvas, self._page, self._fonts, self._at, self._cell = canvas, page, fonts, at, cell
        self._opacities = {"fill": 1.0, "stroke": 1.0}

    def fill(self, corners: Sequence[Point], colour: str) -> None:
        self._canvas.addLiteral(f"{self._ink('fill', colour)} {self._path(corners)} f")

    def stroke(self, points: Sequence[Point], colour: str, width: float, dash: float) -> None:
        ends = f"[{dash * self._cell:.2f}] 0 d 0 J" if dash else "[] 0 d 1 J"
        ink, wide = self._ink("stroke", colour), self._width(width)
        self._canvas.addLiteral(f"{ink} {wide:.2f} w {ends} {self._path(points)} S")

    def disc(self, at: Point, radius: float, inside: str | None, edge: str, width: float) -> None:
        inks = f"{self._ink('fill', inside or edge)} {self._ink('stroke', edge)}"
        wide = width and self._width(width)
        self._canvas.addLiteral(f"{inks} {wide or 1:.2f} w [] 0 d")
        middle = radius * self._cell - wide / 2
        self._canvas.circle(*self._place(at), middle, stroke=bool(wide), fill=bool(inside))

    def write(
        self, at: Point, text: str, colour: str, size: float, bold: bool, angle: float = 0.0
    ) -> None:
        # Digits keep the typeface that the drawing was measured for, which has a bold weight.
        fonts = noto_sans() if text.isascii() else self._fonts
        font, (x, y) = fonts.bold if bold else fonts.regular, self._place(at)
        line = text if text.isascii() and text.isdigit() else font.typeset(text)
        points = max(size * self._cell, self._page.least_type)
        self._canvas.addLiteral(self._ink("fill", colour))
        if angle:
            self._canvas.saveState()
            self._canvas.translate(x, y)
            self._canvas.rotate(-angle)
            x = y = 0
        left, baseline = x - font.width(line, points) / 2, y - font.digit_height * points / 2
        font.draw(self._canvas, left, baseline, line, points)
        if angle:
            self._canvas.restoreState()

    def _place(self, point: Point) -> Point:
        return self._at[0] + point[0] * self._cell, self._at[1] - point[1] * self._cell

    def _path(self, points: Sequence[Point]) -> str:
        first, *rest = ("{:.2f} {:.2f}".format(*self._place(point)) for point in points)
        return " ".join([f"{first} m", *(f"{point} l" for point in rest)])

    def _width(self, width: float) -> float:
        """Where thin lines are widened, heavy ones are too, so that they still stand out."""
        least = self._page.least_line
        return max(width * self._cell, least * (2 if width >= _HEAVY else 1))

    def _ink(self, use: str, colour: str) -> str:
        """Set a colour's opacity, and return its operator. A grey takes only black ink."""
        red, green, blue, opacity = (value / 255 for value in bytes.fromhex(f"{colour[1:]}ff")[:4])
        if opacity != self._opacities[use]:
            self._opacities[use] = opacity
            (self._canvas.setFillAlpha if use == "fill" else self._canvas.setStrokeAlpha)(opacity)
        ink = f"{red:.2f} g" if red == green == blue else f"{red:.2f} {green:.2f} {blue:.2f} rg"
        return ink if use == "fill" else ink.upper()
