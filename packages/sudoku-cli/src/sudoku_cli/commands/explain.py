"""`sudoku explain`: a solve, step by step."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence

import click

from sudoku_cli.inputs import PuzzleCommand, files_argument, records
from sudoku_cli.proving import ProvenPuzzles, json_line, label
from sudoku_core import Puzzle
from sudoku_core.logic import Step, explain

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
@click.pass_context
def command(
    ctx: click.Context, files: tuple[str, ...], candidates: bool, friendly: bool, as_json: bool
) -> None:
    """Solve each puzzle as a person would, with a reason for every step.

    FILE is a file in any known format, - or nothing for standard input, or the puzzle itself.
    r4c7 is row 4, column 7, and boxes count in reading order.

    \b
    Examples:
      sudoku explain puzzle.txt
      sudoku explain puzzle.txt --candidates | less
      sudoku generate --technique x-wing | sudoku explain
    """
    puzzles = ProvenPuzzles(records(files))
    for number, (record, puzzle) in enumerate(puzzles):
        steps = explain(puzzle, friendly=friendly)
        if as_json:
            data = [step.to_dict(candidates=candidates) for step in steps]
            click.echo(json_line(record, puzzle, steps=data))
        else:
            heading = ["", label(record)] if number else [label(record)]
            click.echo("\n".join([*heading, *_story(puzzle, steps, candidates)]))
    ctx.exit(puzzles.exit_status)


def _story(puzzle: Puzzle, steps: Sequence[Step], candidates: bool) -> Iterator[str]:
    if not steps:
        yield "The grid is already solved."
        return
    if not candidates:
        yield f"\n{puzzle.givens}\n"
    for number, step in enumerate(steps, 1):
        if candidates:
            yield f"\n{step.board}\n"
        yield _wrapped(f"{number:3}. {step.text}")
    yield f"\n{puzzle.solution}\n"
    number, hardest = max(enumerate(steps, 1), key=lambda entry: entry[1].rating)
    yield f"The hardest step is number {number}: {hardest.title}, rated {hardest.rating}."


def _wrapped(text: str) -> str:
    """Fit a step to the terminal. In a pipe it stays one line, for grep."""
    if not sys.stdout.isatty():
        return text
    width = min(shutil.get_terminal_size().columns, _WIDEST)
    return textwrap.fill(text, max(width, 20), subsequent_indent=" " * 5, break_on_hyphens=False)
