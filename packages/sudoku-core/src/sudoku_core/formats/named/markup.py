"""XML, as nested data: an element is an object of its attributes and children, or else its text."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.parsers import expat

from sudoku_core.formats import limits
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.limits import LimitError
from sudoku_core.formats.nested.trees import Fields, Items, Text, search
from sudoku_core.formats.table import Spot

_SURELY_XML = re.compile(r"(?i)\s*<(\?xml|!doctype (?!html)|opensudoku)")


def read(spot: Spot) -> Iterator[Found]:
    """Yield the puzzles of the document that a text starts with."""
    if not spot.cursor.start.startswith(spot.text.strip()[:40]) or spot.previous.strip():
        return
    rest = spot.cursor.peek(limits.MAX_DOCUMENT + 1)
    text = f"{spot.text.lstrip()}\n{rest}"
    if len(text) > limits.MAX_DOCUMENT:
        raise LimitError(limits.TOO_LARGE, line=spot.number)
    if text.count("<") > limits.MAX_BRACKETS:
        raise LimitError(limits.TOO_MANY_BRACKETS, line=spot.number)
    tree, fault = _parse(text, spot.number)
    if fault and not _SURELY_XML.match(text):
        return  # a web page or Markdown, whose lines may still be read
    spot.cursor.skip(len(rest))
    founds = list(search(tree, spot.number, spot.size, depth=-limits.MAX_DEPTH - 1))
    yield from (found for found in founds if found.grid or not fault)
    yield from [fault] if fault else ()


def each(value: object) -> list[Fields]:
    """Return the children with one tag, whether there are none, one or several."""
    return [
        own for own in (value if isinstance(value, list) else [value]) if isinstance(own, Fields)
    ]


def _parse(text: str, first_line: int) -> tuple[Fields, Found | None]:
    """Return as much of the tree as can be read, and the fault that ended it, if any."""
    # The text is decoded already, whatever its declaration says.
    parser = expat.ParserCreate("utf-8")
    opened: list[tuple[str, Fields, list[str]]] = [("", Fields(), [])]

    def line() -> int:
        return first_line + parser.CurrentLineNumber - 1

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(opened) > limits.MAX_DEPTH:
            raise LimitError(limits.TOO_DEEP, line=line())
        fields = Fields(attributes)
        fields.line = line()
        opened.append((tag.rpartition(":")[2], fields, []))

    def end(_: str) -> None:
        tag, fields, parts = opened.pop()
        value: Fields | Text = fields
        content = Text("".join(parts).strip())
        content.line = fields.line
        if not fields:
            value = content
        elif content:
            fields.setdefault("value", content)
        _add(opened[-1][1], tag, value)

    def refuse_entity(*_: object) -> None:
        raise LimitError("XML with entity declarations is refused", line=line())

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda part: opened[-1][2].append(part)
    parser.EntityDeclHandler = refuse_entity
    fault = None
    try:
        parser.Parse(text.encode("utf-8", "replace"), True)
    except expat.ExpatError as error:
        cause = f"the XML is damaged or cut short ({expat.ErrorString(error.code)})"
        fault = Found(cause=cause, line=first_line + error.lineno - 1)
        while len(opened) > 1:
            end("")
    return opened[0][1], fault


def _add(parent: Fields, tag: str, value: Fields | Text) -> None:
    if tag not in parent:
        parent[tag] = value
    elif isinstance(parent[tag], Items):
        parent[tag].append(value)
    else:
        parent[tag] = Items([parent[tag], value])
        parent[tag].line = getattr(parent[tag][0], "line", value.line)
