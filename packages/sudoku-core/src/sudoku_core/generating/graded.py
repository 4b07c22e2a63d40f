"""Classic puzzles of a chosen level or number of givens, or that need a chosen technique.

Common requests are met by one of the first few random puzzles. For the rest, the search keeps the
nearest miss and varies a few of its givens at a time. If the puzzle then has too many givens, it is
varied until it has fewer. Last, givens are added that leave it as hard as it was.

Effort is counted in tries, never in seconds, so that a seed has the same outcome on every machine.
"""

from __future__ import annotations

from random import Random

from sudoku_core.board.bits import mask_of
from sudoku_core.errors import GenerationError
from sudoku_core.generating.recipe import Recipe, copying
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.grid import Grid
from sudoku_core.logic import Step
from sudoku_core.logic.catalogue import METHODS, TECHNIQUES
from sudoku_core.logic.explaining import step_of
from sudoku_core.logic.levels import CEILINGS, DIFFICULTIES, level_of
from sudoku_core.logic.solves import Solve, attempt
from sudoku_core.puzzle import Puzzle, trusted
from sudoku_core.solving.shuffling import Seed, chance, disguised, pick
from sudoku_core.watching import check_in

_SINGLES = {"full-house", "hidden-single-box", "hidden-single-line", "naked-single"}
# By level and size. Any other newspaper puzzle has as many as its level allows, up to the most.
_NEWSPAPER_GIVENS = {
    ("beginner", 4): range(8, 11),
    ("beginner", 6): range(18, 23),
    ("beginner", 9): range(38, 46),
    ("easy", 9): range(34, 38),
}
_MOST_GIVENS = 32

# The search for a level or a technique.
_TRIES_FOR_A_TECHNIQUE = {4: 200, 6: 4000, 9: 600}  # by size
_TRIES_FOR_A_LEVEL = 200_000  # far beyond need, as every level on offer can be reached
_FRESH_TRIES = 24  # before the search starts to vary its best puzzle
_PATIENCE = 150  # tries without a better puzzle, before it starts afresh
_SETBACKS = 8  # extra givens that make the technique needless, before a puzzle is given up
_USED = 100  # the merit of using the technique, above any rating

# The search for a number of givens, each round of which starts with the one above.
_ROUNDS = {"beginner": 40, "easy": 40, "medium": 20, "hard": 12, "expert": 8, "extreme": 4}
_ROUNDS_FOR_A_STYLE = 1000  # far beyond need, as every level's own count can be reached
_VARIATIONS = 600  # in a round, in search of fewer givens
_COST_OF_VARYING = 6  # in rounds, when all those variations come to nothing
_CHECKS = 15  # in a round, of variations that have few enough


def practice_step(technique: str, seed: Seed = None) -> tuple[Puzzle, Step]:
    """Return a puzzle and a step of its solve: on `step.board`, `technique` is the next step."""
    recipe = Recipe(technique=technique)
    # Hints would mostly get round an extreme technique, by a grouped chain or the like.
    as_hints = TECHNIQUES[recipe.technique].difficulty != "extreme"
    puzzle = ClassicSearch(recipe, chance(seed), as_hints).puzzle()
    solve = Solve(puzzle.givens, friendly=as_hints, nested=False)
    return puzzle, step_of(next(own for own in solve if own.technique.name == recipe.technique))


