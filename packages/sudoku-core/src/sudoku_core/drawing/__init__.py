"""One drawing: a `Scene` says what a board shows, and becomes figures for any `Painter`."""

from sudoku_core.board.figures import DIGIT_WIDTH, Arrow, Dot, Figure, Label, Line, Outline, Tint
from sudoku_core.drawing.backdrop import rules_line, shown_figures
from sudoku_core.drawing.board import Picture, draw, sketch
from sudoku_core.drawing.inks import INKS, Inks
from sudoku_core.drawing.painter import Painter, paint
from sudoku_core.drawing.scene import Scene, glow
from sudoku_core.drawing.writing import note_place

__all__ = [
    "DIGIT_WIDTH",
    "INKS",
    "Arrow",
    "Dot",
    "Figure",
    "Inks",
    "Label",
    "Line",
    "Outline",
    "Painter",
    "Picture",
    "Scene",
    "Tint",
    "draw",
    "glow",
    "note_place",
    "paint",
    "rules_line",
    "shown_figures",
    "sketch",
]
