"""Text in no one format, read in four stages. Each hands on all that it does not take itself.

1. Each line is a puzzle of a list, a link, the start of a passage such as a literal, or plain text.
2. `rows` turns runs of rows into grids.
3. The lines that are left give titles, and statements such as `variant: diagonal`.
4. `companions` joins solutions, masks, cages and statements to their puzzles.
"""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, islice, takewhile
from typing import NamedTuple

from sudoku_core.board.shape import SMALLEST, unsupported
from sudoku_core.errors import FormatError
from sudoku_core.notation import columns, grids, lists, literals, names, pattern, places, programs
from sudoku_core.notation.companions import APART, join_companions
from sudoku_core.notation.cursor import LINE_TOO_LONG, MAX_LINE, Cursor, Passage, reported
from sudoku_core.notation.found import CLASSIC, Found, Item, Run, Tie, each_found
from sudoku_core.notation.lines import COMMENT_STARTS, REPORT, LineKind, Piece, TextLine, classify
from sudoku_core.notation.names import FEWEST_WORDS, HEADING, PUZZLE_NAMES, Holds, holds_of
from sudoku_core.notation.rows import read_rows
from sudoku_core.notation.words import read_words

# These only look like comments.
_NO_COMMENT = pattern(
    rf"{grids.SHEET_ERROR}[,;\t]",
    r"#(?![A-Z] |U?http|:\d{4}"  # not a field of .sdk or a line of HoDoKu's library,
    r"|(?i:[a-z]|puzzle|solution|original)?\W{0,3}[\d.]{16})"  # or a puzzle that is quoted,
    r"(?:[^\s#]|[^,;\t]*[,;\t])"  # but a title that touches the sign or fills a field,
    r"(?=.*[.0-])(?:[^\d.-]{0,99}+[\d.-]){81}",  # and then a puzzle
)
_CELLS_AND_BORDERS = pattern(r"[\d.,;|+_* \t-]{1,59}")  # too short for a listed 6x6 with spaces
_NEAR = 1000  # characters below a line that show what it is part of; they hold a 16x16
_FAR = 60  # lines
_MOST_CELL_LINES = 100_000
_MOST_EMPTY_LINES = 2  # between the rows or grids of a cell a line
_FEWEST_CELL_LINES = 6**2 + 1  # a shorter column may be a list of numbers
_SAMURAI_ROWS = [18] * 6 + [21] * 3 + [9] * 3 + [21] * 3 + [18] * 6  # if its gaps are empty

_MOST_IDLE = 5000  # lines of other text between two puzzles; they are slow to rule out
_MOST_LINES = 50  # a title stands no further above its puzzle
_MOST_TITLE_LINES = 5  # a longer paragraph is prose, or a grid that is commented out
_SDK_FIELD = pattern(r"#([ADCBSLUNH])(?![a-z])\s*(.*)|#(U)(?=http)")  # `#D` has the title
_SIZE = pattern(r"(?i)(board ?size|size)?\W*\d(\s*[x ,]\s*\d)?|sep=.")  # or Excel's hint
_KEY = pattern(
    r"""[\s"'\[-]*([^\W\d][\w -]{0,30}?)["'\]]*\s*(?::(?!//)|=|\((?=.*\d)|(?<=\])$)\s*(.*)"""
)
_NAME_AND_CELLS = pattern(r"(?i)([a-z][a-z _-]{2,20}?) (?:r\dc\d|\d\d?\D{1,3}\d\d?\D{1,3}\d)")
_SMALL_NUMBERS = pattern(r"[ (\[]*+(?:\d\d?(?!\d)\W*+)++")


def read_text(cursor: Cursor) -> Iterator[Item]:
    """Yield the puzzles and the faults of a text, in order."""
    pieces = read_rows(reported(_sort_lines(cursor), is_all=True), cursor.size)
    return join_companions(_with_titles(pieces), cursor.has_more)


