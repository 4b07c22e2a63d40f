"""From a path or a stream to the texts in it, through folders, archives and workbooks."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, NamedTuple

from sudoku_core.errors import FormatError
from sudoku_core.formats import table
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.limits import FREE_EXPANSION, MAX_HELD, MAX_LAYERS, MAX_MEMBERS, MAX_RATIO
from sudoku_core.formats.record import Block
from sudoku_core.formats.sources.decoding import Cursor, decoded
from sudoku_core.formats.text import read_text

PIECE_BYTES = 1 << 18
_BINARY = re.compile(b"|".join(b"(%s)" % sign for sign, _ in table.BINARY))
_SHORTEST_START = 8  # bytes to wait for from a pipe, which is enough for most signs

Named = tuple[str, Found | Block]


class _PastLimitError(Exception):
    """It ends the reading of the outermost archive, where a `FormatError` spoils one member."""


class Budget:
    """How much more one source may unpack to."""

    def __init__(self) -> None:
        self.bytes = FREE_EXPANSION
        self.members = MAX_MEMBERS

    def check(self, size: int = 0, members: int = 0) -> None:
        """Refuse the source unless so much is left."""
        if members > self.members:
            raise _PastLimitError(f"it has more than the limit of {MAX_MEMBERS:,} members")
        if size > self.bytes:
            raise _PastLimitError(
                f"it unpacks to more than the limit of {FREE_EXPANSION // 10**6} MB "
                f"plus {MAX_RATIO} times its own size"
            )

    def spend(self, size: int = 0, members: int = 0) -> None:
        """Take so much from what is left, or refuse the source."""
        self.check(size, members)
        self.bytes -= size
        self.members -= members


class File(NamedTuple):
    """A file or a member of one, as a reader of a binary format gets it."""

    name: str
    pieces: Iterator[bytes]
    size: int | None  # the side of the grids, if the user gave one
    budget: Budget
    layer: int = 0
    stream: BinaryIO | None = None  # the file itself, if it can be read in any order

    def whole(self) -> BinaryIO:
        """Return the content as a stream that can seek. It is held in memory only if it must be."""
        if self.stream:
            taken = self.stream.tell()
            self.budget.bytes += MAX_RATIO * (self.stream.seek(0, os.SEEK_END) - taken)
            self.stream.seek(0)
            return self.stream
        held = io.BytesIO()
        for piece in self.pieces:
            if held.tell() + held.write(piece) > MAX_HELD:
                raise FormatError(f"from a pipe or an archive, its limit is {MAX_HELD // 10**6} MB")
        held.seek(0)
        return held

    def member(self, name: str, pieces: Iterator[bytes]) -> File:
        """Return a file inside this one; with no name, it is this one unpacked."""
        if self.layer >= MAX_LAYERS:
            raise _PastLimitError(f"it nests archives past the limit of {MAX_LAYERS} layers")
        path = f"{self.name}/{name}" if name else self.name
        return File(path, pieces, self.size, self.budget, self.layer + 1)


def is_litter(path: str) -> bool:
    """Say whether a name is of a hidden file, such as systems leave in folders and archives."""
    return bool(re.search(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db$|desktop\.ini$)", path))


def read_path(path: str, name: str, size: int | None) -> Iterator[Named]:
    """Yield what a file holds, or each file in a folder."""
    try:
        if "\0" in path:
            raise FileNotFoundError(2, "no such file or directory")
        if not os.path.isdir(path):  # noqa: PTH112 - pathlib is slow to import
            with open(path, "rb") as stream:  # noqa: PTH123
                yield from read_stream(stream, name, size)
            return
        item = None
        for item in _read_folder(path, name, size):
            yield item
        if item is None:
            yield name, Found(cause="no puzzle found: the folder has no files")
    except OSError as error:
        yield name, _fault(error)


def _read_folder(path: str, name: str, size: int | None) -> Iterator[Named]:
    with os.scandir(path) as scan:
        entries = [entry for entry in scan if not is_litter(entry.name)]
    # 2.txt comes before 10.txt.
    entries.sort(key=lambda entry: re.sub(r"\d+", lambda n: n[0].zfill(20), entry.name))
    for entry in entries:
        own = os.path.join(name, entry.name)  # noqa: PTH118
        if entry.is_file() or (entry.is_dir(follow_symlinks=False) and os.listdir(entry.path)):  # noqa: PTH208
            yield from read_path(entry.path, own, size)
        elif not entry.is_dir(follow_symlinks=False):
            yield own, Found(cause="this is no regular file, so it was left out of the folder")


def read_stream(stream: BinaryIO, name: str, size: int | None) -> Iterator[Named]:
    """Yield what a binary stream holds, each item with the name of the member that it is in."""
    budget = Budget()

    def pieces() -> Iterator[bytes]:
        # read1 gives what a pipe has at the moment, so that results need not wait for a full piece.
        read = getattr(stream, "read1", stream.read)
        while data := read(PIECE_BYTES):
            if isinstance(data, str):
                raise TypeError(
                    "puzzles are read from a binary stream; open the file with mode 'rb'"
                )
            budget.bytes += MAX_RATIO * len(data)
            yield data

    try:
        can_seek = hasattr(stream, "seekable") and stream.seekable() and stream.tell() == 0
        yield from _read_file(File(name, pieces(), size, budget, 0, stream if can_seek else None))
    except _PastLimitError as error:
        yield name, Found(cause=f"the archive is refused: {error}")
    except OSError as error:
        yield name, _fault(error)


def _read_file(file: File) -> Iterator[Named]:
    item: Found | Block | File | None = None
    try:
        start = b""
        while len(start) < _SHORTEST_START and (more := next(file.pieces, b"")):
            start += more
        file = file._replace(pieces=chain([start], file.pieces))
        sign = _BINARY.match(start)
        cursor = Cursor(decoded(file.pieces))
        if sign and sign.lastindex:
            items = table.reader(table.BINARY[sign.lastindex - 1][1])(file)
        else:
            items = read_text(cursor, file.name, file.size)
        for item in items:
            if isinstance(item, File):
                yield from _read_file(item)
            else:
                yield file.name, item
    except FormatError as error:
        yield file.name, Found(cause=error.cause)
        return
    if item is None:
        yield file.name, Found(cause=f"no puzzle found{_what_instead(cursor.start)}")


def _what_instead(start: str) -> str:
    if start.startswith("version https://git-lfs"):
        return ": this is a Git LFS pointer; fetch the file with `git lfs pull`"
    return "" if start.strip() else ": it is empty"


def _fault(error: OSError) -> Found:
    cause = error.strerror or str(error)
    return Found(cause=cause[:1].lower() + cause[1:])
