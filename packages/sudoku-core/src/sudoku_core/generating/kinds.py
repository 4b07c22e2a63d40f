"""The variants that can be set, built in and from plugins, and the drafts that they make.

A *draft* is a puzzle in the making: a board, a full grid, and clues that are true of it.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from inspect import signature
from itertools import chain, islice
from random import Random
from typing import Any

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Distinct
from sudoku_core.board.shape import Rule, Shape, usual_box
from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.generating import layouts
from sudoku_core.grid import Grid
from sudoku_core.rules import AntiKnight, Diagonal
from sudoku_core.rules.known import built_in, known, windows
from sudoku_core.solving.engines import classic
from sudoku_core.solving.shuffling import pick, shuffled
from sudoku_core.solving.verdict import has_classic_engine, solver_for
from sudoku_core.text import printable, unknown

ClueSwap = tuple[tuple[Rule, ...], Sequence[Rule]]
"""Some clues to take away, and those that take their place."""

SIDES = tuple(range(4, 17))
# Harder puzzles of these sizes are too rare to wait for, if there are any.
_TOP_LEVEL = {4: "beginner", 5: "medium", 6: "hard", 7: "hard", 8: "expert"}
_TIGHT = ("anti-knight", "killer")
_FIRST_WORK = 2  # positions a cell, in the first search for a full grid
_MOST_WORK = 100_000  # positions; the searches grow until one has been allowed so many
_WORK_FOR_TWO = 5000  # positions, in a search for two solutions
_GRIDS_TO_BEND = 100
_BENDINGS = 4


def _drops(solution: Grid, clues: Sequence[Rule]) -> Iterator[ClueSwap]:
    return (((clue,), ()) for clue in clues if len(clues) > 1)


@attrs.frozen
class Kind:
    """How one variant is set.

    Its `rules` hold whatever the digits are, so they come before the solution. Its *clues* are
    read off the solution by `scatter`, more of them as its third argument rises to 1. `looser`
    lists ways to say less, and `tighter` returns clues that say more about a cell.
    """

    name: str
    title: str
    description: str
    rules: Callable[[Shape], Sequence[Rule]] | None = None
    scatter: Callable[[Grid, Random, float], Sequence[Rule]] | None = None
    looser: Callable[[Grid, Sequence[Rule]], Iterable[ClueSwap]] = _drops
    tighter: Callable[[Grid, Random, Sequence[Rule], Cell], Sequence[Rule]] | None = None
    sizes: tuple[int, ...] = SIDES


def _diagonals(shape: Shape) -> list[Rule]:
    return [Diagonal(), Diagonal(rising=True)]


def _alone(rule: Callable[[], Rule], shape: Shape) -> list[Rule]:
    return [rule()]


# fmt: off
JIGSAW = Kind("jigsaw", "Jigsaw", "Irregular regions take the place of the boxes.")
KILLER = Kind("killer", "Killer", "The digits in a cage differ, and add up to its sum.",
              scatter=layouts.cages, looser=layouts.joins, tighter=layouts.recut)
_KILLER_IN_PART = attrs.evolve(KILLER, scatter=layouts.some_cages, looser=_drops, tighter=None)
_KINDS = (
    KILLER,
    JIGSAW,
    Kind("x", "Sudoku X", "Both long diagonals also hold every digit.", _diagonals),
    Kind("windoku", "Windoku", "The shaded windows also hold every digit.", windows,
         sizes=(9, 16)),
    Kind("thermo", "Thermo", "Digits rise along each thermometer, from its bulb.",
         scatter=layouts.thermometers),
    Kind("arrow", "Arrow", "The digits along an arrow add up to the one in its circle.",
         scatter=layouts.arrows),
    Kind("kropki", "Kropki", "A white dot joins consecutive digits; a black one, a digit and "
         "its double.", scatter=layouts.dots),
    Kind("anti-knight", "Anti-knight", "Equal digits are never a knight's move apart.",
         partial(_alone, AntiKnight)),
)
# fmt: on
BUILT_IN = {kind.name: kind for kind in _KINDS}
# Cages all over the board would leave any other company nothing to do.
_BESIDE_EVERY_CAGE: tuple[list[str], ...] = ([], ["x"], ["jigsaw"], ["windoku"])


def every_kind() -> dict[str, Kind]:
    """Return the kinds by name: the built-in ones, and then those of plugins' rules."""
    others = (_of_rule(rule) for name, rule in known().items() if name not in built_in())
    return BUILT_IN | {kind.name: kind for kind in others if kind and kind.name not in BUILT_IN}


def kinds_named(names: Sequence[str | type]) -> tuple[Kind, ...]:
    """Return the kinds of some names or classes of rule. Their order changes no puzzle."""
    chosen = {kind.name: kind for kind in map(_kind_named, names)}
    order = dict.fromkeys([*BUILT_IN, *sorted(chosen)])
    others = [name for name in chosen if name != KILLER.name]
    if KILLER in chosen.values() and others not in _BESIDE_EVERY_CAGE:
        chosen[KILLER.name] = _KILLER_IN_PART
    return tuple(chosen[name] for name in order if name in chosen)


