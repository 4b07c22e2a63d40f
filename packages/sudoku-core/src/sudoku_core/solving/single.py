"""Count, solve and list the solutions of one grid, on whichever engine serves it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from operator import index
from sys import maxsize
from typing import TYPE_CHECKING, Literal, get_args

from sudoku_core.arguments import GridLike, as_grid
from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import GridError, MultipleSolutionsError, NoSolutionError, OptionError
from sudoku_core.grid import Grid
from sudoku_core.solving.classic import engines
from sudoku_core.solving.classic.lines import BARE_LINE, TO_DIGITS
from sudoku_core.solving.stack import trace
from sudoku_core.solving.watching import OnProgress, Progress, watcher
from sudoku_core.text import unknown

if TYPE_CHECKING:
    from sudoku_core.solving.general.solver import Solver

Method = Literal["auto", "stack"]
Candidates = Iterable[Iterable[int] | None]
Packed = bytes | Grid
"""A grid as it travels: a classic 4x4, 6x6 or 9x9 is its digits alone."""

_POPS_PER_REPORT = 256


def count_solutions(
    grid: GridLike,
    limit: int = 2,
    *,
    method: Method = "auto",
    candidates: Candidates | None = None,
    seconds: float | None = None,
    progress: OnProgress | None = None,
) -> int:
    """Count a grid's solutions, stopping at `limit`: by default 0, 1, or 2 for several.

    `method="stack"` is the textbook search, which can take hours on a sparse grid. `candidates`
    has, for each cell in reading order, the digits that it may take if it is blank, or None for
    any. After `seconds` the search raises `TimeLimitError`. A long one calls `progress` with a
    `Progress` many times a second.
    """
    watch = watcher(seconds, progress)
    return _search(packed(grid), checked_limit(limit), method, candidates, watch)[0]


def solve(
    grid: GridLike,
    *,
    method: Method = "auto",
    candidates: Candidates | None = None,
    seconds: float | None = None,
    progress: OnProgress | None = None,
) -> Grid:
    """Return a solution, or raise `NoSolutionError`. Of several, any one may come.

    The options are those of `count_solutions`.
    """
    item = packed(grid)
    solution = _search(item, 1, method, candidates, watcher(seconds, progress))[1]
    if solution is None:
        raise no_solution(unpacked(item))
    return filled(item, solution)


def count_and_solve(
    grid: GridLike,
    limit: int = 2,
    *,
    method: Method = "auto",
    candidates: Candidates | None = None,
    seconds: float | None = None,
    progress: OnProgress | None = None,
) -> tuple[int, Grid | None]:
    """Return what `count_solutions` does, and a solution or None, from one search."""
    item, watch = packed(grid), watcher(seconds, progress)
    count, solution = _search(item, checked_limit(limit), method, candidates, watch)
    return count, None if solution is None else filled(item, solution)


def all_solutions(
    grid: GridLike,
    *,
    method: Method = "auto",
    candidates: Candidates | None = None,
    seconds: float | None = None,
    progress: OnProgress | None = None,
) -> Iterator[Grid]:
    """Yield every solution once, each as soon as it is found, in flat memory.

    The options are those of `count_solutions`; the `seconds` run from this call.
    """
    grid = as_grid(grid)
    masks, watch = _masks(grid, candidates), watcher(seconds, progress)
    if _is_stack(method):
        return map(grid.with_cells, _stack_solutions(grid, masks, watch))
    return map(
        grid.with_cells, solver_for(grid.shape).solutions(grid.cells, masks=masks, watch=watch)
    )


def search(grid: Grid, limit: int, watch: OnProgress | None = None) -> tuple[int, Grid | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    count, solution = search_packed(packed(grid), checked_limit(limit), watch)
    return count, None if solution is None else grid.with_cells(solution)


def search_packed(
    item: Packed, limit: int, watch: OnProgress | None = None
) -> tuple[int, bytes | None]:
    """Do as `search`, with no object for a classic grid or for the solution."""
    if isinstance(item, bytes):
        return engines.search(item, limit, watch and (lambda count: watch(Progress(0, 0, count))))
    return solver_for(item.shape).count(item.cells, limit, watch=watch)[:2]


def only_solution(grid: Grid, watch: OnProgress | None = None) -> Grid:
    """Return the solution of a grid that has exactly one, or raise `PuzzleError`."""
    count, solution = search(grid, 2, watch)
    if solution is None:
        raise no_solution(grid)
    if count > 1:
        raise MultipleSolutionsError("the puzzle has more than one solution")
    return solution


def no_solution(grid: Grid) -> NoSolutionError:
    """Return the error for a grid that has no solution. It names a broken rule if there is one."""
    broken = "".join(f": {violation}" for violation in grid.violations()[:1])
    return NoSolutionError(f"the puzzle has no solution{broken}")


def has_classic_engine(shape: Shape) -> bool:
    """Say whether a shape is a classic 4x4, 6x6 or 9x9, which the classic engines serve."""
    return shape.is_classic and shape.size in SIZES


def packed(grid: GridLike) -> Packed:
    """Return whatever stands for a grid as it travels to the engines."""
    if isinstance(grid, str) and BARE_LINE.fullmatch(grid):
        return grid[:81].encode().translate(TO_DIGITS)  # A Grid takes longer to make than to solve.
    grid = as_grid(grid)
    return bytes(grid.cells) if has_classic_engine(grid.shape) else grid


def unpacked(item: Packed) -> Grid:
    """Undo `packed`."""
    return Grid(item) if isinstance(item, bytes) else item


def filled(item: Packed, digits: bytes) -> Grid:
    """Return other digits on the shape of a packed grid."""
    return Grid(digits) if isinstance(item, bytes) else item.with_cells(digits)


def checked_limit(limit: int) -> int:
    """Return a limit that fits a machine word, which is more than any search can reach."""
    if not hasattr(limit, "__index__") or limit < 1:
        raise OptionError(f"the limit must be a whole number from 1 up, not {limit!r}")
    return min(index(limit), maxsize)


def _search(
    item: Packed, limit: int, method: str, candidates: Candidates | None, watch: OnProgress | None
) -> tuple[int, bytes | None]:
    if not _is_stack(method) and candidates is None:
        return search_packed(item, limit, watch)
    grid = unpacked(item)
    masks = _masks(grid, candidates)
    if method == "auto":
        return solver_for(grid.shape).count(grid.cells, limit, masks=masks, watch=watch)[:2]
    count, last = 0, None
    for solution in islice(_stack_solutions(grid, masks, watch), limit):
        count, last = count + 1, solution
    return count, last


def _stack_solutions(
    grid: Grid, masks: list[int] | None, watch: OnProgress | None
) -> Iterator[bytes]:
    """Yield what the stack method finds. It reports at each solution and at its end, too."""
    pushes = pops = count = 0
    for action, reached, _, _ in trace(grid):
        pushes += action == "push"
        pops += action == "pop"
        is_solution = action == "solution" and _within(reached, masks)
        count += is_solution
        if watch and (is_solution or (action == "pop" and pops % _POPS_PER_REPORT == 0)):
            watch(Progress(pushes, pops, count))
        if is_solution:
            yield bytes(reached.cells)
    if watch:
        watch(Progress(pushes, pops, count))


def _within(solution: Grid, masks: list[int] | None) -> bool:
    return not masks or all(m >> d - 1 & 1 for m, d in zip(masks, solution.cells, strict=True))


def _masks(grid: Grid, candidates: Candidates | None) -> list[int] | None:
    if candidates is None:
        return None
    shape = grid.shape
    try:
        sets = [shape.digits if own is None else set(map(index, own)) for own in candidates]
    except TypeError:
        raise GridError("candidates are a set of digits, or None, for each cell") from None
    if len(sets) != len(grid.cells):
        raise GridError(
            f"a {shape} grid needs candidates for {shape.size**2} cells, not {len(sets)}"
        )
    for cell, own in zip(shape.cells, sets, strict=True):
        if not all(digit in shape.digits for digit in own):
            raise GridError(f"the candidates of {cell} are not all from 1 to {shape.size}")
    return [
        sum(1 << digit - 1 for digit in ([given] if given else own))
        for given, own in zip(grid.cells, sets, strict=True)
    ]


def solver_for(shape: Shape) -> Solver:
    """Return a shape's general solver, whose code is imported on first use."""
    from sudoku_core.solving.general.solver import solver_of  # classic grids need none of it

    return solver_of(shape)


def _is_stack(method: str) -> bool:
    if method not in ("auto", "stack"):
        raise unknown("method", method, get_args(Method))
    return method == "stack"
