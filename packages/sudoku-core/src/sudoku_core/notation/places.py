"""Givens, cages and regions that are known by their places.

A map has a label for each cell, and perhaps the cages' sums beside it. A list has triples of a row,
a column and a digit, or groups of cells.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, product, takewhile
from math import isqrt
from typing import Any, NamedTuple

import attrs

from sudoku_core.board.cell import LARGEST, Cell
from sudoku_core.board.shape import SIZES, SMALLEST, Shape
from sudoku_core.errors import FormatError, GridError
from sudoku_core.notation import grids, pattern
from sudoku_core.notation.found import Found, Tie
from sudoku_core.notation.lines import Cursor
from sudoku_core.text import counted, listed

MAP_ALONE = "this is a map of regions, with no givens beside it"

_TOUCHING = 0.8  # the share of a map's cells that touch their like; cages may be joined by corners
_FEWEST_KINDS = 3  # of labels, and of rows; with fewer it is a mask or an empty grid
_SUMS = frozenset(map(str, range(10, 46)))
_LABEL = pattern(r"[^\W_]{1,2}|[A-Za-z]\d\d|[._]")
_NAME = pattern(r"[A-Za-z:/]|(?<![\d.])\d\d(?![\d.])")
_PAIR = pattern(r"([\w.])[:/](\w\w?)", r"([\d._])([A-Za-z]\w{0,2})")  # 5:1, 5a or .C12
_TITLE = pattern(r"\W*([A-Z][a-z]+|regions|irregular)\W*")  # which would pass for a packed row
_HEADING = pattern(r"(?i)\W*((cage\W|the )?(sums?|totals?|cages|map|sheet))?\W*|#.*")
_ROW_OF_GIVENS = pattern(
    r"(?!\W*\w+\W*[=:]|\W*\w+\W+[1-9]\d*\W*$).*((?<!\w)0|\.)",
    r"(?=.*,,)(\d?,){8,}\d?$",  # a sheet's, whose blanks are empty
)
_SUMS_LINE = pattern(r"\W*+(?:(?:[A-Za-z]{1,2}\W*+)?\d{1,3}+(?!\d)\W*+)++")

Triple = tuple[int, int, int]

FEWEST_PLACED = 4  # no puzzle has fewer givens
ROW = pattern(r"(?i)rows?|r|y|i+")
COLUMN = pattern(r"(?i)col(umn)?s?|c|x|j+")

_N = r"(\d\d?)"
_TRIPLES = pattern(
    rf"^[\s(\[-]*{_N}[ \t,;]+{_N}[ \t,;]+{_N}[\s)\],;]*(?:(?:#|%|//).*)?$",  # 1 4 3
    rf"\( ?{_N}[ ,;]+{_N}(?:[ ,;]+|\) ?[:=] ?){_N}\b(?! ?, ?\d)",  # f(1,4,3) or (1,4): 3
    rf"\[{_N}(?:\]\[|, ?){_N}\] ?:?= ?{_N}\b",  # grid[1][4] = 3
    r"(?:^|(?<=\d[\s,;])|(?<=\d, ))[rR](\d)[cC](\d) ?[=: ] ?(\d)(?=$|[,;]|\s+(?:[rR]\d|$))",
)
_PACKED = pattern(r"\s*(?:\d\d[1-9](?:[\s,;]+|$))+")  # 143
_VECTOR = pattern(r"\s*(\w+) *(?:=|<-) *c?[(\[]((?:\d\d?[, ]+){3,255}\d\d?)[)\]];?\s*")
_GAP = r"\s*($|#|%|//)"  # an empty line or a comment
_FEWEST_GIVENS = 17  # of a 9x9

# Small numbers with any punctuation and a few words, but no row of cells.
_GROUP = pattern(r"[^\d*/#%]{0,30}+(?:\d{1,3}+(?!\d)[^\d*]{0,20}+){1,52}+")
_ROW_OF_CELLS = pattern(r"^(\W*\d\b){9}\W*$|[\d._]{4}|(?<!\S)[._](?!\S)")
_LETTERED = pattern(r"(?i)(?<![a-z])([a-j])(?=\d(?!\d))")  # A1; the ninth row may be J
_RUN_TOGETHER = pattern(r"\s*\d\d?[ \t,;:=]+(?:\d\d){2,9}\s*")  # 15 1112
_COVERED = 0.8  # the share of the board that groups cover, each cell once, in spite of slips
# How many numbers stand before and after a group's cells: a sum, and an id or a count.
_MARGINS = ((1, 0), (0, 1), (0, 0), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1))


def is_map(labels: Sequence[Hashable]) -> bool:
    """Say whether like labels stand together, as in a map of regions or cages and in no puzzle."""
    side, sizes = isqrt(len(labels)), Counter(labels)
    if side < SMALLEST or any(sizes[own] > side + grids.SLIPS for own in sizes.keys() - _SUMS):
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


def with_regions(puzzle: Found, labels: Sequence[Hashable]) -> Found:
    """Return a puzzle with regions in place of its boxes, or the fault in their map."""
    notice = grids.EDGE_NOTICE if grids.EDGE_NOTICE in puzzle.notice else ""  # others are of boxes
    try:
        return puzzle._replace(shape=attrs.evolve(puzzle.shape, regions=labels), notice=notice)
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
    cells = found.labels if found.cause and len(found.rows) != grids.WIDEST else ()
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
        return len(parts) == len(first) and abs(len(parts[0]) - side) <= grids.SLIPS

    rows = [*takewhile(is_alike, map(_split, lines.values()))]
    tables = [[*own] for own in zip(*rows, strict=True)]
    is_digits = len(tables) == 1 and all(len(own) == 1 and own < "A" for own in chain(*tables[0]))
    is_found = is_paired or (any(map(_is_map, tables)) and not is_digits)
    return tables if is_found else [], [*lines][len(rows) - 1]


def _split(line: str) -> list[list[str]]:
    """Return a line's labels; or two lists, if tables stand side by side or share their cells."""
    if packed := re.match("[A-Za-z]{81}", line):
        return [list(packed[0])]
    words = re.findall(r"[^\s,;|]+", line[:500])
    pairs = [[*filter(None, pair.groups())] for own in words if (pair := _PAIR.fullmatch(own))]
    if len(pairs) == len(words) >= SMALLEST:
        return [[*own] for own in zip(*pairs, strict=True)]
    if len(words) == 2 and len(words[0]) == 9 and abs(len(words[1]) - 9) < grids.SLIPS:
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
            text = "" if is_grid else text  # it has a sum in each cell, and is read in its turn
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


