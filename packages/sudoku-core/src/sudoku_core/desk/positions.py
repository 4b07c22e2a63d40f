"""The position that a file holds, as a game to go on with or as a picture."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import attrs

from sudoku_core.drawing import Scene
from sudoku_core.errors import PuzzleError
from sudoku_core.grid import Grid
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


def picture_of_record(record: Record) -> Scene:
    """Return a record's board, with its entries and candidates."""
    if record.grid is None:
        return attrs.evolve(Scene.of_grid(Grid.empty()), cover="Unreadable")
    scene = Scene.of_grid(record.entries or record.grid)
    notes = dict(zip(scene.shape.cells, record.candidates, strict=False))
    squares = tuple(
        attrs.evolve(own, given=bool(record.grid[own.cell]), notes=notes.get(own.cell, frozenset()))
        for own in scene.squares
    )
    return attrs.evolve(scene, squares=squares)
