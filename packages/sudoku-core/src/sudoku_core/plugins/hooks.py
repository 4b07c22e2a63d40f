"""The hooks stand in `sudoku_core.hooks`."""

from sudoku_core.hooks import ENTRY_POINTS as ENTRY_POINTS
from sudoku_core.hooks import PROJECT as PROJECT
from sudoku_core.hooks import hookimpl as hookimpl
from sudoku_core.hooks import sudoku_feedback_strategies as sudoku_feedback_strategies
from sudoku_core.hooks import sudoku_rules as sudoku_rules
from sudoku_core.hooks import sudoku_scoring_policies as sudoku_scoring_policies
