"""Forcing chains: a supposition that ends in a clash, or cases that all lead to one conclusion.

The order in which a branch finds things decides the length of its proofs, and so their ratings.
It is Sukaku Explainer's. `native/logic/forcing.c` does the same search, and only it has the kinds
of chain that use patterns or further chains inside a branch.

A chain is told with all that it relies on, and nothing else. Past the last chain lies trial and
error.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from functools import cached_property, lru_cache, partial, reduce
from itertools import groupby
from operator import and_, attrgetter
from typing import NamedTuple

from sudoku_core.board.bits import each, has, mask_of, union
from sudoku_core.board.clues import Clue
from sudoku_core.errors import TimeLimitError
from sudoku_core.logic.geometry import NATIVE, of_all
from sudoku_core.logic.position import Claim, Finding, Position, Proof
from sudoku_core.logic.techniques.chains import length_surcharge, links_in
from sudoku_core.logic.techniques.rules import clues_in, least_loss, native_clues
from sudoku_core.solving import count_solutions
from sudoku_core.text import sentence
from sudoku_core.watching import check_in, for_at_most

Kind = IntEnum(
    "Kind",
    "NISHIO SIMPLE MULTIPLE DYNAMIC PLUS NESTED_SIMPLE NESTED_MULTIPLE NESTED_DYNAMIC NESTED_PLUS "
    "CLASH SHORT_RULES RULES RULES_PLUS NESTED_RULES",
    start=0,
)
"""What a branch may use. A multiple chain takes only links that the position has at the start."""

Why = IntEnum("Why", "SUPPOSED EXCLUDED LAST_OPTION BY_CLUE BY_PATTERN BY_CHAIN", start=0)

NONE = -1
# Tenths above the technique's own rating, before any for length.
_SURCHARGES = {Kind.NESTED_MULTIPLE: 5, Kind.NESTED_DYNAMIC: 10, Kind.NESTED_PLUS: 15}
# By kind: how many chains through the rules are compared for the shortest, the most empty cells
# of a sum over houses that they use, and their surcharge, whatever their length.
_RULE_KINDS = {
    Kind.CLASH: (8, 4, 0),
    Kind.SHORT_RULES: (16, 4, 0),
    Kind.RULES: (16, 6, 0),
    Kind.RULES_PLUS: (8, 6, 3),
    Kind.NESTED_RULES: (1, 6, 0),
}
# The limits of a variant or a large board, in statements: those that one search may make, which
# take a few seconds; the same for a hint; and those in the chain of a hint, a page or two.
_MOST_WORK, _MOST_HINT_WORK, _LONGEST_HINT = 150_000_000, 10_000_000, 300
_MOST_CLUES = 2048  # what the C chains have room for
_SECONDS = 5.0  # for one trial with no solution given, which on a variant may not end
_ROUNDS = {Kind.CLASH: 1, Kind.SHORT_RULES: 4, Kind.RULES: 1 << 20}
_IN_PYTHON = (Kind.NISHIO, Kind.MULTIPLE, Kind.DYNAMIC, *_ROUNDS)


def forcing_chain(
    kind: Kind, position: Position, starts: list[int] | None = None, is_hint: bool = False
) -> Iterator[Finding]:
    """Find the chains of one kind, or only those that refute one of some `starts`."""
    geo, (enough, most_empty, _) = position.geo, _RULE_KINDS.get(kind, (0, 0, 0))
    clues = _usable_clues(position, kind, most_empty) if kind in _RULE_KINDS else ()
    if kind in _RULE_KINDS and not clues:
        return iter(())
    if clues and starts is None:
        # Cells with few candidates come first, as they are nearest to giving a digit.
        starts = list(each(position.open & ~position.solution))
        starts.sort(key=lambda candidate: position.options[candidate % geo.area].bit_count())
    search = Search(position, kind, clues)
    if geo.is_ordinary:
        return _findings(search, search.conclusions(starts))
    found = search.conclusions(starts, enough, _MOST_HINT_WORK if is_hint else _MOST_WORK)
    return _findings(search, [own for own in found if not is_hint or own.size <= _LONGEST_HINT])


def multiple_chain(in_cell: bool, position: Position) -> Iterator[Finding]:
    """Find a conclusion that plain chains reach from each option of a cell, or else of a house."""
    search, found = _multiple(position)
    return _findings(search, [own for own in found if (own.choice < position.geo.area) == in_cell])


@lru_cache(maxsize=1)
def _multiple(position: Position) -> tuple[Search, list[Conclusion]]:
    search = Search(position, Kind.MULTIPLE)
    return search, search.conclusions()


def _usable_clues(position: Position, kind: Kind, most_empty: int) -> tuple[Clue, ...]:
    clues, empty = clues_in(position.geo), position.empty
    if kind >= Kind.RULES and not clues.chained:
        return ()  # With houses alone, the classic chains are on the scale.
    sums = [] if kind == Kind.CLASH else clues.house_sums + clues.equivalences
    short = (c for c in (*clues.area_sums, *sums) if (c.mask & empty).bit_count() <= most_empty)
    usable = (*clues.chained, *clues.leftovers, *short)
    return tuple(clue for clue in usable if clue.mask & empty)[:_MOST_CLUES]


def _findings(search: Search, found: list[Conclusion]) -> Iterator[Finding]:
    # As on the scale, a tie goes to two cases of a candidate, then of a cell, then of a house.
    def order(own: Conclusion) -> tuple[int, bool, bool, bool]:
        in_house = own.choice >= search.position.geo.area
        return own.size, own.pivot == NONE, own.choice == NONE, in_house

    for own in sorted(found, key=order):
        prove, target = partial(_prove, search, own), 1 << own.candidate
        surcharge = _SURCHARGES.get(search.kind, 0) + length_surcharge(own.size)
        surcharge = _RULE_KINDS[search.kind][2] if search.clues else surcharge
        change = (target, 0) if own.true else (0, target)
        yield Finding(*change, partial(prove, 0, search.position.open), surcharge, prove)


def _prove(search: Search, own: Conclusion, _: int, earlier: int) -> Proof:
    position, geo, say = search.position, search.position.geo, search.position.say
    teller = _Teller(search, earlier | position.placed)
    branches, conclusion = teller.tell(own)
    start = branches[0][0].candidates
    house, preamble = geo.box_of(start), "follow a supposition until it ends in a clash."
    ending = "see what the rules make of it" if search.clues else "follow what it forces"
    where = f"Try out a candidate in {say.house[house]}, and {ending}."
    if own.pivot != NONE:
        preamble = f"either {say.true(start)}, or it is not."
    elif own.choice != NONE:
        preamble = f"{say.confined(geo.choice(own.choice), position.open)}."
        where = f"Try each candidate of a cell in {say.house[house]}."
    if own.choice >= geo.area:
        house = (own.choice - geo.area) // geo.size
        where = f"Try each place for {geo.digit_of(start)} in {say.house[house]}."
    if teller.side_chains:
        preamble += " Some of its steps rest on side chains, which follow it."
    candidates = union(claim.candidates for claims in branches for claim in claims)
    proof = Proof(where, "", [house], candidates, teller.reads, teller.cells, links_in(branches))
    branches += teller.side_chains
    return proof._replace(preamble=preamble, branches=branches, conclusion=conclusion)


class _Teller:
    """Puts chains into words, working back from each conclusion to what it rests on.

    `reads` gathers the candidates of an `earlier` state that had to be gone before the chain began.
    """

    def __init__(self, search: Search, earlier: int) -> None:
        self._search, self._position, self._earlier = search, search.position, earlier
        self._geo, self._say = search.position.geo, search.position.say
        self.side_chains, self.reads, self.cells = list[list[Claim]](), 0, 0

    def tell(self, own: Conclusion) -> tuple[list[list[Claim]], str]:
        """Return the branches of a conclusion's proof, and its last sentence."""
        say, target, branches = self._say, 1 << own.candidate, []
        if own.choice == own.pivot == NONE:
            claims, clash = self._refutation(self._search.trail(own.candidate, not own.true))
            return [claims], f"{clash}, so the supposition is wrong."
        cases = [(own.pivot, True), (own.pivot, False)]
        if own.choice != NONE:
            options = self._read(own.choice) & self._position.open
            cases = [(option, True) for option in each(options)]
        for case in cases:
            *entries, last = self._search.trail(*case)
            if all(entry.candidate != last.candidate for entry in entries):  # It is no clash.
                entries.append(last)
            branches.append(self._claims(entries, *((target, 0) if own.true else (0, target))))
        return branches, f"In every case, {say.true(target) if own.true else say.false(target)}."

    def _read(self, number: int) -> int:
        """Return a choice, and note that the proof reads it."""
        self.reads |= (choice := self._geo.choice(number))
        return choice

    def _refutation(self, entries: list[Entry]) -> tuple[list[Claim], str]:
        last = entries[-1]
        if last.candidate == NONE:
            clue = self._search.clues[last.first]
            false = self._lost_for(clue, _false_among(entries[: last.time]), clue.span)
            clash = f"But {clue.gist}, and now there is no way to do that"
            return self._claims(entries[:-1], 0, false), clash
        single = next(e for e in entries if e.candidate == last.candidate and e.true)
        choice = self._read(single.first)
        claims = self._claims(entries, 0, choice & self._position.open)
        geo, say = self._geo, self._say
        if (house := geo.house_of_choice(choice)) is None:
            return claims, f"Now {say.cell[single.first]} has no candidate left"
        return claims, f"Now {geo.digit_of(choice)} has no place left in {say.house[house]}"

    def _claims(self, entries: list[Entry], true: int, false: int) -> list[Claim]:
        """Tell how a branch finds some candidates to be true, and some false."""
        geo, say, claims, linked = self._geo, self._say, [], false
        for (why, cause, second, time), run in groupby(reversed(entries), key=lambda e: e[2:]):
            wanted = true if why == Why.LAST_OPTION else false
            if why == Why.SUPPOSED or not (own := wanted & mask_of(e.candidate for e in run)):
                continue
            if why == Why.EXCLUDED:
                true |= 1 << cause
                # That a filled cell has no other digit goes without saying, but for a link.
                claims += self._exclusions(cause, own & (linked | ~geo.choice(cause % geo.area)))
            elif why == Why.LAST_OPTION:
                choice = self._read(cause)
                others = choice & self._position.open & ~own
                false, linked = false | others, linked | others
                claims.append(Claim(f"Then {say.forced(own, choice)}.", own, True, others))
            else:
                tell = self._side_chains if why == Why.BY_CHAIN else self._ruling
                told, parents = tell(entries[:time], Entry(0, False, why, cause, second), own)
                claims, false = claims + told, false | parents
        supposed, is_true = 1 << entries[0].candidate, entries[0].true
        return [Claim(say.supposing(supposed, is_true), supposed, is_true), *claims[::-1]]

    def _exclusions(self, cause: int, gone: int) -> list[Claim]:
        """Tell what a true candidate rules out, a house at a time and last first."""
        claims, own = [], 1 << cause
        for choice in (*self._geo.choices_of(cause), *(1 << other for other in each(gone))):
            if part := gone & choice:
                claims.append(Claim(self._say.excluded(own, part), part, False, own))
            gone &= ~choice
        return claims[::-1]

    def _ruling(self, known: list[Entry], by: Entry, gone: int) -> tuple[list[Claim], int]:
        """Tell how a clue or a pattern rules some candidates out, and from which lost ones."""
        geo, say, lost = self._geo, self._say, _false_among(known)
        if by.why == Why.BY_CLUE:
            clue = self._search.clues[by.first]
            cause, parents = clue.gist, self._lost_for(clue, lost, gone)
        else:
            choices = [self._read(number) for number in (by.first, by.second) if number != NONE]
            parents = lost & union(choices)
            if by.second == NONE:
                name, parents = "locked candidates", parents & ~of_all(geo.clashes, gone)
            elif by.first < geo.area:
                name = "a naked pair"
            else:
                name = "a hidden pair" if (by.first - by.second) % geo.size else "an X-wing"
            facts = (say.confined(own, self._position.open & ~parents) for own in choices)
            cause = f"now {', and '.join(facts)} ({name})"
        return [Claim(sentence(f"{cause}, so {say.lacking(gone)}"), gone, False)], parents

    def _lost_for(self, clue: Clue, lost: int, gone: int) -> int:
        before = self._earlier & ~self._position.state
        needed = least_loss(clue, self._earlier, before | lost, gone)
        self.reads |= needed & before
        self.cells |= clue.mask
        return needed & lost

    def _side_chains(self, known: list[Entry], by: Entry, gone: int) -> tuple[list[Claim], int]:
        """Do the same for candidates that chains of their own rule out."""
        outer, geo, say, lost = self._position, self._geo, self._say, _false_among(known)
        true = mask_of(entry.candidate for entry in known) & ~lost
        position = outer.with_open(outer.open & ~(true | lost), true)
        search = Search(position, Kind(by.first), self._search.clues)
        inner, claims = _Teller(search, self._earlier), []
        for candidate in each(gone):
            branches, ending = inner.tell(Conclusion(0, candidate, False, by.second))
            own = 1 << candidate
            opening = f"Side chain for the {geo.digit_of(own)} in {say.cell[candidate % geo.area]}."
            if by.second != NONE:
                opening += f" By then, {say.confined(geo.choice(by.second), position.open)}."
            branches[0][0] = branches[0][0]._replace(text=f"{opening} {branches[0][0].text}")
            ending = ending.replace("the supposition is wrong", say.false(own))
            branches[-1].append(Claim(ending, own, False))
            self.side_chains[:0] = branches
            claims.append(Claim(f"So {say.false(own)} (by a side chain).", own, False))
        self.reads |= inner.reads & ~outer.open
        return claims, inner.reads & lost


