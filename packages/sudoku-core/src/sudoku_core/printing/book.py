"""The front of a book: its title page, copyright page, contents and rules."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

from sudoku_core.logic import DIFFICULTIES
from sudoku_core.printing.contents import Numbered, Section, kind_name, level_name
from sudoku_core.printing.document import PALE, Document


def add_front(
    body: Document, starts: Sequence[tuple[Section, int]], author: str, notice: str
) -> None:
    """Put the front pages before a book's `body`, in which each section starts on some page."""
    puzzles = list({own.number: own for section, _ in starts for own in section.puzzles}.values())

    def front(pages: int) -> Document:
        document = Document(body.page, body.fonts, body.title, body.words)
        _title_page(document, puzzles, author)
        _copyright_page(document, puzzles, author, notice)
        _contents(document, [(section, pages + page) for section, page in starts])
        _how_to_play(document, puzzles)
        document.end_part()
        return document

    body.sheets[:0] = front(len(front(0).sheets)).sheets


def _title_page(document: Document, puzzles: Sequence[Numbered], author: str) -> None:
    document.new_page()
    page, large = document.page, min(document.page.width / 10, document.page.height / 14)
    middle, y = page.left + page.room / 2, 0.66 * page.height
    document.fitted((middle, y), document.title, page.room, large, bold=True, align=0.5)
    document.line(middle - page.room / 4, middle + page.room / 4, y - 0.6 * large)
    levels = [level for level in DIFFICULTIES if any(own.level == level for own in puzzles)]
    span = " \N{EN DASH} ".join(
        level_name(own, document.words) for own in levels[:1] + levels[1:][-1:]
    )
    count = document.words.counted("{count} puzzle", "{count} puzzles", len(puzzles))
    document.y = y - 0.8 * large
    for text in (count, span):
        document.paragraph(text, max(0.42 * large, page.least_type), align=0.5)
    document.fitted((middle, 0.25 * page.height), author, page.room, 0.5 * large, align=0.5)


def _copyright_page(
    document: Document, puzzles: Sequence[Numbered], author: str, notice: str
) -> None:
    lines = notice.splitlines() or [
        document.title[:200],
        f"© {date.today().year} {author[:200]}",
        document.words("All rights reserved."),
    ]
    if any(puzzle.setter for puzzle in puzzles):
        lines.append(document.words("A puzzle that names its setter belongs to that setter."))
    document.new_page()
    page = document.page
    document.y = min(page.rule, page.margin + 2 + document.height_of(lines, page.text_size))
    for line in lines:
        document.paragraph(line, page.text_size)


def _contents(document: Document, starts: Sequence[tuple[Section, int]]) -> None:
    document.new_page(document.words("Contents"))
    least = document.page.text_size
    size = max(min(1.25 * least, document.page.room / 28), least)
    document.y -= size
    for (name, puzzles), start in starts:
        first, last = puzzles[0].number, puzzles[-1].number
        numbers = first if first == last else f"{first}\N{EN DASH}{last}"
        span = document.words("No. {numbers}", numbers=numbers)
        document.make_room(3.3 * size)
        document.y -= 2.6 * size
        page, y = document.page, document.y
        room = page.room - 5 * size - document.fonts.regular.width(span, size)
        document.fitted((page.left, y), name, room, size, bold=True)
        document.text((page.right - 4 * size, y), span, size, align=1)
        document.text((page.right, y), str(start), size, align=1)
        document.line(page.left, page.right, y - 0.7 * size, PALE)


def _how_to_play(document: Document, puzzles: Sequence[Numbered]) -> None:
    """State the rules that all puzzles of a kind have, and what holds for the whole book."""
    document.new_page(document.words("How to play"))
    size = 1.15 * document.page.text_size
    for kind in dict.fromkeys(puzzle.kind for puzzle in puzzles):
        shapes = [puzzle.shape for puzzle in puzzles if puzzle.kind == kind]
        lists = list(dict.fromkeys(() if own.prose else own.sentences for own in shapes))
        shared = [said for said in lists[0] if all(said in own for own in lists)]
        rules = list(map(document.words.rule, shared))
        if len(lists) > 1 or not shared:
            rules.append(document.words("A puzzle's own rules stand at the top of its page."))
        document.make_room(6 * size)
        document.y -= size
        document.paragraph(kind_name(kind, document.words), size, bold=True)
        document.paragraph(" ".join(rules), size)
    document.y -= size
    if all(puzzle.puzzle.is_proven for puzzle in puzzles):
        document.paragraph(document.words("Each puzzle has exactly one solution."), size)
    if any(puzzle.puzzle.has_solution for puzzle in puzzles):
        document.paragraph(document.words("The answers are at the back."), size)
