"""`sudoku generate`: new puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import click

from sudoku_cli import options
from sudoku_cli.batch import Batch
from sudoku_cli.commands.solve import DATA_SETS, AddColumns
from sudoku_cli.destination import OUTPUT, TO, PuzzleWriter
from sudoku_cli.options import of_new_puzzle, option
from sudoku_core import Record
from sudoku_core.generating import Recipe, daily, make_many

_FIXED_BY_DATE = "--count, --seed, --method, --symmetry, --givens, --technique, --size"
_CHOICES = ("variants", "technique", "style", "givens", "symmetry", "method")
_DAILY = "The puzzle of today, or of that date: the same for everyone. Each level has one."


@options.command(
    option("-n --count N", "Make N puzzles of each level.", click.IntRange(0), default=1),
    options.LEVELS,
    of_new_puzzle("--technique NAME", "A technique to need, such as x-wing.", "techniques"),
    option("--daily [YYYY-MM-DD] day", _DAILY, is_flag=False, flag_value="today"),
    TO,
    OUTPUT,
    "The kind of puzzle",
    *options.NEW_PUZZLE,
    options.SYMMETRY,
    options.METHOD,
    *DATA_SETS,
    *options.LONG_WORK,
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
    levels, choices = ",".join(asked["difficulty"]) or None, {key: asked[key] for key in _CHOICES}
    recipes = list(dict.fromkeys(Recipe.each(levels, shape=asked["size"], **choices)))
    with Batch(None, asked["time_limit"], asked["jobs"]) as batch:
        writer = PuzzleWriter(batch, asked["to"], asked["output"], table=bool(columns))
        if day is None:
            how = {"inequivalent": asked["distinct"], "executor": batch.executor()}
            made = (Record(own.givens) for own in make_many(recipes, count, asked["seed"], **how))
        else:
            options.refuse("--daily", f"{_FIXED_BY_DATE}, --style minimal")
            made = (_daily(day, recipe) for recipe in recipes)
        records = batch.generated(made, count * len(recipes))
        writer.write(batch.run(AddColumns(columns), records) if columns else records)


def _daily(day: str, recipe: Recipe) -> Record:
    date = options.parse_date(day)
    puzzle = daily(date, recipe.difficulty or None, variants=recipe.variants)
    title = (f"Daily puzzle {date}", recipe.difficulty, *map(str, recipe.variants))
    return Record(puzzle.givens, title=", ".join(filter(None, title)))