def _passage(cursor: Cursor, fits: Callable[[str], object], gap: str = "") -> list[dict[int, str]]:
    """Return the lines that fit, by their distance from here, in the parts that gaps divide."""
    parts: list[dict[int, str]] = [{}]
    for at, line in enumerate(cursor.lines(8 * LARGEST**2)):
        if fits(line):
            parts += [{}] if parts[-1] and at - 1 not in parts[-1] else []
            parts[-1][at] = line
        elif not at or not re.match(_GAP + gap, line):
            break
    return parts


def from_triples(triples: Sequence[Triple], size: int | None, base: int | None = None) -> Found:
    """Return the grid for rows, columns and digits. Places count from `base`, which is 0 or 1."""
    side = size or next((side for side in (*SIZES, 12) if side >= max(map(max, triples))), 16)
    places = {place for triple in triples for place in triple[:2]}
    is_guess = base is None and places.isdisjoint((0, side))
    base = int(0 not in places) if base is None else base
    digits: dict[Cell, int] = {}
    for row, col, digit in triples:
        cell = Cell(row - base, col - base)
        if not (0 <= min(cell) <= max(cell) < side and digit <= side):
            return Found(cause=f"the triple {row} {col} {digit} does not fit a {side}x{side} grid")
        if digits.setdefault(cell, digit) != digit:
            return Found(cause=f"{cell} is given twice, as {digits[cell]} and as {digit}")
    shape = grids.usual_shape(side)
    notice = "rows and columns were taken to count from 1" if is_guess else ""
    return Found(bytes(digits.get(cell, 0) for cell in shape.cells), shape, notice=notice)


