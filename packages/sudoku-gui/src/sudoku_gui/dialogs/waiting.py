"""`wait_for` is in `base`."""

from sudoku_gui.dialogs.base import wait_for

__all__ = ["wait_for"]
