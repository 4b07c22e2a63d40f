"""A text that is read a line at a time, and the limits on what must be held of it."""

from __future__ import annotations

import codecs
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from sudoku_core.errors import FormatError, GridError
from sudoku_core.notation import pattern
from sudoku_core.notation.found import Found, Run
from sudoku_core.watching import check_in

Own = TypeVar("Own")

MAX_LINE = 65_536
"""Characters in a line, unless it is a link or part of a JSON or XML document."""
MAX_DOCUMENT = 16_000_000
"""Characters in what must be read whole: an XML file, a JSON value, an array literal or a sheet."""
MAX_DEPTH = 32
"""Levels of brackets or XML elements."""

_TOO_DEEP = f"the nesting is deeper than the limit of {MAX_DEPTH} levels"
LINE_TOO_LONG = f"the line is longer than the limit of {MAX_LINE:,} characters"
TOO_LARGE = (
    f"the document is larger than the limit of {MAX_DOCUMENT // 10**6} MB; "
    "keep a long list as one puzzle a line"
)

_NARROW = ["utf_8", "cp1252", "latin_1"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "utf_8"]
_REPAIRS = dict.fromkeys((0x85, 0x2028, 0x2029), "\n") | dict.fromkeys((0xFEFF, 0x200B), "")
_LEAST_WINDOW, _MOST_WINDOW = 1 << 10, 1 << 20  # characters that are tried as one run
# No grid has so many empty rows, or like ones with no digit, and a sheet may export a million.
_MANY_EMPTY_LINES = pattern(r"(?:[ \t,;#]*+(?:\[\],? ?)*+\n){60,}+", r"([^\d.\n]{2,15}+\n)\1{60,}+")
_KEPT_EMPTY_LINES = 16  # they may be the first rows of a grid


class LimitError(FormatError):
    """A fault that ends the reading of a text, where any other spoils one record."""


def check_depth(depth: int, line: int) -> None:
    """Refuse brackets or elements that are nested too deeply."""
    if depth > MAX_DEPTH:
        raise LimitError(_TOO_DEEP, line=line)


def reported(items: Iterator[Own], *, is_all: bool = False) -> Iterator[Own | Found]:
    """Yield a reader's items, and its refusal as a fault. Only a limit ends the whole text."""
    try:
        yield from items
    except FormatError as error:
        if isinstance(error, LimitError) and not is_all:
            raise
        yield Found(cause=error.cause, line=error.line or 0)
    except GridError as error:
        yield Found(cause=str(error))
    except RecursionError:  # documents in each other's strings
        yield Found(cause=_TOO_DEEP)


def decoded(pieces: Iterable[bytes], encoding: str = "") -> Iterator[str]:
    """Yield the text of each piece, with `\\n` for every line end.

    Unless it is given, the first piece that is not plain ASCII shows the encoding of the rest.
    """
    newlines, decoder = io.IncrementalNewlineDecoder(None, translate=True), None
    for data in pieces:
        if decoder is None and (not data.isascii() or b"\0" in data):
            decoder = codecs.getincrementaldecoder(encoding or _encoding(data))("replace")
        text = newlines.decode(decoder.decode(data) if decoder else data.decode())
        text = text.replace("\x1a", " ")  # Ctrl-Z ends a DOS file
        yield text if text.isascii() else text.translate(_REPAIRS)
    yield newlines.decode("", final=True)


