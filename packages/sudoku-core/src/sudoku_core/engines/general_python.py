"""The general engine in plain Python: deduce all that follows, guess, and step back.

It takes the same steps as the C engine, one for one, so a cap on work means the same to both.

A candidate's *cost* estimates how much of the search is left once it is placed. It is learnt from
the last few times that it was: the more candidates that struck, the lower the cost, and a dead end
costs next to nothing. A search must try every digit of some cell, or every place of a digit in
some house, so it takes the cell or house whose costs add up to least. Of those options it
tries the dearest first, which leaves the most room for a solution.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial
from itertools import combinations, product
from typing import NamedTuple

from sudoku_core.board.bits import each, mask_of, transposed, union
from sudoku_core.board.clues import combinations_for, on_paths
from sudoku_core.engines.model import Advance, CageSets, Machine, Model, Style

_Guess = tuple[int, int]  # a cell, and a digit that counts from 0
_Parts = list[tuple[tuple[int, ...], int]]  # of a sum: the cells of each, and their weight

_FIRST_COST = 600
_DEAD_END_COST = 1
_DEAREST = 2047  # sixteen costs add up within 15 bits
_HALF_LIFE = 22  # striking so many candidates halves the cost
_FIRST_POPS = 800  # after which the costs say enough to be moved more slowly
_REMEMBERED = 6  # the subsets of so many digits fill a word of the C engine
_LACKING = combinations_for(_REMEMBERED).lacking[1:]


@cache
def _digits(mask: int) -> tuple[int, ...]:
    return tuple(each(mask))


def _is_single(mask: int) -> bool:
    return not mask & mask - 1


class _DeadEnd(Exception):
    """The candidates leave no solution."""


class _Board:
    """The candidates twice over: `masks` by cell, and `places` by digit, which counts from 0.

    `changed` has the cells whose loss their peers and constraints have not yet heard of, and
    `stale` the digits that have lost a place since the houses were looked at.
    """

    def __init__(self, masks: list[int], size: int, peers: list[int]) -> None:
        self.masks, self.peers = masks.copy(), peers
        self.places = transposed(masks, size)
        self.changed, self.stale = (1 << len(masks)) - 1, (1 << size) - 1

    def candidates(self) -> int:
        """Count the candidates of all the cells."""
        return sum(map(int.bit_count, self.places))

    def is_open(self, guess: _Guess) -> bool:
        """Say whether a digit is one of several that a cell can take."""
        mask = self.masks[guess[0]]
        return bool(mask >> guess[1] & 1) and not _is_single(mask)

    def keep(self, cell: int, digits: int) -> None:
        """Strike all other digits from a cell."""
        if lost := self.masks[cell] & ~digits:
            if lost == self.masks[cell]:
                raise _DeadEnd
            self.masks[cell] ^= lost
            self.changed |= 1 << cell
            self.stale |= lost
            for digit in _digits(lost):
                self.places[digit] ^= 1 << cell

    def strike(self, cells: int, digit: int) -> None:
        """Strike a digit from some cells."""
        for cell in each(cells & self.places[digit]):
            self.keep(cell, ~(1 << digit))

    def require(self, group: int, digit: int) -> None:
        """A group must hold a digit: place it if one cell can, or strike what they all see."""
        spots = self.places[digit] & group
        if not spots:
            raise _DeadEnd
        if not spots & spots - 1:
            self.keep(spots.bit_length() - 1, 1 << digit)
            return
        seen = self.places[digit] ^ spots
        while spots and seen:
            last = spots.bit_length() - 1
            seen &= self.peers[last]
            spots ^= 1 << last
        if seen:
            self.strike(seen, digit)


class PythonEngine:
    """A model's constraints, found by cell."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._arcs: list[list[tuple[int, tuple[int, ...]]]] = [[] for _ in model.start]
        for (source, target), supports in model.arcs.items():
            self._arcs[source].append((target, supports))
        filters: list[tuple[int, Callable[[_Board], None]]] = []  # each with its cells
        for cage in model.cages:
            filters.append((cage.mask, partial(_filter_cage, cage, tuple(each(cage.mask)))))
        for parts, total in model.equations:
            listed = [(tuple(each(mask)), weight) for mask, weight in parts]
            terms = {cell: weight for own, weight in listed for cell in own}
            filters.append((mask_of(terms), partial(_filter_equation, listed, terms, total)))
        filters += [(mask_of(own.cells), partial(_filter_machine, own)) for own in model.machines]
        self._filters = [run for _, run in filters]
        self._watchers = transposed([cells for cells, _ in filters], len(model.start))

    def __call__(self, masks: list[int], style: Style) -> Advance:
        """Start a search from each cell's candidates."""
        return _Search(self, masks, style).advance

    def propagate(self, board: _Board) -> None:
        """Deduce all that follows from what was struck. The filters and the houses take turns."""
        due = self._tell_of_cells(board)
        while due or board.stale:
            while lowest := due & -due:
                self._filters[lowest.bit_length() - 1](board)
                due = (due ^ lowest) | self._tell_of_cells(board)
            while board.stale:
                digit = board.stale.bit_length() - 1
                board.stale ^= 1 << digit
                for house in self.model.houses:
                    board.require(house, digit)
                due |= self._tell_of_cells(board)

    def _tell_of_cells(self, board: _Board) -> int:
        """Tell the peers and arcs of the changed cells, and return the filters on them."""
        due = 0
        while board.changed:
            cell = board.changed.bit_length() - 1
            board.changed ^= 1 << cell
            due |= self._watchers[cell]
            digits = _digits(board.masks[cell])
            if len(digits) == 1:
                board.strike(board.peers[cell], digits[0])
            for target, supports in self._arcs[cell]:
                left = 0
                for digit in digits:
                    left |= supports[digit]
                board.keep(target, left)
        return due


