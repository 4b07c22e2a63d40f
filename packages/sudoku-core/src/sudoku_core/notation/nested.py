"""Puzzles in nested data, at any depth and under any key. JSON, code, XML and CSV all come to this.

Only a value that is wholly understood becomes a grid. Any other is a statement about the puzzle
beside it, which `names` reads as a rule, as an unread rule or as no rule.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, islice
from typing import Any, Self

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SIZES, SMALLEST
from sudoku_core.notation import companions, grids, names, pattern, places, words
from sudoku_core.notation.cursor import Reading, check_depth
from sudoku_core.notation.found import Found, Tie, is_bare
from sudoku_core.notation.grids import Cells
from sudoku_core.notation.lines import classify
from sudoku_core.notation.names import Holds
from sudoku_core.notation.places import COLUMN, FEWEST_PLACED, ROW, Triple

CUT_SHORT = "the bracket that opens here is never closed; is the text cut short?"

_ONLY_A_SOLUTION = "the data holds a full grid, but its puzzle is in a form that is not known"
_MAY_HOLD_CELLS = pattern(r"(?s)(?=.{8}).*?(\d|\.{8})")  # the shortest puzzle is a 4x4's Solo ID
_CELL_ITEMS = 0.7  # the share of a row's items that are cells; one in four may be a slip
_DISTINCT = 0.9  # the share of triples with a place of their own, allowing for slips
_LONGEST_ROW = 8 * grids.WIDEST  # characters, with quotes and borders
_MOST_NUMBERS = 6 * LARGEST**2  # in a list of cages
_IS_WORDS = pattern(r"[^\W\d]{3}")  # beside other keys, such text is no damaged puzzle
_PLAIN_NAME = pattern(r"(?i)|data|(row|line|cell|value|grid|board)s?")
_REGIONS = pattern(r"(?!.*extra).*(region|zone|jigsaw|irregular|nonomino)")
_SUMS = pattern(r"\b(sums|totals|targets|cage (values|sum))\b")

# The keys of a cell that is an object.
_VALUE = pattern(r"(?i)value|val|v|digit|number|num|n")
_GIVEN = pattern(
    r"(?i)(is_?)?(given|fixed|locked|read_?only|initial|original|clue|pre_?filled|preset)"
)
_OPEN = pattern(r"(?i)(is_?)?(editable|mutable|modifiable|changeable)")
_KIND = pattern(r"(?i)(cell_?|value_?)?(type|kind|state|status|source|origin)")
_MARKS = pattern(r"(?i)earmarks|notes|candidates|pencil_?marks|marks")
_PLACE = pattern(r"(?i)rows?|r|y|i+|col(umn)?s?|c|x|j+|pos|position|index|idx|id")


class _Lined:
    line: int

    def at(self, line: int) -> Self:
        """Return it, knowing the line that it starts in."""
        self.line = line
        return self


class Items(_Lined, list[Any]):
    """A list that knows its line."""


class Fields(_Lined, dict[str, Any]):
    """An object that knows its line."""


class Text(_Lined, str):
    """A string that knows its line."""


def title_from(name: str) -> str:
    """Return the name of a key or a variable, if it says more than that a grid is there."""
    return "" if name.lower() in names.PUZZLE_NAMES or _PLAIN_NAME.fullmatch(name) else name


def find(value: object, reading: Reading, line: int = 0, depth: int = 1) -> Iterator[Found]:
    """Yield the puzzles and the faults in a value."""
    line = getattr(value, "line", line)
    check_depth(depth - _is_plain(value), line)
    founds: Iterable[Found]
    if isinstance(value, Found):
        founds = [value]
    elif isinstance(value, str):
        founds = _in_text(value, reading)
    elif not isinstance(value, list | dict):
        return
    elif isinstance(value, list):
        founds = _in_list(value, reading, line, depth + 1)
    elif (items := _as_list(value)) is not None:
        founds = _in_list(items, reading, line, depth + 1)
    else:
        founds = words.read_data(value) or in_object(value, reading, line, depth + 1)
        founds = founds or filter(None, [_as_groups([*value.values()], line)])
    yield from (found if found.line else found._replace(line=line) for found in founds)


def _in_text(text: str, reading: Reading) -> list[Found]:
    if is_bare(text):
        return [grids.from_line(text, reading.size)]
    if not _MAY_HOLD_CELLS.match(text):
        return []
    founds = (found._replace(line=0) for found in reading.read_string(text))
    return [own if own.tie is Tie.CAGES else own._replace(tie=Tie.TABLE) for own in founds]


def _in_list(items: list[Any], reading: Reading, line: int, depth: int) -> Iterator[Found]:
    found = _as_grid(items, line, reading.size)
    if not (found and found.cells):
        found = _as_groups(items, line) or found
    if found:
        # Where a bracket was left open, the grids that follow have ended up among the rows.
        inner = [item for item in items if not _row(item)] if found.rows and found.cause else []
        strays = [own for item in inner for own in find(item, reading, line, depth)]
        yield from [Found(cause=CUT_SHORT), *strays] if strays else [found]
        return
    last: list[Found] = []  # it waits, as a grid may be followed by lists of its cells
    for item in items:
        is_empty = True
        for found in find(item, reading, line, depth):
            yield from last
            last, is_empty = [found], False
        if is_empty and last and isinstance(item, list) and names.lists_cells(item):
            last = [companions.stated(last[0], {"": item})]
    yield from last


def in_object(
    fields: Mapping[str, Any], reading: Reading, line: int = 0, depth: int = 1
) -> list[Found]:
    """Return an object's puzzles, each with what the other keys say about it."""
    keys = _keys(tuple(fields))
    titles = (fields[key] for holds, _, key in keys if holds is Holds.TITLE)
    title = next((str(own) for own in titles if isinstance(own, str | int) and own != ""), "")
    kept: list[Found] = []
    said: dict[str, Any] = {}
    named = source = ""  # the key that calls a grid the puzzle, and the key that gave the first
    for holds, name, key in keys:
        value = fields[key]
        may_hold = _may_hold(holds, value, kept, named)
        founds = [*find(value, reading, line, depth)] if may_hold else []
        if not founds and name.lower() == "puzzle":
            is_solved = any(own is Holds.SOLUTION and fields[k] for own, _, k in keys)
            founds = _faults(value, reading.size, is_solved=is_solved)
        if len(kept) == 1 and (joined := _joined(kept[0], founds, name, fields, key, named)):
            kept = [joined]
            continue
        if not kept and holds is Holds.RULE and not any(own.cells for own in founds):
            caged = _by_map(Found(bytes(81)), name, fields, key)  # a killer needs no givens
            founds = [caged] if caged and not caged.shape.regions else founds
        if isinstance(value, str) and holds is not Holds.PUZZLE and _IS_WORDS.search(value):
            is_alone = not kept and " " not in value[:20]  # a damaged link is still reported
            founds = [own for own in founds if own.cells or is_alone]
        if kept and holds is not Holds.PUZZLE:
            founds = [own for own in founds if _is_another(own, holds, len(founds), named)]
        if not founds:
            said[name] = value
            continue
        named, source = named or key * (holds is Holds.PUZZLE), source or key
        is_sure = holds is Holds.PUZZLE and isinstance(value, str)
        for own in founds:
            own_title = title or own.title or title_from(name) * (holds is not Holds.LINK)
            kept.append(own._replace(title=own_title, tie=Tie.APART if is_sure else own.tie))
    if kept and "killer" in kept[0].shape.variant:  # its sums were read with the cages
        said |= {name: None for name in said if _SUMS.search(names.words_of(name))}
    kept = [_unless_only_solved(companions.stated(own, said), said, source) for own in kept]
    if len(kept) == 1 and not kept[0].columns and isinstance(fields[source], str | list):
        is_row = names.holds_of(source) is Holds.PUZZLE or title
        # What became part of the puzzle is no column, unless it is text.
        columns = {k: v for k, v in fields.items() if k in (source, *said) or _is_plain(v)}
        return [kept[0]._replace(columns=columns, puzzle_column=source)] if is_row else kept
    return kept


