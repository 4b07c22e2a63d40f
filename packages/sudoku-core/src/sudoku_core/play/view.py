"""What a frontend draws. A view holds nothing that the player may not know."""

from __future__ import annotations

from collections.abc import Mapping

import attrs

from sudoku_core.grid import Grid
from sudoku_core.play.feedback import Mark
from sudoku_core.play.hints import Hint
from sudoku_core.play.scoring import Score
from sudoku_core.play.work import Work
from sudoku_core.shape import Cell, Shape


@attrs.frozen
class Square:
    """One cell as the player sees it. `notes` stand at fixed places, `centre` in the middle."""

    cell: Cell
    digit: int = 0
    given: bool = False
    notes: frozenset[int] = frozenset()
    centre: frozenset[int] = frozenset()
    colour: int = 0
    mark: Mark | None = None


@attrs.frozen(kw_only=True)
class View:
    """A game as the player sees it. While it is paused, every square is blank.

    `score` is None under a policy that keeps none, and `provisional` while it rests on entries
    whose correctness is hidden. `difficulty` is None until the puzzle is rated. Only a puzzle's
    first `attempt` ranks.
    """

    shape: Shape
    squares: tuple[Square, ...]
    message: str
    hint: Hint | None
    feedback: str
    feedback_description: str
    scoring: str
    score: Score | None
    provisional: bool
    seconds: float
    paused: bool
    solved: bool
    can_undo: bool
    can_redo: bool
    title: str
    difficulty: str | None
    attempt: int

    def __getitem__(self, cell: tuple[int, int]) -> Square:
        return self.squares[self.shape.index(*cell)]

    __iter__ = None

    @property
    def kind(self) -> str:
        """The puzzle's level and size, such as `Easy 9x9`."""
        return f"{self.difficulty or ''} {self.shape}".strip().capitalize()

    @property
    def grid(self) -> Grid:
        """The digits on the board."""
        return Grid([square.digit for square in self.squares])

    @property
    def givens(self) -> Grid:
        """The givens on the board."""
        return Grid([square.digit if square.given else 0 for square in self.squares])

    @property
    def remaining(self) -> dict[int, int]:
        """How many more of each digit the board takes, counting right and wrong entries alike."""
        digits = [square.digit for square in self.squares]
        return {digit: max(0, self.shape.size - digits.count(digit)) for digit in self.shape.digits}


def squares_of(work: Work, marks: Mapping[Cell, Mark]) -> tuple[Square, ...]:
    """Return a board as it shows: a digit covers the notes under it."""
    none: frozenset[int] = frozenset()
    cells = zip(work.givens.shape.cells, work.cells, work.givens.cells, strict=True)
    return tuple(
        Square(
            cell,
            writing.digit,
            bool(given),
            none if writing.digit else writing.notes,
            none if writing.digit else writing.centre,
            writing.colour,
            marks.get(cell),
        )
        for cell, writing, given in cells
    )
