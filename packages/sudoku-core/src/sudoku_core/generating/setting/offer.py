"""What can be set: the sizes and levels of each mix of variants, and a small sample of it."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from sudoku_core.board.regions import usual_box
from sudoku_core.board.shape import Shape
from sudoku_core.generating.setting.boards import drafted
from sudoku_core.generating.setting.kinds import JIGSAW, SIDES, Kind, kinds_named
from sudoku_core.grid import Grid
from sudoku_core.logic.bands import DIFFICULTIES
from sudoku_core.solving.chance import shuffled

# Harder puzzles of these sizes are too rare to wait for, if there are any.
_TOP_BAND = {4: "beginner", 5: "medium", 6: "hard", 7: "hard", 8: "expert"}
_TIGHT = ("anti-knight", "killer")


def kinds_on(board: Shape, names: Sequence[str | type]) -> tuple[Kind, ...]:
    """Return the kinds to set on a board. With no boxes and no rules it becomes a jigsaw."""
    is_bare = not board.houses[2 * board.size :] and not board.rules
    kinds = kinds_named([*names, JIGSAW.name] if is_bare else names)
    return tuple(kind for kind in kinds if kind != JIGSAW or not board.regions)


def sizes_of(kinds: Sequence[Kind]) -> tuple[int, ...]:
    """Return the sides on which these kinds can be set together."""
    sides = (side for side in SIDES if JIGSAW in kinds or usual_box(side)[0] > 1)
    return tuple(side for side in sides if all(side in kind.sizes for kind in kinds))


def levels_of(size: int, kinds: Sequence[Kind]) -> tuple[str, ...]:
    """Return the bands in which they can be set on one side."""
    top = _TOP_BAND.get(size, "extreme")
    if size == 4 and any(kind.scatter for kind in kinds):
        top = "easy"  # a clue's own steps are above `beginner`
    if size == 6 and (len(kinds) > 1 or any(kind.name in _TIGHT for kind in kinds)):
        top = "medium"  # the rules say so much that a hard step seldom comes up
    return DIFFICULTIES[: DIFFICULTIES.index(top) + 1]


def sample_of(kinds: Sequence[Kind]) -> Grid:
    """Return a board that shows these kinds, with a few digits. Nothing is solved."""
    rng, size = Random(1), 6 if len(kinds) < 2 and 6 in sizes_of(kinds) else 9
    draft = drafted(Shape.of_size(size), kinds, rng, 0.8)
    cells = shuffled(rng, range(size**2))
    return draft.giving(cells[: 0 if draft.clues else len(cells) // 4]).givens
