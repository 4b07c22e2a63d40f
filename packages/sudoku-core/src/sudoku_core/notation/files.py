"""From a path or a stream to the texts in it, through folders, archives and workbooks.

Nothing is unpacked to disk. A picture is handed on as it is, for a higher layer to read.
"""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from itertools import chain, islice
from typing import IO, TYPE_CHECKING, Any, BinaryIO, NamedTuple

from sudoku_core.errors import FormatError, SudokuError
from sudoku_core.notation.cursor import decoded
from sudoku_core.notation.found import Found, Item, each_found
from sudoku_core.notation.table import read_document

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

_PIECE_BYTES = 1 << 16  # what is made of a piece still fits the processor's cache
_SHORTEST_START = 8  # bytes to wait for from a pipe, which is enough for most signs
_MOST_MEMBERS = 10_000  # of an archive, with those of the archives in it
_MOST_LAYERS = 4  # archives and compressions inside each other; a .tar.gz is two
_MOST_HELD = 100_000_000  # bytes in memory, as of a zip archive that comes through a pipe
# An archive may unpack to the first, plus the second times its own size. A short line takes as long
# to read as a long one, so each counts as the third at least.
_FREE_BYTES, _MOST_RATIO, _LEAST_LINE = 8_000_000, 200, 80
_COMPRESSIONS = {b"\x1f": "gzip", b"\xfd": "lzma", b"B": "bz2"}


class Picture(NamedTuple):
    """A photo, a screenshot or a PDF."""

    stream: BinaryIO


Named = tuple[str, Item | Picture]


class _PastLimitError(Exception):
    """It ends the reading of the outermost archive, where a `FormatError` spoils one member."""


class _Budget:
    """How much more one source may unpack to."""

    def __init__(self) -> None:
        self.bytes = _FREE_BYTES
        self.members = _MOST_MEMBERS

    def spend(self, size: int = 0, members: int = 0) -> None:
        """Take so much from what is left, or refuse the source."""
        if members > self.members:
            raise _PastLimitError(f"it has more than the limit of {_MOST_MEMBERS:,} members")
        if size > self.bytes:
            raise _PastLimitError(
                f"it unpacks to more than the limit of {_FREE_BYTES // 10**6} MB "
                f"plus {_MOST_RATIO} times its own size, where a line counts as {_LEAST_LINE} bytes"
            )
        self.bytes -= size
        self.members -= members


class _File(NamedTuple):
    """A file or a member of one, as a reader of a binary format gets it."""

    name: str
    pieces: Iterator[bytes]
    size: int | None  # the side of the grids, if the user gave one
    budget: _Budget
    layer: int = 0
    stream: BinaryIO | None = None  # the file itself, if it can be read in any order

    def whole(self) -> BinaryIO:
        """Return the content as a stream that can seek. It is held in memory only if it must be."""
        if self.stream:
            taken = self.stream.tell()
            self.budget.bytes += _MOST_RATIO * (self.stream.seek(0, os.SEEK_END) - taken)
            self.stream.seek(0)
            return self.stream
        held = io.BytesIO()
        for piece in self.pieces:
            if held.tell() + held.write(piece) > _MOST_HELD:
                raise FormatError(f"in a pipe or an archive, its limit is {_MOST_HELD // 10**6} MB")
        held.seek(0)
        return held

    def member(self, name: str, pieces: Iterator[bytes]) -> _File:
        """Return a file inside this one; with no name, it is this one unpacked."""
        if self.layer >= _MOST_LAYERS:
            raise _PastLimitError(f"it nests archives past the limit of {_MOST_LAYERS} layers")
        path = f"{self.name}/{name}" if name else self.name
        return _File(path, pieces, self.size, self.budget, self.layer + 1)


def _is_litter(path: str) -> bool:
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
        entries = [entry for entry in scan if not _is_litter(entry.name)]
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
    budget = _Budget()

    def pieces() -> Iterator[bytes]:
        # read1 gives what a pipe has at the moment, so that results need not wait for a full piece.
        read = getattr(stream, "read1", stream.read)
        while data := read(_PIECE_BYTES):
            if isinstance(data, str):
                raise TypeError("puzzles are read from a binary stream; open it with mode 'rb'")
            budget.bytes += _MOST_RATIO * len(data)
            yield data

    try:
        can_seek = hasattr(stream, "seekable") and stream.seekable() and stream.tell() == 0
        yield from _read_file(_File(name, pieces(), size, budget, 0, stream if can_seek else None))
    except _PastLimitError as error:
        yield name, Found(cause=f"the archive is refused: {error}")
    except OSError as error:
        yield name, _fault(error)


def _read_file(file: _File) -> Iterator[Named]:
    item = None
    try:
        start = b""
        while len(start) < _SHORTEST_START and (more := next(file.pieces, b"")):
            start += more
        file = file._replace(pieces=chain([start], file.pieces))
        readers = (read for sign, read in _BINARY if re.match(sign, start))
        for item in next(readers, _read_text)(file):
            yield item
    except FormatError as error:
        yield file.name, Found(cause=error.cause, line=error.line or 0)
        return
    if item is None:
        yield file.name, Found(cause=_no_puzzle(start))


def _read_text(file: _File) -> Iterator[Named]:
    return ((file.name, item) for item in read_document(decoded(file.pieces), file.size))


def _no_puzzle(start: bytes) -> str:
    if start.startswith(b"version https://git-lfs"):
        return "no puzzle found: this is a Git LFS pointer; fetch the file with `git lfs pull`"
    return "no puzzle found" + ": it is empty" * (not start.strip(b" \t\r\n\xef\xbb\xbf"))


