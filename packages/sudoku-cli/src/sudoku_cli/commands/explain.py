"""`sudoku explain`: a solve, step by step."""

from __future__ import annotations

import io
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from sudoku_cli.batch import Batch, Job, batch_command
from sudoku_cli.destination import Destination
from sudoku_cli.lines import json_line, label
from sudoku_cli.options import JSON, OUTPUT_PATH, option
from sudoku_core import Grid, OptionError, Record, printable
from sudoku_core.logic import Step, explain

T = TypeVar("T")

_WIDEST = 100
_NARROWEST = 20
_INDENT = " " * 5


@batch_command(
    option("--candidates", "Show the candidates before each step."),
    option("--friendly", "Prefer named patterns, such as the W-wing, to chains, as hints do."),
    JSON,
    option("-o --output", "Write to this file. A PDF has each step's picture too.", OUTPUT_PATH),
    option("--paper SIZE", "A PDF's paper: a4, letter, or a size such as 6x9in.", default="a4"),
)
def explain_command(
    batch: Batch, candidates: bool, friendly: bool, as_json: bool, output: str | None, paper: str
) -> None:
    """Solve each puzzle as a person would, and say why at every step.

    r4c7 is row 4, column 7, and boxes count in reading order.

    \b
    Examples:
      sudoku explain puzzle.txt
      sudoku explain puzzle.txt --candidates | less
      sudoku explain puzzle.txt -o steps.pdf
      sudoku generate --technique x-wing | sudoku explain
      sudoku explain --keep-marks saved-game.txt
    """
    destination = Destination(batch, output)
    suffix = destination.suffix
    if suffix not in ("", ".txt", ".json", ".jsonl") and (as_json or suffix != ".pdf"):
        kinds = ".json or .jsonl" if as_json else ".txt, .pdf, .json or .jsonl"
        raise OptionError(f"the name of this file must end in {kinds}, not in {suffix}")
    if suffix == ".pdf":
        handouts = batch.run(_Explain(friendly, partial(_handout, paper)))
        destination.write_each(handouts, bytes, "handout")
    elif as_json or suffix in (".json", ".jsonl"):
        lines = batch.run(_Explain(friendly, partial(_json, candidates)))
        destination.write_text(_as_list(lines) if suffix == ".json" else lines)
    else:
        # In a pipe or a file a paragraph stays one line, for grep.
        width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
        width *= sys.stdout.isatty() and not destination.path
        texts = batch.run(_Explain(friendly, partial(_text, candidates, width)))
        destination.write_text("\n" * bool(at) + text for at, text in enumerate(texts))


class _Explain(Job[T]):
    """Gives what `tell` makes of each puzzle's steps."""

    block_size = 1

    def __init__(self, friendly: bool, tell: Callable[[Record, Grid, Sequence[Step]], T]) -> None:
        self._friendly, self._tell = friendly, tell

    def answer(self, record: Record, grid: Grid) -> Iterator[T]:
        yield self._tell(record, grid, explain(grid, friendly=self._friendly))


def _handout(paper: str, record: Record, grid: Grid, steps: Sequence[Step]) -> bytes:
    from sudoku_core.printing import write_handout

    document = io.BytesIO()
    write_handout(Record(grid, title=record.title), document, paper=paper, steps=steps)
    return document.getvalue()


def _json(candidates: bool, record: Record, grid: Grid, steps: Sequence[Step]) -> str:
    return json_line(record, grid, {"steps": [own.to_dict(candidates=candidates) for own in steps]})


def _as_list(lines: Iterable[str]) -> Iterator[str]:
    yield "["
    yield from (f"{',' * bool(at)}\n  {line.rstrip()}" for at, line in enumerate(lines))
    yield "\n]\n"


def _text(candidates: bool, width: int, record: Record, _: Grid, steps: Sequence[Step]) -> str:
    return "\n".join([label(record), *_story(steps, candidates, width), ""])


def _story(steps: Sequence[Step], candidates: bool, width: int) -> Iterator[str]:
    if not steps:
        yield "The grid is already solved."
        return
    grid = steps[0].board.grid
    if not grid.shape.is_classic and not grid.shape.prose:  # a setter's words come with the grid
        yield _wrapped(printable(" ".join(grid.shape.sentences)), width)
    yield f"\n{grid}\n"  # with its regions and rules
    for number, step in enumerate(steps, 1):
        if candidates:
            yield f"\n{step.board}\n"
        *paragraphs, last = step.paragraphs
        for at, paragraph in enumerate([*paragraphs, f"{last} {step.move}"]):
            yield _wrapped(f"{_INDENT if at else f'{number:3}. '}{paragraph}", width, _INDENT)
    digits = str(steps[-1].board.after(steps[-1]).grid).partition("\n\n")[0]
    yield f"\n{digits}\n"
    number, hardest = max(enumerate(steps, 1), key=lambda entry: entry[1].rating)
    rating = "over 9.3" if hardest.technique == "trial-and-error" else hardest.rating
    yield f"The hardest step is number {number}: {hardest.title}, rated {rating}."


def _wrapped(text: str, width: int, indent: str = "") -> str:
    if not width:
        return text
    return textwrap.fill(text, width, subsequent_indent=indent, break_on_hyphens=False)
