"""What a line is, on its own: a row of cells, a rule, a comment or prose."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import pattern
from sudoku_core.notation.cells import (
    LABELLED_ROW,
    MARKS,
    NOT_SYMBOLS,
    SHEET_ERROR,
    Cells,
    is_blank,
    is_cell,
    is_large,
    is_rising,
    plain,
    value_of,
    without_decimals,
)
from sudoku_core.notation.found import Item

COMMENT_STARTS = ("#", "//", "%")
SIZE_COMMENT = r"# size: ([4-9]|1[0-6])x\d+"
"""What is written with a grid whose cells do not show its side."""
_PLAIN_ROW = pattern(r"[0-9.]{9}", r"[ |]*(?:[0-9.](?:[ |]+|, ?|$)){9}")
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
    r"[-=*_]{3,} (\d\d?|\d{4,}) [-=*_]{3,}",  # --- 12 ---
)
_NOISE = pattern(
    rf"(?!{SHEET_ERROR})#.*|//.*|(?<=\s)%.*",  # a comment
    r"\)[^(]*\)",  # the further arguments of a call, after its last row
    r"^\s*(?i:row ?|r)\d\d?(:|\)|\.(?= )|(?=[\s|]))",  # Row 1:
    r"(?<=\|[ \d]\|[ \d]\|[ \d]\|[ \d]\|)\.\s*$",  # the full stop of LaTeX's sudoku package
)
_WORD = pattern(SHEET_ERROR, "[nN]/[aA]", r"""[^\s|,;:=!/\\&()\[\]{}<>"'`]+""")
_NUMBER_OR_ENTRY = pattern(r"\d{1,9}|u\d")  # .sdx writes u5 for an entry
_COLUMN_NAMES = pattern(r"(?i)abcd(ef(gh[ij])?)?", r"([a-z]+\W?)1(\3\d){3,8}")  # or c1c2c3c4
_FLAG_ROW, _FLAGS = pattern("([TF][ ,]?){9}", "([YN][ ,]?){9}"), str.maketrans("TFYN", "1010")
_CODE = pattern(r"[^=(]{0,40}[A-Za-z][^=(]{0,40}[=(]")  # an assignment or a call
_STRETCH = pattern(r"""(?<![^\s:=(\["',])[\d._*|,;\s"'()\[\]-]{7,200}(?![^\s+,])""")
# A spreadsheet's error, or a slip among empty fields, is no comment.
_HASH_IN_A_CELL = pattern(rf'[\s,;"]*{SHEET_ERROR}', r"(?=.*([,;\t])\1)(.*\1)?#\w{0,3}(\1|$)")
_SPREAD_LETTERS = pattern(r"(?i)(?=.{36})\|(?: +[1-9a-p](?= )| +\|){5,}\s*")  # a large grid's
_NO_BORDERS = str.maketrans("", "", " |,")
_LETTERS = pattern(r"[^\W\d]{2}")

_MOST_BOXES = 5  # words in a packed row: a 16x16 has four boxes, and perhaps a label
_SURELY_A_ROW = 8  # cells, which a 9x9's row has even if it lost one; fewer may be `p 12`
_AS_LONG = 0.8  # the share of its length that a row keeps when it has more empty fields


class LineKind(Enum):
    """The part that a line can play."""

    EMPTY = auto()
    COMMENT = auto()
    PROSE = auto()
    RULE = auto()  # it has no digit: a border, or a row of blanks
    ROW = auto()


class TextLine(NamedTuple):
    """A numbered line. `body` is the part of `text` that may hold cells, in ASCII."""

    number: int
    kind: LineKind
    text: str
    body: str = ""
    cells: Cells = ()


Piece = TextLine | Item


def classify(number: int, text: str, row_above: str = "") -> TextLine:
    """Return a line with its kind and, if it may be a row, its cells."""
    if _PLAIN_ROW.fullmatch(text):  # most rows are, so the shortcut pays
        packed = text.translate(_NO_BORDERS)
        kind = LineKind.ROW if packed.strip("0.") else LineKind.RULE
        return TextLine(number, kind, text, text, tuple(packed))
    kind, body = _judge(without_decimals(plain(text)), row_above)
    return TextLine(number, kind, text, body, split_cells(body))


def split_cells(body: str) -> Cells:
    """Return the cells of a row whose blanks are written out: its words, or else their symbols."""
    words = _WORD.findall(body)
    is_packed = len(words) <= _MOST_BOXES and not _is_pencilled(words)
    if is_packed and (len(words) < SMALLEST or not all(map(is_cell, words))):
        return tuple("".join(words))
    return tuple(words)


