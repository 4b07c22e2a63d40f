"""`sudoku explain`: a solve, step by step."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from functools import partial

import click

from sudoku_cli.batch.jobs import jobs_option
from sudoku_cli.batch.proving import label
from sudoku_cli.batch.reporting import json_line, report_each
from sudoku_cli.inputs import PuzzleCommand, files_argument, reading_options, records
from sudoku_core import Puzzle, Record, Shape
from sudoku_core.logic import Board, Step, explain

_WIDEST = 100


@click.command("explain", cls=PuzzleCommand)
@files_argument
@click.option("--candidates", is_flag=True, help="Show the candidates before each step.")
@click.option(
    "--friendly",
    is_flag=True,
    help="Also use the W-wing, simple colouring and finned fish, as hints do. Ratings do not.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle.")
@reading_options
@jobs_option
@click.pass_context
def command(
    ctx: click.Context,
    files: tuple[str, ...],
    candidates: bool,
    friendly: bool,
    as_json: bool,
    jobs: int,
) -> None:
    """Solve each puzzle as a person would, and say why at every step.

    FILE is a file in any known format, - or nothing for standard input, or the puzzle itself.
    r4c7 is row 4, column 7, and boxes count in reading order.

    \b
    Examples:
      sudoku explain puzzle.txt
      sudoku explain puzzle.txt --candidates | less
      sudoku generate --technique x-wing | sudoku explain
      sudoku explain --keep-marks saved-game.txt
    """
    # In a pipe a step stays one line, for grep.
    width = max(min(shutil.get_terminal_size().columns, _WIDEST), 20) if sys.stdout.isatty() else 0
    if as_json:
        ctx.exit(report_each(partial(_data, friendly, candidates), records(files), jobs))
    ctx.exit(report_each(partial(_text, friendly, candidates, width), records(files), jobs, "\n"))


def _data(friendly: bool, candidates: bool, record: Record, start: Puzzle | Board) -> str:
    steps = [step.to_dict(candidates=candidates) for step in explain(start, friendly=friendly)]
    return json_line(record, start, steps=steps)


def _text(
    friendly: bool, candidates: bool, width: int, record: Record, start: Puzzle | Board
) -> str:
    return "\n".join([label(record), *_story(explain(start, friendly=friendly), candidates, width)])


def _story(steps: Sequence[Step], candidates: bool, width: int) -> Iterator[str]:
    if not steps:
        yield "The grid is already solved."
        return
    grid = steps[0].board.grid
    if not grid.shape.is_classic:
        yield _wrapped(" ".join(grid.shape.sentences), width, indent=0)
        yield from _setting(grid.shape, width)
    if not candidates:
        yield f"\n{grid}\n"
    for number, step in enumerate(steps, 1):
        if candidates:
            yield f"\n{step.board}\n"
        yield _wrapped(f"{number:3}. {step.text}", width, indent=5)
    yield f"\n{steps[-1].board.after(steps[-1]).grid}\n"
    number, hardest = max(enumerate(steps, 1), key=lambda entry: entry[1].rating)
    yield f"The hardest step is number {number}: {hardest.title}, rated {hardest.rating}."


def _setting(shape: Shape, width: int) -> Iterator[str]:
    """Show what the steps speak of and a grid of digits does not show."""
    if regions := [house for house in shape.houses if house.kind == "region"]:
        numbers = {cell: house.index + 1 for house in regions for cell in house.cells}
        marks = [f"{numbers.get(cell, '.'):>{len(str(shape.size))}}" for cell in shape.cells]
        yield "\nThe regions:"
        yield from (
            " ".join(marks[at : at + shape.size]) for at in range(0, len(marks), shape.size)
        )
    if shape.rules:
        yield _wrapped("To see the clues: sudoku convert FILE -o puzzle.svg", width, indent=0)


def _wrapped(text: str, width: int, indent: int) -> str:
    if not width:
        return text
    return textwrap.fill(text, width, subsequent_indent=" " * indent, break_on_hyphens=False)
