"""The third stage: titles, from the lines above a puzzle or the words beside it."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence

from sudoku_core.formats.grids.companions import APART
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.grids.names import PUZZLE_NAMES, RULES, rules_unread
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.record import Block, found_in
from sudoku_core.formats.text.lines import REPORT, LineKind, Piece, TextLine

SEPARATORS = " \t,;:|\"'`#=&/()[]<>"
FIELD = pattern(rf"[^\s{re.escape(SEPARATORS)}]+")
_MOST_LINES = 50  # a title stands no further above its puzzle
_MOST_TITLE_LINES = 5  # a longer paragraph is prose, or a grid that is commented out
_SDK_FIELD = pattern(r"#([ADCBSLUNH])(?![a-z])\s*(.*)|#(U)(?=http)")  # `#D` has the title
_KEY = pattern(r"\s*(\w+)\s*[:=][\s\[{]*")  # with its value in the lines below
_SIZE = pattern(r"(?i)(board ?size|size)?\W*\d(\s*[x ,]\s*\d)?|sep=.")  # or Excel's hint


def add_titles(pieces: Iterable[Piece]) -> Iterator[Found | Block]:
    """Yield the puzzles, each with the title that the lines above it hold."""
    above: deque[TextLine] = deque(maxlen=_MOST_LINES)
    for piece in _reporting_rules(pieces):
        if isinstance(piece, TextLine):
            above.append(piece)
            continue
        if not above:
            yield piece
            continue
        is_listed = isinstance(piece, Block) or piece.tie is Tie.LISTED
        title = _caption(above, comments=not is_listed)
        # Column names, and the number of puzzles, name no puzzle of a list.
        if is_listed and (re.fullmatch(r"\d+|\S+[,;]\S+", title) or title.lower() in PUZZLE_NAMES):
            title = ""
        is_apart = any(line.text == APART for line in above)
        above.clear()
        if isinstance(piece, Block) and not (title or is_apart):
            yield piece
            continue
        found = found_in(piece, 0) if isinstance(piece, Block) else piece
        tie = Tie.APART if is_apart else found.tie
        yield found._replace(title=found.title or title, tie=tie)
        if isinstance(piece, Block) and len(piece) > 1:
            yield piece.part(1, len(piece))


def _reporting_rules(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Report a key such as `cages:` if lines follow it that no reader has taken."""
    key: Found | None = None
    for piece in pieces:
        if not isinstance(piece, TextLine):
            key = None
        elif key and (piece.kind is LineKind.PROSE or "[" in piece.text):
            yield key
            key = None
        elif (name := _KEY.fullmatch(piece.text)) and RULES.fullmatch(name[1]):
            key = Found(cause=rules_unread([name[1]]), line=piece.number, tie=Tie.APART)
        yield piece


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
            if not field and (text.startswith("#") or not _is_board_size(text)):
                paragraphs[-1].append(text)
        elif _names_something(line):
            paragraphs[-1].append(text.strip(' \t,;:="*-').removeprefix("[").removesuffix("]"))
    if len(paragraphs) > 1 and above[0].number > 1:
        del paragraphs[0]  # it hangs under the puzzle before
    texts = (
        text for lines in reversed(paragraphs) if len(lines) <= _MOST_TITLE_LINES for text in lines
    )
    return next(filter(None, texts), "")


def title_beside(before: str, after: str = "") -> str:
    """Return the id before a puzzle and the name after it; a bare rating is no name."""
    name = after.strip(" \t,;:|\"'`#=]>")
    delimiter = after.lstrip("\"'")[:1]
    if delimiter in (",", ";", "\t") and "#" not in after:
        name = next(filter(_has_letter, name.split(delimiter)), "").strip(' "')
    if name.endswith(")") and name.rfind("(") <= 0:
        name = name[:-1].removeprefix("(")
    label = "" if "://" in before else before.strip(f"{SEPARATORS}.")
    label = "" if label.lower() in ("puzzle", "sudoku") else label
    return f"{label} {name if _has_letter(name) else ''}".strip()


def _has_letter(text: str) -> bool:
    return any(map(str.isalpha, text))


def _names_something(line: TextLine) -> bool:
    text = line.text.strip()
    is_name = line.kind is LineKind.ROW and (text.isalnum() or _has_letter(text))
    is_words = is_name or line.kind is LineKind.PROSE
    return is_words and not (REPORT.match(text) or _SIZE.fullmatch(text) or text == "[Puzzle]")


def _is_board_size(text: str) -> bool:
    return "size" in text.lower() and bool(_SIZE.fullmatch(text))
