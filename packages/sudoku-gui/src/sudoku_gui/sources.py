"""Reading and making what the window asks for. Workers run these, so they never touch Tk."""

from __future__ import annotations

import io
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from sudoku_core import FormatError, Puzzle, Record, printable, read_records
from sudoku_core.generating import generate_many
from sudoku_core.printing import MAX_PUZZLES, write_pdf

MOST_LISTED = 5000

Source = Path | tuple[str, bytes]  # a file, or text with a name such as "clipboard"


def records(source: Source, number: int | None = None, most: int = MOST_LISTED + 1) -> list[Record]:
    """Return the first records of a source, or only the one with a number."""
    if isinstance(source, Path):
        found = read_records(source)
    else:
        found = read_records(io.BytesIO(source[1]), name=source[0])
    if number is None:
        return list(islice(found, most))
    count = 0
    for count, record in enumerate(found, 1):
        if count == number:
            return [record]
    raise FormatError(f"there is no puzzle {number}; the last is {count}", name_of(source))


def name_of(source: Source) -> str:
    return printable(source.name if isinstance(source, Path) else source[0])


def print_sheets(
    puzzles: Puzzle | Path | tuple[int, int, str],
    path: str,
    title: str,
    per_page: int,
    paper: str,
    solutions: bool,
    progress: Callable[[float], object],
) -> tuple[str, ...]:
    """Print one puzzle, those of a file, or a new set given by its count, size and difficulty."""
    items: list[Puzzle | Record] = []
    made = 0.0  # the share of the work that making new puzzles is
    if isinstance(puzzles, Puzzle):
        items.append(puzzles)
    elif isinstance(puzzles, Path):
        items += records(puzzles, most=MAX_PUZZLES + 1)
    else:
        (count, size, difficulty), made = puzzles, 0.9
        for puzzle in generate_many(count, shape=size, difficulty=difficulty):
            items.append(puzzle)
            progress(made * len(items) / count)
    return write_pdf(
        items,
        path,
        title=title,
        per_page=per_page,
        paper=paper,
        solutions=solutions,
        progress=lambda share: progress(made + (1 - made) * share),
    )
