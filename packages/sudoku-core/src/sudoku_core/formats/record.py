"""What reading gives: a grid or an error, and where it was found."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.cells import packed_grid
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.grid import Grid

if TYPE_CHECKING:
    from sudoku_core.pictures import Scan

BARE_LINE_BYTES = 82


@attrs.frozen
class Record:
    """One puzzle of a file: its `grid`, or else the `error` that kept it from being read.

    `source` and `line` (from 1) say where the grid starts or the fault is. `title` is the puzzle's
    name or id, and `notice` a caveat about how it was read; each is "" where there is none.

    `grid` has the givens alone. With `keep_marks`, a saved game or a position also gives `entries`,
    the grid with the player's digits in it, and `candidates`, the digits that each cell lists, in
    reading order and empty where it lists none. A grid from a picture or a PDF has its `scan`,
    and its `line` is its number among the grids there.
    """

    grid: Grid | None
    error: FormatError | None = None
    source: str = ""
    line: int = 1
    title: str = ""
    notice: str = ""
    entries: Grid | None = attrs.field(default=None, kw_only=True, repr=False)
    candidates: tuple[frozenset[int], ...] = attrs.field(default=(), kw_only=True, repr=False)
    scan: Scan | None = attrs.field(default=None, kw_only=True, repr=False)

    @property
    def place(self) -> str:
        """Where it is, as messages say it: `list.txt, line 3` or `photo.jpg, grid 1`."""
        return f"{self.source}, {'grid' if self.scan else 'line'} {self.line}"

    def fault(self, cause: str) -> FormatError:
        """Return an error that names this record's place, if it has a source."""
        if self.scan:  # a picture has no lines
            return FormatError(cause, self.place)
        return FormatError(cause, self.source, self.line) if self.source else FormatError(cause)

    @property
    def position(self) -> Grid | None:
        """The grid with its entries, and with a rule for each cell that lost a candidate."""
        grid = self.entries or self.grid
        if grid is None or not self.candidates:
            return grid
        from sudoku_core.rules import PencilMarks

        marks = [
            PencilMarks(cell, sorted(digits))
            for cell, digits in zip(grid.shape.cells, self.candidates, strict=True)
            if digits and not grid[cell] and not digits >= grid.candidates(*cell)
        ]
        return Grid(grid.cells, attrs.evolve(grid.shape, rules=[*grid.shape.rules, *marks]))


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


def founds_in(item: Found | Block) -> list[Found]:
    """Return each puzzle of a block, or else the item itself."""
    return [found_in(item, at) for at in range(len(item))] if isinstance(item, Block) else [item]


def found_in(block: Block, index: int) -> Found:
    """Return one puzzle of a block as the other readers give theirs."""
    start, line = index * BARE_LINE_BYTES, block.line + index
    grid = packed_grid(block.data[start : start + 81].decode())
    return Found(grid, line=line, span=range(line, line + 1), tie=Tie.LISTED)
