"""`sudoku convert` and `minimize`, which write each puzzle anew."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import attrs

from sudoku_cli.batch import Batch, Item, Report, around, batch_command, failing
from sudoku_cli.commands.solve import DATA_SETS, RATED, AddColumns, as_puzzle, values_of
from sudoku_cli.destination import OUTPUT, PICTURES, TO, PuzzleWriter
from sudoku_cli.options import option, refuse
from sudoku_core import Grid, Record, errors, solving
from sudoku_core.formats import FORMATS, Block, records_in
from sudoku_core.solving.verdict import only_solution


@batch_command(TO, OUTPUT)
def minimize_command(batch: Batch, to: str | None, output: str | None) -> None:
    """Take away the givens and rules that a puzzle can do without.

    The givens are tried in reading order, and then the rules. The result is minimal, and has the
    same solution. A puzzle that has no answer leaves a # line in its place, or its row in a table.

    \b
    Examples:
      sudoku minimize puzzles.txt -o minimal.txt
      sudoku minimize 1432234131244213
    """
    writer = PuzzleWriter(batch, to, output)
    writer.write(batch.run(_Minimize((), writer.has_columns)))


class _Minimize(AddColumns):
    is_native, block_size, leaves_gaps = False, 1, True

    def answer(self, record: Record, grid: Grid) -> Iterator[Item | Report]:
        least = solving.minimize(grid)
        record = _replaced(record, least)
        rated = values_of(least, [own for own in RATED if own in record.columns])
        yield attrs.evolve(record, columns={**record.columns, **rated})


@batch_command(
    TO,
    OUTPUT,
    option("--coordinates", "Number a picture's rows and columns."),
    *DATA_SETS,
    option("--canonical", "Write the form that equivalent puzzles share."),
    option("--shuffle SEED seed", "Write a random equivalent of each puzzle."),
)
def convert_command(batch: Batch, columns: Sequence[str], coordinates: bool, **asked: Any) -> None:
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
    refuse("--shuffle", "--canonical")
    writer = PuzzleWriter(batch, asked["to"], asked["output"], table=bool(columns))
    if coordinates and writer.format not in PICTURES:
        raise errors.OptionError("--coordinates is for a picture; add --to svg or --to png")
    job = AddColumns(columns)
    items: Iterable[Item] = map(as_puzzle, batch.read(job))
    items = _without_equivalents(items) if asked["distinct"] else items
    items = _in_canonical_form(items) if asked["canonical"] else items
    items = items if asked["seed"] is None else _shuffled(items, asked["seed"])
    writer.write(batch.run(job, items), coordinates=coordinates)


_FORMATS = {name: style.description for name, style in FORMATS.items()}
_FORMATS["svg, png"] = "a picture; with -o, several puzzles go to numbered files"
convert_command.epilog = "\b\nFormats:" + "".join(f"\n  {n:12}{_FORMATS[n]}" for n in _FORMATS)


def _replaced(record: Record, grid: Grid) -> Record:
    """Return a record with another puzzle. The columns that told of the old one are renewed."""
    assert record.grid is not None
    old_solution = record.grid.shape.solution
    old_line = old_solution and record.grid.with_cells(old_solution).to_line()
    solution = None
    if old_solution or "solution" in record.columns:
        with suppress(errors.PuzzleError):
            solution = only_solution(grid)

    def renewed(name: str, value: object) -> object:
        if name == "solution" or value == old_line:
            return solution and solution.to_line()
        if name in ("givens", "clues") and str(value).isdigit():
            return grid.filled
        return None if name == "candidates" else value

    shape = grid.shape.credited(record.setter, solution.cells if solution else ())
    columns = {name: renewed(name, value) for name, value in record.columns.items()}
    grid = Grid(grid.cells, shape)
    return attrs.evolve(record, grid=grid, entries=None, candidates=(), columns=columns)


def _in_canonical_form(items: Iterable[Item]) -> Iterator[Item]:
    """Yield each puzzle in the form that it shares with all that are equivalent to it."""
    for item in items:
        if isinstance(item, Block) and (block := _canonical_block(item)):
            yield block
        else:
            yield from (_changed(record, solving.canonical) for record in records_in([item]))


def _canonical_block(block: Block) -> Block | None:
    """Do as `_replaced` for a whole block, or return None if that needs a look at each puzzle."""
    if "candidates" in block.columns or ("solution" in block.columns and not block.solutions):
        return None
    block = attrs.evolve(block, data=solving.canonical_block(block.data))
    if not block.solutions:
        return block
    counts, solutions = solving.solve_block(block.data)
    old, new = block.solutions.decode().split(), solutions.decode().split()
    columns = {name: new if [*own] == old else own for name, own in block.columns.items()}
    return None if failing(counts) else attrs.evolve(block, solutions=solutions, columns=columns)


def _shuffled(items: Iterable[Item], seed: str) -> Iterator[Record]:
    """Yield an equivalent of each puzzle. The seed and its place in the list decide which."""
    places = count(1)
    for record in records_in(items):
        yield _changed(record, lambda grid: solving.shuffle(grid, f"{seed} {next(places)}"))


def _changed(record: Record, change: Callable[[Grid], Grid]) -> Record:
    try:
        return _replaced(record, change(record.grid)) if record.grid else record
    except errors.GridError as error:
        raise errors.GridError(f"{record.place}: {error}") from None


def _without_equivalents(items: Iterable[Item]) -> Iterator[Item]:
    """Yield the first puzzle of each kind. Two variants are of a kind only if they are equal."""
    repeats = solving.Repeats()
    for item in items:
        if isinstance(item, Block):
            runs = around(repeats.in_block(item.data), len(item))
            yield from (item.part(run.start, run.stop) for run in runs if isinstance(run, slice))
        elif (grid := item.position) is None or repeats.is_new(grid):
            yield item
