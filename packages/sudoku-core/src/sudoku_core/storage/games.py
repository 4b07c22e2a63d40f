"""Games as rows: the SQL behind the store. Each function runs inside one transaction."""

from __future__ import annotations

import datetime
import json
import math
import time
from sqlite3 import Connection, Row

import attrs

from sudoku_core.errors import StorageError
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.moves import Turn
from sudoku_core.play.scoring import Score
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Shape
from sudoku_core.storage import codec
from sudoku_core.storage.history import Summary

# What a row that SQLite can read, but that we did not write, can raise.
_BAD_ROW = (ValueError, TypeError, KeyError, AttributeError)


@attrs.frozen(kw_only=True)
class Saved:
    """A game and what the store keeps beside it. The first `turns` of its log are stored."""

    game: Game
    title: str = ""
    difficulty: str | None = None
    seconds: float = 0.0
    attempt: int = 1
    id: int | None = None
    turns: int = 0


def begin(db: Connection, saved: Saved) -> Saved:
    """Store a new game. It takes over the clock of one that was only looked at."""
    line = saved.game.puzzle.givens.to_line()
    untouched = "FROM games WHERE puzzle = ? AND state = 'untouched'"
    (seconds,) = db.execute(f"SELECT total(seconds) {untouched}", [line]).fetchone()
    db.execute(f"DELETE {untouched}", [line])
    return insert(db, attrs.evolve(saved, seconds=saved.seconds + seconds))


def append(db: Connection, saved: Saved) -> Saved | None:
    """Store a game's new turns. Return None if another window has moved in it first."""
    row = db.execute("SELECT * FROM games WHERE id = ?", [saved.id]).fetchone()
    if row is None or row["puzzle"] != saved.game.puzzle.givens.to_line():
        return insert(db, saved)
    return _update(db, saved) if row["turns"] == saved.turns else None


def insert(db: Connection, saved: Saved) -> Saved:
    """Store a whole game, as the next attempt at its puzzle."""
    line = saved.game.puzzle.givens.to_line()
    (earlier,) = db.execute("SELECT max(attempt) FROM games WHERE puzzle = ?", [line]).fetchone()
    attempt = max(saved.attempt, (earlier or 0) + 1)
    title = saved.title.encode(errors="replace").decode()  # file names can hold lone surrogates
    fields = {"puzzle": line, "title": title, "attempt": attempt, **_progress(saved)}
    cursor = db.execute(
        f"INSERT INTO games ({', '.join(fields)}) VALUES ({', '.join('?' * len(fields))})",
        list(fields.values()),
    )
    return _add_turns(db, attrs.evolve(saved, id=cursor.lastrowid, attempt=attempt, turns=0))


def _update(db: Connection, saved: Saved) -> Saved:
    fields = _progress(saved)
    db.execute(
        f"UPDATE games SET {', '.join(f'{name} = ?' for name in fields)} WHERE id = ?",
        [*fields.values(), saved.id],
    )
    return _add_turns(db, saved)


def _add_turns(db: Connection, saved: Saved) -> Saved:
    new = enumerate(saved.game.log[saved.turns :], saved.turns)
    db.executemany(
        "INSERT INTO moves VALUES (?, ?, ?, ?)",
        [(saved.id, number, turn.at, codec.encode(turn.move)) for number, turn in new],
    )
    return attrs.evolve(saved, turns=len(saved.game.log))


def _progress(saved: Saved) -> dict[str, object]:
    game, state = saved.game, state_of(saved.game)
    score = game.final_score
    return {
        "difficulty": saved.difficulty,
        "par": game.par,
        "scoring": game.scoring,
        "state": "won" if game.solved else "open" if state.touched else "untouched",
        "turns": len(game.log),
        "seconds": saved.seconds,
        "updated": time.time(),
        "day": datetime.date.today().isoformat(),
        "blanks_left": game.grid.cells.count(0),
        "mode": (state.ranked_mode or state.mode).name,
        "hinted": len(state.hinted),
        "score": score.total if score and score.parts else None,
        "score_parts": json.dumps(score.parts) if score else None,
    }


def keep_clock(db: Connection, saved: Saved) -> bool:
    """Store the clock, and say whether another window has moved since."""
    db.execute(
        "UPDATE games SET seconds = ? WHERE id = ? AND turns = ? AND seconds < ?",
        [saved.seconds, saved.id, saved.turns, saved.seconds],
    )
    ahead = "SELECT 1 FROM games WHERE id = ? AND puzzle = ? AND turns > ?"
    line = saved.game.puzzle.givens.to_line()
    return db.execute(ahead, [saved.id, line, saved.turns]).fetchone() is not None


def mark_restarted(db: Connection, saved: Saved) -> None:
    """Take a game off the unfinished list. It is kept."""
    db.execute("UPDATE games SET state = 'restarted' WHERE id = ? AND state = 'open'", [saved.id])


def keep_missed(db: Connection, saved: Saved, techniques: list[str]) -> None:
    """Store what a game's review found."""
    db.execute("UPDATE games SET missed = ? WHERE id = ?", [json.dumps(techniques), saved.id])


def load(db: Connection, game_id: int) -> Saved:
    """Return a stored game, replayed, or raise `StorageError`."""
    known = 0 <= game_id < 2**63
    row = db.execute("SELECT * FROM games WHERE id = ?", [game_id]).fetchone() if known else None
    if row is None:
        raise StorageError(f"there is no saved game {game_id}")
    turns = db.execute("SELECT at, move FROM moves WHERE game = ? ORDER BY number", [game_id])
    try:
        parts = row["score_parts"]
        game = Game(
            Puzzle(row["puzzle"]),
            [Turn(at, codec.decode(move)) for at, move in turns],
            par=row["par"],
            scoring=row["scoring"],
            final_score=None if parts is None else Score(json.loads(parts)),
        )
        if len(game.log) != row["turns"]:
            raise ValueError("moves are missing")
        seconds = max(row["seconds"], game.seconds)
    except _BAD_ROW as error:
        raise StorageError(
            f"saved game {game_id} is damaged, and left as it is: {error}"
        ) from error
    return Saved(
        game=game,
        title=row["title"],
        difficulty=row["difficulty"],
        seconds=seconds,
        attempt=row["attempt"],
        id=game_id,
        turns=len(game.log),
    )


def summaries(db: Connection, state: str, puzzle: str | None = None) -> list[Summary]:
    """Return the readable games in a state, oldest first."""
    rows = db.execute(
        "SELECT * FROM games WHERE state = ? AND puzzle = coalesce(?, puzzle) ORDER BY updated, id",
        [state, puzzle],
    )
    return [summary for row in rows if (summary := _summary(row))]


def _summary(row: Row) -> Summary | None:
    try:
        return Summary(
            id=row["id"],
            title=row["title"],
            shape=Shape.of_size(math.isqrt(len(row["puzzle"]))),
            difficulty=row["difficulty"],
            attempt=row["attempt"],
            mode=row["mode"],
            scoring=row["scoring"],
            day=datetime.date.fromisoformat(row["day"]),
            seconds=float(row["seconds"]),
            par_seconds=float(row["par"]) * row["puzzle"].count("."),
            blanks_left=row["blanks_left"],
            hinted=row["hinted"],
            score=row["score"],
            missed=tuple(json.loads(row["missed"])) if row["missed"] else (),
        )
    except _BAD_ROW:
        return None
