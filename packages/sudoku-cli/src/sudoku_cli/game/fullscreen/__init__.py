"""The full-screen game. Nothing outside this package imports Textual."""

from sudoku_cli.game.fullscreen.app import play

__all__ = ["play"]