class _Above(NamedTuple):
    """What the lines above say about the next one."""

    text: str = ""
    listed: str = ""  # the last line of the list that is going on, if one is
    side: int = 0  # of that list's last puzzle
    width: int = 0  # of the table that is going on
    cut: Callable[[str, int], tuple[Run, int]] | None = None  # it takes further lines like the last


def _sort_lines(cursor: Cursor) -> Iterator[Piece]:
    """Yield a run, a puzzle, a fault or a `TextLine` for every line of the text."""
    above, may_be_9x9 = _Above(), cursor.size in (None, 9)
    resting: dict[object, int] = {}
    while cursor.wait():
        if may_be_9x9 and (run := lists.read_bare_lines(cursor)):
            yield from lists.without_report(run, above.listed, cursor)
            last = run.found(len(run) - 1).text
            above = _Above(last, last, 9)
        elif above.cut and (run := cursor.read_run(above.cut)):
            yield run
        else:
            start = Passage(cursor.read_line(), cursor.line - 1, above.text, cursor)
            for piece in _read(start, above, resting):
                yield piece
                above = _after(piece, start.text, above)
            if start.text == start.above:
                cursor.skip_empty_lines()


def _read(start: Passage, above: _Above, resting: dict[object, int]) -> Iterator[Piece]:
    """Yield what starts in a line: a passage, a link, a listed puzzle, or the line itself."""
    text, number, _, cursor = start
    row_above = above.text if above.width else ""
    if _is_settled(text, above):
        yield classify(number, text[:MAX_LINE], row_above)
        return
    item = None
    for item in _read_passage(start, resting):
        yield item
    if item is not None:
        return
    if cursor.line > number + 1:  # a passage with no puzzle in it
        yield TextLine(number, LineKind.RULE, text)
        return
    if not (founds := read_words(text) or _listed(text, above, cursor)):
        line = classify(number, text, row_above)
        if not (fault := lists.read_remains(line, above.listed, above.side, cursor)):
            yield line
            return
        founds = [fault]
    for found in founds:
        tie = Tie.LISTED if found.tie is Tie.TABLE else found.tie
        found = found._replace(line=number, span=range(number, number + 1), tie=tie)
        yield found if tie is Tie.APART else _checked_for_size(found, above.side, cursor)


def _read_passage(start: Passage, resting: dict[object, int]) -> Iterator[Item]:
    """Yield what the first reader to take the line finds, in it and below it.

    One that looks far ahead in vain is `resting` until that line, so that the work stays linear.
    """
    for sign, read in _PASSAGES:
        if resting.get(read, 0) > start.line or not sign.search(start.text, 0, MAX_LINE):
            continue
        item, start.cursor.seen = None, 0
        for item in reported(read(start)):
            if isinstance(item, Found) and not item.span:
                span = range(start.line, start.cursor.line)
                item = item._replace(line=item.line or start.line, span=span)
            yield item
        if item is not None or start.cursor.line > start.line + 1:
            return
        if start.cursor.seen > _FAR:
            resting[read] = start.line + start.cursor.seen - _FAR // 2


def _is_settled(text: str, above: _Above) -> bool:
    """Say whether a line is empty, a comment or a table's row, so that no reader need be asked."""
    if text.lstrip().startswith(COMMENT_STARTS):
        return not _NO_COMMENT.match(text)
    if above.width and len(text) == len(above.text) and _CELLS_AND_BORDERS.fullmatch(text):
        return True
    return not text.strip(" \t,;")


def _after(piece: Piece, text: str, above: _Above) -> _Above:
    if isinstance(piece, Found) and len(piece.span) == 1 and piece.tie is not Tie.CAGES:
        if not piece.cells:
            return above._replace(text=text)
        cut = partial(columns.json_run, piece) if text[0] == "{" else lists.entries_run
        return _Above(text, text, piece.shape.size, cut=cut if piece.shape == CLASSIC else None)
    if not isinstance(piece, TextLine):
        return _Above()
    if piece.kind is LineKind.ROW and len(piece.body) >= SMALLEST:
        return _Above(text, width=len(piece.cells))
    return above._replace(text=text, width=0 if piece.kind is LineKind.PROSE else above.width)


