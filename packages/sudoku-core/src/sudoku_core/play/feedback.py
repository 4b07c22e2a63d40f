"""What a feedback strategy is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Protocol

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import Mark as Mark
from sudoku_core.grid import Grid
from sudoku_core.play.setting import Value

DEFAULT_FEEDBACK = "per-move-validity"
STATUS_LENGTH = 24  # what fits beside the clock


class Reveals(StrEnum):
    """How much a strategy tells before the grid is full, from least to most."""

    NOTHING = "nothing"
    CONFLICTS = "conflicts"
    CORRECTNESS = "correctness"


@attrs.frozen(kw_only=True)
class Position:
    """The board that a strategy assesses.

    `last` is the cell that the latest move filled, if it filled one. `solution` is None unless
    the strategy reveals correctness. `notes` has the empty cells that show any. `seconds` is the
    clock, and `par_seconds` the time that the puzzle is expected to take.

    `mistakes` counts every wrong digit that the player has entered, even if it was taken back. A
    strategy that reveals conflicts is told only of those that broke a rule, and one that reveals
    nothing, of none.
    """

    givens: Grid
    grid: Grid
    last: Cell | None = None
    solution: Grid | None = None
    notes: Mapping[Cell, frozenset[int]] = attrs.field(factory=dict, hash=False)
    seconds: float = 0.0
    par_seconds: float = 0.0
    mistakes: int = 0
    settings: Mapping[str, Value] = attrs.field(factory=dict, hash=False)

    @property
    def entries(self) -> tuple[Cell, ...]:
        """The filled cells that are not givens."""
        cells = zip(self.grid.shape.cells, self.grid.cells, self.givens.cells, strict=True)
        return tuple(cell for cell, digit, given in cells if digit and not given)


def _marks(
    marks: Mapping[Cell, Mark | str] | Iterable[tuple[Cell, Mark | str]],
) -> tuple[tuple[Cell, Mark], ...]:
    by_cell: dict[Cell, Mark | str] = dict(marks)
    return tuple(sorted((Cell(*cell), Mark(mark)) for cell, mark in by_cell.items()))


def _note_marks(
    marks: Mapping[tuple[Cell, int], Mark | str] | Iterable[tuple[tuple[Cell, int], Mark | str]],
) -> tuple[tuple[tuple[Cell, int], Mark], ...]:
    by_note: dict[tuple[Cell, int], Mark | str] = dict(marks)
    return tuple(sorted(((Cell(*cell), d), Mark(mark)) for (cell, d), mark in by_note.items()))


def _reason(lost: str | bool | None) -> str:
    return lost if isinstance(lost, str) else "The game is lost." if lost else ""


@attrs.frozen
class Feedback:
    """Marks for the whole board, given as `{cell: mark}`, and a message for the player.

    `notes` marks notes, given as `{(cell, digit): mark}`. `status` is a few words to stand beside
    the clock. `lost` ends the game as lost, and is the sentence that says why, or just True.
    """

    marks: tuple[tuple[Cell, Mark], ...] = attrs.field(converter=_marks, default=())
    message: str = attrs.field(validator=attrs.validators.instance_of(str), default="")
    notes: tuple[tuple[tuple[Cell, int], Mark], ...] = attrs.field(
        converter=_note_marks, default=(), kw_only=True
    )
    status: str = attrs.field(validator=attrs.validators.instance_of(str), default="", kw_only=True)
    lost: str = attrs.field(converter=_reason, default="", kw_only=True)


class FeedbackStrategy(Protocol):
    """What the `sudoku_feedback_strategies` hook returns a list of.

    It may also have a `title` to show in place of its name, and a list of `settings`.
    """

    @property
    def name(self) -> str:
        """What the player chooses it by."""

    @property
    def description(self) -> str:
        """One sentence for the player."""

    @property
    def reveals(self) -> Reveals | str:
        """The most that it tells before the grid is full."""

    def assess(self, position: Position) -> Feedback:
        """Mark the whole board. This must depend on `position` alone."""


def verdict(position: Position) -> Feedback:
    """Say nothing until the grid is full, and then only whether it is solved."""
    if not position.grid.is_full():
        return Feedback()
    if position.grid.is_valid():
        return Feedback(message="Solved!")
    return Feedback(message="The grid is full, but not solved. Keep looking.")
