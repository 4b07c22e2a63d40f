"""From a path or a stream to the texts in it, through folders, archives and workbooks.

Nothing is unpacked to disk. A sheet is read as the CSV that it would be saved as, and a picture is
handed on as a stream, for a higher layer to read.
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
from typing import IO, Any, cast

from sudoku_core.errors import FormatError, SudokuError
from sudoku_core.notation import pattern, places
from sudoku_core.notation.companions import is_loose
from sudoku_core.notation.found import Found, Item, Run, Tie, each_found
from sudoku_core.notation.lines import MAX_DOCUMENT, MAX_LINE, TOO_LARGE
from sudoku_core.notation.names import HEADING, is_a_sentence, said_beside, stated
from sudoku_core.notation.table import read_document

Named = tuple[str, Item | IO[bytes]]
Reader = Callable[[Iterable[str]], Iterable[Item]]  # of a text that comes in pieces

_PIECE_BYTES = 1 << 16  # what is made of a piece still fits the processor's cache
_MOST_MEMBERS = 10_000  # of an archive, with those of the archives in it
_MOST_LAYERS = 4  # archives and compressions inside each other; a .tar.gz is two
_MOST_HELD = 100_000_000  # bytes in memory, as of a zip archive that comes through a pipe
# An archive may unpack to the first, plus the second times its own size. A short line takes as long
# to read as a long one, so each counts as the third at least.
_FREE_BYTES, _MOST_RATIO, _LEAST_LINE = 8_000_000, 200, 80
_LARGEST_MAP = 2000  # characters
_MOST_SEARCHED = 4_000_000  # bytes of a tar archive, which is unpacked twice to find lone maps
# Hidden files, such as systems leave in folders and archives.
_LITTER = pattern(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db$|desktop\.ini$)")
_ODD = Found(cause="this is no regular file, so it was left out of the folder")
_COMPRESSIONS = {b"\x1f": "gzip", b"\xfd": "lzma", b"B": "bz2"}
_NARROW = ["cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "utf_8"]
_REPAIRS = dict.fromkeys((0x85, 0x2028, 0x2029), "\n") | dict.fromkeys((0xFEFF, 0x200B), "")

_MOST_CELLS = 4_000_000  # from a sheet's corner to its last value
_MARGIN = 2  # a grid's first or last rows and columns may be empty
_WIDEST_GRIDS = 30  # columns of three 9x9 grids; a wider sheet is a list, with a cell a column
# The library gives a blank for all these, so each is made text first.
_AS_TEXT = (
    (rb' t="e"', b' t="str"'),  # an error such as #N/A
    (rb' office:string-value=""', b""),
    (  # a formula that no spreadsheet has worked out
        rb'(<c r="\w+")(?: s="\d+"| t="n")*>\s*<f\b[^<]*(?:</f>)?\s*(?:<v ?/>|<v></v>)?\s*</c>',
        rb'\1 t="str"><v>#UNCALCULATED!</v></c>',
    ),
    # A blank with a border.
    (rb'(<c r="[A-Z]\d{1,3}") s="\d+"(?: t="n")? ?(?:/>|></c>)', rb'\1 t="str"><v>|</v></c>'),
)
# The records of an .xls for an error, typed in or from a formula. These become blanks too.
_XLS_ERROR = rb"(?s)\x05\x02\x08\0.{6}[\0-\x2b]\x01|\x06\0.{8}\x02\0[\0-\x2b]\0\0\0\xff\xff"
# A script may leave out what says which parts are the workbook and its sheets.
_ROOT = '<Relationship Type="/relationships/officeDocument" Target="xl/workbook.xml"/>'
_UNTYPED = rb"<Relationship (?![^>]*Type=)", b'<Relationship Type="/relationships/worksheet" '


def only_puzzle(text: str, size: int | None = None) -> Found:
    """Return the one puzzle of a text in any format, or raise `FormatError`."""
    items = read_document(_decoded([data := text.encode("utf-8", "replace")]), size)
    founds = [*islice(_puzzles(("", item) for item in items), 2)]
    if len(founds) != 1:
        raise FormatError("the text holds more than one puzzle" if founds else _no_puzzle(data))
    return founds[0]


def first_puzzle(path: str) -> Found:
    """Return the first puzzle of a file, or raise `FormatError`."""
    return next(_puzzles(read_source(path, path, read_document)))


def _puzzles(items: Iterator[Named]) -> Iterator[Found]:
    for name, item in items:
        if not isinstance(item, Found | Run):
            raise FormatError("this is a picture; next(read(path)) gives its first grid", name)
        for found in each_found([item]):
            if found.cause:
                raise FormatError(found.cause, name, found.line or None)
            yield found


def read_source(source: str | IO[bytes], name: str, reader: Reader) -> Iterator[Named]:
    """Yield what a stream, a file or a folder holds, each item with the name of its member."""
    try:
        if not isinstance(source, str):
            yield from _File(source, name, reader).items()
        elif "\0" in source:
            yield name, Found(cause="no such file or directory")
        elif not os.path.isdir(source):  # noqa: PTH112 - pathlib is slow to load
            with open(source, "rb") as stream:  # noqa: PTH123
                yield from read_source(stream, name, reader)
        else:
            for path, member in (files := [*_files_in(source, name)]):
                is_regular = os.path.isfile(path)  # noqa: PTH113
                yield from read_source(path, member, reader) if is_regular else [(member, _ODD)]
            if not files:
                yield name, Found(cause="no puzzle found: the folder has no files")
    except _PastLimitError as error:
        yield name, Found(cause=f"the archive is refused: {error}")
    except OSError as error:
        if isinstance(error, SudokuError):  # the caller's time limit
            raise
        cause = error.strerror or str(error)
        yield name, Found(cause=cause[:1].lower() + cause[1:])


def _files_in(path: str, name: str) -> Iterator[tuple[str, str]]:
    """Yield the path and the name of each file in a folder, with 2.txt before 10.txt."""
    with os.scandir(path) as scan:
        entries = [entry for entry in scan if not _LITTER.search(entry.name)]
    entries.sort(key=lambda entry: re.sub(r"\d+", lambda n: n[0].zfill(20), entry.name))
    for entry in entries:
        inner = entry.path, os.path.join(name, entry.name)  # noqa: PTH118
        is_open = entry.is_dir(follow_symlinks=False) and os.access(entry.path, os.R_OK)
        yield from _files_in(*inner) if is_open else [inner]


def lone_maps(paths: Iterable[str]) -> dict[str, Sequence[str]]:
    """Return the labels of each file or member that is only a map of regions, by its name."""
    # A pipe cannot be read twice.
    paths = (own for own in paths if os.path.isfile(own) or os.path.isdir(own))  # noqa: PTH112, PTH113
    return maps_among(chain(*(read_source(path, path, _read_lone_map) for path in paths)))


def maps_among(items: Iterable[Named]) -> dict[str, Sequence[str]]:
    """Return the labels of each map of regions that no puzzle took, by its file's name."""
    faults = ((name, own) for name, own in items if isinstance(own, Found) and own.cause)
    return {name: own.labels for name, own in faults if places.is_regions(own.labels)}


