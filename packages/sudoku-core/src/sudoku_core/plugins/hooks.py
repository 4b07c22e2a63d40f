"""The hooks that a plugin can implement."""

from __future__ import annotations

from collections.abc import Iterable

import pluggy

from sudoku_core.play.feedback import FeedbackStrategy
from sudoku_core.play.scoring import ScoringPolicy

PROJECT = "sudoku"
ENTRY_POINTS = "sudoku.plugins"

hookspec = pluggy.HookspecMarker(PROJECT)
hookimpl = pluggy.HookimplMarker(PROJECT)
"""Marks a function as `sudoku_feedback_strategies` or `sudoku_scoring_policies`."""


@hookspec
def sudoku_feedback_strategies() -> Iterable[FeedbackStrategy] | None:
    """Return the plugin's feedback strategies."""


@hookspec
def sudoku_scoring_policies() -> Iterable[ScoringPolicy] | None:
    """Return the plugin's scoring policies."""
