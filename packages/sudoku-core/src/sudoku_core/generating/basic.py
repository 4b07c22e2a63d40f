"""Random puzzles, of whatever difficulty comes.

A seed must give the same puzzle on every engine and every Python. So chance comes only from
`Random.random()`, whose stream Python promises to keep, and nothing depends on which of several
solutions an engine meets first.
"""

from __future__ import annotations

from random import Random

from sudoku_core.board.shape import Shape, layout
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, trusted
from sudoku_core.solving.chance import pick, shuffled
from sudoku_core.solving.engines import classic

METHODS = ("remove", "add")
"""`remove` thins out a full grid; `add` puts random digits into an empty one."""


def random_puzzle(rng: Random, shape: Shape, method: str, groups: tuple[bytes, ...]) -> Puzzle:
    """Return a puzzle made by one of `METHODS`. Each of `groups` is all given or all blank."""
    if method == "add":
        return Puzzle(Grid(_add_until_unique(rng, shape, groups), shape))
    draw = rng.random
    solution = classic.fill([draw() for _ in shape.cells])
    givens = classic.thin(solution, shuffled(rng, groups))
    return trusted(Grid(givens, shape), Grid(solution, shape))


def _add_until_unique(rng: Random, shape: Shape, groups: tuple[bytes, ...]) -> bytes:
    """The `add` method: put random digits in random cells until one solution is left.

    A digit that leaves no solution is taken back. `groups` are the cells that are given together.
    """
    peers = layout(shape).peers
    group_of = {cell: group for group in groups for cell in group}
    cells = bytearray(shape.size**2)
    blanks = list(range(len(cells)))
    owed: list[int] = []  # Blanks that the symmetry needs filled before any other.
    count = 2
    while count > 1 or owed:
        cell = owed[0] if owed else pick(rng, blanks)
        taken = {cells[peer] for peer in peers[cell]}
        digits = [digit for digit in shape.digits if digit not in taken]
        cells[cell] = pick(rng, digits)
        if remaining := classic.search(bytes(cells), 2)[0]:
            count = remaining
            blanks.remove(cell)
            owed = [mate for mate in group_of[cell] if not cells[mate]]
        else:
            cells[cell] = 0
    return bytes(cells)
