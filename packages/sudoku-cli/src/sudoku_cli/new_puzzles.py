"""The options that describe a new puzzle, which `generate`, `print` and `play` share."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import click

from sudoku_cli.options import option
from sudoku_core.generating import METHODS, STYLES, SYMMETRIES, parse_seed, variants


def completing(names: Callable[[], Iterable[str]]) -> Callable[[object, object, str], list[str]]:
    """Return an option's `shell_complete`, for names that are looked up only then."""
    return lambda _, __, start: [name for name in names() if name.startswith(start)]


VARIANT = option(
    "--variant NAME variants",
    "x, jigsaw, windoku, killer, thermo, kropki, arrow, anti-knight, or a plugin's rule. "
    "Repeat it to combine them.",
    str.lower,
    multiple=True,
    shell_complete=completing(variants),
)
STYLE = option(
    "--style STYLE",
    "newspaper is symmetric, with as many givens as suit the level; minimal has few.",
    click.Choice(STYLES, case_sensitive=False),
)
GIVENS = option("--givens N|MIN-MAX", "How many digits are given, such as 30 or 28-32.")
SYMMETRY = option(
    "--symmetry NAME",
    f"The pattern of the givens: {', '.join(SYMMETRIES)}.  "
    "[default: rotate180 in the newspaper style, else none]",
    click.Choice(SYMMETRIES),
)
METHOD = option(
    "--method",
    "remove thins out a full grid; add fills an empty one.  [default: remove]",
    click.Choice(METHODS),
)
SEED = option("--seed SEED", "A number or any text, to make the same puzzles again.", parse_seed)
