"""A variant's clues, one or two at a time: the digits that they leave no room for, or must have.

The plain forms read only the digits that are placed in the clue, so they need no notes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.board.clues import Clue, PairsClue, SumClue, combinations_for
from sudoku_core.logic.clues import clues_in, least_loss, productive
from sudoku_core.logic.geometry import Geometry, ruled_out
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.text import listed
from sudoku_core.watching import check_in

_A_CELL, _MOST = 3, 12  # tenths for each empty cell of a sum beyond two, and in all
_MOST_FOR_HOUSES = 3  # tenths, one for each further house that is added up
_AN_INNIE, _MOST_INNIES = 5, 5  # tenths for each empty innie or outie beyond two, and how many
_MOST_TRIED, _MOST_WAYS = 4, 12  # empty cells of a clue that is tried against another, and ways
_MOST_LISTED = 8  # combinations, in a sentence


def last_cell(position: Position) -> Iterator[Finding]:
    """Find a clue whose one empty cell can take one digit only."""
    for clue in clues_in(position.geo).written:
        if (clue.mask & position.empty).bit_count() == 1:
            yield from _completion(position, clue)


def plain(of_cages: bool, position: Position) -> Iterator[Finding]:
    """Find digits that a clue rules out, whatever the candidates are."""
    clues, bare = clues_in(position.geo), position.bare
    for clue in clues.cages if of_cages else clues.rules:
        if gone := _loss(position, clue, bare):
            prove = partial(_prove_plain, position, clue)
            yield Finding(0, gone, partial(prove, gone, 0), 0, prove)


def with_candidates(of_cages: bool, position: Position) -> Iterator[Finding]:
    """Find digits that a clue rules out, given the candidates of its other cells."""
    clues = clues_in(position.geo)
    for surcharge, clue in _easiest_first(position, clues.cages if of_cages else clues.rules):
        yield from _narrowing(position, clue, surcharge)


def required_digit(position: Position) -> Iterator[Finding]:
    """Find a digit that a clue must have, and a cell outside that sees all its places there."""
    for surcharge, clue in _easiest_first(position, clues_in(position.geo).written):
        yield from _requirements(position, clue, surcharge)


def locked_digit(position: Position) -> Iterator[Finding]:
    """Find a house that keeps a digit inside a clue, which then has fewer ways to be filled."""
    geo, state = position.geo, position.open | position.placed
    for clue, house in clues_in(geo).crossings:
        for digit, places in enumerate(position.places if clue.mask & position.empty else ()):
            here = places & geo.houses[house]
            if here and not here & ~clue.mask:
                remove = position.open & clue.span
                for candidate in each(geo.at(digit, here)):
                    remove &= geo.seen[candidate] | clue.ruled_out(state & ~geo.seen[candidate])
                if remove and not clue.is_broken(state):
                    prove = partial(_prove_locked, position, clue, house, digit, remove)
                    yield Finding(0, remove, prove)


def lone_innie(position: Position) -> Iterator[Finding]:
    """Find houses whose cages leave one empty cell over, inside or outside."""
    for clue in clues_in(position.geo).area_sums:
        if (clue.mask & position.empty).bit_count() == 1:
            yield from _completion(position, clue, min(len(clue.houses) - 1, _MOST_FOR_HOUSES))


def innies(on_both_sides: bool, position: Position) -> Iterator[Finding]:
    """Find a few cells whose sum the cages give, or whose difference, if they lie on both sides."""
    empty = position.empty
    counted = [
        (count, clue)
        for clue in clues_in(position.geo).area_sums
        if 1 < (count := (clue.mask & empty).bit_count()) <= _MOST_INNIES
        and bool(clue.innies & empty and clue.outies & empty) == on_both_sides
    ]
    for count, clue in sorted(counted, key=itemgetter(0)):
        yield from _narrowing(position, clue, _AN_INNIE * (count - 2))
        if clue.is_cage:
            yield from _requirements(position, clue, _AN_INNIE * (count - 2))


def derived(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that one kind of clue over several houses rules out, such as the `leftovers`."""
    for clue in productive(position, getattr(clues_in(position.geo), kind)):
        check_in()
        yield from _narrowing(position, clue)


