"""`--to svg` and `--to png`: a picture of each puzzle."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from sudoku_cli.output import warn
from sudoku_core import Grid, OptionError
from sudoku_core.printing import to_png, to_svg


def write_pictures(
    grids: Iterator[Grid], kind: str, path: str | None, *, coordinates: bool
) -> None:
    """Write one picture to `path` or standard output, or several to numbered files beside it."""

    def drawn(grid: Grid) -> bytes:
        if kind == "png":
            return to_png(grid, coordinates=coordinates)
        return to_svg(grid, coordinates=coordinates).encode()

    if path is None and kind == "png" and sys.stdout.isatty():
        raise OptionError("a PNG cannot be shown here; name a file with -o")
    first = list(islice(grids, 2))
    if path is None:
        if len(first) > 1:
            raise OptionError("a picture holds one puzzle; with -o, several go to numbered files")
        sys.stdout.buffer.write(b"".join(map(drawn, first)))
    elif len(first) == 1:
        Path(path).write_bytes(drawn(first[0]))
    elif first:
        named = Path(path)
        for number, grid in enumerate(chain(first, grids), 1):
            last = named.with_stem(f"{named.stem}-{number:03}")
            last.write_bytes(drawn(grid))
        warn(f"wrote {number:,} pictures, {named.with_stem(f'{named.stem}-001')} to {last}")
