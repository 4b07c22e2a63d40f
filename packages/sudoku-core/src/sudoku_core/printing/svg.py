"""Draw a grid, or a step on its board, as SVG.

A picture has no ids and no style sheet, because those of one picture would act on the others in
the same web page or notebook.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import pairwise, product
from typing import TYPE_CHECKING

from sudoku_core.grid import Grid
from sudoku_core.puzzle import Puzzle
from sudoku_core.shape import Cell, Shape

if TYPE_CHECKING:
    from sudoku_core.logic import Candidate, Link, Step

_CELL = 60
_PITCH = 18  # between the candidates of one cell
_RING = 8
_LABELS = 26  # the room above and to the left of the grid
_MARGIN = 8
_GRID_SCALE = 0.6  # with no candidates to read, a smaller picture will do

_INK = "#1b1f24"
_FAINT = "#5f6872"
_HOUSE_TINT = "#e3eefb"
_CELL_TINT = "#ffefb3"
_PATTERN = "#1256b0"
_ELIMINATION = "#c9182b"
_PLACEMENT = "#14703a"
_LINK = "#7b2fb5"

# A point is a complex number, x + yj, which keeps the arrows' geometry short.
Point = complex


def to_svg(subject: Grid | Puzzle | Step) -> str:
    """Return a picture of a grid, of a puzzle's givens, or of a step on the board before it.

    A step's houses and cells are tinted, its pattern's candidates ringed, its eliminations struck
    out and its placements set in a dark square. Solid arrows are strong links, dashed ones weak.
    """
    if isinstance(subject, Grid | Puzzle):
        grid = subject if isinstance(subject, Grid) else subject.givens
        parts = [*_frame(grid.shape), _digits(grid)]
        return _picture(grid.shape, f"{grid.shape} Sudoku: {grid.to_line()}", parts, _GRID_SCALE)
    grid = subject.board.grid
    parts = [
        *_tints(subject),
        *_frame(grid.shape),
        _digits(grid),
        *_links(grid.shape, subject.links),
        *_candidates(subject),
    ]
    return _picture(grid.shape, subject.text, parts, 1)


def _picture(shape: Shape, description: str, parts: Iterable[str], scale: float) -> str:
    side = _LABELS + shape.size * _CELL + _MARGIN
    shown = round(side * scale)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{shown}" height="{shown}" '
        f'viewBox="{-_LABELS} {-_LABELS} {side} {side}" role="img" text-anchor="middle" '
        'font-family="Helvetica,Arial,sans-serif">'
        f"<title>{escape(description, quote=False)}</title>"
        f'<rect x="{-_LABELS}" y="{-_LABELS}" width="{side}" height="{side}" fill="#fff"/>'
        f"{''.join(parts)}</svg>"
    )


def _frame(shape: Shape) -> Iterator[str]:
    """Yield the grid's lines, and the numbers of its rows and columns."""
    side = shape.size * _CELL

    def lines(rows: int, cols: int) -> str:
        across = (f"M0 {y}H{side}" for y in range(0, side + 1, rows * _CELL))
        down = (f"M{x} 0V{side}" for x in range(0, side + 1, cols * _CELL))
        return "".join((*across, *down))

    yield _path(lines(1, 1), 'stroke="#9aa3ad"')
    yield _path(
        lines(shape.box_rows, shape.box_cols),
        f'stroke="{_INK}" stroke-width="3" stroke-linecap="square"',
    )
    middles = [(number, (number - 0.5) * _CELL) for number in shape.digits]
    labels = [
        _text(at, number, 15)
        for number, middle in middles
        for at in (Point(middle, -_LABELS / 2), Point(-_LABELS / 2, middle))
    ]
    yield _group(labels, f'font-size="15" fill="{_FAINT}"')


def _digits(grid: Grid) -> str:
    texts = (_text(_centre(cell), grid[cell], 36) for cell in grid.shape.cells if grid[cell])
    return _group(texts, f'font-size="36" fill="{_INK}"')


def _tints(step: Step) -> Iterator[str]:
    houses = (_block(house.cells[0], house.cells[-1]) for house in step.houses)
    yield _path("".join(houses), f'fill="{_HOUSE_TINT}"')
    # The outline tells a cell from a house without the help of colour.
    cells = (_block(cell, cell, inset=2) for cell in step.cells)
    yield _path("".join(cells), f'fill="{_CELL_TINT}" stroke="#a67c00" stroke-width="1.5"')


