"""The record of the player's entries, which the score rests on. Undo takes none of it back."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid
from sudoku_core.play import moves
from sudoku_core.play.board_state import without_clash
from sudoku_core.play.moves import WRONG_ENTRY, Hinted, Mode, Turn
from sudoku_core.play.protocols import Entry, Reveals
from sudoku_core.puzzle import Puzzle

TYPO_SECONDS = 3.0
"""How soon a typo must be taken back to be forgiven."""
CLASH_SECONDS = 5.0
"""The same for a digit that is shown to clash, whose message the player stops to read."""

Placement = tuple[Cell, int]
_TELLING = (Mode, Hinted, moves.Check, moves.Reveal)  # these can judge any entry


class Effect(NamedTuple):
    """A turn, and the board after it.

    `digits` has each changed cell's new digit, or 0. `hinted` are the cells that hints have filled,
    `supplied` the digits that other helps have put on the board, and `checked` those that the
    player had checked. `in_fog` says that a right digit would have shown itself by lifting fog.
    """

    turn: Turn
    puzzle: Puzzle
    givens: Grid
    grid: Grid
    digits: dict[Cell, int]
    reveals: Reveals
    edition: int
    hinted: frozenset[Cell]
    supplied: frozenset[Placement]
    checked: frozenset[Placement]
    solved: bool
    in_fog: bool

    def is_right(self, cell: Cell, digit: int) -> bool:
        return self.puzzle.has_solution and digit == self.puzzle.solution[cell]

    @property
    def placed(self) -> list[Placement]:
        """The digits that came onto the board, and are the player's own."""
        return [
            (cell, digit)
            for cell, digit in self.digits.items()
            if digit
            and (cell, digit) not in self.supplied
            and not (cell in self.hinted and self.is_right(cell, digit))
            # A given that the fog gave up is the player's only if it is what they just typed.
            and (not self.givens[cell] or self._typed == (cell, digit))
        ]

    @property
    def _typed(self) -> Placement | None:
        move = self.turn.move
        return (move.cell, move.digit) if isinstance(move, moves.Enter) else None

    def is_marked(self, entry: Entry) -> bool:
        """Say whether the game may have told the player something about a new entry."""
        if self.reveals == Reveals.CORRECTNESS or self.in_fog:
            return True
        return self.reveals == Reveals.CONFLICTS and _clashes(self.grid, entry)


class Typo(NamedTuple):
    """An entry that is forgiven if the very next move takes it back within some seconds."""

    entry: Entry
    seconds: float


class Ledger(NamedTuple):
    """The entries, and the counts of every wrong digit and every clash that was entered.

    A cell is `forgiven` one typo only, or else trying digits until one sticks would be free.
    `guesses` are the entries that have stood since they were made, with no word from the game.
    """

    entries: tuple[Entry, ...] = ()
    typo: Typo | None = None
    forgiven: frozenset[Cell] = frozenset()
    guesses: frozenset[Placement] = frozenset()
    wrong: int = 0
    clashes: int = 0

    def mistakes(self, reveals: Reveals) -> int:
        """Return the number of mistakes that a strategy may know of."""
        return {Reveals.CONFLICTS: self.clashes, Reveals.CORRECTNESS: self.wrong}.get(reveals, 0)

    def after(self, effect: Effect) -> Ledger:
        ledger = self._forgiving_typo(effect)._forgiving_guesses(effect)
        return ledger._recording(effect)._counting(effect)._judging(effect)

    def _without(self, gone: Collection[Placement]) -> tuple[Entry, ...]:
        return tuple(entry for entry in self.entries if (entry.cell, entry.digit) not in gone)

    def _forgiving_typo(self, effect: Effect) -> Ledger:
        """Drop the last turn's entry if this turn took it back at once, with no help."""
        if not self.typo:
            return self
        entry, turn = self.typo.entry, effect.turn
        if (
            entry.cell not in effect.digits
            or entry.cell in self.forgiven
            or turn.at - entry.seconds > self.typo.seconds
            or isinstance(turn.move, moves.Help)
        ):
            return self._replace(typo=None)
        entries = self._without({(entry.cell, entry.digit)})
        return self._replace(entries=entries, typo=None, forgiven=self.forgiven | {entry.cell})

    def _forgiving_guesses(self, effect: Effect) -> Ledger:
        """Drop the guesses that a return to a checkpoint takes off the board."""
        move = effect.turn.move
        tells = isinstance(move, Mode) and move.reveals == Reveals.CORRECTNESS
        if tells or isinstance(move, moves.Help):
            return self._replace(guesses=frozenset())
        if not (gone := {guess for guess in self.guesses if guess[0] in effect.digits}):
            return self
        forgives = isinstance(move, moves.BackToCheckpoint) and move.forgive
        entries = self._without(gone) if forgives else self.entries
        return self._replace(entries=entries, guesses=self.guesses - gone)

    def _recording(self, effect: Effect) -> Ledger:
        """Add an entry for each digit that is in its cell for the first time."""
        if not effect.digits:
            return self
        new = [
            Entry(cell=cell, digit=digit, seconds=effect.turn.at)
            for cell, digit in effect.placed
            if not any(entry.digit == digit and entry.cell == cell for entry in self.entries)
        ]
        if not new:
            return self
        guesses = {(entry.cell, entry.digit) for entry in new if not effect.is_marked(entry)}
        return self._replace(
            entries=(*self.entries, *new),
            typo=_as_typo(new[0], effect) if len(new) == 1 else None,
            guesses=self.guesses | guesses,
        )

    def _counting(self, effect: Effect) -> Ledger:
        """Count the mistakes among digits that were entered, and not just brought back."""
        if not isinstance(effect.turn.move, moves.Enter | moves.FillSingles):
            return self
        placed = effect.placed
        wrong = sum(not effect.is_right(cell, digit) for cell, digit in placed)
        clashes = sum(not without_clash(effect.grid, cell, digit) for cell, digit in placed)
        return self._replace(wrong=self.wrong + wrong, clashes=self.clashes + clashes)

    def _judging(self, effect: Effect) -> Ledger:
        """Mark as right or wrong each entry that the player now knows about."""
        anywhere = effect.solved or isinstance(effect.turn.move, _TELLING)
        if not (anywhere or effect.digits):
            return self
        entries = tuple(
            attrs.evolve(entry, correct=effect.is_right(entry.cell, entry.digit))
            if (anywhere or entry.cell in effect.digits)
            and entry.correct is None
            and (effect.solved or _is_revealed(entry, effect))
            else entry
            for entry in self.entries
        )
        return self._replace(entries=entries)


def _clashes(grid: Grid, entry: Entry) -> bool:
    return not without_clash(grid, entry.cell, entry.digit)


def _as_typo(entry: Entry, effect: Effect) -> Typo | None:
    """Return the chance to take a new entry back, unless it drew out something hidden."""
    judged = effect.reveals == Reveals.CORRECTNESS or effect.in_fog
    # Where digits are shown to be wrong, that is news unless the givens alone show it.
    grid = effect.givens if judged else effect.grid
    if effect.reveals != Reveals.NOTHING and _clashes(grid, entry):
        return Typo(entry, CLASH_SECONDS) if effect.edition > 1 else None
    return None if judged or grid.is_full() else Typo(entry, TYPO_SECONDS)


def _is_revealed(entry: Entry, effect: Effect) -> bool:
    if entry.cell in effect.hinted or (entry.cell, entry.digit) in effect.checked:
        return True
    turn, reveals = effect.turn, effect.reveals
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
        and _clashes(effect.givens, entry)
    )
