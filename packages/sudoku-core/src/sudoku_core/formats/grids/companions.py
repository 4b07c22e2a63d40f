"""Grids that belong to a puzzle: its solution, mask, regions, pencil marks or progress."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import compress, pairwise
from math import isqrt

from sudoku_core.board.shape import SMALLEST, Shape
from sudoku_core.errors import GridError
from sudoku_core.formats.grids.cells import value_of
from sudoku_core.formats.grids.found import Found
from sudoku_core.formats.grids.marks import PENCIL_NOTICE
from sudoku_core.formats.grids.names import OPEN_CELLS
from sudoku_core.grid import Grid

APART = "# (a separate puzzle, not the solution of the one above)"
TAKEN_FOR_PROGRESS = "two grids agree; the fuller was taken for a player's progress, not a puzzle"

_SLIPS = 2  # cells that a map may have too many of a label, or a solution may lack
_TOUCHING = 0.8  # the share of a map's cells that touch their like; cages may be joined by corners
_HIDDEN_GIVENS = 1 / 4  # the share of givens that pencil marks may hide, if they are out of date
_ROWS_KEPT = 0.7  # the share of a damaged puzzle's rows that its solution must have
_WRONG_GIVENS = 1 / 10  # the share of givens that may differ from the solution beside them


def join_neighbours(founds: list[Found]) -> list[Found]:
    """Of the grids on one line, leave out those that belong to their neighbour."""
    kept = founds[:1]
    for found in founds[1:]:
        last, grid = kept[-1], found.grid
        if joined := join(last, found) or join(found, last) or _with_slip(last, found):
            kept[-1] = joined
        elif saved := with_progress(last, found):
            kept[-1] = saved.noting(TAKEN_FOR_PROGRESS)
        elif not (grid and (grid == last.grid or (last.cause and grid.is_full()))):
            kept.append(found)
    return kept


def join(puzzle: Found, other: Found) -> Found | None:
    """Return the puzzle with what the other adds to it, if that is surely its companion."""
    if _is_solution(other, puzzle):
        return puzzle
    for one, two in ((puzzle, other), (other, puzzle)):
        if joined := one.grid and (_masked(one, one.grid, two) or _mapped(one, one.grid, two)):
            return joined._replace(line=puzzle.line, title=puzzle.title or one.title)
    if _is_marks(other, puzzle):
        return puzzle._replace(placed=other.placed, candidates=other.candidates)
    return None


def adds_nothing(other: Found, puzzle: Found) -> bool:
    """Say whether a grid is only a puzzle's solution or its pencil marks."""
    return _is_solution(other, puzzle) or _is_marks(other, puzzle)


def with_progress(one: Found, other: Found) -> Found | None:
    """Return one record if a grid may be the other with entries, or the entries alone."""
    a, b = one.grid, other.grid
    if not (a and b) or a == b or len(a.cells) != len(b.cells) or a.is_full() or b.is_full():
        return None
    if _keeps(b, a) or _keeps(a, b):
        givens, placed = sorted((a, b), key=lambda grid: grid.filled)
        return one._replace(grid=givens, placed=placed) if givens.filled else None
    pairs = list(zip(a.cells, b.cells, strict=True))
    if any(x and y for x, y in pairs) or a.shape.size < 9:  # small puzzles miss each other often
        return None
    return one._replace(placed=a.with_cells(x or y for x, y in pairs))


def solves(later: Grid | None, puzzle: Grid | None) -> bool:
    """Say whether `later` is complete, and keeps the givens of a puzzle that is not."""
    if not (later and puzzle and later.is_full() and len(later.cells) == len(puzzle.cells)):
        return False
    return 0 < puzzle.filled < len(puzzle.cells) and _keeps(later, puzzle)


def is_mask(grid: Grid) -> bool:
    """Say whether a grid has only ones, and more of them than a puzzle could."""
    return grid.shape.size < grid.cells.count(1) == grid.filled


def is_map(labels: Sequence[Hashable]) -> bool:
    """Say whether like labels stand together, as in a map of regions or cages and in no puzzle."""
    side, sizes = isqrt(len(labels)), Counter(labels)
    if side < SMALLEST or max(sizes.values()) > side + _SLIPS:  # a puzzle has more blanks than that
        return False
    beside = sum(a == b for a, b in pairwise(labels))
    below = sum(a == b for a, b in zip(labels, labels[side:], strict=False))
    # The cells of a connected area touch at least once for each cell but the first.
    return beside + below >= max(_TOUCHING * (len(labels) - len(sizes)), side)


