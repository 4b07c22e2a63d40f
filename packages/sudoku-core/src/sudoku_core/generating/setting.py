"""The search that sets a graded puzzle, whatever the board and the variants.

1. Fill the board, and read each variant's clues off the full grid.
2. Solve from nothing. Wherever the solve sticks, tighten the clues there, or else give a digit.
3. Take back each given that the level can do without.
4. Loosen the clues until the puzzle needs its level, and every one of its variants.
5. Add the givens that the style asks for, where they leave all that true.

No step of those solves assumes one solution, so a finished solve proves that there is only one.
Effort is counted in tries, so that a seed has the same outcome on every machine.
"""

from __future__ import annotations

from random import Random
from typing import Literal

from sudoku_core.board.bits import each, mask_of
from sudoku_core.board.shape import Rule
from sudoku_core.engines.general import solver_of
from sudoku_core.errors import GenerationError
from sudoku_core.generating.kinds import Draft, drafted
from sudoku_core.generating.recipe import Recipe, copying
from sudoku_core.grid import Grid
from sudoku_core.logic.levels import DIFFICULTIES
from sudoku_core.logic.position import Position
from sudoku_core.logic.solves import quick_level, reach
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.solving.shuffling import pick, shuffled
from sudoku_core.solving.verdict import engine_name
from sudoku_core.watching import check_in

_Fit = Literal["too easy", "right", "too hard"]  # Several solutions are too hard for any level.

_UNGRADED = "hard"  # the most that a puzzle of no set level may need
_RICHNESS = {"beginner": 1, "easy": 1, "medium": 0.9, "hard": 0.8, "expert": 0.7, "extreme": 0.5}
_THRIFT, _LEAST_RICHNESS = 0.8, 0.35
# The newspaper style's givens beyond those needed, as a share of the cells.
_SPARE = {"beginner": 0.14, "easy": 0.14, "medium": 0.11, "hard": 0.05}

_TRIES = 24_000  # drafts and loosenings, divided by the number of cells
_TRIES_FOR_EXTREME = 1_000_000
_MISSES = 2  # by how many rows' worth of givens the drafts may miss a wanted number, in all
_RECUTS = 12
_OPEN_CELLS_A_GIVEN = 64
_FAILED_DIGS = 20  # with clues, on a large board, where each is slow
_LOOSENINGS = 24
_FIRST_STRIDE = 3  # changes to the clues that are tried at once, until that proves too many
_GLANCE = 200  # positions, in a search for a second solution that may save a slow solve
_PROOF = 20_000  # positions, in a search that must settle the matter


