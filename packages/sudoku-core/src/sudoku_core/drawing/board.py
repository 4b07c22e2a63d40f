"""The one function that turns a scene into figures, and its sibling for small pictures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import chain, groupby, pairwise, product
from math import ceil, dist

from attrs import astuple, evolve, frozen

from sudoku_core.board import figures
from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Arrow, Dot, Figure, Label, Line, Outline, Path, Tint, middle
from sudoku_core.board.shape import Shape
from sudoku_core.drawing import marks
from sudoku_core.drawing.backdrop import THIN_LINE, Backdrop, backdrop_of, lines_on, thick_line
from sudoku_core.drawing.painter import Block, Box, Drawn, is_lit
from sudoku_core.drawing.scene import Scene

_STEP = 0.25  # cells; how far a line may run on under the fog
_MOST_STEPS = 100  # between two of its points


@frozen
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
    fog: frozenset[Cell] = frozenset()

    @property
    def side(self) -> float:
        return max(self.bounds.width, self.bounds.height)

    @property
    def figures(self) -> tuple[Drawn, ...]:
        """All the figures, from the bottom up, less what the fog hides."""
        fog = self.fog
        layers = (_cut(own, fog) if fog and own in self.clues else own for own in self.layers)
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
        words = Label(middle(*shape.cells), scene.cover, "note", 0.05 * shape.size)
        paper, edge = Block(backdrop.board, "paper"), Outline(shape.cells, "thin-line", THIN_LINE)
        return Picture(((paper, edge, words),), (), bounds)
    pointed = _pen(scene), _selection(scene, backdrop), marks.lines(scene), marks.outlines(scene)
    numbers = _coordinates(shape, bounds, scene.cursor) if coordinates and scene.coordinates else ()
    written = (*marks.signs(scene), *chain(*marks.writing(scene, backdrop)), *numbers)
    return _picture(scene, backdrop, pointed, written, bounds)


def sketch(scene: Scene) -> Picture:
    """Return a picture for a list, too small to read: the rules' forms, and blocks for digits."""
    shape, backdrop = scene.shape, copy(backdrop_of(scene.shape, False, 0))
    filled = [square for square in scene.seen() if square.digit]
    is_drawn = scene.fog or backdrop.under or backdrop.shades or backdrop.bands or backdrop.marks
    digits = (
        Tint([square.cell for square in filled if square.given], "given*0.55", inset=0.27),
        Tint([square.cell for square in filled if not square.given], "entry", inset=0.27),
    )
    backdrop.bands, backdrop.marks = _wordless(backdrop.bands), _wordless(backdrop.marks)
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
    paper = Block(bounds if backdrop.needs_white else backdrop.board, "paper")
    tints, fog = _tints(scene, backdrop), scene.fog
    see_through = "~" if backdrop.under else ""
    clear = {cell: see_through + role for cell, role in tints.items() if cell not in fog}
    layers: list[Iterable[Drawn]] = [[paper], backdrop.under, _grounds(scene, clear)]
    layers += backdrop.bands, backdrop.grid
    if fog or backdrop.needs_white:
        fogged = {cell: "fog+" + tints.get(cell, "paper") for cell in sorted(fog)}
        layers += backdrop.marks, _grounds(scene, fogged), lines_on(scene.shape, fog), *pointed
    else:
        layers += *pointed, backdrop.marks
    clues = backdrop.under, backdrop.bands, backdrop.marks
    stack = tuple(filter(None, map(tuple, layers)))
    return Picture(stack, written, bounds, backdrop.needs_white, clues, fog)


