"""Workbooks in .xlsx and .ods. Each sheet is handed on as the CSV that it would be saved as."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Callable, Iterator
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from sudoku_core.errors import FormatError
from sudoku_core.formats.limits import MAX_DOCUMENT, MAX_SHEET_CELLS, TOO_LARGE
from sudoku_core.formats.sources.files import File

Parts = Callable[[str], Iterator[bytes]]
Sheet = dict[tuple[int, int], str]  # by row and column, from 0; a cell with a border may be empty

_MARGIN = 2  # a grid's first or last rows and columns may be empty
_WIDEST_GRIDS = 30  # columns of three 9x9 grids; a wider sheet is a list, with a cell a column
_TOO_MANY_CELLS = f"a sheet has more than the limit of {MAX_SHEET_CELLS:,} cells"


def read(file: File, names: list[str], parts: Parts) -> Iterator[File]:
    """Yield each sheet that has anything on it."""
    try:
        for name, sheet in _xlsx(names, parts) if "xl/workbook.xml" in names else _ods(parts):
            if any(sheet.values()):
                text = _as_csv(sheet).encode()
                file.budget.spend(len(text))
                yield file.member(name, iter([text]))
    except (ParseError, LookupError) as error:
        raise FormatError(f"the workbook is damaged ({error})") from None


def _xlsx(names: list[str], parts: Parts) -> Iterator[tuple[str, Sheet]]:
    shared = "xl/sharedStrings.xml"
    strings = [_text(item) for item in _elements(parts(shared), "si")] if shared in names else []
    links = _elements(parts("xl/_rels/workbook.xml.rels"), "Relationship")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheets = [_attributes(own) for own in _elements(parts("xl/workbook.xml"), "sheet")]
    for about in sheets:
        target = targets[about["id"]]
        path = target[1:] if target.startswith("/") else f"xl/{target}"
        sheet: Sheet = {}
        row = -1
        for line in _elements(parts(path), "row"):
            row, col = int(line.get("r", row + 2)) - 1, -1
            for cell in line:
                col = _column(cell.get("r", "")) if "r" in cell.attrib else col + 1
                value = cell.findtext("{*}v") or _text(cell)
                sheet[row, col] = strings[int(value)] if value and cell.get("t") == "s" else value
            if len(sheet) > MAX_SHEET_CELLS:
                raise FormatError(_TOO_MANY_CELLS)
        yield about.get("name", ""), sheet


def _ods(parts: Parts) -> Iterator[tuple[str, Sheet]]:
    sheet: Sheet = {}
    row = 0
    for element in _elements(parts("content.xml"), "table-row", "table"):
        about = _attributes(element)
        if element.tag.endswith("}table"):
            yield about.get("name", ""), sheet
            sheet, row = {}, 0
            continue
        rows, col = range(row, row + int(about.get("number-rows-repeated", 1))), 0
        for cell in element:
            own = _attributes(cell)
            cols = range(col, col + int(own.get("number-columns-repeated", 1)))
            text = " ".join("".join(part.itertext()) for part in cell.findall("{*}p"))
            if text := text or own.get("value", ""):
                if len(sheet) + len(rows) * len(cols) > MAX_SHEET_CELLS:
                    raise FormatError(_TOO_MANY_CELLS)
                sheet.update(dict.fromkeys(((r, c) for r in rows for c in cols), text))
            col = cols.stop
        row = rows.stop


def _as_csv(sheet: Sheet) -> str:
    """Return a line for each row of the sheet, so that a message's line is that row."""
    filled = [place for place, text in sheet.items() if text]
    left = max(min(col for _, col in filled) - _MARGIN, 0)
    right = max(col for _, col in filled) + 1
    right += _MARGIN * (right - left < _WIDEST_GRIDS)
    near = {row + step for row, _ in filled for step in range(-_MARGIN, _MARGIN + 1)}
    if len(sheet) - len(filled) >= len(filled):  # the blanks have borders, which show the edges
        near &= {row for row, _ in sheet}
        left = max(left, min(col for _, col in sheet))
        right = min(right, max(col for _, col in sheet) + 1)
    if max(near) + len(near) * (right - left) + sum(map(len, sheet.values())) > MAX_DOCUMENT:
        raise FormatError(TOO_LARGE)
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for row in range(max(near) + 1):
        cells = (sheet.get((row, col), "") for col in (range(left, right) if row in near else ()))
        writer.writerow(re.sub(r"[\r\n]", " ", cell) for cell in cells)
    return text.getvalue()


def _elements(pieces: Iterator[bytes], *tags: str) -> Iterator[Element]:
    """Yield the elements with these tags as each ends, and then forget it."""
    parser: XMLPullParser[Element] = XMLPullParser(["end"])
    last = b""
    for piece in pieces:
        if b"<!ENTITY" in (last[-20:] + piece).replace(b"\0", b""):
            raise FormatError("XML with entity declarations is refused")
        parser.feed(last := piece)
        for *_, element in parser.read_events():
            if isinstance(element, Element) and element.tag.rpartition("}")[2] in tags:
                yield element
                element.clear()
    parser.close()


def _attributes(element: Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in element.items()}


def _text(element: Element) -> str:
    return "".join(part.text or "" for part in element.iterfind(".//{*}t"))


def _column(reference: str) -> int:
    """Return 0 for A1, and 26 for AA1."""
    number = 0
    for letter in reference.rstrip("0123456789")[:3]:
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
