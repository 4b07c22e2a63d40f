"""Singles, locked candidates, subsets and fish: n choices that n others cover, and so use up.

Pointing goes from a box to a line, and claiming from a line to a box; a region, a diagonal or any
other extra house counts as a box. A subset is n cells of a house with only n digits (naked), or n
digits with n cells (hidden). The direct forms leave a hidden single at once, so need no notes. A
fish is n houses whose places for a digit lie in n other houses, perhaps but for some fins.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import combinations, permutations, product

from sudoku_core.board.bits import each, first, has, mask_of, picked, transposed, union
from sudoku_core.logic.geometry import NUMBERS, Geometry
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.watching import check_in

_Fish = tuple[list[int], list[int], int]
"""The houses that each need the digit, those that it must then fill, and the cells of the fins."""


def full_house(position: Position) -> Iterator[Finding]:
    """Find the last empty cell of a house."""
    empty = [cells & position.empty for cells in position.geo.houses]
    for candidate in each(position.within(union([own for own in empty if own.bit_count() == 1]))):
        yield Finding(1 << candidate, 0, partial(_prove_full_house, position, candidate), reads=0)


def _prove_full_house(position: Position, candidate: int) -> Proof:
    geo, cell = position.geo, candidate % position.geo.area
    house = next(h for h in geo.houses_of[cell] if (geo.houses[h] & position.empty) == (1 << cell))
    name = position.say.house[house]
    reason = f"{name} has one empty cell left, which takes the one digit that it lacks."
    return Proof(f"Look at {name}.", reason, [house], 1 << candidate, reads=0)


def hidden_single(kind: str, position: Position) -> Iterator[Finding]:
    """Find a digit with one place left in one of the `boxes`, the `lines` or the `extras`."""
    geo, left = position.geo, -1
    for houses in (geo.rows, geo.columns) if kind == "lines" else (getattr(geo, kind),):
        for candidate in each(geo.lone(houses, position.open) & left):
            single, cell = 1 << candidate, candidate % geo.area
            for house in geo.houses_of[cell]:
                choice = geo.houses[house] << (candidate - cell)
                if house in houses and (choice & position.open) == single and single & left:
                    prove = partial(_prove_hidden_single, position, single, house)
                    yield Finding(single, 0, prove, reads=choice)
                    left ^= single


def _prove_hidden_single(position: Position, single: int, house: int) -> Proof:
    geo, say, digit = position.geo, position.say, position.geo.digit_of(single)
    plane = (digit - 1) * geo.area
    others = geo.houses[house] & position.empty & ~(single >> plane)
    standing = list(each((position.placed >> plane) & geo.all_cells))
    blockers, sightlines = 0, []
    while near := [cell for cell in standing if geo.peers[cell] & others]:
        blocker = max(near, key=lambda cell: (geo.peers[cell] & others).bit_count())
        sightlines.append((1 << (plane + blocker), others & geo.peers[blocker]))
        blockers, others = blockers | (1 << blocker), others & ~geo.peers[blocker]
    plural = "s" if len(sightlines) > 1 else ""
    causes = [f"the {digit}{plural} at {say.cells(blockers)}"] if blockers else []
    causes += ["the eliminations so far"] if others else []
    reason = f"{digit} has only one place left in {say.house[house]}."
    if causes:
        reason += f" The other empty cells there are ruled out by {', and by '.join(causes)}."
    where, reads = f"Look at {say.house[house]}.", geo.houses[house] << plane
    return Proof(where, reason, [house], single, reads, blockers, sightlines=sightlines)


def naked_single(position: Position) -> Iterator[Finding]:
    """Find a cell with one candidate left."""
    geo = position.geo
    for candidate in each(geo.in_cell.lone(position.open)):
        prove = partial(_prove_naked_single, position, 1 << candidate, candidate % geo.area)
        yield Finding(1 << candidate, 0, prove, reads=geo.choice(candidate % geo.area))


def _prove_naked_single(position: Position, single: int, cell: int) -> Proof:
    geo, say = position.geo, position.say
    in_sight = (position.placed & geo.at(digit, geo.peers[cell]) for digit in geo.digits)
    witnesses = [1 << first(own) for own in in_sight if own]
    around = "its row, column or box" if geo.shape.is_classic else "a cell that it sees"
    cause = f"already stands in {around}"
    if len(witnesses) < geo.size - 1:
        cause = f"stands in {around}, or has been ruled out"
    box, cells = geo.box_of(single), geo.cells_of(union(witnesses))
    # With its row and column, a first hint would pinpoint the cell.
    where = f"Look for a cell in {say.house[box]} that few digits fit."
    reason = f"only one digit still fits {say.cell[cell]}. Every other digit {cause}."
    sightlines = [(witness, 1 << cell) for witness in witnesses]
    return Proof(where, reason, [box], single, geo.choice(cell), cells, sightlines=sightlines)


def locked(bases: str, position: Position, is_direct: bool = False) -> Iterator[Finding]:
    """Find a digit whose places in one of the `boxes` or the `lines` all lie in another house.

    The direct form leaves the digit one place in a house of the same kind as the first.
    """
    geo, digits = position.geo, list(enumerate(position.places))
    for base, covers in _crossings(geo, bases == "lines"):
        several = [(d, own) for d, own in digits if (own & geo.houses[base]).bit_count() > 1]
        for cover, outside, beyond in covers:
            for digit, places in several:
                if places & outside or not (losers := places & beyond):
                    continue
                prove = partial(_prove_locked, position, digit, base, cover)
                if not is_direct:
                    yield Finding(0, geo.at(digit, losers), prove)
                for house in geo.kind_of(base) if is_direct else ():
                    left = places & geo.houses[house] & ~losers
                    if geo.houses[house] & losers and left.bit_count() == 1:
                        yield Finding(geo.at(digit, left), 0, partial(prove, house))


@lru_cache(maxsize=32)
def _crossings(geo: Geometry, from_line: bool) -> list[tuple[int, list[tuple[int, int, int]]]]:
    """Return each base with the houses that cross it, and the cells of each alone."""
    lines, houses = 2 * geo.size, list(enumerate(geo.houses))
    return [
        (base, [(h, own & ~c, c & ~own) for h, c in houses if 1 < (own & c).bit_count() < geo.size])
        for base, own in (houses[:lines] if from_line else houses[lines:])
    ]


def _prove_locked(position: Position, digit: int, base: int, cover: int, *direct: int) -> Proof:
    """Tell of locked candidates, and of any house in which they leave a single."""
    geo, say = position.geo, position.say
    choice, houses = geo.at(digit, geo.houses[base]), [base, *direct]
    count = (choice & position.open).bit_count()
    all_ = "Both" if count == 2 else f"All {NUMBERS[count]}"
    reason = f"{say.confined(choice, position.open)}. {all_} are in {say.house[cover]}, "
    reason += f"so no other cell of {say.house[cover]} can be {digit}."
    for house in direct:
        reason += f" That leaves {digit} one place in {say.house[house]}."
    where = f"Look at {say.houses(houses)}." if direct else say.look_for(digit, base)
    reads = geo.at(digit, geo.cells_in(houses) & ~geo.houses[cover])
    return Proof(where, reason, [*houses, cover], choice & position.open, reads)


def common_peers(position: Position) -> Iterator[Finding]:
    """Find a cell that sees all of a digit's places in a house, though by different rules."""
    for digit in position.geo.digits:
        for house, losers in _overlooked(position.geo, position.places[digit]):
            prove = partial(_prove_common_peers, position, digit, house)
            yield Finding(0, position.geo.at(digit, losers), prove)


