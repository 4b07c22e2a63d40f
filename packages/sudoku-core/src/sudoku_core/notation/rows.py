"""Grids that are written a row a line.

Empty lines and rules stand between bands as well as grids, and some lines may be rows or not. Each
way to take the next lines has a cost, which is nothing for a whole grid, and the cheapest cut wins.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from heapq import heappop, heappush
from itertools import islice, pairwise
from typing import NamedTuple

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.houses import usual_box
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.found import Found
from sudoku_core.notation.grids import Cells
from sudoku_core.notation.lines import LineKind, Piece, TextLine, is_column_numbers, spellings

_UNSURE = "a grid nearby has rows too many or too few, and nothing marks where this one starts"
_SIZE = pattern(grids.SIZE_COMMENT)
_MOST_LINES = 2000  # a longer run is read in instalments, to keep memory flat
_ZEROS = ("0", "0.0")  # no rule is drawn with them
_WORD = pattern(r"^[^#/%]*?[^\W\d_]{2}")  # two letters, before any comment
_NUMBER = pattern(
    r"\s*[-=*(\[]*"
    r"\d+([ ,x:/]{1,2}\d+){0,2}(\.\d+)?"  # 12, 9x9, 3 3 or 1.5, with any decoration
    r"[-=*.:;)\]]*\s*"
)

# The stranger a reading, the more it costs.
_CLASH = 1  # a grid with an empty edge repeats a digit in a box, as it does if misplaced
_SPARE_BLANKS = 2  # a row of blanks is taken for a rule
_SPARE_NUMBER = 10  # a line with digits is taken for a title
_BAD_ROW = 20  # a row is missing, spare, or of the wrong length
_ODD_GAPS = 25  # the rows are right, but gaps part them elsewhere than between the bands
_BAD_GRID = 30  # a grid has bad rows
_BAD_COUNT = 60  # a grid has too many rows or too few

_UNREAD_END = 4 * grids.WIDEST  # lines, which is room for any grid with its rules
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


def read_rows(pieces: Iterable[Piece], size: int | None) -> Iterator[Piece]:
    """Yield the pieces with a grid or a fault in place of each run of rows."""
    run: list[TextLine] = []
    for piece in pieces:
        if isinstance(piece, TextLine) and (stated := _SIZE.fullmatch(piece.text)):
            yield from _read_run(run, size)
            run, size = [], int(stated[1])
        elif not isinstance(piece, TextLine) or piece.kind is LineKind.PROSE:
            yield from _read_run(run, size) if run else ()
            yield piece
            run = []
        elif not run and not piece.body:
            yield piece
        else:
            run.append(piece)
        if len(run) >= _MOST_LINES:  # its end is kept, since a grid may be cut off there
            done = _read_run(run, size, is_whole=False)
            stop = max((own.span.stop for own in done if isinstance(own, Found)), default=0)
            run = [line for line in run[-_UNREAD_END:] if line.number >= stop]
            yield from done[: len(done) - len(run)]
    yield from _read_run(run, size)


def _read_run(
    lines: Sequence[TextLine], size: int | None, *, is_whole: bool = True
) -> list[TextLine | Found]:
    """Return the grids of the cheapest spelling, among the lines that they leave over."""
    numbers, readings = _numbers(lines), []
    for spelling in spellings(lines, size) if any(line.cells for line in lines) else ():
        cost, founds = 0, []
        for cells in spelling.panes:
            rows = _rows(lines, cells, numbers)
            price, cuts = _cut(rows, size, is_whole=is_whole)
            cost += price
            founds += _read_grids(rows, cuts, size, is_whole)
        cost += sum(not found.cells for found in founds)
        readings.append((cost, [found.noting(spelling.notice) for found in founds]))
        if not cost:
            break
    _, founds = min(readings, key=lambda reading: reading[0], default=(0, []))
    taken = {number for found in founds for number in found.span}
    pieces: list[TextLine | Found] = [*(own for own in lines if own.number not in taken), *founds]
    return sorted(pieces, key=lambda own: own.span.start if isinstance(own, Found) else own.number)


def _numbers(lines: Sequence[TextLine]) -> set[int]:
    """Return the lines with digits that need not be rows: sizes, ids, titles and column numbers."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    widths = [0, *(len(line.cells) for line in rows), 0]
    return {
        line.number
        for line, above, own, below in zip(rows, widths, widths[1:], widths[2:], strict=False)
        if is_column_numbers(line.cells)
        or ((own < SMALLEST or own not in (above, below)) and _may_be_title(line))
    }


