"""Puzzles from photos, screenshots and PDFs. Reading needs the `pictures` extra.

The stages, a file each: `pages` decodes, `mesh` and `unruled` find the grids, `digits` reads the
cells, `variants` looks for signs of other rules, and `settling` makes one puzzle of the chances.
"""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import BinaryIO

import attrs

from sudoku_core.errors import FormatError
from sudoku_core.pictures.result import Scan

__all__ = ["Scan", "scan"]

MAX_PICTURE = 400_000_000  # bytes
_NO_EXTRA = (
    "reading pictures and PDFs needs the `pictures` extra: "
    "install again from the project's folder, with pip install '.[pictures]'"
)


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
