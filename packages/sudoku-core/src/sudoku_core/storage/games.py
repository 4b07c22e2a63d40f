"""A game in play as rows: its puzzle, its moves and its figures. These are a released format."""

from __future__ import annotations

import datetime
import json
import math
import os
import re
import time
from contextlib import suppress
from functools import cache

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import StorageError
from sudoku_core.grid import SYMBOLS, Grid
from sudoku_core.play import Game, moves
from sudoku_core.play.protocols import Reveals, Score
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.storage.tables import BAD_VALUE, Moves, Row, Tables, is_seconds

_classic = cache(Shape.of_size)


class Unreadable(StorageError):
    """One game that cannot be replayed."""


@attrs.frozen
class Saved:
    """A game and what the store keeps beside it. `columns` are the rest of its row in a table.

    The first `turns` of its log are stored, in the row that has its `uid` and its `revision`.
    """

    game: Game
    title: str = ""
    columns: tuple[tuple[str, str], ...] = ()
    difficulty: str | None = None
    seconds: float = 0.0
    attempt: int = 1
    id: int | None = None
    uid: str = attrs.Factory(lambda: os.urandom(12).hex())
    revision: int = 0
    turns: int = 0

    def stored_as(self, row: Row) -> Saved:
        names = ("id", "uid", "revision", "turns", "attempt")
        return attrs.evolve(self, **{name: row[name] for name in names})


# Saving and loading


def save(db: Tables, saved: Saved, seen: int) -> Saved:
    """Store a game, of whose turns the player has `seen` some, and return what stands then.

    That is another window's game if it has all of those and more. If it has gone another way, this
    one is stored as a copy.
    """
    if saved.id is None and not saved.turns:
        return _begin(db, saved)
    row, more = db.find(saved.uid), moves_of(saved.game, saved.turns)
    own = (saved.revision, saved.turns, saved.game.puzzle.givens.to_line())
    if row and (row["revision"], row["turns"], row["puzzle"]) == own:
        columns = _progress(saved, _now(db)) if more else _between_moves(saved, row)
        columns["kept"] = row["kept"] or columns.get("kept", 0)
        return saved.stored_as(db.update(row, columns, more, saved.turns))
    with suppress(Unreadable):
        if row and row["turns"] > seen:
            other = load(db, row)
            if other.game.log[:seen] == saved.game.log[:seen]:
                return other
    if not (row or more or saved.game.state.is_attempt):
        return saved  # a later look at the puzzle took its place
    return saved.stored_as(db.put(row_of(saved, _now(db)), moves_of(saved.game)))


def _begin(db: Tables, saved: Saved) -> Saved:
    """Store a new game. It takes over the clock of one that was only looked at."""
    row = row_of(saved, _now(db))
    for look in db.looks(row):
        row |= {"seconds": row["seconds"] + look["seconds"], "kept": row["kept"] or look["kept"]}
        row["title"] = row["title"] or look["title"]
    begun = attrs.evolve(saved, seconds=row["seconds"], title=row["title"])
    return begun.stored_as(db.put(row, moves_of(saved.game)))


def take_over_looks(db: Tables, uid: str) -> None:
    """Move the time spent studying a fresh copy of the puzzle onto a game's own clock."""
    if (row := db.find(uid)) and row["state"] != "won":
        for look in db.looks(row):
            row = db.update(row, {"seconds": row["seconds"] + look["seconds"]})
            db.execute("UPDATE games SET seconds = 0.0 WHERE id = ?", [look["id"]])


def load(db: Tables, row: Row) -> Saved:
    """Return a stored game, replayed, or raise `Unreadable`."""
    try:
        log = [moves.Turn(at, decode(move)) for at, move in db.moves(row)]
        score = None if row["score_parts"] is None else Score(json.loads(row["score_parts"]))
        game = Game(puzzle_of(row), log, par=row["par"], scoring=row["scoring"], final_score=score)
        if len(game.log) != row["turns"] or not is_seconds(float(game.seconds)):
            raise ValueError("moves are missing")
        columns = tuple((name, value) for name, value in json.loads(row["source_columns"]))
    except BAD_VALUE as error:
        raise Unreadable(f"saved game {row['id']} is damaged, and set aside: {error}") from error
    saved = Saved(game, row["title"], columns, row["difficulty"], max(row["seconds"], game.seconds))
    return saved.stored_as(row if game.solved else row | {"attempt": db.attempt(row)})


def row_of(saved: Saved, now: float) -> Row:
    return {
        "id": saved.id,
        "uid": saved.uid,
        "title": saved.title.encode(errors="replace").decode(),  # file names hold lone surrogates
        "source_columns": json.dumps(saved.columns),
        "missed": None,
        **puzzle_columns(saved.game.puzzle),
        **_progress(saved, now),
    }