def _listed(text: str, above: _Above, cursor: Cursor) -> list[Found]:
    """Return a line's puzzles, unless what passes for an empty one or a 4x4 is a rule or a row."""
    if len(text) > MAX_LINE:
        return [Found(cause=LINE_TOO_LONG)]
    founds = lists.read_line(text, cursor.size, above.side or 9)
    count = len(founds[0].cells) if founds else 0
    below = cursor.at_hand(_NEAR)
    if not text.strip(". ") and not above.listed:  # dots are a puzzle only in a list, or alone
        other = next((own for own in below.splitlines() if own.strip(". ")), None)
        is_puzzle = lists.read_line(other, None) if other else cursor.line == 2
        return founds if count and is_puzzle else []
    if count == SMALLEST**2 != above.side**2:  # 16 cells may be a row of a 16x16
        lines = (classify(0, own) for own in below.split("\n")[:-1][:16])
        rows = [own.cells for own in lines if 16 in (len(own.cells), own.body.count(",") + 1)]
        cells = [cell for row in rows for cell in row]
        if above.width == 16 or grids.size_for(cells) > SMALLEST or any(map(grids.is_large, cells)):
            return []
    return founds


def _checked_for_size(found: Found, side: int, cursor: Cursor) -> Found:
    """A 9x9 line that is cut after 16 or 36 cells may look like a smaller puzzle."""
    if not found.cells or found.shape.size >= min(side, 9):
        return found
    if cursor.stopped_mid_line():
        return found.spoilt(grids.miscounted(len(found.cells), side))
    shape = found.shape
    return found.noting(f"read as {shape}, though a larger puzzle comes before; is it cut short?")


def _read_cell_lines(start: Passage) -> Iterator[Found]:
    """Yield grids that have a cell a line, as some programs read them and as YAML dumps lists."""
    if _lone_cell(start.above) is not None:
        return
    cells: dict[int, str] = {}
    for number, line in enumerate(start.lines(_MOST_CELL_LINES)):
        if (cell := _lone_cell(line)) is not None:
            cells[number] = cell
        elif line or not cells or number - next(reversed(cells)) > _MOST_EMPTY_LINES:
            break
    side = start.cursor.size or 9
    if len(cells) < min(side**2, _FEWEST_CELL_LINES):
        return
    start.cursor.skip_lines(max(cells))
    texts, lines = list(cells.values()), [start.line + number for number in cells]
    if len(cells) % side**2:
        raise FormatError(f"with a cell a line, the {grids.miscounted(len(cells), side)}")
    for at in range(0, len(cells), side**2):
        yield grids.from_cells(texts[at : at + side**2], lines[at : at + side**2 : side])


def _lone_cell(line: str) -> str | None:
    text = re.sub(r"^(- +)+(?=\S)", "", grids.plain(line[:40]).strip())
    return text if line and (grids.is_cell(text) or (len(text) == 1 and text.isalpha())) else None


def _refuse_oversized(start: Passage) -> Iterator[Found]:
    """Name a samurai or a 25x25, whose rows would pass for prose or for several damaged grids."""
    rows = (re.sub(r"[\s,;|]", "", line) for line in start.lines(3 * grids.WIDEST))
    numbered = ((at, row) for at, row in enumerate(rows) if row.strip("-+="))
    found = [*takewhile(lambda own: re.fullmatch(r"[\w.*-]{9,25}", own[1]), numbered)]
    widths = [len(row) for _, row in found]
    if widths[:21] in ([21] * 21, _SAMURAI_ROWS) and widths[21:22] != [21]:
        start.cursor.skip_lines(found[20][0])
        yield Found(cause=grids.SAMURAI)
    elif widths[: grids.WIDEST] == [grids.WIDEST] * grids.WIDEST and any(
        re.search("[Q-W]", row) for _, row in found
    ):
        start.cursor.skip_lines(found[grids.WIDEST - 1][0])
        yield Found(cause=unsupported(grids.WIDEST))


