"""Puts the stages together: pages, meshes, cells, and a grid with its caveats."""

from __future__ import annotations

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from typing import Any, NamedTuple

import attrs
import cv2
import numpy as np
from PIL import Image

from sudoku_core.board.shape import SIZES, Shape
from sudoku_core.errors import FormatError
from sudoku_core.grid import Grid
from sudoku_core.pictures import settling
from sudoku_core.pictures.boxes import shape_seen
from sudoku_core.pictures.digits import Cells, read_cells, upright
from sudoku_core.pictures.entries import entries_seen
from sudoku_core.pictures.mesh import Mesh, even_mesh, find_meshes, straightened
from sudoku_core.pictures.outlines import upright_squares
from sudoku_core.pictures.pages import pages_of
from sudoku_core.pictures.result import Scan
from sudoku_core.solving import count_solutions
from sudoku_core.text import counted, listed

_PICTURE_SIDE = 576  # pixels, a multiple of every size that is read
_SMALLER = 0.6  # a grid this much smaller than another beside it is yesterday's answer, or an ad
_MOST_SQUARES = 5
_VARIANT = "only its digits were read, so a verdict does not hold for the whole puzzle"


class _Found(NamedTuple):
    mesh: Mesh
    turns: int
    cells: Cells


def scans_of(data: bytes) -> Iterator[Scan | FormatError]:
    """Yield each grid in reading order, or why it cannot be read. Answer pages are passed over."""
    puzzles: list[Grid] = []
    is_empty = True
    for page, picture in enumerate(pages_of(data), 1):
        for scan in _scans_on(picture, page):
            is_empty = False
            if isinstance(scan, Scan):
                if any(_answers(scan.grid, puzzle) for puzzle in puzzles):
                    continue
                puzzles.append(scan.grid)
            yield scan
    if is_empty:
        raise FormatError("no grid was found; the whole grid must show, flat and in focus")


def _answers(grid: Grid, puzzle: Grid) -> bool:
    if not grid.is_full() or grid.shape != puzzle.shape or puzzle.filled < puzzle.shape.size - 1:
        return False
    return all(given in (0, own) for given, own in zip(puzzle.cells, grid.cells, strict=True))


def _scans_on(picture: Any, page: int) -> Iterator[Scan | FormatError]:
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    turned = [upright(grey, mesh) for mesh in find_meshes(grey)]
    found = [_Found(mesh, turns, read_cells(grey, mesh)) for mesh, turns in turned]
    if not any(map(_is_sudoku, found)):
        found = list(islice(_without_lines(grey), 1))
    longest = max((one.mesh.length for one in found if _is_sudoku(one)), default=None)
    if longest is None:
        return
    large = [one for one in found if one.mesh.length >= _SMALLER * longest]
    left_out = sum(map(_is_sudoku, found)) - sum(map(_is_sudoku, large))
    caveat = f"{counted(left_out, 'smaller grid was', 'smaller grids were')} left out"
    for one in _in_reading_order(large):
        size = one.mesh.size
        if not _is_sudoku(one):
            if size in SIZES:  # any other is a crossword
                yield FormatError(f"a grid on page {page} has too few digits that can be read")
        elif size not in SIZES:
            sizes = listed(f"{side}x{side}" for side in SIZES)
            yield FormatError(f"a grid on page {page} is {size}x{size}; only {sizes} are read")
        else:
            scan = _scan(picture, grey, one.mesh, one.cells, page)
            notices = (scan.notice, caveat if left_out else "")
            yield attrs.evolve(scan, notice="; ".join(filter(None, notices)))


def _without_lines(grey: Any) -> Iterator[_Found]:
    """Yield 9x9 grids of the apps that rule only the boxes, or draw discs for cells.

    With no lines to vouch for such a grid, its digits must make a puzzle.
    """
    for corners in upright_squares(grey)[:_MOST_SQUARES]:
        mesh = even_mesh(corners, 9)
        cells = read_cells(grey, mesh)
        if count_solutions(settling.likeliest(cells, Shape())) == 1:
            yield _Found(mesh, 0, cells)


def _is_sudoku(found: _Found) -> bool:
    """Tell a puzzle from a crossword, a table, a number pad or a tiled floor."""
    size, kinds = found.mesh.size, found.cells.chances.argmax(axis=1)
    digits = np.sum((kinds > 0) & (kinds <= min(size, 9)))
    others = np.count_nonzero(kinds) - digits
    allowed = digits * (1.5 if size > 9 else 0.5) + 1  # no digit above 9 can be read
    is_plain = digits > size // 2 and others <= allowed
    return bool(is_plain or (size in SIZES and _is_decorated(found.cells)))


def _is_decorated(cells: Cells) -> bool:
    return bool(np.sum(cells.decorated > 0.8) >= len(cells.decorated) ** 0.5 * 0.7)


def _in_reading_order(found: list[_Found]) -> Iterator[_Found]:
    def middle(one: _Found) -> tuple[float, float]:
        x, y = one.mesh.corners.mean(axis=0)
        for _ in range(found[0].turns):
            x, y = y, -x
        return x, y

    left = sorted(found, key=lambda one: middle(one)[1])
    while left:
        bottom = middle(left[0])[1] + left[0].mesh.length / 2
        count = sum(middle(one)[1] < bottom for one in left)
        yield from sorted(left[:count], key=middle)
        del left[:count]


def _scan(picture: Any, grey: Any, mesh: Mesh, cells: Cells, page: int) -> Scan:
    seen = shape_seen(grey, mesh)
    shape = seen or Shape.of_size(mesh.size)
    caveats = []
    if seen is None:
        caveats.append(f"the grid seems to have irregular regions; {_VARIANT}")
    elif _is_decorated(cells):
        caveats.append(f"the grid seems to have cages or lines, as a killer has; {_VARIANT}")
    doubts = settling.doubtful(cells, shape.size)
    first = settling.likeliest(cells, shape)
    grid = first if caveats else settling.repaired(first, cells, doubts)
    if not caveats:
        # A clash is a misreading or the player's own slip. Only a person can tell which.
        clashing = {shape.index(*cell) for clash in grid.conflicts() for cell in clash.cells}
        doubts = sorted({*doubts, *clashing})
        if count_solutions(grid) != 1:
            caveats.append("a digit may be misread or missed, or the puzzle may have more rules")
    doubtful = tuple(shape.cells[cell] for cell in doubts)
    if doubts:
        caveats.insert(0, _doubts_in_words(first, grid, doubts))
    png = BytesIO()
    flat = straightened(picture, mesh.nodes, _PICTURE_SIDE // mesh.size)
    Image.fromarray(flat).save(png, "PNG", compress_level=1)
    return Scan(
        grid=grid,
        confidence=tuple(round(float(sure), 4) for sure in cells.confidence),
        doubtful=doubtful,
        entries=tuple(shape.cells[cell] for cell in entries_seen(picture, mesh, grid, cells)),
        notice="; ".join(caveats),
        page=page,
        picture=png.getvalue(),
    )


def _doubts_in_words(first: Grid, grid: Grid, doubts: list[int]) -> str:
    def told(cell: int) -> str:
        how = "read as" if grid.cells[cell] == first.cells[cell] else "changed by the rules to"
        return f"{grid.shape.cells[cell]} ({how} {grid.cells[cell] or 'blank'})"

    return f"check against the picture: {listed(map(told, doubts))}"
