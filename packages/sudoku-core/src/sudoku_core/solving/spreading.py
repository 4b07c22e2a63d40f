"""Cut a stream into chunks and spread them over an executor: lazily, and in order.

If the stream raises, the results for all that came before are still given first.
"""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, TypeVar

from sudoku_core.errors import OptionError

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
R = TypeVar("R")


def map_in_order(
    work: Callable[[T], R],
    items: Iterable[T],
    executor: Executor | None = None,
    ahead: int | None = None,
    *,
    chunk: int = 16,
) -> Iterator[R]:
    """Yield `work(item)` for each item. The executor gets them in chunks of up to `chunk`.

    If the work raises, the results for the items before that one are still given first.
    """
    if executor is None:
        return spread(work, items, None, ahead)
    return _opened(spread(partial(_each, work), chunks(items, chunk), executor, ahead))


def _each(work: Callable[[T], R], items: list[T]) -> tuple[list[R], Exception | None]:
    results: list[R] = []
    try:
        results.extend(map(work, items))
    except Exception as error:
        return results, error
    return results, None


def _opened(done: Iterator[tuple[list[R], Exception | None]]) -> Iterator[R]:
    for results, error in done:
        yield from results
        if error:
            raise error


def chunks(
    items: Iterable[T], largest: int, weight: Callable[[T], int] = lambda item: 1
) -> Iterator[list[T]]:
    """Yield lists that weigh 1, 2, 4... up to `largest`, so that the first result comes at once."""
    chunk: list[T] = []
    size = room = 1
    try:
        for item in items:
            chunk.append(item)
            room -= weight(item)
            if room <= 0:
                yield chunk
                chunk = []
                size = room = min(2 * size, largest)
    except Exception:
        if chunk:
            yield chunk
        raise
    if chunk:
        yield chunk


def spread(
    work: Callable[[T], R], tasks: Iterable[T], executor: Executor | None, ahead: int | None
) -> Iterator[R]:
    """Yield `work(task)` for each task, with at most `ahead` of them handed to the executor."""
    if ahead is None:
        ahead = max(8, 2 * (os.cpu_count() or 1))
    elif not hasattr(ahead, "__index__") or ahead < 1:
        raise OptionError(f"ahead must be a whole number from 1 up, not {ahead!r}")
    if executor is None:
        return (work(task) for task in tasks)
    return _in_order((executor.submit(work, task) for task in tasks), int(ahead))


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
