"""The masks' helpers, under their former name."""

from sudoku_core.board.bits import each, first, has, mask_of, picked, union

__all__ = ["each", "first", "has", "mask_of", "picked", "union"]