def _read_lone_map(pieces: Iterable[str]) -> list[Found]:
    text = next(iter(pieces))
    # A puzzle has more blanks, and is not read twice.
    is_small = len(text) < _LARGEST_MAP and max(text.count("0"), text.count(".")) < 20
    founds = [*each_found(read_document([text]))] if is_small else []
    return founds if len(founds) == 1 else []


def _no_puzzle(start: bytes) -> str:
    if start.startswith(b"version https://git-lfs"):
        return "no puzzle found: this is a Git LFS pointer; fetch the file with `git lfs pull`"
    return "no puzzle found" + ("" if start.strip(b" \t\r\n\xef\xbb\xbf") else ": it is empty")


class _PastLimitError(Exception):
    """It ends the reading of the outermost archive, where a `FormatError` spoils one member."""


class _File:
    """A file, or a member of an `outer` one, as a stream that keeps the limits on unpacking.

    The bytes of a member that `is_paid` were counted with its archive's.
    """

    def __init__(self, stream: IO[bytes], name: str, reader: Reader, outer: _File | None = None):
        self.stream, self.name, self.reader, self.is_paid = stream, name, reader, True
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

    def read(self, size: int) -> bytes:
        """Return the next `size` bytes, or all that are left."""
        data = b""
        while len(data) < size and (more := self.piece()):
            data += more
        self.unread = data[size:]
        return data[:size]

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
        file = _File(stream, f"{self.name}/{name}" if name else self.name, self.reader, self)
        file.is_paid = bool(name)
        return file.items()

    def items(self) -> Iterator[Named]:
        """Yield what it holds, by the reader that its first bytes call for."""
        item: Named | None = None
        try:
            start = self.unread = self.read(512 if self.layer else 8) + self.unread
            readers = (read for sign, read in _BINARY if re.match(sign, start))
            for item in next(readers, _read_text)(self):
                yield item
            if item is None:
                raise FormatError(_no_puzzle(start))
        except FormatError as error:
            yield self.name, Found(cause=error.cause, line=error.line or 0)


