"""The part of a picture that its shape settles: the grid's lines, and the figures of its rules."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from math import floor

import attrs

from sudoku_core.board import figures
from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Dot, Figure, Label, Line, Outline, SetterFigure, Tint, middle
from sudoku_core.board.shape import Shape, layout
from sudoku_core.drawing.inks import has_colour
from sudoku_core.drawing.painter import SUM_SIZE, Box, extent, parts_of
from sudoku_core.text import printable

THIN_LINE = 0.014
_BROAD = 0.15  # a line this wide is a pale band, which the grid's lines cross
_SMALL = 0.3  # a dot with a smaller radius is a mark; a larger one has a digit in it
_WIDEST_MARGIN = 0.5  # of the board's side; a setter's drawing is cut off there


class Backdrop:
    """What is the same in every picture of a shape, with any `letters` that tell lines apart.

    `under` lies under the cells' tints, and `shades` are the roles that rules tint whole cells in.
    Over them lie the `bands`, the `grid` and the `marks`. `rooms` are the parts of the cells that
    are free for notes, and `bounds` take in the clues outside the `board`. A setter's drawings
    were made for white paper, and so `needs_white`.
    """

    def __init__(self, shape: Shape, letters: bool, least_type: float) -> None:
        shown = shown_figures(shape)
        ours = dict.fromkeys(figure for figure in shown if not isinstance(figure, SetterFigure))
        theirs = [figure for figure in shown if isinstance(figure, SetterFigure)]
        self.shades = shades = dict[Cell, str]()
        layers: dict[str, list[Figure]] = {"under": [], "middle": [], "over": []}
        for mark in (_toned(own) for own in ours if letters or not own.role.startswith("letter")):
            if isinstance(mark, Tint) and not mark.inset:
                for cell in set(mark.cells):
                    shades[cell] = f"{shades[cell]}+{mark.role}" if cell in shades else mark.role
            else:
                layers["middle" if _breadth(mark) >= _BROAD else "over"].append(mark)
        layers["middle"].sort(key=lambda f: (isinstance(f, Dot) and f.hollow, -_breadth(f)))
        layers["over"].sort(key=lambda f: (isinstance(f, Label), isinstance(f, Dot)))
        sums: list[Figure] = []  # which no other drawing may cover
        for own in theirs:
            for part in parts_of(own) if isinstance(own, figures.Border) else [own]:
                (sums if isinstance(part, Label) else layers[own.layer]).append(part)
        layers["over"] += sums

        under, bands, marks = (tuple(_resized(layer, least_type)) for layer in layers.values())
        self.under, self.bands, self.marks, self.needs_white = under, bands, marks, bool(theirs)
        self.grid = tuple(_grid(shape, "thin-line-over" if theirs else "thin-line"))
        self.board = Box(0, 0, shape.size, shape.size)
        self.bounds = _bounds(self.board, under + bands + marks)
        self.rooms = _rooms(shape, bands + marks)


backdrop_of = lru_cache(maxsize=32)(Backdrop)


def thick_line(shape: Shape) -> float:
    """Return the width of a box's edge: more where cells are small, or regions hard to follow."""
    return (0.018 + 0.003 * shape.size) * (1.25 if shape.regions else 1)


def shown_figures(shape: Shape) -> list[Figure]:
    """Return what the rules and the setter draw, with no regard to fog.

    A plugin's rule that fails to draw is named under the board.
    """
    shown: list[Figure] = []
    failed = {}
    reach = Box(0, 0, 0, 0).grown(2 * shape.size)
    for rule in shape.shown_rules:
        try:
            own = list(rule.figures(shape))
            boxes = (extent(figure) for figure in own if not isinstance(figure, SetterFigure))
            if not all(box.common(reach) == box and box.width >= 0 for box in boxes if box):
                raise ValueError("a figure lies far off the board")
            shown += own
        except Exception as fault:  # a plugin's rule can raise anything
            failed[rule.name] = printable(f"{rule.name} cannot be drawn: {fault}")[:60]
    size = 0.028 * shape.size
    for line, text in enumerate(failed.values(), 1):
        shown.append(Label((shape.size / 2, shape.size + 1.3 * size * line), text, "bad", size))
    return shown


def _toned(figure: Figure) -> Figure:
    """Make a broad figure pale if it has no colour of its own, since digits stand on it."""
    if figure.role.startswith("letter"):  # the disc under a line's letter names its colour last
        return attrs.evolve(figure, role=figure.role.rpartition(":")[2])
    if has_colour(figure.role) or _breadth(figure) < _BROAD or getattr(figure, "hollow", False):
        return figure
    return attrs.evolve(figure, role="shade" if isinstance(figure, Tint) else "thermometer")


def _breadth(figure: Figure) -> float:
    if isinstance(figure, Dot):
        return figure.radius if figure.radius >= _SMALL else 0
    return 1 if isinstance(figure, Tint) else getattr(figure, "width", 0)


