"""Write puzzles to a path or a stream, so that they read back the same."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import TextIO

from sudoku_core.errors import FormatError
from sudoku_core.formats.captions import APART
from sudoku_core.formats.limits import MAX_DOCUMENT
from sudoku_core.formats.pairing import solves
from sudoku_core.formats.record import Block, Record
from sudoku_core.formats.styles import FORMATS, Format
from sudoku_core.grid import Grid
from sudoku_core.text import listed, unknown

_MAX_TITLE = 1000
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def write(
    items: Iterable[Grid | Record | Block],
    target: str | os.PathLike[str] | TextIO,
    format: str = "line",
) -> None:
    """Write grids or records to a path or a text stream, in one of `FORMATS`.

    A record with an error leaves a comment in its place. A path is replaced only once all is
    written. Raises `FormatError` for a size that the format lacks.
    """
    texts = _texts(items, _style(format))
    if isinstance(target, str | os.PathLike):
        from sudoku_core.formats.replacing import replacing

        with replacing(target) as stream:
            stream.writelines(texts)
    else:
        target.writelines(texts)


def to_text(grid: Grid | Record, format: str = "line") -> str:
    """Return what a file of that format would hold for one puzzle."""
    return "".join(_texts([grid], _style(format)))


def _style(name: str) -> Format:
    if name not in FORMATS:
        raise unknown("format", name, FORMATS)
    return FORMATS[name]


def _texts(items: Iterable[Grid | Record | Block], style: Format) -> Iterator[str]:
    # The opening waits for the first entry, so that a refusal comes before any output.
    before = style.opening
    size = 0
    for entry in _entries(items, style):
        size += len(before) + len(entry)
        if style.closing and size + len(style.closing) >= MAX_DOCUMENT:
            raise FormatError(
                f"a document in the {style.name} format holds at most {MAX_DOCUMENT // 10**6} MB; "
                "write a list this long as line, sdm or csv"
            )
        yield before + entry
        before = style.between
    yield style.closing if size else style.opening + style.closing


def _entries(items: Iterable[Grid | Record | Block], style: Format) -> Iterator[str]:
    is_table = style.between == "\n"
    previous: Grid | None = None
    for item in items:
        if isinstance(item, Block) and style.name in ("line", "sdm"):
            yield (item.data if style.name == "line" else item.data.replace(b".", b"0")).decode()
            continue
        for record in _records(item):
            if record.grid is None:
                yield style.comment(_one_line(str(record.error)))
                continue
            _check_size(record.grid, record, style)
            entry = style.spell(record.grid, _one_line(record.title))
            if is_table and previous and solves(record.grid, previous):
                entry = f"{APART}\n{entry}"
            previous = record.grid
            yield entry


def _records(item: Grid | Record | Block) -> Iterable[Record]:
    if isinstance(item, Block):
        return item.records()
    if isinstance(item, Grid | Record):
        return [Record(item) if isinstance(item, Grid) else item]
    raise TypeError(f"expected a Grid or a Record, not {type(item).__name__}")


def _check_size(grid: Grid, record: Record, style: Format) -> None:
    if grid.shape.size not in style.sizes:
        sizes = listed(f"{size}x{size}" for size in style.sizes)
        cause = f"the {style.name} format holds only {sizes} grids, not {grid.shape}"
        raise FormatError(cause, record.source or None, record.line if record.source else None)


def _one_line(text: str) -> str:
    """Return text that cannot end its line or command a terminal."""
    if not text.isprintable():
        text = "".join(c if c.isprintable() or c in _JOINERS else " " for c in text)
    return text.strip()[:_MAX_TITLE].rstrip()
