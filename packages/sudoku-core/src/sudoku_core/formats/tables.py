"""Grids written a row a line: where one ends and the next begins, and what is wrong with one."""

from __future__ import annotations

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, pairwise

from sudoku_core.formats.captions import caption, is_apart
from sudoku_core.formats.cells import (
    LARGE_SIZES,
    CellError,
    miscounted,
    plain,
    size_for,
)
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.lines import Kind, Line
from sudoku_core.formats.rows import Row, find_rows, usual
from sudoku_core.formats.spacing import cells_by_position
from sudoku_core.shape import SIZES, Shape, unsupported
from sudoku_core.text import counted

_UNSURE = "a grid nearby has rows too many or too few, and nothing marks where this one starts"


def read_tables(
    lines: Sequence[Line], *, more: bool = False, list_cells: int = 0
) -> tuple[list[Finding], list[Line]]:
    """Return the grids in consecutive lines, and the lines after the last of them.

    With `more`, the table goes on, so its last grid is left for later. `list_cells` is the size of
    the puzzles in a list that these lines interrupt, if they do.
    """
    if not more and (column := _read_column(lines)):
        return column
    rows = find_rows(lines)
    if len(rows) < (4 if list_cells else 3):
        return _fragments(rows, lines, list_cells)
    table = max(_readings(rows, lines, more), key=lambda table: table.merit)
    findings = []
    start = 0
    for grid in table.grids:
        rows = table.rows[grid.start : grid.stop]
        above = lines[start : rows[0].line.number - lines[0].number]
        start = rows[-1].line.number - lines[0].number + 1
        finding = _read_grid(rows)._replace(title=caption(above), apart=is_apart(above))
        if finding.grid and not table.is_sure_of(grid):
            finding = (
                finding._replace(notice=_UNSURE)
                if finding.grid.is_valid()
                else finding._replace(grid=None, cause=_UNSURE)
            )
        findings.append(finding)
    return findings, list(lines[start:])


def _read_column(lines: Sequence[Line]) -> tuple[list[Finding], list[Line]] | None:
    """Read 9x9 grids that are written a cell a line, if that is what these lines are."""
    cells = [line for line in lines if len(line.text) == 1 or len(line.text.strip()) == 1]
    rows = (line for line in lines if line.kind in (Kind.ROW, Kind.SPARSE))
    if len(cells) <= 36 or any(len(row.text.strip()) > 2 for row in rows):
        return None
    texts, first = [plain(line.text).strip() for line in cells], cells[0].number
    above = lines[: first - lines[0].number]
    if len(cells) % 81:
        findings = [Finding(first, cause=f"with a cell a line, the {miscounted(len(cells))}")]
    else:
        numbers = [line.number for line in cells]
        starts = range(0, len(cells), 81)
        findings = [from_cells(texts[at : at + 81], numbers[at : at + 81 : 9]) for at in starts]
    findings[0] = findings[0]._replace(title=caption(above))
    return findings, list(lines[cells[-1].number - lines[0].number + 1 :])


def check_rows(rows: Sequence[Sequence[str]], lines: Sequence[int]) -> Finding:
    """Return the grid that rows of cells make, or the first fault in their number or length."""
    width = usual(map(len, rows))
    if width not in SIZES and width > 3 and (width == len(rows) or width in LARGE_SIZES):
        return Finding(lines[0], cause=unsupported(width))
    size = width if width in SIZES else len(rows) if len(rows) in SIZES else 9
    for number, (row, line) in enumerate(zip(rows, lines, strict=True), 1):
        if len(row) != size:
            cause = f"row {number} has {counted(len(row), 'cell')}, expected {size}"
            return Finding(line, cause=cause, remains=rows)
    if len(rows) != size:
        return Finding(lines[0], cause=_row_count(len(rows), size), remains=rows)
    finding = from_cells([cell for row in rows for cell in row], lines)
    return finding if finding.grid else finding._replace(remains=rows)


def _row_count(count: int, size: int) -> str:
    expected = f"{size} or a multiple" if count > size * 1.5 else size
    return f"grid has {counted(count, 'row')}, expected {expected}"


def _read_grid(rows: Sequence[Row]) -> Finding:
    numbers = [row.line.number for row in rows]
    if rows[0].spaced is None:
        finding = check_rows([row.cells for row in rows], numbers)
        return finding._replace(notice=finding.notice or rows[0].notice)
    if len(rows) != (size := _side(rows)):
        return Finding(numbers[0], cause=_row_count(len(rows), size))
    try:
        cells, notice = cells_by_position([row.spaced or "" for row in rows])
    except CellError as error:
        return Finding(numbers[error.row], cause=str(error))
    return from_cells(cells, numbers)._replace(notice=notice)


def _side(rows: Sequence[Row]) -> int:
    """Return how many rows the grid should have that starts with these."""
    if rows[0].spaced is not None:
        return size_for(cell for row in rows[:9] for cell in row.cells)
    width = usual(len(row.cells) for row in rows[:5])
    return width if width in (*SIZES, *LARGE_SIZES) else 9


def _fragments(
    rows: Sequence[Row], lines: Sequence[Line], list_cells: int
) -> tuple[list[Finding], list[Line]]:
    """Report rows that are too few for a table, unless they are a number or a decoration."""
    rows = [row for row in rows if not _is_ornament(row, in_list=bool(list_cells))]
    if not rows:
        return [], list(lines)
    if list_cells or len(rows[0].cells) > 11:
        findings = [
            Finding(row.line.number, cause=miscounted(len(row.cells), list_cells or 81))
            for row in rows
        ]
    else:
        title = caption(lines[: rows[0].line.number - lines[0].number])
        findings = [_read_grid(rows)._replace(title=title)]
    return findings, list(lines[rows[-1].line.number - lines[0].number + 1 :])


