"""Maps with a label for each cell: a jigsaw's regions, or a killer's cages with their sums."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, takewhile
from math import isqrt
from typing import Any

import attrs

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST, Shape
from sudoku_core.errors import GridError
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.cursor import Cursor
from sudoku_core.notation.found import Found, Tie
from sudoku_core.text import counted, listed

MAP_ALONE = "this is a map of regions, with no givens beside it"

_SLIPS = 2  # cells that a map may have too many of a label, or a row too many or too few
_TOUCHING = 0.8  # the share of a map's cells that touch their like; cages may be joined by corners
_FEWEST_KINDS = 3  # of labels, and of rows; with fewer it is a mask or an empty grid
_SUMS = frozenset(map(str, range(10, 46)))
_LABEL = pattern(r"[^\W_]{1,2}|[A-Za-z]\d\d|[._]")
_NAME = pattern(r"[A-Za-z:/]|(?<![\d.])\d\d(?![\d.])")
_PAIR = pattern(r"([\w.])[:/](\w\w?)", r"([\d._])([A-Za-z]\w{0,2})")  # 5:1, 5a or .C12
_TITLE = pattern(r"\s*([A-Z][a-z]+|regions|irregular)\s*")  # which would pass for a packed row
_HEADING = pattern(r"(?i)\W*((cage |the )?(sums|totals|cages|map))?\W*|#.*")
_ROW_OF_GIVENS = pattern(r"(?!\W*\w+\W*[=:]|\W*\w+\W+[1-9]\d*\W*$).*((?<!\w)0|\.)")
_SUMS_LINE = pattern(r"\W*+(?:(?:[A-Za-z]{1,2}\W*+)?\d{1,3}+(?!\d)\W*+)++")


def is_map(labels: Sequence[Hashable]) -> bool:
    """Say whether like labels stand together, as in a map of regions or cages and in no puzzle."""
    side, sizes = isqrt(len(labels)), Counter(labels)
    if side < SMALLEST or any(sizes[own] > side + _SLIPS for own in sizes.keys() - _SUMS):
        return False  # a puzzle has more blanks than that
    beside = sum(a == b for a, b in pairwise(labels))
    below = sum(a == b for a, b in zip(labels, labels[side:], strict=False))
    # The cells of a connected area touch at least once for each cell but the first.
    return beside + below >= max(_TOUCHING * (len(labels) - len(sizes)), side)


def is_regions(labels: Sequence[Hashable]) -> bool:
    """Say whether labels are a whole map of regions, and do not merely number rows or columns."""
    side = isqrt(len(labels))
    is_lines = side in (len({*labels[:side]}), len({*labels[:: side or 1]}))
    return {*Counter(labels).values()} == {side} and not is_lines and is_map(labels)


def labels_of(found: Found) -> Sequence[Any]:
    """Return the cells as they were written, which in a map are no digits."""
    return [*chain.from_iterable(found.rows)] or found.cells


def with_regions(puzzle: Found, labels: Sequence[Hashable]) -> Found:
    """Return a puzzle with regions in place of its boxes, or the fault in their map."""
    try:
        return puzzle._replace(shape=attrs.evolve(puzzle.shape, regions=labels), notice="")
    except GridError as error:
        return puzzle.spoilt(str(error))


def with_cages(shape: Shape, labels: Iterable[Hashable], totals: Mapping[Any, int]) -> Shape:
    """Return a shape with a cage for each label that has a total, given a label for each cell."""
    from sudoku_core.rules import Cage  # a classic grid is read sooner without the rules

    members: dict[Hashable, list[tuple[int, int]]] = {}
    for cell, label in zip(shape.cells, labels, strict=True):
        members.setdefault(label, []).append(cell)
    return shape.with_rules(*(Cage(members[label], total) for label, total in totals.items()))


def from_map(labels: Sequence[str], sums: Sequence[Any] | Mapping[str, Any]) -> Found:
    """Return a killer with no givens, or the fault, from a label for each cell and the sums.

    These go by label, or follow the order of the labels, or stand in cells of their cages.
    """
    shape, names = grids.usual_shape(isqrt(len(labels))), _in_sequence(labels)
    places = {len(names): names, len(labels): labels}.get(len(sums), ())
    pairs = sums.items() if isinstance(sums, Mapping) else zip(places, sums, strict=False)
    numbers = ((name, str(own).removesuffix(".0")) for name, own in pairs if name in names)
    unique = [*dict.fromkeys(own for own in numbers if re.fullmatch(r"[1-9]\d{0,2}", own[1]))]
    totals = {name: int(total) for name, total in unique}
    if len(totals) < len(unique):
        cause = "the map's cages do not agree with the sums beside it"
    elif missing := [name for name in dict.fromkeys(labels) if name in {*names} - {*totals}]:
        cause = f"no sum is given for {counted(len(missing), 'cage')}: {listed(missing[:9])}"
    else:
        try:
            return Found(bytes(len(labels)), with_cages(shape, labels, totals), tie=Tie.CAGES)
        except GridError as error:
            return Found(b"", shape, str(error), tie=Tie.CAGES)
    return Found(b"", shape, cause, tie=Tie.CAGES, rows=[labels])


def _in_sequence(labels: Sequence[str]) -> list[str]:
    """Return cages' names in the order of their sums: 2 before 10, and the first's case first."""
    is_lower = labels[0].islower()
    return sorted({*labels} - {"."}, key=lambda own: (len(own), own.islower() != is_lower, own))


def is_sums(found: Found) -> bool:
    """Say whether a fault is a grid that has the sums of cages in its cells."""
    cells = labels_of(found) if found.cause and len(found.rows) != grids.WIDEST else ()
    high = sum(own in _SUMS and own > str(LARGEST) for own in cells)
    return high >= SMALLEST and all(own in _SUMS or grids.is_cell(own) for own in cells)


def read_map(cursor: Cursor) -> Iterator[Found]:
    """Yield a map in letters or numbers, with any givens on its lines and sums above or below."""
    above, (tables, last) = [], _tables(cursor, 0)
    if not tables and (above := _sums_above(cursor)):
        tables, last = _tables(cursor, len(above))
    if not tables:
        return
    *others, rows = sorted(tables, key=_is_map)
    labels, height = [*chain(*rows)], len(rows)
    if not (totals := _sums(" ".join(above), labels)) and above:
        return
    cursor.skip_lines(last)
    if height > 1 and {*map(len, rows)} != {height}:
        fault = grids.from_rows(rows, range(height), len(rows[0]))
        yield Found(cause=f"in the map, {fault.cause}", tie=Tie.CAGES)
        return
    yield from map(_found, others)
    rest = cursor.text[81:] if height == 1 and not others else ""
    totals = totals or (_sums_below(cursor, rest, labels) if _is_map(rows) else {})
    yield from_map(labels, totals) if totals else _found(rows)


def _found(rows: list[list[str]]) -> Found:
    """Return the grid or the map that rows are. A map is a fault until more is joined to it."""
    labels, side = [*chain(*rows)], isqrt(sum(map(len, rows)))
    if not _is_map(rows):
        return grids.from_line(labels, side)
    if len({*labels}) <= side + 1 and _SUMS.isdisjoint(labels[: side * (side <= 9)]):
        return Found(cause=MAP_ALONE, rows=rows)
    found = from_map(labels, ())
    is_only_sums = is_sums(found) and not {"1", "2"} <= {*labels}
    return found.spoilt("this is a grid of sums, with no map of cages") if is_only_sums else found


def _tables(cursor: Cursor, start: int) -> tuple[list[list[list[str]]], int]:
    """Return the rows of the one or two tables from a line on, if one is a map, and their end."""
    first = _split(text := next(cursor.lines(start + 1, start), ""))
    side, is_paired = len(first[0]) if first else 0, ":" in text or "/" in text
    numbered = enumerate(cursor.lines(start + 3 * LARGEST, start), start)
    filled = (own for own in numbered if not is_paired or re.search(r"\w", own[1]))  # without gaps
    lines = dict(islice(filled, side if SMALLEST <= side <= LARGEST else side == 81))
    is_inside = not start and side < 81 and _kind(first) == _kind(_split(cursor.above))
    # A map in single digits is left to the rows, which know more ways to write it.
    if not any(map(_NAME.search, lines.values())) or is_inside:
        return [], 0

    def is_alike(parts: list[list[str]]) -> bool:
        return len(parts) == len(first) and abs(len(parts[0]) - side) <= _SLIPS

    rows = [*takewhile(is_alike, map(_split, lines.values()))]
    tables = [[*own] for own in zip(*rows, strict=True)]
    is_digits = len(tables) == 1 and all(len(own) == 1 and own < "A" for own in chain(*tables[0]))
    is_found = is_paired or (any(map(_is_map, tables)) and not is_digits)
    return tables * is_found, [*lines][len(rows) - 1]


def _split(line: str) -> list[list[str]]:
    """Return a line's labels; or two lists, if tables stand side by side or share their cells."""
    if packed := re.match("[A-Za-z]{81}", line):
        return [list(packed[0])]
    words = re.findall(r"[^\s,;|]+", line[:500])
    pairs = [[*filter(None, pair.groups())] for own in words if (pair := _PAIR.fullmatch(own))]
    if len(pairs) == len(words) >= SMALLEST:
        return [[*own] for own in zip(*pairs, strict=True)]
    if len(words) == 2 and len(words[0]) == 9 and abs(len(words[1]) - 9) < _SLIPS:
        return [list(own) for own in words]
    if _TITLE.fullmatch(line) or (len(words) < SMALLEST and len({*map(len, words)}) > 1):
        return []
    labels = words if len(words) >= SMALLEST else list("".join(words))
    layers = [labels[:9], labels[9:]] if len(labels) == 2 * 9 else [labels]
    return layers if labels and all(map(_LABEL.fullmatch, labels)) else []


