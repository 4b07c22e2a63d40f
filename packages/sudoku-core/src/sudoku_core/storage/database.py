"""The SQLite file: opening it, and keeping it safe when it is damaged, newer or unwritable."""

from __future__ import annotations

import sqlite3
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.storage.schema import MIGRATIONS, VERSION

T = TypeVar("T")

_BUSY_SECONDS = 2.0


class _Newer(Exception):
    """The file was made by a later release."""


class _Foreign(sqlite3.DatabaseError):
    """The file is a database, but not ours."""


class Database:
    """Runs transactions. Each trouble is passed to `warn` once."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path = path
        self._warn = warn
        self._warned = False
        self._inode: int | None = None
        self._connection = self._open()

    def run(self, work: Callable[[sqlite3.Connection], T], *, write: bool = False) -> T:
        """Do `work` in one transaction, or raise `StorageError`."""
        try:
            try:
                return _transaction(self._connection, work, write)
            except sqlite3.DatabaseError as error:
                if not _is_damage(error):
                    raise
                # Moved first, since closing would write to the file.
                damaged, self._connection = self._connection, self._replacement(error)
                damaged.close()
                return _transaction(self._connection, work, write)
        except sqlite3.Error as error:
            self._cannot_save(error)
            raise StorageError(f"{self._path}: {error}") from error

    def close(self) -> None:
        self._connection.close()

    def _open(self, replace_damaged: bool = True) -> sqlite3.Connection:
        try:
            return self._connect()
        except _Newer:
            self._warned = True
            self._warn(
                f"{self._path} is from a newer release, and is left untouched. "
                "Games will not be saved until you upgrade."
            )
            return _in_memory()
        except (sqlite3.Error, OSError) as error:
            if replace_damaged and _is_damage(error):
                return self._replacement(error)
            self._cannot_save(error)
            return _in_memory(self._path)

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=_BUSY_SECONDS, isolation_level=None)
        try:
            self._inode = self._path.stat().st_ino
            if _version(connection) > VERSION:
                raise _Newer
            _migrate(connection)
            _write_ahead(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _replacement(self, error: Exception) -> sqlite3.Connection:
        """Set the damaged file aside, and start a new one."""
        stem = f"{self._path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        aside, number = stem, 1
        while Path(aside).exists():
            number += 1
            aside = f"{stem}-{number}"
        try:
            # Another window may have replaced the file already.
            if self._path.stat().st_ino == self._inode:
                for suffix in ("-wal", "-shm", ""):
                    with suppress(FileNotFoundError):
                        Path(f"{self._path}{suffix}").rename(aside + suffix)
                self._warn(f"The saved games are damaged ({error}). They are kept as {aside}.")
        except OSError as failure:
            self._cannot_save(failure)
            return _in_memory()
        return self._open(replace_damaged=False)

    def _cannot_save(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            cause = getattr(error, "strerror", None) or error
            self._warn(f"Games cannot be saved in {self._path.parent} ({cause}). Play goes on.")


def _transaction(
    connection: sqlite3.Connection, work: Callable[[sqlite3.Connection], T], write: bool
) -> T:
    connection.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with connection:
        if _version(connection) > VERSION:
            raise sqlite3.OperationalError("a newer release has upgraded the file")
        return work(connection)


def _version(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _migrate(connection: sqlite3.Connection) -> None:
    def upgrade(connection: sqlite3.Connection) -> None:
        version = _version(connection)  # read again under the lock
        if version <= 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise _Foreign("it is another program's database")
        for statements in MIGRATIONS[max(0, version) :]:
            for statement in statements:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {VERSION}")

    connection.row_factory = sqlite3.Row
    connection.execute("PRAGMA foreign_keys = ON")
    if _version(connection) < VERSION:
        _transaction(connection, upgrade, write=True)


def _write_ahead(connection: sqlite3.Connection) -> None:
    """Make a commit one write with no wait for the disk. It survives a kill at once."""
    deadline = time.monotonic() + _BUSY_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode = WAL")
            connection.execute("PRAGMA synchronous = NORMAL")
            return
        except sqlite3.OperationalError as error:
            # This pragma does not wait for another window's lock by itself.
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _in_memory(original: Path | None = None) -> sqlite3.Connection:
    """Return a store that lasts until exit, with the games of `original` if they can be read."""
    for options in ("mode=ro", "immutable=1") if original else ():
        assert original
        connection = sqlite3.connect(":memory:", isolation_level=None)
        with suppress(sqlite3.Error):
            uri = f"{original.absolute().as_uri()}?{options}"
            with closing(sqlite3.connect(uri, uri=True, timeout=0)) as source:
                if _version(source) <= VERSION:
                    source.backup(connection)
                    _migrate(connection)
                    return connection
        connection.close()
    connection = sqlite3.connect(":memory:", isolation_level=None)
    _migrate(connection)
    return connection


def _is_damage(error: Exception) -> bool:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    if code == sqlite3.SQLITE_ERROR:
        return str(error).startswith(("no such table", "no such column", "unsupported file"))
    return isinstance(error, _Foreign) or code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
