"""Cut a stream into chunks and spread them over an executor: lazily, and in order.

If the stream raises, the results for all that came before are still given first.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from sudoku_core.errors import OptionError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")


def chunks(items: Iterable[T], largest: int) -> Iterator[list[T]]:
    """Yield lists of 1, 2, 4... items up to `largest`, so that the first result comes at once."""
    stream, size = iter(items), 1
    while True:
        chunk: list[T] = []
        try:
            chunk.extend(islice(stream, size))
        except Exception:
            if chunk:
                yield chunk
            raise
        if not chunk:
            return
        yield chunk
        size = min(2 * size, largest)


def spread(
    work: Callable[[T], R], tasks: Iterable[T], executor: Executor | None, ahead: int | None
) -> Iterator[R]:
    """Yield `work(task)` for each task, with at most `ahead` of them handed to the executor."""
    if ahead is None:
        ahead = max(8, 2 * (os.cpu_count() or 1))
    elif not isinstance(ahead, int) or ahead < 1:
        raise OptionError(f"ahead must be a whole number from 1 up, not {ahead!r}")
    if executor is None:
        return (work(task) for task in tasks)
    return _in_order((executor.submit(work, task) for task in tasks), ahead)


def _in_order(futures: Iterator[Future[R]], ahead: int) -> Iterator[R]:
    # Executor.map would do, but it takes the whole input before it gives anything.
    pending: deque[Future[R]] = deque()
    failure = None
    try:
        while True:
            try:
                pending.extend(islice(futures, ahead - len(pending)))
            except Exception as error:
                failure = error
            if not pending:
                break
            yield pending.popleft().result()
    finally:
        for future in pending:
            future.cancel()
    if failure:
        raise failure
