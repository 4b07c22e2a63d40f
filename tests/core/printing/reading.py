"""Reads a PDF back: its text with each piece's place, its lines, and the grids that they make."""

import io
from typing import NamedTuple

from pypdf import PdfReader
from pypdf.generic import ContentStream

from sudoku_core import Grid, Shape
from sudoku_core.printing import write_pdf


class Run(NamedTuple):
    """A piece of text on a page."""

    text: str
    x: float
    y: float
    size: float
    heavy: bool
    right: float


def printed(puzzles, **options):
    file = io.BytesIO()
    write_pdf(puzzles, file, **options)
    return PdfReader(file)


def operations(page):
    if not hasattr(page, "operations"):  # parsing a page takes longer than printing it
        page.operations = ContentStream(page.get_contents(), page.pdf).operations
    return page.operations


def runs(page):
    """Return the page's text with its places, decoded through each font's own Unicode table."""
    found, tables = [], {}
    for operands, operator in operations(page):
        if operator == b"Tf":
            font, size = page["/Resources"]["/Font"][operands[0]], float(operands[1])
        elif operator == b"Tm":
            x, y = map(float, operands[4:])
        elif operator == b"Tj" and operands[0]:
            if (chars := tables.get(font["/BaseFont"])) is None:
                table = font["/ToUnicode"].get_data().decode().split("beginbfchar", 1)[1]
                pairs = (line.split() for line in table.splitlines() if line.startswith("<"))
                chars = {int(code[1:-1], 16): chr(int(char[1:-1], 16)) for code, char in pairs}
                tables[font["/BaseFont"]] = chars
            text = "".join(chars[code] for code in operands[0].original_bytes)
            width = sum(font["/Widths"][code] for code in operands[0].original_bytes) * size / 1000
            found.append(Run(text, x, y, size, "Bold" in font["/BaseFont"], x + width))
    return found


def words(page):
    return " ".join(run.text for run in runs(page))


def rectangles(page, paint):
    """Return those that are outlined (b"S") or filled (b"f"): a pen, left, top, width, height.

    The pen is the line's width, or the fill's grey.
    """
    found, points, pen = [], [], None
    for operands, operator in operations(page):
        if operator == (b"w" if paint == b"S" else b"g"):
            pen = float(operands[0])
        elif operator in (b"m", b"l"):
            points = [*(points if operator == b"l" else ()), tuple(map(float, operands))]
        elif operator == paint and len(set(points)) == 4:
            xs, ys = zip(*points, strict=True)
            found.append((pen, min(xs), max(ys), max(xs) - min(xs), max(ys) - min(ys)))
    return found


def squares(page):
    """Return the left, top and side of each grid. Its frame is the page's largest outline."""
    outlined = [box[1:4] for box in rectangles(page, b"S")]
    return [box for box in outlined if box[2] > max(side for _, _, side in outlined) - 0.1]


def grids(page, size, only_bold=False):
    """Read each outlined grid back from where its digits stand."""
    found, texts = [], runs(page)
    for left, top, side in squares(page):
        grid = Grid.empty(Shape.of_size(size))
        for run in texts:
            inside = left < run.x < left + side and top - side < run.y < top
            if inside and (run.heavy or not only_bold):
                row, col = (top - run.y) * size / side, (run.x - left) * size / side
                grid = grid.place(int(row), int(col), int(run.text))
        found.append(grid)
    return found


def captions(page):
    texts = runs(page)
    return [
        [run for run in texts if left - 5 < run.x < left + side and top < run.y < top + 20]
        for left, top, side in squares(page)
    ]
