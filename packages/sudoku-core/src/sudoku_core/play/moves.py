"""The moves of a game. Saved games are logs of these, so what a move does must never change.

A move is stored by its class's name and its fields. One that gains a new meaning gains a field, and
the store says what that field's absence means. Edits apply themselves to a board, and `State` makes
the other moves.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable
from enum import StrEnum
from itertools import pairwise
from string import ascii_uppercase
from typing import Any, NamedTuple

import attrs

from sudoku_core.board.cell import Cell, as_cell, as_group, as_point, as_points
from sudoku_core.board.squares import COLOURS, HalfCell
from sudoku_core.errors import MoveError
from sudoku_core.play.board_state import NONE, BoardState, CellState, Placement, is_noted_everywhere
from sudoku_core.play.protocols import NamedValues, Reveals, named_values

WRONG_ENTRY = "wrong-entry"
WRONG_NOTES = "wrong-notes"

EDITION = 2
"""The edition of the rules that a `Mode` chosen today plays by."""


def _placements(pairs: Iterable[tuple[tuple[int, int], int]]) -> tuple[Placement, ...]:
    return tuple((Cell(*cell), digit) for cell, digit in pairs)


@attrs.frozen
class Move:
    """Any move. A review tells of it in its `words`, with its fields filled in, or by its name."""

    words = ""


class Turn(NamedTuple):
    """A move, and the seconds on the game's clock when it was made."""

    at: float
    move: Move


class Edit(Move):
    """A move that changes the board, and needs nothing else to do so."""

    def apply(self, board: BoardState) -> None:
        """Change a board in place, or raise `MoveError`."""
        raise MoveError(f"{self!r} is not a move")


@attrs.frozen
class Enter(Edit):
    """Put a digit in a cell. With `tidy`, it leaves its peers' notes for as long as it stands."""

    cell: Cell = attrs.field(converter=as_cell)
    digit: int
    tidy: bool = True
    words = "{digit} in {cell}"

    def apply(self, board: BoardState) -> None:
        board.write(board.free([self.cell])[0], board.checked(self.digit), self.tidy)


@attrs.frozen
class _InCells(Edit):
    cells: tuple[Cell, ...] = attrs.field(converter=as_group)


class Erase(_InCells):
    """Clear the top layer of some cells: digits, else notes, else colours, else pen strokes."""

    words = "Erase {cells}"

    def apply(self, board: BoardState) -> None:
        indexes = board.indexes(self.cells)
        free = {index: board.cells[index] for index in indexes if not board.givens.cells[index]}
        if filled := [index for index, old in free.items() if old.digit]:
            for index in filled:
                board.write(index, 0)
        elif tinted := [i for i, old in free.items() if old.noted & dict(old.note_colours).keys()]:
            board.change(*tinted, note_colours=())
        elif noted := {i: old for i, old in free.items() if old.noted or old.corner or old.letters}:
            for index, old in noted.items():
                board.cells[index] = CellState(colours=old.colours, ruled_out=old.ruled_out)
        elif any(board.cells[index].colours for index in indexes):
            board.change(*indexes, colours=NONE)
        else:
            lines = {line for line in board.lines if self._touches(line[0], line[1])}
            crosses = {cross for cross in board.crosses if self._touches(cross[0], cross[0])}
            board.lines, board.crosses = board.lines - lines, board.crosses - crosses
            if not (lines or crosses):
                board.free(self.cells)

    def _touches(self, one: HalfCell, other: HalfCell) -> bool:
        """Say whether the middle of a stroke is in one of the cells, or on its edge."""
        row, col = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
        return any(abs(2 * r + 1 - row) <= 1 and abs(2 * c + 1 - col) <= 1 for r, c in self.cells)


