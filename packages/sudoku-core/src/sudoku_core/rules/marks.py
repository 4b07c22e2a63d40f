"""Figures that several rules share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import (
    Dot,
    Figure,
    Label,
    Line,
    Outline,
    Point,
    Tint,
    middle,
    towards,
)
from sudoku_core.board.shape import Shape

RING = 0.4
"""The radius of a circle round a digit."""


def ring(cell: Cell, role: str) -> Dot:
    """Return a circle round a cell's digit, through which the cell's tint shows."""
    return Dot(middle(cell), role, RING, hollow=True, width=0.045, inside=None)


def path(cells: Sequence[Cell], start: float = 0, end: float = 0) -> list[Point]:
    """Return the middles of some cells, less so much at the `start` and at the `end`."""
    points = [middle(cell) for cell in cells]
    if len(points) > 1:
        points[0], points[-1] = (
            towards(points[0], points[1], start),
            towards(points[-1], points[-2], end),
        )
    return points


def between_rings(cells: Sequence[Cell], role: str) -> Iterator[Figure]:
    """Yield a line with a circle at each end."""
    yield Line(path(cells, RING, RING), role, 0.07)
    yield from (ring(cells[0], role), ring(cells[-1], role))


def tags(cells: Sequence[Cell], shape: Shape, letter: str, role: str) -> Iterator[Figure]:
    """Mark a line with a letter, which tells its kind without colour.

    It stands between two cells, clear of digits, near each end, and where no other rule passes.
    """
    others = (getattr(rule, "cells", ()) for rule in shape.rules)
    taken = {middle(*step) for other in others if other != cells for step in pairwise(other)}
    cages = (getattr(rule, "cells", ()) for rule in shape.rules if rule.name == "cage")
    taken |= {(cage[0].col, cage[0].row) for cage in cages if cage}  # where its sum stands
    places = [middle(*step) for step in pairwise(cells)]
    free = [place for place in places if place not in taken] or places
    if not free:  # a line of one cell
        free = [(cells[0].col + 0.5, cells[0].row + 0.15)]
    for place in (free[0], free[-1]) if len(free) > 3 else [free[(len(free) - 1) // 2]]:
        yield Dot(place, role, 0.16)
        yield Label(place, letter, "clue", 0.23, bold=True)


def shaded(cells: Sequence[Cell]) -> Iterator[Figure]:
    """Yield a shaded area. Its edge keeps it apart from one that it touches."""
    yield Tint(cells, "shade")
    yield Outline(cells, "shade-edge", 0.02, inset=0.05)


def initial(cell: Cell, letter: str) -> Label:
    """Return a small letter in a cell's top right corner, which a cage's sum leaves free."""
    return Label((cell.col + 0.83, cell.row + 0.18), letter, "rule", 0.19, bold=True)
