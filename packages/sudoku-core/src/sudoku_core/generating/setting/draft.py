"""A puzzle in the making."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

import attrs

from sudoku_core.board.constraints import Rule
from sudoku_core.board.shape import Shape
from sudoku_core.generating.setting.kinds import JIGSAW, Kind
from sudoku_core.grid import Grid


@attrs.frozen(slots=False)
class SetterDraft:
    """A `full` grid on its board, each variant's clues, and the indexes of the given cells."""

    full: Grid
    clues: Mapping[Kind, Sequence[Rule]]
    given: frozenset[int] = frozenset()

    @cached_property
    def shape(self) -> Shape:
        """The board with the clues on it."""
        return self._with(self.full.shape.rules, self.clues.values())

    @property
    def solution(self) -> Grid:
        """The full grid, with the clues."""
        return Grid(self.full.cells, self.shape)

    @property
    def givens(self) -> Grid:
        """The puzzle as it stands."""
        digits = (digit * (cell in self.given) for cell, digit in enumerate(self.full.cells))
        return Grid(digits, self.shape)

    def giving(self, cells: Iterable[int]) -> SetterDraft:
        """Return the draft with these givens in place of its own."""
        draft = attrs.evolve(self, given=frozenset(cells))
        vars(draft)["shape"] = self.shape  # making it again would lose its tables
        return draft

    def with_clues(self, kind: Kind, clues: Sequence[Rule]) -> SetterDraft:
        """Return the draft with other clues of one kind."""
        return attrs.evolve(self, clues={**self.clues, kind: clues})

    def without(self, kind: Kind) -> Grid:
        """Return the givens under every rule but one variant's."""
        board = self.full.shape
        if kind == JIGSAW:
            shape = attrs.evolve(self.shape, regions=[None] * board.size**2)
        else:
            own = kind.rules(board) if kind.rules else ()
            others = (clues for other, clues in self.clues.items() if other != kind)
            shape = self._with([rule for rule in board.rules if rule not in own], others)
        return Grid(self.givens.cells, shape)

    def _with(self, rules: Iterable[Rule], clues: Iterable[Sequence[Rule]]) -> Shape:
        every = (*rules, *(clue for own in clues for clue in own))
        return attrs.evolve(self.full.shape, rules=every)
