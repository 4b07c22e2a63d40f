"""The searches of forcing chains: suppositions that fail, and ones that all agree."""

from __future__ import annotations

from functools import lru_cache
from itertools import chain, zip_longest

from sudoku_core.logic.bits import each, first, has
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.masks.geometry import Geometry
from sudoku_core.logic.masks.tally import Tally
from sudoku_core.logic.masks.twins import twinned
from sudoku_core.logic.searches.supposing import Supposition, unmet_needs

Verdict = tuple[int, int, int, bool]
"""A proof's number of statements, the need it turns on, a candidate, and whether that is true."""

_DEAD_ENDS_TRIED = 3  # of those that a supposition meets at once, for the shortest proof


@twinned
def refutations(marks: Marks, one_digit: bool) -> list[Verdict]:
    """Return the candidates whose truth or falsehood forces singles until a need is left empty."""
    if not one_digit:
        return _refutations(marks, unmet_needs(marks))
    geo = marks.geo
    planes = (geo.at(digit, marks.places[digit]) for digit in geo.digits)
    return [verdict for plane in planes for verdict in _refutations_in(geo, plane)]


@lru_cache(maxsize=64)
def _refutations_in(geo: Geometry, plane: int) -> list[Verdict]:
    marks = Marks(geo, plane, 0)
    return _refutations(marks, unmet_needs(marks, cells=False))


def _refutations(marks: Marks, unmet: dict[Tally, int]) -> list[Verdict]:
    found, harmless, refuted = [], 0, 0
    for candidate in each(marks.open):
        if has(harmless, candidate):
            continue
        supposed = Supposition(marks, true=1 << candidate).follow_singles(unmet)
        if supposed.dead_ends:
            found.append((*_shortest_clash(supposed), candidate, False))
            refuted |= 1 << candidate
        else:
            # What it forced can force no more than it did itself.
            harmless |= sum(supposed.true)
    for candidate in each(marks.open & ~refuted):
        # Its falsehood can only clash if each of its rivals does, as each makes it false.
        if not marks.geo.clashes[candidate] & marks.open & ~refuted:
            supposed = Supposition(marks, false=1 << candidate).follow_singles(unmet)
            if supposed.dead_ends:
                found.append((*_shortest_clash(supposed), candidate, True))
    return found


def _shortest_clash(supposed: Supposition) -> tuple[int, int]:
    needs = supposed.dead_ends[:_DEAD_ENDS_TRIED]
    return min((_clash_size(supposed, need), need) for need in needs)


def _clash_size(supposed: Supposition, need: int) -> int:
    """Count as the scale does: the proof that the need's last candidate is true, and is false."""
    last = 1 << first(need & supposed.false[-1])
    others = (need & supposed.marks.open) ^ last
    return supposed.trace(false=others).size + 1 + supposed.trace(false=last).size


@twinned
def agreements(marks: Marks, in_cells: bool) -> list[Verdict]:
    """Return what plain chains prove from each option of a cell's need, or else of a house's."""
    chains, found = _chains_from(marks), []
    # Every candidate's first need, which is its cell's, then every one's second, and so on.
    tiers = list(zip_longest(*(marks.geo.needs_of[c] for c in chains), fillvalue=0))
    needs = dict.fromkeys(chain.from_iterable(tiers[:1] if in_cells else tiers[1:]))
    for options, need in {need & marks.open: need for need in needs}.items():
        if options.bit_count() < 3:  # With two options, this is an alternating chain.
            continue
        cases = [chains[candidate] for candidate in each(options)]
        # A chain of n rounds has 2n + 1 statements, and one more if it ends in a falsehood.
        if agreed := _soonest([case.true for case in cases]):
            rounds, candidate = agreed
            found.append((2 * rounds + len(cases), need, candidate, True))
        if agreed := _soonest([case.false for case in cases]):
            rounds, candidate = agreed
            found.append((2 * rounds + 2 * len(cases), need, candidate, False))
    return found


@lru_cache(maxsize=1)
def _chains_from(marks: Marks) -> dict[int, Supposition]:
    return {c: Supposition(marks, true=1 << c).follow_links() for c in each(marks.open)}


def _soonest(cases: list[list[int]]) -> tuple[int, int] | None:
    """Return the fewest rounds in all in which every case reaches one candidate, and which."""
    common = -1
    for rounds in cases:
        common &= sum(rounds)
    return min(
        ((sum(_round_of(c, rounds) for rounds in cases), c) for c in each(common)), default=None
    )


def _round_of(candidate: int, rounds: list[int]) -> int:
    return next(number for number, reached in enumerate(rounds) if has(reached, candidate))