def _kind(layers: Sequence[list[str]]) -> tuple[int, bool]:
    return sum(map(len, layers)), any(label[0].isalpha() for label in chain(*layers))


def _is_map(rows: list[list[str]]) -> bool:
    """Say whether rows are a map, even one that lost a row or a label."""
    side = len(rows[0])
    labels = [label for row in rows for label in [*row, *row][:side]]
    if side == 81 or min(len({*map(tuple, rows)}), len({*labels})) < _FEWEST_KINDS:
        return side == 81 and is_map(labels)
    if len({_kind([row])[1] for row in rows}) > 1 and "0" in labels:  # a title above a puzzle
        return False
    return len(rows) >= max(side - 1, SMALLEST) and is_map((labels + rows[-1] * 2)[: side**2])


def _sums_above(cursor: Cursor) -> list[str]:
    """Return the lines that start here and may be sums, with any gap or heading below them."""
    may_start = _SUMS_LINE.fullmatch(cursor.text) and not _SUMS_LINE.fullmatch(cursor.above)
    if not may_start or not re.search(r"\d\d", " ".join(cursor.lines(4))):
        return []
    sums = [*takewhile(_SUMS_LINE.fullmatch, cursor.lines(LARGEST**2))]
    gap = takewhile(_HEADING.fullmatch, cursor.lines(len(sums) + 9, len(sums)))
    return [*sums, *("" for _ in gap)]


