"""The store's file, and what stands in for it when it is damaged or cannot be written.

Beside `games.sqlite3` lie these files, each a store in its own right:

- `.copy` was checked when play last ended, and gains each game as soon as that is over.
- `.pending` has what could not be written during an outage, for the next start to take in.
- `.version-N` is the store as it was before it was upgraded from version N.
- `.damaged-TIME` is a file that was set aside.
"""

from __future__ import annotations

import json
import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, nullcontext, suppress
from itertools import count
from pathlib import Path
from typing import Self, TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.files import StrPath, replacing
from sudoku_core.storage import tables
from sudoku_core.storage.tables import VERSION, Damage, Moves, Newer, Row, Tables
from sudoku_core.text import counted, printable

T = TypeVar("T")

# Python raises UnicodeDecodeError when SQLite's own message quotes a damaged schema.
TROUBLE = (sqlite3.Error, OSError, UnicodeDecodeError)
COMPANIONS = ("-wal", "-shm", "-journal")  # what SQLite adds to the name for its other files

_LOCKED = (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_PROTOCOL)
_DISK_FAULTS = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_NOLFS)
_FORBIDDEN = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_PERM, sqlite3.SQLITE_READONLY)
_MOST_GAPS = 1000  # unreadable games in a row, after which no more are looked for
_BAD_MOVES = """
    SELECT game FROM moves WHERE NOT json_valid(move)
    AND game NOT IN (SELECT id FROM games WHERE state = 'damaged')
"""
# Another window holds the lock for some milliseconds. A longer hold begins an outage, and then
# nothing waits at all.
_BUSY_SECONDS = 0.5
_REBUILD_SECONDS = 10.0  # how long another window may take to make or recover the file
_BYTES_CHECKED_AT_START = 2_000_000  # about 10 ms; a larger file's moves are checked at the end


class Outage(StorageError):
    """The file cannot be written at present."""


