"""What reading gives: a grid or an error, and where it was found."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from sudoku_core.errors import FormatError
from sudoku_core.formats.cells import packed_grid
from sudoku_core.grid import Grid

BARE_LINE_BYTES = 82


@attrs.frozen
class Record:
    """One puzzle of a file: its `grid`, or else the `error` that kept it from being read.

    `source` and `line` (from 1) say where the grid starts or the fault is. `title` is the puzzle's
    name or id, and `notice` a caveat about how it was read; each is "" where there is none.
    """

    grid: Grid | None
    error: FormatError | None = None
    source: str = ""
    line: int = 1
    title: str = ""
    notice: str = ""


@attrs.frozen
class Block:
    """Consecutive lines that each hold a bare 9x9 puzzle, kept as bytes for speed.

    `data` has 81 characters from `.123456789` and a newline for each puzzle, as
    `sudoku_core.solving.solve_block` takes them. `line` is the number of the first.
    """

    data: bytes
    source: str = ""
    line: int = 1

    def __len__(self) -> int:
        return len(self.data) // BARE_LINE_BYTES

    def part(self, start: int, stop: int) -> Block:
        """Return the puzzles from `start` up to `stop`, counted from 0."""
        data = self.data[start * BARE_LINE_BYTES : stop * BARE_LINE_BYTES]
        return Block(data, self.source, self.line + start)

    def records(self) -> Iterator[Record]:
        """Yield a record for each puzzle."""
        for line, cells in enumerate(self.data.decode("ascii").split(), self.line):
            yield Record(packed_grid(cells), None, self.source, line)
