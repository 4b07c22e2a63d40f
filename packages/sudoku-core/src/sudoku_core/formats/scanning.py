"""Go through a text once, and hand each part to the reader that knows its form."""

from __future__ import annotations

import re
from collections.abc import Iterator
from math import isqrt

from sudoku_core.errors import FormatError
from sudoku_core.formats.captions import REPORT, caption
from sudoku_core.formats.cells import miscounted, packed_grid, without_decimals
from sudoku_core.formats.columns import SOLUTION, Header, read_header
from sudoku_core.formats.decoding import Cursor
from sudoku_core.formats.finding import Finding
from sudoku_core.formats.limits import LINE_TOO_LONG, MAX_LINE
from sudoku_core.formats.lines import COMMENT_STARTS, Kind, Line, classify
from sudoku_core.formats.lists import read_fragment, read_list_line, read_stump
from sudoku_core.formats.pairing import solves
from sudoku_core.formats.record import Block
from sudoku_core.formats.table import read_named
from sudoku_core.formats.tables import read_tables

_XML = re.compile(r"\s*<(\?xml|!|opensudoku|html)", re.IGNORECASE)
_SECTION = re.compile(r"\s*\[([A-Za-z]+)\]\s*")
_BRACKETED_ROW = re.compile(r"\s*[\[{]\s*\d[\d\s,]{0,40}")  # which lost its closing bracket
_PROGRESS_SECTIONS = ("state", "pencilmarks", "colours", "colors")
# Lines that wait to be read as a table. More are read in instalments, to keep memory flat.
_MAX_WAITING = 4000
_MAX_CAPTION_LINES = 50

Items = Iterator[Finding | Block]


