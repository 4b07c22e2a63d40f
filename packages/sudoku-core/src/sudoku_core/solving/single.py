"""Count and solve one grid."""

from __future__ import annotations

from itertools import islice
from sys import maxsize
from typing import Literal, get_args

from sudoku_core.errors import GridError, NoSolutionError, OptionError
from sudoku_core.grid import Grid
from sudoku_core.solving import engines, stack
from sudoku_core.text import unknown

Method = Literal["auto", "stack"]


def count_solutions(grid: Grid | str, limit: int = 2, *, method: Method = "auto") -> int:
    """Count a grid's solutions, stopping at `limit`: by default 0, 1, or 2 for several.

    `method="stack"` is the textbook search, which can take hours on a sparse grid.
    """
    grid, limit = as_grid(grid), checked_limit(limit)
    if _is_stack(method):
        return sum(1 for _ in islice(stack.solutions(grid), limit))
    return engines.search(bytes(grid.cells), limit)[0]


def solve(grid: Grid | str, *, method: Method = "auto") -> Grid:
    """Return a solution, or raise `NoSolutionError`. Of several, any one may come."""
    grid = as_grid(grid)
    solution = next(stack.solutions(grid), None) if _is_stack(method) else search(grid, 1)[1]
    if solution is None:
        repeats = "".join(f": {conflict}" for conflict in grid.conflicts()[:1])
        raise NoSolutionError(f"the puzzle has no solution{repeats}")
    return solution


def search(grid: Grid, limit: int) -> tuple[int, Grid | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    count, solution = engines.search(bytes(grid.cells), checked_limit(limit))
    return count, None if solution is None else Grid(solution)


def as_grid(grid: Grid | str) -> Grid:
    """Return the grid itself, or the one that the text holds."""
    if isinstance(grid, Grid):
        return grid
    if isinstance(grid, str):
        return Grid.parse(grid)
    raise GridError(f"expected a Grid or its text, not {type(grid).__name__}")


def checked_limit(limit: int) -> int:
    """Return a limit that fits a machine word, which is more than any search can reach."""
    if not isinstance(limit, int) or limit < 1:
        raise OptionError(f"the limit must be a whole number from 1 up, not {limit!r}")
    return min(limit, maxsize)


def _is_stack(method: str) -> bool:
    if method not in ("auto", "stack"):
        raise unknown("method", method, get_args(Method))
    return method == "stack"
