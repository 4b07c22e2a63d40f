"""Puts the stages together: pages, meshes, cells, and a grid with its caveats."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

import cv2
import numpy as np

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError
from sudoku_core.grid import Grid
from sudoku_core.pictures import Scan, settling
from sudoku_core.pictures.digits import Cells, read_cells, read_upright
from sudoku_core.pictures.entries import entries_seen, leans_on_entries, looks_of
from sudoku_core.pictures.mesh import Mesh, straightened
from sudoku_core.pictures.pages import pages_of
from sudoku_core.pictures.ruled import find_meshes
from sudoku_core.pictures.unruled import unruled_boards
from sudoku_core.pictures.variants import is_decorated, shape_seen
from sudoku_core.solving import count_solutions
from sudoku_core.text import counted, listed

_PICTURE_SIDE = 576  # pixels, a multiple of every size that is read
_SMALLER = 0.6  # a grid this much smaller than another beside it is yesterday's answer, or an ad
_MANY_FAULTS = 5
_FEWEST_DIGITS = 12


class _Found(NamedTuple):
    mesh: Mesh
    turns: int
    cells: Cells


def scans_of(data: bytes) -> Iterator[Scan | FormatError]:
    """Yield each grid in reading order, or why it cannot be read. Answer pages are passed over."""
    pages = (list(_scans_on(picture, page)) for page, picture in enumerate(pages_of(data), 1))
    first, later = next(pages, []), chain.from_iterable(pages)
    if all(map(_is_ornament, first)):  # a cover's grids only decorate it
        first = list(islice(later, 1)) or first
    if not first:
        raise FormatError("no grid was found; the whole grid must show, flat and in focus")
    puzzles: list[Grid] = []
    for scan in chain(first, later):
        if isinstance(scan, Scan):
            if any(_answers(scan.grid, puzzle) for puzzle in puzzles):
                continue
            puzzles.append(scan.grid)
        yield scan


def _is_ornament(scan: Scan | FormatError) -> bool:
    """Say whether a grid is further from a puzzle than a misreading or a player could make it."""
    if isinstance(scan, FormatError):
        return True
    grid, size = scan.givens, scan.grid.shape.size
    is_sparse = grid.filled < size**2 / 5 and not grid.shape.unread
    return grid.is_full() or is_sparse or len(settling.clashing(grid)) > max(size, grid.filled / 3)


def _answers(grid: Grid, puzzle: Grid) -> bool:
    size = puzzle.shape.size
    if not grid.is_full() or grid.shape.size != size or puzzle.filled < size - 1:
        return False
    return all(given in (0, own) for given, own in zip(puzzle.cells, grid.cells, strict=True))


def _scans_on(picture: Any, page: int) -> Iterator[Scan | FormatError]:
    found = _grids_on(picture)
    longest = max((one.mesh.length for one in found if _is_sudoku(one)), default=None)
    if longest is None:
        return
    large = [one for one in found if one.mesh.length >= _SMALLER * longest]
    left_out = sum(map(_is_sudoku, found)) - sum(map(_is_sudoku, large))
    caveat = f"{counted(left_out, 'smaller grid was', 'smaller grids were')} left out"
    for one in _in_reading_order(large):
        size = one.mesh.size
        if not _is_sudoku(one):
            # Any other is a crossword, or an app's keys.
            if any(size == other.mesh.size and _is_sudoku(other) for other in large):
                yield FormatError(f"a grid on page {page} has too few digits that can be read")
        elif size not in SIZES:
            sizes = listed(f"{side}x{side}" for side in SIZES)
            yield FormatError(f"a grid on page {page} is {size}x{size}; only {sizes} are read")
        else:
            yield _scan(picture, one, page, [caveat] if left_out else [])


def _grids_on(picture: Any) -> list[_Found]:
    """Return the grids that lines show, and those that read better without them."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    found = [_Found(*read_upright(picture, mesh)) for mesh in find_meshes(grey)]
    # An 8x8 or a 10x10 may be a 9x9 that has no frame, or has keys beside it.
    ruled = [one for one in found if one.mesh.size in SIZES and _is_sudoku(one)]
    sure = [one for one in ruled if _faults(one.cells) < _MANY_FAULTS or is_decorated(one.cells)]
    sure += [one for one in found if one.mesh.size > 10 and _is_sudoku(one)]
    if not all(one.cells.is_clean and one.mesh.size == 9 for one in sure):
        return found  # only a screen may show boards of both kinds
    if any(2 * one.mesh.length**2 > grey.size for one in sure):
        return found  # there is no room for another
    for mesh in unruled_boards(grey, [one.mesh for one in sure]):
        read = read_cells(picture, mesh)
        faults = _faults(read)
        is_better = all(2 * faults < _faults(one.cells) for one in ruled if one.mesh.overlaps(mesh))
        if is_better and np.count_nonzero(read.kinds) - faults >= _FEWEST_DIGITS:
            found = [*(one for one in found if not one.mesh.overlaps(mesh)), _Found(mesh, 0, read)]
    return found


