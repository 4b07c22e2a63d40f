"""Singles: a cell with one digit left, or a digit with one place left in a house."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from sudoku_core.board.bits import each, first, union
from sudoku_core.logic.position import Finding, Position, Proof


def full_house(position: Position) -> Iterator[Finding]:
    """Find the last empty cell of a house."""
    geo = position.geo
    last = union(tally.lone(position.empty) for tally in geo.in_houses)
    for candidate in each((last * geo.every_digit) & position.open):
        yield Finding(1 << candidate, 0, partial(_prove_full_house, position, candidate))


def hidden_single_in_box(position: Position) -> Iterator[Finding]:
    """Find a digit with one place left in a box or a region."""
    singles = union(tally.lone(position.open) for tally in position.geo.in_boxes)
    return _hidden_singles(position, singles, position.geo.boxes)


def hidden_single_in_line(position: Position) -> Iterator[Finding]:
    """Find a digit with one place left in a row or a column."""
    geo = position.geo
    in_rows = geo.in_row.lone(position.open)
    yield from _hidden_singles(position, in_rows, geo.rows)
    yield from _hidden_singles(position, geo.in_column.lone(position.open) & ~in_rows, geo.columns)


def hidden_single_in_extra(position: Position) -> Iterator[Finding]:
    """Find a digit with one place left in a house that a rule makes, such as a diagonal."""
    for house, tally in zip(position.geo.extras, position.geo.in_extras, strict=True):
        yield from _hidden_singles(position, tally.lone(position.open), range(house, house + 1))


def naked_single(position: Position) -> Iterator[Finding]:
    """Find a cell with one candidate left."""
    for candidate in each(position.geo.in_cell.lone(position.open)):
        yield Finding(1 << candidate, 0, partial(_prove_naked, position, candidate))


def _hidden_singles(position: Position, singles: int, kind: range) -> Iterator[Finding]:
    geo = position.geo
    for candidate in each(singles):
        house = geo.house_among(kind, candidate % geo.area)
        yield Finding(1 << candidate, 0, partial(_prove_hidden, position, candidate, house))


def _prove_full_house(position: Position, candidate: int) -> Proof:
    geo = position.geo
    _, cell = geo.split(candidate)
    house = next(h for h in geo.houses_of[cell] if (geo.houses[h] & position.empty) == (1 << cell))
    name = position.say.house(house)
    reason = f"{name} has one empty cell left, which takes the one digit that it lacks."
    return Proof(f"Look at {name}.", reason, [house], 1 << candidate, reads=0)


def _prove_hidden(position: Position, candidate: int, house: int) -> Proof:
    geo, say = position.geo, position.say
    digit, cell = geo.split(candidate)
    others = geo.houses[house] & position.empty & ~(1 << cell)
    standing = list(each(geo.cells_of(position.placed & geo.at(digit, geo.all_cells))))
    blockers, sightlines = 0, []
    while standing:
        blocker = max(standing, key=lambda other: (geo.peers[other] & others).bit_count())
        if not geo.peers[blocker] & others:
            break
        blockers |= 1 << blocker
        sightlines.append((geo.at(digit, 1 << blocker), others & geo.peers[blocker]))
        others &= ~geo.peers[blocker]

    causes = []
    if blockers:
        causes.append(
            f"the {digit}{'s' if blockers.bit_count() > 1 else ''} at {say.cells(blockers)}"
        )
    if others:
        causes.append("the eliminations so far")
    reason = f"{digit} has only one place left in {say.house(house)}."
    if causes:
        reason += f" The other empty cells there are ruled out by {', and by '.join(causes)}."
    where = f"Look at {say.house(house)}."
    reads = geo.at(digit, geo.houses[house])
    return Proof(
        where, reason, [house], 1 << candidate, blockers, sightlines=sightlines, reads=reads
    )


def _prove_naked(position: Position, candidate: int) -> Proof:
    geo, say = position.geo, position.say
    digit, cell = geo.split(candidate)
    witnesses, struck, sightlines = 0, False, []
    for other in geo.digits:
        if seen := position.placed & geo.at(other, geo.peers[cell]):
            witnesses |= 1 << (first(seen) % geo.area)
            sightlines.append((1 << first(seen), 1 << cell))
        elif other != digit:
            struck = True
    around = "its row, column or box" if geo.shape.is_classic else "a cell that it sees"
    cause = (
        f"Every other digit stands in {around}, or has been ruled out."
        if struck
        else f"Every other digit already stands in {around}."
    )
    return Proof(
        f"Look for a cell in {say.box_of(1 << cell)} that few digits fit.",
        f"only one digit still fits {say.cell(cell)}. {cause}",
        [geo.box_of(cell)],  # With its row and column, a first hint would pinpoint the cell.
        1 << candidate,
        witnesses,
        sightlines=sightlines,
        reads=geo.every_digit << cell,
    )