# What a line must have for each reader of a passage to be asked. A reader yields nothing, and takes
# no line, unless the passage is its own.
_PASSAGES: tuple[tuple[re.Pattern[str], Callable[[Passage], Iterator[Item]]], ...] = (
    (pattern(r'^\{"'), literals.read_literals),  # JSON lines come first only for speed
    (pattern(r"^\s*\[(?i:state|pencilmarks|colou?rs)\]\s*$"), programs.read_sdk_section),
    (pattern(r"^puzzle$", r"^(?=.*[,;\t|])(?=.*[A-Za-z])(?!.*\d{6})[^\[{=]"), columns.read_csv),
    (pattern(r"^\s*\w+ *(?:=|<-) *c?[(\[]\d"), places.read_vectors),
    (pattern(r"^[\s|]*(?:[\w.][:/]\w\b[\s,;|]*){4}"), places.read_pairs),
    (pattern(r"^\D{0,30}+\d{1,3}+\D{1,20}+\d"), places.read_groups),
    (pattern(r"^\D{0,40}+\d\d?\D{1,4}+\d\d?\D{1,6}+\d"), places.read_triples),
    (pattern(r"^\s*\d\d[1-9]\b"), places.read_packed_triples),
    (pattern(r"^\s*- \{? ?\w+:"), literals.read_yaml_list),
    (pattern(r"[\[{]"), literals.read_literals),
    (pattern(r"^(?:[\s,;|]*+[\w.*-]){18,25}+[\s,;|]*$"), _refuse_oversized),
    (pattern(r"^(?:(?![\d.]+$)[\w.\s,|]{4,90}$|[A-Za-z]{81}\b)"), places.read_map),
    (pattern(r"^(?:\s*- )*\s?(?:.|null)\s?$"), _read_cell_lines),
)


def _statement(line: TextLine, above: Sequence[TextLine]) -> tuple[str, str]:
    """Return the name and the value of what a line says about a puzzle, if anything."""
    text, is_comment = line.text[:MAX_LINE].strip(), line.kind is LineKind.COMMENT
    if not _SDK_FIELD.match(text) and (key := _KEY.fullmatch(text.lstrip("#%/"))):
        holds, value = holds_of(key[1]), key[2].strip(" \"',;")
        if is_comment and not (holds in (Holds.RULES, Holds.KIND) and names.is_a_variant(value)):
            return "", ""
        if holds in (Holds.RULE, Holds.RULES, Holds.KIND, Holds.AUTHOR):
            return key[1], value.strip("[{") and value
    if is_comment or (line.kind is LineKind.RULE and len(text) > 1 and "[" not in text):
        return "", ""
    words = re.findall(r"[^\W\d]{2,}", text)
    is_header = len(re.findall(r"(?i)[a-i]\d", text)) >= 81  # it names a column for each cell
    is_listed = (
        names.lists_cells(text) and not is_header and (len(words) <= 2 or names.names_a_rule(text))
    )
    # Lines of small numbers that made no grid are no title either.
    near = [text, *(own.text for own in islice(reversed(above), _MOST_TITLE_LINES))]
    is_data = len(near) > _MOST_TITLE_LINES and all(map(_SMALL_NUMBERS.fullmatch, near))
    if (key := _NAME_AND_CELLS.match(text)) and holds_of(key[1]) is Holds.RULE:
        return key[1], text
    if is_listed or (is_data and not text.isdigit()):
        return names.CELLS, text
    is_sentence = len(words) >= FEWEST_WORDS and text.endswith(".") and names.names_a_rule(text)
    return ("rules", text) if is_sentence else (HEADING, text * names.is_a_variant(text))


