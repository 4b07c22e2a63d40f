"""The FILE arguments: files, standard input, or the puzzle itself."""

from __future__ import annotations

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, BinaryIO, TextIO, TypeVar

import click

from sudoku_cli.helping import SectionedCommand
from sudoku_cli.output import progress
from sudoku_core import FormatError, Grid, Record
from sudoku_core.formats import Block, is_puzzle_text, read_blocks

ARGUMENT = "argument"
STANDARD_INPUT = "stdin"

Command = TypeVar("Command", bound=Callable[..., None])

files_argument = click.argument(
    "files", nargs=-1, metavar="[FILE]...", type=click.Path(allow_dash=True, readable=False)
)


def _remember(ctx: click.Context, option: click.Parameter, value: object) -> None:
    ctx.meta.setdefault(__name__, {})[option.name] = value


# These two reach `records` and `blocks` through the context, and are no parameters of a command.
keep_marks_option = click.option(
    "--keep-marks",
    is_flag=True,
    expose_value=False,
    callback=_remember,
    help="Go on from a position's entries and candidates, not from its givens alone.",
)
size_option = click.option(
    "--size",
    type=click.IntRange(4, 16),
    metavar="N",
    expose_value=False,
    callback=_remember,
    help="The side of the grids to be read, from 4 to 16, where the text does not show it.",
)


def reading_options(command: Command) -> Command:
    """Give a command `--size` and `--keep-marks`."""
    return size_option(keep_marks_option(command))


class PuzzleCommand(SectionedCommand):
    """A command whose FILE may be a puzzle that starts with dashes for blanks."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # After a space it cannot pass for an option, and it reads the same.
        marked = [f" {arg}" if re.fullmatch(r"-[-\d]{15,}", arg) else arg for arg in args]
        return super().parse_args(ctx, marked)


def records(files: Sequence[str], *, size: int | None = None) -> Iterator[Record]:
    """Yield the records of each FILE in turn; with none, those of standard input.

    `size` is for a command that has a `--size` of its own.
    """
    return expanded(blocks(files, 16, size=size))


def blocks(
    files: Sequence[str], most: int, *, to_stdout: bool = True, size: int | None = None
) -> Iterator[Record | Block]:
    """Do as `records`, but give runs of bare lines as blocks of at most `most` puzzles."""
    ctx = click.get_current_context(silent=True)
    options = {"size": size, **(ctx.meta.get(__name__, {}) if ctx else {})}
    if not files and sys.stdin and sys.stdin.isatty():
        keys = "Ctrl-Z and Enter" if sys.platform == "win32" else "Ctrl-D"
        click.echo(f"Type or paste puzzles, then press {keys}.", err=True)
    for file in files or ["-"]:
        if file == "-":
            stream = sys.stdin.buffer if sys.stdin else io.BytesIO()
            yield from _with_progress(stream, STANDARD_INPUT, most, to_stdout, options)
        elif is_puzzle_text(file):
            yield from read_blocks(io.BytesIO(os.fsencode(file)), name=ARGUMENT, **options)
        elif (opened := _opened(file)) is None:
            yield from read_blocks(file, **options)  # a folder, or the words for why not
        else:
            with opened:
                yield from _with_progress(opened, file, most, to_stdout, options)


def expanded(items: Iterable[Record | Block]) -> Iterator[Record]:
    """Yield a record for each puzzle."""
    for item in items:
        yield from item.records() if isinstance(item, Block) else [item]


def with_grid(record: Record, grid: Grid | None) -> Record:
    """Return a record's place and title with another grid, and with no notice or position."""
    return Record(grid, None, record.source, record.line, record.title, scan=record.scan)


def complaint(record: Record) -> FormatError:
    """Return a bad record's error, with its title if it has one."""
    error = record.error or FormatError("no puzzle found", record.source, record.line)
    title = f" ({record.title})" if record.title else ""
    return FormatError(f"{error.cause}{title}", error.source, error.line)


def is_input(path: str | None, files: Sequence[str]) -> bool:
    """Say whether `path`, or else standard output, is one of the files to be read."""
    target = _identity(path or sys.stdout)
    sources = (sys.stdin if file == "-" else file for file in files or ["-"])
    return target is not None and target in map(_identity, sources)


def _identity(file: str | TextIO) -> tuple[int, int] | None:
    """Return what a regular file is known by, under whatever name."""
    try:
        status = os.stat(file if isinstance(file, str) else file.fileno())  # noqa: PTH116
    except (OSError, ValueError, AttributeError):
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _opened(file: str) -> BinaryIO | None:
    try:
        return open(file, "rb")  # noqa: PTH123 - pathlib is slow to import
    except (OSError, ValueError):
        return None


def _with_progress(
    stream: BinaryIO, name: str, most: int, to_stdout: bool, options: dict[str, Any]
) -> Iterator[Record | Block]:
    total = _line_count(stream) if sys.stderr.isatty() else None
    with progress(name, total, to_stdout=to_stdout) as show:
        for item in read_blocks(stream, name=name, **options):
            if isinstance(item, Record):
                show(item.line)
                yield item
                continue
            for start in range(0, len(item), most):
                show(item.line + start)
                yield item.part(start, start + most)


def _line_count(stream: BinaryIO) -> int | None:
    """Estimate a file's lines from its first megabyte. Its position is far ahead of the work."""
    try:
        status = os.fstat(stream.fileno())
        if not stat.S_ISREG(status.st_mode):
            return None
        start = stream.tell()
        sample = stream.read(1 << 20)
        stream.seek(start)
    except (OSError, ValueError):
        return None
    if b"\0" in sample:  # an archive or a workbook, whose lines are inside its members
        return None
    return sample.count(b"\n") * (status.st_size - start) // max(len(sample), 1) or None
