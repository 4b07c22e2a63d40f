"""The front of a book: a title page with the rules, and on its back the contents."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import attrs
from reportlab.pdfgen.canvas import Canvas

from sudoku_core.printing.sheets.contents import ANSWERS, Leaf, Numbered
from sudoku_core.printing.sheets.layout import Page
from sudoku_core.printing.sheets.lettering import LEADING, Font, bold, regular
from sudoku_core.text import counted

_PAGES = 2
_SEE_THE_PAGE = "Some puzzles have other rules, which stand at the top of their page."
_LAST_WORDS = ("Each puzzle has exactly one solution.", "The answers are at the back.")


def draw_front(
    canvas: Canvas, paper: Page, leaves: Sequence[Leaf], title: str, author: str
) -> None:
    puzzles = [puzzle for leaf in leaves if leaf.section != ANSWERS for puzzle in leaf.puzzles]
    _title_page(canvas, paper, puzzles, title, author)
    canvas.showPage()
    _contents(canvas, attrs.evolve(paper, number=2), leaves)
    canvas.showPage()


def _title_page(
    canvas: Canvas, page: Page, puzzles: Sequence[Numbered], title: str, author: str
) -> None:
    def centred(font: Font, lines: Sequence[str], size: float, y: float) -> float:
        for line in lines:
            y -= LEADING * size
            font.draw(canvas, page.left + (page.room - font.width(line, size)) / 2, y, line, size)
        return y

    large = min(page.width / 10, page.height / 14)
    y = centred(bold(), *bold().fit(title, page.room, large, 0.6 * large), 0.86 * page.height)
    levels = dict.fromkeys((puzzles[0].difficulty, puzzles[-1].difficulty))
    subtitle = f"{counted(len(puzzles), 'puzzle')}, {' to '.join(levels)}"
    for text in filter(None, (subtitle, author)):
        y = centred(regular(), *regular().fit(text, page.room, 0.42 * large, 0.3 * large), y - 8)

    # The rules stand in the lower half, in type that shrinks until they fit.
    top, size = min(y - large, 0.45 * page.height), 1.2 * page.text_size
    paragraphs = [regular().typeset(sentence) for sentence in (*_rules(puzzles), *_LAST_WORDS)]
    while True:
        blocks = [regular().wrap(paragraph, 0.9 * page.room, size) for paragraph in paragraphs]
        height = size * (LEADING * (sum(map(len, blocks)) + 1.2) + 0.6 * len(blocks))
        if top - height > page.foot + 12 or size < 4:
            break
        size *= 0.9
    y = centred(bold(), ["How to play"], 1.2 * size, top)
    for block in blocks:
        y = centred(regular(), block, size, y - 0.6 * size)


def _rules(puzzles: Sequence[Numbered]) -> list[str]:
    """Return the rules that every puzzle has. If there are others, say where to find them."""
    kinds = list(dict.fromkeys(puzzle.shape.sentences for puzzle in puzzles))
    shared = [sentence for sentence in kinds[0] if all(sentence in kind for kind in kinds)]
    if kinds[0][0] not in shared:
        shared.insert(
            0, "Fill the grid so that no row, column or outlined region repeats a number."
        )
    has_more = any(sentence not in shared for kind in kinds for sentence in kind[1:])
    return [*shared, _SEE_THE_PAGE] if has_more else shared


def _contents(canvas: Canvas, page: Page, leaves: Sequence[Leaf]) -> None:
    size = min(1.25 * page.text_size, page.room / 20, page.height / 30)
    y = 0.75 * page.height
    bold().draw(canvas, page.left, y, "Contents", 1.5 * size)
    y -= size
    numbered = ((n, leaf) for n, leaf in enumerate(leaves, _PAGES + 1) if leaf.puzzles)
    for section, run in groupby(numbered, lambda pair: pair[1].section):
        numbers, own = zip(*run, strict=True)
        first, last = own[0].puzzles[0].number, own[-1].puzzles[-1].number
        span = f"Puzzles {first} to {last}" if last > first else f"Puzzle {first}"
        y -= 2.2 * size
        bold().draw(canvas, page.left, y, section, size)
        regular().draw(canvas, page.left + 6 * size, y, span, size)
        start = str(numbers[0])
        regular().draw(canvas, page.right - regular().width(start, size), y, start, size)
        canvas.setStrokeGray(0.6)
        canvas.setLineWidth(0.35)
        canvas.line(page.left, y - 0.7 * size, page.right, y - 0.7 * size)
