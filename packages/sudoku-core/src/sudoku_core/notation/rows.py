"""Grids that are written a row a line, or a cell a line.

A line often cannot say by itself what its cells are. A leading `3` is a cell or a label, a `*` a
blank or a border, and an empty field a blank or a margin. So each spelling of a run of lines is
tried. Empty lines and rules stand between bands as well as grids, and some lines may be rows or
not. Each way to take the next lines has a cost, which is nothing for a whole grid, and the cheapest
cut of the cheapest spelling wins.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import chain, islice, pairwise, product, takewhile

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST, unsupported, usual_box
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.found import Found
from sudoku_core.notation.grids import Cells
from sudoku_core.notation.lines import Cursor, Kind, Line, Piece, split_cells
from sudoku_core.notation.names import with_unread

_UNSURE = "a grid nearby has rows too many or too few, and nothing marks where this one starts"
_MOST_LINES = 2000  # a longer run is read in instalments, to keep memory flat
_UNREAD_END = 4 * grids.WIDEST  # lines of an instalment, which is room for any grid with its rules
_MOST_CELL_LINES = 100_000
_SAMURAI_ROWS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6  # if its gaps are empty
_WORD = pattern(r"^[^#/%]*?[^\W\d_]{2}")  # two letters, before any comment
_NUMBER = pattern(r"\s*[-=*(\[]*\d+([ ,x:/]{1,2}\d+){0,2}(\.\d+)?[-=*.:;)\]]*\s*")  # 12, 9x9 or 1.5

_LABEL = pattern(
    r'[\s,;]*(?:\| *)?"?(?i:row ?|r)?'  # a margin, a frame, a quote or the word
    r'([A-Za-z]|\d\d?)(?:\.0(?=[,;]))?"?'  # the label, which a spreadsheet may write as 1.0
    r"(?:[:)]|\.(?= )|(?=[\s|,;]))[,;\t]?"  # what parts it from the cells
)
_SIGN = pattern(r"^[^#A-Za-z]*?[\d._][ ,]{0,3}[<>][ ,]{0,3}[\d._<^]")
_BORDERS = (r"\*", r"\+", r"^\s*- ")  # these are blanks too; the last starts an item of YAML
_SIDE_BY_SIDE = (2 * 9, 3 * 9)  # the widths of the 9x9 grids that fit across a page
_TRIMMED_NOTICE = "some rows are short; they were read as ending in blanks"
_TO_BARS = str.maketrans("()[]{}\"'`!:/", " " * 9 + "|||")
_BARS_OF_BOXES = 4  # a 9x9 has so many in a row; with more, each bar ends a cell

# The stranger a reading, the more it costs.
_CLASH = 1  # a grid with an empty edge repeats a digit in a box, as it does if misplaced
_SKIPS = {Kind.BLANKS: 2, Kind.NUMBER: 10}  # a line that may be a row is a rule or a title
_BAD_ROW = 20  # a row is missing, spare, or of the wrong length
_ODD_GAPS = 25  # the rows are right, but gaps part them elsewhere than between the bands
_BAD_GRID = 30  # a grid has bad rows
_BAD_COUNT = 60  # a grid has too many rows or too few

_ROWS = (Kind.ROW, *_SKIPS)  # any other line is a gap
Places = list[int]  # of a grid's rows, among all the lines
Stride = tuple[int, int, Places]  # the cost, where the next stride starts, and the rows taken
Spelling = tuple[Sequence[Sequence[Cells | None]], str]
"""For each table side by side, the cells of each line or None if it is askew; and a notice."""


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
    for panes, notice in _spellings(lines, size) if any(line.cells for line in lines) else ():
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
    if signed := {line.number for line in lines if _SIGN.search(line.text)}:
        founds = [own if signed.isdisjoint(own.span) else _with_signs(own) for own in founds]
    taken = {number for found in founds for number in found.span}
    pieces: list[Line | Found] = [*(own for own in lines if own.number not in taken), *founds]
    return sorted(pieces, key=lambda own: own.span.start if isinstance(own, Found) else own.number)


def _with_signs(found: Found) -> Found:
    """Signs between cells compare them or lead to a cage's sum, and neither is read."""
    if found.cause:
        return found.spoilt("signs such as < and ^ among the cells are not read; list the cages")
    return found._replace(shape=with_unread(found.shape, "the signs between its cells"))


def _spellings(lines: Sequence[Line], size: int | None) -> Iterator[Spelling]:
    """Yield the spellings that may apply, the likelier first."""
    if bodies := _without_labels(lines):
        yield from _splittings(lines, bodies, [split_cells(body) for body in bodies], size)
    bodies = [line.body for line in lines]
    yield from _splittings(lines, bodies, [line.cells for line in lines], size)
    rows = [line.body for line in lines if line.kind is Kind.ROW]
    for border in _BORDERS:
        if sum(bool(re.search(border, row)) for row in rows) > len(rows) / 2:
            yield [[split_cells(re.sub(border, "|", body)) for body in bodies]], ""


