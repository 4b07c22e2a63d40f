"""What both games say about a view."""

from __future__ import annotations

import re
from collections.abc import Iterable

from sudoku_core import Cell, Shape, sentence
from sudoku_core.play import COLOURS, Mark, Square, View

MARKS = {Mark.CONFLICT: "clash", Mark.WRONG: "wrong", Mark.RIGHT: "right"}
_CELL = re.compile(r"r\d+c\d+")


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


def setting_value(value: object) -> str:
    """Return a setting's value as the player would type it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:g}" if isinstance(value, float) else str(value)


def rules(shape: Shape) -> list[str]:
    """Return a puzzle's rules in words: each kind, then every region, cage, line and clue."""
    regions = shape.houses[2 * shape.size :] if shape.regions else ()
    lines = [*shape.sentences, *(f"{str(r).capitalize()}: {_named(r.cells)}." for r in regions)]
    for rule in shape.rules:
        demands = list(dict.fromkeys(constraint.words for constraint in rule.constraints(shape)))
        # A clue's cell may lie outside the grid, and a plugin's cells may be plain pairs.
        cells = [Cell(*cell) for cell in getattr(rule, "cells", ()) if cell in shape.cells]
        if demands and cells and not set(map(str, cells)) <= set(_CELL.findall(" ".join(demands))):
            demands[-1] += f". Its cells are {_named(cells)}"
        lines.append(" ".join(map(sentence, demands)))
    return [line for line in dict.fromkeys(lines) if line]


def _named(cells: Iterable[Cell]) -> str:
    return " ".join(map(str, cells))
