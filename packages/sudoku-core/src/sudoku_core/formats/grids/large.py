"""What the text of a grid leaves unsaid when its side is not 4, 6 or 9: its digits and boxes."""

from __future__ import annotations

from collections.abc import Sequence
from string import ascii_uppercase

from sudoku_core.board.shape import Shape
from sudoku_core.formats.grids.cells import DIGITS, is_cell, value_of
from sudoku_core.formats.grids.found import Found
from sudoku_core.grid import Grid

NO_BOXES = "a grid of this size has no boxes, so only its rows and columns count"


def alphabet(cells: Sequence[str], side: int) -> tuple[dict[str, int], str]:
    """Return the value of each kind of cell in a grid past 9x9, and a notice."""
    kinds = set(cells)
    has_digits = any(kind.isdigit() and kind.strip("0") for kind in kinds)
    letters = (DIGITS * has_digits + ascii_uppercase)[:side]
    values = {kind: value_of(kind) for kind in kinds if is_cell(kind)}
    for value, letter in enumerate(letters, 1):
        values[letter] = values[str(value)] = value
        if cells.count(letter.lower()) <= side:  # or else it is the blank `e` or `o`
            values[letter.lower()] = value
    if cells.count("O") > side:
        values["O"] = 0
    # In hex, 0 is a digit: the blank is something else, or it stands once in every row.
    has_other_blank = any(values.get(kind) == 0 for kind in kinds - {"0"})
    has_top = any(values.get(kind) == side for kind in kinds)
    zeros = cells.count("0")
    if has_top or not has_digits or not (0 < zeros <= side if has_other_blank else zeros == side):
        return values, ""
    shifted = {kind: value + bool(value) for kind, value in values.items()} | {"0": 1}
    return shifted, f"the digits count from 0, so each was raised by one, to 1 to {side}"


def with_boxes(found: Found) -> Found:
    """Turn the boxes upright if only then the digits fit them, and say so if there are none."""
    if (grid := found.grid) is None:
        return found
    high, wide = grid.shape.box_rows, grid.shape.box_cols
    if high == 1:
        return found.noting(NO_BOXES)
    if grid.conflicts() and not (upright := Grid(grid.cells, Shape(wide, high))).conflicts():
        notice = f"read with boxes {wide} high and {high} wide, since the digits fit no others"
        return found._replace(grid=upright).noting(notice)
    return found
