"""One store, in a file or in memory: its versions and checks, and how games go in without loss.

One rule, `Tables.put`, serves a restore, the end of an outage, a recovery, and two windows that
went different ways.
"""

from __future__ import annotations

import datetime
import json
import os
import sqlite3
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from sudoku_core.play.protocols import named_values

Row = dict[str, Any]
Moves = Sequence[tuple[float, str]]

BAD_VALUE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What reading a value that we did not write can raise."""

_FAR_AHEAD = 256  # such a version was made by damage, not by a release
_STATES = ("untouched", "open", "restarted", "won", "deleted", "damaged")
_A_GLANCE_SECONDS = 60.0  # an attempt with notes alone tells nothing, unless it lasts longer
_CELLS_OF_4X4 = 16  # there are so few such grids that two puzzles share a solution by chance

# Gives rows of version 1 what version 2 keeps beside them. Their `uid` follows from the row, so
# that two copies of one old store agree on it. An old win keeps its rank unless a hint told a step.
_FILL_VERSION_2 = """
    UPDATE games SET
        uid = id || '-' || attempt || '-' || puzzle,
        helped = hinted > 0 OR EXISTS (
            SELECT 1 FROM moves WHERE game = id AND move LIKE '["hinted",{"stage":2%'
        ),
        told = EXISTS (
            SELECT 1 FROM moves WHERE game = id AND (
                move LIKE '["enter"%' OR move LIKE '["hinted"%' OR move LIKE '["rewind"%'
            )
        )
    WHERE uid = ''
