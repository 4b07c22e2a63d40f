"""The variants that can be set, built in and from plugins, and what each draws on a full grid.

A *draft* is a puzzle in the making: a board, a full grid, and clues that are true of it. A cage or
a region is an *area*, which is a mask of cells. Lines and dots keep clear of each other.

Most divisions of a board into regions have no solution, and a search can take long to show it. So
they are bent around a grid that is already full: two of them trade cells that hold the same digit.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from inspect import signature
from itertools import chain, islice, pairwise, product
from math import ceil, isqrt, sqrt
from random import Random
from typing import Any

import attrs

from sudoku_core.board.bits import each, first, mask_of, transposed, union
from sudoku_core.board.cell import Cell
from sudoku_core.board.constraints import Distinct
from sudoku_core.board.shape import Rule, Shape, layout, usual_box
from sudoku_core.engines import classic
from sudoku_core.errors import GenerationError, OptionError
from sudoku_core.grid import Grid
from sudoku_core.rules import AntiKnight, Arrow, Cage, Diagonal, Difference, Ratio, Thermometer
from sudoku_core.rules.base import neighbours, of_kind
from sudoku_core.rules.known import built_in, known, windows
from sudoku_core.rules.lines import OnLine
from sudoku_core.solving.shuffling import pick, shuffled
from sudoku_core.solving.verdict import has_classic_engine, solver_for
from sudoku_core.text import printable, unknown

Path = tuple[Cell, ...]

_LARGEST_CAGE = 6
_LONGEST_OUTLINE = 12  # of a cage: five cells in any shape, or six that do not straggle
_CAGED = 0.65  # the share of the board that cages take up at most, beside other clues
_ROUNDS = 4  # in each, every two regions may trade once
_SLACK = 1.5  # how much longer than the shortest possible a region's outline may be
# Clockwise, so the even ones are straight and the odd ones diagonal.
_HEADINGS = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_MOST_BENDS = 2
_SHORTEST = 3  # cells, with the bulb
_LINED = 0.62  # the share of the board that lines take up at most
_DOTTED = 0.85  # the share of the possible dots; with more, the easy steps solve nearly any grid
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


class _Plane:
    """Which cells of a board share a side."""

    def __init__(self, size: int) -> None:
        self._size, self.whole = size, (1 << size**2) - 1
        self._not_first = self.whole ^ mask_of(range(0, size**2, size))  # of a row

    def around(self, area: int) -> int:
        """Return the cells outside an area that touch it."""
        size, inner = self._size, self._not_first
        spread = area << 1 & inner | (area & inner) >> 1 | area << size | area >> size
        return spread & self.whole & ~area

    def outline(self, area: int) -> int:
        """Return the length of an area's outline. The shorter it is, the more compact the area."""
        across, down = area << 1 & area & self._not_first, area << self._size & area
        return 4 * area.bit_count() - 2 * (across.bit_count() + down.bit_count())

    def is_connected(self, area: int) -> bool:
        reached = area & -area
        while more := self.around(reached) & area:
            reached |= more
        return reached == area


_plane = cache(_Plane)


def _cages(solution: Grid, rng: Random, richness: float) -> list[Cage]:
    """Cut the whole grid into cages. The greater the `richness`, the smaller they are."""
    return _cut(solution, rng, _plane(solution.shape.size).whole, richness)


def _some_cages(solution: Grid, rng: Random, richness: float) -> list[Cage]:
    """Return cages here and there, which leave other kinds of clue something to say."""
    every = shuffled(rng, [cage for cage in _cages(solution, rng, 0.9) if len(cage.cells) > 1])
    return every[: round(_CAGED * richness * len(every))]


def _joins(solution: Grid, rules: Sequence[Any]) -> Iterator[tuple[tuple[Cage, ...], list[Cage]]]:
    """Yield each two cages that could be one, and that one."""
    plane, areas = _plane(solution.shape.size), [_area(solution, cage.cells) for cage in rules]
    for at, one in enumerate(areas):
        around = plane.around(one)
        for cage, other in zip(rules[:at], areas, strict=False):
            if around & other and _is_fit(solution, one | other):
                yield (cage, rules[at]), [_cage(solution, one | other)]


def _recut(solution: Grid, rng: Random, rules: Sequence[Any], cell: Cell) -> list[Cage]:
    """Return the cages, with those at and beside a cell cut again into small ones."""
    own = _area(solution, [cell])
    near = own | _plane(solution.shape.size).around(own)
    areas = [(cage, _area(solution, cage.cells)) for cage in rules]
    freed = union(area for _, area in areas if area & near)
    return [cage for cage, area in areas if not area & near] + _cut(solution, rng, freed, 1)


