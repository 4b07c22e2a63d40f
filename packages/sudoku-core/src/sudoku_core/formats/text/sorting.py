"""The first stage: go through the text once, and take out the puzzles that stand by themselves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from sudoku_core.cell import LARGEST
from sudoku_core.errors import FormatError
from sudoku_core.formats import table
from sudoku_core.formats.grids.cells import is_large, miscounted, packed_grid, size_for
from sudoku_core.formats.grids.companions import solves
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.limits import LINE_TOO_LONG, MAX_LINE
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
from sudoku_core.shape import SIZES

# These only look like comments: a record whose title starts with `#`, and a spreadsheet's error.
_NO_COMMENT = re.compile(
    r"#[A-Z][A-Z/\d]+[!?]?[,;\t]"
    r"|#(\d+\b|(?![A-Z] )[^,;\t]*[,;\t])(?=.*[.0-])(?:[^\d.-]{0,99}+[\d.-]){81}"
)
_HASH_TITLE = re.compile(r"#\w+\s+(?=\d*[.0])[\d.]{81}")
_AFTER_AN_ID = re.compile(r"[\s,;][\d.]{81}")
_OF_ROWS = "0123456789.,;|+-_* \t"
_MAY_BE_STUMP = re.compile(r"(\.\.\d*|00\d+|\d{5}|\.\d\.)\.*$")


class _Above(NamedTuple):
    """What the lines above say about the next one."""

    text: str = ""
    listed: str = ""  # the last line of the list that is going on, if one is
    side: int = 0  # of that list's last puzzle
    width: int = 0  # of the table that is going on
    header: Header | None = None


def sort_lines(cursor: Cursor, name: str, size: int | None) -> Iterator[Piece]:
    """Yield a block, a puzzle, a fault or a `TextLine` for every line of the text."""
    above = _Above()
    try:
        while True:
            number = cursor.line
            if size in (None, 9) and (run := cursor.read_bare_lines()):
                yield from _bare(Block(run, name, number), above, cursor)
                last = run[-BARE_LINE_BYTES:-1].decode()
                above = _Above(last, last, 9, 0, above.header)
            elif (text := cursor.read_line()) is None:
                return
            else:
                last_text = above.text
                for piece in _read(number, text, above, cursor, size):
                    yield piece
                    above = _after(piece, text, above)
                if text == last_text:
                    cursor.skip_empty_lines()
    except FormatError as error:  # the text cannot be read any further
        yield Found(cause=error.cause, line=error.line or 0, tie=Tie.APART)


def _bare(block: Block, above: _Above, cursor: Cursor) -> Iterator[Piece]:
    """In a bare list every line is a record, but qqwing's report shows that this is none."""
    *_, before, last = [above.listed, *block.data[-2 * BARE_LINE_BYTES :].decode().split()]
    is_pair = "." not in last and len(before) == len(last) and not before.strip(".123456789")
    is_solved = is_pair and solves(packed_grid(last), packed_grid(before))
    if is_solved and REPORT.match(next(cursor.ahead(), "")):
        yield from filter(None, [block.part(0, len(block) - 1)])
        yield found_in(block, len(block) - 1)._replace(tie=Tie.COMPANION)
        return
    yield block


def _read(
    number: int, text: str, above: _Above, cursor: Cursor, size: int | None
) -> Iterator[Piece]:
    """Yield what starts in a line: a CSV record, a named format, a listed puzzle, or the line."""
    is_next_row = above.width and len(text) == len(above.text) < 60 and not text.strip(_OF_ROWS)
    is_comment = text.lstrip().startswith(COMMENT_STARTS) and not _NO_COMMENT.match(text)
    if is_comment and above.listed[:1].isalpha() and _HASH_TITLE.match(text):
        is_comment = False  # the list has titles before its puzzles, and this is one more
    if is_next_row or is_comment or not text.strip(" \t,;"):  # no other reader need be asked
        yield classify(number, text[:MAX_LINE], above.text if is_next_row else "")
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
        line = classify(number, text, above.text if above.width else "")
        if not (fault := _fault_in(line, above, cursor, size)):
            is_header = line.kind is LineKind.PROSE and read_header(text)
            yield line._replace(kind=LineKind.HEADER) if is_header else line
            return
        founds = [fault]
    for found in founds:
        tie = Tie.LISTED if found.tie is Tie.TABLE else found.tie
        found = found._replace(line=number, span=range(number, number + 1), tie=tie)
        yield _checked_for_size(found, above.side, cursor)


