"""From the chances in each cell to one grid. The rules may change a doubtful cell, and no other."""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from itertools import filterfalse, islice
from math import log

from sudoku_core.board.shape import Shape
from sudoku_core.grid import Grid
from sudoku_core.pictures.digits import Cells
from sudoku_core.pictures.network import UNREADABLE
from sudoku_core.solving import count_solutions

_SURE = 0.9
# The network learnt from drawn handwriting, and real hands fool it more often than it expects.
_SURE_OF_HANDWRITING = 0.9995
_LEAST_CHANCE = 0.003
_MOST_TRIES = 300

_Options = list[tuple[float, int]]  # a cell's digits, each with its cost, the cheapest first


def doubtful(cells: Cells, size: int) -> list[int]:
    """Return the cells whose reading is not to be trusted."""
    best = cells.chances.argmax(axis=1)
    return [
        cell
        for cell, kind in enumerate(best)
        if kind > size
        or cells.confidence[cell] < _SURE
        or (
            kind and cells.handwritten[cell] > 0.5 and cells.confidence[cell] < _SURE_OF_HANDWRITING
        )
    ]


def unconfirmed(grid: Grid, doubts: list[int]) -> list[int]:
    """Return the doubtful cells, but for digits that the rest of a sound puzzle lead to."""

    def is_confirmed(doubt: int) -> bool:
        rest = grid.with_cells(0 if cell == doubt else own for cell, own in enumerate(grid.cells))
        return bool(grid.cells[doubt]) and count_solutions(rest) == 1

    return list(filterfalse(is_confirmed, doubts)) if count_solutions(grid) == 1 else doubts


def likeliest(cells: Cells, shape: Shape) -> Grid:
    """Return the grid as it looks, with a blank for what cannot be read."""
    best = cells.chances.argmax(axis=1)
    return Grid((int(kind) if kind <= shape.size else 0 for kind in best), shape)


def repaired(grid: Grid, cells: Cells, doubts: list[int]) -> Grid:
    """Return the likeliest reading that has one solution, or the grid itself if none is near."""
    options = [_options(cells, cell, grid) for cell in doubts]
    for choice in islice(_cheapest_first(options), _MOST_TRIES):
        chosen = dict(zip(doubts, choice, strict=True))
        reading = grid.with_cells(chosen.get(cell, own) for cell, own in enumerate(grid.cells))
        if count_solutions(reading) == 1:
            return reading
    return grid


def _options(cells: Cells, cell: int, grid: Grid) -> _Options:
    chances = [float(chance) for chance in cells.chances[cell]]
    chances[0] = max(chances[0] + chances[UNREADABLE], _LEAST_CHANCE)  # a blank is always an option
    others = (d for d in range(grid.shape.size + 1) if d != grid.cells[cell])
    costs = sorted((-log(min(chances[d], 1)), d) for d in others if chances[d] >= _LEAST_CHANCE)
    return [(0.0, grid.cells[cell]), *costs]


def _cheapest_first(options: list[_Options]) -> Iterator[list[int]]:
    """Yield every choice of one digit a cell, in order of its total cost."""
    queue = [(0.0, (0,) * len(options), 0)]
    while queue:
        cost, picks, start = heapq.heappop(queue)
        yield [own[pick][1] for own, pick in zip(options, picks, strict=True)]
        for at in range(start, len(options)):  # never an earlier cell, so each choice comes once
            if (pick := picks[at] + 1) < len(options[at]):
                more = options[at][pick][0] - options[at][pick - 1][0]
                heapq.heappush(queue, (cost + more, (*picks[:at], pick, *picks[at + 1 :]), at))
