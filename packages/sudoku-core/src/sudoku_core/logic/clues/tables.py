"""The clues that are no sums: allowed digits, different digits, pairs, and automata."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import permutations

from sudoku_core.board.constraints import Allowed, Automaton, Pairs
from sudoku_core.logic.bits import each, has, mask_of, union
from sudoku_core.logic.clues.clue import Clue, are_peers
from sudoku_core.logic.clues.combinations import NOTHING_YET, combinations_for
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.names import Names

_MOST_TRIES = 400  # to place one digit along a line, before it is given the benefit of the doubt
_MOST_EXACT = 12  # the largest board on which an automaton also keeps its digits different


class AllowedClue(Clue):
    """Each cell holds one of some digits."""

    def __init__(self, geo: Geometry, rule: Allowed) -> None:
        super().__init__(geo, geo.indexes(rule), rule.words)
        self._digits = mask_of(rule.digits)

    def narrowed(self, options: list[int]) -> Sequence[int]:
        """Keep the allowed digits."""
        return [digits & self._digits for digits in options]


class DistinctClue(Clue):
    """No digit repeats in a group that is smaller than a house, which makes subsets there."""

    def narrowed(self, options: list[int]) -> Sequence[int]:
        """Keep the digits that leave a different one for each other cell."""
        tables = combinations_for(self.geo.size)
        layers = tables.forward(options)
        return tables.backward(options, layers, layers[-1])


class PairsClue(Clue):
    """Tables of pairs that join some cells, such as all those along one thermometer."""

    def __init__(self, geo: Geometry, rules: Sequence[Pairs]) -> None:
        cells = sorted({cell for rule in rules for cell in geo.indexes(rule)})
        super().__init__(geo, cells, rules[0].words)
        self.cost = len(cells) ** 2
        self._all_differ = are_peers(geo, self.mask)
        # By position, then by another position, then by the first's digit: the other's digits.
        self._fits: list[dict[int, Sequence[int]]] = [{} for _ in cells]
        every = mask_of(geo.digits)
        for one, other in permutations(range(len(cells)), 2):
            if has(geo.peers[cells[one]], cells[other]):
                self._fits[one][other] = [every & ~(1 << digit) for digit in range(geo.size + 1)]
        for rule in rules:
            one, other = map(cells.index, geo.indexes(rule))
            forward, backward = _partners(rule.allowed, geo.size)
            for start, end, fits in ((one, other, forward), (other, one, backward)):
                so_far = self._fits[start].get(end, fits)
                self._fits[start][end] = [a & b for a, b in zip(so_far, fits, strict=True)]

    @property
    def words(self) -> str:
        """What it demands, and of which two cells where the rule is one of the whole board."""
        words, say = super().words, Names(self.geo)
        is_placed = len(self.cells) > 2 or any(say.cell(cell) in words for cell in self.cells)
        return words if is_placed else f"at {say.cells(self.mask)}, {words}"

    def narrowed(self, options: list[int]) -> Sequence[int]:
        """Keep the digits that are part of a way to fill all the cells."""
        options, kept = self._paired(options), [0] * len(options)
        if len(options) == 2 or not all(options):
            return options
        for at in range(len(options)):
            for digit in each(options[at]):
                if not has(kept[at], digit):
                    way = self._filled(options, at, digit)
                    kept = [old | new for old, new in zip(kept, way, strict=True)]
        return kept

    def _paired(self, options: list[int]) -> list[int]:
        """Drop the digits that have no partner in some other cell, until none is left."""
        options, waiting = list(options), set(range(len(options)))
        while waiting:
            one = waiting.pop()
            digits = list(each(options[one]))
            for other, fits in self._fits[one].items():
                if options[other] & ~(fitting := union([fits[digit] for digit in digits])):
                    options[other] &= fitting
                    waiting.add(other)
        return options

    def _filled(self, options: list[int], at: int, digit: int) -> list[int]:
        """Return a way to fill the cells that has this digit, or no digits if there is none."""
        stack = [(options, list(range(len(options))), at, digit)]
        for _ in range(_MOST_TRIES):
            if not stack:
                return [0] * len(options)
            now, unset, one, own = stack.pop()
            now, unset = list(now), [other for other in unset if other != one]
            now[one] = 1 << own
            for other, fits in self._fits[one].items():
                now[other] &= fits[own]
            if not all(now) or (self._all_differ and union(now).bit_count() < len(now)):
                continue
            if not unset:
                return now
            tightest = min(unset, key=lambda other: now[other].bit_count())
            stack += [(now, unset, tightest, option) for option in each(now[tightest])]
        return [1 << digit if other == at else 0 for other in range(len(options))]


@lru_cache(maxsize=64)
def _partners(allowed: frozenset[tuple[int, int]], size: int) -> tuple[list[int], list[int]]:
    forward, backward = [0] * (size + 1), [0] * (size + 1)
    for one, other in allowed:
        forward[one] |= 1 << other
        backward[other] |= 1 << one
    return forward, backward


class AutomatonClue(Clue):
    """A machine reads the cells in order. A cell that it reads twice is narrowed twice."""

    def __init__(self, geo: Geometry, rule: Automaton) -> None:
        super().__init__(geo, geo.indexes(rule), rule.words)
        self._rule = rule
        self.cost = len(self.cells) * min(len(rule.transitions), 30)
        # By digit: the combinations that can take it, and the shift that adds it to them.
        self._moves = [(NOTHING_YET, 0)] * (geo.size + 1)
        is_line = self.mask.bit_count() == len(self.cells) and are_peers(geo, self.mask)
        if is_line and geo.size <= _MOST_EXACT:
            lacking = combinations_for(geo.size).lacking
            self._moves[1:] = [(lacking[digit], 1 << (digit - 1)) for digit in geo.digits]

    def narrowed(self, options: list[int]) -> Sequence[int]:
        """Keep the digits on a path from the first state to an accepting one."""
        table = self._rule.transitions
        moves = [[(digit, *self._moves[digit]) for digit in each(digits)] for digits in options]
        layers = [{0: NOTHING_YET}]  # by cells read, then by state: the combinations that reach it
        for own in moves:
            layer: dict[int, int] = {}
            for state, used in layers[-1].items():
                row = table[state]
                for digit, lacking, shift in own:
                    if (after := row[digit - 1]) >= 0 and (able := used & lacking):
                        layer[after] = layer.get(after, 0) | (able << shift)
            layers.append(layer)
        wanted = {s: used for s, used in layers[-1].items() if s in self._rule.accepting}
        kept = [0] * len(options)
        for at in reversed(range(len(options))):
            layer = {}
            for state, used in layers[at].items():
                row = table[state]
                for digit, lacking, shift in moves[at]:
                    if sources := (wanted.get(row[digit - 1], 0) >> shift) & lacking & used:
                        layer[state] = layer.get(state, 0) | sources
                        kept[at] |= 1 << digit
            wanted = layer
        return kept
