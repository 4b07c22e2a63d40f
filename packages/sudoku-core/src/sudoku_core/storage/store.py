"""The store that a frontend opens: its games, settings and drafts."""

from __future__ import annotations

import datetime
import json
import os
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import attrs
from attrs.validators import in_

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST
from sudoku_core.errors import OptionError, StorageError
from sudoku_core.files import StrPath
from sudoku_core.generating import STYLES
from sudoku_core.logic import DIFFICULTIES
from sudoku_core.play.protocols import DEFAULT_FEEDBACK, DEFAULT_SCORING, NamedValues, named_values
from sudoku_core.puzzle import Puzzle
from sudoku_core.storage import games
from sudoku_core.storage.database import Database, Outage
from sudoku_core.storage.games import Saved, Unreadable
from sudoku_core.storage.history import History, Summary, daily_of
from sudoku_core.storage.tables import BAD_VALUE, Moves, Row, Tables

_DRAFT = "draft:"  # drafts are stored among the settings, under names that begin with this
_LONGEST_SIDE = 32_767  # of a window, in pixels


def _texts(texts: Iterable[str]) -> tuple[str, ...]:
    own = (texts,) if isinstance(texts, str) else tuple(texts)
    if not all(isinstance(text, str) for text in own):
        raise ValueError(f"names must be texts (got {texts!r})")
    return own


def _window_size(size: Iterable[int] | None) -> tuple[int, int] | None:
    if size is None:
        return None
    width, height = size
    if not all(isinstance(side, int) and 0 < side <= _LONGEST_SIDE for side in (width, height)):
        raise ValueError(f"'window_size' must be a width and a height in pixels (got {size!r})")
    return width, height


@attrs.frozen(kw_only=True)
class Settings:
    """The player's choices. `theme` is `system`, `light` or `dark`.

    `style` and `variants` describe the next puzzle, and `plugin_settings` holds the names and
    values of plugins' own settings. `welcome` is on until a newcomer has seen the first words.
    `draft` is the puzzle that was left in the editor, as `Draft.to_text` writes it.
    """

    feedback: str = DEFAULT_FEEDBACK
    scoring: str = DEFAULT_SCORING
    plugin_settings: NamedValues = attrs.field(default=(), converter=named_values)
    difficulty: str = attrs.field(default="easy", validator=in_(DIFFICULTIES))
    size: int = attrs.field(default=9, validator=in_(tuple(range(SMALLEST, LARGEST + 1))))
    style: str = attrs.field(default="newspaper", validator=in_(STYLES))
    variants: tuple[str, ...] = attrs.field(default=(), converter=_texts)
    theme: str = attrs.field(default="system", validator=in_(("system", "light", "dark")))
    show_clock: bool = True
    show_score: bool = True
    tidy_notes: bool = True
    digit_first: bool = False
    highlight_digit: bool = True
    highlight_houses: bool = True
    highlight_pairs: bool = False
    show_coordinates: bool = False
    colour_letters: bool = False
    more_tools: bool = False
    animate: bool = True
    resume_at_launch: bool = False
    welcome: bool = True
    window_size: tuple[int, int] | None = attrs.field(default=None, converter=_window_size)
    window_maximised: bool = False
    recent_files: tuple[str, ...] = attrs.field(default=(), converter=_texts)
    draft: str = attrs.field(default="", repr=False)

    def __attrs_post_init__(self) -> None:
        for field in attrs.fields(Settings):
            value, kind = getattr(self, field.name), type(field.default)
            if not (field.converter or isinstance(value, kind)):
                raise TypeError(f"{field.name!r} must be a {kind.__name__} (got {value!r})")

    def changed(self, /, **changes: Any) -> Settings:
        """Return the settings with some changed, or raise `OptionError`."""
        try:
            return attrs.evolve(self, **changes)
        except (TypeError, ValueError) as error:
            raise OptionError(f"bad setting: {error.args[0]}") from None


