"""The FILE arguments: files, standard input, or the puzzle itself."""

from __future__ import annotations

import io
import os
import re
import sys
from collections.abc import Iterator, Sequence

import click

from sudoku_core import Record, read_records

files_argument = click.argument(
    "files", nargs=-1, metavar="[FILE]...", type=click.Path(allow_dash=True, readable=False)
)


def records(files: Sequence[str]) -> Iterator[Record]:
    """Yield the records of each FILE in turn; with none, those of standard input."""
    for file in files or ["-"]:
        if file == "-":
            yield from read_records(sys.stdin.buffer, name="stdin")
        elif not os.path.lexists(file) and re.search(r"[\d.\s]{16}", file):
            yield from read_records(io.BytesIO(os.fsencode(file)), name="argument")
        else:
            yield from read_records(file)
