"""`sudoku convert`: write puzzles in another format."""

from __future__ import annotations

from collections.abc import Iterator

import click

from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.inputs import (
    PuzzleCommand,
    blocks,
    complaint,
    files_argument,
    place,
    reading_options,
)
from sudoku_cli.output import warn
from sudoku_core import Record
from sudoku_core.formats import ALL_FORMATS, Block

_FORMAT_LIST = "\n".join(f"  {style.name:12}{style.description}" for style in ALL_FORMATS.values())


@click.command("convert", cls=PuzzleCommand, epilog=f"\b\nFormats:\n{_FORMAT_LIST}")
@files_argument
@destination_options
@reading_options
@click.pass_context
def command(ctx: click.Context, files: tuple[str, ...], to: str | None, output: str | None) -> None:
    """Write puzzles in another format.

    The format of the input is told from its content. A record that cannot be read is reported and
    left out. The puzzles are not checked.

    \b
    Examples:
      sudoku convert puzzles.txt --to boxed
      sudoku convert *.sdk -o collection.opensudoku
    """
    destination = Destination.chosen(to, output, files)
    status = 0

    def readable() -> Iterator[Record | Block]:
        nonlocal status
        is_empty = True
        for item in blocks(files, 4096, to_stdout=not destination.path):
            if isinstance(item, Record) and item.error:
                warn(complaint(item))
                status = 2
                continue
            if isinstance(item, Record) and item.notice:
                warn(f"{place(item)}: {item.notice}")
            is_empty = False
            yield item
        if is_empty:
            ctx.exit(2)  # before an existing file is replaced by nothing

    destination.write(readable())
    ctx.exit(status)
