"""The part of a picture that its shape settles: the grid's lines, and the figures of its rules."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from math import floor
from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import (
    DIGIT_WIDTH,
    Arrow,
    Dot,
    Figure,
    Label,
    Line,
    Outline,
    Tint,
    middle,
)
from sudoku_core.board.shape import Shape
from sudoku_core.drawing.inks import ROLES
from sudoku_core.text import printable

_BROAD = 0.15  # a line this wide is a pale band, which the grid's lines cross
_SMALL = 0.3  # a dot with a smaller radius is a mark; a larger one has a digit in it
_DIGIT_HEIGHT = 0.74  # as a share of the type's size


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, x: float, y: float, across: float, down: float) -> Box:
        return cls(x - across, y - down, x + across, y + down)

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top


@attrs.frozen
class Backdrop:
    """What is the same in every picture of a shape.

    `shades` are the roles that rules tint whole cells in. Over them lie the `bands`, the `grid`
    and the `marks`, in that order. `rooms` are the parts of the cells that are free for notes, and
    `bounds` take in the clues outside the grid.
    """

    shades: dict[Cell, str]
    bands: tuple[Figure, ...]
    grid: tuple[Figure, ...]
    marks: tuple[Figure, ...]
    rooms: dict[Cell, Box]
    bounds: Box


@lru_cache(maxsize=32)
def backdrop_of(shape: Shape) -> Backdrop:
    figures = list(dict.fromkeys(map(_toned, _figures_of_rules(shape))))
    shades: dict[Cell, str] = {}
    bands: list[Figure] = []
    marks: list[Figure] = []
    for figure in figures:
        if isinstance(figure, Tint) and not figure.inset:
            for cell in map(Cell._make, figure.cells):
                shades[cell] = f"{shades[cell]}+{figure.role}" if cell in shades else figure.role
        else:
            (bands if _breadth(figure) >= _BROAD else marks).append(figure)
    bands.sort(key=lambda figure: (isinstance(figure, Dot) and figure.hollow, -_breadth(figure)))
    marks.sort(key=lambda figure: (isinstance(figure, Label), isinstance(figure, Dot)))
    return Backdrop(
        shades,
        tuple(bands),
        tuple(_grid(shape)),
        tuple(marks),
        _rooms(shape, figures),
        _bounds(shape, figures),
    )


def thick_line(shape: Shape) -> float:
    """Return the width of a box's edge: more where cells are small, or regions hard to follow."""
    return (0.018 + 0.003 * shape.size) * (1.25 if shape.regions else 1)


def _figures_of_rules(shape: Shape) -> Iterator[Figure]:
    """Yield what the rules show. A plugin's rule that fails to is named under the board."""
    failed = {}
    for rule in shape.rules:
        try:
            figures = list(rule.figures(shape))
            if not all(abs(side) <= 2 * shape.size for side in _bounds(shape, figures)):
                raise ValueError("a figure lies far off the board")
        except Exception as fault:  # a plugin's rule can raise anything
            failed[rule.name] = printable(f"{rule.name} cannot be drawn: {fault}")[:60]
        else:
            yield from figures
    size = 0.028 * shape.size
    for line, text in enumerate(failed.values(), 1):
        yield Label((shape.size / 2, shape.size + 1.3 * size * line), text, "bad", size)


def _toned(figure: Figure) -> Figure:
    """Make a broad figure pale if it has no colour of its own, since digits stand on it."""
    has_colour = figure.role != "rule" and figure.role in ROLES
    if has_colour or _breadth(figure) < _BROAD or (isinstance(figure, Dot) and figure.hollow):
        return figure
    return attrs.evolve(figure, role="shade" if isinstance(figure, Tint) else "thermometer")


def _breadth(figure: Figure) -> float:
    match figure:
        case Tint():
            return 1
        case Line() | Arrow() | Outline():
            return figure.width
        case Dot() if figure.radius >= _SMALL:
            return figure.radius
    return 0


def _grid(shape: Shape) -> Iterator[Figure]:
    size = shape.size
    for at in range(1, size):
        yield Line([(0, at), (size, at)], "thin-line", 0.014)
        yield Line([(at, 0), (at, size)], "thin-line", 0.014)
    for house in shape.houses[2 * size :]:
        yield Outline(house.cells, "thick-line", thick_line(shape))
    yield Outline(shape.cells, "thick-line", 1.15 * thick_line(shape))


def _box_of(figure: Dot | Label) -> Box:
    if isinstance(figure, Dot):
        return Box.around(*figure.at, figure.radius, figure.radius)
    across = DIGIT_WIDTH * figure.size * len(figure.text) / 2
    return Box.around(*figure.at, across, _DIGIT_HEIGHT * figure.size / 2)


def _bounds(shape: Shape, figures: list[Figure]) -> Box:
    xs, ys = [0.0, float(shape.size)], [0.0, float(shape.size)]
    for figure in figures:
        match figure:
            case Dot() | Label():
                box = _box_of(figure)
                points = [(box.left, box.top), (box.right, box.bottom)]
            case Line() | Arrow():
                points = list(figure.points)
            case Tint() | Outline():
                inset = figure.inset
                corners = (inset, 1 - inset)
                points = [(col + at, row + at) for row, col in figure.cells for at in corners]
            case _:
                raise TypeError(f"{figure!r:.30} is not a figure")
        xs += [x for x, _ in points]
        ys += [y for _, y in points]
    return Box(min(xs), min(ys), max(xs), max(ys))


def _rooms(shape: Shape, figures: list[Figure]) -> dict[Cell, Box]:
    """Return where each cell's notes may stand: inside cages and rings, and clear of marks."""
    half = 0.39 if shape.size <= 9 else 0.44
    if any(isinstance(figure, Outline) and figure.inset for figure in figures):
        half = 0.375
    rooms = {cell: Box.around(*middle(cell), half, half) for cell in shape.cells}
    obstacles = []
    for figure in figures:
        if isinstance(figure, Dot) and figure.radius >= _SMALL:
            cell = Cell(floor(figure.at[1]), floor(figure.at[0]))
            if figure.hollow and cell in rooms and figure.at == middle(cell):
                rooms[cell] = Box.around(*figure.at, 0.8 * figure.radius, 0.8 * figure.radius)
        elif isinstance(figure, Dot):
            obstacles.append(Box.around(*figure.at, 0.85 * figure.radius, 0.85 * figure.radius))
        elif isinstance(figure, Label):
            box, (x, _) = _box_of(figure), figure.at
            if figure.text.isdigit() and floor(box.left) == floor(box.right):
                # A note beside a cage's sum would read as one more of its digits.
                box = box._replace(left=floor(x), right=floor(x) + 0.99)
            obstacles.append(box)
    for box in obstacles:
        rows, cols = ({floor(box[side]), floor(box[side + 2])} for side in (1, 0))
        for cell in (Cell(row, col) for row in rows for col in cols):
            if cell in rooms:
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
