"""A place on the board, and the ways to write one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from operator import index
from typing import Any, NamedTuple, TypeVar

from sudoku_core.errors import GridError

LARGEST = 16
"""The side of the largest board."""

Member = TypeVar("Member")


class Cell(NamedTuple):
    """A place on the board. It counts from 0 in code, and prints from 1 as `r4c7`."""

    row: int
    col: int

    def __str__(self) -> str:
        return f"r{self.row + 1}c{self.col + 1}"

    @classmethod
    def parse(cls, text: str) -> Cell:
        """Read `r4c7` notation."""
        cell = as_cell(text)
        if not (0 <= cell.row < LARGEST and 0 <= cell.col < LARGEST):
            raise _no_cell(text)
        return cell


CellLike = tuple[int, int] | str
CellsLike = Iterable[CellLike] | str


def as_cell(value: CellLike) -> Cell:
    """Return the cell for `(3, 6)` or `"r4c7"`. It may lie off the board, as a clue does."""
    if isinstance(value, str):
        return _named(value)
    try:
        row, col = value
        return Cell(index(row), index(col))
    except (TypeError, ValueError):
        raise _no_cell(value) from None


@lru_cache(maxsize=1024)
def _named(text: str) -> Cell:
    if match := re.fullmatch("[rR]([0-9]{1,3})[cC]([0-9]{1,3})", text.strip()):
        return Cell(int(match[1]) - 1, int(match[2]) - 1)
    raise _no_cell(text)


def as_cells(values: CellsLike) -> tuple[Cell, ...]:
    """Return the cells for a list of them, or for text such as `"r1c1 r1c2"`."""
    if isinstance(values, str):
        values = values.replace(",", " ").split()
    elif not isinstance(values, (tuple, list, Iterable)):  # the first two are quick to tell
        raise GridError(f"{values!r} is not a list of cells")
    return tuple([own if type(own) is Cell else as_cell(own) for own in values])


def as_group(values: CellsLike) -> tuple[Cell, ...]:
    """Return cells whose order does not matter: each once, in reading order."""
    return tuple(sorted(set(as_cells(values))))


def as_point(point: Iterable[Any]) -> tuple[Any, Any]:
    """Return two coordinates as a tuple, though JSON gives them as a list."""
    first, second = point
    return first, second


def as_points(points: Iterable[Iterable[Any]]) -> tuple[tuple[Any, Any], ...]:
    return tuple(map(as_point, points))


def webs(groups: Iterable[Sequence[Member]]) -> list[tuple[Member, ...]]:
    """Join all the groups that share a member, such as a line and its branches."""
    joined: list[tuple[Member, ...]] = []
    for group in groups:
        touched = [web for web in joined if not set(group).isdisjoint(web)]
        joined = [web for web in joined if web not in touched]
        joined.append(tuple(dict.fromkeys(chain(*touched, group))))
    return joined


def _no_cell(value: object) -> GridError:
    return GridError(f"{value!r:.40} is not a cell; write row 4, column 7 as r4c7")
