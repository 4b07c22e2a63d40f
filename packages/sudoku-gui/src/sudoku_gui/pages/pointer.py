"""`follow_pointer` is in `board_page`."""

from sudoku_gui.pages.board_page import follow_pointer

__all__ = ["follow_pointer"]