"""

_COLUMNS_OF_VERSION_2 = (
    "uid TEXT NOT NULL DEFAULT ''",  # names the game in every copy of the store
    "revision INTEGER NOT NULL DEFAULT 0",  # random, and drawn again whenever moves are added
    "shape TEXT NOT NULL DEFAULT ''",  # JSON of the regions and rules; empty for a classic grid
    "shape_key TEXT NOT NULL DEFAULT ''",  # a digest of them: with `puzzle`, it names the puzzle
    "variant TEXT NOT NULL DEFAULT ''",  # what the history calls them, such as killer
    "solution TEXT",  # as one line, so that opening needs no search; NULL from version 1
    "kept INTEGER NOT NULL DEFAULT 0",  # listed as unfinished even while untouched
    # Functions of the log:
    "board TEXT",  # the digits as one line; NULL from version 1, until the game is listed
    "settings TEXT NOT NULL DEFAULT '{}'",  # JSON of the plugin settings that it ranks by
    "lost INTEGER NOT NULL DEFAULT 0",
    "helped INTEGER NOT NULL DEFAULT 0",  # it took a hint or any other help
    "told INTEGER NOT NULL DEFAULT 0",  # it may have told the player something of the solution
)

_COLUMNS_OF_VERSION_3 = (
    "moved INTEGER NOT NULL DEFAULT 0",  # the player has done more than look
    "proven INTEGER NOT NULL DEFAULT 1",  # or else `solution` is the setter's word, or NULL
    "source_columns TEXT NOT NULL DEFAULT '[]'",  # JSON of the rest of the puzzle's row in a table
)

# The states are also deleted and damaged. A lost game that was played to the end is "won" with
# `lost` set.
# A released step never changes: add another, and keep a store of the old version as a fixture.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        """
        CREATE TABLE games (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            puzzle TEXT NOT NULL,          -- the givens as one line
            title TEXT NOT NULL,
            attempt INTEGER NOT NULL,      -- from 1, for this puzzle
            difficulty TEXT,               -- NULL until rated
            par REAL NOT NULL,             -- expected seconds a cell
            scoring TEXT NOT NULL,
            state TEXT NOT NULL,           -- untouched, open, restarted or won
            turns INTEGER NOT NULL,        -- the number of its rows in moves
            seconds REAL NOT NULL,         -- the clock, which may be past the last move
            updated REAL NOT NULL,         -- Unix time
            day TEXT NOT NULL,             -- the player's local date at the last move
            -- Functions of the log, kept so that lists need not replay it:
            blanks_left INTEGER NOT NULL,
            mode TEXT NOT NULL,            -- the most revealing feedback strategy used
            hinted INTEGER NOT NULL,       -- cells that hints filled
            score INTEGER,                 -- NULL until won, or with no scoring
            score_parts TEXT,              -- JSON [[name, points], ...], once won
            missed TEXT                    -- JSON [technique, ...], once reviewed
        )
        """,
        "CREATE INDEX games_by_puzzle ON games (puzzle)",
        "CREATE INDEX games_by_state ON games (state, updated)",
        """
        CREATE TABLE moves (
            game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
            number INTEGER NOT NULL,       -- from 0
            at REAL NOT NULL,              -- seconds on the game's clock
            move TEXT NOT NULL,            -- JSON [kind, {field: value}]
            PRIMARY KEY (game, number)
        ) WITHOUT ROWID
        """,
        "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID",
    ),
    (
        *(f"ALTER TABLE games ADD COLUMN {column}" for column in _COLUMNS_OF_VERSION_2),
        _FILL_VERSION_2,
        "CREATE INDEX games_by_uid ON games (uid)",
    ),
    (
        *(f"ALTER TABLE games ADD COLUMN {column}" for column in _COLUMNS_OF_VERSION_3),
        "UPDATE games SET moved = state != 'untouched'",
        # A deleted game leaves the history too, and these losses are to stay in it.
        "UPDATE games SET state = 'restarted' WHERE state = 'deleted' AND lost",
        "CREATE INDEX games_by_solution ON games (solution)",
    ),
)
VERSION = len(MIGRATIONS)


class Damage(sqlite3.DatabaseError):
    """SQLite can read the file, but it is not as we left it."""


class Newer(sqlite3.Error):
    """The file was made by a later release."""


class Tables(sqlite3.Connection):
    """A connection to a store, by default a new one in memory. `way` is the query of its URI."""

    def __init__(self, path: Path | None = None, way: str = "mode=rw", wait: float = 0.0) -> None:
        uri = f"{uri_of(path.absolute())}?{way}" if path else ":memory:"
        super().__init__(uri, timeout=wait, isolation_level=None, check_same_thread=False, uri=True)
        self.row_factory = sqlite3.Row
        self.execute("PRAGMA foreign_keys = ON")

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[None]:
        self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        with self:
            self.version()
            yield

    # Versions and checks

    def version(self) -> int:
        """Return the store's version, or raise `Newer` or `Damage`."""
        version = int(self.execute("PRAGMA user_version").fetchone()[0])
        if not 0 <= version < _FAR_AHEAD:
            raise Damage(f"there is no version {version}")
        if version > VERSION:
            raise Newer("it is from a newer release")
        return version

    def migrated(self, version: int = VERSION) -> Tables:
        """Bring the store up to a version, wholly or not at all."""
        if self.version() < version:
            with self.transaction(write=True):
                for statements in MIGRATIONS[self.version() : version]:
                    for statement in statements:
                        self.execute(statement)
                self.execute(f"PRAGMA user_version = {version}")
        return self

    def check(self, table: str = "") -> None:
        """Raise `Damage` unless this is a store with sound pages, in one `table` or in all."""
        version = self.version()
        if not self.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise Damage("the file is empty")
        if version == 0:
            raise Damage("it is another program's database")
        if self.columns() != columns_of(version):
            raise Damage("its tables are not as they were made")
        (finding,) = self.execute(f"PRAGMA integrity_check({table or 1})").fetchone()
        if finding != "ok":
            raise Damage(finding.splitlines()[-1])

    def columns(self) -> list[tuple[object, ...]]:
        tables = ("games", "moves", "settings")
        return [tuple(row) for name in tables for row in self.execute(f"PRAGMA table_info({name})")]

    # Reading

    def select(self, where: str, *values: object) -> list[Row]:
        """Return the games that meet a condition, or raise `Damage`."""
        cursor = self.execute(f"SELECT * FROM games WHERE {where}", values)
        names = [column[0] for column in cursor.description]
        found = [dict(zip(names, row, strict=True)) for row in cursor]
        for row in found:
            if name := bad_column(row):
                raise Damage(f"the {name} of game {row['id']} is unreadable")
        return found

    def find(self, uid: str) -> Row | None:
        return next(iter(self.select("uid = ?", uid)), None)

    def moves(self, game: Row) -> Moves:
        query = "SELECT at, move FROM moves WHERE game = ? ORDER BY number"
        return [(at, move) for at, move in self.execute(query, [game["id"]])]

    def settings(self) -> dict[str, str]:
        return dict(self.execute("SELECT name, value FROM settings").fetchall())

    # Attempts

    def looks(self, game: Row) -> list[Row]:
        """Return the other games in which the puzzle was only looked at. They are not attempts."""
        where = "puzzle = ? AND shape_key = ? AND uid != ? AND state = 'untouched'"
        return self.select(where, game["puzzle"], game["shape_key"], game["uid"])

    def attempt(self, game: Row, is_new: bool = False) -> int:
        """Return the number of an attempt in play, or of a new one, which follows all others.

        A first attempt goes to the back once the player may have learnt something in another one.
        The same puzzle with more givens or fewer is no other puzzle.
        """
        if game["attempt"] > 1 and not is_new:
            return int(game["attempt"])
        where = "(puzzle = ? OR solution = ?) AND shape_key = ? AND uid != ?"
        solution = game["solution"] if len(game["puzzle"]) > _CELLS_OF_4X4 else None
        own = _given_cells(game)
        alike = self.select(where, game["puzzle"], solution, game["shape_key"], game["uid"])
        others = [
            other
            for other in alike
            if other["state"] not in ("untouched", "damaged")
            and (own <= _given_cells(other) or own > _given_cells(other))
        ]
        behind = is_new or any(row["told"] or row["seconds"] > _A_GLANCE_SECONDS for row in others)
        return int(max([game["attempt"], *(row["attempt"] + 1 for row in others if behind)]))

    # Writing

    def merge(self, source: Tables, *, newer: bool) -> int:
        """Take in another store's games and settings, and count the games that gained by it.

        Where both have a setting, or the same moves of a game, ours stands unless that is `newer`.
        """
        gained = 0
        for game in source.select("1 ORDER BY id"):
            if newer or game["state"] != "untouched" or game["kept"]:
                before = self.total_changes
                self.put(game, source.moves(game), newer=newer)
                gained += self.total_changes > before and game["state"] != "deleted"
        self.put_settings(source.settings(), newer=newer)
        return gained

    def put_settings(self, values: dict[str, str], *, newer: bool = True) -> None:
        verb = "REPLACE" if newer else "INSERT OR IGNORE"
        self.executemany(f"{verb} INTO settings VALUES (?, ?)", values.items())

    def put(self, game: Row, moves: Moves, *, newer: bool = True) -> Row:
        """Add a game, or the moves that the stored one lacks, and return the stored row.

        If each has moves that the other lacks, this one is added as a copy. The copy's name follows
        from where they part, so putting it again finds it. A new game replaces mere looks.
        """
        while stored := self.find(game["uid"]):
            own = self.moves(stored)
            parting = next((new for new, old in zip(moves, own, strict=False) if new != old), None)
            is_other = any(stored[name] != game[name] for name in ("puzzle", "shape_key"))
            if parting or is_other or stored["state"] == "damaged" != game["state"]:
                game = game | {"uid": f"{game['uid']}+{zlib.crc32(repr(parting).encode()):x}"}
            elif len(moves) > len(own) or (newer and len(moves) == len(own)):
                return self.update(stored, game, moves[len(own) :], len(own))
            elif stored["state"] == "deleted" and game["state"] in ("open", "won") and not newer:
                return self.update(stored, {"state": "won" if stored["score_parts"] else "open"})
            else:
                return stored
        for look in self.looks(game):
            self.execute("DELETE FROM games WHERE id = ?", [look["id"]])
        return self.insert(game | {"id": None, "attempt": self.attempt(game, is_new=True)}, moves)

    def insert(self, game: Row, moves: Moves) -> Row:
        """Add a row as it is. With None for its `id`, it gets the next one."""
        statement = f"INSERT INTO games ({', '.join(game)}) VALUES ({', '.join('?' * len(game))})"
        game = game | {"id": self.execute(statement, list(game.values())).lastrowid}
        self._add_moves(game, moves, 0)
        return game

    def update(self, stored: Row, columns: Row, more: Moves = (), first: int = 0) -> Row:
        """Give a stored game some new columns, and `more` moves, numbered from `first`."""
        game = stored | columns | {"id": stored["id"]}
        game |= {name: max(stored[name], game[name]) for name in ("attempt", "told")}
        game["missed"] = game["missed"] or stored["missed"]
        if not stored["score_parts"]:  # a win keeps its rank
            game["attempt"] = self.attempt(game)
        if changes := {name: value for name, value in game.items() if value != stored[name]}:
            names = ", ".join(f"{name} = ?" for name in changes)
            self.execute(f"UPDATE games SET {names} WHERE id = ?", [*changes.values(), game["id"]])
        self._add_moves(game, more, first)
        return game

    def _add_moves(self, game: Row, moves: Moves, first: int) -> None:
        rows = [(game["id"], number, at, move) for number, (at, move) in enumerate(moves, first)]
        self.executemany("INSERT INTO moves VALUES (?, ?, ?, ?)", rows)


