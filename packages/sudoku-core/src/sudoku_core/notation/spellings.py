"""The spellings of a table: the ways in which a run of lines may be split into cells.

A line often cannot say by itself. A leading `3` is a cell or a label, a `*` a blank or a border,
and an empty field a blank or a margin. So each spelling that may apply is offered, and `rows`
takes the one in which the rows make whole grids.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sudoku_core.board.shape import SMALLEST
from sudoku_core.notation import pattern
from sudoku_core.notation.cells import (
    BLANKS,
    DIGITS,
    Cells,
    is_cell,
    is_large,
    size_for,
    usual,
    value_of,
)
from sudoku_core.notation.lines import LineKind, TextLine, split_cells

_LABEL = pattern(
    r'[\s,;]*(?:\| *)?"?(?i:row ?|r)?'  # a margin, a frame, a quote or the word
    r'([A-Za-z]|\d\d?)(?:\.0(?=[,;]))?"?'  # the label, which a spreadsheet may write as 1.0
    r"(?:[:)]|\.(?= )|(?=[\s|,;]))[,;\t]?"  # what parts it from the cells
)
_BORDERS = (r"\*", r"\+", r"^\s*- ")  # these are blanks too; the last starts an item of YAML
_SIDE_BY_SIDE = (2 * 9, 3 * 9)  # the widths of the 9x9 grids that fit across a page
EDGE_NOTICE = "the grid has an empty edge, and nothing marks where it starts; check its place"
_TRIMMED_NOTICE = "some rows are short; they were read as ending in blanks"
_TO_BARS = str.maketrans("()[]{}\"'`!:/", " " * 9 + "|||")
_BARS_OF_BOXES = 4  # a 9x9 has so many in a row; with more, each bar ends a cell


class Spelling(NamedTuple):
    """The cells of each line, for each of the tables that stand side by side; None if askew."""

    panes: Sequence[Sequence[Cells | None]]
    notice: str = ""


def spellings(lines: Sequence[TextLine], size: int | None) -> Iterator[Spelling]:
    """Yield the spellings that may apply, the likelier first."""
    if bodies := _without_labels(lines):
        yield from _splittings(lines, bodies, [split_cells(body) for body in bodies], size)
    bodies = [line.body for line in lines]
    yield from _splittings(lines, bodies, [line.cells for line in lines], size)
    rows = [line.body for line in lines if line.kind is LineKind.ROW]
    for border in _BORDERS:
        if sum(bool(re.search(border, row)) for row in rows) > len(rows) / 2:
            yield Spelling([[split_cells(re.sub(border, "|", body)) for body in bodies]])


def is_column_numbers(cells: Cells) -> bool:
    """Say whether cells count up from 0 or 1, perhaps after a word in the corner."""
    if "3" not in cells and "3.0" not in cells:  # most rows are told at once
        return False
    numbers = [cell.removesuffix(".0") for cell in cells if cell]
    numbers = numbers if numbers[0].isdigit() else numbers[1:]
    counted = map(str, range(numbers[0] == "1", len(numbers) + 1))
    return len(numbers) >= SMALLEST and all(map(str.__eq__, numbers, counted))


def _without_labels(lines: Sequence[TextLine]) -> list[str]:
    """Return the lines without the letters or numbers that count the rows, if most have one."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    labels = [(line.number, label) for line in rows if (label := _LABEL.match(line.body))]
    steps = [pair for pair in pairwise(labels) if _count(pair[1][1]) - _count(pair[0][1]) == 1]
    counted = dict(label for pair in steps for label in pair)
    # Two thirds are left of a 4x4's rows when its columns are numbered above and below.
    if len(steps) < SMALLEST - 1 or 3 * len(counted) < 2 * len(rows):
        return []
    return [_without_label(line, counted.get(line.number)) for line in lines]


def _count(label: re.Match[str]) -> int:
    return int(label[1]) if label[1].isdigit() else ord(label[1])


def _without_label(line: TextLine, label: re.Match[str] | None) -> str:
    if label is None:
        return "" if is_column_numbers(line.cells) else line.body
    body = line.body[label.end() :]
    # It may stand on the right too, where only a frame tells a number from the last cell.
    if label[1].isalpha():
        return re.sub(rf"\s{label[1]}\s*$", "", body)
    return re.sub(rf"^(\s*\|.*\|)\s*{label[1]}\s*$", r"\1", body)


