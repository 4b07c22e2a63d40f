"""Make a PDF: check what is asked, prove and rate each puzzle, and write the file."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import islice
from os import PathLike
from typing import Any, BinaryIO

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import FormatError, GridError, OptionError, PrintError, PuzzleError
from sudoku_core.files import check_writable, write_file
from sudoku_core.formats import Record
from sudoku_core.generating import generate_many
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.logic import Step, explain
from sudoku_core.logic.solves import quick_level
from sudoku_core.printing import pages
from sudoku_core.printing.document import Document
from sudoku_core.printing.fonts import Fonts, fonts_for
from sudoku_core.printing.language import Language
from sudoku_core.printing.layout import MAX_PUZZLES, MM, PER_PAGE, Page, paper_size
from sudoku_core.printing.pages import Numbered, Section
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving import Repeats
from sudoku_core.text import unknown
from sudoku_core.watching import for_at_most

_FEWEST_PAGES = 24  # print on demand binds no thinner book
_LONGEST_TITLE = 500  # characters; more than any page has room for

Printable = GridLike | Record | tuple[Record, Puzzle]
Target = str | PathLike[str] | BinaryIO


def write_pdf(
    puzzles: Iterable[Printable],
    path: Target,
    *,
    title: str = "",
    per_page: int | None = 4,
    paper: str = "a4",
    solutions: bool = False,
    progress: Callable[[float], object] | None = None,
    sections: bool = False,
    book: bool = False,
    author: str = "",
    copyright: str = "",
    large_print: bool = False,
    worksheet: bool = False,
    language: str = "en",
    font: str | PathLike[str] | None = None,
    time_limit: float | None = None,
) -> tuple[str, ...]:
    """Write numbered puzzles with their levels, and with `solutions` their answers, as a PDF.

    A `Record` brings its own title, and paired with its `Puzzle` is not proven again. With no
    `per_page`, a page has as many as leave room to write. `sections` sorts the puzzles by kind and
    level, and leaves out repeats. A `book` has sections, answers, front pages and mirrored margins;
    `copyright` replaces the words of its copyright page, and one that is too short to bind gives a
    `UserWarning`. A `worksheet` has the rules, and a line for a name and a date.

    The result has a message for each thing that is left out, such as a level that takes more than
    `time_limit` seconds to find. `progress` is called with the share of the work that is done, from
    0 to 1. On any error, also one that `progress` raises, `path` is left as it was. It may be a
    binary file too.
    """
    size, words = paper_size(paper), Language(language)
    if per_page is not None and (isinstance(per_page, bool | float) or per_page not in PER_PAGE):
        raise unknown("number of puzzles a page", per_page, PER_PAGE)
    write = _writer(path)
    named = {"title": title or words("Sudoku"), "author": author, "copyright": copyright}
    _fonts(named, [], "", font)  # what cannot be printed is refused before the slow work
    report, sections = progress or (lambda share: None), sections or book
    numbered, messages = _numbered(_bounded(puzzles), sections, time_limit, report)
    fonts = _fonts(named, numbered, words.all_text, font)
    numbered = [_printable(own, fonts, messages) for own in numbered]
    parts = pages.sections_of(numbered, words) if sections else [Section("", numbered)]
    # What a binding takes grows with the book, past what print on demand asks for.
    page = Page(size, min(6 + 0.025 * len(numbered), 18) * MM if book else 0, large_print)
    document = Document(page, fonts, named["title"][:_LONGEST_TITLE].strip() or "Sudoku", words)
    starts = []
    for part in parts:
        starts.append((part, len(document.sheets) + 1))
        pages.add_puzzles(document, part, per_page, worksheet)
        document.end_part()
    if solutions or book:
        every = [own for part in parts for own in part.puzzles]
        unsolved = (own.number for own in every if not own.puzzle.has_solution)
        messages += (f"puzzle {n} has no answer, since its setter gives none" for n in unsolved)
        if solved := [own for own in every if own.puzzle.has_solution]:
            starts.append((Section(words("Answers"), solved), len(document.sheets) + 1))
            pages.add_answers(document, starts[-1][0])
            document.end_part()
    if book:
        pages.add_front(document, starts, author, copyright)
    write(document.painted(author, lambda share: report(0.5 + share / 2)))
    if book and len(document.sheets) < _FEWEST_PAGES:
        warnings.warn(
            f"the book has {len(document.sheets)} pages, and print on demand binds none under "
            f"{_FEWEST_PAGES}; add puzzles, or put fewer on a page",
            stacklevel=2,
        )
    return tuple(messages)


def write_handout(
    puzzle: Printable,
    path: Target,
    *,
    title: str = "",
    paper: str = "a4",
    steps: Sequence[Step] | None = None,
) -> None:
    """Write a solve as a PDF, with each step's picture beside its words.

    The `steps` are those that `explain` gives, unless they are passed.
    """
    size = paper_size(paper)
    write = _writer(path)
    record, proven = _proven(puzzle, 1)
    steps = explain(proven) if steps is None else steps
    own = Numbered(1, proven, "", record.title if record else "", record)
    fonts = _fonts({"title": title}, [own], " ".join(step.text for step in steps), None)
    title = title[:_LONGEST_TITLE] or "Sudoku, step by step"
    document = Document(Page(size), fonts, title, Language("en"))
    pages.add_steps(document, own, steps)
    write(document.painted("", lambda share: None))


def generate_sections(
    count: int, difficulties: Iterable[str | None], seed: int | str | None = None, **kind: Any
) -> Iterator[Puzzle]:
    """Return `count` new puzzles of each level in turn, made lazily, with no repeat in disguise.

    No two 9x9 puzzles are equivalent or share a solution. `kind` is passed to `generate_many`.
    """
    return generate_many(count, seed=seed, difficulty=difficulties, distinct=True, **kind)


def _is_told_whole(shape: Shape) -> bool:
    """Say whether print shows all of a puzzle's rules: in its setter's words, if not in ours."""
    return shape.only_prose_or_drawings or bool(shape.prose)


def printable_puzzle(item: GridLike) -> Puzzle:
    """Return a puzzle that loses no rule in print, or raise what keeps it from being one."""
    grid = as_grid(item)
    return Puzzle.as_published(grid) if _is_told_whole(grid.shape) else Puzzle(grid)


def _writer(path: Target) -> Callable[[bytes], object]:
    """Return what writes the file, but raise now what would stop the work at its end."""
    try:
        for module in ("reportlab", "pymupdf_fonts"):
            import_module(module)
    # The fonts' package raises ValueError on a Python that was built without lzma.
    except (ImportError, ValueError) as error:
        raise PrintError(
            f"a PDF needs the core's pdf extra ({error}); "
            "install again from the project's folder, with pip install 'packages/sudoku-core[pdf]'"
        ) from None
    if not isinstance(path, str | PathLike):
        return path.write
    check_writable(path)
    return partial(write_file, path)


def _fonts(
    named: dict[str, str], puzzles: list[Numbered], more: str, path: str | PathLike[str] | None
) -> Fonts:
    """Return the fonts for all that is said, or raise if they lack some of a `named` text."""
    for what, text in named.items():
        if not isinstance(text, str):
            raise OptionError(f"the {what} is a text, not {text!r:.40}")
    said = (f"{own.title} {own.words()}" for own in puzzles)
    fonts = fonts_for(" ".join([*named.values(), more, *said]), path)
    for what, text in named.items():
        if cause := fonts.regular.lacks(text):
            raise PrintError(f"the {what} cannot be printed: {cause}")
    return fonts


def _printable(puzzle: Numbered, fonts: Fonts, messages: list[str]) -> Numbered:
    """Return a puzzle without a title that the fonts lack, and tell of all that they lack."""
    place = _place(puzzle.record, puzzle.number)
    if cause := fonts.regular.lacks(puzzle.words()):
        messages.append(f"{place}: a square is printed for a character: {cause}")
    if cause := fonts.regular.lacks(puzzle.title):
        messages.append(f"{place}: the title is left out: {cause}")
        return attrs.evolve(puzzle, title="")
    return puzzle


def _numbered(
    items: list[Printable], once: bool, seconds: float | None, report: Callable[[float], object]
) -> tuple[list[Numbered], list[str]]:
    """Prove and rate the puzzles. Return them, and a message for each that is left out."""
    numbered, messages, repeats = [], [], Repeats()
    for number, item in enumerate(items, 1):
        record, puzzle = _proven(item, number)
        is_compared = once and puzzle.is_proven
        if is_compared and not repeats.is_new(puzzle.givens, puzzle.solution, even_disguised=False):
            cause = "it is an earlier puzzle again, or has its solution"
            messages.append(f"{_place(record, number)}: left out: {cause}")
            continue
        title, level = record.title[:_LONGEST_TITLE] if record else "", ""
        with for_at_most(seconds):
            level = quick_level(puzzle.givens) if puzzle.is_proven else ""
        if puzzle.is_proven and not level:
            messages.append(f"{_place(record, number)}: the level is left out: time ran out")
        numbered.append(Numbered(number, puzzle, level, title, record))
        report(number / len(items) / 2)  # painting the pages takes the other half of the time
    return numbered, messages


def _bounded(puzzles: Iterable[Printable]) -> list[Printable]:
    if isinstance(puzzles, Puzzle | Grid | Record | str):
        return [puzzles]
    items = list(islice(puzzles, MAX_PUZZLES + 1))
    if not items:
        raise PrintError("there are no puzzles to print")
    if len(items) > MAX_PUZZLES:
        raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print them in parts")
    return items


def _proven(item: Any, number: int) -> tuple[Record | None, Puzzle]:
    match item:
        case Puzzle() if item.is_proven or _is_told_whole(item.shape):
            return None, item
        case (Record() as record, Puzzle() as puzzle):
            return record, _proven(puzzle, number)[1]
        case Record(error=FormatError() as fault):
            raise fault
    own = item if isinstance(item, Record) else None
    try:
        return own, printable_puzzle(item)
    except FormatError as error:
        raise FormatError(error.cause, _place(own, number)) from None
    except (PuzzleError, GridError) as error:
        error.args = (f"{_place(own, number)}: {error}",)
        raise


def _place(record: Record | None, number: int) -> str:
    return record.place if record and record.source else f"puzzle {number}"