def _false_among(entries: Sequence[Entry]) -> int:
    return mask_of(entry.candidate for entry in entries if not entry.true)


def trial_and_error(position: Position) -> Iterator[Finding]:
    """Find the digits of a cell that leave no way to finish, in cells with few digits first."""
    for cell in [cell for count in position.geo.digits for cell in position.cells_with(count)]:
        options = position.within(1 << cell)
        if not (left := options & (position.solution or _workable(position, cell))):
            return
        if failed := options ^ left:
            prove = partial(_prove_trial, position, cell, failed)
            yield Finding(left, 0, prove) if left.bit_count() == 1 else Finding(0, failed, prove)


def _workable(position: Position, cell: int) -> int:
    grid, (row, col) = position.to_grid(), divmod(cell, position.geo.size)
    with for_at_most(_SECONDS):
        check_in()  # A short search never reports.
        tries = ((digit, grid.place(row, col, digit)) for digit in each(position.options[cell]))
        digits = mask_of(digit for digit, own in tries if count_solutions(own, limit=1))
        return position.geo.across(digits, 1 << cell)
    raise TimeLimitError("trial and error found no step in time; pass the puzzle's solution")


def _prove_trial(position: Position, cell: int, failed: int) -> Proof:
    geo, say = position.geo, position.say
    choice, box = geo.choice(cell), geo.box_of(failed)
    where = "The program finds no pattern here. Pick a cell with few candidates in "
    reason = (
        "this is a search, not a pattern that you could spot. With "
        f"{say.digits(geo.digits_of(failed), 'or')} in {say.cell[cell]}, every way of filling the "
        "rest of the grid ends in a clash."
    )
    return Proof(f"{where}{say.house[box]}.", reason, [box], choice & position.open, choice)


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