def _sums_below(cursor: Cursor, text: str, labels: list[str]) -> Mapping[str, str]:
    """Take the sums from the rest of a map's line, and from the lines below."""
    room, count = len({*labels} - {"."}) * (1 + labels[0][-1].isdigit()), 0
    for number, line in enumerate(cursor.lines(LARGEST**2, 1), 1):
        if _HEADING.fullmatch(line[:200]):
            continue
        numbers = len(re.findall(r"\d+", line))
        if not numbers or _ROW_OF_GIVENS.match(line):
            break
        if (room := room - numbers) < 0:
            is_grid = number == count + 1 and numbers**2 == len(labels) and re.search(r"\d\d", line)
            text *= not is_grid  # which has a sum in each cell, and is read in its turn
            break
        text, count = f"{text} {line[: 20 * LARGEST**2]}", number
    totals = _sums(text, labels)
    cursor.skip_lines(count if totals else 0)
    return totals


def _sums(text: str, labels: list[str]) -> Mapping[str, str]:
    """Return the sums in a text: each after its cage's name, or in the order of the names."""
    names, numbers = _in_sequence(labels), re.findall(r"\d{1,3}", text)
    label = r"[A-Za-z]?\d+(?=\D)" if labels[0][-1].isdigit() else "[A-Za-z]+"
    named = re.findall(rf"\b({label})[\s\"']*[=:,]?\s*(\d{{1,3}})\b", text)  # a=15 or a15
    totals = {name: total for name, total in named if name in names}
    if len(numbers) == len(names) and (labels[0].isdigit() or not totals):
        return dict(zip(names, numbers, strict=True))
    return totals
