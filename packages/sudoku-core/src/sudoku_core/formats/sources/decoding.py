"""Bytes to lines of text, a piece at a time, whatever the encoding and the line ends."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Iterable, Iterator

from sudoku_core.errors import FormatError
from sudoku_core.formats.limits import LINE_TOO_LONG, MAX_DOCUMENT, TOO_LARGE, LimitError
from sudoku_core.formats.patterns import pattern

_MOST_BARE_LINES = 4096  # in one block, which is about one piece
_SAMPLE = 4096  # the start of a file, which shows its encoding and its kind
_ZEROS = 1 / 8  # the least share of zero bytes in UTF-16; digits alone would give a half
_MISPLACED_ZEROS = 1 / 20  # the share of those that may be on the other side, in other scripts
_MOST_CONTROLS = 1 / 50  # in text; random bytes have one in ten
_BARE_LINE = re.compile(r"[.0-9]{81}\n")
# No grid has so many empty rows, and a spreadsheet may export a million.
_MANY_EMPTY_LINES = pattern(r"(?:[ \t,;#]*+(?:\[\],? ?)*+\n){60,}+")
_KEPT_EMPTY_LINES = 16  # they may be the first rows of a grid
_CELL_OR_END = bytes(
    byte if byte in b".123456789" else ord("." if byte == ord("0") else "\n") for byte in range(256)
)
_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_CONTROLS = bytes((*range(8), *range(14, 26), *range(28, 32)))
_REPAIRS = {
    # Bytes that are not UTF-8 arrive as lone surrogates, and are taken for Windows-1252.
    **{0xDC00 + byte: bytes([byte]).decode("cp1252", "replace") for byte in range(0x80, 0x100)},
    **dict.fromkeys((0x85, 0x2028, 0x2029), "\n"),
    **dict.fromkeys((0xFEFF, 0x200B), ""),
}


class Cursor:
    """A place in the text of a source. `line` is the number of the line that comes next."""

    def __init__(self, pieces: Iterable[str]) -> None:
        self.line = 1
        self.start = ""  # how the text begins, to say what it is if it holds no puzzle
        self._ends_mid_line = False
        self._pieces = iter(pieces)
        self._text = ""  # whole lines only
        self._partial = ""
        self._at = 0

    def read_line(self) -> str | None:
        """Return the next line without its end, or None after the last."""
        if self._at == len(self._text) and not self._fill():
            return None
        start, self._at = self._at, self._text.index("\n", self._at) + 1
        self.line += 1
        return self._text[start : self._at - 1]

    def read_bare_lines(self) -> bytes:
        """Return the lines at hand that each hold 81 cells and no more, with dots for zeros."""
        if self._at == len(self._text):
            self._fill()
        text, start = self._text, self._at
        if not _BARE_LINE.match(text, start):
            return b""
        # A pattern would take as long as the engine does, so it only finds the odd line out.
        ends = text[start + 81 : start + 82 * _MOST_BARE_LINES : 82]
        count = len(ends) - len(ends.lstrip("\n"))
        lines = text[start : start + 82 * count].encode("ascii", "replace").translate(_CELL_OR_END)
        if lines.count(b"\n") != count:
            count = next(at for at in range(count) if not _BARE_LINE.match(text, start + 82 * at))
        self._at += 82 * count
        self.line += count
        return lines[: 82 * count]

    def skip_empty_lines(self) -> None:
        """Move on to the last few lines of a long run that holds nothing."""
        if run := _MANY_EMPTY_LINES.match(self._text, self._at):
            self.skip(len(run[0].rsplit("\n", _KEPT_EMPTY_LINES + 1)[0]) + 1)

    def peek(self, size: int, *, wait: bool = True) -> str:
        """Return the next `size` characters, or all that is left or at hand, without moving on."""
        while wait and len(self._text) - self._at < size and self._fill():
            pass
        return self._text[self._at : self._at + size]

    def ahead(self) -> Iterator[str]:
        """Yield the lines to come, as far as they are asked for, without moving on."""
        offset = 0
        while offset < MAX_DOCUMENT and (self._at + offset < len(self._text) or self._fill()):
            start = self._at + offset
            line = self._text[start : self._text.index("\n", start)]
            offset += len(line) + 1
            yield line

    def skip(self, size: int) -> None:
        """Move past characters that `peek` gave."""
        self.line += self._text.count("\n", self._at, self._at + size)
        self._at += size

    def skip_lines(self, count: int) -> None:
        """Move past lines that `ahead` gave."""
        for _ in range(count):
            self.read_line()

    def stopped_mid_line(self) -> bool:
        """Say whether the last line read was the stream's last, and lacked its line end."""
        return self._ends_mid_line and self._at == len(self._text)

    def _fill(self) -> bool:
        """Bring at least one more line to hand, if there is one."""
        parts, size = [self._partial], len(self._partial)
        self._partial = ""
        for piece in self._pieces:
            whole, newline, rest = piece.rpartition("\n")
            if newline:
                parts.append(whole)
                self._partial = rest
                break
            parts.append(piece)
            size += len(piece)
            if size > MAX_DOCUMENT:
                is_document = "".join(parts[:2]).lstrip().startswith(("[", "{", "<"))
                line = self.line + self._text.count("\n", self._at)
                raise LimitError(TOO_LARGE if is_document else LINE_TOO_LONG, line=line)
        else:
            if not size:
                return False
            self._ends_mid_line = True
        self._text = "".join((self._text[self._at :], *parts, "\n"))
        self._at = 0
        self.start = self.start or self._text[:_SAMPLE].lstrip()[:80]
        return True


def decoded(pieces: Iterator[bytes]) -> Iterator[str]:
    """Yield the text of each piece, with `\\n` for every line end."""
    data = next(pieces, b"")
    encoding = _encoding(data[:_SAMPLE])
    errors = "surrogateescape" if encoding == "utf-8" else "replace"
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(errors), True)
    while True:
        # Ctrl-Z ends a DOS file.
        text = decoder.decode(data, final=not data).replace("\x1a", " ")
        yield text if text.isascii() else text.translate(_REPAIRS)
        if not data:
            return
        data = next(pieces, b"")


def _encoding(start: bytes) -> str:
    for marks, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(marks):
            return encoding
    # UTF-16 with no mark: digits and line ends have a zero in every other byte.
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > _ZEROS * len(start) and min(even, odd) < _MISPLACED_ZEROS * max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(start) - len(start.translate(None, _CONTROLS)) > _MOST_CONTROLS * len(start):
        raise FormatError("this is a binary file, not text")
    return "utf-8"
