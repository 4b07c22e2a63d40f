"""Forcing chains: suppose something, and follow the singles that it forces.

Either the supposition ends in a clash (Nishio with one digit, a dynamic chain with all), or every
option of a cell or a house leads to the same conclusion.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from sudoku_core.logic.geometry import Geometry, each, first
from sudoku_core.logic.links import length_surcharge
from sudoku_core.logic.marks import Claim, Finding, Marks, Proof, Story
from sudoku_core.logic.supposing import Supposition, Trace, unmet_needs


class _Sized(NamedTuple):
    size: int  # statements in the proof
    finding: Finding


def nishio(marks: Marks) -> Iterator[Finding]:
    """Find a place for a digit that leaves the same digit no place in some house."""
    geo = marks.geo
    planes = (geo.at(digit, marks.places[digit]) for digit in geo.digits)
    return _shortest_first([found for plane in planes for found in _nishio(geo, plane)])


def dynamic_chain(marks: Marks) -> Iterator[Finding]:
    """Find a candidate whose truth, or falsehood, forces singles until they clash."""
    return _shortest_first(_refutations(marks, unmet_needs(marks)))


def cell_chains(marks: Marks) -> Iterator[Finding]:
    """Find a conclusion that a chain reaches from each candidate of a cell."""
    return _shortest_first(_agreements(marks, kinds=[0]))


def region_chains(marks: Marks) -> Iterator[Finding]:
    """Find a conclusion that a chain reaches from each place of a digit in a house."""
    return _shortest_first(_agreements(marks, kinds=[1, 2, 3]))


def _shortest_first(found: list[_Sized]) -> Iterator[Finding]:
    for size, finding in sorted(found, key=lambda entry: entry.size):
        yield finding._replace(surcharge=length_surcharge(size))


@lru_cache(maxsize=64)
def _nishio(geo: Geometry, plane: int) -> list[_Sized]:
    marks = Marks(geo, plane, 0)
    return _refutations(marks, unmet_needs(marks, cells=False))


def _refutations(marks: Marks, unmet: dict[int, int]) -> list[_Sized]:
    found, harmless = [], 0
    for candidate in each(marks.open):
        own = 1 << candidate
        if own & harmless:
            continue
        supposed = Supposition(marks, true=own).follow_singles(unmet)
        if supposed.dead_ends:
            found.append(_refutation(supposed))
        else:
            # What it forced can force no more than it did itself.
            harmless |= sum(supposed.true)
    refuted = sum([entry.finding.remove for entry in found])
    for candidate in each(marks.open & ~refuted):
        # Its falsehood can only clash if each of its rivals does, as each makes it false.
        if not marks.geo.rivals[candidate] & marks.open & ~refuted:
            supposed = Supposition(marks, false=1 << candidate).follow_singles(unmet)
            if supposed.dead_ends:
                found.append(_refutation(supposed))
    return found


def _refutation(supposed: Supposition) -> _Sized:
    size, need = min((_clash_size(supposed, need), need) for need in supposed.dead_ends[:3])
    prove = partial(_prove_refutation, supposed, need)
    if supposed.true[0]:
        return _Sized(size, Finding(0, supposed.true[0], prove))
    return _Sized(size, Finding(supposed.false[0], 0, prove))


def _clash_size(supposed: Supposition, need: int) -> int:
    """Count as the scale does: the proof that the need's last candidate is true, and is false."""
    last = 1 << first(need & supposed.false[-1])
    others = need & supposed.marks.open ^ last
    return supposed.trace(false=others).size + 1 + supposed.trace(false=last).size


@lru_cache(maxsize=1)
def _chains_from(marks: Marks) -> dict[int, Supposition]:
    return {c: Supposition(marks, true=1 << c).follow_links() for c in each(marks.open)}


def _agreements(marks: Marks, kinds: Sequence[int]) -> list[_Sized]:
    chains, found = _chains_from(marks), []
    needs = (marks.geo.needs_of[candidate][kind] for kind in kinds for candidate in chains)
    for options, need in {need & marks.open: need for need in needs}.items():
        if options.bit_count() < 3:  # With two options, this is an alternating chain.
            continue
        cases = [chains[candidate] for candidate in each(options)]
        # A chain of n rounds has 2n + 1 statements, and one more if it ends in a falsehood.
        if agreed := _soonest([case.true for case in cases]):
            rounds, true = agreed
            prove = partial(_prove_agreement, need, cases, true, 0)
            found.append(_Sized(2 * rounds + len(cases), Finding(true, 0, prove)))
        if agreed := _soonest([case.false for case in cases]):
            rounds, false = agreed
            prove = partial(_prove_agreement, need, cases, 0, false)
            found.append(_Sized(2 * rounds + 2 * len(cases), Finding(0, false, prove)))
    return found


