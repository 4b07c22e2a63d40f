"""What a long search tells its caller, and when it must give up."""

from __future__ import annotations

from collections.abc import Callable
from numbers import Real
from time import monotonic
from typing import NamedTuple

from sudoku_core.errors import OptionError, SudokuError


class TimeLimitError(SudokuError, TimeoutError):
    """A search that ran out of its `seconds`, and so has no answer."""


class Progress(NamedTuple):
    """How far a search is: the positions pushed on its stack and popped, and its solutions.

    The engines for classic grids up to 9x9 count only solutions.
    """

    pushes: int
    pops: int
    solutions: int


OnProgress = Callable[[Progress], object]


def watcher(seconds: float | None, progress: OnProgress | None) -> OnProgress | None:
    """Return what a search calls between its stretches of work: it reports, and may raise."""
    if seconds is None:
        return progress
    if not isinstance(seconds, Real) or not seconds > 0:
        raise OptionError(f"the time limit must be a number of seconds above 0, not {seconds!r}")
    deadline = monotonic() + seconds

    def watch(done: Progress) -> None:
        if progress:
            progress(done)
        if monotonic() > deadline:
            raise TimeLimitError(f"no answer within the time limit of {seconds:g} s")

    return watch
