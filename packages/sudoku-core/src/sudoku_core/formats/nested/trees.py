"""Puzzles in nested data, at any depth and under any key. JSON, code and XML all come to this."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter
from typing import Any

from sudoku_core.formats import table
from sudoku_core.formats.grids import names
from sudoku_core.formats.grids.cells import (
    from_line,
    from_rows,
    is_cell,
    is_large,
    plain,
    size_for,
    usual,
)
from sudoku_core.formats.grids.companions import TAKEN_FOR_PROGRESS, is_mask, join, with_progress
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.limits import MAX_DEPTH, MAX_INFLATED, TOO_DEEP, LimitError
from sudoku_core.formats.nested.sparse import cell_text, mask_from, read_placed
from sudoku_core.formats.record import Block, found_in
from sudoku_core.formats.sources.decoding import Cursor
from sudoku_core.formats.text import read_text
from sudoku_core.formats.text.lines import LineKind, classify
from sudoku_core.grid import Grid
from sudoku_core.shape import SIZES

CUT_SHORT = "the bracket that opens here is never closed; is the text cut short?"
_PLAIN_NAME = re.compile(r"(?i)|data|(row|line|cell|value|grid|board)s?")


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


def title_from(name: str) -> str:
    """Return the name of a key or a variable, if it says more than that a grid is there."""
    return "" if name.lower() in names.PUZZLE_NAMES or _PLAIN_NAME.fullmatch(name) else name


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
        founds = table.read_object(value) or _in_fields(value, line, size, depth)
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
    if len(text) == 81 and not text.strip(".0123456789"):
        return [from_line(text, size)]
    if not 8 <= len(text) <= MAX_INFLATED or not re.search(r"\d|\.{8}", text):
        return []
    founds = []
    for item in read_text(Cursor([text, "\n"]), "", size):
        founds += (
            [found_in(item, at) for at in range(len(item))] if isinstance(item, Block) else [item]
        )
    return [found._replace(line=0, tie=Tie.TABLE) for found in founds]


def _in_fields(fields: Mapping[str, Any], line: int, size: int | None, depth: int) -> list[Found]:
    """Read an object. Beside a puzzle, other grids may be its solution, mask or progress."""
    keys = {key: key.partition("\n")[0] for key in fields}
    lower = {name.lower(): fields[key] for key, name in keys.items()}
    titles = (lower.get(name) for name in names.TITLE_NAMES)
    title = next((str(own) for own in titles if isinstance(own, str | int)), "")
    if "puzzle" in lower and not lower["puzzle"] and any(map(names.SOLUTION.search, lower)):
        return [from_line("", size)._replace(title=title)]
    kept: list[Found] = []
    is_named, unread = False, []
    for rank, key in sorted(((_rank(name), key) for key, name in keys.items()), key=itemgetter(0)):
        name, value = keys[key], fields[key]
        is_solved = rank == _LAST_RESORT and kept and not (kept[0].grid and is_mask(kept[0].grid))
        if is_solved or name.lower() in names.TITLE_NAMES or names.NOTES.search(name):
            continue
        founds = [*search(value, line, size, depth + 1)]
        if rank == 0 and not founds and isinstance(value, str) and len(value) in (16, 36, 81):
            founds = [from_line(plain(value), size)]
        if is_named and len(kept) == len(founds) == 1 and founds[0].grid == kept[0].grid:
            continue  # a game with no entries yet
        if len(kept) == len(founds) == 1 and (
            joined := _joined(kept[0], founds[0], name, is_named)
        ):
            kept = [joined]
        elif names.RULES.fullmatch(name) and (kept or not any(own.grid for own in founds)):
            unread += [name] * bool(value)
        elif not (kept and rank == _PROGRESS and len(founds) == 1):
            if is_named:  # beside a puzzle that is called so, only another puzzle counts
                founds = [own for own in founds if rank < _OTHER or _is_puzzle(own.grid)]
            is_named = is_named or (bool(founds) and rank < _OTHER)
            is_sure = rank < _OTHER and isinstance(value, str)
            for own in founds:
                tie = Tie.APART if is_sure else own.tie
                own_title = own.title if own.title and not title else title or title_from(name)
                kept.append(own._replace(title=own_title, tie=tie))
    for key, name in keys.items():
        if len(kept) == 1 and kept[0].grid and not kept[0].placed and names.MASK.fullmatch(name):
            mask = Found(mask_from(fields[key], kept[0].grid), title=name)
            kept = [join(kept[0], mask) or kept[0]]
    return [own.noting(names.rules_unread(unread)) for own in kept] if unread else kept


_OTHER, _PROGRESS, _LAST_RESORT = range(len(names.PUZZLE_NAMES), len(names.PUZZLE_NAMES) + 3)


@lru_cache(maxsize=256)
def _rank(name: str) -> int:
    """Return how sure a key is to hold the givens; 0 is surest."""
    if name.lower() in names.PUZZLE_NAMES:
        return names.PUZZLE_NAMES.index(name.lower())
    if names.SOLUTION.search(name):
        return _LAST_RESORT
    return _PROGRESS if names.PROGRESS.search(name) or names.RULES.fullmatch(name) else _OTHER


def _is_puzzle(grid: Grid | None) -> bool:
    return bool(grid and 0 < grid.filled < len(grid.cells) and not is_mask(grid))


def _joined(puzzle: Found, other: Found, name: str, is_named: bool) -> Found | None:
    if joined := join(puzzle, other._replace(title=name)):
        return joined._replace(title=puzzle.title)
    saved = with_progress(puzzle, other)
    is_sure = is_named or names.PROGRESS.search(f"{puzzle.title} {name}")
    return saved.noting("" if is_sure else TAKEN_FOR_PROGRESS) if saved else None


def _as_grid(items: Sequence[Any], line: int, size: int | None) -> Found | None:
    """Return the grid that a list is: flat, in rows or cell by cell. None if it is no grid."""
    if not 2 <= len(items) <= 625:
        return None
    if placed := read_placed(items, size):
        return placed
    if _is_cells(cells := _cells(items)) and len(cells) >= 16:
        found = _with_entries(from_line(cells, size), items)
        return found if found.grid or len(cells) > 36 else None
    rows = [_row(item) for item in items]
    width = usual(map(len, rows))
    if sum(map(_is_cells, rows)) <= len(rows) / 2 or not 4 <= width <= 25:
        return None
    is_small = all(size_for(row) == 4 and all(map(is_cell, row)) for row in rows)
    if (width == 16 and is_small and size != 16) or (
        not {width, len(rows)} & {*SIZES, size} and width != len(rows)
    ):
        return None  # whole puzzles, or other data
    found = from_rows(rows, [getattr(item, "line", line) for item in items], size)
    return _with_entries(found, [cell for item in items if isinstance(item, list) for cell in item])


def _with_entries(found: Found, items: Sequence[Any]) -> Found:
    if not (found.grid and len(items) == len(found.grid.cells) and isinstance(items[0], dict)):
        return found
    placed = from_line(
        [cell_text(item, entries=True) or "" for item in items], found.grid.shape.size
    )
    return found._replace(placed=placed.grid)


def _is_cells(row: Sequence[str]) -> bool:
    return sum(is_cell(cell) or is_large(cell) for cell in row) > len(row) * 0.7


def _row(item: object) -> tuple[str, ...]:
    if isinstance(item, dict):  # an element of XML, with its cells or its text inside
        inner = [own for own in item.values() if isinstance(own, list)]
        item = inner[0] if len(inner) == 1 else item.get("value", item.get("data"))
    if isinstance(item, list):
        return _cells(item)
    if not isinstance(item, str) or len(item) > 200:
        return ()
    if len(item) in SIZES and not item.strip(" 123456789"):
        return tuple(item.replace(" ", "."))
    return classify(0, item).cells if classify(0, item).kind is not LineKind.PROSE else ()


def _cells(items: Sequence[Any]) -> tuple[str, ...]:
    """Return the text of each item, or nothing if the items are no cells."""
    cells = [cell_text(item) for item in items[:626]]
    return () if None in cells else tuple(map(str, cells))
