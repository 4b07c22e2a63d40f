"""How a command declares its options, and those that several commands share."""

from __future__ import annotations

import datetime
import re
from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any

import click
from click.core import ParameterSource

from sudoku_core import OptionError


def option(usage: str, help: str, type: Any = None, **settings: Any) -> click.Option:
    """Return an option as its help shows it, such as `-n --count N`.

    With no value and no `type` it is a flag. A word in lower case names its parameter.
    """
    names = [word for word in usage.split() if word.startswith("-") or word.islower()]
    value = next((word for word in usage.split() if word not in names), None)
    flag: dict[str, Any] = {} if value or type else {"is_flag": True}
    return click.Option(names, help=help, type=type, metavar=value, **flag, **settings)


class Command(click.Command):
    """A command whose options stand under the headings that are among its `parts`."""

    def __init__(self, run: Callable[..., None], parts: Sequence[click.Parameter | str]) -> None:
        parameters = [part for part in parts if not isinstance(part, str)]
        name = run.__name__.removesuffix("_command")
        super().__init__(name, callback=run, params=parameters, help=run.__doc__)
        self._parts = parts

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A puzzle may start with dashes for blanks. After a space it cannot pass for an option.
        marked = [f" {arg}" if re.fullmatch(r"-[-\d]{15,}", arg) else arg for arg in args]
        return super().parse_args(ctx, marked)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for part in ("Options", *self._parts, "Options", self.get_help_option(ctx)):
            if isinstance(part, str):
                rows = sections.setdefault(part, [])
            elif isinstance(part, click.Option) and (row := part.get_help_record(ctx)):
                # A number out of range gets an error that gives the range, so the help need not.
                limits = f"  [{part.get_help_extra(ctx).get('range')}]"
                rows.append((row[0], row[1].removesuffix(limits)))
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=22)


def command(*parts: click.Parameter | str) -> Callable[[Callable[..., None]], Command]:
    """Make a command of a function, from its parameters and the headings between them."""
    return lambda run: Command(run, parts)


def refuse(flag: str, others: str) -> None:
    """Raise if an option was given with one of some others, which have commas between them.

    An option may be named with a value, as in `--style minimal`.
    """
    for other in others.split(", "):
        if is_given(flag) and is_given(other):
            raise click.UsageError(f"{flag} and {other} cannot be used together; leave one out.")


def is_given(flag: str) -> bool:
    """Say whether the command line has an option, which is named as for `refuse`."""
    ctx, (name, _, value) = click.get_current_context(), flag.partition(" ")
    own = next(own for own in ctx.command.params if name in own.opts)
    is_typed = ctx.get_parameter_source(own.name or "") is ParameterSource.COMMANDLINE
    return is_typed and value in ("", ctx.params[own.name or ""])


def of_new_puzzle(usage: str, help: str, names: str, **settings: Any) -> click.Option:
    """Return an option whose values `sudoku_core.generating` checks, and lists under `names`."""

    def complete(_: click.Context, __: click.Parameter, start: str) -> list[str]:
        known = getattr(import_module("sudoku_core.generating"), names)  # most commands need none
        return [name for name in (known() if callable(known) else known) if name.startswith(start)]

    return option(usage, help, str.lower, shell_complete=complete, **settings)


def parse_date(text: str) -> datetime.date:
    """Return the day that a person typed, or raise `OptionError`."""
    try:
        return datetime.date.today() if text == "today" else datetime.date.fromisoformat(text)
    except ValueError:
        raise OptionError(f"{text[:40]!r} is not a date; write it as YYYY-MM-DD") from None


def _seconds(text: str) -> float:
    if not (seconds := float(text)) > 0:  # a range would let `nan` in
        raise click.BadParameter("it must be a number of seconds above 0.")
    return seconds


def _seed(text: str) -> object:
    return import_module("sudoku_core.generating").parse_seed(text)


PATH = click.Path(allow_dash=True, readable=False)
OUTPUT_PATH = click.Path(allow_dash=True, readable=False, dir_okay=False)

FILES = click.Argument(["files"], nargs=-1, metavar="[FILE]...", type=PATH)
KEEP_MARKS = option("--keep-marks", "Go on from a saved game's entries and notes.")
AS_READ = option("--as-read", "Go by the rules that were read, though the puzzle may have others.")
TIME_LIMIT = option("--time-limit SECONDS", "Give up on a puzzle after this long.", _seconds)
_JOBS = click.IntRange(1, 256)
LONG_WORK = ("Long work", TIME_LIMIT, option("-j --jobs N", "Use N cores.", _JOBS, default=1))
JSON = option("--json as_json", "Print a line of JSON for each puzzle.")
ENGINE = option(
    "--method",
    "auto is the fastest; stack is the slow textbook search, and tells its pushes and pops.",
    click.Choice(["auto", "stack"]),
    default="auto",
)
_SIDE = click.IntRange(4, 16)
SIZE = option("--size N", "The side, 4 to 16, of a new puzzle, or of FILE's if unclear.", _SIDE)
_ADD_RULE = "Add a rule that the file does not state, such as x, windoku or anti-knight."
_RULES = option("--variant NAME variants", _ADD_RULE, multiple=True)
READING = ("Reading", _RULES, AS_READ, KEEP_MARKS, SIZE)

_KINDS = "x, jigsaw, windoku, killer, thermo, kropki, arrow, anti-knight, or a plugin's rule"
_VARIANTS = f"{_KINDS}. Repeat it to combine them."
_STYLES = "newspaper is symmetric, with as many givens as suit the level; minimal has few."
_LEVELS = "beginner, easy, medium, hard, expert or extreme, or several with commas between."
LEVELS = of_new_puzzle("--difficulty LEVEL,...", _LEVELS, "difficulties", multiple=True)
NEW_PUZZLE = (
    of_new_puzzle("--variant NAME variants", _VARIANTS, "variants", multiple=True),
    SIZE,
    option("--seed SEED", "A number or any text, to make the same puzzles again.", _seed),
    of_new_puzzle("--style STYLE", _STYLES, "STYLES"),
    option("--givens N|MIN-MAX", "How many digits are given, such as 30 or 28-32."),
)
_PATTERNS = "none, rotate180 (the newspaper style's), rotate90, mirror, flip or diagonal."
SYMMETRY = of_new_puzzle("--symmetry NAME", f"The givens' pattern: {_PATTERNS}", "SYMMETRIES")
_METHODS = "remove, the default, thins out a full grid; add fills an empty one."
METHOD = of_new_puzzle("--method METHOD", _METHODS, "METHODS")