def _with_titles(pieces: Iterable[Piece]) -> Iterator[Item]:
    """Yield the puzzles with the titles above them, and the lines that may state a rule."""
    above: deque[TextLine] = deque(maxlen=_MOST_LINES)
    key = ""  # it stood alone, so its value is what follows, unless that is a grid
    idle = 0
    for piece in pieces:
        if not isinstance(piece, TextLine):
            idle *= isinstance(piece, Found) and not piece.cells
            if above and (titled := _titled(first := next(each_found(piece)), above)) != first:
                rest = piece.part(1, len(piece)) if isinstance(piece, Run) else None
                yield from filter(None, [titled, rest])
            else:
                yield piece
            above.clear()
            key = ""
            continue
        value, number, kind, text = "", piece.number, piece.kind, piece.text
        if (idle := idle + (kind not in (LineKind.EMPTY, LineKind.COMMENT))) > _MOST_IDLE:
            yield Found(cause=f"the limit is {_MOST_IDLE:,} lines with no puzzle", line=number)
            return
        if kind is not LineKind.EMPTY:
            is_value = key and (kind in (LineKind.PROSE, LineKind.ROW) or "[" in text)
            name, value = (key, text) if is_value else _statement(piece, above)
            key = "" if value or name == HEADING else name
            # `[Killer]` is a heading too, while `[Cages]` only announces what follows.
            if names.is_a_variant(key) and key[-1] != "s" and (key[0].isupper() or "]" in text):
                name, value = HEADING, key
        if value:
            span = range(number, number + 1)
            yield Found(line=number, span=span, tie=Tie.STATEMENT, columns={name: value})
        if not value or name == HEADING:
            above.append(piece)


def _titled(found: Found, above: Sequence[TextLine]) -> Found:
    is_listed = found.tie is Tie.LISTED or bool(found.columns and len(found.span) == 1)
    title = _caption(above, comments=not is_listed)
    # Column names, and the number of puzzles, name no puzzle of a list.
    is_heading = re.fullmatch(r"\d+|\S+[,;]\S+", title) or title.lower() in PUZZLE_NAMES
    title *= not (is_listed and (is_heading or found.columns))
    for line in above if not is_listed else ():
        if (field := _SDK_FIELD.match(line.text)) and field[1] == "A":
            found = found._replace(shape=found.shape.credited(field[2].strip()))
    tie = Tie.APART if any(line.text == APART for line in above) else found.tie
    return found._replace(title=found.title or title, tie=tie)


def _caption(above: Sequence[TextLine], *, comments: bool) -> str:
    """Return the title that stands in `above`, the lines since the last puzzle, or ""."""
    paragraphs: list[list[str]] = [[]]
    for line in above:
        text = line.text.strip()
        if line.kind is LineKind.EMPTY:
            paragraphs.append([])
        elif line.kind is LineKind.COMMENT:
            if not comments or text == APART or text.startswith("#!"):
                continue
            field = _SDK_FIELD.match(text)
            if field and field[1] == "D":
                return field[2]
            text = text.lstrip(text[0]).strip()
            if not field and not ("size" in text.lower() and _SIZE.fullmatch(text)):
                paragraphs[-1].append(text)
        elif _names_something(line):
            paragraphs[-1].append(re.sub(r"^\[|[](]$", "", text.strip(' \t,;:="*-')))
    if len(paragraphs) > 1 and above[0].number > 1:
        del paragraphs[0]  # it hangs under the puzzle before
    short = (lines for lines in reversed(paragraphs) if len(lines) <= _MOST_TITLE_LINES)
    return next(filter(None, chain(*short)), "")


def _names_something(line: TextLine) -> bool:
    text = line.text.strip()
    is_name = line.kind is LineKind.ROW and (text.isalnum() or lists.has_letter(text))
    is_words = is_name or line.kind is LineKind.PROSE
    return is_words and not (REPORT.match(text) or _SIZE.fullmatch(text) or text == "[Puzzle]")
