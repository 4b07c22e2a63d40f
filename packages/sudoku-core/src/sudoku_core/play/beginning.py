"""The move that begins a game from a position: a saved game, a forum's grid or a picture."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from sudoku_core.board.cell import Cell
from sudoku_core.errors import OptionError
from sudoku_core.grid import Grid
from sudoku_core.logic import Board
from sudoku_core.play.moves import Begin
from sudoku_core.puzzle import Puzzle

Candidates = Board | Mapping[Cell, Iterable[int]]


def beginning(puzzle: Puzzle, entries: Grid | None, candidates: Candidates | None) -> Begin:
    """Return the move, or raise `OptionError`. `entries` may repeat the givens, and be wrong."""
    givens, shape = puzzle.givens, puzzle.shape
    entries = entries or givens
    if len(entries.cells) != len(givens.cells):
        raise OptionError(f"the entries are for a {entries.shape} grid, not for this {shape}")
    for cell in shape.cells:
        if givens[cell] and entries[cell] not in (0, givens[cell]):
            raise OptionError(f"the entry {entries[cell]} in {cell} stands on a given")
    free = [cell for cell in shape.cells if not givens[cell]]
    if all(entries[cell] == puzzle.solution[cell] for cell in free):
        raise OptionError("this grid is complete already; there is nothing to play")
    if isinstance(candidates, Board):
        candidates = {cell: candidates.candidates(*cell) for cell in free}
    noted = candidates or {}
    return Begin(
        [(cell, entries[cell]) for cell in free if entries[cell]],
        [(cell, d) for cell in free if not entries[cell] for d in sorted(noted.get(cell, ()))],
    )
