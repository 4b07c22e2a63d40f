"""`sudoku convert`: write puzzles in another format."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial

import attrs
import click

from sudoku_cli.batch import datasets
from sudoku_cli.batch.jobs import jobs_option, pool
from sudoku_cli.destination import PICTURES, Destination, Item, destination_options
from sudoku_cli.inputs import (
    PuzzleCommand,
    blocks,
    complaint,
    expanded,
    files_argument,
    reading_options,
    with_grid,
)
from sudoku_cli.output import warn
from sudoku_core import OptionError, Record
from sudoku_core.formats import ALL_FORMATS, Block

_FORMATS = {style.name: style.description for style in ALL_FORMATS.values()}
_FORMATS["svg, png"] = "a picture; with -o, several puzzles go to numbered files"
_FORMAT_LIST = "\n".join(f"  {name:12}{description}" for name, description in _FORMATS.items())


def _columns(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    names = [name.strip().lower() for text in lists for name in text.split(",")]
    for name in names:
        if name not in datasets.COLUMNS:
            raise click.BadParameter(f"{name!r} is none of {', '.join(datasets.COLUMNS)}")
    return list(dict.fromkeys(names))


@click.command(
    "convert",
    cls=PuzzleCommand,
    sections={"Data sets": "--with --distinct --canonical --shuffle --jobs"},
    epilog=f"\b\nFormats:\n{_FORMAT_LIST}",
)
@files_argument
@destination_options
@click.option(
    "--with",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="COLUMNS",
    help=f"Add columns to CSV or JSON, with commas between: {', '.join(datasets.COLUMNS)}.",
)
@datasets.distinct_option
@click.option("--canonical", is_flag=True, help="Write the form that equivalent puzzles share.")
@click.option("--shuffle", "seed", metavar="SEED", help="Write a random equivalent of each puzzle.")
@click.option("--coordinates", is_flag=True, help="Number a picture's rows and columns.")
@reading_options
@jobs_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    to: str | None,
    output: str | None,
    columns: list[str],
    distinct: bool,
    canonical: bool,
    seed: str | None,
    coordinates: bool,
    jobs: int,
) -> None:
    """Write puzzles in another format, or as a data set.

    The format of the input is told from its content. A record that cannot be read is reported and
    left out. The puzzles are not checked, unless --with needs their solutions.

    \b
    Examples:
      sudoku convert puzzles.txt --to boxed
      sudoku convert *.sdk -o collection.opensudoku
      sudoku convert course.zip --distinct --with solution,rating -o table.csv
      sudoku convert killer.txt -o killer.svg
    """
    if canonical and seed is not None:
        raise OptionError("--canonical would undo --shuffle; leave one out")
    destination = Destination.chosen(to, output, files)
    if columns and destination.format is None:
        destination = attrs.evolve(destination, format="csv")
    if columns and not destination.has_columns:
        raise OptionError(f"the {destination.format} format has no columns; choose csv or json")
    if coordinates and destination.format not in PICTURES:
        raise OptionError("--coordinates is for a picture; add --to svg or --to png")
    source = _Source(ctx)
    items: Iterable[Record | Block] = source.read(
        files, 16 if columns else 4096, to_stdout=not destination.path
    )
    items = datasets.without_equivalents(items) if distinct else items
    items = datasets.in_canonical_form(items) if canonical else items
    items = items if seed is None else datasets.shuffled(items, seed)
    rows = source.with_columns(items, columns, jobs) if columns else items
    destination.write(rows, columns, coordinates=coordinates)
    ctx.exit(source.status)


class _Source:
    """The puzzles to be written. What is wrong with any is reported, and sets the status."""

    def __init__(self, ctx: click.Context) -> None:
        self._ctx = ctx
        self.status = 0

    def read(
        self, files: tuple[str, ...], most: int, *, to_stdout: bool
    ) -> Iterator[Record | Block]:
        is_empty = True
        for item in blocks(files, most, to_stdout=to_stdout):
            if isinstance(item, Record) and item.error:
                warn(complaint(item))
                self.status = 2
                continue
            if isinstance(item, Record) and item.notice:
                warn(f"{item.place}: {item.notice}")
            is_empty = False
            yield with_grid(item, item.position) if isinstance(item, Record) else item
        if is_empty:
            self._ctx.exit(2)  # before an existing file is replaced by nothing

    def with_columns(
        self, items: Iterable[Record | Block], names: list[str], jobs: int
    ) -> Iterator[Item]:
        from sudoku_core.solving import map_in_order

        work = partial(datasets.with_columns, names)
        with pool(jobs) as executor:
            for record, values, lack in map_in_order(work, expanded(items), executor):
                if lack:
                    warn(f"{record.place}: {lack}")
                    self.status = max(self.status, 1)
                yield record, values
