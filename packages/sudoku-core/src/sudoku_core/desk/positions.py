"""The position that a file holds, as a game to go on with."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from sudoku_core.errors import PuzzleError
from sudoku_core.puzzle import Puzzle

if TYPE_CHECKING:
    from sudoku_core.formats import Record


def position_of(record: Record) -> tuple[Puzzle, dict[str, Any]]:
    """Return a record's puzzle, and the keywords with which `Lobby.begin` goes on from its marks.

    If the givens are no puzzle alone, the marks are taken as clues, before `PuzzleError` is raised.
    """
    try:
        puzzle = Puzzle.from_record(record)
    except PuzzleError:
        if record.position is None or not record.candidates:
            raise
        puzzle = Puzzle(record.position)
    listed = zip(puzzle.shape.cells, record.candidates, strict=False)
    noted = {cell: digits for cell, digits in listed if digits}
    return puzzle, {"entries": record.entries, "candidates": noted or None}
