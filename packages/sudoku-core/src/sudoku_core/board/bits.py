"""Sets of small numbers, kept as the bits of an integer: masks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence


def each(mask: int) -> Iterator[int]:
    """Yield the positions of the set bits, lowest first."""
    while mask:
        low = mask & -mask
        yield low.bit_length() - 1
        mask ^= low


def first(mask: int) -> int:
    """Return the position of the lowest set bit."""
    return (mask & -mask).bit_length() - 1


def has(mask: int, position: int) -> bool:
    """Say whether one bit is set."""
    return bool((mask >> position) & 1)


def mask_of(positions: Iterable[int]) -> int:
    """Return the mask that has these bits set."""
    mask = 0
    for position in positions:
        mask |= 1 << position
    return mask


def digit_mask(digits: Iterable[int]) -> int:
    """Return some digits as the engines take them: digit `d` is bit `d - 1`."""
    return mask_of(digits) >> 1


def union(masks: Iterable[int]) -> int:
    """Return the bits that any of these masks has."""
    bits = 0
    for mask in masks:
        bits |= mask
    return bits


def picked(members: Sequence[int], chosen: int) -> int:
    """Return the members at the chosen positions, as a mask."""
    return sum([1 << members[position] for position in each(chosen)])


def transposed(masks: Iterable[int], width: int) -> list[int]:
    """Return, for each of so many bits, the positions of the masks that have it."""
    turned = [0] * width
    for at, mask in enumerate(masks):
        for bit in each(mask):
            turned[bit] |= 1 << at
    return turned


def peer_masks(groups: Iterable[Sequence[int]], area: int) -> list[int]:
    """Return, for each cell, the others that share one of these groups of cells with it."""
    peers = [0] * area
    for members in groups:
        cells = mask_of(members)
        for cell in members:
            peers[cell] |= cells ^ (1 << cell)
    return peers
