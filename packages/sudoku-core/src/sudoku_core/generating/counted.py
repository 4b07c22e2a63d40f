"""Puzzles with a chosen number of givens, and the `newspaper` style, which chooses it by level.

The search takes a puzzle that meets the rest of the request. If that has too many givens, it
varies the puzzle until it has fewer. It then adds givens that leave the puzzle as hard as it was.
"""

from __future__ import annotations

from random import Random

import attrs

from sudoku_core.errors import GenerationError
from sudoku_core.generating.basic import random_puzzle
from sudoku_core.generating.givens import (
    fewest_givens,
    padded,
    possible_counts,
    why_not,
    with_givens,
)
from sudoku_core.generating.graded import Request
from sudoku_core.generating.symmetry import orbits
from sudoku_core.generating.varying import neighbour
from sudoku_core.grid import Grid
from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES
from sudoku_core.logic.climbing import climb
from sudoku_core.logic.ladder import TECHNIQUES
from sudoku_core.logic.marks import Marks
from sudoku_core.logic.rating import rating_up_to
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.chance import pick

_SINGLES = {"full-house", "hidden-single-box", "hidden-single-line", "naked-single"}
# By level and size. Any other newspaper puzzle has as many as its level allows, up to _MOST.
_NEWSPAPER_COUNTS = {
    ("beginner", 4): range(8, 11),
    ("beginner", 6): range(18, 23),
    ("beginner", 9): range(38, 46),
    ("easy", 9): range(34, 38),
}
_MOST = 32

# Effort is counted in tries, so that a seed has the same outcome everywhere.
_ROUNDS_FOR_A_STYLE = 1000  # far beyond need, as every level's own count can be reached
_ROUNDS = {"beginner": 40, "easy": 40, "medium": 20, "hard": 12, "expert": 8, "extreme": 4}
_VARIATIONS = 600  # in a round, in search of fewer givens
_COST_OF_VARYING = 6  # in rounds, when all those variations come to nothing
_CHECKS = 15  # in a round, of variations that have few enough


@attrs.frozen
class Counted:
    """A request, with the numbers of givens that it allows. None leaves them to the style."""

    request: Request
    counts: range | None
    is_newspaper: bool

    def __attrs_post_init__(self) -> None:
        if self._allowed and (cause := why_not(self._allowed, self._possible)):
            raise GenerationError(f"cannot make {self}: {cause}")

    def __str__(self) -> str:
        return with_givens(str(self.request), self.counts)

    def meet(self, rng: Random) -> Puzzle:
        """Return such a puzzle, or raise `GenerationError`."""
        targets = self._targets
        rounds = _ROUNDS_FOR_A_STYLE if self.counts is None else _ROUNDS[self._level]
        while rounds > 0:
            puzzle = self._sparse(rng, targets[-1])
            if puzzle is None:
                rounds -= _COST_OF_VARYING
                continue
            puzzle = padded(rng, puzzle, self._groups, pick(rng, targets), self._stays_hard)
            if (self._allowed is None or puzzle.givens.filled in targets) and self._suits(puzzle):
                return puzzle
            rounds -= 1
        raise GenerationError(
            f"could not make {self}; it is rare or impossible, so try another seed or a wider "
            "range of givens"
        )

    @property
    def _groups(self) -> tuple[bytes, ...]:
        return orbits(self.request.shape, self.request.symmetry)

    @property
    def _level(self) -> str:
        technique = self.request.technique
        least = TECHNIQUES[technique].difficulty if technique else DIFFICULTIES[0]
        return self.request.difficulty or least

    @property
    def _allowed(self) -> range | None:
        """The numbers of givens that will do, or None for as many as the level allows."""
        return self.counts or _NEWSPAPER_COUNTS.get((self._level, self.request.shape.size))

    @property
    def _possible(self) -> list[int]:
        return possible_counts(self._groups, fewest_givens(self.request.shape))

    @property
    def _targets(self) -> list[int]:
        if (allowed := self._allowed) is None:
            return [_MOST]
        return [n for n in self._possible if n in allowed]

    def _sparse(self, rng: Random, most: int) -> Puzzle | None:
        """Look for a puzzle that meets the request with no more than `most` givens."""
        request, checks = self.request, 0
        if request.difficulty or request.technique:
            puzzle = request.meet(rng)
        else:
            puzzle = random_puzzle(rng, request.shape, request.method, request.symmetry)
        if puzzle.givens.filled <= most:
            return puzzle
        for _ in range(_VARIATIONS):
            varied = neighbour(rng, puzzle, self._groups)
            if varied.givens.filled <= max(most, puzzle.givens.filled):
                puzzle = varied
            if varied.givens.filled <= most:
                if self._suits(varied):
                    return varied
                if (checks := checks + 1) == _CHECKS:
                    break
        return None

    def _stays_hard(self, grid: Grid) -> bool:
        """Say whether more givens have left the steps needed that the request is about."""
        if self.request.technique:
            return self.request.is_met_by(Puzzle(grid))
        if self._level == DIFFICULTIES[0]:
            return True
        # It is quicker to see the level below get stuck than to finish the solve.
        ceiling = CEILINGS[DIFFICULTIES[DIFFICULTIES.index(self._level) - 1]]
        return not rating_up_to(grid, ceiling)[1].solved

    def _suits(self, puzzle: Puzzle) -> bool:
        request = self.request
        if not (request.difficulty or request.technique):
            return True
        if self.is_newspaper and request.difficulty == "easy" and not request.technique:
            path = climb(Marks.of_grid(puzzle.givens), request.ladder, CEILINGS["easy"])
            if any(found.technique.name not in _SINGLES for found in path):
                return False
        return request.is_met_by(puzzle)
