"""`sudoku convert`: write puzzles in another format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import attrs
import click

from sudoku_cli import datasets
from sudoku_cli.batch import Batch
from sudoku_cli.destination import PICTURES, Destination, destination_options
from sudoku_cli.inputs import Item
from sudoku_cli.options import BATCH_SECTIONS, Command, batch_options
from sudoku_core import OptionError, Record
from sudoku_core.formats import FORMATS

_FORMATS = {name: style.description for name, style in FORMATS.items()}
_FORMATS["svg, png"] = "a picture; with -o, several puzzles go to numbered files"
_FORMAT_LIST = "\n".join(f"  {name:12}{description}" for name, description in _FORMATS.items())


@click.command(
    "convert",
    cls=Command,
    sections={"Data sets": "--with --distinct --canonical --shuffle", **BATCH_SECTIONS},
    epilog=f"\b\nFormats:\n{_FORMAT_LIST}",
)
@destination_options
@datasets.with_option
@datasets.distinct_option
@click.option("--canonical", is_flag=True, help="Write the form that equivalent puzzles share.")
@click.option("--shuffle", "seed", metavar="SEED", help="Write a random equivalent of each puzzle.")
@click.option("--coordinates", is_flag=True, help="Number a picture's rows and columns.")
@batch_options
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

    FILE is a file or folder in any known format, - or nothing for standard input, or the puzzle
    itself or its link. A record that cannot be read is reported and left out. The puzzles are not
    checked, unless --with needs their solutions.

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
        destination = Destination(batch, to, output)
        datasets.make_table(destination, columns)
        if coordinates and destination.format not in PICTURES:
            raise OptionError("--coordinates is for a picture; add --to svg or --to png")
        job = datasets.AddColumns(columns)
        items: Iterable[Item] = map(_as_puzzle, batch.read(job))
        items = datasets.without_equivalents(items) if distinct else items
        items = datasets.in_canonical_form(items) if canonical else items
        items = items if seed is None else datasets.shuffled(items, seed)
        destination.write(batch.run(job, items), coordinates=coordinates)


def _as_puzzle(item: Item) -> Item:
    """Make givens of a position's entries, and rules of its candidates."""
    if isinstance(item, Record) and (item.entries or item.candidates):
        return attrs.evolve(item, grid=item.position, entries=None, candidates=())
    return item
