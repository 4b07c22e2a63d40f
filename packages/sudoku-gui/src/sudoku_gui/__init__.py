"""The `sudoku-gui` window."""

from sudoku_gui.launch import main

__all__ = ["main"]
