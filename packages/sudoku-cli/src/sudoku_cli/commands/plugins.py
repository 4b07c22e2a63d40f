"""`sudoku plugins`: the installed feedback strategies and scoring policies."""

from __future__ import annotations

from collections.abc import Sequence

import click

from sudoku_cli.output import warn
from sudoku_core import printable
from sudoku_core.play import DEFAULT_FEEDBACK, DEFAULT_SCORING
from sudoku_core.plugins import FeedbackStrategy, Plugins, ScoringPolicy


@click.command("plugins")
def command() -> None:
    """List the feedback strategies and scoring policies.

    A plugin that fails to load, or repeats a name, is reported on standard error.

    \b
    Examples:
      sudoku plugins
      sudoku play --feedback NAME --scoring NAME
    """
    plugins = Plugins.load()
    _list("Feedback strategies (--feedback):", plugins.strategies, DEFAULT_FEEDBACK)
    click.echo()
    _list("Scoring policies (--scoring):", plugins.policies, DEFAULT_SCORING)
    for problem in plugins.problems:
        warn(problem)


def _list(heading: str, offers: Sequence[FeedbackStrategy | ScoringPolicy], default: str) -> None:
    click.echo(heading)
    indent = " " * 6
    for offer in offers:
        click.echo(f"  {offer.name}{' (default)' if offer.name == default else ''}")
        click.echo(click.wrap_text(printable(offer.description), 78, indent, indent))
