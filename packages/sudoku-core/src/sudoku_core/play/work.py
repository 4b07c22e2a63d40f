"""What the player has written on the board, and how each edit changes it."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from sudoku_core.errors import GridError, MoveError
from sudoku_core.grid import Grid
from sudoku_core.play.moves import (
    COLOURS,
    Colour,
    Edit,
    Enter,
    Erase,
    FillNotes,
    Hinted,
    Note,
    TidyNotes,
)
from sudoku_core.shape import Cell, layout


@attrs.frozen
class Writing:
    """What is written in one cell. Notes stay under a digit, and show again when it goes."""

    digit: int = 0
    notes: frozenset[int] = frozenset()
    centre: frozenset[int] = frozenset()
    colour: int = 0
    # The (peer, is centre note) pairs that this digit was tidied from, to give back when it goes.
    tidied: tuple[tuple[int, bool], ...] = ()

    def layer(self, centre: bool) -> frozenset[int]:
        return self.centre if centre else self.notes

    def noting(self, digit: int, centre: bool, present: bool) -> Writing:
        notes = self.layer(centre) | {digit} if present else self.layer(centre) - {digit}
        return attrs.evolve(self, centre=notes) if centre else attrs.evolve(self, notes=notes)


@attrs.frozen
class Work:
    """The whole board: the part of a game that undo takes back."""

    givens: Grid
    cells: tuple[Writing, ...]

    @classmethod
    def start(cls, givens: Grid) -> Work:
        return cls(givens, tuple(Writing(digit) for digit in givens.cells))

    @property
    def grid(self) -> Grid:
        return Grid([writing.digit for writing in self.cells])

    def mistakes(self, solution: Grid) -> list[Cell]:
        """Return the cells that hold a wrong digit."""
        cells = zip(solution.shape.cells, self.cells, solution.cells, strict=True)
        return [cell for cell, writing, answer in cells if writing.digit not in (0, answer)]

    def after(self, edit: Edit) -> Work:
        """Return the board after an edit, or raise `MoveError`."""
        pen = _Pen(self)
        match edit:
            case Enter(cell, digit, tidy):
                pen.write(pen.free([cell])[0], pen.checked(digit), tidy)
            case Erase(cells):
                pen.erase(cells)
            case Note(cells, digit, centre):
                pen.note(pen.free(cells), pen.checked(digit), centre)
            case Colour(cells, colour):
                pen.colour(pen.indexes(cells), colour)
            case FillNotes():
                pen.fill_notes()
            case TidyNotes():
                pen.tidy_notes()
            case Hinted():
                pen.follow(edit)
            case _:
                raise MoveError(f"{edit!r} is not a move")
        return Work(self.givens, tuple(pen.cells))


class _Pen:
    """Edits a copy of the cells in place."""

    def __init__(self, work: Work) -> None:
        self.givens = work.givens
        self.shape = work.givens.shape
        self.peers = layout(self.shape).peers
        self.cells = list(work.cells)

    def indexes(self, cells: Iterable[Cell]) -> list[int]:
        try:
            return [self.shape.index(*cell) for cell in cells]
        except GridError as error:
            raise MoveError(str(error)) from None

    def free(self, cells: Iterable[Cell]) -> list[int]:
        """Return the cells that are not givens; refuse a choice of givens alone."""
        indexes = self.indexes(cells)
        free = [index for index in indexes if not self.givens.cells[index]]
        if indexes and not free:
            raise MoveError(f"{self.shape.cells[indexes[0]]} is a given, and cannot change")
        return free

    def checked(self, digit: int) -> int:
        if type(digit) is not int or digit not in self.shape.digits:
            raise MoveError(f"{digit!r} is not a digit here; use 1 to {self.shape.size}")
        return digit

    def candidates(self, index: int) -> frozenset[int]:
        taken = (self.cells[peer].digit for peer in self.peers[index])
        return frozenset(self.shape.digits).difference(taken)

    def write(self, index: int, digit: int, tidy: bool) -> None:
        old = self.cells[index]
        if digit == old.digit:
            return
        tidied = tuple(
            (peer, centre)
            for peer in (self.peers[index] if tidy else ())
            for centre in (False, True)
            if digit in self.cells[peer].layer(centre)
        )
        self.cells[index] = attrs.evolve(old, digit=digit, tidied=tidied)
        for peer, centre in tidied:
            self.cells[peer] = self.cells[peer].noting(digit, centre, present=False)
        for peer, centre in old.tidied:
            if old.digit in self.candidates(peer):
                self.cells[peer] = self.cells[peer].noting(old.digit, centre, present=True)

    def erase(self, cells: tuple[Cell, ...]) -> None:
        indexes = self.indexes(cells)
        free = [index for index in indexes if not self.givens.cells[index]]
        if filled := [index for index in free if self.cells[index].digit]:
            for index in filled:
                self.write(index, 0, tidy=False)
        elif noted := [i for i in free if self.cells[i].notes or self.cells[i].centre]:
            for index in noted:
                self.cells[index] = Writing(colour=self.cells[index].colour)
        elif coloured := [index for index in indexes if self.cells[index].colour]:
            for index in coloured:
                self.cells[index] = attrs.evolve(self.cells[index], colour=0)
        else:
            self.free(cells)

    def note(self, indexes: list[int], digit: int, centre: bool) -> None:
        empty = [index for index in indexes if not self.cells[index].digit]
        if indexes and not empty:
            raise MoveError(f"{self.shape.cells[indexes[0]]} holds a digit; erase it to make notes")
        present = not all(digit in self.cells[index].layer(centre) for index in empty)
        for index in empty:
            self.cells[index] = self.cells[index].noting(digit, centre, present)

    def colour(self, indexes: list[int], colour: int) -> None:
        if type(colour) is not int or not 1 <= colour <= len(COLOURS):
            raise MoveError(f"{colour!r} is not a colour; use 1 to {len(COLOURS)}")
        if all(self.cells[index].colour == colour for index in indexes):
            colour = 0
        for index in indexes:
            self.cells[index] = attrs.evolve(self.cells[index], colour=colour)

    def fill_notes(self) -> None:
        for index, writing in enumerate(self.cells):
            if not writing.digit and not writing.centre:
                self.cells[index] = attrs.evolve(writing, notes=self.candidates(index))

    def tidy_notes(self) -> None:
        for index, writing in enumerate(self.cells):
            if not writing.digit:
                left = self.candidates(index)
                self.cells[index] = attrs.evolve(
                    writing, notes=writing.notes & left, centre=writing.centre & left
                )

    def follow(self, hint: Hinted) -> None:
        for cell, digit in hint.digits:
            self.write(self.free([cell])[0], digit and self.checked(digit), tidy=True)
        for index in self.free({cell for cell, _ in hint.notes}):
            old, own = self.cells[index], self.shape.cells[index]
            notes = frozenset(self.checked(digit) for cell, digit in hint.notes if cell == own)
            in_centre = old.centre and not old.notes
            self.cells[index] = (
                attrs.evolve(old, centre=notes)
                if in_centre
                else attrs.evolve(old, notes=notes, centre=frozenset())
            )