def _may_be_title(line: TextLine) -> bool:
    if len(line.cells) < 9 and _NUMBER.fullmatch(line.body):
        return True
    if not _WORD.search(line.body):  # any words stood in its margins
        return bool(_WORD.search(line.text))
    return "#" not in line.body and sum(map(bool, map(grids.value_of, line.cells))) <= 1


def _rows(lines: Sequence[TextLine], cells: Sequence[Cells | None], numbers: set[int]) -> list[Row]:
    """Give each line its role. A rule may be an empty row if it is written as the rows are."""
    filled = [own for line, own in zip(lines, cells, strict=True) if line.kind is LineKind.ROW]
    # In an empty grid, the commonest line is no rule.
    models = [*filter(None, filled)] or [*dict(Counter(filter(None, cells)).most_common(1))]
    symbols, widths = set[str]().union(*models), set(map(len, models))

    def role(line: TextLine, own: Cells | None) -> Role:
        if line.kind is LineKind.ROW and own not in ((), ("",)):
            if own and not any(own):  # its digits are in another pane
                return Role.BLANKS
            if own and "" in own and len(line.body) >= SMALLEST and all(map(grids.is_cell, own)):
                return Role.NUMBER if is_column_numbers(own) else Role.ROW  # it was short of blanks
            return Role.NUMBER if line.number in numbers else Role.ROW
        if not own or len(own) < SMALLEST or len(set(own)) > 1 or not grids.is_blank(own[0]):
            return Role.GAP
        if own[0] in _ZEROS:
            return Role.ROW
        is_alike = len(own) in widths and own[0] in {*symbols, "."}
        return Role.BLANKS if is_alike or (own[0] == "." and len(own) <= LARGEST) else Role.GAP

    return [Row(line, role(line, own), own or ()) for line, own in zip(lines, cells, strict=True)]


def _read_grids(
    rows: Sequence[Row], cuts: list[Places], size: int | None, is_whole: bool
) -> list[Found]:
    """Read the grids of a cut. Where rows are lost, doubt those whose start nothing marks."""
    founds = [_read_grid(rows, grid, size) for grid in cuts]
    # A damaged grid has the wrong number of rows if none of them is as long as it is high.
    is_shifted = any(own.cause and len(own.rows) not in map(len, own.rows) for own in founds)
    if not is_whole:  # the count of rows is not known yet, but a shift spoils grid after grid
        pairs = zip(founds, cuts, strict=True)
        bad = (_could_slide(rows, at) and _has_repeats(own) for own, at in pairs)
        is_shifted = is_shifted or any(map(all, pairwise(bad)))
    for at, found in enumerate(founds if is_shifted else ()):
        if found.cells and _could_slide(rows, cuts[at]):
            founds[at] = found.spoilt(_UNSURE) if _has_repeats(found) else found.noting(_UNSURE)
    return founds


def _has_repeats(found: Found) -> bool:
    return bool(found.cells and grids.repeats(found.cells, found.shape))


