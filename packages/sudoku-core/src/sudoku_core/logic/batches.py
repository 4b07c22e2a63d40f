"""Rating and explaining many puzzles: lazily, in order, and on an executor if there is one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from sudoku_core.arguments import GridLike, several
from sudoku_core.errors import PuzzleError
from sudoku_core.logic.board import Board
from sudoku_core.logic.explaining import explain
from sudoku_core.logic.rating import Rating, rate
from sudoku_core.logic.step import Step
from sudoku_core.solving.batches import map_in_order

if TYPE_CHECKING:
    from concurrent.futures import Executor

Result = TypeVar("Result")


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
    return _many(rate, puzzles, executor, ahead, progress)


def explain_many(
    puzzles: Iterable[Board | GridLike],
    *,
    friendly: bool = False,
    executor: Executor | None = None,
    ahead: int | None = None,
    progress: Callable[[int], object] | None = None,
) -> Iterator[tuple[Step, ...] | None]:
    """Yield each puzzle's steps, or None where it has no solution or several. See `rate_many`."""
    return _many(partial(explain, friendly=friendly), puzzles, executor, ahead, progress)


def _many(
    work: Callable[[Board | GridLike], Result],
    puzzles: Iterable[Board | GridLike],
    executor: Executor | None,
    ahead: int | None,
    progress: Callable[[int], object] | None,
) -> Iterator[Result | None]:
    results = map_in_order(partial(_if_proper, work), several(puzzles), executor, ahead)
    return _counted(results, progress) if progress else results


def _if_proper(
    work: Callable[[Board | GridLike], Result], puzzle: Board | GridLike
) -> Result | None:
    try:
        return work(puzzle)
    except PuzzleError:
        return None


def _counted(results: Iterator[Result], progress: Callable[[int], object]) -> Iterator[Result]:
    for done, result in enumerate(results, 1):
        progress(done)
        yield result
