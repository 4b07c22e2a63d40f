"""One way to set a graded puzzle, whatever the board and the variants.

1. Fill the board, and read each variant's clues off the full grid.
2. Solve from nothing. Wherever the solve sticks, tighten the clues there, or else give a digit.
3. Take back each given that the level can do without.
4. Loosen the clues until the puzzle needs its level, and every one of its variants.
5. Add the givens that the style asks for, where they leave all that true.

Effort is counted in tries, so that a seed has the same outcome on every machine.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum
from random import Random

from sudoku_core.board.shape import Rule
from sudoku_core.errors import GenerationError
from sudoku_core.generating.drafts import Draft, drafted
from sudoku_core.generating.givens import padded, possible_counts
from sudoku_core.generating.kinds import Kind
from sudoku_core.generating.recipe import Recipe
from sudoku_core.grid import Grid
from sudoku_core.logic.attempts import Position, attempt, reach
from sudoku_core.logic.levels import CEILINGS, DIFFICULTIES, level_of
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.solving.chance import pick, shuffled
from sudoku_core.solving.engines.classic import engine_name
from sudoku_core.solving.engines.general import solver_of
from sudoku_core.solving.engines.model import cell_mask as mask_of
from sudoku_core.solving.engines.model import members as each

_UNGRADED = "hard"  # the most that a puzzle of no set level may need
_RICHNESS = {"beginner": 1, "easy": 1, "medium": 0.9, "hard": 0.8, "expert": 0.7, "extreme": 0.5}
_THRIFT, _LEAST_RICHNESS = 0.8, 0.35
# The newspaper style's givens beyond those needed, as a share of the cells.
_SPARE = {"beginner": 0.14, "easy": 0.11, "medium": 0.06, "hard": 0.05}

_TRIES = 24_000  # drafts and loosenings, divided by the number of cells
_TRIES_FOR_EXTREME = 160_000
_MISSES = 2  # by how many rows' worth of givens the drafts may miss a wanted number, in all
_FAILED_DIGS = 20  # with clues, on a large board, where each is slow
_LOOSENINGS = 24
_FIRST_STRIDE = 3  # changes to the clues that are tried at once, until that proves too many


def set_puzzle(recipe: Recipe, rng: Random) -> Puzzle:
    """Return a puzzle for any recipe, or raise `GenerationError`."""
    try:
        return _Search(recipe).puzzle(rng)
    except GenerationError as cause:
        raise GenerationError(f"could not make {recipe}: {cause}") from cause


class _Search:
    def __init__(self, recipe: Recipe) -> None:
        self.base, self.kinds, self.difficulty = recipe.shape, recipe.kinds, recipe.difficulty
        self.counts, self.is_newspaper = recipe.givens, recipe.style == "newspaper"
        self._groups = recipe.groups

    def puzzle(self, rng: Random) -> Puzzle:
        effort = _TRIES_FOR_EXTREME if self._level == "extreme" else _TRIES
        tries, misses = iter(range(effort // self.base.size**2)), 0
        richness = _RICHNESS[self.difficulty or "medium"]
        for _ in tries:
            draft = drafted(self.base, self.kinds, rng, richness)
            draft = self._dug(completed(draft, self._level, self._groups, rng), rng)
            count = len(draft.given)
            if count <= self._most_needed:
                if not (fit := self._loosened(draft, rng, tries)):
                    if len(self.kinds) > 1:  # with fewer clues, the other rules matter more
                        richness = max(_THRIFT * richness, _LEAST_RICHNESS)
                    continue
                puzzle = self._padded(fit, rng)
                count = puzzle.givens.filled
                if (not self.counts or count in self.counts) and self._has_band(puzzle):
                    return puzzle
            if self.counts:
                gap = max(self.counts[0] - count, count - self.counts[-1], 0)
                if (misses := misses + min(gap, self.base.size)) >= _MISSES * self.base.size:
                    raise GenerationError(
                        f"the last try had {count}; ask for a number nearer that, or a wider range"
                    )
        raise GenerationError("it is rare or impossible, so try another seed or ask for less")

    @property
    def _level(self) -> str:
        return self.difficulty or _UNGRADED

    @property
    def _most_needed(self) -> int:
        """The most givens that a draft may need. By custom, a killer of a usual size has none."""
        if self.counts:
            return self.counts[-1]
        is_bare = self._level != "beginner" and any(kind.tighter for kind in self.kinds)
        return 0 if is_bare and self.base.size <= 9 else self.base.size**2

    def _dug(self, draft: Draft, rng: Random) -> Draft:
        """Take back givens. The slow techniques help only until the draft needs its level."""
        is_slow = bool(draft.clues) and self.base.size > 9 and not self.counts
        for is_thorough in (False, True):
            if is_thorough and self._needs_level(draft.givens):
                break
            has_level, failures = not self.difficulty, 0
            for group in shuffled(rng, [own for own in self._groups if own[0] in draft.given]):
                sparser = draft.giving(draft.given.difference(group))
                # A solve that finds these digits again can go on as it did with them.
                verdict = judge(sparser.givens, self._level, mask_of(group), is_thorough)
                if verdict is not LevelVerdict.STUCK:
                    draft = sparser
                has_level |= verdict is LevelVerdict.RIGHT
                failures += verdict is LevelVerdict.STUCK
                if has_level and (is_thorough or (is_slow and failures >= _FAILED_DIGS)):
                    break
        return draft

    def _loosened(self, draft: Draft, rng: Random, tries: Iterator[int]) -> Draft | None:
        """Return the draft with so few clues that it needs its level and its variants."""
        tried: set[tuple[Rule, ...]] = set()
        has_level, idle = self._needs_level(draft.givens), self._idle(draft, self.kinds)
        stride = _FIRST_STRIDE
        for _ in range(_LOOSENINGS):
            if (has_level and not idle) or next(tries, None) is None:
                break
            looser = draft
            for _ in range(stride):
                changes = [
                    (kind, old, new)
                    for kind, clues in looser.clues.items()
                    for old, new in kind.looser(draft.full, clues)
                    if old not in tried
                ]
                # A variant comes to be needed as the others say less.
                changes = [own for own in changes if own[0] not in idle] or changes
                if not changes:
                    return None
                kind, old, new = pick(rng, changes)
                kept = [clue for clue in looser.clues[kind] if clue not in old]
                looser = looser.with_clues(kind, [*kept, *new])
            verdict = judge(looser.givens, self._level)
            if verdict is not LevelVerdict.STUCK:
                draft, idle = looser, self._idle(looser, idle)
                has_level |= verdict is LevelVerdict.RIGHT
            elif stride > 1:
                stride -= 1
            else:
                tried.add(old)
        return draft if has_level and not idle else None

    def _padded(self, draft: Draft, rng: Random) -> Puzzle:
        def suits(grid: Grid) -> bool:
            fuller = draft.giving(cell for cell, digit in enumerate(grid.cells) if digit)
            return not self._idle(fuller, self.kinds) and self._needs_level(grid)

        puzzle = proven(draft.givens, draft.solution)
        return padded(rng, puzzle, self._groups, self._most_givens(draft, rng), suits)

    def _has_band(self, puzzle: Puzzle) -> bool:
        """Hold a puzzle against the rating that users will see, which has a few more techniques."""
        level = "expert" if self._level == "extreme" else self._level
        end, peak, *_ = attempt(puzzle.givens, CEILINGS[level])
        if not self.difficulty:
            return end.solved
        return self.difficulty == (level_of(peak) if end.solved else "extreme")

    def _most_givens(self, draft: Draft, rng: Random) -> int:
        if self.counts:
            possible = possible_counts(self._groups, len(draft.given))
            return pick(rng, [count for count in possible if count in self.counts] or [0])
        is_generous = self.is_newspaper and (self._level == "beginner" or not draft.clues)
        share = _SPARE.get(self._level, 0) * is_generous
        return len(draft.given) + round(share * self.base.size**2)

    def _needs_level(self, grid: Grid) -> bool:
        return not self.difficulty or needs(grid, self.difficulty)

    @staticmethod
    def _idle(draft: Draft, kinds: Sequence[Kind]) -> list[Kind]:
        """Return those of some kinds without which the draft might still have one solution."""
        return [kind for kind in kinds if not has_several_solutions(draft.without(kind))]


_RECUTS = 12
_OPEN_CELLS_A_GIVEN = 64


def completed(draft: Draft, level: str, groups: Sequence[bytes], rng: Random) -> Draft:
    """Return a draft that `level` solves. Each of `groups` is all given or all blank."""
    if level == "extreme" and not any(kind.tighter for kind in draft.clues):
        # Givens that are chosen to free a solve seldom leave it so hard.
        return draft.giving(range(len(draft.full.cells)))
    up_to_easy = min(level, "easy", key=DIFFICULTIES.index)
    up_to_medium = min(level, "medium", key=DIFFICULTIES.index)
    if level != "beginner":
        draft = _tightened(draft, up_to_medium, rng)
    marks, digits = Position.of_grid(draft.givens), Position.of_grid(draft.solution).placed
    if draft.clues:
        marks = reach(marks, up_to_medium)
    given: set[int] = set()
    while not (marks := reach(marks, up_to_easy)).solved:
        # While much is open, one more given would not free the solve.
        for _ in range(1 + marks.empty.bit_count() // _OPEN_CELLS_A_GIVEN):
            group = _most_open(marks, groups, rng)
            given.update(group)
            marks = marks.after(digits & (mask_of(group) * marks.geo.every_digit), 0)
    return draft.giving(given)


def _tightened(draft: Draft, level: str, rng: Random) -> Draft:
    for kind in draft.clues:
        if kind.tighter:
            end = reach(draft.givens, level)
            for _ in range(_RECUTS):
                if end.solved:
                    break
                cell = draft.shape.cells[pick(rng, list(each(end.empty)))]
                clues = kind.tighter(draft.full, rng, draft.clues[kind], cell)
                other = draft.with_clues(kind, clues)
                reached = reach(other.givens, level)
                if reached.open.bit_count() <= end.open.bit_count():
                    draft, end = other, reached
    return draft


def _most_open(marks: Position, groups: Sequence[bytes], rng: Random) -> bytes:
    """Choose cells to give, mostly by how many candidates they have."""
    counts = [digits.bit_count() for digits in marks.options]
    return max(groups, key=lambda group: (1 + rng.random()) * sum(counts[cell] for cell in group))


_GLANCE = 200  # positions, in a search for a second solution that may save a slow solve
_PROOF = 20_000  # positions, in a search that must settle the matter


class LevelVerdict(Enum):
    """How a draft stands to a level."""

    EASIER = "the level below solves it"
    RIGHT = "it needs the level"
    STUCK = "the level does not solve it, or it has several solutions"


def judge(grid: Grid, level: str, goal: int = -1, is_thorough: bool = True) -> LevelVerdict:
    """Solve a grid at a level. It is enough to fill the cells of `goal`, if that is a mask.

    Unless it `is_thorough`, it may be stuck for want of a slow technique.
    """
    if level == "extreme":
        if not is_proven(grid):
            return LevelVerdict.STUCK
    elif level not in DIFFICULTIES[:2] and _is_plainly_ambiguous(grid):
        return LevelVerdict.STUCK
    marks: Grid | Position = grid
    if level != DIFFICULTIES[0]:
        marks = reach(marks, _below(level), goal, slow=is_thorough)
        if not marks.empty & goal:
            return LevelVerdict.EASIER
    if level != "extreme" and reach(marks, level, goal, slow=is_thorough).empty & goal:
        return LevelVerdict.STUCK
    return LevelVerdict.RIGHT


def needs(grid: Grid, level: str) -> bool:
    """Say whether the level below this one leaves a grid unsolved."""
    return level == DIFFICULTIES[0] or not reach(grid, _below(level)).solved


def is_proven(grid: Grid) -> bool:
    """Say whether a search of limited length shows that there is one solution."""
    outcome = solver_of(grid.shape).count(grid.cells, work=_PROOF)
    return outcome.is_settled and outcome.solutions == 1


def has_several_solutions(grid: Grid) -> bool:
    """Say whether a search of limited length finds two."""
    return solver_of(grid.shape).count(grid.cells, work=_PROOF // 4).solutions > 1


def _is_plainly_ambiguous(grid: Grid) -> bool:
    """Save a solve that is bound to stick. In Python, the search would cost more than it saves."""
    if engine_name() == "python":
        return False
    return solver_of(grid.shape).count(grid.cells, work=_GLANCE).solutions > 1


def _below(level: str) -> str:
    return DIFFICULTIES[DIFFICULTIES.index(level) - 1]