def _encoding(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # A piece may end in the middle of a character.
    sample = data if b"\0" in data else re.sub(rb"[\xc0-\xff][\x80-\xbf]{0,2}\Z", b"", data)
    # A grid is no language, so no share of odd symbols rules an encoding out.
    fitting = from_bytes(sample, cp_isolation=_WIDE if b"\0" in data else _NARROW, threshold=100)
    if not fitting:
        raise FormatError("this is a binary file, not text")
    encodings = [own.encoding for own in fitting]
    return encodings[0] if b"\0" in data else min(encodings, key=_NARROW.index)


class Reading(NamedTuple):
    """The side of a text's grids if the user gave one, and a reader for the strings inside it."""

    size: int | None
    read_string: Callable[[str], Iterable[Found]]


class Cursor:
    """A place in the text of a source. `line` is the number of the line that comes next."""

    def __init__(self, pieces: Iterable[str], reading: Reading) -> None:
        self.reading, self.size = reading, reading.size
        self.line = 1
        self.seen = 0  # counts the lines that `ahead` gives
        self._ends_mid_line = False
        self._pieces = iter(pieces)
        self._text = ""  # whole lines only
        self._partial = ""
        self._at = 0
        self._window = _MOST_WINDOW

    def read_line(self) -> str:
        """Return the next line without its end. It must be at hand."""
        start, self._at = self._at, self._text.index("\n", self._at) + 1
        self.line += 1
        return self._text[start : self._at - 1]

    def read_run(self, cut: Callable[[str, int], tuple[Run, int]]) -> Run | None:
        """Move past the run that `cut` finds at the start of some lines, given the first's number.

        It also counts the lines. After a run that ended early it gets fewer, so that a mixed file
        is not cut many times over.
        """
        if not (text := self.at_hand(self._window)):
            return None
        run, count = cut(text, self.line)
        size = len(text) if len(run) == count else len(text) - len(text.split("\n", len(run))[-1])
        self._window = min(max(4 * size, _LEAST_WINDOW), _MOST_WINDOW)
        self.line += len(run)
        self._at += size
        return run or None

    def skip_empty_lines(self) -> None:
        """Move on to the last few lines of a long run that holds nothing."""
        if run := _MANY_EMPTY_LINES.match(self._text, self._at):
            self.skip(len(run[0].rsplit("\n", _KEPT_EMPTY_LINES + 1)[0]) + 1)

    def wait(self) -> bool:
        """Say whether there is another line, and bring it to hand."""
        return self.has_more() or self._fill()

    def has_more(self) -> bool:
        """Say whether another line is at hand, with no wait for a pipe."""
        return self._at < len(self._text)

    def head(self, size: int) -> str:
        """Return some of the characters that come next, and wait only for one line."""
        return self._text[self._at : self._at + size] if self.wait() else ""

    def at_hand(self, size: int) -> str:
        """Return the whole lines in the next `size` characters, but wait for no more to come."""
        return self._text[self._at : self._text.rfind("\n", self._at, self._at + size) + 1]

    def peek(self, size: int = MAX_DOCUMENT + 1) -> str:
        """Return the next `size` characters, or all that is left, without moving on."""
        while len(self._text) - self._at < min(size, MAX_DOCUMENT + 1) and self._fill():
            pass
        if len(text := self._text[self._at : self._at + size]) > MAX_DOCUMENT:
            raise LimitError(TOO_LARGE, line=self.line)
        return text

    def ahead(self) -> Iterator[str]:
        """Yield the lines to come, as far as they are asked for, without moving on."""
        offset = 0
        while offset < MAX_DOCUMENT and (self._at + offset < len(self._text) or self._fill()):
            start = self._at + offset
            line = self._text[start : self._text.index("\n", start)]
            offset, self.seen = offset + len(line) + 1, self.seen + 1
            yield line

    def skip(self, size: int) -> None:
        """Move past characters that were looked at."""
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
            check_in()
            if end := piece.rfind("\n") + 1:
                parts.append(piece[:end])
                self._partial = piece[end:]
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
            parts.append("\n")
        self._text = "".join((self._text[self._at :], *parts))
        self._at = 0
        return True


class Passage(NamedTuple):
    """A line that may start a passage. A reader takes any further lines from the `cursor`."""

    text: str
    line: int
    above: str  # the line before it
    cursor: Cursor

    def below(self, start: int, stop: int) -> Iterator[str]:
        """Yield some of the lines that follow, without moving on."""
        return islice(self.cursor.ahead(), start, stop)

    def lines(self, count: int) -> Iterator[str]:
        """Yield this line and those that follow, without moving on."""
        return chain([self.text], self.below(0, count - 1))
