"""How hard a puzzle is, one at a time or many."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import attrs

from sudoku_core.board.shape import Shape
from sudoku_core.errors import PuzzleError
from sudoku_core.grid import Grid, GridLike, several
from sudoku_core.logic.catalogue import BASIC, TRIAL
from sudoku_core.logic.geometry import NATIVE, geometry
from sudoku_core.logic.levels import CEILINGS, level_of
from sudoku_core.logic.solves import Solve, attempt, expected_seconds
from sudoku_core.logic.step import Board, proven_position
from sudoku_core.solving.batches import map_in_order, solve_block

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")
_Work = Callable[[Board | GridLike], Result]

_UNNESTED = 9.3  # a puzzle that needs more than a dynamic chain is over this


@attrs.frozen
class Rating:
    """The rating of a puzzle's hardest step, its level, its technique, and a typical time.

    Where the techniques ran out, the true rating is not known, but it is `over` this one.
    """

    rating: float
    difficulty: str
    hardest: str
    expected_seconds: int
    over: bool = attrs.field(default=False, repr=False)

    @property
    def text(self) -> str:
        """The number as it is shown: `4.2`, or `over 9.3`."""
        return f"over {self.rating}" if self.over else str(self.rating)


def rate(puzzle: Board | GridLike, *, nested: bool = True) -> Rating:
    """Rate a puzzle or a position on the Sudoku Explainer scale, or raise a `PuzzleError`.

    Without `nested` chains, which can take seconds, the hardest puzzles are just `over 9.3`.
    """
    solve = Solve(proven_position(puzzle), nested=nested).finish()
    if not solve.trials:
        return _rating(solve)
    known = max(_UNNESTED, solve.rating_before_trial) if nested and NATIVE else _UNNESTED
    return Rating(known, level_of(known), TRIAL.name, solve.expected_seconds, over=True)


def rate_block(block: bytes) -> list[Rating | None]:
    """Rate the 9x9 grids of a block, as `solve_block` takes them: the fastest way.

    A grid gets None if it has no solution or several, or if it is above `expert`: that may take
    long, so it is left to `rate`.
    """
    counts, lines = solve_block(block)[0], block.splitlines()
    tenths = bytes(round(technique.rating * 10) for technique in BASIC)
    basic = NATIVE.rate_basic(geometry(Shape()), block, tenths) if NATIVE else [None] * len(lines)
    return [
        None if count != 1 else _basic_rating(*found) if found else _quick_rating(line.decode())
        for count, line, found in zip(counts, lines, basic, strict=True)
    ]


def _quick_rating(line: str) -> Rating | None:
    solve = attempt(Grid.parse(line), CEILINGS["expert"])
    return _rating(solve) if solve.position.solved else None


def _rating(solve: Solve) -> Rating:
    return Rating(solve.rating, level_of(solve.rating), solve.hardest, solve.expected_seconds)


def _basic_rating(empty_cells: int, tenths: int, hardest: int, looks: float) -> Rating:
    seconds = expected_seconds(empty_cells, looks, peak := tenths / 10)
    return Rating(peak, level_of(peak), BASIC[hardest].name, seconds)


def rate_many(
    puzzles: Iterable[Board | GridLike],
    *,
    executor: Executor | None = None,
    ahead: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Iterator[Rating | None]:
    """Yield each puzzle's rating, or None where it has no solution or several.

    Puzzles go to the `executor` in small chunks, and it holds at most `ahead` chunks at a time, as
    in `count_many`. `progress` is called with the number that are done, before each result.
    """
    return for_each(rate, puzzles, executor, ahead, progress)


def for_each(
    work: _Work[Result],
    puzzles: Iterable[Board | GridLike],
    executor: Executor | None,
    ahead: int | None,
    progress: Callable[[int], object] | None,
) -> Iterator[Result | None]:
    """Yield what some work gives for each puzzle, or None where it is not a proper one."""
    results = map_in_order(partial(_if_proper, work), several(puzzles), executor, ahead)
    return _counted(results, progress) if progress else results


def _if_proper(work: _Work[Result], puzzle: Board | GridLike) -> Result | None:
    try:
        return work(puzzle)
    except PuzzleError:
        return None


def _counted(results: Iterator[Result], progress: Callable[[int], object]) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        progress(done)
        yield result
