"""The board in characters."""

from sudoku_cli.game.fullscreen.board.measure import Measure, measures
from sudoku_cli.game.fullscreen.board.picture import SIGNS, draw, miniature

__all__ = ["SIGNS", "Measure", "draw", "measures", "miniature"]
