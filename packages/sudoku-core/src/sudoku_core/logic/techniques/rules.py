"""A variant's clues, one or two at a time: the digits that they leave no room for, or must have.

The plain forms read only the digits that are placed in the clue, so they need no notes.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from itertools import islice
from operator import itemgetter

from sudoku_core.board.bits import each, first, has, mask_of, union
from sudoku_core.board.clues import Clue, PairsClue, SumClue, combinations_for
from sudoku_core.logic.clues import clues_in, least_loss, plain_losses
from sudoku_core.logic.geometry import NATIVE, Geometry, of_any
from sudoku_core.logic.position import Finding, Position, Proof
from sudoku_core.logic.techniques.forcing import native_clues
from sudoku_core.text import listed
from sudoku_core.watching import check_in

_A_CELL, _MOST = 3, 12  # tenths for each empty cell of a sum beyond two, and in all
_MOST_FOR_HOUSES = 3  # tenths, one for each further house that is added up
_AN_INNIE, _MOST_INNIES = 5, 5  # tenths for each empty innie or outie beyond two, and how many
_MOST_TRIED, _MOST_WAYS = 4, 12  # empty cells of a clue that is tried against another, and ways
_MOST_LISTED = 8  # combinations, in a sentence


def last_cell(kind: str, position: Position) -> Iterator[Finding]:
    """Find a clue of one kind, such as `written`, whose one empty cell can take one digit only."""
    empty, bare = position.empty, position.bare
    for clue in getattr(clues_in(position.geo), kind):
        if (clue.mask & empty).bit_count() == 1:
            left = bare & clue.span & ~position.placed & ~clue.ruled_out(bare)
            if left.bit_count() == 1 and left & position.open:
                prove = partial(_prove_last, position, clue, left)
                yield Finding(left, 0, prove, min(len(clue.houses[1:]), _MOST_FOR_HOUSES), reads=0)


def _prove_last(position: Position, clue: Clue, left: int) -> Proof:
    return _proof(position, clue, position.bare, f"So {position.say.true(left)}.", left)


def plain(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that one of the `cages` or the `rules` rules out, whatever the candidates are."""
    losses = plain_losses(position.geo, position.bare)
    for clue in getattr(clues_in(position.geo), kind):
        if (gone := losses.get(clue, 0) & position.open) and losses[clue] != clue.span:
            prove = partial(_prove_plain, position, clue)
            yield Finding(0, gone, partial(prove, gone, 0), 0, prove)


def _prove_plain(position: Position, clue: Clue, gone: int, _: int) -> Proof:
    left = position.bare & ~clue.ruled_out(position.bare)
    outcome = f"So {_fits(position, left, gone)}."
    return _proof(position, clue, position.bare, outcome, left & clue.span)


