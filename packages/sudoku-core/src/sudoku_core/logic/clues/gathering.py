"""A shape's constraints, gathered into the clues that a solver sees on the page."""

from __future__ import annotations

from functools import cached_property, lru_cache
from itertools import product

from sudoku_core.board.constraints import Allowed, Automaton, Distinct, Pairs, Sum
from sudoku_core.logic.bits import mask_of
from sudoku_core.logic.clues.clue import Clue
from sudoku_core.logic.clues.derived import AreaSum, Leftovers, area_sums, leftovers
from sudoku_core.logic.clues.sums import SumClue
from sudoku_core.logic.clues.tables import AllowedClue, AutomatonClue, DistinctClue, PairsClue
from sudoku_core.logic.masks.geometry import Geometry


class Clues:
    """The clues of one shape: its `cages`, its other `rules`, and those derived from them."""

    def __init__(self, geo: Geometry) -> None:
        self._geo = geo
        self.written = _written(geo)
        self.cages = [clue for clue in self.written if isinstance(clue, SumClue) and clue.is_cage]
        self.rules = [clue for clue in self.written if clue not in self.cages]

    @cached_property
    def crossings(self) -> list[tuple[Clue, int]]:
        """Each written clue with each house that it has several cells of, but not all."""
        return [
            (clue, house)
            for clue, (house, cells) in product(self.written, enumerate(self._geo.houses))
            if 1 < (clue.mask & cells).bit_count() < self._geo.size
        ]

    @cached_property
    def area_sums(self) -> list[AreaSum]:
        """The innies and outies that the rule of 45 gives."""
        return area_sums(self._geo, (clue for clue in self.written if isinstance(clue, SumClue)))

    @cached_property
    def leftovers(self) -> list[Leftovers]:
        """A jigsaw's leftovers."""
        return leftovers(self._geo)


@lru_cache(maxsize=4)
def clues_of(geo: Geometry) -> Clues:
    """Return a shape's clues. They remember much, so few are kept."""
    return Clues(geo)


def _written(geo: Geometry) -> list[Clue]:
    clues: list[Clue] = []
    groups: list[Distinct] = []
    pairs: dict[str, list[Pairs]] = {}  # the tables of one rule have the same words
    for rule in geo.shape.constraints:
        match rule:
            case Distinct() if 2 < len(rule.cells) < geo.size:
                groups.append(rule)
            case Allowed():
                clues.append(AllowedClue(geo, rule))
            case Pairs():
                pairs.setdefault(rule.words, []).append(rule)
            case Sum() if rule.cells:
                weights = dict(zip(geo.indexes(rule), rule.weights, strict=True))
                clues.append(SumClue(geo, weights, rule.total, rule.words))
            case Automaton():
                clues.append(AutomatonClue(geo, rule))
    clues += [PairsClue(geo, part) for tables in pairs.values() for part in _parts(geo, tables)]
    # These two kinds keep their digits different themselves.
    exact = {clue.mask for clue in clues if isinstance(clue, SumClue | PairsClue)}
    distinct = (DistinctClue(geo, geo.indexes(rule), rule.words) for rule in groups)
    return [*clues, *(clue for clue in distinct if clue.mask not in exact)]


def _parts(geo: Geometry, tables: list[Pairs]) -> list[list[Pairs]]:
    """Join the tables that share cells. A rule of the whole board is taken a pair at a time."""
    parts: dict[int, list[Pairs]] = {}
    for table in tables:
        cells, joined = mask_of(geo.indexes(table)), [table]
        for other in [other for other in parts if other & cells]:
            cells, joined = cells | other, parts.pop(other) + joined
        parts[cells] = joined
    return [
        part
        for cells, joined in parts.items()
        for part in ([joined] if cells.bit_count() <= geo.size else [[table] for table in joined])
    ]
