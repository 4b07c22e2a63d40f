"""What the player has written on the board."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Protocol

import attrs

from sudoku_core.board.cell import Cell
from sudoku_core.grid import Grid


@attrs.frozen(cache_hash=True)
class Writing:
    """What is written in one cell. Notes stay under a digit, and show again when it goes."""

    digit: int = 0
    notes: frozenset[int] = frozenset()
    centre: frozenset[int] = frozenset()
    colour: int = 0
    # The (peer, is centre note) pairs that this digit was tidied from, to give back when it goes.
    tidied: tuple[tuple[int, bool], ...] = ()
    note_colours: tuple[tuple[int, int], ...] = ()  # (digit, colour)
    filled: bool = False  # the notes were filled in, so they began as all the candidates
    struck: frozenset[int] = frozenset()  # candidates that the player took away
    ruled_out: frozenset[int] = frozenset()  # candidates that hints took away

    @property
    def noted(self) -> frozenset[int]:
        """The notes that show, of both kinds."""
        if self.digit:
            return frozenset()
        return self.notes | self.centre if self.centre else self.notes

    def layer(self, centre: bool) -> frozenset[int]:
        return self.centre if centre else self.notes

    def noting(self, digit: int, centre: bool, present: bool) -> Writing:
        notes = self.layer(centre) | {digit} if present else self.layer(centre) - {digit}
        return attrs.evolve(self, centre=notes) if centre else attrs.evolve(self, notes=notes)


@attrs.frozen
class Work:
    """The whole board: the part of a game that undo takes back."""

    givens: Grid
    cells: tuple[Writing, ...]

    @classmethod
    def start(cls, givens: Grid) -> Work:
        return cls(givens, tuple(Writing(digit) for digit in givens.cells))

    @property
    def grid(self) -> Grid:
        return self.givens.with_cells([writing.digit for writing in self.cells])

    def mistakes(self, solution: Grid) -> list[Cell]:
        """Return the cells that hold a wrong digit."""
        cells = zip(solution.shape.cells, self.cells, solution.cells, strict=True)
        return [cell for cell, writing, answer in cells if writing.digit not in (0, answer)]


class _Noted(Protocol):
    @property
    def digit(self) -> int: ...

    @property
    def noted(self) -> frozenset[int]: ...

    @property
    def filled(self) -> bool: ...


def noted_candidates(
    cells: Sequence[_Noted], among: Sequence[int] | None = None
) -> dict[int, frozenset[int]]:
    """Return, by index, the notes that stand for all of a cell's candidates, perhaps `among` a few.

    They do where they were filled in, or once every empty cell has some. Other notes are partial,
    as when a player notes only a digit's two places in a box, and rule nothing out.
    """
    everywhere = all(cell.digit or cell.noted for cell in cells)
    return {
        index: noted
        for index in (range(len(cells)) if among is None else among)
        if (everywhere or cells[index].filled) and (noted := cells[index].noted)
    }
