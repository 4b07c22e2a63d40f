"""Typing in or setting a puzzle: the `draft`, the `editor` that changes it, and its `judge`."""

from sudoku_core.desk.editing.draft import Draft
from sudoku_core.desk.editing.editor import DIGITS, REGIONS, Editor, all_tools
from sudoku_core.desk.editing.judge import Judge
from sudoku_core.desk.editing.looks import draft_scene, draft_words
from sudoku_core.rules.tools import Tool
from sudoku_core.solving.verdict import Verdict

__all__ = [
    "DIGITS",
    "REGIONS",
    "Draft",
    "Editor",
    "Judge",
    "Tool",
    "Verdict",
    "all_tools",
    "draft_scene",
    "draft_words",
]
