"""Making a first draft solvable: by tighter clues where a variant has them, and then by givens.

The harder techniques are slow to fail, so none is used here. The draft is made harder later.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudoku_core.generating.setting.draft import SetterDraft
from sudoku_core.generating.setting.judging import followed
from sudoku_core.logic.bands import DIFFICULTIES
from sudoku_core.logic.bits import each, mask_of
from sudoku_core.logic.marks import Marks
from sudoku_core.solving.chance import pick

_RECUTS = 12
_OPEN_CELLS_A_GIVEN = 64


def completed(draft: SetterDraft, level: str, groups: Sequence[bytes], rng: Random) -> SetterDraft:
    """Return a draft that `level` solves. Each of `groups` is all given or all blank."""
    if level == "extreme" and not any(kind.tighter for kind in draft.clues):
        # Givens that are chosen to free a solve seldom leave it so hard.
        return draft.giving(range(len(draft.full.cells)))
    up_to_easy = min(level, "easy", key=DIFFICULTIES.index)
    up_to_medium = min(level, "medium", key=DIFFICULTIES.index)
    if level != "beginner":
        draft = _tightened(draft, up_to_medium, rng)
    marks, digits = Marks.of_grid(draft.givens), Marks.of_grid(draft.solution).placed
    if draft.clues:
        marks = followed(marks, up_to_medium)
    given: set[int] = set()
    while not (marks := followed(marks, up_to_easy)).solved:
        # While much is open, one more given would not free the solve.
        for _ in range(1 + marks.empty.bit_count() // _OPEN_CELLS_A_GIVEN):
            group = _most_open(marks, groups, rng)
            given.update(group)
            marks = marks.after(digits & (mask_of(group) * marks.geo.every_digit), 0)
    return draft.giving(given)


def _tightened(draft: SetterDraft, level: str, rng: Random) -> SetterDraft:
    for kind in draft.clues:
        if kind.tighter:
            end = followed(Marks.of_grid(draft.givens), level)
            for _ in range(_RECUTS):
                if end.solved:
                    break
                cell = draft.shape.cells[pick(rng, list(each(end.empty)))]
                clues = kind.tighter(draft.full, rng, draft.clues[kind], cell)
                other = draft.with_clues(kind, clues)
                reached = followed(Marks.of_grid(other.givens), level)
                if reached.open.bit_count() <= end.open.bit_count():
                    draft, end = other, reached
    return draft


def _most_open(marks: Marks, groups: Sequence[bytes], rng: Random) -> bytes:
    """Choose cells to give, mostly by how many candidates they have."""
    counts = [digits.bit_count() for digits in marks.options]
    return max(groups, key=lambda group: (1 + rng.random()) * sum(counts[cell] for cell in group))
