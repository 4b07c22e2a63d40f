"""Whole stores, read from a file into memory and written from memory to a file."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection, Row
from typing import Any

from sudoku_core.storage import codec, merging, rows, schema
from sudoku_core.storage.file import connections
from sudoku_core.storage.file.connections import TROUBLE, Newer, blank, connect, transaction

_PAGE = 4096
_PAGE_COUNT = slice(28, 32)  # in SQLite's header
_MOST_GAPS = 1000  # unreadable games in a row, after which no more are looked for


def copy_of(source: Connection, *, thorough: bool = True) -> Connection:
    """Return a store's copy in memory, brought up to this version, or raise `Damage`.

    Unless it is `thorough`, it looks for damage only as opening a store does.
    """
    if not source.in_transaction:
        with transaction(source):  # takes the lock, for which `backup` would wait for ever
            return copy_of(source, thorough=thorough)
    copy = connect(":memory:")
    try:
        source.backup(copy)
        connections.check(copy)
        connections.migrate(copy)
        if thorough:
            connections.check_pages(copy)
            rows.select(copy, "1")
    except BaseException:
        copy.close()
        raise
    return copy


def may_be_a_store(path: Path) -> bool:
    """Say whether a file has a store's length or its first bytes, and so is worth a rescue."""
    size = path.stat().st_size
    if size % _PAGE == 0:
        return size > 0
    with path.open("rb") as file:
        return file.read(6) == b"SQLite"


def read(path: Path) -> tuple[Connection, bool]:
    """Return in memory all that can be read of a file, and whether it is sound."""
    # The last way takes no lock and makes no other file, but misses what those beside it hold.
    in_use = any(Path(f"{path}{suffix}").exists() for suffix in connections.COMPANIONS)
    for way in ("mode=ro", "immutable=1") if in_use else ("immutable=1",):
        try:
            uri = f"{connections.uri_of(path.absolute())}?{way}"
            with closing(connect(uri, uri=True)) as source:
                return copy_of(source), True
        except Newer:
            raise
        except TROUBLE as error:
            if connections.is_damage(error, path):
                break
    return rescue(path), False


def write(db: Connection, path: Path, *, durable: bool = True) -> None:
    """Write a store to a file, which is then either whole or as it was."""
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        draft.touch()  # a missing folder gets a better message from this than from SQLite
        with closing(connect(draft)) as target:
            target.execute("PRAGMA journal_mode = OFF")
            target.execute(f"PRAGMA synchronous = {'FULL' if durable else 'OFF'}")
            db.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def rescue(path: Path) -> Connection:
    """Return in memory the games and settings that a damaged file still holds.

    SQLite reads nothing when the header or the schema is damaged. Both are on the first page, and
    every store has its tables on the same pages, so a copy is given an empty store's first page.
    """
    import tempfile

    rescued = blank()
    with tempfile.TemporaryDirectory() as folder:
        mended = Path(folder) / path.name
        write(rescued, mended, durable=False)
        first = bytearray(mended.read_bytes()[:_PAGE])
        shutil.copyfile(path, mended)
        pages = mended.stat().st_size // _PAGE + 1
        first[_PAGE_COUNT] = max(pages, int.from_bytes(first[_PAGE_COUNT])).to_bytes(4)
        with mended.open("r+b") as file:
            file.write(first)
            file.truncate(int.from_bytes(first[_PAGE_COUNT]) * _PAGE)
        with closing(connect(mended)) as source:
            source.text_factory = lambda text: text.decode(errors="replace")
            _copy_readable(source, rescued)
    return rescued


def _copy_readable(source: Connection, target: Connection) -> None:
    for row in _games(source):
        game, moves = rows.mended(row), list(_moves(source, row["id"]))
        if game and game["state"] != "won" and game["turns"] != len(moves):
            game |= {"turns": len(moves), "board": None}  # it goes on from its last sound move
        # A win stays in the history even if it cannot be replayed.
        if game and (moves or game["state"] == "won"):
            merging.insert(target, game, moves)
    target.execute(schema.FILL_VERSION_2)
    for name, value in _until_damage(source, "SELECT name, value FROM settings"):
        if isinstance(name, str) and isinstance(value, str):
            target.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", [name, value])


def _games(source: Connection) -> Iterator[Mapping[str, Any]]:
    """Yield the rows that a scan reaches, and then those that a search by number finds."""
    found = {row["id"]: row for row in _until_damage(source, "SELECT * FROM games NOT INDEXED")}
    number = gap = 0
    while gap < _MOST_GAPS:
        number += 1
        if number not in found:
            rest = _until_damage(source, "SELECT * FROM games WHERE id = ?", number)
            found |= {row["id"]: row for row in rest}
        gap = 0 if number in found else gap + 1
    return (dict(found[number]) for number in sorted(found))


def _moves(source: Connection, game_id: int) -> Iterator[tuple[float, str]]:
    """Yield a game's moves up to the first that is missing or unreadable."""
    query = "SELECT number, at, move FROM moves WHERE game = ? ORDER BY number"
    with suppress(*rows.BAD_VALUE):
        for expected, (number, at, move) in enumerate(_until_damage(source, query, game_id)):
            if number != expected or not rows.is_seconds(at) or not isinstance(move, str):
                return
            codec.decode(move)
            yield at, move


def _until_damage(source: Connection, query: str, *values: object) -> Iterator[Row]:
    with suppress(*TROUBLE, MemoryError):
        yield from source.execute(query, values)
