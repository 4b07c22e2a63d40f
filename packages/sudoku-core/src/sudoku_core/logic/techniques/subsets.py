"""Singles, locked candidates and subsets: a few options that use up all there is.

Pointing goes from a box to a line, and claiming from a line to a box; a region, a diagonal or any
other extra house counts as a box. A subset is n cells of a house with only n digits (naked), or n
digits with n cells (hidden). The direct forms leave a hidden single at once, so need no notes.
"""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache, partial

from sudoku_core.board.bits import each, first, has, picked, union
from sudoku_core.logic.geometry import Geometry
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.logic.wording import NUMBERS


def full_house(position: Position) -> Iterator[Finding]:
    """Find the last empty cell of a house."""
    last = [
        own for cells in position.geo.houses if (own := cells & position.empty).bit_count() == 1
    ]
    for candidate in each(position.within(union(last))):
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
    causes = (
        [f"the {digit}{'s' * (len(sightlines) > 1)} at {say.cells(blockers)}"] if blockers else []
    )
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
    return Proof(
        f"Look for a cell in {say.box_of(single)} that few digits fit.",
        f"only one digit still fits {say.cell[cell]}. Every other digit {cause}.",
        [geo.box_of(single)],  # With its row and column, a first hint would pinpoint the cell.
        single,
        geo.choice(cell),
        geo.cells_of(union(witnesses)),
        sightlines=[(witness, 1 << cell) for witness in witnesses],
    )


def locked(bases: str, position: Position, is_direct: bool = False) -> Iterator[Finding]:
    """Find a digit whose places in one of the `boxes` or the `lines` all lie in another house.

    The direct form leaves the digit one place in a house of the same kind as the first.
    """
    geo, digits = position.geo, list(enumerate(position.places))
    for base, covers in _covers(geo, bases == "lines"):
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
def _covers(geo: Geometry, from_line: bool) -> list[tuple[int, list[tuple[int, int, int]]]]:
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
    return Proof(
        f"Look at {say.houses(houses)}." if direct else say.look_for(digit, base),
        f"{say.confined(choice, position.open)}. {all_} are in {say.house[cover]}, so no other "
        f"cell of {say.house[cover]} can be {digit}."
        + "".join(f" That leaves {digit} one place in {say.house[house]}." for house in direct),
        [*houses, cover],
        choice & position.open,
        geo.at(digit, geo.cells_in(houses) & ~geo.houses[cover]),
    )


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
    return Proof(
        f"Look at the candidates in {say.house[house]}.",
        f"{say.cells(cells)} can only be {say.digits(digits, 'or')}. These {count} cells use up "
        f"those {count} digits, so no other cell of {say.house[house]} can have them.",
        [house],
        position.within(cells),
        (cells * geo.every_digit) & ~geo.across(digits, cells),
    )


def hidden(size: int, position: Position, is_direct: bool = False) -> Iterator[Finding]:
    """Find digits that have only as many places in a house as there are digits.

    The direct form leaves another digit one place in the same house.
    """
    geo = position.geo
    for house, options in enumerate(position.by_house):
        for digits, chosen in locked_sets(transposed(options), size):
            cells = picked(geo.members[house], chosen)
            prove = partial(_prove_hidden, position, house, cells, digits)
            if not is_direct:
                yield Finding(0, position.within(cells) & ~geo.across(digits, cells), prove)
            for digit, places in enumerate(position.places if is_direct else ()):
                left = places & geo.houses[house] & ~cells
                if places & cells and left.bit_count() == 1:
                    yield Finding(geo.at(digit, left), 0, partial(prove, 1 << digit))


def _prove_hidden(
    position: Position, house: int, cells: int, digits: int, single: int = 0
) -> Proof:
    geo, say, count = position.geo, position.say, NUMBERS[cells.bit_count()]
    return Proof(
        f"Look at where the missing digits of {say.house[house]} can go.",
        f"in {say.house[house]}, {say.digits(digits)} can only go in {say.cells(cells)}. "
        f"These {count} digits fill those {count} cells, so no other digit can go there."
        + (f" That leaves {first(single)} one place in {say.house[house]}." if single else ""),
        [house],
        position.open & geo.across(digits, cells),
        geo.across(digits | single, geo.houses[house] & ~cells),
    )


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
def transposed(masks: tuple[int, ...]) -> tuple[int, ...]:
    """Return, for each bit, the positions of the masks that have it."""
    turned = [0] * (len(masks) + 1)
    for at, mask in enumerate(masks):
        for bit in each(mask):
            turned[bit] |= 1 << at
    return tuple(turned)
