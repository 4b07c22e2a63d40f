"""The store's file, and what stands in for it when it is damaged or cannot be written.

Beside `games.sqlite3` lie these files, each a store in its own right:

- `.copy` was checked when play last ended, and gains each game as soon as that is over.
- `.pending` has what could not be written during an outage, for the next start to take in.
- `.version-N` is the store as it was before it was upgraded from version N.
- `.damaged-TIME` is a file that was set aside.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.storage import copies, rows, schema
from sudoku_core.storage.copies import COMPANIONS, TROUBLE, cause, is_damage
from sudoku_core.storage.schema import Damage, Newer, blank, connect, transaction
from sudoku_core.text import counted

T = TypeVar("T")

# Another window holds the lock for some milliseconds. A longer hold begins an outage, and then
# nothing waits at all.
_BUSY_SECONDS = 0.5
_REBUILD_SECONDS = 10.0  # how long another window may take to make or recover the file
_BYTES_CHECKED_AT_START = 2_000_000  # about 10 ms; a larger file's moves are checked at the end


class Outage(StorageError):
    """The file cannot be written at present."""


class Database:
    """Runs transactions, from any thread. Each outage and each damage is passed to `warn` once."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self.path = path.absolute()
        self._copy, self._pending = self._beside(".copy"), self._beside(".pending")
        self._warn = warn
        self._lock = threading.RLock()
        self._file: Connection | None = None
        self._inode: int | None = None  # of the file that was last opened
        self._copy_is_behind = False
        self._outage: Exception | None = None
        self._unsaved_games: dict[str, tuple[rows.Row, rows.Moves]] = {}
        self._unsaved_settings: dict[str, str] = {}
        self._at_risk = False  # some of the player's work is in no file at all
        self._try(lambda _: None)

    def read(self, work: Callable[[Connection], T]) -> T:
        """Do some reading. In an outage it sees what can be read, with the unsaved changes."""
        with self._lock:
            with suppress(Outage):
                return self._run(work)
            with closing(self.snapshot()) as db:
                return work(db)

    def write(self, work: Callable[[Connection], T]) -> T:
        """Do `work` in one transaction, or raise `Outage`. After a recovery it is done again."""
        return self._run(work, write=True)

    # Outages

    def hold(
        self,
        game: tuple[rows.Row, rows.Moves] | None = None,
        settings: dict[str, str] | None = None,
        *,
        precious: bool,
    ) -> None:
        """Keep a change until the outage ends. If it is `precious`, its loss is worth a warning."""
        with self._lock:
            self._unsaved_games |= {game[0]["uid"]: game} if game else {}
            self._unsaved_settings |= settings or {}
            self._write_pending(precious)

    def retry(self) -> None:
        """End an outage, if the file can be written again."""
        if self._has_unsaved:
            self._try(lambda _: None)

    def risk(self) -> str:
        """Return why some of the player's work is in no file, if there is such work."""
        with self._lock:
            self.retry()
            if self._at_risk:
                self._write_pending(precious=True)
            return cause(self._outage) if self._at_risk and self._outage else ""

    @property
    def _has_unsaved(self) -> bool:
        return bool(self._unsaved_games or self._unsaved_settings)

    def _put_unsaved(self, db: Connection) -> None:
        with transaction(db, write=True):
            for game, moves in self._unsaved_games.values():
                rows.put(db, game, moves)
            rows.put_settings(db, self._unsaved_settings)

    def _write_pending(self, precious: bool) -> None:
        self._at_risk |= precious
        if not isinstance(self._outage, Newer):
            with suppress(*TROUBLE), closing(copies.read(self._pending)[0]) as db:
                self._put_unsaved(db)
                copies.write(db, self._pending)
                self._at_risk = False

    def _take_in_pending(self, db: Connection, *, remove: bool) -> None:
        """Merge what any program has left pending. Doing it twice does no harm."""
        waiting = self.path.parent.glob(f"{self.path.name}.waiting-*")  # as version 2 names them
        for path in [*waiting, self._pending]:
            with suppress(FileNotFoundError, NotADirectoryError):
                before = path.stat()
                with closing(copies.read(path)[0]) as source, transaction(db, write=True):
                    rows.merge(source, db, newer=True)
                if remove and os.path.samestat(before, path.stat()):  # its program may still run
                    self._copy_is_behind = True
                    path.unlink()

    def snapshot(self) -> Connection:
        """Return in memory all that there is: the file, what is pending, and what is unsaved."""
        try:
            db = copies.recovered(self.path, self._copy)
        except TROUBLE:
            db = blank()
        with suppress(*TROUBLE):
            self._take_in_pending(db, remove=False)
        self._put_unsaved(db)
        return db

    # Copies

    def back_up(self, path: Path) -> None:
        """Write all that there is to a file, which keeps the unsaved work from being lost."""
        with self._lock:
            self.retry()
            if not self._has_unsaved:
                copies.recovered(self.path, self._copy).close()  # raises if it cannot be read
            with closing(self.snapshot()) as db:
                copies.write(db, path)
            self._at_risk = False

    def refresh_copy(self) -> None:
        """Check the whole file and copy it. If the check fails, the file is recovered instead."""
        self._try(self._write_copy)

    def add_to_copy(self, uid: str) -> None:
        """Give the copy a game that is over. However long the history, this takes no longer."""

        def add(db: Connection) -> None:
            if game := rows.find(db, uid):
                uri = f"{copies.uri_of(self._copy)}?mode=rw"
                try:
                    with closing(connect(uri, uri=True)) as copy, transaction(copy, write=True):
                        rows.put(copy, game, rows.moves_of(db, game))
                except (*TROUBLE, KeyError):
                    self._write_copy(db)

        self._try(add)

    def _write_copy(self, db: Connection) -> None:
        # Want of room for a copy is no reason to stop saving.
        with closing(copies.copy_of(db)) as copy, suppress(*TROUBLE):
            self._beside(".copy-journal").unlink(missing_ok=True)  # a kill can leave one
            copies.write(copy, self._copy)
            self._copy_is_behind = False

    def close(self) -> None:
        """Release the file, after a last try to end an outage, and with a fresh copy."""
        with self._lock:
            self.risk()
            if self._copy_is_behind:
                self.refresh_copy()
            self._disconnect()

    # The file

    def _try(self, work: Callable[[Connection], object]) -> None:
        with suppress(Outage):
            self._run(work)

    def _run(self, work: Callable[[Connection], T], write: bool = False) -> T:
        with self._lock:
            try:
                try:
                    return self._on_file(work, write)
                except TROUBLE as error:
                    if not is_damage(error):
                        raise
                    self._rebuild(error)
                    return self._on_file(work, write)
            except TROUBLE as error:
                if not self._outage:
                    self._warn(self._outage_words(error))
                self._outage = error
                if not copies.is_lock(error):
                    self._disconnect()
                raise Outage(f"{self.path}: {cause(error)}") from error

    def _on_file(self, work: Callable[[Connection], T], write: bool) -> T:
        db = self._connected()
        if self._has_unsaved:
            self._take_in_pending(db, remove=True)
            self._put_unsaved(db)
            self._unsaved_games, self._unsaved_settings = {}, {}
            self._outage, self._at_risk = None, False
            self._write_copy(db)
        changes = db.total_changes
        with transaction(db, write=write):
            result = work(db)
        if db.total_changes != changes:
            self._outage, self._copy_is_behind = None, True
        return result

    def _outage_words(self, error: Exception) -> str:
        if isinstance(error, Newer):
            return (
                f"{self.path} is from a newer release, and is left untouched. "
                "Games will not be saved until you upgrade."
            )
        return (
            f"Games cannot be saved in {self.path.parent} ({cause(error)}). "
            "Play goes on, and they will be saved as soon as they can be."
        )

    def _connected(self) -> Connection:
        wait = 0.0 if self._outage else _BUSY_SECONDS
        if self._file and not self._is_replaced():
            self._file.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
            return self._file
        self._disconnect()
        self._inode = self._inode_now()
        if self._inode is None:
            self._rebuild(Damage("the file is missing"))
            self._inode = self._inode_now()
        if not self._is_writable():
            raise PermissionError("it is read-only")
        db = connect(f"{copies.uri_of(self.path)}?mode=rw", wait=wait, uri=True)
        try:
            self._prepare(db)
        except BaseException:
            db.close()
            raise
        self._file = db
        return db

    def _prepare(self, db: Connection) -> None:
        """Check a file that was just opened. Only one that is sound and ours is changed at all."""
        with transaction(db):
            schema.check(db, "games" if self.path.stat().st_size > _BYTES_CHECKED_AT_START else "")
        with suppress(OSError):  # some disks have no permissions
            self._make_private()
        # A write-ahead log that two processes share can be corrupted before SQLite 3.51.3.
        db.execute("PRAGMA journal_mode = DELETE")
        if schema.version_of(db) < schema.VERSION:
            with closing(copies.copy_of(db, upgraded=False)) as old:
                if (version := schema.version_of(old)) < schema.VERSION:  # or another window did it
                    copies.write(old, self._beside(f".version-{version}"))
        schema.migrate(db)
        self._take_in_pending(db, remove=True)
        if self._copy_is_behind or not self._copy.exists():
            self._write_copy(db)

    def _make_private(self) -> None:
        """Keep the store's files from other users, and the folder too if it holds nothing else."""
        names = list(self.path.parent.iterdir())
        ours = [path for path in names if self.path.name in path.name]
        for path in [*ours, self.path.parent] if ours == names else ours:
            if (mode := path.stat().st_mode) & 0o077:
                path.chmod(mode & 0o700)

    def _rebuild(self, error: Exception) -> None:
        """Make the file from its copy and what can be read of it. A kill on the way loses none."""
        self._disconnect()  # Windows renames no open file
        self.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        self._beside(".lock").touch(0o600)
        with closing(connect(self._beside(".lock"), wait=_REBUILD_SECONDS)) as lock:
            lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
            if self._is_replaced():  # another window has done it
                return
            had_file, had_copy = self.path.exists(), self._copy.exists()
            with closing(copies.recovered(self.path, self._copy)) as db:
                if had_file:
                    copies.write(db, self._copy)
                aside = self._set_aside()
                copies.write(db, self.path)
                games = counted(len(rows.select(db, "1")), "game")
        if had_file or had_copy:
            source = "their last copy, with all else" if had_copy else "all"
            kept = f" The damaged file is kept as {aside}." if had_file else ""
            self._warn(
                f"The saved games were damaged ({cause(error)}). "
                f"Restoring from {source} that could be read gave {games}.{kept}"
            )

    def _set_aside(self) -> str:
        stem = f"{self.path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        aside = next(name for name in names if not Path(name).exists())
        for suffix in (*COMPANIONS, ""):
            with suppress(FileNotFoundError):
                self._beside(suffix).rename(aside + suffix)
                Path(aside + suffix).chmod(0o600)
        return aside

    def _beside(self, suffix: str) -> Path:
        return Path(f"{self.path}{suffix}")

    def _is_writable(self) -> bool:
        paths = (self.path.parent, self.path, *map(self._beside, COMPANIONS))
        return all(os.access(path, os.W_OK) or not path.exists() for path in paths)

    def _is_replaced(self) -> bool:
        """Say whether the file was moved or deleted, as by another window that found it damaged."""
        return self._inode_now() != self._inode

    def _inode_now(self) -> int | None:
        try:
            return self.path.stat().st_ino
        except FileNotFoundError:
            return None

    def _disconnect(self) -> None:
        if self._file:
            self._file.close()
            self._file = None
