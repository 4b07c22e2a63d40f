"""Wings and aligned exclusion: a few cells that cannot all do without one digit."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import combinations, permutations, product

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.logic.geometry import in_c
from sudoku_core.logic.position import Finding, Position, Proof, simplest_first
from sudoku_core.logic.techniques.chains import almost_locked_sets, prove_chain, prove_paths
from sudoku_core.text import listed

# By the wing's size, then by the most candidates in one cell of the set. The scale takes the
# middling cases to be the hardest to spot.
_SURCHARGES = {4: {3: 1}, 5: {2: 1, 3: 2, 4: 1}}
_AROUND = "Look at the cells with few candidates in and around {}."


def pincers(size: int, position: Position) -> Iterator[Finding]:
    """Find a pivot of so many candidates, XY or XYZ, that sees the pincers XZ and YZ."""
    geo, options, pairs = position.geo, position.options, mask_of(position.cells_with(2))
    for pivot in position.cells_with(size):
        near = [cell for cell in each(geo.peers[pivot] & pairs) if options[cell] & options[pivot]]
        for one, other in combinations(near, 2):
            shared, unshared = options[one] & options[other], options[one] ^ options[other]
            if shared.bit_count() == 1 and unshared == options[pivot] & ~shared:
                z = first(shared)
                holders = position.places[z] & mask_of((pivot, one, other))
                if losers := position.places[z] & geo.seeing(holders):
                    prove = partial(_prove_pincers, position, pivot, (one, other), z)
                    yield Finding(0, geo.at(z, losers), prove)


def _prove_pincers(position: Position, pivot: int, cells: tuple[int, int], z: int) -> Proof:
    say, at = position.say, position.geo.at
    cases = {first(position.options[cell] & ~(1 << z)): 1 << cell for cell in cells}
    paths = [[at(x, 1 << pivot), at(x, cell), at(z, cell)] for x, cell in cases.items()]
    paths += [[at(z, 1 << pivot)]] if has(position.options[pivot], z) else []
    proof = prove_paths(position, paths, {})
    told = [f"If it is {x}, then {say.cells(cell)} must be {z}." for x, cell in cases.items()]
    conclusion = (
        f"Whichever it is, {say.true(union(path[-1] for path in paths))}, so a cell that "
        f"{say.sees} {'both' if len(paths) == 2 else 'all three'} cannot be {z}."
    )
    where, reason = _AROUND.format(say.houses(proof.houses)), [proof.preamble, *told, conclusion]
    return proof._replace(where=where, reason=" ".join(reason), conclusion=conclusion)


def w_wing(position: Position) -> Iterator[Finding]:
    """Find two cells XZ that would leave X no place in some house, if both were X."""
    geo, options = position.geo, position.options
    for one, other in combinations(position.cells_with(2), 2):
        if options[one] != options[other] or has(geo.peers[one], other):
            continue
        for x, z in permutations(each(options[one])):
            losers = position.places[z] & geo.peers[one] & geo.peers[other]
            for house, cells in enumerate(geo.houses) if losers else ():
                here = position.places[x] & cells
                near, far = here & geo.peers[one], here & ~geo.peers[one]
                if near and far and not far & ~geo.peers[other]:
                    middle = [geo.at(x, own) for own in (1 << one, near, far, 1 << other)]
                    path = [geo.at(z, 1 << one), *middle, geo.at(z, 1 << other)]
                    yield Finding(0, geo.at(z, losers), partial(_prove_w, position, path, house))
                    break


def _prove_w(position: Position, path: list[int], house: int) -> Proof:
    geo, say, name = position.geo, position.say, position.say.house[house]
    z, x = map(geo.digit_of, path[:2])
    ends, places = (say.cells(geo.cells_of(own)) for own in (path[0] | path[5], path[2] | path[3]))
    preamble = f"{ends} can each only be {min(x, z)} or {max(x, z)}."
    conclusion = f"So at least one is {z}, and a cell that {say.sees} both cannot be {z}."
    return prove_paths(position, [path], {})._replace(
        where=f"Look for two cells with the same two candidates, and at {name}.",
        reason=f"{preamble} If both were {x}, they would rule out {places}, and leave {x} no place "
        f"in {name}. {conclusion}",
        houses=[house],
        preamble=preamble,
        conclusion=conclusion,
    )


def large_wing(size: int, position: Position) -> Iterator[Finding]:
    """Find a cell of two candidates beside an almost locked set: `size` cells and digits in all."""
    found = {}
    for house, cells, tip, tied, remove in wing_sets(position, size):
        widest = max([position.options[cell].bit_count() for cell in each(cells)])
        prove = partial(_prove_large, position, house, cells, tip, first(tied))
        found[cells, tip] = Finding(0, remove, prove, _SURCHARGES.get(size, {}).get(widest, 0))
    return simplest_first(found.values())


@in_c
def wing_sets(position: Position, size: int) -> list[tuple[int, int, int, int, int]]:
    """Return each useful wing: a house, `size - 1` of its cells, a tip, `tied` and what it removes.

    The cells have `size` digits in all. The tip is a cell outside the house with two of them, and
    `tied` has those of the two that it would take away from all the cells.
    """
    geo, places, found = position.geo, position.places, []
    tips = {tip: position.options[tip] for tip in position.cells_with(2)}
    for house, cells, digits in almost_locked_sets(position, size - 1):
        for tip, pair in tips.items():
            if pair & ~digits or has(geo.houses[house], tip) or not cells & geo.peers[tip]:
                continue
            tied = mask_of(d for d in each(pair) if not places[d] & cells & ~geo.peers[tip])
            certain = digits if tied == pair else pair & ~tied  # the digits that the wing must hold
            remove, wing = 0, cells | (1 << tip)
            for digit in each(certain if tied else 0):
                remove |= geo.at(digit, places[digit] & geo.seeing(places[digit] & wing))
            if remove:
                found.append((house, cells, tip, tied, remove))
    return found


def _prove_large(position: Position, house: int, cells: int, tip: int, x: int) -> Proof:
    geo, name = position.geo, position.say.house[house]
    z = first(position.options[tip] & ~(1 << x))
    link = [geo.at(digit, position.places[digit] & cells) for digit in (x, z)]
    path = [geo.at(z, 1 << tip), geo.at(x, 1 << tip), *link]
    where = f"Look at {name}, and at the cells with two candidates around it."
    proof = prove_chain(position, path, geo.seen, {union(link): cells})
    return proof._replace(where=where, houses=[house])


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
            if remove := position.within(cells) & ~kept:
                found.append((cells, watchers, remove))

    choose([], small, empty)
    return found


def _fillings(position: Position, cells: list[int]) -> list[int]:
    geo, ways = position.geo, [0]
    for cell in cells:
        own = each(position.within(1 << cell))
        ways = [way | (1 << c) for c, way in product(own, ways) if not way & geo.seen[c]]
    return ways


def _prove_aligned(position: Position, cells: int, watchers: int, remove: int) -> Proof:
    geo, say, options = position.geo, position.say, position.options
    emptied: dict[int, list[str]] = {}
    for way in _fillings(position, list(each(cells))):
        if way & remove:
            watcher = next(c for c in each(watchers) if not options[c] & ~geo.digits_of(way))
            emptied.setdefault(watcher, []).append(say.in_order(way))
    supposed = listed((say.true(1 << candidate) for candidate in each(remove)), "or")
    reason = f"try each way to fill {say.cells(cells)}, in that order, in which {supposed}."
    for cell, ways in emptied.items():
        reason += f" With {listed(ways, 'or')}, {say.cell[cell]} would have no candidate left."
    box, reads = geo.box_of(cells), (cells | mask_of(emptied)) * geo.every_digit
    where, reason = _AROUND.format(say.house[box]), f"{reason} No such way works."
    return Proof(where, reason, [box], position.open & reads, reads, groups=[cells])
