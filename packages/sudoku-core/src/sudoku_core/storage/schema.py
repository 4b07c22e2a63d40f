"""The store's tables, as the steps that lead from each version to the next."""

from __future__ import annotations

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
)
VERSION = len(MIGRATIONS)
