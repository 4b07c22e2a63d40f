"""`sudoku generate`: new puzzles."""

from __future__ import annotations

import datetime

import click
from click.core import ParameterSource
from click.shell_completion import CompletionItem

from sudoku_cli.destination import Destination, destination_options
from sudoku_cli.output import counting
from sudoku_core import SIZES, OptionError, Record
from sudoku_core.generating import METHODS, SYMMETRIES, daily, generate_many

_FIXED_BY_DATE = ("count", "seed", "method", "symmetry", "difficulty", "technique", "size")


def _complete(_: click.Context, option: click.Parameter, start: str) -> list[CompletionItem]:
    # Not a click.Choice, so that plain generation need not load the techniques.
    from sudoku_core.logic import DIFFICULTIES, TECHNIQUES

    names = DIFFICULTIES if option.name == "difficulty" else tuple(TECHNIQUES)
    return [CompletionItem(name) for name in names if name.startswith(start)]


@click.command("generate")
@click.option(
    "-n", "--count", type=click.IntRange(0), default=1, metavar="N", help="Make N puzzles."
)
@click.option("--seed", type=int, help="The same seed gives the same puzzles.")
@click.option(
    "--method",
    type=click.Choice(METHODS),
    default="remove",
    help="remove thins out a full grid (the default); add fills an empty one.",
)
@click.option(
    "--symmetry", type=click.Choice(SYMMETRIES), default="none", help="The pattern of the givens."
)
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
    help="The puzzle of today, or of that date: the same for everyone.",
)
@click.option("--size", type=click.Choice(SIZES), default=9, help="The side of the grid.")
@destination_options
@click.pass_context
def command(
    ctx: click.Context,
    count: int,
    seed: int | None,
    method: str,
    symmetry: str,
    difficulty: str | None,
    technique: str | None,
    day: str | None,
    size: int,
    to: str | None,
    output: str | None,
) -> None:
    """Make new puzzles, each with exactly one solution.

    \b
    Examples:
      sudoku generate --difficulty hard --to boxed
      sudoku generate -n 100 --seed 1 --symmetry rotate180 -o puzzles.sdm
      sudoku generate --technique x-wing
      sudoku generate --daily
    """
    destination = Destination.chosen(to, output, None)
    if day is not None:
        for name in _FIXED_BY_DATE:
            if ctx.get_parameter_source(name) is not ParameterSource.DEFAULT:
                raise OptionError(f"the date alone decides the daily puzzle; leave out --{name}")
        date = _date(day)
        destination.write([Record(daily(date).givens, title=f"Daily puzzle {date}")])
        return
    puzzles = generate_many(
        count,
        seed,
        method=method,
        symmetry=symmetry,
        shape=size,
        difficulty=difficulty and difficulty.lower(),
        technique=technique and technique.lower(),
    )
    made = counting(puzzles, "Generating", count, to_stdout=not destination.path)
    destination.write(puzzle.givens for puzzle in made)


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.today() if text == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise OptionError(f"{text!r} is not a date; write it as YYYY-MM-DD") from None
