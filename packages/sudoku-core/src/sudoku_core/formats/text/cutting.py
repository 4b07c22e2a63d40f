"""Where one grid of a table ends and the next begins.

Empty lines and rules stand between bands as well as grids, and some lines may be rows or not. Each
way to take the next lines has a cost, which is nothing for a whole grid, and the cheapest cut wins.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

from sudoku_core.board.regions import usual_box
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.formats.grids.cells import WIDEST, Cells, side_of, size_for, value_of
from sudoku_core.formats.text.lines import TextLine

# The stranger a reading, the more it costs.
_CLASH = 1  # a grid with an empty edge repeats a digit in a box, as it does if misplaced
_SPARE_BLANKS = 2  # a row of blanks is taken for a rule
_SPARE_NUMBER = 10  # a line with digits is taken for a title
_BAD_ROW = 20  # a row is missing, spare, or of the wrong length
_ODD_GAPS = 25  # the rows are right, but gaps part them elsewhere than between the bands
_BAD_GRID = 30  # a grid has bad rows
_BAD_COUNT = 60  # a grid has too many rows or too few

UNREAD_END = 4 * WIDEST  # lines, which is room for any grid with its rules
_GAP_LINES = 3  # longer gaps count as alike
_MOST_SPARE_ROWS = 2  # a damaged grid ends at the first gap after it has more


class Role(Enum):
    """What a line may be in one spelling."""

    GAP = auto()
    BLANKS = auto()  # an empty row, or else a rule or a margin
    NUMBER = auto()  # a row, or else a size, an id or the numbers of the columns
    ROW = auto()


class Row(NamedTuple):
    """A line with its cells in one spelling."""

    line: TextLine
    role: Role
    cells: Cells


Places = list[int]  # of a grid's rows, among all the rows
Stride = tuple[int, int, Places]  # the cost, where the next stride starts, and the rows taken
_SKIPS = {Role.GAP: 0, Role.BLANKS: _SPARE_BLANKS, Role.NUMBER: _SPARE_NUMBER}


def cut(rows: Sequence[Row], size: int | None, *, is_whole: bool) -> tuple[int, list[Places]]:
    """Return the cost of the cheapest cut, and its grids.

    This is Dijkstra's search, which tries nothing else for as long as whole grids follow. Unless
    the table `is_whole`, its last few rows are the start of a grid, and are left alone.
    """
    end = len(rows) if is_whole else len(rows) - UNREAD_END
    # Of equal costs the furthest comes first. Damage is looked for only where nothing cheaper got
    # further, so it waits under `is_late`. The search ends, as any rows can be one damaged grid.
    waiting: list[tuple[int, int, bool, int, Places]] = [(0, 0, False, 0, [])]
    came: dict[int, tuple[int, Places]] = {}
    while True:
        cost, minus, is_late, origin, grid = heappop(waiting)
        at = -minus
        if is_late:
            strides = _damaged(rows, at, size)
        elif at in came:
            continue
        else:
            came[at] = origin, grid
            if at >= end:
                break
            strides = _whole(rows, at, size)
            if rows[at].role is not Role.GAP:
                heappush(waiting, (cost + _BAD_COUNT, -at, True, at, []))
        for price, stop, places in strides:
            heappush(waiting, (cost + price, -stop, False, at, places))
    grids = []
    while at:
        at, grid = came[at]
        grids.append(grid)
    return cost, [grid for grid in reversed(grids) if grid]


def gap(rows: Sequence[Row], before: int, after: int) -> tuple[object, ...]:
    """Return what kind of gap stands between two rows; nothing if there is none."""
    return tuple(row.line.kind for row in rows[before + 1 : min(after, before + 1 + _GAP_LINES)])


def _whole(rows: Sequence[Row], at: int, size: int | None) -> Iterator[Stride]:
    """Yield the ways to pass over a line, or to take a grid with the right number of rows."""
    first = rows[at]
    if first.role in _SKIPS:
        yield _SKIPS[first.role], at + 1, []
    if first.role is Role.GAP or _is_aside(first):
        return
    for extra, gaps in ((0, (Role.GAP,)), (_SPARE_BLANKS, (Role.GAP, Role.BLANKS))):
        after = (place for place in range(at + 1, len(rows)) if rows[place].role not in gaps)
        # A short first row may be a 9x9's, so at least nine are looked at.
        places = [at, *islice(after, (size or max(9, min(len(first.cells), WIDEST))) - 1)]
        for side in {size} if size else _sides([rows[place].cells for place in places]):
            grid = places[:side]
            is_margin = all(
                rows[own].role is Role.BLANKS and not rows[own].cells[0] for own in grid
            )
            if len(grid) < side or is_margin or _is_aside(rows[grid[-1]]):
                continue
            bad, is_banded = _misfits(rows, grid, side), _is_banded(rows, grid)
            if is_banded and bad:
                yield extra + _BAD_GRID + _BAD_ROW * bad, grid[-1] + 1, grid
            elif not bad and (is_banded or not extra):
                cost = _CLASH * _is_misplaced(rows, grid) if is_banded else _ODD_GAPS
                yield extra + cost, grid[-1] + 1, grid
        if all(rows[place].role is not Role.BLANKS for place in places):
            return


def _damaged(rows: Sequence[Row], at: int, size: int | None) -> Iterator[Stride]:
    """Yield the ways to take rows too many or too few. Only gaps can show where they end."""
    if at and rows[at - 1].role is rows[at].role is Role.ROW:
        return
    places = []
    for place in range(at, len(rows)):
        if rows[place].role is Role.GAP:
            continue
        places.append(place)
        if place + 1 == len(rows) or not rows[place].role is rows[place + 1].role is Role.ROW:
            side = size or side_of([rows[own].cells for own in places[:WIDEST]])
            bad = abs(len(places) - side) + _misfits(rows, places, side)
            yield _BAD_ROW * bad, place + 1, places.copy()
            if len(places) > side + _MOST_SPARE_ROWS:
                return


def _sides(rows: list[Cells]) -> set[int]:
    """Return the sides that a grid may have. If its first row misleads, the next four say."""
    side = side_of(rows[: max(len(rows[0]), SMALLEST)])
    return {side} if side == len(rows[0]) else {side, side_of(rows[: 1 + SMALLEST])}


def _misfits(rows: Sequence[Row], grid: Places, side: int) -> int:
    """Count the rows of another length, and those of a small grid with a larger one's digits."""
    is_small = side < 9 and side in SIZES
    every = (rows[place].cells for place in grid)
    return sum(len(own) != side or (is_small and size_for(own) > side) for own in every)


