"""Grids that are written a row a line, or a cell a line.

Empty lines and rules stand between bands as well as grids, and some lines may be rows or not. Each
way to take the next lines has a cost, which is nothing for a whole grid, and the cheapest cut wins.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice, pairwise, product, takewhile

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST, unsupported, usual_box
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.cursor import Cursor
from sudoku_core.notation.found import Found
from sudoku_core.notation.grids import Cells
from sudoku_core.notation.lines import Kind, Line, Piece, is_column_numbers, spellings

_UNSURE = "a grid nearby has rows too many or too few, and nothing marks where this one starts"
_MOST_LINES = 2000  # a longer run is read in instalments, to keep memory flat
_UNREAD_END = 4 * grids.WIDEST  # lines of an instalment, which is room for any grid with its rules
_MOST_CELL_LINES = 100_000
_SAMURAI_ROWS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6  # if its gaps are empty
_WORD = pattern(r"^[^#/%]*?[^\W\d_]{2}")  # two letters, before any comment
_NUMBER = pattern(r"\s*[-=*(\[]*\d+([ ,x:/]{1,2}\d+){0,2}(\.\d+)?[-=*.:;)\]]*\s*")  # 12, 9x9 or 1.5

# The stranger a reading, the more it costs.
_CLASH = 1  # a grid with an empty edge repeats a digit in a box, as it does if misplaced
_SKIPS = {
    Kind.BLANKS: 2,
    Kind.NUMBER: 10,
}  # a line that may be a row is taken for a rule or a title
_BAD_ROW = 20  # a row is missing, spare, or of the wrong length
_ODD_GAPS = 25  # the rows are right, but gaps part them elsewhere than between the bands
_BAD_GRID = 30  # a grid has bad rows
_BAD_COUNT = 60  # a grid has too many rows or too few

_ROWS = (Kind.ROW, *_SKIPS)  # any other line is a gap
Places = list[int]  # of a grid's rows, among all the lines
Stride = tuple[int, int, Places]  # the cost, where the next stride starts, and the rows taken


def read_rows(pieces: Iterable[Piece], size: int | None) -> Iterator[Piece]:
    """Yield the pieces with a grid or a fault in place of each run of rows."""
    run: list[Line] = []
    for piece in pieces:
        if isinstance(piece, Line) and (stated := re.fullmatch(grids.SIZE_COMMENT, piece.text)):
            yield from _read_run(run, size, 0)
            run, size = [], int(stated[1])
        elif isinstance(piece, Line) and piece.kind is not Kind.PROSE and (run or piece.body):
            run.append(piece)
        else:
            yield from _read_run(run, size, 0) if run else ()
            yield piece
            run = []
        if len(run) >= _MOST_LINES:  # its end is kept, since a grid may be cut off there
            done = _read_run(run, size, _UNREAD_END)
            stop = max((own.span.stop for own in done if isinstance(own, Found)), default=0)
            run = [line for line in run[-_UNREAD_END:] if line.number >= stop]
            yield from done[: len(done) - len(run)]
    yield from _read_run(run, size, 0)


def _read_run(lines: Sequence[Line], size: int | None, unread: int) -> list[Line | Found]:
    """Return the grids of the cheapest spelling, among the lines that they leave over."""
    readings = []
    for panes, notice in spellings(lines, size) if any(line.cells for line in lines) else ():
        cost, founds = 0, []
        for cells in panes:
            table = _Table(lines, cells, size)
            price, cuts = table.cut(len(lines) - unread)
            cost += price
            founds += table.grids(cuts, is_whole=not unread)
        cost += sum(not found.cells for found in founds)
        readings.append((cost, [found.noting(notice) for found in founds]))
        if not cost:
            break
    _, founds = min(readings, key=lambda reading: reading[0], default=(0, []))
    taken = {number for found in founds for number in found.span}
    pieces: list[Line | Found] = [*(own for own in lines if own.number not in taken), *founds]
    return sorted(pieces, key=lambda own: own.span.start if isinstance(own, Found) else own.number)


def _kinds(lines: Sequence[Line], cells: Sequence[Cells | None]) -> Iterator[Kind]:
    """Yield each line's kind in one spelling. A rule may be an empty row if it is written so."""
    filled = [own for line, own in zip(lines, cells, strict=True) if line.kind is Kind.ROW]
    # In an empty grid, the commonest line is no rule.
    models = [*filter(None, filled)] or [*dict(Counter(filter(None, cells)).most_common(1))]
    symbols, widths = {"."}.union(*models), set(map(len, models))
    written = [0, *(len(line.cells) for line in lines if line.kind is Kind.ROW), 0]
    neighbours = zip(written, written[2:], strict=False)
    for line, own in zip(lines, cells, strict=True):
        near = next(neighbours) if line.kind is Kind.ROW else ()
        if not near or own in ((), ("",)):
            if not own or len(own) < SMALLEST or len({*own}) > 1 or not grids.is_blank(own[0]):
                yield Kind.RULE if near else line.kind
            elif own[0] in ("0", "0.0"):  # no rule is drawn with them
                yield Kind.ROW
            else:
                is_alike = len(own) <= LARGEST if own[0] == "." else len(own) in widths
                yield Kind.BLANKS if is_alike and own[0] in symbols else Kind.RULE
        elif own and not any(own):  # its digits are in another pane
            yield Kind.BLANKS
        elif own and "" in own and len(line.body) >= SMALLEST and all(map(grids.is_cell, own)):
            yield Kind.NUMBER if is_column_numbers(own) else Kind.ROW  # it was short of blanks
        else:
            is_odd = len(line.cells) < SMALLEST or len(line.cells) not in near
            is_number = is_column_numbers(line.cells) or (is_odd and _may_be_title(line))
            yield Kind.NUMBER if is_number else Kind.ROW


