"""A puzzle's givens: the patterns that they can keep, choosing them at random, and adding more.

A seed must give the same puzzle on every engine, so nothing here depends on which of several
solutions an engine meets first. `groups` are the cells that are all given or all blank.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import product
from random import Random

from sudoku_core.board.shape import Shape, layout
from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle, trusted
from sudoku_core.solving.chance import pick, shuffled
from sudoku_core.solving.engines import classic

METHODS = ("remove", "add")
"""`remove` thins out a full grid; `add` puts random digits into an empty one."""

# Where each symmetry sends a row and a column, when `last` is the last row's number.
_IMAGES: dict[str, Callable[[int, int, int], tuple[int, int]]] = {
    "none": lambda row, col, last: (row, col),
    "rotate180": lambda row, col, last: (last - row, last - col),
    "rotate90": lambda row, col, last: (col, last - row),
    "mirror": lambda row, col, last: (row, last - col),
    "flip": lambda row, col, last: (last - row, col),
    "diagonal": lambda row, col, last: (col, row),
}
SYMMETRIES = tuple(_IMAGES)
"""A half turn, a quarter turn, left to right (`mirror`), top to bottom (`flip`), or diagonal."""


@cache
def orbits(size: int, symmetry: str) -> tuple[bytes, ...]:
    """Return the groups of cells, as indexes, that are all given or all blank."""
    found = set()
    for row, col in product(range(size), repeat=2):
        orbit = set()
        while (index := row * size + col) not in orbit:
            orbit.add(index)
            row, col = _IMAGES[symmetry](row, col, size - 1)
        found.add(bytes(sorted(orbit)))
    return tuple(sorted(found))


def random_puzzle(rng: Random, shape: Shape, method: str, groups: Sequence[bytes]) -> Puzzle:
    """Return a classic puzzle of whatever difficulty comes, made by one of `METHODS`."""
    if method == "add":
        return Puzzle(Grid(_add_until_unique(rng, shape, groups), shape))
    engine, draw = classic.serving(shape.size**2), rng.random
    solution = engine.fill([draw() for _ in shape.cells])
    return trusted(Grid(engine.thin(solution, shuffled(rng, groups)), shape), Grid(solution, shape))


def _add_until_unique(rng: Random, shape: Shape, groups: Sequence[bytes]) -> bytearray:
    """Put random digits in random cells until one solution is left.

    A digit that leaves no solution is taken back.
    """
    group_of = {cell: group for group in groups for cell in group}
    cells, blanks = bytearray(shape.size**2), list(range(shape.size**2))
    owed: list[int] = []  # Blanks that the symmetry needs filled before any other.
    count = 2
    while count > 1 or owed:
        cell = owed[0] if owed else pick(rng, blanks)
        cells[cell] = pick(rng, _free_digits(shape, cells, cell))
        if remaining := classic.search(bytes(cells), 2)[0]:
            count = remaining
            blanks.remove(cell)
            owed = [mate for mate in group_of[cell] if not cells[mate]]
        else:
            cells[cell] = 0
    return cells


def _free_digits(shape: Shape, cells: bytearray, cell: int) -> list[int]:
    taken = {cells[peer] for peer in layout(shape).peers[cell]}
    return [digit for digit in shape.digits if digit not in taken]


def varied(rng: Random, grid: Grid, groups: Sequence[bytes]) -> Puzzle:
    """Return a classic puzzle that shares most givens with this one, and has none to spare."""
    cells = bytearray(grid.cells)
    for cell in pick(rng, [group for group in groups if cells[group[0]]]):
        cells[cell] = 0
    count, solution = 2, None
    while count > 1 or not solution:
        for cell in pick(rng, [group for group in groups if not cells[group[0]]]):
            for digit in shuffled(rng, _free_digits(grid.shape, cells, cell)):
                cells[cell] = digit
                count, solution = classic.search(bytes(cells), 2)
                if count:
                    break
    blank = [group for group in groups if not cells[group[0]]]
    given = shuffled(rng, [group for group in groups if cells[group[0]]])
    sparse = classic.serving(len(cells)).thin(solution, blank + given)
    return trusted(grid.with_cells(sparse), grid.with_cells(solution))


def copying(grid: Grid, cells: Iterable[int], digits: Sequence[int]) -> Grid:
    """Return a grid that has, in some cells, the `digits` of another."""
    changed = bytearray(grid.cells)
    for cell in cells:
        changed[cell] = digits[cell]
    return grid.with_cells(changed)


def padded(
    rng: Random, puzzle: Puzzle, groups: Sequence[bytes], most: int, suits: Callable[[Grid], bool]
) -> Puzzle:
    """Give more of the solution, a group of cells at a time, wherever the result still `suits`."""
    grid, solution = puzzle.givens, puzzle.solution
    blank = shuffled(rng, [group for group in groups if not grid.cells[group[0]]])
    # The small groups come last, to make up an exact number.
    for group in sorted(blank, key=len, reverse=True):
        has_room = grid.filled + len(group) <= most
        if has_room and suits(fuller := copying(grid, group, solution.cells)):
            grid = fuller
    return trusted(grid, solution)
