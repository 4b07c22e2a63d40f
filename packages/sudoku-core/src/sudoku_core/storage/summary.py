"""A stored game as lists show it. Making one replays no move and compiles no rule."""

from __future__ import annotations

import datetime
import json
from contextlib import suppress

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.grid import Grid
from sudoku_core.storage import puzzles
from sudoku_core.storage.rows import BAD_VALUE, GameRow
from sudoku_core.storage.settings import NamedValues, named_values
from sudoku_core.text import counted, format_time, printable


@attrs.frozen(kw_only=True)
class Summary:
    """One stored game. `mode` is the most revealing feedback strategy used in it.

    `shape` is the bare board of its size, and `variant` names its other rules, if it has any.
    `helped` says that it took any hint or other help, and `hinted` counts the cells that hints
    filled. `settings` are the plugin settings that it began with. A `lost` game is never `won`.
    """

    id: int
    title: str
    shape: Shape
    difficulty: str | None
    attempt: int
    mode: str
    scoring: str
    day: datetime.date
    seconds: float
    par_seconds: float
    blanks_left: int
    hinted: int
    score: int | None
    missed: tuple[str, ...]
    variant: str = ""
    settings: NamedValues = ()
    helped: bool = attrs.Factory(lambda self: self.hinted > 0, takes_self=True)
    won: bool = attrs.Factory(lambda self: self.blanks_left == 0, takes_self=True)
    lost: bool = False
    # The givens, the board and the shape, as they are stored.
    _picture: tuple[str, str, str] = attrs.field(default=("", "", ""), repr=False, eq=False)

    @property
    def givens(self) -> Grid:
        """The puzzle, with its regions and rules."""
        return self._grid(self._picture[0])

    @property
    def grid(self) -> Grid:
        """The givens and the player's entries."""
        return self._grid(self._picture[1] or self._picture[0])

    def _grid(self, line: str) -> Grid:
        with suppress(*BAD_VALUE):
            return puzzles.grid_of(line, puzzles.shape_of(line, self._picture[2]))
        return Grid([0] * len(self.shape.cells), self.shape)  # a picture is not worth an error

    def __str__(self) -> str:
        name = printable(" ".join(filter(None, (self.difficulty, str(self.shape), self.variant))))
        name = f"{printable(self.title)} ({name})" if self.title else name.capitalize()
        lost = ", lost" if self.lost else ""
        left = f", {counted(self.blanks_left, 'cell')} left" if self.blanks_left else ""
        return f"{name}{lost}{left}, {format_time(self.seconds)}, {self.day}"


def summary_of(row: GameRow) -> Summary:
    """Return the summary of a row that `rows.select` has checked."""
    won = row["state"] == "won"
    board = row["board"] or ""
    return Summary(
        id=row["id"],
        title=row["title"],
        shape=puzzles.shape_of(row["puzzle"]),
        difficulty=row["difficulty"],
        attempt=row["attempt"],
        mode=row["mode"],
        scoring=row["scoring"],
        day=datetime.date.fromisoformat(row["day"]),
        seconds=row["seconds"],
        par_seconds=row["par"] * row["puzzle"].count("."),
        blanks_left=row["blanks_left"],
        hinted=row["hinted"],
        score=row["score"],
        missed=tuple(json.loads(row["missed"] or "[]")),
        variant=row["variant"],
        settings=named_values(json.loads(row["settings"])),
        helped=bool(row["helped"]),
        won=won and not row["lost"],
        lost=bool(row["lost"]),
        picture=(row["puzzle"], board, row["shape"]),
    )
