"""The store that stands in while the file cannot be written.

It is a copy in memory, so games, lists and settings work as ever. What changes in it is merged
into the file when the outage ends. Meanwhile the changes also go, where that is possible, to a
waiting file beside the store, which the next start takes in if this program ends first.
"""

from __future__ import annotations

import os
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection

from sudoku_core.storage import merging
from sudoku_core.storage.file import copies
from sudoku_core.storage.file.connections import TROUBLE, Newer, blank, transaction


class Spare:
    """`whole` says that it began with all the stored games, and not with none."""

    def __init__(self, path: Path, file: Connection | None) -> None:
        self._waiting = waiting_file(path, os.urandom(8).hex())
        self._changes = blank()
        copy = _copy(path, file)
        self.db, self.whole = copy or blank(), copy is not None
        for waiting in _waiting_files(path):
            with suppress(*TROUBLE):
                _take_in(waiting, self.db)
        self.db.execute("PRAGMA temp_store = MEMORY")
        self.db.execute("CREATE TEMP TABLE changed (name TEXT)")
        for table, key in (("games", "uid"), ("settings", "name")):
            for event in ("INSERT", "UPDATE"):
                self.db.execute(
                    f"CREATE TEMP TRIGGER {table}_{event} AFTER {event} ON {table} BEGIN "
                    f"INSERT INTO changed SELECT new.{key} EXCEPT SELECT name FROM changed; END"
                )

    def merge_into(self, target: Connection) -> None:
        """Give another store the games and settings that changed here."""
        changed = {name for (name,) in self.db.execute("SELECT name FROM changed")}
        merging.merge(self.db, target, newer=True, only=changed)

    def keep_waiting(self) -> None:
        """Write the changes beside the store, if there is room."""
        if os.access(self._waiting.parent, os.W_OK):
            with suppress(*TROUBLE):
                with transaction(self._changes, write=True):
                    self._changes.execute("DELETE FROM games")
                    self.merge_into(self._changes)
                copies.write(self._changes, self._waiting, durable=False)

    def discard(self) -> None:
        """End, once the file has the changes."""
        self.db.close()
        self._changes.close()
        with suppress(OSError):
            self._waiting.unlink()


def waiting_file(path: Path, name: str) -> Path:
    return path.with_name(f"{path.name}.waiting-{name}")


def take_in_waiting(path: Path, db: Connection) -> None:
    """Merge the waiting files into their store. Doing it twice does no harm."""
    for waiting in _waiting_files(path):
        try:
            before = waiting.stat().st_mtime_ns
            _take_in(waiting, db)
            if waiting.stat().st_mtime_ns == before:  # its program may still be running
                waiting.unlink()
        except (OSError, Newer):
            continue  # another program took it first, or it is left for a later start


def _take_in(waiting: Path, db: Connection) -> None:
    with closing(copies.read(waiting)[0]) as source, transaction(db, write=True):
        merging.merge(source, db, newer=True)


def _waiting_files(path: Path) -> list[Path]:
    """Return the waiting files, the oldest first."""
    try:
        files = path.parent.glob(waiting_file(path, "*").name)
        return sorted(files, key=lambda file: file.stat().st_mtime)
    except OSError:
        return []


def _copy(path: Path, file: Connection | None) -> Connection | None:
    with suppress(*TROUBLE):
        if file:
            return copies.copy_of(file, thorough=False)
    with suppress(*TROUBLE):
        return copies.read(path)[0]
    return None