@attrs.frozen
class Note(_InCells):
    """Add a note to the empty ones among some cells, or take it away if all have it."""

    digit: int
    centre: bool = False
    words = "Note {digit} in {cells}"

    def apply(self, board: BoardState) -> None:
        indexes, digit = board.empty(self.cells), board.checked(self.digit)
        before = list(board.cells)
        board.toggle(indexes, "centre" if self.centre else "notes", digit)
        for index in indexes:
            new = board.cells[index]
            if digit in new.noted:
                board.change(index, struck=new.struck - {digit})
            elif new.filled or is_noted_everywhere(before):  # a partial note strikes nothing
                filled = new.filled and bool(new.noted)
                board.change(index, struck=new.struck | {digit}, filled=filled)


@attrs.frozen
class CornerNote(_InCells):
    """Add or take away a corner mark, as `Note` does. It is never taken for a candidate."""

    digit: int
    words = Note.words

    def apply(self, board: BoardState) -> None:
        board.toggle(board.empty(self.cells), "corner", board.checked(self.digit))


@attrs.frozen
class Letter(_InCells):
    """Add or take away a letter from A to Z, as `Note` does with a digit."""

    letter: str
    words = "Note {letter} in {cells}"

    def apply(self, board: BoardState) -> None:
        indexes = board.empty(self.cells)
        if self.letter not in tuple(ascii_uppercase):
            raise MoveError(f"{self.letter!r} is not a letter; use A to Z")
        board.toggle(indexes, "letters", self.letter)


def _checked(colour: int) -> int:
    if type(colour) is not int or not 1 <= colour <= len(COLOURS):
        raise MoveError(f"{colour!r} is not a colour; use 1 to {len(COLOURS)}")
    return colour


@attrs.frozen
class Colour(_InCells):
    """Give some cells a colour from 1 to 6 in place of theirs, or take it away if all have it."""

    colour: int
    words = "Colour {cells}"

    def apply(self, board: BoardState) -> None:
        indexes, colours = board.indexes(self.cells), frozenset({_checked(self.colour)})
        everywhere = all(board.cells[index].colours == colours for index in indexes)
        board.change(*indexes, colours=NONE if everywhere else colours)


class AddColour(Colour):
    """Add a colour to those that some cells have, or take it away if all have it."""

    def apply(self, board: BoardState) -> None:
        board.toggle(board.indexes(self.cells), "colours", _checked(self.colour))


@attrs.frozen
class ColourNote(_InCells):
    """Colour one note in some cells, or take the colour away if all have it.

    If none of the cells has the note, it is made.
    """

    digit: int
    colour: int
    words = "Colour the {digit} in {cells}"

    def apply(self, board: BoardState) -> None:
        indexes, pair = board.empty(self.cells), (board.checked(self.digit), _checked(self.colour))
        noted = [index for index in indexes if self.digit in board.cells[index].noted]
        if not noted:
            Note(self.cells, self.digit).apply(board)
        everywhere = noted and all(pair in board.cells[index].note_colours for index in noted)
        for index in noted or indexes:
            others = [old for old in board.cells[index].note_colours if old[0] != self.digit]
            pairs = others if everywhere else [*others, pair]
            board.change(index, note_colours=tuple(sorted(pairs)))


def _check_points(size: int, *points: HalfCell) -> None:
    for point in points:
        if not all(type(half) is int and 0 <= half <= 2 * size for half in point):
            raise MoveError(f"the point {point} is off the board")


def _toggled(strokes: frozenset[Any], new: set[Any]) -> frozenset[Any]:
    """Draw pen strokes, whose last item is their colour, or rub them out if all are there."""
    places = {stroke[:-1] for stroke in new}
    others = frozenset(stroke for stroke in strokes if stroke[:-1] not in places)
    return others if new <= strokes else others | new