def clue_pair(position: Position) -> Iterator[Finding]:
    """Find a clue with few ways to fill it, each of which breaks or narrows another clue."""
    geo, state = position.geo, position.open | position.placed
    for clue, others in clues_in(geo).neighbours.items():
        is_small = 0 < (clue.mask & position.empty).bit_count() <= _MOST_TRIED
        ways = _ways(geo, clue, state & clue.span) if is_small else []
        for other in others if 1 < len(ways) <= _MOST_WAYS else ():
            outcomes = [(way, _beside(geo, other, state, way)) for way in ways]
            kept = union(way | left for way, left in outcomes if left)
            if kept and (remove := position.open & (clue.span | other.span) & ~kept):
                yield Finding(0, remove, partial(_prove_pair, position, clue, other, remove))


@lru_cache(maxsize=1024)
def _ways(geo: Geometry, clue: Clue, state: int) -> list[int]:
    """Return the ways to fill a clue, or one more than are of use."""

    def fill(left: int, cells: int) -> Iterator[int]:
        if not cells and not clue.is_broken(left):
            yield left
        left &= ~clue.ruled_out(left)
        for candidate in each(left & geo.choice(first(cells)) if cells else 0):
            yield from fill(left & ~geo.seen[candidate], cells & (cells - 1))

    return list(islice(fill(state, clue.mask), _MOST_WAYS + 1))


def _beside(geo: Geometry, clue: Clue, state: int, way: int) -> int:
    """Return the candidates that a clue has left once some others are placed."""
    left = state & clue.span & ~ruled_out(geo.seen, way)
    return left & ~clue.ruled_out(left)


def _easiest_first(position: Position, clues: Sequence[Clue]) -> list[tuple[int, Clue]]:
    """Return the unfinished clues with their surcharges. Pairs are read one at a time, for none."""
    priced = [
        (min(_A_CELL * max(count - 2, 0), _MOST) if not isinstance(clue, PairsClue) else 0, clue)
        for clue in clues
        if (count := (clue.mask & position.empty).bit_count())
    ]
    return sorted(priced, key=itemgetter(0))


def _loss(position: Position, clue: Clue, state: int) -> int:
    """Return the open candidates that a clue rules out. A broken one proves nothing."""
    gone = clue.ruled_out(state) if clue.mask & position.empty else 0
    return gone & position.open if gone != clue.span else 0


def _completion(position: Position, clue: Clue, surcharge: int = 0) -> Iterator[Finding]:
    bare = position.bare
    left = bare & clue.span & ~position.placed & ~clue.ruled_out(bare)
    if left.bit_count() == 1 and left & position.open:
        prove = partial(_prove_completion, position, clue, left)
        yield Finding(left, 0, prove, surcharge)


def _narrowing(position: Position, clue: Clue, surcharge: int = 0) -> Iterator[Finding]:
    if gone := _loss(position, clue, position.open | position.placed):
        prove = partial(_prove_narrowing, position, clue)
        yield Finding(0, gone, partial(prove, gone, position.open), surcharge, prove)


def _requirements(position: Position, clue: Clue, surcharge: int) -> Iterator[Finding]:
    geo, state, remove = position.geo, (position.open | position.placed) & clue.span, 0
    for digit, seeing in _required(geo, clue, state):
        if not position.placed & geo.at(digit, clue.mask):
            remove |= geo.at(digit, position.places[digit] & seeing)
    if remove:
        prove = partial(_prove_required, position, clue)
        yield Finding(0, remove, partial(prove, remove, position.open), surcharge, prove)