class _Frame(NamedTuple):
    """A guess, with the position and the number of solutions before it."""

    guess: _Guess
    masks: list[int]
    places: list[int]
    solutions: int


class _Search:
    """A search that can be left and taken up again."""

    def __init__(self, engine: PythonEngine, masks: list[int], style: Style) -> None:
        model = engine.model
        self._engine, self._style, self._seed = engine, style, style.seed
        self._board = _Board(masks, model.size, model.peers)
        self._costs = [[_FIRST_COST] * model.size for _ in masks]
        self._stack: list[_Frame] = []
        self._probes = product(range(len(masks) if style.probes else 0), range(model.size))
        self._pops, self._count = 1, 0
        self._solution: bytes | None = None
        self._is_over = not (all(masks) and self._keep(0, -1))

    def advance(self, pops: int, count: int) -> tuple[int, int, int, bytes | None, bool]:
        board = self._board
        while not self._is_over and self._count < count:
            if board.candidates() == len(board.masks):
                self._count += 1
                self._solution = bytes(map(int.bit_length, board.masks))
                self._step_back()
                continue
            if self._pops >= pops:
                break
            probe = next(filter(board.is_open, self._probes), None)
            cell, digit = guess = probe or self._choose()
            self._stack.append(_Frame(guess, board.masks.copy(), board.places.copy(), self._count))
            if not self._settle(cell, 1 << digit, is_probe=bool(probe)):
                self._step_back()
            elif probe:
                self._take_back()
        return self._pops, len(self._stack), self._count, self._solution, self._is_over

    def _choose(self) -> _Guess:
        """Take a digit of the cheapest cell, or a place of a digit in a house that is cheaper."""
        board, costs = self._board, self._costs
        least, cell = min(
            (10 * sum([costs[cell][digit] for digit in _digits(mask)]), cell)
            for cell, mask in enumerate(board.masks)
            if not _is_single(mask)
        )
        options = [(cell, digit) for digit in _digits(board.masks[cell])]
        for house, (digit, places) in product(self._engine.model.houses, enumerate(board.places)):
            if not _is_single(spots := places & house):
                own = self._style.house_tenths * sum([costs[cell][digit] for cell in each(spots)])
                if own < least:
                    least, options = own, [(cell, digit) for cell in each(spots)]
        if self._seed:
            self._seed = self._seed * 48271 % 2147483647  # Park and Miller's generator
            return options[self._seed % len(options)]
        return max(options, key=lambda guess: costs[guess[0]][guess[1]])

    def _step_back(self) -> None:
        """Take back guesses until the opposite of one can stand."""
        while self._stack:
            (cell, digit), _, places, solutions = self._take_back()
            done = 1 << digit
            if self._style.swaps and solutions == self._count:
                done = sum(1 << at for at, own in enumerate(places) if own == places[digit])
            if self._settle(cell, ~done, is_probe=False):
                return
        self._is_over = True

    def _take_back(self) -> _Frame:
        frame = self._stack.pop()
        self._board.masks, self._board.places = frame.masks, frame.places
        self._board.changed = self._board.stale = 0
        return frame

    def _settle(self, cell: int, digits: int, *, is_probe: bool) -> bool:
        """Keep only some digits in a cell and deduce. If one is left, learn its cost."""
        before, left = self._board.candidates(), self._board.masks[cell] & digits
        self._pops += 1
        is_alive = self._keep(cell, digits)
        if left and _is_single(left):
            cost = _cost_of(before - self._board.candidates()) if is_alive else _DEAD_END_COST
            costs, digit = self._costs[cell], left.bit_length() - 1
            is_informed = self._style.probes or self._pops > _FIRST_POPS
            trust = 0 if is_probe else 7 if is_informed else 6  # in eighths
            costs[digit] = (trust * costs[digit] + (8 - trust) * cost) // 8
        return is_alive

    def _keep(self, cell: int, digits: int) -> bool:
        try:
            self._board.keep(cell, digits)
            self._engine.propagate(self._board)
        except _DeadEnd:
            return False
        return True


