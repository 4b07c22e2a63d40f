"""Setting a puzzle, typing one in from paper, or checking one that was read from a picture."""

from sudoku_gui.pages.editor.page import EditorPage, edit_game, set_puzzle, type_in

__all__ = ["EditorPage", "edit_game", "set_puzzle", "type_in"]
