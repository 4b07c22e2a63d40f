"""The moves of a game. Saved games are logs of these, so what a move does must never change.

A move that gains a new meaning gains a field, and the store says what that field's absence means.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from enum import StrEnum

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import HalfCell
from sudoku_core.play.protocols import Reveals, Value

WRONG_ENTRY = "wrong-entry"
WRONG_NOTES = "wrong-notes"

EDITION = 2
"""The edition of the rules that a `Mode` chosen today plays by."""


def _cell(cell: tuple[int, int]) -> Cell:
    return Cell(*cell)


def _cells(cells: Iterable[tuple[int, int]]) -> tuple[Cell, ...]:
    return tuple(sorted({Cell(*cell) for cell in cells}))


def _digit_by_cell(pairs: Iterable[tuple[tuple[int, int], int]]) -> tuple[tuple[Cell, int], ...]:
    return tuple((Cell(*cell), digit) for cell, digit in pairs)


def _point(point: Iterable[int]) -> HalfCell:
    row, col = point
    return row, col


def _points(points: Iterable[Iterable[int]]) -> tuple[HalfCell, ...]:
    return tuple(map(_point, points))


def _settings(
    values: Mapping[str, Value] | Iterable[tuple[str, Value]],
) -> tuple[tuple[str, Value], ...]:
    return tuple(sorted(dict(values).items()))


@attrs.frozen
class Enter:
    """Put a digit in a cell. With `tidy`, it leaves its peers' notes for as long as it stands."""

    cell: Cell = attrs.field(converter=_cell)
    digit: int
    tidy: bool = True


@attrs.frozen
class Erase:
    """Clear the top layer of some cells: digits, else notes, else colours, else pen strokes."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)


@attrs.frozen
class Note:
    """Add a note to the empty ones among some cells, or take it away if all have it."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    digit: int
    centre: bool = False


@attrs.frozen
class CornerNote:
    """Add or take away a corner mark, as `Note` does. It is never taken for a candidate."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    digit: int


@attrs.frozen
class Letter:
    """Add or take away a letter from A to Z, as `Note` does with a digit."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    letter: str


@attrs.frozen
class Colour:
    """Give some cells a colour from 1 to 6 in place of theirs, or take it away if all have it."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    colour: int


@attrs.frozen
class AddColour:
    """Add a colour to those that some cells have, or take it away if all have it."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    colour: int


@attrs.frozen
class ColourNote:
    """Give one note in some cells a colour from 1 to 6, or take it away if all have it.

    If none of the cells has the note, it is made.
    """

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    digit: int
    colour: int


@attrs.frozen
class DrawLine:
    """Draw a line through some points, or rub it out if all of it is there in this colour.

    A point is a row and a column in half cells, so `(1, 1)` is the middle of r1c1. A line goes from
    a middle to a neighbouring middle, or from a corner to a neighbouring corner.
    """

    points: tuple[HalfCell, ...] = attrs.field(converter=_points)
    colour: int = 1


@attrs.frozen
class DrawCross:
    """Draw a cross on a cell, an edge or a corner, or rub it out. The point is in half cells."""

    point: HalfCell = attrs.field(converter=_point)
    colour: int = 1


@attrs.frozen
class _OnCandidates:
    """A move that goes by candidates: the digits that would show no clash, less the `barred`.

    The game fills in `barred` with those that a rule plainly excludes, such as a 2 in two cells
    that add up to 4. So a replay does not depend on how much a release can see in a rule.
    """

    barred: tuple[tuple[Cell, int], ...] = attrs.field(
        converter=_digit_by_cell, default=(), kw_only=True, repr=False
    )


@attrs.frozen
class FillNotes(_OnCandidates):
    """Note in every empty cell its candidates.

    With `keep_struck`, those that the player or a hint struck out stay out.
    """

    keep_struck: bool = True


@attrs.frozen
class TidyNotes(_OnCandidates):
    """Take away every note that is no candidate."""


@attrs.frozen
class FillSingles(_OnCandidates):
    """Fill every single, and those that follow, as a help."""


@attrs.frozen
class Check:
    """Be told whether the entries in some cells, or in all, are right. It is a help."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells, default=())


@attrs.frozen
class Reveal:
    """Fill a cell with its answer. It is a help, and the cell earns nothing."""

    cell: Cell = attrs.field(converter=_cell)


@attrs.frozen
class OutsideHelp:
    """Look at the puzzle in a tool that can tell its answers, such as the editor."""


@attrs.frozen
class Undo:
    """Take back the last change to the board. The score keeps what happened."""


@attrs.frozen
class Redo:
    """Bring back the change that was last undone."""


@attrs.frozen
class Pause:
    """Stop the clock and hide the board."""


@attrs.frozen
class Resume:
    """End a pause."""


@attrs.frozen
class Rewind:
    """Go back to the board as it was before the first mistake. It counts as a help."""


@attrs.frozen
class Checkpoint:
    """Remember the board, to come back to it after a guess."""


@attrs.frozen
class BackToCheckpoint:
    """Go back to the latest checkpoint, or from there to the one before.

    With `forgive`, the guesses that it takes back cost nothing, unless the game marked them.
    """

    forgive: bool = True


@attrs.frozen
class Begin:
    """Begin from a position, which earns nothing. Even an empty one makes the game worth keeping.

    `notes` are all the candidates of each cell that they name.
    """

    digits: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())
    notes: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())


@attrs.frozen
class Mode:
    """Change to a feedback strategy. The log keeps what it reveals, in case it is uninstalled.

    From `edition` 2 on, a clash that is taken back at once is forgiven, and a mode that is chosen
    before the first move replaces one that reveals as much.
    """

    name: str
    reveals: Reveals = attrs.field(converter=Reveals)
    edition: int = 1


@attrs.frozen
class Configure:
    """Fix the values of the plugins' settings."""

    settings: tuple[tuple[str, Value], ...] = attrs.field(converter=_settings)


@attrs.frozen
class Rank:
    """Rank by these settings, under a strategy that reveals as much as the one ranked under."""

    name: str
    settings: tuple[tuple[str, Value], ...] = attrs.field(converter=_settings)


@attrs.frozen
class Lose:
    """Lose the game, on a strategy's word. Play can go on, but nothing takes the loss back."""

    reason: str


@attrs.frozen
class Shown:
    """See the `whole` solving path, or else the open steps. They gave away these `cells`."""

    whole: bool
    cells: tuple[Cell, ...] = attrs.field(converter=_cells)


@attrs.frozen
class Hinted:
    """See one stage of a hint. It holds its own effect, so a replay needs no search.

    `cells` hold the mistake that it points at, or else are those whose digits it tells.
    """

    stage: int
    technique: str
    cells: tuple[Cell, ...] = attrs.field(converter=_cells, default=())
    digits: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())
    # All the notes that each named cell is left with.
    notes: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())
    eliminations: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())


Jotting = Note | CornerNote | Letter | Colour | AddColour | ColourNote | DrawLine | DrawCross
Edit = Enter | Erase | Jotting | FillNotes | TidyNotes | Hinted | Begin
Travel = Undo | Redo | Rewind | Checkpoint | BackToCheckpoint
Help = Hinted | Shown | Rewind | FillSingles | Check | Reveal | OutsideHelp
Aside = Pause | Resume | Mode | Configure | Rank | Lose | OutsideHelp  # even a pause allows these
Move = Edit | Travel | Help | Aside
"""Any move."""


@attrs.frozen
class Turn:
    """A move, and the seconds on the game's clock when it was made."""

    at: float
    move: Move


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
