"""Games: the moves, the view that a frontend draws, the review and practice."""

from sudoku_core.play.feedback import DEFAULT_FEEDBACK, Mark
from sudoku_core.play.game import Game
from sudoku_core.play.hints import Hint
from sudoku_core.play.moves import (
    COLOURS,
    BackToCheckpoint,
    Checkpoint,
    Colour,
    ColourNote,
    Enter,
    Erase,
    FillNotes,
    FillSingles,
    Move,
    Note,
    Pause,
    Redo,
    Resume,
    Rewind,
    TidyNotes,
    Undo,
)
from sudoku_core.play.pen import Pen
from sudoku_core.play.practice import Exercise, Judgement
from sudoku_core.play.review import Review, review
from sudoku_core.play.scoring import DEFAULT_SCORING
from sudoku_core.play.view import Square, View

__all__ = [
    "COLOURS",
    "DEFAULT_FEEDBACK",
    "DEFAULT_SCORING",
    "BackToCheckpoint",
    "Checkpoint",
    "Colour",
    "ColourNote",
    "Enter",
    "Erase",
    "Exercise",
    "FillNotes",
    "FillSingles",
    "Game",
    "Hint",
    "Judgement",
    "Mark",
    "Move",
    "Note",
    "Pause",
    "Pen",
    "Redo",
    "Resume",
    "Review",
    "Rewind",
    "Square",
    "TidyNotes",
    "Undo",
    "View",
    "review",
]
