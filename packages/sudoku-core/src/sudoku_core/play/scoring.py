"""What a scoring policy is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Protocol

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.play.setting import Value
from sudoku_core.text import printable

DEFAULT_SCORING = "correct-and-quick"
_MOST_POINTS = 10**15  # a total must fit the store's 64-bit integers


@attrs.frozen(kw_only=True)
class Entry:
    """The first time that the player put one digit in one cell.

    `correct` is None until the game has revealed it. `standing` says that the digit is on the
    board now, and in no clash that the player is shown.
    """

    cell: Cell
    digit: int
    seconds: float
    correct: bool | None = None
    standing: bool = True


@attrs.frozen(kw_only=True)
class Sheet:
    """The record that a policy scores: only what the player may know.

    `entries` are in order of time. `par` is the expected seconds a cell, and `blanks` the number
    of cells to fill. `hints` counts each stage of a hint that was shown, and `rewinds` each trip
    back to the first mistake. `hinted` are the cells that a help or the starting position gave
    away. `seconds` is the clock.
    """

    entries: tuple[Entry, ...]
    par: float
    blanks: int
    hints: int = 0
    rewinds: int = 0
    hinted: frozenset[Cell] = frozenset()
    solved: bool = False
    seconds: float = 0.0
    settings: Mapping[str, Value] = attrs.field(factory=dict, hash=False)

    @property
    def right(self) -> tuple[Entry, ...]:
        """The entries that earn: those known to be right, and standing ones not yet judged."""
        known = {entry.cell for entry in self.entries if entry.correct}
        return tuple(
            entry
            for entry in self.entries
            if entry.cell not in self.hinted
            and (
                entry.correct
                or (entry.correct is None and entry.standing and entry.cell not in known)
            )
        )

    @property
    def wrong(self) -> tuple[Entry, ...]:
        """The entries that cost: those known to be wrong, and all but one of a cell's others."""
        kept: dict[Cell, Entry] = {}
        for entry in sorted(self.entries, key=lambda entry: (bool(entry.correct), entry.standing)):
            if entry.correct is not False:
                kept[entry.cell] = entry
        return tuple(entry for entry in self.entries if kept.get(entry.cell) is not entry)

    @property
    def provisional(self) -> bool:
        """Whether some entry is not yet known to be right or wrong."""
        return any(entry.correct is None for entry in self.entries)


def _parts(parts: Mapping[str, float] | Iterable[tuple[str, float]]) -> tuple[tuple[str, int], ...]:
    rounded = tuple((printable(name), round(points)) for name, points in dict(parts).items())
    if sum(abs(points) for _, points in rounded) > _MOST_POINTS:
        raise ValueError(f"a score cannot pass {_MOST_POINTS:,} points")
    return rounded


@attrs.frozen
class Score:
    """Named parts, given as `{name: points}` and rounded. With no parts, no score is shown."""

    parts: tuple[tuple[str, int], ...] = attrs.field(converter=_parts, default=())

    @property
    def total(self) -> int:
        """The sum of the parts."""
        return sum(points for _, points in self.parts)

    @property
    def earned(self) -> int:
        """The sum of the parts that add points."""
        return sum(points for _, points in self.parts if points > 0)

    @property
    def costs(self) -> int:
        """The points that the other parts take away, as a number from 0 up."""
        return self.earned - self.total


class ScoringPolicy(Protocol):
    """What the `sudoku_scoring_policies` hook returns a list of.

    It may also have a `title` to show in place of its name, and a list of `settings`.
    """

    @property
    def name(self) -> str:
        """What the player chooses it by."""

    @property
    def description(self) -> str:
        """One sentence for the player."""

    def score(self, sheet: Sheet) -> Score:
        """Score the game so far. This must depend on `sheet` alone."""
