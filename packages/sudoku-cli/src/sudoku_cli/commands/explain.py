"""`sudoku explain`: a solve, step by step."""

from __future__ import annotations

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from typing import Any

import click

from sudoku_cli.batch import Batch, Job, json_line, label
from sudoku_cli.destination import checked_path, suffix_of, write_text
from sudoku_cli.options import BATCH_SECTIONS, Command, batch_options, json_option
from sudoku_core import Grid, OptionError, Record, Shape
from sudoku_core.logic import Step, explain

_WIDEST = 100
_NARROWEST = 20


@click.command("explain", cls=Command, sections=BATCH_SECTIONS)
@click.option("--candidates", is_flag=True, help="Show the candidates before each step.")
@click.option(
    "--friendly",
    is_flag=True,
    help="Prefer named patterns, such as the W-wing, to chains, as hints do. Ratings do not.",
)
@json_option
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False),
    help="Write to this file. A PDF has each step's picture beside its words.",
)
@batch_options
def command(
    candidates: bool, friendly: bool, as_json: bool, output: str | None, **shared: Any
) -> None:
    """Solve each puzzle as a person would, and say why at every step.

    FILE is a file or folder in any known format, - or nothing for standard input, or the puzzle
    itself or its link. r4c7 is row 4, column 7, and boxes count in reading order.

    \b
    Examples:
      sudoku explain puzzle.txt
      sudoku explain puzzle.txt --candidates | less
      sudoku explain puzzle.txt -o steps.pdf
      sudoku generate --technique x-wing | sudoku explain
      sudoku explain --keep-marks saved-game.txt
    """
    with Batch(**shared) as batch:
        path = checked_path(output, batch)
        suffix = suffix_of(path)
        if suffix not in ("", ".txt", ".json", ".jsonl"):
            raise OptionError(f"steps are written as .txt, .pdf, .json or .jsonl, not as {suffix}")
        if as_json or suffix in (".json", ".jsonl"):
            write_text(batch, path, batch.run(_AsJson(friendly, candidates)))
            return
        # In a pipe or a file a paragraph stays one line, for grep.
        columns = shutil.get_terminal_size().columns
        width = max(min(columns, _WIDEST), _NARROWEST) if sys.stdout.isatty() and not path else 0
        stories = batch.run(_AsText(friendly, candidates, width))
        write_text(batch, path, ("\n" * bool(at) + text for at, text in enumerate(stories)))


class _AsJson(Job[str]):
    block_size = 1

    def __init__(self, friendly: bool, candidates: bool) -> None:
        self._friendly, self._candidates = friendly, candidates

    def answer(self, record: Record, grid: Grid) -> Iterator[str]:
        steps = explain(grid, friendly=self._friendly)
        data = [step.to_dict(candidates=self._candidates) for step in steps]
        yield json_line(record, grid, {"steps": data})


class _AsText(Job[str]):
    block_size = 1

    def __init__(self, friendly: bool, candidates: bool, width: int) -> None:
        self._friendly, self._candidates, self._width = friendly, candidates, width

    def answer(self, record: Record, grid: Grid) -> Iterator[str]:
        story = _story(explain(grid, friendly=self._friendly), self._candidates, self._width)
        yield "\n".join([label(record), *story, ""])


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
