"""Widgets that several pages and dialogs use."""

from sudoku_gui.widgets.bars import TimeBars
from sudoku_gui.widgets.buttons import Action, Actions, ButtonRow, enable, set_text
from sudoku_gui.widgets.choice import Choice
from sudoku_gui.widgets.digit_pad import DigitPad
from sudoku_gui.widgets.prose import Prose
from sudoku_gui.widgets.table import Table

__all__ = [
    "Action",
    "Actions",
    "ButtonRow",
    "Choice",
    "DigitPad",
    "Prose",
    "Table",
    "TimeBars",
    "enable",
    "set_text",
]
