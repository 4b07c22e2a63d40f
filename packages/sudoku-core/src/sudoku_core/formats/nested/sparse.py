"""Cells that are objects with flags, and grids that list only some cells, each with its place."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Any

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.formats.grids.cells import is_cell, plain, value_of
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.patterns import pattern
from sudoku_core.grid import Grid

Triple = tuple[int, int, int]

FEWEST_PLACED = 4  # no puzzle has fewer givens
_DISTINCT = 0.9  # the share of triples with a place of their own, allowing for slips
_VALUE = pattern(r"(?i)value|val|v|digit|number|num|n")
_GIVEN = pattern(
    r"(?i)(is_?)?(given|fixed|locked|read_?only|initial|original|clue|pre_?filled|preset)"
)
_OPEN = pattern(r"(?i)(is_?)?(editable|mutable|modifiable|changeable)")
_ROW = pattern(r"(?i)rows?|r|y|i+")
_COLUMN = pattern(r"(?i)col(umn)?s?|c|x|j+")
_KIND = pattern(r"(?i)type|kind|state|source")
_ENTRY = pattern(r"(?i)user|player|entry|guess")
_MARKS = pattern(r"(?i)earmarks|notes|candidates|pencil_?marks|marks")


def cell_text(item: object, *, entries: bool = False) -> str | None:
    """Return what a cell holds, or None if it is no cell. An entry is a blank unless asked for."""
    if isinstance(item, dict):
        # An empty cell may have no value, but then it has little more than a flag.
        if not any(map(_VALUE.fullmatch, item)) and (len(item) > 3 or _flag(item) is None):
            return None
        item = _field(item, _VALUE) if entries or _flag(item) is not False else None
    if isinstance(item, list | dict):
        return None
    text = plain(str(item)).strip()
    return text[0] if text[1:] == "." and text[0].isdigit() else text  # NumPy prints 5.


def in_order(names: Sequence[str]) -> list[int]:
    """Return where three names have the row, the column and the digit; nothing if they do not."""
    places = [at for own in (_ROW, _COLUMN) for at, name in enumerate(names) if own.fullmatch(name)]
    return [*places, *{0, 1, 2} - {*places}] if (len(names), len(places)) == (3, 2) else []


def read_placed(items: Sequence[Any], size: int | None) -> Found | None:
    """Return the grid for a list of cells with their places; None if it is another kind of list."""
    if len(items) < FEWEST_PLACED or not _triple(items[0]):
        return None
    triples = [triple for item in items if (triple := _triple(item))]
    if len(triples) < len(items):
        return None
    if not isinstance(items[0], dict):
        is_distinct = len({triple[:2] for triple in triples}) > _DISTINCT * len(triples)
        return from_triples(triples, size) if is_distinct else None  # or else the rows of boxes
    base = 0 if "position" in items[0] else None  # GNOME Sudoku's
    placed = from_triples(triples, size, base)
    if placed.grid is None:
        return placed
    first = int(base is None and _base(triples, placed.grid.shape.size) != 0)
    givens, marks = placed.grid, dict[Cell, frozenset[int]]()
    for item, (row, col, _) in zip(items, triples, strict=True):
        cell = Cell(row - first, col - first)
        givens = givens.place(*cell, 0) if _flag(item) is False else givens
        if isinstance(listed := _field(item, _MARKS), list):
            marks[cell] = frozenset(d for d in givens.shape.digits if d in listed)
    candidates = tuple(marks.get(cell, frozenset()) for cell in givens.shape.cells)
    return placed._replace(grid=givens, placed=placed.grid, candidates=candidates * any(candidates))


def mask_from(places: object, grid: Grid) -> Grid | None:
    """Return the mask for a list of cells, each an index or a row and a column, counted from 0."""
    side, marked = grid.shape.size, set[int]()
    for place in places if isinstance(places, list) else ():
        pair = [_field(place, _ROW), _field(place, _COLUMN)] if isinstance(place, dict) else place
        numbers = [int(own) for own in re.findall(r"\d{1,3}", str(pair)[:20])]
        if len(numbers) not in (1, 2):
            return None
        marked.add(numbers[0] if len(numbers) == 1 else numbers[0] * side + numbers[1])
    mask = grid.with_cells(index in marked for index in range(side**2))
    return mask if mask.filled == len(marked) > side else None


def from_triples(triples: Sequence[Triple], size: int | None, base: int | None = None) -> Found:
    """Return the grid for rows, columns and digits. Places count from `base`, which is 0 or 1."""
    highest = max(map(max, triples))
    side = size or next((side for side in (*SIZES, 12) if side >= highest), 16)
    base = _base(triples, side) if base is None else base
    digits: dict[Cell, int] = {}
    for row, col, digit in triples:
        cell = Cell(row - (base != 0), col - (base != 0))
        if not (0 <= min(cell) <= max(cell) < side and digit <= side):
            return Found(cause=f"the triple {row} {col} {digit} does not fit a {side}x{side} grid")
        if digits.setdefault(cell, digit) != digit:
            return Found(cause=f"{cell} is given as both {digits[cell]} and {digit}")
    shape = Shape.of_size(side)
    notice = "rows and columns were taken to count from 1" * (base is None)
    return Found(Grid([digits.get(cell, 0) for cell in shape.cells], shape), notice=notice)


def _base(triples: Sequence[Triple], side: int) -> int | None:
    places = {place for triple in triples for place in triple[:2]}
    return 0 if 0 in places else 1 if side in places else None


def _triple(item: object) -> Triple | None:
    if isinstance(item, dict):
        place = item.get("position") or item.get("pos") or item
        if place is item and str(index := item.get("index", item.get("idx"))).isdecimal():
            place = list(divmod(int(str(index)[:3]), 9)) if _field(item, _ROW) is None else place
        if isinstance(place, dict):
            place = [_field(place, _ROW), _field(place, _COLUMN)]
        text = cell_text(item, entries=True) if isinstance(place, list) else None
        item = [*place, value_of(text) if is_cell(text) else text] if text is not None else None
    if not isinstance(item, list) or len(item) != 3:
        return None
    numbers = [int(own) for own in map(str, item) if own.isdecimal() and len(own) < 3]
    return (numbers[0], numbers[1], numbers[2]) if len(numbers) == 3 else None


def _field(fields: Mapping[str, Any], name: re.Pattern[str]) -> Any:
    return next((value for key, value in fields.items() if name.fullmatch(key)), None)


def _flag(fields: Mapping[str, Any]) -> bool | None:
    """Say whether a cell is given, if it has a flag for that."""
    for name, meaning in ((_GIVEN, True), (_OPEN, False)):
        if (flag := _field(fields, name)) is not None:
            return (str(flag).lower() not in ("false", "0", "no")) == meaning
    kind = str(_field(fields, _KIND) or "")
    return True if _GIVEN.fullmatch(kind) else False if _ENTRY.search(kind) else None
