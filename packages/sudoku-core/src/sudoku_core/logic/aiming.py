"""Steps that aim at the next digit, for a variant with clues.

Clues offer many eliminations, and few of them matter. So the solve looks ahead to the next digit,
takes the one with the shortest reason, and works back to the eliminations which that reason reads.
What a clue plainly allows is cited in the reason, and is never a step of its own.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice, takewhile
from math import inf
from typing import NamedTuple

from sudoku_core.logic.catalogue import METHODS
from sudoku_core.logic.clues import narrowed, widened
from sudoku_core.logic.levels import CEILINGS
from sudoku_core.logic.position import Position, Proof
from sudoku_core.logic.solves import Deduction, Solve

PLAIN = [
    method for method in METHODS if method.technique.name in ("cage-combinations", "rule-limits")
]
"""The methods that find what a clue plainly rules out."""

_MOST_COMPARED = 30  # digits that could be placed
# How many steps above `hard` are looked past in the hope of a digit, and up to which rating. A
# player waits for a hint, and its searches are slower.
_LOOKAHEAD, _HINT_LOOKAHEAD = (12, 9.5), (4, 6.8)
_MOST_JOINED = 3  # parts in one step, unless all are easy
_WORDS_A_POINT = 25  # a reason that is longer by so many words is worth a point of rating


class Part(NamedTuple):
    """A deduction, cut down to what is needed of it, with its proof."""

    deduction: Deduction
    proof: Proof


def aimed(solve: Solve, easiest: float) -> Iterator[tuple[Position, Sequence[Part]]]:
    """Yield each step as the position that a player sees, and its parts.

    Any digit up to the rating `easiest` may be chosen for its shorter reason.
    """
    shown = narrowed(solve.position)
    while shown.open:
        solve.position = shown
        if not (parts := _to_next_digit(solve, shown, easiest)):
            return
        for joined in _joined(parts):
            yield shown, joined
            for deduction, _ in joined:
                shown = shown.after(deduction.finding.place, deduction.finding.remove)
        shown = narrowed(shown)


def _to_next_digit(solve: Solve, shown: Position, easiest: float) -> list[Part]:
    passed: list[Deduction] = []
    hard: list[Deduction] = []
    while (found := solve.next()) and not found.finding.place:
        for deduction in _as_easy(solve, found):
            if fresh := deduction.finding.remove & solve.position.open:
                passed.append(deduction._replace(finding=deduction.finding._replace(remove=fresh)))
                solve.take(deduction)
        hard += [found] if found.rating > CEILINGS["hard"] else []
        most, slowest = _HINT_LOOKAHEAD if solve.friendly else _LOOKAHEAD
        if len(hard) == most or found.rating > slowest:
            break
    if not (found and found.finding.place):
        # No digit is in sight, so make what progress there is.
        return _needed(sum(own.finding.remove for own in hard or passed), passed, shown)
    best: tuple[float, list[Part]] = inf, []
    ceiling = max(found.rating, min(easiest, CEILINGS["easy"]))
    for placement in islice(chain([found], _placements(solve, ceiling)), _MOST_COMPARED):
        if placement.rating + 1 < best[0]:  # Every reason has that many words.
            parts = _reason(placement, passed, shown)
            rating = max(part.deduction.rating for part in parts)
            words = sum(len(part.proof.reason.split()) for part in parts)
            cost = rating + words / _WORDS_A_POINT + 100 * (rating > max(solve.peak, easiest))
            best = min(best, (cost, parts), key=lambda option: option[0])
            if len(parts) == 1 and rating <= CEILINGS["beginner"]:
                break
    solve.take(found)
    return best[1]


def _as_easy(solve: Solve, found: Deduction) -> Iterator[Deduction]:
    """Yield a deduction, and if it is a cheap one, all the others like it."""
    yield found
    for method in solve.methods if found.rating <= CEILINGS["medium"] else ():
        if method.technique is found.technique:
            others = (found._replace(finding=own) for own in method.find(found.position))
            yield from takewhile(lambda other: other.rating <= found.rating, others)


def _placements(solve: Solve, ceiling: float) -> Iterator[Deduction]:
    position = solve.position
    for method in takewhile(lambda own: own.turn <= min(ceiling, CEILINGS["easy"]), solve.methods):
        findings = () if method.technique.name.startswith("direct") else method.find(position)
        for finding in takewhile(lambda own: own.place, findings):
            if (deduction := Deduction(position, method.technique, finding)).rating <= ceiling:
                yield deduction


def _reason(placement: Deduction, passed: list[Deduction], shown: Position) -> list[Part]:
    """Return all that a digit needs: earlier eliminations, the clues that it cites, and itself."""
    last = _part(placement, shown)
    parts = _needed(last.proof.reads, passed, shown)
    if last.proof.reads and placement.rating <= CEILINGS["medium"]:
        bare = widened(shown)
        wanted = last.proof.reads & bare.open & ~shown.open
        options = [
            Deduction(bare, method.technique, finding)
            for method in (PLAIN if wanted else ())
            for finding in method.find(bare)
        ]
        while options := [own for own in options if own.finding.remove & wanted]:
            most = max(options, key=lambda own: (own.finding.remove & wanted).bit_count())
            parts.append(_part(most, shown, wanted))
            wanted &= ~most.finding.remove
    return [*parts, last]


def _needed(wanted: int, passed: list[Deduction], shown: Position) -> list[Part]:
    """Return those of some eliminations that remove the `wanted` candidates, or lead up to that."""
    parts: list[Part] = []
    for deduction in reversed(passed):
        if deduction.finding.remove & wanted:
            parts.insert(0, _part(deduction, shown, wanted))
            wanted |= parts[0].proof.reads & ~deduction.position.open
    return parts


def _part(deduction: Deduction, shown: Position, wanted: int = 0) -> Part:
    finding = deduction.finding._replace(remove=deduction.finding.remove & wanted)
    proof = (
        finding.prove_part(finding.remove, shown.open) if finding.prove_part else finding.prove()
    )
    return Part(deduction._replace(finding=finding), proof)


def _joined(parts: list[Part]) -> list[list[Part]]:
    """Make one step of the digit and the simple parts before it, and a step of each other part."""
    start, count = len(parts) - 1, 0
    while start and parts[-1].deduction.finding.place and not parts[-1].proof.story:
        deduction, proof = parts[start - 1]
        count += deduction.rating > CEILINGS["easy"]
        if proof.story or count >= _MOST_JOINED:
            break
        start -= 1
    return [*([part] for part in parts[:start]), parts[start:]]
