"""Pencil marks: cells that list their candidates."""

from __future__ import annotations

from collections.abc import Sequence

from sudoku_core.board.shape import Shape, layout
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.patterns import pattern
from sudoku_core.grid import Grid

PENCIL_NOTICE = "read from pencil marks: the original givens are unknown, so placed digits stand in"
# Candidates, perhaps tagged as forums tag the cells of a pattern. `u5` and `+5` are entries.
MARKS = pattern(r"[*#^@%$~+a-zA-Z-]{0,2}[1-9](?:-?[1-9]){0,8}[*#^@%$~a-z]{0,2}")


def is_rising(word: str) -> bool:
    """Say whether a word has digits, and they rise as candidates do."""
    digits = [symbol for symbol in word if symbol.isdigit()]
    return bool(digits) and digits == sorted(set(digits) - {"0"})


def listed_in(cell: str) -> frozenset[int]:
    """Return the digits that a cell lists."""
    return frozenset(int(symbol) for symbol in cell if symbol in "123456789")


def from_marks(cells: Sequence[str], shape: Shape) -> Found:
    """Take single digits for givens, but not one that a peer lists: that is a lone candidate."""
    marks = [listed_in(cell) for cell in cells]
    # A cell that lists every digit was never worked on, and says nothing about its peers.
    open_marks = [own if 1 < len(own) < shape.size else frozenset() for own in marks]
    placed, givens = [], []
    for cell, own, peers in zip(cells, marks, layout(shape).peers, strict=True):
        is_entry = cell[0] in "u+" and len(own) == 1
        is_placed = is_entry or (len(own) == 1 and not any(own & open_marks[p] for p in peers))
        placed.append(min(own) * is_placed)
        givens.append(placed[-1] * (not is_entry))
    candidates = tuple(frozenset() if d else own for d, own in zip(placed, marks, strict=True))
    grid = Grid(givens, shape)
    return Found(grid, notice=PENCIL_NOTICE, placed=grid.with_cells(placed), candidates=candidates)
