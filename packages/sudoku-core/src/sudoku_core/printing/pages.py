"""What a PDF holds: numbered puzzles in sections, their answers, a book's front, or a solve."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property, partial
from itertools import groupby
from typing import NamedTuple

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.board.squares import Square
from sudoku_core.drawing import Picture, Scene, draw
from sudoku_core.drawing.backdrop import shown_figures
from sudoku_core.errors import PrintError
from sudoku_core.formats import Record
from sudoku_core.logic import DIFFICULTIES, Step
from sudoku_core.printing.document import GREY, PALE, WHITE, Document, Pen
from sudoku_core.printing.language import Language
from sudoku_core.printing.layout import PER_PAGE, Page, Slot
from sudoku_core.puzzle import Puzzle
from sudoku_core.rules import PencilMarks, variant_words

# The least side of a cell, in points. Large print has digits of 20 points, and of 18 in answers.
_CELL_TO_WRITE_IN, _LARGE_CELL_TO_WRITE_IN = 22, 33.4
_CELL_TO_READ, _LARGE_CELL_TO_READ = 14, 30
_SMALLEST_CELL = 5
_LARGEST_CLUE = 0.3  # of a cell; a sum in larger type leaves too little room for the digit
_LEVEL_ROOM = 10  # the width of a caption with the level's name, in type sizes
_NAME_AND_DATE = 4.1  # the height of a worksheet's first line, in type sizes
_STEPS_A_PAGE = 3


@attrs.frozen
class Numbered:
    """A puzzle with what its caption says. Its `record` may have a position to print.

    Its `level` is "" if it cannot be rated, since some of its rules were not read.
    """

    number: int
    puzzle: Puzzle
    level: str
    title: str
    record: Record | None

    @cached_property
    def shape(self) -> Shape:
        """The puzzle's shape, less the rules that the candidates in print stand for."""
        shape = self.puzzle.shape
        if not (self.record and self.record.candidates):
            return shape
        return attrs.evolve(shape, rules=[r for r in shape.rules if not isinstance(r, PencilMarks)])

    @property
    def kind(self) -> tuple[str, int]:
        """The variant and the size. All puzzles with a setter's own rules are of one kind."""
        return ("custom", 9) if self.shape.prose else (self.shape.variant, self.shape.size)

    def credit(self, language: Language) -> str:
        return self.shape.author and language("by {setter}", setter=self.shape.author)

    def rules(self, language: Language, *, always: bool = False) -> list[str]:
        """Return the paragraphs of its rules. A classic puzzle has none, unless `always`."""
        shape = self.shape
        if shape.prose:
            return [line for line in shape.prose.splitlines() if line.strip()]
        is_said = always or not shape.needs_no_telling
        return [" ".join(map(language.rule, shape.sentences))] if is_said else []

    def words(self) -> str:
        """Return all that its setter's name, its rules and its drawings say."""
        shape, figures = self.shape, shown_figures(self.shape)
        drawn = (getattr(figure, "text", "") + getattr(figure, "label", "") for figure in figures)
        return " ".join([shape.author, shape.prose, shape.variant, *shape.sentences, *drawn])

    def question(self) -> Scene:
        shape, givens, record = self.shape, self.puzzle.givens.cells, self.record
        digits = record.entries.cells if record and record.entries else givens
        notes = record.candidates if record and record.candidates else [frozenset()] * len(givens)
        squares = tuple(map(Square, shape.cells, digits, map(bool, givens), notes))
        return Scene(shape=shape, squares=squares)

    def answer(self, *, bare: bool = False) -> Scene:
        """Show the solution, with its rules unless it is to be `bare` or fog hides them."""
        shape, givens = self.shape, self.puzzle.givens.cells
        if bare or shape.has_fog:
            shape = attrs.evolve(shape, rules=())
        squares = tuple(map(Square, shape.cells, self.puzzle.solution.cells, map(bool, givens)))
        # Givens are shaded for a photocopier, unless a rule may shade cells.
        shaded = {} if shape.rules else {square.cell: 1.0 for square in squares if square.given}
        return Scene(shape=shape, squares=squares, heat=shaded)


class Section(NamedTuple):
    """Puzzles that start on a new page, under a name."""

    name: str
    puzzles: Sequence[Numbered]


def sections_of(puzzles: Sequence[Numbered], language: Language) -> list[Section]:
    """Sort puzzles by kind, in the order first met, and by rising level. Number them again."""
    kinds = {kind: rank for rank, kind in enumerate(dict.fromkeys(own.kind for own in puzzles))}
    levels = (*DIFFICULTIES, "")

    def place(puzzle: Numbered) -> tuple[int, int]:
        return kinds[puzzle.kind], levels.index(puzzle.level)

    def section(run: list[Numbered]) -> Section:
        kind, level = run[0].kind, run[0].level
        named = _kind_name(kind, language) if list(kinds) != [("", 9)] else ""
        return Section(" · ".join(filter(None, (named, language(level.capitalize())))), run)

    ordered = (attrs.evolve(own, number=n) for n, own in enumerate(sorted(puzzles, key=place), 1))
    return [section(list(run)) for _, run in groupby(ordered, place)]