class VariantSearch:
    """The search for one puzzle, of a recipe that names no technique."""

    def __init__(self, recipe: Recipe, rng: Random) -> None:
        self._recipe, self._rng = recipe, rng
        self._size, self._level = recipe.shape.size, recipe.difficulty or _UNGRADED
        self._easier = DIFFICULTIES[: DIFFICULTIES.index(self._level)]
        # The level that must not be enough.
        self._below = self._easier[-1] if recipe.difficulty and self._easier else None
        # By custom, a killer of a usual size has no givens.
        self._is_killer = any(kind.tighter for kind in recipe.kinds)
        self._is_bare = self._is_killer and self._size <= 9 and bool(self._easier)
        # For the first levels and in Python, a glance costs more than the solve that it may save.
        self._glances = len(self._easier) > 1 and engine_name() != "python"
        self._tries = (_TRIES_FOR_EXTREME if self._level == "extreme" else _TRIES) // self._size**2

    def puzzle(self) -> Puzzle:
        """Return a puzzle for the recipe, or raise `GenerationError`."""
        recipe, misses = self._recipe, 0
        counts, richness = recipe.givens, _RICHNESS[recipe.difficulty or "medium"]
        most = counts[-1] if counts else 0 if self._is_bare else self._size**2
        while self._tries > 0:
            self._tries -= 1
            draft = self._tightened(drafted(recipe.shape, recipe.kinds, self._rng, richness))
            givens = self._dug(self._completed(draft), bool(draft.clues))
            if givens.filled <= most:
                if not (loose := self._loosened(draft, givens)):
                    if len(recipe.kinds) > 1:  # with fewer clues, the other rules matter more
                        richness = max(_THRIFT * richness, _LEAST_RICHNESS)
                    continue
                puzzle = self._padded(loose, loose.solution.with_cells(givens.cells))
                givens = puzzle.givens
                if (not counts or givens.filled in counts) and self._is_rated_right(givens):
                    return puzzle
            if counts:
                count = givens.filled
                misses += min(max(counts[0] - count, count - counts[-1], 0), self._size)
                if misses >= _MISSES * self._size:
                    advice = "ask for a number nearer that, or a wider range"
                    raise GenerationError(f"the last try had {count}; {advice}")
        raise GenerationError("it is rare or impossible, so try another seed or ask for less")

    def _up_to(self, level: str) -> str:
        return min(self._level, level, key=DIFFICULTIES.index)

    def _tightened(self, draft: Draft) -> Draft:
        for kind in draft.clues:
            if kind.tighter and self._easier:
                end = reach(draft.giving(()), self._up_to("medium"))
                for _ in range(_RECUTS):
                    if end.solved:
                        break
                    cell = draft.full.shape.cells[pick(self._rng, list(each(end.empty)))]
                    clues = kind.tighter(draft.full, self._rng, draft.clues[kind], cell)
                    other = draft.with_clues(kind, clues)
                    reached = reach(other.giving(()), self._up_to("medium"))
                    if reached.open.bit_count() <= end.open.bit_count():
                        draft, end = other, reached
        return draft

    def _completed(self, draft: Draft) -> Grid:
        """Return givens that can be solved. The harder techniques are too slow to fail here."""
        if self._level == "extreme" and not self._is_killer:
            return draft.solution  # Givens that are chosen to free a solve seldom leave it so hard.
        position = reach(draft.giving(()), self._up_to("medium" if draft.clues else "easy"))
        digits, given = Position.of_grid(draft.solution).placed, b""
        while not position.solved:
            # While much is open, one more given would not free the solve.
            for _ in range(1 + position.empty.bit_count() // _OPEN_CELLS_A_GIVEN):
                given += (group := self._most_open(position))
                position = position.after(digits & mask_of(group) * position.geo.every_digit, 0)
            position = reach(position, self._up_to("easy"))
        return draft.giving(given)

    def _most_open(self, position: Position) -> bytes:
        """Choose cells to give, mostly by how many candidates they have."""
        count, draw = list(map(int.bit_count, position.options)).__getitem__, self._rng.random
        return max(self._recipe.groups, key=lambda own: (1 + draw()) * sum(map(count, own)))

    def _dug(self, givens: Grid, has_clues: bool) -> Grid:
        """Take back givens. The slow techniques help only until the draft needs its level."""
        recipe, blanks = self._recipe, bytes(self._size**2)
        is_costly = has_clues and self._size > 9 and not recipe.givens
        for slow in (False, True):
            if slow and self._needs_level(givens):
                break
            has_level, failures = not recipe.difficulty, 0
            for group in shuffled(self._rng, [g for g in recipe.groups if givens.cells[g[0]]]):
                # A solve that finds these digits again can go on as it did with them.
                fit = self._fit(sparser := copying(givens, group, blanks), mask_of(group), slow)
                givens = givens if fit == "too hard" else sparser
                has_level |= fit == "right"
                failures += fit == "too hard"
                if has_level and (slow or (is_costly and failures >= _FAILED_DIGS)):
                    break
        return givens

    def _loosened(self, draft: Draft, givens: Grid) -> Draft | None:
        """Return the draft with so few clues that it needs its level and its variants."""
        tried: set[tuple[Rule, ...]] = set()
        has_level, needless = self._needs_level(givens), draft.needless(self._recipe.kinds, givens)
        stride = _FIRST_STRIDE
        for _ in range(min(_LOOSENINGS, self._tries)):
            if has_level and not needless:
                break
            self._tries -= 1
            looser = draft
            for _ in range(stride):
                changes = [
                    (kind, old, new)
                    for kind, clues in looser.clues.items()
                    for old, new in kind.looser(draft.full, clues)
                    if old not in tried
                ]
                if not changes:
                    return None
                # A variant comes to be needed as the others say less.
                others = [change for change in changes if change[0] not in needless]
                kind, old, new = pick(self._rng, others or changes)
                kept = [clue for clue in looser.clues[kind] if clue not in old]
                looser = looser.with_clues(kind, [*kept, *new])
            fit = self._fit(looser.solution.with_cells(givens.cells))
            if fit != "too hard":
                draft, needless = looser, looser.needless(needless, givens)
                has_level |= fit == "right"
            elif stride > 1:
                stride -= 1
            else:
                tried.add(old)
        return draft if has_level and not needless else None

    def _padded(self, draft: Draft, givens: Grid) -> Puzzle:
        recipe, below, most = self._recipe, self._below, givens.filled
        if recipe.givens:
            most = pick(self._rng, [n for n in recipe.counts(recipe.givens) if n >= most] or [0])
        elif recipe.style == "newspaper" and not self._is_bare:
            most += round(_SPARE.get(self._level, 0) * self._size**2)
        # The level below goes on from where it stuck, which is quicker than to start again.
        stuck = reach(givens, below) if below and most > givens.filled else None

        def suits(grid: Grid) -> bool:
            nonlocal stuck
            if draft.needless(recipe.kinds, grid):
                return False
            if below and stuck and (news := Position.of_grid(grid).placed & ~stuck.placed):
                if (further := reach(stuck.after(news, 0), below)).solved:
                    return False
                stuck = further
            return True

        return recipe.padded(self._rng, proven(givens, draft.solution), most, suits)

    def _fit(self, grid: Grid, goal: int = -1, slow: bool = True) -> _Fit:
        """Solve a grid, or only the cells of `goal`, with or without the `slow` techniques."""
        check_in()
        is_extreme = self._level == "extreme"
        if is_extreme or self._glances:
            found = solver_of(grid.shape).count(grid.cells, work=_PROOF if is_extreme else _GLANCE)
            if found.solutions > 1 or (is_extreme and not found.is_settled):
                return "too hard"
        start = reach(grid, self._easier[-1], goal, slow=slow) if self._easier else None
        if start and not start.empty & goal:
            return "too easy"
        if is_extreme or not reach(start or grid, self._level, goal, slow=slow).empty & goal:
            return "right"
        return "too hard"

    def _needs_level(self, grid: Grid) -> bool:
        return not self._below or not reach(grid, self._below).solved

    def _is_rated_right(self, grid: Grid) -> bool:
        """Hold a puzzle against the rating that users will see, which has a few more techniques."""
        level = quick_level(grid)
        return level == self._level or (level in self._easier and not self._recipe.difficulty)
