"""Puzzles in nested data, at any depth and under any key. JSON, code and XML all come to this."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.formats import table
from sudoku_core.formats.grids.cells import (
    WIDEST,
    Cells,
    from_line,
    from_rows,
    is_bare,
    is_cell,
    is_large,
    size_for,
    usual,
)
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.limits import MAX_DEPTH, MAX_INFLATED, TOO_DEEP, LimitError
from sudoku_core.formats.nested.objects import read_fields
from sudoku_core.formats.nested.sparse import cell_text, read_placed
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.record import founds_in
from sudoku_core.formats.sources.decoding import Cursor
from sudoku_core.formats.text import read_text
from sudoku_core.formats.text.lines import classify

CUT_SHORT = "the bracket that opens here is never closed; is the text cut short?"
_MAY_HOLD_CELLS = pattern(r"(?s)(?=.{8}).*?(\d|\.{8})")  # the shortest puzzle is a 4x4's Solo ID
_CELL_ITEMS = 0.7  # the share of a row's items that are cells; one in four may be a slip
_LONGEST_ROW = 8 * WIDEST  # characters, with quotes and borders


class Items(list[Any]):
    """A list that knows its line."""

    __slots__ = ("line",)
    line: int


class Fields(dict[str, Any]):
    """An object that knows its line."""

    __slots__ = ("line",)
    line: int


class Text(str):
    """A string that knows its line."""

    line: int


def search(value: object, line: int, size: int | None, depth: int = 1) -> Iterator[Found]:
    """Yield the puzzles and the faults in a value."""
    line = getattr(value, "line", line)
    if isinstance(value, str):
        founds = _in_text(value, size)
    elif not isinstance(value, list | dict):
        return
    elif depth > MAX_DEPTH:
        raise LimitError(TOO_DEEP, line=line)
    elif isinstance(value, dict):
        founds = table.read_object(value) or read_fields(
            value, size, lambda own: search(own, line, size, depth + 1)
        )
    elif found := _as_grid(value, line, size):
        # Where a bracket was left open, the grids that follow have ended up among the rows.
        inner = [item for item in value if not _row(item)] if found.cause else []
        strays = [own for item in inner for own in search(item, line, size, depth + 1)]
        founds = [Found(cause=CUT_SHORT), *strays] if strays else [found]
    else:
        for item in value:
            yield from search(item, line, size, depth + 1)
        return
    yield from (found if found.line else found._replace(line=line) for found in founds)


def _in_text(text: str, size: int | None) -> list[Found]:
    """Read a string as a text of its own."""
    if is_bare(text):
        return [from_line(text, size)]
    if len(text) > MAX_INFLATED or not _MAY_HOLD_CELLS.match(text):
        return []
    items = read_text(Cursor([text, "\n"]), "", size)
    return [found._replace(line=0, tie=Tie.TABLE) for item in items for found in founds_in(item)]


def _as_grid(items: Sequence[Any], line: int, size: int | None) -> Found | None:
    """Return the grid that a list is: flat, in rows or cell by cell. None if it is no grid."""
    if not 2 <= len(items) <= WIDEST**2:
        return None
    if placed := read_placed(items, size):
        return placed
    if _is_cells(cells := _cells(items)) and len(cells) >= SMALLEST**2:
        found = _with_entries(from_line(cells, size), items)
        return found if found.grid or len(cells) > 6**2 else None  # a shorter list is other data
    rows = [_row(item) for item in items]
    width = usual(map(len, rows))
    if sum(map(_is_cells, rows)) <= len(rows) / 2 or not SMALLEST <= width <= WIDEST:
        return None
    is_small = all(size_for(row) == SMALLEST and all(map(is_cell, row)) for row in rows)
    if is_small and width == SMALLEST**2 != size:
        return None  # each is a whole 4x4
    if width != len(rows) and {width, len(rows)}.isdisjoint([*SIZES, size]):
        return None  # other data
    found = from_rows(rows, [getattr(item, "line", line) for item in items], size)
    return _with_entries(found, [cell for item in items if isinstance(item, list) for cell in item])


def _with_entries(found: Found, items: Sequence[Any]) -> Found:
    if not (found.grid and len(items) == len(found.grid.cells) and isinstance(items[0], dict)):
        return found
    cells = [cell_text(item, entries=True) or "" for item in items]
    return found._replace(placed=from_line(cells, found.grid.shape.size).grid)


def _is_cells(row: Sequence[str]) -> bool:
    return sum(is_cell(cell) or is_large(cell) for cell in row) > _CELL_ITEMS * len(row)


def _row(item: object) -> Cells:
    if isinstance(item, dict):  # an element of XML, with its cells or its text inside
        inner = [own for own in item.values() if isinstance(own, list)]
        item = inner[0] if len(inner) == 1 else item.get("value", item.get("data"))
    if isinstance(item, list):
        return _cells(item)
    if not isinstance(item, str) or len(item) > _LONGEST_ROW:
        return ()
    if len(item) in SIZES and not item.strip(" 123456789"):
        return tuple(item.replace(" ", "."))
    return classify(0, item).cells


def _cells(items: Sequence[Any]) -> Cells:
    """Return the text of each item, or nothing if the items are no cells."""
    cells = [cell_text(item) for item in items[: WIDEST**2 + 1]]
    return () if None in cells else tuple(map(str, cells))
