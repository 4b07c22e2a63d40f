"""`sudoku generate`: new puzzles."""

from __future__ import annotations

import datetime
from collections.abc import Sequence
from typing import Any

import click
from click.core import ParameterSource

from sudoku_cli import datasets, new_puzzles
from sudoku_cli.batch import Batch
from sudoku_cli.destination import OUTPUT, TO, PuzzleWriter
from sudoku_cli.options import LONG_WORK, SIDE, command, option
from sudoku_core import OptionError, Record
from sudoku_core.generating import Recipe, daily, difficulties, make_many, techniques

_FIXED_BY_DATE = ("count", "seed", "method", "symmetry", "givens", "technique", "size")
_CHOICES = ("variants", "technique", "style", "givens", "symmetry", "method")


@command(
    option("-n --count N", "Make N puzzles of each level.", click.IntRange(0), default=1),
    option(
        "--difficulty LEVEL,...",
        "beginner, easy, medium, hard, expert or extreme, or several with commas between.",
        shell_complete=new_puzzles.completing(difficulties),
    ),
    new_puzzles.VARIANT,
    option("--size N", "The side of a new puzzle, from 4 to 16.  [default: 9]", SIDE),
    new_puzzles.SEED,
    option(
        "--technique NAME",
        "A technique that the puzzle must need, such as x-wing.",
        shell_complete=new_puzzles.completing(techniques),
    ),
    option(
        "--daily [YYYY-MM-DD] day",
        "The puzzle of today, or of that date: the same for everyone. Each level has one.",
        is_flag=False,
        flag_value="today",
    ),
    TO,
    OUTPUT,
    "The look of a puzzle",
    new_puzzles.STYLE,
    new_puzzles.GIVENS,
    new_puzzles.SYMMETRY,
    new_puzzles.METHOD,
    *datasets.OPTIONS,
    *LONG_WORK,
)
def generate_command(count: int, day: str | None, columns: Sequence[str], **asked: Any) -> None:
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
    choices = {name: asked[name] for name in _CHOICES}
    recipes = list(dict.fromkeys(Recipe.each(asked["difficulty"], shape=asked["size"], **choices)))
    with Batch(None, asked["time_limit"], asked["jobs"]) as batch:
        writer = PuzzleWriter(batch, asked["to"], asked["output"], table=bool(columns))
        if day is None:
            how = {"inequivalent": asked["distinct"], "executor": batch.executor()}
            made = (Record(own.givens) for own in make_many(recipes, count, asked["seed"], **how))
        else:
            _refuse_what_the_date_decides(asked["style"])
            made = (_daily(day, recipe) for recipe in recipes)
        records = batch.generated(made, count * len(recipes))
        writer.write(batch.run(datasets.AddColumns(columns), records) if columns else records)


def _refuse_what_the_date_decides(style: str | None) -> None:
    source = click.get_current_context().get_parameter_source
    given = [name for name in _FIXED_BY_DATE if source(name) is not ParameterSource.DEFAULT]
    for name in given + ["style"] * (style == "minimal"):
        raise OptionError(f"the date and level decide the daily puzzle; leave out --{name}")


def _daily(day: str, recipe: Recipe) -> Record:
    try:
        date = datetime.date.today() if day == "today" else datetime.date.fromisoformat(day)
    except ValueError:
        raise OptionError(f"{day!r} is not a date; write it as YYYY-MM-DD") from None
    puzzle = daily(date, recipe.difficulty or None, variants=recipe.variants)
    title = (f"Daily puzzle {date}", recipe.difficulty, *map(str, recipe.variants))
    return Record(puzzle.givens, title=", ".join(filter(None, title)))
