"""Givens, cages and regions that are listed by their places, or drawn as a map of labels."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, product, takewhile
from math import isqrt
from typing import NamedTuple, TypeVar

from sudoku_core.board.cell import LARGEST, Cell
from sudoku_core.board.shape import SIZES, SMALLEST, Shape
from sudoku_core.errors import FormatError, GridError
from sudoku_core.notation import companions, pattern
from sudoku_core.notation.companions import MAP_ALONE, is_map, is_regions
from sudoku_core.notation.cursor import Passage
from sudoku_core.notation.found import Found, Tie
from sudoku_core.notation.grids import from_line, repeats, usual_shape
from sudoku_core.notation.lines import COMMENT_STARTS
from sudoku_core.text import counted, listed

Triple = tuple[int, int, int]
Label = TypeVar("Label", bound=Hashable)

FEWEST_PLACED = 4  # no puzzle has fewer givens
ROW = pattern(r"(?i)rows?|r|y|i+")
COLUMN = pattern(r"(?i)col(umn)?s?|c|x|j+")

_N = r"(\d\d?)"
_TRIPLES = (
    pattern(rf"^[\s(\[-]*{_N}[ \t,;]+{_N}[ \t,;]+{_N}[\s)\],;]*(?:(?:#|%|//).*)?$"),  # 1 4 3
    pattern(rf"\( ?{_N}[ ,;]+{_N}(?:[ ,;]+|\) ?[:=] ?){_N}\b(?! ?, ?\d)"),  # f(1,4,3) or (1,4): 3
    pattern(rf"\[{_N}(?:\]\[|, ?){_N}\] ?:?= ?{_N}\b"),  # grid[1][4] = 3
    pattern(r"(?i)(?:^|(?<=\d[\s,;])|(?<=\d, ))r(\d)c(\d) ?[=: ] ?(\d)(?=$|[,;]|\s+(?:r\d|$))"),
)
_PACKED = pattern(r"\s*(?:\d\d[1-9](?:[\s,;]+|$))+")  # 143
_VECTOR = pattern(r"\s*(\w+) *(?:=|<-) *c?[(\[]((?:\d\d?[, ]+){3,255}\d\d?)[)\]];?\s*")
_MOST_LINES = 8 * LARGEST**2  # every cell, with gaps and comments
_FEWEST_GIVENS = 17  # of a 9x9
_SLIPS = 2  # triples that may clash, or labels that a row may have too many or too few

# Small numbers with any punctuation and a few words.
_GROUP = pattern(r"[^\d*/#%]{0,30}+(?:\d{1,3}+(?!\d)[^\d*]{0,20}+){1,52}+")
_LETTERED = pattern(r"(?i)(?<![a-z])([a-j])(?=\d(?!\d))")  # A1; the ninth row may be J
_ROW_OF_CELLS = pattern(r"^(\W*\d\b){9}\W*$|[\d._]{4}|(?<!\S)[._](?!\S)")
_RUN_TOGETHER = pattern(r"\s*\d\d?[ \t,;:=]+(?:\d\d){2,9}\s*")  # 15 1112
_PAIR = pattern(r"(?<![^\s,;|])([\w.])[:/](\w\w?)(?![^\s,;|])")  # a digit and its region
_COVERED = 0.8  # the share of the board that groups cover, each cell once, in spite of slips
# How many numbers stand before and after a group's cells: a sum, and an id or a count.
_MARGINS = ((1, 0), (0, 1), (0, 0), (2, 0), (1, 1), (0, 2), (3, 0), (2, 1))

_HEADING = pattern(r"(?i)\W*((cage |the )?(sums|totals|cages))?\W*|#.*")
_GIVENS_BESIDE = pattern(r"^\s*([\d.]{9})\s+(?=[A-Za-z]{8,10}\s*$)")
_GIVEN_IN_LABEL = pattern(r"(?<![^\s,|])([\d._])(?=[A-Za-z]\w{0,2}\b)")  # 5a or .C12
_LABEL = pattern(r"[^\W_]{1,2}|[A-Za-z]\d\d|\.")
_NAME = pattern(r"[A-Za-z]|(?<![\d.])\d\d(?![\d.])")
_FEWEST_KINDS = 3  # of labels, and of rows; with fewer it is a mask or an empty grid
_LONGEST_SUMS = 20 * LARGEST**2  # characters in a line, which may have every cage's sum


def in_order(names: Sequence[str]) -> list[int]:
    """Return where three names have the row, the column and the digit; nothing if they do not."""
    places = [at for own in (ROW, COLUMN) for at, name in enumerate(names) if own.fullmatch(name)]
    return [*places, *{0, 1, 2} - {*places}] if (len(names), len(places)) == (3, 2) else []


def from_triples(triples: Sequence[Triple], size: int | None, base: int | None = None) -> Found:
    """Return the grid for rows, columns and digits. Places count from `base`, which is 0 or 1."""
    highest = max(map(max, triples))
    side = size or next((side for side in (*SIZES, 12) if side >= highest), 16)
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
    shape, notice = usual_shape(side), "rows and columns were taken to count from 1" * is_guess
    return Found(bytes(digits.get(cell, 0) for cell in shape.cells), shape, notice=notice)


def read_triples(start: Passage) -> Iterator[Found]:
    """Yield the grid for the triples that start here, up to a line that has none."""
    if not (triples := _triples(start.text)) or _triples(start.above):
        return
    count = stray = 0
    for number, line in enumerate(start.below(0, _MOST_LINES), 1):
        if own := _triples(line):
            # After a gap, triples that fill the same cells again are the next puzzle.
            rest = takewhile(bool, map(_triples, start.below(number - 1, _MOST_LINES)))
            if number > count + 1 and {t[:2] for t in triples} & {t[:2] for t in chain(*rest)}:
                break
            if stray:
                rest = takewhile(bool, map(_triples, start.below(number, _MOST_LINES)))
                start.cursor.skip_lines(number + len([*rest]))
                raise FormatError("expected a row, a column and a digit", line=start.line + stray)
            triples, count = triples + own, number
        elif line.strip() and not line.lstrip().startswith(COMMENT_STARTS):
            if stray or len(triples) <= FEWEST_PLACED or not re.match(r"\W*\d", line):
                break
            stray = number
    # The rows of boxes have blanks, where triples have none, or else all 81 cells.
    zeros = sum(not digit for *_, digit in triples)
    if (len(triples) > FEWEST_PLACED and zeros <= 1) or len(triples) == 81:
        start.cursor.skip_lines(count)
        rows, cols, entries = triples[0]
        if rows == cols and entries == len(triples) - 1 >= _FEWEST_GIVENS:  # Matrix Market's sizes
            del triples[0]
        a, b, c = in_order(re.findall(r"[^\W\d]+", start.above)) or range(3)
        yield from_triples([(own[a], own[b], own[c]) for own in triples], start.cursor.size)


def _triples(line: str) -> list[Triple]:
    groups = next(filter(None, (form.findall(line) for form in _TRIPLES)), [])
    return [(int(row), int(col), int(digit)) for row, col, digit in groups]


def read_packed_triples(start: Passage) -> Iterator[Found]:
    """Yield the grid for triples such as `143`, if they are givens that fit together."""
    if not _PACKED.fullmatch(start.text) or _PACKED.fullmatch(start.above):
        return
    lines = [*takewhile(_PACKED.fullmatch, start.lines(81))]
    triples = [(int(r), int(c), int(d)) for r, c, d in re.findall(r"(\d)(\d)(\d)", "".join(lines))]
    distinct = [*{own[:2]: own for own in triples}.values()]
    if len(distinct) < max(_FEWEST_GIVENS, len(triples) - 1):
        return
    # The boxes of a table would not give so many distinct cells with so few digits repeated.
    found = from_triples(distinct, 9)
    if found.cells and repeats(found.cells, found.shape) <= _SLIPS * (len(triples) > len(distinct)):
        start.cursor.skip_lines(len(lines) - 1)
        yield from_triples(triples, 9)


def read_vectors(start: Passage) -> Iterator[Found]:
    """Yield the grid for three vectors of one length, if two are named as rows and columns."""
    lines = [*takewhile(bool, map(_VECTOR.fullmatch, start.lines(3)))]
    vectors = [[*map(int, re.findall(r"\d+", line[2]))] for line in lines if line]
    order = in_order([line[1] for line in lines if line])
    if order and len({*map(len, vectors)}) == 1:
        start.cursor.skip_lines(2)
        yield from_triples([*zip(*(vectors[at] for at in order), strict=True)], start.cursor.size)


class _Tiling(NamedTuple):
    """One way to take groups of numbers for groups of cells. `rest` has their other numbers."""

    faults: int
    side: int
    cells: list[list[Cell]]
    rest: list[list[int]]
    digits: list[int]
    uneven: list[int]


def from_groups(texts: Sequence[str], lines: Sequence[int]) -> Found | None:
    """Return the cages or the regions that groups of numbers are, if their cells tile a board.

    A cell is a row and a column, one number, or a row, a column and its answer. Cages are known by
    a number beside each group, if those add up to the sum of all the digits.
    """
    if not SMALLEST <= len(texts) < LARGEST**2:
        return None
    found = _tiled([*map(_numbers, texts)], lines)
    if found or not all(map(_LETTERED.search, texts)):
        return found
    less = any(re.search(r"(?i)\b[a-j]0\b", own) for own in texts)  # if columns count from 0
    texts = [_LETTERED.sub(lambda m: f" {min(ord(m[1]) % 32, 9) - less} ", own) for own in texts]
    found = _tiled([*map(_numbers, texts)], lines)
    return found and found.noting("in a cell's name such as B7, the letter was taken for its row")


def _tiled(groups: Sequence[Sequence[int]], lines: Sequence[int]) -> Found | None:
    best = min(_tilings(groups), key=lambda own: (own.faults, not _totals(own)), default=None)
    if best is None or all(len(own) == 1 for own in best.cells):  # those are triples
        return None
    shape, totals = usual_shape(best.side), _totals(best)
    labels = {cell: at for at, own in enumerate(best.cells) for cell in own}
    is_sumless = len(groups) == best.side and not totals
    if cause := _fault_in(best, "region" if is_sumless else "cage"):
        return Found(b"", shape, cause[0], line=lines[cause[1]], tie=Tie.CAGES)
    if is_sumless:
        regions = [str(labels[cell]) for cell in shape.cells]
        found = Found(cause=MAP_ALONE, rows=[regions], line=lines[0])
        return found if is_regions(regions) else None
    if not totals:
        whole = best.side * sum(shape.digits)
        fault = f"the cages cover the board, but have no sums that add up to {whole}"
        return Found(b"", shape, fault, line=lines[0], tie=Tie.CAGES)
    found = from_cages([labels[cell] for cell in shape.cells], dict(enumerate(totals)))
    digits = bytes(min(own, 255) for _, own in sorted(zip(chain(*best.cells), best.digits)))  # noqa: B905
    if {*digits} == {*shape.digits}:
        found = found._replace(shape=found.shape.credited(solution=digits))
    elif digits and max(digits) <= best.side:
        found = found._replace(cells=digits)
    return found._replace(line=lines[0])


def _tilings(groups: Sequence[Sequence[int]]) -> Iterator[_Tiling]:
    for step, (lead, trail) in product((2, 1, 3), _MARGINS):
        inner = [own[lead : len(own) - trail] for own in groups]
        side = round(sum(len(own) // step for own in inner) ** 0.5)
        uneven = [at for at, own in enumerate(inner) if len(own) % step or not own]
        if not SMALLEST <= side <= LARGEST or len(uneven) > _SLIPS:
            continue
        rest = [[*own[:lead], *own[len(own) - trail :]] for own in groups]
        digits = [digit for own in inner for digit in own[2::3]] if step == 3 else []
        for places in _places(inner, step, side):
            first = min(min(place) for place in chain(*places)) > 0
            cells = [[Cell(row - first, col - first) for row, col in own] for own in places]
            counts = Counter(chain(*cells))
            once = sum(count == 1 and max(cell) < side for cell, count in counts.items())
            if once > _COVERED * side**2:
                faults = side**2 + counts.total() - 2 * once + len(uneven)
                yield _Tiling(faults, side, cells, rest, digits, uneven)


def _places(
    groups: list[Sequence[int]], step: int, side: int
) -> Iterator[list[list[tuple[int, int]]]]:
    if step > 1:
        yield [list(zip(own[::step], own[1::step], strict=False)) for own in groups]
        return
    first = 0 not in chain(*groups)
    yield [[divmod(number - first, side) for number in own] for own in groups]
    yield [[divmod(number, 10) for number in own] for own in groups]  # 47 is r4c7


def _totals(tiling: _Tiling) -> Sequence[int]:
    whole = tiling.side**2 * (tiling.side + 1) // 2
    return next((own for own in zip(*tiling.rest, strict=False) if sum(own) == whole), ())


def _fault_in(tiling: _Tiling, kind: str) -> tuple[str, int] | None:
    """Return what keeps the groups from tiling the board, and the group in which it shows."""
    free = set(usual_shape(tiling.side).cells)
    for at, cells in enumerate(tiling.cells):
        if at in tiling.uneven:
            total = "a sum, and " * (kind == "cage")
            return f"expected {total}a row and a column for each cell", at
        for cell in cells:
            if cell not in free:
                is_inside = max(cell) < tiling.side
                return f"{cell} is {f'in two {kind}s' if is_inside else 'off the board'}", at
            free.remove(cell)
    missing = f"no {kind} has {counted(len(free), 'cell')}: {listed(sorted(free)[:9])}"
    return (missing, 0) if free else None


def read_groups(start: Passage) -> Iterator[Found]:
    """Yield the cages or the regions that start here."""
    words = set(re.findall(r"[^\W\d]{2,}", start.text))

    def is_group(line: str) -> bool:
        line = _parted(line)
        is_alike = words >= set(re.findall(r"[^\W\d]{2,}", line))
        return is_alike and bool(_GROUP.fullmatch(line)) and not _ROW_OF_CELLS.search(line)

    is_inside = start.text.count("[") > start.text.count("]")  # of a literal, which is read whole
    if is_inside or (is_group(start.above) and len(_numbers(start.above)) > 2):
        return
    lines = {0: start.text}
    for at, line in enumerate(start.below(0, 4 * LARGEST**2) if is_group(start.text) else (), 1):
        if is_group(line):
            lines[at] = line
        elif line.strip() and not line.lstrip().startswith(COMMENT_STARTS):
            break
    # A gap may end the groups, or only part them.
    unbroken = {at: lines[at] for at in takewhile(lines.__contains__, range(len(lines)))}
    founds = [
        (found, max(own))
        for own in ([unbroken, lines] if unbroken != lines else [lines])
        for groups in _groupings(own, start.above)
        if (found := from_groups([text for _, text in groups], [start.line + n for n, _ in groups]))
    ]
    if founds:
        found, last = min(founds, key=lambda own: not own[0].cells and not own[0].rows)
        start.cursor.skip_lines(last)
        yield found


def _groupings(lines: dict[int, str], above: str) -> Iterator[list[tuple[int, str]]]:
    """Yield the ways to part some numbered lines into groups, each with the line it starts in."""
    if len(lines) == 1:
        yield [(0, own) for own in re.split("[;|]", lines[0]) if own.strip()]
        return
    every = [*lines.items()]
    has_size = len(_numbers(lines[0])) == 2  # as in `9 35`
    for rest in (every[1:], every) if has_size else (every,):
        yield rest
        # A line with a sum, alone or with a count, may head the lines that have the cells.
        rest = [(-1, above), *rest] if len(_numbers(above)) == 1 else rest
        for place in (None, 0, 1):
            groups: list[tuple[int, str]] = []
            left = 0
            for at, text in rest:
                numbers, left = _numbers(text), left - 1
                if groups and (len(numbers) > 1 if place is None else left >= 0):
                    groups[-1] = groups[-1][0], f"{groups[-1][1]} {text}"
                else:
                    groups.append((at, text))
                    left = numbers[place or 0] if len(numbers) == 2 else 0
            yield groups if len(groups) < len(rest) else []


def _numbers(line: str) -> list[int]:
    return [*map(int, re.findall(r"\d{1,3}", _parted(line[:2000])))]


def _parted(line: str) -> str:
    return re.sub(r"(\d\d)", r"\1 ", line) if _RUN_TOGETHER.fullmatch(line) else line


def from_cages(labels: Sequence[Label], totals: Mapping[Label, int]) -> Found:
    """Return a killer with no givens, from a label for each cell and the sums of some labels."""
    shape = usual_shape(isqrt(len(labels)))
    try:
        return Found(bytes(len(labels)), with_cages(shape, labels, totals), tie=Tie.CAGES)
    except GridError as error:
        return Found(b"", shape, str(error), tie=Tie.CAGES)


def with_cages(shape: Shape, labels: Iterable[Label], totals: Mapping[Label, int]) -> Shape:
    """Return a shape with a cage for each label that has a total, given a label for each cell."""
    from sudoku_core.rules import Cage  # a classic grid is read sooner without the rules

    members: dict[Label, list[Cell]] = {}
    for cell, label in zip(shape.cells, labels, strict=True):
        members.setdefault(label, []).append(cell)
    return shape.with_rules(*(Cage(members[label], total) for label, total in totals.items()))


def read_pairs(start: Passage) -> Iterator[Found]:
    """Yield the jigsaw whose cells are each written as `digit:region`, or the other way round."""
    pairs, last = _PAIR.findall(start.text), 0
    side = len(pairs) if len(pairs) <= LARGEST else isqrt(len(pairs))
    for at, line in enumerate(start.below(0, 3 * LARGEST), 1):
        if len(pairs) > side * (side - 1) or (re.search(r"\w", line) and not _PAIR.search(line)):
            break
        pairs, last = pairs + _PAIR.findall(line), at
    if len(pairs) < SMALLEST**2:
        return
    start.cursor.skip_lines(last)
    if len(pairs) != side**2:
        raise FormatError(f"expected {side**2} cells written as digit:region, not {len(pairs)}")
    digits, labels = sorted(zip(*pairs, strict=True), key=is_regions)
    found = from_line(digits, side)
    if found.cells and companions.solves(solution := from_line(labels, side), found):
        yield companions.with_solution(found, solution)
    else:
        yield companions.with_regions(found, labels) if found.cells else found


def read_map(start: Passage) -> Iterator[Found]:
    """Yield the cages or the regions of a map with a letter or a number for each cell."""
    first, rest = _labels(start.text), ""
    lines = [*start.lines(min(max(len(first), 1), LARGEST + 1))]
    if not any(map(_NAME.search, lines)):  # a map in single digits is left to the rows
        return
    if one_line := re.match("[A-Za-z]{81}", start.text):
        rows, rest = [list(one_line[0][at : at + 9]) for at in range(0, 81, 9)], start.text[81:]
    elif SMALLEST <= len(first) <= LARGEST and _kind(first) != _kind(_labels(start.above)):
        rows = [*takewhile(lambda row: abs(len(row) - len(first)) <= _SLIPS, map(_labels, lines))]
    else:
        return
    if not _is_map(rows):
        return
    side, labels = len(rows[0]), [*chain(*rows)]
    start.cursor.skip_lines(0 if one_line else len(rows) - 1)
    for number, row in enumerate(rows, 1):
        if len(row) != side:
            cells = counted(len(row), "cell")
            raise FormatError(f"row {number} of the map has {cells}, expected {side}")
    if len(rows) != side:
        raise FormatError(f"the map has {counted(len(rows), 'row')}, expected {side}")
    if givens := "".join(chain(*map(_givens, lines[:side]))):
        yield from_line(givens, side)
    names = [label for label in dict.fromkeys(labels) if label != "."]
    totals = _sums(start, rest, names)
    if not totals and len(names) <= side + 1:
        yield Found(cause=MAP_ALONE, rows=rows)
    elif missing := [name for name in names if name not in totals]:
        cause = f"no sum is given for {counted(len(missing), 'cage')}: {listed(missing[:9])}"
        yield Found(b"", usual_shape(side), cause, tie=Tie.CAGES)
    else:
        yield from_cages(labels, totals)


def _is_map(rows: list[list[str]]) -> bool:
    """Say whether rows are a map, even one that lost a row or a label."""
    side = len(rows[0])
    labels = [label for row in rows for label in [*row, *row][:side]]
    if min(len({*map(tuple, rows)}), len(set(labels))) < _FEWEST_KINDS:
        return False
    # Regions in digits are left to the rows too, which know more ways to write them.
    if len(set(labels)) <= side + 1 and not _kind(labels)[1]:
        return False
    if len({_kind(row)[1] for row in rows}) > 1 and "0" in labels:  # a title above a puzzle
        return False
    return len(rows) >= max(side - 1, SMALLEST) and is_map((labels + rows[-1] * 2)[: side**2])


def _givens(line: str) -> list[str]:
    inside = _GIVEN_IN_LABEL.findall(line)
    return inside if len(inside) == len(line.split()) >= SMALLEST else _GIVENS_BESIDE.findall(line)


def _labels(line: str) -> list[str]:
    line = line[:200]
    if givens := _givens(line):
        line = (_GIVEN_IN_LABEL if len(givens) > 1 else _GIVENS_BESIDE).sub("", line)
    words = re.findall(r"[^\s,|]+", line)
    if len(words) < SMALLEST and len({*map(len, words)}) > 1:  # neither cells nor boxes, but words
        return []
    labels = words if len(words) >= SMALLEST else list("".join(words))
    return labels if all(map(_LABEL.fullmatch, labels)) else []


def _kind(labels: list[str]) -> tuple[int, bool]:
    return len(labels), any(label[0].isalpha() for label in labels)


def _sums(start: Passage, rest: str, names: list[str]) -> dict[str, int]:
    """Take the sums from the lines below: each after its cage's name, or in the order of those."""
    is_numbered = names[0][-1].isdigit()
    name = r"[A-Za-z]?\d+(?=\D)" if is_numbered else "[A-Za-z]+"
    named = re.compile(rf"\b({name})[\s\"']*[=:,]?\s*(\d{{1,3}})\b")  # a=15 or a15
    lines, count = [rest], 0
    for number, line in enumerate(start.below(0, LARGEST**2), 1):
        if _HEADING.fullmatch(line[:200]):
            continue
        numbers = re.findall(r"\d+", " ".join([*lines, line[:_LONGEST_SUMS]]))
        if not re.search(r"\d", line) or len(numbers) > len(names) * (1 + is_numbered):
            break
        if re.search(r"(?<!\w)0|\.", line) and not named.match(line.strip()):  # a row of givens
            break
        lines.append(line[:_LONGEST_SUMS])
        count = number
    text = " ".join(lines)
    numbers = re.findall(r"\d{1,3}", text)
    totals = {name: int(total) for name, total in named.findall(text) if name in names}
    if len(numbers) == len(names) and (names[0].isdigit() or not totals):
        totals = dict(zip(in_sequence(names), map(int, numbers), strict=True))
    start.cursor.skip_lines(count if totals else 0)
    return totals


def in_sequence(names: Sequence[str]) -> list[str]:
    """Return labels in the order of their sums: 2 before 10, and the first one's case first."""
    return sorted({*names}, key=lambda own: (len(own), own.islower() != names[0].islower(), own))