def _read_text(file: _File) -> Iterator[Named]:
    return ((file.name, item) for item in file.reader(_decoded(iter(file.piece, b""))))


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
    with import_module(_COMPRESSIONS[file.unread[:1]]).open(file) as unpacked:
        yield from file.member("", unpacked)


def _read_tar(file: _File) -> Iterator[Named]:
    import tarfile

    with _reporting_damage(), tarfile.open(fileobj=cast(Any, file), mode="r|") as archive:
        for entry in archive:
            if file.reader is _read_lone_map and archive.offset > _MOST_SEARCHED:
                return
            file.spend(0, members=1)
            if entry.isdir() or _LITTER.search(name := entry.name.removeprefix("./")):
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
        for entry in (own for own in entries if not (own.is_dir() or _LITTER.search(own.filename))):
            try:
                with _reporting_damage(), archive.open(entry) as content:
                    yield from file.member(entry.filename, content)
            except FormatError as error:
                cause = "it is protected by a password" if entry.flag_bits & 1 else error.cause
                yield f"{file.name}/{entry.filename}", Found(cause=cause)


def _read_workbook(file: _File, archive: Any = None) -> Iterator[Named]:
    """Yield what each sheet holds. One with no puzzle is a sheet of notes."""
    if file.reader is _read_lone_map:  # it would take too long to open twice
        return
    from python_calamine import load_workbook

    stream = _prepared(archive) if archive else file.whole()
    if not archive and re.search(_XLS_ERROR, stream.read()):
        raise FormatError("a cell holds an error such as #N/A; mend it, or save the file as .xlsx")
    stream.seek(0)
    try:
        book = load_workbook(stream)
        pages = [(own, book.get_sheet_by_name(own).to_python(False)) for own in book.sheet_names]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the library is no Exception
        raise FormatError(f"the workbook is damaged or locked ({error!s:.80})") from None
    texts = {f"{file.name}/{own}": _as_csv(rows, file) for own, rows in pages}
    yield from _read_sheets(file, texts)


def _read_sheets(file: _File, texts: dict[str, str]) -> Iterator[Named]:
    """Yield the sheets' puzzles, with any regions, cages or rules that have sheets of their own."""
    sheets = {name: [*file.reader([text])] for name, text in texts.items()}
    notes = "".join(texts[name] for name in texts if not sheets[name])
    lines = [own.strip('",') for own in notes[:MAX_LINE].splitlines()]
    said = [(HEADING, own) for own in lines if is_a_sentence(own) or said_beside("", own)]
    parts = [name for name in texts if any(map(_is_part, sheets[name]))]
    if parts and len(texts) > 1:  # a map that comes first holds for all
        order = dict.fromkeys([*parts, *texts]) if len(parts) == 1 else texts
        founds = each_found(file.reader(["\nsheet\n\n".join(texts[name] for name in order)]))
        sheets = {file.name: [own._replace(line=0) for own in founds]}
    for name, items in sheets.items():
        noted = (stated(found, said) for found in each_found(items))
        yield from ((name, item) for item in (noted if said else items))


