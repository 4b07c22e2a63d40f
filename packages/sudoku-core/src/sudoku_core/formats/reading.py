"""Read puzzles from a path, a stream or a string."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import BinaryIO

from sudoku_core.errors import FormatError
from sudoku_core.formats.cells import CELL_COUNTS, SYMBOLS, CellError, read_cells
from sudoku_core.formats.decoding import Cursor
from sudoku_core.formats.finding import Finding
from sudoku_core.formats.pairing import puzzles_only
from sudoku_core.formats.record import Block, Record
from sudoku_core.formats.scanning import Scanner
from sudoku_core.formats.table import IN_A_LINE
from sudoku_core.grid import Grid

Source = str | os.PathLike[str] | BinaryIO

_FILE_ENDING = re.compile(r"\.[A-Za-z][A-Za-z0-9]*$")


def read(source: Source, *, name: str | None = None) -> Iterator[Grid]:
    """Yield the grids of a path or binary stream, lazily; raise `FormatError` at a bad record."""
    for record in read_records(source, name=name):
        if record.error:
            raise record.error
        if record.grid:
            yield record.grid


def read_records(
    source: Source, *, name: str | None = None, size: int | None = None, keep_marks: bool = False
) -> Iterator[Record]:
    """Yield a `Record` for each puzzle of a path or binary stream, going on past bad ones.

    The content tells the format. A source that cannot be opened, or that holds no puzzle, gives
    one record with the error. `name` replaces the path in records and messages.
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
    is_path = isinstance(source, str | os.PathLike)
    if name is None:
        own_name = source if is_path else getattr(source, "name", None)
        name = os.fsdecode(own_name) if isinstance(own_name, str | os.PathLike) else "input"
    try:
        if not isinstance(source, str | os.PathLike):
            yield from _read_stream(source, name)
        elif "\0" in os.fspath(source):
            yield _fault("no such file or directory", name)
        else:
            with open(source, "rb") as stream:  # noqa: PTH123 - pathlib is slow to import
                yield from _read_stream(stream, name)
    except OSError as error:
        is_folder = is_path and os.path.isdir(str(source))  # noqa: PTH112
        cause = "this is a folder, not a file" if is_folder else error.strerror or str(error)
        yield _fault(cause[:1].lower() + cause[1:], name)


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
    """Say whether a command's argument is a puzzle or a link, not the name of some file."""
    if os.path.lexists(argument):
        return False
    if any(re.search(reader.sign, argument) for reader in IN_A_LINE):
        return True
    if (
        argument.startswith("{")
        or "\n" in argument
        or "://" in argument
        or re.search(r"[?&](s|bd)=", argument)
    ):
        return True
    cells = sum(symbol.isdigit() or symbol in ".-_*xX" for symbol in argument)
    is_mostly_cells = cells >= 12 and cells > 2 * sum(map(str.isalpha, argument.replace("x", "")))
    return cells >= 81 or (is_mostly_cells and not _FILE_ENDING.search(argument))


def parse_grid(text: str) -> Grid:
    """Return the one grid that `text` holds, in any readable form."""
    if not isinstance(text, str):
        raise TypeError(f"expected the text of a grid, not {type(text).__name__}")
    if len(text) in CELL_COUNTS and not text.strip(SYMBOLS):
        try:
            return read_cells(text)[0]
        except CellError:
            pass  # perhaps a larger puzzle, cut short; the full reader has the words for that
    grids = list(islice(read(io.BytesIO(text.encode("utf-8", "replace")), name=""), 2))
    if len(grids) > 1:
        raise FormatError("the text holds more than one puzzle")
    return grids[0]


def _read_stream(stream: BinaryIO, name: str) -> Iterator[Record | Block]:
    cursor = Cursor(stream)
    item = None
    for item in puzzles_only(Scanner(cursor, name).scan()):
        yield item if isinstance(item, Block) else _record(item, name)
    if item is None:
        yield _fault(f"no puzzle found{_what_instead(cursor.start)}", name)


def _what_instead(start: str) -> str:
    if start.startswith("version https://git-lfs"):
        return ": this is a Git LFS pointer; fetch the file with `git lfs pull`"
    return "" if start.strip() else ": it is empty"


def _record(finding: Finding, name: str) -> Record:
    if finding.grid:
        return Record(finding.grid, None, name, finding.line, finding.title, finding.notice)
    error = FormatError(finding.cause, name, finding.line or None)
    return Record(None, error, name, finding.line or 1, finding.title)


def _fault(cause: str, name: str) -> Record:
    return Record(None, FormatError(cause, name), name)
