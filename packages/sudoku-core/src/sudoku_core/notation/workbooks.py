"""Workbooks. Each sheet is handed on as the CSV that it would be saved as."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Sequence
from typing import IO
from zipfile import ZipFile

from sudoku_core.errors import FormatError
from sudoku_core.notation.cursor import MAX_DOCUMENT, TOO_LARGE

_MOST_CELLS = 4_000_000  # from a sheet's corner to its last value
_MARGIN = 2  # a grid's first or last rows and columns may be empty
_WIDEST_GRIDS = 30  # columns of three 9x9 grids; a wider sheet is a list, with a cell a column
# The library gives a blank for all these, so each is made text first.
_AS_TEXT = (
    (rb' t="e"', b' t="str"'),  # an error such as #N/A
    (rb' office:string-value=""', b""),
    (  # a formula that no spreadsheet has worked out
        rb'(<c r="\w+")(?: s="\d+"| t="n")*>\s*<f\b[^<]*(?:</f>)?\s*(?:<v ?/>|<v></v>)?\s*</c>',
        rb'\1 t="str"><v>#UNCALCULATED!</v></c>',
    ),
    (
        rb'(<c r="[A-Z]\d{1,3}") s="\d+"(?: t="n")? ?(?:/>|></c>)',
        rb'\1 t="str"><v>|</v></c>',
    ),  # a border
)
# The records of an .xls for an error, typed in or from a formula. These become blanks too.
_XLS_ERROR = rb"(?s)\x05\x02\x08\0.{6}[\0-\x2b]\x01|\x06\0.{8}\x02\0[\0-\x2b]\0\0\0\xff\xff"
# A script may leave out what says which parts are the workbook and its sheets.
_ROOT = '<Relationship Type="/relationships/officeDocument" Target="xl/workbook.xml"/>'
_UNTYPED = rb"<Relationship (?![^>]*Type=)", b'<Relationship Type="/relationships/worksheet" '


def sheets_in(source: ZipFile | IO[bytes]) -> list[tuple[str, str]]:
    """Return the name and the text of each sheet that has anything on it."""
    from python_calamine import load_workbook

    stream = _prepared(source) if isinstance(source, ZipFile) else source
    if stream is source and re.search(_XLS_ERROR, stream.read()):
        raise FormatError("a cell holds an error such as #N/A; mend it, or save the file as .xlsx")
    stream.seek(0)
    try:
        book = load_workbook(stream)
        pages = [(own, book.get_sheet_by_name(own).to_python(False)) for own in book.sheet_names]
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the library is no Exception
        raise FormatError(f"the workbook is damaged or locked ({error!s:.80})") from None
    return [(name, text) for name, rows in pages if (text := _as_csv(rows))]


def _prepared(archive: ZipFile) -> IO[bytes]:
    """Return a copy of an .xlsx or .ods in which the library passes over no cell."""
    with ZipFile(stream := io.BytesIO(), "w") as copy:
        for name in dict.fromkeys(archive.namelist()):
            content = archive.read(name)
            if name == "content.xml" or b"sheetData" in content:
                for hidden, text in _AS_TEXT:
                    content = re.sub(hidden, text, content)
                if _extent(content) > _MOST_CELLS:
                    raise FormatError(f"a sheet spans more than the limit of {_MOST_CELLS:,} cells")
            copy.writestr(name, re.sub(*_UNTYPED, content) if name.endswith(".rels") else content)
        if "_rels/.rels" not in copy.namelist():
            copy.writestr("_rels/.rels", f"<Relationships>{_ROOT}</Relationships>")
    return stream


def _extent(xml: bytes) -> int:
    """Return about how many cells lie between a corner and the last value, as all take memory."""
    if b"sheetData" in xml:
        places = re.findall(rb"""\sr=["']([A-Za-z]*)(\d{1,9})["'][^>]*(?<!/)>""", xml)
        letters = max((own for own, _ in places), key=lambda own: (len(own), own), default=b"")
        width = sum(26**at * (letter & 31) for at, letter in enumerate(letters[:9][::-1]))
        return max(width, 1) * max((int(row) for _, row in places), default=0)
    extent = 0
    for table in re.split(rb"<[\w:]*\btable ", xml):
        rows = re.split(rb"<[\w:]*table-row\b", b"".join(table.rpartition(b"value-type")[:2]))
        used = (row[: row.rfind(b"value-type") + 1] for row in rows)
        width = max(row.count(b"table-cell") // 2 + 1 + _repeats(b"columns", row) for row in used)
        extent += width * sum(1 + _repeats(b"rows", row) for row in rows)
    return extent


def _repeats(axis: bytes, xml: bytes) -> int:
    return sum(map(int, re.findall(axis + rb"""-repeated=["'](\d{1,12})""", xml)))


def _as_csv(rows: Sequence[Sequence[object]]) -> str:
    """Return a line for each row of the sheet, so that a message's line is that row."""
    values = (((r, c), own) for r, row in enumerate(rows) for c, own in enumerate(row) if own != "")
    sheet = {place: re.sub(r"^\|$|(?<=\d)\.0$", "", str(value)) for place, value in values}
    if not (filled := [place for place, text in sheet.items() if text]):
        return ""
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
