"""Draw the pages of a set of puzzles with ReportLab, in black and greys."""

from __future__ import annotations

import io
from collections.abc import Callable, Sequence

import attrs
from reportlab.pdfgen.canvas import Canvas

from sudoku_core.grid import Grid
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing.layout import Page, Slot, answers_per_page
from sudoku_core.printing.lettering import Font, bold, regular
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Shape

_BLACK = 0.0
_QUIET = 0.3
_CELL_LINE = 0.4
_GIVEN_SHADE = 0.87
_WHITE = 1.0
_DIGIT = 0.62  # the type size of a digit, as a share of its cell


@attrs.frozen
class Entry:
    """A puzzle with what its caption says."""

    number: int
    puzzle: Puzzle
    difficulty: str
    title: str


def draw_book(
    entries: Sequence[Entry],
    page: Page,
    *,
    title: str,
    per_page: int,
    solutions: bool,
    progress: Callable[[float], object],
) -> bytes:
    """Return a PDF of the puzzles and then, if asked, of their answers."""
    sections = [("Puzzles", per_page, _puzzle)]
    if solutions:
        sections.append(("Answers", answers_per_page(len(entries)), _answer))
    pages = [
        (section, draw, count, entries[start : start + count])
        for section, count, draw in sections
        for start in range(0, len(entries), count)
    ]
    output = io.BytesIO()
    canvas = Canvas(
        output,
        pagesize=(page.width, page.height),
        # Or the file would name a font that it does not embed. The stubs have the wrong type.
        initialFontName=regular().name,  # type: ignore[arg-type]
        invariant=True,  # no date or random id, so that the same set gives the same file
    )
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator("sudoku-core")
    for number, (section, draw, count, own) in enumerate(pages, 1):
        if own[0] is entries[0]:
            canvas.bookmarkPage(section)
            canvas.addOutlineEntry(section, section)
        _header(canvas, page, title, section if draw is _answer else "")
        for slot, entry in zip(page.slots(count), own, strict=False):
            draw(canvas, slot, entry)
        _footer(canvas, page, f"{number} / {len(pages)}")
        canvas.showPage()
        progress(number / len(pages))
    canvas.save()
    return output.getvalue()


def _header(canvas: Canvas, page: Page, title: str, section: str) -> None:
    baseline = page.rule + 9
    taken = regular().width(section, 14)
    lines, size = bold().fit(title, page.right - page.left - (taken and taken + 18), 22, 13)
    canvas.setFillGray(_BLACK)
    _stack(canvas, bold(), page.left, baseline, lines, size)
    regular().draw(canvas, page.right - taken, baseline, section, 14)
    canvas.setStrokeGray(_BLACK)
    canvas.setLineWidth(0.6)
    canvas.line(page.left, page.rule, page.right, page.rule)


def _footer(canvas: Canvas, page: Page, text: str) -> None:
    canvas.setFillGray(_QUIET)
    regular().draw(canvas, (page.width - regular().width(text, 9)) / 2, page.foot, text, 9)


def _puzzle(canvas: Canvas, slot: Slot, entry: Entry) -> None:
    _caption(canvas, slot, entry, entry.title)
    _lines(canvas, slot, entry.puzzle.shape)
    _digits(canvas, slot, entry.puzzle.givens, strong=Grid.empty(entry.puzzle.shape))


def _answer(canvas: Canvas, slot: Slot, entry: Entry) -> None:
    """Draw a solution. Its givens are bold and shaded, which survives a photocopier."""
    shape, givens = entry.puzzle.shape, entry.puzzle.givens.cells
    _caption(canvas, slot, entry, "")
    step = slot.side / shape.size
    canvas.setFillGray(_GIVEN_SHADE)
    for (row, col), given in zip(shape.cells, givens, strict=True):
        if given:
            left, bottom = slot.left + col * step, slot.top - (row + 1) * step
            canvas.rect(left, bottom, step, step, stroke=0, fill=1)
    _lines(canvas, slot, shape)
    _digits(canvas, slot, entry.puzzle.solution, strong=entry.puzzle.givens)


def _caption(canvas: Canvas, slot: Slot, entry: Entry, title: str) -> None:
    """Write the number and the title at the left, and the level at the right."""
    size, small = slot.type_size, 0.82 * slot.type_size
    baseline = slot.top + 0.6 * size
    number, level = str(entry.number), entry.difficulty.capitalize()
    title_left = slot.left + bold().width(number, 1.15 * size) + 0.6 * size
    pips_left = _pips(canvas, slot.right, baseline, small, entry.difficulty)
    level_left = pips_left - regular().width(f"{level} ", small)
    canvas.setFillGray(_BLACK)
    bold().draw(canvas, slot.left, baseline, number, 1.15 * size)
    if title:
        lines, fitted = regular().fit(title, level_left - title_left - size, 0.9 * size, 0.7 * size)
        _stack(canvas, regular(), title_left, baseline, lines, fitted)
    canvas.setFillGray(_QUIET)
    regular().draw(canvas, level_left, baseline, level, small)


def _pips(canvas: Canvas, right: float, baseline: float, size: float, difficulty: str) -> float:
    """Show a level as filled dots, which need no English. Return their left edge."""
    pitch, radius = 0.62 * size, 0.21 * size
    left = right - len(DIFFICULTIES) * pitch
    canvas.setStrokeGray(_QUIET)
    canvas.setLineWidth(0.5)
    for rank in range(len(DIFFICULTIES)):
        canvas.setFillGray(_QUIET if rank <= DIFFICULTIES.index(difficulty) else _WHITE)
        canvas.circle(left + (rank + 1) * pitch - radius, baseline + 0.32 * size, radius, fill=1)
    return left


def _stack(
    canvas: Canvas, font: Font, left: float, baseline: float, lines: Sequence[str], size: float
) -> None:
    """Write lines of text so that the last one stands on `baseline`."""
    for index, line in enumerate(lines, 1):
        font.draw(canvas, left, baseline + (len(lines) - index) * 1.2 * size, line, size)


def _lines(canvas: Canvas, slot: Slot, shape: Shape) -> None:
    step = slot.side / shape.size
    xs = [slot.left + index * step for index in range(shape.size + 1)]
    ys = [slot.bottom + index * step for index in range(shape.size + 1)]
    weight = 0.8 + slot.side / 260
    canvas.setStrokeGray(_CELL_LINE)
    canvas.setLineWidth(0.26 * weight)
    canvas.grid(xs, ys)
    canvas.setStrokeGray(_BLACK)
    canvas.setLineWidth(weight)
    canvas.grid(xs[:: shape.box_cols], ys[:: shape.box_rows])
    canvas.setLineWidth(1.2 * weight)
    canvas.rect(slot.left, slot.bottom, slot.side, slot.side)


def _digits(canvas: Canvas, slot: Slot, grid: Grid, strong: Grid) -> None:
    """Write a grid's digits in reading order, in bold where `strong` has a digit too."""
    step = slot.side / grid.shape.size
    font, size = regular(), _DIGIT * step
    # Every digit is as wide as every other, in both weights.
    left = slot.left + (step - font.width("1", size)) / 2
    baseline = slot.top - (step + font.digit_height * size) / 2
    canvas.setFillGray(_BLACK)
    text = canvas.beginText()
    for (row, col), digit, heavy in zip(grid.shape.cells, grid.cells, strong.cells, strict=True):
        if digit:
            text.setFont((bold() if heavy else font).name, size)
            text.setTextOrigin(left + col * step, baseline - row * step)
            text.textOut(str(digit))
    canvas.drawText(text)
