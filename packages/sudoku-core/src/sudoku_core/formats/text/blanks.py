"""Tables whose blanks are not written out: they are empty fields, or spaces.

Both readers take the text of every line, and `rows`, the places of the lines that hold digits.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.formats.grids.cells import (
    DIGITS,
    Cells,
    is_cell,
    is_large,
    size_for,
    usual,
    value_of,
)

EDGE_NOTICE = "the grid has an empty edge, and nothing marks where it starts; check its place"
_TRIMMED_NOTICE = "some rows are short; they were read as ending in blanks"
_BORDERS = str.maketrans("()[]{}\"'`!:/", " " * 9 + "|||")
_BARS_OF_BOXES = 4  # a 9x9 has so many in a row; with more, each bar ends a cell


class Spelling(NamedTuple):
    """The cells of each line, for each of the tables that stand side by side; None if askew."""

    panes: Sequence[Sequence[Cells | None]]
    notice: str = ""


def by_fields(
    bodies: list[str], rows: list[int], size: int | None, *, has_blanks: bool
) -> Iterator[Spelling]:
    """Yield the fields whole, and then the columns that hold a grid, without the margins."""
    fewest = dict.fromkeys(",;\t&", SMALLEST - 1) | {"|": _BARS_OF_BOXES + 1}
    votes = Counter(
        mark for mark in fewest for at in rows if bodies[at].count(mark) >= fewest[mark]
    )
    if not votes:
        return
    fields = [_fields(body, max(votes, key=votes.__getitem__)) for body in bodies]
    filled = [fields[at] for at in rows]
    cells = [cell for row in filled for cell in row]
    # Where blanks are written out, an empty field is a slip, unless the sheet has wide margins.
    has_words = any(len(cell) > 2 and not is_cell(cell) for cell in cells)
    if has_blanks and not has_words and cells.count("") <= 2 * len(rows):
        return
    side = size or size_for(cells)
    if not size and sum(any(map(is_large, row)) for row in filled) > len(rows) / 2:
        # Larger digits show a 12x12 or a 16x16, and the number of rows shows which.
        side = 16 if len(rows) > 12 else 12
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


def by_position(bodies: list[str], rows: list[int], size: int | None) -> Iterator[Spelling]:
    """Yield the cells of a table whose blanks are spaces, where only its place tells a cell."""
    text = "".join(bodies[at] for at in rows)
    if " " not in text or "," in text:
        return
    bodies = [body.translate(_BORDERS) for body in bodies]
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
    used = {at for row in aligned for at, symbol in enumerate(row) if symbol in DIGITS}
    side = size or size_for("".join(aligned))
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
    if not boxes or side % len(boxes) or side not in SIZES:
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
