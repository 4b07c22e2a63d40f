"""What one line is, on its own: a row of cells, a rule, a comment or plain text."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from sudoku_core.formats.cells import LARGE_SIZES, SYMBOLS, is_cell, is_marks, plain
from sudoku_core.shape import SIZES

LABEL = re.compile(
    r"""\s*(?:\| *)?"?(?:(?i:row ?|r)(?=\d))?"""  # a frame, a quote or the word
    r"""([A-Za-z\d])(?:\.0(?=[,;]))?"?(?:[:)]|\.(?= )|(?=[\s|,;]))"""
)
SEPARATORS = " \t,;:|\"'`#=&/()[]<>"
FIELD = re.compile(rf"[^\s{re.escape(SEPARATORS)}]+")
COMMENT_STARTS = ("#", "//", "%")

_DECORATION = str.maketrans("()[]{}\"'`!:/", " " * 9 + "|||")
_NOT_OF_ROWS = str.maketrans("", "", f" \t|,;{SYMBOLS}")
_DATE = re.compile(r"\s*(\d{4}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3\d{2,4})([\sT][\d\s:.+-]*)?")
_TIME_OR_NUMBER = re.compile(r"\s*(\d\d?:\d\d(:\d\d)?|\d{1,3}\.\d{1,2}|\d{1,2}\.\d{9,})\s*")
_BANNER = re.compile(r"\s*([-=*_])\1{2,} (\d\d?|\d{4,}) \1{3,}\s*")
_WORD = re.compile(r"[A-Za-z/]{2,}|#[A-Z][A-Z/\d]+[!?]?")
_COLUMN_NAMES = re.compile(r"(?i)abcd(ef(gh[ij])?)?|([a-z]+\W?)1(\3\d){3,8}")


class Kind(Enum):
    """The part that a line can play in a table."""

    EMPTY = auto()
    COMMENT = auto()
    TEXT = auto()
    RULE = auto()
    ROW = auto()
    # Too few cells for a row: a size or a number, a row cut short, or one with spaces for blanks.
    SPARSE = auto()


class Line(NamedTuple):
    """A numbered line. `body` is `text` in ASCII, without a comment, brackets or quotes."""

    number: int
    kind: Kind
    text: str
    body: str = ""
    cells: tuple[str, ...] = ()


def classify(number: int, text: str) -> Line:
    """Return a line with its kind and, if it may be a row, its cells."""
    body = plain(text)
    if cells := _row_with_a_word(body):
        return Line(number, Kind.ROW, text, body, cells)
    if body.lstrip().startswith(COMMENT_STARTS):
        return Line(number, Kind.COMMENT, text)
    # Where a dot is the blank, 12.3.4567 is a row; so a date or number must be of another length.
    is_figure = _DATE.fullmatch(body) or _TIME_OR_NUMBER.fullmatch(body)
    if (is_figure and len(body.strip()) not in SIZES) or _BANNER.fullmatch(body):
        return Line(number, Kind.TEXT, text)
    body = body.partition("#")[0].partition("//")[0].replace("[ ]", "[.]")
    cells = split_cells(body)
    if not body.strip() and len(cells) < 4:
        kind = Kind.EMPTY
    elif not any(map(str.isalnum, body.replace("x", "").replace("X", "").replace("e", ""))):
        kind = Kind.ROW if len(set(cells) - {""}) <= 1 and is_row(cells) else Kind.RULE
    elif is_row(cells):
        kind = Kind.ROW
    elif _COLUMN_NAMES.fullmatch("".join(cells)):
        kind = Kind.RULE
    elif LABEL.match(body) and _is_labelled_row(unlabelled(body)):
        kind = Kind.ROW
    elif _is_sparse(body):
        kind = Kind.SPARSE
    else:
        kind = Kind.TEXT
    return Line(number, kind, text, body, cells)


