"""`sudoku explain` and `sudoku rate`: a solve step by step, and how hard it is."""

from __future__ import annotations

import io
import shutil
import sys
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import attrs

from sudoku_cli.batch import Batch, Job, Report, batch_command
from sudoku_cli.destination import Destination
from sudoku_cli.options import JSON, OUTPUT_PATH, option
from sudoku_cli.output import block_json, block_text, json_line, label, say
from sudoku_core import Grid, OptionError, Record, format_time, logic, printable, printing
from sudoku_core.formats import Block

_NARROWEST, _WIDEST = 20, 100
_INDENT = " " * 5
_SOLVED = "The grid is already solved."


@batch_command(
    option("--candidates", "Show the candidates before each step."),
    option("--friendly", "Prefer named patterns, such as the W-wing, to chains, as hints do."),
    JSON,
    option("-o --output", "Write to this file. A PDF has each step's picture too.", OUTPUT_PATH),
    option("--paper SIZE", "A PDF's paper: a4, letter, or a size such as 6x9in.", default="a4"),
)
def explain_command(batch: Batch, as_json: bool, output: str | None, **choices: Any) -> None:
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
    job = _Explain(".json" if as_json else suffix, **choices)
    if sys.stdout.isatty() and not destination.path:  # else a paragraph stays one line, for grep
        job.width = min(max(shutil.get_terminal_size().columns, _NARROWEST), _WIDEST)
    results = batch.run(job)
    if suffix == ".pdf":
        destination.write_each(results, bytes, "handout")
    elif as_json or suffix in (".json", ".jsonl"):
        destination.write_text(_as_list(results) if suffix == ".json" else results)
    else:
        destination.write_text(f"\n{text}" if at else text for at, text in enumerate(results))


@attrs.define(slots=False)
class _Explain(Job[Any]):
    """Gives each puzzle's steps as a file with some `suffix` holds them."""

    suffix: str
    candidates: bool
    friendly: bool
    paper: str
    width: int = 0
    block_size = 1

    def answer(self, record: Record, grid: Grid) -> Iterator[bytes | str]:
        steps = logic.explain(grid, friendly=self.friendly)
        if self.suffix == ".pdf":
            puzzle, document = Record(grid, title=record.title), io.BytesIO()
            printing.write_handout(puzzle, document, paper=self.paper, steps=steps)
            yield document.getvalue()
        elif self.suffix in (".json", ".jsonl"):
            told = [step.to_dict(candidates=self.candidates) for step in steps]
            yield json_line(record, grid, {"steps": told})
        else:
            story = _story(steps, self.candidates, self.width) if steps else [_SOLVED]
            yield "\n".join([label(record), *story, ""])


def _as_list(lines: Iterable[str]) -> Iterator[str]:
    yield "["
    yield from (f"{',' * bool(at)}\n  {line.rstrip()}" for at, line in enumerate(lines))
    yield "\n]\n"


def _story(steps: Sequence[logic.Step], candidates: bool, width: int) -> Iterator[str]:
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


@batch_command(JSON)
def rate_command(batch: Batch, as_json: bool) -> None:
    """Say how hard each puzzle is.

    Prints the level, the Sudoku Explainer rating, the hardest technique and a typical time.

    \b
    Examples:
      sudoku rate puzzles.txt
      sudoku generate -n 20 | sudoku rate --json
      sudoku rate many.txt --jobs 4 --time-limit 10
    """
    for text in batch.run(_Rate(as_json)):
        say(text)


@attrs.define(slots=False)
class _Rate(Job[str]):
    as_json: bool
    block_size = 256

    def answer(self, record: Record, grid: Grid) -> Iterator[str]:
        rating = logic.rate(grid)
        if self.as_json:
            yield json_line(record, grid, _fields(rating))
        else:
            yield f"{label(record)}: {_words(rating)}\n"

    def answer_block(self, block: Block) -> Iterator[str | Report]:
        ratings = logic.rate_block(block.data)

        def results(run: Block, span: slice) -> list[str]:
            own = [rating for rating in ratings[span] if rating]
            if self.as_json:
                return [block_json(run, own, _fields)]
            return [block_text(run, own, _words, title_after=False)]

        return self.apart(block, [at for at, own in enumerate(ratings) if own is None], results)


def _words(rating: logic.Rating) -> str:
    if not rating.rating:
        return "already solved"
    title, time = logic.TECHNIQUES[rating.hardest].title, format_time(rating.expected_seconds)
    return f"{rating.difficulty}, {rating.text} ({title}), about {time}"


def _fields(rating: logic.Rating) -> dict[str, object]:
    return {
        "rating": None if rating.over else rating.rating,
        **({"over": rating.rating} if rating.over else {}),
        "difficulty": rating.difficulty,
        "hardest": rating.hardest,
        "expected_seconds": rating.expected_seconds,
    }
