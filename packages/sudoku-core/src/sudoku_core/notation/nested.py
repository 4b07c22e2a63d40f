"""Puzzles in nested data, at any depth and under any key. JSON, code, XML and CSV all come to this.

Only a value that is wholly understood becomes a grid. Any other is a statement about the puzzle
beside it, which `names` reads as a rule, as an unread rule or as no rule.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice, product
from typing import Any, Self

from sudoku_core import links
from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import companions, grids, names, pattern, places
from sudoku_core.notation.found import BARE, Found, Tie, each_found
from sudoku_core.notation.grids import Cells
from sudoku_core.notation.lines import Cursor, check_depth, classify, reported
from sudoku_core.notation.names import Holds, holds_of

CUT_SHORT = "the bracket that opens here is never closed; is the text cut short?"

_ONLY_A_SOLUTION = "the data holds a full grid, but its puzzle is in a form that is not known"
_ROWS_OR_BOXES = "the lists may be rows or boxes, and neither way gives one solution"
_BOX_ORDER = [27 * a + 9 * c + 3 * b + d for a, b, c, d in product(range(3), repeat=4)]
_CELL_ITEMS = 0.7  # the share of a row's items that are cells; one in four may be a slip
_DISTINCT = 0.9  # the share of triples with a place of their own, allowing for slips
_LONGEST_ROW = 8 * grids.WIDEST  # characters, with quotes and borders
_PLAIN_NAME = pattern(r"|data|(row|line|cell|value|grid|board)s?")
_REGIONS = pattern(r"region|zone|jigsaw|irregular|nonomino")
_SUMS = pattern(r"(?i)^(killer|cage|group|target|[\W_])*((sum|total|target)s?|cage.?values)$")
# What the keys of a cell that is an object mean.
_GIVEN = pattern(
    r"(is_?)?(given|fixed|locked|read_?only|initial|original|clue|pre_?filled|preset|static"
    r"|disabled|immutable)|is_?(initial|given|fixed|start(ing)?)_?(value|cell|number)"
)
_CELL_KEYS = {
    "value": pattern(r"value|val|v|digit|number|num|n"),
    "given": _GIVEN,
    "open": pattern(r"(is_?)?(editable|mutable|modifiable|changeable|can_?edit|user_?input)"),
    "kind": pattern(r"(cell_?|value_?)?(type|kind|state|status|source|origin)"),
    "marks": pattern(r"earmarks|notes|candidates|pencil_?marks|marks"),
    "row": places.ROW,
    "col": places.COLUMN,
    "position": pattern(r"pos|position"),
    "index": pattern(r"index|idx"),
    "id": pattern(r"id"),
}


class _Lined:
    line: int

    def at(self, line: int) -> Self:
        """Return it, knowing the line that it starts in."""
        self.line = line
        return self


class Items(_Lined, list[Any]):
    """A list that knows its line."""


class Fields(_Lined, dict[str, Any]):
    """An object that knows its line and, if it is an element of XML, its `text`."""

    text = ""


class Text(_Lined, str):
    """A string that knows its line."""


def title_from(name: str) -> str:
    """Return the name of a key or a variable, if it says more than that a grid is there."""
    return "" if name.lower() in names.PUZZLE_NAMES or _PLAIN_NAME.fullmatch(name.lower()) else name


def find(value: object, cursor: Cursor, line: int = 0, depth: int = 1) -> Iterator[Found]:
    """Yield the puzzles and the faults in a value."""
    line = getattr(value, "line", line)
    check_depth(depth - _is_plain(value), line)
    founds: Iterable[Found] = [value] if isinstance(value, Found) else []
    value = _as_list(value) or value if isinstance(value, dict) else value
    if isinstance(value, str):
        founds = _in_text(value, cursor)
    elif isinstance(value, list):
        founds = _in_list(value, cursor, line, depth + 1)
    elif isinstance(value, dict):
        founds = _published(value) or in_object(value, cursor, line, depth + 1)
        founds = founds or filter(None, [_as_groups([*value.values()], line)])
    yield from (found if found.line else found._replace(line=line) for found in founds)


def _published(fields: Mapping[str, Any]) -> list[Found]:
    """Return the puzzle of an object, if f-puzzles, SudokuPad or Sudoku Maker wrote it."""
    # A data set is read sooner without the readers of links.
    may_be = not all(_is_plain(fields.get(key)) for key in ("grid", "cells", "puzzle"))
    each = filter(None, map(links.read_data, [fields])) if may_be else ()
    founds = (Found(bytes(own.cells), own.shape, title=own.title) for own in each)
    return [found._replace(tie=Tie.APART) for found in reported(founds)]


def _in_text(text: str, cursor: Cursor) -> list[Found]:
    if BARE.fullmatch(text):
        return [grids.from_line(text, cursor.size)]
    may_hold = len(text) >= 8 and re.search(r"\d|\.{8}", text)  # a 4x4's Solo ID is the shortest
    items = cursor.read([text], cursor.size) if may_hold else ()
    founds = (found._replace(line=0) for found in each_found(items))
    return [own if own.tie is Tie.CAGES else own._replace(tie=Tie.TABLE) for own in founds]


def _in_list(items: list[Any], cursor: Cursor, line: int, depth: int) -> Iterator[Found]:
    found = _as_grid(items, line, cursor.size)
    if found := found if found and found.cells else _as_groups(items, line) or found:
        # Where a bracket was left open, the grids that follow have ended up among the rows.
        inner = [item for item in items if not _row(item)] if found.rows and found.cause else []
        strays = [own for item in inner for own in find(item, cursor, line, depth)]
        yield from [Found(cause=CUT_SHORT), *strays] if strays else [found]
        return
    last: list[Found] = []  # it waits, as a grid may be followed by lists of its cells
    for item in items:
        found = None
        for found in find(item, cursor, line, depth):
            yield from last
            last = [found]
        if found is None and last and isinstance(item, list) and names.lists_cells(item):
            last = [names.stated(last[0], [("", item)])]
    yield from last


def in_object(fields: dict[str, Any], cursor: Cursor, line: int = 0, depth: int = 1) -> list[Found]:
    """Return an object's puzzles, each with what the other keys say about it."""
    keys = _keys(tuple(fields))
    titles = (fields[key] for holds, _, key in keys if holds is Holds.TITLE)
    title = next((str(own) for own in titles if isinstance(own, str | int) and own != ""), "")
    kept: list[Found] = []
    said: dict[str, Any] = {}
    is_named, source = False, ""  # whether a key calls a grid the puzzle, and which gave the first
    for holds, name, key in keys:
        value = fields[key]
        is_text = isinstance(value, str) and holds is not Holds.PUZZLE
        is_silent = holds in (Holds.TITLE, Holds.NOTES, Holds.AUTHOR)
        if is_named and is_text:  # beside a puzzle, a short string is a label
            is_silent |= holds is Holds.LABEL or len(value) < kept[0].shape.size ** 2
        founds = [] if is_silent else [*find(value, cursor, line, depth)]
        if not founds and name.lower() == "puzzle":  # say what is wrong, if it is meant for a grid
            is_solved = any(own is Holds.SOLUTION and fields[k] for own, _, k in keys)
            is_meant = len(value) in (16, 36, 81) if isinstance(value, str) else False
            if is_meant or (is_solved and not value):
                founds = [grids.from_line(grids.in_ascii(value or ""), cursor.size)]
        if kept and (joined := _mapped(kept[0], name, value, fields)):  # it holds for them all
            kept = [joined, *(_mapped(own, name, value, fields) or own for own in kept[1:])]
            continue
        if len(kept) == 1 and (joined := _joined(kept[0], founds, name, value, is_named)):
            kept = [joined]
            continue
        if not kept and holds is Holds.RULE and not any(own.cells for own in founds):
            caged = _mapped(Found(bytes(81)), name, value, fields)  # a killer needs no givens
            founds = [caged] if caged and not caged.shape.regions else founds
        if is_text and (kept or " " in value[:20]) and re.search(r"[^\W\d]{3}", value):
            founds = [own for own in founds if own.cells]  # words are no damaged puzzle
        if kept and holds is not Holds.PUZZLE:
            founds = [own for own in founds if _is_another(own, holds, len(founds), is_named)]
        if not founds:
            said[name] = value
            continue
        is_named, source = is_named or holds is Holds.PUZZLE, source or key
        is_sure = holds is Holds.PUZZLE and isinstance(value, str)
        for own in (names.under_name(own, name) for own in founds):
            own_title = title or own.title or ("" if holds is Holds.LINK else title_from(name))
            kept.append(own._replace(title=own_title, tie=Tie.APART if is_sure else own.tie))
    is_killer = kept and "killer" in kept[0].shape.variant  # so its sums were read with the cages
    told = [own for own in said.items() if not (is_killer and _SUMS.match(own[0]))]
    kept = [_unless_only_solved(names.stated(own, told), said, source) for own in kept]
    is_row = len(kept) == 1 and not kept[0].columns and (title or holds_of(source) is Holds.PUZZLE)
    if is_row and isinstance(fields[source], str | list):
        # What became part of the puzzle is no column, unless it is text.
        columns = {k: v for k, v in fields.items() if k in (source, *dict(told)) or _is_plain(v)}
        return [kept[0]._replace(columns=columns, puzzle_column=source)]
    return kept


