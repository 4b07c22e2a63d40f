"""Wings and aligned exclusion: a few cells that cannot all do without one digit.

But for the W-wing, each wing is a cell with two candidates beside an almost locked set: n cells of
a house with n + 1 digits, which take all the rest as soon as they lose one.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product
from typing import NamedTuple

from sudoku_core.board.bits import each, first, has, mask_of, picked, union
from sudoku_core.logic.geometry import in_c
from sudoku_core.logic.position import Finding, Position, Proof, Story, simplest_first
from sudoku_core.logic.techniques.chains import StrongLink, claims_of
from sudoku_core.logic.techniques.subsets import tight_sets
from sudoku_core.logic.wording import NUMBERS
from sudoku_core.text import listed

# By the wing's size, then by the most candidates in one cell of the set. The scale takes the
# middling cases to be the hardest to spot.
_SURCHARGES = {4: {3: 1}, 5: {2: 1, 3: 2, 4: 1}}


class _Wing(NamedTuple):
    house: int
    cells: int  # the almost locked set
    tip: int  # the cell with two candidates
    tied: int  # those of the tip's digits that it would take away from the whole set
    remove: int


def xy_wing(position: Position) -> Iterator[Finding]:
    """Find a pivot XY that sees the pincers XZ and YZ."""
    return _pincer_wings(position, position.pairs)


def xyz_wing(position: Position) -> Iterator[Finding]:
    """Find a pivot XYZ that sees the pincers XZ and YZ."""
    pivots = [cell for cell, digits in enumerate(position.options) if digits.bit_count() == 3]
    return _pincer_wings(position, pivots)


def w_wing(position: Position) -> Iterator[Finding]:
    """Find two cells XZ that would leave X no place in some house, if both were X."""
    geo, options = position.geo, position.options
    for one, other in combinations(position.pairs, 2):
        if options[one] != options[other] or has(geo.peers[one], other):
            continue
        for x, z in permutations(each(options[one])):
            losers = position.places[z] & geo.peers[one] & geo.peers[other]
            for house, cells in enumerate(geo.houses) if losers else ():
                here = position.places[x] & cells
                near, far = here & geo.peers[one], here & ~geo.peers[one]
                if near and far and not far & ~geo.peers[other]:
                    prove = partial(_prove_w_wing, position, one, other, x, z, house)
                    yield Finding(0, geo.at(z, losers), prove)
                    break


def large_wing(size: int, position: Position) -> Iterator[Finding]:
    """Find a wing of so many cells and digits, from four up."""
    found = {}
    for wing in map(_Wing._make, wing_sets(position, size)):
        widest = max([position.options[cell].bit_count() for cell in each(wing.cells)])
        surcharge = _SURCHARGES.get(size, {}).get(widest, 0)
        prove = partial(_prove_large, position, wing)
        found[wing.cells, wing.tip] = Finding(0, wing.remove, prove, surcharge)
    return simplest_first(found.values())


@in_c
def wing_sets(position: Position, size: int) -> list[tuple[int, int, int, int, int]]:
    """Return each useful wing: a house, `size - 1` of its cells, a tip, `tied` and what it removes.

    The cells have `size` digits in all. The tip is a cell outside the house with two of them, and
    `tied` has those of the two that it would take away from all the cells.
    """
    return [
        (house, cells, tip, tied, remove)
        for house, cells, digits, tip, tied in _wings(position, size)
        if (remove := _removals(position, cells, digits, tip, tied))
    ]


def _wings(position: Position, size: int) -> Iterator[tuple[int, int, int, int, int]]:
    geo, places = position.geo, position.places
    tips = [(tip, position.options[tip], *each(position.options[tip])) for tip in position.pairs]
    for house, options in enumerate(position.by_house):
        sets = tight_sets(options, size - 1, size)
        if not sets:
            continue
        # A tip inside the house would only make a naked subset.
        inside = geo.houses[house]
        near = [tip for tip in tips if geo.peers[tip[0]] & inside and not has(inside, tip[0])]
        for chosen, digits in sets:
            cells = 0
            for tip, pair, x, z in near:
                if (pair & digits) == pair:
                    cells = cells or picked(geo.members[house], chosen)
                    unseen = cells & ~geo.peers[tip]
                    if tied := sum([1 << digit for digit in (x, z) if not places[digit] & unseen]):
                        yield house, cells, digits, tip, tied


def _removals(position: Position, cells: int, digits: int, tip: int, tied: int) -> int:
    geo, pair, wing, remove = position.geo, position.options[tip], cells | (1 << tip), 0
    certain = digits if tied == pair else pair & ~tied  # the digits that the wing must hold
    for digit in each(certain):
        places = position.places[digit]
        remove |= geo.at(digit, places & geo.seeing(places & wing))
    return remove


def _pincer_wings(position: Position, pivots: list[int]) -> Iterator[Finding]:
    geo, options, pairs = position.geo, position.options, mask_of(position.pairs)
    for pivot in pivots:
        own = options[pivot]
        near = [cell for cell in each(geo.peers[pivot] & pairs) if options[cell] & own]
        for one, other in combinations(near, 2):
            shared = options[one] & options[other]
            if shared.bit_count() == 1 and (options[one] ^ options[other]) == (own & ~shared):
                z = first(shared)
                holders = position.places[z] & ((1 << pivot) | (1 << one) | (1 << other))
                if losers := position.places[z] & geo.seeing(holders):
                    prove = partial(_prove_pincers, position, pivot, (one, other), z)
                    yield Finding(0, geo.at(z, losers), prove)


def _prove_pincers(position: Position, pivot: int, pincers: tuple[int, int], z: int) -> Proof:
    geo, say, options = position.geo, position.say, position.options
    cells = (1 << pivot) | (1 << pincers[0]) | (1 << pincers[1])
    holders = position.places[z] & cells
    cases, links, branches = [], [], []
    for pincer in pincers:
        x = first(options[pincer] & ~(1 << z))
        cases.append(f"If it is {x}, then {say.cell(pincer)} must be {z}.")
        lost = geo.at(x, 1 << pincer)
        links += [(geo.at(x, 1 << pivot), lost, False), (lost, geo.at(z, 1 << pincer), True)]
        link = StrongLink(lost, geo.at(z, 1 << pincer), geo.every_digit << pincer)
        branches.append(claims_of(position, [link], cause=geo.at(x, 1 << pivot)))
    if has(holders, pivot):
        branches.append(claims_of(position, [], cause=geo.at(z, 1 << pivot)))
    preamble = f"{say.cell(pivot)} is {say.digits(options[pivot], 'or')}."
    conclusion = (
        f"Whichever it is, {say.cells(holders, 'or')} is {z}, so a cell that {say.sees} "
        f"{'both' if holders.bit_count() == 2 else 'all three'} cannot be {z}."
    )
    return Proof(
        f"Look at the cells with few candidates in and around {say.box_of(1 << pivot)}.",
        " ".join([preamble, *cases, conclusion]),
        [geo.box_of(pivot)],
        position.open & (cells * geo.every_digit),
        links=links,
        story=Story(preamble, branches, conclusion),
        reads=cells * geo.every_digit,
    )


def _prove_w_wing(position: Position, one: int, other: int, x: int, z: int, house: int) -> Proof:
    geo, say = position.geo, position.say
    here, ends = position.places[x] & geo.houses[house], (1 << one) | (1 << other)
    near, far = geo.at(x, here & geo.peers[one]), geo.at(x, here & ~geo.peers[one])
    chain = [
        StrongLink(geo.at(z, 1 << one), geo.at(x, 1 << one), geo.every_digit << one),
        StrongLink(near, far, geo.at(x, geo.houses[house])),
        StrongLink(geo.at(x, 1 << other), geo.at(z, 1 << other), geo.every_digit << other),
    ]
    claims = claims_of(position, chain)
    preamble = f"{say.cells(ends)} can each only be {say.digits(position.options[one], 'or')}."
    conclusion = f"So at least one is {z}, and a cell that {say.sees} both cannot be {z}."
    return Proof(
        f"Look for two cells with the same two candidates, and at {say.house(house)}.",
        f"{preamble} If both were {x}, they would rule out {say.cells(here)}, and leave {x} no "
        f"place in {say.house(house)}. {conclusion}",
        [house],
        geo.across(position.options[one], ends) | near | far,
        links=[(claim.cause, claim.candidates, claim.true) for claim in claims[1:]],
        story=Story(preamble, [claims], conclusion),
        reads=union(link.choice for link in chain),
    )


def _prove_large(position: Position, wing: _Wing) -> Proof:
    geo, say = position.geo, position.say
    pair, tip, cells = position.options[wing.tip], say.cell(wing.tip), wing.cells | (1 << wing.tip)
    count = wing.cells.bit_count()
    digits = union(position.options[cell] for cell in each(wing.cells))
    setting = (
        f"the {NUMBERS[count]} cells {say.cells(wing.cells)} in {say.house(wing.house)} have only "
        f"{NUMBERS[count + 1]} candidates in all ({say.digits(digits)}), and {tip} is "
        f"{say.digits(pair, 'or')}."
    )
    if wing.tied == pair:
        useful = each(geo.digits_of(wing.remove))
        certain = "; ".join(say.true(geo.at(d, position.places[d] & cells)) for d in useful)
        outcome = (
            f"Whichever it is, those cells lose that digit and must take all the others. So each "
            f"digit is somewhere in these {NUMBERS[count + 1]} cells: {certain}. A cell that "
            f"{say.sees} all of a digit's places here cannot have that digit."
        )
    else:
        x, z = first(wing.tied), first(pair & ~wing.tied)
        outcome = (
            f"If it is {x}, those cells lose {x} and must take all the others, including {z}. "
            f"Either way {say.cells(position.places[z] & cells, 'or')} is {z}, so a cell that "
            f"{say.sees} each of them cannot be {z}."
        )
    return Proof(
        f"Look at {say.house(wing.house)}, and at the cells with two candidates around it.",
        f"{setting} {outcome}",
        [wing.house],
        position.open & (cells * geo.every_digit),
        links=[
            (geo.at(x, 1 << wing.tip), geo.at(x, position.places[x] & wing.cells), False)
            for x in each(wing.tied)
        ],
        groups=[wing.cells],
        reads=cells * geo.every_digit,
    )


def aligned_exclusion(size: int, position: Position) -> Iterator[Finding]:
    """Find a digit with which every way to fill a few cells would empty a cell that sees them."""
    for cells, watchers, remove in aligned_sets(position, size):
        yield Finding(0, remove, partial(_prove_aligned, position, cells, watchers, remove))


@in_c
def aligned_sets(position: Position, size: int) -> list[tuple[int, int, int]]:
    """Return each useful set of cells, the small cells that see them all, and what it removes.

    As on the scale, two small cells must see the set, and of three cells a small one sees another.
    """
    geo, options, found = position.geo, position.options, []
    empty = [cell for cell, digits in enumerate(options) if digits.bit_count() > 1]
    small = mask_of(cell for cell in empty if options[cell].bit_count() <= size)

    def choose(chosen: list[int], watchers: int, rest: list[int]) -> None:
        if len(chosen) < size:
            near = [cell for cell in rest if (watchers & geo.peers[cell]).bit_count() > 1]
            for at, cell in enumerate(near):
                choose([*chosen, cell], watchers & geo.peers[cell], near[at + 1 :])
            return
        cells, kept = mask_of(chosen), 0
        if size == 2 or any(cells & small & geo.peers[cell] for cell in chosen):
            watched = [options[cell] for cell in each(watchers)]
            for way in _fillings(position, chosen):
                unused = ~geo.digits_of(way)
                kept |= way if all(digits & unused for digits in watched) else 0
            if remove := position.open & (cells * geo.every_digit) & ~kept:
                found.append((cells, watchers, remove))

    choose([], small, empty)
    return found


def _fillings(position: Position, cells: list[int]) -> list[int]:
    geo, ways = position.geo, [0]
    for cell in cells:
        own = each(position.open & (geo.every_digit << cell))
        ways = [way | (1 << c) for c, way in product(own, ways) if not way & geo.seen[c]]
    return ways


def _prove_aligned(position: Position, cells: int, watchers: int, remove: int) -> Proof:
    geo, say, options = position.geo, position.say, position.options
    emptied: dict[int, list[str]] = {}
    for way in _fillings(position, list(each(cells))):
        if way & remove:
            watcher = next(c for c in each(watchers) if not options[c] & ~geo.digits_of(way))
            in_order = sorted(map(geo.split, each(way)), key=lambda pair: pair[1])
            emptied.setdefault(watcher, []).append("-".join(str(digit) for digit, _ in in_order))
    cases = " ".join(
        f"With {listed(ways, 'or')}, {say.cell(cell)} would have no candidate left."
        for cell, ways in emptied.items()
    )
    supposed = listed((say.true(1 << candidate) for candidate in each(remove)), "or")
    used = (cells | mask_of(emptied)) * geo.every_digit
    return Proof(
        f"Look at the cells with few candidates in and around {say.box_of(cells)}.",
        f"try each way to fill {say.cells(cells)}, in that order, in which {supposed}. {cases} "
        "No such way works.".replace("  ", " "),
        [geo.box_of(first(cells))],
        position.open & used,
        groups=[cells],
        reads=used,
    )