def _faults(value: object, size: int | None, *, is_solved: bool) -> list[Found]:
    """Say what is wrong with a `puzzle` that has a grid's length, or is empty but solved."""
    if isinstance(value, str) and len(value) in (side**2 for side in SIZES):
        return [grids.from_line(grids.plain(value), size)]
    return [grids.from_line("", size)] if is_solved and not value else []


@lru_cache(maxsize=64)  # the objects of a list have the same keys
def _keys(keys: tuple[str, ...]) -> list[tuple[Holds, str, str]]:
    """Return what each key holds, its name and itself, the surest first."""
    named = [(key.partition("\n")[0], key) for key in keys]
    named.sort(key=lambda own: names.rank_of(own[0]))
    return [(names.holds_of(name), name, key) for name, key in named]


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict)


def _may_hold(holds: Holds, value: object, kept: list[Found], named: str) -> bool:
    """Say whether a key's value is worth a search. Beside a puzzle, a short string is a label."""
    if holds in (Holds.TITLE, Holds.NOTES, Holds.AUTHOR):
        return False
    if named and isinstance(value, str) and holds is not Holds.PUZZLE:
        return holds is not Holds.LABEL and len(value) >= kept[0].shape.size ** 2
    return True


def _joined(
    puzzle: Found, others: list[Found], name: str, fields: Mapping[str, Any], key: str, named: str
) -> Found | None:
    """Return a puzzle with what a key adds to it as its companion, if it is one."""
    holds, value = names.holds_of(name), fields[key]
    may_be_map = holds in (Holds.RULE, Holds.OTHER, Holds.NOTES) and puzzle.cells
    is_long = len(value) >= len(puzzle.cells) if isinstance(value, str) else not _is_plain(value)
    if may_be_map and is_long and (mapped := _by_map(puzzle, name, fields, key)):
        return mapped
    if names.MASK.fullmatch(name) and not puzzle.placed and not any(own.cells for own in others):
        others = [Found(_mask_from(value, puzzle.shape.size), puzzle.shape)]
    if len(others) != 1 or "extra" in name.lower():
        return None
    other = others[0]
    if holds is Holds.SOLUTION and not companions.is_mask(puzzle):
        return companions.with_solution(puzzle, other)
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
    return saved.noting("" if is_sure else companions.TAKEN_FOR_PROGRESS) if saved else None


