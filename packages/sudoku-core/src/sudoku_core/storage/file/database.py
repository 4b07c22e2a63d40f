"""Runs work on the store's file, or on a spare while the file is out of use."""

from __future__ import annotations

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from sudoku_core.errors import StorageError
from sudoku_core.storage import schema
from sudoku_core.storage.file import connections, copies
from sudoku_core.storage.file.connections import COMPANIONS, TROUBLE, Newer, transaction
from sudoku_core.storage.file.spare import Spare, take_in_waiting, waiting_file

T = TypeVar("T")

# Another window holds the lock for a millisecond or so. A longer hold begins an outage, and then
# nothing waits at all. At the start the wait is longer, as another window may be migrating.
_BUSY_SECONDS = 0.1
_BUSY_SECONDS_AT_START = 0.5


class Database:
    """Runs transactions, from any thread. Each outage and each damage is passed to `warn` once."""

    def __init__(self, path: Path, warn: Callable[[str], None]) -> None:
        self._path = path.absolute()
        self._warn = warn
        self._lock = threading.RLock()
        self._file: Connection | None = None
        self._inode: int | None = None  # of the file that was last opened
        self._checked = False
        self._spare: Spare | None = None
        self._rescued: Connection | None = None  # from a damaged file, until that is set aside
        self._closed = False
        self._run(lambda _: None, False, _BUSY_SECONDS_AT_START)

    @property
    def saving(self) -> bool:
        """Whether changes reach the file."""
        return self._spare is None

    def run(
        self, work: Callable[[Connection], T], *, write: bool = False, or_fail: bool = False
    ) -> T:
        """Do `work` in one transaction. It is done again if the file fails under it.

        With `or_fail`, an outage raises `StorageError` rather than leave the work to the spare.
        """
        with self._lock:
            return self._run(work, write, _BUSY_SECONDS if self.saving else 0.0, or_fail)

    def retry(self) -> None:
        """End an outage, if the file can be written again."""
        if not self.saving:
            with suppress(StorageError):
                self.run(lambda _: None)

    def copy(self) -> Connection:
        """Return all of the store in memory, or raise `StorageError`."""
        with self._lock:
            copy = self.run(copies.copy_of)
            if self._spare and not self._spare.whole:
                copy.close()
                raise StorageError(f"{self._path} cannot be read")
            return copy

    def close(self) -> None:
        """Release the file, after a last try to end an outage."""
        with self._lock:
            self._closed = True
            self.retry()
            self._disconnect()

    def _run(
        self, work: Callable[[Connection], T], write: bool, wait: float, or_fail: bool = False
    ) -> T:
        try:
            try:
                return self._on_file(work, write, wait)
            except TROUBLE as error:
                if not connections.is_damage(error, self._path):
                    raise
                self._set_aside(error)
                return self._on_file(work, write, wait)
        except TROUBLE as error:
            if or_fail:
                raise StorageError(f"{self._path}: {connections.cause(error)}") from error
            return self._on_spare(work, write, error)
        finally:
            if self._closed:
                self._disconnect()

    def _on_file(self, work: Callable[[Connection], T], write: bool, wait: float) -> T:
        db = self._connected(wait)
        if self._spare:
            with transaction(db, write=True):
                db.execute(f"PRAGMA user_version = {schema.VERSION}")  # the least write, as a trial
            with transaction(db, write=True):
                self._spare.merge_into(db)
            self._spare.discard()
            self._spare = None
        with transaction(db, write=write):
            return work(db)

    def _on_spare(self, work: Callable[[Connection], T], write: bool, error: Exception) -> T:
        if self._spare is None:
            self._spare = Spare(self._path, self._file)
            self._warn(self._outage(error))
        if not connections.is_lock(error):
            self._disconnect()
        try:
            with transaction(self._spare.db, write=write):
                result = work(self._spare.db)
        except TROUBLE as failure:
            raise StorageError(f"{self._path}: {failure}") from failure
        if write and not isinstance(error, Newer):
            self._spare.keep_waiting()
        return result

    def _outage(self, error: Exception) -> str:
        if isinstance(error, Newer):
            return (
                f"{self._path} is from a newer release, and is left untouched. "
                "Games will not be saved until you upgrade."
            )
        return (
            f"Games cannot be saved in {self._path.parent} ({connections.cause(error)}). "
            "Play goes on, and they will be saved as soon as they can be."
        )

    def _connected(self, wait: float) -> Connection:
        if self._replaced():
            self._disconnect()
            self._checked = False
        if self._file:
            self._file.execute(f"PRAGMA busy_timeout = {round(wait * 1000)}")
            return self._file
        self._inode = self._inode_now()
        db = connections.open_file(self._path, wait, checked=self._checked)
        self._inode, self._checked = self._inode_now(), True
        try:
            take_in_waiting(self._path, db)
        except BaseException:
            connections.close(db)
            raise
        self._file = db
        return db

    def _replaced(self) -> bool:
        """Whether the file was moved or deleted, as by another window that found it damaged."""
        return self._inode_now() != self._inode

    def _inode_now(self) -> int | None:
        try:
            return self._path.stat().st_ino
        except OSError:
            return None

    def _disconnect(self) -> None:
        if self._file:
            connections.close(self._file)
            self._file = None

    def _set_aside(self, error: Exception) -> None:
        """Rename a damaged file. Its games are put in waiting first, so a kill loses none."""
        self._disconnect()  # Windows renames no open file
        self._checked = False
        waiting = waiting_file(self._path, "rescued")
        if not (self._replaced() or (self._rescued and waiting.exists())):
            self._rescued = self._rescued or copies.rescue(self._path)
            copies.write(self._rescued, waiting)
        if not self._replaced():
            aside = self._free_name()
            for suffix in (*COMPANIONS, ""):
                with suppress(FileNotFoundError):
                    Path(f"{self._path}{suffix}").rename(aside + suffix)
            self._warn(
                f"The saved games are damaged ({connections.cause(error)}). Those that could be "
                f"read are carried over, and the file is kept as {aside}."
            )
        if self._rescued:
            self._rescued.close()
            self._rescued = None

    def _free_name(self) -> str:
        stem = f"{self._path}.damaged-{time.strftime('%Y%m%d-%H%M%S')}"
        names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        return next(name for name in names if not Path(name).exists())
