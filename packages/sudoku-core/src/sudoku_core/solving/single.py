"""Count and solve one grid."""

from __future__ import annotations

from itertools import islice
from sys import maxsize
from typing import Literal, get_args

from sudoku_core.errors import GridError, NoSolutionError, OptionError
from sudoku_core.grid import Grid
from sudoku_core.solving import engines, stack
from sudoku_core.solving.lines import BARE_LINE, TO_DIGITS
from sudoku_core.text import unknown

Method = Literal["auto", "stack"]


def count_solutions(grid: Grid | str, limit: int = 2, *, method: Method = "auto") -> int:
    """Count a grid's solutions, stopping at `limit`: by default 0, 1, or 2 for several.

    `method="stack"` is the textbook search, which can take hours on a sparse grid.
    """
    cells, limit = cells_of(grid), checked_limit(limit)
    if _is_stack(method):
        return sum(1 for _ in islice(stack.solutions(Grid(cells)), limit))
    return engines.search(cells, limit)[0]


def solve(grid: Grid | str, *, method: Method = "auto") -> Grid:
    """Return a solution, or raise `NoSolutionError`. Of several, any one may come."""
    cells = cells_of(grid)
    if _is_stack(method):
        for solution in stack.solutions(Grid(cells)):
            return solution
    elif solved := engines.search(cells, 1)[1]:
        return Grid(solved)
    raise no_solution(Grid(cells))


def no_solution(grid: Grid) -> NoSolutionError:
    """Return the error for a grid that has no solution. It names a repeat if there is one."""
    repeats = "".join(f": {conflict}" for conflict in grid.conflicts()[:1])
    return NoSolutionError(f"the puzzle has no solution{repeats}")


def search(grid: Grid, limit: int) -> tuple[int, Grid | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    count, solution = engines.search(bytes(grid.cells), checked_limit(limit))
    return count, None if solution is None else Grid(solution)


def cells_of(grid: Grid | str) -> bytes:
    """Return a grid, or the one that a text holds, as the engines take it."""
    if isinstance(grid, Grid):
        return bytes(grid.cells)
    if isinstance(grid, str):
        if BARE_LINE.fullmatch(grid):  # Making a Grid would take longer than solving it.
            return grid[:81].encode().translate(TO_DIGITS)
        return bytes(Grid.parse(grid).cells)
    raise GridError(f"expected a Grid or its text, not {type(grid).__name__}")


def checked_limit(limit: int) -> int:
    """Return a limit that fits a machine word, which is more than any search can reach."""
    if not isinstance(limit, int) or limit < 1:
        raise OptionError(f"the limit must be a whole number from 1 up, not {limit!r}")
    return limit if limit < maxsize else maxsize


def _is_stack(method: str) -> bool:
    if method not in ("auto", "stack"):
        raise unknown("method", method, get_args(Method))
    return method == "stack"
