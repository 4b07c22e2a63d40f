"""The lines between puzzles: their titles, and statements such as `variant: diagonal`."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from sudoku_core.notation import names, pattern
from sudoku_core.notation.companions import APART
from sudoku_core.notation.cursor import MAX_LINE
from sudoku_core.notation.found import Found, Item, Run, Said, Tie, each_found
from sudoku_core.notation.lines import REPORT, Kind, Line, Piece
from sudoku_core.notation.names import HEADING, Holds, holds_of

_MOST_IDLE = 5000  # lines of other text between two puzzles; they are slow to rule out
_MOST_LINES = 50  # a title stands no further above its puzzle
_MOST_TITLE_LINES = 5  # a longer paragraph is prose, or a grid that is commented out
_SDK_FIELD = pattern(r"#([ADCBSLUNH])(?![a-z])\s*(.*)|#(U)(?=http)")  # `#D` has the title
_SIZE = pattern(r"(?i)(board ?size|size)?\W*\d(\s*[x ,]\s*\d)?|sep=.")  # or Excel's hint
_KEY = pattern(
    r"""[\s"'\[-]*([^\W\d][\w -]{0,30}?)["'\]]*\s*(?::(?!//)|=|\((?=.*\d)|(?<=\])$)\s*(.*)"""
)
_NAME_AND_CELLS = pattern(r"(?i)([a-z][a-z _-]{2,20}?) (?:r\dc\d|\d\d?\D{1,3}\d\d?\D{1,3}\d)")
_STATING = (Holds.RULE, Holds.RULES, Holds.KIND, Holds.AUTHOR)
_NUMBERS = pattern(r"[ (\[]*+(?:\d\d?(?!\d)\W*+)++")


def with_captions(pieces: Iterable[Piece]) -> Iterator[Item]:
    """Yield the puzzles with the titles and statements above them, and the statements below them.

    A statement above the first puzzle or a list holds until its key comes again, and a heading
    until the next title. Any other is about the puzzle before it, unless an empty line parts them
    and none parts it from the next.
    """
    above: deque[Line] = deque(maxlen=_MOST_LINES)
    lasting: dict[str, list[Found]] = {}  # statements, by their keys
    said: dict[str, list[Found]] = {}  # since the last puzzle
    is_first = True
    for piece in _with_statements(pieces):
        if isinstance(piece, Found) and piece.tie is Tie.STATEMENT:
            said.setdefault(piece.said[0][0], []).append(piece)
            continue
        kind = piece.kind if isinstance(piece, Line) else None
        is_parted = said and kind is not Kind.EMPTY and any(own.kind is Kind.EMPTY for own in above)
        if not (is_first or is_parted):
            for key in [own for own in said if own not in (HEADING, *lasting)]:
                yield from said.pop(key)
        if isinstance(piece, Line):
            above.append(piece)
            if kind in (Kind.PROSE, Kind.COMMENT):
                lasting.pop(HEADING, None)
                if is_first and HEADING in said:  # with a title below it, it heads the whole file
                    said.setdefault("file", []).extend(said.pop(HEADING))
            continue
        is_for_all = is_first or isinstance(piece, Run)
        lasting |= {key: said[key] for key in said if is_for_all or key in (HEADING, *lasting)}
        statements = [own.said[0] for own in chain(*(lasting | said).values())]
        yield from _captioned(piece, above, statements) if above or statements else [piece]
        above.clear()
        said, is_first = {}, False
    yield from () if is_first else chain(*said.values())


