"""The second stage: grids that are written a row a line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST
from sudoku_core.formats.grids.cells import (
    LABELLED_ROW,
    Cells,
    from_rows,
    is_blank,
    is_cell,
    miscounted,
    value_of,
)
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.text.blanks import EDGE_NOTICE
from sudoku_core.formats.text.cutting import UNREAD_END, Places, Role, Row, cut, gap
from sudoku_core.formats.text.lines import LineKind, Piece, TextLine
from sudoku_core.formats.text.spellings import is_column_numbers, spellings

_UNSURE = "a grid nearby has rows too many or too few, and nothing marks where this one starts"
_MOST_LINES = 2000  # a longer run is read in instalments, to keep memory flat
_ZEROS = ("0", "0.0")  # no rule is drawn with them
_WORD = pattern(r"^[^#/%]*?[^\W\d_]{2}")  # two letters, before any comment
_NUMBER = pattern(
    r"\s*[-=*(\[]*"
    r"\d+([ ,x:/]{1,2}\d+){0,2}(\.\d+)?"  # 12, 9x9, 3 3 or 1.5, with any decoration
    r"[-=*.:;)\]]*\s*"
)


def read_tables(pieces: Iterable[Piece], size: int | None) -> Iterator[Piece]:
    """Yield the pieces with a grid or a fault in place of each run of rows."""
    run: list[TextLine] = []
    for piece in pieces:
        if not isinstance(piece, TextLine) or piece.kind in (LineKind.PROSE, LineKind.HEADER):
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
            run = [line for line in run[-UNREAD_END:] if line.number >= stop]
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
            price, grids = cut(rows, size, is_whole=is_whole)
            cost += price
            founds += _read_grids(rows, grids, size, is_whole)
        cost += sum(found.grid is None for found in founds)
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
    return "#" not in line.body and sum(map(bool, map(value_of, line.cells))) <= 1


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
            if own and "" in own and len(line.body) >= SMALLEST and all(map(is_cell, own)):
                return Role.NUMBER if is_column_numbers(own) else Role.ROW  # it was short of blanks
            return Role.NUMBER if line.number in numbers else Role.ROW
        if not own or len(own) < SMALLEST or len(set(own)) > 1 or not is_blank(own[0]):
            return Role.GAP
        if own[0] in _ZEROS:
            return Role.ROW
        is_alike = len(own) in widths and own[0] in {*symbols, "."}
        return Role.BLANKS if is_alike or (own[0] == "." and len(own) <= LARGEST) else Role.GAP

    return [Row(line, role(line, own), own or ()) for line, own in zip(lines, cells, strict=True)]


def _read_grids(
    rows: Sequence[Row], grids: list[Places], size: int | None, is_whole: bool
) -> list[Found]:
    """Read the grids of a cut. Where rows are lost, doubt those whose start nothing marks."""
    founds = [_read_grid(rows, grid, size) for grid in grids]
    # A damaged grid has the wrong number of rows if none of them is as long as it is high.
    is_shifted = any(own.cause and len(own.rows) not in map(len, own.rows) for own in founds)
    if not is_whole:  # the count of rows is not known yet, but a shift spoils grid after grid
        pairs = zip(founds, grids, strict=True)
        bad = (own.grid and _could_slide(rows, at) and not own.grid.is_valid() for own, at in pairs)
        is_shifted = is_shifted or any(map(all, pairwise(bad)))
    for at, found in enumerate(founds if is_shifted else ()):
        if found.grid and _could_slide(rows, grids[at]):
            spoilt = found._replace(grid=None, cause=_UNSURE)
            founds[at] = found.noting(_UNSURE) if found.grid.is_valid() else spoilt
    return founds


def _read_grid(rows: Sequence[Row], grid: Places, size: int | None) -> Found:
    cells, lines = [rows[at].cells for at in grid], [rows[at].line.number for at in grid]
    if () in cells:
        row = cells.index(())
        found = Found(cause=f"row {row + 1} does not line up with the others", line=lines[row])
    elif len(cells) <= 2 and len(cells[0]) > LABELLED_ROW:  # a listed puzzle, and no table
        found = Found(cause=miscounted(len(cells[0]), size), line=lines[0])
    else:
        found = from_rows(cells, lines, size)
    # With a row of blanks at one end and another just past the other, it could stand a row off.
    ends = (grid[0], grid[-1] + 1), (grid[0] - 1, grid[-1])
    roles = ({rows[a].role, rows[b].role} for a, b in ends if a >= 0 and b < len(rows))
    if {Role.BLANKS} in roles and found.grid and found.grid.filled:
        found = found.noting(EDGE_NOTICE)
    return found._replace(span=range(lines[0], lines[-1] + 1))


def _could_slide(rows: Sequence[Row], grid: Places) -> bool:
    """Say whether the gap at one of a grid's ends is like those inside it, or is missing."""
    inner = {gap(rows, *pair) for pair in pairwise(grid)}
    for end, others in (
        (grid[0], range(grid[0])[::-1]),
        (grid[-1], range(grid[-1] + 1, len(rows))),
    ):
        other = next((at for at in others if rows[at].role is Role.ROW), None)
        if other is not None and gap(rows, *sorted((end, other))) in inner:
            return True
    return False
