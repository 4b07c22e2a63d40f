"""A text a line at a time, and what each line is: a row of cells, a rule, a comment or prose."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from enum import Enum, auto
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.errors import FormatError, GridError
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.found import Found, Item, Run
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

PLAIN_ROW = pattern(r"[0-9.]{9}", r"[ |]*(?:[0-9.](?:[ |]+|, ?|$)){9}")
REPORT = pattern(
    r"Number of [\w/ ]+: \d",  # what qqwing prints after a puzzle
    r"Difficulty: (Simple|Easy|Intermediate|Expert|Unknown)$",
    r"Time: [\d.]+ m|The solution to the puzzle|There are \d+ solutions|\d+\. Round: ",
    r"(I\d{3}|E\d{5,})$",  # a move of Simple Sudoku
)
_NAMES_CELLS = pattern(r"(?i)r\dc\d\W+r\dc\d")
_FIGURE = pattern(
    r"(\d{4}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3\d{2,4})([\sT][\d\s:.+-]*)?",  # 2024-05-06
    r"\d\d?:\d\d(:\d\d)?",  # 12:30
    r"\d{1,3}\.\d{1,2}|\d{1,2}\.\d{9,}",  # a rating, or a measured time
    r"[A-Za-z]\w* ?= ?\d{1,3};?",  # n = 9;
    r"[-=*_]{3,} (\d\d?|\d{4,}) [-=*_]{3,}",  # --- 12 ---
)
_NOISE = pattern(
    rf"(?!{grids.SHEET_ERROR})#.*|//.*|(?<=\s)%.*",  # a comment
    r"\)[^(]*\)",  # the further arguments of a call, after its last row
    r"^\s*(?i:row ?|r)\d\d?(:|\)|\.(?= )|(?=[\s|]))",  # Row 1:
    r"(?<=\|[ \d]\|[ \d]\|[ \d]\|[ \d]\|)\.\s*$",  # the full stop of LaTeX's sudoku package
)
_WORD = pattern(grids.SHEET_ERROR, "[nN]/[aA]", r"""[^\s|,;:=!/\\&()\[\]{}<>"'`]+""")
_NUMBER_OR_ENTRY = pattern(r"\d{1,9}|u\d")  # .sdx writes u5 for an entry
_COLUMN_NAMES = pattern(r"(?i)abcd(ef(gh[ij])?)?", r"([a-z]+\W?)1(\3\d){3,8}")  # or c1c2c3c4
_FLAG_ROW, _FLAGS = pattern("([TF][ ,]?){9}", "([YN][ ,]?){9}"), str.maketrans("TFYN", "1010")
_CODE = pattern(r"[^=(]{0,40}[A-Za-z][^=(]{0,40}[=(]")  # an assignment or a call
_STRETCH = pattern(r"""(?<![^\s:=(\["',])[\d._*|,;\s"'()\[\]-]{7,200}(?![^\s+,])""")
# A spreadsheet's error, or a slip among empty fields, is no comment.
_HASH_IN_A_CELL = pattern(rf'[\s,;"]*{grids.SHEET_ERROR}', r"(?=.*([,;\t])\1)(.*\1)?#\w{0,3}(\1|$)")
_SPREAD_LETTERS = pattern(r"(?i)\|(?: +[1-9a-p](?= )| +\|){5,}\s*")  # a large grid's
_NO_BORDERS = str.maketrans("", "", " |,")
_LETTERS = pattern(r"[^\W\d]{2}")

_MOST_BOXES = 5  # words in a packed row: a 16x16 has four boxes, and perhaps a label
_SURELY_A_ROW = 8  # cells, which a 9x9's row has even if it lost one; fewer may be `p 12`
_AS_LONG = 0.8  # the share of its length that a row keeps when it has more empty fields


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
        self.size, self.read = size, read  # it reads a string inside the text
        self.text, self.above, self.start, self.line = "", "", 0, 1
        self.seen = 0  # counts the lines that `ahead` gives
        self.is_cut_off = False  # whether the stream has ended, in the middle of a line
        self._pieces, self._partial = iter(pieces), ""
        self._lines, self._at = "", 0  # whole lines only
        self._window = _MOST_WINDOW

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


class Kind(Enum):
    """The part that a line can play."""

    EMPTY = auto()
    COMMENT = auto()
    PROSE = auto()
    RULE = auto()  # it has no digit: a border, or a row of blanks
    ROW = auto()
    BLANKS = auto()  # in one spelling: an empty row, or else a rule or a margin
    NUMBER = auto()  # in one spelling: a row, or else a size, an id or the numbers of the columns


class Line(NamedTuple):
    """A numbered line. `body` is the part of `text` that may hold cells, in ASCII."""

    number: int
    kind: Kind
    text: str
    body: str = ""
    cells: grids.Cells = ()


Piece = Line | Item


def classify(number: int, text: str, row_above: str = "") -> Line:
    """Return a line with its kind and, if it may be a row, its cells."""
    if PLAIN_ROW.fullmatch(text):  # most rows are, so the shortcut pays
        packed = text.translate(_NO_BORDERS)
        kind = Kind.ROW if packed.strip("0.") else Kind.RULE
        return Line(number, kind, text, text, tuple(packed))
    kind, body = _judge(grids.without_decimals(grids.in_ascii(text)), row_above)
    return Line(number, kind, text, body, split_cells(body))


