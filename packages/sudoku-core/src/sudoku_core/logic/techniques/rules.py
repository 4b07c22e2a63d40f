"""One clue at a time: the digits that it leaves no room for, and those that it must have.

The plain forms read only the digits that are placed in the clue, so they need no pencil marks.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from operator import itemgetter

from sudoku_core.logic.bits import each, first, mask_of
from sudoku_core.logic.clues.clue import Clue
from sudoku_core.logic.clues.gathering import clues_of
from sudoku_core.logic.clues.sums import SumClue
from sudoku_core.logic.clues.tables import PairsClue
from sudoku_core.logic.marks import Finding, Marks, Proof

_A_CELL, _MOST = 3, 12  # tenths for each empty cell of a sum beyond two, and in all


def last_cell(marks: Marks) -> Iterator[Finding]:
    """Find a clue whose one empty cell can take one digit only."""
    for clue in clues_of(marks.geo).written:
        if (clue.mask & marks.empty).bit_count() == 1:
            yield from completion(marks, clue)


def plain(of_cages: bool, marks: Marks) -> Iterator[Finding]:
    """Find digits that a clue rules out, whatever the candidates are."""
    clues, state = clues_of(marks.geo), _bare(marks)
    for clue in clues.cages if of_cages else clues.rules:
        yield from narrowing(marks, clue, state)


def with_candidates(of_cages: bool, marks: Marks) -> Iterator[Finding]:
    """Find digits that a clue rules out, given the candidates of its other cells."""
    clues = clues_of(marks.geo)
    for surcharge, clue in _easiest_first(marks, clues.cages if of_cages else clues.rules):
        yield from narrowing(marks, clue, marks.open | marks.placed, surcharge)


def required_digit(marks: Marks) -> Iterator[Finding]:
    """Find a digit that a clue must have, and a cell outside that sees all its places there."""
    for surcharge, clue in _easiest_first(marks, clues_of(marks.geo).written):
        yield from requirements(marks, clue, surcharge)


def locked_digit(marks: Marks) -> Iterator[Finding]:
    """Find a house that keeps a digit inside a clue, which then has fewer ways to be filled."""
    geo, state = marks.geo, marks.open | marks.placed
    for clue, house in clues_of(geo).crossings:
        for digit, places in enumerate(marks.places if clue.mask & marks.empty else ()):
            here = places & geo.houses[house]
            if here and not here & ~clue.mask:
                remove = marks.open & clue.span
                for candidate in each(geo.at(digit, here)):
                    rivals = geo.rivals[candidate]
                    remove &= rivals | clue.ruled_out(state & ~rivals)
                if remove and not clue.is_broken(state):
                    yield Finding(
                        0, remove, partial(_prove_locked, marks, clue, house, digit, remove)
                    )


def _easiest_first(marks: Marks, clues: Sequence[Clue]) -> list[tuple[int, Clue]]:
    """Return the unfinished clues with their surcharges. Pairs are read one at a time, for none."""
    priced = [
        (min(_A_CELL * max(count - 2, 0), _MOST) if not isinstance(clue, PairsClue) else 0, clue)
        for clue in clues
        if (count := (clue.mask & marks.empty).bit_count())
    ]
    return sorted(priced, key=itemgetter(0))


def _bare(marks: Marks) -> int:
    return marks.placed | (marks.empty * marks.geo.every_digit)


def completion(marks: Marks, clue: Clue, surcharge: int = 0) -> Iterator[Finding]:
    """Yield the digit that a clue leaves for its last empty cell, if it leaves just one."""
    state = _bare(marks)
    left = state & clue.span & ~marks.placed & ~clue.ruled_out(state)
    if left.bit_count() == 1 and left & marks.open:
        yield Finding(left, 0, partial(_prove_completion, marks, clue, left), surcharge)


def narrowing(marks: Marks, clue: Clue, state: int, surcharge: int = 0) -> Iterator[Finding]:
    """Yield the candidates that a clue rules out in a state, if there are any."""
    gone = clue.ruled_out(state)
    if gone & marks.open and gone != clue.span:
        prove = partial(_prove_narrowing, marks, clue, state)
        yield Finding(0, gone & marks.open, prove, surcharge)


def requirements(marks: Marks, clue: Clue, surcharge: int) -> Iterator[Finding]:
    """Yield the candidates outside a clue that would take away a digit that it must have."""
    geo, remove = marks.geo, 0
    for digit in each(clue.required(marks.open | marks.placed)):
        if not marks.placed & geo.at(digit, clue.mask):
            places = marks.places[digit]
            remove |= geo.at(digit, places & geo.seeing(places & clue.mask))
    if remove:
        yield Finding(0, remove, partial(_prove_required, marks, clue, remove), surcharge)


def _proof(marks: Marks, clue: Clue, state: int, outcome: str, candidates: int) -> Proof:
    say = marks.say
    if clue.houses:
        verb = "Add up" if isinstance(clue, SumClue) else "Compare the regions with"
        where = f"{verb} {say.houses(clue.houses)}."
    else:
        clue_name = "cages" if clue in clues_of(marks.geo).cages else "rules that apply"
        where = f"Look at the {clue_name} in {say.box_of(clue.mask & marks.empty)}."
    houses = clue.houses or [marks.geo.box_of(first(clue.mask & marks.empty))]
    reason = f"{clue.words}.{_premises(marks, clue, state)}{clue.working(state, marks.empty)}"
    return Proof(where, f"{reason} {outcome}", houses, candidates, clue.mask)


def _premises(marks: Marks, clue: Clue, state: int) -> str:
    """Say what the clue's cells hold, as far as the argument reads it."""
    say, every = marks.say, mask_of(marks.geo.digits)
    known = {
        cell: digits
        for cell, digits in zip(clue.cells, clue.options(state), strict=True)
        if digits != every
    }
    facts = [f"{say.cell(cell)} is {say.choice(digits)}" for cell, digits in known.items()]
    return f" Here {'; '.join(facts)}." if facts else ""


