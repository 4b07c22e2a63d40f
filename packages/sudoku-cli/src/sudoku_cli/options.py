"""How a command declares its options, and those that several commands share."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import Any

import click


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


def some_of(known: Sequence[str]) -> dict[str, Any]:
    """Return the settings of an option that takes some known names, with commas between."""

    def names_in(_: click.Context, __: click.Parameter, texts: Sequence[str]) -> tuple[str, ...]:
        names = [name.strip().lower() for text in texts for name in text.split(",")]
        for name in names:
            if name not in known:
                raise click.BadParameter(f"{name!r} is not one of {', '.join(known)}.")
        return tuple(dict.fromkeys(names))

    return {"multiple": True, "callback": names_in}


def _seconds(text: str) -> float:
    if not (seconds := click.FLOAT.convert(text, None, None)) > 0:  # a range would let `nan` in
        raise click.BadParameter("it must be a number of seconds above 0.")
    return float(seconds)


PATH = click.Path(allow_dash=True, readable=False)
OUTPUT_PATH = click.Path(allow_dash=True, readable=False, dir_okay=False)
SIDE = click.IntRange(4, 16)

FILES = click.Argument(["files"], nargs=-1, metavar="[FILE]...", type=PATH)
KEEP_MARKS = option(
    "--keep-marks", "Go on from a saved game's entries and notes, not from its givens alone."
)
AS_READ = option(
    "--as-read",
    "Go by the rules that were read, though the puzzle may have others in words or drawings.",
)
TIME_LIMIT = option("--time-limit SECONDS", "Give up on a puzzle after this long.", _seconds)
JOBS = option(
    "-j --jobs N", "Use N cores. The output keeps its order.", click.IntRange(1, 256), default=1
)
LONG_WORK = ("Long work", TIME_LIMIT, JOBS)
JSON = option("--json as_json", "Print a line of JSON for each puzzle.")
ENGINE = option(
    "--method",
    "auto is the fastest engine; stack is the textbook search, which is slow and tells its pushes "
    "and pops.",
    click.Choice(["auto", "stack"]),
    default="auto",
)
_ADD_RULE = "Add a rule that the file does not state, such as x, windoku or anti-knight."
READING = (
    "Reading",
    option("--variant NAME variants", _ADD_RULE, multiple=True),
    AS_READ,
    KEEP_MARKS,
    option("--size N", "The side of the grids, from 4 to 16, if the text does not show it.", SIDE),
)
