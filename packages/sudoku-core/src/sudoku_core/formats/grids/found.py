"""What every reader gives, before companions are told from puzzles."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, NamedTuple

from sudoku_core.grid import Grid

if TYPE_CHECKING:
    from sudoku_core.pictures import Scan


class Tie(Enum):
    """How a grid stands to the one before it."""

    TABLE = auto()  # it may be that one's solution, mask, regions or progress
    LISTED = auto()  # it has a line to itself, and in a list every line is a record
    APART = auto()  # its format, or a comment, says that it is a puzzle in its own right
    COMPANION = auto()  # it belongs to that one, and is no record


class Found(NamedTuple):
    """A grid, or the `cause` of a fault. `line` is where it starts, or where the fault is."""

    grid: Grid | None = None
    cause: str = ""
    title: str = ""
    notice: str = ""
    line: int = 0
    # Every line that it was read from.
    span: range = range(0)
    tie: Tie = Tie.TABLE
    # The givens with a player's entries, and the digits that each cell lists, if any.
    placed: Grid | None = None
    candidates: tuple[frozenset[int], ...] = ()
    # The cells as they were written. They may be a map of regions, or what is left of a puzzle.
    rows: Sequence[Sequence[str]] = ()
    scan: Scan | None = None

    def noting(self, notice: str) -> Found:
        """Return it with a further notice, unless that is empty."""
        if not notice:
            return self
        return self._replace(notice=f"{self.notice}; {notice}" if self.notice else notice)
