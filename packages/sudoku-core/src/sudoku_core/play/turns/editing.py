"""How each edit changes the board."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import layout
from sudoku_core.errors import GridError, MoveError
from sudoku_core.play.moves import (
    COLOURS,
    Begin,
    Colour,
    ColourNote,
    Edit,
    Enter,
    Erase,
    FillNotes,
    Hinted,
    Note,
    TidyNotes,
)
from sudoku_core.play.work import Work, Writing, noted_candidates

_NONE: frozenset[int] = frozenset()
Digits = Iterable[tuple[Cell, int]]


def edited(work: Work, edit: Edit) -> Work:
    """Return the board after an edit, or raise `MoveError`."""
    editor = _Editor(work)
    match edit:
        case Enter(cell, digit, tidy):
            editor.write(editor.free([cell])[0], editor.checked(digit), tidy)
        case Erase(cells):
            editor.erase(cells)
        case Note(cells, digit, centre):
            editor.note(editor.empty(cells), editor.checked(digit), centre)
        case Colour(cells, colour):
            editor.colour(editor.indexes(cells), _checked_colour(colour))
        case ColourNote(cells, digit, colour):
            editor.colour_note(editor.empty(cells), editor.checked(digit), _checked_colour(colour))
        case FillNotes(keep_struck):
            editor.fill_notes(keep_struck)
        case TidyNotes():
            editor.tidy_notes()
        case Hinted():
            editor.place(edit.digits)
            editor.replace_notes(edit.notes)
            editor.rule_out(edit.eliminations)
        case Begin(digits, notes):
            editor.place(digits)
            editor.take_candidates(notes)
        case _:
            raise MoveError(f"{edit!r} is not a move")
    return editor.work()


def _checked_colour(colour: int) -> int:
    if type(colour) is not int or not 1 <= colour <= len(COLOURS):
        raise MoveError(f"{colour!r} is not a colour; use 1 to {len(COLOURS)}")
    return colour


class _Editor:
    """Edits a copy of the cells in place."""

    def __init__(self, work: Work) -> None:
        self.givens = work.givens
        self.shape = work.givens.shape
        self.peers = layout(self.shape).peers
        self.cells = list(work.cells)

    def work(self) -> Work:
        return Work(self.givens, tuple(self.cells))

    def change(self, index: int, **fields: Any) -> None:
        """Change a cell. One that stays the same stays shared with the earlier boards."""
        old = self.cells[index]
        if any(getattr(old, name) != value for name, value in fields.items()):
            self.cells[index] = attrs.evolve(old, **fields)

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

    def empty(self, cells: Iterable[Cell]) -> list[int]:
        """Return the cells that can take notes; refuse a choice of filled cells alone."""
        free = self.free(cells)
        empty = [index for index in free if not self.cells[index].digit]
        if free and not empty:
            raise MoveError(f"{self.shape.cells[free[0]]} holds a digit; erase it to make notes")
        return empty

    def checked(self, digit: int) -> int:
        if type(digit) is not int or digit not in self.shape.digits:
            raise MoveError(f"{digit!r} is not a digit here; use 1 to {self.shape.size}")
        return digit

    def grouped(self, pairs: Digits) -> dict[int, frozenset[int]]:
        groups: dict[int, frozenset[int]] = {}
        for cell, digit in pairs:
            (index,) = self.free([cell])
            groups[index] = groups.get(index, _NONE) | {self.checked(digit)}
        return groups

    def allowed(self) -> dict[int, frozenset[int]]:
        """Return the digits that the rules allow in each empty cell."""
        grid, cells = self.work().grid, enumerate(self.shape.cells)
        return {index: grid.candidates(*cell) for index, cell in cells if not grid.cells[index]}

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
        self.change(index, digit=digit, tidied=tidied)
        for peer, centre in tidied:
            self.cells[peer] = self.cells[peer].noting(digit, centre, present=False)
        for peer, centre in old.tidied:
            if all(self.cells[other].digit != old.digit for other in self.peers[peer]):
                self.cells[peer] = self.cells[peer].noting(old.digit, centre, present=True)

    def place(self, digits: Digits) -> None:
        for cell, digit in digits:
            self.write(self.free([cell])[0], digit and self.checked(digit), tidy=True)

    def erase(self, cells: tuple[Cell, ...]) -> None:
        indexes = self.indexes(cells)
        free = {index: self.cells[index] for index in indexes if not self.givens.cells[index]}
        if filled := [index for index, old in free.items() if old.digit]:
            for index in filled:
                self.write(index, 0, tidy=False)
        elif tinted := [i for i, old in free.items() if old.noted & dict(old.note_colours).keys()]:
            for index in tinted:
                self.change(index, note_colours=())
        elif noted := [index for index, old in free.items() if old.noted]:
            for index in noted:
                old = self.cells[index]
                self.cells[index] = Writing(colour=old.colour, ruled_out=old.ruled_out)
        elif coloured := [index for index in indexes if self.cells[index].colour]:
            for index in coloured:
                self.change(index, colour=0)
        else:
            self.free(cells)

    def note(self, indexes: list[int], digit: int, centre: bool) -> None:
        present = not all(digit in self.cells[index].layer(centre) for index in indexes)
        # To take away a partial note says nothing of the candidates.
        striking = {} if present else noted_candidates(self.cells, indexes)
        for index in indexes:
            new = self.cells[index] = self.cells[index].noting(digit, centre, present)
            if digit in new.noted:
                self.change(index, struck=new.struck - {digit})
            elif index in striking:
                self.change(
                    index, struck=new.struck | {digit}, filled=new.filled and bool(new.noted)
                )

    def colour(self, indexes: list[int], colour: int) -> None:
        if all(self.cells[index].colour == colour for index in indexes):
            colour = 0
        for index in indexes:
            self.change(index, colour=colour)

    def colour_note(self, indexes: list[int], digit: int, colour: int) -> None:
        noted = [index for index in indexes if digit in self.cells[index].noted]
        if not noted:
            self.note(indexes, digit, centre=False)
        present = not noted or any((digit, colour) not in self.cells[i].note_colours for i in noted)
        for index in noted or indexes:
            others = [pair for pair in self.cells[index].note_colours if pair[0] != digit]
            pairs = [*others, (digit, colour)] if present else others
            self.change(index, note_colours=tuple(sorted(pairs)))

    def fill_notes(self, keep_struck: bool) -> None:
        for index, allowed in self.allowed().items():
            old = self.cells[index]
            left = allowed - old.struck - old.ruled_out if keep_struck else allowed
            if not old.centre:
                self.change(index, notes=left or allowed, filled=True)

    def tidy_notes(self) -> None:
        for index, allowed in self.allowed().items():
            old = self.cells[index]
            self.change(index, notes=old.notes & allowed, centre=old.centre & allowed)

    def replace_notes(self, notes: Digits) -> None:
        """Give cells these notes, of the kind that the player uses there."""
        for index, digits in self.grouped(notes).items():
            old = self.cells[index]
            if old.centre and not old.notes:
                self.change(index, centre=digits, struck=old.struck - digits)
            else:
                self.change(index, notes=digits, centre=_NONE, struck=old.struck - digits)

    def rule_out(self, eliminations: Digits) -> None:
        for index, gone in self.grouped(eliminations).items():
            old = self.cells[index]
            notes, centre = old.notes - gone, old.centre - gone
            self.change(index, notes=notes, centre=centre, ruled_out=old.ruled_out | gone)

    def take_candidates(self, notes: Digits) -> None:
        allowed = self.allowed()
        for index, digits in self.grouped(notes).items():
            self.change(index, notes=digits, filled=True, struck=allowed.get(index, _NONE) - digits)
