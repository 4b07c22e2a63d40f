"""Saved games, history and settings, in one SQLite file."""

from sudoku_core.storage.history import History, Standing, Summary
from sudoku_core.storage.store import Settings, Store

__all__ = ["History", "Settings", "Standing", "Store", "Summary"]
