"""Read puzzles from a path or a stream."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from typing import BinaryIO

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import FormatError, GridError, OptionError
from sudoku_core.formats.records import Block, Record, record_of
from sudoku_core.grid import Grid
from sudoku_core.notation import pattern
from sudoku_core.notation.found import Run

Source = str | os.PathLike[str] | BinaryIO

_FILE_ENDING = pattern(r"\.[A-Za-z][A-Za-z0-9]*$")
_NO_NAME = pattern(
    r"\n",
    r"://|:/[^\\]*\?|[?&](s|bd|load|id)=|\.app/|^(fpuz|N4Ig|(scl|ctc)N4)",  # a link, or its end
    r"^\s*[\[{].*[\]}]\s*$",  # JSON
    r"^\d+[xj]\w*[:#]",  # a Solo ID or a killer string
    r"^:\d{4}",  # a line of HoDoKu's library
)
_FEWEST_CELLS = 12  # most of a 4x4, which is then reported as cut short


def read(
    source: Source,
    *,
    name: str | None = None,
    size: int | None = None,
    as_read: bool = False,
    variants: Iterable[str] = (),
) -> Iterator[Grid]:
    """Yield the grids of a path or binary stream, lazily; raise `FormatError` at a bad record."""
    for record in read_records(source, name=name, size=size, as_read=as_read, variants=variants):
        if record.error:
            raise record.error
        if record.grid:
            yield record.grid


def read_records(
    source: Source,
    *,
    name: str | None = None,
    size: int | None = None,
    keep_marks: bool = False,
    as_read: bool = False,
    variants: Iterable[str] = (),
) -> Iterator[Record]:
    """Yield a `Record` for each puzzle of a path or binary stream, going on past bad ones.

    The content tells the format. A source that cannot be opened, or that holds no puzzle, gives
    one record with the error. `name` replaces the path in records and messages. `size` is the side
    of grids whose text does not show it. `keep_marks` keeps a position's entries and candidates.
    `as_read` leaves out whatever was not read as rules, and `variants` names rules to add.
    """
    for item in read_blocks(
        source, name=name, size=size, keep_marks=keep_marks, as_read=as_read, variants=variants
    ):
        yield from item.records() if isinstance(item, Block) else [item]


def read_blocks(
    source: Source,
    *,
    name: str | None = None,
    size: int | None = None,
    keep_marks: bool = False,
    as_read: bool = False,
    variants: Iterable[str] = (),
) -> Iterator[Record | Block]:
    """Do as `read_records`, but give runs of lines with a classic 9x9 each as a `Block`."""
    names = [variants] if isinstance(variants, str) else list(variants)
    for item in _items(source, name, size and Shape.of_size(size).size, keep_marks):
        if isinstance(item, Block):
            yield from (
                (_amended(own, names, as_read) for own in item.records()) if names else [item]
            )
        else:
            yield _amended(item, names, as_read) if names or as_read else item


def _items(
    source: Source, name: str | None, size: int | None, keep_marks: bool
) -> Iterator[Record | Block]:
    from sudoku_core.notation import files  # a game starts sooner without the readers

    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        items = files.read_path(path, path if name is None else name, size)
    else:
        own = getattr(source, "name", None)
        own = os.fsdecode(own) if isinstance(own, str | os.PathLike) else "input"
        items = files.read_stream(source, own if name is None else name, size)
    for member, item in items:
        if isinstance(item, files.Picture):
            yield from _scanned(item.stream, member, keep_marks)
        elif isinstance(item, Run):
            yield Block(item.data, member, *attrs.astuple(item, recurse=False)[2:])
        else:
            yield record_of(item, member, keep_marks=keep_marks)


def _scanned(stream: BinaryIO, source: str, keep_marks: bool) -> Iterator[Record]:
    """Yield each grid of a picture, with its number in place of a line."""
    from sudoku_core.pictures import scans_in

    try:
        for number, scan in enumerate(scans_in(stream), 1):
            if isinstance(scan, FormatError):
                yield Record(None, FormatError(scan.cause, source), source)
            else:
                entries = scan.grid if keep_marks and scan.entries else None
                yield Record(
                    scan.givens, None, source, number, "", scan.notice, entries=entries, scan=scan
                )
    except FormatError as error:
        yield Record(None, FormatError(error.cause, source), source)


def _amended(record: Record, variants: list[str], as_read: bool) -> Record:
    if record.grid is None:
        return record
    try:
        shape = _with_variants(
            record.grid.shape.as_read if as_read else record.grid.shape, variants
        )
    except (OptionError, GridError) as error:
        _with_variants(Shape(), variants)  # a name that fits no grid is the caller's fault
        return attrs.evolve(record, grid=None, error=record.fault(str(error)))
    entries = record.entries and Grid(record.entries.cells, shape)
    return attrs.evolve(record, grid=Grid(record.grid.cells, shape), entries=entries)


def _with_variants(shape: Shape, names: list[str]) -> Shape:
    if not names:
        return shape
    from sudoku_core.rules import with_variant

    return with_variant(shape, ",".join(names))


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
