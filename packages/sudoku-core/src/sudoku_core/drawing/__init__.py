"""One drawing: a `Scene` says what a board shows, and becomes figures for any `Painter`."""

from sudoku_core.board.figures import DIGIT_WIDTH, Arrow, Dot, Figure, Label, Line, Outline, Tint
from sudoku_core.drawing.board import Picture, draw, sketch
from sudoku_core.drawing.inks import INKS, Inks
from sudoku_core.drawing.marks import note_place
from sudoku_core.drawing.painter import Painter, paint
from sudoku_core.drawing.scene import Scene, glow

__all__ = ["Picture", "Scene", "draw", "glow", "note_place", "sketch"]
__all__ += ["DIGIT_WIDTH", "Arrow", "Dot", "Figure", "Label", "Line", "Outline", "Tint"]
__all__ += ["INKS", "Inks", "Painter", "paint"]
