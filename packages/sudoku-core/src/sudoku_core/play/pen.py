"""What a number key writes, in any frontend."""

from __future__ import annotations

from collections.abc import Collection
from enum import StrEnum

from sudoku_core.board.cell import Cell
from sudoku_core.play.moves import Colour, Enter, Move, Note


class Pen(StrEnum):
    """A digit, a note at its fixed place, a centre note or a colour."""

    DIGIT = "digit"
    NOTE = "note"
    CENTRE = "centre"
    COLOUR = "colour"

    def write(self, cells: Collection[Cell], number: int, *, tidy: bool = True) -> Move:
        """Return the move for a number in the selected cells. A digit in several is a note."""
        if self is Pen.COLOUR:
            return Colour(cells, number)
        if self is Pen.DIGIT and len(cells) == 1:
            return Enter(next(iter(cells)), number, tidy)
        return Note(cells, number, centre=self is Pen.CENTRE)
