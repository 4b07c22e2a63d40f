"""The hooks that a plugin can implement, and how the installed plugins are found."""

from __future__ import annotations

import sys
from collections.abc import Iterable
from importlib.metadata import EntryPoint, entry_points

import pluggy

PROJECT = "sudoku"
ENTRY_POINTS = "sudoku.plugins"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function as `sudoku_feedback_strategies`, `sudoku_scoring_policies` or `sudoku_rules`."""


@hookspec
def sudoku_feedback_strategies() -> Iterable[object] | None:
    """Return the plugin's feedback strategies, each a `FeedbackStrategy`."""


@hookspec
def sudoku_scoring_policies() -> Iterable[object] | None:
    """Return the plugin's scoring policies, each a `ScoringPolicy`."""


@hookspec
def sudoku_rules() -> Iterable[type] | None:
    """Return the classes of the plugin's rules."""


def installed() -> list[EntryPoint]:
    """Return the plugins' entry points, the built-in ones first."""
    # Keyed by target, since the bundle and sudoku-core both declare the built-ins.
    points = {point.value: point for point in entry_points(group=ENTRY_POINTS)}
    targets = sorted(points, key=lambda value: (not value.startswith("sudoku_core."), value))
    return [points[target] for target in targets]


def hooks_of(plugin: object) -> pluggy.HookRelay:
    """Return the hooks of one plugin, or raise what is wrong with it."""
    # One manager a plugin: a hook call stops at the first exception, and hides whose it was.
    manager = pluggy.PluginManager(PROJECT)
    manager.add_hookspecs(sys.modules[__name__])
    manager.register(plugin)
    manager.check_pending()
    if not manager.get_hookcallers(plugin):
        raise TypeError("it has no function marked with @hookimpl")
    return manager.hook