def _read_grid(rows: Sequence[Row], grid: Places, size: int | None) -> Found:
    cells, lines = [rows[at].cells for at in grid], [rows[at].line.number for at in grid]
    if () in cells:
        row = cells.index(())
        found = Found(cause=f"row {row + 1} does not line up with the others", line=lines[row])
    elif len(cells) <= 2 and len(cells[0]) > grids.LABELLED_ROW:  # a listed puzzle, and no table
        found = Found(cause=grids.miscounted(len(cells[0]), size), line=lines[0])
    else:
        found = grids.from_rows(cells, lines, size)
    # With a row of blanks at one end and another just past the other, it could stand a row off.
    ends = (grid[0], grid[-1] + 1), (grid[0] - 1, grid[-1])
    roles = ({rows[a].role, rows[b].role} for a, b in ends if a >= 0 and b < len(rows))
    if {Role.BLANKS} in roles and found.filled:
        found = found.noting(grids.EDGE_NOTICE)
    return found._replace(span=range(lines[0], lines[-1] + 1))


def _could_slide(rows: Sequence[Row], grid: Places) -> bool:
    """Say whether the gap at one of a grid's ends is like those inside it, or is missing."""
    inner = {_gap(rows, *pair) for pair in pairwise(grid)}
    for end, others in (
        (grid[0], range(grid[0])[::-1]),
        (grid[-1], range(grid[-1] + 1, len(rows))),
    ):
        other = next((at for at in others if rows[at].role is Role.ROW), None)
        if other is not None and _gap(rows, *sorted((end, other))) in inner:
            return True
    return False


def _cut(rows: Sequence[Row], size: int | None, *, is_whole: bool) -> tuple[int, list[Places]]:
    """Return the cost of the cheapest cut, and its grids.

    This is Dijkstra's search, which tries nothing else for as long as whole grids follow. Unless
    the table `is_whole`, its last few rows are the start of a grid, and are left alone.
    """
    end = len(rows) if is_whole else len(rows) - _UNREAD_END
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
    cuts = []
    while at:
        at, grid = came[at]
        cuts.append(grid)
    return cost, [grid for grid in reversed(cuts) if grid]


def _gap(rows: Sequence[Row], before: int, after: int) -> tuple[object, ...]:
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
        places = [at, *islice(after, (size or max(9, min(len(first.cells), grids.WIDEST))) - 1)]
        for side in {size} if size else _sides([rows[place].cells for place in places]):
            grid = places[:side]
            is_margin = all(rows[at].role is Role.BLANKS and not rows[at].cells[0] for at in grid)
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
            side = size or grids.side_of([rows[own].cells for own in places[: grids.WIDEST]])
            bad = abs(len(places) - side) + _misfits(rows, places, side)
            yield _BAD_ROW * bad, place + 1, places.copy()
            if len(places) > side + _MOST_SPARE_ROWS:
                return


def _sides(rows: list[Cells]) -> set[int]:
    """Return the sides that a grid may have. If its first row misleads, the next four say."""
    side = grids.side_of(rows[: max(len(rows[0]), SMALLEST)])
    return {side} if side == len(rows[0]) else {side, grids.side_of(rows[: 1 + SMALLEST])}


def _misfits(rows: Sequence[Row], grid: Places, side: int) -> int:
    """Count the rows of another length, and those of a small grid with a larger one's digits."""
    is_small = side < 9 and side in SIZES
    every = (rows[place].cells for place in grid)
    return sum(len(own) != side or (is_small and grids.size_for(own) > side) for own in every)


def _is_aside(row: Row) -> bool:
    """Say whether a line is too short to be a grid's first or last row, even with a cell lost."""
    return row.role is Role.NUMBER and len(row.cells) < SMALLEST - 1


def _is_banded(rows: Sequence[Row], grid: Places) -> bool:
    """Say whether like gaps part a grid's bands, and either all its other rows or none."""
    if grid[-1] - grid[0] < len(grid):
        return True
    gaps = [_gap(rows, *pair) for pair in pairwise(grid)]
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
    each = ((r // high, c // wide, own) for r, row in enumerate(cells) for c, own in enumerate(row))
    digits = [own for own in each if grids.value_of(own[2])]
    return len(set(digits)) < len(digits)
