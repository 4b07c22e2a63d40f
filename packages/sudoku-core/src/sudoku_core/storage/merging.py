"""Puts games into a store without losing a move of those that it has.

This one rule serves a restore, the end of an outage, the games rescued from a damaged file, and
two windows that went different ways.
"""

from __future__ import annotations

import zlib
from collections.abc import Collection, Sequence
from sqlite3 import Connection

from sudoku_core.storage import attempts, rows
from sudoku_core.storage.rows import GameRow

Moves = Sequence[tuple[float, str]]


def merge(
    source: Connection, target: Connection, *, newer: bool, only: Collection[str] | None = None
) -> int:
    """Put one store's games and settings into another, and count the games that gained by it.

    Where both have a setting, or the same moves of a game, the target's stands unless the source
    is `newer`. `only` names the games and settings to take.
    """
    gained = 0
    for uid, game_id in source.execute("SELECT uid, id FROM games ORDER BY id").fetchall():
        if only is None or uid in only:
            (game,) = rows.select(source, "id = ?", game_id)
            if newer or game["state"] != "untouched" or game["kept"]:
                before = target.total_changes
                put(target, game, moves_of(source, game_id), newer=newer)
                gained += target.total_changes > before and game["state"] != "deleted"
    settings = source.execute("SELECT name, value FROM settings")
    target.executemany(
        f"INSERT OR {'REPLACE' if newer else 'IGNORE'} INTO settings VALUES (?, ?)",
        [(name, value) for name, value in settings if only is None or name in only],
    )
    return gained


def put(db: Connection, game: GameRow, moves: Moves, *, newer: bool) -> GameRow:
    """Add a game, or the moves that the stored one lacks, and return the stored row.

    If each has moves that the other lacks, this one is added as a copy. The copy's name follows
    from where they part, so putting it again finds it.
    """
    while stored := find(db, game["uid"]):
        own = moves_of(db, stored["id"])
        parting = next((new for new, old in zip(moves, own, strict=False) if new != old), None)
        if parting or stored["state"] == "damaged" or not same_puzzle(stored, game):
            game = game | {"uid": f"{game['uid']}+{zlib.crc32(repr(parting).encode()):x}"}
        elif len(moves) > len(own) or (newer and len(moves) == len(own)):
            return update(db, stored, game, moves[len(own) :], len(own))
        elif stored["state"] == "deleted" and game["state"] == "open" and not newer:
            return update(db, stored, stored | {"state": "open"}, (), len(own))
        else:
            return stored
    return add(db, game, moves)


def add(db: Connection, game: GameRow, moves: Moves) -> GameRow:
    """Add a game as the latest attempt at its puzzle, in place of mere looks at it."""
    for look in attempts.looks(db, game):
        db.execute("DELETE FROM games WHERE id = ?", [look["id"]])
    return insert(db, game | {"attempt": attempts.next_number(db, game)}, moves)


def insert(db: Connection, game: GameRow, moves: Moves) -> GameRow:
    """Add a row as it is."""
    fields = {name: value for name, value in game.items() if name != "id"}
    cursor = db.execute(
        f"INSERT INTO games ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})",
        list(fields.values()),
    )
    _add_moves(db, cursor.lastrowid, moves, 0)
    return game | {"id": cursor.lastrowid}


def update(db: Connection, stored: GameRow, game: GameRow, more: Moves, first: int) -> GameRow:
    """Give a stored game the figures of `game`, and more moves, numbered from `first`."""
    game = stored | game | {"id": stored["id"]}
    game |= {name: max(stored[name], game[name]) for name in ("attempt", "told")}
    game["missed"] = game["missed"] or stored["missed"]
    if stored["state"] != "won":
        game["attempt"] = attempts.number(db, game)
    if changes := {name: value for name, value in game.items() if value != stored[name]}:
        db.execute(
            f"UPDATE games SET {', '.join(f'{name} = ?' for name in changes)} WHERE id = ?",
            [*changes.values(), stored["id"]],
        )
    _add_moves(db, stored["id"], more, first)
    return game


def find(db: Connection, uid: str) -> GameRow | None:
    return next(iter(rows.select(db, "uid = ?", uid)), None)


def same_puzzle(one: GameRow, other: GameRow) -> bool:
    return all(one[name] == other[name] for name in ("puzzle", "shape_key"))


def moves_of(db: Connection, game_id: int) -> list[tuple[float, str]]:
    query = "SELECT at, move FROM moves WHERE game = ? ORDER BY number"
    return [(at, move) for at, move in db.execute(query, [game_id])]


def _add_moves(db: Connection, game_id: int | None, moves: Moves, first: int) -> None:
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(game_id, number, at, move) for number, (at, move) in enumerate(moves, first)],
    )
