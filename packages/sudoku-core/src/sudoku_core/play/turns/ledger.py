"""The record of the player's entries, which the score rests on. Undo takes none of it back."""

from __future__ import annotations

from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid
from sudoku_core.play.feedback import Reveals
from sudoku_core.play.moves import WRONG_ENTRY, Enter, FillSingles, Hinted, Mode, Rewind, Turn
from sudoku_core.play.scoring import Entry
from sudoku_core.puzzle import Puzzle

TYPO_SECONDS = 3.0
"""How soon a typo must be taken back to be forgiven."""
CLASH_SECONDS = 5.0
"""The same for a digit that is shown to clash, whose message the player stops to read."""


@attrs.frozen(kw_only=True)
class Effect:
    """A turn as the ledger sees it.

    `digits` has each changed cell's new digit, or 0. `hinted` are the cells that hints have
    filled, and `supplied` the digits that other helps have put on the board.
    """

    turn: Turn
    puzzle: Puzzle
    grid: Grid
    digits: dict[Cell, int]
    mode: Mode
    hinted: frozenset[Cell]
    supplied: frozenset[tuple[Cell, int]]

    @property
    def placed(self) -> list[tuple[Cell, int]]:
        """The digits that came onto the board, and are the player's own."""
        return [
            (cell, digit)
            for cell, digit in self.digits.items()
            if digit
            and (cell, digit) not in self.supplied
            and not (cell in self.hinted and digit == self.puzzle.solution[cell])
        ]


class Grace(NamedTuple):
    """An entry that is forgiven if the very next move takes it back within some seconds."""

    entry: Entry
    seconds: float


@attrs.frozen(kw_only=True)
class Ledger:
    """The entries, and the counts of every wrong digit and every clash that was entered.

    A cell is `forgiven` one typo only, or else trying digits until one sticks would be free.
    """

    entries: tuple[Entry, ...] = ()
    grace: Grace | None = None
    forgiven: frozenset[Cell] = frozenset()
    wrong: int = 0
    clashes: int = 0

    def mistakes(self, reveals: Reveals) -> int:
        """Return the number of mistakes that a strategy may know of."""
        return {Reveals.CONFLICTS: self.clashes, Reveals.CORRECTNESS: self.wrong}.get(reveals, 0)

    def after(self, effect: Effect) -> Ledger:
        return self._forgiving(effect)._recording(effect)._counting(effect)._judging(effect)

    def _forgiving(self, effect: Effect) -> Ledger:
        """Drop the last turn's entry if this turn took it back at once, with no help."""
        if not self.grace:
            return self
        typo, turn = self.grace.entry, effect.turn
        if (
            typo.cell not in effect.digits
            or typo.cell in self.forgiven
            or turn.at - typo.seconds > self.grace.seconds
            or isinstance(turn.move, Rewind | Hinted)
        ):
            return attrs.evolve(self, grace=None)
        entries = tuple(e for e in self.entries if (e.cell, e.digit) != (typo.cell, typo.digit))
        return attrs.evolve(self, entries=entries, grace=None, forgiven=self.forgiven | {typo.cell})

    def _recording(self, effect: Effect) -> Ledger:
        """Add an entry for each digit that is in its cell for the first time."""
        new = [
            Entry(cell=cell, digit=digit, seconds=effect.turn.at)
            for cell, digit in effect.placed
            if not any(entry.digit == digit and entry.cell == cell for entry in self.entries)
        ]
        if not new:
            return self
        grace = _grace(new[0], effect) if len(new) == 1 else None
        return attrs.evolve(self, entries=(*self.entries, *new), grace=grace)

    def _counting(self, effect: Effect) -> Ledger:
        """Count the mistakes among digits that were entered, and not just brought back."""
        if not isinstance(effect.turn.move, Enter | FillSingles):
            return self
        placed, grid = effect.placed, effect.grid
        wrong = sum(digit != effect.puzzle.solution[cell] for cell, digit in placed)
        clashes = sum(not grid.is_valid_move(*cell, digit) for cell, digit in placed)
        return attrs.evolve(self, wrong=self.wrong + wrong, clashes=self.clashes + clashes)

    def _judging(self, effect: Effect) -> Ledger:
        """Mark as right or wrong each entry that the player now knows about."""
        solution = effect.puzzle.solution
        solved = effect.grid.cells == solution.cells
        anywhere = solved or isinstance(effect.turn.move, Mode | Hinted)
        if not (anywhere or effect.digits):
            return self
        entries = tuple(
            attrs.evolve(entry, correct=entry.digit == solution[entry.cell])
            if (anywhere or entry.cell in effect.digits)
            and entry.correct is None
            and (solved or _revealed(entry, effect))
            else entry
            for entry in self.entries
        )
        return attrs.evolve(self, entries=entries)


def _grace(entry: Entry, effect: Effect) -> Grace | None:
    """Return the chance to take a new entry back, unless it drew out something hidden."""
    mode = effect.mode
    correctness = mode.reveals == Reveals.CORRECTNESS
    # Where digits are called wrong, that is news unless the givens alone show it.
    grid = effect.puzzle.givens if correctness else effect.grid
    if mode.reveals != Reveals.NOTHING and not grid.is_valid_move(*entry.cell, entry.digit):
        return Grace(entry, CLASH_SECONDS) if mode.edition > 1 else None
    return None if correctness or grid.is_full() else Grace(entry, TYPO_SECONDS)


def _revealed(entry: Entry, effect: Effect) -> bool:
    if entry.cell in effect.hinted:
        return True
    turn, reveals = effect.turn, effect.mode.reveals
    move = turn.move
    if reveals == Reveals.CORRECTNESS or (
        isinstance(move, Hinted) and move.technique == WRONG_ENTRY and entry.cell in move.cells
    ):
        return effect.grid[entry.cell] == entry.digit
    # A clash with a given settles it. A clash between two entries does not say which is wrong.
    return (
        reveals == Reveals.CONFLICTS
        and (entry.seconds == turn.at or isinstance(move, Mode))
        and effect.grid[entry.cell] == entry.digit
        and not effect.puzzle.givens.is_valid_move(*entry.cell, entry.digit)
    )
