"""Free text, read in four stages. Each hands on all that it was given, or what it made of it.

1. `sorting` gives each line to a named format or to `lists`, or else classifies it as a `TextLine`.
2. `tables` turns runs of rows into grids.
3. `captions` makes titles of the lines that are left.
4. `joining` joins solutions, masks and progress to their puzzles.
"""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.record import Block
from sudoku_core.formats.sources.decoding import Cursor
from sudoku_core.formats.text.captions import add_titles
from sudoku_core.formats.text.joining import join_companions
from sudoku_core.formats.text.sorting import sort_lines
from sudoku_core.formats.text.tables import read_tables


def read_text(cursor: Cursor, name: str, size: int | None) -> Iterator[Found | Block]:
    """Yield the puzzles and the faults of a text, in order."""
    return join_companions(add_titles(read_tables(sort_lines(cursor, name, size), size)))
