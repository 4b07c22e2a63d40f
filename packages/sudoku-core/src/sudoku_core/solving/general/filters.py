"""The twin's filters for cages and automata."""

from __future__ import annotations

from sudoku_core.solving.general.board import TwinBoard
from sudoku_core.solving.general.masks import cell_mask, digits_in, is_single
from sudoku_core.solving.general.model import CageSets, Machine

_REMEMBERED = 6  # the subsets of so many digits fill a word of the C engine
_LACKING = [
    sum(1 << subset for subset in range(1 << _REMEMBERED) if not subset >> rank & 1)
    for rank in range(_REMEMBERED)
]


def filter_cage(cage: CageSets, board: TwinBoard) -> None:
    """Keep the sets that the cells can still make, and the digits that are in one of those."""
    sets, offered, placed = list(cage.sets), 0, 0
    for cell in cage.cells:
        mask = board.masks[cell]
        sets = [digits for digits in sets if digits & mask]
        offered |= mask
        placed |= mask if is_single(mask) else 0
    possible, needed = 0, offered
    for digits in sets:
        if not digits & ~offered:
            possible |= digits
            needed &= digits
    for cell in cage.cells:
        board.keep(cell, possible)
    for digit in digits_in(needed & ~placed):
        board.need(cell_mask(cage.cells), digit)


def filter_machine(machine: Machine, board: TwinBoard) -> None:
    """Follow the states forwards, then go back along the moves that end in an accepting one.

    An automaton does not know that its cells differ, so it would fill a sandwich with one digit
    twice. Each state therefore carries the subsets of a few digits that can have been read on the
    way to it, as a bit for each subset.
    """
    moves = _moves(machine, board)
    layers = [{0: 1}]
    for cell in machine.cells:
        later: dict[int, int] = {}
        for state, subsets in layers[-1].items():
            for digit in digits_in(board.masks[cell]):
                after, (lacking, shift) = machine.transitions[state][digit], moves[digit]
                if after >= 0 and subsets & lacking:
                    later[after] = later.get(after, 0) | (subsets & lacking) << shift
        layers.append(later)
    later = {state: own for state, own in layers.pop().items() if state in machine.accepting}
    for cell in reversed(machine.cells):
        layer, possible = layers.pop(), 0
        for state, subsets in layer.items():
            layer[state] = 0
            for digit in digits_in(board.masks[cell]):
                after, (lacking, shift) = machine.transitions[state][digit], moves[digit]
                if through := subsets & lacking & later.get(after, 0) >> shift:
                    layer[state] |= through
                    possible |= 1 << digit
        board.keep(cell, possible)
        later = layer


def _moves(machine: Machine, board: TwinBoard) -> list[tuple[int, int]]:
    """By digit: the subsets that lack it, and how far reading it moves their bits.

    Only the lowest open digits are remembered. A placed one is gone from the other cells anyway.
    """
    open_digits = 0
    for cell in machine.cells if machine.remembers else ():
        open_digits |= 0 if is_single(board.masks[cell]) else board.masks[cell]
    moves = [(-1, 0)] * len(board.places)
    for rank, digit in enumerate(digits_in(open_digits)[:_REMEMBERED]):
        moves[digit] = _LACKING[rank], 1 << rank
    return moves
