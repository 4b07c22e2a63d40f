"""Which of an object's keys holds the puzzle, and what the grids under its other keys are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum, auto
from functools import lru_cache
from typing import Any

from sudoku_core.board.shape import SIZES
from sudoku_core.formats.grids import names
from sudoku_core.formats.grids.cells import from_line, plain
from sudoku_core.formats.grids.companions import TAKEN_FOR_PROGRESS, is_mask, join, with_progress
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.nested.sparse import mask_from
from sudoku_core.formats.patterns import pattern
from sudoku_core.grid import Grid

_PLAIN_NAME = pattern(r"(?i)|data|(row|line|cell|value|grid|board)s?")


class _Holds(IntEnum):
    """What a key holds, by its name. Keys are read in this order."""

    TITLE = auto()
    PUZZLE = auto()
    OTHER = auto()
    PROGRESS = auto()  # or rules; either belongs to a puzzle, if there is one
    SOLUTION = auto()


def title_from(name: str) -> str:
    """Return the name of a key or a variable, if it says more than that a grid is there."""
    return "" if name.lower() in names.PUZZLE_NAMES or _PLAIN_NAME.fullmatch(name) else name


def read_fields(
    fields: Mapping[str, Any], size: int | None, search: Callable[[object], Iterable[Found]]
) -> list[Found]:
    """Return an object's puzzles. `search` gives the grids in one value."""
    keys = _keys(tuple(fields))
    titles = (fields[key] for holds, _, key in keys if holds is _Holds.TITLE)
    title = next((str(own) for own in titles if isinstance(own, str | int)), "")
    kept: list[Found] = []
    is_named, unread = False, []  # whether a key has called one of them the puzzle
    for holds, name, key in keys:
        value, only = fields[key], kept[0] if len(kept) == 1 else None
        if holds is _Holds.TITLE or (holds is _Holds.SOLUTION and kept and not _is_mask(kept[0])):
            continue
        founds = [*search(value)]
        if not founds and name.lower() == "puzzle":
            founds = _faults(value, size, has_solution=keys[-1][0] is _Holds.SOLUTION)
        if only and len(founds) == 1 and (joined := _joined(only, founds[0], name, is_named)):
            kept = [joined]
        elif holds is _Holds.PROGRESS and names.RULES.fullmatch(name):
            unread += [name] * bool(value)
            kept = kept or [own for own in founds if own.grid]
        elif not (kept and holds is _Holds.PROGRESS and len(founds) == 1):
            if is_named and holds is not _Holds.PUZZLE:
                founds = [own for own in founds if _is_puzzle(own.grid)]
            is_named = is_named or (bool(founds) and holds is _Holds.PUZZLE)
            is_sure = holds is _Holds.PUZZLE and isinstance(value, str)
            for own in founds:
                tie = Tie.APART if is_sure else own.tie
                kept.append(own._replace(title=title or own.title or title_from(name), tie=tie))
    for _, name, key in keys:  # a mask may also be a list of places
        if names.MASK.fullmatch(name) and len(kept) == 1 and kept[0].grid and not kept[0].placed:
            kept = [
                join(kept[0], Found(mask_from(fields[key], kept[0].grid), title=name)) or kept[0]
            ]
    return [own.noting(names.rules_unread(unread)) for own in kept] if unread else kept


@lru_cache(maxsize=64)  # the objects of a list have the same keys
def _keys(keys: tuple[str, ...]) -> list[tuple[_Holds, str, str]]:
    """Return what each key holds and its name, the surest first. A player's notes are left out."""
    named = [(key.partition("\n")[0], key) for key in keys if not names.NOTES.search(key)]
    named.sort(key=lambda pair: _rank(pair[0].lower()))
    return [(_rank(name.lower())[0], name, key) for name, key in named]


def _rank(name: str) -> tuple[_Holds, int]:
    for holds, known in ((_Holds.TITLE, names.TITLE_NAMES), (_Holds.PUZZLE, names.PUZZLE_NAMES)):
        if name in known:
            return holds, known.index(name)
    if names.SOLUTION.search(name):
        return _Holds.SOLUTION, 0
    is_progress = names.PROGRESS.search(name) or names.RULES.fullmatch(name)
    return _Holds.PROGRESS if is_progress else _Holds.OTHER, 0


def _faults(value: object, size: int | None, *, has_solution: bool) -> list[Found]:
    """Say what is wrong with a `puzzle` that has a grid's length, or is empty but solved."""
    if isinstance(value, str) and len(value) in (side**2 for side in SIZES):
        return [from_line(plain(value), size)]
    return [from_line("", size)] if has_solution and not value else []


def _is_mask(found: Found) -> bool:
    return bool(found.grid and is_mask(found.grid))


def _is_puzzle(grid: Grid | None) -> bool:
    return bool(grid and 0 < grid.filled < len(grid.cells) and not is_mask(grid))


def _joined(puzzle: Found, other: Found, name: str, is_named: bool) -> Found | None:
    if is_named and other.grid == puzzle.grid:  # a game with no entries yet
        return puzzle
    if joined := join(puzzle, other._replace(title=name)):
        return joined._replace(title=puzzle.title)
    saved = with_progress(puzzle, other)
    is_sure = is_named or names.PROGRESS.search(f"{puzzle.title} {name}")
    return saved.noting("" if is_sure else TAKEN_FOR_PROGRESS) if saved else None
