"""Givens listed as row, column and digit: as lines, as facts, or as three vectors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice

from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.nested.sparse import FEWEST_PLACED, from_triples
from sudoku_core.formats.table import Spot

_THREE = r"(\d\d?)[ \t,;]+(\d\d?)(?:[ \t,;]+|\) ?[:=] ?)(\d\d?)\b"
_BARE = re.compile(rf"[\s(\[-]*{_THREE}[\s)\],;]*")
_FACT = re.compile(rf"\( ?{_THREE}(?! ?, ?\d)")
_NAMED = re.compile(
    r"(?i)(?:^|(?<=\d[\s,;])|(?<=\d, ))r(\d)c(\d) ?[=: ] ?(\d)(?=$|[,;]|\s+(?:r\d|$))"
)
_VECTOR = re.compile(r"\s*(\w+) *(?:=|<-) *c?[(\[]((?:\d\d?[, ]+){3,255}\d\d?)[)\]];?\s*")
_ROW, _COLUMN = re.compile(r"(?i)i+|r|rows?|y"), re.compile(r"(?i)j+|c|col(umn)?s?|x")


def read(spot: Spot) -> Iterator[Found]:
    """Yield the grid for the triples that start here, up to a line that has none."""
    if _triples(spot.previous):
        return
    triples: list[tuple[int, int, int]] = []
    count = 0
    for number, line in enumerate(chain([spot.text], islice(spot.cursor.ahead(), 500))):
        if own := _triples(line):
            triples, count = triples + own, number
        elif not (triples and "(" in spot.text and line.strip()[:1] in ("", "%", "#")):
            break
    # A first line may give the sizes, and the rows of boxes have many blanks.
    if (len(triples) > FEWEST_PLACED and sum(not digit for *_, digit in triples) in (0, 1)) or len(
        triples
    ) == 81:
        spot.cursor.skip_lines(count)
        if triples[0][0] == triples[0][1] and triples[0][2] == len(triples) - 1 > 16:
            del triples[0]
        if re.match(r"(?i)\W*(x|col\w*)\W+(y|row)\b", spot.previous):
            triples = [(row, col, digit) for col, row, digit in triples]
        yield from_triples(triples, spot.size)


def read_vectors(spot: Spot) -> Iterator[Found]:
    """Yield the grid for three vectors of one length, if two are named as rows and columns."""
    lines = [_VECTOR.fullmatch(line) for line in (spot.text, *islice(spot.cursor.ahead(), 2))]
    vectors = {line[1]: [*map(int, re.findall(r"\d+", line[2]))] for line in lines if line}
    order = sorted(
        vectors, key=lambda name: (not _ROW.fullmatch(name), not _COLUMN.fullmatch(name))
    )
    is_named = len(order) == 3 and _ROW.fullmatch(order[0]) and _COLUMN.fullmatch(order[1])
    if is_named and len({*map(len, vectors.values())}) == 1:
        spot.cursor.skip_lines(2)
        rows, cols, digits = (vectors[name] for name in order)
        yield from_triples(list(zip(rows, cols, digits, strict=True)), spot.size)


def _triples(line: str) -> list[tuple[int, int, int]]:
    bare = _BARE.fullmatch(line)
    groups = [bare.groups()] if bare else _FACT.findall(line[:5000]) or _NAMED.findall(line[:5000])
    return [(int(row), int(col), int(digit)) for row, col, digit in groups]