class Database:
    """Runs transactions, from any thread. Each outage and each damage leaves one warning."""

    def __init__(self, path: Path) -> None:
        self._path = path.absolute()
        self._copy, self._pending = self._beside(".copy"), self._beside(".pending")
        self._warnings: list[str] = []
        self._lock = threading.RLock()
        self._file: Tables | None = None
        self._inode: int | None = None  # of the file that was last opened
        self._copy_is_behind = False
        self._outage: Exception | None = None
        self._unsaved_games: dict[str, tuple[Row, Moves]] = {}
        self._unsaved_settings: dict[str, str] = {}
        self._at_risk = False  # some of the player's work is in no file at all
        self._try(Tables.version)

    def take_warnings(self) -> list[str]:
        """Return what the player should be told, once."""
        self._retry()
        warnings, self._warnings = self._warnings, []
        return [printable(warning) for warning in warnings]

    @property
    def unsaved(self) -> str:
        """A sentence if quitting now would lose moves or drafts. A `backup` keeps them."""
        with self._lock:
            self._retry()
            if self._at_risk:
                self._hold(precious=True)
            if not (self._at_risk and self._outage):
                return ""
            folder, why = printable(str(self._path.parent)), _cause(self._outage)
            return f"Your latest moves are unsaved: {folder} cannot be written ({why})."

    def close(self) -> None:
        """Release the file, after a last try to end an outage, and with a fresh copy."""
        with self._lock:
            if not self.unsaved and self._copy_is_behind:
                self._try(self._write_copy)
            self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Backups. One is a store like any other, so later releases read it by the same migrations.

    def backup(self, path: StrPath) -> None:
        """Write all that is stored, or yet to be, to a new file, or raise `StorageError`."""
        if os.path.lexists(path):
            raise StorageError(f"{path} exists already, and a backup overwrites nothing")
        try:
            with self._lock:
                if not self._retry():
                    _recovered(self._path, self._copy).close()  # raises if it is out of reach
                with closing(self._snapshot()) as db:
                    _write_file(db, Path(path))
                self._at_risk = False
        except Newer:
            raise StorageError(f"{self._path} is from a newer release") from None
        except TROUBLE as error:
            raise StorageError(f"{path}: {_cause(error)}") from error

    def restore(self, path: StrPath) -> int:
        """Merge a backup into the store, and count the games that it added or took further.

        Nothing that the store has is overwritten. Trouble raises `StorageError`.
        """
        try:
            if not (file := Path(path)).is_file():
                raise StorageError(f"{path}: {'not a' if file.exists() else 'no such'} file")
            backup, sound = _read_file(file)
        except Newer:
            raise StorageError(f"{path} is from a newer release; upgrade to restore it") from None
        except TROUBLE as error:
            raise StorageError(f"{path}: {_cause(error)}") from error
        with closing(backup):
            if not (sound or backup.select("1 LIMIT 1")):
                raise StorageError(f"{path} is not a backup of Sudoku games, or none can be read")
            gained = self._run(lambda db: db.merge(backup, newer=False), write=True)
        if not sound:
            self._warnings.append(f"{path} is damaged. The games that could be read are restored.")
        self._try(self._write_copy)
        return gained

    # Transactions

    def _read(self, work: Callable[[Tables], T]) -> T:
        """Do some reading. In an outage it sees what can be read, with the unsaved changes."""
        with self._lock:
            with suppress(Outage):
                return self._run(work)
            with closing(self._snapshot()) as db:
                return work(db)

    def _try(self, work: Callable[[Tables], object], write: bool = False) -> bool:
        """Do some work unless there is an outage, and say whether it was done."""
        with suppress(Outage):
            self._run(work, write)
            return True
        return False

    def _run(self, work: Callable[[Tables], T], write: bool = False) -> T:
        """Do `work` in one transaction, or raise `Outage`. After a recovery it is done again."""
        with self._lock:
            try:
                try:
                    return self._on_file(work, write)
                except TROUBLE as error:
                    if not _is_damage(error):
                        raise
                    self._rebuild(error)
                    return self._on_file(work, write)
            except TROUBLE as error:
                if not self._outage:
                    self._warnings.append(self._outage_words(error))
                self._outage = error
                if _code(error) not in _LOCKED:
                    self._disconnect()
                raise Outage(f"{self._path}: {_cause(error)}") from error

    def _on_file(self, work: Callable[[Tables], T], write: bool) -> T:
        db = self._connected()
        if self._unsaved_games or self._unsaved_settings:
            self._take_in_pending(db, remove=True)
            self._put_unsaved(db)
            self._unsaved_games, self._unsaved_settings = {}, {}
            self._outage, self._at_risk = None, False
            self._write_copy(db)
        changes = db.total_changes
        with db.transaction(write=write):
            result = work(db)
        if db.total_changes != changes:
            self._outage, self._copy_is_behind = None, True
        return result

    # Outages

    def _outage_words(self, error: Exception) -> str:
        if isinstance(error, Newer):
            untouched = f"{self._path} is from a newer release, and is left untouched."
            return f"{untouched} Games will not be saved until you upgrade."
        unsaved = f"Games cannot be saved in {self._path.parent} ({_cause(error)})."
        return f"{unsaved} Play goes on, and they will be saved as soon as they can be."

    def _retry(self) -> bool:
        """End an outage if the file can be written again, and say if changes are still unsaved."""
        if self._unsaved_games or self._unsaved_settings:
            self._try(Tables.version)
        return bool(self._unsaved_games or self._unsaved_settings)

    def _hold(self, *games: tuple[Row, Moves], settings: Row | None = None, precious: bool) -> None:
        """Keep a change until the outage ends. If it is `precious`, its loss is worth a warning."""
        with self._lock:
            self._unsaved_games |= {row["uid"]: (row, moves) for row, moves in games}
            self._unsaved_settings |= settings or {}
            self._at_risk |= precious
            if not isinstance(self._outage, Newer):
                with suppress(*TROUBLE), closing(_read_file(self._pending)[0]) as db:
                    self._put_unsaved(db)
                    _write_file(db, self._pending)
                    self._at_risk = False

    def _put_unsaved(self, db: Tables) -> None:
        with db.transaction(write=True):
            for game, moves in self._unsaved_games.values():
                db.put(game, moves)
            db.put_settings(self._unsaved_settings)

    def _take_in_pending(self, db: Tables, *, remove: bool) -> None:
        """Merge what any program has left pending. Doing it twice does no harm."""
        waiting = self._path.parent.glob(f"{self._path.name}.waiting-*")  # as version 2 names them
        for path in [*waiting, self._pending]:
            with suppress(FileNotFoundError, NotADirectoryError):
                before = path.stat()
                with closing(_read_file(path)[0]) as source, db.transaction(write=True):
                    db.merge(source, newer=True)
                if remove and os.path.samestat(before, path.stat()):  # its program may still run
                    self._copy_is_behind = True
                    path.unlink()

    def _snapshot(self) -> Tables:
        """Return in memory all that there is: the file, what is pending, and what is unsaved."""
        try:
            db = _recovered(self._path, self._copy)
        except TROUBLE:
            db = Tables().migrated()
        with suppress(*TROUBLE):
            self._take_in_pending(db, remove=False)
        self._put_unsaved(db)
        return db

    # The copy

    def _write_copy(self, db: Tables) -> None:
        """Check the whole file and copy it. Want of room for that is no reason to stop saving."""
        with closing(_copy_of(db)) as copy, suppress(*TROUBLE):
            self._beside(".copy-journal").unlink(missing_ok=True)  # a kill can leave one
            _write_file(copy, self._copy)
            self._copy_is_behind = False

    def _add_to_copy(self, db: Tables, uid: str) -> None:
        """Give the copy a game that is over. However long the history, this takes no longer."""
        if game := db.find(uid):
            try:
                with closing(Tables(self._copy)) as copy, copy.transaction(write=True):
                    copy.put(game, db.moves(game))
            except (*TROUBLE, KeyError):
                self._write_copy(db)

    # The file

    def _connected(self) -> Tables:
        wait = 0.0 if self._outage else _BUSY_SECONDS
        if self._file and self._inode == self._inode_now():  # or another window set it aside
            self._file.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
            return self._file
        self._disconnect()
        self._inode = self._inode_now()
        if self._inode is None:
            self._rebuild(Damage("the file is missing"))
            self._inode = self._inode_now()
        paths = (self._path.parent, self._path, *map(self._beside, COMPANIONS))
        if not all(os.access(path, os.W_OK) or not path.exists() for path in paths):
            raise PermissionError("it is read-only")
        db = Tables(self._path, wait=wait)
        try:
            self._prepare(db)
        except BaseException:
            db.close()
            raise
        self._file = db
        return db

    def _prepare(self, db: Tables) -> None:
        """Check a file that was just opened. Only one that is sound and ours is changed at all."""
        with db.transaction():
            db.check("games" if self._path.stat().st_size > _BYTES_CHECKED_AT_START else "")
        with suppress(OSError):  # some disks have no permissions
            self._make_private()
        # A write-ahead log that two processes share can be corrupted before SQLite 3.51.3.
        db.execute("PRAGMA journal_mode = DELETE")
        if db.version() < VERSION:
            with closing(_copy_of(db, upgraded=False)) as old:
                if old.version() < VERSION:  # or else another window has upgraded it
                    _write_file(old, self._beside(f".version-{old.version()}"))
        self._take_in_pending(db.migrated(), remove=True)
        if self._copy_is_behind or not self._copy.exists():
            self._write_copy(db)

    def _make_private(self) -> None:
        """Keep the store's files from other users, and the folder too if it holds nothing else."""
        names = list(self._path.parent.iterdir())
        ours = [path for path in names if self._path.name in path.name]
        for path in [*ours, self._path.parent] if ours == names else ours:
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)

    def _rebuild(self, error: Exception) -> None:
        """Make the file from its copy and what can be read of it. A kill on the way loses none."""
        self._disconnect()  # Windows renames no open file
        self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._beside(".lock").touch(0o600)
        with closing(Tables(self._beside(".lock"), wait=_REBUILD_SECONDS)) as lock:
            lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
            if self._inode != self._inode_now():  # another window has done it
                return
            had_file, had_copy = self._path.exists(), self._copy.exists()
            with closing(_recovered(self._path, self._copy)) as db:
                if had_file:
                    _write_file(db, self._copy)
                aside = self._set_aside()
                _write_file(db, self._path)
                games = counted(len(db.select("1")), "game")
        if had_file or had_copy:
            source = "their last copy, with all else" if had_copy else "all"
            kept = f" The damaged file is kept as {aside}." if had_file else ""
            self._warnings.append(
                f"The saved games were damaged ({_cause(error)}). "
                f"Restoring from {source} that could be read gave {games}.{kept}"
            )

    def _set_aside(self) -> str:
        stem = f"{self._path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        aside = next(name for name in names if not Path(name).exists())
        for suffix in (*COMPANIONS, ""):
            with suppress(FileNotFoundError):
                self._beside(suffix).rename(aside + suffix).chmod(0o600)
        return aside

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self._path}{suffix}")

    def _inode_now(self) -> int | None:
        with suppress(FileNotFoundError):
            return self._path.stat().st_ino
        return None

    def _disconnect(self) -> None:
        if self._file:
            self._file.close()
            self._file = None