class ClassicSearch:
    """The search for one puzzle. With `as_hints`, it solves with the unrated techniques too.

    A technique alone must be the puzzle's hardest. With a difficulty, it need only be used.
    """

    def __init__(self, recipe: Recipe, rng: Random, as_hints: bool = False) -> None:
        self._recipe, self._rng, self._groups = recipe, rng, recipe.groups
        self._difficulty, self._technique = recipe.difficulty, recipe.technique
        technique = TECHNIQUES.get(recipe.technique)
        self._friendly = as_hints or bool(technique and not technique.rated)
        self._level = recipe.difficulty or (technique.difficulty if technique else "")

    def puzzle(self) -> Puzzle:
        """Return a puzzle for the recipe, or raise `GenerationError`."""
        recipe, level = self._recipe, self._level or DIFFICULTIES[0]
        if not recipe.givens and recipe.style != "newspaper":
            return self._graded()
        allowed = recipe.givens or _NEWSPAPER_GIVENS.get((level, recipe.shape.size))
        targets = recipe.counts(allowed) if allowed else [_MOST_GIVENS]
        rounds = _ROUNDS[level] if recipe.givens else _ROUNDS_FOR_A_STYLE
        while rounds > 0:
            if puzzle := self._sparse(targets[-1]):
                most = pick(self._rng, targets)
                puzzle = recipe.padded(self._rng, puzzle, most, self._stays_hard)
                if (not allowed or puzzle.givens.filled in targets) and self._suits(puzzle.givens):
                    return puzzle
            rounds -= 1 if puzzle else _COST_OF_VARYING
        raise GenerationError("it is rare or impossible, so try another seed or a wider range")

    def _sparse(self, most: int) -> Puzzle | None:
        """Look for a graded puzzle with no more than `most` givens."""
        puzzle, checks = self._graded(), 0
        if puzzle.givens.filled <= most:
            return puzzle
        for _ in range(_VARIATIONS):
            check_in()
            other = self._recipe.varied(self._rng, puzzle.givens)
            if other.givens.filled <= max(most, puzzle.givens.filled):
                puzzle = other
            if other.givens.filled <= most:
                if self._suits(other.givens):
                    return other
                if (checks := checks + 1) == _CHECKS:
                    break
        return None

    def _graded(self) -> Puzzle:
        """Return a puzzle that has the level and needs the technique, if any are asked for."""
        if not self._level:
            return self._fresh()
        size = self._recipe.shape.size
        effort = _TRIES_FOR_A_TECHNIQUE[size] if self._technique else _TRIES_FOR_A_LEVEL
        best, best_merit, improved_at = None, 0.0, 0
        for tried in range(effort):
            check_in()
            if tried - improved_at > _PATIENCE:
                best, best_merit, improved_at = None, 0.0, tried
            if best and tried >= _FRESH_TRIES:
                puzzle = self._recipe.varied(self._rng, best.givens)
            else:
                puzzle = self._fresh()
            solve = self._solve(puzzle.givens)
            if self._is_met(*(eased := self._eased(puzzle, solve))):
                return trusted(eased[0], puzzle.solution)
            merit = self._merit(puzzle.givens, solve)
            if merit > best_merit:
                improved_at = tried
            if merit and merit >= best_merit:
                best, best_merit = puzzle, merit
        raise GenerationError("it is rare or impossible, so try another seed or ask for less")

    def _fresh(self) -> Puzzle:
        recipe, rng = self._recipe, self._rng
        if self._technique in SPECIMENS and recipe.shape.size == 9 and recipe.symmetry == "none":
            return Puzzle(disguised(rng, Grid.parse(pick(rng, SPECIMENS[self._technique]))))
        return recipe.random_puzzle(rng)

    def _solve(self, grid: Grid) -> Solve:
        """Go as far as nothing harder than the recipe allows."""
        if self._difficulty:
            return attempt(grid, CEILINGS[self._difficulty], friendly=self._friendly)
        return attempt(grid, friendly=self._friendly, last=self._technique)

    def _eased(self, puzzle: Puzzle, solve: Solve) -> tuple[Grid, Solve]:
        """If a puzzle is right but for getting stuck, give it more digits where it sticks."""
        takes_any = self._difficulty == DIFFICULTIES[0] or self._technique == "full-house"
        grid = puzzle.givens
        setbacks = _SETBACKS if takes_any or self._technique in solve.used else 0
        while setbacks and (empty := solve.position.empty):
            unsolved = [group for group in self._groups if empty & mask_of(group)]
            fuller = copying(grid, pick(self._rng, unsolved), puzzle.solution.cells)
            easier = self._solve(fuller)
            if takes_any or self._technique in easier.used:
                grid, solve = fuller, easier
            else:
                setbacks -= 1
        return grid, solve

    def _is_met(self, grid: Grid, solve: Solve) -> bool:
        if not solve.position.solved or (self._technique and self._technique not in solve.used):
            return False
        if not self._difficulty:
            # The solve left out the later techniques, where a cheaper step may have been open.
            return attempt(grid, friendly=self._friendly).hardest == self._technique
        return level_of((attempt(grid) if self._friendly else solve).rating) == self._difficulty

    def _merit(self, grid: Grid, solve: Solve) -> float:
        """Say how near a miss is; 0 for one that is of no use."""
        if not self._technique:
            return solve.rating if solve.position.solved else 0
        if self._technique in solve.used:
            return _USED + solve.rating
        # Where easier steps get round the pattern, the harder they are, the better.
        method = next(own for own in METHODS if own.technique.name == self._technique)
        steps = Solve(grid, friendly=self._friendly, nested=False, last=self._technique)
        hardest_first = sorted(steps, key=lambda step: -step.rating)
        hard = (step for step in hardest_first if step.rating > CEILINGS["beginner"])
        return next((step.rating for step in hard if any(method.find(step.position))), 0)

    def _stays_hard(self, grid: Grid) -> bool:
        """Say whether more givens have left the steps needed that the recipe is about."""
        if self._technique:
            return self._is_met(grid, self._solve(grid))
        # It is quicker to see the level below get stuck than to finish the solve.
        below = DIFFICULTIES[: DIFFICULTIES.index(self._level)] if self._level else ()
        return not below or not attempt(grid, CEILINGS[below[-1]]).position.solved

    def _suits(self, grid: Grid) -> bool:
        if not self._level:
            return True
        solve, request = self._solve(grid), (self._recipe.style, self._difficulty, self._technique)
        wants_singles = request == ("newspaper", "easy", "")
        return (not wants_singles or solve.used <= _SINGLES) and self._is_met(grid, solve)