@lru_cache(maxsize=64)  # the objects of a list have the same keys
def _keys(keys: tuple[str, ...]) -> list[tuple[Holds, str, str]]:
    """Return what each key holds, its name and itself, the surest first."""
    ranks = {name: at for at, name in enumerate((*names.TITLE_NAMES, *names.PUZZLE_NAMES))}
    named = [(holds_of(name := key.partition("\n")[0]), name, key) for key in keys]
    return sorted(named, key=lambda own: (own[0], ranks.get(own[1].lower(), 0)))


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict)


def _joined(puzzle: Found, others: list[Found], name: str, value: Any, named: bool) -> Found | None:
    """Return a puzzle with what a key adds to it as its companion, if it is one."""
    holds = holds_of(name)
    is_places = isinstance(value, list) and not any(own.cells for own in others)
    if is_places and names.MASK.fullmatch(name):
        others = [] if puzzle.placed else [Found(_mask(value, puzzle.shape.size), puzzle.shape)]
    if len(others) != 1 or "extra" in name.lower():
        return None
    other = others[0]
    if holds is Holds.SOLUTION and not companions.is_mask(puzzle):
        return puzzle.solved_by(other)
    if holds is Holds.LINK and puzzle.cause and other.cells:  # a line may not show its size
        return other._replace(title=puzzle.title or other.title, tie=puzzle.tie)
    if other.cells and other.cells == puzzle.cells and (named or not other.shape.is_classic):
        # A game has no entries yet, or a link has the rules that a line lacks.
        shape = puzzle.shape if other.shape.is_plain else other.shape
        return puzzle._replace(shape=shape, title=puzzle.title or other.title)
    if joined := companions.join(puzzle, other._replace(title=name)):
        return joined._replace(title=puzzle.title, tie=puzzle.tie)
    saved = companions.with_progress(puzzle, other)
    is_sure = named or names.PROGRESS.search(f"{puzzle.title} {name}")
    return saved and saved.noting("" if is_sure else companions.TAKEN_FOR_PROGRESS)


