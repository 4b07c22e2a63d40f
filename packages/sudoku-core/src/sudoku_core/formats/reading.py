"""Read puzzles from a path, a stream or a string."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from sudoku_core.errors import FormatError
from sudoku_core.formats.record import Record
from sudoku_core.grid import Grid

Source = str | os.PathLike[str] | BinaryIO
_DIGITS = bytes.maketrans(b".0123456789", bytes([0, *range(10)]))
_BARE = re.compile(r"[.0-9]{81}|[.0-6]{36}|[.0-4]{16}")


def read_records(source: Source, *, name: str | None = None) -> Iterator[Record]:
    """Yield a record for each puzzle of a path or binary stream, going on past bad ones."""
    if isinstance(source, str | os.PathLike):
        name = name or os.fspath(source)
        try:
            source = io.BytesIO(Path(source).read_bytes())
        except OSError as error:
            yield Record(None, FormatError(error.strerror or "unreadable", name), name)
            return
    name = name or "input"
    rows: list[str] = []
    found = False
    for number, line in enumerate(source.read().decode(errors="replace").splitlines(), 1):
        cells = re.sub(r"[\s,|+-]", "", line.partition("#")[0])
        if cells:
            rows.append(cells)
        if rows and (len(rows[0]) > 9 or len(rows) == len(rows[0])):
            text, first, rows, found = "".join(rows), number + 1 - len(rows), [], True
            if _BARE.fullmatch(text):
                yield Record(Grid(text.encode().translate(_DIGITS)), None, name, first)
            else:
                yield Record(None, FormatError("not a puzzle", name, first), name, first)
    if rows or not found:
        yield Record(None, FormatError("no puzzle found", name), name)


def read(source: Source, *, name: str | None = None) -> Iterator[Grid]:
    """Yield each grid of a path or binary stream; raise `FormatError` at the first bad record."""
    for record in read_records(source, name=name):
        if record.grid is None:
            raise record.error or FormatError("no puzzle found")
        yield record.grid


def parse_grid(text: str) -> Grid:
    """Return the one grid that `text` holds."""
    if _BARE.fullmatch(text):
        return Grid(text.encode().translate(_DIGITS))
    return next(read(io.BytesIO(text.encode()), name="text"))
