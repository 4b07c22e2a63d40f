"""Ways to make trouble for a store, and to look inside it."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from sudoku_core import Session
from sudoku_core.storage import Store
from tests.playing import installed


def sql(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


@contextmanager
def full_disk(_file=None):
    """Let no file grow, as on a full disk."""
    resource = pytest.importorskip("resource", reason="this needs a Unix")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def locked(file):
    """Hold the write lock, as another program might."""
    with closing(sqlite3.connect(file, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


def contents(home):
    """Return the wins' titles, the unfinished games' logs by title, and the settings."""
    with Store(home) as store:
        logs = {
            game.title: Session.resume(store, game.id, plugins=installed(), clock=float).game.log
            for game in store.unfinished()
        }
        return [win.title for win in store.history().wins], logs, store.settings()
