"""What a feedback strategy is given, and what it gives back."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Protocol

import attrs

from sudoku_core.grid import Grid
from sudoku_core.shape import Cell

DEFAULT_FEEDBACK = "per-move-validity"


class Reveals(StrEnum):
    """How much a strategy tells before the grid is full, from least to most."""

    NOTHING = "nothing"
    CONFLICTS = "conflicts"
    CORRECTNESS = "correctness"


class Mark(StrEnum):
    """What a strategy can say of a cell."""

    CONFLICT = "conflict"
    WRONG = "wrong"
    RIGHT = "right"

    @property
    def sign(self) -> str:
        """The character that shows it, so that no meaning rests on colour alone."""
        return {"conflict": "!", "wrong": "✗", "right": "✓"}[self]


@attrs.frozen(kw_only=True)
class Position:
    """The board that a strategy assesses.

    `last` is the cell that the latest move filled, if it filled one. `solution` is None unless
    the strategy reveals correctness.
    """

    givens: Grid
    grid: Grid
    last: Cell | None = None
    solution: Grid | None = None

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


@attrs.frozen
class Feedback:
    """Marks for the whole board, given as `{cell: mark}`, and a message for the player."""

    marks: tuple[tuple[Cell, Mark], ...] = attrs.field(converter=_marks, default=())
    message: str = attrs.field(validator=attrs.validators.instance_of(str), default="")


class FeedbackStrategy(Protocol):
    """What the `sudoku_feedback_strategies` hook returns a list of."""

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
