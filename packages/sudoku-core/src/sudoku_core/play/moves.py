"""The moves of a game. Saved games are logs of these, so what a move does must never change."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.squares import COLOURS as COLOURS
from sudoku_core.play.feedback import Reveals
from sudoku_core.play.setting import Value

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
    """Clear the top layer of some cells: their digits, else their notes, else their colours."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)


@attrs.frozen
class Note:
    """Add a note to the empty ones among some cells, or take it away if all have it."""

    cells: tuple[Cell, ...] = attrs.field(converter=_cells)
    digit: int
    centre: bool = False


@attrs.frozen
class Colour:
    """Give some cells a colour from 1 to 6, or take it away if all have it."""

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
class FillNotes:
    """Note in every empty cell the digits that the rules allow.

    With `keep_struck`, candidates that the player or a hint struck out stay out.
    """

    # Left out of comparisons, so that a pickled `FillNotes()` is always equal to a new one.
    keep_struck: bool = attrs.field(default=True, eq=False)


@attrs.frozen
class FillSingles:
    """Fill every single, and those that follow. It counts as a help, and the cells earn nothing."""


@attrs.frozen
class TidyNotes:
    """Take away every note that the digits on the board rule out."""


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
    """Go back to the latest checkpoint, or from there to the one before. Nothing is refunded."""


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
    """See one stage of a hint. It holds its own effect, so a replay needs no search."""

    stage: int
    technique: str
    cells: tuple[Cell, ...] = attrs.field(converter=_cells, default=())
    digits: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())
    # All the notes that each named cell is left with.
    notes: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())
    eliminations: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())


Edit = Enter | Erase | Note | Colour | ColourNote | FillNotes | TidyNotes | Hinted | Begin
Travel = Undo | Redo | Rewind | Checkpoint | BackToCheckpoint
Aside = Pause | Resume | Mode | Configure | Rank | Lose  # moves that even a paused game takes
Move = Edit | Travel | Aside | FillSingles | Shown
"""Any move."""


@attrs.frozen
class Turn:
    """A move, and the seconds on the game's clock when it was made."""

    at: float
    move: Move
