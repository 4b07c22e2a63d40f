"""How a board is divided: into boxes, into irregular regions, or not at all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable
from functools import cache
from math import isqrt
from typing import cast

from sudoku_core.board.cell import Cell
from sudoku_core.errors import GridError
from sudoku_core.text import counted

Regions = tuple[int | None, ...]
"""For each cell in reading order, its region's number, or None if it is in no region."""


def usual_box(size: int) -> tuple[int, int]:
    """Return the rows and columns of the squarest box, lying flat. A prime side has whole rows."""
    rows = next(rows for rows in range(isqrt(size), 0, -1) if size % rows == 0)
    return rows, size // rows


@cache
def boxes(box_rows: int, box_cols: int) -> Regions:
    """Return the regions that boxes make. A box that is a whole row or column adds nothing."""
    size = box_rows * box_cols
    if size in (box_rows, box_cols):
        return (None,) * size**2
    return tuple(
        row // box_rows * box_rows + col // box_cols for row in range(size) for col in range(size)
    )


def numbered(labels: Iterable[Hashable], size: int) -> Regions:
    """Number a map's regions in reading order, or raise `GridError` for an impossible map."""
    marks = list("".join(labels.split()) if isinstance(labels, str) else labels)
    if all(isinstance(row, Iterable) for row in marks) and len(marks) == size:
        marks = [mark for row in marks for mark in cast("Iterable[Hashable]", row)]
    if len(marks) != size**2:
        raise GridError(f"the region map has {counted(len(marks), 'cell')}, expected {size**2}")
    sizes = Counter(mark for mark in marks if mark is not None)
    for mark, count in sizes.items():
        if count != size:
            first = Cell(*divmod(marks.index(mark), size))
            raise GridError(f"the region at {first} has {counted(count, 'cell')}, expected {size}")
    numbers = {mark: number for number, mark in enumerate(sizes)}
    return tuple(None if mark is None else numbers[mark] for mark in marks)


def box_behind(regions: Regions, size: int) -> tuple[int, int] | None:
    """Return the box that makes these very regions, if one does."""
    shapes = ((rows, size // rows) for rows in range(1, size) if size % rows == 0)
    return next((box for box in shapes if boxes(*box) == regions), None)