def read_triples(cursor: Cursor) -> Iterator[Found]:
    """Yield the grid for the triples that start here, up to a line that has none."""
    if not _triples(cursor.text) or _triples(cursor.above):
        return
    triples: list[Triple] = []
    lines: dict[int, str] = {}
    for part in _passage(cursor, _triples, gap=r"|\W*\d.{,9}$"):  # which may be a damaged triple
        more = [*chain(*map(_triples, part.values()))]
        if {own[:2] for own in triples} & {own[:2] for own in more}:
            break  # after a gap, triples that fill the same cells again are the next puzzle
        triples, lines = triples + more, lines | part
    gaps = (own for own in enumerate(cursor.lines(max(lines))) if own[0] not in lines)
    strays = [at for at, line in gaps if not re.match(_GAP, line)]
    # The rows of boxes have blanks, where triples have none, or else all 81 cells.
    is_many = len(triples) > FEWEST_PLACED and sum(not digit for *_, digit in triples) <= 1
    if (is_many or len(triples) == 81) and len(strays) <= grids.SLIPS:
        cursor.skip_lines(max(lines))
        if strays:
            raise FormatError("expected a row, a column and a digit", line=cursor.start + strays[0])
        rows, cols, entries = triples[0]
        is_sized = rows == cols and entries == len(triples) - 1 >= _FEWEST_GIVENS  # Matrix Market
        a, b, c = _in_order(re.findall(r"[^\W\d]+", cursor.above)) or range(3)
        yield from_triples([(own[a], own[b], own[c]) for own in triples[is_sized:]], cursor.size)


def _triples(line: str) -> list[Triple]:
    groups = (filter(None, own) for own in _TRIPLES.findall(line))
    return [(int(row), int(col), int(digit)) for row, col, digit in groups]


def _in_order(names: Sequence[str]) -> list[int]:
    """Return where three names have the row, the column and the digit; nothing if they do not."""
    places = [at for own in (ROW, COLUMN) for at, name in enumerate(names) if own.fullmatch(name)]
    return [*places, *{0, 1, 2} - {*places}] if (len(names), len(places)) == (3, 2) else []


def read_packed_triples(cursor: Cursor) -> Iterator[Found]:
    """Yield the grid for triples such as `143`, if they are givens that fit together."""
    is_inside = _PACKED.fullmatch(cursor.above)
    lines = [] if is_inside else [*takewhile(_PACKED.fullmatch, cursor.lines(81))]
    triples = [(int(r), int(c), int(d)) for r, c, d in re.findall(r"(\d)(\d)(\d)", "".join(lines))]
    distinct = [*{own[:2]: own for own in triples}.values()]
    # The boxes of a table would not give so many distinct cells with so few digits repeated.
    if len(distinct) >= max(_FEWEST_GIVENS, len(triples) - 1):
        found, slips = from_triples(distinct, 9), grids.SLIPS * (len(triples) > len(distinct))
        if found.cells and grids.repeats(found.cells, found.shape) <= slips:
            cursor.skip_lines(len(lines) - 1)
            yield from_triples(triples, 9)


def read_vectors(cursor: Cursor) -> Iterator[Found]:
    """Yield the grid for three vectors of one length, if two are named as rows and columns."""
    lines = [*filter(None, map(_VECTOR.fullmatch, cursor.lines(3)))]
    vectors = [_numbers(line[2]) for line in lines]
    if (order := _in_order([line[1] for line in lines])) and len({*map(len, vectors)}) == 1:
        cursor.skip_lines(2)
        yield from_triples([*zip(*(vectors[at] for at in order), strict=True)], cursor.size)


