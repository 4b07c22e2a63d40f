"""A game as plain text."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from sudoku_core import Cell, Grid, Puzzle
from sudoku_core.desk import Desk
from sudoku_core.notation.grids import in_rows
from sudoku_core.play import COLOURS, Mark, Square, View

MARKS = {Mark.CONFLICT: "clash", Mark.WRONG: "wrong", Mark.RIGHT: "right"}

_MOST_CHANGES_READ = 4


def unfit(puzzle: Puzzle) -> str:
    """Say why a terminal can neither draw nor tell a puzzle, or nothing if it can."""
    advice = "play it in the window, with sudoku-gui"
    if puzzle.shape.has_fog:
        return f"a terminal cannot show this puzzle's fog; {advice}"
    drawings = (rule for rule in puzzle.shape.rules if rule.name == "drawing")
    if not puzzle.is_proven and any(list(rule.figures(puzzle.shape)) for rule in drawings):
        return f"a terminal cannot show the drawings that this puzzle's rules rest on; {advice}"
    return ""


def farewell(desk: Desk) -> str:
    """Say how to go on, if a saved game is there to go on with."""
    is_saved = any(map(desk.plays, desk.lobby.store.unfinished()))
    return "Saved. Go on with: sudoku play --resume" if is_saved else ""


def board(view: View) -> list[str]:
    """Return the grid with numbered rows and columns, then the cells that carry a mark."""
    lines = grid(view.grid)
    for mark, word in MARKS.items():
        if cells := [str(square.cell) for square in view.squares if square.mark == mark]:
            lines.append(f"{word.capitalize()}: {' '.join(cells)}")
        notes = [
            f"{digit} in {square.cell}"
            for square in view.squares
            for digit, own in square.note_marks
            if own == mark
        ]
        if notes:
            lines.append(f"{word.capitalize()} notes: {', '.join(notes)}")
    return lines


def grid(digits: Grid) -> list[str]:
    """Return a grid with its rows and columns numbered, and lines round any regular boxes."""
    shape, width = digits.shape, len(str(digits.shape.size))
    rows = in_rows([str(digit or ".").rjust(width) for digit in digits.cells], shape)
    top = in_rows([str(cell.col + 1).rjust(width) for cell in shape.cells], shape)[0]
    labels = (f"r{number}" for number in shape.digits)
    labelled = [("" if "-" in row else next(labels)).ljust(width + 3) + row for row in rows]
    return [" " * (width + 3) + top.replace("|", " "), *labelled]


def mode(view: View) -> list[str]:
    """Return the feedback in use, and its status if it has one."""
    return [f"Feedback: {view.feedback_title}. {view.feedback_description}".strip(), *status(view)]


def status(view: View) -> list[str]:
    return [f"Status: {view.status}"] if view.status else []


def score(view: View) -> list[str]:
    """Return the total and its parts, with what was earned first."""
    if view.score is None:
        return []
    total = f"Score: {view.score.total:,}{' (provisional)' if view.provisional else ''}"
    parts = sorted(view.score.parts, key=lambda part: part[1] < 0)
    return [total, *(f"{points:>+8,}  {name}" for name, points in parts)]


def cells(view: View, wanted: Iterable[Cell]) -> list[str]:
    """Return a line for each cell, with its notes."""
    return [f"{cell}: {', '.join(contents(view[cell]))}" for cell in wanted]


def contents(square: Square) -> list[str]:
    """Return a cell's digit, then all that is known of it and written in it."""
    notes = {"notes": square.notes, "centre notes": square.centre, "corner marks": square.corner}
    return [
        f"{square.digit or 'blank'}{' given' * square.given}",
        *([MARKS[square.mark]] if square.mark else []),
        *(f"colour {COLOURS[colour - 1]}" for colour in square.colours),
        # Digits stand apart, so that a screen reader does not say them as one number.
        *(f"{kind} {' '.join(map(str, sorted(own)))}" for kind, own in notes.items() if own),
        *([f"letters {' '.join(square.letters)}"] if square.letters else []),
        *(f"note {digit} {MARKS[mark]}" for digit, mark in sorted(square.note_marks)),
        *(f"note {digit} colour {COLOURS[at - 1]}" for digit, at in sorted(square.note_colours)),
    ]


def effects(before: View, after: View, remarked: bool = False) -> list[str]:
    """Say what a move changed: the digits, or else the notes and colours, and its feedback.

    The feedback is not repeated for notes, unless it marks one or the move is `remarked` on.
    """
    pairs = list(zip(before.squares, after.squares, strict=True))
    entered = [new.cell for old, new in pairs if old.digit != new.digit]
    changed = entered or [new.cell for old, new in pairs if _writing(old) != _writing(new)]
    is_many = len(changed) > _MOST_CHANGES_READ
    lines = [f"{len(changed)} cells changed."] if is_many else cells(after, changed)
    marked = any(set(new.note_marks) - set(old.note_marks) for old, new in pairs)
    is_news = after.message and after.lost == before.lost  # a loss has a line of its own
    if is_news and (entered or marked or remarked):
        lines.append(after.message)
    return [*lines, *(status(after) if entered else ())]


def _writing(square: Square) -> list[str]:
    return contents(attrs.evolve(square, mark=None, note_marks=()))