def _soonest(cases: list[list[int]]) -> tuple[int, int] | None:
    """Return the fewest rounds in all in which every case reaches one candidate, and which."""
    common = -1
    for rounds in cases:
        common &= sum(rounds)
    return min(
        (
            (sum(_round_of(1 << candidate, rounds) for rounds in cases), 1 << candidate)
            for candidate in each(common)
        ),
        default=None,
    )


def _round_of(candidate: int, rounds: list[int]) -> int:
    return next(number for number, reached in enumerate(rounds) if reached & candidate)


def _prove_refutation(supposed: Supposition, need: int) -> Proof:
    marks = supposed.marks
    geo, say = marks.geo, marks.say
    trace = supposed.trace(false=need & marks.open)
    start = supposed.true[0] or supposed.false[0]
    premise = say.true(start) if supposed.true[0] else say.false(start)
    house = geo.house_of_need(need)
    if house is None:
        clash = f"{say.cells(geo.cells_of(need))} has no candidate left"
    else:
        clash = f"{say.digits(geo.digits_of(need))} has no place left in {say.house(house)}"
    box = geo.houses_of[first(geo.cells_of(start))][2]
    claims = _claims(supposed, trace)
    conclusion = f"Now {clash}, so the supposition is wrong."
    return Proof(
        f"Try out a candidate in {say.house(box)}, and follow what it forces.",
        f"suppose {premise}.{_story(marks, trace)} {conclusion}",
        [box] if house is None else [box, house],
        trace.true | trace.false,
        links=_links(claims),
        story=Story("follow a supposition until it ends in a clash.", [claims], conclusion),
    )


def _prove_agreement(need: int, cases: list[Supposition], true: int, false: int) -> Proof:
    marks = cases[0].marks
    geo, say = marks.geo, marks.say
    options, house = need & marks.open, geo.house_of_need(need)
    cells, digits = geo.cells_of(options), geo.digits_of(options)
    if house is None:
        house = geo.houses_of[first(cells)][2]
        where = f"Try each candidate of a cell in {say.house(house)}."
        story = f"{say.cells(cells)} is {say.digits(digits, 'or')}."
    else:
        where = f"Try each place for {say.digits(digits)} in {say.house(house)}."
        story = f"in {say.house(house)}, {say.digits(digits)} goes in {say.cells(cells, 'or')}."
    outcome = say.true(true) if true else say.false(false)
    candidates, preamble, branches = 0, story, []
    for case in cases:
        trace = case.trace(true, false)
        story += f" Suppose {say.true(case.true[0])}.{_story(marks, trace)}"
        story += f" {'So' if trace.forced else 'Then'} {outcome}." if false else ""
        candidates |= trace.true | trace.false
        branches.append(_claims(case, trace))
    conclusion = f"In every case, {outcome}."
    return Proof(
        where,
        f"{story} {conclusion}",
        [house],
        candidates,
        links=[link for claims in branches for link in _links(claims)],
        story=Story(preamble, branches, conclusion),
    )


def _story(marks: Marks, trace: Trace) -> str:
    say = marks.say
    forced = [f"{say.true(1 << c)} ({say.last_of(need)})" for c, need in reversed(trace.forced)]
    return f" Then {'; then '.join(forced)}." if forced else ""


def _claims(supposed: Supposition, trace: Trace) -> list[Claim]:
    """Return a trace a link at a time, in the order of its story."""
    marks = supposed.marks
    say, rivals, needs = marks.say, marks.geo.rivals, dict(trace.forced)
    start, is_true = supposed.true[0] or supposed.false[0], bool(supposed.true[0])
    claims = [Claim(say.supposing(start, is_true), start, is_true)]
    for true, false in zip(supposed.true, supposed.false, strict=True):
        for candidate in each(true & trace.true):
            if need := needs.get(candidate):
                own = 1 << candidate
                text = f"Then {say.true(own)} ({say.last_of(need)})."
                claims.append(Claim(text, own, True, need & marks.open & ~own))
        for candidate in each(false & trace.false):
            if causes := rivals[candidate] & true & trace.true:
                cause, own = 1 << first(causes), 1 << candidate
                claims.append(Claim(say.excluded(cause, own), own, False, cause))
    return claims


def _links(claims: list[Claim]) -> list[tuple[int, int, bool]]:
    return [(claim.cause, claim.candidates, claim.true) for claim in claims if claim.cause]