@attrs.frozen
class DrawLine(Edit):
    """Draw a line through some points, or rub it out if all of it is there in this colour.

    A point is a row and a column in half cells, so `(1, 1)` is the middle of r1c1. A line goes from
    a middle to a neighbouring middle, or from a corner to a neighbouring corner.
    """

    points: tuple[HalfCell, ...] = attrs.field(converter=as_points)
    colour: int = 1
    words = "Draw a line"

    def apply(self, board: BoardState) -> None:
        colour, steps = _checked(self.colour), list(pairwise(self.points))
        _check_points(board.givens.shape.size, *self.points)
        for (row, col), (to_row, to_col) in steps:
            if (row + col) % 2 or {abs(to_row - row), abs(to_col - col)} not in ({2}, {0, 2}):
                raise MoveError("a line joins neighbouring cells, or neighbouring corners")
        board.lines = _toggled(board.lines, {(*sorted(step), colour) for step in steps})


@attrs.frozen
class DrawCross(Edit):
    """Draw a cross on a cell, an edge or a corner, or rub it out. The point is in half cells."""

    point: HalfCell = attrs.field(converter=as_point)
    colour: int = 1
    words = "Draw a cross"

    def apply(self, board: BoardState) -> None:
        _check_points(board.givens.shape.size, self.point)
        board.crosses = _toggled(board.crosses, {(self.point, _checked(self.colour))})


@attrs.frozen(kw_only=True)
class OnCandidates(Move):
    """A move that goes by candidates: the digits that would show no clash, less the `barred`.

    The game fills in `barred` with those that a rule plainly excludes, such as a 2 in two cells
    that add up to 4. So a replay does not depend on how much a release can see in a rule.
    """

    barred: tuple[Placement, ...] = attrs.field(converter=_placements, default=(), repr=False)


@attrs.frozen
class FillNotes(OnCandidates, Edit):
    """Note every empty cell's candidates. With `keep_struck`, those struck out before stay out."""

    keep_struck: bool = True
    words = "Fill notes"

    def apply(self, board: BoardState) -> None:
        for index, allowed in board.candidates(self.barred).items():
            old = board.cells[index]
            left = allowed - old.struck - old.ruled_out if self.keep_struck else allowed
            if not old.centre:
                board.change(index, notes=left or allowed, filled=True)


class TidyNotes(OnCandidates, Edit):
    """Take away every note that is no candidate."""

    words = "Tidy notes"

    def apply(self, board: BoardState) -> None:
        for index, allowed in board.candidates(self.barred).items():
            board.keep_notes(index, allowed)


@attrs.frozen
class Begin(Edit):
    """Begin from a position, which earns nothing. Even an empty one makes the game worth keeping.

    `notes` are all the candidates of each cell that they name.
    """

    digits: tuple[Placement, ...] = attrs.field(converter=_placements, default=())
    notes: tuple[Placement, ...] = attrs.field(converter=_placements, default=())
    words = "The starting position"

    def apply(self, board: BoardState) -> None:
        board.place(self.digits)
        allowed = board.candidates() if self.notes else {}
        for index, digits in board.grouped(self.notes).items():
            board.change(index, notes=digits, filled=True, struck=allowed.get(index, NONE) - digits)


# Helps


@attrs.frozen
class Hinted(Edit):
    """See one stage of a hint. It holds its own effect, so a replay needs no search.

    `cells` hold the mistake that it points at, or else are those whose digits it tells. `notes`
    are all that each cell named there is left with, of the kind that the player uses in it.
    """

    stage: int
    technique: str
    cells: tuple[Cell, ...] = attrs.field(converter=as_group, default=())
    digits: tuple[Placement, ...] = attrs.field(converter=_placements, default=())
    notes: tuple[Placement, ...] = attrs.field(converter=_placements, default=())
    eliminations: tuple[Placement, ...] = attrs.field(converter=_placements, default=())
    words = "Hint, stage {stage}"

    def apply(self, board: BoardState) -> None:
        board.place(self.digits)
        for index, digits in board.grouped(self.notes).items():
            old = board.cells[index]
            notes, centre = (NONE, digits) if old.centre and not old.notes else (digits, NONE)
            board.change(index, notes=notes, centre=centre, struck=old.struck - digits)
        for index, gone in board.grouped(self.eliminations).items():
            board.keep_notes(index, frozenset(board.givens.shape.digits) - gone)
            board.change(index, ruled_out=board.cells[index].ruled_out | gone)