@lru_cache(maxsize=64)
def _overlooked(geo: Geometry, places: int) -> list[tuple[int, int]]:
    return [
        (house, losers)
        for house, cells in enumerate(geo.houses)
        if (places & cells).bit_count() > 1 and (losers := places & geo.seeing(places & cells))
    ]


def _prove_common_peers(position: Position, digit: int, house: int) -> Proof:
    say, choice = position.say, position.geo.at(digit, position.geo.houses[house])
    outcome = f"So a cell that sees each of them, by whatever rule, cannot be {digit}."
    reason = f"{say.confined(choice, position.open)}. {outcome}"
    return Proof(say.look_for(digit, house), reason, [house], choice & position.open, choice)


def naked(size: int, position: Position) -> Iterator[Finding]:
    """Find cells of a house that hold only as many digits as there are cells."""
    geo = position.geo
    for house, options in enumerate(position.by_house):
        for chosen, digits in locked_sets(options, size):
            cells = picked(geo.members[house], chosen)
            remove = position.open & geo.across(digits, geo.houses[house] & ~cells)
            yield Finding(0, remove, partial(_prove_naked, position, house, cells, digits))


def _prove_naked(position: Position, house: int, cells: int, digits: int) -> Proof:
    geo, say, count = position.geo, position.say, NUMBERS[cells.bit_count()]
    name, reads = say.house[house], (cells * geo.every_digit) & ~geo.across(digits, cells)
    reason = f"{say.cells(cells)} can only be {say.digits(digits, 'or')}. These {count} cells "
    reason += f"use up those {count} digits, so no other cell of {name} can have them."
    where = f"Look at the candidates in {name}."
    return Proof(where, reason, [house], position.within(cells), reads)


