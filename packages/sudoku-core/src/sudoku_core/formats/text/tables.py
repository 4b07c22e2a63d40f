"""The second stage: grids that are written a row a line."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from sudoku_core.formats.grids.cells import from_rows, is_cell, miscounted, value_of
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.text.cutting import BAD_COUNT, UNREAD_END, Role, Row, cut, gap
from sudoku_core.formats.text.lines import LineKind, Piece, TextLine
from sudoku_core.formats.text.rows import EDGE_NOTICE, Cells, is_column_numbers, spellings

_UNSURE = "a grid nearby has rows too many or too few, and nothing marks where this one starts"
# A longer run of lines is read in instalments, to keep memory flat.
_MOST_LINES = 2000
_WORD = re.compile(r"[^\W\d_]{2}")
_NUMBER = re.compile(r"\s*[-=*(\[]*\d+([ ,x:/]{1,2}\d+){0,2}(\.\d+)?[-=*.:;)\]]*\s*")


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
            if len(run) >= _MOST_LINES:
                done, run = _instalment(run, size)
                yield from done
    yield from _read_run(run, size)


def _instalment(
    run: list[TextLine], size: int | None
) -> tuple[list[TextLine | Found], list[TextLine]]:
    """Read a run but for its end, where a grid may be cut off. Return that end too."""
    pieces = _read_run(run, size, is_whole=False)
    stop = max((piece.span.stop for piece in pieces if isinstance(piece, Found)), default=0)
    rest = [line for line in run[-UNREAD_END:] if line.number >= stop]
    return pieces[: len(pieces) - len(rest)], rest


def _read_run(
    lines: Sequence[TextLine], size: int | None, *, is_whole: bool = True
) -> list[TextLine | Found]:
    if not any(line.cells for line in lines):
        return list(lines)
    numbers = _numbers(lines)
    best: tuple[int, list[Found]] | None = None
    for spelling in spellings(lines, size):
        cost, founds = 0, []
        for cells in spelling.panes:
            rows = _rows(lines, cells, numbers)
            own = cut(rows, size, is_whole=is_whole)
            cost += own.cost
            founds += [_read_grid(rows, grid, size, own.cost >= BAD_COUNT) for grid in own.grids]
        cost += sum(found.grid is None for found in founds)
        if best is None or cost < best[0]:
            best = cost, [found.noting(spelling.notice) for found in founds]
        if not cost:
            break
    founds = best[1] if best else []
    taken = {number for found in founds for number in found.span}
    pieces: list[TextLine | Found] = [
        *(line for line in lines if line.number not in taken),
        *founds,
    ]
    return sorted(
        pieces, key=lambda own: own.number if isinstance(own, TextLine) else own.span.start
    )


def _numbers(lines: Sequence[TextLine]) -> set[int]:
    """Return the lines with digits that need not be rows: sizes, ids, titles and column numbers."""
    rows = [line for line in lines if line.kind is LineKind.ROW]
    widths = [0, *(len(line.cells) for line in rows), 0]
    return {
        line.number
        for line, *around in zip(rows, widths, widths[2:], strict=False)
        if is_column_numbers(line.cells)
        or ((len(line.cells) < 4 or len(line.cells) not in around) and _may_be_title(line))
    }


def _may_be_title(line: TextLine) -> bool:
    if len(line.cells) < 9 and _NUMBER.fullmatch(line.body):
        return True
    if not _WORD.search(line.body):  # any words stood in its margins
        return bool(_WORD.search(re.split("#|//|%", line.text)[0]))
    return "#" not in line.body and sum(map(bool, map(value_of, line.cells))) < 2


def _rows(lines: Sequence[TextLine], cells: Sequence[Cells | None], numbers: set[int]) -> list[Row]:
    filled = [
        own for line, own in zip(lines, cells, strict=True) if line.kind is LineKind.ROW and own
    ]
    blanks = {cell for own in filled for cell in own if is_cell(cell) and not value_of(cell)}
    blanks |= {"0", "0.0", "."}
    if not filled:  # an empty grid, in which the commonest row is no rule
        blanks |= {own[0] for own, _ in Counter(filter(None, cells)).most_common(1)}
    widths = {len(own) for own in filled or filter(None, cells)}
    rows = []
    for line, own in zip(lines, cells, strict=True):
        role = Role.GAP
        if line.kind is LineKind.ROW and (own != () and own != ("",)):
            role = Role.NUMBER if line.number in numbers else Role.ROW
            if own and "" in own and len(line.body) > 3 and all(map(is_cell, own)):
                role = Role.NUMBER if is_column_numbers(own) else Role.ROW  # it was short of blanks
            if own and not any(own):  # its digits are in another pane
                role = Role.BLANKS
        elif (
            own and len(own) > 3 and not value_of(own[0]) and len(set(own)) == 1 and is_cell(own[0])
        ):
            if own[0] in ("0", "0.0"):
                role = Role.ROW
            elif own[0] in blanks and (len(own) in widths or (own[0] == "." and len(own) <= 16)):
                role = Role.BLANKS
        rows.append(Row(line, role, own or ()))
    return rows


def _read_grid(rows: Sequence[Row], grid: list[int], size: int | None, has_faults: bool) -> Found:
    cells, lines = [rows[at].cells for at in grid], [rows[at].line.number for at in grid]
    if () in cells:
        row = cells.index(())
        found = Found(cause=f"row {row + 1} does not line up with the others", line=lines[row])
    elif len(cells) < 3 and len(cells[0]) > 11:
        found = Found(cause=miscounted(len(cells[0]), size), line=lines[0])
    else:
        found = from_rows(cells, lines, size)
    found = found._replace(span=range(lines[0], lines[-1] + 1))
    if (read := found.grid) is None:
        return found
    first, last = grid[0], grid[-1]
    roles = {at: rows[at].role for at in (first - 1, first, last, last + 1) if 0 <= at < len(rows)}
    if any(
        roles.get(a) is roles.get(b) is Role.BLANKS
        for a, b in ((first, last + 1), (last, first - 1))
    ):
        found = found.noting(EDGE_NOTICE * (read.filled > 0))
    if has_faults and _could_slide(rows, grid):
        return (
            found.noting(_UNSURE) if read.is_valid() else found._replace(grid=None, cause=_UNSURE)
        )
    return found


def _could_slide(rows: Sequence[Row], grid: list[int]) -> bool:
    """Say whether the gap at one of a grid's ends looks just like those between its bands."""
    inner = {gap(rows, *pair) for pair in pairwise(grid)} - {()}
    before = next((at for at in range(grid[0] - 1, -1, -1) if rows[at].role is not Role.GAP), None)
    after = next(
        (at for at in range(grid[-1] + 1, len(rows)) if rows[at].role is not Role.GAP), None
    )
    ends = [(before, grid[0]), (grid[-1], after)]
    return any(gap(rows, a, b) in inner for a, b in ends if a is not None and b is not None)
