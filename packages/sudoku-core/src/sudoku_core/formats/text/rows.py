"""The spellings of a table: the ways in which a run of lines may be split into cells.

A line often cannot say by itself. A leading `3` is a cell or a label, a `*` a blank or a border,
and an empty field a blank or a margin. So each spelling that may apply is offered, and `tables`
takes the one in which the rows make whole grids.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sudoku_core.formats.grids.cells import (
    BLANKS,
    DIGITS,
    is_cell,
    is_large,
    size_for,
    usual,
    value_of,
)
from sudoku_core.formats.text.lines import LineKind, TextLine, split_cells
from sudoku_core.shape import SIZES

TRIMMED_NOTICE = "some rows are short; they were read as ending in blanks"
EDGE_NOTICE = "the grid has an empty edge, and nothing marks where it starts; check its place"
_LABEL = re.compile(
    r"""[\s,;]*(?:\| *)?"?(?:(?i:row ?|r)(?=\d))?"""  # a margin, a frame, a quote or the word
    r"""([A-Za-z]|\d\d?)(?:\.0(?=[,;]))?"?(?:[:)]|\.(?= )|(?=[\s|,;]))[,;\t]?"""
)
_BORDERS = str.maketrans("()[]{}\"'`!:/", " " * 9 + "|||")

Cells = tuple[str, ...]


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
    for border in (r"\*", r"\+", r"^\s*- "):  # the last is an item of YAML or Markdown
        if sum(bool(re.search(border, row)) for row in rows) > len(rows) / 2:
            yield Spelling([[split_cells(re.sub(border, "|", body)) for body in bodies]])


def is_column_numbers(cells: Cells) -> bool:
    """Say whether cells count up from 0 or 1, perhaps after a word in the corner."""
    numbers = [cell.removesuffix(".0") for cell in cells if cell]
    numbers = numbers[1:] if numbers and not numbers[0].isdigit() else numbers
    counts = ([str(n) for n in range(start, start + len(numbers))] for start in (0, 1))
    return len(numbers) >= 4 and numbers[1] in ("1", "2") and numbers in counts


