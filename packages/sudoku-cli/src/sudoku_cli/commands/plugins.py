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
    """List the feedback modes, scoring policies and plugins' rules.

    A plugin that fails to load, or repeats a name, is reported on standard error.

    \b
    Examples:
      sudoku plugins
      sudoku play --feedback NAME --scoring NAME
      sudoku play --feedback three-mistakes --set mistakes=5
    """
    plugins = Plugins.load()
    _list(plugins, "Feedback strategies (--feedback):", plugins.strategies, DEFAULT_FEEDBACK)
    click.echo()
    _list(plugins, "Scoring policies (--scoring):", plugins.policies, DEFAULT_SCORING)
    if plugins.rules:
        click.echo("\nRules from plugins:")
    for rule in plugins.rules:
        click.echo(f"  {rule.name}")
        if isinstance(description := getattr(rule, "description", None), str):
            _detail(description)  # otherwise it is a property, and needs a puzzle's own rule
    for problem in plugins.problems:
        warn(problem)


def _list(
    plugins: Plugins, heading: str, offers: Sequence[FeedbackStrategy | ScoringPolicy], default: str
) -> None:
    click.echo(heading)
    for offer in offers:
        click.echo(f"  {offer.name}{' (default)' if offer.name == default else ''}")
        _detail(offer.description)
        if (title := plugins.title(offer)).lower() != offer.name.replace("-", " "):
            _detail(f'A game calls it "{title}".')
        for setting in plugins.settings(offer):
            words = f"{setting.description} It takes {setting.takes}.".strip()
            _detail(f"--set {setting.name}={setting.default}: {words}")


def _detail(text: str) -> None:
    indent = " " * 6
    click.echo(click.wrap_text(printable(text), 78, indent, indent))
