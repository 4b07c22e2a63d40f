"""`sudoku convert`: write puzzles in another format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import click

from sudoku_cli import datasets
from sudoku_cli.batch import Batch
from sudoku_cli.destination import PICTURES, Destination, destination_options
from sudoku_cli.inputs import Item, as_puzzle
from sudoku_cli.options import batch_command
from sudoku_core import OptionError
from sudoku_core.formats import FORMATS

_FORMATS = {name: style.description for name, style in FORMATS.items()}
_FORMATS["svg, png"] = "a picture; with -o, several puzzles go to numbered files"
_FORMAT_LIST = "\n".join(f"  {name:12}{description}" for name, description in _FORMATS.items())


@batch_command(
    "convert",
    {"Data sets": "--with --distinct --canonical --shuffle"},
    f"\b\nFormats:\n{_FORMAT_LIST}",
)
@destination_options
@datasets.with_option
@datasets.distinct_option
@click.option("--canonical", is_flag=True, help="Write the form that equivalent puzzles share.")
@click.option("--shuffle", "seed", metavar="SEED", help="Write a random equivalent of each puzzle.")
@click.option("--coordinates", is_flag=True, help="Number a picture's rows and columns.")
def command(
    to: str | None,
    output: str | None,
    columns: Sequence[str],
    distinct: bool,
    canonical: bool,
    seed: str | None,
    coordinates: bool,
    **shared: Any,
) -> None:
    """Write puzzles in another format, or as a data set.

    A record that cannot be read is reported and left out. The puzzles are not checked, unless
    --with needs their solutions.

    \b
    Examples:
      sudoku convert puzzles.txt --to boxed
      sudoku convert *.sdk -o collection.opensudoku
      sudoku convert course.zip --distinct --with solution,rating -o table.csv
      sudoku convert killer.txt --to sudokupad
      sudoku convert killer.txt -o killer.svg
    """
    if canonical and seed is not None:
        raise OptionError("--canonical would undo --shuffle; leave one out")
    with Batch(**shared) as batch:
        destination = Destination(batch, to, output, table=bool(columns))
        if coordinates and destination.format not in PICTURES:
            raise OptionError("--coordinates is for a picture; add --to svg or --to png")
        job = datasets.AddColumns(columns)
        items: Iterable[Item] = map(as_puzzle, batch.read(job))
        items = datasets.without_equivalents(items) if distinct else items
        items = datasets.in_canonical_form(items) if canonical else items
        items = items if seed is None else datasets.shuffled(items, seed)
        destination.write(batch.run(job, items), coordinates=coordinates)