class Scanner:
    """The state of one pass through a text."""

    def __init__(self, cursor: Cursor, source: str) -> None:
        self._cursor = cursor
        self._source = source
        self._waiting: list[Line] = []  # since the last puzzle: rows, and what stands among them
        self._has_rows = False
        self._list_cells = 0  # the size of the last puzzle, if it stood on one line
        self._header: Header | None = None
        self._header_holds = False
        self._section = ""
        self._last_bare = ""
        self._last_listed = ""
        self._is_first = True

    def scan(self) -> Items:
        """Yield what the text holds, in order. A fault that ends the reading comes last."""
        try:
            yield from self._scan()
        except FormatError as error:
            yield from self._flush()
            yield Finding(error.line or 0, cause=error.cause)

    def _scan(self) -> Items:
        cursor = self._cursor
        while True:
            number = cursor.line
            if not self._is_skipping() and (run := cursor.read_bare_lines()):
                yield from self._read_bare(number, run)
            elif (text := cursor.read_line()) is None:
                yield from self._flush()
                return
            elif self._is_first and _XML.match(text):
                from sudoku_core.formats.opensudoku import read_xml

                yield from read_xml(number, text, cursor)
                return
            else:
                self._last_bare = ""
                self._is_first = self._is_first and not text.strip()
                yield from self._read_line(number, text)

    def _is_skipping(self) -> bool:
        return self._section not in ("", "puzzle")

    def _read_bare(self, number: int, run: bytes) -> Items:
        """Pass bare 9x9 lines on as a block, but for a first or last one that is not so bare."""
        yield from self._flush()
        self._is_first = False
        pair = (self._last_bare + run[-164:].decode()).split()[-2:]
        self._last_bare = f"{pair[-1]}\n"
        # In a bare list every line is a record, but qqwing's report shows that this is none.
        is_full = len(pair) == 2 and "." not in pair[1]
        is_solved = is_full and solves(packed_grid(pair[1]), packed_grid(pair[0]))
        if is_solved and REPORT.match(self._cursor.peek(40).partition("\n")[0]):
            run = run[:-82]
        may_solve_table = not self._list_cells and number > 1 and b"." not in run[:81]
        if run and (may_solve_table or self._title_above()):
            yield from self._listed([Finding(number, packed_grid(run[:81].decode()))])
            number, run = number + 1, run[82:]
        self._waiting, self._list_cells = [], 81
        if run:
            yield Block(run, self._source, number)

    def _read_line(self, number: int, text: str) -> Items:
        if section := _SECTION.fullmatch(text):
            name = section[1].lower()
            if self._section or name == "puzzle" or name in _PROGRESS_SECTIONS:
                yield from self._flush()
                self._section = name
                yield from self._wait(Line(number, Kind.RULE, text))
                return
        is_comment = text.lstrip().startswith(COMMENT_STARTS)
        if self._is_skipping():
            yield from self._wait(
                Line(number, Kind.COMMENT if is_comment else Kind.RULE, text[:999])
            )
            return
        if not is_comment and (named := list(read_named(text))):
            yield from self._flush()
            for own in named:
                yield Finding(number, own.grid, own.cause, own.title, own.notice, apart=True)
            return
        is_short = len(text) <= MAX_LINE
        if is_short and not is_comment and (record := self._read_by_header(number, text)):
            yield from self._flush()
            yield from self._listed([record])
            return
        is_row = self._has_rows and _BRACKETED_ROW.fullmatch(text)
        if not (is_comment or is_row) and ("[" in text or "{" in text):
            from sudoku_core.formats.literals import literal_start

            if (start := literal_start(text)) is not None:
                yield from self._read_literals(number, text, start)
                return
        if not is_short:
            yield from self._flush()
            yield from self._listed([Finding(number, cause=LINE_TOO_LONG)])
        elif is_comment or self._continues_wide_table(text):
            yield from self._wait(classify(number, text))
        else:
            yield from self._read_listed_or_other(number, without_decimals(text))

    def _read_listed_or_other(self, number: int, text: str) -> Items:
        if findings := read_list_line(number, text, self._list_cells):
            yield from self._flush()
            yield from self._first_stump(text)
            yield from self._listed(findings)
            self._last_listed = text
        else:
            yield from self._read_other(classify(number, text))

    def _read_by_header(self, number: int, text: str) -> Finding | None:
        if self._header is None:
            return None
        record = self._header.read(number, text, self._list_cells or 81)
        if record is None or record.grid:
            self._header_holds |= record is not None
            return record
        # The first line was perhaps a title and no header, or this one is a note or a new header.
        is_data = self._header.delimiter in text and any(map(str.isdigit, text))
        is_sure = self._header_holds or "spreadsheet" in record.cause or len(text) > 81
        if not (is_data and is_sure):
            return None
        others = read_list_line(number, text, self._list_cells)
        return None if any(f.grid and not f.grid.is_full() for f in others) else record

    def _continues_wide_table(self, text: str) -> bool:
        """Say whether a line that could be a 4x4 puzzle is a row of a 16x16 one."""
        if not self._has_rows or self._list_cells or len(self._waiting[-1].cells) != 16:
            return False
        return len(classify(0, text).cells) == 16

    def _first_stump(self, second: str) -> Items:
        """Only a list's second line shows that its first was a puzzle cut short, and no title."""
        if self._waiting and not self._list_cells and self._waiting[-1].kind is Kind.TEXT:
            first = self._waiting[-1]
            stump = read_stump(first.number, first.text, second, 81)
            if stump and re.search(r"\.\.|00\d|\d{5}", first.text[-5:]):
                self._waiting = []
                yield stump

    def _read_other(self, line: Line) -> Items:
        """Take in a line that holds no whole puzzle."""
        if self._list_cells and not self._has_rows:
            stump = read_stump(line.number, line.text, self._last_listed, self._list_cells)
            if stump:
                yield from self._listed([stump])
                return
        if line.kind is Kind.TEXT:
            yield from self._flush()
            if header := read_header(line.text):
                # "Grid 01" is a title. A single column needs no header to be read.
                self._header, self._header_holds = header if header.width > 1 else None, False
            elif fault := read_fragment(line.number, line.text, self._list_cells):
                yield from self._listed([fault])
                return
        yield from self._wait(line)

    def _read_literals(self, number: int, text: str, start: int) -> Items:
        from sudoku_core.formats.structured import read_literals

        yield from self._flush()
        title = "" if self._header else caption(self._waiting)
        self._waiting, self._list_cells = [], 0
        yield from read_literals(number, text, start, self._cursor, title)

    def _wait(self, line: Line) -> Items:
        self._waiting.append(line)
        self._has_rows |= line.kind in (Kind.ROW, Kind.SPARSE)
        if not self._has_rows:
            del self._waiting[:-_MAX_CAPTION_LINES]
        elif len(self._waiting) >= _MAX_WAITING or len(line.text) > MAX_LINE // 64:
            yield from self._flush(more=len(self._waiting) >= _MAX_WAITING)

    def _flush(self, *, more: bool = False) -> Items:
        """Read the rows that wait, and keep the lines after them for the next puzzle's title."""
        if not self._has_rows:
            return
        lines = self._waiting
        findings, rest = read_tables(lines, more=more, list_cells=self._list_cells)
        if more and len(rest) > _MAX_WAITING // 2:
            more = False
            findings, rest = read_tables(lines, list_cells=self._list_cells)
        self._has_rows = more
        self._waiting = rest if more else [_as_text(line) for line in rest[-_MAX_CAPTION_LINES:]]
        if any(finding.grid for finding in findings):
            self._list_cells = 0
        yield from findings

    def _title_above(self) -> str:
        title = caption(self._waiting, comments=False) if self._waiting else ""
        # Column names, and the number of puzzles, name no puzzle.
        is_header = re.fullmatch(r"\d+|\S+[,;]\S+", title) or (
            read_header(title) and not title[-1].isdigit()
        )
        return "" if is_header else title

    def _listed(self, findings: list[Finding]) -> Items:
        """Yield the records of one line of a list."""
        above = self._title_above() if self._waiting else ""
        self._waiting = []
        for finding in findings:
            title = finding.title or above
            # In a list every line is a record, unless a label says that it is a solution.
            is_label = SOLUTION.search(title) and len(title.split()) <= 2 and not self._header_holds
            apart = bool(self._list_cells) and not is_label
            finding = finding._replace(title=title, apart=apart, leads=False)
            yield self._checked_for_size(finding) if finding.grid else finding

    def _checked_for_size(self, finding: Finding) -> Finding:
        """A 9x9 line that is cut after 16 or 36 cells may look like a smaller puzzle."""
        count = len(finding.grid.cells) if finding.grid else 0
        if count < self._list_cells:
            if self._cursor.stopped_mid_line():
                return finding._replace(grid=None, cause=miscounted(count, self._list_cells))
            side = isqrt(count)
            notice = f"read as {side}x{side}, though a larger puzzle comes before; is it cut short?"
            finding = finding._replace(notice=notice)
        self._list_cells = count
        return finding


def _as_text(line: Line) -> Line:
    """Keep a line that proved to be no row from being tried again."""
    if line.kind not in (Kind.ROW, Kind.SPARSE):
        return line
    return Line(
        line.number, Kind.TEXT if any(map(str.isalnum, line.text)) else Kind.RULE, line.text
    )
