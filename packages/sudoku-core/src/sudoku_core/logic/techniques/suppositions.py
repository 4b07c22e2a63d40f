"""The search of forcing chains: suppose that a candidate is true or false, and see what follows.

The order in which a branch finds things decides the length of its proofs, and so their ratings.
It is Sukaku Explainer's. `native/logic/forcing.c` does the same, and only it has the kinds of chain
that use patterns or further chains inside a branch.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from enum import IntEnum
from typing import TYPE_CHECKING, NamedTuple

from sudoku_core.board.bits import each, has, mask_of
from sudoku_core.logic.clues import native_clues
from sudoku_core.logic.geometry import NATIVE
from sudoku_core.logic.position import Position
from sudoku_core.watching import check_in

if TYPE_CHECKING:
    from sudoku_core.board.clues import Clue

Kind = IntEnum(
    "Kind",
    "NISHIO SIMPLE MULTIPLE DYNAMIC PLUS NESTED_SIMPLE NESTED_MULTIPLE NESTED_DYNAMIC NESTED_PLUS "
    "CLASH SHORT_RULES RULES RULES_PLUS NESTED_RULES",
    start=0,
)
"""What a branch may use. A multiple chain takes only links that the position has at the start."""

Why = IntEnum("Why", "SUPPOSED EXCLUDED LAST_OPTION BY_CLUE BY_PATTERN BY_CHAIN", start=0)

NONE = -1
_UNLIMITED = 1 << 20
_ROUNDS = {Kind.CLASH: 1, Kind.SHORT_RULES: 4, Kind.RULES: _UNLIMITED}
_IN_PYTHON = (Kind.NISHIO, Kind.MULTIPLE, Kind.DYNAMIC, *_ROUNDS)


class Conclusion(NamedTuple):
    """A candidate's value, and the number of statements in its shortest proof.

    It follows from each option of a `choice`, or from both values of a `pivot` candidate. With
    neither, its other value ends in a clash.
    """

    size: int
    candidate: int
    true: bool
    choice: int
    pivot: int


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


def conclusions(
    position: Position,
    kind: Kind,
    clues: tuple[Clue, ...] = (),
    starts: list[int] | None = None,
    enough: int = _UNLIMITED,
    most_work: int = 1 << 62,
) -> list[Conclusion]:
    """Return all that chains of one kind prove, or else refute `enough` of some `starts`.

    The search in C also stops after so many statements, which is the same on every machine.
    """
    if NATIVE:
        own = native_clues(clues)
        found = NATIVE.conclusions(position, kind, own, check_in, starts, enough, most_work)
        return list(map(Conclusion._make, found))
    return _Search(position, kind, clues).run(starts, enough) if kind in _IN_PYTHON else []


def trail(
    position: Position, kind: int, clues: tuple[Clue, ...], candidate: int, true: bool
) -> list[Entry]:
    """Return all that follows from a supposition, in order, up to any clash."""
    if NATIVE:
        found = NATIVE.trail(position, kind, native_clues(clues), check_in, candidate, true)
        return list(map(Entry._make, found))
    branch = _Branch(_Search(position, Kind(kind), clues), candidate, true)
    return [*branch.entries.values(), *filter(None, [branch.clash])]


class _Search:
    """The choices and the clashes of a position, and the best proofs so far."""

    def __init__(self, position: Position, kind: Kind, clues: tuple[Clue, ...]) -> None:
        self.position, self.kind, self.clues = position, kind, clues
        geo, skipped = position.geo, kind == Kind.NISHIO
        self.candidates = sorted(each(position.open), key=lambda candidate: candidate % geo.area)
        self.choices = {c: geo.choice_numbers(c)[skipped:] for c in self.candidates}
        self.options: dict[int, list[int]] = {}
        for candidate, choices in self.choices.items():
            for choice in choices:
                self.options.setdefault(choice, []).append(candidate)
        self.counts = {choice: len(options) for choice, options in self.options.items()}
        self.clashes = {c: self._clashes_of(c) for c in self.candidates}
        self._best: dict[tuple[int, bool], Conclusion] = {}

    def _clashes_of(self, candidate: int) -> list[int]:
        geo, plane = self.position.geo, candidate // self.position.geo.area
        near = [other for choice in self.choices[candidate] for other in self.options[choice]]
        for other in each(geo.clashes[candidate] & self.position.open & ~mask_of(near)):
            if self.kind != Kind.NISHIO or other // geo.area == plane:
                near.append(other)
        return [other for other in dict.fromkeys(near) if other != candidate]

    def run(self, starts: list[int] | None, enough: int) -> list[Conclusion]:
        """Return the conclusions, cell by cell."""
        kind, area, branches, harmless = self.kind, self.position.geo.area, {}, 0
        for candidate in self.candidates if starts is None else starts:
            check_in()
            if has(harmless, candidate) or len(self._best) >= enough:
                continue
            branch = branches[candidate] = _Branch(self, candidate, True)
            if branch.clash and kind != Kind.MULTIPLE:
                self._offer(branch.clash_size(), candidate, False)
            elif kind == Kind.RULES:
                harmless |= branch.known[True]  # These force no more than it does.
            if kind in (Kind.NISHIO, Kind.DYNAMIC):
                opposite = _Branch(self, candidate, False)
                if opposite.clash:
                    self._offer(opposite.clash_size(), candidate, True)
                if kind == Kind.DYNAMIC and self.counts[candidate % area] > 2:
                    self._offer_common([branch, opposite], NONE, candidate)
        for choice, options in self.options.items() if starts is None else ():
            # The scale starts a plain chain's cases only from a cell of three candidates or more.
            is_multiple = (
                kind == Kind.MULTIPLE and min(len(options), self.counts[options[0] % area]) > 2
            )
            if is_multiple or (kind == Kind.DYNAMIC and len(options) > 1):
                self._offer_common([branches[option] for option in options], choice, NONE)
        return sorted(self._best.values(), key=lambda c: (c.candidate % area, c.candidate, c.true))

    def _offer(self, size: int, candidate: int, true: bool, *source: int) -> None:
        best = self._best.get((candidate, true))
        if not best or size < best.size:
            self._best[candidate, true] = Conclusion(size, candidate, true, *source or (NONE, NONE))

    def _offer_common(self, cases: Sequence[_Branch], choice: int, pivot: int) -> None:
        for true in (True, False):
            common = -1
            for case in cases:
                common &= case.known[true]
            for candidate in each(common):
                size = sum(case.size(case.entries[candidate]) for case in cases)
                self._offer(size, candidate, true, choice, pivot)


class _Branch:
    """What follows from one supposition. `clash` is the entry that contradicts the others."""

    def __init__(self, search: _Search, candidate: int, true: bool) -> None:
        self._search, self._counts = search, search.counts.copy()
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
        is_dynamic = search.kind != Kind.MULTIPLE
        self._followed = (self._followed if is_dynamic else 0) | (1 << candidate)
        for choice in search.choices[candidate]:
            if self._counts[choice] == 2:
                left = [c for c in search.options[choice] if not has(self._followed, c)]
                self._learn(left, True, Why.LAST_OPTION, choice)
            self._counts[choice] -= is_dynamic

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
        proof, seen = [last], set[int]()
        for entry in proof:
            parents = set(self._parents(entry)) - seen
            seen |= parents
            proof += [self.entries[parent] for parent in parents]
        return len(proof)

    def clash_size(self) -> int:
        """Return the number of statements in the proofs of the two sides of its clash."""
        sides = self.clash, self.clash and self.entries.get(self.clash.candidate)
        return sum(map(self.size, filter(None, sides)))

    def _parents(self, entry: Entry) -> list[int]:
        if entry.why == Why.LAST_OPTION:
            return [c for c in self._search.options[entry.first] if c != entry.candidate]
        if entry.why == Why.BY_CLUE:
            earlier = mask_of(list(self.entries)[: entry.time]) & self.known[False]
            return list(each(earlier & self._search.clues[entry.first].span))
        return [entry.first] if entry.why == Why.EXCLUDED else []