def _is_damage(error: Exception) -> bool:
    """Say whether an error comes from what is in a file. The others may pass with time."""
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY:
        return True  # permissions are checked before, so it is the header that forbids writing
    passing = _code(error) in (*_LOCKED, *_DISK_FAULTS, *_FORBIDDEN)
    return not (passing or isinstance(error, Newer | OSError | sqlite3.ProgrammingError))


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def _cause(error: Exception) -> str:
    """Return an error in words for the player."""
    if isinstance(error, UnicodeDecodeError):
        return "a name in it is unreadable"
    return printable(str(getattr(error, "strerror", None) or error)[:100])


# Whole stores, copied from a file into memory and from memory to a file


def _copy_of(source: Tables, *, upgraded: bool = True) -> Tables:
    """Return a store in memory, or raise `Damage`. Only an `upgraded` one's values are tested."""
    copy = Tables()
    try:
        # This takes the lock, for which `backup` would wait for ever.
        with nullcontext() if source.in_transaction else source.transaction():
            source.backup(copy)
        copy.check()
        copy.execute(f"PRAGMA user_version = {copy.version()}")  # a trial of writing
        if upgraded:
            copy.migrated().select("1")
            if bad := copy.execute(_BAD_MOVES).fetchone():
                raise Damage(f"a move of game {bad[0]} is unreadable")
    except BaseException:
        copy.close()
        raise
    return copy


