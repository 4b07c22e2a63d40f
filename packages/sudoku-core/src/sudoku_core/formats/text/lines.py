"""What a line is, on its own: a row of cells, a rule, a comment or prose."""

from __future__ import annotations

import re
from enum import Enum, auto
from typing import NamedTuple

from sudoku_core.formats.grids.cells import (
    MARKS,
    NOT_SYMBOLS,
    is_cell,
    is_large,
    plain,
    value_of,
    without_decimals,
)
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.record import Block
from sudoku_core.shape import SIZES

COMMENT_STARTS = ("#", "//", "%")
# What programs print after a puzzle: qqwing's report, and the moves of a Simple Sudoku game.
REPORT = re.compile(
    r"Number of [\w/ ]+: \d|Difficulty: (Simple|Easy|Intermediate|Expert|Unknown)$|Time: [\d.]+ m"
    r"|The solution to the puzzle|There are \d+ solutions|\d+\. Round: |(I\d{3}|E\d{5,})$"
)
_SHEET_ERROR = r"#[A-Z][A-Z/\d]+[!?]?"
_WORD = re.compile(rf"""{_SHEET_ERROR}|[nN]/[aA]|[^\s|,;:=!/\\&()\[\]{{}}<>"'`]+""")
_FIGURE = re.compile(
    r"(\d{4}([-./])\d\d?\2\d\d?|\d\d?([-./])\d\d?\3\d{2,4})([\sT][\d\s:.+-]*)?"  # a date
    r"|\d\d?:\d\d(:\d\d)?|\d{1,3}\.\d{1,2}|\d{1,2}\.\d{9,}"  # a time or a number
)
_BANNER = re.compile(r"([-=*_])\1{2,} (\d\d?|\d{4,}) \1{3,}")
_COLUMN_NAMES = re.compile(r"(?i)abcd(ef(gh[ij])?)?|([a-z]+\W?)1(\3\d){3,8}")
_ROW_NAME = re.compile(r"(?i)^\s*(row ?|r)\d\d?(:|\)|\.(?= )|(?=[\s|]))")
_PLAIN_ROW = re.compile(r"[\d.]{9}|[ |]*(?:[\d.](?:[ |]+|$)){9}", re.ASCII)  # most are, so it pays
_FLAG_ROW, _FLAGS = re.compile(r"(?:[TF][ ,]?){9}|(?:[YN][ ,]?){9}"), str.maketrans("TFYN", "1010")
_DIGIT = re.compile("[1-9]")


class LineKind(Enum):
    """The part that a line can play."""

    EMPTY = auto()
    COMMENT = auto()
    PROSE = auto()
    HEADER = auto()  # the names of a list's columns
    RULE = auto()  # it has no digit: a border, or a row of blanks
    ROW = auto()


class TextLine(NamedTuple):
    """A numbered line. `body` is the part of `text` that may hold cells, in ASCII."""

    number: int
    kind: LineKind
    text: str
    body: str = ""
    cells: tuple[str, ...] = ()


Piece = TextLine | Found | Block


def classify(number: int, text: str, row_above: str = "") -> TextLine:
    """Return a line with its kind and, if it may be a row, its cells."""
    if _PLAIN_ROW.fullmatch(text):
        packed = text.replace(" ", "").replace("|", "")
        return TextLine(
            number, LineKind.ROW if packed.strip("0.") else LineKind.RULE, text, text, (*packed,)
        )
    body = without_decimals(plain(text))
    body = body.translate(_FLAGS) if _FLAG_ROW.fullmatch(body) else body
    trimmed, words = body.strip(), _WORD.findall(body)
    if _is_pencilled(words) or (
        words and re.fullmatch(_SHEET_ERROR, words[0]) and _is_sheet_row(body)
    ):
        return TextLine(number, LineKind.ROW, text, body, tuple(words))
    if trimmed.startswith(COMMENT_STARTS):
        return TextLine(number, LineKind.COMMENT, text)
    # Where a dot is the blank, 12.3.4567 is a row; so a date or number must be of another length.
    is_figure = len(trimmed) not in SIZES and _FIGURE.fullmatch(trimmed)
    if is_figure or _BANNER.fullmatch(trimmed) or REPORT.match(trimmed):
        return TextLine(number, LineKind.PROSE, text)
    body = re.split(rf"(?!{_SHEET_ERROR})#|//|(?<=\s)%", body, maxsplit=1)[0].replace("[ ]", "[.]")
    body = _ROW_NAME.sub("", body)
    if body.count(")") > 1 and "(" not in body:  # the last row in a call, and more arguments
        body = body.partition(")")[0]
    cells = split_cells(body)
    if _COLUMN_NAMES.fullmatch("".join(cells)):
        return TextLine(number, LineKind.RULE, text)
    is_code = re.match(r"[^=(]*[A-Za-z][^=(]*[=(]", body[:80])
    if is_code and (inner := _inside_margins(body)):
        return TextLine(number, LineKind.ROW, text, inner, split_cells(inner))
    # Under a row, a line as long with no word in it is a row too, whatever is glued to its end.
    start = body if body[len(row_above) :].startswith(" ") else body[: len(row_above) + 1]
    is_alike = 6 < 0.8 * len(row_above) < len(body) and not re.search(r"[^\W\d]{2}", start)
    if _is_row(cells, body) or _is_sheet_row(body) or (is_alike and any(map(str.isalnum, cells))):
        is_rule = all(is_cell(cell) and not value_of(cell) for cell in cells)
        kind = LineKind.EMPTY if not trimmed else LineKind.RULE if is_rule else LineKind.ROW
        return TextLine(number, kind, text, body, cells)
    if inner := _inside_margins(body):
        return TextLine(number, LineKind.ROW, text, inner, split_cells(inner))
    return TextLine(number, LineKind.PROSE if any(map(str.isalnum, body)) else LineKind.RULE, text)