def _mask(items: list[Any], side: int) -> bytes:
    """Return the mask for a list of cells, each an index or a row and a column, counted from 0."""
    listed = [[int(own) for own in _numbers(item) if own.isdecimal()] for item in items[: side**2]]
    marked = {own[0] * side + own[1] if len(own) == 2 else sum(own) for own in listed}
    mask = bytes(index in marked for index in range(side**2))
    return mask if sum(mask) == len(listed) > side and {*map(len, listed)} <= {1, 2} else b""


def _mapped(puzzle: Found, name: str, value: object, fields: Mapping[str, Any]) -> Found | None:
    """Return a puzzle with the regions or the cages of a key, whose sums may be among `fields`."""
    holds, count = holds_of(name), len(puzzle.cells)
    is_long = len(value) >= count if isinstance(value, str) else not _is_plain(value)
    may_be_map = holds in (Holds.RULE, Holds.OTHER, Holds.NOTES) and "extra" not in name.lower()
    if not (count and is_long and may_be_map):
        return None
    labels = _labels(value, count)
    is_named = _REGIONS.search(name.lower()) and len({*labels}) == puzzle.shape.size
    if is_named or places.is_regions(labels):
        return places.with_regions(puzzle, labels)
    others = (own for k, own in fields.items() if _SUMS.match(k))
    sums = next((own for own in others if own is not value), None)
    if isinstance(sums, list) and isinstance(value, list) and not labels:
        caged = _as_groups([[*own] for own in zip(sums, value, strict=False)], puzzle.line)
    elif isinstance(sums, list | dict) and places.is_map(labels):
        caged = places.from_map(labels, _labels(sums, count) or sums)
    else:
        return None
    return companions.join(puzzle, caged) if caged and (caged.cells or not labels) else None


