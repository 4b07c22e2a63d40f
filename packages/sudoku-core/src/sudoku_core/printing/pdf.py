"""Make a PDF of puzzles: check what is asked, rate each puzzle, and write the file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from os import PathLike
from typing import BinaryIO

from sudoku_core.errors import FormatError, PrintError, PuzzleError
from sudoku_core.formats import Record
from sudoku_core.formats.replacing import replacing
from sudoku_core.grid import Grid
from sudoku_core.printing.extra import require_extra
from sudoku_core.printing.layout import PAPERS, PER_PAGE, Page
from sudoku_core.puzzle import Puzzle
from sudoku_core.text import unknown

MAX_PUZZLES = 5000
"""The most puzzles that one PDF holds."""

_RATING_SHARE = 0.5  # of the time; drawing the pages takes the rest

Printable = Puzzle | Grid | Record | str


def write_pdf(
    puzzles: Iterable[Printable],
    path: str | PathLike[str] | BinaryIO,
    *,
    title: str = "",
    per_page: int = 4,
    paper: str = "a4",
    solutions: bool = False,
    progress: Callable[[float], object] | None = None,
) -> tuple[str, ...]:
    """Write numbered puzzles with their levels, and with `solutions` their answers, as a PDF.

    A `Record` brings its own title. One that the font cannot print is left out, and the result
    has a message for each such title; a `title` that cannot be printed is a `PrintError`.
    `progress` is called with the share of the work that is done, from 0 to 1. On any error, also
    one that `progress` raises, `path` is left as it was. It may be a binary file too.
    """
    if paper not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    if type(per_page) is not int or per_page not in PER_PAGE:
        raise unknown("number of puzzles a page", per_page, PER_PAGE)
    require_extra("a PDF", "reportlab")
    # These come late so that drawing an SVG needs neither ReportLab nor the time to load it.
    from sudoku_core.printing.lettering import bold, regular
    from sudoku_core.printing.levels import difficulty_of
    from sudoku_core.printing.pages import Entry, draw_book

    try:
        heading = bold().typeset(title) or "Sudoku"
    except PrintError as error:
        raise PrintError(f"the title cannot be printed: {error}") from None
    report = progress or (lambda share: None)
    # Opened first, so that a path that cannot be written fails before the slow work.
    with _opened(path) as file:
        items, entries, messages = _bounded(puzzles), [], []
        for number, item in enumerate(items, 1):
            puzzle = _proven(item, number)
            try:
                own_title = regular().typeset(item.title) if isinstance(item, Record) else ""
            except PrintError as error:
                own_title = ""
                messages.append(f"{_place(item, number)}: the title is left out: {error}")
            entries.append(Entry(number, puzzle, difficulty_of(puzzle), own_title))
            report(_RATING_SHARE * number / len(items))
        book = draw_book(
            entries,
            Page.of(paper),
            title=heading,
            per_page=per_page,
            solutions=solutions,
            progress=lambda drawn: report(_RATING_SHARE + (1 - _RATING_SHARE) * drawn),
        )
        file.write(book)
    return tuple(messages)


def _bounded(puzzles: Iterable[Printable]) -> list[Printable]:
    if isinstance(puzzles, Printable):
        return [puzzles]
    items = list(islice(puzzles, MAX_PUZZLES + 1))
    if not items:
        raise PrintError("there are no puzzles to print")
    if len(items) > MAX_PUZZLES:
        raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print them in parts")
    return items


def _proven(item: Printable, number: int) -> Puzzle:
    if isinstance(item, Puzzle):
        return item
    if isinstance(item, Record) and item.error:
        raise item.error
    try:
        return Puzzle((item.grid or "") if isinstance(item, Record) else item)
    except PuzzleError as error:
        raise type(error)(f"{_place(item, number)}: {error}") from None
    except FormatError as error:
        raise FormatError(error.cause, _place(item, number)) from None


def _place(item: object, number: int) -> str:
    if isinstance(item, Record) and item.source:
        return f"{item.source}, line {item.line}"
    return f"puzzle {number}"


@contextmanager
def _opened(path: str | PathLike[str] | BinaryIO) -> Iterator[BinaryIO]:
    if isinstance(path, str | PathLike):
        with replacing(path) as stream:
            yield stream.buffer
    else:
        yield path