def split_cells(body: str) -> tuple[str, ...]:
    """Return the cells of a row whose blanks are written out."""
    words = _WORD.findall(body)
    # Up to four words may be the boxes of a packed row, and one more its label.
    if len(words) > 5 or all(map(is_cell, words)) or _is_pencilled(words):
        is_one_word = len(words) < 3 and any(len(word) > 1 for word in words)
        if not is_one_word and not (len(words) == 3 and "," not in body):
            return tuple(words)
    return tuple("".join(words))


def _is_pencilled(words: list[str]) -> bool:
    """Say whether these are groups of candidates, which rise, with a label at most."""
    if not 4 <= len(words) <= 11 or not all(map(MARKS.fullmatch, words[1:])):
        return False
    groups = [_DIGIT.findall(word) for word in words]
    is_rising = all(group == sorted(set(group)) for group in groups)
    if len(words) < 6:
        return is_rising and all(word.isdigit() and max(word) <= "4" for word in words)
    return is_rising and bool(groups[0]) and any(len(group) > 1 for group in groups)


def _is_row(cells: tuple[str, ...], body: str) -> bool:
    """Say whether these are the cells of a row, allowing for a label, a slip or a large grid."""
    odd = [cell for cell in cells if not is_cell(cell) and not (cell.isdigit() and len(cell) < 10)]
    odd = [cell for cell in odd if cell.translate(NOT_SYMBOLS) and not re.fullmatch(r"u\d", cell)]
    if not odd:
        return True
    if len(cells) >= 10 and all(map(is_large, odd)):
        # Words have no blanks among their letters, are in lower case, and repeat some.
        has_blank = not {".", "_", "-", "*", "0"}.isdisjoint(cells)
        signs = has_blank, "".join(odd).isupper(), len(set(odd)) >= len(odd) - 1
        if sum(signs) >= 2:
            return True
    if len(odd) == 2 and odd[0] == odd[1] == cells[0] == cells[-1]:  # a label on either side
        odd.pop()
    if len(odd) > 1 or (len(odd[0]) > 2 and odd[0] in (cells[0], cells[-1]) and len(cells) != 9):
        return False
    return len(cells) >= 8 or (len(body) >= 9 and (len(cells) > 4 or "  " in body or "|" in body))


def _is_sheet_row(body: str) -> bool:
    """Say whether a line has fields of digits and blanks, with a few words among them."""
    fields = [field.strip(' "') for field in body.split(max(",;\t", key=body.count))]
    words = [field for field in fields if not is_cell(field)]
    has_value = any(map(value_of, fields)) or any(word.startswith("#") for word in words)
    return len(fields) > 3 and has_value and len(words) <= (len(fields) - 2) // 3


def _inside_margins(body: str) -> str:
    """Return the whole row that stands between words, as in `Row 1: ...` or `a = "..."`."""
    stretches = re.findall(
        r"""(?<![^\s:=(\["',])[\d._*|,;\s"'()\[\]-]{7,}(?![^\s+,])""", body[:300]
    )
    for stretch in stretches:
        cells = split_cells(stretch)
        is_spaced = len(stretch.split()) >= len(cells)
        if all(map(is_cell, cells)) and (len(cells) == 9 or (len(cells) in SIZES and is_spaced)):
            return str(stretch) if any(map(value_of, cells)) or len(set(cells)) == 1 else ""
    return ""
