"""One drawing: a `Scene` says what a board shows, and becomes figures that any painter paints."""

from sudoku_core.drawing.scene import Emphasis, Scene

__all__ = ["Emphasis", "Scene"]
