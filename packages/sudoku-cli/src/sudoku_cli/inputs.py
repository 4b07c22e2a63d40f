"""The FILE arguments: files, standard input, or the puzzle itself."""

from __future__ import annotations

import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from typing import IO, Any, BinaryIO

import attrs

from sudoku_cli.output import aside, progress
from sudoku_core import FormatError, Record, links
from sudoku_core.formats import Block, is_puzzle_text, read_blocks, with_maps

ARGUMENT = "argument"
STANDARD_INPUT = "stdin"

Item = Record | Block


def items(files: Sequence[str], most: int, **reading: Any) -> Iterator[Item]:
    """Yield the puzzles of each FILE in turn; with none, those of standard input.

    Plain lines come in blocks of at most `most`. The keywords are those of `read_records`.
    """
    found = _each_file(files, most, reading)
    as_read = reading.get("as_read", False)
    return with_maps(found, files, as_read=as_read) if len(files) > 1 else found


def _each_file(files: Sequence[str], most: int, reading: dict[str, Any]) -> Iterator[Item]:
    for file in files or ["-"]:
        if file == "-":
            if sys.stdin and sys.stdin.isatty():
                keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
                sys.stderr.write(f"Type or paste puzzles, then press {keys}.\n")
            stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
            yield from _read(stream, STANDARD_INPUT, most, reading)
        elif os.path.lexists(file) and not is_puzzle_text(file):
            yield from _read(file, file, most, reading)
        else:
            yield from _read_argument(file, reading)


def record_at(block: Block, at: int) -> Record:
    """Return the place and the title of one of a block's puzzles, in a record with no grid."""
    title = block.titles[at] if block.titles else ""
    return Record(None, None, block.source, block.line + at, title)


def as_puzzle(item: Item) -> Item:
    """Make givens of a position's entries, and rules of its candidates."""
    if isinstance(item, Record) and (item.entries or item.candidates):
        return attrs.evolve(item, grid=item.position, entries=None, candidates=())
    return item


def complaint(record: Record, cause: object = "no puzzle found") -> FormatError:
    """Return a record's own error, or else a `cause`, with the record's place and title."""
    error = record.error or record.fault(str(cause))
    title = f" ({record.title})" if record.title else ""
    return FormatError(f"{error.cause}{title}", error.source, error.line)


def _read_argument(text: str, reading: dict[str, Any]) -> Iterable[Item]:
    """Read a puzzle that was typed. Only here is a short link fetched, never from a file."""
    if "/" in text and links.short_id(text):
        try:
            with progress("Asking SudokuPad"):
                text = links.fetch(text)
        except FormatError as error:
            return [Record(None, FormatError(error.cause, text), text)]
    elif not is_puzzle_text(text):
        return read_blocks(text, **reading)  # which says that there is no such file
    return read_blocks(io.BytesIO(text.encode(errors="surrogateescape")), name=ARGUMENT, **reading)


def _read(source: str | BinaryIO, name: str, most: int, reading: dict[str, Any]) -> Iterator[Item]:
    lines = _line_count(source) if sys.stderr.isatty() else None
    found = read_blocks(source, name=name, **reading)
    # To wait for a typist, or for a program with a bar of its own, is no work of ours.
    is_waiting = name == STANDARD_INPUT and sys.stdin and not lines
    with progress(os.path.basename(name) or name, lines) as show:  # noqa: PTH119
        while True:
            with aside(sys.stdin) if is_waiting else nullcontext():
                item = next(found, None)
            if item is None:
                return
            if isinstance(item, Record):
                show(item.line - 1)
                yield item
            else:
                for start in range(0, len(item), most):
                    show(item.line + start - 1)
                    yield item.part(start, start + most) if len(item) > most else item


def _line_count(source: str | BinaryIO) -> int | None:
    """Estimate a file's lines from its first megabyte. Its position is far ahead of the work."""
    try:
        status = os.stat(source if isinstance(source, str) else source.fileno())  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode):
            return None
        with open(source, "rb") if isinstance(source, str) else nullcontext(source) as stream:  # noqa: PTH123
            start = stream.tell()
            sample = stream.read(1 << 20)
            stream.seek(start)
    except (OSError, ValueError):
        return None
    lines = sample.count(b"\n") * (status.st_size - start) // max(len(sample), 1)
    # An archive's lines are inside its members, and a few lines may be one puzzle.
    return None if b"\0" in sample or lines < 20 else lines


def files_of(*streams: IO[Any] | None) -> list[int]:
    """Return the descriptors of those streams that are files, and no terminals or pipes."""
    descriptors = []
    for stream in filter(None, streams):
        with suppress(OSError, ValueError):
            if stat.S_ISREG(os.fstat(stream.fileno()).st_mode):
                descriptors.append(stream.fileno())
    return descriptors
