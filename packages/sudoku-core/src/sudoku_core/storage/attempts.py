"""The attempts at one puzzle, and which of them is still a first attempt."""

from __future__ import annotations

from sqlite3 import Connection

from sudoku_core.storage import rows
from sudoku_core.storage.rows import GameRow

_A_GLANCE_SECONDS = 60.0
"""An attempt with notes alone tells nothing, unless it lasts longer than this."""


def others(db: Connection, game: GameRow) -> list[GameRow]:
    """Return the other attempts at a game's puzzle, deleted ones among them."""
    return _others_where(db, game, "state != 'damaged'")


def looks(db: Connection, game: GameRow) -> list[GameRow]:
    """Return the games in which the puzzle was only looked at. They are not attempts."""
    return _others_where(db, game, "state = 'untouched'")


def next_number(db: Connection, game: GameRow) -> int:
    """Return the number that puts a game after all other attempts."""
    played = (other for other in others(db, game) if other["state"] != "untouched")
    return int(max([game["attempt"], *(other["attempt"] + 1 for other in played)]))


def number(db: Connection, game: GameRow) -> int:
    """Return the number of an attempt in play.

    A first attempt goes to the back once the player may have learnt something in another one.
    """
    overtaken = game["attempt"] == 1 and any(
        other["told"] or other["seconds"] > _A_GLANCE_SECONDS
        for other in others(db, game)
        if other["state"] != "untouched"
    )
    return next_number(db, game) if overtaken else int(game["attempt"])


def _others_where(db: Connection, game: GameRow, condition: str) -> list[GameRow]:
    where = f"puzzle = ? AND shape_key = ? AND uid != ? AND {condition}"
    return rows.select(db, where, game["puzzle"], game["shape_key"], game["uid"])
