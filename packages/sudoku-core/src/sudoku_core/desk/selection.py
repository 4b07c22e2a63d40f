"""What the keys and the pointer pick out on a board: cells, a pen's line, or a part of a proof."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import dist
from typing import TYPE_CHECKING

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.shape import Shape
from sudoku_core.desk.forms import Paragraph
from sudoku_core.drawing import Scene

if TYPE_CHECKING:
    from sudoku_core.logic import Step

# In cells: how far a cell's middle reaches, and how near the pen must come to a point.
_MIDDLE, _NEAR = 0.3, 0.42


class Selection:
    """A `cursor`, and the `cells` that are selected with it."""

    def __init__(self, shape: Shape) -> None:
        self.shape = shape
        self.cursor = Cell(0, 0)
        self.cells = frozenset([self.cursor])

    def select(self, cell: Cell, extend: bool = False) -> None:
        """Move the cursor to a cell. With `extend`, the cells selected so far stay selected."""
        self.cursor = cell
        self.cells = frozenset([cell, *(self.cells if extend else ())])

    def spread(self, cells: Iterable[Cell]) -> None:
        """Select some cells along with the cursor's."""
        self.cells = frozenset([self.cursor, *cells])

    def step(self, down: int, right: int, extend: bool = False) -> None:
        """Move the cursor, round the edges."""
        row, col, size = self.cursor.row + down, self.cursor.col + right, self.shape.size
        self.select(Cell(row % size, col % size), extend)


def way(start: Cell, end: Cell, stride: int = 1) -> Iterator[Cell]:
    """Yield the cells that a drag enters. A quick one is reported only now and then."""
    while start != end:
        pairs = zip(start, end, strict=True)
        start = Cell(*(at + max(-stride, min(to - at, stride)) for at, to in pairs))
        yield start


class Stroke:
    """A drag of the pen, as `points`: rows and columns in half cells.

    It joins the middles of cells if it begins near one, and else their corners. Its `spot` is the
    middle of the cell or the edge where it began.
    """

    def __init__(self, size: int, x: float, y: float) -> None:
        self._last = 2 * size
        across, down = abs(x % 1 - 0.5), abs(y % 1 - 0.5)
        self._odd = max(across, down) < _MIDDLE
        on_side, on_top = not self._odd and across > down, not self._odd and across <= down
        self.spot = (self._nearest(y, odd=not on_top), self._nearest(x, odd=not on_side))
        self.points = [Cell(self._nearest(y, self._odd), self._nearest(x, self._odd))]

    def reach(self, x: float, y: float) -> bool:
        """Follow the pen to a place, and say whether that made the line longer."""
        end = Cell(self._nearest(y, self._odd), self._nearest(x, self._odd))
        # Only a pen that comes near a point takes it, so that a line can run slantwise.
        if end == self.points[-1] or dist(end, (2 * y, 2 * x)) > 2 * _NEAR:
            return False
        self.points += way(self.points[-1], end, stride=2)
        return True

    def _nearest(self, place: float, odd: bool) -> int:
        return max(int(odd), min(2 * round(place - odd / 2) + odd, self._last - odd))


class Walk:
    """A place in some steps: the `index` of one, and how many of its `links` are `shown`.

    While `shown` is None, the whole proof shows.
    """

    def __init__(self, steps: Sequence[Step], title: str = "") -> None:
        self.steps, self.title = tuple(steps), title
        self.index = 0
        self.shown: int | None = None

    @property
    def step(self) -> Step:
        """The step being read."""
        return self.steps[self.index]

    @property
    def links(self) -> int:
        """How many sentences the step's chain has to step through; 0 if it is no chain."""
        return sum(len(branch.inferences) for branch in self.step.branches)

    def contents(self) -> list[tuple[int, str, str]]:
        """Return a row for each step: its number, its title, and its first result in short."""
        rows = []
        for number, step in enumerate(self.steps, 1):
            first, *more = step.placements or step.eliminations
            result = f"{first.cell} {'=' if step.placements else '≠'} {first.digit}"
            rows.append((number, step.title, f"{result}…" if more else result))
        return rows

    def turn_to(self, index: int) -> None:
        """Turn to a step, or to the nearest that there is."""
        index = max(0, min(index, len(self.steps) - 1))
        if index != self.index:
            self.index, self.shown = index, None

    def follow(self, links: int) -> None:
        """Step through the chain. The whole proof lies between its last link and its first."""
        self.shown = ((self.shown or 0) + links) % (self.links + 1) or None

    def drawn_on(self, scene: Scene) -> Scene:
        """Return a scene with as much of the proof as is shown."""
        return attrs.evolve(scene.with_step(self.step), inferences=self.shown)

    def reason(self) -> list[Paragraph]:
        """Return the step's reason. Each part of a chain has its branch, and may have a stress."""
        parts, before = [], 0
        for branch, label, inferences in self.step.parts:
            texts, stress = [*filter(None, [label]), *(own.text for own in inferences)], None
            if self.shown and 0 < self.shown - before <= len(inferences):
                at = self.shown - before - 1 + bool(label)
                start = sum(len(text) + 1 for text in texts[:at])
                stress = (start, start + len(texts[at]))
            parts.append(Paragraph(" ".join(texts), branch=branch, stress=stress))
            before += len(inferences)
        return [
            parts.pop(0) if parts and parts[0].text == text else Paragraph(text)
            for text in self.step.paragraphs
        ]
