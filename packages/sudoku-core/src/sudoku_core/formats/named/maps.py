"""Maps with a letter or a number for each cell: a killer's cages with their sums, or regions."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from sudoku_core.board.cell import LARGEST
from sudoku_core.board.shape import SMALLEST, Shape
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.cells import from_line
from sudoku_core.formats.grids.companions import is_map
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.table import Spot
from sudoku_core.grid import Grid
from sudoku_core.text import counted, listed

_SUM = re.compile(r"\b([A-Za-z]+|\d+(?=\D))[\s\"']*[=:,]?\s*(\d{1,3})\b")  # a=15 or a15
_HEADING = re.compile(r"(?i)\W*((cage |the )?(sums|totals|cages))?\W*|#.*")
_GIVENS = re.compile(r"^\s*([\d.]{9})\s+(?=[A-Za-z]{8,10}\s*$)")  # on the left of a map's row
_NAME = re.compile(r"[A-Za-z]|(?<![\d.])\d\d(?![\d.])")
_SLIPS = 2  # labels that a row may have too many or too few
_FEWEST_KINDS = 3  # of labels, and of rows; with fewer it is a mask or an empty grid
_LONGEST_SUMS = 20 * LARGEST**2  # characters in a line, which may have every cage's sum


def read(spot: Spot) -> Iterator[Found]:
    """Yield a killer with no givens, or regions. `companions` joins either to givens beside it."""
    first, rest = _labels(spot.text), ""
    lines = [spot.text, *islice(spot.cursor.ahead(), min(max(len(first) - 1, 0), LARGEST))]
    if not any(map(_NAME.search, lines)):  # a map in single digits is left to the tables
        return
    if one_line := re.match("[A-Za-z]{81}", spot.text):
        rows, rest = [list(one_line[0][at : at + 9]) for at in range(0, 81, 9)], spot.text[81:]
    elif SMALLEST <= len(first) <= LARGEST and _kind(first) != _kind(_labels(spot.previous)):
        rows = [*takewhile(lambda row: abs(len(row) - len(first)) <= _SLIPS, map(_labels, lines))]
    else:
        return
    side = len(rows[0])
    labels = [label for row in rows for label in [*row, *row][:side]]
    is_regions = len(set(labels)) <= side + 1
    if min(len({*map(tuple, rows)}), len(set(labels))) < _FEWEST_KINDS:
        return
    # So is any map of regions in digits, since they know more ways to write one.
    if is_regions and not any(map(str.isalpha, labels)):
        return
    if len({_kind(row)[1] for row in rows}) > 1 and "0" in labels:  # a title above a puzzle
        return
    # A map that lost a row is known by the rest, and reported below.
    if len(rows) < max(side - 1, SMALLEST) or not is_map((labels + rows[-1] * 2)[: side**2]):
        return
    givens = "".join(own[1] for own in map(_GIVENS.match, lines[: len(rows)]) if own)
    spot.cursor.skip_lines(0 if one_line else len(rows) - 1)
    for number, row in enumerate(rows, 1):
        if len(row) != side:
            raise FormatError(
                f"row {number} of the map has {counted(len(row), 'cell')}, expected {side}"
            )
    if len(rows) != side:
        raise FormatError(f"the map has {counted(len(rows), 'row')}, expected {side}")
    totals = _sums(spot, rest, [label for label in dict.fromkeys(labels) if label != "."])
    yield from [from_line(givens, side)] if givens else ()
    if totals:
        from sudoku_core.formats.named.killer import cages  # it loads the rules, which takes time

        yield Found(Grid.empty(Shape.of_size(side, rules=cages(labels, totals))), rows=rows)
    else:
        lack = "regions has no givens beside it" if is_regions else "cages has no sums after it"
        yield Found(cause=f"this map of {lack}", rows=rows)


def _labels(line: str) -> list[str]:
    words = re.findall(r"[^\s,|]+", _GIVENS.sub("", line[:100]))
    if len(words) < SMALLEST and len({*map(len, words)}) > 1:  # neither cells nor boxes, but words
        return []
    labels = words if len(words) >= SMALLEST else list("".join(words))
    return labels if all(len(own) <= 2 and (own.isalnum() or own == ".") for own in labels) else []


def _kind(labels: list[str]) -> tuple[int, bool]:
    return len(labels), any(map(str.isalpha, labels))


def _sums(spot: Spot, rest: str, names: list[str]) -> dict[str, int]:
    """Take the sums from the lines below: each after its cage's name, or in the order of those."""
    lines, count = [rest], 0
    for number, line in enumerate(islice(spot.cursor.ahead(), LARGEST**2), 1):
        if _HEADING.fullmatch(line[:200]):
            continue
        numbers = re.findall(r"\d+", " ".join([*lines, line[:_LONGEST_SUMS]]))
        if not re.search(r"\d", line) or len(numbers) > len(names) * (1 + names[0].isdigit()):
            break
        if re.search(r"(?<!\d)0|\.", line) and not _SUM.match(line.strip()):  # a row of givens
            break
        lines.append(line[:_LONGEST_SUMS])
        count = number
    text = " ".join(lines)
    numbers = re.findall(r"\d{1,3}", text)
    totals = {name: int(total) for name, total in _SUM.findall(text) if name in names}
    if len(numbers) == len(names) and (names[0].isdigit() or not totals):
        order = sorted(
            names, key=lambda name: (len(name), name.islower() != names[0].islower(), name)
        )
        totals = dict(zip(order, map(int, numbers), strict=True))
    if not totals:
        return {}
    spot.cursor.skip_lines(count)
    if missing := [name for name in names if name not in totals]:
        raise FormatError(
            f"no sum is given for {counted(len(missing), 'cage')}: {listed(missing[:9])}"
        )
    return totals