def _prove_completion(marks: Marks, clue: Clue, left: int) -> Proof:
    return _proof(marks, clue, _bare(marks), f"So {marks.say.true(left)}.", left)


def _prove_narrowing(marks: Marks, clue: Clue, state: int) -> Proof:
    gone, pattern = clue.ruled_out(state), marks.open & clue.span
    if isinstance(clue, SumClue) or state == _bare(marks):
        return _proof(marks, clue, state, f"So {_fits(marks, state, gone)}.", pattern)
    for cell in clue.cells:  # Leave out the cells that make no difference.
        wider = state | (marks.geo.every_digit << cell)
        if not gone & marks.open & ~clue.ruled_out(wider):
            state = wider
    return _proof(marks, clue, state, f"So {marks.say.lacking(gone & marks.open)}.", pattern)


def _prove_locked(marks: Marks, clue: Clue, house: int, digit: int, remove: int) -> Proof:
    say, state = marks.say, marks.open | marks.placed
    here = marks.places[digit] & marks.geo.houses[house]
    outcome = (
        f"But in {say.house(house)}, {digit} can only go in {say.cells(here, 'or')}. With "
        f"{digit} there, {_fits(marks, state, remove)}."
    )
    proof = _proof(marks, clue, state, outcome, marks.geo.at(digit, here))
    return proof._replace(
        where=f"Look at where {digit} can go in {say.house(house)}.", houses=[house]
    )


def _fits(marks: Marks, state: int, gone: int) -> str:
    """Say what is left in the cells that lose a candidate."""
    geo, say = marks.geo, marks.say
    cells_with: dict[int, int] = {}
    for cell in each(geo.cells_of(gone & marks.open)):
        digits = geo.digits_of(state & ~gone & (geo.every_digit << cell))
        cells_with[digits] = cells_with.get(digits, 0) | (1 << cell)
    return "; ".join(
        f"{say.cells(cells)} can only be {say.choice(digits)}"
        for digits, cells in cells_with.items()
    )


def _prove_required(marks: Marks, clue: Clue, remove: int) -> Proof:
    geo, say, digits = marks.geo, marks.say, marks.geo.digits_of(remove)
    inside = marks.open & geo.across(digits, clue.mask)
    facts = "; ".join(say.true(inside & geo.at(digit, clue.mask)) for digit in each(digits))
    outcome = (
        f"Every way to do it uses {say.digits(digits)}, so {facts}. A cell that sees all of a "
        "digit's places here cannot have that digit."
    )
    return _proof(marks, clue, marks.open | marks.placed, outcome, inside)
