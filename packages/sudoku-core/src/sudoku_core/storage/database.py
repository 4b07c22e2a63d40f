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
from typing import Self, TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.files import StrPath
from sudoku_core.storage import copies
from sudoku_core.storage.copies import COMPANIONS, TROUBLE, cause
from sudoku_core.storage.schema import VERSION
from sudoku_core.storage.tables import Damage, Moves, Newer, Row, Tables
from sudoku_core.text import counted, printable

T = TypeVar("T")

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
            folder, why = printable(str(self._path.parent)), cause(self._outage)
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
                    copies.recovered(self._path, self._copy).close()  # raises if it is out of reach
                with closing(self._snapshot()) as db:
                    copies.write(db, Path(path))
                self._at_risk = False
        except Newer:
            raise StorageError(f"{self._path} is from a newer release") from None
        except TROUBLE as error:
            raise StorageError(f"{path}: {cause(error)}") from error

    def restore(self, path: StrPath) -> int:
        """Merge a backup into the store, and count the games that it added or took further.

        Nothing that the store has is overwritten. Trouble raises `StorageError`.
        """
        try:
            if not (file := Path(path)).is_file():
                raise StorageError(f"{path}: {'not a' if file.exists() else 'no such'} file")
            backup, sound = copies.read(file)
        except Newer:
            raise StorageError(f"{path} is from a newer release; upgrade to restore it") from None
        except TROUBLE as error:
            raise StorageError(f"{path}: {cause(error)}") from error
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
                    if not copies.is_damage(error):
                        raise
                    self._rebuild(error)
                    return self._on_file(work, write)
            except TROUBLE as error:
                if not self._outage:
                    self._warnings.append(self._outage_words(error))
                self._outage = error
                if not copies.is_lock(error):
                    self._disconnect()
                raise Outage(f"{self._path}: {cause(error)}") from error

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
        unsaved = f"Games cannot be saved in {self._path.parent} ({cause(error)})."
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
                with suppress(*TROUBLE), closing(copies.read(self._pending)[0]) as db:
                    self._put_unsaved(db)
                    copies.write(db, self._pending)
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
                with closing(copies.read(path)[0]) as source, db.transaction(write=True):
                    db.merge(source, newer=True)
                if remove and os.path.samestat(before, path.stat()):  # its program may still run
                    self._copy_is_behind = True
                    path.unlink()

    def _snapshot(self) -> Tables:
        """Return in memory all that there is: the file, what is pending, and what is unsaved."""
        try:
            db = copies.recovered(self._path, self._copy)
        except TROUBLE:
            db = Tables().migrated()
        with suppress(*TROUBLE):
            self._take_in_pending(db, remove=False)
        self._put_unsaved(db)
        return db

    # The copy

    def _write_copy(self, db: Tables) -> None:
        """Check the whole file and copy it. Want of room for that is no reason to stop saving."""
        with closing(copies.copy_of(db)) as copy, suppress(*TROUBLE):
            self._beside(".copy-journal").unlink(missing_ok=True)  # a kill can leave one
            copies.write(copy, self._copy)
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
            with closing(copies.copy_of(db, upgraded=False)) as old:
                if old.version() < VERSION:  # or else another window has upgraded it
                    copies.write(old, self._beside(f".version-{old.version()}"))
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
            with closing(copies.recovered(self._path, self._copy)) as db:
                if had_file:
                    copies.write(db, self._copy)
                aside = self._set_aside()
                copies.write(db, self._path)
                games = counted(len(db.select("1")), "game")
        if had_file or had_copy:
            source = "their last copy, with all else" if had_copy else "all"
            kept = f" The damaged file is kept as {aside}." if had_file else ""
            self._warnings.append(
                f"The saved games were damaged ({cause(error)}). "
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
