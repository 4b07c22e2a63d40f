"""What the player holds, and so what a key or a click means. Nothing here changes a game."""

from __future__ import annotations

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.desk.selection import Selection
from sudoku_core.play import COLOURS, ColourNote, Enter, Erase, Move, Note, Pen, View


class Hand:
    """The selection, the `pen`, the chosen `digit` (0 for none) and the last `colour` used.

    The chosen digit is highlighted, and in digit-first entry a click writes it.
    """

    def __init__(self, shape: Shape, pen: Pen = Pen.DIGIT) -> None:
        self.selection = Selection(shape)
        self.pen = pen
        self.digit = 0
        self.colour = 1

    def write(self, number: int, pen: Pen, tidy: bool) -> Move:
        """Return the move for a number in the selection. A colour goes to the chosen digit."""
        if pen is Pen.COLOUR and number <= len(COLOURS):
            self.colour = number
            if self.digit:
                return ColourNote(self.selection.cells, self.digit, number)
        return pen.write(self.selection.cells, number, tidy=tidy)

    def stamp(self, view: View, tidy: bool) -> Move | None:
        """Return the move that puts the chosen digit in the selection, or takes it out again.

        On a given there is no move, and its digit becomes the chosen one.
        """
        square = view[self.selection.cursor]
        if self.pen is Pen.COLOUR:
            return self.write(self.colour, self.pen, tidy)
        if len(self.selection.cells) == 1:
            if square.given or (square.digit and not self.digit):
                self.digit = square.digit
                return None
            if self.digit and square.digit == self.digit and self.pen is Pen.DIGIT:
                return Erase(self.selection.cells)
        return self.write(self.digit, self.pen, tidy) if self.digit else None

    def double(self, view: View, cell: Cell, tidy: bool) -> Move | None:
        """Return the move that enters a cell's lone note, or select the cells with its digit."""
        self.selection.select(cell)
        square = view[cell]
        if square.digit:
            self.selection.spread(s.cell for s in view.squares if s.digit == square.digit)
        elif len(square.noted) == 1:
            return Enter(cell, min(square.noted), tidy)
        return None

    def jot(self, cell: Cell, digit: int) -> Move:
        """Return the move that notes a digit in a cell, or colours that note with that pen."""
        if cell not in self.selection.cells:
            self.selection.select(cell)
        if self.pen is Pen.COLOUR:
            return ColourNote(self.selection.cells, digit, self.colour)
        return Note(self.selection.cells, digit, centre=self.pen is Pen.CENTRE)
