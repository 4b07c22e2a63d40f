"""What both games say about a view."""

from __future__ import annotations

from collections.abc import Iterable

from sudoku_core.play import COLOURS, Mark, Square, View

MARKS = {Mark.CONFLICT: "clash", Mark.WRONG: "wrong", Mark.RIGHT: "right"}


def heading(view: View) -> list[str]:
    """Return what names a game: its title, its kind, and which attempt it is."""
    attempt = f"attempt {view.attempt} (unranked)" if view.attempt > 1 else ""
    return [part for part in (view.title, view.kind, attempt) if part]


def content(square: Square) -> str:
    """Return a cell's digit and what is known of it, such as `5, clash`."""
    parts = [
        f"{square.digit or 'blank'}{' given' if square.given else ''}",
        MARKS[square.mark] if square.mark else "",
        f"colour {COLOURS[square.colour - 1]}" if square.colour else "",
    ]
    return ", ".join(part for part in parts if part)


def spaced(digits: Iterable[int]) -> str:
    """Return digits in order and apart, so that a screen reader does not say one number."""
    return " ".join(map(str, sorted(digits)))


def score_lines(view: View) -> list[str]:
    """Return the total and the parts that make it, or nothing under a policy that keeps none."""
    if view.score is None:
        return []
    total = f"Score: {view.score.total:,}{' (provisional)' if view.provisional else ''}"
    return [total, *(f"{points:>+8,}  {name}" for name, points in view.score.parts)]
