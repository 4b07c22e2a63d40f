"""What reading gives: a grid or an error, and where it was found."""

from __future__ import annotations

import attrs

from sudoku_core.errors import FormatError
from sudoku_core.grid import Grid


@attrs.frozen
class Record:
    """One puzzle of a file: its `grid`, or else the `error` that kept it from being read.

    `source` and `line` (from 1) say where it starts. `title` is its name or id, and `notice` a
    caveat about how it was read; each is "" where there is none.
    """

    grid: Grid | None
    error: FormatError | None = None
    source: str = ""
    line: int = 1
    title: str = ""
    notice: str = ""
