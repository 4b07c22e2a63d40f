"""Grids whose blanks are spaces, where a cell is known by its position alone."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from sudoku_core.formats.cells import CellError
from sudoku_core.formats.rows import TRIMMED_NOTICE
from sudoku_core.text import counted


def cells_by_position(rows: Sequence[str]) -> tuple[list[str], str]:
    """Return the cells of a square of rows and a notice, or raise `CellError`."""
    size = len(rows)
    has_bars = "|" in rows[0]
    # Borders show where a row ends. Without them, only its length does.
    outlines = [re.sub(r"[^|]", " ", row).rstrip() if has_bars else " " * len(row) for row in rows]
    outline = Counter(outlines).most_common(1)[0][0]
    odd = [number for number, own in enumerate(outlines) if own != outline]
    is_trimmed = not has_bars and not any(row.endswith(" ") for row in rows)
    if odd and not is_trimmed:
        if len(outline) == size and not has_bars:
            cause = f"has {counted(len(rows[odd[0]]), 'cell')}, expected {size}"
        else:
            cause = "does not line up with the others"
        raise CellError(f"row {odd[0] + 1} {cause}", odd[0])

    used = {at for row in rows for at, symbol in enumerate(row) if symbol not in " |"}
    width = max(map(len, rows))
    columns = sorted(used) if len(used) == size else _spread(outline.ljust(width), used, size)
    if len(columns) != size or not used <= set(columns):
        raise CellError("spaces stand for blanks, but the columns cannot be told apart", 0)
    return [row[at : at + 1].strip() for row in rows for at in columns], TRIMMED_NOTICE * bool(odd)


def _spread(outline: str, used: set[int], size: int) -> list[int]:
    """Find the columns when some are empty, by spreading them evenly between the borders."""
    boxes = [range(*box.span()) for box in re.finditer(" +", outline)]
    if len(boxes) > 1:  # what stands outside the frame is a margin
        inner = boxes[len(boxes) // 2]
        boxes = [box for box in boxes if len(box) >= len(inner) - 2 and len(box) >= size // 4]
    if not boxes or size % len(boxes):
        return []
    count = size // len(boxes)
    columns: list[int] = []
    for box in boxes:
        pitch = max(len(box) // count, 2 if len(box) >= 2 * count - 1 else 1)
        spare = len(box) - pitch * (count - 1)
        starts = sorted(range(spare), key=lambda start: abs(2 * start + 1 - spare))
        layouts = (box[start::pitch][:count] for start in starts)
        columns += next((own for own in layouts if used & {*box} <= {*own}), ())
    return columns
