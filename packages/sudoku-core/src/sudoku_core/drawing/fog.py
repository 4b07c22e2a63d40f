"""Fog in a picture: the grid's lines on it, and what is left of the figures under it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby, pairwise, product
from math import ceil, dist

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.figures import Arrow, Label, Line, Outline, Path, Text, Tint, towards
from sudoku_core.board.shape import Shape
from sudoku_core.drawing.backdrop import thick_line
from sudoku_core.drawing.geometry import Box
from sudoku_core.drawing.painter import Drawn, extent

_STEP = 0.25  # cells; how far a line may run on under the fog
_MOST_STEPS = 100  # between two of its points


@attrs.frozen
class Fog:
    """The `cells` of a board that are covered."""

    shape: Shape
    cells: frozenset[Cell]

    def lines(self) -> list[Line]:
        """Return the grid's lines on the fog, side by side, so that few change as it clears."""
        sides = _sides(attrs.evolve(self.shape, rules=()))  # a player's rules change as it clears
        return [line for line, *cells in sides if not self.cells.isdisjoint(cells)]

    def cut(self, figures: Iterable[Drawn]) -> Iterator[Drawn]:
        """Yield the parts of figures that are in or near the light, so no file has the rest."""
        for figure in figures:
            match figure:
                case Label() | Text():
                    yield from [figure] * self._shows(Box.around(*figure.at, 0.001, 0.001))
                case Line() | Arrow() | Path(fill="") if len(figure.points) > 1:
                    yield from self._stretches(figure)
                case Outline() | Tint():
                    yield from self._near_light(figure)
                case _ if box := extent(figure):  # One that only touches a lit cell is hidden.
                    inner = box.grown(-min(0.02, box.width / 3, box.height / 3))
                    yield from [figure] * self._shows(inner)

    def _shows(self, box: Box) -> bool:
        return any(cell not in self.cells for cell in box.cells())

    def _near_light(self, figure: Outline | Tint) -> Iterator[Drawn]:
        """Keep the cells round the lit ones too, since they settle where an outline turns."""
        lit = [cell for cell in figure.cells if cell not in self.cells]
        near = [cell for cell in figure.cells if any(dist(cell, own) < 2 for own in lit)]
        if isinstance(figure, Outline) and lit and min(figure.cells) not in lit:
            figure = attrs.evolve(figure, gap=(0, 0))
        yield from [attrs.evolve(figure, cells=near)] * bool(near)

    def _stretches(self, line: Line | Arrow | Path) -> Iterator[Drawn]:
        points = [line.points[0]]
        for start, end in pairwise(line.points):
            count = min(ceil((length := dist(start, end)) / _STEP), _MOST_STEPS)
            points += (towards(start, end, length * step / count) for step in range(1, count + 1))
        reach = line.width / 2
        runs = groupby(pairwise(points), lambda step: self._shows(Box.holding(step).grown(reach)))
        for steps in (list(run) for shows, run in runs if shows):
            part = attrs.evolve(line, points=[steps[0][0], *(end for _, end in steps)])
            if steps[-1][1] is points[-1] or isinstance(part, Line):
                yield part
            elif isinstance(part, Arrow):  # whose head is hidden
                yield Line(part.points, part.role, part.width, part.dashed)
            else:
                yield attrs.evolve(part, head=0)


@lru_cache(maxsize=4)
def _sides(shape: Shape) -> list[tuple[Line, Cell, Cell]]:
    """Return the line between every two cells, and at the board's edge, the thick ones last."""
    region = {cell: shape.houses_of(*cell)[2:] for cell in shape.cells}
    sides = []
    for line, at in product(range(shape.size + 1), range(shape.size)):
        for down, first in ((1, Cell(at, line)), (0, Cell(line, at))):
            (row, col), other = first, Cell(first.row - 1 + down, first.col - down)
            is_thick = region.get(first) != region.get(other)
            looks = ("thick-line", thick_line(shape)) if is_thick else ("thin-line", 0.014)
            sides.append((Line([(col, row), (col + 1 - down, row + down)], *looks), first, other))
    return sorted(sides, key=lambda side: side[0].width)