def _cut(solution: Grid, rng: Random, free: int, richness: float) -> list[Cage]:
    plane, digits, places = _plane(solution.shape.size), solution.cells, _places(solution)
    largest = min(_LARGEST_CAGE, solution.shape.size - 1)
    areas = []
    while free:
        cell = first(free)  # sweeping the board leaves few cells stranded
        area, able = 1 << cell, free & ~places[digits[cell]]
        for _ in range(min(2 + int(rng.random() * (1.5 + 5 * (1 - richness))), largest) - 1):
            beside = each(plane.around(area) & able)
            if near := [c for c in beside if plane.outline(area | 1 << c) <= _LONGEST_OUTLINE]:
                cell = pick(rng, near)
                area, able = area | 1 << cell, able & ~places[digits[cell]]
        areas.append(area)
        free ^= area
    for lone in [area for area in areas if area.bit_count() == 1]:
        around = plane.around(lone)
        hosts = [area for area in areas if area & around and _is_fit(solution, area | lone)]
        if hosts and lone in areas:
            areas[areas.index(min(hosts, key=int.bit_count))] |= lone
            areas.remove(lone)
    return [_cage(solution, area) for area in areas]


def _places(solution: Grid) -> list[int]:
    """Return, by digit, the cells that hold it."""
    return transposed([1 << digit for digit in solution.cells], solution.shape.size + 1)


def _is_fit(solution: Grid, area: int) -> bool:
    size, count = solution.shape.size, area.bit_count()
    return (
        count <= min(_LARGEST_CAGE, size - 1)
        and len({solution.cells[cell] for cell in each(area)}) == count
        and _plane(size).outline(area) <= _LONGEST_OUTLINE
    )


def _area(solution: Grid, cells: Iterable[Cell]) -> int:
    size = solution.shape.size
    return mask_of(row * size + col for row, col in cells)


def _cage(solution: Grid, area: int) -> Cage:
    names, members = solution.shape.cells, list(each(area))
    return Cage([names[cell] for cell in members], sum([solution.cells[cell] for cell in members]))