def _by_map(puzzle: Found, name: str, fields: Mapping[str, Any], key: str) -> Found | None:
    """Return a puzzle with the regions or the cages of a key that has a label for each cell."""
    labels = _labels(fields[key], len(puzzle.cells))
    is_named = _REGIONS.match(names.words_of(name)) and len({*labels}) == puzzle.shape.size
    if is_named or ("extra" not in name.lower() and companions.is_regions(labels)):
        return companions.with_regions(puzzle, labels)
    others = (own for k, own in fields.items() if k != key and _SUMS.search(names.words_of(k)))
    sums = next(others, None) if names.holds_of(name) is Holds.RULE else None
    if isinstance(sums, list) and isinstance(cells := fields[key], list) and not labels:
        caged = _as_groups([[*own] for own in zip(sums, cells, strict=False)], puzzle.line)
        return caged and companions.join(puzzle, caged)
    if not labels or not companions.is_map(labels) or not isinstance(sums, list | dict):
        return None
    order = places.in_sequence(labels)
    totals = sums if isinstance(sums, dict) else dict(zip(order, sums, strict=False))
    if len(sums) != len(order) or not all(isinstance(totals.get(own), int) for own in order):
        return None
    return companions.join(puzzle, places.from_cages(labels, totals))


def _labels(value: object, count: int) -> list[str]:
    """Return a label for each cell, if a value is text or rows that have so many."""
    rows = value if isinstance(value, list) and len(value) <= count else [value]
    text = " ".join(" ".join(map(str, own)) if isinstance(own, list) else str(own) for own in rows)
    labels = re.findall(r"[^\s,|]+", text[: 10 * count])
    labels = labels if len(labels) == count else list("".join(labels))
    return labels if len(labels) == count and all(map(str.isalnum, labels)) else []


def _is_another(found: Found, holds: Holds, count: int, named: str) -> bool:
    """Say whether a grid under a key that does not call it a puzzle is one more puzzle."""
    if count == 1 and holds in (Holds.PROGRESS, Holds.RULE, Holds.SOLUTION, Holds.LINK):
        return False
    is_puzzle = 0 < found.filled < len(found.cells) and not companions.is_mask(found)
    return is_puzzle or not (named or holds is Holds.SOLUTION)


def _unless_only_solved(found: Found, said: Mapping[str, Any], source: str) -> Found:
    """A full grid among data that was not understood is the answer to a puzzle, and not one."""
    if not found.is_full or not found.shape.as_read.is_classic or source.lower() == "puzzle":
        return found
    others = {k: own for k, own in said.items() if own and names.holds_of(k) not in names.SILENT}
    sizes = [
        len(str(own)) for k, own in others.items() if not _is_plain(own) or names.MASK.match(k)
    ]
    is_much = not found.columns and max(sizes, default=0) > _LONGEST_ROW
    is_doubtful = found.shape.unread or is_much or (sizes and names.SOLUTION.search(source))
    return found.spoilt(_ONLY_A_SOLUTION) if is_doubtful else found


