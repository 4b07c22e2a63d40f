"""Zip and tar archives, and files compressed with gzip, xz or bzip2. Nothing goes to disk."""

from __future__ import annotations

import io
import lzma
import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import IO, Any

from sudoku_core.errors import FormatError
from sudoku_core.formats.sources.files import PIECE_BYTES, Budget, File, is_litter

_MODULES = {b"\x1f": "gzip", b"\xfd": "lzma", b"B": "bz2"}
_DAMAGE = (
    EOFError,
    OSError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
    tarfile.TarError,
)


def read_compressed(file: File) -> Iterator[File]:
    """Yield the file unpacked."""
    stream = io.BufferedReader(_Stream(file.pieces))
    with import_module(_MODULES[stream.peek(1)[:1]]).open(stream) as unpacked:
        yield file.member("", _unpacked(unpacked, file.budget))


def read_tar(file: File) -> Iterator[File]:
    """Yield each member as it comes."""
    stream = io.BufferedReader(_Stream(file.pieces))
    with _reporting_damage(), tarfile.open(fileobj=stream, mode="r|") as archive:
        for entry in archive:
            file.budget.spend(members=1)
            if entry.isdir() or is_litter(entry.name):
                continue
            content = archive.extractfile(entry) if entry.isreg() and not entry.issparse() else None
            pieces = _unpacked(content) if content else _refused("it is a link, or no regular file")
            yield file.member(entry.name.removeprefix("./"), pieces)


def read_zip(file: File) -> Iterator[Any]:
    """Yield each member, or the sheets if the archive is a workbook."""
    with _reporting_damage(), zipfile.ZipFile(file.whole()) as archive:
        entries = archive.infolist()
        file.budget.spend(members=len(entries))
        file.budget.check(sum(entry.file_size for entry in entries))
        names = archive.namelist()
        if "xl/workbook.xml" in names or {"mimetype", "content.xml"} <= {*names}:
            from sudoku_core.formats.named import workbooks

            yield from workbooks.read(file, names, lambda name: _member(archive, name, file.budget))
            return
        if "[Content_Types].xml" in names:
            raise FormatError("this is an Office document, but no .xlsx workbook")
        for entry in entries:
            if not (entry.is_dir() or is_litter(entry.filename)):
                yield file.member(entry.filename, _member(archive, entry, file.budget))


def _member(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo | str, budget: Budget
) -> Iterator[bytes]:
    with _reporting_damage():
        try:
            content = archive.open(entry)
        except KeyError:
            raise FormatError(f"the workbook lacks its part {entry}") from None
        except RuntimeError as error:  # NotImplementedError is one too
            is_locked = not isinstance(error, NotImplementedError)
            cause = "protected by a password" if is_locked else "packed in a way that is not known"
            raise FormatError(f"it is {cause}") from None
        with content:
            yield from _unpacked(content, budget)


def _unpacked(stream: IO[bytes], budget: Budget | None = None) -> Iterator[bytes]:
    """Yield a stream's content. The first piece is long enough to show a signature."""
    with _reporting_damage():
        data = stream.read(512)
        while data:
            if budget:
                budget.spend(len(data))
            yield data
            data = getattr(stream, "read1", stream.read)(PIECE_BYTES)


def _refused(cause: str) -> Iterator[bytes]:
    yield from ()
    raise FormatError(cause)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (*_DAMAGE, NotImplementedError) as error:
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
