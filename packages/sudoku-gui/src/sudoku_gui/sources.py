"""Reads the puzzles that the window is given. Workers run this, so it never touches Tk."""

from __future__ import annotations

import io
from functools import partial
from itertools import islice
from pathlib import Path

from sudoku_core import Record, printable, read_records
from sudoku_core.formats import nth_record

MOST_LISTED = 5000

Source = Path | tuple[str, bytes]  # a file, or text with a name such as "clipboard"


def records(
    source: Source,
    number: int | None = None,
    most: int = MOST_LISTED + 1,
    *,
    size: int | None = None,
    keep_marks: bool = False,
) -> list[Record]:
    """Return the first records of a source, or only the one with a number."""
    read = partial(read_records, size=size, keep_marks=keep_marks)
    found = (
        read(source) if isinstance(source, Path) else read(io.BytesIO(source[1]), name=source[0])
    )
    return list(islice(found, most)) if number is None else [nth_record(found, number)]


def name_of(source: Source) -> str:
    return printable(source.name if isinstance(source, Path) else source[0])