def hidden(size: int, position: Position, is_direct: bool = False) -> Iterator[Finding]:
    """Find digits that have only as many places in a house as there are digits.

    The direct form leaves another digit one place in the same house.
    """
    geo = position.geo
    for house, options in enumerate(position.by_house):
        for digits, chosen in locked_sets(_by_digit(options), size):
            cells = picked(geo.members[house], chosen)
            prove = partial(_prove_hidden, position, house, cells, digits)
            if not is_direct:
                yield Finding(0, position.within(cells) & ~geo.across(digits, cells), prove)
            for digit, places in enumerate(position.places if is_direct else ()):
                left = places & geo.houses[house] & ~cells
                if places & cells and left.bit_count() == 1:
                    yield Finding(geo.at(digit, left), 0, partial(prove, 1 << digit))


def _prove_hidden(position: Position, house: int, cells: int, digits: int, lone: int = 0) -> Proof:
    geo, say, count = position.geo, position.say, NUMBERS[cells.bit_count()]
    name, reads = say.house[house], geo.across(digits | lone, geo.houses[house] & ~cells)
    reason = f"in {name}, {say.digits(digits)} can only go in {say.cells(cells)}. "
    reason += f"These {count} digits fill those {count} cells, so no other digit can go there."
    if lone:
        reason += f" That leaves {first(lone)} one place in {name}."
    where = f"Look at where the missing digits of {name} can go."
    return Proof(where, reason, [house], position.open & geo.across(digits, cells), reads)


def fish(size: int, position: Position, is_finned: bool = False) -> Iterator[Finding]:
    """Find an X-wing, a swordfish or a jellyfish, or one with a few extra places in one box."""
    geo, turned = position.geo, list(map(_by_digit, position.by_house))
    for digit, (lines, crossing) in product(geo.digits, permutations((geo.rows, geo.columns))):
        places, spots = position.places[digit], tuple([turned[line][digit] for line in lines])
        width = geo.shape.box_cols if lines == geo.rows else geo.shape.box_rows
        for rows, columns in _finned(spots, size, width) if is_finned else locked_sets(spots, size):
            bases, covers = [lines[at] for at in each(rows)], [crossing[at] for at in each(columns)]
            in_bases, in_covers = places & geo.cells_in(bases), places & geo.cells_in(covers)
            fins = in_bases & ~in_covers
            if losers := in_covers & ~in_bases & geo.seeing(fins):
                prove = partial(_prove_fish, position, digit, (bases, covers, fins))
                yield Finding(0, geo.at(digit, losers), prove)


@lru_cache(maxsize=256)
def _finned(spots: tuple[int, ...], size: int, width: int) -> list[tuple[int, int]]:
    """Return some lines, and as many that cross all their spots outside one band or stack."""
    chutes = [((1 << width) - 1) << start for start in range(0, len(spots), width)]
    narrow = [at for at, own in enumerate(spots) if 1 < own.bit_count() < size + width]
    found = []
    for bases in combinations(narrow, size):
        crossed = union(spots[base] for base in bases)
        for chute in chutes if size < crossed.bit_count() < size + width else ():
            room = size - (crossed & ~chute).bit_count()
            for inside in combinations(each(crossed & chute), room) if room > 0 else ():
                covers = (crossed & ~chute) | mask_of(inside)
                if all(spots[base] & covers for base in bases):
                    found.append((mask_of(bases), covers))
    return found


def franken_fish(position: Position) -> Iterator[Finding]:
    """Find a fish in any houses, smallest first."""
    geo = position.geo
    for size, digit in product(range(2, 5 if geo.size <= 9 else 4), geo.digits):
        for losers, houses in _frankens(geo, position.places[digit], size).items():
            prove = partial(_prove_fish, position, digit, houses)
            yield Finding(0, geo.at(digit, losers), prove, size - 2)


@lru_cache(maxsize=256)
def _frankens(geo: Geometry, places: int, size: int) -> dict[int, _Fish]:
    """Find the cells that would leave some houses' places to be covered by one house too few."""

    def grow(bases: list[int], cells: int, others: list[int]) -> Iterator[_Fish]:
        covers = _covering(geo, cells, size - 1)
        if covers is not None and len(bases) == size:
            yield bases, covers, places & geo.cells_in(bases) & ~left
        elif covers is not None:
            for at, house in enumerate(others):
                if not (own := left & geo.houses[house]) & cells:
                    yield from grow([*bases, house], cells | own, others[at + 1 :])

    found: dict[int, _Fish] = {}
    for cell in each(_impossible(geo, places)):
        check_in()
        left = places & ~geo.peers[cell] & ~(1 << cell)
        houses = [h for h, cells in enumerate(geo.houses) if left & cells and not has(cells, cell)]
        if (smallest := next(grow([], 0, houses), None)) and (fins := smallest[2]):
            found.setdefault(places & geo.seeing(fins), smallest)
    return found


