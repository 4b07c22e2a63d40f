"""Classic puzzles of a chosen level or number of givens, or that need a chosen technique.

Common requests are met by one of the first few random puzzles. For the rest, the search keeps the
nearest miss and varies a few of its givens at a time. If the puzzle then has too many givens, it is
varied until it has fewer. Last, givens are added that leave it as hard as it was.

Effort is counted in tries, never in seconds, so that a seed has the same outcome on every machine.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudoku_core.board.shape import layout
from sudoku_core.errors import GenerationError
from sudoku_core.generating.basic import random_puzzle
from sudoku_core.generating.givens import padded, possible_counts
from sudoku_core.generating.recipe import Recipe
from sudoku_core.generating.specimens import SPECIMENS
from sudoku_core.grid import Grid
from sudoku_core.logic import TECHNIQUES, Step
from sudoku_core.logic.explaining import first_use
from sudoku_core.logic.levels import CEILINGS, DIFFICULTIES, level_of
from sudoku_core.logic.solves import Solve, attempt, bypassed_at
from sudoku_core.puzzle import Puzzle
from sudoku_core.solving.chance import disguised, pick, shuffled
from sudoku_core.solving.engines import classic
from sudoku_core.solving.searching import fewest_givens
from sudoku_core.watching import check_in

_SINGLES = {"full-house", "hidden-single-box", "hidden-single-line", "naked-single"}
# By level and size. Any other newspaper puzzle has as many as its level allows, up to the most.
_NEWSPAPER_GIVENS = {
    ("beginner", 4): range(8, 11),
    ("beginner", 6): range(18, 23),
    ("beginner", 9): range(38, 46),
    ("easy", 9): range(34, 38),
}
_MOST_NEWSPAPER_GIVENS = 32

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


def classic_puzzle(recipe: Recipe, rng: Random) -> Puzzle:
    """Return a puzzle for a classic recipe, or raise `GenerationError`."""
    search = _Search(recipe, rng)
    return search.counted() if recipe.givens or recipe.style == "newspaper" else search.graded()


def practice(recipe: Recipe, rng: Random) -> tuple[Puzzle, Step]:
    """Return a puzzle, and the first step with the recipe's technique that hints would give."""
    # Hints would mostly get round an extreme technique, by a grouped chain or the like.
    as_hints = TECHNIQUES[recipe.technique].difficulty != "extreme"
    puzzle = _Search(recipe, rng, as_hints).graded()
    return puzzle, first_use(puzzle.givens, recipe.technique, friendly=as_hints)