class _Tiling(NamedTuple):
    """One way to take groups of numbers for groups of cells, with their sums if those add up."""

    faults: int
    side: int
    cells: list[list[Cell]]
    totals: Sequence[int]
    digits: list[int]
    uneven: list[int]


def from_groups(texts: Sequence[str], lines: Sequence[int]) -> Found | None:
    """Return the cages or the regions that groups of numbers are, if their cells tile a board.

    A cell is a row and a column, one number, or a row, a column and its answer. Cages are known by
    a number beside each group, if those add up to the sum of all the digits.
    """
    if not SMALLEST <= len(texts) < LARGEST**2:
        return None
    if (found := _tiled(texts, lines)) or not all(map(_LETTERED.search, texts)):
        return found
    less = any(re.search(r"(?i)\b[a-j]0\b", own) for own in texts)  # if columns count from 0
    texts = [_LETTERED.sub(lambda m: f" {min(ord(m[1]) % 32, 9) - less} ", own) for own in texts]
    found = _tiled(texts, lines)
    return found and found.noting("in a cell's name such as B7, the letter was taken for its row")


def _tiled(texts: Sequence[str], lines: Sequence[int]) -> Found | None:
    tilings = _tilings([*map(_numbers, texts)])
    best = min(tilings, key=lambda own: (own.faults, not own.totals), default=None)
    if best is None or all(len(own) == 1 for own in best.cells):  # those are triples
        return None
    shape, is_jigsaw = grids.usual_shape(best.side), len(texts) == best.side and not best.totals
    if fault := _fault_in(best, "region" if is_jigsaw else "cage"):
        return Found(b"", shape, fault[0], line=lines[fault[1]], tie=Tie.CAGES)
    places = {cell: str(at) for at, own in enumerate(best.cells) for cell in own}
    labels = [places[cell] for cell in shape.cells]
    if is_jigsaw:
        found = Found(cause=MAP_ALONE, rows=[labels], line=lines[0])
        return found if is_regions(labels) else None
    found = from_map(labels, best.totals)._replace(line=lines[0])
    digits = bytes(min(own, 255) for _, own in sorted(zip(places, best.digits, strict=False)))
    if {*digits} == {*shape.digits}:
        return found.solved_by(Found(digits))
    are_givens = digits and found.cells and max(digits) <= best.side
    return found._replace(cells=digits) if are_givens else found


