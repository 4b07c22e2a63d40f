"""A parser for JSON and for the array literals of programs. It evaluates nothing.

`json` alone would do neither: it gives no line numbers, and knows no `{{5, 3}}` or `None`.
"""

from __future__ import annotations

import json
import re

from sudoku_core.errors import FormatError
from sudoku_core.formats.cells import plain
from sudoku_core.formats.limits import MAX_DEPTH, MAX_LINE, TOO_DEEP

_STRING = r""""(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'"""
_COMMENT = r"(?://|\#)[^\n]*|/\*(?:[^*]|\*(?!/)){0,2000}+\*/"
_OPENING = re.compile(r"""[\[{](?=\s*+(?:$|[\[{("'#/]|(?:-?[\d._]++|None|null)[,\s]|\w++:))""")
_FLAT = re.compile(r"[\[{]([^\[\]{}()]{0,200})[\]}]")
_PUZZLE_OR_COMMENT = re.compile(r"[\d.*_-]{16}|#|(?<!:)//")
# Everything up to the next bracket that matters; innermost lists are passed over whole.
_TO_BRACKET = re.compile(
    rf"""(?:[^\[\]{{}}"'/\#]++|\[[^\[\]{{}}"'/\#]*+\]|{_STRING}|{_COMMENT}|["'/\#])*+(.|\Z)"""
)
_TOKEN = re.compile(
    rf"""(?P<flat>[\[{{(][\d\s,.-]*+[\]}})])|(?P<open>[\[{{(])|(?P<close>[\]}})])"""
    rf"""|(?P<string>{_STRING})|{_COMMENT}|(?P<key>[:=])|(?P<word>[^\s,;:=\[\]{{}}()"']+)"""
)


class Items(list[object]):
    """A list that knows its line."""

    __slots__ = ("line",)
    line: int


class Fields(dict[str, object]):
    """An object that knows its line."""

    __slots__ = ("line",)
    line: int


class Text(str):
    """A string that knows its line."""

    line: int


def literal_start(text: str) -> int | None:
    """Return where a literal starts in a line. `[9]` is none, nor is one row of a table."""
    for opening in _OPENING.finditer(plain(text[:MAX_LINE])):
        if _PUZZLE_OR_COMMENT.search(text, 0, opening.start()):
            return None
        flat = _FLAT.match(text, opening.start())
        words = re.findall(r"[^\s,;\"']+", flat[1]) if flat else []
        if not flat or len(words) >= 16 or re.search(r"""["'][\d.*_ -]{4,}["']|["']:""", flat[1]):
            return opening.start()
    return None


def literal_end(text: str, line: int) -> int | None:
    """Return the length of the literal that `text` starts with, or None if it is not closed."""
    depth = 1
    for match in _TO_BRACKET.finditer(text, 1):
        if not match[1]:
            break
        depth += 1 if match[1] in "[{" else -1
        if depth == 0:
            return match.end()
        if depth > MAX_DEPTH:
            raise FormatError(TOO_DEEP, line=line + text.count("\n", 0, match.end()))
    return None


def parse_literal(text: str, line: int) -> object:
    """Return a literal as lists, dicts and strings. Brackets left open are closed at the end."""
    frames = [_Frame(line)]
    counted = 0
    for token in _TOKEN.finditer(text):
        kind, word = token.lastgroup, token[0]
        line += text.count("\n", counted, token.start())
        counted = token.start()
        if kind in ("flat", "open") and len(frames) > MAX_DEPTH:
            raise FormatError(TOO_DEEP, line=line)
        if kind == "word":
            frames[-1].items.append(word)
        elif kind == "key":
            frames[-1].name_next()
        elif kind == "string":
            frames[-1].items.append(_string(word, line))
        elif kind == "flat":
            row = Items(word[1:-1].replace(",", " ").split())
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
    if len(content) < 4:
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

    def name_next(self) -> None:
        """Take the last word, which stood before `:` or `=`, as the name of the next item."""
        if self.items and isinstance(self.items[-1], str):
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
        value.line = self.line
        return value