def uri_of(path: PurePath) -> str:
    """Return an absolute path as a URI with no host: SQLite refuses the one in a UNC path's."""
    name = path.as_posix()
    return "file://" + quote(os.fsencode(name if name.startswith("/") else f"/{name}"), safe="/:")


@cache
def columns_of(version: int) -> list[tuple[object, ...]]:
    with closing(Tables().migrated(version)) as db:
        return db.columns()


def _given_cells(game: Row) -> set[int]:
    return {index for index, symbol in enumerate(game["puzzle"]) if symbol != "."}


# SQLite does not notice damage inside a value, so each is tested as it is read.


def is_seconds(value: object) -> bool:
    return isinstance(value, float) and 0 <= value < 1e12


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


_TEXTS = ("puzzle", "scoring", "mode", "uid", "shape", "shape_key", "variant", "source_columns")
_OPTIONAL_TEXTS = ("difficulty", "score_parts", "solution", "board")
_COUNTS = ("attempt", "turns", "blanks_left", "hinted", "revision")
_FLAGS = ("kept", "lost", "helped", "told", "moved", "proven")
_TESTS: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(_TEXTS, _is_text),
    **dict.fromkeys(_COUNTS + _FLAGS, lambda count: isinstance(count, int) and 0 <= count < 2**62),
    **dict.fromkeys(("seconds", "updated"), is_seconds),
    **dict.fromkeys(_OPTIONAL_TEXTS, lambda text: text is None or _is_text(text)),
    "title": lambda title: isinstance(title, str),
    "par": lambda par: is_seconds(par) and par > 1e-6,
    "state": _STATES.__contains__,
    "day": datetime.date.fromisoformat,
    "score": lambda score: score is None or isinstance(score, int),
    "missed": lambda text: text is None or all(map(_is_text, json.loads(text))),
    "settings": lambda text: text == "{}" or named_values(json.loads(text)),
}


def bad_column(row: Row) -> str | None:
    for name, test in _TESTS.items():
        try:
            if not test(row[name]):
                return name
        except BAD_VALUE:
            return name
    return None
