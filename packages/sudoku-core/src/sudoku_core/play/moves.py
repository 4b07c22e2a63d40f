"""The moves of a game. Saved games are logs of these, so what a move does must never change."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from sudoku_core.play.feedback import Reveals
from sudoku_core.shape import Cell

COLOURS = "ABCDEF"
"""The letters of the colours 1 to 6 that a cell can have, so that none rests on hue alone."""

WRONG_ENTRY = "wrong-entry"
WRONG_NOTES = "wrong-notes"


def _cell(cell: tuple[int, int]) -> Cell:
    return Cell(*cell)


def _cells(cells: Iterable[tuple[int, int]]) -> tuple[Cell, ...]:
    return tuple(sorted({Cell(*cell) for cell in cells}))


def _digit_by_cell(pairs: Iterable[tuple[tuple[int, int], int]]) -> tuple[tuple[Cell, int], ...]:
    return tuple((Cell(*cell), digit) for cell, digit in pairs)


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
class FillNotes:
    """Note in every empty cell the digits that no peer holds."""


@attrs.frozen
class TidyNotes:
    """Take away every note whose digit a peer holds."""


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
class Mode:
    """Change to a feedback strategy. The log keeps what it reveals, in case it is uninstalled."""

    name: str
    reveals: Reveals = attrs.field(converter=Reveals)


@attrs.frozen
class Hinted:
    """See one stage of a hint. It holds its own effect, so a replay needs no search."""

    stage: int
    technique: str
    cells: tuple[Cell, ...] = attrs.field(converter=_cells, default=())
    digits: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())
    # All the notes that each named cell is left with.
    notes: tuple[tuple[Cell, int], ...] = attrs.field(converter=_digit_by_cell, default=())


Edit = Enter | Erase | Note | Colour | FillNotes | TidyNotes | Hinted
Aside = Pause | Resume | Mode  # moves that leave the board alone
Move = Edit | Aside | Undo | Redo | Rewind
"""Any move."""


@attrs.frozen
class Turn:
    """A move, and the seconds on the game's clock when it was made."""

    at: float
    move: Move
