"""Alternating chains: if this is not so then that is, so the next is not, and so on.

An XY-chain takes its strong links from cells with two candidates. The general chain also takes
them from digits with two places in a house.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import count, pairwise

from sudoku_core.logic.geometry import each, first
from sudoku_core.logic.links import StrongLink, length_surcharge, prove_chain
from sudoku_core.logic.marks import Finding, Marks, Proof, simplest_first

# The scale starts a closed XY-chain at 6.5, and an open one at 7.0 like any alternating chain.
_OPEN_XY_SURCHARGE = 5


def xy_chain(marks: Marks) -> Iterator[Finding]:
    """Find a chain of cells that have two candidates each."""
    partners = {}
    for cell in marks.pairs:
        one, other = each(marks.open & marks.geo.every_digit << cell)
        partners[one], partners[other] = 1 << other, 1 << one
    levels = _Chains(marks, partners).by_length(_OPEN_XY_SURCHARGE)
    return simplest_first(finding for level in levels for finding in level)


def alternating_chain(marks: Marks) -> Iterator[Finding]:
    """Find a chain of any strong links, shortest first."""
    for level in _Chains(marks, marks.partners).by_length(0):
        yield from simplest_first(level)


class _Chains:
    """The shortest chains from every candidate at once, grown a link at a time."""

    def __init__(self, marks: Marks, partners: dict[int, int]) -> None:
        self._marks, self._partners = marks, partners
        starts = sum([1 << start for start in partners])
        self._next = {
            start: list(each(marks.geo.ruled_out(ends) & starts & ~(1 << start)))
            for start, ends in partners.items()
        }
        # By length less one, then by candidate: what is true if it is false.
        self._ends = [partners]

    def by_length(self, open_surcharge: int) -> Iterator[list[Finding]]:
        """Yield the useful chains of two strong links, then of three, while any gets longer."""
        geo, open_ = self._marks.geo, self._marks.open
        # A chain is of use only if its far end rules out something that its start does.
        useful = {
            start: geo.ruled_out(geo.rivals[start] & open_) & open_ for start in self._partners
        }
        for length in count(2):
            before, now = self._ends[-1], {}
            for start, following in self._next.items():
                ends = before[start]
                for other in following:
                    ends |= before[other]
                now[start] = ends
            if now == before:
                return
            self._ends.append(now)
            yield [
                self._finding(start, end, length, open_surcharge)
                for start, ends in now.items()
                # Each chain is met from both ends, so only the lower one counts as its start.
                for end in each((ends & ~before[start] & useful[start]) >> start << start)
            ]

    def _finding(self, start: int, end: int, length: int, open_surcharge: int) -> Finding:
        rivals, open_ = self._marks.geo.rivals, self._marks.open
        if start == end:
            surcharge = open_surcharge + length_surcharge(2 * length)
            return Finding(1 << start, 0, partial(self._prove, start, end, length), surcharge)
        remove = rivals[start] & rivals[end] & open_
        if not rivals[start] >> end & 1:
            surcharge = open_surcharge + length_surcharge(2 * length + 2)
            return Finding(0, remove, partial(self._prove, start, end, length), surcharge)
        for (_, one), (other, _) in pairwise(self._path(start, end, length)):
            remove |= rivals[one] & rivals[other] & open_
        prove = partial(self._prove, start, end, length, closed=True)
        return Finding(0, remove, prove, length_surcharge(2 * length))

    def _path(self, start: int, end: int, length: int) -> list[tuple[int, int]]:
        """Return the strong links of the chain between two candidates."""
        rivals, path = self._marks.geo.rivals, []
        for left in range(length - 2, -1, -1):
            after = next(o for o in self._next[start] if self._ends[left][o] >> end & 1)
            path.append((start, first(self._partners[start] & rivals[after])))
            start = after
        return [*path, (start, end)]

    def _prove(self, start: int, end: int, length: int, closed: bool = False) -> Proof:
        marks, chain = self._marks, []
        for one, other in self._path(start, end, length):
            both = 1 << one | 1 << other
            need = next(need for need in marks.geo.needs_of[one] if need & marks.open == both)
            chain.append(StrongLink(1 << one, 1 << other, need))
        return prove_chain(marks, chain, closed)
