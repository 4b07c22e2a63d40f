"""The store that a frontend opens."""

from __future__ import annotations

import datetime
import json
import os
import time
from contextlib import closing, suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from sudoku_core.errors import StorageError
from sudoku_core.files import StrPath
from sudoku_core.puzzle import Puzzle
from sudoku_core.storage import copies, games, rows
from sudoku_core.storage.database import Database, Outage
from sudoku_core.storage.games import Saved, Unreadable
from sudoku_core.storage.history import History, Summary, daily_of
from sudoku_core.storage.rows import BAD_VALUE, Row
from sudoku_core.storage.schema import Newer
from sudoku_core.storage.settings import Settings, changed, settings_from
from sudoku_core.text import printable

FILE_NAME = "games.sqlite3"

_UNFINISHED = "state IN ('open', 'untouched') AND (moved OR kept)"
_DRAFT = "draft:"  # drafts are stored among the settings, under names that begin with this


def usual_folder() -> StrPath:
    """Return `SUDOKU_HOME`, or else the suite's place in the user's data folder."""
    if folder := os.environ.get("SUDOKU_HOME"):
        return folder
    import platformdirs

    return platformdirs.user_data_path("sudoku-suite", appauthor=False)


class Store:
    """Saved games, history and settings in a folder, by default the one that the frontends share.

    Several programs may use it at once. Trouble with the disk never stops play: each outage leaves
    one warning, and all that happened during it is stored once it can be.
    """

    def __init__(self, folder: StrPath | None = None) -> None:
        self._warnings: list[str] = []
        path = Path(usual_folder() if folder is None else folder, FILE_NAME)
        self._database = Database(path, self._warnings.append)
        # A game's number can change when an outage ends, but a list on the screen must stay true.
        self._listed: dict[int, str] = {}

    def take_warnings(self) -> list[str]:
        """Return what the player should be told, once."""
        self._database.retry()
        warnings, self._warnings[:] = list(self._warnings), []
        return warnings

    @property
    def unsaved(self) -> str:
        """A sentence if quitting now would lose moves or drafts. A `backup` keeps them."""
        cause, folder = self._database.risk(), printable(str(self._database.path.parent))
        return cause and f"Your latest moves are unsaved: {folder} cannot be written ({cause})."

    def close(self) -> None:
        """Bring the store's checked copy up to date, and release the file."""
        self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Lists

    def unfinished(self, puzzle: Puzzle | None = None) -> list[Summary]:
        """Return the games to go on with, of one puzzle or of all.

        The latest is first, but last come those with no move, and full grids that cannot be judged.
        """
        where, values = _UNFINISHED, []
        if puzzle:
            own = games.puzzle_columns(puzzle)
            where += " AND puzzle = ? AND shape_key = ?"
            values = [own["puzzle"], own["shape_key"]]
        under_way = "moved AND (proven OR blanks_left OR solution NOTNULL)"
        return self._summaries(where, *values, order=f"{under_way}, updated, id")[::-1]

    def history(self) -> History:
        """Return the won games and the lost ones."""
        ended = self._summaries("(state = 'won' OR lost) AND state != 'deleted'")
        wins = tuple(game for game in ended if game.won)
        return History(wins, tuple(game for game in ended if game.lost))

    def dailies(self) -> list[Summary]:
        """Return the daily games that are solved or under way, oldest first."""
        titled = self._summaries("title GLOB 'Daily *' AND state IN ('open', 'won')")
        return [game for game in titled if game.daily]

    def daily_puzzle(self, kind: str, date: datetime.date) -> Puzzle | None:
        """Return a day's puzzle if it was ever opened here, whatever the date gives today."""
        where = "title GLOB ? AND state != 'damaged' ORDER BY id"
        for row in self._database.read(lambda db: rows.select(db, where, f"Daily *{date}")):
            with suppress(*BAD_VALUE):
                if daily_of(row["title"]) == (kind, date):
                    return games.puzzle_of(row)
        return None

    def has_moves(self) -> bool:
        """Say whether a move was ever made."""
        return bool(self._database.read(lambda db: rows.select(db, "moved LIMIT 1")))

    def _summaries(self, where: str, *values: object, order: str = "updated, id") -> list[Summary]:
        """Return the games that meet a condition, oldest first."""

        def select(db: Connection) -> list[Row]:
            found = rows.select(db, f"({where}) ORDER BY {order}", *values)
            for row in found:
                if row["board"] is None and row["state"] == "open":
                    with suppress(Unreadable):
                        board = games.load(db, row).game.grid.to_line()
                        row |= {"board": board, "blanks_left": board.count(".")}
            return found

        summaries = []
        for row in self._database.read(select):
            with suppress(*BAD_VALUE):  # a game whose puzzle is unreadable cannot be listed
                if (summary := Summary.of(row)).par_seconds:
                    summaries.append(summary)
                    self._listed[row["id"]] = row["uid"]
        return summaries

    # One game

    def load(self, game_id: int | None = None) -> Saved:
        """Return a game, by default the first unfinished one, or raise `StorageError`.

        One that cannot be replayed is kept, but taken off the list.
        """
        if game_id is None:
            if not (unfinished := self.unfinished()):
                raise StorageError("there is no unfinished game to resume")
            game_id = unfinished[0].id
        uid = self._row(game_id)["uid"]

        def load(db: Connection) -> Saved:
            return games.load(db, _existing(rows.find(db, uid), game_id))

        with suppress(Outage):
            self._database.write(lambda db: games.take_over_looks(db, uid))
        with suppress(Unreadable):
            return self._database.read(load)
        self._database.refresh_copy()  # if the file is at fault, this recovers the game
        try:
            return self._database.read(load)
        except Unreadable:
            self._change(uid, ("open", "untouched"), state="damaged")
            raise

    def save(self, saved: Saved, seen: int) -> Saved:
        """Store a game of whose turns the player has `seen` some, and return what stands then.

        That is the same game, unless another window has moved in it first.
        """
        game, is_new = saved.game, len(saved.game.log) > saved.turns
        try:
            stored = self._database.write(lambda db: games.save(db, saved, seen))
        except Outage:
            row = games.row_of(saved, time.time())
            precious = is_new and (row["moved"] or row["kept"])
            self._database.hold((row, games.moves_of(game)), precious=precious)
            return saved.stored_as(row)
        if stored.uid != saved.uid:
            self._warnings.append("This game went on elsewhere too, so it is now saved as a copy.")
        if is_new and (game.solved or game.lost):
            self._database.add_to_copy(stored.uid)
        return stored

    def delete(self, game_id: int) -> None:
        """Delete a game, or raise `StorageError`. It still counts as an attempt at its puzzle.

        An unfinished game that was lost leaves its loss in the history, for `delete_result`.
        """
        row = self._row(game_id)
        if row["state"] == "open" and row["lost"]:
            self._change(row["uid"], state="restarted")
        elif row["state"] == "untouched":
            self._change(row["uid"], kept=0)
        else:
            self.delete_result(game_id)

    def delete_result(self, game_id: int) -> None:
        """Take a win or a loss out of the history. It still counts as an attempt at its puzzle."""
        self._change(self._row(game_id)["uid"], state="deleted")

    def mark_restarted(self, saved: Saved) -> None:
        """Take a game off the unfinished list, since its puzzle is begun again."""
        self._change(saved.uid, ("open",), state="restarted")

    def keep_missed(self, saved: Saved, techniques: list[str]) -> None:
        """Store the techniques that a game's review found the player to have missed."""
        self._change(saved.uid, missed=json.dumps(techniques))

    def _row(self, game_id: int) -> Row:
        """Return the game that was last listed under a number, or raise `StorageError`."""

        def find(db: Connection) -> Row | None:
            if game_id in self._listed:
                return rows.find(db, self._listed[game_id])
            return next(iter(rows.select(db, "id = ?", game_id if game_id < 2**63 else 0)), None)

        return _existing(self._database.read(find) if game_id > 0 else None, game_id)

    def _change(self, uid: str, states: tuple[str, ...] = (), **columns: object) -> None:
        """Change some columns of a game, if it is in one of some `states`, or of any."""

        def change(db: Connection) -> tuple[Row, rows.Moves] | None:
            row = rows.find(db, uid)
            if row is None or (states and row["state"] not in states):
                return None
            return rows.update(db, row, columns), rows.moves_of(db, row)

        try:
            self._database.write(change)
        except Outage:
            with closing(self._database.snapshot()) as db:
                if game := change(db):
                    self._database.hold(game, precious=columns.get("state") == "deleted")

    # Settings and drafts

    def settings(self) -> Settings:
        """Return the remembered settings."""
        return settings_from(self._database.read(rows.settings_of))

    def remember(self, **changes: Any) -> Settings:
        """Change the named settings and no others, and return them all."""
        checked = changed(Settings(), changes)
        self._set({name: json.dumps(getattr(checked, name)) for name in changes}, precious=False)
        return self.settings()

    def drafts(self) -> dict[str, str]:
        """Return the texts of the editor's drafts by their keys, the latest first."""
        found = []
        for name, value in self._database.read(rows.settings_of).items():
            with suppress(*BAD_VALUE):
                if name.startswith(_DRAFT):
                    at, text = json.loads(value)
                    found.append((float(at), name.removeprefix(_DRAFT), str(text)))
        return {key: text for _, key, text in sorted(found, reverse=True) if text}

    def save_draft(self, key: str, text: str) -> None:
        """Store a draft under a key. No text deletes it."""
        self._set({_DRAFT + key: json.dumps([time.time(), text])}, precious=bool(text))

    def _set(self, values: dict[str, str], *, precious: bool) -> None:
        try:
            self._database.write(lambda db: rows.put_settings(db, values))
        except Outage:
            self._database.hold(settings=values, precious=precious)

    # Backups. One is a store like any other, so later releases read it by the same migrations.

    def backup(self, path: StrPath) -> None:
        """Write all that is stored, or yet to be, to a new file, or raise `StorageError`."""
        if os.path.lexists(path):
            raise StorageError(f"{path} exists already, and a backup overwrites nothing")
        try:
            self._database.back_up(Path(path))
        except Newer:
            raise StorageError(f"{self._database.path} is from a newer release") from None
        except copies.TROUBLE as error:
            raise StorageError(f"{path}: {copies.cause(error)}") from error

    def restore(self, path: StrPath) -> int:
        """Merge a backup into the store, and count the games that it added or took further.

        Nothing that the store has is overwritten. Trouble raises `StorageError`.
        """
        try:
            if not (file := Path(path)).is_file():
                raise StorageError(f"{path}: {'not a' if file.exists() else 'no such'} file")
            backup, sound = copies.read(file)
        except Newer:
            raise StorageError(f"{path} is from a newer release; upgrade to restore it") from None
        except copies.TROUBLE as error:
            raise StorageError(f"{path}: {copies.cause(error)}") from error
        with closing(backup):
            if not (sound or rows.select(backup, "1 LIMIT 1")):
                raise StorageError(f"{path} is not a backup of Sudoku games, or none can be read")
            gained = self._database.write(lambda db: rows.merge(backup, db, newer=False))
        if not sound:
            self._warnings.append(f"{path} is damaged. The games that could be read are restored.")
        self._database.refresh_copy()
        return gained


def _existing(row: Row | None, game_id: int) -> Row:
    if row is None or row["state"] == "deleted":
        raise StorageError(f"there is no saved game {game_id}")
    return row
