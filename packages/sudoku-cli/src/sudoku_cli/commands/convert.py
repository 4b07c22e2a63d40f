"""`sudoku convert`: write puzzles in another format."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from sudoku_cli import datasets
from sudoku_cli.batch import Batch, batch_command
from sudoku_cli.destination import OUTPUT, PICTURES, TO, PuzzleWriter
from sudoku_cli.inputs import Item, as_puzzle
from sudoku_cli.options import option
from sudoku_core import OptionError
from sudoku_core.formats import FORMATS


@batch_command(
    TO,
    OUTPUT,
    option("--coordinates", "Number a picture's rows and columns."),
    *datasets.OPTIONS,
    option("--canonical", "Write the form that equivalent puzzles share."),
    option("--shuffle SEED seed", "Write a random equivalent of each puzzle."),
)
def convert_command(
    batch: Batch, columns: Sequence[str], seed: str | None, coordinates: bool, **asked: Any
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
    if asked["canonical"] and seed is not None:
        raise OptionError("--canonical would undo --shuffle; leave one out")
    writer = PuzzleWriter(batch, asked["to"], asked["output"], table=bool(columns))
    if coordinates and writer.format not in PICTURES:
        raise OptionError("--coordinates is for a picture; add --to svg or --to png")
    job = datasets.AddColumns(columns)
    items: Iterable[Item] = map(as_puzzle, batch.read(job))
    items = datasets.without_equivalents(items) if asked["distinct"] else items
    items = datasets.in_canonical_form(items) if asked["canonical"] else items
    items = items if seed is None else datasets.shuffled(items, seed)
    writer.write(batch.run(job, items), coordinates=coordinates)


_FORMATS = {name: style.description for name, style in FORMATS.items()}
_FORMATS["svg, png"] = "a picture; with -o, several puzzles go to numbered files"
convert_command.epilog = "\b\nFormats:" + "".join(f"\n  {n:12}{_FORMATS[n]}" for n in _FORMATS)
