"""The last resort, past every technique: try a digit and search all that can follow."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudoku_core.logic.geometry import each, mask_of
from sudoku_core.logic.marks import Finding, Marks, Proof
from sudoku_core.solving import count_solutions


def trial_and_error(marks: Marks) -> Iterator[Finding]:
    """Find the digits of a cell that leave no way to finish, in cells with few digits first."""
    geo, grid, options = marks.geo, marks.to_grid(), marks.options
    for cell in sorted(each(geo.cells_of(marks.open)), key=lambda cell: options[cell].bit_count()):
        row, col = divmod(cell, geo.size)
        failed = mask_of(
            digit
            for digit in each(options[cell])
            if not count_solutions(grid.place(row, col, digit), limit=1)
        )
        left = options[cell] & ~failed
        if not left:
            return
        prove = partial(_prove, marks, cell, failed)
        if failed and left.bit_count() == 1:
            yield Finding(geo.across(left, 1 << cell), 0, prove)
        elif failed:
            yield Finding(0, geo.across(failed, 1 << cell), prove)


def _prove(marks: Marks, cell: int, failed: int) -> Proof:
    geo, say = marks.geo, marks.say
    return Proof(
        f"No pattern helps here. Pick a cell with few candidates in {say.box_of(1 << cell)}.",
        f"this is a search, not a pattern that you could spot. With {say.digits(failed, 'or')} in "
        f"{say.cell(cell)}, every way of filling the rest of the grid ends in a clash.",
        [geo.houses_of[cell][2]],
        geo.across(marks.options[cell], 1 << cell),
    )