def with_candidates(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that such a clue rules out, given the candidates of its other cells."""
    for surcharge, clue in _easiest_first(position, getattr(clues_in(position.geo), kind)):
        yield from _narrowing(position, clue, surcharge)


def required_digit(position: Position) -> Iterator[Finding]:
    """Find a digit that a clue must have, and a cell outside that sees all its places there."""
    for surcharge, clue in _easiest_first(position, clues_in(position.geo).written):
        yield from _requirements(position, clue, surcharge)


def _easiest_first(position: Position, clues: Iterable[Clue]) -> list[tuple[int, Clue]]:
    """Return the unfinished clues with their surcharges. Pairs are read one at a time, for none."""
    priced = [
        (min(_A_CELL * max(count - 2, 0), _MOST) if not isinstance(clue, PairsClue) else 0, clue)
        for clue in clues
        if (count := (clue.mask & position.empty).bit_count())
    ]
    return sorted(priced, key=itemgetter(0))


def innies(on_both_sides: bool, position: Position) -> Iterator[Finding]:
    """Find a few cells whose sum the cages give, or whose difference, if they lie on both sides."""
    empty = position.empty
    priced = [
        (_AN_INNIE * (count - 2), clue)
        for clue in clues_in(position.geo).area_sums
        if 1 < (count := (clue.mask & empty).bit_count()) <= _MOST_INNIES
        and bool(clue.innies & empty and clue.outies & empty) == on_both_sides
    ]
    for surcharge, clue in sorted(priced, key=itemgetter(0)):
        yield from _narrowing(position, clue, surcharge)
        if clue.is_cage:
            yield from _requirements(position, clue, surcharge)


def derived(kind: str, position: Position) -> Iterator[Finding]:
    """Find digits that one kind of clue over several houses rules out, such as the `leftovers`."""
    clues = getattr(clues_in(position.geo), kind)
    if NATIVE:  # It tells quickly which of them rule anything out.
        clues = [clues[at] for at in NATIVE.narrowing(position, native_clues(tuple(clues)))]
    for clue in clues:
        check_in()
        yield from _narrowing(position, clue, 0)


def _narrowing(position: Position, clue: Clue, surcharge: int) -> Iterator[Finding]:
    gone = clue.ruled_out(position.state) if clue.mask & position.empty else 0
    if gone and gone != clue.span:  # A broken clue proves nothing.
        prove = partial(_prove_narrowing, position, clue)
        yield Finding(0, gone, partial(prove, gone, position.open), surcharge, prove)


def _prove_narrowing(position: Position, clue: Clue, gone: int, earlier: int) -> Proof:
    state = _least_state(position, clue, earlier, gone)
    outcome = f"So {position.say.lacking(gone)}."
    return _proof(position, clue, state, outcome, position.open & clue.span)


def _requirements(position: Position, clue: Clue, surcharge: int) -> Iterator[Finding]:
    if remove := position.open & _required(position.geo, clue, position.state & clue.span):
        prove = partial(_prove_required, position, clue)
        yield Finding(0, remove, partial(prove, remove, position.open), surcharge, prove)


@lru_cache(maxsize=4096)
def _required(geo: Geometry, clue: Clue, state: int) -> int:
    """Return the candidates outside a clue that see all the places of a digit that it needs."""
    losers = 0
    for digit in geo.digits if not clue.is_broken(state) else ():
        cells = (state >> ((digit - 1) * geo.area)) & clue.mask
        if cells and (seeing := geo.seeing(cells) & ~clue.mask) and clue.requires(state, digit):
            losers |= geo.at(digit, seeing)
    return losers


def _prove_required(position: Position, clue: Clue, remove: int, earlier: int) -> Proof:
    geo, say, digits = position.geo, position.say, position.geo.digits_of(remove)
    own, state = geo.across(digits, clue.mask), position.state
    if digits.bit_count() == 1:
        state = _least_state(position, clue, earlier, clue.span, own)
    facts = "; ".join(say.true(position.open & geo.at(digit, clue.mask)) for digit in each(digits))
    outcome = (
        f"Every way to do it uses {say.digits(digits)}, so {facts}. A cell that sees all of a "
        "digit's places here cannot have that digit."
    )
    proof = _proof(position, clue, state, outcome, position.open & own)
    return proof._replace(reads=proof.reads | own)


def locked_digit(position: Position) -> Iterator[Finding]:
    """Find a house that keeps a digit inside a clue, which then has fewer ways to be filled."""
    geo, state = position.geo, position.state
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


def _prove_locked(position: Position, clue: Clue, house: int, digit: int, remove: int) -> Proof:
    say, choice = position.say, position.geo.at(digit, position.geo.houses[house])
    fits = _fits(position, position.state & ~remove, remove)
    outcome = f"But {say.confined(choice, position.open)}. With {digit} there, {fits}."
    proof = _proof(position, clue, position.state, outcome, choice & position.open)
    where, reads = say.look_for(digit, house), proof.reads | choice
    return proof._replace(where=where, houses=[house], reads=reads)


def clue_pair(position: Position) -> Iterator[Finding]:
    """Find a clue with few ways to fill it, each of which breaks or narrows another clue."""
    geo, state = position.geo, position.state
    for clue, others in clues_in(geo).neighbours.items():
        is_small = 0 < (clue.mask & position.empty).bit_count() <= _MOST_TRIED
        ways = _ways(geo, clue, state & clue.span) if is_small else {}
        for other in others if 1 < len(ways) <= _MOST_WAYS else ():
            states = {way: state & other.span & ~seen for way, seen in ways.items()}
            left = {way: own & ~other.ruled_out(own) for way, own in states.items()}
            kept = union(way | own for way, own in left.items() if own)
            if kept and (remove := position.open & (clue.span | other.span) & ~kept):
                yield Finding(0, remove, partial(_prove_pair, position, clue, other, left, remove))


@lru_cache(maxsize=1024)
def _ways(geo: Geometry, clue: Clue, state: int) -> dict[int, int]:
    """Return the ways to fill a clue, or one more than are of use, with what each rules out."""

    def fill(left: int, cells: int) -> Iterator[int]:
        if not cells and not clue.is_broken(left):
            yield left
        left &= ~clue.ruled_out(left)
        for candidate in each(left & geo.choice(first(cells)) if cells else 0):
            yield from fill(left & ~geo.seen[candidate], cells & (cells - 1))

    return {way: of_any(geo.seen, way) for way in islice(fill(state, clue.mask), _MOST_WAYS + 1)}


def _prove_pair(
    position: Position, clue: Clue, other: Clue, left: dict[int, int], gone: int
) -> Proof:
    say, state, both = position.say, position.state, clue.span | other.span
    names = {way: say.in_order(way & position.open) for way in left}
    broken = listed((names[way] for way in left if not left[way]), "or")
    outcome = (
        f"So {say.cells(clue.mask & position.empty)} are {listed(names.values(), 'or')}, in that "
        f"order. But {other.words}.{_premises(position, other, state)}"
        + (f" There is no way to do that beside {broken}." if broken else "")
        + f" In every way to keep both, {say.lacking(gone)}."
    )
    proof = _proof(position, clue, state, outcome, position.open & both)
    return proof._replace(cells=clue.mask | other.mask, reads=both)


def _proof(position: Position, clue: Clue, state: int, outcome: str, candidates: int) -> Proof:
    """Return a proof that reads a clue's cells as they are in `state`."""
    say, houses = position.say, clue.houses or [position.geo.box_of(clue.mask & position.empty)]
    start = "Add up" if isinstance(clue, SumClue) else "Compare other houses with"
    if not clue.houses:
        is_cage = isinstance(clue, SumClue) and clue.is_cage
        start = f"Look at the {'cages' if is_cage else 'rules that apply'} in"
    working = _working(position, clue, state) if isinstance(clue, SumClue) else ""
    reason = f"{clue.words}.{_premises(position, clue, state)}{working} {outcome}"
    where = f"{start} {say.houses(houses)}."
    return Proof(where, reason, houses, candidates, clue.span & ~state, clue.mask)


def _premises(position: Position, clue: Clue, state: int) -> str:
    """Say what the clue's cells hold, as far as the argument reads it."""
    say, known = position.say, dict(zip(clue.cells, clue.options(state), strict=True))
    cells = [cell for cell, digits in known.items() if digits.bit_count() < clue.size]
    facts = "; ".join([f"{say.cell[cell]} is {say.either(known[cell])}" for cell in cells])
    return f" Here {facts}." if facts else ""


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


def _least_state(position: Position, clue: Clue, earlier: int, gone: int, without: int = 0) -> int:
    """Return as many candidates as will do, for a clue that lacks some to rule others out."""
    state = earlier | position.placed
    state &= ~least_loss(clue, state & ~without, earlier & ~position.state, gone)
    for cell in each(clue.mask & position.empty):  # Leave out the cells that make no difference.
        wider = state | position.geo.choice(cell)
        if not gone & ~clue.ruled_out(wider & ~without):
            state = wider
    return state


def _fits(position: Position, left: int, gone: int) -> str:
    """Say what is left in the cells that lose a candidate."""
    geo, say, cells = position.geo, position.say, dict[int, int]()
    for cell in each(geo.cells_of(gone)):
        digits = geo.digits_of(left & geo.choice(cell))
        cells[digits] = cells.get(digits, 0) | (1 << cell)
    return "; ".join(f"{say.cells(own)} can only be {say.either(d)}" for d, own in cells.items())
