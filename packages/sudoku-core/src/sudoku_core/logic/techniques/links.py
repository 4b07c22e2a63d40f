"""What all chains share: the price of their length, and the telling of an alternating one."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from sudoku_core.logic.bits import first
from sudoku_core.logic.marks import Claim, Marks, Proof, Story

_LENGTHS = (6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258)


def length_surcharge(statements: int) -> int:
    """Return the tenths that Sudoku Explainer adds for a proof of so many "is" and "is not"."""
    return bisect_left(_LENGTHS, statements)


class StrongLink(NamedTuple):
    """The two halves of a need, as candidates: if `start` is false, `end` is true."""

    start: int
    end: int
    need: int


def prove_chain(marks: Marks, chain: Sequence[StrongLink], closed: bool = False) -> Proof:
    """Tell a chain in which the end of each link rules out the start of the next.

    It shows that one of the chain's two ends is true. In a closed one, they also see each other.
    """
    geo, say = marks.geo, marks.say
    head, tail = chain[0].start, chain[-1].end
    links = [(head, chain[0].end, True)]
    story = [f"suppose {say.false(head)}. Then {_forced(marks, chain[0])}."]
    for before, link in pairwise(chain):
        links += [(before.end, link.start, False), (link.start, link.end, True)]
        rule = say.rule_between(before.end, link.start)
        false = f"{say.false(link.start)} ({rule})" if rule else say.false(link.start)
        story.append(f"So {false}, and {_forced(marks, link)}.")
    if closed:
        links.append((tail, head, False))
    moral = _loop_moral(marks, chain) if closed else _moral(marks, head, tail)

    candidates = 0
    for link in chain:
        candidates |= link.start | link.end
    houses = [house for link in chain if (house := geo.house_of_need(link.need)) is not None]
    digits = geo.digits_of(candidates)
    if digits.bit_count() > 1:
        where = f"Look for a chain that starts in {say.box_of(geo.cells_of(head))}."
        houses = [geo.box_of(first(geo.cells_of(head)))]
    else:
        where = f"Look at where {say.digits(digits)} can go in {say.houses(houses)}."
    told = Story("follow the chain from one end to the other.", [claims_of(marks, chain)], moral)
    return Proof(where, " ".join([*story, moral]), houses, candidates, links=links, story=told)


def claims_of(marks: Marks, chain: Sequence[StrongLink], cause: int = 0) -> list[Claim]:
    """Tell a chain a link at a time, from supposing `cause` true, or else its start false."""
    say = marks.say
    claims = [Claim(say.supposing(cause, true=True), cause, True)] if cause else []
    for link in chain:
        text = say.excluded(cause, link.start) if cause else say.supposing(link.start, true=False)
        claims.append(Claim(text, link.start, False, cause))
        claims.append(Claim(f"Then {_forced(marks, link)}.", link.end, True, link.start))
        cause = link.end
    return claims


def _forced(marks: Marks, link: StrongLink) -> str:
    say, house = marks.say, marks.geo.house_of_need(link.need)
    if house is not None and link.end.bit_count() > 1:
        return f"{say.true(link.end)} (the only places left in {say.house(house)})"
    return f"{say.true(link.end)} ({say.last_of(link.need)})"


def _moral(marks: Marks, head: int, tail: int) -> str:
    geo, say = marks.geo, marks.say
    if head == tail:
        return "That contradicts the supposition, so the supposition is wrong."
    digits, cells = geo.digits_of(head | tail), geo.cells_of(head | tail)
    if digits.bit_count() > 1 or geo.clashes[first(head)] != geo.rivals[first(head)]:
        outcome = f"So {say.true(head)}, or else {say.true(tail)}."
        return f"{outcome} A candidate that clashes with both cannot be true."
    digit, all_ = say.digits(digits), "both" if cells.bit_count() == 2 else "all of them"
    return (
        f"Either way {say.true(head | tail)}, so a cell that {say.sees} {all_} cannot be {digit}."
    )


def _loop_moral(marks: Marks, chain: Sequence[StrongLink]) -> str:
    say, clashes = marks.say, marks.geo.clashes
    useful = [
        f"{say.true(before.end)} or {say.true(link.start)}"
        for before, link in pairwise([*chain, chain[0]])
        if marks.open & clashes[first(before.end)] & clashes[first(link.start)]
    ]
    return (
        "That closes a loop, so the same argument runs from any point of it, and shows that "
        f"{'; that '.join(useful)}. A candidate that clashes with both halves of such a choice "
        "cannot be true."
    )
