"""What a reader found, before solutions are told from puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from sudoku_core.formats.cells import CellError, read_cells
from sudoku_core.grid import Grid


class Finding(NamedTuple):
    """A grid, or the `cause` of a fault."""

    line: int
    grid: Grid | None = None
    cause: str = ""
    title: str = ""
    notice: str = ""
    # It is a puzzle in its own right, even if it completes the one before it.
    apart: bool = False
    # A grid below may be its solution. False in a list, whose records need not wait for the next.
    leads: bool = True
    # The rows of a damaged grid, by which its solution can still be recognised.
    remains: Sequence[Sequence[str]] = ()


def from_cells(cells: Sequence[str], lines: Sequence[int], title: str = "") -> Finding:
    """Return the finding for all the cells of a grid. `lines` holds one number, or each row's."""
    try:
        grid, notice = read_cells(cells)
    except CellError as error:
        return Finding(lines[min(error.row, len(lines) - 1)], cause=str(error), title=title)
    return Finding(lines[0], grid, title=title, notice=notice)
