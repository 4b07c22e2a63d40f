"""Backup files. One is a store like any other, so later releases read it by the same migrations."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from sqlite3 import Connection

from sudoku_core.errors import StorageError
from sudoku_core.storage.file import copies
from sudoku_core.storage.file.connections import TROUBLE, Newer, cause


def write(db: Connection, path: Path) -> None:
    """Write a backup, or raise `StorageError`."""
    if os.path.lexists(path):
        raise StorageError(f"{path} exists already, and a backup overwrites nothing")
    try:
        copies.write(db, path)
    except TROUBLE as error:
        raise StorageError(f"{path}: {cause(error)}") from error


def read(path: Path, warn: Callable[[str], None]) -> Connection:
    """Return a backup in memory, or what is left of a damaged one, or raise `StorageError`."""
    try:
        if not path.is_file():
            raise StorageError(f"{path}: {'not a' if path.exists() else 'no such'} file")
        if not copies.may_be_a_store(path):
            raise _no_backup(path)
        db, sound = copies.read(path)
    except Newer:
        raise StorageError(f"{path} is from a newer release; upgrade to restore it") from None
    except TROUBLE as error:
        raise StorageError(f"{path}: {cause(error)}") from error
    if not sound:
        if not db.execute("SELECT 1 FROM games").fetchone():
            db.close()
            raise _no_backup(path)
        warn(f"{path} is damaged. The games that could be read are restored.")
    return db


def _no_backup(path: Path) -> StorageError:
    return StorageError(f"{path} is not a backup of Sudoku games, or none can be read")
