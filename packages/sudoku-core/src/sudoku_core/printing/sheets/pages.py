"""Draws the pages of a set of puzzles with ReportLab, in black and greys."""

from __future__ import annotations

import io
from collections.abc import Callable, Iterator, Sequence

import attrs
from reportlab.pdfgen.canvas import Canvas

from sudoku_core.drawing import draw, rules_line
from sudoku_core.errors import PrintError
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing.sheets import front
from sudoku_core.printing.sheets.contents import ANSWERS, Leaf, Numbered
from sudoku_core.printing.sheets.layout import Page, Slot
from sudoku_core.printing.sheets.lettering import LEADING, Font, bold, regular
from sudoku_core.printing.sheets.pdf_pen import paint_in

_BLACK = 0.0
_QUIET = 0.3
_WHITE = 1.0
_SMALLEST_CELL = 5  # points
_ROOM_FOR_A_LEVEL = 10  # the width of a caption with the level's name, in type sizes


def draw_pages(
    leaves: Sequence[Leaf],
    paper: Page,
    *,
    title: str,
    author: str,
    worksheet: bool,
    progress: Callable[[float], object],
) -> bytes:
    """Return a PDF of some pages. A book, which has a gutter, has its title page and contents."""
    output = io.BytesIO()
    canvas = Canvas(
        output,
        pagesize=(paper.width, paper.height),
        # Or the file would name a font that it does not embed. The stubs have the wrong type.
        initialFontName=regular().name,  # type: ignore[arg-type]
        invariant=True,  # no date or random id, so that the same set gives the same file
    )
    canvas.setTitle(title)
    canvas.setAuthor(author)
    canvas.setSubject("")
    canvas.setCreator("sudoku-core")
    if paper.gutter:
        front.draw_front(canvas, paper, leaves, title, author)
    first, section = canvas.getPageNumber(), None
    for done, leaf in enumerate(leaves):
        page = attrs.evolve(paper, number=first + done)
        if leaf.puzzles:
            if leaf.section != section:
                section = leaf.section
                canvas.bookmarkPage(section or "Puzzles")
                canvas.addOutlineEntry(section or "Puzzles", section or "Puzzles")
            _header(canvas, page, title, leaf.section)
            _grids(canvas, page, leaf, worksheet)
            _footer(canvas, page, len(leaves))
        canvas.showPage()
        progress((done + 1) / len(leaves))
    canvas.save()
    return output.getvalue()


def _header(canvas: Canvas, page: Page, title: str, section: str) -> None:
    size = page.heading_size
    baseline, small = page.rule + 0.4 * size, max(0.64 * size, page.text_size)
    taken = regular().width(section, small)
    lines, fitted = bold().fit(title, page.room - (taken and taken + 18), size, 0.6 * size)
    canvas.setFillGray(_BLACK)
    _stack(canvas, bold(), page.left, baseline, lines, fitted)
    regular().draw(canvas, page.right - taken, baseline, section, small)
    canvas.setStrokeGray(_BLACK)
    canvas.setLineWidth(0.6)
    canvas.line(page.left, page.rule, page.right, page.rule)


def _footer(canvas: Canvas, page: Page, pages: int) -> None:
    """Number a page: a sheet in the middle, and a book's page in the corner that a thumb finds."""
    text = str(page.number) if page.gutter else f"{page.number} / {pages}"
    spare = page.room - regular().width(text, page.text_size)
    left = page.left + spare * (page.is_right_hand if page.gutter else 0.5)
    canvas.setFillGray(_QUIET)
    regular().draw(canvas, left, page.foot, text, page.text_size)


def _grids(canvas: Canvas, page: Page, leaf: Leaf, worksheet: bool) -> None:
    """Draw a page's grids, under a worksheet's line for a name and the rules that they need."""
    is_answer, y = leaf.section == ANSWERS, page.rule
    if not is_answer:
        canvas.setFillGray(_BLACK)
        if worksheet:
            y = _name_and_date(canvas, page)
        for paragraph in _rules(leaf.puzzles, always=worksheet):
            y -= 0.4 * page.text_size
            for line in regular().wrap(
                regular().typeset(paragraph, None), page.room, page.text_size
            ):
                y -= LEADING * page.text_size
                regular().draw(canvas, page.left, y, line, page.text_size)
    for slot, puzzle in zip(page.slots(leaf.places, page.rule - y), leaf.puzzles, strict=False):
        if slot.side < _SMALLEST_CELL * puzzle.shape.size:
            raise PrintError(
                f"puzzle {puzzle.number} would be too small to read; "
                "use larger paper, or fewer puzzles a page"
            )
        _caption(canvas, slot, puzzle, "" if is_answer else puzzle.title)
        scene = puzzle.answer() if is_answer else puzzle.question()
        paint_in(canvas, slot, draw(scene, coordinates=False))


def _name_and_date(canvas: Canvas, page: Page) -> float:
    """Draw the lines to write on, and return the height at which they end."""
    size = 1.2 * page.text_size
    y, split = page.rule - 2.8 * size, page.left + 0.64 * page.room
    canvas.setLineWidth(0.5)
    for word, left, right in (("Name", page.left, split - size), ("Date", split, page.right)):
        regular().draw(canvas, left, y, word, size)
        canvas.line(left + regular().width(f"{word}  ", size), y - 1, right, y - 1)
    return y - 0.6 * size


def _rules(puzzles: Sequence[Numbered], always: bool) -> Iterator[str]:
    """Yield each set of rules on a page, after its puzzles' numbers unless all have it."""
    numbers: dict[str, list[str]] = {}
    for puzzle in puzzles:
        text = " ".join(puzzle.shape.sentences) if always else rules_line(puzzle.shape)
        numbers.setdefault(text, []).append(str(puzzle.number))
    for text, own in numbers.items():
        if text:
            yield text if len(numbers) == 1 else f"No. {', '.join(own)}: {text}"


def _caption(canvas: Canvas, slot: Slot, puzzle: Numbered, title: str) -> None:
    """Write the number and the title at the left, and the level at the right."""
    size, small = slot.type_size, 0.82 * slot.type_size
    baseline = slot.top + 0.6 * size
    number, level = str(puzzle.number), puzzle.difficulty.capitalize()
    if slot.side < _ROOM_FOR_A_LEVEL * size:
        level = ""
    title_left = slot.left + bold().width(number, 1.15 * size) + 0.6 * size
    pips_left = _pips(canvas, slot.right, baseline, small, puzzle.difficulty)
    level_left = pips_left - regular().width(f"{level} ", small)
    canvas.setFillGray(_BLACK)
    bold().draw(canvas, slot.left, baseline, number, 1.15 * size)
    if title and level_left - title_left > 3 * size:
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