def _labels(value: object, count: int) -> list[str]:
    """Return a label for each cell, if a value is text or rows that have so many."""
    rows = value if isinstance(value, list) and len(value) <= count else [value]
    cells = chain(*(own[:count] if isinstance(own, list) else [own] for own in rows))
    text = " ".join("0" if own in (None, "") else str(own) for own in cells)
    labels = re.findall(r"[^\s,|]+", text[: 10 * count])
    is_packed = len(labels) != count and all(isinstance(own, str) for own in rows)
    labels = list("".join(labels)) if is_packed else labels
    return labels if len(labels) == count and all(map(str.isalnum, labels)) else []


def _is_another(found: Found, holds: Holds, count: int, is_named: bool) -> bool:
    """Say whether a grid under a key that does not call it a puzzle is one more puzzle."""
    if count == 1 and holds in (Holds.PROGRESS, Holds.RULE, Holds.SOLUTION, Holds.LINK):
        return False
    is_puzzle = 0 < found.filled < len(found.cells) and not companions.is_mask(found)
    return is_puzzle or not (is_named or holds is Holds.SOLUTION)


def _unless_only_solved(found: Found, said: Mapping[str, Any], source: str) -> Found:
    """A full grid among data that was not understood is the answer to a puzzle, and not one."""
    if not found.is_full or not found.shape.as_read.is_classic or source.lower() == "puzzle":
        return found
    others = {k: own for k, own in said.items() if own and holds_of(k) not in names.SILENT}
    sizes = [len(str(own)) for key, own in others.items() if _may_hold_givens(key, own)]
    is_much = not found.columns and max(sizes, default=0) > _LONGEST_ROW
    is_doubtful = found.shape.unread or is_much or (sizes and names.SOLUTION.search(source))
    return found.spoilt(_ONLY_A_SOLUTION) if is_doubtful else found


def _may_hold_givens(key: str, value: object) -> bool:
    is_named = names.MASK.match(key) or holds_of(key) is Holds.PUZZLE
    is_code = isinstance(value, str) and len(value) >= 81 and " " not in value
    return bool(is_named or is_code or not _is_plain(value))


def _as_list(fields: Mapping[str, Any]) -> list[Any]:
    """Return an object's values if its keys only count them, from 0 or 1."""
    first, values = int("0" not in fields), [*fields.values()]
    is_counted = len(values) > 3 and all(key == str(at) for at, key in enumerate(fields, first))
    return values if is_counted and not BARE.fullmatch(str(values[0])) else []


def _as_grid(items: Sequence[Any], line: int, size: int | None) -> Found | None:
    """Return the grid that a list is: flat, in rows or cell by cell. None if it is no grid."""
    if not 2 <= len(items) <= grids.WIDEST**2:
        return None
    if placed := _as_placed(items, size):
        return placed
    if _is_cells(cells := _cells(items)) and len(cells) >= SMALLEST**2:
        found = _with_flags(grids.from_line(cells, size), items)
        return found if found.cells or len(cells) > 6**2 else None  # a shorter list is other data
    if len(items) in (3, 9) and (cells := _in_threes(items)):
        found = grids.from_line(cells, size)
        is_in_rows = found.cause or names.is_settled(found.cells, found.shape)
        return found if is_in_rows else _by_boxes(found) or found.spoilt(_ROWS_OR_BOXES)
    rows = [*map(_row, items)]
    width = grids.usual(map(len, rows))
    is_table = sum(map(_is_cells, rows)) > len(rows) / 2 and SMALLEST <= width <= grids.WIDEST
    if not is_table or (width != len(rows) and {width, len(rows)}.isdisjoint([*SIZES, size])):
        return None
    is_small = all(map(grids.is_cell, chain(*rows))) and grids.size_for(chain(*rows)) == SMALLEST
    if is_small and width == SMALLEST**2 != size:
        return None  # each is a whole 4x4
    found = grids.from_rows(rows, [getattr(item, "line", line) for item in items], size)
    inner = (own for own in map(_inside, items) if isinstance(own, list))
    found = _with_flags(found, [*chain(*inner)])
    if len(found.cells) == 81 and not found.placed and grids.repeats(found.cells, found.shape):
        return _by_boxes(found) or found
    return found