def _write_file(db: Tables, path: Path) -> None:
    """Write a store to a file for its owner alone, which is then either whole or as it was."""
    with replacing(path, private=True) as draft, closing(Tables(draft)) as target:
        target.execute("PRAGMA journal_mode = OFF")
        target.execute("PRAGMA synchronous = OFF")  # `replacing` waits for the disk
        db.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def _read_file(path: Path) -> tuple[Tables, bool]:
    """Return in memory all that can be read of a file, and whether it is sound."""
    if not path.exists():
        return Tables().migrated(), False
    # The second way takes no lock and makes no other file, but misses what those beside it hold.
    in_use = any(Path(f"{path}{suffix}").exists() for suffix in COMPANIONS)
    with suppress(*TROUBLE):
        if in_use:
            return _read_in(path, "mode=ro")
    return _read_in(path, "immutable=1")


def _read_in(path: Path, way: str) -> tuple[Tables, bool]:
    with closing(Tables(path, way)) as source:
        try:
            return _copy_of(source), True
        except TROUBLE as error:
            if not _is_damage(error):
                raise
        return _salvaged(source), False


def _recovered(path: Path, copy: Path) -> Tables:
    """Return a store in memory. If it is not sound, that is its `copy` and what can be read."""
    left, sound = _read_file(path)
    if sound:
        return left
    with closing(left):
        db, _ = _read_file(copy)
        with db.transaction(write=True):
            for game in left.select("1 ORDER BY id"):
                # A win is over, so if the two differ, it is the damaged one that has changed.
                known = db.find(game["uid"])
                if not (known and known["score_parts"]):
                    db.put(game, left.moves(game))
            db.put_settings(left.settings())
    return db


def _salvaged(source: Tables) -> Tables:
    """Return a damaged file's sound games, each up to its last sound move, and its settings."""
    version = 0
    with suppress(*TROUBLE):
        source.execute("PRAGMA writable_schema = ON")  # lets SQLite into a file that is cut short
        own = source.columns()
        version = next((n for n in range(VERSION, 0, -1) if own == tables.columns_of(n)), 0)
    if not version:
        return Tables().migrated()
    db = Tables().migrated(version)
    for game in _games(source):
        moves = list(_moves(source, game))
        # A win stays in the history even if it cannot be replayed.
        if len(moves) != game["turns"] and game["state"] != "won":
            game |= {"turns": len(moves)} | ({"board": None} if version > 1 else {})
        with suppress(sqlite3.IntegrityError):
            db.insert(game, moves)
    for name, value in _until_damage(source, "SELECT name, value FROM settings"):
        with suppress(*tables.BAD_VALUE, sqlite3.IntegrityError):
            json.loads(value)
            db.put_settings({name: value})
    rows = db.migrated().execute("SELECT * FROM games")
    bad = [row["id"] for row in rows if tables.bad_column(dict(row))]
    db.executemany("DELETE FROM games WHERE id = ?", zip(bad))
    return db


def _games(source: Tables) -> Iterator[Row]:
    """Yield the rows that a scan reaches, and those beyond the damage that are found by number."""
    found = {row["id"]: row for row in _until_damage(source, "SELECT * FROM games NOT INDEXED")}
    number = gap = 0
    while gap < _MOST_GAPS:
        number += 1
        if number not in found:
            rest = _until_damage(source, "SELECT * FROM games WHERE id = ?", number)
            found |= {row["id"]: row for row in rest}
        gap = 0 if number in found else gap + 1
    return (dict(found[number]) for number in sorted(found))


def _moves(source: Tables, game: Row) -> Iterator[tuple[float, str]]:
    query = "SELECT number, at, move FROM moves WHERE game = ? AND json_valid(move) ORDER BY number"
    for expected, (number, at, move) in enumerate(_until_damage(source, query, game["id"])):
        if number != expected or not tables.is_seconds(at):
            return
        yield at, move


def _until_damage(source: Tables, query: str, *values: object) -> Iterator[sqlite3.Row]:
    with suppress(*TROUBLE, MemoryError):
        yield from source.execute(query, values)