def _without_labels(lines: Sequence[TextLine]) -> list[str]:
    """Return the lines without the letters or numbers that count the rows, if some do."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    labels = [(line.number, label) for line in rows if (label := _LABEL.match(line.body))]
    counts = [int(label[1]) if label[1].isdigit() else ord(label[1]) for _, label in labels]
    steps = {at for at in range(1, len(counts)) if counts[at] - counts[at - 1] == 1}
    counted = dict(own for at, own in enumerate(labels) if at in steps or at + 1 in steps)
    if len(steps) < 3 or len(counted) < 0.65 * len(rows):
        return []
    bodies = []
    for line in lines:
        body = line.body
        if label := counted.get(line.number):
            again = rf"(?<=\|)\s*{label[1]}\s*$" if label[1].isdigit() else rf"\s{label[1]}\s*$"
            body = body[label.end() :]
            body = (
                re.sub(again, "", body) if body.lstrip()[:1] == "|" or label[1].isalpha() else body
            )
        bodies.append("" if not label and is_column_numbers(line.cells) else body)
    return bodies


def _splittings(
    lines: Sequence[TextLine], bodies: list[str], written: list[Cells], size: int | None
) -> Iterator[Spelling]:
    """Yield the cells as they are written, and then with empty fields or spaces for blanks."""
    yield Spelling([written])
    places = [at for at, line in enumerate(lines) if line.kind is LineKind.ROW]
    places = [at for at in places if bodies[at] and not is_column_numbers(written[at])]
    if not places:
        return
    if (width := usual(len(written[at]) for at in places)) in (18, 27):
        yield Spelling([[own[at : at + 9] for own in written] for at in range(0, width, 9)])
    rows = [bodies[at] for at in places]
    has_blanks = sum(not set(BLANKS).isdisjoint(written[at]) for at in places) > len(rows) / 3
    delimiter = max(",;\t&|", key=lambda mark: sum(row.count(mark) > 2 for row in rows))
    if any(row.count(delimiter) > (4 if delimiter == "|" else 2) for row in rows):
        fields = [_fields(body, delimiter) for body in bodies]
        has_words = any(len(cell) > 2 and not is_cell(cell) for at in places for cell in fields[at])
        # Where blanks are written out, an empty field is a slip.
        if (
            has_words
            or not has_blanks
            or sum(fields[at].count("") for at in places) > 2 * len(rows)
        ):
            yield from _by_fields(fields, [fields[at] for at in places], size)
    if not has_blanks and any(" " in row for row in rows) and "," not in "".join(rows):
        bodies = [body.translate(_BORDERS) for body in bodies]
        yield from _by_position(bodies, [bodies[at] for at in places], size)


def _fields(body: str, delimiter: str) -> Cells:
    if delimiter == "|":
        body = re.sub(r"\|+", "|", body) if " " in body.strip() else body
        body = body.strip().removeprefix("|").removesuffix("|")
    elif "|" in body:
        body = re.sub(rf"{delimiter}? *\|+ *{delimiter}?", delimiter, body)
    return tuple(field.strip(" \t\"'()[]{}\\") for field in body.split(delimiter))


def _by_fields(fields: list[Cells], rows: list[Cells], size: int | None) -> Iterator[Spelling]:
    """Yield the fields whole, and then the columns that hold a grid, without the margins."""
    side = size or size_for(cell for row in rows for cell in row)
    if not size and sum(any(map(is_large, row)) for row in rows) > len(rows) / 2:
        side = 16 if len(rows) > 12 else 12
    if sum(len(row) < side for row in rows) > 1 and all(row[-1] for row in rows):
        yield Spelling([[own + ("",) * (side - len(own)) for own in fields]], TRIMMED_NOTICE)
    yield Spelling([fields])
    width = usual(map(len, rows))
    counts = Counter(
        col
        for row in rows
        for col, cell in enumerate(row if len(row) == width else ())
        if cell and (is_cell(cell) or (side > 9 and is_large(cell)))
    )
    starts, used = [], sorted(counts)
    while used:
        pane = [col for col in used if col < used[0] + side]
        # A stray number in a column of its own is a note, but one that touches a grid is a fault.
        if sum(counts[col] for col in pane) > 3 or pane[0] - 1 in counts:
            starts.append(range(max(pane[-1] + 1 - side, 0), min(pane[0], width - side) + 1))
        used = used[len(pane) :]
    if any(one and other and one[0] + side > other[-1] for one, other in pairwise(starts)):
        return
    for choice in range(len(starts[0])) if starts and all(starts) and width > side else ():
        chosen = [own[min(choice, len(own) - 1)] for own in starts]
        # A row that lost or gained a field keeps showing it.
        panes = [
            [own[at : max(at + side + len(own) - width, 0)] for own in fields] for at in chosen
        ]
        yield Spelling(panes, EDGE_NOTICE * any(len(own) > 1 for own in starts))


def _by_position(bodies: list[str], rows: list[str], size: int | None) -> Iterator[Spelling]:
    """Yield the cells of a table whose blanks are spaces, where only its place tells a cell."""
    has_bars = sum("|" in row for row in rows) > len(rows) / 2
    is_trimmed = not has_bars and not any(row.endswith(" ") for row in rows)
    width = max(map(len, rows))

    def outline_of(body: str) -> str:
        # Borders show where a row ends. Without them, only its length does.
        spaces = re.sub(r"[^|]", " ", body)
        return spaces.rstrip() if has_bars else spaces.ljust(width * is_trimmed)

    outline = Counter(map(outline_of, rows)).most_common(1)[0][0]
    aligned = [row for row in rows if outline_of(row) == outline]
    used = {at for row in aligned for at, symbol in enumerate(row) if symbol in DIGITS}
    side = size or size_for("".join(aligned))
    columns = sorted(used) if len(used) == side else _spread(outline, used, side)
    if len(columns) != side or not used <= set(columns):
        return

    def cells(body: str) -> Cells | None:
        if outline_of(body) == outline and (body.strip() or len(body) == len(outline)):
            return tuple(body[at : at + 1].strip() for at in columns)
        if len(outline) == side:
            return tuple(symbol.strip() for symbol in body)
        return None if any(map(value_of, body)) else ()

    is_short = is_trimmed and any(len(row) < width for row in rows)
    yield Spelling([[cells(body) for body in bodies]], TRIMMED_NOTICE * is_short)


def _spread(outline: str, used: set[int], side: int) -> list[int]:
    """Find the columns when some are empty, by spreading them evenly between the borders."""
    boxes = [range(*box.span()) for box in re.finditer(" +", outline)]
    if len(boxes) > 1:  # what stands outside the frame is a margin
        boxes = [box for box in boxes if box.start or not used.isdisjoint(box)]
    if not boxes or side % len(boxes) or side not in SIZES:
        return []
    count = side // len(boxes)
    columns: list[int] = []
    for box in boxes:
        pitch = max(len(box) // count, 2 if len(box) >= 2 * count - 1 else 1)
        spare = len(box) - pitch * (count - 1)
        starts = sorted(range(spare), key=lambda start: abs(2 * start + 1 - spare))
        layouts = (box[start::pitch][:count] for start in starts)
        columns += next((own for own in layouts if used & {*box} <= {*own}), ())
    return columns