def _is_ornament(row: Row, *, in_list: bool) -> bool:
    text = row.line.body.strip()
    if row.line.kind is Kind.SPARSE and row.spaced is None:
        return not in_list
    is_number = bool(re.fullmatch(r"[1-9]\d*(\.\d+)?", text)) and len(text) < (5 if in_list else 9)
    return is_number or not text.strip(" \t,;|-*_+?xX" if in_list else " \t,;|-*_+?xX.")


def _readings(rows: list[Row], lines: Sequence[Line], more: bool) -> Iterator[_Table]:
    """Yield the table with its doubtful rows and without, until one reading leaves no fault."""
    doubts = sorted({row.doubt for row in rows} - {""})
    for count in range(len(doubts) + 1):
        for dropped in combinations(doubts, count):
            table = _Table([row for row in rows if row.doubt not in dropped], lines, more)
            rules = [row for row in rows if row.doubt == "rule"] if "rule" in dropped else []
            if "margin" in dropped and table.faults:
                continue
            if (table.rows or dropped == ("rule",)) and table.has_room_for(rules):
                yield table
                if not table.faults:
                    return


class _Table:
    """Rows, cut into grids. Empty lines and rules may stand between bands as well as grids."""

    def __init__(self, rows: list[Row], lines: Sequence[Line], more: bool) -> None:
        self.rows = rows
        self._more = more
        places = [row.line.number - lines[0].number for row in rows]
        # By row: what stands between it and the row before, if anything does.
        self._gaps = {
            index: _outline(lines[before + 1 : after])
            for index, (before, after) in enumerate(pairwise(places), 1)
            if after > before + 1
        }
        self.grids = self._cut(range(len(rows)))
        if more:
            del self.grids[-1:]
        self.faults = sum(not self._fits(grid) for grid in self.grids)
        self.merit = (not self.faults, len(self.grids) - self.faults)

    def is_sure_of(self, grid: range) -> bool:
        """Say whether a grid's ends can be told from the gaps between its bands."""
        inner = {self._gaps[index] for index in grid[1:] if index in self._gaps}
        ends = {self._gaps.get(grid.start), self._gaps.get(grid.stop)}
        return not self.faults or inner.isdisjoint(ends)

    def has_room_for(self, rules: Sequence[Row]) -> bool:
        """Say whether these lines can be rules: all is well, and they keep to the bands' edges."""
        if not rules:
            return True
        numbers = [row.line.number for row in self.rows]
        places = {bisect(numbers, rule.line.number) for rule in rules}
        ruled = (grid for grid in self.grids if not places.isdisjoint(grid[1:]))
        return not self.faults and all(
            self._has_bands(grid) and places.issuperset(filter(self._gaps.__contains__, grid[1:]))
            for grid in ruled
        )

    def _has_bands(self, grid: range) -> bool:
        """Say whether gaps part a grid's bands, and either all its other rows or none."""
        gaps = [index - grid.start for index in grid[1:] if index in self._gaps]
        band = Shape.of_size(len(grid)).box_rows if len(grid) in SIZES else 1
        return gaps in (list(range(band, len(grid), band)), list(range(1, len(grid))))

    def _fits(self, span: range) -> bool:
        return len(span) == _side(self.rows[span.start : min(span.stop, span.start + 9)])

    def _cut(self, span: range) -> list[range]:
        if len(span) <= _side(self.rows[span.start : min(span.stop, span.start + 9)]) + 1:
            return [span] if span else []
        grids = list(self._by_count(span))
        if all(map(self._fits, grids)):
            return grids
        # Counting went wrong somewhere. Some kind of gap may stand between grids alone.
        best: list[range] = []
        for kind in sorted({self._gaps[index] for index in span[1:] if index in self._gaps}):
            cuts = [index for index in span[1:] if self._gaps.get(index) == kind]
            parts = [range(*ends) for ends in pairwise([span.start, *cuts, span.stop])]
            if sum(map(self._fits, parts)) > sum(map(self._fits, best)):
                best = parts
        return [grid for part in best for grid in self._cut(part)] or grids

    def _by_count(self, span: range) -> Iterator[range]:
        """Cut at the gap that is nearest to a whole grid, or inside a run of whole grids."""
        stops = [*(index for index in span[1:] if index in self._gaps), span.stop]
        start = span.start
        while start < span.stop:
            side = _side(self.rows[start : min(span.stop, start + 9)])
            whole = range(start, start + side)
            place = bisect(stops, whole.stop)
            near = [stop for stop in stops[max(place - 1, 0) : place + 1] if stop > start]
            stop = min(near, key=lambda stop: abs(stop - whole.stop))
            is_run = (stop - start) % side == 0 or (self._more and stop == len(self.rows))
            # Where grids follow with no gap, one's last band runs into the next one's first.
            is_joined = len(near) == 2 and sum(near) == 2 * whole.stop and self._has_bands(whole)
            if is_joined or (is_run and stop > whole.stop):
                stop = whole.stop
            yield range(start, stop)
            start = stop


def _outline(gap: Sequence[Line]) -> tuple[int, ...]:
    """Return what kind of gap these lines make."""
    kinds = Counter(line.kind for line in gap)
    empty, rules = kinds[Kind.EMPTY], kinds[Kind.RULE]
    return min(empty, 2), min(rules, 2), min(len(gap) - empty - rules, 1)
