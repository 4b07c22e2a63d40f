"""The levels, under their former names."""

from sudoku_core.logic.levels import CEILINGS, DIFFICULTIES, level_of

band_of = level_of

__all__ = ["CEILINGS", "DIFFICULTIES", "band_of"]
