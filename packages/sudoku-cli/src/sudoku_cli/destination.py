"""`--to` and `-o`: the format and the place of what a command writes."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

import click

from sudoku_cli.batch import Batch, Item
from sudoku_cli.options import OUTPUT_PATH, option
from sudoku_cli.output import counting, say, warn
from sudoku_core import Grid, OptionError, Record, printing
from sudoku_core.files import check_writable, write_file
from sudoku_core.formats import FORMATS, format_for, records_in, texts

T = TypeVar("T")

PICTURES = ("svg", "png")
_NAMES = [*FORMATS, *PICTURES]
_TO = f"One of {', '.join(_NAMES)}. By default the suffix of -o decides, or it is line or link."
TO = option("--to FORMAT", _TO, click.Choice(_NAMES, case_sensitive=False))
OUTPUT = option("-o --output", "Write to this file, all at once or not at all.", OUTPUT_PATH)


class _NothingToWriteError(Exception):
    """Ends a file's draft before it takes the place of the file."""


class Destination:
    """The `path` that `-o` names, or None for standard output. It is checked before any work."""

    def __init__(self, batch: Batch, output: str | None) -> None:
        self._batch, self.path = batch, None if output == "-" else output
        # pathlib is slow to import.
        self._stem, self._ending = os.path.splitext(self.path or "")  # noqa: PTH122
        self.suffix = self._ending.lower()
        if output == "":
            raise OptionError("-o needs the name of a file")
        if self.path:
            batch.check_output(self.path)
            check_writable(self.path)

    def check_holds(self, kind: str) -> None:
        """Refuse a name with another suffix than a picture's or a PDF's, and a terminal for one."""
        if self.suffix not in ("", f".{kind}"):
            cause = f"its name ends in {self.suffix}"
            raise OptionError(f"{self.path} would hold {kind.upper()}, though {cause}")
        if kind != "svg" and not self.path and sys.stdout.isatty():
            raise OptionError(f"a {kind.upper()} cannot be shown here; name a file with -o")

    def write_text(self, pieces: Iterable[str], is_wanted: Callable[[], bool] = bool) -> None:
        """Write text as it comes. If every puzzle fails, a file is written only if `is_wanted`."""
        if self.path is None:
            if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # as in a file
            for piece in pieces:
                say(piece)
            return

        def checked() -> Iterator[str]:
            yield from pieces
            if 0 < self._batch.failures.total() >= self._batch.count and not is_wanted():
                raise _NothingToWriteError

        try:
            write_file(self.path, checked())
        except _NothingToWriteError:
            warn(f"nothing was written to {self.path}")

    def write_each(self, items: Iterable[T], draw: Callable[[T], bytes], noun: str) -> None:
        """Write one item, or several to numbered files."""
        # All is read first, so that no file that is written can be read, or is written in vain.
        waiting = list(items if self.path else islice(items, 2))
        if self.path is None:
            if len(waiting) > 1:
                advice = "with -o, several go to numbered files"
                raise OptionError(f"a {noun} holds one puzzle; {advice}")
            sys.stdout.buffer.writelines(map(draw, waiting))
            return
        numbered = [f"{self._stem}-{at + 1:03}{self._ending}" for at in range(len(waiting))]
        paths = [self.path] if len(waiting) == 1 else numbered
        self._batch.check_output(*paths)
        for path, item in zip(paths, counting(waiting, "Drawing", len(waiting)), strict=True):
            write_file(path, draw(item))
        if len(paths) > 1:
            warn(f"wrote {len(paths):,} {noun}s, {paths[0]} to {paths[-1]}")
        elif not paths:
            warn(f"nothing was written to {self.path}")


class PuzzleWriter(Destination):
    """Writes puzzles in a `format`, which is None where each is a line, or else a link.

    For a `table` the format must have columns, and is CSV unless one is named.
    """

    def __init__(self, batch: Batch, to: str | None, output: str | None, table: bool = False):
        super().__init__(batch, output)
        if self.suffix == ".pdf":
            raise OptionError("this command writes no PDF; `sudoku print` makes one")
        if to in PICTURES or self.suffix[1:] in PICTURES:
            self.check_holds(to := to or self.suffix[1:])
        elif self.path:
            to = format_for(self.path, to)
        self.format = to or ("csv" if table else None)
        self.has_columns = self.format in FORMATS and FORMATS[self.format or ""].has_columns
        if table and not self.has_columns:
            raise OptionError(f"the {self.format} format has no columns; choose csv, json or jsonl")

    def write(self, items: Iterable[Item], *, coordinates: bool = False) -> None:
        """Write puzzles as they come."""
        has_puzzles = False

        def noted() -> Iterator[Item]:
            nonlocal has_puzzles
            for item in items:
                has_puzzles |= not isinstance(item, Record) or item.grid is not None
                yield item

        def draw(grid: Grid) -> bytes:
            if self.format == "png":
                return printing.to_png(grid, coordinates=coordinates)
            return printing.to_svg(grid, coordinates=coordinates).encode()

        if self.format in PICTURES:
            self.write_each((own.grid for own in records_in(items) if own.grid), draw, "picture")
        else:
            # The rows of puzzles that failed are worth a new table, but not the loss of an old one.
            is_new = not os.path.lexists(self.path or "")
            pieces = texts(noted(), self.format, as_read=self._batch.reading.get("as_read", False))
            self.write_text(pieces, lambda: has_puzzles and is_new)