def unlabelled(body: str) -> str:
    """Return a row without the label before it, or the same label again after its frame."""
    label = LABEL.match(body)
    if not label:
        return body
    rest = body[label.end() :]
    inside, bar, last = rest.rpartition("|")
    if last.strip() == label[1] and inside.lstrip().startswith("|"):
        return inside + bar
    if label[1].isalpha() and rest.split()[-1:] == [label[1]]:
        return rest.rstrip()[:-1]
    return rest[1:] if rest[:1] in (",", ";", "\t") else rest


def split_cells(body: str) -> tuple[str, ...]:
    """Return the cells of a row. Between delimiters, a cell may be empty."""
    body = bordered(body)
    fields = _fields(body)
    if fields is not None:
        return fields
    words = body.replace("|", " ").replace(",", " ").replace(";", " ").split()
    if "0.0" in words and "," in body:
        return tuple(words)  # a row of decimals, cut short
    # Up to three words are the boxes of a packed row; more are cells, or groups of candidates.
    if len(words) <= 3 or (len(words) <= 5 and not all(map(is_cell, words))):
        return tuple("".join(words))
    return tuple(words)


def bordered(body: str) -> str:
    """Return a row with `|` for every border, and spaces for its brackets and quotes."""
    return body.translate(_DECORATION)


def _fields(body: str) -> tuple[str, ...] | None:
    """Split a row that has a delimiter or a border between every two cells."""
    delimiter = max(",;\t", key=body.count)
    if body.count(delimiter) >= 3:
        body = re.sub(rf"{delimiter}? *\|+ *{delimiter}?", delimiter, body) if "|" in body else body
    else:
        delimiter = "|"
        body = re.sub(r"\|+", "|", body) if " " in body.strip() else body
        if body.count("|") < 5:
            return None
    fields = tuple(field.strip() for field in body.split(delimiter))
    filled = [field for field in fields if field]
    if any(" " in field for field in filled):
        return None
    is_framed = body.endswith("|") and not fields[0] and len(fields) - 2 in SIZES
    if delimiter == "|" and (is_framed or body.startswith("|")):
        return fields[1:-1]
    is_boxes = len(filled) <= 3 and any(len(field) > 2 or len(fields) < 6 for field in filled)
    return None if is_boxes and not all(map(is_cell, filled)) else fields


def is_row(cells: tuple[str, ...]) -> bool:
    """Say whether these are the cells of a row, allowing for a slip or a larger alphabet."""
    if len(cells) < 4:
        return False
    odd = [cell for cell in cells if not is_cell(cell)]
    odd = [cell for cell in odd if not (is_marks(cell) or (len(cell) <= 9 and cell.isdigit()))]
    if not odd:
        return True
    if len(cells) in LARGE_SIZES and len(odd) < 0.7 * len(cells):
        letters = "".join(odd)
        has_blank = not {"", ".", "_", "-", "*"}.isdisjoint(cells)
        if len(letters) == len(odd) and letters.isalpha() and (letters.isupper() or has_blank):
            return max(letters.upper()) <= ("P" if len(cells) == 25 else "G")
    slips = sum(symbol not in SYMBOLS for cell in odd for symbol in cell)
    return len(odd) == 1 and slips <= 1 and len(cells) >= 8


def _row_with_a_word(body: str) -> tuple[str, ...]:
    """Return a spreadsheet's row in which one cell holds a word, such as `n/a` or `#REF!`."""
    delimiter = next((mark for mark in ",;\t" if body.count(mark) == 8), None)
    fields = tuple(field.strip() for field in body.split(delimiter)) if delimiter else ()
    odd = [field for field in fields if not is_cell(field)]
    has_digits = sum(field.isdigit() for field in fields) > 1
    return fields if len(odd) == 1 and has_digits and _WORD.fullmatch(odd[0]) else ()


def _is_sparse(body: str) -> bool:
    others = bordered(body).translate(_NOT_OF_ROWS)
    return not others or (len(others) == 1 and len(body) >= 9 and not body.isalnum())


def _is_labelled_row(rest: str) -> bool:
    is_frame = "|" in rest and not rest.strip(" |123456789")
    return is_frame or is_row(split_cells(rest))
