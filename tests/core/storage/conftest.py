import os
import sqlite3
from contextlib import suppress

import pytest

from sudoku_core.storage import Store, database
from sudoku_core.storage.tables import Tables


@pytest.fixture
def store(sudoku_home):
    with Store(sudoku_home) as store:
        yield store


@pytest.fixture
def file(sudoku_home):
    sudoku_home.mkdir(exist_ok=True)
    return sudoku_home / "games.sqlite3"


@pytest.fixture(autouse=True)
def _short_waits(monkeypatch):
    """Wait little for a lock, and not at all for the disk, which only a power cut would show."""
    connect = Tables.__init__

    def connect_without_syncing(db, *arguments, **options):
        connect(db, *arguments, **options)
        with suppress(sqlite3.Error):  # a damaged or locked file is for the store to find
            db.execute("PRAGMA synchronous = OFF")

    monkeypatch.setattr(Tables, "__init__", connect_without_syncing)
    monkeypatch.setattr(os, "fsync", lambda _: None)
    monkeypatch.setattr(database, "_BUSY_SECONDS", 0.01)
