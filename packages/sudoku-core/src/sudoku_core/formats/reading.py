"""Read puzzles from a path, a stream or a string."""

from __future__ import annotations

import io
import os
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.cells import SYMBOLS, from_line
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.record import Block, Record
from sudoku_core.grid import Grid

Source = str | os.PathLike[str] | BinaryIO

_FILE_ENDING = pattern(r"\.[A-Za-z][A-Za-z0-9]*$")
_NO_NAME = pattern(
    r"\n",
    r"://|:/[^\\]*\?|[?&](s|bd|load|id)=|\.app/|^(fpuz|N4Ig)",  # a link, or its end
    r"^\s*[\[{].*[\]}]\s*$",  # JSON
    r"^\d+[xj]\w*[:#]",  # a Solo ID or a killer string
    r"^:\d{4}",  # a line of HoDoKu's library
)
_FEWEST_CELLS = 12  # most of a 4x4, which is then reported as cut short
_DROPPED = "the candidates were dropped, which --keep-marks prevents"


def read(source: Source, *, name: str | None = None, size: int | None = None) -> Iterator[Grid]:
    """Yield the grids of a path or binary stream, lazily; raise `FormatError` at a bad record."""
    for record in read_records(source, name=name, size=size):
        if record.error:
            raise record.error
        if record.grid:
            yield record.grid


def read_records(
    source: Source, *, name: str | None = None, size: int | None = None, keep_marks: bool = False
) -> Iterator[Record]:
    """Yield a `Record` for each puzzle of a path or binary stream, going on past bad ones.

    The content tells the format. A source that cannot be opened, or that holds no puzzle, gives
    one record with the error. `name` replaces the path in records and messages. `size` is the side
    of grids whose text does not show it. `keep_marks` keeps a position's entries and candidates.
    """
    for item in read_blocks(source, name=name, size=size, keep_marks=keep_marks):
        if isinstance(item, Block):
            yield from item.records()
        else:
            yield item


def read_blocks(
    source: Source, *, name: str | None = None, size: int | None = None, keep_marks: bool = False
) -> Iterator[Record | Block]:
    """Do as `read_records`, but give runs of bare 9x9 lines as a `Block`, which is much faster."""
    from sudoku_core.formats.sources import files

    size = None if size is None else Shape.of_size(size).size
    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        items = files.read_path(path, path if name is None else name, size)
    else:
        if name is None:
            own = getattr(source, "name", None)
            name = os.fsdecode(own) if isinstance(own, str | os.PathLike) else "input"
        items = files.read_stream(source, name, size)
    for member, item in items:
        yield item if isinstance(item, Block) else _record(item, member, keep_marks)


def nth_record(records: Iterable[Record], number: int) -> Record:
    """Return the record with a number, from 1, or raise `FormatError`. No later one is read."""
    count, record = 0, Record(None)
    for count, record in enumerate(records, 1):
        if count == number:
            return record
    if count == 1 and record.error:  # the source itself is at fault
        raise record.error
    raise FormatError(f"there is no puzzle {number:,}; the last is {count:,}", record.source)


def is_puzzle_text(argument: str) -> bool:
    """Say whether a command's argument is a puzzle, a link or an ID, not the name of some file."""
    # Windows drops the dots at the end of a name, and so takes an empty grid for this folder.
    if os.path.lexists(argument) and (argument.strip(".") or argument in (".", "..")):
        return False
    if _NO_NAME.search(argument):
        return True
    cells = sum(symbol.isdigit() or symbol in ".-_*xX" for symbol in argument)
    letters = sum(map(str.isalpha, argument.replace("x", "")))
    is_mostly_cells = cells >= _FEWEST_CELLS and cells > 2 * letters
    return cells >= 81 or (is_mostly_cells and not _FILE_ENDING.search(argument))


def parse_grid(text: str) -> Grid:
    """Return the one grid that `text` holds, in any readable form."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a grid, not {type(text).__name__}")
    is_packed = len(text) in (side**2 for side in SIZES) and not text.strip(SYMBOLS)
    if is_packed and (grid := from_line(text, None).grid):
        return grid
    grids = list(islice(read(io.BytesIO(text.encode("utf-8", "replace")), name=""), 2))
    if len(grids) > 1:
        raise FormatError("the text holds more than one puzzle")
    return grids[0]


def _record(found: Found, name: str, keep_marks: bool) -> Record:
    if found.grid is None:
        error = FormatError(found.cause, name, found.line or None)
        return Record(None, error, name, found.line or 1, found.title)
    if found.scan:
        return Record(found.grid, None, name, found.line, notice=found.notice, scan=found.scan)
    if not keep_marks:
        notice = found.noting(_DROPPED).notice if found.candidates else found.notice
        return Record(found.grid, None, name, found.line or 1, found.title, notice)
    placed = found.placed and found.grid.with_cells(found.placed.cells)
    return Record(
        *(found.grid, None, name, found.line or 1, found.title, found.notice),
        entries=None if placed == found.grid else placed,
        candidates=found.candidates,
    )