def _splittings(
    lines: Sequence[TextLine], bodies: list[str], written: list[Cells], size: int | None
) -> Iterator[Spelling]:
    """Yield the cells as they are written, and then with empty fields or spaces for blanks."""
    yield Spelling([written])
    rows = [at for at, line in enumerate(lines) if line.kind is LineKind.ROW and bodies[at]]
    rows = [at for at in rows if not is_column_numbers(written[at])]
    if not rows:
        return
    if (width := usual(len(written[at]) for at in rows)) in _SIDE_BY_SIDE:
        yield Spelling([[own[at : at + 9] for own in written] for at in range(0, width, 9)])
    # A few rows may have a dot or a dash in their margin.
    has_blanks = sum(not set(BLANKS).isdisjoint(written[at]) for at in rows) > len(rows) / 3
    yield from _by_fields(bodies, rows, size, has_blanks=has_blanks)
    if not has_blanks or _is_large([written[at] for at in rows]):  # there, e and o are digits
        yield from _by_position(bodies, rows, size)


def _by_fields(
    bodies: list[str], rows: list[int], size: int | None, *, has_blanks: bool
) -> Iterator[Spelling]:
    """Yield the fields whole, and then the columns that hold a grid, without the margins."""
    fewest = dict.fromkeys(",;\t&", SMALLEST - 1) | {"|": _BARS_OF_BOXES + 1}
    votes = Counter(
        mark for mark in fewest for at in rows if bodies[at].count(mark) >= fewest[mark]
    )
    if not votes or any(re.search(r"\|(?: +\w){2} ", bodies[at]) for at in rows if "|" in votes):
        return  # bars with several cells between them part boxes
    fields = [_fields(body, max(votes, key=votes.__getitem__)) for body in bodies]
    filled = [fields[at] for at in rows]
    cells = [cell for row in filled for cell in row]
    # Where blanks are written out, an empty field is a slip, unless the sheet has wide margins.
    has_words = any(len(cell) > 2 and not is_cell(cell) for cell in cells)
    if has_blanks and not has_words and cells.count("") <= 2 * len(rows):
        return
    side = size or size_for(cells)
    if not size and _is_large(filled):
        side = _large_side(rows)
    if sum(len(row) < side for row in filled) > 1 and all(row[-1] for row in filled):
        yield Spelling([[own + ("",) * (side - len(own)) for own in fields]], _TRIMMED_NOTICE)
    yield Spelling([fields])
    width = usual(map(len, filled))
    starts = _starts([row for row in filled if len(row) == width], side) if width > side else []
    for choice in range(len(starts[0]) if starts else 0):
        chosen = [own[min(choice, len(own) - 1)] for own in starts]
        # A row that lost or gained a field keeps showing it.
        panes = [
            [own[at : max(at + side + len(own) - width, 0)] for own in fields] for at in chosen
        ]
        yield Spelling(panes, EDGE_NOTICE * any(len(own) > 1 for own in starts))


def _is_large(rows: Sequence[Sequence[str]]) -> bool:
    return sum(any(map(is_large, row)) for row in rows) > len(rows) / 2


def _large_side(rows: list[int]) -> int:
    """Digits past 9 show a 12x12 or a 16x16, and the number of rows shows which."""
    return 16 if len(rows) > 12 else 12


def _fields(body: str, delimiter: str) -> Cells:
    if delimiter == "|":
        body = re.sub(r"\|+", "|", body) if " " in body.strip() else body
        body = body.strip().removeprefix("|").removesuffix("|")
    elif "|" in body:
        body = re.sub(rf"{delimiter}? *\|+ *{delimiter}?", delimiter, body)
    return tuple(field.strip(" \t\"'()[]{}\\") for field in body.split(delimiter))


def _starts(rows: list[Cells], side: int) -> list[range]:
    """Return the columns in which each grid of a sheet may start; nothing if they do not fit."""
    counts = Counter(
        col
        for row in rows
        for col, cell in enumerate(row)
        if cell and (is_cell(cell) or (side > 9 and is_large(cell)))
    )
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
    is_wide = _is_large(filled)
    used = {
        at
        for row in aligned
        for at, own in enumerate(row)
        if own in DIGITS or (is_wide and own.isalpha())
    }
    side = size or (_large_side(rows) if is_wide else size_for("".join(aligned)))
    columns = sorted(used) if len(used) == side else _spread(outline, used, side)
    if len(columns) != side or not used <= set(columns):
        return

    def cells(body: str) -> Cells | None:
        if outline_of(body) == outline and (body.strip() or len(body) == len(outline)):
            return tuple(body[at : at + 1].strip() for at in columns)
        if len(outline) == side:  # a packed row of another length can still be counted
            return tuple(symbol.strip() for symbol in body)
        return None if any(map(value_of, body)) else ()

    is_short = is_trimmed and any(len(row) < width for row in filled)
    yield Spelling([[cells(body) for body in bodies]], _TRIMMED_NOTICE * is_short)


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
