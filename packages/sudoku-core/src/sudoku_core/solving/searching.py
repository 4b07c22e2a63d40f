"""Searches by the rules that were read, each on whichever engine serves it.

Nothing here asks whether a puzzle has other rules; `verdict.py` does.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from operator import index
from sys import maxsize
from typing import TYPE_CHECKING, Literal, get_args

from sudoku_core.board.bits import digit_mask
from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import GridError, OptionError
from sudoku_core.grid import Grid, GridLike, as_grid
from sudoku_core.solving.engines import classic
from sudoku_core.solving.stack import trace
from sudoku_core.text import unknown
from sudoku_core.watching import Progress, check_in

if TYPE_CHECKING:
    from sudoku_core.solving.engines.general import Solver

Method = Literal["auto", "stack"]
Candidates = Iterable[Iterable[int] | None]
Packed = bytes | Grid
"""A grid as it travels: a plain 4x4, 6x6 or 9x9 is its digits alone."""

_BARE_LINE = re.compile(r"[.0-9]{81}\r?\n?")
_POPS_PER_REPORT = 256
_FEWEST_GIVENS = {4: 4, 6: 8, 9: 17}  # as exhaustive searches have shown


def search(
    grid: Grid, limit: int, method: str = "auto", masks: list[int] | None = None
) -> tuple[int, Grid | None]:
    """Return the number of solutions up to `limit`, and one of them."""
    if _is_stack(method):
        count, digits = 0, None
        for solution in islice(_stack_solutions(grid, masks), limit):
            count, digits = count + 1, solution
    elif masks is None and has_classic_engine(grid.shape.as_read):
        count, digits = classic.search(bytes(grid.cells), limit)
    else:
        count, digits = solver_for(grid.shape).count(grid.cells, limit, masks=masks)[:2]
    return count, None if digits is None else grid.with_cells(digits)


def each_solution(grid: Grid, method: str, masks: list[int] | None) -> Iterator[Grid]:
    """Return the solutions one by one."""
    if _is_stack(method):
        return map(grid.with_cells, _stack_solutions(grid, masks))
    return map(grid.with_cells, solver_for(grid.shape).solutions(grid.cells, masks))


def solver_for(shape: Shape) -> Solver:
    """Return a shape's general solver, whose code is imported on first use."""
    from sudoku_core.solving.engines.general import solver_of  # classic grids need none of it

    return solver_of(shape.as_read)


def has_classic_engine(shape: Shape) -> bool:
    """Say whether a shape is a classic 4x4, 6x6 or 9x9, which the classic engines serve."""
    return shape.is_classic and shape.size in SIZES


def fewest_givens(shape: Shape) -> int:
    """Return a number of givens below which a board has no puzzle."""
    # With two digits missing from the givens, they could change places.
    return _FEWEST_GIVENS.get(shape.size, shape.size - 1) if shape.is_classic else 0


def packed(grid: GridLike) -> Packed:
    """Return whatever stands for a grid as it travels to the engines."""
    if isinstance(grid, str) and _BARE_LINE.fullmatch(grid):
        return grid[:81].encode().translate(classic.TO_DIGITS)  # sooner solved than made a Grid
    grid = as_grid(grid)
    return bytes(grid.cells) if grid.shape.is_plain and grid.shape.size in SIZES else grid


def unpacked(item: Packed) -> Grid:
    """Undo `packed`."""
    return Grid(item) if isinstance(item, bytes) else item


def checked_limit(limit: int) -> int:
    """Return a limit that fits a machine word, which is more than any search can reach."""
    if not hasattr(limit, "__index__") or limit < 1:
        raise OptionError(f"the limit must be a whole number from 1 up, not {limit!r}")
    return min(index(limit), maxsize)


def _is_stack(method: str) -> bool:
    if method not in ("auto", "stack"):
        raise unknown("method", method, get_args(Method))
    return method == "stack"


def masks_of(grid: Grid, candidates: Candidates | None) -> list[int] | None:
    """Return a caller's candidates as the engines take them: digit `d` is bit `d - 1`."""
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
    masks = []
    for cell, given, own in zip(shape.cells, grid.cells, sets, strict=True):
        if not all(digit in shape.digits for digit in own):
            raise GridError(f"the candidates of {cell} are not all from 1 to {shape.size}")
        masks.append(digit_mask([given] if given else own))
    return masks


def _stack_solutions(grid: Grid, masks: list[int] | None) -> Iterator[bytes]:
    """Yield what the stack method finds. It reports at each solution and at its end, too."""
    pushes = pops = count = 0
    for action, reached, _, _ in trace(grid):
        pushes += action == "push"
        pops += action == "pop"
        is_solution = action == "solution" and all(
            mask >> digit - 1 & 1 for mask, digit in zip(masks or (), reached.cells, strict=False)
        )
        count += is_solution
        if is_solution or (action == "pop" and pops % _POPS_PER_REPORT == 0):
            check_in(Progress(pushes, pops, count))
        if is_solution:
            yield bytes(reached.cells)
    check_in(Progress(pushes, pops, count))
