"""Connections to a store: opening, checking and upgrading one, and telling its errors apart."""

from __future__ import annotations

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path, PurePath
from sqlite3 import Connection
from urllib.parse import quote

from sudoku_core.storage import schema
from sudoku_core.storage.file.disks import is_local
from sudoku_core.storage.rows import Damage
from sudoku_core.text import printable

# Python raises UnicodeDecodeError when SQLite's own message quotes a damaged schema.
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)
COMPANIONS = ("-wal", "-shm", "-journal")  # what SQLite adds to the name for its other files

_PAGES_CHECKED_WHOLE = 500  # about 10 ms; in a larger file the moves are checked as they are read
_FAR_AHEAD = 256  # such a version that is one bit from ours was made by that bit, not a release
_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_OUT_OF_REACH = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOLFS,
    sqlite3.SQLITE_PERM,
)


class Newer(sqlite3.Error):
    """The file was made by a later release."""


def is_lock(error: Exception) -> bool:
    return _code(error) in _LOCKED


def is_damage(error: Exception, path: Path) -> bool:
    """Say whether an error comes from what is in a file. The others may pass with time."""
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY:
        # One byte of the header also makes a file read-only.
        files = (Path(f"{path}{suffix}") for suffix in ("", *COMPANIONS))
        return all(os.access(file, os.W_OK) for file in (path.parent, *files) if file.exists())
    passing = _code(error) in (*_LOCKED, *_OUT_OF_REACH, sqlite3.SQLITE_READONLY)
    return not (passing or isinstance(error, Newer | OSError | sqlite3.ProgrammingError))


def cause(error: Exception) -> str:
    """Return an error in words for the player."""
    if isinstance(error, UnicodeDecodeError):
        return "a name in it is unreadable"
    return printable(str(getattr(error, "strerror", None) or error)[:100])


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def connect(name: str | Path, *, wait: float = 0.0, uri: bool = False) -> Connection:
    db = sqlite3.connect(name, timeout=wait, isolation_level=None, check_same_thread=False, uri=uri)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    return db


def uri_of(path: PurePath) -> str:
    """Return an absolute path as a URI with no host: SQLite refuses the one in a UNC path's."""
    name = path.as_posix()
    return "file://" + quote(os.fsencode(name if name.startswith("/") else f"/{name}"), safe="/:")


def open_file(path: Path, wait: float, *, checked: bool) -> Connection:
    """Open a store for writing. Only one that is sound and ours is changed at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.exists() and not os.access(path, os.W_OK):
        # SQLite would leave read-only files beside it, which outlast the cure.
        raise PermissionError(errno.EACCES, "the file is read-only")
    db, local = connect(path, wait=wait), is_local(path.parent)
    try:
        if not local:
            db.execute("PRAGMA locking_mode = EXCLUSIVE")  # reads a WAL with no shared memory
        with transaction(db):
            if not checked:
                check(db)
        if local:
            _write_ahead(db)
        else:
            db.execute("PRAGMA journal_mode = DELETE")
            db.execute("PRAGMA locking_mode = NORMAL")
        db.execute("PRAGMA synchronous = NORMAL")
        migrate(db)
    except BaseException:
        close(db)
        raise
    return db


def _write_ahead(db: Connection) -> None:
    """Make a commit one write with no wait for the disk. It survives a kill at once."""
    try:
        db.execute("PRAGMA journal_mode = WAL")
    except sqlite3.OperationalError as error:
        if not is_lock(error):  # the plain journal is as safe, and serves until the next start
            raise


def close(db: Connection) -> None:
    """Close a connection, and leave all that it wrote in the one file if that can be done."""
    try:
        db.execute("PRAGMA writable_schema = ON")  # which lets SQLite past a damaged schema
        db.execute("PRAGMA wal_checkpoint")
    except TROUBLE:
        pass
    db.close()


@contextmanager
def transaction(db: Connection, *, write: bool = False) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        version_of(db)
        yield


def version_of(db: Connection) -> int:
    """Return a store's version, or raise `Newer` or `Damage`."""
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    flipped = any((version ^ own).bit_count() == 1 for own in range(1, schema.VERSION + 1))
    if version < 0 or (version > _FAR_AHEAD and flipped):
        raise Damage(f"there is no version {version}")
    if version > schema.VERSION:
        raise Newer("a newer release has upgraded the file")
    return version


def migrate(db: Connection) -> None:
    """Bring a store up to this version, wholly or not at all."""
    if version_of(db) < schema.VERSION:
        with transaction(db, write=True):
            _upgrade(db, schema.VERSION)


def _upgrade(db: Connection, version: int) -> None:
    for statements in schema.MIGRATIONS[version_of(db) : version]:
        for statement in statements:
            db.execute(statement)
    db.execute(f"PRAGMA user_version = {version}")


def check(db: Connection) -> None:
    """Raise `Damage` unless a file is empty, or a sound store of some version."""
    version = version_of(db)
    if version == 0:
        if db.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damage("it is another program's database")
    elif _columns(db) != _columns_of_version(version):
        raise Damage("its tables are not as they were made")
    else:
        (pages,) = db.execute("PRAGMA page_count").fetchone()
        check_pages(db, "1" if pages <= _PAGES_CHECKED_WHOLE else "games")


def check_pages(db: Connection, scope: str = "1") -> None:
    """Raise `Damage` at SQLite's first finding, in the table `scope` or else in the whole file."""
    (finding,) = db.execute(f"PRAGMA integrity_check({scope})").fetchone()
    if finding != "ok":
        raise Damage(finding.splitlines()[-1])


def _columns(db: Connection) -> list[tuple[object, ...]]:
    tables = ("games", "moves", "settings")
    return [tuple(row) for table in tables for row in db.execute(f"PRAGMA table_info({table})")]


@cache
def _columns_of_version(version: int) -> list[tuple[object, ...]]:
    with closing(connect(":memory:")) as db:
        _upgrade(db, version)
        return _columns(db)


def blank() -> Connection:
    """Return an empty store in memory."""
    db = connect(":memory:")
    migrate(db)
    return db
