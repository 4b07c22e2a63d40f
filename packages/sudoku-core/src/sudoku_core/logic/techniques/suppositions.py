"""The search of forcing chains: suppose that a candidate is true or false, and see what follows.

The order in which a branch finds things decides the length of its proofs, and so their ratings.
It is Sukaku Explainer's. `native/logic/forcing.c` does the same, and only it has the kinds of chain
that use patterns or further chains inside a branch.
"""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache, reduce
from itertools import product
from operator import and_, attrgetter
from typing import NamedTuple

from sudoku_core.board.bits import each, has, mask_of
from sudoku_core.board.clues import AutomatonClue, Clue, PairsClue, SumClue
from sudoku_core.logic.geometry import NATIVE
from sudoku_core.logic.position import Position
from sudoku_core.watching import check_in

Kind = IntEnum(
    "Kind",
    "NISHIO SIMPLE MULTIPLE DYNAMIC PLUS NESTED_SIMPLE NESTED_MULTIPLE NESTED_DYNAMIC NESTED_PLUS "
    "CLASH SHORT_RULES RULES RULES_PLUS NESTED_RULES",
    start=0,
)
"""What a branch may use. A multiple chain takes only links that the position has at the start."""

Why = IntEnum("Why", "SUPPOSED EXCLUDED LAST_OPTION BY_CLUE BY_PATTERN BY_CHAIN", start=0)

NONE = -1
_ROUNDS = {Kind.CLASH: 1, Kind.SHORT_RULES: 4, Kind.RULES: 1 << 20}
_IN_PYTHON = (Kind.NISHIO, Kind.MULTIPLE, Kind.DYNAMIC, *_ROUNDS)


class Conclusion(NamedTuple):
    """A candidate's value, and the number of statements in its shortest proof.

    It follows from each option of a `choice`, or from both values of a `pivot` candidate. With
    neither, its other value ends in a clash.
    """

    size: int
    candidate: int
    true: bool
    choice: int = NONE
    pivot: int = NONE


class Entry(NamedTuple):
    """A value that a branch finds. By `why`, `first` is a true candidate, a choice or a clue.

    A pattern has the choices `first` and `second`. An inner chain has its kind and its choice.
    These, and clues, know the entries before `time`. A clue that is broken has no candidate.
    """

    candidate: int
    true: bool
    why: int
    first: int = 0
    second: int = 0
    time: int = 0


