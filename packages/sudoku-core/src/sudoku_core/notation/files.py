"""From a path or a stream to the texts in it, through folders, archives and workbooks.

Nothing is unpacked to disk. A picture is handed on as a stream, for a higher layer to read.
"""

from __future__ import annotations

import codecs
import io
import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from importlib import import_module
from itertools import chain, islice
from typing import IO, Any

from sudoku_core.errors import FormatError, SudokuError
from sudoku_core.notation.found import Found, Item, Run, each_found
from sudoku_core.notation.maps import is_regions, labels_of
from sudoku_core.notation.table import read_document

Named = tuple[str, Item | IO[bytes]]

_PIECE_BYTES = 1 << 16  # what is made of a piece still fits the processor's cache
_MOST_MEMBERS = 10_000  # of an archive, with those of the archives in it
_MOST_LAYERS = 4  # archives and compressions inside each other; a .tar.gz is two
_MOST_HELD = 100_000_000  # bytes in memory, as of a zip archive that comes through a pipe
# An archive may unpack to the first, plus the second times its own size. A short line takes as long
# to read as a long one, so each counts as the third at least.
_FREE_BYTES, _MOST_RATIO, _LEAST_LINE = 8_000_000, 200, 80
_LARGEST_MAP = 2000  # bytes
_COMPRESSIONS = {b"\x1f": "gzip", b"\xfd": "lzma", b"B": "bz2"}
_NARROW = ["cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "utf_8"]
_REPAIRS = dict.fromkeys((0x85, 0x2028, 0x2029), "\n") | dict.fromkeys((0xFEFF, 0x200B), "")


def only_puzzle(text: str, size: int | None = None) -> Found:
    """Return the one puzzle of a text in any format, or raise `FormatError`."""
    items = read_document(_decoded([data := text.encode("utf-8", "replace")]), size)
    founds = [*islice(_puzzles(("", item) for item in items), 2)]
    if len(founds) != 1:
        raise FormatError("the text holds more than one puzzle" if founds else _no_puzzle(data))
    return founds[0]


def first_puzzle(path: str) -> Found:
    """Return the first puzzle of a file, or raise `FormatError`."""
    return next(_puzzles(read_path(path, path, None)))


def _puzzles(items: Iterator[Named]) -> Iterator[Found]:
    for name, item in items:
        if not isinstance(item, Found | Run):
            raise FormatError("this is a picture; next(read(path)) gives its first grid", name)
        for found in each_found([item]):
            if found.cause:
                raise FormatError(found.cause, name, found.line or None)
            yield found


def files_in(path: str, name: str) -> Iterator[tuple[str, str]]:
    """Yield the path and the name of each file in a folder, with 2.txt before 10.txt."""
    with os.scandir(path) as scan:
        entries = [entry for entry in scan if not _is_litter(entry.name)]
    entries.sort(key=lambda entry: re.sub(r"\d+", lambda n: n[0].zfill(20), entry.name))
    for entry in entries:
        inner = entry.path, os.path.join(name, entry.name)  # noqa: PTH118 - pathlib is slow to load
        is_open = entry.is_dir(follow_symlinks=False) and os.access(entry.path, os.R_OK)
        yield from files_in(*inner) if is_open else [inner]


def lone_maps(paths: Sequence[str]) -> dict[str, Sequence[str]]:
    """Return the labels of each file that is only a map of regions, if there are several files."""
    maps = {}
    with suppress(OSError, ValueError):
        each = (dict(files_in(own, own)) if os.path.isdir(own) else [own] for own in paths)  # noqa: PTH112
        files = [*chain(*each)]
        for path in filter(os.path.isfile, files if len(files) > 1 else ()):
            with open(path, "rb") as stream:  # noqa: PTH123
                data = stream.read(_LARGEST_MAP)
            # A puzzle has more blanks, and is not read twice.
            if len(data) < _LARGEST_MAP and max(data.count(b"0"), data.count(b".")) < 20:
                [(_, found), *more] = read_stream(io.BytesIO(data), path, None)
                if not more and isinstance(found, Found) and is_regions(labels_of(found)):
                    maps[path] = labels_of(found)
    return maps


def _is_litter(path: str) -> bool:
    """Say whether a name is of a hidden file, such as systems leave in folders and archives."""
    return bool(re.search(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db$|desktop\.ini$)", path))


def read_path(path: str, name: str, size: int | None) -> Iterator[Named]:
    """Yield what a file holds, or each file in a folder."""
    try:
        if "\0" in path:
            raise FileNotFoundError(2, "no such file or directory")
        if not os.path.isdir(path):  # noqa: PTH112
            with open(path, "rb") as stream:  # noqa: PTH123
                yield from read_stream(stream, name, size)
        elif not (files := [*files_in(path, name)]):
            yield name, Found(cause="no puzzle found: the folder has no files")
        else:
            odd = Found(cause="this is no regular file, so it was left out of the folder")
            for path, name in files:
                yield from read_path(path, name, size) if os.path.isfile(path) else [(name, odd)]  # noqa: PTH113
    except OSError as error:
        yield name, _fault(error)


def read_stream(stream: IO[bytes], name: str, size: int | None) -> Iterator[Named]:
    """Yield what a binary stream holds, each item with the name of the member that it is in."""
    try:
        yield from _File(stream, name, size).items()
    except _PastLimitError as error:
        yield name, Found(cause=f"the archive is refused: {error}")
    except OSError as error:
        yield name, _fault(error)


def _fault(error: OSError) -> Found:
    if isinstance(error, SudokuError):  # the caller's time limit
        raise error
    cause = error.strerror or str(error)
    return Found(cause=cause[:1].lower() + cause[1:])


def _no_puzzle(start: bytes) -> str:
    if start.startswith(b"version https://git-lfs"):
        return "no puzzle found: this is a Git LFS pointer; fetch the file with `git lfs pull`"
    return "no puzzle found" + ": it is empty" * (not start.strip(b" \t\r\n\xef\xbb\xbf"))


class _PastLimitError(Exception):
    """It ends the reading of the outermost archive, where a `FormatError` spoils one member."""


class _File(io.RawIOBase):
    """A file, or a member of an `outer` one, as a stream that keeps the limits on unpacking.

    The bytes of a member that `is_paid` were counted with its archive's.
    """

    def __init__(self, stream: IO[bytes], name: str, size: int | None, outer: _File | None = None):
        self.stream, self.name, self.size, self.is_paid = stream, name, size, True
        self.layer: int = outer.layer + 1 if outer else 0
        self.source: _File = outer.source if outer else self  # the outermost keeps the counts
        self.bytes_left, self.members_left = _FREE_BYTES, _MOST_MEMBERS
        self.can_seek = not outer and getattr(stream, "seekable", bool)() and stream.tell() == 0
        self.unread = b""
        if self.layer > _MOST_LAYERS:
            raise _PastLimitError(f"it nests archives past the limit of {_MOST_LAYERS} layers")

    def spend(self, size: int, members: int = 0) -> None:
        """Take so much from what the source may unpack to, or refuse it."""
        self.source.bytes_left -= size
        self.source.members_left -= members
        if self.source.members_left < 0:
            raise _PastLimitError(f"it has more than the limit of {_MOST_MEMBERS:,} members")
        if self.source.bytes_left < 0:
            raise _PastLimitError(
                f"it unpacks to more than the limit of {_FREE_BYTES // 10**6} MB "
                f"plus {_MOST_RATIO} times its own size, where a line counts as {_LEAST_LINE} bytes"
            )

    def piece(self) -> bytes:
        """Return some more bytes. From a pipe they are those that it has, so no result waits."""
        data, self.unread = self.unread, b""
        if data:
            return data
        with _reporting_damage() if self.layer else nullcontext():
            data = getattr(self.stream, "read1", self.stream.read)(_PIECE_BYTES)
        if isinstance(data, str):
            raise TypeError("puzzles are read from a binary stream; open it with mode 'rb'")
        if self.layer:
            self.spend(max(len(data), _LEAST_LINE * data.count(b"\n")) - self.is_paid * len(data))
        else:
            self.spend(-_MOST_RATIO * len(data))
        return data

    def readinto(self, buffer: Any) -> int:
        data = self.piece()
        count = min(len(buffer), len(data))
        buffer[:count], self.unread = data[:count], data[count:]
        return count

    def readable(self) -> bool:
        return True

    def whole(self) -> IO[bytes]:
        """Return the content as a stream that can seek. It is held in memory only if it must be."""
        stream = self.stream if self.can_seek else io.BytesIO()
        if self.can_seek:
            self.spend(_MOST_RATIO * (stream.tell() - stream.seek(0, os.SEEK_END)))
        while not self.can_seek and (piece := self.piece()):
            if stream.tell() + stream.write(piece) > _MOST_HELD:
                raise FormatError(f"in a pipe or an archive, its limit is {_MOST_HELD // 10**6} MB")
        stream.seek(0)
        return stream

    def member(self, name: str, stream: IO[bytes]) -> Iterator[Named]:
        """Yield what a file inside this one holds; with no name, it is this one unpacked."""
        file = _File(stream, f"{self.name}/{name}" if name else self.name, self.size, self)
        file.is_paid = bool(name)
        return file.items()

    def items(self) -> Iterator[Named]:
        """Yield what it holds, by the reader that its first bytes call for."""
        item: Named | None = None
        start = b""
        try:
            while len(start) < (512 if self.layer else 8) and (more := self.piece()):
                start += more
            self.unread = start
            readers = (read for sign, read in _BINARY if re.match(sign, start))
            for item in next(readers, _read_text)(self):
                yield item
        except FormatError as error:
            yield self.name, Found(cause=error.cause, line=error.line or 0)
            return
        if item is None:
            yield self.name, Found(cause=_no_puzzle(start))


def _read_text(file: _File) -> Iterator[Named]:
    text = _decoded(iter(file.piece, b""))
    return ((file.name, item) for item in read_document(text, file.size))


def _decoded(pieces: Iterable[bytes]) -> Iterator[str]:
    """Yield text, with `\\n` for every line end. The first piece past ASCII shows the encoding."""
    newlines, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
    for data in pieces:
        if decoder is None and (not data.isascii() or b"\0" in data):
            decoder = codecs.getincrementaldecoder(_encoding(data))("replace")
        text = newlines.decode(decoder.decode(data) if decoder else data.decode())
        text = text.replace("\x1a", " ")  # Ctrl-Z ends a DOS file
        yield text if text.isascii() else text.translate(_REPAIRS)
    yield newlines.decode("", final=True)


def _encoding(data: bytes) -> str:
    with suppress(UnicodeError):  # most text needs no library, which is slow to load
        if "\0" not in codecs.getincrementaldecoder("utf_8")().decode(data):
            return "utf_8"
    from charset_normalizer import from_bytes

    # A grid is no language, so no share of odd symbols rules an encoding out.
    fitting = from_bytes(data, cp_isolation=_WIDE if b"\0" in data else _NARROW, threshold=100)
    if not (encodings := [own.encoding for own in fitting]):
        raise FormatError("this is a binary file, not text")
    return encodings[0] if b"\0" in data else min(encodings)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (SudokuError, _PastLimitError):
        raise
    except Exception as error:  # each kind of archive has errors of its own
        detail = re.sub(r" b?['\"].*", "", str(error))[:80].lower()
        raise FormatError(f"the archive is damaged or cut short ({detail})") from None


def _read_compressed(file: _File) -> Iterator[Named]:
    with import_module(_COMPRESSIONS[file.unread[:1]]).open(io.BufferedReader(file)) as unpacked:
        yield from file.member("", unpacked)


def _read_tar(file: _File) -> Iterator[Named]:
    import tarfile

    with _reporting_damage(), tarfile.open(fileobj=io.BufferedReader(file), mode="r|") as archive:
        for entry in archive:
            file.spend(0, members=1)
            if entry.isdir() or _is_litter(name := entry.name.removeprefix("./")):
                continue
            content = archive.extractfile(entry) if entry.isreg() and not entry.issparse() else None
            link = f"{file.name}/{name}", Found(cause="it is a link, or no regular file")
            yield from file.member(name, content) if content else [link]


def _read_zip(file: _File) -> Iterator[Named]:
    from zipfile import ZipFile

    with _reporting_damage(), ZipFile(file.whole()) as archive:
        entries, names = archive.infolist(), set(archive.namelist())
        file.spend(sum(entry.file_size for entry in entries), len(entries))
        if names & {"xl/workbook.xml", "xl/workbook.bin"} or {"mimetype", "content.xml"} <= names:
            yield from _read_workbook(file, archive)
            return
        if "[Content_Types].xml" in names:
            raise FormatError("this is an Office document, but no workbook")
        for entry in (own for own in entries if not (own.is_dir() or _is_litter(own.filename))):
            try:
                with _reporting_damage(), archive.open(entry) as content:
                    yield from file.member(entry.filename, content)
            except FormatError as error:
                cause = "it is protected by a password" if entry.flag_bits & 1 else error.cause
                yield f"{file.name}/{entry.filename}", Found(cause=cause)


def _read_workbook(file: _File, archive: Any = None) -> Iterator[Named]:
    """Yield what each sheet holds. One with no puzzle is a sheet of notes."""
    from sudoku_core.notation.workbooks import sheets_in

    for name, text in sheets_in(archive or file.whole()):
        file.spend(len(text))
        yield from ((f"{file.name}/{name}", item) for item in read_document([text], file.size))


_UNSUPPORTED = Found(cause="7z, RAR and Zstandard archives are not supported; unpack it first")
# How each kind of binary file starts.
_BINARY: tuple[tuple[bytes, Callable[[_File], Iterable[Named]]], ...] = (
    (rb"PK\x03\x04|PK\x05\x06", _read_zip),
    (rb"\x1f\x8b|\xfd7zXZ\0|BZh\d1AY", _read_compressed),
    (rb"(?s:.{257})ustar[\0 ]", _read_tar),
    (rb"\xd0\xcf\x11\xe0", _read_workbook),
    (rb"7z\xbc\xaf|Rar!\x1a|\x28\xb5\x2f\xfd", lambda file: [(file.name, _UNSUPPORTED)]),
    (  # PDF, PNG, JPEG, GIF and TIFF; then WebP, BMP, and AVIF or HEIC
        rb"%PDF-|\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*"
        rb"|(?s:RIFF.{4}WEBP|BM.{4}\0{4}|\0...ftyp(?:avi|he|mi))",
        lambda file: [(file.name, file.whole())],
    ),
)
