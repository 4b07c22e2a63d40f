"""`--to` and `-o`: the format and the place of the puzzles that a command writes."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

import attrs
import click

from sudoku_cli.inputs import is_input
from sudoku_cli.output import warn
from sudoku_core import Grid, OptionError, Record, write
from sudoku_core.formats import ALL_FORMATS, Block

Command = TypeVar("Command", bound=Callable[..., None])
Item = Grid | Record | Block | tuple[Record, Mapping[str, object]]

PICTURES = ("svg", "png")
_SUFFIXES = {name: style.suffix for name, style in ALL_FORMATS.items()}
_SUFFIXES |= {name: f".{name}" for name in PICTURES}
_ALSO_RIGHT = {"fpuzzles": ".jsonl", "opensudoku": ".xml"}
_OTHER_KINDS = (
    ".pdf .jpg .jpeg .gif .webp .bmp .tif .tiff .eps .ps .xlsx .xls .ods .docx .doc .odt .rtf "
    ".epub .html .htm .xml .tex .yaml .yml .toml .tsv .jsonl .ndjson .parquet .feather .arrow "
    ".npy .npz .pkl .pickle .h5 .mat .db .sqlite .sqlite3 .zip .gz .tgz .xz .bz2 .tar .7z .zst"
)


def destination_options(command: Command) -> Command:
    """Give a command the parameters `to` and `output`."""
    to = click.option(
        "--to",
        type=click.Choice(list(_SUFFIXES), case_sensitive=False),
        metavar="FORMAT",
        help=f"One of {', '.join(_SUFFIXES)}. The default goes by the suffix of -o, or is line, "
        "and link for a variant.",
    )
    output = click.option(
        "-o",
        "--output",
        type=click.Path(dir_okay=False, allow_dash=True, readable=False),
        help="Write to this file, all at once or not at all.",
    )
    return to(output(command))


def check_suffix(path: str | None, kind: str, *right: str) -> None:
    """Warn if a file's suffix names another kind than the one that it will hold."""
    suffix = _suffix(path)
    is_known = suffix in _OTHER_KINDS.split() or suffix in _SUFFIXES.values()
    if is_known and suffix not in right:
        warn(f"{path} will hold {kind}, though its name ends in {suffix}")


@attrs.frozen
class Destination:
    """A format, or None for lines and links, and a path, or None for standard output."""

    format: str | None
    path: str | None

    @classmethod
    def chosen(cls, to: str | None, output: str | None, files: Sequence[str] | None) -> Destination:
        """Return what the options ask for. `files` are the command's inputs, if it has any."""
        path = None if output == "-" else output
        if path == "":
            raise OptionError("-o needs the name of a file")
        if files is not None and is_input(path, files):
            raise OptionError(f"{path or 'the output'} is also the input; write to another file")
        suffix = _suffix(path)
        if to is None and suffix == ".pdf":
            raise OptionError("this command writes no PDF; `sudoku print` makes one")
        by_suffix = (name for name, own in _SUFFIXES.items() if own == suffix != ".txt")
        name = to or next(by_suffix, None)
        if name in PICTURES:
            check_suffix(path, f"a picture in {name.upper()}", f".{name}")
        else:
            own = name or "line"
            right = _SUFFIXES[own], _ALSO_RIGHT.get(own, ""), ".txt"
            check_suffix(path, f"text in the {own} format", *right)
        return cls(name, path)

    @property
    def has_columns(self) -> bool:
        """Whether the format has room for more about each puzzle."""
        return self.format in ("csv", "json")

    def write(
        self, items: Iterable[Item], columns: Sequence[str] = (), *, coordinates: bool = False
    ) -> None:
        """Write the items as they come. With `columns`, a record comes paired with their values."""
        if self.format in PICTURES:
            from sudoku_cli.pictures import write_pictures

            write_pictures(_grids(items), self.format, self.path, coordinates=coordinates)
        elif self.path:
            write(items, self.path, self.format, columns=columns)
        else:
            if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # as in a file
            write(_flushed(items), sys.stdout, self.format, columns=columns)


def _suffix(path: str | None) -> str:
    return os.path.splitext(path or "")[1].lower()  # noqa: PTH122


def _grids(items: Iterable[Item]) -> Iterator[Grid]:
    for item in items:
        if isinstance(item, Grid):
            yield item
        elif isinstance(item, Block):
            yield from _grids(item.records())
        elif grid := (item if isinstance(item, Record) else item[0]).grid:
            yield grid


def _flushed(items: Iterable[Item]) -> Iterator[Item]:
    """Let a program that feeds us a line at a time see each result."""
    for item in items:
        yield item
        if isinstance(item, Block):
            sys.stdout.flush()