def _may_be_title(line: Line) -> bool:
    if len(line.cells) < 9 and _NUMBER.fullmatch(line.body):
        return True
    if not _WORD.search(line.body):  # any words stood in its margins
        return bool(_WORD.search(line.text))
    return "#" not in line.body and sum(map(bool, map(grids.value_of, line.cells))) <= 1


class _Table:
    """A run of lines in one spelling, with the kind and the cells of each."""

    def __init__(self, lines: Sequence[Line], cells: Sequence[Cells | None], size: int | None):
        self.numbers, self.size = [line.number for line in lines], size
        self.kinds, self.rows = [*_kinds(lines, cells)], [own or () for own in cells]
        self.blanks = {at for at, kind in enumerate(self.kinds) if kind is Kind.BLANKS}

    def cut(self, end: int) -> tuple[int, list[Places]]:
        """Return the cost of the cheapest cut up to a line, and its grids.

        This is Dijkstra's search, which tries nothing else for as long as whole grids follow.
        Damage is looked for only where nothing cheaper got further.
        """
        waiting: list[tuple[int, int, bool, list[Places]]] = [(0, 0, False, [])]
        seen = set()
        while True:
            cost, minus, is_late, cuts = heappop(waiting)  # of equal costs, the furthest
            if (at := -minus) >= end:
                return cost, cuts
            if at in seen and not is_late:
                continue
            seen.add(at)
            if self.kinds[at] in _ROWS and not is_late:
                heappush(waiting, (cost + _BAD_COUNT, minus, True, cuts))
            for price, stop, grid in self._damaged(at) if is_late else self._whole(at):
                heappush(waiting, (cost + price, -stop, False, [*cuts, grid] if grid else cuts))

    def _whole(self, at: int) -> Iterator[Stride]:
        """Yield the ways to pass over a line, or to take a grid with the right number of rows."""
        kinds, width = self.kinds, len(self.rows[at])
        if kinds[at] is not Kind.ROW:
            yield _SKIPS.get(kinds[at], 0), at + 1, []
        if kinds[at] not in _ROWS or self._is_aside(at):
            return
        for extra, taken in ((0, _ROWS), (_SKIPS[Kind.BLANKS], (Kind.ROW, Kind.NUMBER))):
            after = (place for place in range(at + 1, len(kinds)) if kinds[place] in taken)
            # A short first row may be a 9x9's, so at least nine are looked at.
            places = [at, *islice(after, (self.size or max(9, min(width, grids.WIDEST))) - 1)]
            sides = {self._side(places[: max(width, SMALLEST)])}
            sides |= {self._side(places[: 1 + SMALLEST])} if width not in sides else sides
            for grid in (places[:side] for side in sides if side <= len(places)):
                is_margin = all(own in self.blanks and not self.rows[own][0] for own in grid)
                if is_margin or self._is_aside(grid[-1]):
                    continue
                bad, is_banded = self._misfits(grid, len(grid)), self._is_banded(grid)
                if is_banded:
                    cost = _BAD_GRID + _BAD_ROW * bad if bad else _CLASH * self._is_misplaced(grid)
                    yield extra + cost, grid[-1] + 1, grid
                elif not bad and not extra:
                    yield _ODD_GAPS, grid[-1] + 1, grid
            if self.blanks.isdisjoint(places):
                return

    def _damaged(self, at: int) -> Iterator[Stride]:
        """Yield the ways to take rows too many or too few. Only gaps can show where they end."""
        if self.kinds[at - 1 : at + 1] == [Kind.ROW] * 2:
            return
        places = []
        for place in (own for own in range(at, len(self.kinds)) if self.kinds[own] in _ROWS):
            places.append(place)
            if self.kinds[place : place + 2] != [Kind.ROW] * 2:
                side = self._side(places[: grids.WIDEST])
                bad = abs(len(places) - side) + self._misfits(places, side)
                yield _BAD_ROW * bad, place + 1, places.copy()
                if len(places) > side + 2:
                    return

    def _side(self, places: Places) -> int:
        return self.size or grids.side_of([self.rows[at] for at in places])

    def _misfits(self, grid: Places, side: int) -> int:
        """Count the rows of another length, and a small grid's rows with a larger one's digits."""
        is_small, rows = side < 9 and side in SIZES, (self.rows[at] for at in grid)
        return sum(len(own) != side or (is_small and grids.size_for(own) > side) for own in rows)

    def _is_aside(self, at: int) -> bool:
        """Say whether a line is too short for a grid's first or last row, even with a cell lost."""
        return self.kinds[at] is Kind.NUMBER and len(self.rows[at]) < SMALLEST - 1

    def _gaps(self, places: Places) -> list[tuple[Kind, ...]]:
        """Return the kind of gap after each row. Those of over three lines count as alike."""
        return [(*self.kinds[one + 1 : min(two, one + 4)],) for one, two in pairwise(places)]

    def _is_banded(self, grid: Places) -> bool:
        """Say whether like gaps part a grid's bands, and either all its other rows or none."""
        gaps = self._gaps(grid) if grid[-1] - grid[0] >= len(grid) else []
        for band in usual_box(len(grid)):
            edges = {*gaps[band - 1 :: band]}
            others = {own for at, own in enumerate(gaps, 1) if at % band}
            if not gaps or (len(edges) == 1 and () not in edges and len(others) <= 1):
                return True
        return False

    def _is_misplaced(self, grid: Places) -> bool:
        """Say whether a grid has an empty edge, and repeats a digit in a box."""
        rows, (high, wide) = [self.rows[at] for at in grid], usual_box(len(grid))
        edges = rows[0], rows[-1], [own[0] for own in rows], [own[-1] for own in rows]
        if all(map(any, edges)) and self.blanks.isdisjoint((grid[0], grid[-1])):
            return False
        cells = ((r, c, grids.value_of(rows[r][c])) for r, c in product(range(len(grid)), repeat=2))
        digits = [(row // high, col // wide, digit) for row, col, digit in cells if digit]
        return len(set(digits)) < len(digits)

    def grids(self, cuts: list[Places], *, is_whole: bool) -> list[Found]:
        """Read the grids of a cut. Where rows are lost, doubt those whose start nothing marks."""
        founds = [*map(self._grid, cuts)]
        # A damaged grid has the wrong number of rows if none of them is as long as it is high.
        is_shifted = any(own.cause and len(own.rows) not in map(len, own.rows) for own in founds)
        if is_whole and not is_shifted:
            return founds
        loose = {at for at, grid in enumerate(cuts) if founds[at].cells and self._could_slide(grid)}
        bad = {at for at in loose if grids.repeats(founds[at].cells, founds[at].shape)}
        # In an instalment the count of rows is not known yet, but a shift spoils grid after grid.
        for at in loose if is_shifted or any(at + 1 in bad for at in bad) else ():
            founds[at] = founds[at].spoilt(_UNSURE) if at in bad else founds[at].noting(_UNSURE)
        return founds

    def _grid(self, grid: Places) -> Found:
        rows, lines = [self.rows[at] for at in grid], [self.numbers[at] for at in grid]
        if () in rows:
            row = rows.index(())
            found = Found(cause=f"row {row + 1} does not line up with the others", line=lines[row])
        elif len(rows) <= 2 and len(rows[0]) > grids.LABELLED_ROW:  # a listed puzzle, and no table
            found = Found(cause=grids.miscounted(len(rows[0]), self.size), line=lines[0])
        else:
            found = grids.from_rows(rows, lines, self.size)
        # With a row of blanks at one end and another just past the other, it could stand a row off.
        is_loose = any({grid[0] - step, grid[-1] + 1 - step} <= self.blanks for step in (0, 1))
        found = found.noting(grids.EDGE_NOTICE if is_loose and found.filled else "")
        return found._replace(span=range(lines[0], lines[-1] + 1))

    def _could_slide(self, grid: Places) -> bool:
        """Say whether the gap at one of a grid's ends is like those inside it, or is missing."""
        before = (at for at in range(grid[0])[::-1] if self.kinds[at] is Kind.ROW)
        after = (at for at in range(grid[-1] + 1, len(self.kinds)) if self.kinds[at] is Kind.ROW)
        ends = [*islice(before, 1), grid[0]], [grid[-1], *islice(after, 1)]
        return any(gap in self._gaps(grid) for end in ends for gap in self._gaps(end))


def read_cell_lines(cursor: Cursor) -> Iterator[Found]:
    """Yield grids that have a cell a line, as some programs read them and as YAML dumps lists."""
    cells: dict[int, str] = {}
    side, last = cursor.size or 9, cursor.start
    lines = cursor.lines(_MOST_CELL_LINES) if _lone_cell(cursor.above) is None else ()
    for number, line in enumerate(lines, cursor.start):
        if (cell := _lone_cell(line)) is not None:
            cells[last := number] = cell
        elif line or not cells or number - last > 2:  # empty lines may part its rows
            break
    if len(cells) >= min(side**2, 6**2 + 1):  # a shorter column may be a list of numbers
        cursor.skip_lines(last - cursor.start)
        texts, numbers = [*cells.values()], [*cells]
        if len(cells) % side**2:
            yield Found(cause=f"with a cell a line, the {grids.miscounted(len(cells), side)}")
            return
        for at in range(0, len(cells), side**2):
            yield grids.from_cells(texts[at : at + side**2], numbers[at : at + side**2 : side])


def _lone_cell(line: str) -> str | None:
    text = re.sub(r"^(- +)+(?=\S)", "", grids.in_ascii(line[:40]).strip())
    return text if line and (grids.is_cell(text) or (len(text) == 1 and text.isalpha())) else None


def refuse_oversized(cursor: Cursor) -> Iterator[Found]:
    """Name a samurai or a 25x25, whose rows would pass for prose or for several damaged grids."""
    lines = (re.sub(r"[\s,;|]", "", line) for line in cursor.lines(3 * grids.WIDEST))
    numbered = ((at, row) for at, row in enumerate(lines) if row.strip("-+="))
    rows = dict(takewhile(lambda own: re.fullmatch(r"[\w.*-]{9,25}", own[1]), numbered))
    widths = [*map(len, rows.values())]
    if widths[:21] in ([21] * 21, _SAMURAI_ROWS) and widths[21:22] != [21]:
        cursor.skip_lines([*rows][20])
        yield Found(cause=grids.SAMURAI)
    elif widths[:25] == [25] * 25 and re.search("[Q-W]", "".join(rows.values())):
        cursor.skip_lines([*rows][24])
        yield Found(cause=unsupported(25))
