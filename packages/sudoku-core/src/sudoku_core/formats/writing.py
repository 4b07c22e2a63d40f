"""Write grids as text."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TextIO

import attrs

from sudoku_core.formats.record import Record
from sudoku_core.grid import Grid


@attrs.frozen
class Format:
    """A way to write puzzles."""

    name: str
    suffix: str
    description: str
    sizes: tuple[int, ...] = (4, 6, 9)


FORMATS = {"line": Format("line", ".txt", "One puzzle a line")}


def to_text(grid: Grid, format: str = "line") -> str:
    """Return one grid as a file of that format would hold it."""
    return grid.to_line() + "\n"


def write(
    items: Iterable[Grid | Record], target: str | os.PathLike[str] | TextIO, format: str = "line"
) -> None:
    """Write grids or records to a path or a text stream."""
    grids = (item.grid if isinstance(item, Record) else item for item in items)
    text = "".join(to_text(grid, format) for grid in grids if grid)
    if isinstance(target, str | os.PathLike):
        Path(target).write_text(text)
    else:
        target.write(text)
