"""Givens listed as row, column and digit: as lines, as facts, as records or as three vectors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from sudoku_core.board.cell import LARGEST
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.nested.sparse import (
    FEWEST_PLACED,
    Triple,
    from_triples,
    in_order,
    read_placed,
)
from sudoku_core.formats.patterns import pattern
from sudoku_core.formats.table import Spot
from sudoku_core.formats.text.lines import COMMENT_STARTS

_N = r"(\d\d?)"
_COMMENT = r"(?:(?:#|%|//).*)?"
_FORMS = (
    pattern(rf"^[\s(\[-]*{_N}[ \t,;]+{_N}[ \t,;]+{_N}[\s)\],;]*{_COMMENT}$"),  # 1 4 3
    pattern(rf"\( ?{_N}[ ,;]+{_N}(?:[ ,;]+|\) ?[:=] ?){_N}\b(?! ?, ?\d)"),  # f(1,4,3) or (1,4): 3
    pattern(rf"\[{_N}(?:\]\[|, ?){_N}\] ?:?= ?{_N}\b"),  # grid[1][4] = 3
    pattern(r"(?i)(?:^|(?<=\d[\s,;])|(?<=\d, ))r(\d)c(\d) ?[=: ] ?(\d)(?=$|[,;]|\s+(?:r\d|$))"),
)
_PACKED = pattern(r"\s*(?:\d\d[1-9](?:[\s,;]+|$))+")  # 143
_PAIR = pattern(r"""(\w+)["']?: *["']?(\w+)""")
_VECTOR = pattern(r"\s*(\w+) *(?:=|<-) *c?[(\[]((?:\d\d?[, ]+){3,255}\d\d?)[)\]];?\s*")
_MOST_LINES = 8 * LARGEST**2  # every cell, with a few fields on a line each
_FEWEST_GIVENS = 17  # of a 9x9


def read(spot: Spot) -> Iterator[Found]:
    """Yield the grid for the triples that start here, up to a line that has none."""
    if _triples(spot.previous):
        return
    triples, count, stray = _triples(spot.text), 0, 0
    for number, line in enumerate(_below(spot, 0) if triples else (), 1):
        if own := _triples(line):
            # After a gap, triples that fill the same cells again are the next puzzle.
            rest = chain.from_iterable(takewhile(bool, map(_triples, _below(spot, number - 1))))
            if number > count + 1 and {one[:2] for one in triples} & {one[:2] for one in rest}:
                break
            if stray:
                spot.cursor.skip_lines(number + len([*takewhile(_triples, _below(spot, number))]))
                raise FormatError("expected a row, a column and a digit", line=spot.number + stray)
            triples, count = triples + own, number
        elif line.strip() and not line.lstrip().startswith(COMMENT_STARTS):
            if stray or len(triples) <= FEWEST_PLACED or not re.match(r"\W*\d", line):
                break
            stray = number
    # The rows of boxes have blanks, where triples have none, or else all 81 cells.
    zeros = sum(not digit for *_, digit in triples)
    if (len(triples) > FEWEST_PLACED and zeros <= 1) or len(triples) == 81:
        spot.cursor.skip_lines(count)
        rows, cols, entries = triples[0]
        if rows == cols and entries == len(triples) - 1 >= _FEWEST_GIVENS:  # Matrix Market's sizes
            del triples[0]
        a, b, c = in_order(re.findall(r"[^\W\d]+", spot.previous)) or range(3)
        yield from_triples([(own[a], own[b], own[c]) for own in triples], spot.size)


def read_packed(spot: Spot) -> Iterator[Found]:
    """Yield the grid for triples such as `143`, if they are givens that fit together."""
    if _PACKED.fullmatch(spot.previous):
        return
    lines = chain([spot.text], islice(spot.cursor.ahead(), 81))
    packed = list(takewhile(_PACKED.fullmatch, lines))
    triples = [(int(r), int(c), int(d)) for r, c, d in re.findall(r"(\d)(\d)(\d)", "".join(packed))]
    found = from_triples(triples, 9) if len(triples) >= _FEWEST_GIVENS else Found()
    # The boxes of a table would not give so many distinct cells with no digit repeated.
    if found.grid and found.grid.filled == len(triples) and found.grid.is_valid():
        spot.cursor.skip_lines(len(packed) - 1)
        yield found


def read_records(spot: Spot) -> Iterator[Found]:
    """Yield the grid for a YAML list that has a mapping for each cell."""
    indent = spot.text.index("-")
    if spot.previous[indent : indent + 1] in ("-", " "):  # the list started further up
        return
    lines = chain([spot.text], _below(spot, 0))
    items = list(takewhile(lambda line: line[indent : indent + 1] in ("-", " "), lines))
    texts = re.split(r"(?m)^\s*- ", "\n".join(items))[1:]
    if found := read_placed([dict(_PAIR.findall(text)) for text in texts], spot.size):
        spot.cursor.skip_lines(len(items) - 1)
        yield found


def read_vectors(spot: Spot) -> Iterator[Found]:
    """Yield the grid for three vectors of one length, if two are named as rows and columns."""
    lines = [_VECTOR.fullmatch(line) for line in (spot.text, *islice(spot.cursor.ahead(), 2))]
    vectors = [[*map(int, re.findall(r"\d+", line[2]))] for line in lines if line]
    order = in_order([line[1] for line in lines if line])
    if order and len({*map(len, vectors)}) == 1:
        spot.cursor.skip_lines(2)
        yield from_triples(list(zip(*(vectors[at] for at in order), strict=True)), spot.size)


def _below(spot: Spot, start: int) -> Iterator[str]:
    return islice(spot.cursor.ahead(), start, _MOST_LINES)


def _triples(line: str) -> list[Triple]:
    groups = next(filter(None, (form.findall(line) for form in _FORMS)), [])
    return [(int(row), int(col), int(digit)) for row, col, digit in groups]
