"""Wings: a few cells that cannot all do without one digit.

But for the W-wing, each is a cell with two candidates beside an almost locked set: n cells of a
house with n + 1 digits, which take all the rest as soon as they lose one (the ALS-XZ rule).
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from sudoku_core.logic.bits import each, first, has, mask_of, union
from sudoku_core.logic.marks import Finding, Marks, Proof, Story, simplest_first
from sudoku_core.logic.masks.names import NUMBERS
from sudoku_core.logic.searches.sets import wing_sets
from sudoku_core.logic.techniques.links import StrongLink, claims_of

# By the wing's size, then by the most candidates in one cell of the set. The scale takes the
# middling cases to be the hardest to spot.
_SURCHARGES = {4: {3: 1}, 5: {2: 1, 3: 2, 4: 1}}


class _Wing(NamedTuple):
    house: int
    cells: int  # the almost locked set
    tip: int  # the cell with two candidates
    tied: int  # those of the tip's digits that it would take away from the whole set
    remove: int


def xy_wing(marks: Marks) -> Iterator[Finding]:
    """Find a pivot XY that sees the pincers XZ and YZ."""
    return _pincer_wings(marks, marks.pairs)


def xyz_wing(marks: Marks) -> Iterator[Finding]:
    """Find a pivot XYZ that sees the pincers XZ and YZ."""
    pivots = [cell for cell, digits in enumerate(marks.options) if digits.bit_count() == 3]
    return _pincer_wings(marks, pivots)


def w_wing(marks: Marks) -> Iterator[Finding]:
    """Find two cells XZ that would leave X no place in some house, if both were X."""
    geo, options = marks.geo, marks.options
    for one, other in combinations(marks.pairs, 2):
        if options[one] != options[other] or has(geo.peers[one], other):
            continue
        for x, z in permutations(each(options[one])):
            losers = marks.places[z] & geo.peers[one] & geo.peers[other]
            for house, cells in enumerate(geo.houses) if losers else ():
                here = marks.places[x] & cells
                near, far = here & geo.peers[one], here & ~geo.peers[one]
                if near and far and not far & ~geo.peers[other]:
                    prove = partial(_prove_w_wing, marks, one, other, x, z, house)
                    yield Finding(0, geo.at(z, losers), prove)
                    break


def large_wing(size: int, marks: Marks) -> Iterator[Finding]:
    """Find a wing of so many cells and digits, from four up."""
    found = {}
    for wing in map(_Wing._make, wing_sets(marks, size)):
        widest = max([marks.options[cell].bit_count() for cell in each(wing.cells)])
        surcharge = _SURCHARGES.get(size, {}).get(widest, 0)
        prove = partial(_prove_large, marks, wing)
        found[wing.cells, wing.tip] = Finding(0, wing.remove, prove, surcharge)
    return simplest_first(found.values())


def _pincer_wings(marks: Marks, pivots: list[int]) -> Iterator[Finding]:
    geo, options, pairs = marks.geo, marks.options, mask_of(marks.pairs)
    for pivot in pivots:
        own = options[pivot]
        near = [cell for cell in each(geo.peers[pivot] & pairs) if options[cell] & own]
        for one, other in combinations(near, 2):
            shared = options[one] & options[other]
            if shared.bit_count() == 1 and (options[one] ^ options[other]) == (own & ~shared):
                z = first(shared)
                holders = marks.places[z] & ((1 << pivot) | (1 << one) | (1 << other))
                if losers := marks.places[z] & geo.seeing(holders):
                    prove = partial(_prove_pincers, marks, pivot, (one, other), z)
                    yield Finding(0, geo.at(z, losers), prove)


def _prove_pincers(marks: Marks, pivot: int, pincers: tuple[int, int], z: int) -> Proof:
    geo, say, options = marks.geo, marks.say, marks.options
    cells = (1 << pivot) | (1 << pincers[0]) | (1 << pincers[1])
    holders = marks.places[z] & cells
    cases, links, branches = [], [], []
    for pincer in pincers:
        x = first(options[pincer] & ~(1 << z))
        cases.append(f"If it is {x}, then {say.cell(pincer)} must be {z}.")
        lost = geo.at(x, 1 << pincer)
        links += [(geo.at(x, 1 << pivot), lost, False), (lost, geo.at(z, 1 << pincer), True)]
        link = StrongLink(lost, geo.at(z, 1 << pincer), geo.every_digit << pincer)
        branches.append(claims_of(marks, [link], cause=geo.at(x, 1 << pivot)))
    if has(holders, pivot):
        branches.append(claims_of(marks, [], cause=geo.at(z, 1 << pivot)))
    preamble = f"{say.cell(pivot)} is {say.digits(options[pivot], 'or')}."
    conclusion = (
        f"Whichever it is, {say.cells(holders, 'or')} is {z}, so a cell that {say.sees} "
        f"{'both' if holders.bit_count() == 2 else 'all three'} cannot be {z}."
    )
    return Proof(
        f"Look at the cells with few candidates in and around {say.box_of(1 << pivot)}.",
        " ".join([preamble, *cases, conclusion]),
        [geo.box_of(pivot)],
        marks.open & (cells * geo.every_digit),
        links=links,
        story=Story(preamble, branches, conclusion),
    )


def _prove_w_wing(marks: Marks, one: int, other: int, x: int, z: int, house: int) -> Proof:
    geo, say = marks.geo, marks.say
    here, ends = marks.places[x] & geo.houses[house], (1 << one) | (1 << other)
    near, far = geo.at(x, here & geo.peers[one]), geo.at(x, here & ~geo.peers[one])
    chain = [
        StrongLink(geo.at(z, 1 << one), geo.at(x, 1 << one), geo.every_digit << one),
        StrongLink(near, far, geo.at(x, geo.houses[house])),
        StrongLink(geo.at(x, 1 << other), geo.at(z, 1 << other), geo.every_digit << other),
    ]
    claims = claims_of(marks, chain)
    preamble = f"{say.cells(ends)} can each only be {say.digits(marks.options[one], 'or')}."
    conclusion = f"So at least one is {z}, and a cell that {say.sees} both cannot be {z}."
    return Proof(
        f"Look for two cells with the same two candidates, and at {say.house(house)}.",
        f"{preamble} If both were {x}, they would rule out {say.cells(here)}, and leave {x} no "
        f"place in {say.house(house)}. {conclusion}",
        [house],
        geo.across(marks.options[one], ends) | near | far,
        links=[(claim.cause, claim.candidates, claim.true) for claim in claims[1:]],
        story=Story(preamble, [claims], conclusion),
    )


def _prove_large(marks: Marks, wing: _Wing) -> Proof:
    geo, say = marks.geo, marks.say
    pair, tip, cells = marks.options[wing.tip], say.cell(wing.tip), wing.cells | (1 << wing.tip)
    count = wing.cells.bit_count()
    digits = union(marks.options[cell] for cell in each(wing.cells))
    setting = (
        f"the {NUMBERS[count]} cells {say.cells(wing.cells)} in {say.house(wing.house)} have only "
        f"{NUMBERS[count + 1]} candidates in all ({say.digits(digits)}), and {tip} is "
        f"{say.digits(pair, 'or')}."
    )
    if wing.tied == pair:
        useful = each(geo.digits_of(wing.remove))
        certain = "; ".join(say.true(geo.at(d, marks.places[d] & cells)) for d in useful)
        outcome = (
            f"Whichever it is, those cells lose that digit and must take all the others. So each "
            f"digit is somewhere in these {NUMBERS[count + 1]} cells: {certain}. A cell that "
            f"{say.sees} all of a digit's places here cannot have that digit."
        )
    else:
        x, z = first(wing.tied), first(pair & ~wing.tied)
        outcome = (
            f"If it is {x}, those cells lose {x} and must take all the others, including {z}. "
            f"Either way {say.cells(marks.places[z] & cells, 'or')} is {z}, so a cell that "
            f"{say.sees} each of them cannot be {z}."
        )
    return Proof(
        f"Look at {say.house(wing.house)}, and at the cells with two candidates around it.",
        f"{setting} {outcome}",
        [wing.house],
        marks.open & (cells * geo.every_digit),
        links=[
            (geo.at(x, 1 << wing.tip), geo.at(x, marks.places[x] & wing.cells), False)
            for x in each(wing.tied)
        ],
    )
