"""The player's saved games, for a command that plays none."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from sudoku_cli.output import warn
from sudoku_core import StorageError
from sudoku_core.storage import Store


@contextmanager
def saved_games() -> Iterator[Store]:
    """Open the saved games for one command, and print their warnings at its end."""
    store = Store()
    try:
        yield store
    finally:
        store.close()
        for warning in store.take_warnings():
            warn(warning)
    if store.unsaved:
        raise StorageError("the change could not be saved")
