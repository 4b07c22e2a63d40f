"""The store's tables, and the steps from each version to the next."""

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
