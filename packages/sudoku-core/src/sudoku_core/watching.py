"""A time limit and a report of progress for any long work.

The caller puts the work inside `with watching(seconds, progress):`, and every long loop of the
library calls `check_in`. Nothing has to be passed down from the one to the other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from math import inf
from numbers import Real
from time import monotonic
from typing import NamedTuple

from sudoku_core.errors import OptionError, TimeLimitError, respelling

_INTERVAL = 0.02  # seconds between reports that have nothing new to tell


class Progress(NamedTuple):
    """How far a search is: the positions pushed on its stack and popped, and its solutions.

    The engines for classic grids up to 9x9 count only solutions.
    """

    pushes: int
    pops: int
    solutions: int


OnProgress = Callable[[Progress], object]

_watchers: ContextVar[tuple[watching, ...]] = ContextVar("watchers", default=())


class watching:
    """Make all work inside a `with` block raise `TimeLimitError` after `seconds` from now.

    Long work calls `progress` many times a second, and ends if that raises. Blocks nest, and each
    holds for its own thread.
    """

    @respelling(time_limit="seconds", timeout="seconds")
    def __init__(self, seconds: float | None = None, progress: OnProgress | None = None) -> None:
        if seconds is not None and not (isinstance(seconds, Real) and seconds > 0):
            raise OptionError(
                f"the time limit must be a number of seconds above 0, not {seconds!r}"
            )
        self._seconds, self._progress = inf if seconds is None else seconds, progress
        self._started = self._reported = monotonic()
        self._done = Progress(0, 0, 0)

    def __enter__(self) -> None:
        self._token = _watchers.set((*_watchers.get(), self))

    def __exit__(self, *_: object) -> None:
        _watchers.reset(self._token)

    def _hear(self, done: Progress | None) -> None:
        now = monotonic()
        if self._progress and (done or now - self._reported > _INTERVAL):
            self._reported, self._done = now, done or self._done
            self._progress(self._done)
        if now - self._started > self._seconds:
            raise TimeLimitError(f"no answer within the time limit of {self._seconds:g} s")


def check_in(done: Progress | None = None) -> None:
    """Tell those who watch that the work goes on, and raise `TimeLimitError` if time is up."""
    for watcher in _watchers.get():
        watcher._hear(done)


@contextmanager
def for_at_most(seconds: float | None) -> Iterator[None]:
    """Leave a `with` block quietly when its `seconds` are up. A limit around it still raises."""
    try:
        with watching(seconds):
            yield
    except TimeLimitError:
        check_in()
