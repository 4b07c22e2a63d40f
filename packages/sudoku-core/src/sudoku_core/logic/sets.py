"""The search that subsets, fish and wings share: n things that have only n or n + 1 options."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from sudoku_core.logic.geometry import each

Group = tuple[int, int]
"""Some positions in a sequence of masks, as a mask, and the union of the masks there."""


class TightSets(NamedTuple):
    """The groups of a sequence of masks whose union is small, each listed under its size."""

    locked: Sequence[Sequence[Group]]  # n masks with n bits in all
    almost: Sequence[Sequence[Group]]  # n masks with n + 1 bits in all
    whole: Group  # every mask that is not empty


# A step changes few houses, so most answers are still good at the next step.
@lru_cache(maxsize=2048)
def tight_sets(masks: tuple[int, ...]) -> TightSets:
    """Return the tight groups of some masks, such as the candidates of a house's cells."""
    unions, present = [0], 0
    for position, mask in enumerate(masks):
        if mask:
            present |= 1 << position
            unions += [union | mask for union in unions]
    locked: list[list[Group]] = [[] for _ in range(10)]
    almost: list[list[Group]] = [[] for _ in range(10)]
    for (chosen, size), union in zip(_choices(present), unions, strict=True):
        spare = union.bit_count() - size
        if 0 <= spare <= 1:
            (almost if spare else locked)[size].append((chosen, union))
    return TightSets(locked, almost, (present, unions[-1]))


@cache
def _choices(positions: int) -> list[tuple[int, int]]:
    """Return each subset of some positions with its size, in the order that doubling makes."""
    subsets = [0]
    for position in each(positions):
        subsets += [subset | 1 << position for subset in subsets]
    return [(subset, subset.bit_count()) for subset in subsets]


def picked(members: Sequence[int], chosen: int) -> int:
    """Return the members at the chosen positions, as a mask."""
    return sum([1 << members[position] for position in each(chosen)])
