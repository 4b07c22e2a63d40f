"""What a line is (a row of cells, a rule, a comment or prose), and how rows are split into cells.

A line often cannot say by itself. A leading `3` is a cell or a label, a `*` a blank or a border,
and an empty field a blank or a margin. So each spelling that may apply to a run of lines is
offered, and `rows` takes the one in which they make whole grids.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import chain, pairwise
from typing import NamedTuple

from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.found import Item
from sudoku_core.notation.grids import Cells

COMMENT_STARTS = ("#", "//", "%")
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

_LABEL = pattern(
    r'[\s,;]*(?:\| *)?"?(?i:row ?|r)?'  # a margin, a frame, a quote or the word
    r'([A-Za-z]|\d\d?)(?:\.0(?=[,;]))?"?'  # the label, which a spreadsheet may write as 1.0
    r"(?:[:)]|\.(?= )|(?=[\s|,;]))[,;\t]?"  # what parts it from the cells
)
_BORDERS = (r"\*", r"\+", r"^\s*- ")  # these are blanks too; the last starts an item of YAML
_SIDE_BY_SIDE = (2 * 9, 3 * 9)  # the widths of the 9x9 grids that fit across a page
_TRIMMED_NOTICE = "some rows are short; they were read as ending in blanks"
_TO_BARS = str.maketrans("()[]{}\"'`!:/", " " * 9 + "|||")
_BARS_OF_BOXES = 4  # a 9x9 has so many in a row; with more, each bar ends a cell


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
    cells: Cells = ()


Piece = Line | Item


def classify(number: int, text: str, row_above: str = "") -> Line:
    """Return a line with its kind and, if it may be a row, its cells."""
    if not text:
        return Line(number, Kind.EMPTY, text)
    if PLAIN_ROW.fullmatch(text):  # most rows are, so the shortcut pays
        packed = text.translate(_NO_BORDERS)
        kind = Kind.ROW if packed.strip("0.") else Kind.RULE
        return Line(number, kind, text, text, tuple(packed))
    kind, body = _judge(grids.without_decimals(grids.in_ascii(text)), row_above)
    return Line(number, kind, text, body, split_cells(body))


def split_cells(body: str) -> Cells:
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
    if trimmed.startswith(COMMENT_STARTS):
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
        return Kind.RULE if all(map(grids.is_blank, cells)) else Kind.ROW, body
    return Kind.PROSE if has_text else Kind.RULE, ""


def _is_pencilled(words: list[str]) -> bool:
    """Say whether words are groups of candidates, after a label at most."""
    if not (SMALLEST <= len(words) <= grids.LABELLED_ROW and all(map(grids.is_rising, words))):
        return False
    if len(words) <= _MOST_BOXES:  # only a 4x4's marks are so few
        return not "".join(words).strip("1234")
    has_marks = any(sum(map(str.isdigit, own)) > 1 for own in words)
    return has_marks and all(map(grids.MARKS.fullmatch, words[1:]))


def _is_row(cells: Cells, body: str) -> bool:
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


def _is_large_row(cells: Cells, letters: list[str]) -> bool:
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


Spelling = tuple[Sequence[Sequence[Cells | None]], str]
"""For each table side by side, the cells of each line or None if it is askew; and a notice."""


def spellings(lines: Sequence[Line], size: int | None) -> Iterator[Spelling]:
    """Yield the spellings that may apply, the likelier first."""
    if bodies := _without_labels(lines):
        yield from _splittings(lines, bodies, [split_cells(body) for body in bodies], size)
    bodies = [line.body for line in lines]
    yield from _splittings(lines, bodies, [line.cells for line in lines], size)
    rows = [line.body for line in lines if line.kind is Kind.ROW]
    for border in _BORDERS:
        if sum(bool(re.search(border, row)) for row in rows) > len(rows) / 2:
            yield [[split_cells(re.sub(border, "|", body)) for body in bodies]], ""


def is_column_numbers(cells: Cells) -> bool:
    """Say whether cells count up from 0 or 1, perhaps after a word in the corner."""
    if "." in cells or not ("3" in cells or "3.0" in cells):  # most rows are told at once
        return False
    numbers = [cell.removesuffix(".0") for cell in cells if cell]
    numbers = numbers if numbers[0].isdigit() else numbers[1:]
    counted = map(str, range(numbers[0] == "1", len(numbers) + 1))
    return len(numbers) >= SMALLEST and all(map(str.__eq__, numbers, counted))


def _without_labels(lines: Sequence[Line]) -> list[str]:
    """Return the lines without the letters or numbers that count the rows, if most have one."""
    rows = [line for line in lines if line.kind is Kind.ROW]
    labels = [(line.number, label) for line in rows if (label := _LABEL.match(line.body))]
    counts = {at: int(own[1]) if own[1].isdigit() else ord(own[1]) for at, own in labels}
    steps = [(one, two) for one, two in pairwise(labels) if counts[two[0]] - counts[one[0]] == 1]
    counted = dict(label for pair in steps for label in pair)
    # Two thirds are left of a 4x4's rows when its columns are numbered above and below.
    if len(steps) < SMALLEST - 1 or 3 * len(counted) < 2 * len(rows):
        return []
    return [_without_label(line, counted.get(line.number)) for line in lines]


def _without_label(line: Line, label: re.Match[str] | None) -> str:
    if label is None:
        return "" if is_column_numbers(line.cells) else line.body
    body = line.body[label.end() :]
    # It may stand on the right too, where only a frame tells a number from the last cell.
    if label[1].isalpha():
        return re.sub(rf"\s{label[1]}\s*$", "", body)
    return re.sub(rf"^(\s*\|.*\|)\s*{label[1]}\s*$", r"\1", body)


def _splittings(
    lines: Sequence[Line], bodies: list[str], written: list[Cells], size: int | None
) -> Iterator[Spelling]:
    """Yield the cells as they are written, and then with empty fields or spaces for blanks."""
    yield [written], ""
    rows = [at for at, line in enumerate(lines) if line.kind is Kind.ROW and bodies[at]]
    rows = [at for at in rows if not is_column_numbers(written[at])]
    if not rows:
        return
    if (width := grids.usual(len(written[at]) for at in rows)) in _SIDE_BY_SIDE:
        yield [[own[at : at + 9] for own in written] for at in range(0, width, 9)], ""
    # A few rows may have a dot or a dash in their margin.
    has_blanks = sum(not set(grids.BLANKS).isdisjoint(written[at]) for at in rows) > len(rows) / 3
    yield from _by_fields(bodies, rows, size, has_blanks=has_blanks)
    if not has_blanks or _large_side([written[at] for at in rows]):  # there, e and o are digits
        yield from _by_position(bodies, rows, size)


def _by_fields(
    bodies: list[str], rows: list[int], size: int | None, *, has_blanks: bool
) -> Iterator[Spelling]:
    """Yield the fields whole, and then the columns that hold a grid, without the margins."""
    fewest = dict.fromkeys(",;\t&", SMALLEST - 1) | {"|": _BARS_OF_BOXES + 1}
    votes = Counter(own for own in fewest for at in rows if bodies[at].count(own) >= fewest[own])
    if not votes or any(re.search(r"\|(?: +\w){2} ", bodies[at]) for at in rows if "|" in votes):
        return  # bars with several cells between them part boxes
    fields = [_fields(body, max(votes, key=votes.__getitem__)) for body in bodies]
    filled = [fields[at] for at in rows]
    cells = [cell for row in filled for cell in row]
    # Where blanks are written out, an empty field is a slip, unless the sheet has wide margins.
    has_words = any(len(cell) > 2 and not grids.is_cell(cell) for cell in cells)
    if has_blanks and not has_words and cells.count("") <= 2 * len(rows):
        return
    side = size or _large_side(filled) or grids.size_for(cells)
    if sum(len(row) < side for row in filled) > 1 and all(row[-1] for row in filled):
        yield [[own + ("",) * (side - len(own)) for own in fields]], _TRIMMED_NOTICE
    yield [fields], ""
    width = grids.usual(map(len, filled))
    starts = _starts([row for row in filled if len(row) == width], side) if width > side else []
    for choice in range(len(starts[0]) if starts else 0):
        chosen = [own[min(choice, len(own) - 1)] for own in starts]
        # A row that lost or gained a field keeps showing it.
        panes = [
            [own[at : max(at + side + len(own) - width, 0)] for own in fields] for at in chosen
        ]
        yield panes, grids.EDGE_NOTICE * any(len(own) > 1 for own in starts)


def _large_side(rows: Sequence[Sequence[str]]) -> int:
    """Return 12 or 16, by the number of rows, if most have a digit past 9; or else 0."""
    is_large = sum(any(map(grids.is_large, row)) for row in rows) > len(rows) / 2
    return is_large * (16 if len(rows) > 12 else 12)


def _fields(body: str, delimiter: str) -> Cells:
    if delimiter == "|":
        body = re.sub(r"\|+", "|", body) if " " in body.strip() else body
        body = body.strip().removeprefix("|").removesuffix("|")
    elif "|" in body:
        body = re.sub(rf"{delimiter}? *\|+ *{delimiter}?", delimiter, body)
    return tuple(field.strip(" \t\"'()[]{}\\") for field in body.split(delimiter))


def _starts(rows: list[Cells], side: int) -> list[range]:
    """Return the columns in which each grid of a sheet may start; nothing if they do not fit."""
    known = {c for c in chain(*rows) if grids.is_cell(c) or (side > 9 and grids.is_large(c))}
    counts = Counter(col for row in rows for col, cell in enumerate(row) if cell and cell in known)
    starts, used = [], sorted(counts)
    while used:
        pane = [col for col in used if col < used[0] + side]
        # A stray number in a column of its own is a note, but one that touches a grid is a fault.
        if sum(counts[col] for col in pane) >= SMALLEST or pane[0] - 1 in counts:
            starts.append(range(max(pane[-1] + 1 - side, 0), min(pane[0], len(rows[0]) - side) + 1))
        used = used[len(pane) :]
    fits = all(starts) and all(one[0] + side <= other[-1] for one, other in pairwise(starts))
    return starts if fits else []


def _by_position(bodies: list[str], rows: list[int], size: int | None) -> Iterator[Spelling]:
    """Yield the cells of a table whose blanks are spaces, where only its place tells a cell."""
    text = "".join(bodies[at] for at in rows)
    if " " not in text or "," in text:
        return
    bodies = [body.translate(_TO_BARS) for body in bodies]
    filled = [bodies[at] for at in rows]
    has_bars = sum("|" in row for row in filled) > len(rows) / 2
    is_trimmed = not has_bars and not any(row.endswith(" ") for row in filled)
    width = max(map(len, filled))

    def outline_of(body: str) -> str:
        # Borders show where a row ends. Without them, only its length does.
        spaces = re.sub(r"[^|]", " ", body)
        return spaces.rstrip() if has_bars else spaces.ljust(width * is_trimmed)

    outline = Counter(map(outline_of, filled)).most_common(1)[0][0]
    aligned = [row for row in filled if outline_of(row) == outline]
    digit = "[1-9A-Za-z]" if _large_side(filled) else "[1-9]"
    used = {match.start() for row in aligned for match in re.finditer(digit, row)}
    side = size or _large_side(filled) or grids.size_for("".join(aligned))
    columns = sorted(used) if len(used) == side else _spread(outline, used, side)
    if len(columns) != side or not used <= set(columns):
        return

    def cells(body: str) -> Cells | None:
        if outline_of(body) == outline and (body.strip() or len(body) == len(outline)):
            return tuple(body[at : at + 1].strip() for at in columns)
        if len(outline) == side:  # a packed row of another length can still be counted
            return tuple(symbol.strip() for symbol in body)
        return None if any(map(grids.value_of, body)) else ()

    is_short = is_trimmed and any(len(row) < width for row in filled)
    yield [[cells(body) for body in bodies]], _TRIMMED_NOTICE * is_short


def _spread(outline: str, used: set[int], side: int) -> list[int]:
    """Find the columns when some are empty, by spreading them evenly between the borders."""
    boxes = [range(*box.span()) for box in re.finditer(" +", outline)]
    if len(boxes) > 1:  # what stands outside the frame is a margin
        boxes = [box for box in boxes if box.start or not used.isdisjoint(box)]
    if not boxes or side % len(boxes):
        return []
    count = side // len(boxes)
    columns: list[int] = []
    for box in boxes:
        # Cells stand a space apart wherever the box has room for that.
        pitch = max(len(box) // count, 2 if len(box) >= 2 * count - 1 else 1)
        spare = len(box) - pitch * (count - 1)
        centred_first = sorted(range(spare), key=lambda start: abs(2 * start + 1 - spare))
        layouts = (box[start::pitch][:count] for start in centred_first)
        columns += next((own for own in layouts if used & {*box} <= {*own}), ())
    return columns
