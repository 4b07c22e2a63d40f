"""What a variant's rules say about the selected cells. It rests on the board alone."""

from __future__ import annotations

from collections.abc import Collection
from functools import lru_cache
from itertools import combinations

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Distinct, Sum
from sudoku_core.board.shape import Shape
from sudoku_core.play import View
from sudoku_core.text import counted, listed, sentence

_MOST_COMBINATIONS = 12  # to list; a cage with more tells a solver little


def rules_at(view: View, cell: Cell) -> list[str]:
    """Return a sentence for each rule on a cell, other than its row, column and box."""
    found = (rule.words for rule in view.shape.constraints if cell in rule.cells)
    return [sentence(words) for words in dict.fromkeys(found)]


def sums_of(view: View, cells: Collection[Cell]) -> list[str]:
    """Return the sum of some cells, and the combinations of a cage that holds them all.

    A board with no rules beyond its houses has no use for either, and gives none.
    """
    if view.paused or not view.shape.rules:
        return []
    chosen, cages = set(cells), _cages(view.shape)
    around = (cage for cage in cages if chosen.issubset(cage.cells))
    total = _total(view, chosen, cages) if len(chosen) > 1 else []
    return [*total, *(_combinations(view, cage) for cage in around)]


def _cages(shape: Shape) -> list[Sum]:
    """Return the plain sums whose digits cannot repeat."""
    groups = {frozenset(rule.cells) for rule in shape.constraints if isinstance(rule, Distinct)}
    sums = (rule for rule in shape.constraints if isinstance(rule, Sum))
    return [rule for rule in sums if set(rule.weights) == {1} and frozenset(rule.cells) in groups]


def _total(view: View, cells: set[Cell], cages: list[Sum]) -> list[str]:
    """Count each whole cage by its clue, and every other cell by its digit."""
    total, rest = 0, set(cells)
    for cage in cages:
        if rest.issuperset(cage.cells):
            total += cage.total
            rest -= set(cage.cells)
    total += sum(view[cell].digit for cell in rest)
    empty = sum(not view[cell].digit for cell in rest)
    unknown = f", not counting {counted(empty, 'empty cell')}" if empty else ""
    return [f"The {len(cells)} selected cells add up to {total}{unknown}."] if total else []


def _combinations(view: View, cage: Sum) -> str:
    entered = {view[cell].digit for cell in cage.cells} - {0}
    every = _ways(view.shape.size, len(cage.cells), cage.total)
    ways = [way for way in every if entered.issubset(way)]
    name = f"{cage.total} in {counted(len(cage.cells), 'cell')}"
    if not ways:
        return f"{name} cannot be made with the digits in this cage."
    if len(ways) > _MOST_COMBINATIONS:
        return f"{name} can be made in {len(ways):,} ways."
    return f"{name}: {listed(('+'.join(map(str, way)) for way in ways), 'or')}."


@lru_cache(maxsize=256)
def _ways(size: int, count: int, total: int) -> tuple[tuple[int, ...], ...]:
    return tuple(way for way in combinations(range(1, size + 1), count) if sum(way) == total)
