"""The table of formats by their signs, and the four stages in which a text is read.

A document's format is chosen once, from how it starts. All other text is read in stages, each of
which hands on what it does not take itself:

1. Each line is a puzzle of a list, a link, the start of a passage such as a literal, or plain text.
2. `rows` turns runs of rows into grids.
3. `companions` makes titles and statements, such as `variant: diagonal`, of the other lines.
4. It then joins solutions, masks, cages and statements to their puzzles.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from importlib import import_module
from typing import Any

from sudoku_core.board.shape import SMALLEST
from sudoku_core.notation import grids, lists, pattern
from sudoku_core.notation.companions import join_companions, with_captions
from sudoku_core.notation.found import Found, Item, Run, Tie
from sudoku_core.notation.lines import (
    MAX_LINE,
    PLAIN_ROW,
    Cursor,
    Kind,
    Line,
    Piece,
    classify,
    reported,
)
from sudoku_core.notation.rows import read_rows

# Each reader takes a `Cursor`, and yields nothing and skips no line unless the text is its own. It
# is named as text, so that its module is loaded only for a file that has its sign.
_PROLOG = r"\s*(?:<[?!][^<]*>\s*)*"
_DOCUMENTS = {
    rf"{_PROLOG}<opensudoku": "programs.read_opensudoku",
    rf"{_PROLOG}<ksudoku": "programs.read_ksudoku",
    r"\s*<[?!A-Za-z]": "literals.read_xml",
    r"(?s)(.*\n)?\[\[?[A-Za-z][\w.-]*]]?\n\s*\w+\s*=": "literals.read_toml",
    r"SAVEFILE:": "programs.read_solo_save",
}
# A line that has one of the characters and the sign may start a passage, or have a link or an ID.
_DIGITS = "0123456789"
_MAP = "", pattern(r"^(?![\d.]{3,}$)[\w.\s,;|=:/]{2,400}$|^[A-Za-z]{81}\b"), "places.read_map"
_PASSAGES = (
    ("{", pattern(r'^\{"'), "literals.read_literals"),  # JSON lines come first only for speed
    ("{c", pattern(r"^\s*(\{\w+:|scl|ctc|pack)"), "programs.read_sudokupad"),
    ("[", pattern(r"(?i)^\s*\[(state|pencilmarks|colou?rs)\]\s*$"), "programs.read_sdk_section"),
    (",;\t|z", pattern(r"^puzzle$|^(?=.*[,;\t|])(?!.*\d{6}|[\[{=]).*[A-Za-z]"), "lists.read_csv"),
    ("([", pattern(r"^\s*\w+ *(?:=|<-) *c?[(\[]\d"), "places.read_vectors"),
    (_DIGITS, pattern(r"^\D{0,30}+\d{1,3}+[^\d.]\D{0,19}+\d"), "places.read_groups"),
    (_DIGITS, pattern(r"^\D{0,40}+\d\d?[^\d.]{1,4}+\d\d?\D{1,6}+\d"), "places.read_triples"),
    (_DIGITS, pattern(r"^\s*\d\d[1-9](?![\w.])"), "places.read_packed_triples"),
    (":", pattern(r"^\s*- \{? ?\w+:"), "literals.read_yaml_list"),
    ("[{", pattern(r""), "literals.read_literals"),
    ("", pattern(r"^(?:[\s,;|]*+[\w.*-]){18,25}+[\s,;|]*$"), "rows.refuse_oversized"),
    _MAP,
    ("", pattern(r"^(?:\s*- )*\s?(?:.|null)\s?$"), "rows.read_cell_lines"),
    ("=", pattern(r"[?&;](s|bd)="), "programs.read_shared"),
    ("/Nz", pattern(r"\.(?:app|com|io|link|ly)/|N4[IS]|fpuz"), "programs.read_published"),
    (":", pattern(r":k:"), "programs.read_killer"),
    (":#%", pattern(r"[xj](?<=\d.)[a-z\d]{0,12}(?::|%3A|#|%23)"), "programs.read_solo"),
    (":+", pattern(r"\+[1-9]|:\d{3}"), "programs.read_hodoku"),
)
# These only look like comments.
_NO_COMMENT = pattern(
    rf"{grids.SHEET_ERROR}[,;\t]",
    r"#(?![A-Z] |U?http|:\d{4}"  # not a field of .sdk or a line of HoDoKu's library,
    r"|(?i:[a-z]|puzzle|solution|original)?\W{0,3}[\d.]{16})"  # or a puzzle that is quoted,
    r"(?:[^\s#]|[^,;\t]*[,;\t])"  # but a title that touches the sign or fills a field,
    r"(?=.*[.0-])(?:[^\d.-]{0,99}+[\d.-]){81}",  # and then a puzzle
)
# No grid has so many empty rows, or like ones with no digit, and a sheet may export a million.
_MANY_EMPTY_LINES = pattern(r"(?:[ \t,;#]*+(?:\[\],? ?)*+\n){60,}+", r"([^\d.\n]{2,15}+\n)\1{60,}+")
_KEPT_EMPTY_LINES = 16  # they may be the first rows of a grid
_FAR = 60  # lines


@cache
def _reader(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f"{__package__}.{module}"), function)


def read_document(pieces: Iterable[str], size: int | None = None) -> Iterator[Item]:
    """Yield the puzzles and the faults of a text in any format."""
    cursor = Cursor(pieces, size, read_document)
    head = cursor.at_hand(2000) if cursor.wait() else ""
    may_be_one = "<" in head or "[" in head or head.startswith("S")  # which most are not
    signs = (own for own in _DOCUMENTS if may_be_one and re.match(own, head))
    if name := _DOCUMENTS.get(next(signs, "")):
        yield from reported(_reader(name)(cursor))
    rest = read_rows(reported(_sort_lines(cursor), is_all=True), size)
    yield from join_companions(with_captions(rest), cursor.has_more)


def _sort_lines(cursor: Cursor) -> Iterator[Piece]:
    """Yield a run, a puzzle, a fault or a `Line` for every line of the text."""
    above = lists.Above()
    cut: Callable[[str, int], tuple[Run, int]] | None = None  # it takes more lines like the last
    resting: dict[str, int] = {}
    while cursor.wait():
        if run := lists.read_bare_lines(cursor):
            yield from lists.without_report(run, above.listed, cursor)
            above, cut = lists.Above(run.found(len(run) - 1).text, 9), None
            continue
        if cut and (run := cursor.read_run(cut)):
            yield run
            continue
        cursor.advance()
        text = cursor.text
        for piece in _read_line(cursor, above, resting):
            yield piece
            if isinstance(piece, Line):
                if piece.kind is Kind.ROW and len(piece.body) >= SMALLEST:
                    above, cut = lists.Above(width=len(piece.cells)), None
                elif piece.kind is Kind.PROSE:
                    above = above._replace(width=0)
            elif isinstance(piece, Run) or len(piece.span) != 1 or piece.tie is Tie.CAGES:
                above, cut = lists.Above(), None
            elif piece.cells:
                above, cut = lists.Above(text, piece.shape.size), None
                if above.side == 9 and piece.shape.is_classic:
                    cut = lists.entries_run
                if cut and text[0] == "{":
                    cut = partial(lists.json_run, piece)
        if text == cursor.above and (same := _MANY_EMPTY_LINES.match(cursor.at_hand(MAX_LINE))):
            cursor.skip(len(same[0].rsplit("\n", _KEPT_EMPTY_LINES + 1)[0]) + 1)


def _read_line(cursor: Cursor, above: lists.Above, resting: dict[str, int]) -> Iterator[Piece]:
    """Yield what starts in a line: a passage, a link, a listed puzzle, or the line itself.

    A reader that looks far ahead in vain is `resting` until that line, so the work stays linear.
    """
    text, start, row_above = cursor.text, cursor.start, cursor.above if above.width else ""
    if _is_settled(text, row_above):
        yield classify(start, text[:MAX_LINE], row_above)
        return
    is_listed, is_row = grids.PLAIN.fullmatch(text), PLAIN_ROW.fullmatch(text)
    passages = () if is_listed else [_MAP] if is_row else _PASSAGES
    symbols = {*text[:MAX_LINE]}
    for needed, sign, name in passages:
        is_asked = resting.get(name, 0) <= start and not (needed and symbols.isdisjoint(needed))
        if not (is_asked and sign.search(text, 0, MAX_LINE)):
            continue
        item, cursor.seen = None, 0
        for item in reported(_reader(name)(cursor)):
            if isinstance(item, Found) and not item.span:
                item = item._replace(line=item.line or start, span=range(start, cursor.line))
            yield item
        if item is None and cursor.line > start + 1:  # a passage with no puzzle in it
            yield (item := Line(start, Kind.RULE, text))
        if item is not None:
            return
        if cursor.seen > _FAR:
            resting[name] = start + cursor.seen - _FAR // 2
    if not (founds := lists.read_entry(cursor, above)):
        line = classify(start, text, row_above)
        if not (founds := lists.read_remains(line, above, cursor)):
            yield line
    for found in founds:
        yield found._replace(line=start, span=range(start, start + 1), tie=Tie.LISTED)


def _is_settled(text: str, row_above: str) -> bool:
    """Say whether a line is empty, a comment or a table's row, so that no reader need be asked."""
    if text.lstrip().startswith(grids.COMMENT_STARTS):
        return (len(text) < 81 and {*",;\t"}.isdisjoint(text)) or not _NO_COMMENT.match(text)
    is_alike = len(text) == len(row_above) < 60  # which is too short for a listed 6x6 with spaces
    return not text.strip(f"{_DIGITS}.,;|+_* \t-" if is_alike else " \t,;")
