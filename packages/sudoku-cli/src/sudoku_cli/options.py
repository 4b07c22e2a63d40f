"""The kind of command that all are, and the options that several share."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from inspect import cleandoc
from typing import Any, TypeVar

import click

Function = TypeVar("Function", bound=Callable[..., None])


class Command(click.Command):
    """A command whose help has the most used options first, and the rest under headings.

    `sections` gives the headings, each with the long flags that stand under it.
    """

    def __init__(self, *args: Any, sections: Mapping[str, str] | None = None, **kwargs: Any):
        super().__init__(*args, **kwargs)
        self.sections = sections or {}

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # A puzzle may start with dashes for blanks. After a space it cannot pass for an option.
        marked = [f" {arg}" if re.fullmatch(r"-[-\d]{15,}", arg) else arg for arg in args]
        return super().parse_args(ctx, marked)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        options = {
            max(param.opts, key=len): row
            for param in self.get_params(ctx)
            if isinstance(param, click.Option) and (row := _help_row(param, ctx))
        }
        later = {
            heading: [options.pop(flag) for flag in flags.split()]
            for heading, flags in self.sections.items()
        }
        for heading, rows in {"Options": list(options.values()), **later}.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=22)


def _help_row(option: click.Option, ctx: click.Context) -> tuple[str, str] | None:
    """Leave out click's `[1<=x<=256]`. A number out of range gets an error that gives the range."""
    if (row := option.get_help_record(ctx)) is None:
        return None
    return row[0], row[1].removesuffix(f"  [{option.get_help_extra(ctx).get('range')}]")


def names_in(texts: Sequence[str], known: Sequence[str]) -> tuple[str, ...]:
    """Return the names in an option's lists with commas, each once."""
    names = [name.strip().lower() for text in texts for name in text.split(",")]
    for name in names:
        if name not in known:
            raise click.BadParameter(f"{name!r} is not one of {', '.join(known)}.")
    return tuple(dict.fromkeys(names))


def _positive(_: click.Context, __: click.Parameter, seconds: float | None) -> float | None:
    if seconds is not None and not seconds > 0:  # a range would let `nan` through
        raise click.BadParameter("it must be a number of seconds above 0.")
    return seconds


files_argument = click.argument(
    "files", nargs=-1, metavar="[FILE]...", type=click.Path(allow_dash=True, readable=False)
)
keep_marks_option = click.option(
    "--keep-marks",
    is_flag=True,
    help="Go on from a saved game's entries and notes, not from its givens alone.",
)
as_read_option = click.option(
    "--as-read",
    is_flag=True,
    help="Go by the rules that were read, though the puzzle may have others in words or drawings.",
)
_variant_option = click.option(
    "--variant",
    "variants",
    multiple=True,
    metavar="NAME",
    help="Add a rule that the file does not state, such as x, windoku or anti-knight.",
)
_size_option = click.option(
    "--size",
    type=click.IntRange(4, 16),
    metavar="N",
    help="The side of the grids, from 4 to 16, where the text does not show it.",
)
time_limit_option = click.option(
    "--time-limit",
    type=float,
    callback=_positive,
    metavar="SECONDS",
    help="Give up on a puzzle after this long.",
)
jobs_option = click.option(
    "-j",
    "--jobs",
    type=click.IntRange(1, 256),
    default=1,
    metavar="N",
    help="Use N processor cores. The output keeps its order.",
)
json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print a line of JSON for each puzzle."
)
method_option = click.option(
    "--method",
    type=click.Choice(["auto", "stack"]),
    default="auto",
    help="auto is the fastest engine; stack is the textbook search, which is slow and tells its "
    "pushes and pops.",
)

_ABOUT_FILES = (
    "FILE is a file or folder in any known format, - or nothing for standard input, or the puzzle "
    "itself or its link."
)


def batch_command(
    name: str, sections: Mapping[str, str] | None = None, epilog: str | None = None
) -> Callable[[Callable[..., None]], click.Command]:
    """Make a command that also takes the parameters of a `Batch`. Its help says what FILE is."""
    shared = {
        "Reading": "--variant --as-read --keep-marks --size",
        "Long work": "--time-limit --jobs",
    }

    def make(function: Callable[..., None]) -> click.Command:
        reading = [files_argument, _variant_option, as_read_option, keep_marks_option, _size_option]
        for option in (*reading, time_limit_option, jobs_option):
            function = option(function)
        text = cleandoc(function.__doc__ or "").replace("\b", f"{_ABOUT_FILES}\n\n\b", 1)
        headings = {**(sections or {}), **shared}
        return click.command(name, Command, help=text, epilog=epilog, sections=headings)(function)

    return make
