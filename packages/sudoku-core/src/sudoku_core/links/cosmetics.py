"""The drawings of an f-puzzles object as figures, and any figure as such drawings.

A drawing stands at the mean of the cells that it lists. Sizes are as SudokuPad shows them: a line's
width and a text's size count half cells.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import pairwise
from math import atan2, cos, degrees, dist, floor, pi, sin
from typing import Any

from sudoku_core.board import figures
from sudoku_core.board.cell import Cell, as_cells
from sudoku_core.board.figures import Border, Figure, Patch, Path, Point, SetterFigure, Text, middle
from sudoku_core.links.board import colour, drawn, is_undrawn, words

KEYS = ("line", "cage", "circle", "rectangle", "text")
COPY = "fromConstraint"
"""The key by which a drawing names the rule that it only shows."""

Entry = dict[str, Any]

_BORDER = 1 / 64
_CLEAR = "#00000000"
_MOST_IN_A_MEAN = 20


def named(cells: Any) -> list[str]:
    """Return cells as f-puzzles spells them."""
    return [str(Cell(*cell)).upper() for cell in cells]


def figures_in(document: Mapping[str, Any], is_copy: Callable[[str], bool]) -> list[SetterFigure]:
    """Return what an object draws, but for copies of its rules, which `is_copy` knows by name."""
    return [
        figure
        for key in KEYS
        for figure in drawn(partial(_figures, key, is_copy), document.get(key))
    ]


def _figures(
    key: str, is_copy: Callable[[str], bool], entry: Mapping[str, Any]
) -> Iterator[SetterFigure]:
    if entry.get(COPY) and is_copy(entry[COPY]):
        return
    role, ink = (colour(entry.get(own, "black")) for own in ("outlineC", "fontC"))
    text, angle = words(entry.get("value")), float(entry.get("angle") or 0)
    if key == "line":
        width = float(entry.get("width", 0.3)) / 2
        yield from (
            Path(map(middle, as_cells(line)), role, width) for line in entry["lines"] if line
        )
        return
    cells = as_cells(entry.get("cells") or [entry["cell"]])
    if key == "cage":
        if not is_undrawn(text):
            yield Border(cells, text, role, ink)
        return
    size = float(entry.get("size") or 1) / 2
    if key != "text":
        width, height = (float(entry.get(side, 0.5)) for side in ("width", "height"))
        fill, rounding = colour(entry.get("baseC", "white")), (key == "circle") * min(width, height)
        yield Patch(middle(*cells), width, height, fill, role, _BORDER, rounding / 2, angle, "over")
        size = min(size, 0.6 * width, 0.6 * height)
    if text:
        yield Text(middle(*cells), text, ink, size, angle)


def entries_for(figure: SetterFigure) -> Iterator[tuple[str, Entry]]:
    """Yield the entries that come nearest to a figure, each with its key."""
    match figure:
        case Path():
            yield from _line(figure)
        case Patch(at=at, width=width, height=height, fill=fill, role=role):
            # SudokuPad lays these over its lines, so what should lie under them must let them show.
            is_shade = figure.layer == "under" and not figure.rounding
            base = f"{fill}80" if is_shade and len(fill) == 7 else fill
            looks = {"baseC": base or _CLEAR, "outlineC": role or _CLEAR, "angle": figure.angle}
            sides = {"width": width, "height": height}
            yield "circle" if figure.rounding else "rectangle", {**_place(at), **looks, **sides}
        case Text(at=at, text=text, role=role, size=size, angle=angle):
            looks = {"fontC": role or _CLEAR, "size": 2 * size, "angle": angle}
            yield "text", {**_place(at), "value": text, **looks}
        case Border(cells=cells, label=label, role=role, ink=ink, fill=fill):
            for cell in cells if fill else ():
                yield from entries_for(Patch(middle(cell), 1, 1, fill))
            if (role or label) and (shown := named(c for c in cells if min(c) >= -1)):
                looks = {"outlineC": role or _CLEAR, "fontC": ink or _CLEAR}
                yield "cage", {"cells": shown, **({"value": label} if label else {}), **looks}


def as_setters(shown: Iterable[Figure]) -> list[SetterFigure]:
    """Return a rule's figures as a setter would draw them, in the colours of a light window."""
    return [own for figure in shown for own in _fixed(figure)]


def _fixed(figure: Figure) -> Iterator[SetterFigure]:
    from sudoku_core.drawing.inks import INKS  # only writing needs the drawing

    name = figure.role.partition(":")[0]
    role = INKS["light"][name]
    match figure:
        case figures.Line() | figures.Arrow():
            head = 0.2 * isinstance(figure, figures.Arrow)
            yield Path(figure.points, role, figure.width, head=head)
        case figures.Dot(at=at, radius=radius, hollow=hollow, inside=inside):
            fill = role if not hollow else INKS["light"][inside] if inside else ""
            # SudokuPad makes a ring a hairline, which needs the darker of the role's two shades.
            edge = min(role, INKS["dark"][name]) if hollow else role
            yield Patch(at, 2 * radius, 2 * radius, fill, edge, rounding=radius, layer="over")
        case figures.Label(at=at, text=text, size=size):
            yield Text(at, text, role, size)
        case figures.Tint(cells=cells, inset=inset):
            yield from (Patch(middle(cell), 1 - 2 * inset, 1 - 2 * inset, role) for cell in cells)
        case figures.Outline(cells=cells):
            yield Border(cells, role=role)
        case _:
            yield figure


def _line(path: Path) -> Iterator[tuple[str, Entry]]:
    """Yield a line through cells. Any other stroke is a thin rectangle, turned."""
    if path.role and all(side % 1 == 0.5 and side > -1 for point in path.points for side in point):
        cells = named((floor(y), floor(x)) for x, y in path.points)
        yield "line", {"lines": [cells], "outlineC": path.role, "width": 2 * path.width}
        strokes = []
    else:
        strokes = list(pairwise(path.points))
    if path.head and len(path.points) > 1:
        (x0, y0), (x, y) = path.points[-2:]
        wings = (atan2(y - y0, x - x0) + side * 3 * pi / 4 for side in (-1, 1))
        strokes += [((x, y), (x + path.head * cos(a), y + path.head * sin(a))) for a in wings]
    for (x0, y0), (x1, y1) in strokes:
        at, angle = ((x0 + x1) / 2, (y0 + y1) / 2), degrees(atan2(y1 - y0, x1 - x0))
        length, role = dist((x0, y0), (x1, y1)) + path.width, path.role or path.fill
        yield from entries_for(
            Patch(at, length, path.width, role, rounding=1, angle=angle, layer="over")
        )


def _place(at: Point) -> Entry:
    """Return the fewest cells whose mean is a point. No row or column is less than 0."""
    sides = [max(-1.0, side - 0.5) for side in reversed(at)]
    counts = range(1, _MOST_IN_A_MEAN)
    count = next(
        (n for n in counts if all(abs(side * n - round(side * n)) <= 0.02 * n for side in sides)),
        _MOST_IN_A_MEAN,
    )
    spread = ([(round(side * count) + k) // count for k in range(count)] for side in sides)
    return {"cells": named(zip(*spread, strict=True))}