def _tilings(groups: Sequence[Sequence[int]]) -> Iterator[_Tiling]:
    for step, (lead, trail) in product((2, 1, 3), _MARGINS):
        inner = [own[lead : len(own) - trail] for own in groups]
        side = round(sum(len(own) // step for own in inner) ** 0.5)
        uneven = [at for at, own in enumerate(inner) if len(own) % step or not own]
        if not SMALLEST <= side <= LARGEST or len(uneven) > grids.SLIPS:
            continue
        rest = zip(*([*own[:lead], *own[len(own) - trail :]] for own in groups), strict=False)
        totals = next((own for own in rest if sum(own) == side**2 * (side + 1) // 2), ())
        digits = [digit for own in inner for digit in own[2::3]] if step == 3 else []
        ways = [[[*zip(own[::step], own[1::step], strict=False)] for own in inner]]
        if step == 1:  # the cells are counted through, or 47 is r4c7
            bases = (0 not in chain(*inner), side), (0, 10)
            ways = [[[divmod(n - low, base) for n in own] for own in inner] for low, base in bases]
        for places in ways:
            first = min(min(place) for place in chain(*places)) > 0
            cells = [[Cell(row - first, col - first) for row, col in own] for own in places]
            counts = Counter(chain(*cells))
            once = sum(count == 1 and max(cell) < side for cell, count in counts.items())
            if once > _COVERED * side**2:
                faults = side**2 + counts.total() - 2 * once + len(uneven)
                yield _Tiling(faults, side, cells, totals, digits, uneven)


def _fault_in(tiling: _Tiling, kind: str) -> tuple[str, int] | None:
    """Return what keeps the groups from being cages or regions, and the group in which it shows."""
    shape = grids.usual_shape(tiling.side)
    free, total = set(shape.cells), "a sum, and " if kind == "cage" else ""
    for at, cells in enumerate(tiling.cells):
        if at in tiling.uneven:
            return f"expected {total}a row and a column for each cell", at
        for cell in cells:
            if cell not in free:
                where = f"in two {kind}s" if cell in shape.cells else "off the board"
                return f"{cell} is {where}", at
            free.remove(cell)
    if free:
        return f"no {kind} has {counted(len(free), 'cell')}: {listed(sorted(free)[:9])}", 0
    cause = "the cages cover the board, but have no sums that add up to"
    return (f"{cause} {shape.size * sum(shape.digits)}", 0) if total and not tiling.totals else None


def read_groups(cursor: Cursor) -> Iterator[Found]:
    """Yield the cages or the regions that start here."""
    text, words = cursor.text, set(re.findall(r"[^\W\d]{2,}", cursor.text))

    def is_group(line: str) -> bool:
        is_alike = words >= set(re.findall(r"[^\W\d]{2,}", line := _parted(line)))
        return is_alike and not _ROW_OF_CELLS.search(line) and bool(_GROUP.fullmatch(line))

    is_inside = text.count("[") > text.count("]")  # of a literal, which is read whole
    above = cursor.above if ("(" in text) == ("(" in cursor.above) else ""  # or a row of givens
    if is_inside or (above and is_group(above) and len(_numbers(above)) > 2):
        return
    first, *more = _passage(cursor, is_group)
    whole = dict(chain(first.items(), *(own.items() for own in more)))
    founds = [
        (found, max(lines))
        for lines in ([first, whole] if more else [first or {0: text}])  # a gap may not end them
        for groups in _groupings(lines, cursor.above)
        if (found := from_groups([own for _, own in groups], [cursor.start + n for n, _ in groups]))
    ]
    if founds:
        found, last = min(founds, key=lambda own: not own[0].cells and not own[0].rows)
        cursor.skip_lines(last)
        yield found


def _groupings(lines: dict[int, str], above: str) -> Iterator[list[tuple[int, str]]]:
    """Yield the ways to part some numbered lines into groups, each with the line it starts in."""
    if len(every := [*lines.items()]) == 1:
        yield [(0, own) for own in re.split("[;|]", lines[0]) if own.strip()]
        return
    for rest in (every[1:], every) if len(_numbers(lines[0])) == 2 else (every,):  # as in `9 35`
        yield rest
        # A line with a sum, alone or with a count, may head the line or lines that have the cells.
        first = [(-1, above)] * (len(_numbers(above)) == 1)  # a sum, or the number of groups
        for place, own in ((None, first + rest), (0, rest), (1, rest), (2, rest)):
            groups: list[tuple[int, str]] = []
            left = 0
            for at, text in own:
                numbers, left = _numbers(text), left - 1
                if groups and (len(numbers) > 1 if place is None else left >= 0):
                    groups[-1] = groups[-1][0], f"{groups[-1][1]} {text}"
                else:
                    groups.append((at, text))
                    left = [*numbers, 1][place or 0] if len(numbers) == 2 else 0
            yield groups if len(groups) < len(own) else []


def _numbers(line: str) -> list[int]:
    return [*map(int, re.findall(r"\d{1,3}", _parted(line[:2000])))]


def _parted(line: str) -> str:
    return re.sub(r"(\d\d)", r"\1 ", line) if _RUN_TOGETHER.fullmatch(line) else line
