"""The twin's filter for weighted sums."""

from __future__ import annotations

from itertools import combinations, islice, product
from typing import NamedTuple

from sudoku_core.solving.general.board import DeadEnd, TwinBoard
from sudoku_core.solving.general.masks import digits_in, is_single
from sudoku_core.solving.general.model import Equation


class _Part(NamedTuple):
    """Cells that differ: their candidates, and the lowest and highest sets that they can make."""

    cells: tuple[int, ...]
    weight: int
    offered: int
    lowest: int
    highest: int


def filter_equation(equation: Equation, board: TwinBoard) -> None:
    """Strike the digits that put the total out of reach: all of them, once few cells are open."""
    terms, total = [], equation.total
    for cell, weight in zip(equation.cells, equation.weights, strict=True):
        if is_single(mask := board.masks[cell]):
            total -= weight * mask.bit_length()
        else:
            terms.append((cell, weight))
    if len(terms) in (2, 3) and set(equation.weights) <= {1, -1}:
        _filter_exactly(terms, total, board)
    else:
        _filter_by_bounds(equation, board)


def _filter_exactly(terms: list[tuple[int, int]], total: int, board: TwinBoard) -> None:
    cells, weights = zip(*terms, strict=True)
    couples = combinations(range(len(cells)), 2)
    differing = [(a, b) for a, b in couples if board.peers[cells[a]] >> cells[b] & 1]
    *firsts, lasts = (digits_in(board.masks[cell]) for cell in cells)
    total -= sum(weights)  # digits count from 0 here
    possible = [0] * len(cells)
    for chosen in product(*firsts):
        digits = (*chosen, (total - sum(map(int.__mul__, chosen, weights))) * weights[-1])
        if digits[-1] in lasts and all(digits[a] != digits[b] for a, b in differing):
            for at, digit in enumerate(digits):
                possible[at] |= 1 << digit
    for cell, mask in zip(cells, possible, strict=True):
        board.keep(cell, mask)


def _filter_by_bounds(equation: Equation, board: TwinBoard) -> None:
    terms = zip(equation.cells, equation.weights, strict=True)
    parts = [_part(list(islice(terms, size)), board) for size in equation.sizes]
    over, under, widest = equation.total, -equation.total, 0  # the slack at each end
    for part in parts:
        ends = part.weight * _total(part.lowest), part.weight * _total(part.highest)
        over, under = over - min(ends), under + max(ends)
        digits = digits_in(part.offered)
        widest = max(widest, abs(part.weight) * (digits[-1] - digits[0]))
    if min(over, under) < 0:
        raise DeadEnd
    for part in parts if min(over, under) < widest else ():
        rise, fall = (over, under) if part.weight > 0 else (under, over)
        _trim(part, rise // abs(part.weight), fall // abs(part.weight), board)


def _part(terms: list[tuple[int, int]], board: TwinBoard) -> _Part:
    """Give each cell the nearest free digit from its lowest up, and from its highest down."""
    cells = tuple([cell for cell, _ in terms])
    offered = lowest = highest = 0
    for cell in cells:
        offered |= board.masks[cell]
    for cell in cells:
        up = offered & ~lowest & _from_lowest(board.masks[cell])
        down = offered & ~highest & _up_to_highest(board.masks[cell])
        if not up or not down:
            raise DeadEnd
        lowest |= up & -up
        highest |= 1 << down.bit_length() - 1
    return _Part(cells, terms[0][1], offered, lowest, highest)


def _trim(part: _Part, rise: int, fall: int, board: TwinBoard) -> None:
    """Keep the digits that take a part at most `rise` over its least and `fall` under its most."""
    for cell in part.cells:
        mask = board.masks[cell]
        # If this cell took another digit, the others could shift to free at best these two.
        spare = part.offered & ~part.lowest & _from_lowest(mask)
        top = digits_in(part.lowest & ~_from_lowest(spare))[-1]
        spare = part.offered & ~part.highest & _up_to_highest(mask)
        bottom = digits_in(part.highest & ~_up_to_highest(spare))[0]
        reach = range(bottom - fall, top + rise + 1)
        board.keep(cell, sum([1 << digit for digit in digits_in(mask) if digit in reach]))


def _total(digits: int) -> int:
    return sum(digits_in(digits)) + digits.bit_count()


def _from_lowest(digits: int) -> int:
    return digits | -digits


def _up_to_highest(digits: int) -> int:
    return (1 << digits.bit_length()) - 1
