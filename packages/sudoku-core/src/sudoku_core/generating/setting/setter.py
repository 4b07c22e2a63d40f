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
from random import Random

import attrs

from sudoku_core.board.constraints import Rule
from sudoku_core.board.shape import Shape
from sudoku_core.errors import GenerationError
from sudoku_core.generating.givens import (
    fewest_givens,
    padded,
    possible_counts,
    why_not,
    with_givens,
)
from sudoku_core.generating.setting.boards import drafted
from sudoku_core.generating.setting.completing import completed
from sudoku_core.generating.setting.draft import SetterDraft
from sudoku_core.generating.setting.judging import LevelVerdict, has_several_solutions, judge, needs
from sudoku_core.generating.setting.kinds import Kind
from sudoku_core.generating.setting.offer import levels_of
from sudoku_core.generating.symmetry import orbits
from sudoku_core.grid import Grid
from sudoku_core.logic.bands import CEILINGS, DIFFICULTIES, band_of
from sudoku_core.logic.bits import mask_of
from sudoku_core.logic.rating import rating_up_to
from sudoku_core.puzzle import Puzzle, proven
from sudoku_core.solving.chance import pick, shuffled
from sudoku_core.text import listed, unknown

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


@attrs.frozen
class Setter:
    """A request for a puzzle on `base`, with these kinds. `counts` are the givens allowed."""

    base: Shape
    kinds: tuple[Kind, ...]
    difficulty: str | None
    symmetry: str
    counts: range | None
    is_newspaper: bool

    def __attrs_post_init__(self) -> None:
        if self.difficulty not in (None, *DIFFICULTIES):
            raise unknown("difficulty", self.difficulty, DIFFICULTIES)
        if obstacle := self._obstacle():
            raise GenerationError(f"cannot make {self}: {obstacle}")

    def _obstacle(self) -> str | None:
        size = self.base.size
        for kind in self.kinds:
            if size not in kind.sizes:
                return f"{kind.name} comes only with a side of {listed(kind.sizes, 'or')}"
        if self.difficulty not in (None, *(levels := levels_of(size, self.kinds))):
            return f"such puzzles come only as {listed(levels, 'or')}"
        possible = possible_counts(self._groups, 0 if self.kinds else fewest_givens(self.base))
        return why_not(self.counts, possible) if self.counts else None

    def __str__(self) -> str:
        words = (self.difficulty, self.base, self.base.variant, *(kind.name for kind in self.kinds))
        named = " ".join(str(word) for word in words if word)
        article = "an" if named.startswith(("e", "8", "11")) else "a"
        return with_givens(f"{article} {named} puzzle", self.counts)

    def meet(self, rng: Random) -> Puzzle:
        """Return such a puzzle, or raise `GenerationError`."""
        try:
            return self._search(rng)
        except GenerationError as cause:
            raise GenerationError(f"could not make {self}: {cause}") from cause

    def _search(self, rng: Random) -> Puzzle:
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

    @property
    def _groups(self) -> tuple[bytes, ...]:
        return orbits(self.base, self.symmetry)

    def _dug(self, draft: SetterDraft, rng: Random) -> SetterDraft:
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

    def _loosened(
        self, draft: SetterDraft, rng: Random, tries: Iterator[int]
    ) -> SetterDraft | None:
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

    def _padded(self, draft: SetterDraft, rng: Random) -> Puzzle:
        def suits(grid: Grid) -> bool:
            fuller = draft.giving(cell for cell, digit in enumerate(grid.cells) if digit)
            return not self._idle(fuller, self.kinds) and self._needs_level(grid)

        puzzle = proven(draft.givens, draft.solution)
        return padded(rng, puzzle, self._groups, self._most_givens(draft, rng), suits)

    def _has_band(self, puzzle: Puzzle) -> bool:
        """Hold a puzzle against the rating that users will see, which has a few more techniques."""
        level = "expert" if self._level == "extreme" else self._level
        peak, end = rating_up_to(puzzle.givens, CEILINGS[level])
        if not self.difficulty:
            return end.solved
        return self.difficulty == (band_of(peak) if end.solved else "extreme")

    def _most_givens(self, draft: SetterDraft, rng: Random) -> int:
        if self.counts:
            possible = possible_counts(self._groups, len(draft.given))
            return pick(rng, [count for count in possible if count in self.counts] or [0])
        is_generous = self.is_newspaper and (self._level == "beginner" or not draft.clues)
        share = _SPARE.get(self._level, 0) * is_generous
        return len(draft.given) + round(share * self.base.size**2)

    def _needs_level(self, grid: Grid) -> bool:
        return not self.difficulty or needs(grid, self.difficulty)

    @staticmethod
    def _idle(draft: SetterDraft, kinds: Sequence[Kind]) -> list[Kind]:
        """Return those of some kinds without which the draft might still have one solution."""
        return [kind for kind in kinds if not has_several_solutions(draft.without(kind))]