@lru_cache(maxsize=4096)
def _required(geo: Geometry, clue: Clue, state: int) -> list[tuple[int, int]]:
    """Return each digit that a clue cannot do without, and the cells that see all its places."""
    places = ((digit, (state >> ((digit - 1) * geo.area)) & clue.mask) for digit in geo.digits)
    return [
        (digit, seeing)
        for digit, cells in (places if not clue.is_broken(state) else ())
        if cells and (seeing := geo.seeing(cells) & ~clue.mask) and clue.requires(state, digit)
    ]


def _proof(position: Position, clue: Clue, state: int, outcome: str, candidates: int) -> Proof:
    """Return a proof that reads a clue's cells as they are in `state`."""
    say, empty = position.say, clue.mask & position.empty
    if clue.houses:
        verb = "Add up" if isinstance(clue, SumClue) else "Compare other houses with"
        where = f"{verb} {say.houses(clue.houses)}."
    else:
        name = "cages" if clue in clues_in(position.geo).cages else "rules that apply"
        where = f"Look at the {name} in {say.box_of(empty)}."
    working = _working(position, clue, state) if isinstance(clue, SumClue) else ""
    return Proof(
        where,
        f"{clue.words}.{_premises(position, clue, state)}{working} {outcome}",
        clue.houses or [position.geo.box_of(first(empty))],
        candidates,
        clue.mask,
        reads=clue.span & ~state,
    )


def _premises(position: Position, clue: Clue, state: int) -> str:
    """Say what the clue's cells hold, as far as the argument reads it."""
    say, every = position.say, mask_of(position.geo.digits)
    known = dict(zip(clue.cells, clue.options(state), strict=True))
    facts = [
        f"{say.cell(c)} is {say.either(digits)}" for c, digits in known.items() if digits != every
    ]
    return f" Here {'; '.join(facts)}." if facts else ""


def _working(position: Position, clue: SumClue, state: int) -> str:
    """Tell what is left of a sum's total, and the combinations or the range that can make it."""
    say, empty = position.say, clue.mask & position.empty
    options = dict(zip(clue.cells, clue.options(state), strict=True))
    if not clue.is_plain:
        sides = [mask_of(c for c in clue.cells if clue.weights[c] == sign) for sign in (1, -1)]
        return "".join(
            f" Together, {say.cells(side)} make {_extent(clue, options, side)}."
            for side in sides
            if (side & empty).bit_count() > 1
        )
    filled = [first(options[cell]) for cell in each(clue.mask & ~empty)]
    rest, tables = clue.total - sum(filled), combinations_for(clue.size)
    told = f" That leaves {rest} for {say.cells(empty)}." if filled else ""
    if empty.bit_count() == 1 or not clue.is_cage:
        return told
    combinations = tables.forward(list(options.values()))[-1] & tables.adding_to(clue.total)
    if combinations.bit_count() > _MOST_LISTED:
        return f"{told} There are {combinations.bit_count()} ways to make {rest}."
    ways = sorted(tuple(each((way << 1) & ~mask_of(filled))) for way in each(combinations))
    named = listed(("+".join(map(str, way)) for way in ways), "or")
    return f"{told} Only {named} can make {rest} there."


def _extent(clue: SumClue, options: dict[int, int], side: int) -> str:
    tables, least, most = combinations_for(clue.size), 0, 0
    for _, group in clue.groups:
        if has(side, clue.cells[group[0]]):
            filling = tables.forward([options[clue.cells[at]] for at in group])[-1]
            totals = tables.totals(filling, len(group))
            least, most = least + totals[0], most + totals[-1]
    return str(least) if least == most else f"at least {least} and at most {most}"


def _prove_completion(position: Position, clue: Clue, left: int) -> Proof:
    return _proof(position, clue, position.bare, f"So {position.say.true(left)}.", left)