def kinds_on(board: Shape, names: Sequence[str | type]) -> tuple[Kind, ...]:
    """Return the kinds to set on a board. With no boxes and no rules it becomes a jigsaw."""
    is_bare = not board.houses[2 * board.size :] and not board.rules
    kinds = kinds_named([*names, JIGSAW.name] if is_bare else names)
    return tuple(kind for kind in kinds if kind != JIGSAW or not board.regions)


def sizes_of(names: Sequence[str | type]) -> tuple[int, ...]:
    """Return the sides on which some kinds can be set together."""
    kinds = kinds_named(names)
    sides = (side for side in SIDES if JIGSAW in kinds or usual_box(side)[0] > 1)
    return tuple(side for side in sides if all(side in kind.sizes for kind in kinds))


def top_level(size: int, kinds: Sequence[Kind]) -> str:
    """Return the hardest level at which they can be set on one side."""
    top = _TOP_LEVEL.get(size, "extreme")
    if size == 4 and any(kind.scatter for kind in kinds):
        top = "easy"  # a clue's own steps are above `beginner`
    if size == 6 and (len(kinds) > 1 or any(kind.name in _TIGHT for kind in kinds)):
        top = "medium"  # the rules say so much that a hard step seldom comes up
    return top


def _kind_named(name: str | type) -> Kind:
    if isinstance(name, type):
        if kind := hasattr(name, "constraints") and _of_rule(name):
            return kind
        raise OptionError(f"{name.__name__} is not a rule with `scatter`, or one with no fields")
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if name not in (offered := every_kind()):
        raise unknown("variant", name, offered)
    return offered[name]


def _of_rule(rule: Any) -> Kind | None:
    title = printable(rule.name.replace("-", " ").capitalize())
    words = printable(rule.description) if isinstance(rule.description, str) else ""
    if hasattr(rule, "scatter"):
        return Kind(rule.name, title, words, scatter=partial(_scattered, rule))
    if not signature(rule).parameters:
        return Kind(rule.name, title, words, partial(_alone, rule))
    return None


def _scattered(rule: Any, solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Take the first of the clues that a plugin offers, once they are seen to be true."""
    try:
        offered = list(dict.fromkeys(islice(rule.scatter(solution, rng), len(solution.cells))))
        clues = offered[: max(1, round(richness * len(offered)))]
        broken = solution.with_rules(*clues).violations()
    except Exception as fault:  # a plugin can raise anything
        cause = f"the rule {rule.name} failed to scatter: {type(fault).__name__}: {fault}"
        raise GenerationError(printable(cause)) from fault
    if broken:
        cause = f"the rule {rule.name} scattered a clue that the solution breaks: {broken[0]}"
        raise GenerationError(printable(cause))
    return clues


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

    def giving(self, cells: Container[int]) -> Grid:
        """Return the puzzle that has these cells given."""
        digits = [digit if cell in cells else 0 for cell, digit in enumerate(self.full.cells)]
        return self.solution.with_cells(digits)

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
    return solver_for(shape).count(digits, work=_WORK_FOR_TWO).solutions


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
        board = attrs.evolve(board, regions=layouts.plain_regions(board.size))
    for _ in range(_GRIDS_TO_BEND):
        grid = _filled(board, rng, is_jigsaw=True)
        for _ in range(_BENDINGS):
            bent = attrs.evolve(board, regions=layouts.bent_regions(grid, rng))
            # Other digits allow other trades.
            others = solver_for(bent).fill(_seed(rng), work=_FIRST_WORK * board.size**2).solution
            grid = Grid(others or grid.cells, bent)
            if not others:
                break
        if layouts.is_irregular(grid.shape):
            return grid
    raise GenerationError("found no irregular regions that suit those rules")


def _seed(rng: Random) -> int:
    return int(rng.random() * 2**31)


def _filled(board: Shape, rng: Random, is_jigsaw: bool = False) -> Grid:
    if has_classic_engine(board):
        return Grid(classic.serving(board.size**2).fill([rng.random() for _ in board.cells]), board)
    solver, work = solver_for(board), _FIRST_WORK * board.size**2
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


def sample_of(names: Sequence[str | type]) -> Grid:
    """Return a board that shows some kinds, with a few digits. Nothing is solved."""
    kinds = kinds_named(names)
    rng, size = Random(1), 6 if len(kinds) < 2 and 6 in sizes_of(names) else 9
    draft = drafted(Shape.of_size(size), kinds, rng, 0.8)
    cells = shuffled(rng, range(size**2))
    return draft.giving(cells[: 0 if draft.clues else len(cells) // 4])
