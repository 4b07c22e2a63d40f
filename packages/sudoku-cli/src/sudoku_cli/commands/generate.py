"""`sudoku generate`: new puzzles."""

from __future__ import annotations

import datetime

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from sudoku_cli.batch import Batch
from sudoku_cli.datasets import distinct_option
from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.new_puzzles import (
    givens_option,
    method_option,
    seed_option,
    size_option,
    style_option,
    symmetry_option,
    variant_option,
)
from sudoku_cli.options import Command, jobs_option
from sudoku_cli.output import counting
from sudoku_core import OptionError, Record
from sudoku_core.generating import daily, generate_many

_FIXED_BY_DATE = ("count", "seed", "method", "symmetry", "givens", "technique", "size")


def _complete(_: click.Context, option: click.Parameter, start: str) -> list[CompletionItem]:
    # Not a click.Choice, so that plain generation need not load the techniques.
    from sudoku_core.logic import DIFFICULTIES, TECHNIQUES

    names = DIFFICULTIES if option.name == "difficulty" else tuple(TECHNIQUES)
    return [CompletionItem(name) for name in names if name.startswith(start)]


@click.command(
    "generate",
    cls=Command,
    sections={
        "The look of a puzzle": "--style --givens --symmetry",
        "More options": "--technique --method --distinct --jobs",
    },
)
@click.option(
    "-n", "--count", type=click.IntRange(0), default=1, metavar="N", help="Make N puzzles."
)
@seed_option
@style_option
@givens_option
@method_option
@symmetry_option
@click.option(
    "--difficulty",
    metavar="LEVEL",
    shell_complete=_complete,
    help="beginner, easy, medium, hard, expert or extreme.",
)
@click.option(
    "--technique",
    metavar="NAME",
    shell_complete=_complete,
    help="A technique that the puzzle must need, such as x-wing.",
)
@click.option(
    "--daily",
    "day",
    is_flag=False,
    flag_value="today",
    metavar="[YYYY-MM-DD]",
    help="The puzzle of today, or of that date: the same for everyone. Each level has one.",
)
@size_option("The side of a new puzzle, from 4 to 16.")
@variant_option
@distinct_option
@jobs_option
@destination_options
@click.pass_context
def command(
    ctx: click.Context,
    count: int,
    seed: int | str | None,
    style: str | None,
    givens: str | None,
    method: str | None,
    symmetry: str | None,
    difficulty: str | None,
    technique: str | None,
    day: str | None,
    size: int | None,
    variants: tuple[str, ...],
    distinct: bool,
    jobs: int,
    to: str | None,
    output: str | None,
) -> None:
    """Make new puzzles, each with exactly one solution. The default style is minimal.

    \b
    Examples:
      sudoku generate --difficulty hard --to boxed
      sudoku generate -n 100 --seed 1 --symmetry rotate180 -o puzzles.sdm
      sudoku generate --style newspaper --givens 36 --seed 'class 7b'
      sudoku generate --technique x-wing
      sudoku generate --variant killer --variant x --difficulty medium
      sudoku generate --daily
    """
    batch = Batch(None, jobs=jobs)
    destination = Destination(batch, to, output)
    difficulty = difficulty and difficulty.lower()
    if day is not None:
        for name in _FIXED_BY_DATE:
            if ctx.get_parameter_source(name) is not ParameterSource.DEFAULT:
                raise OptionError(f"the date and level decide the daily puzzle; leave out --{name}")
        destination.write([_daily(_date(day), style, difficulty, variants)])
        return
    with batch:
        puzzles = generate_many(
            count,
            seed,
            method=method or "remove",
            symmetry=symmetry,
            shape=size,
            difficulty=difficulty,
            technique=technique and technique.lower(),
            style=style or "minimal",
            givens=givens,
            variants=variants,
            inequivalent=distinct,
            executor=batch.executor(),
        )
        made = counting(puzzles, "Generating", count)
        destination.write(Record(puzzle.givens) for puzzle in made)


def _daily(
    date: datetime.date, style: str | None, difficulty: str | None, variants: tuple[str, ...]
) -> Record:
    if (difficulty or variants) and style == "minimal":
        raise OptionError("that daily puzzle is in the newspaper style; leave out --style")
    level = difficulty or ("easy" if style == "newspaper" and not variants else None)
    title = ", ".join(filter(None, (f"Daily puzzle {date}", level, *variants)))
    return Record(daily(date, level, variants=variants).givens, title=title)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.today() if text == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise OptionError(f"{text!r} is not a date; write it as YYYY-MM-DD") from None
