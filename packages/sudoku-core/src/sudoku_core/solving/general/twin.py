"""The general engine in plain Python: deduce all that follows, guess, and step back."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from sudoku_core.solving.general.masks import members
from sudoku_core.solving.general.model import Cage, Equation, Machine, Model


class DeadEnd(Exception):
    """The candidates leave no solution."""


class Rules:
    """A model's constraints, found by cell."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.peers = [members(peers) for peers in model.peers]
        self.arcs: list[list[tuple[int, tuple[int, ...]]]] = [[] for _ in self.peers]
        for source, target, supports in model.arcs:
            self.arcs[source].append((target, supports))
        every = ((1 << model.size) - 1,)
        cages = [Cage(tuple(members(house)), every) for house in model.houses] + model.cages
        self.filters: list[Callable[[Search], None]] = []
        self.watchers = [0] * len(self.peers)
        for cage in cages:
            self._add(partial(_cage, cage), cage.cells)
        for sum_ in model.equations:
            self._add(partial(_equation, sum_), [c for _, cells in sum_.parts for c in cells])
        for machine in model.machines:
            self._add(partial(_machine, machine), machine.cells)

    def _add(self, run: Callable[[Search], None], cells: Sequence[int]) -> None:
        for cell in cells:
            self.watchers[cell] |= 1 << len(self.filters)
        self.filters.append(run)


class Search:
    """A search that can be left and taken up again."""

    def __init__(self, rules: Rules, masks: Sequence[int], seed: int) -> None:
        self.rules, self.seed = rules, seed
        self.masks = list(masks)
        self.stack = [(self.masks, -1, 0)] if all(masks) else []
        self.failures = [1] * len(masks)
        self.changed: set[int] = set()
        self.pushes = self.pops = self.count = 0
        self.solution: bytes | None = None

    def advance(self, pops: int, count: int) -> tuple[int, int, int, bytes | None, bool]:
        """Go on until there are so many pops or solutions in all, or nothing is left."""
        while self.stack and self.pops < pops and self.count < count:
            masks, cell, kept = self.stack.pop()
            self.pops += 1
            self.masks = masks = masks.copy()
            try:
                self.changed = set(range(len(masks))) if cell < 0 else set()
                self.keep(cell, kept if cell >= 0 else -1)
                self._propagate()
            except DeadEnd:
                self.failures[cell] += 1
                continue
            blanks = [cell for cell, mask in enumerate(masks) if mask & mask - 1]
            if not blanks:
                self.count += 1
                self.solution = bytes(mask.bit_length() for mask in masks)
                continue
            cell = max(blanks, key=lambda cell: self.failures[cell] / masks[cell].bit_count())
            digits = members(masks[cell])
            self.seed = self.seed * 48271 % 2147483647
            digit = 1 << digits[self.seed % len(digits)]
            self.stack += (masks, cell, ~digit), (masks, cell, digit)
            self.pushes += 2
        return self.pushes, self.pops, self.count, self.solution, not self.stack

    def keep(self, cell: int, digits: int) -> None:
        """Strike all other digits from a cell."""
        if (left := self.masks[cell] & digits) != self.masks[cell]:
            if not left:
                raise DeadEnd
            self.masks[cell] = left
            self.changed.add(cell)

    def _propagate(self) -> None:
        rules, masks, due = self.rules, self.masks, 0
        while self.changed or due:
            if not self.changed:
                lowest = due & -due
                due ^= lowest
                rules.filters[lowest.bit_length() - 1](self)
                continue
            cell = self.changed.pop()
            mask = masks[cell]
            due |= rules.watchers[cell]
            if not mask & mask - 1:
                for peer in rules.peers[cell]:
                    if masks[peer] & mask:
                        self.keep(peer, ~mask)
            for target, supports in rules.arcs[cell]:
                left = 0
                for digit in members(mask):
                    left |= supports[digit]
                self.keep(target, left)


def _cage(cage: Cage, search: Search) -> None:
    masks = [search.masks[cell] for cell in cage.cells]
    once = twice = 0
    for mask in masks:
        twice |= once & mask
        once |= mask
    possible, needed = 0, -1
    for digits in cage.sets:
        if not digits & ~once and all(digits & mask for mask in masks):
            possible |= digits
            needed &= digits
    for cell, mask in zip(cage.cells, masks, strict=True):
        own = mask & needed & ~twice
        search.keep(cell, possible & (own or mask) if not own & own - 1 else 0)


def _equation(equation: Equation, search: Search) -> None:
    terms = [(cell, weight) for weight, cells in equation.parts for cell in cells]
    ends = []
    for cell, weight in terms:
        mask = search.masks[cell]
        ends.append(sorted((weight * (mask & -mask).bit_length(), weight * mask.bit_length())))
    least, most = map(sum, zip(*ends, strict=True))
    for (cell, weight), (low, high) in zip(terms, ends, strict=True):
        reach = range(equation.total - most + high, equation.total - least + low + 1)
        digits = members(search.masks[cell])
        search.keep(cell, sum(1 << digit for digit in digits if weight * (digit + 1) in reach))


def _machine(machine: Machine, search: Search) -> None:
    options = [members(search.masks[cell]) for cell in machine.cells]
    layers = [{0}]
    for digits in options:
        layers.append({machine.transitions[s][d] for s in layers[-1] for d in digits} - {-1})
    alive = layers.pop() & machine.accepting
    for cell, digits in zip(reversed(machine.cells), reversed(options), strict=True):
        moves = [(s, d) for s in layers.pop() for d in digits if machine.transitions[s][d] in alive]
        alive = {state for state, _ in moves}
        search.keep(cell, sum({1 << digit for _, digit in moves}))