def _keeps(later: Grid, puzzle: Grid) -> bool:
    return [*compress(later.cells, puzzle.cells)] == [*filter(None, puzzle.cells)]


def _lost(puzzle: Grid | None, later: Grid | None) -> list[int] | None:
    """Return the places of the givens that a later grid does not keep, if they can be compared."""
    if not (puzzle and later and puzzle.filled and len(puzzle.cells) == len(later.cells)):
        return None
    pairs = enumerate(zip(puzzle.cells, later.cells, strict=True))
    return [index for index, (given, digit) in pairs if given not in (0, digit)]


def _masked(board: Found, grid: Grid, other: Found) -> Found | None:
    """Return the board's givens alone, if the other grid is a mask of them."""
    mask = other.grid
    if not (mask and is_mask(mask) and len(mask.cells) == len(grid.cells)) or is_mask(grid):
        return None
    pairs = list(zip(grid.cells, mask.cells, strict=True))
    # The givens are marked by ones or by zeros, and only one of those can miss every blank.
    for mark in (0, 1) if OPEN_CELLS.search(other.title) else (1, 0):
        if all(digit for digit, own in pairs if own == mark):
            givens = grid.with_cells(digit * (own == mark) for digit, own in pairs)
            return board._replace(grid=givens, placed=None if grid.is_full() else grid)
    return board._replace(grid=None, cause="the mask of givens marks a cell that is empty")


def _mapped(puzzle: Found, grid: Grid, other: Found) -> Found | None:
    """Return the puzzle with its cages or regions, if the other is a map of those."""
    shape, extra = grid.shape, other.grid
    if extra and extra.shape.rules and other.rows and extra.shape.size == shape.size:  # cages
        both = Shape.of_size(shape.size, regions=shape.regions, rules=extra.shape.rules)
        return puzzle._replace(grid=Grid(grid.cells, both), notice="") if not shape.rules else None
    if extra and extra.cells.count(0) > shape.size + _SLIPS:
        return None
    labels = [cell for row in other.rows for cell in row] or (extra.cells if extra else ())
    if len(labels) != len(grid.cells) or shape.regions or not is_map(labels):
        return None
    try:
        jigsaw = Shape.of_size(shape.size, regions=labels, rules=shape.rules)
    except GridError as error:
        return puzzle._replace(grid=None, cause=str(error))
    return puzzle._replace(grid=Grid(grid.cells, jigsaw), notice="")


def _is_marks(marks: Found, puzzle: Found) -> bool:
    """Say whether pencil marks belong to a puzzle: they contradict none of its givens."""
    if PENCIL_NOTICE not in marks.notice or puzzle.candidates or not (puzzle.grid and marks.grid):
        return False
    lost = _lost(puzzle.grid, marks.grid)
    is_near = lost is not None and len(lost) < _HIDDEN_GIVENS * puzzle.grid.filled
    return is_near and not any(marks.grid.cells[index] for index in lost or ())


def _is_solution(later: Found, puzzle: Found) -> bool:
    if puzzle.grid or not (later.grid and later.grid.is_full()):
        return solves(later.grid, puzzle.grid)
    # Rows may be missing from a damaged puzzle, so each is sought anywhere in the solution.
    rows = [digits for row in puzzle.rows if sum(map(bool, digits := [*map(value_of, row)])) > 1]
    kept = sum(
        any(all(a in (0, b) for a, b in zip(row, full, strict=False)) for full in later.grid.rows)
        for row in rows
    )
    return any(0 in row for row in rows) and kept > _ROWS_KEPT * len(rows)


def _with_slip(puzzle: Found, later: Found) -> Found | None:
    """A slip or two in a puzzle does not make the solution beside it a second puzzle."""
    lost = _lost(puzzle.grid, later.grid)
    if not (lost and puzzle.grid and later.grid and later.grid.cells.count(0) <= _SLIPS):
        return None
    notice = f"the solution beside it differs at {puzzle.grid.shape.cells[lost[0]]}"
    return puzzle.noting(notice) if len(lost) <= _WRONG_GIVENS * puzzle.grid.filled else None