class Search:
    """The chains of one kind in one position, which may go through some clues."""

    def __init__(self, position: Position, kind: Kind, clues: tuple[Clue, ...] = ()) -> None:
        self.position, self.kind, self.clues = position, kind, clues
        self._native = (position, kind, native_clues(clues), check_in) if NATIVE else ()

    def conclusions(
        self, starts: list[int] | None = None, enough: int = 0, work: int = 0
    ) -> list[Conclusion]:
        """Return all that the chains prove, cell by cell, or else refute `enough` of some `starts`.

        The search in C stops after so much `work`, a count of statements. 0 is no limit.
        """
        if NATIVE:
            found = NATIVE.conclusions(*self._native, starts, enough or 1 << 20, work or 1 << 62)
            return list(map(Conclusion._make, found))
        best: dict[tuple[int, int, bool], Conclusion] = {}
        for own in self._proofs(starts) if self.kind in _IN_PYTHON else ():
            key = own.candidate % self.position.geo.area, own.candidate, own.true
            best[key] = min(best.get(key, own), own, key=attrgetter("size"))
            if len(best) == enough:
                break
        return [best[key] for key in sorted(best)]

    def trail(self, candidate: int, true: bool) -> list[Entry]:
        """Return all that follows from a supposition, in order, up to any clash."""
        if NATIVE:
            return list(map(Entry._make, NATIVE.trail(*self._native, candidate, true)))
        branch = _Branch(self, candidate, true)
        return [*branch.entries.values(), *filter(None, [branch.clash])]

    @cached_property
    def choices(self) -> dict[int, list[int]]:
        """By open candidate, cell by cell: the numbers of its cell, box, row, column and others."""
        geo, choices = self.position.geo, {}
        for cell, digits in enumerate(self.position.options):
            houses = sorted(geo.houses_of[cell], key=lambda house: house not in geo.boxes)
            for plane in each(digits >> 1):
                own = [cell, *[geo.area + house * geo.size + plane for house in houses]]
                choices[plane * geo.area + cell] = own[self.kind == Kind.NISHIO :]
        return choices

    @cached_property
    def options(self) -> dict[int, int]:
        """By choice: its open candidates."""
        numbers = dict.fromkeys(number for own in self.choices.values() for number in own)
        return {own: self.position.geo.choice(own) & self.position.open for own in numbers}

    @cached_property
    def clashes(self) -> dict[int, list[int]]:
        """By candidate: the others of its choices, and then those that other rules forbid."""
        geo, clashes = self.position.geo, {}
        for own, choices in self.choices.items():
            near = [c for choice in choices for c in each(self.options[choice]) if c != own]
            others = geo.clashes[own] & self.position.open & ~mask_of(near)
            if self.kind == Kind.NISHIO:
                others &= geo.all_cells << (own - own % geo.area)
            clashes[own] = [*dict.fromkeys(near), *each(others)]
        return clashes

    def _proofs(self, starts: list[int] | None) -> Iterator[Conclusion]:
        kind, area, branches, harmless = self.kind, self.position.geo.area, {}, 0
        wide = [digits.bit_count() > 2 for digits in self.position.options]
        for candidate in self.choices if starts is None else starts:
            check_in()
            if has(harmless, candidate):
                continue
            branch = branches[candidate] = _Branch(self, candidate, True)
            if branch.clash and kind != Kind.MULTIPLE:
                yield Conclusion(branch.clash_size(), candidate, False)
            elif kind == Kind.RULES:
                harmless |= branch.known[True]  # These force no more than it does.
            if kind in (Kind.NISHIO, Kind.DYNAMIC):
                opposite = _Branch(self, candidate, False)
                if opposite.clash:
                    yield Conclusion(opposite.clash_size(), candidate, True)
                if kind == Kind.DYNAMIC and wide[candidate % area]:
                    yield from _common([branch, opposite], NONE, candidate)
        for choice in self.options if starts is None else ():
            options = list(each(self.options[choice]))
            # The scale starts a plain chain's cases only from a cell of three candidates or more.
            is_multiple = kind == Kind.MULTIPLE and len(options) > 2 and wide[options[0] % area]
            if is_multiple or (kind == Kind.DYNAMIC and len(options) > 1):
                yield from _common([branches[option] for option in options], choice, NONE)


def _common(cases: Sequence[_Branch], choice: int, pivot: int) -> Iterator[Conclusion]:
    for true in (True, False):
        for candidate in each(reduce(and_, [case.known[true] for case in cases])):
            size = sum(case.size(case.entries[candidate]) for case in cases)
            yield Conclusion(size, candidate, true, choice, pivot)


