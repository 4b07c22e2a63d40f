"""The first stage: go through the text once, and take out the puzzles that stand by themselves."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from sudoku_core.board.shape import SMALLEST
from sudoku_core.errors import FormatError
from sudoku_core.formats import table
from sudoku_core.formats.grids.cells import (
    SHEET_ERROR,
    is_bare,
    is_large,
    miscounted,
    packed_grid,
    size_for,
)
from sudoku_core.formats.grids.companions import solves
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.limits import LINE_TOO_LONG, MAX_LINE
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.record import BARE_LINE_BYTES, Block, found_in
from sudoku_core.formats.sources.decoding import Cursor
from sudoku_core.formats.text import lists
from sudoku_core.formats.text.columns import Header, read_header
from sudoku_core.formats.text.lines import (
    COMMENT_STARTS,
    REPORT,
    LineKind,
    Piece,
    TextLine,
    classify,
)
from sudoku_core.formats.text.remains import read_remains
from sudoku_core.formats.text.separated import LONGEST_ROW

# These only look like comments.
_NO_COMMENT = pattern(
    rf"{SHEET_ERROR}[,;\t]",
    r"#(?![A-Z] |U?http"  # not a field of .sdk,
    r"|(?i:[a-z]|puzzle|solution|original)?\W{0,3}[\d.]{16})"  # or a puzzle that is quoted,
    r"(?:[^\s#]|[^,;\t]*[,;\t])"  # but a title that touches the sign or fills a field,
    r"(?=.*[.0-])(?:[^\d.-]{0,99}+[\d.-]){81}",  # and then a puzzle
)
_CELLS_AND_BORDERS = pattern(r"[\d.,;|+_* \t-]{1,59}")  # too short for a listed 6x6 with spaces
_NEAR = 1000  # characters below a line that show what it is part of; they hold a 16x16


class _Above(NamedTuple):
    """What the lines above say about the next one."""

    text: str = ""
    header: Header | None = None
    listed: str = ""  # the last line of the list that is going on, if one is
    side: int = 0  # of that list's last puzzle
    width: int = 0  # of the table that is going on


def sort_lines(cursor: Cursor, name: str, size: int | None) -> Iterator[Piece]:
    """Yield a block, a puzzle, a fault or a `TextLine` for every line of the text."""
    above, may_be_9x9 = _Above(), size in (None, 9)
    try:
        while True:
            number = cursor.line
            if may_be_9x9 and (run := cursor.read_bare_lines()):
                yield from _bare(Block(run, name, number), above, cursor)
                last = run[-BARE_LINE_BYTES:-1].decode()
                above = _Above(last, above.header, last, 9)
            elif (text := cursor.read_line()) is None:
                return
            elif above.side == 9 and not above.header and (found := lists.read_plain(text, number)):
                yield found
                above = _Above(text, None, text, 9)
            else:
                is_repeated = text == above.text
                for piece in _read(number, text, above, cursor, size):
                    yield piece
                    above = _after(piece, text, above)
                if is_repeated:
                    cursor.skip_empty_lines()
    except FormatError as error:  # the text cannot be read any further
        yield Found(cause=error.cause, line=error.line or 0, tie=Tie.APART)


def _bare(block: Block, above: _Above, cursor: Cursor) -> Iterator[Piece]:
    """In a bare list every line is a record, but qqwing's report shows that this is none."""
    *_, before, last = [above.listed, *block.data[-2 * BARE_LINE_BYTES :].decode().split()]
    is_solved = "." not in last and is_bare(before) and solves(*map(packed_grid, (last, before)))
    if is_solved and REPORT.match(next(cursor.ahead(), "")):
        yield from filter(None, [block.part(0, len(block) - 1)])
        yield found_in(block, len(block) - 1)._replace(tie=Tie.COMPANION)
    else:
        yield block


