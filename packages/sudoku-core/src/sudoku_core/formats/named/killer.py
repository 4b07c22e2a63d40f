"""The `3x3::k:` strings in which forums pass killers on."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from math import isqrt
from typing import TypeVar

from sudoku_core import rules
from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.table import Spot
from sudoku_core.grid import Grid
from sudoku_core.text import counted

_STRING = re.compile(r"(?P<high>\d)x(?P<wide>\d):(?P<flags>\w*):k:(?P<cells>[\d: ]{0,5000})")

Label = TypeVar("Label", bound=Hashable)


def read(spot: Spot) -> Iterator[Found]:
    """Yield the puzzle. Each cell is its cage's sum times 256, plus the cage's number."""
    if not (match := _STRING.match(spot.text, spot.match.start() - 1)):
        return
    if match["flags"] not in ("", "d"):
        raise FormatError(f"the killer string's rule {match['flags'][:20]!r} is not known")
    box = int(match["high"]), int(match["wide"])
    count = Shape(*box).size ** 2
    labels = [int(number) for number in re.findall(r"\d{1,6}", match["cells"])]
    if len(labels) != count:
        raise FormatError(f"the killer string has {counted(len(labels), 'cell')}, expected {count}")
    extra = cages(labels, {label: label // 256 for label in labels if label >= 256})
    extra += [rules.Diagonal(rising=way) for way in (False, True) if match["flags"]]
    yield Found(Grid.empty(Shape(*box, rules=extra)), tie=Tie.APART)


def cages(labels: Sequence[Label], totals: Mapping[Label, int]) -> list[Rule]:
    """Return a cage for each label that has a total, given a label for each cell."""
    members: dict[Label, list[Cell]] = {}
    for index, label in enumerate(labels):
        members.setdefault(label, []).append(Cell(*divmod(index, isqrt(len(labels)))))
    return [rules.Cage(members[label], total) for label, total in totals.items()]