def _fault(error: OSError) -> Found:
    if isinstance(error, SudokuError):  # the caller's time limit
        raise error
    cause = error.strerror or str(error)
    return Found(cause=cause[:1].lower() + cause[1:])


def _read_compressed(file: _File) -> Iterator[Named]:
    stream = io.BufferedReader(_Stream(file.pieces))
    with import_module(_COMPRESSIONS[stream.peek(1)[:1]]).open(stream) as unpacked:
        yield from _read_file(file.member("", _unpacked(unpacked, file.budget, is_paid=False)))


def _read_tar(file: _File) -> Iterator[Named]:
    import tarfile

    stream = io.BufferedReader(_Stream(file.pieces))
    with _reporting_damage(), tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            file.budget.spend(members=1)
            if entry.isdir() or _is_litter(entry.name):
                continue
            content = archive.extractfile(entry) if entry.isreg() and not entry.issparse() else None
            pieces = _unpacked(content or io.BytesIO(), file.budget)
            member = file.member(entry.name.removeprefix("./"), pieces)
            link = member.name, Found(cause="it is a link, or no regular file")
            yield from _read_file(member) if content else [link]


def _read_zip(file: _File) -> Iterator[Named]:
    from zipfile import ZipFile

    with _reporting_damage(), ZipFile(file.whole()) as archive:
        entries, names = archive.infolist(), set(archive.namelist())
        file.budget.spend(sum(entry.file_size for entry in entries), len(entries))
        if names & {"xl/workbook.xml", "xl/workbook.bin"} or {"mimetype", "content.xml"} <= names:
            yield from _read_workbook(file, archive)
            return
        if "[Content_Types].xml" in names:
            raise FormatError("this is an Office document, but no workbook")
        for entry in entries:
            if not (entry.is_dir() or _is_litter(entry.filename)):
                pieces = _member(archive, entry, file.budget)
                yield from _read_file(file.member(entry.filename, pieces))


def _member(archive: ZipFile, entry: ZipInfo, budget: _Budget) -> Iterator[bytes]:
    if entry.flag_bits & 1:
        raise FormatError("it is protected by a password")
    with _reporting_damage(), archive.open(entry) as content:
        yield from _unpacked(content, budget)


def _read_workbook(file: _File, archive: ZipFile | None = None) -> Iterator[Named]:
    """Yield what each sheet holds. One with no puzzle is a sheet of notes."""
    from sudoku_core.notation.workbooks import sheets_in

    for name, text in sheets_in(archive or file.whole()):
        file.budget.spend(len(text))
        sheet = file.member(name, iter([]))
        yield from ((sheet.name, item) for item in read_document([text], file.size))


def _refuse_archive(_: _File) -> Iterator[Named]:
    raise FormatError("7z, RAR and Zstandard archives are not supported; unpack it first")


# How each kind of binary file starts.
_BINARY: tuple[tuple[bytes, Callable[[_File], Iterator[Named]]], ...] = (
    (rb"PK\x03\x04|PK\x05\x06", _read_zip),
    (rb"\x1f\x8b|\xfd7zXZ\0|BZh\d1AY", _read_compressed),
    (rb"(?s:.{257})ustar[\0 ]", _read_tar),
    (rb"\xd0\xcf\x11\xe0", _read_workbook),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", _refuse_archive),
    (  # PDF, PNG, JPEG, GIF and TIFF; then WebP, BMP, and AVIF or HEIC
        rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*"
        rb"|(?s:RIFF.{4}WEBP|BM.{4}\0{4}|\0...ftyp(?:avi|he|mi))",
        lambda file: iter([(file.name, Picture(file.whole()))]),
    ),
)


def _unpacked(stream: IO[bytes], budget: _Budget, *, is_paid: bool = True) -> Iterator[bytes]:
    """Yield a stream's content. The first piece is long enough to show a signature."""
    with _reporting_damage():
        data = stream.read(512)
        while data:
            budget.spend(max(len(data), _LEAST_LINE * data.count(b"\n")) - is_paid * len(data))
            yield data
            data = getattr(stream, "read1", stream.read)(_PIECE_BYTES)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    import lzma
    import tarfile
    import zipfile
    import zlib

    kinds = (zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError)
    try:
        yield
    except SudokuError:
        raise
    except (*kinds, EOFError, OSError, ValueError, RuntimeError) as error:
        detail = re.sub(r" b?['\"].*", "", str(error))[:80].lower()
        raise FormatError(f"the archive is damaged or cut short ({detail})") from None


class _Stream(io.RawIOBase):
    """Pieces of bytes as a stream, which is what the standard library unpacks."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._left = pieces, memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self._left = self._left or memoryview(next(self._pieces, b""))
        count = min(len(buffer), len(self._left))
        buffer[:count], self._left = self._left[:count], self._left[count:]
        return count


def only_puzzle(text: str, size: int | None = None) -> Found:
    """Return the one puzzle of a text in any format, or raise `FormatError`."""
    items = read_document(decoded([data := text.encode("utf-8", "replace")], "utf-8"), size)
    founds = [*islice(_puzzles(("", item) for item in items), 2)]
    if len(founds) != 1:
        raise FormatError("the text holds more than one puzzle" if founds else _no_puzzle(data))
    return founds[0]


def first_puzzle(path: str) -> Found:
    """Return the first puzzle of a file, or raise `FormatError`."""
    return next(_puzzles(read_path(path, path, None)))


def _puzzles(items: Iterator[Named]) -> Iterator[Found]:
    for name, item in items:
        if isinstance(item, Picture):
            raise FormatError("this is a picture; next(read(path)) gives its first grid", name)
        for found in each_found(item):
            if found.cause:
                raise FormatError(found.cause, name, found.line or None)
            yield found
