"""Lays out the pages of puzzles, of answers, and of a solve's steps."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial

from sudoku_core.drawing import Picture, Scene, draw
from sudoku_core.errors import PrintError
from sudoku_core.logic import DIFFICULTIES, Step
from sudoku_core.printing.contents import Numbered, Section, level_name
from sudoku_core.printing.document import GREY, WHITE, Document, Pen
from sudoku_core.printing.language import Language
from sudoku_core.printing.layout import PER_PAGE, Page, Slot

# The least side of a cell, in points. Large print has digits of 20 points, and of 18 in answers.
_CELL_TO_WRITE_IN, _LARGE_CELL_TO_WRITE_IN = 22, 33.4
_CELL_TO_READ, _LARGE_CELL_TO_READ = 14, 30
_SMALLEST_CELL = 5
_LARGEST_CLUE = 0.3  # of a cell; a sum in larger type leaves too little room for the digit
_ROOM_FOR_A_LEVEL = 10  # the width of a caption with the level's name, in type sizes
_NAME_AND_DATE = 4.1  # the height of a worksheet's first line, in type sizes
_STEPS_A_PAGE = 3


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
            credit = language("by {setter}", setter=puzzle.setter) if puzzle.setter else ""
            _caption(document, slot, puzzle, f"{puzzle.title} {credit}".strip())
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
    heading = " ".join([puzzle.title or "The puzzle", puzzle.setter and f"by {puzzle.setter}"])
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
    return max(cell, page.least_type / _smallest_type(picture)) * _extent(picture)


def _extent(picture: Picture) -> float:
    return max(picture.bounds.width, picture.bounds.height)


def _smallest_type(picture: Picture) -> float:
    return min((getattr(figure, "size", 1.0) or 1.0 for figure in picture.figures), default=1.0)


def _question(puzzle: Numbered, slot: Slot, page: Page) -> Picture:
    """Draw a puzzle, with its clues enlarged as far as the page's least type asks."""
    picture = draw(puzzle.question(), coordinates=False)
    least = page.least_type * _extent(picture) / slot.side
    if least <= _smallest_type(picture):
        return picture
    return draw(puzzle.question(), coordinates=False, least_type=least)


def _answer(puzzle: Numbered, slot: Slot, page: Page) -> Picture:
    """Draw an answer, without its rules if their sums or other clues would be too small."""
    picture = draw(puzzle.answer(), coordinates=False)
    if _smallest_type(picture) * slot.side / _extent(picture) >= page.least_type:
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
    level = (
        level_name(puzzle.level, document.words) if slot.side >= _ROOM_FOR_A_LEVEL * size else ""
    )
    left = slot.left + bold.width(number, 1.15 * size) + 0.6 * size
    end = right - regular.width(f"{level} ", small)
    document.text((slot.left, baseline), number, 1.15 * size, bold=True)
    if end - left > 3 * size:
        document.fitted((left, baseline), title, end - left - size, 0.9 * size)

    def show_level(pen: Pen) -> None:
        pen.set((end, baseline), level, regular, small, 0, GREY)
        for rank in range(len(dots)):
            at = right + (rank + 0.66) * pitch, baseline + 0.32 * small
            pen.disc(
                at, 0.24 * small, GREY if rank <= dots.index(puzzle.level) else WHITE, GREY, 0.5
            )

    document.add(show_level)
