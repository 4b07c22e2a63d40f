"""The five kinds of constraint that every rule compiles to.

Conflicts, solving and hints come from constraints alone, so no rule's code runs inside a search.
Each constraint has its `cells`, and `words` that say what it demands: a clause such as "the cage
at r1c1 must add up to 15". `allows(digits, size)` takes a digit for each cell, 0 for a blank, and
says whether the blanks can still be filled so that this one constraint holds.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product
from operator import index
from typing import TypeVar

import attrs

from sudoku_core.board.cell import Cell, CellLike, CellsLike, as_cells, as_group
from sudoku_core.errors import GridError

State = TypeVar("State", bound=Hashable)

_LARGEST_NUMBER = 10**6  # the engines add up a sum's terms in 32 bits
_MOST_STATES = 4096


@cache
def _all_pairs(size: int) -> frozenset[tuple[int, int]]:
    return frozenset(product(range(1, size + 1), range(1, size + 1)))


@lru_cache(maxsize=512)
def _shared(pairs: frozenset[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    """Return one copy of a table, which thousands of constraints may have."""
    return pairs


def _numbers(numbers: Iterable[int]) -> frozenset[int]:
    return frozenset(numbers)


def _pairs(pairs: Iterable[tuple[int, int]]) -> frozenset[tuple[int, int]]:
    return pairs if isinstance(pairs, frozenset) else frozenset((a, b) for a, b in pairs)


def _table(rows: Iterable[Iterable[int]]) -> tuple[tuple[int, ...], ...]:
    return tuple(map(tuple, rows))


@attrs.frozen
class Distinct:
    """No digit repeats in `cells`. `place` names them in a sentence, and `kind` to a program."""

    cells: tuple[Cell, ...] = attrs.field(converter=as_group)
    place: str
    kind: str = "group"

    @property
    def words(self) -> str:
        return f"no digit may repeat in {self.place}"

    def allows(self, digits: Sequence[int], size: int) -> bool:
        placed = [digit for digit in digits if digit]
        return len(digits) <= size and len(set(placed)) == len(placed)


@attrs.frozen
class Allowed:
    """Each of `cells` holds one of `digits`."""

    cells: tuple[Cell, ...] = attrs.field(converter=as_group)
    digits: frozenset[int] = attrs.field(converter=_numbers)
    words: str

    def allows(self, digits: Sequence[int], size: int) -> bool:
        return bool(self.digits) and all(digit in self.digits for digit in digits if digit)


@attrs.frozen
class Pairs:
    """The digits of two different cells, in their order, are one of the `allowed` pairs."""

    cells: tuple[Cell, ...] = attrs.field(converter=as_cells)
    allowed: frozenset[tuple[int, int]] = attrs.field(converter=_pairs, repr=False)
    words: str

    def __attrs_post_init__(self) -> None:
        if len(self.cells) != 2 or self.cells[0] == self.cells[1]:
            raise GridError("a table of pairs needs two different cells")

    @classmethod
    def each(
        cls,
        couples: Iterable[Iterable[CellLike]],
        size: int,
        test: Callable[[int, int], bool],
        words: str,
    ) -> Iterator[Pairs | Allowed]:
        """Yield what makes the digits of each couple of cells pass `test`."""
        allowed = _shared(frozenset(pair for pair in _all_pairs(size) if test(*pair)))
        for first, second in map(as_cells, couples):
            if first == second:  # a line can cross itself
                yield Allowed([first], (a for a, b in allowed if a == b), words)
            else:
                yield cls((first, second), allowed, words)

    def allows(self, digits: Sequence[int], size: int) -> bool:
        first, second = digits
        if first and second:
            return (first, second) in self.allowed
        return any(first in (0, a) and second in (0, b) for a, b in self.allowed)


@attrs.frozen(init=False)
class Sum:
    """The digits of `cells`, each times its weight, add up to `total`.

    The weights are 1 unless given, and may be negative. A cell that is named twice is kept once,
    with its weights added, and one whose weight is 0 is dropped.
    """

    cells: tuple[Cell, ...]
    total: int
    words: str
    weights: tuple[int, ...]

    def __init__(
        self, cells: CellsLike, total: int, words: str, weights: Iterable[int] | None = None
    ) -> None:
        named = as_cells(cells)
        try:
            total = index(total)
            factors = (1,) * len(named) if weights is None else tuple(map(index, weights))
        except TypeError:
            raise GridError("a sum's total and weights are whole numbers") from None
        if len(factors) != len(named):
            raise GridError(f"a sum has {len(named)} cells, but {len(factors)} weights")
        if max(abs(total), sum(map(abs, factors))) > _LARGEST_NUMBER:
            raise GridError(f"a sum's total and weights cannot pass {_LARGEST_NUMBER:,}")
        if 0 in factors or len(set(named)) < len(named):
            merged = dict.fromkeys(named, 0)
            for cell, weight in zip(named, factors, strict=True):
                merged[cell] += weight
            named, factors = tuple(filter(merged.get, merged)), tuple(filter(None, merged.values()))
        self.__attrs_init__(named, total, words, factors)

    def allows(self, digits: Sequence[int], size: int) -> bool:
        """Say whether the total is still within reach of these digits, with 0 for a blank."""
        least = most = 0
        for digit, weight in zip(digits, self.weights, strict=True):
            ends = (weight * (digit or 1), weight * (digit or size))
            least, most = least + min(ends), most + max(ends)
        return least <= self.total <= most


@attrs.frozen
class Automaton:
    """A machine reads the digits of `cells` in order, from state 0, and ends in an `accepting` one.

    `transitions[state][digit - 1]` is the next state, or -1 where that digit cannot come. A cell
    may be read more than once.
    """

    cells: tuple[Cell, ...] = attrs.field(converter=as_cells)
    transitions: tuple[tuple[int, ...], ...] = attrs.field(converter=_table, repr=False)
    accepting: frozenset[int] = attrs.field(converter=_numbers, repr=False)
    words: str

    def __attrs_post_init__(self) -> None:
        count = len(self.transitions)
        if not 0 < count <= _MOST_STATES:
            raise GridError(f"an automaton has from 1 to {_MOST_STATES:,} states")
        if not set(self.accepting).union(*self.transitions) <= set(range(-1, count)):
            raise GridError("an automaton names a state that it does not have")

    @classmethod
    def of(
        cls,
        cells: CellsLike,
        size: int,
        start: State,
        step: Callable[[State, int], State | None],
        accepts: Callable[[State], bool],
        words: str,
    ) -> Automaton:
        """Build one from `step(state, digit)`, which gives the next state, or None to refuse."""
        states, numbers = [start], {start: 0}
        transitions = []
        for state in states:  # it grows as states are found
            row = []
            for digit in range(1, size + 1):
                after = step(state, digit)
                if after is not None and after not in numbers:
                    numbers[after] = len(states)
                    states.append(after)
                row.append(-1 if after is None else numbers[after])
            transitions.append(row)
            if len(states) > _MOST_STATES:
                raise GridError(f"an automaton has at most {_MOST_STATES:,} states")
        return cls(cells, transitions, (numbers[s] for s in states if accepts(s)), words)

    def allows(self, digits: Sequence[int], size: int) -> bool:
        states = {0}
        for digit in digits:
            rows = [self.transitions[state] for state in states]
            states = {row[digit - 1] for row in rows} if digit else set().union(*rows)
            states.discard(-1)
        return not states.isdisjoint(self.accepting)


Constraint = Distinct | Allowed | Pairs | Sum | Automaton
"""Any constraint."""


def check(constraint: object, size: int) -> None:
    """Raise `GridError` unless something is a constraint on the digits of a board of this size."""
    match constraint:
        case Allowed(digits=digits) if not digits.issubset(range(1, size + 1)):
            raise GridError(f"the digits of a {size}x{size} grid are 1 to {size}")
        case Pairs(allowed=allowed) if not allowed <= _all_pairs(size):
            raise GridError(f"the digits of a {size}x{size} grid are 1 to {size}")
        case Automaton(transitions=rows) if set(map(len, rows)) != {size}:
            raise GridError(f"each state of an automaton needs {size} transitions")
    if not isinstance(constraint, Constraint):
        raise GridError(f"{constraint!r:.60} is not a constraint")
