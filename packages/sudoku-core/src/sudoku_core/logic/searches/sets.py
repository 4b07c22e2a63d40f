"""Searches for things with too few options: a digit in a crossing, and n things with n or n + 1."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache

from sudoku_core.logic.bits import each, has, picked, union
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.twins import twinned


@twinned
def locks(marks: Marks, crossings: bytes) -> list[tuple[int, int, int]]:
    """Return each digit, base and cover where the base keeps the digit inside the cover.

    `crossings` has a base house and a cover house in turn. The digit has several places in the
    base, and others in the cover.
    """
    houses, pairs = marks.geo.houses, list(zip(crossings[::2], crossings[1::2], strict=True))
    return [
        (digit, base, cover)
        for digit, places in enumerate(marks.places)
        for base, cover in (pairs if places else ())
        if ((here := places & houses[base]) & houses[cover]) == here
        and here.bit_count() > 1
        and (places & houses[cover]) != here
    ]


@twinned
def tight_sets(masks: tuple[int, ...], size: int, spare: int) -> list[tuple[int, int]]:
    """Return each choice of `size` masks, none empty, that have `size + spare` bits in all.

    It comes as a mask of their positions, with their union, and the lowest such mask is first.
    """
    return _tight_sets(masks, size, size + spare)


# A step changes few houses, so most answers are still good at the next step.
@lru_cache(maxsize=8192)
def _tight_sets(masks: tuple[int, ...], size: int, width: int) -> list[tuple[int, int]]:
    narrow = [(1 << at, mask) for at, mask in enumerate(masks) if 0 < mask.bit_count() <= width]
    found = []

    def extend(below: int, left: int, chosen: int, bits: int) -> None:
        for index in range(left - 1, below):
            own, mask = narrow[index]
            count = (bits | mask).bit_count()
            if left > 1 and count <= width:
                extend(index, left - 1, chosen | own, bits | mask)
            elif count == width:
                found.append((chosen | own, bits | mask))

    extend(len(narrow), size, 0, 0)
    return found


@lru_cache(maxsize=8192)
def _locked(masks: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    """Return the tight sets of masks with several bits that take a bit from some other mask."""
    several = tuple([mask if mask.bit_count() > 1 else 0 for mask in masks])
    return [
        (chosen, bits)
        for chosen, bits in _tight_sets(several, size, size)
        if bits & union(mask for at, mask in enumerate(masks) if not has(chosen, at))
    ]


@lru_cache(maxsize=2048)
def _transposed(masks: tuple[int, ...]) -> tuple[int, ...]:
    """Return, for each bit, the positions of the masks that have it."""
    turned = [0] * (len(masks) + 1)
    for at, mask in enumerate(masks):
        for bit in each(mask):
            turned[bit] |= 1 << at
    return tuple(turned)


@twinned
def naked_sets(marks: Marks, size: int) -> list[tuple[int, int, int]]:
    """Return the house, cells and digits of each useful naked subset."""
    return [
        (house, picked(marks.geo.members[house], chosen), digits)
        for house, options in enumerate(marks.by_house)
        for chosen, digits in _locked(options, size)
    ]


@twinned
def hidden_sets(marks: Marks, size: int) -> list[tuple[int, int, int]]:
    """Return the house, cells and digits of each useful hidden subset, last cells first."""
    return [
        (house, picked(marks.geo.members[house], chosen), digits)
        for house, options in enumerate(marks.by_house)
        if (found := _locked(_transposed(options), size))
        for digits, chosen in sorted(found, key=lambda entry: -entry[1])
    ]


@twinned
def fish_sets(marks: Marks, size: int) -> list[tuple[int, bool, int, int]]:
    """Return each useful fish: its digit, whether its bases are rows, the bases and the covers."""
    return [
        (digit, in_rows, bases, covers)
        for digit in marks.geo.digits
        for in_rows in (True, False)
        for bases, covers in _locked(spots(marks.geo, marks.places[digit], in_rows), size)
    ]


@lru_cache(maxsize=128)
def spots(geo: Geometry, places: int, in_rows: bool) -> tuple[int, ...]:
    """Return, for each row or for each column, the crossing lines where it has one of `places`."""
    size = geo.size
    by_row = tuple([(places >> (row * size)) & ((1 << size) - 1) for row in range(size)])
    return by_row if in_rows else _transposed(by_row)[:size]


@twinned
def wing_sets(marks: Marks, size: int) -> list[tuple[int, int, int, int, int]]:
    """Return each useful wing: a house, `size - 1` of its cells, a tip, `tied` and what it removes.

    The cells have `size` digits in all. The tip is a cell outside the house with two of them, and
    `tied` has those of the two that it would take away from all the cells.
    """
    return [
        (house, cells, tip, tied, remove)
        for house, cells, digits, tip, tied in _wings(marks, size)
        if (remove := _removals(marks, cells, digits, tip, tied))
    ]


def _wings(marks: Marks, size: int) -> Iterator[tuple[int, int, int, int, int]]:
    geo, places = marks.geo, marks.places
    tips = [(tip, marks.options[tip], *each(marks.options[tip])) for tip in marks.pairs]
    for house, options in enumerate(marks.by_house):
        sets = _tight_sets(options, size - 1, size)
        if not sets:
            continue
        # A tip inside the house would only make a naked subset.
        inside = geo.houses[house]
        near = [tip for tip in tips if geo.peers[tip[0]] & inside and not has(inside, tip[0])]
        for chosen, digits in sets:
            cells = 0
            for tip, pair, x, z in near:
                if (pair & digits) == pair:
                    cells = cells or picked(geo.members[house], chosen)
                    unseen = cells & ~geo.peers[tip]
                    if tied := sum([1 << digit for digit in (x, z) if not places[digit] & unseen]):
                        yield house, cells, digits, tip, tied


def _removals(marks: Marks, cells: int, digits: int, tip: int, tied: int) -> int:
    geo, pair, wing, remove = marks.geo, marks.options[tip], cells | (1 << tip), 0
    certain = digits if tied == pair else pair & ~tied  # the digits that the wing must hold
    for digit in each(certain):
        places = marks.places[digit]
        remove |= geo.at(digit, places & geo.seeing(places & wing))
    return remove