def _with_statements(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Yield the pieces, with a statement in place of a line that makes one. A heading is both."""
    key = ""  # it stood alone, so its value is what follows, unless that is a grid
    idle = numbers = 0  # lines since the last puzzle, and those in a row that have only numbers
    for piece in pieces:
        if not isinstance(piece, Line) or piece.kind is Kind.EMPTY:
            key *= isinstance(piece, Line)
            idle *= isinstance(piece, Line) or (isinstance(piece, Found) and not piece.cells)
            yield piece
            continue
        text, number = piece.text[:MAX_LINE].strip() or " ", piece.number
        if (idle := idle + (piece.kind is not Kind.COMMENT)) > _MOST_IDLE:
            yield Found(cause=f"the limit is {_MOST_IDLE:,} lines with no puzzle", line=number)
            return
        numbers = numbers + 1 if text[0] in "([0123456789" and _NUMBERS.fullmatch(text) else 0
        if key and (piece.kind in (Kind.PROSE, Kind.ROW) or "[" in text):
            name, value = key, text
        elif numbers > _MOST_TITLE_LINES and not text.isdigit():  # they made no grid, and no title
            name, value = names.CELLS, text
        else:
            name, value = statement_in(text, piece.kind)
        key = "" if value else name
        # `[Killer]` is a heading too, while `[Cages]` only announces what follows.
        is_heading = key[-1:] != "s" and (key[:1].isupper() or "]" in text)
        if key and is_heading and names.names_a_variant(key):
            name, value = HEADING, key
        if name == HEADING or not value:
            yield piece
        if value:
            idle += piece.kind is Kind.COMMENT
            yield Found(tie=Tie.STATEMENT, line=number, said=[(name, value)])


def statement_in(text: str, kind: Kind) -> tuple[str, str]:
    """Return the name and the value of what a line says about a puzzle, if anything."""
    is_comment = kind is Kind.COMMENT
    if is_comment and (field := _SDK_FIELD.match(text)):
        text = field[2] if field[1] == "C" else ""
    text = text.lstrip("#%/ ") if is_comment else text
    if not {*":=(]"}.isdisjoint(text) and (key := _KEY.fullmatch(text)):
        holds, value = holds_of(key[1]), key[2].strip(" \"',;")
        is_name = holds in (Holds.RULES, Holds.KIND) and names.names_a_variant(value)
        if is_name or (not is_comment and holds in _STATING):
            return key[1], value.strip("[{") and value
    if kind is Kind.RULE and len(text) > 1 and "[" not in text:
        return "", ""
    if not is_comment and len(re.findall(r"\d+", text)) > 1:
        if (key := _NAME_AND_CELLS.match(text)) and holds_of(key[1]) is Holds.RULE:
            return key[1], text
        is_header = len(re.findall(r"[A-Ia-i]\d", text)) >= 81  # it names a column for each cell
        is_terse = len(re.findall(r"[^\W\d]{2,}", text)) <= 2 or names.names_a_rule(text)
        if is_terse and not is_header and names.lists_cells(text):
            return names.CELLS, text
    if not is_comment and text.endswith(".") and names.is_a_sentence(text):
        return "rules", text
    return (HEADING, text) if names.names_a_variant(text) else ("", "")


def _captioned(item: Item, above: Sequence[Line], said: Said) -> Iterator[Item]:
    """Yield a puzzle, or those of a run, with what the lines above say."""
    found = first = next(each_found([item]))
    is_listed = found.tie is Tie.LISTED or bool(found.columns and len(found.span) == 1)
    title = _title(above, comments=not is_listed)
    # Column names, and the number of puzzles, name no puzzle of a list.
    is_heading = re.fullmatch(r"\d+|\S+[,;]\S+", title) or title.lower() in names.PUZZLE_NAMES
    title *= not (is_listed and (is_heading or found.columns))
    for line in above if not is_listed else ():
        if line.text.startswith("#A") and (field := _SDK_FIELD.match(line.text)):
            found = found._replace(shape=found.shape.credited(field[2].strip()))
    tie = Tie.APART if any(line.text == APART for line in above) else found.tie
    found = found._replace(title=found.title or title, tie=tie)
    items = [item] if found == first else [found]
    items += [item.part(1, len(item))] if isinstance(item, Run) and found != first else []
    if names.stated(Found(b"\0"), said).shape.is_plain:
        return filter(None, items)
    return (own._replace(said=said) for own in each_found(items))


def _title(above: Sequence[Line], *, comments: bool) -> str:
    """Return the title that stands in `above`, the lines since the last puzzle, or ""."""
    paragraphs: list[list[str]] = [[]]
    for line in above:
        text = line.text.strip()
        is_name = line.kind is Kind.ROW and (text.isalnum() or any(map(str.isalpha, text)))
        if line.kind is Kind.EMPTY:
            paragraphs.append([])
        elif line.kind is Kind.COMMENT and comments and text != APART and text[:2] != "#!":
            if (field := _SDK_FIELD.match(text)) and field[1] == "D":
                return field[2]
            text = text.lstrip(text[0]).strip()
            if not field and not ("size" in text.lower() and _SIZE.fullmatch(text)):
                paragraphs[-1].append(text)
        elif is_name or line.kind is Kind.PROSE:
            is_aside = REPORT.match(text) or _SIZE.fullmatch(text) or text == "[Puzzle]"
            title = re.sub(r"^\[|[](]$", "", text.strip(' \t,;:="*-'))
            paragraphs[-1] += [] if is_aside else [title]
    if len(paragraphs) > 1 and above[0].number > 1:
        del paragraphs[0]  # it hangs under the puzzle before
    short = (lines for lines in reversed(paragraphs) if len(lines) <= _MOST_TITLE_LINES)
    return next(filter(None, chain(*short)), "")
