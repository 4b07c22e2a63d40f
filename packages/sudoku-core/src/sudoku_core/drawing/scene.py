"""What a board shows, and so which cells and candidates stand out. Every frontend paints this."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from math import dist, pi, sin
from typing import Literal, NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.evidence import BoardParts, Candidate, Evidence, GridParts, Inference
from sudoku_core.board.shape import House, Shape
from sudoku_core.board.squares import COLOURS, Mark, PenCross, PenLine, Square

Kind = Literal["pattern", "true", "false", "struck", "placed"]

_NONE = frozenset[int]()


class Emphasis(NamedTuple):
    """How a proof marks a candidate.

    Its `kind` is `pattern`, `true` or `false` along a chain's `branch` (counted from 0), `struck`
    or `placed`. `start` is set on a branch's supposition.
    """

    kind: Kind
    branch: int = 0
    start: bool = False


@attrs.frozen(kw_only=True)
class Scene:
    """The squares, and all that is drawn on them. Whoever builds it decides what is highlighted.

    The player's highlights are `selected` with its `cursor`, the `peers` of a cell, a `digit`
    wherever it is written or noted, the `spots` where it can still go, and the `pairs`, which are
    cells with two candidates. A message refers to the `named` cells.

    A hint points at `houses` and `cells`, and draws the proof of a `step` with the candidates that
    are `struck` or `placed`. Of a chain it shows so many `inferences`, or with None all of them.

    `heat` shades a review and `glow` a win, each from 0 to 1. A `cover` is text that hides the
    board. `shades` tint cells, on the board or round it, in the roles that they name.

    `lines` and `crosses` were drawn with the player's pen. `fog` hides all in its cells but the
    player's own writing: unless it is given, it is as the shape says.
    `coordinates` number the rows and columns, and `colour_help` puts letters on what is coloured.
    """

    shape: Shape
    squares: tuple[Square, ...]
    fog: frozenset[Cell] = attrs.Factory(lambda self: self.shape.fogged(), takes_self=True)
    lines: tuple[PenLine, ...] = ()
    crosses: tuple[PenCross, ...] = ()
    coordinates: bool = True
    colour_help: bool = True
    selected: frozenset[Cell] = frozenset()
    cursor: Cell | None = None
    peers: frozenset[Cell] = frozenset()
    digit: int = 0
    spots: frozenset[Cell] = frozenset()
    pairs: frozenset[Cell] = frozenset()
    named: frozenset[Cell] = frozenset()
    houses: tuple[House, ...] = ()
    cells: tuple[Cell, ...] = ()
    step: Evidence | None = None
    struck: frozenset[Candidate] = frozenset()
    placed: frozenset[Candidate] = frozenset()
    inferences: int | None = None
    shades: Mapping[Cell, str] = attrs.field(factory=dict)
    heat: Mapping[Cell, float] = attrs.field(factory=dict)
    glow: Mapping[Cell, float] = attrs.field(factory=dict)
    captions: Mapping[Cell, str] = attrs.field(factory=dict)
    cover: str = ""

    @classmethod
    def of_grid(cls, grid: GridParts, marked: Iterable[Cell] = ()) -> Scene:
        """Show a grid's digits as givens, with those that break a rule marked."""
        shape = grid.shape
        fog = frozenset() if all(grid.cells) else shape.fogged()
        digits = zip(shape.cells, grid.cells, strict=True)
        shown = {cell: 0 if cell in fog else digit for cell, digit in digits}
        broken = (own.cells for own in grid.violations() if fog.isdisjoint(own.cells))
        clashing = {cell for cells in broken for cell in cells if shown[cell]}
        squares = tuple(
            Square(cell, digit, True, mark=Mark.CONFLICT if cell in clashing else None)
            for cell, digit in shown.items()
        )
        cells = tuple(cell for cell in marked if cell not in clashing and cell not in fog)
        return cls(shape=shape, squares=squares, cells=cells, fog=fog)

    @classmethod
    def of_step(cls, step: Evidence) -> Scene:
        """Show a step on the board before it. An explanation tells all, so it has no fog."""
        board, shape = step.board, step.board.grid.shape
        digits = dict(zip(shape.cells, board.grid.cells, strict=True))
        squares = tuple(Square(cell, digit, True) for cell, digit in digits.items())
        scene = cls(shape=shape, squares=squares, fog=frozenset()).with_step(step)
        empty = (cell for cell in shape.cells if not digits[cell])
        if any(board.candidates(*cell) != board.grid.candidates(*cell) for cell in empty):
            scene = scene.with_candidates(board)  # the step may rest on earlier eliminations
        return attrs.evolve(scene, placed=frozenset(step.placements))

    def with_candidates(self, board: BoardParts, step: Evidence | None = None) -> Scene:
        """Show a board's candidates in place of the notes.

        Around a `step`, a cell that can still take every digit shows none unless the step uses it.
        Otherwise a killer's first steps would be lost among 729 small digits.
        """
        used = set(self.shape.cells)
        if step:
            marked = (*_pattern(step), *step.eliminations, *step.placements)
            used = {*step.cells, *chain(*step.groups), *(candidate.cell for candidate in marked)}

        def noted(square: Square) -> Square:
            digits = _NONE if square.cell in self.fog else board.candidates(*square.cell)
            notes = digits if square.cell in used or len(digits) < self.shape.size else _NONE
            return attrs.evolve(square, notes=notes, centre=_NONE, corner=_NONE, letters="")

        return attrs.evolve(self, squares=tuple(s if s.digit else noted(s) for s in self.squares))

    def with_step(self, step: Evidence) -> Scene:
        """Draw a step's proof and the candidates that go, with all candidates if it needs them."""
        scene = self.with_candidates(step.board, step) if step.eliminations or step.links else self
        struck = frozenset(step.eliminations)
        return attrs.evolve(scene, step=step, houses=step.houses, cells=step.cells, struck=struck)

    def __getitem__(self, cell: tuple[int, int]) -> Square:
        return self.squares[self.shape.index(*cell)]

    __iter__ = None

    def seen(self) -> Iterator[Square]:
        """Yield the squares, less the givens that lie under fog."""
        for square in self.squares:
            yield Square(square.cell) if square.given and square.cell in self.fog else square

    def targets(self) -> frozenset[Cell]:
        """Return the cells that the step fills, as against those that are its reasons."""
        placements = self.step.placements if self.step and not self.is_midway() else ()
        return frozenset(candidate.cell for candidate in placements)

    def tints(self) -> dict[Cell, str]:
        """Return the role of each cell that is tinted.

        From the weakest claim to the strongest, they are `peer`, `spot`, `hint-house`, `pair`,
        `same-digit`, `selected`, `bad-cell`, `colour-1` to `colour-6`, `hint-cell`, the colours
        again for a step's groups, and `target`.
        """
        squares, lines = list(self.seen()), self.step.sightlines if self.step else ()
        groups = self.step.groups if self.step else ()
        claims: list[tuple[str, Iterable[Cell]]] = [
            ("peer", self.peers),
            ("spot", self.spots),
            ("hint-house", (cell for house in self.houses for cell in house.cells)),
            ("pair", self.pairs),
            ("same-digit", (s.cell for s in squares if self.digit and s.digit == self.digit)),
            ("selected", self.selected),
            ("bad-cell", (s.cell for s in squares if s.mark in (Mark.CONFLICT, Mark.WRONG))),
            *((f"colour-{s.colour}", [s.cell]) for s in squares if s.colour),
            ("hint-cell", (*self.cells, *(line.source.cell for line in lines))),
            *((f"colour-{n % len(COLOURS) + 1}", group) for n, group in enumerate(groups)),
            ("target", self.targets()),
        ]
        return {**self.shades, **{cell: role for role, cells in claims for cell in cells}}

    def followed(self) -> list[tuple[int, Inference]]:
        """Return the inferences of a chain that are shown, each after its branch's number."""
        return self._chain()[: self.inferences]

    def is_midway(self) -> bool:
        """Say whether only a part of a chain is shown."""
        return self.inferences is not None and self.inferences < len(self._chain())

    def emphases(self) -> dict[Candidate, Emphasis]:
        """Return how the proof marks candidates. Midway, a chain's result is held back."""
        marks: dict[Candidate, Emphasis] = {}
        midway = self.is_midway()
        if self.step and not midway:
            marks = dict.fromkeys(sorted(_pattern(self.step)), Emphasis("pattern"))
        starts = [branch.start for branch in self.step.branches] if self.step else []
        for branch, inference in self.followed():
            kind: Kind = "true" if inference.true else "false"
            emphasis = Emphasis(kind, branch, inference is starts[branch])
            for candidate in inference.candidates:
                # While stepping, the latest word on a candidate counts; in the whole, a start's.
                if midway or emphasis.start or not marks.get(candidate, emphasis).start:
                    marks[candidate] = emphasis
        results: dict[Kind, frozenset[Candidate]] = {"struck": self.struck, "placed": self.placed}
        for kind, candidates in () if midway else results.items():
            for candidate in sorted(candidates):
                marks[candidate] = marks.get(candidate, Emphasis(kind))._replace(kind=kind)
        return marks

    def _chain(self) -> list[tuple[int, Inference]]:
        branches = enumerate(self.step.branches if self.step else ())
        return [(number, own) for number, branch in branches for own in branch.inferences]


def _pattern(step: Evidence) -> set[Candidate]:
    linked = (own for link in step.links for own in (*link.start, *link.end))
    return {*step.candidates, *linked}


def glow(shape: Shape, origin: tuple[int, int], progress: float) -> dict[Cell, float]:
    """Return a `Scene.glow`: a wave that leaves a cell and the board as `progress` goes 0 to 1."""
    breadth = 0.55 * shape.size
    front = progress * (max(dist(origin, cell) for cell in shape.cells) + breadth)
    phases = {cell: (front - dist(origin, cell)) / breadth for cell in shape.cells}
    return {cell: sin(pi * phase) for cell, phase in phases.items() if 0.001 < phase < 0.999}
