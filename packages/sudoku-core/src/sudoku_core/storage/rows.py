"""Games as rows: checking them, numbering their attempts, and putting them in without loss.

One rule, `put`, serves a restore, the end of an outage, a recovery, and two windows that went
different ways.
"""

from __future__ import annotations

import datetime
import json
import zlib
from collections.abc import Callable, Sequence
from sqlite3 import Connection
from typing import Any

from sudoku_core.storage.schema import Damage
from sudoku_core.storage.settings import named_values

Row = dict[str, Any]
Moves = Sequence[tuple[float, str]]

BAD_VALUE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What reading a value that we did not write can raise."""

_STATES = ("untouched", "open", "restarted", "won", "deleted", "damaged")
_A_GLANCE_SECONDS = 60.0  # an attempt with notes alone tells nothing, unless it lasts longer
_CELLS_OF_4X4 = 16  # there are so few such grids that two puzzles share a solution by chance


# Reading. SQLite does not notice damage inside a value, so each is tested.


def is_seconds(value: object) -> bool:
    return isinstance(value, float) and 0 <= value < 1e12


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _is_count(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < 2**62


_TEXTS = ("puzzle", "scoring", "mode", "uid", "shape", "shape_key", "variant", "source_columns")
_COUNTS = ("attempt", "turns", "blanks_left", "hinted", "revision")
_FLAGS = ("kept", "lost", "helped", "told", "moved", "proven")
_TESTS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_TEXTS, _is_text),
    **dict.fromkeys(_COUNTS + _FLAGS, _is_count),
    **dict.fromkeys(("seconds", "updated"), is_seconds),
    **dict.fromkeys(
        ("difficulty", "score_parts", "solution", "board"),
        lambda text: text is None or _is_text(text),
    ),
    "title": lambda title: isinstance(title, str),
    "par": lambda par: is_seconds(par) and par > 1e-6,
    "state": _STATES.__contains__,
    "day": datetime.date.fromisoformat,
    "score": lambda score: score is None or isinstance(score, int),
    "missed": lambda text: text is None or all(map(_is_text, json.loads(text))),
    "settings": lambda text: text == "{}" or named_values(json.loads(text)),
}


def select(db: Connection, where: str, *values: object) -> list[Row]:
    """Return the games that meet a condition, or raise `Damage`."""
    cursor = db.execute(f"SELECT * FROM games WHERE {where}", values)
    names = [column[0] for column in cursor.description]
    found = [dict(zip(names, row, strict=True)) for row in cursor]
    for row in found:
        if name := bad_column(row):
            raise Damage(f"the {name} of game {row['id']} is unreadable")
    return found


def bad_column(row: Row) -> str | None:
    for name, test in _TESTS.items():
        try:
            if not test(row[name]):
                return name
        except BAD_VALUE:
            return name
    return None


def find(db: Connection, uid: str) -> Row | None:
    return next(iter(select(db, "uid = ?", uid)), None)


def moves_of(db: Connection, game: Row) -> list[tuple[float, str]]:
    query = "SELECT at, move FROM moves WHERE game = ? ORDER BY number"
    return [(at, move) for at, move in db.execute(query, [game["id"]])]


# Attempts


def looks(db: Connection, game: Row) -> list[Row]:
    """Return the other games in which the puzzle was only looked at. They are not attempts."""
    where = "puzzle = ? AND shape_key = ? AND uid != ? AND state = 'untouched'"
    return select(db, where, game["puzzle"], game["shape_key"], game["uid"])


def attempt_of(db: Connection, game: Row) -> int:
    """Return the number of an attempt in play.

    A first attempt goes to the back once the player may have learnt something in another one.
    """
    others = _other_attempts(db, game) if game["attempt"] == 1 else []
    if any(other["told"] or other["seconds"] > _A_GLANCE_SECONDS for other in others):
        return _after(others, game)
    return int(game["attempt"])


def _after(others: list[Row], game: Row) -> int:
    return int(max([game["attempt"], *(other["attempt"] + 1 for other in others)]))


def _other_attempts(db: Connection, game: Row) -> list[Row]:
    """Return the other attempts at a puzzle, or at the same one with more givens or fewer."""
    where = "(puzzle = ? OR solution = ?) AND shape_key = ? AND uid != ?"
    solution = game["solution"] if len(game["puzzle"]) > _CELLS_OF_4X4 else None
    own = _given_cells(game)
    return [
        other
        for other in select(db, where, game["puzzle"], solution, game["shape_key"], game["uid"])
        if other["state"] not in ("untouched", "damaged")
        and (own <= _given_cells(other) or own > _given_cells(other))
    ]


def _given_cells(game: Row) -> set[int]:
    return {index for index, symbol in enumerate(game["puzzle"]) if symbol != "."}


# Writing


def merge(source: Connection, target: Connection, *, newer: bool) -> int:
    """Put one store's games and settings into another, and count the games that gained by it.

    Where both have a setting, or the same moves of a game, the target's stands unless the source
    is `newer`.
    """
    gained = 0
    for game in select(source, "1 ORDER BY id"):
        if newer or game["state"] != "untouched" or game["kept"]:
            before = target.total_changes
            put(target, game, moves_of(source, game), newer=newer)
            gained += target.total_changes > before and game["state"] != "deleted"
    put_settings(target, settings_of(source), newer=newer)
    return gained


def settings_of(db: Connection) -> dict[str, str]:
    return dict(db.execute("SELECT name, value FROM settings").fetchall())


def put_settings(db: Connection, values: dict[str, str], *, newer: bool = True) -> None:
    verb = "REPLACE" if newer else "INSERT OR IGNORE"
    db.executemany(f"{verb} INTO settings VALUES (?, ?)", values.items())


def put(db: Connection, game: Row, moves: Moves, *, newer: bool = True) -> Row:
    """Add a game, or the moves that the stored one lacks, and return the stored row.

    If each has moves that the other lacks, this one is added as a copy. The copy's name follows
    from where they part, so putting it again finds it.
    """
    while stored := find(db, game["uid"]):
        own = moves_of(db, stored)
        parting = next((new for new, old in zip(moves, own, strict=False) if new != old), None)
        is_other = any(stored[name] != game[name] for name in ("puzzle", "shape_key"))
        if parting or is_other or stored["state"] == "damaged" != game["state"]:
            game = game | {"uid": f"{game['uid']}+{zlib.crc32(repr(parting).encode()):x}"}
        elif len(moves) > len(own) or (newer and len(moves) == len(own)):
            return update(db, stored, game, moves[len(own) :], len(own))
        elif stored["state"] == "deleted" and game["state"] in ("open", "won") and not newer:
            return update(db, stored, {"state": "won" if stored["score_parts"] else "open"})
        else:
            return stored
    return add(db, game, moves)


def add(db: Connection, game: Row, moves: Moves) -> Row:
    """Add a game as the latest attempt at its puzzle, in place of mere looks at it."""
    for look in looks(db, game):
        db.execute("DELETE FROM games WHERE id = ?", [look["id"]])
    attempt = _after(_other_attempts(db, game), game)
    return insert(db, game | {"id": None, "attempt": attempt}, moves)


def insert(db: Connection, game: Row, moves: Moves) -> Row:
    """Add a row as it is. With None for its `id`, it gets the next one."""
    statement = f"INSERT INTO games ({', '.join(game)}) VALUES ({', '.join('?' * len(game))})"
    game = game | {"id": db.execute(statement, list(game.values())).lastrowid}
    _add_moves(db, game, moves, 0)
    return game


def update(db: Connection, stored: Row, columns: Row, more: Moves = (), first: int = 0) -> Row:
    """Give a stored game some new columns, and `more` moves, numbered from `first`."""
    game = stored | columns | {"id": stored["id"]}
    game |= {name: max(stored[name], game[name]) for name in ("attempt", "told")}
    game["missed"] = game["missed"] or stored["missed"]
    if not stored["score_parts"]:  # a win keeps its rank
        game["attempt"] = attempt_of(db, game)
    if changes := {name: value for name, value in game.items() if value != stored[name]}:
        db.execute(
            f"UPDATE games SET {', '.join(f'{name} = ?' for name in changes)} WHERE id = ?",
            [*changes.values(), stored["id"]],
        )
    _add_moves(db, game, more, first)
    return game


def _add_moves(db: Connection, game: Row, moves: Moves, first: int) -> None:
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(game["id"], number, at, move) for number, (at, move) in enumerate(moves, first)],
    )