@lru_cache(maxsize=64)
def _impossible(geo: Geometry, places: int) -> int:
    """Return the places that are in no way to put a digit in every house that lacks it."""

    def fill(left: int, houses: list[int], cell: int) -> int:
        left &= ~geo.peers[cell]
        houses = [cells for cells in houses if not has(cells, cell)]
        if not houses:
            return left
        fewest = min([left & cells for cells in houses], key=int.bit_count)
        return next(filter(None, (fill(left, houses, other) for other in each(fewest))), 0)

    possible, lacking = 0, [cells for cells in geo.houses if cells & places]
    for cell in each(places):
        if not has(possible, cell):
            possible |= fill(places, lacking, cell)
    return places & ~possible


def _covering(geo: Geometry, cells: int, most: int) -> list[int] | None:
    if not cells:
        return []
    for house in geo.houses_of[first(cells)] if most else ():
        if (rest := _covering(geo, cells & ~geo.houses[house], most - 1)) is not None:
            return [house, *rest]
    return None


def _prove_fish(position: Position, digit: int, houses: _Fish) -> Proof:
    geo, say, (bases, covers, fins) = position.geo, position.say, houses
    needy, filled, count = say.houses(bases), say.houses(covers), NUMBERS[len(bases)]
    line, cross = ("row", "column") if bases[0] in geo.rows else ("column", "row")
    confined = f"in {needy}, {digit} can only go in {filled}"
    demand = f"{count} {line}s need {count} {digit}s, one in each of those {cross}s"
    if len(covers) < len(bases):
        reason = (
            f"suppose {say.false(geo.at(digit, fins))}. Then {needy} need {count} separate "
            f"{digit}s, all within {filled}, where there is room for only {NUMBERS[len(covers)]}. "
            f"So {say.true(geo.at(digit, fins))}, and a cell that {say.sees} each of them cannot "
            f"be {digit}."
        )
    elif fins:
        reason = (
            f"{confined}, or in the fin at {say.cells(fins)}. If {say.true(geo.at(digit, fins))}, "
            f"no cell that {say.sees} the fin can be. If not, these {demand}, and no other cell of "
            f"{filled} can be {digit}. So a cell that is ruled out both ways cannot be {digit}."
        )
    else:
        reason = f"{confined}. These {demand}. So no other cell of {filled} can be {digit}."
    reads = geo.at(digit, geo.cells_in(bases))
    return Proof(say.look_for(digit, *bases), reason, bases + covers, reads & position.open, reads)


# A step changes few houses, so most answers are still good at the next step.
@lru_cache(maxsize=8192)
def tight_sets(masks: tuple[int, ...], size: int, width: int) -> list[tuple[int, int]]:
    """Return each way to take `size` masks, none empty, that have `width` bits in all.

    It comes as a mask of their positions, with their union, and the lowest such mask is first.
    """
    narrow = [(1 << at, mask) for at, mask in enumerate(masks) if 0 < mask.bit_count() <= width]
    found = []

    def extend(below: int, left: int, chosen: int, bits: int) -> None:
        for index in range(left - 1, below):
            own, mask = narrow[index]
            count = (bits | mask).bit_count()
            if left > 1 and count <= width:
                extend(index, left - 1, chosen | own, bits | mask)
            elif count == width:
                found.append((chosen | own, bits | mask))

    extend(len(narrow), size, 0, 0)
    return found


@lru_cache(maxsize=8192)
def locked_sets(masks: tuple[int, ...], size: int) -> list[tuple[int, int]]:
    """Return the tight sets of masks with several bits that take a bit from some other mask."""
    several = tuple([mask if mask.bit_count() > 1 else 0 for mask in masks])
    return [
        (chosen, bits)
        for chosen, bits in tight_sets(several, size, size)
        if bits & union(mask for at, mask in enumerate(masks) if not has(chosen, at))
    ]


@lru_cache(maxsize=2048)
def _by_digit(options: tuple[int, ...]) -> tuple[int, ...]:
    """Return each digit's places in a house whose cells have these options."""
    return tuple(transposed(options, len(options) + 1))
