"""The last resort, past every technique: try a digit and search all that can follow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudoku_core.logic.bits import each, mask_of
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.solving import count_solutions


def trial_and_error(marks: Marks) -> Iterator[Finding]:
    """Find the digits of a cell that leave no way to finish, in cells with few digits first."""
    geo, options = marks.geo, marks.options
    for cell in sorted(each(geo.cells_of(marks.open)), key=lambda cell: options[cell].bit_count()):
        failed = _failing(marks, cell)
        left = options[cell] & ~failed
        if not left:
            return
        prove = partial(_prove, marks, cell, failed)
        if failed and left.bit_count() == 1:
            yield Finding(geo.across(left, 1 << cell), 0, prove)
        elif failed:
            yield Finding(0, geo.across(failed, 1 << cell), prove)


def _failing(marks: Marks, cell: int) -> int:
    geo, options = marks.geo, marks.options[cell]
    if marks.solution:
        return options & ~geo.digits_of(marks.solution & (geo.every_digit << cell))
    grid, (row, col) = marks.to_grid(), divmod(cell, geo.size)
    return mask_of(
        d for d in each(options) if not count_solutions(grid.place(row, col, d), limit=1)
    )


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