def _faults(cells: Cells) -> int:
    return len(
        {*settling.clashing(settling.likeliest(cells, Shape.of_size(cells.size))), *cells.doubts}
    )


def _is_sudoku(found: _Found) -> bool:
    """Tell a puzzle from a crossword, a table, a number pad or a tiled floor."""
    size, kinds = found.mesh.size, found.cells.kinds
    digits = np.sum((kinds > 0) & (kinds <= min(size, 9)))
    others = np.count_nonzero(kinds) - digits
    allowed = digits * (1.5 if size > 9 else 0.5) + 1  # no digit above 9 can be read
    is_plain = digits > (0 if size == 9 else size // 2) and others <= allowed
    if size < 9 and np.sum((kinds > size) & (kinds <= 9)) >= max(1, digits / 4):
        return False  # a logo, or a part of a larger board
    return bool(is_plain or (size in SIZES and is_decorated(found.cells)))


def _seems_cut(grid: Grid) -> bool:
    """Say whether a well-filled 9x9 has an empty edge, as when eight rows are taken for nine."""
    rows = np.array(grid.rows)
    return grid.filled > 45 and not all(edge.any() for edge in (*rows[::8], *rows.T[::8]))


def _in_reading_order(found: list[_Found]) -> list[_Found]:
    """Sort by how many grids lie well above each, and then from the left."""
    places = np.array([complex(*one.mesh.corners.mean(axis=0)) for one in found])
    places *= (-1j) ** found[0].turns
    above = np.sum(places.imag < places.imag[:, None] - found[0].mesh.length / 2, axis=1)
    return [found[at] for at in np.lexsort([places.real, above])]


def _scan(picture: Any, found: _Found, page: int, caveats: list[str]) -> Scan:
    mesh, _, cells = found
    shape = shape_seen(picture, mesh, cells)
    doubts = cells.doubts
    grid = first = settling.likeliest(cells, shape.as_read)
    looks = looks_of(picture, mesh)
    entries = entries_seen(looks, first, cells)
    if not shape.unread:
        if not entries:  # a player's slip is not to be repaired
            grid = settling.repaired(first, cells, doubts)
        changed = {cell for cell in doubts if grid.cells[cell] != first.cells[cell]}
        doubts = sorted((set(doubts) - settling.confirmed(grid, cells, doubts)) | changed)
        if count_solutions(settling.without(grid, entries)) != 1:
            # A clash is a misreading or the player's own slip. Only a person can tell which.
            doubts = sorted({*doubts, *settling.clashing(grid)})
            caveats.insert(0, "a digit may be misread or missed, or the puzzle may have more rules")
        elif cells.is_clean and not entries and leans_on_entries(looks, grid):
            caveats.insert(0, "some digits may be a player's; the others have several solutions")
    if _seems_cut(grid):
        caveats.insert(0, "a row or a column at the edge is empty, and may be cut off")
    if doubts:
        how = np.where(np.equal(first.cells, grid.cells), "read as", "changed by the rules to")
        told = listed(f"{shape.cells[at]} ({how[at]} {grid.cells[at] or 'blank'})" for at in doubts)
        caveats.insert(0, f"check against the picture: {told}")
    flat = straightened(picture, mesh.nodes, _PICTURE_SIDE // mesh.size)
    return Scan(
        grid=Grid(grid.cells, shape),
        confidence=tuple(round(float(sure), 4) for sure in cells.confidence),
        doubtful=tuple(shape.cells[cell] for cell in doubts),
        entries=tuple(shape.cells[cell] for cell in entries),
        notice="; ".join(caveats),
        page=page,
        picture=cv2.imencode(".png", flat[..., ::-1])[1].tobytes(),
    )
