"""What a board shows of the player's work: the contents of each cell, and the pen's strokes."""

from __future__ import annotations

from enum import StrEnum

import attrs

from sudoku_core.board.cell import Cell

COLOURS = "ABCDEF"
"""The letters of the colours 1 to 6 that a cell can have, so that none rests on hue alone."""

HalfCell = tuple[int, int]
"""A point as a row and a column in half cells: `(0, 0)` is a corner, and `(1, 1)` r1c1's middle."""
PenLine = tuple[HalfCell, HalfCell, int]
"""The two ends of a stroke of the player's pen, and its colour."""
PenCross = tuple[HalfCell, int]
"""The place of a cross that the player drew, and its colour."""


class Mark(StrEnum):
    """What the game can say of a cell or a note."""

    CONFLICT = "conflict"
    WRONG = "wrong"
    RIGHT = "right"

    @property
    def sign(self) -> str:
        """The character that shows it, so that no meaning rests on colour alone."""
        return {"conflict": "!", "wrong": "✗", "right": "✓"}[self]


@attrs.frozen
class Square:
    """One cell as the player sees it.

    `notes` stand at fixed places, `centre` in the middle, and `corner` fills the corners in order.
    `note_marks` and `note_colours` are pairs of a noted digit and its mark or its colour.
    `ruled_out` are the candidates that hints removed, and `filled` says that the notes were filled
    in. `colours` are all the cell's colours, and `colour` is the first, or 0. A `fogged` square
    shows only what the player wrote in it.
    """

    cell: Cell
    digit: int = 0
    given: bool = False
    notes: frozenset[int] = frozenset()
    centre: frozenset[int] = frozenset()
    colour: int = 0
    mark: Mark | None = None
    note_marks: tuple[tuple[int, Mark], ...] = ()
    note_colours: tuple[tuple[int, int], ...] = ()
    ruled_out: frozenset[int] = frozenset()
    filled: bool = False
    corner: frozenset[int] = frozenset()
    colours: tuple[int, ...] = attrs.Factory(
        lambda self: (self.colour,) if self.colour else (), takes_self=True
    )
    letters: str = ""
    fogged: bool = False

    @property
    def noted(self) -> frozenset[int]:
        """The notes that can stand for candidates: those at fixed places and in the centre."""
        return self.notes | self.centre