class Store(Database):
    """Saved games, history and settings in a folder, by default the one that the frontends share.

    Several programs may use it at once. Trouble with the disk never stops play: each outage leaves
    one warning, and all that happened during it is stored once it can be.
    """

    def __init__(self, folder: StrPath | None = None) -> None:
        if folder is None and not (folder := os.environ.get("SUDOKU_HOME")):
            import platformdirs

            folder = platformdirs.user_data_path("sudoku-suite", appauthor=False)
        super().__init__(Path(folder, "games.sqlite3"))
        # A game's number can change when an outage ends, but a list on the screen must stay true.
        self._listed: dict[int, str] = {}

    # Lists

    def unfinished(self, puzzle: Puzzle | None = None) -> list[Summary]:
        """Return the games to go on with, of one puzzle or of all.

        The latest is first, but last come those with no move, and full grids that cannot be judged.
        """
        where, values = "state IN ('open', 'untouched') AND (moved OR kept)", []
        if own := puzzle and games.puzzle_columns(puzzle):
            where += " AND puzzle = ? AND shape_key = ?"
            values = [own["puzzle"], own["shape_key"]]
        under_way = "moved AND (proven OR blanks_left OR solution NOTNULL)"
        return self._summaries(where, *values, order=f"{under_way}, updated, id")[::-1]

    def history(self) -> History:
        """Return the won games and the lost ones."""
        ended = self._summaries("(state = 'won' OR lost) AND state != 'deleted'")
        wins = tuple(game for game in ended if game.won)
        return History(wins, tuple(game for game in ended if game.lost))

    def dailies(self, kind: str | None = None) -> dict[datetime.date, Summary]:
        """Return the daily games of a kind, or of any, by date: a day's win, or else its latest."""
        days: dict[datetime.date, Summary] = {}
        for game in self._summaries("title GLOB 'Daily *' AND state IN ('open', 'won')"):
            own, date = game.daily or (None, None)
            if date and kind in (own, None) and not (date in days and days[date].won):
                days[date] = game
        return dict(sorted(days.items()))

    def daily_puzzle(self, kind: str, date: datetime.date) -> Puzzle | None:
        """Return a day's puzzle if it was ever opened here, whatever the date gives today."""
        where = "title GLOB ? AND state != 'damaged' ORDER BY id"
        for row in self._select(where, f"Daily *{date}"):
            with suppress(*BAD_VALUE):
                if daily_of(row["title"]) == (kind, date):
                    return games.puzzle_of(row)
        return None

    def has_moves(self) -> bool:
        """Say whether a move was ever made."""
        return bool(self._select("moved LIMIT 1"))

    def _select(self, where: str, *values: object) -> list[Row]:
        return self._read(lambda db: db.select(where, *values))

    def _summaries(self, where: str, *values: object, order: str = "updated, id") -> list[Summary]:
        summaries = []
        for row in self._select(f"({where}) ORDER BY {order}", *values):
            if row["board"] is None and row["state"] == "open":
                with suppress(StorageError):
                    board = self._replayed(row).game.grid.to_line()
                    row |= {"board": board, "blanks_left": board.count(".")}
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
        row = self._row(game_id)
        self._try(lambda db: games.take_over_looks(db, row["uid"]), write=True)
        with suppress(Unreadable):
            return self._replayed(row)
        self._try(self._write_copy)  # if the file is at fault, this recovers the game
        try:
            return self._replayed(row)
        except Unreadable:
            self._change(row["uid"], ("open", "untouched"), state="damaged")
            raise

    def save(self, saved: Saved, seen: int) -> Saved:
        """Store a game of whose turns the player has `seen` some, and return what stands then.

        That is the same game, unless another window has moved in it first.
        """
        game, is_new = saved.game, len(saved.game.log) > saved.turns
        try:
            stored = self._run(lambda db: games.save(db, saved, seen), write=True)
        except Outage:
            row = games.row_of(saved, time.time())
            precious = is_new and (row["moved"] or row["kept"])
            self._hold((row, games.moves_of(game)), precious=precious)
            return saved.stored_as(row)
        if stored.uid != saved.uid:
            self._warnings.append("This game went on elsewhere too, so it is now saved as a copy.")
        if is_new and (game.solved or game.lost):
            self._try(lambda db: self._add_to_copy(db, stored.uid))
        return stored

    def delete(self, game_id: int) -> None:
        """Delete a game, or raise `StorageError`. It still counts as an attempt at its puzzle.

        An unfinished game that was lost leaves its loss in the history, for `delete_result`.
        """
        if (row := self._row(game_id))["state"] == "untouched":
            self._change(row["uid"], kept=0)
        else:
            is_loss = row["state"] == "open" and row["lost"]
            self._change(row["uid"], state="restarted" if is_loss else "deleted")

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
        uid, number = self._listed.get(game_id), game_id if 0 < game_id < 2**63 else 0
        found = self._select("uid = ?", uid) if uid else self._select("id = ?", number)
        return _existing(found[0] if found else None, game_id)

    def _replayed(self, row: Row) -> Saved:
        return self._read(lambda db: games.load(db, _existing(db.find(row["uid"]), row["id"])))

    def _change(self, uid: str, states: tuple[str, ...] = (), **columns: object) -> None:
        """Change some columns of a game, if it is in one of some `states`, or of any."""

        def change(db: Tables) -> tuple[Row, Moves] | None:
            if (row := db.find(uid)) and (row["state"] in states or not states):
                return db.update(row, columns), db.moves(row)
            return None

        if not self._try(change, write=True):
            with closing(self._snapshot()) as db:
                if game := change(db):
                    self._hold(game, precious=columns.get("state") == "deleted")

    # Settings and drafts

    def settings(self) -> Settings:
        """Return the remembered settings. An unknown name or a bad value costs only itself."""
        settings = Settings()
        for name, text in self._read(Tables.settings).items():
            with suppress(TypeError, ValueError):
                settings = settings.changed(**{name: json.loads(text)})
        return settings

    def remember(self, **changes: Any) -> Settings:
        """Change the named settings and no others, and return them all."""
        checked = Settings().changed(**changes)
        self._set({name: json.dumps(getattr(checked, name)) for name in changes}, precious=False)
        return self.settings()

    def drafts(self) -> dict[str, str]:
        """Return the texts of the editor's drafts by their keys, the latest first."""
        found = []
        for name, value in self._read(Tables.settings).items():
            with suppress(*BAD_VALUE):
                if name.startswith(_DRAFT):
                    at, text = json.loads(value)
                    found.append((float(at), name.removeprefix(_DRAFT), str(text)))
        return {key: text for _, key, text in sorted(found, reverse=True) if text}

    def save_draft(self, key: str, text: str) -> None:
        """Store a draft under a key. No text deletes it."""
        self._set({_DRAFT + key: json.dumps([time.time(), text])}, precious=bool(text))

    def _set(self, values: dict[str, str], *, precious: bool) -> None:
        if not self._try(lambda db: db.put_settings(values), write=True):
            self._hold(settings=values, precious=precious)


def _existing(row: Row | None, game_id: int) -> Row:
    if row is None or row["state"] == "deleted":
        raise StorageError(f"there is no saved game {game_id}")
    return row