def _kind_name(kind: tuple[str, int], language: Language) -> str:
    """Return a name such as `Classic` or `Killer + Diagonal 6x6`."""
    variant, size = kind
    names = (language.rule(variant_words(name)) for name in variant.split() or [""])
    return " + ".join(names) + (f" {size}x{size}" if size != 9 else "")


def add_puzzles(
    document: Document, section: Section, per_page: int | None, worksheet: bool
) -> None:
    """Add pages of puzzles, each under the rules that it needs."""
    size, language = document.page.text_size, document.words

    def rules(puzzles: Sequence[Numbered]) -> list[str]:
        opens_section = bool(document.page.gutter) and puzzles[0] is section.puzzles[0]
        return list(_rules(puzzles, language, always=worksheet or opens_section))

    def fits(count: int) -> bool:
        for puzzles in _in_runs(section.puzzles, count):
            taken = document.height_of(rules(puzzles), size) + _NAME_AND_DATE * size * worksheet
            side = document.page.slots(count, document.page.rule - taken)[0].side
            if any(side < _side_needed(own.question(), document.page) for own in puzzles):
                return False
        return True

    is_alone = document.page.large_print or any(own.shape.prose for own in section.puzzles)
    count = per_page or (1 if is_alone else 4)
    if per_page is None or document.page.least_type:
        count = next((n for n in PER_PAGE[::-1] if 1 < n <= count and fits(n)), 1)
    for puzzles in _in_runs(section.puzzles, count):
        document.new_page(section.name)
        if worksheet:
            _name_and_date(document)
        for paragraph in rules(puzzles):
            document.paragraph(paragraph, size)
        if puzzles[0].shape.prose:  # long rules leave the grid the next page
            document.make_room(0.55 * (document.page.rule - document.page.margin))
        for slot, puzzle in zip(document.page.slots(count, document.y), puzzles, strict=False):
            _caption(document, slot, puzzle, f"{puzzle.title} {puzzle.credit(language)}".strip())
            document.picture(slot, partial(_question, puzzle, slot, document.page))


def add_answers(document: Document, section: Section) -> None:
    """Add pages of answers, with as many on each as can be read."""
    page = document.page
    least = _LARGE_CELL_TO_READ if page.large_print else _CELL_TO_READ
    side = least * max(puzzle.shape.size for puzzle in section.puzzles)
    counts = (*PER_PAGE, 12) if len(section.puzzles) > 6 else PER_PAGE
    count = max((n for n in counts if page.slots(n, page.rule)[0].side >= side), default=1)
    for puzzles in _in_runs(section.puzzles, count):
        document.new_page(section.name)
        for slot, puzzle in zip(document.page.slots(count, page.rule), puzzles, strict=False):
            _caption(document, slot, puzzle, "")
            document.picture(slot, partial(_answer, puzzle, slot, page))


def add_steps(document: Document, puzzle: Numbered, steps: Sequence[Step]) -> None:
    """Add a handout: the puzzle and its rules, and then each step's picture beside its words."""
    page, size = document.page, document.page.text_size
    side = min(page.room / 2, (page.rule - page.margin) / _STEPS_A_PAGE - 1.1 * size)
    indent = side + 1.5 * size

    def add(scene: Scene, inks: str, heading: str, paragraphs: Sequence[str]) -> None:
        needed = max(side, document.height_of([heading, *paragraphs], 1.1 * size, indent))
        document.make_room(min(needed, 2 * side) + size)
        document.y -= size
        slot = Slot(page.left, document.y, side, size)
        sheet = document.sheets[-1]
        document.picture(slot, partial(draw, scene), inks)
        document.paragraph(heading, 1.1 * size, bold=True, indent=indent)
        for paragraph in paragraphs:
            document.paragraph(paragraph, size, indent=indent)
        if document.sheets[-1] is sheet:
            document.y = min(document.y, slot.top - side)

    document.new_page("")
    heading = f"{puzzle.title or 'The puzzle'} {puzzle.credit(document.words)}"
    add(puzzle.question(), "print", heading, puzzle.rules(document.words, always=True))
    for number, step in enumerate(steps, 1):
        add(Scene.of_step(step), "light", f"Step {number}", [*step.paragraphs, step.move])


def _in_runs(puzzles: Sequence[Numbered], count: int) -> Iterator[Sequence[Numbered]]:
    return (puzzles[start : start + count] for start in range(0, len(puzzles), count))


