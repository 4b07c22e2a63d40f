"""A text that is read a line at a time, and the limits on what must be held of it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from sudoku_core.errors import FormatError, GridError
from sudoku_core.notation.found import Found, Item, Run, each_found
from sudoku_core.watching import check_in

Own = TypeVar("Own")
Reader = Callable[[Iterable[str], int | None], Iterable[Item]]

MAX_LINE = 65_536
"""Characters in a line, unless it is a link or part of a JSON or XML document."""
MAX_DOCUMENT = 16_000_000
"""Characters in what must be read whole: an XML file, a JSON value, an array literal or a sheet."""
_MAX_DEPTH = 32

_TOO_DEEP = f"the nesting is deeper than the limit of {_MAX_DEPTH} levels"
LINE_TOO_LONG = f"the line is longer than the limit of {MAX_LINE:,} characters"
TOO_LARGE = (
    f"the document is larger than the limit of {MAX_DOCUMENT // 10**6} MB; "
    "keep a long list as one puzzle a line"
)
_LEAST_WINDOW, _MOST_WINDOW = 1 << 10, 1 << 20  # characters that are tried as one run


class LimitError(FormatError):
    """A fault that ends the reading of a text, where any other spoils one record."""


def check_depth(depth: int, line: int) -> None:
    """Refuse brackets or elements that are nested too deeply."""
    if depth > _MAX_DEPTH:
        raise LimitError(_TOO_DEEP, line=line)


def reported(items: Iterable[Own], *, is_all: bool = False) -> Iterator[Own | Found]:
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


class Cursor:
    """A place in a text, with the `size` of its grids if the user gave one.

    `advance` takes a line in hand: its `text`, its number `start`, and the line `above` it. A
    reader looks `ahead` of it and skips what it takes, so that `line` is the next unread one.
    """

    def __init__(self, pieces: Iterable[str], size: int | None, read: Reader) -> None:
        self.size, self._read = size, read
        self.text, self.above, self.start, self.line = "", "", 0, 1
        self.seen = 0  # counts the lines that `ahead` gives
        self.is_cut_off = False  # whether the stream has ended, in the middle of a line
        self._pieces, self._partial = iter(pieces), ""
        self._lines, self._at = "", 0  # whole lines only
        self._window = _MOST_WINDOW

    def read_inner(self, text: str) -> Iterator[Found]:
        """Yield the puzzles and the faults of a string inside the text, in any format."""
        return each_found(self._read([text], self.size))

    def advance(self) -> None:
        """Take the next line in hand. It must be there."""
        start, self._at = self._at, self._lines.index("\n", self._at) + 1
        self.above = self.text if self.line == self.start + 1 else ""
        self.text = self._lines[start : self._at - 1]
        self.start, self.line = self.line, self.line + 1

    def read_run(self, cut: Callable[[str, int], tuple[Run, int]]) -> Run | None:
        """Move past the run that `cut` finds at the start of some lines, given the first's number.

        It also counts the lines. After a run that ended early it gets fewer, so that a mixed file
        is not cut many times over.
        """
        text = self._lines[self._at : self._lines.rfind("\n", 0, self._at + self._window) + 1]
        if not text:
            return None
        run, count = cut(text, self.line)
        size = len(text) if len(run) == count else len(text) - len(text.split("\n", len(run))[-1])
        self._window = min(max(4 * size, _LEAST_WINDOW), _MOST_WINDOW)
        self.line, self._at = self.line + len(run), self._at + size
        return run or None

    def wait(self) -> bool:
        """Say whether there is another line, even if that means waiting for a pipe."""
        return self._at < len(self._lines) or self._fill()

    def has_more(self) -> bool:
        """Say whether some more of the text has come, if only part of a line."""
        return self._at < len(self._lines) or bool(self._partial)

    def at_hand(self, size: int) -> str:
        """Return some of the characters that come next, but wait for none."""
        return self._lines[self._at : self._at + size]

    def peek(self, size: int = MAX_DOCUMENT + 1) -> str:
        """Return the next `size` characters, or all that is left, without moving on."""
        while len(self._lines) - self._at < min(size, MAX_DOCUMENT + 1) and self._fill():
            pass
        if len(text := self.at_hand(size)) > MAX_DOCUMENT:
            raise LimitError(TOO_LARGE, line=self.line)
        return text

    def ahead(self) -> Iterator[str]:
        """Yield the lines to come, as far as they are asked for, without moving on."""
        offset = 0
        while offset < MAX_DOCUMENT and (self._at + offset < len(self._lines) or self._fill()):
            start = self._at + offset
            line = self._lines[start : self._lines.index("\n", start)]
            offset, self.seen = offset + len(line) + 1, self.seen + 1
            yield line

    def lines(self, stop: int, start: int = 0) -> Iterator[str]:
        """Yield some lines, counted from the one in hand, without moving on."""
        return islice(chain([self.text], self.ahead()), start, stop)

    def skip(self, size: int) -> None:
        """Move past characters that were looked at."""
        self.line += self._lines.count("\n", self._at, self._at + size)
        self._at += size

    def skip_lines(self, count: int) -> None:
        """Move past lines that were looked at."""
        self.skip(sum(len(line) + 1 for line in islice(self.ahead(), count)))

    def _fill(self) -> bool:
        """Bring at least one more line to hand, if there is one."""
        parts, size, self._partial = [self._partial], len(self._partial), ""
        for piece in self._pieces:
            check_in()
            if end := piece.rfind("\n") + 1:
                parts.append(piece[:end])
                self._partial = piece[end:]
                break
            parts.append(piece)
            if (size := size + len(piece)) > MAX_DOCUMENT:
                is_document = "".join(parts[:2]).lstrip().startswith(("[", "{", "<"))
                line = self.line + self._lines.count("\n", self._at)
                raise LimitError(TOO_LARGE if is_document else LINE_TOO_LONG, line=line)
        else:
            if not size:
                return False
            self.is_cut_off = True
            parts.append("\n")
        self._lines, self._at = "".join((self._lines[self._at :], *parts)), 0
        return True
