"""Reads and proves the puzzles that the window is given. Workers run this, so it has no Tk."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from sudoku_core import Puzzle, PuzzleError, Record, printable, read_records
from sudoku_core.desk import position_of
from sudoku_core.formats import nth_record

if TYPE_CHECKING:
    from sudoku_core import Diagnosis
    from sudoku_core.pictures import Scan

MOST_LISTED = 5000
CLIPBOARD = "clipboard"

Source = Path | tuple[str, bytes]
"""A file, or bytes with a name. A clipboard with no bytes has yet to be fetched."""


# How a PDF, PNG, JPEG, GIF, WebP, BMP, TIFF, AVIF or HEIC file begins.
_PICTURE = re.compile(
    rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF.{4}WEBP|BM.{4}\0{4}|II\*\0|MM\0\*"
    rb"|.{4}ftyp(avi|hei|mif)",
    re.DOTALL,
)
_QUICK_BYTES = 16_384


class Item(NamedTuple):
    """One puzzle of a source, with its `scan` if the source is a picture."""

    record: Record
    scan: Scan | None = None


def items(
    source: Source, number: int | None = None, size: int | None = None, keep_marks: bool = False
) -> list[Item]:
    """Return the first puzzles of a source, or only the one with a number."""
    if source == (CLIPBOARD, b""):
        from sudoku_gui.clipboard.fetching import fetch

        held = fetch()
        source = held if isinstance(held, Path) else (CLIPBOARD, held)
    scans: list[Scan] = []
    if _PICTURE.match(_start(source)):
        from sudoku_core.pictures import scan

        scans = scan(source if isinstance(source, Path) else source[1])
        found: Iterator[Record] = (_record_of(one, name_of(source)) for one in scans)
    elif isinstance(source, Path):
        found = read_records(source, size=size, keep_marks=keep_marks)
    else:
        name, data = source
        found = read_records(io.BytesIO(data), name=name, size=size, keep_marks=keep_marks)
    if number is not None:
        return [Item(nth_record(found, number), scans[number - 1] if scans else None)]
    records = islice(found, MOST_LISTED + 1)
    return [Item(record, scans[at] if scans else None) for at, record in enumerate(records)]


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
    return 0 < len(start) <= _QUICK_BYTES and b"\0" not in start and not _PICTURE.match(start)


def _start(source: Source) -> bytes:
    """Return a source's first bytes. A pipe can be read only once, and so gives none."""
    if not isinstance(source, Path):
        return source[1][: _QUICK_BYTES + 1]
    with suppress(OSError):  # reading it in earnest will tell why
        if source.is_file():
            with source.open("rb") as file:
                return file.read(_QUICK_BYTES + 1)
    return b""


def _record_of(one: Scan, name: str) -> Record:
    return Record(one.grid, source=name, line=one.page, notice=one.notice)