def _prove_plain(position: Position, clue: Clue, gone: int, _: int) -> Proof:
    left = position.bare & ~clue.ruled_out(position.bare)
    outcome = f"So {_fits(position, left, gone)}."
    return _proof(position, clue, position.bare, outcome, position.open & left & clue.span)


def _least_state(position: Position, clue: Clue, earlier: int, gone: int, without: int = 0) -> int:
    """Return as many candidates as will do, for a clue that lacks some to rule others out."""
    state = earlier | position.placed
    state &= ~least_loss(clue, state & ~without, earlier & ~position.open & ~position.placed, gone)
    for cell in each(clue.mask & position.empty):  # Leave out the cells that make no difference.
        wider = state | position.geo.choice(cell)
        if not gone & ~clue.ruled_out(wider & ~without):
            state = wider
    return state


def _prove_narrowing(position: Position, clue: Clue, gone: int, earlier: int) -> Proof:
    state = _least_state(position, clue, earlier, gone)
    outcome = f"So {position.say.lacking(gone)}."
    return _proof(position, clue, state, outcome, position.open & clue.span)


def _prove_locked(position: Position, clue: Clue, house: int, digit: int, remove: int) -> Proof:
    geo, say, state = position.geo, position.say, position.open | position.placed
    here = position.places[digit] & geo.houses[house]
    outcome = (
        f"But in {say.house(house)}, {digit} can only go in {say.cells(here, 'or')}. With "
        f"{digit} there, {_fits(position, state & ~remove, remove)}."
    )
    proof = _proof(position, clue, state, outcome, geo.at(digit, here))
    return proof._replace(
        where=f"Look at where {digit} can go in {say.house(house)}.",
        houses=[house],
        reads=proof.reads | geo.at(digit, geo.houses[house]),
    )


def _fits(position: Position, left: int, gone: int) -> str:
    """Say what is left in the cells that lose a candidate."""
    geo, say = position.geo, position.say
    cells_with: dict[int, int] = {}
    for cell in each(geo.cells_of(gone)):
        digits = geo.digits_of(left & geo.choice(cell))
        cells_with[digits] = cells_with.get(digits, 0) | (1 << cell)
    return "; ".join(
        f"{say.cells(cells)} can only be {say.either(digits)}"
        for digits, cells in cells_with.items()
    )


def _prove_required(position: Position, clue: Clue, remove: int, earlier: int) -> Proof:
    geo, say, digits = position.geo, position.say, position.geo.digits_of(remove)
    own = geo.across(digits, clue.mask)
    state = position.open | position.placed
    if digits.bit_count() == 1:
        state = _least_state(position, clue, earlier, clue.span, own)
    inside = position.open & own
    facts = "; ".join(say.true(inside & geo.at(digit, clue.mask)) for digit in each(digits))
    outcome = (
        f"Every way to do it uses {say.digits(digits)}, so {facts}. A cell that sees all of a "
        "digit's places here cannot have that digit."
    )
    proof = _proof(position, clue, state, outcome, inside)
    return proof._replace(reads=proof.reads | own)


def _prove_pair(position: Position, clue: Clue, other: Clue, remove: int) -> Proof:
    geo, say, state = position.geo, position.say, position.open | position.placed
    empty, works = clue.mask & position.empty, {}
    for way in _ways(geo, clue, state & clue.span):
        digits = (first(geo.digits_of(way & geo.choice(cell))) for cell in each(empty))
        works["-".join(map(str, digits))] = bool(_beside(geo, other, state, way))
    broken = [way for way in works if not works[way]]
    outcome = (
        f"So {say.cells(empty)} are {listed(works, 'or')}, in that order. But {other.words}."
        f"{_premises(position, other, state)}"
        + (f" There is no way to do that beside {listed(broken, 'or')}." if broken else "")
        + f" In every way to keep both, {say.lacking(remove)}."
    )
    proof = _proof(position, clue, state, outcome, position.open & (clue.span | other.span))
    return proof._replace(cells=clue.mask | other.mask, reads=clue.span | other.span)