def _resized(layer: Iterable[Figure], least: float) -> Iterator[Figure]:
    """Enlarge small type. A cage's sum grows from its cell's corner, and its gap grows with it."""
    for figure in layer:
        if isinstance(figure, Label) and 0 < figure.size < least:
            is_setters_sum = figure.size == SUM_SIZE and figure.role.startswith("#")
            factor = least / figure.size if figure.role == "sum" or is_setters_sum else 1
            at = [floor(side) + side % 1 * factor for side in figure.at]
            yield attrs.evolve(figure, at=at, size=least)
        elif isinstance(figure, Outline) and least > SUM_SIZE:
            yield attrs.evolve(figure, gap=[side * least / SUM_SIZE for side in figure.gap])
        else:
            yield figure


def _grid(shape: Shape, thin: str) -> Iterator[Figure]:
    size = shape.size
    for at in range(1, size):
        yield Line([(0, at), (size, at)], thin, THIN_LINE)
        yield Line([(at, 0), (at, size)], thin, THIN_LINE)
    for house in shape.houses[2 * size :]:
        yield Outline(house.cells, "thick-line", thick_line(shape))
    yield Outline(shape.cells, "thick-line", 1.15 * thick_line(shape))


def lines_on(shape: Shape, fog: frozenset[Cell]) -> Iterator[Line]:
    """Return the grid's lines on some fog, a side at a time, so that few change as it clears."""
    sides = _sides(attrs.evolve(shape, rules=())) if fog else []  # a player's rules change too
    return (line for line, cells in sides if not fog.isdisjoint(cells))


@lru_cache(maxsize=4)
def _sides(shape: Shape) -> list[tuple[Line, tuple[Cell, Cell]]]:
    regions, sides = dict(zip(shape.cells, layout(shape).regions, strict=True)), {}
    for cell, (down, right) in product(shape.cells, ((0, 1), (1, 0), (0, -1), (-1, 0))):
        x, y = middle(cell, other := Cell(cell.row + down, cell.col + right))
        ends = sorted((x + down * way, y + right * way) for way in (-0.5, 0.5))
        is_thin = regions[cell] == regions.get(other, -1)
        looks = ("thin-line", THIN_LINE) if is_thin else ("thick-line", thick_line(shape))
        sides[Line(ends, *looks)] = cell, other
    return sorted(sides.items(), key=lambda side: side[0].width)


def _bounds(board: Box, clues: Iterable[Figure]) -> Box:
    boxes = [board, *filter(None, (extent(own) for own in clues if not figures.is_blank(own)))]
    whole = Box.holding(corner for box in boxes for corner in box.corners)
    return whole.common(board.grown(_WIDEST_MARGIN * board.width + 1))


def whole_room(shape: Shape, cell: Cell, is_narrow: bool) -> Box:
    """Return where a cell's notes stand if no clue is in their way. Cages make all cells narrow."""
    half = 0.375 if is_narrow else 0.39 if shape.size <= 9 else 0.44
    return Box.around(*middle(cell), half, half)


def _rooms(shape: Shape, clues: Sequence[Figure]) -> dict[Cell, Box]:
    """Return where each cell's notes may stand: inside cages and rings, and clear of marks."""
    is_narrow = any(isinstance(f, Outline) and f.inset for f in clues) or shape.has_fog
    rooms = {cell: whole_room(shape, cell, is_narrow) for cell in shape.cells}
    obstacles = []
    for figure in clues:
        if not (hasattr(figure, "at") and (box := extent(figure))):
            continue
        cell, radius = figures.cell_at(figure.at), max(box.width, box.height) / 2
        if isinstance(figure, Label):
            if figure.text.isdigit() and floor(box.left) == floor(box.right):
                # A note beside a cage's sum would read as one more of its digits.
                box = box._replace(left=cell.col, right=cell.col + 0.99)
            obstacles.append(box)
        elif radius < _SMALL - 0.001:
            obstacles.append(box.grown(-0.15 * radius))
        elif isinstance(figure, Dot) and figure.hollow and figure.at == middle(cell):
            rooms[cell] = Box.around(*figure.at, 0.8 * radius, 0.8 * radius)
    for box in obstacles:
        for cell in rooms.keys() & box.common(Box(0, 0, shape.size, shape.size)).cells():
            rooms[cell] = _without(rooms[cell], box)
    return rooms


def _without(room: Box, box: Box) -> Box:
    """Return the largest part of a room that a box leaves free, unless that is too small to use."""
    parts = [
        room._replace(top=max(room.top, box.bottom + 0.02)),
        room._replace(bottom=min(room.bottom, box.top - 0.02)),
        room._replace(left=max(room.left, box.right + 0.02)),
        room._replace(right=min(room.right, box.left - 0.02)),
    ]
    part = max(parts, key=lambda part: max(0, part.width) * max(0, part.height))
    return part if min(part.width, part.height) > 0.35 else room