def _judge(body: str, row_above: str) -> tuple[LineKind, str]:
    """Return a line's kind, and the part of it that may hold cells."""
    trimmed = body.strip()
    if not trimmed:
        return LineKind.EMPTY, body
    if _FLAG_ROW.fullmatch(body):
        return LineKind.ROW, body.translate(_FLAGS)
    # A forum's tag or a spreadsheet's error may start a row with `#`.
    words = _WORD.findall(body)
    if _is_pencilled(words) or (
        "#" in body and _HASH_IN_A_CELL.match(body) and _is_sheet_row(body)
    ):
        return LineKind.ROW, body
    if words and _SPREAD_LETTERS.fullmatch(trimmed):
        return LineKind.ROW, body
    if trimmed.startswith(COMMENT_STARTS):
        return LineKind.COMMENT, ""
    # Where a dot is the blank, 12.3.4567 is a row; so a figure must be of another length.
    if (len(trimmed) not in SIZES and _FIGURE.fullmatch(trimmed)) or REPORT.match(trimmed):
        return LineKind.PROSE, ""
    body = _NOISE.sub("", body).replace("[ ]", "[.]")
    if _NAMES_CELLS.search(body, 0, 20):
        return LineKind.PROSE, ""
    cells = split_cells(body)
    if _COLUMN_NAMES.fullmatch("".join(cells)):
        return LineKind.RULE, ""
    has_text = any(map(str.isalnum, body))
    is_row = _is_row(cells, body) or _is_sheet_row(body) or (has_text and _is_like(body, row_above))
    if (not is_row or _CODE.match(body)) and (inner := _inside_margins(body)):
        return LineKind.ROW, inner
    if is_row:
        return LineKind.RULE if all(map(is_blank, cells)) else LineKind.ROW, body
    return LineKind.PROSE if has_text else LineKind.RULE, ""


def _is_pencilled(words: list[str]) -> bool:
    """Say whether words are groups of candidates, after a label at most."""
    if not SMALLEST <= len(words) <= LABELLED_ROW or not all(map(MARKS.fullmatch, words[1:])):
        return False
    if len(words) <= _MOST_BOXES:  # only a 4x4's marks are so few
        return all(is_rising(word) and not word.strip("1234") for word in words)
    return all(map(is_rising, words)) and any(sum(map(str.isdigit, own)) > 1 for own in words)


def _is_row(cells: Cells, body: str) -> bool:
    """Say whether these are the cells of a row, allowing for a label, a slip or a large grid."""
    odd = [cell for cell in cells if not is_cell(cell) and cell.translate(NOT_SYMBOLS)]
    odd = [cell for cell in odd if not _NUMBER_OR_ENTRY.fullmatch(cell)]
    if not odd or _is_large_row(cells, odd):
        return True
    if odd == [cells[0], cells[-1]] == [cells[0]] * 2:  # a label on either side
        odd.pop()
    is_in_margin = len(odd[0]) > 2 and odd[0] in (cells[0], cells[-1]) and len(cells) != 9
    # Where spaces are the blanks, a row has few cells but is as wide as any.
    is_spread = len(body) >= 9 and (len(cells) > SMALLEST or "  " in body or "|" in body)
    return len(odd) == 1 and not is_in_margin and (len(cells) >= _SURELY_A_ROW or is_spread)


def _is_large_row(cells: Cells, letters: list[str]) -> bool:
    """Say whether letters are digits past 9. They must show two of three signs that words lack."""
    has_blank = not set("._-*0").isdisjoint(cells)
    are_distinct = len(set(letters)) >= len(letters) - 1
    signs = has_blank + are_distinct + "".join(letters).isupper()
    return len(cells) > 9 and signs >= 2 and all(map(is_large, letters))


def _is_sheet_row(body: str) -> bool:
    """Say whether a line has fields of digits and blanks, with a word in under a third of them."""
    fields = [field.strip(' "') for field in body.split(max(",;\t", key=body.count))]
    words = [field for field in fields if not is_cell(field)]
    has_value = any(map(value_of, fields)) or any(word.startswith("#") for word in words)
    return len(fields) >= SMALLEST and has_value and 3 * len(words) < len(fields) - 1


def _is_like(body: str, row: str) -> bool:
    """Say whether a line is about as long as the row above, and has no word in that length."""
    start = body if body[len(row) :].startswith(" ") else body[: len(row) + 1]
    return (
        len(row) >= _SURELY_A_ROW and len(body) > _AS_LONG * len(row) and not _LETTERS.search(start)
    )


def _inside_margins(body: str) -> str:
    """Return the whole row that stands between words, as in `Row 1: ...` or `a = "..."`."""
    for stretch in _STRETCH.finditer(body):
        cells = split_cells(stretch[0])
        is_spaced = len(stretch[0].split()) >= len(cells)  # or else four digits may be a year
        if all(map(is_cell, cells)) and (len(cells) == 9 or (len(cells) in SIZES and is_spaced)):
            return stretch[0] if any(map(value_of, cells)) or len(set(cells)) == 1 else ""
    return ""
