"""All that a plugin needs, and `Plugins`, which finds the installed ones."""

from sudoku_core.hooks import hookimpl
from sudoku_core.play import Entry, Mark, Position, Score, Sheet
from sudoku_core.play.protocols import Feedback, FeedbackStrategy, Reveals, ScoringPolicy, Setting
from sudoku_core.plugins.checking import check_plugin
from sudoku_core.plugins.host import Plugins

__all__ = [
    "Entry",
    "Feedback",
    "FeedbackStrategy",
    "Mark",
    "Plugins",
    "Position",
    "Reveals",
    "Score",
    "ScoringPolicy",
    "Setting",
    "Sheet",
    "check_plugin",
    "hookimpl",
]
