"""`sudoku generate`: new puzzles."""

from __future__ import annotations

import datetime
from collections.abc import Iterator, Sequence
from typing import Any

import click
from click.core import ParameterSource

from sudoku_cli import datasets, new_puzzles
from sudoku_cli.batch import Batch
from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.options import Command, jobs_option, time_limit_option
from sudoku_cli.output import counting
from sudoku_core import OptionError, Record
from sudoku_core.generating import Recipe, daily, difficulties, make_many, techniques
from sudoku_core.watching import watching

_FIXED_BY_DATE = ("count", "seed", "method", "symmetry", "givens", "technique", "size")


@click.command(
    "generate",
    cls=Command,
    sections={
        "The look of a puzzle": "--style --givens --symmetry --method",
        "Data sets": "--with --distinct",
        "Long work": "--time-limit --jobs",
    },
)
@click.option(
    "-n",
    "--count",
    type=click.IntRange(0),
    default=1,
    metavar="N",
    help="Make N puzzles, of each level if there are several.",
)
@click.option(
    "--difficulty",
    metavar="LEVEL,...",
    shell_complete=lambda _, __, start: [own for own in difficulties() if own.startswith(start)],
    help="beginner, easy, medium, hard, expert or extreme, or several with commas between.",
)
@new_puzzles.variant_option
@new_puzzles.size_option("The side of a new puzzle, from 4 to 16.")
@new_puzzles.seed_option
@click.option(
    "--technique",
    metavar="NAME",
    shell_complete=lambda _, __, start: [own for own in techniques() if own.startswith(start)],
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
@destination_options
@new_puzzles.style_option
@new_puzzles.givens_option
@new_puzzles.symmetry_option
@new_puzzles.method_option
@datasets.with_option
@datasets.distinct_option
@time_limit_option
@jobs_option
def command(
    count: int,
    difficulty: str | None,
    size: int | None,
    seed: int | str | None,
    day: str | None,
    to: str | None,
    output: str | None,
    columns: Sequence[str],
    distinct: bool,
    time_limit: float | None,
    jobs: int,
    **choices: Any,
) -> None:
    """Make new puzzles, each with exactly one solution.

    With a level they are in the newspaper style, and without one they are minimal.

    \b
    Examples:
      sudoku generate --difficulty hard --to boxed
      sudoku generate -n 100 --seed 1 --symmetry rotate180 -o puzzles.sdm
      sudoku generate -n 500 --difficulty easy,hard --with solution,difficulty -o set.csv
      sudoku generate --technique x-wing
      sudoku generate --variant killer --variant x --difficulty medium --to sudokupad
      sudoku generate --daily
    """
    recipes = list(dict.fromkeys(Recipe.each(difficulty, shape=size, **choices)))
    with Batch(None, time_limit=time_limit, jobs=jobs) as batch:
        destination = Destination(batch, to, output, table=bool(columns))
        records: Iterator[Record]
        if day is None:
            made = make_many(recipes, count, seed, inequivalent=distinct, executor=batch.executor())
            records = (Record(puzzle.givens) for puzzle in made)
        else:
            _refuse_what_the_date_decides(choices["style"])
            records = (_daily(_date(day), recipe) for recipe in recipes)
        records = counting(_in_time(records, time_limit), "Generating", count * len(recipes))
        destination.write(batch.run(datasets.AddColumns(columns), records) if columns else records)


def _in_time(records: Iterator[Record], seconds: float | None) -> Iterator[Record]:
    def following() -> Record | None:
        with watching(seconds):
            return next(records, None)

    return iter(following, None) if seconds else records


def _refuse_what_the_date_decides(style: str | None) -> None:
    source = click.get_current_context().get_parameter_source
    given = [name for name in _FIXED_BY_DATE if source(name) is not ParameterSource.DEFAULT]
    for name in given + ["style"] * (style == "minimal"):
        raise OptionError(f"the date and level decide the daily puzzle; leave out --{name}")


def _daily(date: datetime.date, recipe: Recipe) -> Record:
    puzzle = daily(date, recipe.difficulty or None, variants=recipe.variants)
    title = (f"Daily puzzle {date}", recipe.difficulty, *map(str, recipe.variants))
    return Record(puzzle.givens, title=", ".join(filter(None, title)))


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.today() if text == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise OptionError(f"{text!r} is not a date; write it as YYYY-MM-DD") from None
