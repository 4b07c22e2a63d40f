"""The options that describe a new puzzle, which `generate`, `print` and `play` share.

Each is None unless it is given.
"""

from __future__ import annotations

import click

from sudoku_core import SIZES
from sudoku_core.generating import METHODS, STYLES, SYMMETRIES, parse_seed

size_option = click.option(
    "--size", type=click.Choice(SIZES), help="The side of a new puzzle.  [default: 9]"
)
style_option = click.option(
    "--style",
    type=click.Choice(STYLES, case_sensitive=False),
    help="newspaper is symmetric, with as many givens as suit the level; minimal has few.",
)
givens_option = click.option(
    "--givens", metavar="N|MIN-MAX", help="How many digits are given, such as 30 or 28-32."
)
symmetry_option = click.option(
    "--symmetry",
    type=click.Choice(SYMMETRIES),
    help="The pattern of the givens.  [default: rotate180 in the newspaper style, else none]",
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
