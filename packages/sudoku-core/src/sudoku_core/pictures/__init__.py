"""Puzzles from photos, screenshots and PDFs. Reading needs the `pictures` extra.

The stages, a file each: `pages` decodes, `ruled` and `unruled` find the grids, `digits` reads them,
`variants` looks for other rules, `entries` for a player's digits, and `settling` makes one grid.
"""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.errors import FormatError
from sudoku_core.grid import Grid

__all__ = ["Scan", "scan"]

MAX_PICTURE = 400_000_000  # bytes
_NO_EXTRA = (
    "reading pictures and PDFs needs the `pictures` extra: "
    "install again from the project's folder, with pip install '.[pictures]'"
)


@attrs.frozen(kw_only=True)
class Scan:
    """One grid of a picture. `grid` has every full-size digit, and no pencil marks.

    `confidence` has a number from 0 to 1 for each cell. The `doubtful` cells should be checked
    against the `picture`, which is the grid alone, straightened, as a PNG. `notice` names them,
    with any other caveat. `entries` are the digits that look like a player's. `page` counts from 1.
    """

    grid: Grid
    confidence: tuple[float, ...] = attrs.field(repr=False)
    doubtful: tuple[Cell, ...]
    entries: tuple[Cell, ...]
    notice: str
    page: int
    picture: bytes = attrs.field(repr=False)

    @property
    def givens(self) -> Grid:
        """The puzzle: the grid without the player's entries."""
        cells = zip(self.grid.shape.cells, self.grid.cells, strict=True)
        return self.grid.with_cells(0 if cell in self.entries else digit for cell, digit in cells)


def scan(source: bytes | str | PathLike[str]) -> list[Scan]:
    """Read the grids of a picture or a PDF, given as bytes or a path, in reading order.

    The first one's notice also tells of any grid that cannot be read. If none can, it raises
    `FormatError`.
    """
    try:
        with BytesIO(source) if isinstance(source, bytes) else Path(source).open("rb") as file:
            found = list(scans_in(file))
    except FormatError as error:
        found = [error]
    except OSError as error:
        found = [FormatError(error.strerror or str(error))]
    causes = [one.cause for one in found if isinstance(one, FormatError)]
    if not (scans := [one for one in found if isinstance(one, Scan)]):
        raise FormatError(causes[0], None if isinstance(source, bytes) else str(source))
    notice = "; ".join(dict.fromkeys(filter(None, [scans[0].notice, *causes])))
    return [attrs.evolve(scans[0], notice=notice), *scans[1:]]


def scans_in(file: BinaryIO) -> Iterator[Scan | FormatError]:
    """Yield each grid, or why that one cannot be read. A fault of the whole file is raised."""
    data = file.read(MAX_PICTURE + 1)
    if len(data) > MAX_PICTURE:
        raise FormatError(f"the file is larger than the limit of {MAX_PICTURE // 10**6} MB")
    try:
        from sudoku_core.pictures.reading import scans_of

        yield from scans_of(data)  # a PDF's library is imported only now
    except ImportError:
        raise FormatError(_NO_EXTRA) from None