def _is_part(item: Item) -> bool:
    return isinstance(item, Found) and (item.tie is Tie.CAGES or is_loose(item))


def _prepared(archive: Any) -> IO[bytes]:
    """Return a copy of an .xlsx or .ods in which the library passes over no cell."""
    with type(archive)(stream := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            if name == "content.xml" or b"sheetData" in content:
                for hidden, text in _AS_TEXT:
                    content = re.sub(hidden, text, content)
                if _extent(content) > _MOST_CELLS:
                    raise FormatError(f"a sheet spans more than the limit of {_MOST_CELLS:,} cells")
            copy.writestr(name, re.sub(*_UNTYPED, content) if name.endswith(".rels") else content)
        if "_rels/.rels" not in copy.namelist():
            copy.writestr("_rels/.rels", f"<Relationships>{_ROOT}</Relationships>")
    return stream


def _extent(xml: bytes) -> int:
    """Return about how many cells lie between a corner and the last value, as all take memory."""
    if b"sheetData" in xml:
        places = re.findall(rb"""\sr=["']([A-Za-z]*)(\d{1,9})["'][^>]*(?<!/)>""", xml)
        letters = max((own for own, _ in places), key=lambda own: (len(own), own), default=b"")
        width = sum(26**at * (letter & 31) for at, letter in enumerate(letters[:9][::-1]))
        return max(width, 1) * max((int(row) for _, row in places), default=0)

    def repeats(axis: bytes, row: bytes) -> int:
        return sum(map(int, re.findall(axis + rb"""-repeated=["'](\d{1,12})""", row)))

    extent = 0
    for table in re.split(rb"<[\w:]*\btable ", xml):
        rows = re.split(rb"<[\w:]*table-row\b", b"".join(table.rpartition(b"value-type")[:2]))
        used = (row[: row.rfind(b"value-type") + 1] for row in rows)
        width = max(row.count(b"table-cell") // 2 + 1 + repeats(b"columns", row) for row in used)
        extent += width * sum(1 + repeats(b"rows", row) for row in rows)
    return extent


def _as_csv(rows: Sequence[Sequence[object]], file: _File) -> str:
    """Return a line for each row of the sheet, so that a message's line is that row."""
    import csv

    values = (((r, c), own) for r, row in enumerate(rows) for c, own in enumerate(row) if own != "")
    sheet = {place: re.sub(r"^\|$|(?<=\d)\.0$", "", str(value)) for place, value in values}
    if not (filled := [place for place, text in sheet.items() if text]):
        return ""
    left = max(min(col for _, col in filled) - _MARGIN, 0)
    right = max(col for _, col in filled) + 1
    right += _MARGIN if right - left < _WIDEST_GRIDS else 0
    near = {row + step for row, _ in filled for step in range(-_MARGIN, _MARGIN + 1)}
    if len(sheet) - len(filled) >= len(filled):  # the blanks have borders, which show the edges
        near &= {row for row, _ in sheet}
        left = max(left, min(col for _, col in sheet))
        right = min(right, max(col for _, col in sheet) + 1)
    if max(near) + len(near) * (right - left) + sum(map(len, sheet.values())) > MAX_DOCUMENT:
        raise FormatError(TOO_LARGE)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in range(max(near) + 1):
        cells = (sheet.get((row, col), "") for col in (range(left, right) if row in near else ()))
        writer.writerow(re.sub(r"[\r\n]", " ", cell) for cell in cells)
    file.spend(text.tell())
    return text.getvalue()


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
