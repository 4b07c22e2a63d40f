"""Photos, screenshots and PDFs, which `sudoku_core.pictures` reads."""

from __future__ import annotations

from collections.abc import Iterator

from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.sources.files import File
from sudoku_core.pictures import scans_in


def read(file: File) -> Iterator[Found]:
    """Yield each grid, with its number in place of a line."""
    for number, scan in enumerate(scans_in(file.whole()), 1):
        if isinstance(scan, FormatError):
            yield Found(cause=scan.cause)
        else:
            yield Found(scan.grid, notice=scan.notice, line=number, scan=scan)
