"""A new puzzle out of an old one, with a few givens changed."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudoku_core.board.shape import layout
from sudoku_core.generating.basic import thin
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.chance import pick, shuffled
from sudoku_core.solving.engines import classic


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
                if count := classic.search(bytes(cells), 2)[0]:
                    break
    blank = [group for group in groups if not cells[group[0]]]
    given = [group for group in groups if cells[group[0]]]
    solution = Puzzle(puzzle.givens.with_cells(cells)).solution
    return Puzzle(thin(solution, blank + shuffled(rng, given)))
