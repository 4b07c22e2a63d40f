"""A puzzle in the making, and its first form: a board, a full grid, and clues that are true."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from random import Random

import attrs

from sudoku_core.board.constraints import Distinct
from sudoku_core.board.shape import Rule, Shape
from sudoku_core.errors import GenerationError
from sudoku_core.generating.givens import copying
from sudoku_core.generating.kinds import JIGSAW, Kind, sizes_of
from sudoku_core.generating.layouts import bent_regions, is_irregular, plain_regions
from sudoku_core.grid import Grid
from sudoku_core.solving.chance import pick, shuffled
from sudoku_core.solving.engines import classic
from sudoku_core.solving.engines.general import solver_of
from sudoku_core.solving.searching import has_classic_engine

_FIRST_WORK = 2  # positions a cell, in the first search for a full grid
_MOST_WORK = 100_000  # positions; the searches grow until one has been allowed so many
_WORK_FOR_TWO = 5000  # positions, in a search for two solutions
_GRIDS_TO_BEND = 100
_BENDINGS = 4


@attrs.frozen(slots=False)
class Draft:
    """A `full` grid on its board, and each variant's clues."""

    full: Grid
    clues: Mapping[Kind, Sequence[Rule]]
    _poorer: dict[str, Shape] = attrs.field(init=False, factory=dict)

    @cached_property
    def solution(self) -> Grid:
        """The full grid, with the clues."""
        return self.full.with_rules(*chain(*self.clues.values()))

    def giving(self, cells: Iterable[int]) -> Grid:
        """Return the puzzle that has these cells given."""
        return copying(Grid.empty(self.solution.shape), cells, self.full.cells)

    def with_clues(self, kind: Kind, clues: Sequence[Rule]) -> Draft:
        """Return the draft with other clues of one kind."""
        return Draft(self.full, {**self.clues, kind: clues})

    def needless(self, kinds: Iterable[Kind], givens: Grid) -> list[Kind]:
        """Return those of some kinds without which some givens might still have one solution."""
        return [kind for kind in kinds if _count(self._without(kind), givens.cells) < 2]

    def _without(self, kind: Kind) -> Shape:
        if kind.name not in self._poorer:
            board = self.full.shape
            fixed = kind.rules(board) if kind.rules else ()
            rules = [rule for rule in board.rules if rule not in fixed]
            rules += chain(*(clues for other, clues in self.clues.items() if other != kind))
            regions = [None] * board.size**2 if kind == JIGSAW else board.regions
            self._poorer[kind.name] = attrs.evolve(board, regions=regions, rules=rules)
        return self._poorer[kind.name]


def _count(shape: Shape, digits: Sequence[int]) -> int:
    if has_classic_engine(shape):
        return classic.search(bytes(digits), 2)[0]
    return solver_of(shape).count(digits, work=_WORK_FOR_TWO).solutions


def drafted(base: Shape, kinds: Sequence[Kind], rng: Random, richness: float) -> Draft:
    """Return a full grid with each kind's clues. Several kinds share the `richness`."""
    draft = Draft(_full_grid(base, kinds, rng), {})
    scattering = [(kind, kind.scatter) for kind in kinds if kind.scatter]
    for kind, scatter in scattering:
        share = richness / max(1, 0.5 * len(scattering) + 0.3 * len(kinds))
        draft = draft.with_clues(kind, scatter(draft.solution, rng, share))
    return draft


def _full_grid(base: Shape, kinds: Sequence[Kind], rng: Random) -> Grid:
    """Return a random full grid, on `base` with the kinds' regions and fixed rules."""
    rules = [rule for kind in kinds if kind.rules for rule in kind.rules(base)]
    board = base.with_rules(*(rule for rule in rules if rule not in base.rules))
    if JIGSAW not in kinds:
        return _filled(board, rng)
    if not board.houses[2 * board.size :]:
        board = attrs.evolve(board, regions=plain_regions(board.size))
    for _ in range(_GRIDS_TO_BEND):
        grid = _filled(board, rng, is_jigsaw=True)
        for _ in range(_BENDINGS):
            bent = attrs.evolve(board, regions=bent_regions(grid, rng))
            # Other digits allow other trades.
            others = solver_of(bent).fill(_seed(rng), work=_FIRST_WORK * board.size**2).solution
            grid = Grid(others or grid.cells, bent)
            if not others:
                break
        if is_irregular(grid.shape):
            return grid
    raise GenerationError("found no irregular regions that suit those rules")


def _seed(rng: Random) -> int:
    return int(rng.random() * 2**31)


def _filled(board: Shape, rng: Random, is_jigsaw: bool = False) -> Grid:
    if has_classic_engine(board):
        return Grid(classic.serving(board.size**2).fill([rng.random() for _ in board.cells]), board)
    solver, work = solver_of(board), _FIRST_WORK * board.size**2
    outcome = solver.fill(_seed(rng), work=work)
    # Where rules only forbid repeats, the digits' names do not matter. Naming them all in one
    # house loses no grid, and spares a tight board's search from trying each naming in turn.
    is_nameless = all(isinstance(constraint, Distinct) for constraint in board.constraints)
    while not outcome.is_settled and work < _MOST_WORK:
        work *= 3
        if is_nameless:
            house = pick(rng, board.houses)
            named = dict(zip(house.cells, shuffled(rng, board.digits), strict=True))
            outcome = solver.count([named.get(cell, 0) for cell in board.cells], 1, work=work)
        if not outcome.is_settled:
            outcome = solver.fill(_seed(rng), work=work)
    if outcome.solution:
        return Grid(outcome.solution, board)
    if outcome.is_settled and not is_jigsaw:  # whose regions could lie otherwise
        raise GenerationError("no full grid keeps all those rules")
    raise GenerationError("found no full grid that keeps all those rules, and there may be none")


def sample_of(kinds: Sequence[Kind]) -> Grid:
    """Return a board that shows these kinds, with a few digits. Nothing is solved."""
    rng, size = Random(1), 6 if len(kinds) < 2 and 6 in sizes_of(kinds) else 9
    draft = drafted(Shape.of_size(size), kinds, rng, 0.8)
    cells = shuffled(rng, range(size**2))
    return draft.giving(cells[: 0 if draft.clues else len(cells) // 4])
