"""`Form` is in `base`."""

from sudoku_gui.dialogs.base import Form

__all__ = ["Form"]
