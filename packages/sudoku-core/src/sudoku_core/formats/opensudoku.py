"""OpenSudoku's XML: collections to import, and exports with games in progress."""

from __future__ import annotations

import re
from collections.abc import Iterator
from xml.parsers import expat

from sudoku_core.errors import FormatError
from sudoku_core.formats.cells import miscounted, plain
from sudoku_core.formats.decoding import Cursor
from sudoku_core.formats.finding import Finding, from_cells
from sudoku_core.formats.limits import MAX_DEPTH, MAX_DOCUMENT, TOO_DEEP, TOO_LARGE
from sudoku_core.formats.styles import UNNAMED_COLLECTION

_PIECE = 1 << 16
_SAVED_GAME = re.compile(r"version: *\d+\s*(.*)", re.DOTALL)


def read_xml(number: int, first_line: str, cursor: Cursor) -> Iterator[Finding]:
    """Yield each game of the document that starts with `first_line`."""
    text = f"{first_line.lstrip()}\n{cursor.peek(MAX_DOCUMENT + 1)}"
    if len(text) > MAX_DOCUMENT:
        raise FormatError(TOO_LARGE, line=number)
    games = _Games(number)
    fault = None
    for start in range(0, len(text), _PIECE):
        try:
            games.parser.Parse(text[start : start + _PIECE], start + _PIECE >= len(text))
        except expat.ExpatError as error:
            cause = f"the XML is damaged or cut short ({expat.ErrorString(error.code)})"
            fault = FormatError(cause, line=number + error.lineno - 1)
        except FormatError as error:
            fault = error
        yield from games.found
        games.found.clear()
        if fault:
            raise fault


class _Games:
    """Collects games as the parser meets them."""

    def __init__(self, first_line: int) -> None:
        self.found: list[Finding] = []
        self._first_line = first_line
        self._open: list[str] = []
        self._collection = ""
        # The text is decoded already, whatever its declaration says.
        self.parser = expat.ParserCreate("utf-8")
        self.parser.buffer_text = True
        self.parser.StartElementHandler = self._start
        self.parser.EndElementHandler = lambda _: self._open.pop()
        self.parser.CharacterDataHandler = self._text
        self.parser.EntityDeclHandler = self._refuse_entity

    def _line(self) -> int:
        return self._first_line + self.parser.CurrentLineNumber - 1

    def _refuse_entity(self, *_: object) -> None:
        raise FormatError("XML with entity declarations is refused", line=self._line())

    def _text(self, text: str) -> None:
        if self._open[1:] == ["name"]:
            self._collection = (self._collection + text)[:200]

    def _start(self, element: str, attributes: dict[str, str]) -> None:
        self._open.append(element.rpartition(":")[2])
        if len(self._open) > MAX_DEPTH:
            raise FormatError(TOO_DEEP, line=self._line())
        if self._open[-1] == "folder":
            self._collection = attributes.get("name", "")
        elif self._open[-1] == "game":
            collection = " ".join(self._collection.split())
            title = attributes.get("note") or collection * (collection != UNNAMED_COLLECTION)
            finding = _read_game(plain(attributes.get("data", "")).strip(), self._line())
            self.found.append(finding._replace(title=title, apart=True))


def _read_game(data: str, line: int) -> Finding:
    cells = list(data)
    if saved := _SAVED_GAME.fullmatch(data):
        # Each cell is value|notes|editable|, and later versions have a second kind of notes.
        fields = saved[1].removesuffix("|").split("|")
        step = 4 if len(fields) == 4 * 81 else 3
        flags = fields[step - 1 :: step]
        if len(fields) % step or not {*flags} <= {"0", "1"}:
            return Finding(line, cause="the saved game is not in the form value|notes|editable|")
        cells = [
            value if flag == "0" else "0" for value, flag in zip(fields[::step], flags, strict=True)
        ]
    return (
        from_cells(cells, [line])
        if len(cells) == 81
        else Finding(line, cause=miscounted(len(cells)))
    )
