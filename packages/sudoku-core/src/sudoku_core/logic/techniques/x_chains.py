"""Chains of one digit, through houses where its places fall into just two halves.

Such a chain is named and rated by the houses that it uses, so every one is listed, and not only the
shortest between two ends. Simple colouring follows all the links at once.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from operator import itemgetter

from sudoku_core.board.bits import each, first, union
from sudoku_core.logic.geometry import Geometry, in_c, of_any
from sudoku_core.logic.position import Claim, Finding, Position, Proof, simplest_first
from sudoku_core.logic.techniques.chains import digit_links, length_surcharge, prove_chain

_Links = tuple[tuple[int, int, int], ...]
"""For each link of a chain: the cells of a half, those of the other half, and their house."""

# Tenths above 5.4. From five links on, the scale starts a loop at 6.5 and an open chain at 6.6.
_FOUR_LINKS, _LONG_LOOP, _LONG_OPEN = 4, 11, 12
_LONGEST = 8  # links; larger boards have longer chains, but far too many to list


def two_links(name: str, position: Position) -> Iterator[Finding]:
    """Find the chains of two links that go by this name."""
    return (finding for own, finding in _short_chains(position) if own == name)


@lru_cache(maxsize=1)
def _short_chains(position: Position) -> list[tuple[str, Finding]]:
    return [
        (_name(position.geo, links), _finding(position, digit, links, losers))
        for digit, links, losers in digit_chains(position, 2, 2, True)
    ]


def _name(geo: Geometry, links: _Links) -> str:
    kinds = {geo.kind_of(house) for _, _, house in links}
    grouped = [(one, other, house) for one, other, house in links if (one | other).bit_count() > 2]
    if not grouped:
        is_in_lines = kinds <= {geo.rows, geo.columns}
        return "turbot" if not is_in_lines else "skyscraper" if len(kinds) == 1 else "kite"
    *halves, house = grouped[0]
    one, other = ({geo.kind_of(own) for own in geo.houses_holding(half)} for half in halves)
    is_cross = any(geo.rows in a and geo.columns in b for a, b in ((one, other), (other, one)))
    is_rectangle = len(grouped) == 1 and len(kinds) == 2 and house in geo.boxes and is_cross
    return "rectangle" if is_rectangle else "grouped"


def x_chain(length: int, position: Position) -> Iterator[Finding]:
    """Find a chain of three or of four links, or else a longer one, which has no groups."""
    longest = length if length < 5 else min(position.geo.size - 1, _LONGEST)
    chains = digit_chains(position, length, longest, length < 5)
    return simplest_first(_finding(position, *chain) for chain in chains)


def _surcharge(geo: Geometry, links: _Links) -> int:
    if len(links) == 2:
        return 0
    if len(links) > 4 and geo.seeing(links[0][0]) & links[-1][1]:
        return _LONG_LOOP + length_surcharge(2 * len(links))
    if len(links) > 4:
        return _LONG_OPEN + length_surcharge(2 * len(links) + 2)
    # A short chain costs more for groups, or for mixing kinds of house.
    kinds, lines = {geo.kind_of(house) for _, _, house in links}, {geo.rows, geo.columns}
    is_grouped = any((one | other).bit_count() > 2 for one, other, _ in links)
    variety = 3 if is_grouped else bool(kinds - lines) + (lines <= kinds)
    return _FOUR_LINKS * (len(links) - 3) + variety


def _finding(position: Position, digit: int, links: _Links, losers: int) -> Finding:
    geo = position.geo
    path = [geo.at(digit, half) for link in links for half in link[:2]]
    prove = partial(prove_chain, position, path, (), {})
    return Finding(0, geo.at(digit, losers), prove, _surcharge(geo, links))


@in_c
def digit_chains(
    position: Position, shortest: int, longest: int, grouped: bool
) -> list[tuple[int, _Links, int]]:
    """Return the digit, the links and the losing cells of each useful chain of so many links."""
    return [
        (digit, *chain)
        for digit in position.geo.digits
        for chain in _chains(position.geo, position.places[digit], shortest, longest, grouped)
    ]


# A step changes few digits, so most chains are still good at the next step.
@lru_cache(maxsize=128)
def _chains(
    geo: Geometry, places: int, shortest: int, longest: int, grouped: bool
) -> list[tuple[_Links, int]]:
    links = []
    for one, other, house in digit_links(geo, places, grouped):
        # A group that is locked in one crossing is left to a simpler technique.
        if (one | other).bit_count() == 2 or geo.houses_holding(one | other) == [house]:
            links += [(one, other, house), (other, one, house)]
    # By length less one, then by link: the cells that see the end of a chain starting there.
    reach = [[places & geo.seeing(end) for _, end, _ in links]]
    following = [
        [at for at, (start, end, _) in enumerate(links) if not (start & ~seen or end & (a | b))]
        for (a, b, _), seen in zip(links, reach[0], strict=True)
    ]
    while len(reach) < longest:
        reach.append([union([reach[-1][at] for at in others]) for others in following])

    def extend(chain: _Links, at: int, losers: int, used: int, left: int) -> None:
        start, end, _ = links[at]
        losers &= reach[left][at] & ~(start | end)
        if losers and not used & (start | end):
            chain = (*chain, links[at])
            for other in following[at] if left else ():
                extend(chain, other, losers, used | start | end, left - 1)
            if not left and chain[0][0] < end:  # Each chain is met from both ends.
                found.append((chain, losers))

    found: list[tuple[_Links, int]] = []
    for length in range(shortest, longest + 1):
        for at, (start, _, _) in enumerate(links):
            extend((), at, geo.seeing(start), 0, length - 1)
    return found


def simple_colouring(position: Position) -> Iterator[Finding]:
    """Find a colour that clashes with itself, or a cell that sees both colours."""
    geo, found = position.geo, []
    for digit in geo.digits:
        for colours, links in _clusters(geo, position.places[digit]):
            seen = [of_any(geo.peers, colour) for colour in colours]
            clashing = [own for own, others in zip(colours, seen, strict=True) if own & others]
            losers = clashing[0] if clashing else position.places[digit] & seen[0] & seen[1]
            if losers and len(links) > 2:
                prove = partial(_prove_colouring, position, digit, colours, links, losers)
                found.append((len(links), Finding(0, geo.at(digit, losers), prove)))
    return (finding for _, finding in sorted(found, key=itemgetter(0)))


def _clusters(geo: Geometry, places: int) -> Iterator[tuple[list[int], _Links]]:
    """Yield the two colours of each set of linked places, and its links in the order of use."""
    left = places
    while left:
        colours, links, queue = [left & -left, 0], [], [(first(left), 0)]
        left &= left - 1
        for cell, colour in queue:
            for house in geo.houses_of[cell]:
                other = places & geo.houses[house] & ~(1 << cell)
                if other.bit_count() == 1 and other & left:
                    left ^= other
                    colours[1 - colour] |= other
                    links.append((1 << cell, other, house))
                    queue.append((first(other), 1 - colour))
        yield colours, tuple(links)


def _prove_colouring(
    position: Position, digit: int, colours: list[int], links: _Links, losers: int
) -> Proof:
    geo, say, at = position.geo, position.say, partial(position.geo.at, digit)
    outcome = f"So a cell that {say.sees} a cell of each colour cannot be {digit}."
    if losers in colours:
        cell = next(cell for cell in each(losers) if losers & geo.peers[cell])
        pair = say.cells((1 << cell) | (1 << first(losers & geo.peers[cell])))
        outcome = f"But {pair} have the same colour, and one {say.sees} the other, "
        outcome += f"so that colour cannot be {digit}."
    claims = [Claim(say.supposing(at(links[0][0]), True), at(links[0][0]), True)]
    for start, end, house in links:
        text, true = say.excluded(at(start), at(end)), bool(end & colours[0])
        if true:
            text = f"Then {say.forced(at(end), at(geo.houses[house]))}."
        claims.append(Claim(text, at(end), true, at(start)))
    houses = [house for _, _, house in links]
    kinds = "rows, columns and boxes" if geo.shape.is_classic else "houses"
    turned = "The opposite supposition turns each of these round, which makes two colours"
    return Proof(
        f"Look at the {kinds} where {digit} has just two places.",
        "",
        houses,
        at(union(colours)),
        at(geo.all_cells),
        links=[(at(start), at(end), True) for start, end, _ in links],
        preamble=f"{digit} has just two places in each of {say.houses(houses)}.",
        branches=[claims],
        conclusion=f"{turned}: {say.cells(colours[0])}, against {say.cells(colours[1])}. {outcome}",
    )