def _cut(layer: Iterable[Drawn], fog: frozenset[Cell]) -> Iterator[Drawn]:
    """Yield the parts of figures that are in or near the light, so that no file has the rest."""
    for figure in (own for own in layer if is_lit(own, fog)):
        match figure:
            case Line() | Arrow() | Path(fill="") if len(set(figure.points)) > 1:
                yield from _stretches(figure, fog)
            case Outline() | Tint():  # The cells round the lit ones settle where an outline turns.
                lit = set(figure.cells) - fog
                near = [cell for cell in figure.cells if any(dist(cell, own) < 2 for own in lit)]
                if isinstance(figure, Outline) and min(figure.cells) in fog:
                    figure = evolve(figure, gap=(0, 0))
                yield evolve(figure, cells=near)
            case Label() | figures.Text() if Box.around(*figure.at, 0.001, 0.001).is_within(fog):
                continue
            case _:
                yield figure


def _stretches(line: Line | Arrow | Path, fog: frozenset[Cell]) -> Iterator[Drawn]:
    points, reach = [line.points[0]], line.width / 2
    for start, end in pairwise(line.points):
        count = min(ceil((length := dist(start, end)) / _STEP), _MOST_STEPS)
        points += (figures.towards(start, end, length * n / count) for n in range(1, count + 1))
    runs = groupby(pairwise(points), lambda step: Box.holding(step).grown(reach).is_within(fog))
    for steps in (list(run) for is_hidden, run in runs if not is_hidden):
        part = evolve(line, points=[steps[0][0], *(end for _, end in steps)])
        if steps[-1][1] is not points[-1]:  # any head is hidden
            part = evolve(part, head=0) if isinstance(part, Path) else Line(*astuple(part))
        yield part


def _wordless(layer: Iterable[Figure]) -> tuple[Figure, ...]:
    return tuple(figure for figure in layer if not hasattr(figure, "text"))


def _reach(shape: Shape) -> Iterator[Figure]:
    """Show rules that draw nothing, such as anti-knight, by the cells that they tie to one."""
    hub = Cell(*[(shape.size - 1) // 2] * 2)
    ties = (rule.cells for rule in shape.constraints if len(rule.cells) == 2 and hub in rule.cells)
    for cells in ties:
        yield Line(list(map(middle, cells)), "selection", 0.012 * shape.size)
        yield from (Dot(middle(cell), "selection", 0.24) for cell in cells)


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
        reach = 0.28 if row % 2 and col % 2 else 0.1
        yield from marks.cross((col / 2, row / 2), reach, f"pen-{colour}", 0.05)


def _selection(scene: Scene, backdrop: Backdrop) -> Iterator[Figure]:
    width = thick_line(scene.shape)
    outlined = scene.selected if len(scene.selected) == 1 else frozenset()
    for cell in sorted(scene.named - outlined - set(scene.cells)):
        # Corners alone, which cannot be taken for a cage or for the selection.
        room = marks.room_of(scene, backdrop, cell)
        taken = {(-1, -1): marks.has_clue(room, cell.row), (1, -1): scene[cell].mark}
        for across, down in (way for way in product((-1, 1), (-1, 1)) if not taken.get(way)):
            x, y = cell.col + 0.5 + 0.44 * across, cell.row + 0.5 + 0.44 * down
            yield Line([(x - 0.2 * across, y), (x, y), (x, y - 0.2 * down)], "hint-line", 0.04)
    if scene.selected:
        yield Outline(sorted(scene.selected), "selection", width, inset=width / 2)
    if scene.cursor and len(scene.selected) > 1:
        yield Outline([scene.cursor], "selection", 0.016, inset=width / 2)


def _coordinate_size(shape: Shape) -> float:
    return 0.05 + 0.024 * shape.size


@lru_cache(maxsize=32)
def _coordinates(shape: Shape, bounds: Box, cursor: Cell | None) -> list[Label]:
    """Number the rows and columns, since messages name cells as r4c7. The cursor's stand out."""
    size, (row, col), labels = _coordinate_size(shape), cursor or (-1, -1), []
    left, top = bounds.left + 0.8 * size, bounds.top + 0.9 * size
    for line in range(shape.size):
        for at, own in (((line + 0.5, top), line == col), ((left, line + 0.5), line == row)):
            labels.append(Label(at, str(line + 1), "selection" if own else "coordinate", size, own))
    return labels
