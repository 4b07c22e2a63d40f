"""A view as plain text."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from sudoku_cli.game.wording import MARKS, content, spaced
from sudoku_core import Cell, Grid
from sudoku_core.desk import Walk
from sudoku_core.play import COLOURS, Hint, Square, View

_MOST_CHANGES_READ = 4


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
    boxed = not shape.regions and shape.box_rows > 1
    high, wide = (shape.box_rows, shape.box_cols) if boxed else (shape.size, shape.size)
    margin = " " * (width + 3)

    def boxes(row: Sequence[int]) -> list[str]:
        texts = [str(digit or ".").rjust(width) for digit in row]
        return [" ".join(texts[at : at + wide]) for at in range(0, shape.size, wide)]

    lines = [margin + "   ".join(boxes(shape.digits))]
    for number, row in enumerate(digits.rows):
        if number and number % high == 0:
            lines.append(margin + "-+-".join("-" * len(box) for box in boxes(row)))
        lines.append(f"r{number + 1}".ljust(len(margin)) + " | ".join(boxes(row)))
    return lines


def mode(view: View) -> list[str]:
    """Return the feedback in use, and its status if it has one."""
    return [f"Feedback: {view.feedback_title}. {view.feedback_description}".strip(), *status(view)]


def status(view: View) -> list[str]:
    return [f"Status: {view.status}"] if view.status else []


def score(view: View) -> list[str]:
    """Return the total and its parts. Where there are costs, what was earned comes first."""
    if view.score is None:
        return []
    total = f"Score: {view.score.total:,}{' (provisional)' if view.provisional else ''}"
    parts = sorted(view.score.parts, key=lambda part: part[1] < 0)
    lead = [f"{view.score_text}."] if view.score.costs else []
    return [*lead, total, *(f"{points:>+8,}  {name}" for name, points in parts)]


def hint(shown: Hint) -> list[str]:
    """Return a stage of a hint. A chain has a line for each of its branches."""
    lines = [shown.text]
    if shown.step and shown.step.branches:
        lines = [words.text for words in Walk([shown.step]).reason() if words.text]
        lines += [shown.step.move] * (shown.stage == 3)
    return [f"Hint {shown.stage} of 3: {lines[0]}", *lines[1:]]


def cells(view: View, wanted: Iterable[Cell]) -> list[str]:
    """Return a line for each cell, with its notes."""
    return [_square(view[cell]) for cell in wanted]


def changes(before: View, after: View) -> list[str]:
    """Return what a move did: the digits that it changed, or else the notes and colours."""
    pairs = list(zip(before.squares, after.squares, strict=True))
    changed = [new for old, new in pairs if old.digit != new.digit] or [
        new for old, new in pairs if _writing(old) != _writing(new)
    ]
    if len(changed) > _MOST_CHANGES_READ:
        return [f"{len(changed)} cells changed."]
    return [_square(square) for square in changed]


def _writing(square: Square) -> object:
    return square.notes, square.centre, square.colour, square.note_colours


def _square(square: Square) -> str:
    parts = [
        content(square),
        *([f"notes {spaced(square.notes)}"] if square.notes else []),
        *([f"centre notes {spaced(square.centre)}"] if square.centre else []),
        *(f"note {digit} {MARKS[mark]}" for digit, mark in sorted(square.note_marks)),
        *(f"note {digit} colour {COLOURS[at - 1]}" for digit, at in sorted(square.note_colours)),
    ]
    return f"{square.cell}: {', '.join(parts)}"
