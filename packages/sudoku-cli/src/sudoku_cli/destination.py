"""`--to` and `-o`: the format and the place of the puzzles that a command writes."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

import attrs
import click

from sudoku_cli.inputs import is_input
from sudoku_core import Grid, OptionError, Record, write
from sudoku_core.formats import FORMATS, Block

Command = TypeVar("Command", bound=Callable[..., None])


def destination_options(command: Command) -> Command:
    """Give a command the parameters `to` and `output`."""
    to = click.option(
        "--to",
        type=click.Choice(list(FORMATS), case_sensitive=False),
        metavar="FORMAT",
        help=f"One of {', '.join(FORMATS)}. The default goes by the suffix of -o, or is line.",
    )
    output = click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, allow_dash=True, readable=False),
        help="Write to this file, all at once or not at all.",
    )
    return to(output(command))


@attrs.frozen
class Destination:
    """A format, and a path or None for standard output."""

    format: str
    path: str | None

    @classmethod
    def chosen(cls, to: str | None, output: str | None, files: Sequence[str] | None) -> Destination:
        """Return what the options ask for. `files` are the command's inputs, if it has any."""
        path = None if output == "-" else output
        if path == "":
            raise OptionError("-o needs the name of a file")
        if files is not None and is_input(path, files):
            raise OptionError(f"{path or 'the output'} is also the input; write to another file")
        suffix = os.path.splitext(path or "")[1].lower()  # noqa: PTH122
        if to is None and suffix == ".pdf":
            raise OptionError("this command writes text; `sudoku print` makes a PDF")
        by_suffix = (name for name, style in FORMATS.items() if style.suffix == suffix)
        return cls(to or next(by_suffix, "line"), path)

    def write(self, items: Iterable[Grid | Record | Block]) -> None:
        """Write the items as they come."""
        if self.path:
            write(items, self.path, self.format)
            return
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # as in a file
        write(_flushed(items), sys.stdout, self.format)


def _flushed(items: Iterable[Grid | Record | Block]) -> Iterator[Grid | Record | Block]:
    """Let a program that feeds us a line at a time see each result."""
    for item in items:
        yield item
        if isinstance(item, Block):
            sys.stdout.flush()
