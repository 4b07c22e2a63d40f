"""The one function that turns a scene into figures, and its sibling for small pictures."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, product

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Dot, Figure, Label, Line, Outline, Tint, middle
from sudoku_core.board.shape import Shape
from sudoku_core.drawing.backdrop import Backdrop, Box, backdrop_of, thick_line
from sudoku_core.drawing.proof import proof
from sudoku_core.drawing.scene import Emphasis, Scene
from sudoku_core.drawing.writing import has_clue, writing


@attrs.frozen
class Picture:
    """Figures from the bottom up, and the `bounds` that hold them: left, top, right and bottom."""

    figures: tuple[Figure, ...]
    bounds: Box


def draw(scene: Scene, *, coordinates: bool = True) -> Picture:
    """Return the picture of a scene. With `coordinates`, its rows and columns are numbered."""
    shape, backdrop = scene.shape, backdrop_of(scene.shape)
    bounds = _padded(backdrop.bounds, thick_line(shape))
    if coordinates:
        # They keep their distance from clues outside the grid, to be told from those.
        left, top = (side - 0.2 if side < 0 else side for side in backdrop.bounds[:2])
        band = 1.7 * _coordinate_size(shape) + thick_line(shape)
        bounds = bounds._replace(left=left - band, top=top - band)
    if scene.cover:
        return Picture(tuple(_cover(scene)), bounds)
    figures = (
        *_grounds(scene, backdrop),
        *backdrop.bands,
        *backdrop.grid,
        *_selection(scene, backdrop),
        *proof(scene),
        *backdrop.marks,
        *chain.from_iterable(_writing(scene, backdrop)),
        *(_coordinates(shape, bounds, scene.cursor) if coordinates else ()),
    )
    return Picture(figures, bounds)


def sketch(scene: Scene) -> Picture:
    """Return a picture for a list, too small to read: the rules' forms, and blocks for digits."""
    shape, backdrop = scene.shape, backdrop_of(scene.shape)
    filled = [square for square in scene.squares if square.digit]
    figures = (
        *_grounds(scene, backdrop),
        *backdrop.bands,
        *backdrop.grid,
        *(mark for mark in backdrop.marks if not isinstance(mark, Label)),
        *(() if backdrop.shades or backdrop.bands or backdrop.marks else _reach(shape)),
        Tint([square.cell for square in filled if square.given], "given*0.55", inset=0.27),
        Tint([square.cell for square in filled if not square.given], "entry", inset=0.27),
    )
    return Picture(figures, _padded(backdrop.bounds, thick_line(shape)))


def _reach(shape: Shape) -> Iterator[Figure]:
    """Show rules that draw nothing, such as anti-knight, by the cells that they tie to one."""
    hub = Cell(*[(shape.size - 1) // 2] * 2)
    ties = (rule.cells for rule in shape.constraints if len(rule.cells) == 2 and hub in rule.cells)
    for cells in ties:
        yield Line(list(map(middle, cells)), "selection", 0.012 * shape.size)
        yield from (Dot(middle(cell), "selection", 0.24) for cell in cells)


def _padded(box: Box, by: float) -> Box:
    return Box(box.left - by, box.top - by, box.right + by, box.bottom + by)


def _cover(scene: Scene) -> Iterator[Figure]:
    shape = scene.shape
    yield Tint(shape.cells, "paper")
    yield Outline(shape.cells, "thin-line", 0.014)
    yield Label((shape.size / 2, shape.size / 2), scene.cover, "note", 0.05 * shape.size)


def _grounds(scene: Scene, backdrop: Backdrop) -> Iterator[Figure]:
    """Tint cells one by one, so that a change repaints little. A rule's shade shows through."""
    tints = {cell: f"heat*{share:.2f}" for cell, share in scene.heat.items()}
    tints |= scene.tints()
    tints |= {cell: f"glow*{share:.1f}" for cell, share in scene.glow.items()}
    yield Tint(scene.shape.cells, "paper")
    for cell in scene.shape.cells:
        shade, tint = backdrop.shades.get(cell), tints.get(cell)
        if role := f"{shade}+{tint}" if shade and tint else shade or tint:
            yield Tint([cell], role)


def _selection(scene: Scene, backdrop: Backdrop) -> Iterator[Figure]:
    width = thick_line(scene.shape)
    outlined = scene.selected if len(scene.selected) == 1 else frozenset()
    for cell in sorted(scene.named - outlined - set(scene.cells)):
        row, col = cell
        # Corners alone, which cannot be taken for a cage or for the selection.
        taken = {(-1, -1): has_clue(backdrop.rooms[cell], row), (1, -1): scene[cell].mark}
        for across, down in product((-1, 1), repeat=2):
            if taken.get((across, down)):
                continue
            x, y = col + 0.5 + 0.44 * across, row + 0.5 + 0.44 * down
            corner = [(x - 0.2 * across, y), (x, y), (x, y - 0.2 * down)]
            yield Line(corner, "hint-line", 0.04)
    if scene.selected:
        yield Outline(sorted(scene.selected), "selection", width, inset=width / 2)
    if scene.cursor and len(scene.selected) > 1:
        yield Outline([scene.cursor], "selection", 0.016, inset=width / 2)


def _writing(scene: Scene, backdrop: Backdrop) -> Iterator[tuple[Figure, ...]]:
    emphases: dict[Cell, tuple[tuple[int, Emphasis], ...]] = {}
    for candidate, emphasis in scene.emphases().items():
        emphases[candidate.cell] = (*emphases.get(candidate.cell, ()), (candidate.digit, emphasis))
    size, digit = scene.shape.size, scene.digit
    for square in scene.squares:
        cell = square.cell
        bright = digit if digit in square.notes or digit in square.centre else 0
        caption = scene.captions.get(cell, "")
        yield writing(square, size, backdrop.rooms[cell], bright, emphases.get(cell, ()), caption)


def _coordinate_size(shape: Shape) -> float:
    return 0.05 + 0.024 * shape.size


@lru_cache(maxsize=32)
def _coordinates(shape: Shape, bounds: Box, cursor: Cell | None) -> tuple[Figure, ...]:
    """Number the rows and columns, since messages name cells as r4c7. The cursor's stand out."""
    size = _coordinate_size(shape)
    row, col = cursor or (-1, -1)
    return tuple(
        Label(at, str(line + 1), "selection" if own else "coordinate", size, bold=own)
        for line in range(shape.size)
        for at, own in (
            ((line + 0.5, bounds.top + 0.9 * size), line == col),
            ((bounds.left + 0.8 * size, line + 0.5), line == row),
        )
    )
