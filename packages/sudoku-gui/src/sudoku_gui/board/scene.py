"""What a board shows, and so how each cell looks. Nothing here touches Tk."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

import attrs

from sudoku_core import Cell, Grid, House, Shape
from sudoku_core.logic import Board, Candidate, Step
from sudoku_core.play import Mark, Square
from sudoku_gui.look.palette import Palette, mix


@attrs.frozen(kw_only=True)
class Scene:
    """The squares, and all that is drawn on them. `houses` and `cells` are pointed at."""

    shape: Shape
    squares: tuple[Square, ...]
    selected: frozenset[Cell] = frozenset()
    highlight_digit: bool = False
    highlight_houses: bool = False
    houses: tuple[House, ...] = ()
    cells: tuple[Cell, ...] = ()
    step: Step | None = None
    struck: frozenset[Candidate] = frozenset()
    placed: frozenset[Candidate] = frozenset()
    heat: Mapping[Cell, float] = attrs.field(factory=dict)  # from 0 to 1
    captions: Mapping[Cell, str] = attrs.field(factory=dict)
    cover: str = ""  # text shown in place of the board

    @classmethod
    def of_grid(cls, grid: Grid, marked: Iterable[Cell] = ()) -> Scene:
        """Show a grid's digits as givens, with its repeats marked."""
        clashing = {cell for conflict in grid.conflicts() for cell in conflict.cells}
        squares = tuple(
            Square(cell, grid[cell], True, mark=Mark.CONFLICT if cell in clashing else None)
            for cell in grid.shape.cells
        )
        cells = tuple(cell for cell in marked if cell not in clashing)
        return cls(shape=grid.shape, squares=squares, cells=cells)

    def with_candidates(self, board: Board) -> Scene:
        """Show a board's candidates in place of the notes."""
        squares = tuple(
            square
            if square.digit
            else attrs.evolve(square, notes=board.candidates(*square.cell), centre=frozenset())
            for square in self.squares
        )
        return attrs.evolve(self, squares=squares)

    def with_step(self, step: Step) -> Scene:
        """Draw a step's proof and the candidates that go, with all candidates if it needs them."""
        scene = self.with_candidates(step.board) if step.eliminations or step.links else self
        return attrs.evolve(
            scene,
            step=step,
            houses=step.houses,
            cells=step.cells,
            struck=frozenset(step.eliminations),
        )


class Look(NamedTuple):
    """One cell. It is drawn again only when this changes."""

    fill: str
    square: Square
    bright_note: int
    caption: str


def looks(scene: Scene, palette: Palette) -> Iterator[Look]:
    """Yield the look of each cell, in reading order."""
    only = next(iter(scene.selected)) if len(scene.selected) == 1 else None
    quiet = only is None or bool(scene.houses or scene.cells)
    digit, peers = 0, frozenset[Cell]()
    if only is not None and not quiet:
        digit = scene.squares[scene.shape.index(*only)].digit if scene.highlight_digit else 0
        peers = frozenset(scene.shape.peers(*only) if scene.highlight_houses else ())
    in_houses = {cell for house in scene.houses for cell in house.cells}

    for square in scene.squares:
        cell = square.cell
        if cell in scene.cells:
            fill = palette.hint_cell
        elif square.colour:
            fill = palette.colours[square.colour - 1]
        elif square.mark in (Mark.CONFLICT, Mark.WRONG):
            fill = palette.bad_cell
        elif cell in in_houses:
            fill = palette.hint_house
        elif cell in scene.selected:
            fill = palette.selected
        elif digit and square.digit == digit:
            fill = palette.same_digit
        elif cell in scene.heat:
            fill = mix(palette.card, palette.colours[1], scene.heat[cell])
        else:
            fill = palette.house if cell in peers else palette.card
        bright = digit if digit in square.notes or digit in square.centre else 0
        yield Look(fill, square, bright, scene.captions.get(cell, ""))