def _as_list(fields: Mapping[str, Any]) -> list[Any] | None:
    """Return an object's values if its keys only count them, from 0 or 1."""
    first, values = int("0" not in fields), [*fields.values()]
    is_counted = len(values) > 3 and all(key == str(at) for at, key in enumerate(fields, first))
    return values if is_counted and not is_bare(str(values[0])) else None


def _as_grid(items: Sequence[Any], line: int, size: int | None) -> Found | None:
    """Return the grid that a list is: flat, in rows or cell by cell. None if it is no grid."""
    if not 2 <= len(items) <= grids.WIDEST**2:
        return None
    if placed := _as_placed(items, size):
        return placed
    if _is_cells(cells := _cells(items)) and len(cells) >= SMALLEST**2:
        found = _with_flags(grids.from_line(cells, size), items)
        return found if found.cells or len(cells) > 6**2 else None  # a shorter list is other data
    rows = [_row(item) for item in items]
    width = grids.usual(map(len, rows))
    if sum(map(_is_cells, rows)) <= len(rows) / 2 or not SMALLEST <= width <= grids.WIDEST:
        return None
    is_small = all(grids.size_for(row) == SMALLEST and all(map(grids.is_cell, row)) for row in rows)
    if is_small and width == SMALLEST**2 != size:
        return None  # each is a whole 4x4
    if width != len(rows) and {width, len(rows)}.isdisjoint([*SIZES, size]):
        return None  # other data
    found = grids.from_rows(rows, [getattr(item, "line", line) for item in items], size)
    inner = map(_inside, items)
    return _with_flags(found, [cell for own in inner if isinstance(own, list) for cell in own])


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
    if len(item) in SIZES and not item.strip(" 123456789"):
        return tuple(item.replace(" ", "."))
    return classify(0, item).cells


def _cells(items: Sequence[Any]) -> Cells:
    """Return the text of each item, or nothing if the items are no cells."""
    cells = [_cell_text(item) for item in items[: grids.WIDEST**2 + 1]]
    return () if None in cells else tuple(map(str, cells))


def _cell_text(item: object) -> str | None:
    """Return what a cell holds, given or not, or None if it is no cell."""
    if isinstance(item, dict):
        # An empty cell may have no value, but then it has little more than a flag.
        is_empty = not item or (len(item) <= 3 and _flag(item) is not None)
        if not (is_empty or any(map(_VALUE.fullmatch, item))):
            return None
        item = _field(item, _VALUE)
    if isinstance(item, list | dict):
        return None
    text = grids.plain(str(item)).strip()
    return text[0] if text[1:] == "." and text[0].isdigit() else text  # NumPy prints 5.


def _with_flags(found: Found, cells: Sequence[Any]) -> Found:
    """Return a grid of objects with only its givens, and with what their other keys say."""
    if len(cells) != len(found.cells) or not any(isinstance(own, dict) for own in cells):
        return found
    cells = [own if isinstance(own, dict) else {} for own in cells]
    flags = [*map(_flag, cells)]
    # Where only the givens are flagged, the others are entries.
    kept = (True, None) if False in flags or True not in flags else (True,)
    givens = bytes(digit * (flag in kept) for digit, flag in zip(found.cells, flags, strict=True))
    listed = (own if isinstance(own := _field(cell, _MARKS), list) else () for cell in cells)
    marks = tuple(frozenset(d for d in found.shape.digits if d in own) for own in listed)
    puzzle = found._replace(cells=givens, placed=found.cells, candidates=marks * any(marks))
    if found.is_full and not any(givens):
        return found.spoilt(_ONLY_A_SOLUTION)
    known = (_VALUE, _GIVEN, _OPEN, _PLACE, _MARKS)
    for key in dict.fromkeys(chain(*cells)):
        values = [cell.get(key) for cell in cells]
        if any(own.fullmatch(key) for own in known) or all(map(names.is_nothing, values)):
            continue
        mapped = _by_map(puzzle, key, {key: values}, key)
        if mapped or names.holds_of(key) is Holds.RULE:
            puzzle = mapped or companions.stated(puzzle, {key: values})
        elif puzzle.is_full and len({*map(str, values)}) > 1:  # it may tell which are given
            return found.spoilt(_ONLY_A_SOLUTION)
    return puzzle


