"""A view as plain text."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_cli.game.wording import MARKS, content, spaced
from sudoku_core import Cell
from sudoku_core.play import Square, View

_MOST_CHANGES_READ = 4


def board(view: View) -> list[str]:
    """Return the grid with numbered rows and columns, then the cells that carry a mark."""
    shape = view.shape
    lefts = range(1, shape.size + 1, shape.box_cols)
    numbers = iter(range(1, shape.size + 1))
    lines = ["    " + "   ".join(spaced(range(left, left + shape.box_cols)) for left in lefts)]
    for line in str(view.grid).splitlines():
        lines.append(f"    {line}" if line.startswith("-") else f"r{next(numbers)}  {line}")
    for mark, word in MARKS.items():
        if cells := [str(square.cell) for square in view.squares if square.mark == mark]:
            lines.append(f"{word.capitalize()}: {' '.join(cells)}")
    return lines


def cells(view: View, wanted: Iterable[Cell]) -> list[str]:
    """Return a line for each cell, with its notes."""
    return [_square(view[cell]) for cell in wanted]


def changes(before: View, after: View) -> list[str]:
    """Return what a move did: the digits that it changed, or else the notes and colours."""
    pairs = list(zip(before.squares, after.squares, strict=True))
    changed = [new for old, new in pairs if old.digit != new.digit] or [
        new
        for old, new in pairs
        if (old.notes, old.centre, old.colour) != (new.notes, new.centre, new.colour)
    ]
    if len(changed) > _MOST_CHANGES_READ:
        return [f"{len(changed)} cells changed."]
    return [_square(square) for square in changed]


def _square(square: Square) -> str:
    notes = f", notes {spaced(square.notes)}" if square.notes else ""
    centre = f", centre notes {spaced(square.centre)}" if square.centre else ""
    return f"{square.cell}: {content(square)}{notes}{centre}"