def _read(
    number: int, text: str, above: _Above, cursor: Cursor, size: int | None
) -> Iterator[Piece]:
    """Yield what starts in a line: a CSV record, a named format, a listed puzzle, or the line."""
    row_above = above.text if above.width else ""
    if _is_settled(text, above):
        yield classify(number, text[:MAX_LINE], row_above)
        return
    if not (founds := _by_header(text, above, size)):
        named = None
        for named in table.read_text(text, number, above.text, cursor, size):
            yield named
        if named:
            return
        if cursor.line > number + 1:  # a document or a literal with no puzzle in it
            yield TextLine(number, LineKind.RULE, text)
            return
        founds = _listed(text, above, cursor, size)
    if not founds:
        line = classify(number, text, row_above)
        if not (fault := read_remains(line, above.listed, above.side, cursor, size)):
            is_header = line.kind is LineKind.PROSE and read_header(text)
            yield line._replace(kind=LineKind.HEADER) if is_header else line
            return
        founds = [fault]
    for found in founds:
        tie = Tie.LISTED if found.tie is Tie.TABLE else found.tie
        found = found._replace(line=number, span=range(number, number + 1), tie=tie)
        yield _checked_for_size(found, above.side, cursor)


def _is_settled(text: str, above: _Above) -> bool:
    """Say whether a line is empty, a comment or a table's row, so that no reader need be asked."""
    if text.lstrip().startswith(COMMENT_STARTS):
        return not _NO_COMMENT.match(text)
    if above.width and len(text) == len(above.text) and _CELLS_AND_BORDERS.fullmatch(text):
        return True
    return not text.strip(" \t,;")


def _after(piece: Piece, text: str, above: _Above) -> _Above:
    if isinstance(piece, Found) and len(piece.span) == 1:
        if piece.grid is None:
            return above._replace(text=text)
        return _Above(text, above.header, text, piece.grid.shape.size)
    if not isinstance(piece, TextLine):
        return _Above(header=above.header)
    if piece.kind is LineKind.HEADER:
        return _Above(text, read_header(text))
    if piece.kind is LineKind.ROW and len(piece.body) >= SMALLEST:
        return _Above(text, above.header if above.side else None, width=len(piece.cells))
    return above._replace(text=text, width=0 if piece.kind is LineKind.PROSE else above.width)


def _by_header(text: str, above: _Above, size: int | None) -> list[Found]:
    if above.header is None or len(text) > MAX_LINE:
        return []
    found = above.header.read(text, size, above.side or 9)
    if found is None or found.grid:
        return [found] if found else []
    # The header was perhaps a title, or this line is a note, a row or a new header.
    is_data = above.header.delimiter in text and (any(map(str.isdigit, text)) or "#" in text)
    if not is_data or (not above.side and 0 < len(classify(0, text).cells) <= LONGEST_ROW):
        return []
    others = lists.read_line(text, size)
    return [] if any(own.grid and not own.grid.is_full() for own in others) else [found]


def _listed(text: str, above: _Above, cursor: Cursor, size: int | None) -> list[Found]:
    """Return a line's puzzles, unless what passes for an empty one or a 4x4 is a rule or a row."""
    if len(text) > MAX_LINE:
        return [Found(cause=LINE_TOO_LONG)]
    founds = lists.read_line(text, size, above.side or 9)
    grid = founds[0].grid if founds else None
    below = cursor.peek(_NEAR, wait=False)
    if not text.strip(". ") and not above.listed:  # dots are a puzzle only in a list, or alone
        other = next((own for own in below.splitlines() if own.strip(". ")), None)
        is_puzzle = lists.read_line(other, None) if other else cursor.line == 2
        return founds if grid and is_puzzle else []
    if grid and grid.shape.size == SMALLEST != above.side:  # 16 cells may be a row of a 16x16
        lines = (classify(0, own) for own in below.split("\n")[:-1][:16])
        rows = [own.cells for own in lines if 16 in (len(own.cells), own.body.count(",") + 1)]
        cells = [cell for row in rows for cell in row]
        if above.width == 16 or size_for(cells) > SMALLEST or any(map(is_large, cells)):
            return []
    return founds


def _checked_for_size(found: Found, side: int, cursor: Cursor) -> Found:
    """A 9x9 line that is cut after 16 or 36 cells may look like a smaller puzzle."""
    if found.grid is None or found.grid.shape.size >= min(side, 9):
        return found
    if cursor.stopped_mid_line():
        return found._replace(grid=None, cause=miscounted(len(found.grid.cells), side))
    shape = found.grid.shape
    return found.noting(f"read as {shape}, though a larger puzzle comes before; is it cut short?")
