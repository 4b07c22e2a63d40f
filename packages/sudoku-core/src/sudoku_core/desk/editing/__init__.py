"""Typing in a puzzle: the `draft`, the `editor` that changes it, its `verdict`, and its `looks`."""

from sudoku_core.desk.editing.draft import Draft
from sudoku_core.desk.editing.editor import Editor, Tool
from sudoku_core.desk.editing.looks import draft_scene, draft_words
from sudoku_core.desk.editing.verdict import Judge, Verdict

__all__ = [
    "Draft",
    "Editor",
    "Judge",
    "Tool",
    "Verdict",
    "draft_scene",
    "draft_words",
]
