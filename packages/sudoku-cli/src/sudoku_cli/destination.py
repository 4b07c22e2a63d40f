"""`--to` and `-o`: the format and the place of what a command writes."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

import click

from sudoku_cli.batch import Batch
from sudoku_cli.inputs import Item, records_in
from sudoku_cli.options import Function
from sudoku_cli.output import counting, say, warn
from sudoku_core import OptionError, Record
from sudoku_core.files import check_writable, write_file
from sudoku_core.formats import FORMATS, format_for, texts

T = TypeVar("T")

PICTURES = ("svg", "png")


def output_option(help: str) -> Callable[[Function], Function]:
    """Return `-o`."""
    path = click.Path(dir_okay=False, allow_dash=True, readable=False)
    return click.option("-o", "--output", type=path, help=help)


def destination_options(function: Function) -> Function:
    """Give a command the parameters `to` and `output`."""
    names = [*FORMATS, *PICTURES]
    to_option = click.option(
        "--to",
        type=click.Choice(names, case_sensitive=False),
        metavar="FORMAT",
        help=f"One of {', '.join(names)}. The default goes by the suffix of -o, or is line, and "
        "link for a variant.",
    )
    return to_option(output_option("Write to this file, all at once or not at all.")(function))


class _NothingToWriteError(Exception):
    """Ends a file's draft before it takes the place of the file."""


class Destination:
    """Where the results of a batch go: to a `path`, or with None to standard output.

    `format` is None where each puzzle is a line, or else a link. For a `table` it must have
    columns, and is CSV unless one is named.
    """

    def __init__(
        self, batch: Batch, to: str | None, output: str | None, *, table: bool = False
    ) -> None:
        self._batch = batch
        self.path = checked_path(output, batch)
        self.format = _format(to, self.path) if self.path else to
        self.format = self.format or ("csv" if table else None)
        self.has_columns = any(
            own.has_columns for own in FORMATS.values() if own.name == self.format
        )
        if table and not self.has_columns:
            raise OptionError(f"the {self.format} format has no columns; choose csv, json or jsonl")
        if self.format == "png" and not self.path and sys.stdout.isatty():
            raise OptionError("a PNG cannot be shown here; name a file with -o")

    def write(self, items: Iterable[Item], *, coordinates: bool = False) -> None:
        """Write puzzles as they come."""
        if self.format in PICTURES:
            self._write_pictures(items, coordinates)
            return
        has_puzzles = False

        def noted() -> Iterator[Item]:
            nonlocal has_puzzles
            for item in items:
                has_puzzles |= not isinstance(item, Record) or item.grid is not None
                yield item

        # The rows of puzzles that failed are worth a new table, but not the loss of an old one.
        is_new = not (self.path and os.path.lexists(self.path))
        pieces = texts(noted(), self.format, as_read=self._batch.as_read)
        write_text(self._batch, self.path, pieces, lambda: has_puzzles and is_new)

    def _write_pictures(self, items: Iterable[Item], coordinates: bool) -> None:
        from sudoku_core.printing import to_png, to_svg

        def draw(record: Record) -> bytes:
            assert record.grid is not None
            if self.format == "png":
                return to_png(record.grid, coordinates=coordinates)
            return to_svg(record.grid, coordinates=coordinates).encode()

        records = (record for record in records_in(items) if record.grid)
        write_each(self._batch, self.path, records, draw, "picture")


def suffix_of(path: str | None) -> str:
    """Return the end of a file's name, such as `.csv`, in lower case."""
    return os.path.splitext(path or "")[1].lower()  # noqa: PTH122 - pathlib is slow to import


def _format(to: str | None, path: str) -> str | None:
    suffix = suffix_of(path)
    if suffix == ".pdf":
        raise OptionError("this command writes no PDF; `sudoku print` makes one")
    if suffix[1:] not in PICTURES and to not in PICTURES:
        return format_for(path, to)
    if to and suffix and suffix != f".{to}":
        raise OptionError(f"{path} would hold {to}, though its name ends in {suffix}")
    return to or suffix[1:]


def checked_path(output: str | None, batch: Batch) -> str | None:
    """Return the file that `-o` names, or None. It is refused before any work is done in vain."""
    if output is None or output == "-":
        return None
    if not output:
        raise OptionError("-o needs the name of a file")
    batch.check_output(output)
    check_writable(output)
    return output


def check_pdf_name(output: str, batch: Batch) -> None:
    """Refuse an `-o` that cannot take a PDF."""
    if checked_path(output, batch) is None and sys.stdout.isatty():
        raise OptionError("a PDF cannot be shown here; name a file with -o")
    if (suffix := suffix_of(output)) not in ("", ".pdf"):
        raise OptionError(f"{output} would hold a PDF, though its name ends in {suffix}")


def write_text(
    batch: Batch, path: str | None, pieces: Iterable[str], is_wanted: Callable[[], bool] = bool
) -> None:
    """Write text as it comes. If every puzzle fails, no file is written unless it `is_wanted`."""
    if path is None:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # as in a file
        for piece in pieces:
            say(piece)
        return

    def checked() -> Iterator[str]:
        yield from pieces
        if batch.status and not batch.has_results and not is_wanted():
            raise _NothingToWriteError

    try:
        write_file(path, checked())
    except _NothingToWriteError:
        warn(f"nothing was written to {path}")


def write_each(
    batch: Batch, path: str | None, items: Iterable[T], draw: Callable[[T], bytes], noun: str
) -> None:
    """Write one item to `path` or standard output, or several to numbered files beside it."""
    # All is read first, so that no file that is written can be read, or is written in vain.
    waiting = list(items if path else islice(items, 2))
    if path is None:
        if len(waiting) > 1:
            raise OptionError(f"a {noun} holds one puzzle; with -o, several go to numbered files")
        sys.stdout.buffer.writelines(map(draw, waiting))
        return
    stem, suffix = os.path.splitext(path)  # noqa: PTH122
    numbered = [f"{stem}-{number:03}{suffix}" for number in range(1, len(waiting) + 1)]
    paths = [path] if len(waiting) == 1 else numbered
    batch.check_output(*paths)
    for own, item in zip(paths, counting(waiting, "Drawing", len(waiting)), strict=True):
        write_file(own, draw(item))
    if len(paths) > 1:
        warn(f"wrote {len(paths):,} {noun}s, {paths[0]} to {paths[-1]}")
    elif not paths:
        warn(f"nothing was written to {path}")