def _progress(saved: Saved, now: float) -> Row:
    game, state = saved.game, saved.game.state
    score, mode = game.final_score, state.ranked_mode or state.mode
    judged = state.touched and mode.reveals == Reveals.CORRECTNESS
    is_new = len(game.log) != saved.turns
    return {
        "attempt": saved.attempt,
        "difficulty": saved.difficulty,
        "par": float(game.par),
        "scoring": game.scoring,
        "state": "won" if game.solved else "open" if state.is_attempt else "untouched",
        "turns": len(game.log),
        "revision": int.from_bytes(os.urandom(6)) if is_new else saved.revision,
        "seconds": float(saved.seconds),
        "updated": now,
        "day": datetime.date.today().isoformat(),
        "blanks_left": game.grid.cells.count(0),
        "board": game.grid.to_line(),
        "mode": mode.name,
        "settings": json.dumps(dict(state.ranked_settings)),
        "hinted": len(state.hinted),
        "helped": game.helped,
        "lost": game.lost,
        "kept": state.begun,
        "moved": state.touched,
        "told": game.helped or judged or game.grid != state.board.givens,
        "score": score.total if score and score.parts else None,
        "score_parts": json.dumps(score.parts) if score else None,
    }


def _between_moves(saved: Saved, row: Row) -> Row:
    """Return the columns that can change with no move: the clock, the rating and the scoring."""
    columns: Row = {"seconds": max(float(saved.seconds), row["seconds"])}
    if saved.difficulty:
        columns |= {"difficulty": saved.difficulty, "par": float(saved.game.par)}
    return columns if row["moved"] else columns | {"scoring": saved.game.scoring}


def _now(db: Tables) -> float:
    """Return the time, or just after the latest game's if the machine's clock once ran ahead."""
    latest = "SELECT max(updated) FROM games WHERE state = ?"
    times = (db.execute(latest, [state]).fetchone()[0] for state in ("untouched", "open", "won"))
    return max(time.time(), 0.0, *(at + 0.001 for at in times if is_seconds(at)))


# Puzzles


def puzzle_columns(puzzle: Puzzle) -> Row:
    """Return the columns for a puzzle. It is known by `puzzle` and `shape_key` together."""
    shape, text = puzzle.shape, ""
    if not shape.is_plain:
        from sudoku_core.rules.data import shape_to_data  # a classic game starts without the rules

        text = json.dumps(shape_to_data(shape), separators=(",", ":"))
    return {
        "puzzle": puzzle.givens.to_line(),
        "shape": text,
        "shape_key": _key(shape, text),
        "variant": shape.variant,
        "solution": puzzle.solution.to_line() if puzzle.has_solution else None,
        "proven": puzzle.is_proven,
    }


def puzzle_of(row: Row) -> Puzzle:
    """Return a row's puzzle. It is proven again only if the row has no sound solution."""
    givens = grid_of(row["puzzle"], shape_of(row["puzzle"], row["shape"]))
    if row["shape_key"] != _key(givens.shape, row["shape"]):
        raise ValueError("its rules are unreadable")
    if not row["proven"]:
        return Puzzle.unproven(givens)
    with suppress(ValueError):
        return proven(givens, grid_of(row["solution"] or "", givens.shape))
    return Puzzle(givens)


def shape_of(line: str, text: str = "") -> Shape:
    """Return the stored shape, or with no text the classic one that a line of cells fills."""
    if not text:
        return _classic(math.isqrt(len(line)))
    from sudoku_core.rules.data import shape_from_data

    return shape_from_data(json.loads(text))


def grid_of(line: str, shape: Shape) -> Grid:
    return Grid([SYMBOLS.index(symbol) for symbol in line], shape)


def _key(shape: Shape, text: str) -> str:
    """Return a digest of what makes the puzzle. A plugin may change a rule's words and looks."""
    if shape.is_classic or not text:
        return ""
    import hashlib

    data = json.loads(text)
    rules = [(rule["name"], rule["fields"]) for rule in data["rules"]]
    essence = json.dumps([data["box"], data["regions"], rules], sort_keys=True)
    return hashlib.sha256(essence.encode()).hexdigest()[:20]


# Moves

# What it means when a stored move lacks a field. Such a value is not written either, so that a
# move has one spelling, and stored logs can be compared as text.
_ABSENT = {"barred": (), "eliminations": (), "keep_struck": False, "forgive": False, "edition": 1}
_NAMES = {
    kind: re.sub(r"\B(?=[A-Z])", "-", kind.__name__).lower()  # FillNotes is fill-notes
    for kind in vars(moves).values()
    if isinstance(kind, type) and issubclass(kind, moves.Move)
}
_KINDS = {name: kind for kind, name in _NAMES.items()}


def moves_of(game: Game, first: int = 0) -> Moves:
    return [(turn.at, encode(turn.move)) for turn in game.log[first:]]


def encode(move: moves.Move) -> str:
    fields = attrs.asdict(move, recurse=False).items()
    written = dict(field for field in fields if field not in _ABSENT.items())
    return json.dumps([_NAMES[type(move)], written], separators=(",", ":"))


def decode(text: str) -> moves.Move:
    name, fields = json.loads(text)
    kind = _KINDS[name]
    return kind(**{key: value for key, value in _ABSENT.items() if hasattr(kind, key)} | fields)