def _field(fields: Mapping[str, Any], name: re.Pattern[str]) -> Any:
    return next((value for key, value in fields.items() if name.fullmatch(key)), None)


def _flag(fields: Mapping[str, Any]) -> bool | None:
    """Say whether a cell is given, if it has a flag for that."""
    for name, meaning in ((_GIVEN, True), (_OPEN, False)):
        if (flag := _field(fields, name)) is not None:
            return (not names.is_nothing(flag)) == meaning
    kind = str(_field(fields, _KIND) or "")
    if _GIVEN.fullmatch(kind):
        return True
    return False if re.search("(?i)player|user|enter|entry|guess|calc|solve", kind) else None


def _as_placed(items: Sequence[Any], size: int | None) -> Found | None:
    """Return the grid for a list of cells with their places; None if it is another kind of list."""
    if len(items) < FEWEST_PLACED or not _triple(items[0]):
        return None
    triples = [triple for item in items if (triple := _triple(item))]
    if len(triples) < len(items):
        return None
    if not isinstance(items[0], dict):
        is_distinct = len({triple[:2] for triple in triples}) > _DISTINCT * len(triples)
        return places.from_triples(triples, size) if is_distinct else None  # or the rows of boxes
    first = int("position" not in items[0] and all(own[0] and own[1] for own in triples))
    found = places.from_triples(triples, size, None if first else 0)
    by_cell = {(r - first, c - first): own for own, (r, c, _) in zip(items, triples, strict=True)}
    return _with_flags(found, [by_cell.get(cell) for cell in found.shape.cells])


def _triple(item: object) -> Triple | None:
    if isinstance(item, dict):
        place = item.get("position") or item.get("pos") or item
        if place is item and str(index := item.get("index", item.get("idx"))).isdecimal():
            place = list(divmod(int(str(index)[:3]), 9)) if _field(item, ROW) is None else place
        if isinstance(place, dict):
            place = [_field(place, ROW), _field(place, COLUMN)]
        if not isinstance(place, list) or (text := _cell_text(item)) is None:
            return None
        item = [*place, grids.value_of(text) if grids.is_cell(text) else text]
    if not isinstance(item, list) or len(item) != 3:
        return None
    numbers = [int(own) for own in map(str, item) if own.isdecimal() and len(own) < 3]
    return (numbers[0], numbers[1], numbers[2]) if len(numbers) == 3 else None


def _as_groups(items: Sequence[Any], line: int) -> Found | None:
    """Return the cages or the regions that a list's items are, if they tile a board."""
    groups, room = [], _MOST_NUMBERS
    # In a call such as `Cage(12, ...)`, the name is an item too.
    items = [own for own in items[: 2 * LARGEST**2] if not (isinstance(own, str) and own.isalpha())]
    for item in items:
        groups.append([*islice(_numbers(item), room)])
        room -= len(groups[-1])
        if not room or len(groups[-1]) < 2:
            return None
    lines = [getattr(item, "line", line) for item in items]
    return places.from_groups([*map(" ".join, groups)], lines)


def _numbers(value: object, depth: int = 0) -> Iterator[str]:
    """Yield the whole numbers in a value, each after any letter, and each row before its column."""
    if isinstance(value, dict):
        keys = [key for key in value if names.holds_of(key) not in names.SILENT]
        value = [value[key] for key in sorted(keys, key=lambda key: not ROW.fullmatch(key))]
    if isinstance(value, list):
        for own in value if depth < SMALLEST else ():
            yield from _numbers(own, depth + 1)
    else:
        yield from re.findall(r"(?:\b[A-Ja-j])?(?<![\d.])\d{1,3}", str(value)[:1000])


def _mask_from(value: object, side: int) -> bytes:
    """Return the mask for a list of cells, each an index or a row and a column, counted from 0."""
    items = value[: side**2] if isinstance(value, list) else []
    listed = [[int(own) for own in _numbers(item) if own.isdecimal()] for item in items]
    marked = {own[0] * side + own[1] if len(own) == 2 else sum(own) for own in listed}
    mask = bytes(index in marked for index in range(side**2))
    return mask if sum(mask) == len(listed) > side and {*map(len, listed)} <= {1, 2} else b""
