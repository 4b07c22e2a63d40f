"""The last stage: hold each grid until the next shows whether it is a puzzle or a companion."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from sudoku_core.formats.grids.companions import (
    TAKEN_FOR_PROGRESS,
    adds_nothing,
    join,
    solves,
    with_progress,
)
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.grids.names import PROGRESS, SOLUTION
from sudoku_core.formats.record import Block, found_in, founds_in

_MAY_BE_PROGRESS = "this grid extends the one before; it may be a player's progress, not a puzzle"
_MOST_SAVED = 3  # bare lines in a saved game: the givens, the board and the solution
_LABEL_WORDS = 2  # as in `Solution 12`; a longer title only mentions a solution


def join_companions(items: Iterable[Found | Block]) -> Iterator[Found | Block]:
    """Yield the items that are puzzles in their own right."""
    held: list[Found] = []  # a puzzle that may yet get a companion, and what may be its progress
    last: Found | None = None  # what was yielded last, whose solution may still follow
    for item in items:
        if isinstance(item, Block) and not _may_hold_companions(item, held, last):
            yield from _released(held, alone=False)
            yield item
            held, last = [], found_in(item, len(item) - 1)
            continue
        for found in founds_in(item):
            if held and found.tie is not Tie.APART and (more := _taken_in(held, found)):
                held = more
            elif held or not _repeats(last, found):
                yield from _released(held, alone=False)
                last, held = held[-1] if held else last, []
                # A list is answered line by line. Its first line waits only if a block holds more.
                if found.tie is Tie.TABLE or isinstance(item, Block):
                    held = [found]
                elif found.tie is not Tie.COMPANION:
                    yield (last := found)
    yield from _released(held, alone=last is None)


def _may_hold_companions(block: Block, held: list[Found], last: Found | None) -> bool:
    """Say whether bare lines are more than a list: a table's solution, or a saved game."""
    if len(block) > _MOST_SAVED or (last and not held):
        return False
    first, *others = [*held[:1], *founds_in(block)]
    return bool(others and _taken_in([first], others[0]))


def _taken_in(held: list[Found], found: Found) -> list[Found]:
    """Return what is held once a grid has joined it, or nothing if the grid does not belong."""
    first, *progress = held
    if first.tie is found.tie is Tie.LISTED and solves(found.grid, first.grid):
        return []
    if SOLUTION.search(first.title) and solves(first.grid, found.grid):
        return [found]
    if progress and solves(found.grid, progress[0].grid):
        return held
    if joined := join(first, found):  # pencil marks show that a grid before them was progress
        if found.candidates and progress:
            return [joined._replace(placed=progress[0].grid)]
        return [joined, *progress]
    if progress or not (saved := with_progress(first, found)):
        return held if found.tie is Tie.COMPANION else []
    if found.tie is Tie.COMPANION or PROGRESS.search(f"{first.title} {found.title}"):
        return [saved]
    return [] if found.title and first.title not in ("", found.title) else [first, found]


def _released(held: list[Found], *, alone: bool) -> list[Found]:
    if len(held) < 2:
        return held
    if alone and held[1].tie is Tie.TABLE and (saved := with_progress(*held)):
        return [saved.noting(TAKEN_FOR_PROGRESS)]
    return [held[0], held[1].noting(_MAY_BE_PROGRESS)]


def _repeats(last: Found | None, found: Found) -> bool:
    """Say whether a grid is the solution or the marks of a puzzle that was passed on already."""
    is_free = found.tie is Tie.TABLE or (
        found.tie is Tie.LISTED
        and SOLUTION.search(found.title)
        and len(found.title.split()) <= _LABEL_WORDS
    )
    return bool(last and is_free and adds_nothing(found, last))
