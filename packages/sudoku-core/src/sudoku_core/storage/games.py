"""A game in play as rows: storing its turns and loading it. Each function is one transaction."""

from __future__ import annotations

import datetime
import json
import os
import time
from sqlite3 import Connection

import attrs

from sudoku_core.errors import StorageError
from sudoku_core.play.feedback import Reveals
from sudoku_core.play.game import Game, state_of
from sudoku_core.play.moves import Turn
from sudoku_core.play.scoring import Score
from sudoku_core.storage import attempts, codec, merging, puzzles, rows
from sudoku_core.storage.file.connections import check_pages
from sudoku_core.storage.rows import BAD_VALUE, GameRow


class Unreadable(StorageError):
    """One game that cannot be replayed, in a store that is otherwise sound."""


@attrs.frozen(kw_only=True)
class Saved:
    """A game and what the store keeps beside it.

    The first `turns` of its log are stored, in the row that has its `uid` and its `revision`.
    """

    game: Game
    title: str = ""
    difficulty: str | None = None
    seconds: float = 0.0
    attempt: int = 1
    id: int | None = None
    uid: str = attrs.Factory(lambda: os.urandom(12).hex())
    revision: int = 0
    turns: int = 0


def begin(db: Connection, saved: Saved) -> Saved:
    """Store a new game. It takes over the clock of one that was only looked at."""
    row = _whole_row(db, saved)
    for look in attempts.looks(db, row):
        row |= {"seconds": row["seconds"] + look["seconds"], "kept": row["kept"] or look["kept"]}
        row["title"] = row["title"] or look["title"]
    stored = merging.add(db, row, _moves(saved, 0))
    return _as_stored(attrs.evolve(saved, seconds=row["seconds"], title=row["title"]), stored)


def append(db: Connection, saved: Saved) -> Saved | None:
    """Store a game's new turns. Return None unless the stored game is as this one left it."""
    if (row := own_row(db, saved)) is None:
        return None
    more = _moves(saved, saved.turns)
    progress = _progress(db, saved)
    progress["kept"] |= row["kept"]  # it may have taken over a kept look
    if not more:
        progress["revision"] = saved.revision
    return _as_stored(saved, merging.update(db, row, progress, more, saved.turns))


def put(db: Connection, saved: Saved) -> Saved:
    """Store a whole game, as a copy if the stored one has gone another way."""
    return _as_stored(saved, merging.put(db, _whole_row(db, saved), _moves(saved, 0), newer=True))


def own_row(db: Connection, saved: Saved) -> GameRow | None:
    """Return a game's row, if no one else has changed its moves."""
    row = merging.find(db, saved.uid)
    own = (saved.revision, saved.turns, saved.game.puzzle.givens.to_line())
    return row if row and (row["revision"], row["turns"], row["puzzle"]) == own else None


def load(db: Connection, row: GameRow) -> Saved:
    """Return a stored game, replayed, or raise `Unreadable`."""
    try:
        parts = row["score_parts"]
        game = Game(
            puzzles.puzzle_of(row),
            [Turn(at, codec.decode(move)) for at, move in merging.moves_of(db, row["id"])],
            par=row["par"],
            scoring=row["scoring"],
            final_score=None if parts is None else Score(json.loads(parts)),
        )
        if len(game.log) != row["turns"] or not rows.is_seconds(float(game.seconds)):
            raise ValueError("moves are missing")
    except BAD_VALUE as error:
        check_pages(db)  # if the file is at fault, the game may yet be rescued
        raise Unreadable(f"saved game {row['id']} is damaged, and set aside: {error}") from error
    saved = Saved(
        game=game,
        title=row["title"],
        difficulty=row["difficulty"],
        seconds=max(row["seconds"], game.seconds),
    )
    attempt = row["attempt"] if game.solved else attempts.number(db, row)
    return _as_stored(saved, row | {"attempt": attempt})


def is_attempt(game: Game) -> bool:
    """Say whether the player has done more than look at the bare puzzle."""
    return state_of(game).touched or game.helped


def _as_stored(saved: Saved, row: GameRow) -> Saved:
    names = ("id", "uid", "revision", "turns", "attempt")
    return attrs.evolve(saved, **{name: row[name] for name in names})


def _moves(saved: Saved, first: int) -> merging.Moves:
    return [(turn.at, codec.encode(turn.move)) for turn in saved.game.log[first:]]


def _whole_row(db: Connection, saved: Saved) -> GameRow:
    return {
        "uid": saved.uid,
        "title": saved.title.encode(errors="replace").decode(),  # file names hold lone surrogates
        "missed": None,
        **puzzles.columns(saved.game.puzzle),
        **_progress(db, saved),
    }


def _progress(db: Connection, saved: Saved) -> GameRow:
    game, state = saved.game, state_of(saved.game)
    score, mode = game.final_score, state.ranked_mode or state.mode
    judged = state.touched and mode.reveals == Reveals.CORRECTNESS
    stage = "won" if game.solved else "open" if is_attempt(game) else "untouched"
    return {
        "attempt": saved.attempt,
        "difficulty": saved.difficulty,
        "par": float(game.par),
        "scoring": game.scoring,
        "state": stage,
        "turns": len(game.log),
        "revision": int.from_bytes(os.urandom(6)),
        "seconds": float(saved.seconds),
        "updated": _now(db, stage),
        "day": datetime.date.today().isoformat(),
        "blanks_left": game.grid.cells.count(0),
        "board": game.grid.to_line(),
        "mode": mode.name,
        "settings": json.dumps(dict(game.settings)),
        "hinted": len(state.hinted),
        "helped": game.helped,
        "lost": game.lost,
        "kept": state.kept,
        "told": game.helped or judged or game.grid != game.puzzle.givens,
        "score": score.total if score and score.parts else None,
        "score_parts": json.dumps(score.parts) if score else None,
    }


def _now(db: Connection, state: str) -> float:
    """Return the time, or just after the latest game's if the machine's clock once ran ahead."""
    latest = "SELECT max(updated) FROM games WHERE state = ?"
    times = (db.execute(latest, [listed]).fetchone()[0] for listed in {state, "open"})
    return max(time.time(), 0.0, *(at + 0.001 for at in times if rows.is_seconds(at)))
