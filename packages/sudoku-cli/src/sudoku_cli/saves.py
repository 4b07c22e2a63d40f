"""Where the player's games are kept. The window uses the same folder."""

from __future__ import annotations

import os

import platformdirs

from sudoku_core.storage import Store


def open_store() -> Store:
    """Open the saved games in `SUDOKU_HOME`, or else in the user's data folder."""
    return Store(
        os.environ.get("SUDOKU_HOME")
        or platformdirs.user_data_path("sudoku-suite", appauthor=False)
    )
