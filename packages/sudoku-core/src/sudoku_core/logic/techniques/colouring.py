"""Simple colouring: two colours along the houses where a digit has just two places."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from sudoku_core.logic.bits import each, first
from sudoku_core.logic.marks import Claim, Finding, Marks, Proof, Story
from sudoku_core.logic.masks.geometry import Geometry


class _Cluster(NamedTuple):
    colours: list[int]  # two sets of cells
    pairs: list[tuple[int, int]]  # the cells that each house joins, in the order of colouring
    houses: list[int]


def simple_colouring(marks: Marks) -> Iterator[Finding]:
    """Find a colour that clashes with itself, or a cell that sees both colours."""
    geo, found = marks.geo, []
    for digit in geo.digits:
        for cluster in _clusters(geo, marks.places[digit]):
            one, other = cluster.colours
            clashing = [colour for colour in (one, other) if colour & _seen_by(geo, colour)]
            trapped = marks.places[digit] & _seen_by(geo, one) & _seen_by(geo, other)
            losers = clashing[0] if clashing else trapped
            if losers and len(cluster.pairs) > 2:
                prove = partial(_prove, marks, digit, cluster, losers if clashing else 0)
                found.append((len(cluster.pairs), Finding(0, geo.at(digit, losers), prove)))
    return (finding for _, finding in sorted(found, key=lambda entry: entry[0]))


def _clusters(geo: Geometry, places: int) -> Iterator[_Cluster]:
    left = places
    while left:
        cluster = _Cluster([left & -left, 0], [], [])
        queue = [(first(left), 0)]
        left &= left - 1
        for cell, colour in queue:
            for house in geo.houses_of[cell]:
                other = places & geo.houses[house] & ~(1 << cell)
                if other.bit_count() == 1 and other & left:
                    left ^= other
                    cluster.colours[1 - colour] |= other
                    cluster.pairs.append((1 << cell, other))
                    cluster.houses.append(house)
                    queue.append((first(other), 1 - colour))
        yield cluster


def _seen_by(geo: Geometry, cells: int) -> int:
    seen = 0
    for cell in each(cells):
        seen |= geo.peers[cell]
    return seen


def _prove(marks: Marks, digit: int, cluster: _Cluster, clashing: int) -> Proof:
    geo, say = marks.geo, marks.say
    one, other = cluster.colours
    if clashing:
        cell = first(clashing & _seen_by(geo, clashing))
        twins = (1 << cell) | (1 << first(clashing & geo.peers[cell]))
        outcome = (
            f"But {say.cells(twins)} have the same colour and are both in "
            f"{say.shared_house(twins)}, so that colour cannot be {digit}."
        )
    else:
        outcome = f"So a cell that {say.sees} a cell of each colour cannot be {digit}."
    houses = "rows, columns and boxes" if geo.shape.is_classic else "houses"
    preamble = f"{digit} has just two places in each of {say.houses(cluster.houses)}."
    colours = "The opposite supposition turns each of these round, which makes two colours."
    return Proof(
        f"Look at the {houses} where {digit} has just two places.",
        f"{preamble} Give the two opposite colours each time: {say.cells(one)} in one colour, and "
        f"{say.cells(other)} in the other. All the cells of one colour are {digit}, and none of "
        f"the other. {outcome}",
        cluster.houses,
        geo.at(digit, one | other),
        links=[(geo.at(digit, start), geo.at(digit, end), True) for start, end in cluster.pairs],
        story=Story(preamble, [_claims(marks, digit, cluster)], f"{colours} {outcome}"),
    )


def _claims(marks: Marks, digit: int, cluster: _Cluster) -> list[Claim]:
    """Colour the cluster a cell at a time, supposing that the first colour is the true one."""
    geo, say = marks.geo, marks.say
    root = geo.at(digit, cluster.pairs[0][0])
    claims = [Claim(say.supposing(root, true=True), root, True)]
    for (start, end), house in zip(cluster.pairs, cluster.houses, strict=True):
        cause, effect = geo.at(digit, start), geo.at(digit, end)
        if end & cluster.colours[0]:
            why = say.last_of(geo.at(digit, geo.houses[house]))
            claims.append(Claim(f"Then {say.true(effect)} ({why}).", effect, True, cause))
        else:
            claims.append(Claim(say.excluded(cause, effect), effect, False, cause))
    return claims
