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

from sudoku_core.formats.grids.cells import side_of, size_for, value_of
from sudoku_core.formats.text.lines import TextLine
from sudoku_core.regions import usual_box
from sudoku_core.shape import SIZES

# Only their order matters: the stranger a reading, the more it costs.
CLASH, SPARE_BLANKS, SPARE_NUMBER, BAD_ROW, BAD_GRID, BAD_COUNT = 1, 2, 10, 20, 30, 60
_TALLEST = 25
UNREAD_END = 4 * _TALLEST  # lines, which is room for any grid with its rules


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
    cells: tuple[str, ...]


class Cut(NamedTuple):
    """The places of each grid's rows, and what it costs to read them so."""

    cost: int
    grids: list[list[int]]


def cut(rows: Sequence[Row], size: int | None, *, is_whole: bool) -> Cut:
    """Return the cheapest cut. Gaps may stand at odd places only if that leaves no fault at all.

    Unless the table `is_whole`, its last few rows are the start of a grid, and are left alone.
    """
    end = len(rows) if is_whole else len(rows) - UNREAD_END
    best = _cheapest(rows, size, end, strict=True)
    assert best is not None  # all rows can be taken for one damaged grid
    lax = _cheapest(rows, size, end, strict=False) if best.cost >= BAD_GRID else None
    return lax if lax and lax.cost < best.cost else best


def gap(rows: Sequence[Row], before: int, after: int) -> tuple[object, ...]:
    """Return what kind of gap stands between two rows; nothing if there is none."""
    return tuple(row.line.kind for row in rows[before + 1 : min(after, before + 4)])


def _cheapest(rows: Sequence[Row], size: int | None, end: int, *, strict: bool) -> Cut | None:
    """Dijkstra's search, which tries nothing else for as long as whole grids follow."""
    # Damage is looked for only where nothing cheaper got further, so it waits under `is_late`.
    waiting: list[tuple[int, int, bool, int, list[int]]] = [(0, 0, False, 0, [])]
    came: dict[int, tuple[int, list[int]]] = {}
    while waiting:
        cost, minus, is_late, origin, grid = heappop(waiting)
        at = -minus
        if is_late:
            cost, steps = cost - BAD_COUNT, _stretches(rows, at, size)
        elif at in came:
            continue
        else:
            came[at] = origin, grid
            if at >= end:
                return Cut(cost, _traced(came, at))
            steps = _steps(rows, at, size, strict)
            if strict and rows[at].role is not Role.GAP:
                heappush(waiting, (cost + BAD_COUNT, -at, True, at, []))
        for price, stop, places in steps:
            heappush(waiting, (cost + price, -stop, False, at, places))
    return None


def _traced(came: dict[int, tuple[int, list[int]]], at: int) -> list[list[int]]:
    grids = []
    while at:
        at, grid = came[at]
        grids += [grid] if grid else []
    return grids[::-1]


Stride = tuple[int, int, list[int]]  # the cost, where the next step starts, and the rows taken
_SKIPS = {Role.GAP: 0, Role.BLANKS: SPARE_BLANKS, Role.NUMBER: SPARE_NUMBER}


def _steps(rows: Sequence[Row], at: int, size: int | None, strict: bool) -> Iterator[Stride]:
    """Yield the ways to pass over a line, or to take a grid with the right number of rows."""
    first = rows[at]
    if first.role in _SKIPS:
        yield _SKIPS[first.role], at + 1, []
    if first.role is Role.GAP or _is_aside(first):
        return
    for gaps in ((Role.GAP,), (Role.GAP, Role.BLANKS))[: 1 + strict]:
        after = (place for place in range(at + 1, len(rows)) if rows[place].role not in gaps)
        places = [at, *islice(after, (size or max(9, min(len(first.cells), _TALLEST))) - 1)]
        sides = {size} if size else _sides(rows, places)
        for side in sides:
            grid = places[:side]
            if len(grid) < side or _is_aside(rows[grid[-1]]) or not _has_content(rows, grid):
                continue
            bad = _misfits(rows, grid, side)
            if _is_banded(rows, grid) if strict else not bad:
                cost = BAD_GRID + BAD_ROW * bad if bad else CLASH * _is_shifted(rows, grid)
                yield cost + SPARE_BLANKS * (len(gaps) - 1), grid[-1] + 1, grid
        if all(rows[place].role is not Role.BLANKS for place in places):
            return


def _stretches(rows: Sequence[Row], at: int, size: int | None) -> Iterator[Stride]:
    """Yield the ways to take rows too many or too few. Only gaps can show where they end."""
    if at and rows[at - 1].role is Role.ROW and rows[at].role is Role.ROW:
        return
    places = []
    for place in range(at, len(rows)):
        if rows[place].role is Role.GAP:
            continue
        places.append(place)
        if place + 1 == len(rows) or {rows[place].role, rows[place + 1].role} != {Role.ROW}:
            side = size or side_of([rows[own].cells for own in places[:_TALLEST]])
            bad = abs(len(places) - side) + _misfits(rows, places, side)
            if len(places) != side or bad:
                yield BAD_COUNT + BAD_ROW * bad, place + 1, places.copy()
            if len(places) > side + 2:
                return


def _sides(rows: Sequence[Row], places: list[int]) -> set[int]:
    width = len(rows[places[0]].cells)
    own = side_of([rows[place].cells for place in places[: max(width, 4)]])
    return {own, side_of([rows[place].cells for place in places[:5]]) if own != width else own}


def _misfits(rows: Sequence[Row], grid: list[int], side: int) -> int:
    every = (rows[place].cells for place in grid)
    return sum(
        len(own) != side or (side < 9 and size_for(own) > side + (side not in SIZES) * 9)
        for own in every
    )


def _is_aside(row: Row) -> bool:
    """Say whether a line is too short to be taken for a grid's first or last row."""
    return row.role is Role.NUMBER and len(row.cells) < 3


def _has_content(rows: Sequence[Row], grid: list[int]) -> bool:
    return any(rows[place].role is not Role.BLANKS or rows[place].cells[0] for place in grid)


def _is_banded(rows: Sequence[Row], grid: list[int]) -> bool:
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


def _is_shifted(rows: Sequence[Row], grid: list[int]) -> bool:
    """Say whether a grid with an empty edge repeats a digit in a box, as it does if misplaced."""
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
