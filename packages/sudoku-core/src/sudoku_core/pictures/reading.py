"""Puts the stages together: pages, meshes, cells, and a grid with its caveats."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from itertools import chain, islice
from typing import Any, NamedTuple

import cv2
import numpy as np
from PIL import Image

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError
from sudoku_core.grid import Grid
from sudoku_core.pictures import settling
from sudoku_core.pictures.digits import Cells, read_cells, read_upright
from sudoku_core.pictures.mesh import Mesh, find_meshes, straightened
from sudoku_core.pictures.pages import pages_of
from sudoku_core.pictures.result import Scan
from sudoku_core.pictures.unruled import unruled_boards
from sudoku_core.pictures.variants import is_decorated, shape_seen
from sudoku_core.solving import count_solutions
from sudoku_core.text import counted, listed

_PICTURE_SIDE = 576  # pixels, a multiple of every size that is read
_SMALLER = 0.6  # a grid this much smaller than another beside it is yesterday's answer, or an ad
_MOST_BOARDS = 24
_MANY_DOUBTS = 5
_FEWEST_DIGITS = 17


class _Found(NamedTuple):
    picture: Any
    mesh: Mesh
    turns: int
    cells: Cells
    place: Mesh  # on the page, where `picture` is only a part of it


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
    longest = max((one.place.length for one in found if _is_sudoku(one)), default=None)
    if longest is None:
        return
    large = [one for one in found if one.place.length >= _SMALLER * longest]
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
            yield _scan(one, page, [caveat] if left_out else [])


def _grids_on(picture: Any) -> list[_Found]:
    """Return the grids that lines show, and on a screen those that read better without them."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    upright = (read_upright(picture, mesh) for mesh in find_meshes(grey))
    found = [_Found(picture, mesh, turns, cells, mesh) for mesh, turns, cells in upright]
    # A board with no frame may pass for an 8x8.
    ruled = [one for one in found if _is_sudoku(one) and one.mesh.size != 8]
    if not all(one.cells.is_clean and one.mesh.size == 9 for one in ruled):
        return found
    sure = [one.place for one in ruled if len(settling.doubtful(one.cells)) < _MANY_DOUBTS]
    for new in _unruled(picture, grey, sure):
        rivals = [one.cells for one in ruled if one.place.overlaps(new.place)]
        if all(_merit(new.cells) > _merit(own) + len(settling.doubtful(own)) for own in rivals):
            found = [*(one for one in found if not one.place.overlaps(new.place)), new]
    return found


def _unruled(picture: Any, grey: Any, taken: list[Mesh]) -> Iterator[_Found]:
    """Yield the boards without lines, the best first. Each is wiped out before the next search."""
    while True:
        for place in taken:
            cv2.fillConvexPoly(grey, place.corners.astype(np.int32), int(np.median(grey[::4, ::4])))
        tries = [
            _Found(part, mesh, 0, cells, place)
            for part, mesh, place in islice(unruled_boards(picture, grey), _MOST_BOARDS)
            if not any(map(place.overlaps, taken)) and 9 in (cells := read_cells(part, mesh)).kinds
        ]
        best = max(tries, key=lambda one: _merit(one.cells), default=None)
        if not best or _merit(best.cells) < _FEWEST_DIGITS:
            return
        yield best
        taken = [*taken, best.place]


def _merit(cells: Cells) -> int:
    """With no lines to vouch for a grid, its digits must look like a puzzle."""
    grid, rows = settling.likeliest(cells, Shape()), cells.kinds.reshape(9, 9)
    labels = sum((np.diff(edge) == 1).all() for edge in (rows[0], rows[-1], rows[:, 0]))  # or keys
    faults = {*settling.clashing(grid), *settling.doubtful(cells)}
    return grid.filled - 9 * int(labels) - len(faults)


def _is_sudoku(found: _Found) -> bool:
    """Tell a puzzle from a crossword, a table, a number pad or a tiled floor."""
    size, kinds = found.mesh.size, found.cells.kinds
    digits = np.sum((kinds > 0) & (kinds <= min(size, 9)))
    others = np.count_nonzero(kinds) - digits
    allowed = digits * (1.5 if size > 9 else 0.5) + 1  # no digit above 9 can be read
    is_plain = digits > (2 if size == 9 else size // 2) and others <= allowed
    if size < 9 and np.sum((kinds > size) & (kinds <= 9)) >= max(1, digits / 4):
        return False  # a logo, or a part of a larger board
    return bool(is_plain or (size in SIZES and is_decorated(found.cells)))


def _in_reading_order(found: list[_Found]) -> Iterator[_Found]:
    def middle(one: _Found) -> tuple[float, float]:
        x, y = one.place.corners.mean(axis=0)
        for _ in range(found[0].turns):
            x, y = y, -x
        return x, y

    left = sorted(found, key=lambda one: middle(one)[1])
    while left:
        bottom = middle(left[0])[1] + left[0].place.length / 2
        count = sum(middle(one)[1] < bottom for one in left)
        yield from sorted(left[:count], key=middle)
        del left[:count]


def _scan(found: _Found, page: int, caveats: list[str]) -> Scan:
    picture, mesh, _, cells, _ = found
    shape = shape_seen(picture, mesh, cells)
    doubts = settling.doubtful(cells)
    grid = first = settling.likeliest(cells, shape.as_read)
    looks = settling.looks_of(picture, mesh)
    entries = settling.entries_seen(looks, first, cells)
    if not shape.unread:
        if not entries:  # a player's slip is not to be repaired
            grid = settling.repaired(first, cells, doubts)
        changed = {cell for cell in doubts if grid.cells[cell] != first.cells[cell]}
        doubts = sorted((set(doubts) - settling.confirmed(grid, cells, doubts)) | changed)
        if count_solutions(settling.without(grid, entries)) != 1:
            # A clash is a misreading or the player's own slip. Only a person can tell which.
            doubts = sorted({*doubts, *settling.clashing(grid)})
            caveats.insert(0, "a digit may be misread or missed, or the puzzle may have more rules")
        elif cells.is_clean and not entries and settling.leans_on_entries(looks, grid):
            caveats.insert(0, "some digits may be a player's; the others have several solutions")
    if doubts:
        told = listed(_told(cell, first, grid) for cell in doubts)
        caveats.insert(0, f"check against the picture: {told}")
    png = BytesIO()
    flat = straightened(picture, mesh.nodes, _PICTURE_SIDE // mesh.size)
    Image.fromarray(flat).save(png, "PNG", compress_level=1)
    return Scan(
        grid=Grid(grid.cells, shape),
        confidence=tuple(round(float(sure), 4) for sure in cells.confidence),
        doubtful=tuple(shape.cells[cell] for cell in doubts),
        entries=tuple(shape.cells[cell] for cell in entries),
        notice="; ".join(caveats),
        page=page,
        picture=png.getvalue(),
    )


def _told(cell: int, first: Grid, grid: Grid) -> str:
    how = "read as" if grid.cells[cell] == first.cells[cell] else "changed by the rules to"
    return f"{grid.shape.cells[cell]} ({how} {grid.cells[cell] or 'blank'})"