def _is_column_numbers(cells: Cells) -> bool:
    """Say whether cells count up from 0 or 1, perhaps after a word in the corner."""
    if "." in cells or not ("3" in cells or "3.0" in cells):  # most rows are told at once
        return False
    numbers = [cell.removesuffix(".0") for cell in cells if cell]
    numbers = numbers if numbers[0].isdigit() else numbers[1:]
    counted = map(str, range(numbers[0] == "1", len(numbers) + 1))
    return len(numbers) >= SMALLEST and all(map(str.__eq__, numbers, counted))


def _without_labels(lines: Sequence[Line]) -> list[str]:
    """Return the lines without the letters or numbers that count the rows, if most have one."""
    rows = [line for line in lines if line.kind is Kind.ROW]
    labels = [(line.number, label) for line in rows if (label := _LABEL.match(line.body))]
    counts = {at: int(own[1]) if own[1].isdigit() else ord(own[1]) for at, own in labels}
    steps = [(one, two) for one, two in pairwise(labels) if counts[two[0]] - counts[one[0]] == 1]
    counted = dict(label for pair in steps for label in pair)
    # Two thirds are left of a 4x4's rows when its columns are numbered above and below.
    if len(steps) < SMALLEST - 1 or 3 * len(counted) < 2 * len(rows):
        return []
    bodies = {line.number: "" if _is_column_numbers(line.cells) else line.body for line in lines}
    for number, label in counted.items():
        # It may stand on the right too, where only a frame tells a number from the last cell.
        before = r"()\s" if label[1].isalpha() else r"^(\s*\|.*\|)\s*"
        bodies[number] = re.sub(rf"{before}{label[1]}\s*$", r"\1", label.string[label.end() :])
    return [*bodies.values()]


def _splittings(
    lines: Sequence[Line], bodies: list[str], written: list[Cells], size: int | None
) -> Iterator[Spelling]:
    """Yield the cells as they are written, and then with empty fields or spaces for blanks."""
    yield [written], ""
    rows = [at for at, line in enumerate(lines) if line.kind is Kind.ROW and bodies[at]]
    rows = [at for at in rows if not _is_column_numbers(written[at])]
    if (width := grids.usual(len(written[at]) for at in rows)) in _SIDE_BY_SIDE:
        yield [[own[at : at + 9] for own in written] for at in range(0, width, 9)], ""
    # A few rows may have a dot or a dash in their margin.
    has_blanks = sum(not set(grids.BLANKS).isdisjoint(written[at]) for at in rows) > len(rows) / 3
    yield from _by_fields(bodies, rows, size, has_blanks=has_blanks)
    if not has_blanks or _large_side([written[at] for at in rows]):  # there, e and o are digits
        yield from _by_position(bodies, rows, size)


def _by_fields(
    bodies: list[str], rows: list[int], size: int | None, *, has_blanks: bool
) -> Iterator[Spelling]:
    """Yield the fields whole, and then the columns that hold a grid, without the margins."""
    fewest = dict.fromkeys(",;\t&", SMALLEST - 1) | {"|": _BARS_OF_BOXES + 1}
    votes = Counter(own for own in fewest for at in rows if bodies[at].count(own) >= fewest[own])
    if not votes or any(re.search(r"\|(?: +\w){2} ", bodies[at]) for at in rows if "|" in votes):
        return  # bars with several cells between them part boxes
    fields = [_fields(body, max(votes, key=votes.__getitem__)) for body in bodies]
    filled = [fields[at] for at in rows]
    cells = [cell for row in filled for cell in row]
    # Where blanks are written out, an empty field is a slip, unless the sheet has wide margins.
    has_words = any(len(cell) > 2 and not grids.is_cell(cell) for cell in cells)
    if has_blanks and not has_words and cells.count("") <= 2 * len(rows):
        return
    side = size or _large_side(filled) or grids.size_for(cells)
    if sum(len(row) < side for row in filled) > 1 and all(row[-1] for row in filled):
        yield [[own + ("",) * (side - len(own)) for own in fields]], _TRIMMED_NOTICE
    yield [fields], ""
    width = grids.usual(map(len, filled))
    starts = _starts([row for row in filled if len(row) == width], side) if width > side else []
    for choice in range(len(starts[0]) if starts else 0):
        chosen = [own[min(choice, len(own) - 1)] for own in starts]
        # A row that lost or gained a field keeps showing it.
        panes = [
            [own[at : max(at + side + len(own) - width, 0)] for own in fields] for at in chosen
        ]
        yield panes, grids.EDGE_NOTICE if max(map(len, starts)) > 1 else ""


def _large_side(rows: Sequence[Sequence[str]]) -> int:
    """Return 12 or 16, by the number of rows, if most have a digit past 9; or else 0."""
    is_large = sum(any(map(grids.is_large, row)) for row in rows) > len(rows) / 2
    return (16 if len(rows) > 12 else 12) if is_large else 0


