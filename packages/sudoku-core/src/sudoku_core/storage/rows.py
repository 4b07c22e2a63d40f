"""What a row of the games table may hold. SQLite does not notice a flipped bit in a value."""

from __future__ import annotations

import datetime
import json
import sqlite3
from collections.abc import Callable, Mapping
from typing import Any

from sudoku_core.storage.settings import named_values

GameRow = dict[str, Any]

BAD_VALUE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What reading a value that we did not write can raise."""

_STATES = ("untouched", "open", "restarted", "won", "deleted", "damaged")
_MOST_SECONDS = 1e12


class Damage(sqlite3.DatabaseError):
    """SQLite can read the file, but it is not as we left it."""


def is_seconds(value: object) -> bool:
    return isinstance(value, float) and 0 <= value < _MOST_SECONDS


def _is_text(value: object) -> bool:
    return isinstance(value, str)


def _is_count(value: object) -> bool:
    return isinstance(value, int) and 0 <= value < 2**62


def _is_names(text: str) -> bool:
    return all(isinstance(name, str) for name in json.loads(text))


def _or_null(test: Callable[[Any], object]) -> Callable[[Any], object]:
    return lambda value: value is None or test(value)


# Each column's test, and what stands in for a damaged value.
_COLUMNS: dict[str, tuple[Callable[[Any], object], object]] = {
    "puzzle": (_is_text, ""),
    "title": (_is_text, ""),
    "attempt": (_is_count, 2),
    "difficulty": (_or_null(_is_text), None),
    "par": (lambda par: is_seconds(par) and par > 1e-6, 7.5),
    "scoring": (_is_text, "none"),
    "state": (_STATES.__contains__, "open"),
    "turns": (_is_count, 0),
    "seconds": (is_seconds, 0.0),
    "updated": (is_seconds, 0.0),
    "day": (datetime.date.fromisoformat, "1970-01-01"),
    "blanks_left": (_is_count, 0),
    "mode": (_is_text, ""),
    "hinted": (_is_count, 0),
    "score": (_or_null(lambda score: isinstance(score, int)), None),
    "score_parts": (_or_null(_is_text), None),
    "missed": (_or_null(lambda text: _is_text(text) and _is_names(text)), None),
    "uid": (_is_text, ""),
    "revision": (_is_count, 0),
    "shape": (_is_text, ""),
    "shape_key": (_is_text, ""),
    "variant": (_is_text, ""),
    "solution": (_or_null(_is_text), None),
    "kept": (_is_count, 0),
    "board": (_or_null(_is_text), None),
    "settings": (lambda text: text == "{}" or named_values(json.loads(text)), "{}"),
    "lost": (_is_count, 0),
    "helped": (_is_count, 1),
    "told": (_is_count, 1),
}


def select(db: sqlite3.Connection, where: str, *values: object) -> list[GameRow]:
    """Return the games that meet a condition, or raise `Damage`."""
    found = [dict(row) for row in db.execute(f"SELECT * FROM games WHERE {where}", values)]
    for row in found:
        if bad := _bad_columns(row):
            raise Damage(f"the {bad[0]} of game {row['id']} is unreadable")
    return found


def mended(row: Mapping[str, Any]) -> GameRow | None:
    """Return a row with stand-ins for its damaged values, or None if its puzzle is lost."""
    bad = _bad_columns(row)
    if "puzzle" in bad:
        return None
    game = {**row, **{name: _COLUMNS[name][1] for name in bad}}
    if "state" in bad and game["score_parts"]:
        game["state"] = "won"
    if bad:
        game["attempt"] = max(2, game["attempt"])  # figures in doubt must not rank
    return game


def _bad_columns(row: Mapping[str, Any]) -> list[str]:
    bad = []
    for name, (test, _) in _COLUMNS.items():
        try:
            if not test(row[name]):
                bad.append(name)
        except BAD_VALUE:
            bad.append(name)
    return bad
