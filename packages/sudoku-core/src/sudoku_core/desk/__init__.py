"""The middle layer: all that lies between a frontend's events and a game's moves."""

from importlib import import_module
from typing import TYPE_CHECKING

from sudoku_core.desk.commands import COMMANDS, SWITCHES
from sudoku_core.desk.desk import Desk
from sudoku_core.desk.drill import Drill
from sudoku_core.desk.listing import (
    DAY_LEGEND,
    caption_of,
    day_sign,
    day_words,
    picture_of,
    streak_words,
)
from sudoku_core.desk.manual import LEVELS, STYLE_TITLES, Lesson, lessons
from sudoku_core.desk.positions import picture_of_record, position_of
from sudoku_core.desk.scenes import scene_of
from sudoku_core.desk.seat import Task
from sudoku_core.desk.selection import Selection
from sudoku_core.desk.sums import rules_at, sums_of
from sudoku_core.desk.walk import Paragraph, Walk
from sudoku_core.desk.words import loss_words, score_of, suggestions, words_of

if TYPE_CHECKING:
    from sudoku_core.desk.editing import (
        Draft,
        Editor,
        Judge,
        Tool,
        Verdict,
        draft_scene,
        draft_words,
    )
else:

    def __getattr__(name):
        """Import the editor at its first use, since it needs the rules and a game may not."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("sudoku_core.desk.editing"), name)


__all__ = [
    "COMMANDS",
    "DAY_LEGEND",
    "LEVELS",
    "STYLE_TITLES",
    "SWITCHES",
    "Desk",
    "Draft",
    "Drill",
    "Editor",
    "Judge",
    "Lesson",
    "Paragraph",
    "Selection",
    "Task",
    "Tool",
    "Verdict",
    "Walk",
    "caption_of",
    "day_sign",
    "day_words",
    "draft_scene",
    "draft_words",
    "lessons",
    "loss_words",
    "picture_of",
    "picture_of_record",
    "position_of",
    "rules_at",
    "scene_of",
    "score_of",
    "streak_words",
    "suggestions",
    "sums_of",
    "words_of",
]