def _plain_regions(size: int) -> list[int]:
    """Return compact regions for a side that has no boxes: a snake's path, cut into lengths."""
    height, cells = isqrt(size - 1) + 1, Shape.of_size(size).cells

    def along(cell: Cell) -> tuple[int, int, int]:
        band = cell.row // height
        return band, -cell.col if band % 2 else cell.col, cell.row

    snake = sorted(cells, key=along)
    return [snake.index(cell) // size for cell in cells]


def _bent_regions(solution: Grid, rng: Random) -> list[int]:
    """Return the regions of a full grid, bent as far as its digits allow."""
    size, digits, places = solution.shape.size, solution.cells, _places(solution)
    plane, regions = _plane(size), _regions(solution.shape)
    longest = _SLACK * 2 * ceil(2 * sqrt(size))
    couples = [(one, other) for one in range(size) for other in range(one)]
    unmoved = plane.whole
    for _ in range(_ROUNDS):
        for one, other in shuffled(rng, couples):
            if not (offered := plane.around(regions[one]) & regions[other] & unmoved):
                continue
            wanted = plane.around(regions[other]) & regions[one] & unmoved
            for cell in shuffled(rng, each(offered)):
                if not (partner := wanted & places[digits[cell]]):
                    continue
                traded = partner | 1 << cell
                results = regions[one] ^ traded, regions[other] ^ traded
                is_compact = all(plane.outline(own) <= longest for own in results)
                if is_compact and all(map(plane.is_connected, results)):
                    regions[one], regions[other] = results
                    unmoved ^= traded
                    break
    numbers = {cell: number for number, region in enumerate(regions) for cell in each(region)}
    return [numbers[cell] for cell in range(size**2)]


def _is_irregular(shape: Shape) -> bool:
    """Say whether a board looks like a jigsaw: its regions are in one piece, and few are blocks."""
    size, regions = shape.size, shape.houses[2 * shape.size :]
    spans = (map(set, zip(*region.cells, strict=True)) for region in regions)
    blocks = sum(len(rows) * len(cols) == size for rows, cols in spans)
    return blocks <= 1 + size // 12 and all(map(_plane(size).is_connected, _regions(shape)))


def _regions(shape: Shape) -> list[int]:
    return [mask_of(cells) for cells in layout(shape).members[2 * shape.size :]]


def _thermometers(solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Return thermometers, the longer and straighter ones first."""
    paths = _paths(solution, lambda digits: digits[-2] < digits[-1], longest=7)
    return [Thermometer(path) for path in _untangled(solution, rng, paths, richness)]


def _arrows(solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Return arrows of two to four cells beyond the bulb."""
    paths = _paths(solution, lambda digits: sum(digits[1:]) <= digits[0], longest=5)
    exact = (p for p in paths if sum(solution[cell] for cell in p[1:]) == solution[p[0]])
    return [Arrow(path) for path in _untangled(solution, rng, exact, richness)]


def _dots(solution: Grid, rng: Random, richness: float) -> list[Rule]:
    """Return a share of the possible dots. None lies on a line, or touches its bulb."""
    found: list[Rule] = []
    lines = [line.cells for line in of_kind(solution.shape, OnLine)]
    drawn, bulbs = _steps(*lines), {line[0] for line in lines}
    for couple in shuffled(rng, neighbours(solution.shape)):
        low, high = sorted(solution[cell] for cell in couple)
        if drawn.isdisjoint(_steps(couple)) and bulbs.isdisjoint(couple):
            if high == 2 * low:
                found.append(Ratio(couple))
            elif high == low + 1:
                found.append(Difference(couple))
    return found[: round(_DOTTED * richness * len(found))]


def _paths(solution: Grid, fits: Callable[[list[int]], bool], longest: int) -> Iterator[Path]:
    """Yield the tidy paths whose digits fit all along: few bends, none sharp, no doubling back."""
    digits = dict[tuple[int, int], int](zip(solution.shape.cells, solution.cells, strict=True))

    def onward(path: Path, read: list[int], heading: int, bends: int) -> Iterator[Path]:
        (row, col), (down, right) = path[-1], _HEADINGS[heading]
        digit = digits.get(place := (row + down, col + right))
        if not digit or not fits(read := [*read, digit]):
            return
        if any(abs(place[0] - row) + abs(place[1] - col) == 1 for row, col in path[:-1]):
            return
        path = (*path, Cell(*place))
        if len(path) >= _SHORTEST:
            yield path
        turns = () if bends == _MOST_BENDS else (-1, 1) if heading % 2 else (-2, -1, 1, 2)
        for turn in (0, *turns) if len(path) < longest else ():
            yield from onward(path, read, (heading + turn) % 8, bends + bool(turn))

    for start, heading in product(solution.shape.cells, range(8)):
        yield from onward((start,), [digits[start]], heading, 0)


def _untangled(solution: Grid, rng: Random, paths: Iterator[Path], richness: float) -> list[Path]:
    """Choose paths that neither meet nor cross each other, or the lines that the board has."""

    def appeal(path: Path) -> float:
        slanted = sum(a.row != b.row and a.col != b.col for a, b in pairwise(path))
        return len(path) - 0.6 * slanted + 1.5 * rng.random()

    lines, chosen = [line.cells for line in of_kind(solution.shape, OnLine)], []
    taken, drawn, room = set(chain(*lines)), _steps(*lines), _LINED * richness * len(solution.cells)
    for path in sorted(paths, key=appeal, reverse=True):
        if room > 0 and taken.isdisjoint(path) and drawn.isdisjoint(_steps(path)):
            chosen.append(path)
            taken.update(path)
            drawn |= _steps(path)
            room -= len(path)
    return chosen


def _steps(*paths: Sequence[Cell]) -> set[tuple[int, int]]:
    """Return twice the middle of each step. Steps that cross have the same middle."""
    return {(a.row + b.row, a.col + b.col) for path in paths for a, b in pairwise(path)}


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
              scatter=_cages, looser=_joins, tighter=_recut)
_KILLER_IN_PART = attrs.evolve(KILLER, scatter=_some_cages, looser=_drops, tighter=None)
_KINDS = (
    KILLER,
    JIGSAW,
    Kind("x", "Sudoku X", "Both long diagonals also hold every digit.", _diagonals),
    Kind("windoku", "Windoku", "The shaded windows also hold every digit.", windows,
         sizes=(9, 16)),
    Kind("thermo", "Thermo", "Digits rise along each thermometer, from its bulb.",
         scatter=_thermometers),
    Kind("arrow", "Arrow", "The digits along an arrow add up to the one in its circle.",
         scatter=_arrows),
    Kind("kropki", "Kropki", "A white dot joins consecutive digits; a black one, a digit and "
         "its double.", scatter=_dots),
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
        return Draft(self.full, {**self.clues, kind: clues})

    def needless(self, kinds: Iterable[Kind], givens: Grid) -> list[Kind]:
        """Return those of some kinds without which some givens might still have one solution."""
        return [kind for kind in kinds if self._count_without(kind, givens.cells) < 2]

    def _count_without(self, kind: Kind, digits: Sequence[int]) -> int:
        if kind.name not in self._poorer:
            board = self.full.shape
            fixed = kind.rules(board) if kind.rules else ()
            rules = [rule for rule in board.rules if rule not in fixed]
            rules += chain(*(clues for other, clues in self.clues.items() if other != kind))
            regions = [None] * board.size**2 if kind == JIGSAW else board.regions
            self._poorer[kind.name] = attrs.evolve(board, regions=regions, rules=rules)
        if has_classic_engine(shape := self._poorer[kind.name]):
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
        board = attrs.evolve(board, regions=_plain_regions(board.size))
    for _ in range(_GRIDS_TO_BEND):
        grid = _filled(board, rng, is_jigsaw=True)
        for _ in range(_BENDINGS):
            bent = attrs.evolve(board, regions=_bent_regions(grid, rng))
            # Other digits allow other trades.
            others = solver_for(bent).fill(_seed(rng), work=_FIRST_WORK * board.size**2).solution
            grid = Grid(others or grid.cells, bent)
            if not others:
                break
        if _is_irregular(grid.shape):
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
