"""JSON and the array literals of programs, as nested data. Nothing is evaluated.

`json` alone would do neither: it gives no line numbers, and knows no `{{5, 3}}` or `None`.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from sudoku_core.board.shape import SMALLEST
from sudoku_core.formats import limits
from sudoku_core.formats.grids.cells import plain
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.limits import MAX_DEPTH, MAX_DOCUMENT, MAX_LINE, LimitError
from sudoku_core.formats.nested.objects import title_from
from sudoku_core.formats.nested.trees import CUT_SHORT, Fields, Items, Text, search
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.sources.decoding import Cursor
from sudoku_core.formats.table import Spot

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = (
    r"(?://|#)[^\n]*"
    r"|(?<![\w)\]])(?<![\w)\]] )%[^\n]*"  # after a value, the sign is an operator
    r"|/\*(?:[^*]|\*(?!/)){0,2000}+\*/"
)
_OPENING = pattern(
    r"[\[{](?=\s*+(?:(?:\.\.\.\s*)?$"  # a bracket, and then the end of the line,
    r"""|[\[{("'#/|]"""  # more syntax,
    r"|(?:-?[\d._]++|None|null|[Tt]rue|[Ff]alse)[,\s]|\w++:))"  # a cell or a key
)
_FLAT = pattern(r"[\[{]([^\[\]{}()]{0,200})[\]}]")
_STRING_OR_KEY = pattern(r"""["'][\d.*_ -]{4,}["']""", r"""["']:""")
_PUZZLE_OR_COMMENT = pattern(r"[\d.*_-]{16}", "#", "(?<!:)//")
# Everything up to the next bracket that matters; innermost lists are passed over whole.
_PLAIN = r"""[^\[\]{}"'/#%]"""
_TO_BRACKET = pattern(rf"""(?:{_PLAIN}++|\[{_PLAIN}*+\]|{_STRING}|{_COMMENT}|["'/#%])*+(.|\Z)""")
_TOKEN = pattern(
    r"(?P<flat>[\[{(][\d\s,.-]*+[\]})])",  # a list of numbers, taken whole for speed
    r"(?P<open>[\[{(])|(?P<close>[\]})])",
    rf"(?P<string>{_STRING})",
    rf"{_COMMENT}|\.\.\.\s*\n",  # MATLAB goes on in the next line
    r"(?P<key>=>|[:=])",
    r"(?P<row>[;|])",
    r"""(?P<word>[^\s,;|:=\[\]{}()"']+)""",
)
_WORDS = {"true": True, "false": False, "null": None, **{str(n): n for n in range(256)}}
_TRIPLES = pattern(r"\s*(?: *\d+ +\d+ +\d+ *(?:\n|$)){4,}+\s*")  # MATLAB ends a row with its line
_VARIABLE = pattern(r"(\w+)[\[\]\d ]*=[^=]*$")
_OPEN_ROW = pattern(r"[\s-]*[\[{]\s*\d[\d\s,]{0,40}")
_LINE_END = pattern(r"\n")
_LAST_LINE = pattern(r"\n[\]}].*\n", r"\n(?=[\nA-Za-z=])")  # of a literal that is never closed
_LONGEST_DECLARATION = 80  # characters from a variable's name to its value
_FIRST_LOOK, _GROWTH = 2048, 8  # most literals are one grid, and a long one is scanned few times


def read(spot: Spot) -> Iterator[Found]:
    """Yield the puzzles of the literals that start in a line, taking more lines as they need."""
    text, number = spot.text, spot.number
    if _OPEN_ROW.fullmatch(text) and _OPEN_ROW.fullmatch(spot.previous.rstrip("]}, ")):
        return  # a row of a table that lost its closing bracket
    while text and (start := _start(text)) is not None:
        variable = _VARIABLE.search(text[max(start - _LONGEST_DECLARATION, 0) : start])
        text, is_whole = text[start:], True
        if (value := _json_line(text, number)) is not None:
            end = len(text)
        else:
            text, end, is_whole = _extent(text, number, spot.cursor)
            value = _parse(text[:end], number)
        found = None
        for found in search(value, number, spot.size):
            yield (
                found._replace(title=found.title or title_from(variable[1])) if variable else found
            )
        if not is_whole and (found is None or found.grid):
            yield Found(cause=CUT_SHORT, line=number)
        number += text.count("\n", 0, end)
        text = text[end : end + MAX_LINE]


def _json_line(text: str, line: int) -> object:
    """The quick way for JSON on one line, where every value has the same line number."""
    _check_brackets(text, line)
    try:
        return json.loads(text)
    except ValueError:
        return None
    except RecursionError:
        raise LimitError(limits.TOO_DEEP, line=line) from None


def _check_brackets(text: str, line: int) -> None:
    if len(text) > limits.MAX_BRACKETS and sum(map(text.count, "[{(")) > limits.MAX_BRACKETS:
        raise LimitError(limits.TOO_MANY_BRACKETS, line=line)


def _extent(text: str, number: int, cursor: Cursor) -> tuple[str, int, bool]:
    """Return the lines that a literal takes, where it ends in them, and whether it is closed."""
    if (end := _end(text, number)) is not None:
        return text, end, True
    below = list(islice(cursor.ahead(), 2))
    if below and below[0][:2] == text[:2] and all(_json_line(own, number) for own in below if own):
        return "", 0, False  # one of many JSON lines, which must not swallow the rest
    size = _FIRST_LOOK
    while True:
        more = cursor.peek(size)
        is_all = len(more) < size
        whole = f"{text}\n{more if is_all else more[: more.rfind(chr(10)) + 1]}"
        if (end := _end(whole, number)) is not None or is_all:
            # What follows a damaged literal is left for the next reader.
            last = _LINE_END.search(whole, end) if end else _LAST_LINE.search(whole, len(text))
            stop = last.end() if last else len(whole)
            cursor.skip(stop - len(text) - 1)
            return whole[: stop - 1], end or stop, end is not None
        if size + len(text) > MAX_DOCUMENT:
            raise LimitError(limits.TOO_LARGE, line=number)
        size = min(size * _GROWTH, MAX_DOCUMENT + 1 - len(text))


def _start(text: str) -> int | None:
    """Return where a literal starts in a line. `[9]` is none, nor is one row of a table."""
    if text.startswith('{"'):
        return 0
    for opening in _OPENING.finditer(plain(text[:MAX_LINE])):
        if _PUZZLE_OR_COMMENT.search(text, 0, opening.start()):
            return None
        flat = _FLAT.match(text, opening.start())
        words = re.findall(r"[^\s,;\"']+", flat[1]) if flat else []
        if not flat or len(words) >= SMALLEST**2 or _STRING_OR_KEY.search(flat[1]):
            return opening.start()
    return None


def _end(text: str, line: int) -> int | None:
    """Return the length of the literal that `text` starts with, or None if it is not closed."""
    depth = 1
    for count, match in enumerate(_TO_BRACKET.finditer(text, 1)):
        if not match[1]:
            break
        if count > 2 * limits.MAX_BRACKETS:
            raise LimitError(limits.TOO_MANY_BRACKETS, line=line)
        depth += 1 if match[1] in "[{" else -1
        if depth == 0:
            return match.end()
        if depth > MAX_DEPTH:
            raise LimitError(limits.TOO_DEEP, line=line + text.count("\n", 0, match.end()))
    return None


def _parse(text: str, line: int) -> object:
    """Return a literal as lists, dicts and strings. Brackets left open are closed at the end."""
    _check_brackets(text, line)
    frames = [_Frame(line)]
    counted = 0
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if kind in ("flat", "open") and len(frames) > MAX_DEPTH:
            raise LimitError(limits.TOO_DEEP, line=line)
        if kind == "word":
            frames[-1].items.append(_WORDS.get(word, word))
        elif kind == "key":
            frames[-1].name_next()
        elif kind == "row":
            frames[-1].row_ends[len(frames[-1].items)] = line
        elif kind == "string":
            frames[-1].items.append(_string(word, line))
        elif word == "{}":
            frames[-1].items.append({})
        elif kind == "flat" and _TRIPLES.fullmatch(word, 1, len(word) - 1):
            frames[-1].items.append([own.split() for own in word[1:-1].strip().splitlines()])
        elif kind == "flat":
            row = Items(
                _WORDS.get(own, own)
                for own in word[1:-1].replace("...", " ").replace(",", " ").split()
            )
            row.line = line
            frames[-1].items.append(row)
        elif kind == "open":
            frames.append(_Frame(line))
        elif kind == "close" and len(frames) > 1:
            frames[-2].items.append(frames.pop().value())
    while len(frames) > 1:
        frames[-2].items.append(frames.pop().value())
    return frames[0].items[0] if frames[0].items else None


def _string(quoted: str, line: int) -> str:
    content = quoted[1:-1]
    if "\\" in content:
        try:
            content = json.loads(f'"{content}"', strict=False)
        except ValueError:
            content = content.replace("\\'", "'")
    if len(content) < SMALLEST:  # a cell, which needs no line of its own
        return content
    text = Text(content)
    text.line = line
    return text


class _Frame:
    """What has been read since an opening bracket."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.items = Items()
        self.names: dict[int, str] = {}
        self.row_ends: dict[int, int] = {}  # with their lines; MATLAB has `;` and MiniZinc `|`

    def name_next(self) -> None:
        """Take the last word, which stood before `:` or `=`, as the name of the next item."""
        if self.items and isinstance(self.items[-1], str | int):
            name = str(self.items.pop())
            self.names[len(self.items)] = name

    def value(self) -> Items | Fields:
        value: Items | Fields = self.items
        if self.names:
            value = Fields()
            for place, item in enumerate(self.items):
                name = self.names.get(place, "")
                # Code may use a name twice, and neither value may be lost.
                value[f"{name}\n{place}" if name in value else name] = item
        elif self.row_ends and not any(isinstance(item, list | dict) for item in self.items):
            value = Items()
            for start, stop in pairwise(sorted({0, *self.row_ends, len(self.items)})):
                value.append(row := Items(self.items[start:stop]))
                row.line = self.row_ends.get(stop, self.line)
        value.line = self.line
        return value
