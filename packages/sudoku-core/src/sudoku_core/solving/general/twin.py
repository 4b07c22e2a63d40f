"""The general engine in plain Python: deduce all that follows, guess, and step back.

It takes the same steps as the C engine, one for one, so a cap on work means the same to both.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from sudoku_core.solving.general.board import DeadEnd, TwinBoard
from sudoku_core.solving.general.choosing import (
    DEAD_END_COST,
    FIRST_COST,
    TwinGuess,
    cost_of,
    options,
)
from sudoku_core.solving.general.filters import filter_cage, filter_machine
from sudoku_core.solving.general.masks import digits_in, is_single
from sudoku_core.solving.general.model import Advance, CageSets, Equation, Machine, Model, Style
from sudoku_core.solving.general.sums import filter_equation


class TwinEngine:
    """A model's constraints, found by cell."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self._arcs: list[list[tuple[int, tuple[int, ...]]]] = [[] for _ in model.start]
        for (source, target), supports in model.arcs.items():
            self._arcs[source].append((target, supports))
        self._filters = [_bound(own) for own in model.filters()]
        self._watchers = [0] * len(model.start)
        for number, own in enumerate(model.filters()):
            for cell in own.cells:
                self._watchers[cell] |= 1 << number

    def start(self, masks: list[int], style: Style) -> Advance:
        """Start a search from each cell's candidates."""
        return _Search(self, masks, style).advance

    def propagate(self, board: TwinBoard) -> None:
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
                    board.need(house, digit)
                due |= self._tell_of_cells(board)

    def _tell_of_cells(self, board: TwinBoard) -> int:
        """Tell the peers and arcs of the changed cells, and return the filters on them."""
        due = 0
        while board.changed:
            cell = board.changed.bit_length() - 1
            board.changed ^= 1 << cell
            due |= self._watchers[cell]
            self._tell_of_cell(board, cell)
        return due

    def _tell_of_cell(self, board: TwinBoard, cell: int) -> None:
        digits = digits_in(board.masks[cell])
        if len(digits) == 1:
            board.strike(board.peers[cell], digits[0])
        for target, supports in self._arcs[cell]:
            left = 0
            for digit in digits:
                left |= supports[digit]
            board.keep(target, left)


def _bound(own: CageSets | Equation | Machine) -> Callable[[TwinBoard], None]:
    if isinstance(own, CageSets):
        return partial(filter_cage, own)
    if isinstance(own, Equation):
        return partial(filter_equation, own)
    return partial(filter_machine, own)


class _Frame(NamedTuple):
    """A guess, with the position and the number of solutions before it."""

    guess: TwinGuess
    masks: list[int]
    places: list[int]
    solutions: int


class _Search:
    """A search that can be left and taken up again."""

    def __init__(self, engine: TwinEngine, masks: list[int], style: Style) -> None:
        model = engine.model
        self._engine, self._style, self._seed = engine, style, style.seed
        self._board = TwinBoard(masks, model.size, model.peers)
        self._costs = [[FIRST_COST] * model.size for _ in masks]
        self._stack: list[_Frame] = []
        self._probes = self._each_candidate() if style.probes else iter(())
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
            probe = next(self._probes, None)
            guess = probe or self._choose()
            self._stack.append(_Frame(guess, board.masks.copy(), board.places.copy(), self._count))
            if not self._settle(guess.cell, 1 << guess.digit, is_probe=bool(probe)):
                self._step_back()
            elif probe:
                self._take_back()
        return self._pops, len(self._stack), self._count, self._solution, self._is_over

    def _each_candidate(self) -> Iterator[TwinGuess]:
        for cell in range(len(self._costs)):
            for digit in range(self._engine.model.size):
                if (mask := self._board.masks[cell]) >> digit & 1 and not is_single(mask):
                    yield TwinGuess(cell, digit)

    def _choose(self) -> TwinGuess:
        guesses = options(
            self._board, self._costs, self._engine.model.houses, self._style.house_tenths
        )
        if self._seed:
            self._seed = self._seed * 48271 % 2147483647  # Park and Miller's generator
            return guesses[self._seed % len(guesses)]
        return max(guesses, key=lambda guess: self._costs[guess.cell][guess.digit])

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
        if left and is_single(left):
            cost = cost_of(before - self._board.candidates()) if is_alive else DEAD_END_COST
            costs, digit = self._costs[cell], left.bit_length() - 1
            trust = 0 if is_probe else 7 if self._style.probes else 6  # in eighths
            costs[digit] = (trust * costs[digit] + (8 - trust) * cost) // 8
        return is_alive

    def _keep(self, cell: int, digits: int) -> bool:
        try:
            self._board.keep(cell, digits)
            self._engine.propagate(self._board)
        except DeadEnd:
            return False
        return True
