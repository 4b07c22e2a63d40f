"""Whole stores, copied from a file into memory and from memory to a file."""

from __future__ import annotations

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, nullcontext, suppress
from pathlib import Path

from sudoku_core.files import replacing
from sudoku_core.storage import tables
from sudoku_core.storage.schema import VERSION
from sudoku_core.storage.tables import Damage, Newer, Row, Tables
from sudoku_core.text import printable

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


def is_lock(error: Exception) -> bool:
    return _code(error) in _LOCKED


def is_damage(error: Exception) -> bool:
    """Say whether an error comes from what is in a file. The others may pass with time."""
    if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_READONLY:
        return True  # permissions are checked before, so it is the header that forbids writing
    passing = _code(error) in (*_LOCKED, *_DISK_FAULTS, *_FORBIDDEN)
    return not (passing or isinstance(error, Newer | OSError | sqlite3.ProgrammingError))


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def cause(error: Exception) -> str:
    """Return an error in words for the player."""
    if isinstance(error, UnicodeDecodeError):
        return "a name in it is unreadable"
    return printable(str(getattr(error, "strerror", None) or error)[:100])


def copy_of(source: Tables, *, upgraded: bool = True) -> Tables:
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


def write(db: Tables, path: Path) -> None:
    """Write a store to a file for its owner alone, which is then either whole or as it was."""
    with replacing(path, private=True) as draft, closing(Tables(draft)) as target:
        target.execute("PRAGMA journal_mode = OFF")
        target.execute("PRAGMA synchronous = OFF")  # `replacing` waits for the disk
        db.backup(target)
        target.execute("PRAGMA journal_mode = DELETE")


def read(path: Path) -> tuple[Tables, bool]:
    """Return in memory all that can be read of a file, and whether it is sound."""
    if not path.exists():
        return Tables().migrated(), False
    # The second way takes no lock and makes no other file, but misses what those beside it hold.
    in_use = any(Path(f"{path}{suffix}").exists() for suffix in COMPANIONS)
    with suppress(*TROUBLE):
        if in_use:
            return _read(path, "mode=ro")
    return _read(path, "immutable=1")


def _read(path: Path, way: str) -> tuple[Tables, bool]:
    with closing(Tables(path, way)) as source:
        try:
            return copy_of(source), True
        except TROUBLE as error:
            if not is_damage(error):
                raise
        return _salvaged(source), False


def recovered(path: Path, copy: Path) -> Tables:
    """Return a store in memory. If it is not sound, that is its `copy` and what can be read."""
    left, sound = read(path)
    if sound:
        return left
    with closing(left):
        db, _ = read(copy)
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
