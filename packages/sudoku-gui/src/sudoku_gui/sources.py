"""Reads and proves the puzzles that the window is given. Workers run this, so it has no Tk."""

from __future__ import annotations

import io
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sudoku_core import Puzzle, PuzzleError, Record, printable, read_records
from sudoku_core.desk import position_of
from sudoku_core.formats import nth_record

if TYPE_CHECKING:
    from sudoku_core import Diagnosis

MOST_LISTED = 5000
CLIPBOARD = "clipboard"

Source = Path | tuple[str, bytes]
"""A file, or bytes with a name. A clipboard with no bytes has yet to be fetched."""

_QUICK_BYTES = 16_384


def records(
    source: Source, number: int | None = None, size: int | None = None, keep_marks: bool = False
) -> list[Record]:
    """Return the first puzzles of a source, or only the one with a number."""
    if source == (CLIPBOARD, b""):
        from sudoku_gui.clipboard.fetching import fetch

        held = fetch()
        source = held if isinstance(held, Path) else (CLIPBOARD, held)
    if isinstance(source, Path):
        found = read_records(source, size=size, keep_marks=keep_marks)
    else:
        name, data = source
        found = read_records(io.BytesIO(data), name=name, size=size, keep_marks=keep_marks)
    if number is not None:
        return [nth_record(found, number)]
    return list(islice(found, MOST_LISTED + 1))


def proof(record: Record) -> tuple[Puzzle, dict[str, Any]] | Diagnosis:
    """Return a record's puzzle and position, or else why it is no puzzle."""
    try:
        return position_of(record)
    except PuzzleError:
        from sudoku_core import diagnose

        assert record.grid
        return diagnose(record.grid)


def name_of(source: Source) -> str:
    return printable(source.name if isinstance(source, Path) else source[0])


def is_quick(source: Source) -> bool:
    """Say whether a source is short, plain text, which is read sooner than a worker starts."""
    start = _start(source)
    # Of the binary formats, only a PDF can do without a zero byte.
    return 0 < len(start) <= _QUICK_BYTES and b"\0" not in start and not start.startswith(b"%PDF-")


def _start(source: Source) -> bytes:
    """Return a source's first bytes. A pipe can be read only once, and so gives none."""
    if not isinstance(source, Path):
        return source[1][: _QUICK_BYTES + 1]
    with suppress(OSError):  # reading it in earnest will tell why
        if source.is_file():
            with source.open("rb") as file:
                return file.read(_QUICK_BYTES + 1)
    return b""