def _cost_of(struck: int) -> int:
    """Return the cost of a guess that struck so many candidates. Integers make it exact."""
    halvings, rest = divmod(struck, _HALF_LIFE)
    return 1 + (_DEAREST - 1 - rest * (_DEAREST // 2) // _HALF_LIFE >> halvings)


def _filter_cage(cage: CageSets, cells: tuple[int, ...], board: _Board) -> None:
    """Keep the sets that the cells can still make, and the digits that are in one of those."""
    sets, offered, placed = list(cage.sets), 0, 0
    for cell in cells:
        mask = board.masks[cell]
        sets = [digits for digits in sets if digits & mask]
        offered |= mask
        placed |= mask if _is_single(mask) else 0
    possible, needed = 0, offered
    for digits in sets:
        if not digits & ~offered:
            possible |= digits
            needed &= digits
    for cell in cells:
        board.keep(cell, possible)
    for digit in _digits(needed & ~placed):
        board.require(cage.mask, digit)


def _filter_machine(machine: Machine, board: _Board) -> None:
    """Keep the digits on an accepted path, which may not read one of a few digits twice.

    Only the lowest open digits are remembered. A placed one is gone from the other cells anyway.
    """
    cells, transitions, accepting, remembers = machine
    masks = [board.masks[cell] for cell in cells] if remembers else []
    open_digits = union([mask for mask in masks if not _is_single(mask)])
    moves = [(-1, 0)] * len(board.places)
    for rank, digit in enumerate(_digits(open_digits)[:_REMEMBERED]):
        moves[digit] = _LACKING[rank], 1 << rank
    for cell, possible in on_paths(transitions, accepting, cells, board.masks, moves):
        board.keep(cell, possible)


def _filter_equation(parts: _Parts, weights: dict[int, int], total: int, board: _Board) -> None:
    """Strike the digits that put the total out of reach: all of them, once few cells are open."""
    terms, rest = [], total
    for cell, weight in weights.items():
        if _is_single(mask := board.masks[cell]):
            rest -= weight * mask.bit_length()
        else:
            terms.append((cell, weight))
    if len(terms) in (2, 3) and all(abs(weight) == 1 for _, weight in parts):
        _filter_exactly(terms, rest, board)
    else:
        _filter_by_bounds([_Part(*own, board) for own in parts], total, board)


def _filter_exactly(terms: list[tuple[int, int]], total: int, board: _Board) -> None:
    cells, weights = zip(*terms, strict=True)
    couples = combinations(range(len(cells)), 2)
    differing = [(a, b) for a, b in couples if board.peers[cells[a]] >> cells[b] & 1]
    *firsts, lasts = (_digits(board.masks[cell]) for cell in cells)
    total -= sum(weights)  # digits count from 0 here
    possible = [0] * len(cells)
    for chosen in product(*firsts):
        digits = (*chosen, (total - sum(map(int.__mul__, chosen, weights))) * weights[-1])
        if digits[-1] in lasts and all(digits[a] != digits[b] for a, b in differing):
            for at, digit in enumerate(digits):
                possible[at] |= 1 << digit
    for cell, mask in zip(cells, possible, strict=True):
        board.keep(cell, mask)


def _filter_by_bounds(parts: list[_Part], total: int, board: _Board) -> None:
    over, under, widest = total, -total, 0  # the slack at each end
    for part in parts:
        ends = part.weight * _total(part.lowest), part.weight * _total(part.highest)
        over, under = over - min(ends), under + max(ends)
        digits = _digits(part.offered)
        widest = max(widest, abs(part.weight) * (digits[-1] - digits[0]))
    if min(over, under) < 0:
        raise _DeadEnd
    for part in parts if min(over, under) < widest else ():
        rise, fall = (over, under) if part.weight > 0 else (under, over)
        part.trim(rise // abs(part.weight), fall // abs(part.weight), board)


class _Part:
    """Cells that differ: their candidates, and the lowest and highest sets that they can make."""

    def __init__(self, cells: tuple[int, ...], weight: int, board: _Board) -> None:
        masks = [board.masks[cell] for cell in cells]
        offered, lowest, highest = union(masks), 0, 0
        for mask in masks:  # Each takes the nearest free digit from either of its ends.
            up = offered & ~lowest & _from_lowest(mask)
            down = offered & ~highest & _up_to_highest(mask)
            if not up or not down:
                raise _DeadEnd
            lowest |= up & -up
            highest |= 1 << down.bit_length() - 1
        self.cells, self.weight = cells, weight
        self.offered, self.lowest, self.highest = offered, lowest, highest

    def trim(self, rise: int, fall: int, board: _Board) -> None:
        """Keep the digits that take it at most `rise` over its least and `fall` under its most."""
        for cell in self.cells:
            mask = board.masks[cell]
            # If this cell took another digit, the others could shift to free at best these two.
            free = self.offered & ~self.lowest & _from_lowest(mask)
            top = _digits(self.lowest & ~_from_lowest(free))[-1]
            free = self.offered & ~self.highest & _up_to_highest(mask)
            bottom = _digits(self.highest & ~_up_to_highest(free))[0]
            reach = range(bottom - fall, top + rise + 1)
            board.keep(cell, sum([1 << digit for digit in _digits(mask) if digit in reach]))


def _total(digits: int) -> int:
    return sum(_digits(digits)) + digits.bit_count()


def _from_lowest(digits: int) -> int:
    return digits | -digits


def _up_to_highest(digits: int) -> int:
    return (1 << digits.bit_length()) - 1
