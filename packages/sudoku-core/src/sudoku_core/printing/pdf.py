"""Make a PDF of puzzles: check what is asked, rate each puzzle, and write the file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO

from sudoku_core.arguments import GridLike
from sudoku_core.errors import FormatError, GridError, OptionError, PrintError, PuzzleError
from sudoku_core.formats import Record
from sudoku_core.formats.replacing import replacing
from sudoku_core.grid import Grid
from sudoku_core.printing.extra import require_extra
from sudoku_core.printing.sheets.layout import PER_PAGE, Page, gutter_for
from sudoku_core.printing.sheets.paper import paper_size
from sudoku_core.printing.sheets.sections import Repeats
from sudoku_core.puzzle import Puzzle
from sudoku_core.text import unknown

if TYPE_CHECKING:
    from sudoku_core.printing.sheets.contents import Numbered

MAX_PUZZLES = 5000
"""The most puzzles that one PDF holds."""

_RATING_SHARE = 0.5  # of the time; drawing the pages takes the rest

Printable = GridLike | Record | tuple[Record, Puzzle]


def write_pdf(
    puzzles: Iterable[Printable],
    path: str | PathLike[str] | BinaryIO,
    *,
    title: str = "",
    per_page: int | None = 4,
    paper: str = "a4",
    solutions: bool = False,
    progress: Callable[[float], object] | None = None,
    sections: bool = False,
    book: bool = False,
    author: str = "",
    large_print: bool = False,
    worksheet: bool = False,
) -> tuple[str, ...]:
    """Write numbered puzzles with their levels, and with `solutions` their answers, as a PDF.

    A `Record` brings its own title, and paired with its `Puzzle` is not proven again. With no
    `per_page`, a page has as many as leave room to write. `sections` sorts the puzzles by level
    and leaves out repeats. A `book` has sections, answers, a title page and mirrored margins. A
    `worksheet` has the rules, and a line for a name and a date.

    The result has a message for each puzzle, or title of one, that is left out. `progress` is
    called with the share of the work that is done, from 0 to 1. On any error, also one that
    `progress` raises, `path` is left as it was. It may be a binary file too.
    """
    size = paper_size(paper)
    if per_page is not None and (isinstance(per_page, bool | float) or per_page not in PER_PAGE):
        raise unknown("number of puzzles a page", per_page, PER_PAGE)
    require_extra("a PDF", "reportlab")
    # These come late so that drawing an SVG needs neither ReportLab nor the time to load it.
    from sudoku_core.printing.sheets.contents import by_level, leaves
    from sudoku_core.printing.sheets.pages import draw_pages

    title, author = _typeset(title, "title") or "Sudoku", _typeset(author, "author")
    report, sections = progress or (lambda share: None), sections or book
    with _writer(path) as write:
        numbered, messages = _numbered(_bounded(puzzles), sections, report)
        if sections:
            numbered = by_level(numbered)
        page = Page(*size, gutter_for(len(numbered)) if book else 0, large_print)
        write(
            draw_pages(
                list(leaves(numbered, page, per_page, sections, solutions or book)),
                page,
                title=title,
                author=author,
                worksheet=worksheet,
                progress=lambda drawn: report(_RATING_SHARE + (1 - _RATING_SHARE) * drawn),
            )
        )
    return tuple(messages)


def _typeset(text: str, what: str) -> str:
    from sudoku_core.printing.sheets.lettering import bold

    if not isinstance(text, str):
        raise OptionError(f"the {what} is a text, not {text!r:.40}")
    try:
        return bold().typeset(text)
    except PrintError as error:
        raise PrintError(f"the {what} cannot be printed: {error}") from None


def _numbered(
    items: list[Printable], once_each: bool, report: Callable[[float], object]
) -> tuple[list[Numbered], list[str]]:
    """Prove and rate the puzzles. Return them, and a message for whatever is left out."""
    from sudoku_core.printing.sheets.contents import Numbered, difficulty_of
    from sudoku_core.printing.sheets.lettering import regular

    numbered, messages, repeats = [], [], Repeats()
    for number, item in enumerate(items, 1):
        record, puzzle = _proven(item, number)
        place, title = _place(record, number), ""
        if once_each and not repeats.is_new(puzzle):
            messages.append(
                f"{place}: left out: it is an earlier puzzle again, or has its solution"
            )
            continue
        try:
            title = regular().typeset(record.title) if record else ""
        except PrintError as error:
            messages.append(f"{place}: the title is left out: {error}")
        numbered.append(Numbered(number, puzzle, difficulty_of(puzzle), title, record))
        report(_RATING_SHARE * number / len(items))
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
        case Puzzle():
            return None, item
        case (Record() as record, Puzzle() as puzzle):
            return record, puzzle
        case Record(error=FormatError() as fault):
            raise fault
    own = item if isinstance(item, Record) else None
    try:
        return own, Puzzle((own.grid or "") if own else item)
    except FormatError as error:
        raise FormatError(error.cause, _place(own, number)) from None
    except (PuzzleError, GridError) as error:
        raise type(error)(f"{_place(own, number)}: {error}") from None


def _place(record: Record | None, number: int) -> str:
    return record.place if record and record.source else f"puzzle {number}"


@contextmanager
def _writer(path: str | PathLike[str] | BinaryIO) -> Iterator[Callable[[bytes], object]]:
    """Give a function that writes the file, having made sure that it can before the slow work.

    No draft of the file exists meanwhile, so a process that is killed leaves none behind.
    """

    def replace(data: bytes) -> None:
        with replacing(target) as stream:
            stream.buffer.write(data)

    if not isinstance(path, str | PathLike):
        yield path.write
    elif Path(target := path).exists() and not Path(path).is_file():
        with replacing(path) as stream:  # a pipe's reader would take a trial for the whole file
            yield stream.buffer.write
    else:
        with suppress(_Trial), replacing(path):
            raise _Trial
        yield replace


class _Trial(Exception):
    """Gives up a draft that was opened only to see that it can be."""
