"""Alternating chains: if this is not so then that is, so the next is not, and so on.

An XY-chain takes its strong links from cells with two candidates. The general chain also takes
them from digits with two places in a house. A rule between two cells also makes weak links. The
chains of one digit and those of groups are priced and told here too.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.logic.geometry import in_c, ruled_out, ruled_out_by_each
from sudoku_core.logic.position import Claim, Finding, Position, Proof, Story, simplest_first

Path = tuple[int, ...]
"""A chain's candidates in order: false, true, false, and so on to a true one."""

_LENGTHS = [2 + step * 2**power for power in range(1, 16) for step in (2, 3)]  # 6, 8, 10, 14, 18


# The scale starts a closed XY-chain at 6.5, and an open one at 7.0 like any alternating chain.
_OPEN_XY_SURCHARGE = 5


def xy_chain(position: Position) -> Iterator[Finding]:
    """Find a chain of cells that have two candidates each."""
    paths = alternating_paths(position, True, 2, False)
    return simplest_first([_finding(position, path, _OPEN_XY_SURCHARGE) for path in paths])


def alternating_chain(position: Position) -> Iterator[Finding]:
    """Find a chain of any strong links, shortest first."""
    shortest = 2
    while paths := alternating_paths(position, False, shortest, True):
        yield from simplest_first([_finding(position, path, 0) for path in paths])
        shortest = len(paths[0]) // 2 + 1


def _finding(position: Position, path: Path, open_surcharge: int) -> Finding:
    clashes, start, end = position.geo.clashes, path[0], path[-1]
    is_closed = has(clashes[start], end)
    prove = partial(_prove_path, position, path, is_closed)
    if start == end:
        return Finding(1 << start, 0, prove, open_surcharge + length_surcharge(len(path)))
    remove = clashes[start] & clashes[end]
    if not is_closed:
        surcharge = open_surcharge + length_surcharge(len(path) + 2)
        return Finding(0, remove & position.open, prove, surcharge)
    for one, other in zip(path[1::2], path[2::2], strict=False):
        remove |= clashes[one] & clashes[other]
    return Finding(0, remove & position.open, prove, length_surcharge(len(path)))


def _prove_path(position: Position, path: Path, is_closed: bool) -> Proof:
    chain = []
    for one, other in zip(path[::2], path[1::2], strict=True):
        both = (1 << one) | (1 << other)
        choice = next(
            choice for choice in position.geo.choices_of[one] if (choice & position.open) == both
        )
        chain.append(StrongLink(1 << one, 1 << other, choice))
    return prove_chain(position, chain, is_closed)


@in_c
def alternating_paths(
    position: Position, in_cells: bool, shortest: int, one_length: bool
) -> list[Path]:
    """Return the useful chains of at least `shortest` strong links, shortest first.

    With `in_cells`, the strong links are those of cells with two candidates. With `one_length`,
    the search stops at the first length that has any.
    """
    clashes, open_ = position.geo.clashes, position.open
    reach = _Reach(clashes, _cell_partners(position) if in_cells else position.partners)
    # A chain is of use only if its far end rules out something that its start does.
    useful = {start: ruled_out(clashes, clashes[start] & open_) & open_ for start in reach.ends[0]}
    paths: list[Path] = []
    while not (paths and one_length) and reach.grow():
        before, now = reach.ends[-2:]
        for start, ends in now.items() if len(reach.ends) >= shortest else ():
            fresh = ends & ~before[start] & useful[start]
            # Each chain is met from both ends, so only the lower one counts as its start.
            paths += [reach.path(start, end) for end in each(fresh) if end >= start]
    return paths


def _cell_partners(position: Position) -> dict[int, int]:
    partners = {}
    for cell in position.pairs:
        one, other = each(position.open & (position.geo.every_digit << cell))
        partners[one], partners[other] = 1 << other, 1 << one
    return partners


class _Reach:
    """Some strong links, and how far each leads."""

    def __init__(self, clashes: tuple[int, ...], partners: dict[int, int]) -> None:
        starts = mask_of(partners)
        self._clashes = clashes
        self._next = {
            start: list(each(ruled_out(clashes, ends) & starts & ~(1 << start)))
            for start, ends in partners.items()
        }
        self.ends = [partners]  # by length less one, then by candidate: what is true if it is false

    def grow(self) -> bool:
        """Add a link to every chain, and say whether any got further."""
        before, now = self.ends[-1], {}
        for start, following in self._next.items():
            ends = before[start]
            for other in following:
                ends |= before[other]
            now[start] = ends
        self.ends.append(now)
        return now != before

    def path(self, start: int, end: int) -> Path:
        """Return the chain of the present length between two candidates."""
        path = []
        for ends in reversed(self.ends[:-1]):
            after = next(other for other in self._next[start] if has(ends[other], end))
            path += [start, first(self.ends[0][start] & self._clashes[after])]
            start = after
        return (*path, start, end)


def length_surcharge(statements: int) -> int:
    """Return the tenths that Sudoku Explainer adds for a proof of so many "is" and "is not"."""
    return bisect_left(_LENGTHS, statements)


