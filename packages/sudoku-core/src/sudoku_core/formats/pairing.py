"""Leave out the grids that only repeat a puzzle: its solution, its progress, its pencil marks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from sudoku_core.formats.cells import PENCIL_NOTICE, packed_grid, value_of
from sudoku_core.formats.finding import Finding
from sudoku_core.formats.record import Block
from sudoku_core.grid import Grid


def differences(puzzle: Grid, later: Grid) -> list[int]:
    """Return the places of the givens that a later grid of the same size does not keep."""
    pairs = enumerate(zip(puzzle.cells, later.cells, strict=True))
    return [index for index, (given, digit) in pairs if given and given != digit]


def extends(later: Grid, puzzle: Grid) -> bool:
    """Say whether `later` keeps the givens of a puzzle that is neither empty nor complete."""
    is_open = 0 < puzzle.filled < len(puzzle.cells)
    return is_open and len(later.cells) == len(puzzle.cells) and not differences(puzzle, later)


def solves(later: Grid, puzzle: Grid) -> bool:
    """Say whether `later` would be taken for the solution of `puzzle`."""
    return later.is_full() and extends(later, puzzle)


def without_solutions(findings: list[Finding]) -> list[Finding]:
    """Of the grids on one line, leave out those that solve their neighbour."""
    kept = findings[:1]
    for finding in findings[1:]:
        last = kept[-1]
        if finding.grid and finding.grid.is_full() and not last.grid:
            continue
        if finding.grid and last.grid:
            if solves(last.grid, finding.grid) or finding.grid == last.grid:
                kept[-1] = finding
                continue
            lost = differences(last.grid, finding.grid)
            # A slip or two in the puzzle does not make its solution a second puzzle.
            if finding.grid.is_full() and len(lost) <= last.grid.filled // 10 and last.grid.filled:
                if lost:
                    cell = last.grid.shape.cells[lost[0]]
                    kept[-1] = last._replace(notice=f"the solution beside it differs at {cell}")
                continue
        kept.append(finding)
    return kept


def puzzles_only(items: Iterable[Finding | Block]) -> Iterator[Finding | Block]:
    """Yield the items that are puzzles in their own right."""
    last: Finding | None = None
    # A grid that extends `last` is a puzzle, unless the pencil marks of a clipboard follow.
    progress: Finding | None = None
    for item in items:
        if isinstance(item, Finding) and item.grid and last and not item.apart:
            if item.notice == PENCIL_NOTICE and last.grid and _marks(item.grid, last.grid):
                progress = None
                continue
            if _solves_finding(item.grid, progress or last):
                if progress:
                    yield progress
                last = progress = None
                continue
            if last.leads and last.grid and not progress and extends(item.grid, last.grid):
                progress = item
                continue
        if progress:
            yield progress
        last, progress = item if isinstance(item, Finding) else _last_of(item), None
        yield item
    if progress:
        yield progress


def _last_of(block: Block) -> Finding:
    line = block.line + len(block) - 1
    return Finding(line, packed_grid(block.data[-82:-1].decode()), leads=False)


def _marks(placed: Grid, puzzle: Grid) -> bool:
    """Say whether pencil marks belong to a puzzle; marks that are out of date hide some givens."""
    if len(placed.cells) != len(puzzle.cells) or not puzzle.filled:
        return False
    lost = differences(puzzle, placed)
    return len(lost) < puzzle.filled / 4 and not any(placed.cells[index] for index in lost)


def _solves_finding(grid: Grid, finding: Finding) -> bool:
    if finding.grid:
        return solves(grid, finding.grid)
    # Rows may be missing from a damaged puzzle, so each is sought anywhere in the solution.
    rows = [row for row in finding.remains if sum(map(bool, map(value_of, row))) > 1]
    kept = sum(any(_keeps(full, row) for full in grid.rows) for row in rows)
    has_blanks = any(not value_of(cell) for row in rows for cell in row)
    return grid.is_full() and has_blanks and kept > 0.7 * len(rows)


def _keeps(full: Sequence[int], row: Sequence[str]) -> bool:
    return all(value_of(cell) in (0, digit) for cell, digit in zip(row, full, strict=False))