def _in_threes(items: Sequence[Any]) -> Cells:
    """Return the cells of a 9x9 that is nested three or four deep, in lists of three and nine."""
    depth = 1
    while depth < 4 and all(isinstance(own, list) and len(own) in (3, 9) for own in items):
        items, depth = [*chain(*items)], depth + 1
    cells = _cells(items) if depth > 2 and len(items) == 81 and all(map(_is_plain, items)) else ()
    return cells if _is_cells(cells) else ()


def _by_boxes(found: Found) -> Found | None:
    """Return a 9x9 whose cells came box by box, if that gives it one solution."""
    cells = bytes(found.cells[at] for at in _BOX_ORDER)
    if grids.repeats(cells, found.shape) or not names.is_settled(cells, found.shape):
        return None
    return found._replace(cells=cells).noting("its lists were taken for boxes, not rows")


def _is_cells(row: Sequence[str]) -> bool:
    return sum(grids.is_cell(cell) or grids.is_large(cell) for cell in row) > _CELL_ITEMS * len(row)


def _inside(item: object) -> object:
    """Return the cells or the text of a row that is an object, such as an element of XML."""
    if not isinstance(item, dict):
        return item
    inner = [own for own in item.values() if isinstance(own, list)]
    return _as_list(item) or (inner[0] if len(inner) == 1 else item.get("value", item.get("data")))


def _row(item: object) -> Cells:
    if isinstance(item := _inside(item), list):
        return _cells(item)
    if not isinstance(item, str) or len(item) > _LONGEST_ROW:
        return ()
    is_spaced = len(item) in SIZES and not item.strip(" 123456789")
    return tuple(item.replace(" ", ".")) if is_spaced else classify(0, item).cells


def _cells(items: Sequence[Any]) -> Cells:
    """Return the text of each item, or nothing if the items are no cells."""
    cells = [*map(_cell_text, items[: grids.WIDEST**2 + 1])]
    return () if None in cells else tuple(map(str, cells))


@lru_cache(maxsize=256)
def meaning_of(key: str) -> str:
    """Return one of `_CELL_KEYS` for a key of a cell that is an object, or else the key."""
    return next((name for name, own in _CELL_KEYS.items() if own.fullmatch(key.lower())), key)


def _as_cell(item: object) -> dict[str, Any]:
    """Return a cell's keys by their meanings. Its `given` is true, false, or None if not known."""
    pairs = reversed(item.items()) if isinstance(item, dict) else ()
    cell = {meaning_of(key): value for key, value in pairs}
    kind = str(cell.get("kind") or "").lower()
    if cell.get("given") is not None:
        cell["given"] = not names.is_nothing(cell["given"])
    elif cell.get("open") is not None:
        cell["given"] = names.is_nothing(cell["open"])
    elif _GIVEN.fullmatch(kind) or re.search("player|user|enter|entry|guess|calc|solve", kind):
        cell["given"] = bool(_GIVEN.fullmatch(kind))
    return cell


def _cell_text(item: object) -> str | None:
    """Return what a cell holds, given or not, or None if it is no cell."""
    if isinstance(item, int):  # as most are
        return str(item)
    if isinstance(item, dict):
        cell = _as_cell(item)
        # An empty cell may have no value, but then it has little more than a flag.
        is_empty = not item or (len(item) <= 3 and cell.get("given") is not None)
        item = cell.get("value", None if is_empty else [])
    text = grids.in_ascii(str(item)).strip() if _is_plain(item) else None
    return text[0] if text and text[1:] == "." and text[0].isdigit() else text  # NumPy prints 5.