class StrongLink(NamedTuple):
    """If `start` is false, `end` is true.

    They are the two halves of a choice, or two digits of the almost locked set in some `cells`.
    For a set, `choice` has every digit of those cells.
    """

    start: int
    end: int
    choice: int
    cells: int = 0


def prove_chain(position: Position, chain: Sequence[StrongLink], closed: bool = False) -> Proof:
    """Tell a chain in which the end of each link rules out the start of the next.

    It shows that one of the chain's two ends is true. In a closed one, they also see each other.
    """
    geo, say = position.geo, position.say
    head, tail = chain[0].start, chain[-1].end
    links, sets = [(head, chain[0].end, True)], sets_of(chain)
    story = [f"suppose {say.false(head)}. Then {_forced(position, chain[0], sets)}."]
    for before, link in pairwise(chain):
        links += [(before.end, link.start, False), (link.start, link.end, True)]
        rule = say.rule_between(before.end, link.start)
        false = f"{say.false(link.start)} ({rule})" if rule else say.false(link.start)
        story.append(f"So {false}, and {_forced(position, link, sets)}.")
    if closed:
        links.append((tail, head, False))
    moral = _loop_moral(position, chain) if closed else _moral(position, head, tail)

    reads = union(link.choice for link in chain)
    candidates = position.open & reads
    houses = [
        h
        for link in chain
        if not link.cells and (h := geo.house_of_choice(link.choice)) is not None
    ]
    digits = geo.digits_of(candidates)
    if digits.bit_count() > 1:
        where = f"Look for a chain that starts in {say.box_of(geo.cells_of(head))}."
        houses = [geo.box_of(first(geo.cells_of(head)))]
    else:
        where = f"Look at where {say.digits(digits)} can go in {say.houses(houses)}."
    preamble = "follow the chain from one end to the other."
    if sets:
        preamble = name_sets(position, sets)
        story[0] = f"{preamble} S{story[0][1:]}"
    told = Story(preamble, [claims_of(position, chain, sets=sets)], moral)
    reason = " ".join([*story, moral])
    return Proof(where, reason, houses, candidates, 0, links, told, groups=sets, reads=reads)


def sets_of(links: Sequence[StrongLink]) -> list[int]:
    """Return the cells of each almost locked set among some links."""
    return list(dict.fromkeys(link.cells for link in links if link.cells))


def name_sets(position: Position, sets: Sequence[int]) -> str:
    """Say what each almost locked set is, and give it a letter."""
    geo, say = position.geo, position.say
    named = " ".join(
        f"Set {letter} is {say.cells(cells)}, with "
        f"{say.digits(geo.digits_of(position.open & (cells * geo.every_digit)))}."
        for letter, cells in zip(ascii_uppercase, sets, strict=False)
    )
    return f"a set that has one digit more than it has cells can lack only one of them. {named}"


def claims_of(
    position: Position, chain: Sequence[StrongLink], cause: int = 0, sets: Sequence[int] = ()
) -> list[Claim]:
    """Tell a chain a link at a time, from supposing `cause` true, or else its start false."""
    say = position.say
    claims = [Claim(say.supposing(cause, true=True), cause, True)] if cause else []
    for link in chain:
        text = say.excluded(cause, link.start) if cause else say.supposing(link.start, true=False)
        claims.append(Claim(text, link.start, False, cause))
        claims.append(Claim(f"Then {_forced(position, link, sets)}.", link.end, True, link.start))
        cause = link.end
    return claims


def _forced(position: Position, link: StrongLink, sets: Sequence[int]) -> str:
    if link.cells:
        letter = ascii_uppercase[sets.index(link.cells) % len(ascii_uppercase)]
        return f"{position.say.true(link.end)} (set {letter} needs all its other digits)"
    say, house = position.say, position.geo.house_of_choice(link.choice)
    if house is not None and link.end.bit_count() > 1:
        return f"{say.true(link.end)} (the only places left in {say.house(house)})"
    return f"{say.true(link.end)} ({say.last_of(link.choice)})"


def _moral(position: Position, head: int, tail: int) -> str:
    geo, say = position.geo, position.say
    if head == tail and head.bit_count() == 1:
        return "That contradicts the supposition, so the supposition is wrong."
    digits, cells = geo.digits_of(head | tail), geo.cells_of(head | tail)
    if digits.bit_count() > 1 or geo.clashes[first(head)] != geo.seen[first(head)]:
        outcome = f"So {say.true(head)}, or else {say.true(tail)}."
        return f"{outcome} A candidate that clashes with both cannot be true."
    digit, all_ = say.digits(digits), "both" if cells.bit_count() == 2 else "all of them"
    return (
        f"Either way {say.true(head | tail)}, so a cell that {say.sees} {all_} cannot be {digit}."
    )


def _loop_moral(position: Position, chain: Sequence[StrongLink]) -> str:
    say, clashes = position.say, position.geo.clashes
    useful = [
        f"{say.true(before.end)}, or else {say.true(link.start)}"
        for before, link in pairwise([*chain, chain[0]])
        if position.open & ruled_out_by_each(clashes, before.end | link.start)
    ]
    return (
        "That closes a loop, so the same argument runs from any point of it, and shows that "
        f"{'; that '.join(useful)}. A candidate that clashes with both halves of such a choice "
        "cannot be true."
    )
