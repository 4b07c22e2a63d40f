"""The last resort, past every technique: try a digit and search all that can follow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import inf
from time import monotonic

from sudoku_core.logic.bits import each, mask_of
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.solving import TimeLimitError, count_solutions

_SECONDS = 5.0  # for all the searches of one step, which on a variant or a large grid may not end
_TOO_LONG = (
    "trial and error found no step in time; pass the puzzle's solution, which saves the search"
)


def trial_and_error(marks: Marks) -> Iterator[Finding]:
    """Find the digits of a cell that leave no way to finish, in cells with few digits first."""
    geo, options = marks.geo, marks.options
    deadline = inf if geo.shape.is_classic and geo.size <= 9 else monotonic() + _SECONDS
    for cell in sorted(each(geo.cells_of(marks.open)), key=lambda cell: options[cell].bit_count()):
        failed = _failing(marks, cell, deadline)
        left = options[cell] & ~failed
        if not left:
            return
        prove = partial(_prove, marks, cell, failed)
        if failed and left.bit_count() == 1:
            yield Finding(geo.across(left, 1 << cell), 0, prove)
        elif failed:
            yield Finding(0, geo.across(failed, 1 << cell), prove)


def _failing(marks: Marks, cell: int, deadline: float) -> int:
    geo, options = marks.geo, marks.options[cell]
    if marks.solution:
        return options & ~geo.digits_of(marks.solution & (geo.every_digit << cell))
    grid, (row, col) = marks.to_grid(), divmod(cell, geo.size)

    def watch(_: object) -> None:
        if monotonic() > deadline:
            raise TimeLimitError(_TOO_LONG)

    def fails(digit: int) -> bool:
        watch(None)  # a short search never reports
        return not count_solutions(grid.place(row, col, digit), limit=1, progress=watch)

    return mask_of(filter(fails, each(options)))


def _prove(marks: Marks, cell: int, failed: int) -> Proof:
    geo, say = marks.geo, marks.say
    # On a variant the searches for chains are cut short, and a person may well see further.
    verdict = "No pattern helps" if geo.shape.is_classic else "The program finds no pattern"
    return Proof(
        f"{verdict} here. Pick a cell with few candidates in {say.box_of(1 << cell)}.",
        f"this is a search, not a pattern that you could spot. With {say.digits(failed, 'or')} in "
        f"{say.cell(cell)}, every way of filling the rest of the grid ends in a clash.",
        [geo.box_of(cell)],
        geo.across(marks.options[cell], 1 << cell),
    )
