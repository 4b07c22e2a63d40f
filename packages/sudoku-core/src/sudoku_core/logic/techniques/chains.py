"""Alternating chains: if this is not so then that is, so the next is not, and so on.

An XY-chain takes its strong links from cells with two candidates. The general chain also takes
them from digits with two places in a house. A rule between two cells also makes weak links.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudoku_core.logic.bits import has
from sudoku_core.logic.marks import Finding, Marks, Proof, simplest_first
from sudoku_core.logic.searches.alternating import Path, alternating_paths
from sudoku_core.logic.techniques.links import StrongLink, length_surcharge, prove_chain

# The scale starts a closed XY-chain at 6.5, and an open one at 7.0 like any alternating chain.
_OPEN_XY_SURCHARGE = 5


def xy_chain(marks: Marks) -> Iterator[Finding]:
    """Find a chain of cells that have two candidates each."""
    paths = alternating_paths(marks, True, 2, False)
    return simplest_first([_finding(marks, path, _OPEN_XY_SURCHARGE) for path in paths])


def alternating_chain(marks: Marks) -> Iterator[Finding]:
    """Find a chain of any strong links, shortest first."""
    shortest = 2
    while paths := alternating_paths(marks, False, shortest, True):
        yield from simplest_first([_finding(marks, path, 0) for path in paths])
        shortest = len(paths[0]) // 2 + 1


def _finding(marks: Marks, path: Path, open_surcharge: int) -> Finding:
    clashes, start, end = marks.geo.clashes, path[0], path[-1]
    is_closed = has(clashes[start], end)
    prove = partial(_prove, marks, path, is_closed)
    if start == end:
        return Finding(1 << start, 0, prove, open_surcharge + length_surcharge(len(path)))
    remove = clashes[start] & clashes[end]
    if not is_closed:
        surcharge = open_surcharge + length_surcharge(len(path) + 2)
        return Finding(0, remove & marks.open, prove, surcharge)
    for one, other in zip(path[1::2], path[2::2], strict=False):
        remove |= clashes[one] & clashes[other]
    return Finding(0, remove & marks.open, prove, length_surcharge(len(path)))


def _prove(marks: Marks, path: Path, is_closed: bool) -> Proof:
    chain = []
    for one, other in zip(path[::2], path[1::2], strict=True):
        both = (1 << one) | (1 << other)
        need = next(need for need in marks.geo.needs_of[one] if (need & marks.open) == both)
        chain.append(StrongLink(1 << one, 1 << other, need))
    return prove_chain(marks, chain, is_closed)