@attrs.frozen
class Shown(Move):
    """See the `whole` solving path, or else the open steps. They gave away these `cells`."""

    whole: bool
    cells: tuple[Cell, ...] = attrs.field(converter=as_group)


class FillSingles(OnCandidates):
    """Fill every single, and those that follow, as a help."""

    words = "Fill the singles"


@attrs.frozen
class Check(Move):
    """Be told whether the entries in some cells, or in all, are right. It is a help."""

    cells: tuple[Cell, ...] = attrs.field(converter=as_group, default=())
    words = "Check {cells}"


@attrs.frozen
class Reveal(Move):
    """Fill a cell with its answer. It is a help, and the cell earns nothing."""

    cell: Cell = attrs.field(converter=as_cell)
    words = "Reveal {cell}"


class Rewind(Move):
    """Go back to the board as it was before the first mistake. It counts as a help."""

    words = "Back to the first mistake"


class OutsideHelp(Move):
    """Look at the puzzle in a tool that can tell its answers, such as the editor."""

    words = "Look at the puzzle outside the game"


# Going back and forth


class Undo(Move):
    """Take back the last change to the board. The score keeps what happened."""


class Redo(Move):
    """Bring back the change that was last undone."""


class Checkpoint(Move):
    """Remember the board, to come back to it after a guess."""


@attrs.frozen
class BackToCheckpoint(Move):
    """Go back to the latest checkpoint, or from there to the one before.

    With `forgive`, the guesses that it takes back cost nothing, unless the game marked them.
    """

    forgive: bool = True
    words = "Back to the checkpoint"


# The clock and the terms of a game


class Pause(Move):
    """Stop the clock and hide the board."""


class Resume(Move):
    """End a pause."""


@attrs.frozen
class Mode(Move):
    """Change to a feedback strategy. The log keeps what it reveals, in case it is uninstalled.

    From `edition` 2 on, a clash that is taken back at once is forgiven, and a mode that is chosen
    before the first move replaces one that reveals as much.
    """

    name: str
    reveals: Reveals = attrs.field(converter=Reveals)
    edition: int = 1
    words = "Choose the feedback"


@attrs.frozen
class Configure(Move):
    """Fix the values of the plugins' settings."""

    settings: NamedValues = attrs.field(converter=named_values)
    words = "Choose the settings"


@attrs.frozen
class Rank(Move):
    """Rank by these settings, under a strategy that reveals as much as the one ranked under."""

    name: str
    settings: NamedValues = attrs.field(converter=named_values)


@attrs.frozen
class Lose(Move):
    """Lose the game, on a strategy's word. Play can go on, but nothing takes the loss back."""

    reason: str
    words = "{reason}"


Help = Hinted | Shown | Rewind | FillSingles | Check | Reveal | OutsideHelp
Aside = Pause | Resume | Mode | Configure | Rank | Lose | OutsideHelp  # even a pause allows these


class Pen(StrEnum):
    """What a number key writes. With `LINE` the mouse draws, and a number is a digit."""

    DIGIT = "digit"
    NOTE = "note"
    CENTRE = "centre"
    COLOUR = "colour"
    CORNER = "corner"
    LETTER = "letter"
    LINE = "line"

    def write(
        self, cells: Collection[Cell], number: int, *, tidy: bool = True, add: bool = False
    ) -> Move:
        """Return the move for a number in the selected cells. A digit in several is a note.

        With `add`, a colour joins those that the cells have. The letter for 1 is A.
        """
        match self:
            case Pen.COLOUR:
                return AddColour(cells, number) if add else Colour(cells, number)
            case Pen.CORNER:
                return CornerNote(cells, number)
            case Pen.LETTER:
                return Letter(cells, chr(ord("A") + number - 1))
            case Pen.DIGIT | Pen.LINE if len(cells) == 1:
                return Enter(next(iter(cells)), number, tidy)
        return Note(cells, number, centre=self is Pen.CENTRE)
