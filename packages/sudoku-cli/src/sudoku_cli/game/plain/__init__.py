"""The game as lines of text, for screen readers and scripts."""

from sudoku_cli.game.plain.loop import play

__all__ = ["play"]
