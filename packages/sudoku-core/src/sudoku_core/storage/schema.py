"""The store's tables, the steps from each version to the next, and the checks on a file."""

from __future__ import annotations

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from sqlite3 import Connection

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

_FAR_AHEAD = 256  # such a version was made by damage, not by a release


class Damage(sqlite3.DatabaseError):
    """SQLite can read the file, but it is not as we left it."""


class Newer(sqlite3.Error):
    """The file was made by a later release."""


def connect(name: str | Path, *, wait: float = 0.0, uri: bool = False) -> Connection:
    db = sqlite3.connect(name, timeout=wait, isolation_level=None, check_same_thread=False, uri=uri)
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA foreign_keys = ON")
    return db


def blank(version: int = VERSION) -> Connection:
    """Return an empty store in memory."""
    db = connect(":memory:")
    migrate(db, version)
    return db


@contextmanager
def transaction(db: Connection, *, write: bool = False) -> Iterator[None]:
    db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
    with db:
        version_of(db)
        yield


def version_of(db: Connection) -> int:
    """Return a store's version, or raise `Newer` or `Damage`."""
    version = int(db.execute("PRAGMA user_version").fetchone()[0])
    if not 0 <= version < _FAR_AHEAD:
        raise Damage(f"there is no version {version}")
    if version > VERSION:
        raise Newer("it is from a newer release")
    return version


def migrate(db: Connection, version: int = VERSION) -> None:
    """Bring a store up to a version, wholly or not at all."""
    if version_of(db) < version:
        with transaction(db, write=True):
            for statements in MIGRATIONS[version_of(db) : version]:
                for statement in statements:
                    db.execute(statement)
            db.execute(f"PRAGMA user_version = {version}")


def check(db: Connection, table: str = "") -> None:
    """Raise `Damage` unless a file is a store with sound pages, in one `table` or in all."""
    version = version_of(db)
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damage("the file is empty")
    if version == 0:
        raise Damage("it is another program's database")
    if version != version_by_tables(db):
        raise Damage("its tables are not as they were made")
    (finding,) = db.execute(f"PRAGMA integrity_check({table or 1})").fetchone()
    if finding != "ok":
        raise Damage(finding.splitlines()[-1])


def version_by_tables(db: Connection) -> int | None:
    """Return the version whose tables a file has, if there is one."""
    own = _columns(db)
    return next((n for n in range(VERSION, 0, -1) if own == _columns_of_version(n)), None)


def _columns(db: Connection) -> list[tuple[object, ...]]:
    tables = ("games", "moves", "settings")
    return [tuple(row) for table in tables for row in db.execute(f"PRAGMA table_info({table})")]


@cache
def _columns_of_version(version: int) -> list[tuple[object, ...]]:
    with closing(blank(version)) as db:
        return _columns(db)
