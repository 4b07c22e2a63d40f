"""Forcing chains: suppose something, and follow the singles that it forces.

Either the supposition ends in a clash (Nishio with one digit, a dynamic chain with all), or every
option of a cell or a house leads to the same conclusion.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from operator import itemgetter

from sudoku_core.logic.bits import each, first
from sudoku_core.logic.marks import Claim, Finding, Marks, Proof, Story
from sudoku_core.logic.searches.supposing import Supposition, Trace, unmet_needs
from sudoku_core.logic.searches.verdicts import agreements, refutations
from sudoku_core.logic.techniques.links import length_surcharge


def nishio(marks: Marks) -> Iterator[Finding]:
    """Find a place for a digit that leaves the same digit no place in some house."""
    return _refuted(marks, one_digit=True)


def dynamic_chain(marks: Marks) -> Iterator[Finding]:
    """Find a candidate whose truth, or falsehood, forces singles until they clash."""
    return _refuted(marks, one_digit=False)


def cell_chains(marks: Marks) -> Iterator[Finding]:
    """Find a conclusion that a chain reaches from each candidate of a cell."""
    return _agreed(marks, in_cells=True)


def region_chains(marks: Marks) -> Iterator[Finding]:
    """Find a conclusion that a chain reaches from each place of a digit in a house."""
    return _agreed(marks, in_cells=False)


def _refuted(marks: Marks, one_digit: bool) -> Iterator[Finding]:
    for size, need, candidate, is_true in sorted(refutations(marks, one_digit), key=itemgetter(0)):
        place, remove = (1 << candidate, 0) if is_true else (0, 1 << candidate)
        prove = partial(_prove_refutation, marks, one_digit, need, place, remove)
        yield Finding(place, remove, prove, length_surcharge(size))


def _agreed(marks: Marks, in_cells: bool) -> Iterator[Finding]:
    for size, need, candidate, is_true in sorted(agreements(marks, in_cells), key=itemgetter(0)):
        place, remove = (1 << candidate, 0) if is_true else (0, 1 << candidate)
        prove = partial(_prove_agreement, marks, need, place, remove)
        yield Finding(place, remove, prove, length_surcharge(size))


def _prove_refutation(marks: Marks, one_digit: bool, need: int, place: int, remove: int) -> Proof:
    geo, say, start = marks.geo, marks.say, place | remove
    if one_digit:
        marks = Marks(geo, marks.open & geo.across(geo.digits_of(start), geo.all_cells), 0)
    supposed = Supposition(marks, true=remove, false=place)
    trace = supposed.follow_singles(unmet_needs(marks, cells=not one_digit)).trace(
        false=need & marks.open
    )
    premise = say.true(start) if remove else say.false(start)
    house = geo.house_of_need(need)
    box = geo.box_of(first(geo.cells_of(start)))
    claims = _claims(supposed, trace)
    conclusion = f"Now {say.emptied(need)}, so the supposition is wrong."
    return Proof(
        f"Try out a candidate in {say.house(box)}, and follow what it forces.",
        f"suppose {premise}.{_story(marks, trace)} {conclusion}",
        [box] if house is None else [box, house],
        trace.true | trace.false,
        links=links_of(claims),
        story=Story("follow a supposition until it ends in a clash.", [claims], conclusion),
    )


def _prove_agreement(marks: Marks, need: int, true: int, false: int) -> Proof:
    geo, say = marks.geo, marks.say
    options, house = need & marks.open, geo.house_of_need(need)
    cells, digits = geo.cells_of(options), geo.digits_of(options)
    if house is None:
        house = geo.box_of(first(cells))
        where = f"Try each candidate of a cell in {say.house(house)}."
        story = f"{say.cells(cells)} is {say.digits(digits, 'or')}."
    else:
        where = f"Try each place for {say.digits(digits)} in {say.house(house)}."
        story = f"in {say.house(house)}, {say.digits(digits)} goes in {say.cells(cells, 'or')}."
    outcome = say.true(true) if true else say.false(false)
    candidates, preamble, branches = 0, story, []
    for option in each(options):
        case = Supposition(marks, true=1 << option).follow_links()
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
        links=[link for claims in branches for link in links_of(claims)],
        story=Story(preamble, branches, conclusion),
    )


def _story(marks: Marks, trace: Trace) -> str:
    say = marks.say
    forced = [f"{say.true(1 << c)} ({say.last_of(need)})" for c, need in reversed(trace.forced)]
    return f" Then {'; then '.join(forced)}." if forced else ""


def round_claims(supposed: Supposition, trace: Trace, round_: int) -> list[Claim]:
    """Return what one round adds to a trace, a link at a time."""
    marks, true, needs = supposed.marks, supposed.true[round_] & trace.true, dict(trace.forced)
    say, claims = marks.say, []
    if not round_:
        start = true or supposed.false[0]
        claims.append(Claim(say.supposing(start, bool(true)), start, bool(true)))
    for candidate in each(true):
        if need := needs.get(candidate):
            own = 1 << candidate
            text = f"Then {say.true(own)} ({say.last_of(need)})."
            claims.append(Claim(text, own, True, need & marks.open & ~own))
    for candidate in each(supposed.false[round_] & trace.false):
        if causes := marks.geo.clashes[candidate] & true:
            cause, own = 1 << first(causes), 1 << candidate
            claims.append(Claim(say.excluded(cause, own), own, False, cause))
    return claims


def _claims(supposed: Supposition, trace: Trace) -> list[Claim]:
    rounds = range(len(supposed.true))
    return [claim for round_ in rounds for claim in round_claims(supposed, trace, round_)]


def links_of(claims: list[Claim]) -> list[tuple[int, int, bool]]:
    """Return the arrows of a branch."""
    return [(claim.cause, claim.candidates, claim.true) for claim in claims if claim.cause]
