"""The one function that turns a scene into figures, and its sibling for small pictures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, product

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Dot, Figure, Label, Line, Outline, Text, Tint, middle
from sudoku_core.board.shape import Shape
from sudoku_core.drawing import proof
from sudoku_core.drawing.backdrop import Backdrop, backdrop_of, thick_line
from sudoku_core.drawing.fog import Fog
from sudoku_core.drawing.geometry import Box
from sudoku_core.drawing.painter import Block, Drawn
from sudoku_core.drawing.scene import Emphasis, Scene
from sudoku_core.drawing.writing import has_clue, room_of, writing


@attrs.frozen
class Picture:
    """Some `layers` from the bottom up, the `writing` on them, and the `bounds` that hold it all.

    The bounds are its left, top, right and bottom. One that `needs_white` has a setter's own
    colours, which a dark palette would falsify. The layers of `clues` are whole, so that a window
    need not render them again as the `fog` over them clears.
    """

    layers: tuple[tuple[Drawn, ...], ...]
    writing: tuple[Figure, ...]
    bounds: Box
    needs_white: bool = False
    clues: tuple[tuple[Drawn, ...], ...] = ()
    fog: Fog | None = None

    @property
    def figures(self) -> tuple[Drawn, ...]:
        """All the figures, from the bottom up, less what the fog hides."""
        fog = self.fog
        layers = (fog.cut(own) if fog and own in self.clues else own for own in self.layers)
        return (*chain.from_iterable(layers), *self.writing)


def draw(scene: Scene, *, coordinates: bool = True, least_type: float = 0.0) -> Picture:
    """Return the picture of a scene. `coordinates` leaves a margin for the lines' numbers.

    For small grids in print, the rules' type can be enlarged to `least_type`, in cells.
    """
    shape, backdrop = scene.shape, backdrop_of(scene.shape, scene.colour_help, least_type)
    tinted = (*scene.shades, *scene.cells)  # which may lie round the grid
    shaded = (point for row, col in tinted for point in ((col, row), (col + 1, row + 1)))
    inner = Box.holding([*backdrop.bounds.corners, *shaded])
    bounds = inner.grown(thick_line(shape))
    if coordinates:
        # They keep their distance from clues outside the grid, to be told from those.
        left, top = (side - 0.2 if side < -0.1 else side for side in inner[:2])
        band = 1.7 * _coordinate_size(shape) + thick_line(shape)
        bounds = bounds._replace(left=left - band, top=top - band)
    if scene.cover:
        return Picture((tuple(_cover(scene)),), (), bounds)
    pointed = _pen(scene), _selection(scene, backdrop), proof.lines(scene), proof.outlines(scene)
    written = (
        *proof.signs(scene),
        *chain.from_iterable(_writing(scene, backdrop)),
        *(_coordinates(shape, bounds, scene.cursor) if coordinates and scene.coordinates else ()),
    )
    return _picture(scene, backdrop, pointed, written, bounds)


def sketch(scene: Scene) -> Picture:
    """Return a picture for a list, too small to read: the rules' forms, and blocks for digits."""
    shape, backdrop = scene.shape, backdrop_of(scene.shape, False, 0)
    filled = [square for square in scene.seen() if square.digit]
    is_drawn = scene.fog or backdrop.under or backdrop.shades or backdrop.bands or backdrop.marks
    digits = (
        Tint([square.cell for square in filled if square.given], "given*0.55", inset=0.27),
        Tint([square.cell for square in filled if not square.given], "entry", inset=0.27),
    )
    bands, marks = _wordless(backdrop.bands), _wordless(backdrop.marks)
    backdrop = attrs.evolve(backdrop, bands=bands, marks=marks)
    bounds = backdrop.bounds.grown(thick_line(shape))
    return _picture(scene, backdrop, [] if is_drawn else [_reach(shape)], digits, bounds)