def _is_aside(row: Row) -> bool:
    """Say whether a line is too short to be a grid's first or last row, even with a cell lost."""
    return row.role is Role.NUMBER and len(row.cells) < SMALLEST - 1


def _is_banded(rows: Sequence[Row], grid: Places) -> bool:
    """Say whether like gaps part a grid's bands, and either all its other rows or none."""
    if grid[-1] - grid[0] < len(grid):
        return True
    gaps = [gap(rows, *pair) for pair in pairwise(grid)]
    for band in usual_box(len(grid)):
        edges = {own for at, own in enumerate(gaps, 1) if at % band == 0}
        others = {own for at, own in enumerate(gaps, 1) if at % band}
        if len(edges) == 1 and () not in edges and len(others) <= 1:
            return True
    return False


def _is_misplaced(rows: Sequence[Row], grid: Places) -> bool:
    """Say whether a grid has an empty edge, and repeats a digit in a box."""
    cells = [rows[place].cells for place in grid]
    edges = cells[0], cells[-1], [own[0] for own in cells], [own[-1] for own in cells]
    if all(map(any, edges)) and Role.BLANKS not in (rows[grid[0]].role, rows[grid[-1]].role):
        return False
    high, wide = usual_box(len(grid))
    digits = [
        (row // high, col // wide, cell)
        for row, own in enumerate(cells)
        for col, cell in enumerate(own)
        if value_of(cell)
    ]
    return len(set(digits)) < len(digits)