def _side_needed(scene: Scene, page: Page) -> float:
    """Return the least side of a grid that can be written in, and whose clues can be read."""
    cell = _LARGE_CELL_TO_WRITE_IN if page.large_print else _CELL_TO_WRITE_IN
    if not (scene.shape.rules or any(square.notes for square in scene.squares)):
        return cell * scene.shape.size
    picture = draw(scene, coordinates=False, least_type=_LARGEST_CLUE)
    return max(cell, page.least_type / _smallest_type(picture)) * picture.side


def _smallest_type(picture: Picture) -> float:
    return min((getattr(figure, "size", 1.0) or 1.0 for figure in picture.figures), default=1.0)


def _question(puzzle: Numbered, slot: Slot, page: Page) -> Picture:
    """Draw a puzzle, with its clues enlarged as far as the page's least type asks."""
    picture = draw(puzzle.question(), coordinates=False)
    least = page.least_type * picture.side / slot.side
    if least <= _smallest_type(picture):
        return picture
    return draw(puzzle.question(), coordinates=False, least_type=least)


def _answer(puzzle: Numbered, slot: Slot, page: Page) -> Picture:
    """Draw an answer, without its rules if their sums or other clues would be too small."""
    picture = draw(puzzle.answer(), coordinates=False)
    if _smallest_type(picture) * slot.side / picture.side >= page.least_type:
        return picture
    return draw(puzzle.answer(bare=True), coordinates=False)


def _name_and_date(document: Document) -> None:
    page, size = document.page, 1.2 * document.page.text_size
    y, split = page.rule - 2.8 * size, page.left + 0.64 * page.room
    for word, left, right in (("Name", page.left, split - size), ("Date", split, page.right)):
        document.text((left, y), said := document.words(word), size)
        document.line(left + document.fonts.regular.width(f"{said}  ", size), right, y - 1)
    document.y -= _NAME_AND_DATE * page.text_size


def _rules(puzzles: Sequence[Numbered], language: Language, always: bool) -> Iterator[str]:
    """Yield each set of rules on a page, after its puzzles' numbers unless all have it."""
    numbers: dict[tuple[str, ...], list[str]] = {}
    for puzzle in puzzles:
        paragraphs = tuple(puzzle.rules(language, always=always))
        numbers.setdefault(paragraphs, []).append(str(puzzle.number))
    for paragraphs, own in numbers.items():
        if paragraphs and len(numbers) > 1:
            yield language("No. {numbers}: {rules}", numbers=", ".join(own), rules=paragraphs[0])
            yield from paragraphs[1:]
        else:
            yield from paragraphs


def _caption(document: Document, slot: Slot, puzzle: Numbered, title: str) -> None:
    """Write the number and the title at the left, and the level at the right, with its dots."""
    if slot.side < _SMALLEST_CELL * puzzle.shape.size:
        raise PrintError(
            f"puzzle {puzzle.number} would be too small to read; "
            "use larger paper, or fewer puzzles a page"
        )
    size, number, (regular, bold) = slot.type_size, str(puzzle.number), document.fonts
    small, baseline = max(0.82 * size, document.page.least_type), slot.top + 0.6 * size
    dots, pitch = DIFFICULTIES if puzzle.level else (), 0.62 * small
    right = slot.left + slot.side - len(dots) * pitch
    level = document.words(puzzle.level.capitalize()) if slot.side >= _LEVEL_ROOM * size else ""
    left = slot.left + bold.width(number, 1.15 * size) + 0.6 * size
    end = right - regular.width(f"{level} ", small)
    document.text((slot.left, baseline), number, 1.15 * size, bold=True)
    if end - left > 3 * size:
        document.fitted((left, baseline), title, end - left - size, 0.9 * size)

    def show_level(pen: Pen) -> None:
        pen.set((end, baseline), level, regular, small, 0, GREY)
        for rank in range(len(dots)):
            at = right + (rank + 0.66) * pitch, baseline + 0.32 * small
            inside = GREY if rank <= dots.index(puzzle.level) else WHITE
            pen.disc(at, 0.24 * small, inside, GREY, 0.5)

    document.add(show_level)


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
    ends = (document.words(level.capitalize()) for level in levels[:1] + levels[1:][-1:])
    count = document.words.counted("{count} puzzle", "{count} puzzles", len(puzzles))
    document.y = y - 0.8 * large
    for text in (count, " \N{EN DASH} ".join(ends)):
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
    if any(puzzle.shape.author for puzzle in puzzles):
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
        document.paragraph(_kind_name(kind, document.words), size, bold=True)
        document.paragraph(" ".join(rules), size)
    document.y -= size
    if all(puzzle.puzzle.is_proven for puzzle in puzzles):
        document.paragraph(document.words("Each puzzle has exactly one solution."), size)
    if any(puzzle.puzzle.has_solution for puzzle in puzzles):
        document.paragraph(document.words("The answers are at the back."), size)