def _candidates(step: Step) -> Iterator[str]:
    """Yield every candidate of the board, each with the marks that the step gives it."""
    shape = step.board.grid.shape
    placed, struck = set(step.placements), set(step.eliminations)
    linked = (candidate for link in step.links for candidate in (*link.start, *link.end))
    ringed = {*step.candidates, *linked} - placed
    every = {(*cell, digit) for cell in shape.cells for digit in step.board.candidates(*cell)}

    def spots(candidates: Iterable[tuple[int, ...]]) -> list[tuple[Point, int]]:
        return [(_spot(shape, *candidate), candidate[2]) for candidate in sorted(candidates)]

    def digits(candidates: Iterable[tuple[int, ...]], style: str, size: int = 13) -> str:
        texts = (_text(at, digit, size) for at, digit in spots(candidates))
        return _group(texts, f'font-size="{size}" {style}')

    rings = (f'<circle cx="{at.real:g}" cy="{at.imag:g}" r="{_RING}"/>' for at, _ in spots(ringed))
    squares = (f"M{_xy(at - 8 - 8j)}h16v16h-16z" for at, _ in spots(placed))
    # The stroke falls, since a rising one would hide the slant of a 2, a 4 or a 7.
    strokes = (f"M{_xy(at - 8 - 6j)}l16 12" for at, _ in spots(struck))
    yield digits(every - ringed - struck - placed, f'fill="{_FAINT}"')
    yield _group(rings, f'fill="#fff" stroke="{_PATTERN}" stroke-width="1.5"')
    yield digits(ringed - struck, f'font-weight="bold" fill="{_PATTERN}"')
    yield _path("".join(squares), f'fill="{_PLACEMENT}"')
    yield digits(placed, 'font-weight="bold" fill="#fff"')
    yield digits(struck, f'font-weight="bold" fill="{_ELIMINATION}"', size=16)
    yield _path("".join(strokes), f'stroke="{_ELIMINATION}" stroke-width="1.2"')


def _links(shape: Shape, links: Sequence[Link]) -> Iterator[str]:
    def spots(group: Iterable[Candidate]) -> list[Point]:
        return [_spot(shape, *candidate) for candidate in sorted(group)]

    groups = dict.fromkeys(frozenset(end) for link in links for end in (link.start, link.end))
    bands = (f"M{_xy(a)}L{_xy(b)}" for group in groups for a, b in pairwise(spots(group)))
    yield _path(
        "".join(bands), f'stroke="{_LINK}" stroke-width="21" stroke-linecap="round" opacity=".22"'
    )
    shafts: dict[bool, list[str]] = {True: [], False: []}  # by strength
    heads = []
    for link in links:
        # Two groups may share a candidate, and an arrow needs two places.
        pairs = [(a, b) for a, b in product(spots(link.start), spots(link.end)) if a != b]
        if pairs:
            shaft, head = _arrow(*min(pairs, key=lambda pair: abs(pair[0] - pair[1])))
            shafts[link.strong].append(shaft)
            heads.append(head)
    pen = f'fill="none" stroke="{_LINK}" stroke-width="1.8"'
    yield _path("".join(shafts[True]), pen)
    yield _path("".join(shafts[False]), f'{pen} stroke-dasharray="4 3"')
    yield _path("".join(heads), f'fill="{_LINK}"')


def _arrow(start: Point, end: Point) -> tuple[str, str]:
    """Return the shaft and the head of an arrow from one ring to another.

    It bows, to miss the candidates in line with its ends, and to have some length between two
    rings that touch.
    """
    length = abs(end - start)
    bow = 26 if length < 2 * _PITCH else min(length / 3, 20)
    control = (start + end) / 2 + _towards(start, end) * -1j * bow
    tail = start + _towards(start, control) * _RING
    back = _towards(end, control)
    tip = end + back * _RING
    neck = tip + back * 7
    shaft = f"M{_xy(tail)}Q{_xy(control)} {_xy(neck)}"
    return shaft, f"M{_xy(tip)}L{_xy(neck + back * 3.5j)} {_xy(neck - back * 3.5j)}z"


def _towards(start: Point, end: Point) -> Point:
    return (end - start) / abs(end - start)


def _centre(cell: tuple[int, int]) -> Point:
    row, col = cell
    return Point(col + 0.5, row + 0.5) * _CELL


def _spot(shape: Shape, row: int, col: int, digit: int) -> Point:
    """Return a candidate's fixed place: a cell's digits are laid out like the cells of a box."""
    down, across = divmod(digit - 1, shape.box_cols)
    offset = Point(across - (shape.box_cols - 1) / 2, down - (shape.box_rows - 1) / 2)
    return _centre((row, col)) + offset * _PITCH


def _block(first: Cell, last: Cell, inset: int = 0) -> str:
    left, top = first.col * _CELL + inset, first.row * _CELL + inset
    right, bottom = (last.col + 1) * _CELL - inset, (last.row + 1) * _CELL - inset
    return f"M{left} {top}H{right}V{bottom}H{left}z"


def _text(centre: Point, digit: int, size: int) -> str:
    # Not every viewer knows dominant-baseline, so the baseline is worked out here.
    return f'<text x="{centre.real:g}" y="{math.ceil(centre.imag + size * 0.35)}">{digit}</text>'


def _xy(point: Point) -> str:
    return f"{round(point.real, 1):g} {round(point.imag, 1):g}"


def _path(outline: str, style: str) -> str:
    return f'<path d="{outline}" {style}/>' if outline else ""


def _group(elements: Iterable[str], style: str) -> str:
    inner = "".join(elements)
    return f"<g {style}>{inner}</g>" if inner else ""
