"""A puzzle as the columns that hold it: its givens, its regions and rules, and its solution."""

from __future__ import annotations

import json
import math
from contextlib import suppress
from typing import Any

from sudoku_core.board.shape import Shape
from sudoku_core.grid import SYMBOLS, Grid
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.storage.rows import GameRow


def columns(puzzle: Puzzle) -> GameRow:
    """Return the columns for a puzzle. It is known by `puzzle` and `shape_key` together."""
    shape, text, key = puzzle.shape, "", ""
    if not shape.is_classic:
        from sudoku_core.rules.data import shape_to_data

        data = shape_to_data(shape)
        text, key = json.dumps(data, separators=(",", ":")), _key(data)
    return {
        "puzzle": puzzle.givens.to_line(),
        "shape": text,
        "shape_key": key,
        "variant": shape.variant,
        "solution": puzzle.solution.to_line(),
    }


def puzzle_of(row: GameRow) -> Puzzle:
    """Return a row's puzzle. It is proven again only if the row has no sound solution."""
    if row["shape_key"] != (row["shape"] and _key(json.loads(row["shape"]))):
        raise ValueError("its rules are unreadable")
    givens = grid_of(row["puzzle"], shape_of(row["puzzle"], row["shape"]))
    with suppress(ValueError):
        return proven(givens, grid_of(row["solution"] or "", givens.shape))
    return Puzzle(givens)


def shape_of(line: str, text: str = "") -> Shape:
    """Return the stored shape, or with no text the classic one that a line of cells fills."""
    if not text:
        return Shape.of_size(math.isqrt(len(line)))
    from sudoku_core.rules.data import shape_from_data

    return shape_from_data(json.loads(text))


def grid_of(line: str, shape: Shape) -> Grid:
    return Grid([SYMBOLS.index(symbol) for symbol in line], shape)


def _key(data: dict[str, Any]) -> str:
    """Return a digest of what makes the puzzle. A plugin may change a rule's words and looks."""
    import hashlib

    rules = [(rule["name"], rule["fields"]) for rule in data["rules"]]
    text = json.dumps([data["box"], data["regions"], rules], sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:20]