def split_cells(body: str) -> grids.Cells:
    """Return the cells of a row whose blanks are written out: its words, or else their symbols."""
    words = _WORD.findall(body)
    is_packed = len(words) <= _MOST_BOXES and not _is_pencilled(words)
    if is_packed and (len(words) < SMALLEST or not all(map(grids.is_cell, words))):
        return tuple("".join(words))
    return tuple(words)


def _judge(body: str, row_above: str) -> tuple[Kind, str]:
    """Return a line's kind, and the part of it that may hold cells."""
    trimmed = body.strip()
    if not trimmed:
        return Kind.EMPTY, body
    if _FLAG_ROW.fullmatch(body):
        return Kind.ROW, body.translate(_FLAGS)
    # A forum's tag or a spreadsheet's error may start a row with `#`.
    words = _WORD.findall(body)
    is_hashed = "#" in body and _HASH_IN_A_CELL.match(body) and _is_sheet_row(body)
    is_spread = trimmed[0] == "|" and len(trimmed) > 35 and _SPREAD_LETTERS.fullmatch(trimmed)
    if is_hashed or (is_spread and words) or _is_pencilled(words):
        return Kind.ROW, body
    if trimmed.startswith(grids.COMMENT_STARTS):
        return Kind.COMMENT, ""
    # Where a dot is the blank, 12.3.4567 is a row; so a figure must be of another length.
    if (len(trimmed) not in SIZES and _FIGURE.fullmatch(trimmed)) or REPORT.match(trimmed):
        return Kind.PROSE, ""
    body = _NOISE.sub("", body).replace("[ ]", "[.]")
    if _NAMES_CELLS.search(body, 0, 20):
        return Kind.PROSE, ""
    cells = split_cells(body)
    if _COLUMN_NAMES.fullmatch("".join(cells)):
        return Kind.RULE, ""
    has_text = any(map(str.isalnum, body))
    is_row = _is_row(cells, body) or _is_sheet_row(body) or (has_text and _is_like(body, row_above))
    if (not is_row or _CODE.match(body)) and (inner := _inside_margins(body)):
        return Kind.ROW, inner
    if is_row:
        return Kind.RULE if grids.BLANK_CELLS.issuperset(cells) else Kind.ROW, body
    return Kind.PROSE if has_text else Kind.RULE, ""


def _is_pencilled(words: list[str]) -> bool:
    """Say whether words are groups of candidates, after a label at most."""
    if not (SMALLEST <= len(words) <= grids.LABELLED_ROW and all(map(grids.is_rising, words))):
        return False
    if len(words) <= _MOST_BOXES:  # only a 4x4's marks are so few
        return not "".join(words).strip("1234")
    has_marks = any(sum(map(str.isdigit, own)) > 1 for own in words)
    return has_marks and all(map(grids.MARKS.fullmatch, words[1:]))


def _is_row(cells: grids.Cells, body: str) -> bool:
    """Say whether these are the cells of a row, allowing for a label, a slip or a large grid."""
    odd = [cell for cell in cells if not grids.is_cell(cell) and cell.translate(grids.NOT_SYMBOLS)]
    odd = [cell for cell in odd if not _NUMBER_OR_ENTRY.fullmatch(cell)]
    if not odd or _is_large_row(cells, odd):
        return True
    if odd == [cells[0], cells[-1]] == [cells[0]] * 2:  # a label on either side
        odd.pop()
    is_in_margin = len(odd[0]) > 2 and odd[0] in (cells[0], cells[-1]) and len(cells) != 9
    # Where spaces are the blanks, a row has few cells but is as wide as any.
    is_spread = len(body) >= 9 and (len(cells) > SMALLEST or "  " in body or "|" in body)
    return len(odd) == 1 and not is_in_margin and (len(cells) >= _SURELY_A_ROW or is_spread)


def _is_large_row(cells: grids.Cells, letters: list[str]) -> bool:
    """Say whether letters are digits past 9. They must show two of three signs that words lack."""
    has_blank = not set("._-*0").isdisjoint(cells)
    are_distinct = len(set(letters)) >= len(letters) - 1
    signs = has_blank + are_distinct + "".join(letters).isupper()
    return len(cells) > 9 and signs >= 2 and all(map(grids.is_large, letters))


def _is_sheet_row(body: str) -> bool:
    """Say whether a line has fields of digits and blanks, with a word in under a third of them."""
    fields = [field.strip(' "') for field in body.split(max(",;\t", key=body.count))]
    words = [field for field in fields if not grids.is_cell(field)]
    has_value = any(map(grids.value_of, fields)) or any(word.startswith("#") for word in words)
    return len(fields) >= SMALLEST and has_value and 3 * len(words) < len(fields) - 1


def _is_like(body: str, row: str) -> bool:
    """Say whether a line is about as long as the row above, and has no word in that length."""
    start = body if body[len(row) :].startswith(" ") else body[: len(row) + 1]
    return _SURELY_A_ROW <= len(row) < len(body) / _AS_LONG and not _LETTERS.search(start)


def _inside_margins(body: str) -> str:
    """Return the whole row that stands between words, as in `Row 1: ...` or `a = "..."`."""
    for stretch in _STRETCH.finditer(body):
        cells = split_cells(stretch[0])
        is_spaced = len(stretch[0].split()) >= len(cells)  # or else four digits may be a year
        is_whole = len(cells) == 9 or (len(cells) in SIZES and is_spaced)
        if is_whole and all(map(grids.is_cell, cells)):
            return stretch[0] if any(map(grids.value_of, cells)) or len(set(cells)) == 1 else ""
    return ""
