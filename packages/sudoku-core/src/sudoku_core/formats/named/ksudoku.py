"""KSudoku's saved games."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from math import isqrt
from typing import Any

from sudoku_core import rules
from sudoku_core.board.shape import Shape
from sudoku_core.errors import FormatError
from sudoku_core.formats.grids.cells import miscounted
from sudoku_core.formats.grids.found import Found, Tie
from sudoku_core.formats.named.markup import each
from sudoku_core.grid import Grid


def read(document: Mapping[str, Any]) -> Iterator[Found]:
    """Yield the puzzle of each game. `_` is a blank, and `b` is 1."""
    games = (game for root in each(document["ksudoku"]) for game in each(root.get("game")))
    for puzzle in (own for game in games for own in each(game.get("puzzle"))):
        graph = next(iter(each(puzzle.get("graph"))), dict[str, Any]())
        kind, values = str(graph.get("specific-type") or "Plain"), str(puzzle.get("values", ""))
        if graph.get("type") == "roxdoku" or kind not in ("Plain", "XSudoku"):
            name = graph.get("name") or (graph["type"] if kind == "Plain" else kind)
            raise FormatError(
                f"KSudoku's variant {str(name)[:40]!r} is not supported", line=puzzle.line
            )
        order = str(graph.get("order", ""))
        side = int(order[:3]) if order.isdecimal() else isqrt(len(values))
        if len(values) != side**2:
            raise FormatError(miscounted(len(values), side), line=puzzle.line)
        diagonals = [rules.Diagonal(rising=way) for way in (False, True) if kind == "XSudoku"]
        digits = [0 if letter == "_" else ord(letter) - ord("a") for letter in values]
        grid = Grid(digits, Shape.of_size(side, rules=diagonals))
        yield Found(grid, line=puzzle.line, tie=Tie.APART)
