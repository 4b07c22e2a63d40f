"""Filling the singles. It never looks at the solution, so it tells nothing that is hidden.

`FillSingles` is a stored move, so this stands apart from the techniques, which are free to change.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import layout
from sudoku_core.errors import MoveError
from sudoku_core.play.moves import Enter
from sudoku_core.play.turns.editing import edited
from sudoku_core.play.work import Work, noted_candidates


class Filling(NamedTuple):
    """The board afterwards, and the digits that the rules forced without the player's notes."""

    work: Work
    forced: frozenset[tuple[Cell, int]]


def fill_singles(work: Work) -> Filling:
    """Fill singles until none is left or a cell has no candidate, or raise `MoveError`."""
    start, noted = work, noted_candidates(work.cells)
    forced: set[tuple[Cell, int]] = set()
    while True:
        plain = list(_singles(work, {}))
        # Singles that rest on the notes go one at a time, so that as few as possible do.
        found = plain or list(_singles(work, noted))[:1]
        if not found:
            break
        for cell, digit in found:
            grid = work.grid
            if not grid[cell] and grid.is_valid_move(*cell, digit):
                work = edited(work, Enter(cell, digit))
                if plain:
                    forced.add((cell, digit))
    if work is start:
        raise MoveError("no cell can be filled from the digits and notes on the board")
    return Filling(work, frozenset(forced))


def _singles(work: Work, noted: Mapping[int, frozenset[int]]) -> Iterator[tuple[Cell, int]]:
    """Yield each cell's only candidate, then each digit's only place in a house."""
    grid = work.grid
    cells = grid.shape.cells
    options = {
        index: grid.candidates(*cell) - work.cells[index].ruled_out
        for index, cell in enumerate(cells)
        if not grid.cells[index]
    }
    options = {index: digits & noted.get(index, digits) for index, digits in options.items()}
    if not all(options.values()):
        return
    yield from (
        (cells[index], min(digits)) for index, digits in options.items() if len(digits) == 1
    )
    for _, members in layout(grid.shape).groups:
        if len(members) == grid.shape.size:
            for digit in grid.shape.digits:
                places = [index for index in members if digit in options.get(index, ())]
                if len(places) == 1:
                    yield cells[places[0]], digit