def _picture(
    scene: Scene,
    backdrop: Backdrop,
    pointed: Iterable[Iterable[Figure]],
    written: tuple[Figure, ...],
    bounds: Box,
) -> Picture:
    """Stack the layers. What is `pointed` at lies under our marks, but over fog or a setter's."""
    paper = Block(bounds, "paper") if backdrop.needs_white else Tint(scene.shape.cells, "paper")
    tints, fog = _tints(scene, backdrop), Fog(scene.shape, scene.fog) if scene.fog else None
    see_through = "~" if backdrop.under else ""
    clear = {cell: see_through + role for cell, role in tints.items() if cell not in scene.fog}
    layers: list[Iterable[Drawn]] = [[paper], backdrop.under, _grounds(scene, clear)]
    layers += backdrop.bands, backdrop.grid
    if fog or backdrop.needs_white:
        fogged = {cell: "fog+" + tints.get(cell, "paper") for cell in sorted(scene.fog)}
        layers += backdrop.marks, _grounds(scene, fogged), fog.lines() if fog else (), *pointed
    else:
        layers += *pointed, backdrop.marks
    clues = backdrop.under, backdrop.bands, backdrop.marks
    stack = tuple(filter(None, map(tuple, layers)))
    return Picture(stack, written, bounds, backdrop.needs_white, clues, fog)


def _wordless(figures: Iterable[Figure]) -> tuple[Figure, ...]:
    return tuple(figure for figure in figures if not isinstance(figure, Label | Text))


def _reach(shape: Shape) -> Iterator[Figure]:
    """Show rules that draw nothing, such as anti-knight, by the cells that they tie to one."""
    hub = Cell(*[(shape.size - 1) // 2] * 2)
    ties = (rule.cells for rule in shape.constraints if len(rule.cells) == 2 and hub in rule.cells)
    for cells in ties:
        yield Line(list(map(middle, cells)), "selection", 0.012 * shape.size)
        yield from (Dot(middle(cell), "selection", 0.24) for cell in cells)


def _cover(scene: Scene) -> Iterator[Drawn]:
    shape = scene.shape
    yield Tint(shape.cells, "paper")
    yield Outline(shape.cells, "thin-line", 0.014)
    yield Label((shape.size / 2, shape.size / 2), scene.cover, "note", 0.05 * shape.size)


def _tints(scene: Scene, backdrop: Backdrop) -> dict[Cell, str]:
    """Return the role of each cell that is not plain paper. A rule's shade shows through."""
    tints = {cell: f"heat*{share:.2f}" for cell, share in scene.heat.items()}
    tints |= scene.tints()
    tints |= {cell: f"glow*{share:.1f}" for cell, share in scene.glow.items()}
    for cell, shade in backdrop.shades.items():
        if cell not in scene.fog:
            tints[cell] = f"{shade}+{tints[cell]}" if cell in tints else shade
    return dict(sorted(tints.items()))


def _grounds(scene: Scene, tints: dict[Cell, str]) -> Iterator[Drawn]:
    """Tint cells one by one, so that a change repaints little. Several colours make stripes."""
    for cell, role in tints.items():
        colours = scene[cell].colours if "colour-" in role else ()
        if len(colours) < 2:
            yield Tint([cell], role)
            continue
        (row, col), wide = cell, 1 / len(colours)
        for number, colour in enumerate(colours):
            stripe = Box(col + number * wide, row, col + (number + 1) * wide, row + 1)
            yield Block(stripe, role.replace(f"colour-{colours[0]}", f"colour-{colour}"))


def _pen(scene: Scene) -> Iterator[Figure]:
    for start, end, colour in scene.lines:
        yield Line([(col / 2, row / 2) for row, col in (start, end)], f"pen-{colour}", 0.09)
    for (row, col), colour in scene.crosses:
        x, y, reach = col / 2, row / 2, 0.28 if row % 2 and col % 2 else 0.1
        for rise in (reach, -reach):
            yield Line([(x - reach, y - rise), (x + reach, y + rise)], f"pen-{colour}", 0.05)


def _selection(scene: Scene, backdrop: Backdrop) -> Iterator[Figure]:
    width = thick_line(scene.shape)
    outlined = scene.selected if len(scene.selected) == 1 else frozenset()
    for cell in sorted(scene.named - outlined - set(scene.cells)):
        row, col = cell
        # Corners alone, which cannot be taken for a cage or for the selection.
        taken = {(-1, -1): has_clue(room_of(scene, backdrop, cell), row), (1, -1): scene[cell].mark}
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
    for square in scene.seen():
        cell = square.cell
        bright = digit * (digit in square.notes or digit in square.centre or digit in square.corner)
        room, caption = room_of(scene, backdrop, cell), scene.captions.get(cell, "")
        marked = emphases.get(cell, ())
        yield writing(square, size, room, bright, marked, caption, scene.colour_help)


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