class _Branch:
    """What follows from one supposition. `clash` is the entry that contradicts the others."""

    def __init__(self, search: Search, candidate: int, true: bool) -> None:
        self._search = search
        self.entries: dict[int, Entry] = {}
        self.clash: Entry | None = None
        self.known = [0, 0]  # the false candidates and the true ones
        self._waiting: tuple[deque[int], deque[int]] = (deque(), deque())
        self._followed = 0  # the false candidates that their choices have lost
        self._learn([candidate], true, Why.SUPPOSED)
        if search.kind in _ROUNDS:
            self._follow_rules(_ROUNDS[search.kind])
        while search.kind not in _ROUNDS and any(self._waiting) and not self.clash:
            self._follow(bool(self._waiting[True]))

    def _learn(self, candidates: Iterable[int], true: bool, *reason: int) -> None:
        for candidate in candidates if not self.clash else ():
            if not (known := self.entries.get(candidate)):
                self.entries[candidate] = Entry(candidate, true, *reason)
                self.known[true] |= 1 << candidate
                self._waiting[true].append(candidate)
            elif known.true != true:
                self.clash = Entry(candidate, true, *reason)
                return

    def _follow(self, true: bool) -> None:
        search, candidate = self._search, self._waiting[true].popleft()
        if true:
            self._learn(search.clashes[candidate], False, Why.EXCLUDED, candidate)
            return
        self._followed = (1 << candidate) | (0 if search.kind == Kind.MULTIPLE else self._followed)
        for choice in search.choices[candidate]:
            if (left := search.options[choice] & ~self._followed).bit_count() == 1:
                self._learn([left.bit_length() - 1], True, Why.LAST_OPTION, choice)

    def _follow_all(self, true: bool) -> None:
        while self._waiting[true] and not self.clash:
            self._follow(true)

    def _follow_rules(self, rounds: int) -> None:
        """Ask the clues and place the singles in turn, for so many rounds."""
        position, asked = self._search.position, 0
        while not self.clash:
            self._follow_all(True)
            self._follow_all(False)
            news, asked, time = self.known[False] & ~asked, self.known[False], len(self.entries)
            state = (position.open & ~asked) | position.placed
            for at, clue in enumerate(self._search.clues if rounds > 0 else ()):
                if clue.span & news and not self.clash and (gone := clue.ruled_out(state)):
                    if gone == clue.span:
                        self.clash = Entry(NONE, False, Why.BY_CLUE, at, 0, time)
                    own = (c for cell in clue.cells for c in each(gone & position.geo.choice(cell)))
                    self._learn(own, False, Why.BY_CLUE, at, 0, time)
            rounds -= bool(self._waiting[False])
            self._follow_all(False)
            if rounds <= 0 or not (self._waiting[True] or asked != self.known[False]):
                return
            rounds -= bool(self._waiting[True])

    def size(self, last: Entry) -> int:
        """Return the number of statements in the proof of an entry."""
        proof, seen = [last], 0
        for entry in proof:
            parents = self._parents(entry) & ~seen
            seen |= parents
            proof += [self.entries[parent] for parent in each(parents)]
        return len(proof)

    def clash_size(self) -> int:
        """Return the number of statements in the proofs of the two sides of its clash."""
        sides = self.clash, self.clash and self.entries.get(self.clash.candidate)
        return sum(map(self.size, filter(None, sides)))

    def _parents(self, entry: Entry) -> int:
        if entry.why == Why.LAST_OPTION:
            return self._search.options[entry.first] ^ (1 << entry.candidate)
        if entry.why == Why.BY_CLUE:
            earlier = mask_of(list(self.entries)[: entry.time]) & self.known[False]
            return earlier & self._search.clues[entry.first].span
        return 1 << entry.first if entry.why == Why.EXCLUDED else 0


@lru_cache(maxsize=8)
def native_clues(clues: tuple[Clue, ...]) -> object:
    """Return some clues for the C chains, or None if there are none."""
    return NATIVE.clues(clues[0].size, tuple(map(_packed, clues))) if clues else None


@lru_cache(maxsize=2048)
def _packed(clue: Clue) -> bytes:
    """Return a clue's kind, its number of cells, its cells and its data, as clues.c reads them."""
    kind, cells, data = 3, list(clue.cells), list[int]()  # two sides with the same digits
    if isinstance(clue, SumClue):
        cells = [clue.cells[at] for _, group in clue.groups for at in group]
        kind, data = 0, [clue.total, len(clue.groups)]
        data += [number for weight, group in clue.groups for number in (weight, len(group))]
    elif isinstance(clue, PairsClue):
        kind, data, free = 1, [clue.all_differ], [(2 << clue.size) - 2] * (clue.size + 1)
        for fits, other in product(clue.fits, range(len(cells))):
            data += fits.get(other, free)
    elif isinstance(clue, AutomatonClue):
        kind, data = 2, [clue.counts_digits, len(clue.rule.transitions)]
        for state, row in enumerate(clue.rule.transitions):
            data += [state in clue.rule.accepting, *row]
    return array("i", [kind, len(cells), *cells, *data]).tobytes()
