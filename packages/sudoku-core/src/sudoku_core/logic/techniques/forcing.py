"""Forcing chains: a supposition that ends in a clash, or cases that all lead to one conclusion.

A chain is told with all that it relies on, and nothing else. Past the last chain lies trial and
error.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby
from typing import TYPE_CHECKING

from sudoku_core.board.bits import each, mask_of, union
from sudoku_core.errors import TimeLimitError
from sudoku_core.logic.clues import chained, clues_in, least_loss
from sudoku_core.logic.geometry import ruled_out_by_each
from sudoku_core.logic.position import Claim, Finding, Position, Proof, Story
from sudoku_core.logic.techniques.chains import length_surcharge
from sudoku_core.logic.techniques.suppositions import (
    NONE,
    Conclusion,
    Entry,
    Kind,
    Why,
    conclusions,
    trail,
)
from sudoku_core.solving import count_solutions
from sudoku_core.text import sentence
from sudoku_core.watching import check_in, for_at_most

if TYPE_CHECKING:
    from sudoku_core.board.clues import Clue

# Tenths above the technique's own rating, before any for length.
_SURCHARGES = {Kind.NESTED_MULTIPLE: 5, Kind.NESTED_DYNAMIC: 10, Kind.NESTED_PLUS: 15}
_RULE_SURCHARGES = {Kind.RULES_PLUS: 3}
# By kind: how many chains through the rules are compared for the shortest, and the most empty cells
# of a sum over houses that they use.
_RULE_LIMITS = {
    Kind.CLASH: (8, 4),
    Kind.SHORT_RULES: (16, 4),
    Kind.RULES: (16, 6),
    Kind.RULES_PLUS: (8, 6),
    Kind.NESTED_RULES: (1, 6),
}
# Statements in one search for a nested chain: a few seconds. A classic 9x9 has no limit.
_MOST_WORK = 150_000_000
_SECONDS = 5.0  # for one trial with no solution given, which on a variant may not end


def forcing_chain(
    kind: Kind, position: Position, starts: list[int] | None = None
) -> Iterator[Finding]:
    """Find the chains of one kind, or only those that refute one of some `starts`."""
    geo = position.geo
    if kind not in _RULE_LIMITS:
        limit = {} if geo.is_ordinary else {"most_work": _MOST_WORK}
        return _findings(position, kind, (), conclusions(position, kind, (), starts, **limit))
    enough, most_empty = _RULE_LIMITS[kind]
    if not (clues := _usable_clues(position, kind, most_empty)):
        return iter(())
    if starts is None:
        # Cells with few candidates come first, as they are nearest to giving a digit.
        starts = sorted(
            each(position.open & ~position.solution),
            key=lambda candidate: position.options[candidate % geo.area].bit_count(),
        )
    found = conclusions(position, kind, clues, starts, enough, _MOST_WORK)
    return _findings(position, kind, clues, found)


def multiple_chain(in_cell: bool, position: Position) -> Iterator[Finding]:
    """Find a conclusion that plain chains reach from each option of a cell, or else of a house."""
    found = [own for own in _multiple(position) if (own.choice < position.geo.area) == in_cell]
    return _findings(position, Kind.MULTIPLE, (), found)


@lru_cache(maxsize=1)
def _multiple(position: Position) -> list[Conclusion]:
    return conclusions(position, Kind.MULTIPLE)


def _usable_clues(position: Position, kind: Kind, most_empty: int) -> tuple[Clue, ...]:
    clues, empty = clues_in(position.geo), position.empty
    if kind >= Kind.RULES and not chained(clues.written):
        return ()  # With houses alone, the classic chains are on the scale.
    sums: list[Clue] = [*clues.area_sums]
    if kind != Kind.CLASH:
        sums += clues.house_sums + clues.equivalences
    short = (clue for clue in sums if (clue.mask & empty).bit_count() <= most_empty)
    return chained(c for c in (*clues.written, *clues.leftovers, *short) if c.mask & empty)


def _findings(
    position: Position, kind: Kind, clues: tuple[Clue, ...], found: list[Conclusion]
) -> Iterator[Finding]:
    # As on the scale, a tie goes to two cases of a candidate, then of a cell, then of a house.
    def order(own: Conclusion) -> tuple[int, bool, bool, bool]:
        return own.size, own.pivot == NONE, own.choice == NONE, own.choice >= position.geo.area

    for own in sorted(found, key=order):
        prove = partial(_prove, position, kind, clues, own)
        surcharge = _SURCHARGES.get(kind, 0) + length_surcharge(own.size)
        yield Finding(
            own.true << own.candidate,
            (not own.true) << own.candidate,
            partial(prove, 0, position.open),
            _RULE_SURCHARGES.get(kind, 0) if clues else surcharge,
            prove,
        )


def _prove(
    position: Position, kind: Kind, clues: tuple[Clue, ...], own: Conclusion, _: int, before: int
) -> Proof:
    geo, say = position.geo, position.say
    teller = _Teller(position, kind, clues, before | position.placed, [])
    branches, conclusion = teller.tell(own)
    start = own.candidate if own.pivot == NONE else own.pivot
    house = geo.box_of(start % geo.area)
    if own.choice != NONE:
        choice = geo.choice(own.choice)
        preamble = f"{say.confined(choice, choice & position.open)}."
        house = (
            geo.box_of(own.choice) if own.choice < geo.area else geo.house_of_choice(choice) or 0
        )
        where = f"Try each candidate of a cell in {say.house(house)}."
        if own.choice >= geo.area:
            where = f"Try each place for {say.digits(geo.digits_of(choice))} in {say.house(house)}."
    else:
        ending = "see what the rules make of it" if clues else "follow what it forces"
        where = f"Try out a candidate in {say.house(house)}, and {ending}."
        preamble = "follow a supposition until it ends in a clash."
        if own.pivot != NONE:
            preamble = f"either {say.true(1 << start)}, or it is not."
    claims = [claim for branch in branches for claim in branch]
    if teller.side_chains:
        preamble += " Some of its steps rest on side chains, which follow it."
    return Proof(
        where,
        "",
        [house],
        union(claim.candidates for claim in claims),
        teller.cells,
        [(claim.cause, claim.candidates, claim.true) for claim in claims if claim.cause],
        Story(preamble, [*branches, *teller.side_chains], conclusion),
        reads=teller.reads,
    )


class _Teller:
    """Puts chains into words, working back from each conclusion to what it rests on.

    `reads` gathers the candidates of an `earlier` state that had to be gone before the chain began.
    """

    def __init__(
        self,
        position: Position,
        kind: int,
        clues: tuple[Clue, ...],
        earlier: int,
        side_chains: list[list[Claim]],
    ) -> None:
        self._position, self._kind, self._clues, self._earlier = position, kind, clues, earlier
        self.side_chains, self.reads, self.cells = side_chains, 0, 0

    def tell(self, own: Conclusion) -> tuple[list[list[Claim]], str]:
        """Return the branches of a conclusion's proof, and its last sentence."""
        geo, say, target = self._position.geo, self._position.say, 1 << own.candidate
        follow = partial(trail, self._position, self._kind, self._clues)
        if own.choice == own.pivot == NONE:
            claims, clash = self._refutation(follow(own.candidate, not own.true))
            return [claims], f"{clash}, so the supposition is wrong."
        cases = [(own.pivot, True), (own.pivot, False)]
        if own.choice != NONE:
            self.reads |= geo.choice(own.choice)
            cases = [(c, True) for c in each(geo.choice(own.choice) & self._position.open)]
        goal = (target, 0) if own.true else (0, target)
        branches = [self._claims(_before_clash(follow(*case)), *goal) for case in cases]
        return branches, f"In every case, {say.true(target) if own.true else say.false(target)}."

    def _refutation(self, entries: list[Entry]) -> tuple[list[Claim], str]:
        position, last = self._position, entries[-1]
        if last.candidate == NONE:
            clue = self._clues[last.first]
            false = self._lost_for(clue, _false_among(entries[: last.time]), clue.span)
            clash = f"But {clue.gist}, and now there is no way to do that"
            return self._claims(entries[:-1], 0, false), clash
        single = next(e for e in entries if e.candidate == last.candidate and e.true)
        choice = position.geo.choice(single.first)
        self.reads |= choice
        claims = self._claims(entries, 0, choice & position.open)
        return claims, f"Now {position.say.emptied(choice)}"

    def _claims(self, entries: list[Entry], true: int, false: int) -> list[Claim]:
        geo, say, open_ = self._position.geo, self._position.say, self._position.open
        start, claims, linked = entries[0], [], false
        for (why, cause, second, time), run in groupby(reversed(entries), key=lambda e: e[2:]):
            wanted = true if why == Why.LAST_OPTION else false
            if not (own := wanted & mask_of(entry.candidate for entry in run)):
                continue
            if why == Why.EXCLUDED:
                true |= 1 << cause
                # That a filled cell has no other digit goes without saying, but for a link.
                claims += self._exclusions(cause, own & (linked | ~geo.choice(cause % geo.area)))
            elif why == Why.LAST_OPTION:
                self.reads |= (choice := geo.choice(cause))
                others = choice & open_ & ~own
                false, linked = false | others, linked | others
                claims.append(
                    Claim(f"Then {say.true(own)} ({say.last_of(choice)}).", own, True, others)
                )
            elif why != Why.SUPPOSED:
                told, parents = self._ruling(
                    entries[:time], Entry(0, False, why, cause, second), own
                )
                claims += told
                false |= parents
        supposed = 1 << start.candidate
        return [Claim(say.supposing(supposed, start.true), supposed, start.true), *claims[::-1]]

    def _exclusions(self, cause: int, gone: int) -> list[Claim]:
        """Tell what a true candidate rules out, a house at a time and last first."""
        parts = []
        for choice in self._position.geo.choices_of[cause]:
            parts.append(gone & choice)
            gone &= ~choice
        parts += [1 << candidate for candidate in each(gone)]
        say, own = self._position.say, 1 << cause
        return [Claim(say.excluded(own, part), part, False, own) for part in parts[::-1] if part]

    def _ruling(self, known: list[Entry], by: Entry, gone: int) -> tuple[list[Claim], int]:
        """Tell how a clue, a pattern or side chains rule some candidates out, and from which."""
        geo, say, lost = self._position.geo, self._position.say, _false_among(known)
        if by.why == Why.BY_CHAIN:
            return self._side_chains(known, by, gone)
        if by.why == Why.BY_CLUE:
            clue = self._clues[by.first]
            cause, parents = clue.gist, self._lost_for(clue, lost, gone)
        else:
            choices = [geo.choice(number) for number in (by.first, by.second) if number != NONE]
            self.reads |= union(choices)
            parents = lost & union(choices)
            if len(choices) == 1:
                parents &= ~ruled_out_by_each(geo.clashes, gone)
            left = self._position.open & ~parents
            cause = "now " + ", and ".join(say.confined(own, own & left) for own in choices)
            cause += f" ({self._pattern_name(by)})"
        return [Claim(sentence(f"{cause}, so {say.lacking(gone)}"), gone, False)], parents

    def _pattern_name(self, by: Entry) -> str:
        geo = self._position.geo
        if by.second == NONE:
            return "locked candidates"
        if by.first < geo.area:
            return "a naked pair"
        return "a hidden pair" if (by.first - by.second) % geo.size else "an X-wing"

    def _lost_for(self, clue: Clue, lost: int, gone: int) -> int:
        position = self._position
        before = self._earlier & ~(position.open | position.placed)
        needed = least_loss(clue, self._earlier, before | lost, gone)
        self.reads |= needed & before
        self.cells |= clue.mask
        return needed & lost

    def _side_chains(self, known: list[Entry], by: Entry, gone: int) -> tuple[list[Claim], int]:
        outer, say, lost = self._position, self._position.say, _false_among(known)
        true = mask_of(entry.candidate for entry in known) & ~lost
        position = Position(outer.geo, outer.open & ~(true | lost), outer.placed | true)
        inner, claims = _Teller(position, by.first, self._clues, self._earlier, []), []
        for candidate in each(gone):
            branches, ending = inner.tell(Conclusion(0, candidate, False, by.second, NONE))
            own, (digit, cell) = 1 << candidate, outer.geo.split(candidate)
            opening = f"Side chain for the {digit} in {say.cell(cell)}."
            if by.second != NONE:
                choice = outer.geo.choice(by.second)
                opening += f" By then, {say.confined(choice, choice & position.open)}."
            branches[0][0] = branches[0][0]._replace(text=f"{opening} {branches[0][0].text}")
            ending = ending.replace("the supposition is wrong", say.false(own))
            branches[-1].append(Claim(ending, own, False))
            self.side_chains[:0] = branches
            claims.append(Claim(f"So {say.false(own)} (by a side chain).", own, False))
        self.reads |= inner.reads & ~outer.open
        return claims, inner.reads & lost


