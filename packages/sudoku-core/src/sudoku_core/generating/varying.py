"""New puzzles out of old ones: the same one in disguise, or one with a few givens changed."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from sudoku_core.generating.basic import shuffled, thin
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import layout
from sudoku_core.solving.classic import engines

T = TypeVar("T")


def pick(rng: Random, items: Sequence[T]) -> T:
    """Return one of the items. Unlike `Random.choice`, it is fixed for ever."""
    return items[int(rng.random() * len(items))]


def disguised(rng: Random, grid: Grid) -> Grid:
    """Return a grid with the same logic: digits renamed, lines reordered, perhaps transposed."""
    shape = grid.shape

    def lines(width: int) -> list[int]:
        starts = shuffled(rng, range(0, shape.size, width))
        return [start + line for start in starts for line in shuffled(rng, range(width))]

    rows, cols = lines(shape.box_rows), lines(shape.box_cols)
    names = [0, *shuffled(rng, shape.digits)]
    if shape.box_rows == shape.box_cols and rng.random() < 0.5:
        return grid.with_cells(names[grid[row, col]] for col in cols for row in rows)
    return grid.with_cells(names[grid[row, col]] for row in rows for col in cols)


def neighbour(rng: Random, puzzle: Puzzle, groups: Sequence[bytes]) -> Puzzle:
    """Return a puzzle that shares most givens with this one, and has none to spare.

    Each of `groups` stays all given or all blank.
    """
    peers, digits = layout(puzzle.shape).peers, puzzle.shape.digits
    cells = bytearray(puzzle.givens.cells)
    for cell in pick(rng, [group for group in groups if cells[group[0]]]):
        cells[cell] = 0
    count = 2
    while count > 1:
        for cell in pick(rng, [group for group in groups if not cells[group[0]]]):
            taken = {cells[peer] for peer in peers[cell]}
            for digit in shuffled(rng, [digit for digit in digits if digit not in taken]):
                cells[cell] = digit
                if count := engines.search(bytes(cells), 2)[0]:
                    break
    blank = [group for group in groups if not cells[group[0]]]
    given = [group for group in groups if cells[group[0]]]
    solution = Puzzle(puzzle.givens.with_cells(cells)).solution
    return Puzzle(thin(solution, blank + shuffled(rng, given)))