class _Search:
    """The search for one puzzle. With `as_hints`, it solves with the unrated techniques too.

    A technique alone must be the puzzle's hardest. With a difficulty, it need only be used.
    """

    def __init__(self, recipe: Recipe, rng: Random, as_hints: bool = False) -> None:
        self._recipe, self._rng = recipe, rng
        self._difficulty, self._technique = recipe.difficulty, recipe.technique
        technique = TECHNIQUES.get(recipe.technique)
        self._friendly = as_hints or bool(technique and not technique.rated)
        self._level = recipe.difficulty or (technique.difficulty if technique else DIFFICULTIES[0])

    def graded(self) -> Puzzle:
        """Return a puzzle that has the level and needs the technique, if any are asked for."""
        if not (self._difficulty or self._technique):
            return self._fresh()
        size = self._recipe.shape.size
        effort = _TRIES_FOR_A_TECHNIQUE[size] if self._technique else _TRIES_FOR_A_LEVEL
        best, best_merit, improved_at = None, 0.0, 0
        for tried in range(effort):
            check_in()
            if tried - improved_at > _PATIENCE:
                best, best_merit, improved_at = None, 0.0, tried
            if best is None or tried < _FRESH_TRIES:
                puzzle = self._fresh()
            else:
                puzzle = _varied(self._rng, best, self._recipe.groups)
            solve = self._solve(puzzle.givens)
            eased, eased_solve = self._eased(puzzle, solve)
            if self._is_met(eased.givens, eased_solve):
                return eased
            merit = self._merit(puzzle.givens, solve)
            if merit > best_merit:
                improved_at = tried
            if merit and merit >= best_merit:
                best, best_merit = puzzle, merit
        raise GenerationError(
            f"could not make {self._recipe} in {effort:,} tries; it is rare or impossible, so try "
            "another seed or ask for less"
        )

    def _fresh(self) -> Puzzle:
        recipe, rng = self._recipe, self._rng
        if self._technique in SPECIMENS and recipe.shape.size == 9 and recipe.symmetry == "none":
            return Puzzle(disguised(rng, Grid.parse(pick(rng, SPECIMENS[self._technique]))))
        return random_puzzle(rng, recipe.shape, recipe.method, recipe.groups)

    def _solve(self, grid: Grid) -> Solve:
        """Go as far as nothing harder than the recipe allows."""
        if self._difficulty:
            return attempt(grid, CEILINGS[self._difficulty], friendly=self._friendly)
        return attempt(grid, friendly=self._friendly, last=self._technique)

    def _eased(self, puzzle: Puzzle, solve: Solve) -> tuple[Puzzle, Solve]:
        """If a puzzle is right but for getting stuck, give it more digits where it sticks."""
        takes_any = self._difficulty == DIFFICULTIES[0] or self._technique == "full-house"
        setbacks = 0
        while not solve.position.solved and setbacks < _SETBACKS:
            if not (takes_any or self._technique in solve.used):
                break
            cells, stuck = bytearray(puzzle.givens.cells), solve.position.to_grid().cells
            unsolved = [group for group in self._recipe.groups if not all(stuck[c] for c in group)]
            for cell in pick(self._rng, unsolved):
                cells[cell] = puzzle.solution.cells[cell]
            fuller = puzzle.givens.with_cells(cells)
            easier = self._solve(fuller)
            if takes_any or self._technique in easier.used:
                puzzle, solve = Puzzle(fuller), easier
            else:
                setbacks += 1
        return puzzle, solve

    def _is_met(self, grid: Grid, solve: Solve) -> bool:
        if not solve.position.solved or (self._technique and self._technique not in solve.used):
            return False
        if not self._difficulty:
            # The solve left out the later techniques, where a cheaper step may have been open.
            return attempt(grid, friendly=self._friendly).hardest == self._technique
        rating = attempt(grid).rating if self._friendly else solve.rating
        return level_of(rating) == self._difficulty

    def _merit(self, grid: Grid, solve: Solve) -> float:
        """Say how near a miss is; 0 for one that is of no use."""
        if not self._technique:
            return solve.rating if solve.position.solved else 0
        if self._technique in solve.used:
            return _USED + solve.rating
        # Where easier steps get round the pattern, the harder they are, the better.
        return bypassed_at(grid, self._technique, friendly=self._friendly)

    def counted(self) -> Puzzle:
        """Return a graded puzzle with the recipe's number of givens, or else the style's."""
        recipe = self._recipe
        allowed = recipe.givens or _NEWSPAPER_GIVENS.get((self._level, recipe.shape.size))
        possible = possible_counts(recipe.groups, fewest_givens(recipe.shape))
        targets = [n for n in possible if n in allowed] if allowed else [_MOST_NEWSPAPER_GIVENS]
        rounds = _ROUNDS[self._level] if recipe.givens else _ROUNDS_FOR_A_STYLE
        while rounds > 0:
            puzzle = self._sparse(targets[-1])
            if puzzle is None:
                rounds -= _COST_OF_VARYING
                continue
            most = pick(self._rng, targets)
            puzzle = padded(self._rng, puzzle, recipe.groups, most, self._stays_hard)
            if (not allowed or puzzle.givens.filled in targets) and self._suits(puzzle.givens):
                return puzzle
            rounds -= 1
        raise GenerationError(
            f"could not make {recipe}; it is rare or impossible, so try another seed or a wider "
            "range of givens"
        )

    def _sparse(self, most: int) -> Puzzle | None:
        """Look for a graded puzzle with no more than `most` givens."""
        puzzle, checks = self.graded(), 0
        if puzzle.givens.filled <= most:
            return puzzle
        for _ in range(_VARIATIONS):
            check_in()
            varied = _varied(self._rng, puzzle, self._recipe.groups)
            if varied.givens.filled <= max(most, puzzle.givens.filled):
                puzzle = varied
            if varied.givens.filled <= most:
                if self._suits(varied.givens):
                    return varied
                if (checks := checks + 1) == _CHECKS:
                    break
        return None

    def _stays_hard(self, grid: Grid) -> bool:
        """Say whether more givens have left the steps needed that the recipe is about."""
        if self._technique:
            return self._is_met(grid, self._solve(grid))
        # It is quicker to see the level below get stuck than to finish the solve.
        below = DIFFICULTIES[: DIFFICULTIES.index(self._level)]
        return not below or not attempt(grid, CEILINGS[below[-1]]).position.solved

    def _suits(self, grid: Grid) -> bool:
        if not (self._difficulty or self._technique):
            return True
        solve = self._solve(grid)
        wants_singles = (self._recipe.style, self._difficulty) == ("newspaper", "easy")
        if wants_singles and not self._technique and not solve.used <= _SINGLES:
            return False
        return self._is_met(grid, solve)


def _varied(rng: Random, puzzle: Puzzle, groups: Sequence[bytes]) -> Puzzle:
    """Return a puzzle that shares most givens with this one, and has none to spare.

    Each of `groups` stays all given or all blank.
    """
    peers, digits = layout(puzzle.shape).peers, puzzle.shape.digits
    cells = bytearray(puzzle.givens.cells)
    for cell in pick(rng, [group for group in groups if cells[group[0]]]):
        cells[cell] = 0
    count = 2
    while count > 1:
        for cell in pick(rng, [group for group in groups if not cells[group[0]]]):
            taken = {cells[peer] for peer in peers[cell]}
            for digit in shuffled(rng, [digit for digit in digits if digit not in taken]):
                cells[cell] = digit
                if count := classic.search(bytes(cells), 2)[0]:
                    break
    blank = [group for group in groups if not cells[group[0]]]
    given = [group for group in groups if cells[group[0]]]
    solution = bytes(Puzzle(puzzle.givens.with_cells(cells)).solution.cells)
    return Puzzle(puzzle.givens.with_cells(classic.thin(solution, blank + shuffled(rng, given))))
