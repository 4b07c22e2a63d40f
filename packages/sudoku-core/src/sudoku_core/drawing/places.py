"""Where each note stands in its cell, and how large it is."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import DIGIT_WIDTH, Point
from sudoku_core.drawing.backdrop import Box, backdrop_of
from sudoku_core.drawing.scene import Scene

_LARGEST_NOTE = 0.27
_LARGEST_CENTRE_NOTE = 0.33
FIXED_UP_TO = 9  # With more digits, a place for each would be too small to read.


class Place(NamedTuple):
    at: Point
    size: float


def note_place(scene: Scene, cell: tuple[int, int], digit: int) -> Point:
    """Return where a digit is noted in a cell, or would be if the cell had every note."""
    shape, notes = scene.shape, scene[cell].notes
    shown = tuple(sorted(notes) if digit in notes else shape.digits)
    return note_places(shape.size, backdrop_of(shape).rooms[Cell(*cell)], shown)[digit].at


@lru_cache(maxsize=1024)
def note_places(size: int, room: Box, digits: tuple[int, ...]) -> dict[int, Place]:
    """Place a cell's notes: each where it always stands, or on a large board one after another."""
    if size <= FIXED_UP_TO:
        return _table(size, room, range(1, size + 1), 2 if size == 4 else 3)
    tables = (_table(size, room, digits, columns) for columns in (2, 3, 4))
    return max(tables, key=lambda table: table[digits[0]].size) if digits else {}


def edge_places(size: int, room: Box, digits: Sequence[int]) -> dict[int, Place]:
    """Place notes in a top and a bottom row, which leaves the middle to the centre notes."""
    every = range(1, size + 1) if size <= FIXED_UP_TO else digits
    half, high = ceil(len(every) / 2), 0.27 * room.height
    top = _table(size, room._replace(bottom=room.top + high), every[:half], half)
    return top | _table(size, room._replace(top=room.bottom - high), every[half:], half)


def centre_places(room: Box, digits: Sequence[int], crowded: bool) -> dict[int, Place]:
    """Place centre notes side by side, in more rows if they are many and the cell has the room."""
    space = 0.6 if max(digits) > 9 else 0.0  # in digits

    def length(row: Sequence[int]) -> float:
        return DIGIT_WIDTH * (sum(len(str(digit)) + space for digit in row) - space)

    def fitted(count: int) -> tuple[float, list[Sequence[int]]]:
        each = ceil(len(digits) / count)
        rows = [digits[start : start + each] for start in range(0, len(digits), each)]
        high = (0.42 if crowded else 1) * room.height / len(rows)
        return min(_LARGEST_CENTRE_NOTE, high, 1.04 * room.width / max(map(length, rows))), rows

    # One row reads best, so it stays while its type is nearly as large as a corner note's.
    choices = [fitted(count) for count in (1, 2, 3, 4)]
    size, rows = max(choices, key=lambda choice: min(choice[0], 0.95 * _LARGEST_NOTE))
    places = {}
    for number, row in enumerate(rows):
        x = (room.left + room.right - size * length(row)) / 2
        y = (room.top + room.bottom) / 2 + (number - (len(rows) - 1) / 2) * size
        for digit in row:
            wide = size * length([digit])
            places[digit] = Place((x + wide / 2, y), size)
            x += wide + size * DIGIT_WIDTH * space
    return places


def _table(size: int, room: Box, digits: Sequence[int], columns: int) -> dict[int, Place]:
    if not digits:
        return {}
    rows = ceil(len(digits) / columns)
    across, down = room.width / columns, room.height / rows
    # Where there are numbers of two digits, 1 and 2 stand too far apart to be read as 12.
    length, largest = (1.3, _LARGEST_NOTE) if size <= 9 else (2.4, _LARGEST_CENTRE_NOTE)
    fitted = min(largest, across / (DIGIT_WIDTH * length), 1.06 * down)
    return {
        digit: Place(
            (room.left + (at % columns + 0.5) * across, room.top + (at // columns + 0.5) * down),
            fitted,
        )
        for at, digit in enumerate(digits)
    }
