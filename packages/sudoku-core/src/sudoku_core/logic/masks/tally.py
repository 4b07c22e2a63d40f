"""Counting the candidates of many needs at once, with a few shifts of the whole board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from sudoku_core.logic.bits import each, mask_of


class Tally:
    """Needs that have one outline, such as those of every digit in every row.

    Shifts gather each need onto its lowest bit, its anchor. The outline is a run of `near` offsets
    from there, repeated at some `far` offsets. Both start with 0.
    """

    def __init__(self, near: Sequence[int], far: Sequence[int], anchors: int) -> None:
        self._near, self._far = tuple(near[1:]), tuple(far[1:])
        self.outline = mask_of(step + leap for step in near for leap in far)
        self.anchors = anchors

    def count(self, bits: int) -> tuple[int, int]:
        """Return the anchors of the needs that hold any of `bits`, and of those that hold one."""
        some, several = bits, 0
        for shift in self._near:
            moved = bits >> shift
            several |= some & moved
            some |= moved
        run_some, run_several = some, several
        for shift in self._far:
            moved = run_some >> shift
            several |= (run_several >> shift) | (some & moved)
            some |= moved
        some &= self.anchors
        return some, some ^ (some & several)

    def lone(self, bits: int) -> int:
        """Return those of `bits` that are alone in their need."""
        return (self.count(bits)[1] * self.outline) & bits

    def needs(self, anchors: int) -> list[int]:
        """Return the needs at some of the anchors."""
        return [self.outline << anchor for anchor in each(anchors)]


class Tilings(NamedTuple):
    """The tallies of a board with regular boxes. Each covers every candidate once."""

    cells: Tally
    rows: Tally
    columns: Tally
    boxes: Tally


@cache
def tilings(high: int, wide: int) -> Tilings:
    """Return the tallies of a board whose boxes have so many rows and columns."""
    size = high * wide
    area, total = size**2, size**3

    def tiling(near: range, far: range) -> Tally:
        outline, anchors, left = Tally(near, far, 0).outline, 0, (1 << total) - 1
        while left:
            anchor = left & -left
            anchors |= anchor
            left ^= anchor * outline
        return Tally(near, far, anchors)

    return Tilings(
        cells=tiling(range(0, area * high, area), range(0, total, area * high)),
        rows=tiling(range(wide), range(0, size, wide)),
        columns=tiling(range(0, size * high, size), range(0, area, size * high)),
        boxes=tiling(range(wide), range(0, size * high, size)),
    )
