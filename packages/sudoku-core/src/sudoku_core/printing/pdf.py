"""Make a PDF of puzzles: check what is asked, rate each puzzle, and write the file."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from importlib import import_module
from itertools import islice
from os import PathLike
from pathlib import Path
from typing import BinaryIO

from sudoku_core.errors import FormatError, PrintError, PuzzleError
from sudoku_core.formats import Record
from sudoku_core.grid import Grid
from sudoku_core.printing.layout import PAPERS, PER_PAGE, Page
from sudoku_core.puzzle import Puzzle
from sudoku_core.text import unknown

MAX_PUZZLES = 5000
"""The most puzzles that one PDF holds."""


def write_pdf(
    puzzles: Iterable[Puzzle | Grid | Record | str],
    path: str | PathLike[str] | BinaryIO,
    *,
    title: str = "",
    per_page: int = 4,
    paper: str = "a4",
    solutions: bool = False,
    progress: Callable[[int], object] | None = None,
) -> tuple[str, ...]:
    """Write numbered puzzles with their levels, and with `solutions` their answers, as a PDF.

    A `Record` brings its own title. One that the font cannot print is left out, and the result
    has a message for each such title; a `title` that cannot be printed is a `PrintError`.
    `progress` is called with the number of puzzles done so far. On any error, also one that
    `progress` raises, `path` is left as it was. It may also be a binary file.
    """
    if paper not in PAPERS:
        raise unknown("paper", paper, PAPERS)
    if type(per_page) is not int or per_page not in PER_PAGE:
        raise unknown("number of puzzles a page", per_page, PER_PAGE)
    _require_extra()
    # These come late so that drawing an SVG needs neither ReportLab nor the time to load it.
    from sudoku_core.printing.lettering import bold, regular
    from sudoku_core.printing.levels import difficulty_of
    from sudoku_core.printing.pages import Entry, draw_book

    try:
        heading = bold().typeset(title) or "Sudoku"
    except PrintError as error:
        raise PrintError(f"the title cannot be printed: {error}") from None
    with _replacing(path) if isinstance(path, str | PathLike) else nullcontext(path) as file:
        entries, messages = [], []
        for number, item in enumerate(_bounded(puzzles), 1):
            puzzle = _proven(item, number)
            try:
                own_title = regular().typeset(item.title) if isinstance(item, Record) else ""
            except PrintError as error:
                own_title = ""
                messages.append(f"{_place(item, number)}: the title is left out: {error}")
            entries.append(Entry(number, puzzle, difficulty_of(puzzle), own_title))
            if progress:
                progress(number)
        file.write(
            draw_book(
                entries, Page.of(paper), title=heading, per_page=per_page, solutions=solutions
            )
        )
    return tuple(messages)


def _require_extra() -> None:
    for module in ("reportlab", "pymupdf_fonts"):
        try:
            import_module(module)
        # The fonts' package raises ValueError on a Python that was built without lzma.
        except (ImportError, ValueError) as error:
            raise PrintError(
                f"a PDF needs the core's pdf extra ({error}); "
                "install it with: pip install reportlab pymupdf-fonts"
            ) from None


def _bounded(
    puzzles: Iterable[Puzzle | Grid | Record | str],
) -> list[Puzzle | Grid | Record | str]:
    if isinstance(puzzles, Puzzle | Grid | Record | str):
        return [puzzles]
    items = list(islice(puzzles, MAX_PUZZLES + 1))
    if not items:
        raise PrintError("there are no puzzles to print")
    if len(items) > MAX_PUZZLES:
        raise PrintError(f"one PDF holds at most {MAX_PUZZLES:,} puzzles; print them in parts")
    return items


def _proven(item: Puzzle | Grid | Record | str, number: int) -> Puzzle:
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
def _replacing(path: str | PathLike[str]) -> Iterator[BinaryIO]:
    draft = Path(f"{path}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