def _false_among(entries: Sequence[Entry]) -> int:
    return mask_of(entry.candidate for entry in entries if not entry.true)


def _before_clash(entries: list[Entry]) -> list[Entry]:
    clashes = any(entry.candidate == entries[-1].candidate for entry in entries[:-1])
    return entries[:-1] if clashes else entries


def trial_and_error(position: Position) -> Iterator[Finding]:
    """Find the digits of a cell that leave no way to finish, in cells with few digits first."""
    geo, options = position.geo, position.options
    for cell in sorted(each(geo.cells_of(position.open)), key=lambda c: options[c].bit_count()):
        failed = _failing(position, cell)
        left = options[cell] & ~failed
        if not left:
            return
        prove = partial(_prove_trial, position, cell, failed)
        if failed and left.bit_count() == 1:
            yield Finding(geo.across(left, 1 << cell), 0, prove)
        elif failed:
            yield Finding(0, geo.across(failed, 1 << cell), prove)


def _failing(position: Position, cell: int) -> int:
    geo, options = position.geo, position.options[cell]
    if position.solution:
        return options & ~geo.digits_of(position.solution & geo.choice(cell))
    grid, (row, col) = position.to_grid(), divmod(cell, geo.size)
    with for_at_most(_SECONDS):
        check_in()  # A short search never reports.
        tries = ((digit, grid.place(row, col, digit)) for digit in each(options))
        return mask_of(digit for digit, own in tries if not count_solutions(own, limit=1))
    raise TimeLimitError(
        "trial and error found no step in time; pass the puzzle's solution, which saves the search"
    )


def _prove_trial(position: Position, cell: int, failed: int) -> Proof:
    geo, say = position.geo, position.say
    return Proof(
        "The program finds no pattern here. Pick a cell with few candidates in "
        f"{say.box_of(1 << cell)}.",
        f"this is a search, not a pattern that you could spot. With {say.digits(failed, 'or')} in "
        f"{say.cell(cell)}, every way of filling the rest of the grid ends in a clash.",
        [geo.box_of(cell)],
        geo.across(position.options[cell], 1 << cell),
        reads=geo.choice(cell),
    )
