"""Where the player's games are kept. The window uses the same folder."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager

import platformdirs

from sudoku_cli.output import warn
from sudoku_core.storage import Store


def open_store() -> Store:
    """Open the saved games in `SUDOKU_HOME`, or else in the user's data folder."""
    return Store(
        os.environ.get("SUDOKU_HOME")
        or platformdirs.user_data_path("sudoku-suite", appauthor=False)
    )


@contextmanager
def saved_games() -> Iterator[Store]:
    """Open the saved games for one command, and print their warnings at its end."""
    with open_store() as store:
        try:
            yield store
        finally:
            for warning in store.take_warnings():
                warn(warning)