def _fields(body: str, delimiter: str) -> Cells:
    if delimiter == "|":
        body = re.sub(r"\|+", "|", body) if " " in body.strip() else body
        body = body.strip().removeprefix("|").removesuffix("|")
    elif "|" in body:
        body = re.sub(rf"{delimiter}? *\|+ *{delimiter}?", delimiter, body)
    return tuple(field.strip(" \t\"'()[]{}\\") for field in body.split(delimiter))


def _starts(rows: list[Cells], side: int) -> list[range]:
    """Return the columns in which each grid of a sheet may start; nothing if they do not fit."""
    known = {c for c in chain(*rows) if grids.is_cell(c) or (side > 9 and grids.is_large(c))}
    counts = Counter(col for row in rows for col, cell in enumerate(row) if cell and cell in known)
    starts, used = [], sorted(counts)
    while used:
        pane = [col for col in used if col < used[0] + side]
        # A stray number in a column of its own is a note, but one that touches a grid is a fault.
        if sum(counts[col] for col in pane) >= SMALLEST or pane[0] - 1 in counts:
            starts.append(range(max(pane[-1] + 1 - side, 0), min(pane[0], len(rows[0]) - side) + 1))
        used = used[len(pane) :]
    fits = all(starts) and all(one[0] + side <= other[-1] for one, other in pairwise(starts))
    return starts if fits else []


def _by_position(bodies: list[str], rows: list[int], size: int | None) -> Iterator[Spelling]:
    """Yield the cells of a table whose blanks are spaces, where only its place tells a cell."""
    text = "".join(bodies[at] for at in rows)
    if " " not in text or "," in text:
        return
    bodies = [body.translate(_TO_BARS) for body in bodies]
    filled = [bodies[at] for at in rows]
    has_bars = sum("|" in row for row in filled) > len(rows) / 2
    is_trimmed = not has_bars and not any(row.endswith(" ") for row in filled)
    width = max(map(len, filled))

    def outline_of(body: str) -> str:
        # Borders show where a row ends. Without them, only its length does.
        spaces = re.sub(r"[^|]", " ", body)
        return spaces.rstrip() if has_bars else spaces.ljust(width if is_trimmed else 0)

    outline = Counter(map(outline_of, filled)).most_common(1)[0][0]
    aligned = [row for row in filled if outline_of(row) == outline]
    digit = "[1-9A-Za-z]" if _large_side(filled) else "[1-9]"
    used = {match.start() for row in aligned for match in re.finditer(digit, row)}
    side = size or _large_side(filled) or grids.size_for("".join(aligned))
    columns = sorted(used) if len(used) == side else _spread(outline, used, side)
    if len(columns) != side or not used <= set(columns):
        return

    def cells(body: str) -> Cells | None:
        if outline_of(body) == outline and (body.strip() or len(body) == len(outline)):
            return tuple(body[at : at + 1].strip() for at in columns)
        if len(outline) == side:  # a packed row of another length can still be counted
            return tuple(symbol.strip() for symbol in body)
        return None if any(map(grids.value_of, body)) else ()

    is_short = is_trimmed and any(len(row) < width for row in filled)
    yield [[cells(body) for body in bodies]], _TRIMMED_NOTICE if is_short else ""


def _spread(outline: str, used: set[int], side: int) -> list[int]:
    """Find the columns when some are empty, by spreading them evenly between the borders."""
    boxes = [range(*box.span()) for box in re.finditer(" +", outline)]
    if len(boxes) > 1:  # what stands outside the frame is a margin
        boxes = [box for box in boxes if box.start or not used.isdisjoint(box)]
    if not boxes or side % len(boxes):
        return []
    count = side // len(boxes)
    columns: list[int] = []
    for box in boxes:
        # Cells stand a space apart wherever the box has room for that.
        pitch = max(len(box) // count, 2 if len(box) >= 2 * count - 1 else 1)
        spare = len(box) - pitch * (count - 1)
        centred_first = sorted(range(spare), key=lambda start: abs(2 * start + 1 - spare))
        layouts = (box[start::pitch][:count] for start in centred_first)
        columns += next((own for own in layouts if used & {*box} <= {*own}), ())
    return columns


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
            if not own or len(own) < SMALLEST or len({*own}) > 1 or own[0] not in grids.BLANK_CELLS:
                yield Kind.RULE if near else line.kind
            elif own[0] in ("0", "0.0"):  # no rule is drawn with them
                yield Kind.ROW
            else:
                is_alike = len(own) <= LARGEST if own[0] == "." else len(own) in widths
                yield Kind.BLANKS if is_alike and own[0] in symbols else Kind.RULE
        elif own and not any(own):  # its digits are in another pane
            yield Kind.BLANKS
        elif own and "" in own and len(line.body) >= SMALLEST and all(map(grids.is_cell, own)):
            yield Kind.NUMBER if _is_column_numbers(own) else Kind.ROW  # it was short of blanks
        else:
            is_odd = len(line.cells) < SMALLEST or len(line.cells) not in near
            is_number = _is_column_numbers(line.cells) or (is_odd and _may_be_title(line))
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