def _with_flags(found: Found, items: Sequence[Any]) -> Found:
    """Return a grid of objects with only its givens, and with what their other keys say."""
    if len(items) != len(found.cells) or not any(isinstance(own, dict) for own in items):
        return found
    cells = [*map(_as_cell, items)]
    columns = {key: [cell.get(key) for cell in cells] for key in dict.fromkeys(chain(*cells))}
    flags = columns.get("given", [None] * len(cells))
    # Where only the givens are flagged, the others are entries.
    kept = (True, None) if False in flags or True not in flags else (True,)
    givens = bytes(digit * (flag in kept) for digit, flag in zip(found.cells, flags, strict=True))
    listed = (own if isinstance(own, list) else () for own in columns.get("marks", ()))
    marks = tuple(frozenset(d for d in found.shape.digits if d in own) for own in listed)
    puzzle = found._replace(cells=givens, placed=found.cells, candidates=marks * any(marks))
    is_unclear = found.is_full and not any(givens)
    for key in sorted(columns, key=lambda own: bool(_SUMS.match(own))):
        values, is_sums = columns[key], _SUMS.match(key)
        is_read = "killer" in puzzle.shape.variant if is_sums else key in {*_CELL_KEYS} - {"kind"}
        if is_read or all(map(names.is_nothing, values)):
            continue
        mapped = _mapped(puzzle, key, values, columns)
        if mapped or is_sums or holds_of(key) is Holds.RULE:
            puzzle = mapped or names.stated(puzzle, [(key, values)])
        elif puzzle.is_full and len({*map(str, values)}) > 1:  # it may tell which are given
            is_unclear = True
    return found.spoilt(_ONLY_A_SOLUTION) if is_unclear else puzzle


def _as_placed(items: Sequence[Any], size: int | None) -> Found | None:
    """Return the grid for a list of cells with their places; None if it is another kind of list."""
    triples = [*filter(None, map(_triple, items))] if _triple(items[0]) else []
    if len(triples) < max(len(items), places.FEWEST_PLACED):
        return None
    if not isinstance(items[0], dict):
        is_distinct = len({triple[:2] for triple in triples}) > _DISTINCT * len(triples)
        return places.from_triples(triples, size) if is_distinct else None  # or the rows of boxes
    first = int("position" not in items[0] and all(own[0] and own[1] for own in triples))
    found = places.from_triples(triples, size, None if first else 0)
    by_cell = {(r - first, c - first): own for own, (r, c, _) in zip(items, triples, strict=True)}
    return _with_flags(found, [by_cell.get(cell) for cell in found.shape.cells])


def _triple(item: object) -> places.Triple | None:
    if isinstance(item, dict):
        cell = _as_cell(item)
        place = cell.get("position") or cell
        if place is cell and "row" not in cell and str(cell.get("index")).isdecimal():
            place = [*divmod(int(str(cell["index"])[:3]), 9)]
        if isinstance(place, dict):
            place = [*map(_as_cell(place).get, ("row", "col"))]
        if not isinstance(place, list) or (text := _cell_text(item)) is None:
            return None
        item = [*place, grids.value_of(text) if grids.is_cell(text) else text]
    texts = [*map(str, item)] if isinstance(item, list) and len(item) == 3 else []
    numbers = [int(own) for own in texts if own.isdecimal() and len(own) < 3]
    return (numbers[0], numbers[1], numbers[2]) if len(numbers) == 3 else None


def _as_groups(items: Sequence[Any], line: int) -> Found | None:
    """Return the cages or the regions that a list's items are, if they tile a board."""
    groups, room = [], 6 * LARGEST**2
    # In a call such as `Cage(12, ...)`, the name is an item too.
    items = [own for own in items[: 2 * LARGEST**2] if not (isinstance(own, str) and own.isalpha())]
    for item in items:
        groups.append([*islice(_numbers(item), room)])
        if not (room := room - len(groups[-1])) or len(groups[-1]) < 2:
            return None
    lines = [getattr(item, "line", line) for item in items]
    return places.from_groups([*map(" ".join, groups)], lines)


def _numbers(value: object, depth: int = 0) -> Iterator[str]:
    """Yield the whole numbers in a value, each after any letter, and each row before its column."""
    if isinstance(value, dict):
        keys = [key for key in value if holds_of(key) not in names.SILENT]
        value = [value[key] for key in sorted(keys, key=lambda key: meaning_of(key) != "row")]
    if isinstance(value, list):
        yield from chain.from_iterable(_numbers(own, depth + 1) for own in value if depth < 4)
    else:
        yield from re.findall(r"(?:\b[A-Ja-j])?(?<![\d.])\d{1,3}", str(value)[:1000])
