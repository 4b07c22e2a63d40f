"""Sums: cages, arrows and the like, counted exactly among cells that see one another."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from sudoku_core.logic.bits import each, first, has, mask_of, union
from sudoku_core.logic.clues.clue import Clue
from sudoku_core.logic.clues.combinations import combinations_for
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.names import Names
from sudoku_core.text import listed

_MOST_LISTED = 8  # combinations, in a sentence


class SumClue(Clue):
    """The digits of some cells, each times its weight, add up to `total`."""

    def __init__(self, geo: Geometry, weights: Mapping[int, int], total: int, words: str) -> None:
        super().__init__(geo, sorted(weights), words)
        self.weights, self.total = weights, total
        self._tables = combinations_for(geo.size)

    @cached_property
    def _groups(self) -> list[tuple[int, list[int]]]:
        """Its cells' positions, split into groups that have one weight and hold no digit twice."""
        groups, left = [], self.mask
        while left:
            largest = max((self._group_from(cell, left) for cell in each(left)), key=int.bit_count)
            groups.append(
                (self.weights[first(largest)], list(map(self.cells.index, each(largest))))
            )
            left ^= largest
        return groups

    def _group_from(self, start: int, cells: int) -> int:
        group = 1 << start
        for cell in each(cells):
            if self.weights[cell] == self.weights[start] and not group & ~self.geo.peers[cell]:
                group |= 1 << cell
        return group

    @property
    def is_cage(self) -> bool:
        """Whether it is a plain sum of digits that all differ."""
        return len(self._groups) == 1 and self.weights[self.cells[0]] == 1

    def narrowed(self, options: list[int]) -> Sequence[int]:
        """Keep the digits of the groups' combinations that can meet the total together."""
        tables = self._tables
        if self.is_cage:
            layers = tables.forward(options)
            return tables.backward(options, layers, layers[-1] & self._adding_to(self.total))
        digits = [[options[at] for at in group] for _, group in self._groups]
        fillings = [tables.forward(own) for own in digits]
        totals = [tables.totals(layers[-1], len(layers) - 1) for layers in fillings]
        reach = [{0}]  # by group: what those before it can add up to
        for (weight, _), own in zip(self._groups[:-1], totals, strict=False):
            reach.append({so_far + weight * total for so_far in reach[-1] for total in own})
        kept, goals = [0] * len(options), {self.total}
        for index in reversed(range(len(self._groups))):
            weight, group = self._groups[index]
            sources = {
                t: {goal - weight * t for goal in goals} & reach[index] for t in totals[index]
            }
            wanted = union(tables.adding_to[total] for total in sources if sources[total])
            own = tables.backward(digits[index], fillings[index], wanted)
            for at, left in zip(group, own, strict=True):
                kept[at] = left
            goals = set().union(*sources.values())
        return kept

    def _adding_to(self, total: int) -> int:
        return self._tables.adding_to[total] if 0 <= total < len(self._tables.adding_to) else 0

    def _combinations(self, state: int) -> int:
        return self._tables.forward(self.options(state))[-1] & self._adding_to(self.total)

    def _find_required(self, state: int) -> int:
        if self.is_cage:
            return self._tables.common(self._combinations(state))
        return super()._find_required(state)

    def working(self, state: int, empty: int) -> str:
        """Tell what is left of the total, and the combinations or the range that can make it."""
        say, options = Names(self.geo), dict(zip(self.cells, self.options(state), strict=True))
        filled = {cell: first(options[cell]) for cell in each(self.mask & ~empty)}
        empty &= self.mask
        if set(self.weights.values()) != {1}:
            sides = [mask_of(c for c in self.cells if self.weights[c] == sign) for sign in (1, -1)]
            return "".join(
                self._range(options, side) for side in sides if (side & empty).bit_count() > 1
            )
        rest = self.total - sum(filled.values())
        told = f" That leaves {rest} for {say.cells(empty)}." if filled else ""
        if empty.bit_count() == 1 or not self.is_cage:
            return told
        combinations, used = self._combinations(state), mask_of(filled.values())
        if combinations.bit_count() > _MOST_LISTED:
            return f"{told} There are {combinations.bit_count()} ways to make {rest}."
        ways = sorted(tuple(each((way << 1) & ~used)) for way in each(combinations))
        named = listed(("+".join(map(str, way)) for way in ways), "or")
        return f"{told} Only {named} can make {rest} there."

    def _range(self, options: dict[int, int], side: int) -> str:
        least = most = 0
        for _, group in self._groups:
            if has(side, self.cells[group[0]]):
                filling = self._tables.forward([options[self.cells[at]] for at in group])[-1]
                totals = self._tables.totals(filling, len(group))
                least, most = least + totals[0], most + totals[-1]
        extent = str(least) if least == most else f"at least {least} and at most {most}"
        return f" Together, {Names(self.geo).cells(side)} make {extent}."
