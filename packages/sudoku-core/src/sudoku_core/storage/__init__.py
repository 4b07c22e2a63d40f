"""Saved games, history and settings, in one SQLite file in a folder that the caller gives."""

from sudoku_core.storage.history import History, Standing
from sudoku_core.storage.settings import Settings
from sudoku_core.storage.store import Store
from sudoku_core.storage.summary import Summary

__all__ = ["History", "Settings", "Standing", "Store", "Summary"]
