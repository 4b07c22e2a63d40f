"""The options that describe a new puzzle, which `generate`, `print` and `play` share.

Each is None unless it is given, but for `variants`, which is then empty.
"""

from __future__ import annotations

from collections.abc import Callable

import click

from sudoku_cli.options import Function
from sudoku_core.generating import METHODS, STYLES, SYMMETRIES, parse_seed, variants

variant_option = click.option(
    "--variant",
    "variants",
    type=str.lower,
    multiple=True,
    metavar="NAME",
    shell_complete=lambda _, __, start: [name for name in variants() if name.startswith(start)],
    help="x, jigsaw, windoku, killer, thermo, kropki, arrow, anti-knight, or a plugin's rule. "
    "Repeat it to combine them.",
)
style_option = click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    metavar="STYLE",
    help="newspaper is symmetric, with as many givens as suit the level; minimal has few.",
)
givens_option = click.option(
    "--givens", metavar="N|MIN-MAX", help="How many digits are given, such as 30 or 28-32."
)
symmetry_option = click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES),
    metavar="NAME",
    help=f"The pattern of the givens: {', '.join(SYMMETRIES)}.  "
    "[default: rotate180 in the newspaper style, else none]",
)
method_option = click.option(
    "--method",
    type=click.Choice(METHODS),
    help="remove thins out a full grid; add fills an empty one.  [default: remove]",
)
seed_option = click.option(
    "--seed",
    type=parse_seed,
    metavar="SEED",
    help="A number or any text. The same seed makes the same puzzles again.",
)


def size_option(help: str) -> Callable[[Function], Function]:
    """Return `--size`. Each command says what it sets there."""
    return click.option(
        "--size", type=click.IntRange(4, 16), metavar="N", help=f"{help}  [default: 9]"
    )
