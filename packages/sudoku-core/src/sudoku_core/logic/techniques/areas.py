"""Several houses at once: the rule of 45 in a killer, and the leftovers of a jigsaw."""

from __future__ import annotations

from collections.abc import Iterator
from operator import itemgetter

from sudoku_core.logic.clues.gathering import clues_of
from sudoku_core.logic.marks import Finding, Marks
from sudoku_core.logic.techniques.rules import completion, narrowing, requirements

MOST_EMPTY = 5
"""The most empty cells that innies and outies are worked out for."""

_A_HOUSE, _MOST_FOR_HOUSES = 1, 3  # tenths, for adding up more than one house
_A_CELL = 5  # tenths, for each empty cell beyond two


def lone_innie(marks: Marks) -> Iterator[Finding]:
    """Find houses whose cages leave one empty cell over, inside or outside."""
    for clue in clues_of(marks.geo).area_sums:
        if (clue.mask & marks.empty).bit_count() == 1:
            surcharge = min(_A_HOUSE * (len(clue.houses) - 1), _MOST_FOR_HOUSES)
            yield from completion(marks, clue, surcharge)


def innies(on_both_sides: bool, marks: Marks) -> Iterator[Finding]:
    """Find a few cells whose sum the cages give, or whose difference, if they lie on both sides."""
    empty, state = marks.empty, marks.open | marks.placed
    counted = [
        (count, clue)
        for clue in clues_of(marks.geo).area_sums
        if 1 < (count := (clue.mask & empty).bit_count()) <= MOST_EMPTY
        and bool(clue.innies & empty and clue.outies & empty) == on_both_sides
    ]
    for count, clue in sorted(counted, key=itemgetter(0)):
        surcharge = _A_CELL * (count - 2)
        yield from narrowing(marks, clue, state, surcharge)
        if clue.is_cage:
            yield from requirements(marks, clue, surcharge)


def leftover_digits(marks: Marks) -> Iterator[Finding]:
    """Find a digit that one side of a jigsaw's leftovers has, and the other cannot match."""
    for clue in clues_of(marks.geo).leftovers:
        yield from narrowing(marks, clue, marks.open | marks.placed)