def _listed(text: str, above: _Above, cursor: Cursor, size: int | None) -> list[Found]:
    """Return a line's puzzles, unless what passes for a small or empty one is a row or a rule."""
    if len(text) > MAX_LINE:
        return [Found(cause=LINE_TOO_LONG)]
    founds = lists.read_line(text, size, above.side or 9)
    grid = founds[0].grid if founds else None
    is_dots = not text.strip(". ")
    if above.listed and (is_dots or above.side == 4):
        return founds
    if not (is_dots or (grid and grid.shape.size == 4)):
        return founds
    below = cursor.peek(1000, wait=False).split("\n")[:-1]
    if is_dots:  # they are an empty puzzle only in a list, or by themselves
        other = next((own for own in below if own.strip(". ")), None)
        is_puzzle = lists.read_line(other, None, 9) if other else cursor.line == 2
        return founds if grid and is_puzzle else []
    lines = (classify(0, own) for own in below[:16])
    rows = (line.cells for line in lines if len(line.cells) == 16 or line.body.count(",") == 15)
    is_row = above.width == 16 or any(size_for(row) > 4 or any(map(is_large, row)) for row in rows)
    return [] if is_row else founds


def _after(piece: Piece, text: str, above: _Above) -> _Above:
    if isinstance(piece, Found) and len(piece.span) == 1:
        if piece.grid is None:
            return above._replace(text=text)
        return _Above(text, text, piece.grid.shape.size, 0, above.header)
    if not isinstance(piece, TextLine):
        return _Above(header=above.header)
    if piece.kind is LineKind.HEADER:
        return _Above(text, header=read_header(text))
    if piece.kind is LineKind.ROW and len(piece.body) > 3:
        return _Above(text, width=len(piece.cells), header=above.header if above.side else None)
    return above._replace(text=text, width=0 if piece.kind is LineKind.PROSE else above.width)


def _by_header(text: str, above: _Above, size: int | None) -> list[Found]:
    if above.header is None or len(text) > MAX_LINE:
        return []
    found = above.header.read(text, size, above.side or 9)
    if found is None or found.grid:
        return [found] if found else []
    # The header was perhaps a title, or this line is a note, a row or a new header.
    is_data = above.header.delimiter in text and (any(map(str.isdigit, text)) or "#" in text)
    if not is_data or (
        not above.side and classify(0, text).kind is LineKind.ROW and len(text) < 40
    ):
        return []
    others = lists.read_line(text, size, above.side or 9)
    return [] if any(own.grid and not own.grid.is_full() for own in others) else [found]


def _fault_in(line: TextLine, above: _Above, cursor: Cursor, size: int | None) -> Found | None:
    """Return the fault in a line that is what is left of a puzzle in a list."""
    stump = None
    if above.listed:
        stump = lists.read_stump(line.text, above.listed, above.side)
        if stump and len(line.cells) in SIZES:
            width = len(classify(0, next(cursor.ahead(), "")[:200]).cells)
            starts_table = min(SIZES) <= width <= LARGEST
            stump = None if starts_table else stump
    elif line.kind is LineKind.PROSE and _MAY_BE_STUMP.search(line.text[-90:]):
        # Only a list's second line shows that its first was a puzzle cut short, and no title.
        below = next(cursor.ahead(), "")[:MAX_LINE]
        stump = lists.read_stump(line.text, below, 9) if _AFTER_AN_ID.search(below) else None
    if stump or line.kind is not LineKind.PROSE:
        return stump
    return lists.read_remains(line.text, size, bool(above.listed))


def _checked_for_size(found: Found, side: int, cursor: Cursor) -> Found:
    """A 9x9 line that is cut after 16 or 36 cells may look like a smaller puzzle."""
    if found.grid is None or found.grid.shape.size >= min(side, 9):
        return found
    if cursor.stopped_mid_line():
        return found._replace(grid=None, cause=miscounted(len(found.grid.cells), side))
    shape = found.grid.shape
    return found.noting(f"read as {shape}, though a larger puzzle comes before; is it cut short?")
