"""Killers with a cage a line: its sum, before or after the row and the column of each cell."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from sudoku_core.board.cell import LARGEST, Cell
from sudoku_core.board.shape import SMALLEST, Shape
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.table import Spot
from sudoku_core.grid import Grid
from sudoku_core.text import counted, listed

_BETWEEN = r"[\s,;:=()\[\]|+]*+"  # but none of KenKen's other operators
_NUMBERS = re.compile(rf"{_BETWEEN}(?:[RrCc]?\d{{1,3}}(?!\d){_BETWEEN}){{2,}}+")
_COVERED = 0.8  # the share of the board that the cages cover, each cell once, in spite of slips


def read(spot: Spot) -> Iterator[Found]:
    """Yield the killer, if the lines from here on name about every cell of a board once."""
    if spot.match.re.match(spot.previous):  # the list started further up
        return
    ahead = chain([spot.text], islice(spot.cursor.ahead(), LARGEST**2))
    lines = [[*map(int, re.findall(r"\d+", own))] for own in takewhile(_NUMBERS.fullmatch, ahead)]
    if not any(len(line) > 3 for line in lines):  # triples
        return
    for cages in (lines, [[line[-1], *line[:-1]] for line in lines]):
        places = Counter(place for cage in cages for place in _places(cage))
        side = round(places.total() ** 0.5)
        first = int(all(map(all, places)))  # with no 0 among them, they count from 1
        once = sum(count == 1 and max(place) < first + side for place, count in places.items())
        if SMALLEST <= side <= LARGEST and once > _COVERED * side**2:
            spot.cursor.skip_lines(len(lines) - 1)
            yield Found(_killer(cages, side, first, spot.number), tie=Tie.APART)
            return


def _places(cage: list[int]) -> list[tuple[int, int]]:
    return list(zip(cage[1::2], cage[2::2], strict=False))


def _killer(cages: list[list[int]], side: int, first: int, top: int) -> Grid:
    from sudoku_core.rules import Cage  # it loads the rules, which takes time

    free, rules = set(Shape.of_size(side).cells), []
    for line, cage in enumerate(cages, top):
        if len(cage) % 2 == 0:
            raise FormatError("expected a sum, and a row and a column for each cell", line=line)
        cells = [Cell(row - first, col - first) for row, col in _places(cage)]
        for cell in cells:
            if cell not in free:
                fault = "in two cages" if max(cell) < side else "off the board"
                raise FormatError(f"{cell} is {fault}", line=line)
            free.remove(cell)
        rules.append(Cage(cells, cage[0]))
    if free:
        raise FormatError(f"no cage has {counted(len(free), 'cell')}: {listed(sorted(free)[:9])}")
    return Grid.empty(Shape.of_size(side, rules=rules))
